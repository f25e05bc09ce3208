//! The numbers that expressions give.

use super::Assembler;
use super::operators::Number;
use super::places::Address;
use crate::bytecode::{Op, Register};
use crate::cuda::Result;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{ExprKind, ExprNode, Operation, Step, Type};
use crate::ir::{Arith, Scalar};

/// True only if it surely changes no variable in a register.
fn changes_nothing(expr: &ExprNode) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Global(_) => true,
        ExprKind::Part { object, .. } | ExprKind::Referred { object, .. } => {
            changes_nothing(object)
        }
        ExprKind::Dereference(inner)
        | ExprKind::AddressOf(inner)
        | ExprKind::Reinterpret(inner)
        | ExprKind::Convert(inner)
        | ExprKind::Cast(inner) => changes_nothing(inner),
        ExprKind::Index(first, second) => changes_nothing(first) && changes_nothing(second),
        ExprKind::Chain(first, steps) => {
            changes_nothing(first) && steps.iter().all(|step| changes_nothing(&step.right))
        }
        _ => false,
    }
}

impl Assembler<'_> {
    /// Keeps a value as it is now while `later` runs, which may change the variable that it is.
    pub(super) fn hold(&mut self, src: Register, later: &ExprNode) -> Register {
        if src < 0 || changes_nothing(later) {
            return src;
        }
        let dst = self.register();
        self.move_to(dst, src);
        dst
    }

    /// Runs an expression of any type, whose value nobody wants.
    pub(super) fn discard(&mut self, expr: &ExprNode) -> Result<()> {
        self.nested(Weight::Node, expr.span, |this| match &expr.kind {
            ExprKind::Constant(_) => Ok(()),
            ExprKind::Cast(inner) if expr.ty.is_void() => this.discard(inner),
            ExprKind::Count {
                target, operation, ..
            } => this.count(target, *operation, false).map(drop),
            ExprKind::Call(..) | ExprKind::CallPointer(..) if !this.types.is_object(expr.ty) => {
                this.call(expr, None, false).map(drop)
            }
            ExprKind::Chain(first, steps) if ends_in_comma(steps) => {
                let last = this.after_commas(first, steps)?;
                this.discard(last)
            }
            _ if expr.is_place() || this.types.is_object(expr.ty) => this.place(expr).map(drop),
            _ => this.value(expr).map(drop),
        })
    }

    pub(super) fn number(&mut self, expr: &ExprNode) -> Result<Number> {
        let register = self.value(expr)?;
        let ty = self.scalar(expr.ty);
        Ok(Number { register, ty })
    }

    /// An array gives its address, and `void` gives anything.
    pub(super) fn value(&mut self, expr: &ExprNode) -> Result<Register> {
        let weight = match expr.kind {
            ExprKind::Chain(..) | ExprKind::Convert(_) => Weight::Light,
            _ => Weight::Node,
        };
        self.nested(weight, expr.span, |this| match &expr.kind {
            _ if this.types.is_array(expr.ty) || this.types.is_function(expr.ty) => {
                this.pointer_to(expr)
            }
            ExprKind::Chain(first, steps) => this.chain(first, steps),
            ExprKind::Convert(inner) => {
                let Number { register, ty } = this.number(inner)?;
                Ok(this.convert(register, ty, this.scalar(expr.ty)))
            }
            _ => this.value_kind(expr),
        })
    }

    #[inline(never)]
    fn value_kind(&mut self, expr: &ExprNode) -> Result<Register> {
        let ty = self.scalar(expr.ty);
        Ok(match &expr.kind {
            &ExprKind::Constant(bits) if self.types.is_pointer(expr.ty) => {
                let address = self.relocated(bits);
                self.constant(address)
            }
            &ExprKind::Constant(bits) => self.constant(bits),
            ExprKind::Select(test, yes, no) => self.selected(test, [yes, no], Self::value)?,
            ExprKind::Assign { .. } | ExprKind::Count { .. } => self.change(expr)?.1,
            _ if expr.is_place() => {
                let place = self.place(expr)?;
                self.read(place, ty)
            }
            ExprKind::Cast(_) if expr.ty.is_void() => self.discard(expr).map(|()| 0)?,
            ExprKind::Cast(inner) | ExprKind::Reinterpret(inner) => self.value(inner)?,
            ExprKind::AddressOf(object) => self.pointer_to(object)?,
            ExprKind::Rebase { pointer, offset } => {
                let pointer = self.value(pointer)?;
                let register = self.convert(pointer, Scalar::U64, Scalar::Bool);
                let ty = Scalar::Bool;
                self.offset(pointer, Number { register, ty }, *offset)
            }
            ExprKind::Unary(Arith::Move, operand) => self.value(operand)?,
            ExprKind::Unary(op, operand) => {
                let operand = self.number(operand)?;
                self.compute(*op, operand.ty, &[operand.register])
            }
            ExprKind::Call(..) | ExprKind::CallPointer(..) => self.call(expr, None, true)?,
            ExprKind::Builtin(builtin, arguments) => self.builtin(**builtin, arguments, ty)?,
            ExprKind::Variadic(arguments) => self.extra_arguments(arguments)?,
            ExprKind::Throw(thrown) => self.throw(thrown.as_deref())?,
            ExprKind::Place(pointer, value) => {
                let pointer = self.value(pointer)?;
                let pointer = self.hold(pointer, value);
                self.build(Address::of(pointer), value)?;
                pointer
            }
            ExprKind::Destroy(object) if self.types.needs_destroying(object.ty) => {
                let address = self.address(object)?;
                self.destroy(address, object.ty)
            }
            ExprKind::Destroy(object) => self.discard(object).map(|()| 0)?,
            ExprKind::Zero => self.constant(0),
            ExprKind::Nothing => self.produce(|dst| Op::Unset { dst }),
            _ => self.only_for_device()?,
        })
    }

    /// Runs all that stands before a chain's last comma, and gives what follows it.
    pub(super) fn after_commas<'e>(
        &mut self,
        first: &'e ExprNode,
        steps: &'e [Step],
    ) -> Result<&'e ExprNode> {
        let Some(comma) = steps.iter().position(|it| it.operation == Operation::Comma) else {
            unreachable!("only a comma gives an object")
        };
        if comma == 0 {
            self.discard(first)?;
        } else {
            self.chain(first, &steps[..comma])?;
        }
        for step in &steps[comma..steps.len() - 1] {
            self.discard(&step.right)?;
        }
        Ok(&steps[steps.len() - 1].right)
    }

    pub(super) fn chain(&mut self, first: &ExprNode, steps: &[Step]) -> Result<Register> {
        match steps.last().map(|last| last.operation) {
            Some(Operation::Comma) => {
                let last = self.after_commas(first, steps)?;
                return self.value(last);
            }
            Some(Operation::And | Operation::Or) => return self.truth(first, steps),
            _ => {}
        }
        let mut left = self.number(first)?;
        let mut left_type: Type = first.ty;
        for step in steps {
            let right = self.number(&step.right)?;
            let is_swapped = matches!(step.operation, Operation::Offset(_))
                && self.types.inner(left_type).is_none();
            left = if is_swapped {
                self.apply(step.operation, right, left)
            } else {
                self.apply(step.operation, left, right)
            };
            left_type = step.ty;
        }
        Ok(left.register)
    }
}

pub fn ends_in_comma(steps: &[Step]) -> bool {
    steps
        .last()
        .is_some_and(|it| it.operation == Operation::Comma)
}
