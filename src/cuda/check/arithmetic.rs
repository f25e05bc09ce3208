//! The built-in operators, on numbers and pointers.

use super::Checker;
use super::conversions::Style;
use super::initialization::Given;
use super::ranking::is_null;
use crate::cuda::Result;
use crate::cuda::ast::{BinaryOp, PREFIXES, UnaryOp, symbol};
use crate::cuda::basic::Basic;
use crate::cuda::typed::{Category, Expr, ExprKind, ExprNode, Operation, Step, Type, TypeKind};
use crate::diagnostic::{Span, bail};
use crate::ir::{Arith, Scalar};

fn compares(op: Arith) -> bool {
    op.result(Scalar::I32) == Scalar::Bool
}

fn chained(mut left: Expr, operation: Operation, right: Expr, ty: Type, span: Span) -> Expr {
    let step = Step {
        operation,
        left: left.span,
        right,
        ty,
    };
    if let ExprKind::Chain(_, steps) = &mut left.kind {
        steps.push(step);
        (left.ty, left.category, left.span) = (ty, Category::Prvalue, span);
        return left;
    }
    ExprKind::Chain(left, vec![step]).value(ty, span)
}

impl Checker<'_> {
    pub(super) fn is_integer_or_enum(&self, ty: Type) -> bool {
        ty.basic().is_some_and(Basic::is_integer)
            || matches!(self.types().kind(ty), TypeKind::Enum(_))
    }

    /// The type that it computes as, if it is a number or converts to one by itself.
    pub(super) fn promoted(&self, expr: &ExprNode) -> Option<Basic> {
        let is_scoped = matches!(self.types().kind(expr.ty), TypeKind::Enum(id) if self.types().enums[id].is_scoped);
        self.promoted_even_if_scoped(expr).filter(|_| !is_scoped)
    }

    pub(super) fn promoted_even_if_scoped(&self, expr: &ExprNode) -> Option<Basic> {
        match (
            self.types().kind(expr.ty),
            expr.bits().filter(|bits| !bits.is_packed()),
        ) {
            (TypeKind::Basic(_), Some(bits)) if bits.width < 32 => Some(Basic::Int),
            (TypeKind::Basic(basic), Some(bits)) if bits.width == 32 => {
                Some(if basic.scalar().is_some_and(Scalar::is_signed) {
                    Basic::Int
                } else {
                    Basic::UInt
                })
            }
            (TypeKind::Basic(basic), _) if basic.is_number() => Some(basic.promoted()),
            (TypeKind::Enum(id), _) => Some(self.types().enums[id].promoted),
            _ => None,
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Expr, span: Span) -> Result<Expr> {
        let symbol = PREFIXES
            .iter()
            .find(|known| known.1 == op)
            .map_or("", |known| known.0);
        self.operator(
            symbol,
            [Given::Expr(operand)],
            span,
            |checker, [operand]| {
                let (arith, ty) = match (op, checker.promoted(&operand)) {
                    (UnaryOp::AddressOf, _) => return checker.address_of(operand, span),
                    (UnaryOp::Dereference, _) => return checker.dereference(operand, span),
                    (UnaryOp::Not, _) => (Some(Arith::Not), Type::BOOL),
                    (UnaryOp::Plus, Some(basic)) => (None, Type::of(basic)),
                    (UnaryOp::Plus, _) if checker.types().inner(operand.ty).is_some() => {
                        (None, checker.module.types.decayed(operand.ty))
                    }
                    (UnaryOp::Negate, Some(basic)) => (Some(Arith::Neg), Type::of(basic)),
                    (UnaryOp::Complement, Some(basic)) if basic.is_integer() => {
                        (Some(Arith::Not), Type::of(basic))
                    }
                    _ => {
                        bail!(span, "`{symbol}` does not work on {}", checker.described(operand.ty);
                            "convert it to an `int` first")
                    }
                };
                let operand = checker.convert(operand, ty, Style::Direct)?;
                Ok(ExprKind::Unary(arith.unwrap_or(Arith::Move), operand).value(ty, span))
            },
        )
    }

    pub(super) fn address_of(&mut self, operand: Expr, span: Span) -> Result<Expr> {
        if operand.category != Category::Lvalue || operand.bits().is_some() {
            bail!(span, "`{}` has no address", self.quote(span); "put the value into a variable first");
        }
        let ty = self.module.types.pointer(operand.ty);
        self.check_depth(ty, span)?;
        Ok(ExprKind::AddressOf(operand).value(ty, span))
    }

    /// What a pointer or an array gives with `*` or `[…]`.
    fn pointed_type(&mut self, pointer: &ExprNode, span: Span) -> Result<Type> {
        let decayed = self.module.types.decayed(pointer.ty);
        match self.types().pointee(decayed) {
            Some(to) if to.is_void() => {
                bail!(span, "a `void*` points to nothing in particular"; "cast it first, as in `(int*)p`")
            }
            Some(to) => Ok(to),
            None => {
                bail!(span, "{} is neither a pointer nor an array", self.described(decayed); "only those can be used with `[…]`, `*` or `->`")
            }
        }
    }

    fn dereference(&mut self, pointer: Expr, span: Span) -> Result<Expr> {
        let ty = self.pointed_type(&pointer, span)?;
        Ok(ExprKind::Dereference(pointer).lvalue(ty, span))
    }

    pub(super) fn index(&mut self, array: Expr, index: Given, span: Span) -> Result<Expr> {
        self.operator(
            "[]",
            [Given::Expr(array), index],
            span,
            |checker, [mut first, second]| {
                let is_swapped = checker.promoted(&first).is_some()
                    && checker.types().inner(second.ty).is_some();
                if checker.types().is_array(first.ty) {
                    first = checker.materialized(first)?;
                }
                let (array, index) = if is_swapped {
                    (&second, &first)
                } else {
                    (&first, &second)
                };
                let ty = checker.pointed_type(array, span)?;
                checker.check_index(index, span)?;
                checker.size_of(ty, span)?;
                let is_expiring =
                    array.category == Category::Xvalue && checker.types().is_array(array.ty);
                Ok(ExprKind::Index(first, second).of(
                    ty,
                    if is_expiring {
                        Category::Xvalue
                    } else {
                        Category::Lvalue
                    },
                    span,
                ))
            },
        )
    }

    fn check_index(&self, index: &ExprNode, span: Span) -> Result<()> {
        let hint = match self.promoted(index) {
            Some(basic) if basic.is_integer() => return Ok(()),
            None if !self.is_integer_or_enum(index.ty) => "check what stands in the brackets",
            _ => "cast it: `(int)x`",
        };
        bail!(span, "an index must be a whole number, not {}", self.described(index.ty); "{hint}")
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Result<Expr> {
        let symbol = match op {
            BinaryOp::Arith(op) => symbol(op),
            BinaryOp::And => "&&",
            BinaryOp::Or => "||",
            BinaryOp::Comma => ",",
        };
        let builtin = |checker: &mut Self, [left, right]: [Expr; 2]| match op {
            BinaryOp::Comma => checker.comma(left, right, span),
            BinaryOp::And | BinaryOp::Or => {
                let operation = if op == BinaryOp::And {
                    Operation::And
                } else {
                    Operation::Or
                };
                Ok(chained(
                    checker.condition(left)?,
                    operation,
                    checker.condition(right)?,
                    Type::BOOL,
                    span,
                ))
            }
            BinaryOp::Arith(op) => {
                let (left, right) = checker.with_common_base(op, left, right)?;
                let (operation, ty) = checker.operation(op, &left, &right, span)?;
                Ok(chained(left, operation, right, ty, span))
            }
        };
        if self.is_overloadable(left.ty) || self.is_overloadable(right.ty) {
            self.operator(
                symbol,
                [Given::Expr(left), Given::Expr(right)],
                span,
                builtin,
            )
        } else {
            builtin(self, [left, right])
        }
    }

    pub(super) fn comma(&mut self, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        let (ty, category) = (right.ty, right.category);
        let mut chain = chained(self.discarded(left)?, Operation::Comma, right, ty, span);
        chain.category = category;
        Ok(chain)
    }

    /// Pointers to a class and to its base are compared as pointers to the base.
    fn with_common_base(&mut self, op: Arith, left: Expr, right: Expr) -> Result<(Expr, Expr)> {
        if let (true, Some(a), Some(b)) = (
            compares(op),
            self.types().inner(left.ty),
            self.types().inner(right.ty),
        ) && a.bare() != b.bare()
            && self.types().is_class(a)
            && let Some(common) = self.common_pointer(&left, &right)?
        {
            return Ok((
                self.converted(left, common)?,
                self.converted(right, common)?,
            ));
        }
        Ok((left, right))
    }

    /// What a built-in operator does with these operands, and the type that it gives.
    pub(super) fn operation(
        &mut self,
        op: Arith,
        left: &ExprNode,
        right: &ExprNode,
        span: Span,
    ) -> Result<(Operation, Type)> {
        let is_same_enum = compares(op) && left.ty.bare() == right.ty.bare();
        let promoted = |it| {
            if is_same_enum {
                self.promoted_even_if_scoped(it)
            } else {
                self.promoted(it)
            }
        };
        let (Some(a), Some(b)) = (promoted(left), promoted(right)) else {
            return self.pointer_operation(op, left, right, span);
        };
        let (common, is_shift) = (a.common(b), matches!(op, Arith::Shl | Arith::Shr));
        if common.is_float()
            && (is_shift || matches!(op, Arith::Rem | Arith::And | Arith::Or | Arith::Xor))
        {
            let hint = if op == Arith::Rem {
                "for floats, use `fmodf(a, b)`"
            } else {
                "cast the float to `int` first"
            };
            bail!(span, "`{}` works on whole numbers only, not on {}", symbol(op), self.described(Type::of(common)); "{hint}");
        }
        let basic = if is_shift { a } else { common };
        Ok((
            Operation::Numbers(op, basic.scalar().unwrap_or(Scalar::I32)),
            if compares(op) {
                Type::BOOL
            } else {
                Type::of(basic)
            },
        ))
    }

    fn pointer_operation(
        &mut self,
        op: Arith,
        left: &ExprNode,
        right: &ExprNode,
        span: Span,
    ) -> Result<(Operation, Type)> {
        let (a, b) = (
            self.module.types.decayed(left.ty),
            self.module.types.decayed(right.ty),
        );
        let is_scalar = |ty| self.types().scalar(ty).is_some();
        match (self.types().pointee(a), self.types().pointee(b), op) {
            (None, Some(_), Arith::Add) if is_scalar(a) => {
                self.pointer_operation(op, right, left, span)
            }
            (Some(_), None, Arith::Add | Arith::Sub) if is_scalar(b) => {
                // The host's compiler counts a `void*` in bytes.
                let element = match self.types().pointee(a) {
                    Some(to) if to.is_void() && self.is_on_host() => Type::of(Basic::Char),
                    _ => self.pointed_type(left, span)?,
                };
                self.check_index(right, span)?;
                let bytes = i64::from(self.size_of(element, span)?);
                Ok((
                    Operation::Offset(if op == Arith::Sub { -bytes } else { bytes }),
                    a,
                ))
            }
            (Some(element), Some(other), Arith::Sub) if element.bare() == other.bare() => Ok((
                Operation::Distance(self.size_of(element, span)?),
                Type::of(Basic::Long),
            )),
            (Some(_), Some(_), _) if compares(op) => {
                let is_unrelated =
                    self.context.is_strict && self.common_pointer(left, right)?.is_none();
                self.refuse_if_strict(is_unrelated, "these pointers have different types", span)?;
                Ok((Operation::Numbers(op, Scalar::I64), Type::BOOL))
            }
            _ if compares(op)
                && (is_null(left) && is_scalar(b) || is_null(right) && is_scalar(a))
                && !self.is_overloadable(a)
                && !self.is_overloadable(b) =>
            {
                Ok((Operation::Numbers(op, Scalar::I64), Type::BOOL))
            }
            _ => {
                let hint = if a.is_void() || b.is_void() {
                    "a `void` function gives no value"
                } else if self.is_overloadable(a) || self.is_overloadable(b) {
                    "an `enum class` is no number until it is cast to one: `(int)x`"
                } else {
                    "to use what a pointer points to, index it: `[i]`"
                };
                bail!(span, "`{}` does not work on {} and {}", symbol(op), self.described(a), self.described(b); "{hint}")
            }
        }
    }
}
