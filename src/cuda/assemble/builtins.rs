//! The built-in functions that the host has too.

use super::Assembler;
use super::operators::Number;
use super::places::Address;
use crate::bytecode::Register;
use crate::cuda::Result;
use crate::cuda::builtins::Builtin;
use crate::cuda::builtins::maths::{Form, Maths, math1, math2};
use crate::cuda::typed::{Expr, ExprNode};
use crate::ir::{Arith, Scalar};

impl Assembler<'_> {
    /// A function may have a part that only the device reaches, so this fails only if it is run.
    pub(super) fn only_for_device(&mut self) -> Result<Register> {
        Ok(self.call_primitive("__only_for_device", &[]))
    }

    #[inline(never)]
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        returns: Scalar,
    ) -> Result<Register> {
        match builtin {
            Builtin::Maths(Maths(form, _)) => self.maths(form, arguments, returns),
            Builtin::Print => {
                let extra = self.extra_arguments(&arguments[1..])?;
                let format = self.value(&arguments[0])?;
                Ok(self.call_primitive("printf", &[format, extra]))
            }
            Builtin::Assert => self.assert(&arguments[0]),
            Builtin::Clock => Ok(self.call_primitive("clock", &[])),
            _ => self.only_for_device(),
        }
    }

    fn assert(&mut self, condition: &ExprNode) -> Result<Register> {
        let holds = self.label();
        self.branch(condition, true, holds)?;
        let span = self.blamed().unwrap_or_default();
        let function = self.draft.function.map(|id| &self.module.functions[id]);
        let arguments = [
            self.text(self.sources.text(condition.span)),
            self.text(&self.sources.file_of(span.start).path),
            self.constant(self.sources.line_of(span.start).number.into()),
            self.text(function.map_or("", |it| &it.name.text)),
        ];
        let result = self.call_primitive("__assert_fail", &arguments);
        self.bind(holds);
        Ok(result)
    }

    fn maths(&mut self, form: Form, arguments: &[Expr], returns: Scalar) -> Result<Register> {
        let mut given: Vec<Number> = Vec::new();
        for argument in arguments.iter().rev() {
            given.insert(0, self.number(argument)?);
        }
        let Number { register: x, ty } = given[0];
        let of_x = |this: &mut Self, name: &str| {
            this.compute(math1(name).unwrap_or(Arith::Move), ty, &[x])
        };
        Ok(match form {
            Form::Op(op) | Form::Scale(op) => {
                let mut operands = Vec::new();
                for number in given {
                    operands.push(self.convert(number.register, number.ty, ty));
                }
                self.compute(op, ty, &operands)
            }
            Form::Round(rounding, _) => {
                let rounded = of_x(self, rounding);
                self.convert(rounded, ty, returns)
            }
            Form::Reinterpret(_) => x,
            Form::IsNan => self.compute(Arith::Ne, ty, &[x, x]),
            Form::Size(comparison) => {
                let size = self.compute(Arith::Abs, ty, &[x]);
                let infinity = self.constant(ty.bits_of(f64::INFINITY));
                self.compute(comparison, ty, &[size, infinity])
            }
            Form::SignBit => {
                let sign = self.constant((8 * ty.size() - 1).into());
                self.compute(Arith::Shr, Scalar::U64, &[x, sign])
            }
            Form::Parts(written, gives) => {
                for (index, part) in written.iter().enumerate() {
                    let cell = self.types.inner(arguments[index + 1].ty);
                    let cell = cell.map_or(ty, |cell| self.scalar(cell));
                    let value = of_x(self, part);
                    let value = self.convert(value, ty, cell);
                    self.store(Address::of(given[index + 1].register), cell, value);
                }
                gives.map_or(x, |name| of_x(self, name))
            }
            Form::Norm(_) => {
                let hypot = math2("hypot").unwrap_or(Arith::Add);
                let mut norm = self.constant(0);
                for next in given {
                    norm = self.compute(hypot, ty, &[norm, next.register]);
                }
                norm
            }
            Form::Reciprocal | Form::Half(_) | Form::FromHalves => self.only_for_device()?,
        })
    }
}
