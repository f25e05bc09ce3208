//! Values that must be known before the kernel runs.

use super::Checker;
use super::initialization::Given;
use crate::cuda::Result;
use crate::cuda::ast;
use crate::cuda::basic::Basic;
use crate::cuda::evaluate::{self, Evaluation, Image, Reach, Setting, not_known};
use crate::cuda::typed::{
    Argument, Body, Expr, ExprKind, ExprNode, FunctionId, GlobalId, LocalId, Module, Type,
};
use crate::diagnostic::{ErrorKind, bail};
use crate::ir::{Arith, Scalar, arith};
use std::rc::Rc;

/// What takes too long to work out here is left to the run.
pub fn unless_too_long<T>(evaluated: Result<Option<T>>) -> Result<Option<T>> {
    match evaluated {
        Err(error) if matches!(error.kind, ErrorKind::Limit(_)) => Ok(None),
        other => other,
    }
}

impl Setting for Checker<'_> {
    fn module(&self) -> &Module {
        &self.module
    }

    fn evaluation(&mut self) -> &mut Evaluation {
        &mut self.evaluation
    }

    fn body_of(&mut self, function: FunctionId, reach: Reach) -> Result<Option<Rc<Body>>> {
        let declared = &self.declared[self.functions[function].declared];
        let is_lambda = declared
            .owner
            .is_some_and(|class| self.types().classes[class].is_closure);
        if reach == Reach::Constexpr
            && !is_lambda
            && !declared.is_defaulted
            && !declared.syntax().any(|it| it.storage.is_constexpr)
        {
            return Ok(None);
        }
        self.body(function)?;
        Ok(self.module.functions[function].body.clone())
    }

    fn is_known(&self, global: GlobalId) -> bool {
        self.globals[global].is_known
    }

    fn twin_of(&self, local: LocalId) -> Option<GlobalId> {
        self.locals[local].twin
    }
}

impl<'a> Checker<'a> {
    /// The bits of a number or a pointer, if they can be worked out.
    pub(super) fn constant_bits(&mut self, expr: &ExprNode) -> Result<Option<u64>> {
        match expr.kind {
            ExprKind::Constant(bits) => Ok(Some(bits)),
            _ => evaluate::scalar(self, expr, Reach::Constexpr),
        }
    }

    pub(super) fn known_early(&mut self, expr: &ExprNode) -> Result<u64> {
        let reach = if self.frame.function.is_some() {
            Reach::Constexpr
        } else {
            Reach::Any
        };
        evaluate::scalar(self, expr, reach)?.ok_or_else(|| not_known(expr.span))
    }

    pub(super) fn fill_global(&mut self, global: GlobalId, value: &ExprNode) -> Result<()> {
        let image = evaluate::image(self, global, value, Reach::Any)?;
        self.set_image(global, image.ok_or_else(|| not_known(value.span))?);
        Ok(())
    }

    pub(super) fn set_image(&mut self, global: GlobalId, image: Image) {
        let global = &mut self.module.globals[global];
        global.initial = image.bytes;
        global.pointers = image.pointers;
    }

    /// As a prvalue, with its bits if it has any yet.
    fn constant_value(&mut self, given: Given) -> Result<(Expr, Option<u64>)> {
        let expr = self
            .plain_expr(given)
            .and_then(|expr| self.as_scalar(expr))?;
        let ty = self.module.types.decayed(expr.ty);
        if self.types().scalar(ty).is_none() {
            return Ok((expr, None));
        }
        let expr = self.converted(expr, ty)?;
        self.constant_bits(&expr).map(|bits| (expr, bits))
    }

    /// What is only evaluated needs no definition until that calls for it.
    pub(super) fn constant_given(&mut self, written: &'a ast::Expr) -> Result<(Expr, Option<u64>)> {
        self.unevaluated(|checker| {
            checker
                .given(written)
                .and_then(|given| checker.constant_value(given))
        })
    }

    pub(super) fn typed_constant(
        &mut self,
        written: &'a ast::Expr,
        what: &str,
        hint: &str,
    ) -> Result<(Basic, i128)> {
        let (expr, bits) = self.constant_given(written)?;
        let basic = expr
            .ty
            .basic()
            .or_else(|| self.promoted_even_if_scoped(&expr))
            .filter(|it| it.is_integer());
        match (basic, self.types().scalar(expr.ty), bits) {
            (Some(basic), Some(scalar), Some(bits)) => Ok((basic, scalar.integer(bits))),
            _ => {
                bail!(written.span,
                    "{what} must be a whole number that is known before the {} runs",
                    self.subject();
                    "{hint}")
            }
        }
    }

    pub(super) fn constant_integer(
        &mut self,
        written: &'a ast::Expr,
        what: &str,
        hint: &str,
    ) -> Result<i128> {
        self.typed_constant(written, what, hint)
            .map(|constant| constant.1)
    }

    pub(super) fn constant_condition(
        &mut self,
        written: &'a ast::Expr,
        hint: &str,
    ) -> Result<bool> {
        let test = self.unevaluated(|checker| checker.test(written))?;
        match self.constant_bits(&test)? {
            Some(bits) => Ok(bits != 0),
            None => {
                bail!(written.span,
                    "this condition must be a whole number that is known before the {} runs",
                    self.subject();
                    "{hint}")
            }
        }
    }

    pub(super) fn static_assertion(&mut self, holds: &'a ast::Expr) -> Result<()> {
        if !self.constant_condition(holds, "use `assert` for what only a run can tell")? {
            bail!(ErrorKind::StaticAssert => holds.span, "this `static_assert` fails"; "change the constants that it tests");
        }
        Ok(())
    }

    pub(super) fn constant_argument(&mut self, written: &'a ast::Expr) -> Result<Argument> {
        match self.constant_given(written)? {
            (expr, Some(bits)) if !expr.ty.basic().is_some_and(Basic::is_float) => {
                Ok(Argument::Value(expr.ty, bits))
            }
            _ => {
                bail!(written.span,
                    "a template argument must be a whole number that is known before the {} runs",
                    self.subject();
                    "pass it as an ordinary argument")
            }
        }
    }

    /// A template's argument as the type of its parameter, if it converts to that.
    pub(super) fn converted_argument(
        &mut self,
        from: Type,
        bits: u64,
        to: Type,
    ) -> Result<Option<Argument>> {
        let value = ExprKind::Constant(bits).value(from, self.nesting.place);
        // A launch names an enum's value by its number.
        let is_number =
            self.is_integer_or_enum(from) && self.is_integer_or_enum(to) && self.is_launching;
        if !is_number && self.standard_fit(&value, to)?.is_none() {
            return Ok(None);
        }
        let (Some(from), Some(target)) = (
            self.types().scalar(from),
            self.types().scalar(to).filter(|it| !it.is_float()),
        ) else {
            return Ok(None);
        };
        let converted = if from == target || from == Scalar::U64 && self.types().is_pointer(to) {
            bits
        } else {
            arith::evaluate(Arith::Convert(target), from, [bits; 3])
        };
        let is_cut = target != Scalar::Bool
            && target.size() < from.size()
            && target.integer(converted) != from.integer(bits);
        Ok((!is_cut).then_some(Argument::Value(to, converted)))
    }
}
