//! Arithmetic, conversions and assignment.

use super::Assembler;
use super::places::Place;
use crate::bytecode::{Op, Quick, Register};
use crate::cuda::Result;
use crate::cuda::typed::{ExprKind, ExprNode, Operation};
use crate::ir::{Arith, Bank, Scalar, arith};

#[derive(Clone, Copy)]
pub struct Number {
    pub register: Register,
    pub ty: Scalar,
}

/// Whether a register holds the same bits for both.
fn is_held_alike(from: Scalar, to: Scalar) -> bool {
    let are_integers = !from.is_float() && !to.is_float() && to.size() >= 4;
    from == to
        || are_integers && (from.size() <= 4 && to.size() == 4 || from.size() == to.size())
        || are_integers && !from.is_signed() && to.size() == 8
}

impl Assembler<'_> {
    pub(super) fn compute(&mut self, op: Arith, ty: Scalar, given: &[Register]) -> Register {
        let mut args = [given[0]; 3];
        args[..given.len()].copy_from_slice(given);
        let [a, b, _] = args;
        match op {
            Arith::Gt => return self.compute(Arith::Lt, ty, &[b, a]),
            Arith::Ge => return self.compute(Arith::Le, ty, &[b, a]),
            Arith::Not if ty == Scalar::Bool => {
                let zero = self.constant(0);
                return self.compute(Arith::Eq, ty, &[a, zero]);
            }
            _ => {}
        }
        match Quick::of(op, ty) {
            Some(op) => self.produce(|dst| Op::Quick {
                op,
                dst,
                args: [a, b],
            }),
            None => self.produce(|dst| Op::Compute { op, ty, dst, args }),
        }
    }

    pub(super) fn convert(&mut self, value: Register, from: Scalar, to: Scalar) -> Register {
        if is_held_alike(from, to) {
            return value;
        }
        // Whatever is narrower than a word is held as one.
        let from = if from.size() < 4 { Scalar::I32 } else { from };
        match self.constant_in(value) {
            Some(bits) if !from.is_float() => {
                self.constant(arith::evaluate(Arith::Convert(to), from, [bits; 3]))
            }
            _ if to == Scalar::Bool => {
                let zero = self.constant(0);
                self.compute(Arith::Ne, from, &[value, zero])
            }
            _ => self.compute(Arith::Convert(to), from, &[value]),
        }
    }

    pub(super) fn offset(&mut self, pointer: Register, index: Number, stride: i64) -> Register {
        let is_long = index.ty.bank() == Bank::Long || !index.ty.is_signed();
        let args = [pointer, index.register];
        let stride = stride as i32;
        self.produce(|dst| Op::Index {
            is_long,
            dst,
            args,
            stride,
        })
    }

    /// A pointer is on the left.
    #[inline(never)]
    pub(super) fn apply(&mut self, operation: Operation, left: Number, right: Number) -> Number {
        let (register, ty) = match operation {
            Operation::Numbers(op, ty) => {
                let is_shift = matches!(op, Arith::Shl | Arith::Shr);
                let a = self.convert(left.register, left.ty, ty);
                let b = self.convert(
                    right.register,
                    right.ty,
                    if is_shift { Scalar::U32 } else { ty },
                );
                (self.compute(op, ty, &[a, b]), op.result(ty))
            }
            Operation::Offset(stride) => (self.offset(left.register, right, stride), Scalar::U64),
            Operation::Distance(size) => {
                let bytes = self.compute(Arith::Sub, Scalar::I64, &[left.register, right.register]);
                let (op, by) = if size.is_power_of_two() {
                    (Arith::Shr, size.ilog2())
                } else {
                    (Arith::Div, size)
                };
                let by = self.constant(by.into());
                (self.compute(op, Scalar::I64, &[bytes, by]), Scalar::I64)
            }
            Operation::And | Operation::Or | Operation::Comma => {
                unreachable!("these come last in their chain")
            }
        };
        Number { register, ty }
    }

    /// An assignment, `++` or `--`. Gives what it changed and, for a number, its value.
    #[inline(never)]
    pub(super) fn change(&mut self, expr: &ExprNode) -> Result<(Place, Register)> {
        match &expr.kind {
            ExprKind::Assign { target, value, .. } if self.types.is_object(target.ty) => {
                let from = self.address(value)?;
                let to = self.address(target)?;
                self.copy(to, from, target.ty);
                Ok((Place::Memory(to), to.base))
            }
            ExprKind::Assign {
                target,
                operation,
                value,
            } => {
                let mut value = self.number(value)?;
                value.register = self.hold(value.register, target);
                let place = self.place(target)?;
                let ty = self.scalar(target.ty);
                if let Some(operation) = *operation {
                    let register = self.read(place, ty);
                    value = self.apply(operation, Number { register, ty }, value);
                }
                let converted = self.convert(value.register, value.ty, ty);
                Ok((place, self.write(place, ty, converted)))
            }
            ExprKind::Count {
                target,
                operation,
                postfix,
            } => self.count(target, *operation, *postfix),
            _ => unreachable!("it changes nothing"),
        }
    }

    pub(super) fn count(
        &mut self,
        target: &ExprNode,
        operation: Operation,
        postfix: bool,
    ) -> Result<(Place, Register)> {
        let place = self.place(target)?;
        let ty = self.scalar(target.ty);
        let mut before = self.read(place, ty);
        if postfix {
            before = self.produce(|dst| Op::Move { dst, src: before });
        }
        let one = Number {
            register: self.constant(1),
            ty: Scalar::I32,
        };
        let after = self.apply(
            operation,
            Number {
                register: before,
                ty,
            },
            one,
        );
        let after = self.convert(after.register, after.ty, ty);
        let after = self.write(place, ty, after);
        Ok((place, if postfix { before } else { after }))
    }
}
