//! Casts, and `T(…)`.

use super::conversions::Style;
use super::initialization::{Given, stand_in};
use super::{Checker, fitting};
use crate::cuda::ast::{self, Binds, CastForm, TypeExpr};
use crate::cuda::basic::Basic;
use crate::cuda::typed::{Category, Expr, ExprKind, ExprNode, Type, TypeKind};
use crate::cuda::{Error, Result};
use crate::diagnostic::{Span, fault};

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn cast(
        &mut self,
        form: CastForm,
        written: &'a TypeExpr,
        value: &'a ast::Expr,
        span: Span,
    ) -> Result<Expr> {
        if let Some(template) = self.template_to_deduce(written)? {
            let built = self.deduced_object(template, Some(value), true, span)?;
            return Ok(self.cast_result(built, None, span));
        }
        let ty = self.resolve(written)?;
        match &value.kind {
            ast::ExprKind::Arguments(items) => {
                let arguments = self.givens(items)?;
                self.functional_cast(ty, arguments, span)
            }
            _ => {
                let given = self.given(value)?;
                self.cast_to(form, ty, given, span)
            }
        }
    }

    pub(super) fn functional_cast(
        &mut self,
        ty: Type,
        mut arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        if let (Some(only), false) = (
            arguments.first().filter(|_| arguments.len() == 1),
            self.types().is_class(ty),
        ) && !matches!(only, Given::List(..))
        {
            return self.cast_to(CastForm::Any, ty, arguments.remove(0), span);
        }
        let built = self.initialize_from(ty, arguments, span)?;
        Ok(self.cast_result(built, Some(ty), span))
    }

    fn cast_result(&self, mut value: Expr, ty: Option<Type>, span: Span) -> Expr {
        let ty = ty
            .filter(|&ty| !self.types().is_array(ty))
            .unwrap_or(value.ty);
        if self.types().is_reference(ty) {
            return self.result_node(ExprKind::Reinterpret(value), ty, span);
        } else if matches!(value.kind, ExprKind::Convert(_) | ExprKind::Rebase { .. }) {
            value.span = span;
        }
        self.result_node(ExprKind::Cast(value), ty, span)
    }

    fn cast_to(&mut self, form: CastForm, to: Type, given: Given, span: Span) -> Result<Expr> {
        let expr = match given {
            Given::List(items, _) if to.is_void() && items.is_empty() => {
                return self.value_initialize(to, span);
            }
            Given::Functions(named) if self.function_for(&named, to)?.is_none() => {
                self.plain_expr(Given::Functions(named))?
            }
            Given::Expr(expr) => expr,
            other => {
                return self
                    .initialize(to, other, Style::Direct)
                    .map(|built| self.cast_result(built, Some(to), span));
            }
        };
        if to.is_void() {
            return Ok(ExprKind::Cast(self.discarded(expr)?).value(Type::VOID, span));
        }
        let is_static = matches!(form, CastForm::Any | CastForm::Static);
        let cast = if form == CastForm::Dynamic {
            self.dynamic_cast(to, expr, span)?
        } else if is_static && self.builds(to, &expr)? {
            self.initialize(to, Given::Expr(expr), Style::Direct)?
        } else if self.types().is_reference(to) {
            self.cast_object(form, to, expr, span)?
        } else {
            self.cast_value(form, to, expr, span)?
        };
        Ok(self.cast_result(cast, Some(to), span))
    }

    /// Whether `T t(expr)` would do.
    fn builds(&mut self, to: Type, expr: &ExprNode) -> Result<bool> {
        let referred = self.types().referred(to);
        if self.types().is_class(to) {
            return Ok(true);
        } else if to != referred
            && self
                .derivation(referred, expr.ty)?
                .is_some_and(|steps| steps > 0)
        {
            return Ok(false);
        } else if to == referred && !self.types().is_class(expr.ty) {
            return self.converts_plainly(expr, to, Style::Direct);
        }
        Ok(fitting(self.unevaluated(|checker| {
            checker.initialize(to, Given::Expr(stand_in(expr)), Style::Direct)
        }))?
        .is_some())
    }

    /// To a reference.
    fn cast_object(&mut self, form: CastForm, to: Type, expr: Expr, span: Span) -> Result<Expr> {
        let referred = self.types().referred(to);
        let keeps_const = referred.qualifiers().includes(expr.ty.qualifiers())
            || matches!(form, CastForm::Any | CastForm::Const);
        let takes_rvalue = matches!(self.types().kind(to), TypeKind::Reference(_, Binds::Rvalue));
        if !keeps_const
            || expr.bits().is_some()
            || expr.category != Category::Lvalue && !takes_rvalue && !referred.is_const()
        {
            return Err(self.cannot_cast(form, expr.ty, to, span));
        }
        let mut object = self.materialized(expr)?;
        if form != CastForm::Reinterpret || object.ty.bare() == referred.bare() {
            if self.relation(&object, referred)?.is_some() {
                return self.as_base(object, referred);
            } else if form != CastForm::Const && self.derivation(referred, object.ty)?.is_some() {
                let offset = -i64::from(self.base_offset(referred, object.ty, span)?);
                return Ok(ExprKind::Part {
                    object,
                    offset,
                    bits: None,
                }
                .lvalue(referred, span));
            } else if form != CastForm::Any {
                return Err(self.cannot_cast(form, object.ty, to, span));
            }
        }
        object.category = Category::Lvalue;
        let (address, pointer) = (
            self.address_of(object, span)?,
            self.module.types.pointer(referred),
        );
        Ok(
            ExprKind::Dereference(ExprKind::Convert(address).value(pointer, span))
                .lvalue(referred, span),
        )
    }

    /// To a number, an enum or a pointer that it does not convert to by itself.
    fn cast_value(&mut self, form: CastForm, to: Type, expr: Expr, span: Span) -> Result<Expr> {
        let from = self.module.types.decayed(expr.ty);
        if self.types().scalar(from).is_none() {
            return Err(self.not_a_number(&expr));
        }
        let is_number =
            |ty: Type| self.is_integer_or_enum(ty) || ty.basic().is_some_and(Basic::is_number);
        let is_address = |ty: Type| self.types().is_pointer(ty) || ty == Type::NULL;
        let is_static = matches!(form, CastForm::Any | CastForm::Static);
        let reinterprets = matches!(form, CastForm::Any | CastForm::Reinterpret);
        let is_allowed = match (self.types().pointee(from), self.types().pointee(to)) {
            (Some(a), Some(b)) => return self.cast_pointer(form, [a, b], expr, span),
            _ if is_number(from) && is_number(to) => is_static || from == to.bare(),
            _ => {
                reinterprets
                    && (is_address(from) && self.is_integer_or_enum(to)
                        || self.is_integer_or_enum(from) && is_address(to))
            }
        };
        if !is_allowed {
            return Err(self.cannot_cast(form, from, to, span));
        }
        Ok(ExprKind::Convert(expr).value(to.bare(), span))
    }

    fn cast_pointer(
        &mut self,
        form: CastForm,
        [from, to]: [Type; 2],
        pointer: Expr,
        span: Span,
    ) -> Result<Expr> {
        let ty = self.module.types.pointer(to);
        let is_static = matches!(form, CastForm::Any | CastForm::Static);
        let mut offset = None;
        if is_static && self.derivation(from, to)?.is_some() {
            offset = Some(i64::from(self.base_offset(from, to, span)?));
        } else if is_static && self.derivation(to, from)?.is_some() {
            offset = Some(-i64::from(self.base_offset(to, from, span)?));
        }
        let is_allowed = match form {
            CastForm::Any | CastForm::Const => true,
            _ if !to.qualifiers().includes(from.qualifiers())
                && to.is_const() != from.is_const() =>
            {
                false
            }
            CastForm::Static => offset.is_some() || from.is_void(),
            CastForm::Reinterpret | CastForm::Dynamic => true,
        };
        match offset {
            _ if !is_allowed => Err(self.cannot_cast(form, pointer.ty, ty, span)),
            None | Some(0) => Ok(ExprKind::Convert(pointer).value(ty, span)),
            Some(offset) => Ok(ExprKind::Rebase { pointer, offset }.value(ty, span)),
        }
    }

    pub(super) fn cannot_cast(&self, form: CastForm, from: Type, to: Type, span: Span) -> Error {
        let hint = match form {
            CastForm::Any => "check the type in the brackets",
            CastForm::Static => {
                "to see the same bytes as another type, use `reinterpret_cast`; to drop a `const`, `const_cast`"
            }
            CastForm::Reinterpret => {
                "it converts no numbers, and drops no `const`: use `static_cast` or `const_cast`"
            }
            CastForm::Dynamic => {
                "it takes a pointer or a reference to a class that has a virtual function"
            }
            CastForm::Const => {
                "it changes only `const` and `volatile`, of a pointer or a reference"
            }
        };
        fault!(span, "{} cannot be cast to `{}`", self.described(from), self.types().spelt(to); "{hint}")
    }
}
