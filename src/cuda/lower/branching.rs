//! The operators that part lanes: `&&`, `||` and `?:`.

use super::expr::joined;
use super::*;
use crate::cuda::types;
use crate::ir::{Arith, BranchForm};

impl<'a> Lowerer<'a> {
    /// `&&` runs its right side for the lanes whose left is true, and `||` for the others.
    pub(super) fn short_circuit(
        &mut self,
        is_and: bool,
        left: Value,
        left_span: Span,
        right: &'a Expr,
    ) -> Result<Value> {
        let boolean = Type::Scalar(Scalar::Bool);
        let left = self.convert(left, &boolean, left_span)?;
        let result = match left.place {
            Location::Constant(bits) if (bits != 0) == is_and => {
                return self.value_of(&boolean, right);
            }
            Location::Constant(_) => return self.ruled_out(right).map(|_| left),
            Location::Temporary(reg) => Value::new(boolean, Location::Register(reg, None)),
            _ => {
                let result = self.temporary(boolean, left_span)?;
                self.write(&result, left, left_span)?
            }
        };
        let condition = self.operand(&result);
        let branch = self.branch(
            condition,
            is_and,
            if is_and {
                BranchForm::And
            } else {
                BranchForm::Or
            },
            left_span,
        );
        self.on_path(right.span, branch, |this| this.initialize(&result, right))?;
        self.join(&[branch], right.span);
        Ok(joined(result))
    }

    fn ruled_out(&mut self, side: &'a Expr) -> Result<Value> {
        let outer = std::mem::replace(&mut self.is_dead, true);
        let value = self.preview(side);
        self.is_dead = outer;
        value
    }

    pub(super) fn select(
        &mut self,
        test: &'a Expr,
        yes: &'a Expr,
        no: &'a Expr,
        as_place: bool,
        span: Span,
    ) -> Result<Value> {
        let condition = self.condition(test)?;
        if let Some(bits) = self.constant_bits(condition) {
            let (chosen, other) = if bits != 0 { (yes, no) } else { (no, yes) };
            if as_place {
                return self.place(chosen);
            }
            let (other, chosen) = (self.ruled_out(other)?, self.expr(chosen)?);
            let ty = meeting_type(&chosen, &other, span)?;
            return self.cast(chosen, &ty, span);
        }
        let branch = self.branch(condition, true, BranchForm::Select, test.span);
        // The result's type is known only after both sides, so the first side's move is mended then.
        let (first, first_move) = self.on_path(yes.span, branch, |this| -> Result<_> {
            let (first, carried) = this.side_of_select(yes, as_place)?;
            let first_move = carried.map(|carried| {
                (
                    this.operand(&carried),
                    carried.ty.scalar().unwrap_or(Scalar::U64),
                    this.emit(Op::Fence, yes.span),
                )
            });
            Ok((first, first_move))
        })?;
        let end_of_first = self.start_other_side(branch, yes.span);
        let result = self.on_path(no.span, branch, |this| {
            let (second, carried) = this.side_of_select(no, as_place)?;
            let ty = meeting_type(&first, &second, span)?;
            let (Some(carried), Some((operand, from, pc))) = (carried, first_move) else {
                return Ok(Value::void());
            };
            let carrier = match ty.scalar() {
                _ if as_place => {
                    Type::pointer(second.ty.clone(), first.read_only || second.read_only)
                }
                Some(_) => ty,
                None => Type::pointer(ty, true),
            };
            let to = carrier.scalar().unwrap_or(Scalar::U64);
            let dst = this.register(to);
            let op = if from == to {
                Arith::Move
            } else {
                Arith::Convert(to)
            };
            this.program.code[pc as usize].op = Op::Compute {
                op,
                ty: from,
                dst,
                args: [operand; 3],
            };
            this.write(
                &Value::new(carrier, Location::Register(dst, None)),
                carried,
                no.span,
            )
        })?;
        self.join(&[branch, end_of_first], no.span);
        if as_place || first.ty.is_struct() {
            self.dereference(result, span)
        } else {
            Ok(joined(result))
        }
    }

    /// A side's value, and what carries it in a register: itself, or its address.
    fn side_of_select(&mut self, side: &'a Expr, as_place: bool) -> Result<(Value, Option<Value>)> {
        let value = if as_place {
            self.place(side)?
        } else {
            self.expr(side)?
        };
        let carried = match value.ty {
            Type::Void => None,
            _ if as_place || value.ty.is_struct() => {
                Some(self.address_of(value.clone(), side.span)?)
            }
            _ => Some(self.read(value.clone(), side.span)?),
        };
        Ok((value, carried))
    }
}

/// The type of `?:`.
fn meeting_type(a: &Value, b: &Value, span: Span) -> Result<Type> {
    match (a.decayed_type(), b.decayed_type()) {
        (first, second) if first == second => Ok(first),
        (Type::Scalar(first), Type::Scalar(second)) => {
            Ok(Type::Scalar(types::common(first, second)))
        }
        (first @ Type::Pointer { .. }, _)
            if value::converts_implicitly(b, &first) && !a.is_null() =>
        {
            Ok(first)
        }
        (_, second @ Type::Pointer { .. }) if value::converts_implicitly(a, &second) => Ok(second),
        (first, second) => {
            bail!(span, "one side of this `?:` is {first:#} and the other {second:#}"; "both need the same type")
        }
    }
}
