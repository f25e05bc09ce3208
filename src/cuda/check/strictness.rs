//! Rules that a kernel may break, since that changes no result, but that `decltype` and the traits
//! must keep, since there they choose between overloads.

use super::initialization::Given;
use super::scopes::ScopeKind;
use super::{Checker, Context};
use crate::cuda::Result;
use crate::cuda::ast::{Decl, DeclKind};
use crate::cuda::typed::{ClassId, Type};
use crate::diagnostic::{Span, bail};
use crate::ir::Scalar;

impl Checker<'_> {
    pub(super) fn strictly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(
            Context {
                is_strict: true,
                ..self.context
            },
            |checker| checker.unevaluated(check),
        )
    }

    pub(super) fn refuse_if_strict(&self, is_broken: bool, rule: &str, span: Span) -> Result<()> {
        if is_broken && self.context.is_strict {
            bail!(span, "`{}` is not valid: {rule}", self.quote(span); "nvcc refuses it, even where only its type is wanted");
        }
        Ok(())
    }

    /// Whether the current code may use what `class` keeps to itself. A friend of one class counts as any's.
    fn is_inside(&mut self, class: ClassId) -> Result<bool> {
        let around: Vec<_> = self
            .enclosing(self.context.scope)
            .map(|scope| self.scopes[scope].kind)
            .collect();
        for kind in around {
            if let ScopeKind::Class(own) = kind
                && self
                    .derivation(self.classes[own].ty, self.classes[class].ty)?
                    .is_some()
            {
                return Ok(true);
            }
        }
        Ok(self.frame.function.is_some()
            && self.classes[class]
                .syntax
                .is_some_and(|syntax| syntax.has_friends))
    }

    pub(super) fn check_access(
        &mut self,
        class: ClassId,
        member: Option<&Decl>,
        span: Span,
    ) -> Result<()> {
        let is_private = member.is_some_and(|member| match &member.kind {
            DeclKind::Variable(field) => field.storage.is_private,
            DeclKind::Function(method) => method.storage.is_private,
            _ => false,
        });
        let is_broken = self.context.is_strict && is_private && !self.is_inside(class)?;
        self.refuse_if_strict(is_broken, "it is not public", span)
    }

    pub(super) fn check_base_access(&mut self, derived: Type, span: Span) -> Result<()> {
        let class = self.types().class(derived).filter(|&class| {
            self.context.is_strict && self.classes[class].syntax.is_some_and(|it| it.hides_bases)
        });
        let is_broken = class.map(|class| self.is_inside(class)).transpose()? == Some(false);
        self.refuse_if_strict(is_broken, "the base is not public", span)
    }

    /// For a value in braces.
    pub(super) fn check_narrowing(&mut self, given: &Given, to: Type) -> Result<()> {
        let Some(expr) = given.as_expr().filter(|_| self.context.is_strict) else {
            return Ok(());
        };
        let (Some(from), Some(to)) = (
            self.types()
                .scalar(expr.ty)
                .filter(|_| self.promoted(expr).is_some()),
            to.basic().and_then(|it| it.scalar()),
        ) else {
            return Ok(());
        };
        let narrows = match (from.is_float(), to.is_float(), self.constant_bits(expr)?) {
            (true, false, _) => true,
            (_, true, constant) => {
                constant.is_none() && (!from.is_float() || from.size() > to.size())
            }
            (_, _, Some(bits)) => {
                to.integer(to.normalize(from.integer(bits) as u64)) != from.integer(bits)
            }
            _ if from == Scalar::Bool || to == Scalar::Bool => from != Scalar::Bool,
            _ if from.is_signed() == to.is_signed() => from.size() > to.size(),
            _ => from.is_signed() || from.size() >= to.size(),
        };
        self.refuse_if_strict(narrows, "braces do not narrow a value", expr.span)
    }
}
