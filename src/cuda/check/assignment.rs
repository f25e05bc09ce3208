//! `=`, its compound forms, `++` and `--`.

use super::Checker;
use super::conversions::Style;
use super::initialization::Given;
use super::overloads::{Call, Choice};
use super::special_members::ASSIGNMENT;
use crate::cuda::Result;
use crate::cuda::ast::{Binds, symbol};
use crate::cuda::typed::{Category, ClassId, Expr, ExprKind, ExprNode, Operation, Type, TypeKind};
use crate::diagnostic::{Span, bail};
use crate::ir::Arith;

impl Checker<'_> {
    fn why_read_only(&self, mut target: &ExprNode) -> &'static str {
        while let ExprKind::Part { object: inner, .. }
        | ExprKind::Index(inner, _)
        | ExprKind::Dereference(inner)
        | ExprKind::AddressOf(inner) = &target.kind
        {
            target = inner;
        }
        match target.kind {
            ExprKind::Local(local) if self.frame.closure.is_some_and(|it| it.1 == local) => {
                "the lambda has a copy of it: capture it with `&`, or put `mutable` after the parameters"
            }
            ExprKind::Local(local) if self.frame.this == Some(local) && target.ty.is_const() => {
                "remove the `const` after this method's parameters, or make the field `mutable`"
            }
            _ => "remove the `const` from its declaration, or work on a copy",
        }
    }

    fn check_assignable(&self, target: &ExprNode) -> Result<()> {
        let (problem, hint) = if target.ty.is_const() {
            ("is read-only", self.why_read_only(target))
        } else if self.types().is_array(target.ty) {
            ("is a whole array", "assign its elements one by one")
        } else if target.category != Category::Lvalue && !self.types().is_class(target.ty)
            || self.types().is_function(target.ty)
        {
            ("is not a variable", "to compare two values, write `==`")
        } else {
            return Ok(());
        };
        bail!(target.span, "`{}` {problem}, so it cannot be changed", self.quote(target.span); "{hint}")
    }

    pub(super) fn assign(
        &mut self,
        op: Option<Arith>,
        target: Expr,
        value: Given,
        span: Span,
    ) -> Result<Expr> {
        let ty = target.ty;
        let Some(op) = op else {
            if let Some(class) = self.types().class(ty) {
                return self.assign_object(class, target, value, span);
            }
            self.check_assignable(&target)?;
            let value = self.initialize(ty, value, Style::Copy)?;
            return Ok(ExprKind::Assign {
                target,
                operation: None,
                value,
            }
            .lvalue(ty, span));
        };
        let builtin = |checker: &mut Self, [target, value]: [Expr; 2]| {
            let operation = Some(checker.change(op, &target, &value, span)?);
            Ok(ExprKind::Assign {
                target,
                operation,
                value,
            }
            .lvalue(ty, span))
        };
        match value {
            Given::Expr(value) if !self.is_overloadable(ty) && !self.is_overloadable(value.ty) => {
                builtin(self, [target, value])
            }
            _ => self.operator(
                &format!("{}=", symbol(op)),
                [Given::Expr(target), value],
                span,
                builtin,
            ),
        }
    }

    /// The operation of `target op= value`.
    fn change(
        &mut self,
        op: Arith,
        target: &ExprNode,
        value: &ExprNode,
        span: Span,
    ) -> Result<Operation> {
        self.check_assignable(target)?;
        let (operation, ty) = self.operation(op, target, value, span)?;
        if matches!(self.types().kind(target.ty), TypeKind::Enum(_))
            || self.types().is_pointer(ty) != self.types().is_pointer(target.ty)
        {
            return Err(self.cannot_convert(&ExprKind::Nothing.value(ty, span), target.ty));
        }
        Ok(operation)
    }

    fn assign_object(
        &mut self,
        class: ClassId,
        target: Expr,
        value: Given,
        span: Span,
    ) -> Result<Expr> {
        self.complete_class(class, span)?;
        let is_plain = self.classes[class].facts.assigns_plainly;
        if !is_plain
            || self.classes[class].facts.rules_copies
            || !self.declares_none(class, ASSIGNMENT)
        {
            let (set, mut arguments) = (self.assignments(class, span)?, vec![value]);
            let (call, mut viable) = (
                Call {
                    object: Some(&target),
                    ..Call::new(&arguments, span)
                },
                Vec::new(),
            );
            self.gather(set, call, &mut viable)?;
            return match self.choose(viable, 1)? {
                Choice::Best(best)
                    if is_plain
                        && best.declared.is_some_and(|id| {
                            self.declared[id].is_defaulted && !self.declared[id].is_deleted
                        }) =>
                {
                    self.assign_bytes(class, target, arguments.remove(0), span)
                }
                Choice::Best(best) => self.finish_call(&best, Some(target), arguments, span),
                Choice::Tie(a, b) => Err(self.ambiguous(ASSIGNMENT, [&a, &b], call)),
                Choice::Nothing => self.check_assignable(&target).and_then(|()| {
                    Err(match arguments[0].as_expr() {
                        Some(value) => self.cannot_convert(value, target.ty),
                        None => self.no_match(set, call),
                    })
                }),
            };
        }
        self.assign_bytes(class, target, value, span)
    }

    fn assign_bytes(
        &mut self,
        class: ClassId,
        target: Expr,
        value: Given,
        span: Span,
    ) -> Result<Expr> {
        self.check_assignable(&target)?;
        let (ty, target) = (target.ty, self.materialized(target)?);
        let value = match value {
            Given::Expr(value) if self.relation(&value, ty)?.is_some() => {
                self.as_base(value, ty)?
            }
            value => {
                let reference = self.copied_from(class, Binds::Lvalue);
                self.initialize(reference, value, Style::Copy)?
            }
        };
        Ok(ExprKind::Assign {
            target,
            operation: None,
            value,
        }
        .lvalue(ty, span))
    }

    pub(super) fn count(
        &mut self,
        op: Arith,
        postfix: bool,
        target: Expr,
        span: Span,
    ) -> Result<Expr> {
        let number = |value| ExprKind::Constant(value).value(Type::INT, span);
        let builtin = |checker: &mut Self, target: Expr| {
            let (operation, ty) = (checker.change(op, &target, &number(1), span)?, target.ty);
            let kind = ExprKind::Count {
                target,
                operation,
                postfix,
            };
            Ok(if postfix {
                kind.value(ty.bare(), span)
            } else {
                kind.lvalue(ty, span)
            })
        };
        let symbol = if op == Arith::Add { "++" } else { "--" };
        if postfix {
            self.operator(
                symbol,
                [Given::Expr(target), Given::Expr(number(0))],
                span,
                |checker, [target, _]| builtin(checker, target),
            )
        } else {
            self.operator(symbol, [Given::Expr(target)], span, |checker, [target]| {
                builtin(checker, target)
            })
        }
    }
}
