//! `return`: the type that it gives a function, and what it moves.

use super::conversions::Style;
use super::initialization::{Given, stand_in};
use super::{Checker, fitting};
use crate::cuda::Result;
use crate::cuda::ast;
use crate::cuda::typed::{Category, Expr, ExprKind, FunctionId, Stmt, StmtKind, Type};
use crate::diagnostic::{Span, bail};

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn return_statement(
        &mut self,
        written: Option<&'a ast::Expr>,
        span: Span,
    ) -> Result<Stmt> {
        let Some(function) = self.frame.function else {
            unreachable!("statements stand in functions");
        };
        let name = self.module.functions[function].name.text.clone();
        let Some(written) = written else {
            return match *self.module.functions[function]
                .returns
                .get_or_insert(Type::VOID)
            {
                ty if ty.is_void() => Ok(StmtKind::Return(None).at(span)),
                ty => {
                    bail!(span, "`{name}` must return {}", self.described(ty); "put the value after `return`")
                }
            };
        };
        let given = self.given(written)?;
        let returns = self.result_from(function, &given, written)?;
        if returns.is_void() {
            let value = self.plain_expr(given)?;
            let is_kernel = self.module.functions[function].is_kernel;
            return match value.ty {
                ty if ty.is_void() => Ok(StmtKind::Return(Some(value)).at(span)),
                _ if is_kernel => {
                    bail!(written.span, "a kernel cannot return a value"; "write the result through a pointer")
                }
                ty => {
                    bail!(written.span, "`{name}` is `void`, so it cannot return a value"; "declare it as returning `{}`", self.types().spelt(ty))
                }
            };
        }
        let value = self.returned_value(given, returns)?;
        Ok(StmtKind::Return(Some(value)).at(span))
    }

    /// What the function returns, which `given` may have to say.
    fn result_from(
        &mut self,
        function: FunctionId,
        given: &Given,
        written: &'a ast::Expr,
    ) -> Result<Type> {
        let known = self.module.functions[function].returns;
        let signature = self.declared[self.functions[function].declared].signature();
        let Some(signature) = signature.filter(|it| it.returns.has_auto()) else {
            return Ok(known.unwrap_or(Type::VOID));
        };
        let deduced = self.deduce_auto(&signature.returns, given, Some(written))?;
        if let Some(known) = known.filter(|&known| known != deduced) {
            bail!(written.span, "this gives {}, and an earlier `return` gave {}", self.described(deduced), self.described(known);
                "make them the same, or write the result's type in place of `auto`");
        }
        self.module.functions[function].returns = Some(deduced);
        Ok(deduced)
    }

    /// A variable of the function's own is moved from, if it can be.
    fn returned_value(&mut self, mut given: Given, returns: Type) -> Result<Expr> {
        let mut named = None;
        if let Given::Expr(expr) = &mut given
            && let ExprKind::Local(local) = expr.kind
            && self.types().is_class(self.module.locals[local].ty)
            && !self.types().is_reference(returns)
        {
            named = Some(local).filter(|_| expr.ty.bare() == returns.bare());
            let mut moved = stand_in(expr);
            moved.category = Category::Xvalue;
            if fitting(self.unevaluated(|checker| {
                checker.initialize(returns, Given::Expr(moved), Style::Copy)
            }))?
            .is_some()
            {
                expr.category = Category::Xvalue;
            }
        }
        self.frame.returned.push(named);
        self.initialize(returns, given, Style::Copy)
    }
}
