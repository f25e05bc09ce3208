//! Calls of the maths and bit functions.

use super::holding::Kept;
use super::intrinsics::Passed;
use super::*;
use crate::cuda::builtins::maths::{Form, Maths, Takes, math1, math2};
use Scalar::{F32, I32, I64, U32, U64};

impl Lowerer<'_> {
    /// What `std::min`, `max` or `clamp` comes to, where only the number that it refers to is wanted.
    pub(super) fn bounding(&self, function: FunctionId, ty: Type) -> Option<&'static [Arith]> {
        let function = &self.module.functions[function];
        if function.name.span != LIBRARY || function.has_object || !ty.basic()?.is_number() {
            return None;
        }
        match (&*function.name.text, &function.parameters[..]) {
            ("min", [a, b]) if a == b => Some(&[Arith::Min]),
            ("max", [a, b]) if a == b => Some(&[Arith::Max]),
            ("clamp", [a, _, _]) if self.types.is_reference(*a) => Some(&[Arith::Max, Arith::Min]),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn bounded(
        &mut self,
        ops: &[Arith],
        written: &[Expr],
        expr: &ExprNode,
    ) -> Result<Value> {
        let (ty, mut values) = (Type::held_as(self.scalar(expr.ty.bare())), Vec::new());
        for argument in written {
            let value = if let ExprKind::Temporary(value, _) = &argument.kind {
                value
            } else {
                argument
            };
            values.push(
                self.expr(value)
                    .and_then(|it| self.hold(argument, it, Kept::Contents))?,
            );
        }
        let values: Vec<Value> = values.into_iter().map(|it| self.release(it)).collect();
        let scalar = if self.scalar(ty).size() < 4 {
            I32
        } else {
            self.scalar(ty)
        };
        let mut result = values[0];
        for (&op, &next) in ops.iter().zip(&values[1..]) {
            let ordered = math2(if op == Arith::Min {
                "min.first"
            } else {
                "max.first"
            })
            .filter(|_| scalar.is_float());
            result = self.binary(ordered.unwrap_or(op), scalar, result, next, expr.span)?;
        }
        self.convert(result, ty, expr.span)
    }

    pub(super) fn hinted_maths(
        &mut self,
        Maths(form, takes): Maths,
        arguments: &[Passed],
        expr: &ExprNode,
    ) -> Result<Value> {
        let start = self.here();
        let result = self.maths(form, arguments, expr)?;
        for pc in start..self.here() {
            let hints = ir::Hints {
                is_fast: matches!(takes, Takes::RoughFloat),
                ..Default::default()
            };
            self.hint(pc, hints);
        }
        Ok(result)
    }

    fn maths(&mut self, form: Form, arguments: &[Passed], expr: &ExprNode) -> Result<Value> {
        let (ty, span) = (self.scalar(arguments[0].1), expr.span);
        let (inputs, outputs) = arguments.split_at(if matches!(form, Form::Parts(..)) {
            1
        } else {
            arguments.len()
        });
        let mut operands = Vec::new();
        for &(value, parameter) in inputs {
            let value = self.convert(value, parameter, span)?;
            operands.push(self.operand_as(value, ty, span)?);
        }
        let x = operands[0];
        let of_x = |this: &mut Self, name: &str| {
            this.compute(math1(name).unwrap_or(Arith::Move), ty, &[x], span)
        };
        let number = |number: f64| Value::constant(ty, ty.bits_of(number));
        match form {
            Form::Op(op) | Form::Scale(op) => Ok(self.compute(op, ty, &operands, span)),
            Form::Round(rounding, _) => {
                let rounded = of_x(self, rounding);
                self.convert(rounded, expr.ty, span)
            }
            Form::Reinterpret(to) => Ok(self.compute(Arith::Move, to, &[x], span)),
            Form::Reciprocal => {
                let one = self.operand(number(1.0));
                Ok(self.compute(Arith::Div, ty, &[one, x], span))
            }
            Form::IsNan => Ok(self.compute(Arith::Ne, ty, &[x, x], span)),
            Form::Size(comparison) => {
                let size = self.compute(Arith::Abs, ty, &[x], span);
                self.binary(comparison, ty, size, number(f64::INFINITY), span)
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
                for (&output, part) in outputs.iter().zip(written) {
                    let (cell, value) = (self.passed_cell(output, span)?, of_x(self, part));
                    self.write(cell, value, span)?;
                }
                Ok(given.map_or(Value::VOID, |given| of_x(self, given)))
            }
            Form::Norm(_) => {
                let mut norm = number(0.0);
                for next in operands {
                    let operands = [self.operand(norm), next];
                    norm = self.compute(math2("hypot").unwrap_or(Arith::Add), ty, &operands, span);
                }
                Ok(norm)
            }
            Form::Half(lowest) => {
                let lowest = self.constant_operand(lowest);
                let shifted = self.compute(Arith::Shr, U64, &[x, lowest], span);
                self.convert(shifted, Type::INT, span)
            }
            Form::FromHalves => {
                let [high, low] = [x, operands[1]]
                    .map(|half| self.compute(Arith::Convert(U64), U32, &[half], span));
                let high = self.binary(Arith::Shl, U64, high, Value::constant(I32, 32), span)?;
                self.binary(Arith::Or, U64, high, low, span)
            }
        }
    }
}
