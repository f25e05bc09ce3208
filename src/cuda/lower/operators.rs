//! Arithmetic, pointer arithmetic and assignment.

use super::expr::unconverted;
use super::holding::Kept;
use super::*;
use crate::cuda::typed::Operation;

/// What an assignment changed, and the value that it gives, which need not be loaded again.
pub struct Assigned {
    pub target: Value,
    pub value: Value,
}

impl Lowerer<'_> {
    #[inline(never)]
    pub(super) fn unary(&mut self, op: Arith, operand: &ExprNode, span: Span) -> Result<Value> {
        let value = self
            .expr(unconverted(operand))
            .and_then(|it| self.convert(it, operand.ty, span))?;
        let operands = [self.operand(value)];
        Ok(if op == Arith::Move {
            value
        } else {
            self.compute(op, self.scalar(operand.ty), &operands, span)
        })
    }

    pub(super) fn binary(
        &mut self,
        op: Arith,
        ty: Scalar,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        let right_type = if matches!(op, Arith::Shl | Arith::Shr) {
            Scalar::U32
        } else {
            ty
        };
        let operands = [
            self.operand_as(left, ty, span)?,
            self.operand_as(right, right_type, span)?,
        ];
        Ok(self.compute(op, ty, &operands, span))
    }

    /// A pointer is on the left.
    pub(super) fn apply(
        &mut self,
        operation: Operation,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        match operation {
            Operation::Numbers(op, ty) => self.binary(op, ty, left, right, span),
            Operation::Offset(stride) => self
                .element_at(left, right, stride, span)
                .and_then(|it| self.address_of(it, span)),
            Operation::Distance(size) => {
                let bytes = self.binary(Arith::Sub, Scalar::I64, left, right, span)?;
                self.binary(
                    Arith::Div,
                    Scalar::I64,
                    bytes,
                    Value::constant(Scalar::I64, size.into()),
                    span,
                )
            }
            Operation::And | Operation::Or | Operation::Comma => {
                unreachable!("these run their own right side")
            }
        }
    }

    /// The element's first byte.
    pub(super) fn element_at(
        &mut self,
        array: Value,
        index: Value,
        stride: i64,
        span: Span,
    ) -> Result<Value> {
        let mut first = self.dereference(array, Type::held_as(Scalar::U8), span)?;
        let At::Memory(mut place) = first.at else {
            unreachable!("arrays live in memory")
        };
        let ty = Some(self.scalar(index.ty))
            .filter(|ty| ty.size() >= 4)
            .unwrap_or(Scalar::I32);
        let index = self.operand_as(index, ty, span)?;
        if let Some(bits) = self.constant_bits(index) {
            place = place.moved((ty.integer(bits) as i64).wrapping_mul(stride));
        } else {
            let operands = [
                place.address.base,
                index,
                self.constant_operand(stride as u64),
            ];
            let moved = self.compute(Arith::Index, ty, &operands, span);
            place.address.base = self.operand(moved);
            first.alignment = 0;
        }
        Ok(first.at(At::Memory(place)))
    }

    /// A null pointer stays one.
    #[inline(never)]
    pub(super) fn rebase(&mut self, pointer: &ExprNode, offset: i64, span: Span) -> Result<Value> {
        let pointer = self
            .expr(pointer)
            .and_then(|it| self.convert(it, Type::SIZE, span))?;
        let pointer = self.pin(pointer, span);
        let steps = self.convert(pointer, Type::BOOL, span)?;
        self.apply(Operation::Offset(offset), pointer, steps, span)
    }

    fn assignable(&mut self, target: &ExprNode) -> Result<Value> {
        let value = self.place(target)?;
        if self.space_of(value) == Some(Space::Constant) {
            let code = self.sources.excerpt(self.nesting.shown(target.span));
            bail!(target.span, "`{code}` is read-only, so it cannot be changed"; "only the host can change `__constant__` data");
        }
        Ok(value)
    }

    /// An assignment, `++` or `--`.
    #[inline(never)]
    pub(super) fn change(&mut self, expr: &ExprNode) -> Result<Assigned> {
        match &expr.kind {
            ExprKind::Assign {
                target,
                operation,
                value,
            } => self.assign(target, *operation, value, expr.span),
            ExprKind::Count {
                target,
                operation,
                postfix,
            } => self.count(target, *operation, *postfix, expr.span),
            _ => unreachable!("it changes nothing"),
        }
    }

    fn assign(
        &mut self,
        target: &ExprNode,
        operation: Option<Operation>,
        given: &ExprNode,
        span: Span,
    ) -> Result<Assigned> {
        let held = match &given.kind {
            _ if !self.types.is_object(target.ty) => {
                let raw = if operation.is_none() {
                    unconverted(given)
                } else {
                    given
                };
                let value = self.expr(raw).and_then(|it| self.read(it, given.span))?;
                self.hold(given, value, Kept::Contents)?
            }
            ExprKind::Temporary(value, None) if objects::borrows(value) => self
                .expr(value)
                .and_then(|it| self.hold(given, it, Kept::Contents))?,
            _ => self
                .place(given)
                .and_then(|it| self.hold(given, it, Kept::Address))?,
        };
        let target = self.assignable(target)?;
        let mut value = self.release(held);
        if let Some(operation) = operation {
            value = self.apply(operation, target, value, span)?;
        }
        self.write(target, value, span)
            .map(|value| Assigned { target, value })
    }

    fn count(
        &mut self,
        target: &ExprNode,
        operation: Operation,
        postfix: bool,
        span: Span,
    ) -> Result<Assigned> {
        let target = self.assignable(target)?;
        let mut before = self.read(target, span)?;
        if postfix {
            before = self.detached(before, span)?;
        }
        let before = self.pin(before, span);
        let after = self.apply(operation, before, Value::constant(Scalar::I32, 1), span)?;
        let after = self.write(target, after, span)?;
        Ok(Assigned {
            target,
            value: if postfix { before } else { after },
        })
    }

    /// An expression whose value nobody wants, so `i++` need not keep the old one.
    #[inline(never)]
    pub(super) fn for_effect(&mut self, expr: &ExprNode) -> Result<()> {
        let mark = self.next;
        self.begin(expr.span);
        self.fully(expr, |this| match &expr.kind {
            ExprKind::Count {
                target, operation, ..
            } => this.count(target, *operation, false, expr.span).map(drop),
            _ => this.expr(expr).map(drop),
        })?;
        self.next = mark;
        Ok(())
    }
}
