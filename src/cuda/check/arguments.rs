//! How a call's arguments reach its parameters.

use super::Checker;
use super::conversions::Style;
use super::initialization::Given;
use crate::cuda::Result;
use crate::cuda::basic::Basic;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Expr, ExprKind, FunctionId, Type};
use crate::diagnostic::Span;

impl Checker<'_> {
    /// The arguments as the function's parameters take them, with the defaults for those that are left out.
    pub(super) fn pass(
        &mut self,
        function: FunctionId,
        arguments: Vec<Given>,
        span: Span,
    ) -> Result<Vec<Expr>> {
        let source = &self.functions[function];
        let (parameters, id, scope) = (source.parameters.clone(), source.declared, source.scope);
        let mut arguments = arguments.into_iter();
        let mut passed = Vec::with_capacity(parameters.types.len() + 1);
        for (&ty, &written) in parameters.types.iter().zip(&*parameters.written) {
            let given = match (arguments.next(), self.declared[id].default_of(written)) {
                (Some(given), _) => given,
                (None, Some(default)) => self.in_scope(scope, |checker| {
                    checker.nested(Weight::Heavy, span, |it| it.given(default))
                })?,
                (None, None) => unreachable!("the function was chosen for these arguments"),
            };
            passed.push(self.argument(ty, given)?);
        }
        if self.unit.is_whole && self.declared[id].takes_more() {
            passed.push(self.variadic(arguments, span)?);
            return Ok(passed);
        }
        // In a kernel, what goes into `...` is only worked out, since `va_list` is not there to read it.
        for extra in arguments {
            passed.push(self.plain_expr(extra).and_then(|it| self.discarded(it))?);
        }
        Ok(passed)
    }

    /// What goes into `...`, promoted as C has it.
    fn variadic(&mut self, extras: impl Iterator<Item = Given>, span: Span) -> Result<Expr> {
        let mut values = Vec::new();
        for extra in extras {
            let value = self.plain_expr(extra)?;
            let ty = match self.promoted_even_if_scoped(&value) {
                Some(Basic::Float) => Type::of(Basic::Double),
                Some(basic) => Type::of(basic),
                None => self.module.types.decayed(value.ty),
            };
            if self.types().scalar(ty).is_some() {
                values.push(self.converted(value, ty)?);
            } else if !self.context.is_unevaluated {
                return Err(self.not_a_number(&value));
            }
        }
        let ty = self.module.types.pointer(Type::VOID);
        Ok(ExprKind::Variadic(values).value(ty, span))
    }

    /// The caller builds and destroys an object that has identity.
    pub(super) fn argument(&mut self, ty: Type, given: Given) -> Result<Expr> {
        let value = self.initialize(ty, given, Style::Copy)?;
        if self.types().has_identity(ty) {
            self.materialized(value)
        } else {
            Ok(value)
        }
    }
}
