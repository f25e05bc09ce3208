//! Calls of the maths and bit functions.

use super::*;
use crate::cuda::builtins::maths::{Form, Maths, Takes, math1, math2};
use crate::cuda::types;
use crate::ir::Arith;
use Scalar::{F32, F64, I32, I64, U32, U64};

impl<'a> Lowerer<'a> {
    pub(super) fn maths(
        &mut self,
        Maths(form, takes): Maths,
        mut arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let outputs = if matches!(form, Form::Parts(..)) {
            arguments.split_off(1)
        } else {
            Vec::new()
        };
        let mut given = arguments
            .iter()
            .map(|argument| argument.ty.scalar().unwrap_or(I32));
        let scales =
            matches!(form, Form::Op(op) if [math2("ldexp"), math2("scalbn")].contains(&Some(op)));
        let ty = match takes {
            Takes::Exactly(ty) => ty,
            Takes::Floats if scales && given.next() == Some(F32) => F32,
            Takes::Floats => {
                if !scales && given.all(|ty| ty == F32) {
                    F32
                } else {
                    F64
                }
            }
            Takes::Numbers => given.fold(I32, types::common),
        };
        let operands = self.operands_as(arguments, ty, span)?;
        let x = operands[0];
        let of_x = |this: &mut Self, name: &str| {
            this.compute(math1(name).unwrap_or(Arith::Move), ty, &[x], span)
        };
        let number = |number: f64| Value::constant(ty, ty.bits_of(number));
        match form {
            Form::Op(op) => Ok(self.compute(op, ty, &operands, span)),
            Form::Round(rounding, to) => {
                let rounded = of_x(self, rounding);
                self.cast(rounded, &Type::Scalar(to), span)
            }
            Form::Reinterpret(to) => Ok(self.compute(Arith::Move, to, &[x], span)),
            Form::Reciprocal => {
                let one = self.operand(&number(1.0));
                Ok(self.compute(Arith::Div, ty, &[one, x], span))
            }
            Form::IsNan => Ok(self.compute(Arith::Ne, ty, &[x, x], span)),
            Form::Size(comparison) => {
                let size = self.compute(Arith::Abs, ty, &[x], span);
                self.binary(comparison, size, number(f64::INFINITY), span)
            }
            Form::SignBit => {
                let zero = self.constant_operand(0);
                Ok(self.compute(
                    Arith::Lt,
                    if ty == F32 { I32 } else { I64 },
                    &[x, zero],
                    span,
                ))
            }
            Form::Parts(written, given) => {
                for (output, part) in outputs.into_iter().zip(written) {
                    let (cell, value) = (self.dereference(output, span)?, of_x(self, part));
                    self.write(&cell, value, span)?;
                }
                Ok(given.map_or(Value::void(), |given| of_x(self, given)))
            }
            Form::Norm(_) => Ok(operands.into_iter().fold(number(0.0), |so_far, next| {
                let so_far = self.operand(&so_far);
                self.compute(
                    math2("hypot").unwrap_or(Arith::Add),
                    ty,
                    &[so_far, next],
                    span,
                )
            })),
            Form::Half(lowest) => {
                let lowest = self.constant_operand(lowest);
                let shifted = self.compute(Arith::Shr, U64, &[x, lowest], span);
                self.cast(shifted, &Type::INT, span)
            }
            Form::FromHalves => {
                let [high, low] = [x, operands[1]]
                    .map(|half| self.compute(Arith::Convert(U64), U32, &[half], span));
                let high = self.binary(Arith::Shl, high, Value::constant(I32, 32), span)?;
                Ok(self
                    .binary(Arith::Or, high, low, span)?
                    .typed(Type::Scalar(F64)))
            }
        }
    }
}
