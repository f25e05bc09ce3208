//! The operators that part lanes: `&&`, `||` and `?:`.

use super::expr::unconverted;
use super::*;
use crate::cuda::typed::{Operation, Step};
use crate::ir::BranchForm;

impl Lowerer<'_> {
    fn on_side<T>(&mut self, side: &ExprNode, branch: Pc, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.frame.full.sides += 1;
        let lowered = self.on_path(side.span, branch, lower);
        self.frame.full.sides -= 1;
        lowered
    }

    fn condition(&mut self, test: &ExprNode) -> Result<Operand> {
        self.expr(test)
            .and_then(|it| self.operand_as(it, Scalar::Bool, test.span))
    }

    /// `&&` runs its right side for the lanes whose left is true, and `||` for the others.
    pub(super) fn short_circuit(&mut self, left: Value, step: &Step) -> Result<Value> {
        let (is_and, right) = (step.operation == Operation::And, &step.right);
        let left = self.read(left, step.left)?;
        let result = match left.at {
            At::Constant(bits) if (bits != 0) == is_and => {
                return self.expr(right).and_then(|it| self.read(it, right.span));
            }
            At::Constant(_) => return Ok(left),
            At::Temporary(reg) => left.at(At::Register(reg)),
            _ => self.copied(left, step.left)?,
        };
        let condition = self.operand(result);
        let branch = self.branch(
            condition,
            is_and,
            if is_and {
                BranchForm::And
            } else {
                BranchForm::Or
            },
            step.left,
        );
        let mark = self.next;
        self.on_side(right, branch, |this| this.build(result, right))?;
        self.next.registers = mark.registers;
        self.join(&[branch], right.span);
        Ok(result.joined())
    }

    /// With `as_place`, the sides hand over their addresses.
    #[inline(never)]
    pub(super) fn select(
        &mut self,
        test: &ExprNode,
        [yes, no]: [&ExprNode; 2],
        expr: &ExprNode,
        as_place: bool,
    ) -> Result<Value> {
        let condition = self.condition(test)?;
        if let Some(bits) = self.constant_bits(condition) {
            let chosen = if bits != 0 { yes } else { no };
            return if as_place {
                self.place(chosen)
            } else {
                self.expr(chosen)
            };
        }
        let carrier = if as_place { Type::SIZE } else { expr.ty };
        let branch = self.branch(condition, true, BranchForm::Select, test.span);
        // The result takes the first register that neither side uses, so the first side's move is mended then.
        let first = self.on_side(yes, branch, |this| -> Result<_> {
            let carried = this.carried(yes, as_place)?;
            Ok(carried.map(|value| (value, this.emit(Op::Fence, yes.span))))
        })?;
        let end_of_first = self.start_other_side(branch, yes.span);
        let result = self.on_side(no, branch, |this| {
            let (Some(second), Some(first)) = (this.carried(no, as_place)?, first) else {
                return Ok(Value::VOID);
            };
            let result = this.mend_move(first, carrier);
            this.write(result, second, no.span)
        })?;
        self.join(&[branch, end_of_first], no.span);
        if as_place {
            self.dereference(result, expr.ty, expr.span)
        } else {
            Ok(result.joined())
        }
    }

    /// What carries a side of `?:` in a register: its value, or its address.
    fn carried(&mut self, side: &ExprNode, as_place: bool) -> Result<Option<Value>> {
        if as_place {
            return self
                .place(side)
                .and_then(|it| self.address_of(it, side.span))
                .map(Some);
        }
        let value = self.expr(unconverted(side))?;
        (!side.ty.is_void())
            .then(|| self.read(value, side.span))
            .transpose()
    }

    fn mend_move(&mut self, (value, pc): (Value, Pc), carrier: Type) -> Value {
        let (ty, to) = (self.scalar(value.ty), self.scalar(carrier));
        let (dst, args) = (self.register(to.bank()), [self.operand(value); 3]);
        let op = if ty == to {
            Arith::Move
        } else {
            Arith::Convert(to)
        };
        self.program.code[pc as usize].op = Op::Compute { op, ty, dst, args };
        Value::new(carrier, At::Register(dst))
    }

    /// Each side builds its object at `target`.
    pub(super) fn select_into(
        &mut self,
        target: Value,
        test: &ExprNode,
        [yes, no]: [&ExprNode; 2],
    ) -> Result<()> {
        let condition = self.condition(test)?;
        if let Some(bits) = self.constant_bits(condition) {
            return self.build(target, if bits != 0 { yes } else { no });
        }
        let branch = self.branch(condition, true, BranchForm::Select, test.span);
        self.on_side(yes, branch, |this| this.build(target, yes))?;
        let end_of_first = self.start_other_side(branch, yes.span);
        self.on_side(no, branch, |this| this.build(target, no))?;
        self.join(&[branch, end_of_first], no.span);
        Ok(())
    }
}
