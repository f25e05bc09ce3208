//! The numbers that expressions give, and the objects that they name.

use super::memory::{UNREADABLE, is_plain_number};
use super::{Evaluator, Setting};
use crate::cuda::Result;
use crate::cuda::builtins::Builtin;
use crate::cuda::builtins::maths::{Form, Maths, math1};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Expr, ExprKind, ExprNode, Id, Operation, Step, Type};
use crate::ir::{Arith, Scalar, arith, pointer};

/// A number or a pointer, and how it is held.
type Number = (Scalar, u64);

fn converted((from, bits): Number, to: Scalar) -> u64 {
    if from == to {
        bits
    } else {
        arith::evaluate(Arith::Convert(to), from, [bits; 3])
    }
}

impl<S: Setting> Evaluator<'_, S> {
    /// Runs an expression of any type, whose value nobody wants.
    pub(super) fn discard(&mut self, expr: &ExprNode) -> Result<()> {
        match &expr.kind {
            ExprKind::Constant(_) => Ok(()),
            _ if expr.is_place() => self.address(expr).map(drop),
            _ if expr.ty.is_void() || self.types().scalar(expr.ty).is_some() => {
                self.value(expr).map(drop)
            }
            _ => self.temporary(expr).map(drop),
        }
    }

    /// An array gives its address, and `void` gives zero.
    pub(super) fn value(&mut self, expr: &ExprNode) -> Result<u64> {
        let weight = if matches!(expr.kind, ExprKind::Chain(..) | ExprKind::Convert(_)) {
            Weight::Light
        } else {
            Weight::Node
        };
        match &expr.kind {
            ExprKind::Constant(bits) => Ok(*bits),
            _ if self.types().is_array(expr.ty) || self.types().is_function(expr.ty) => {
                self.pointer_to(expr)
            }
            ExprKind::Select(test, yes, no) => self.nested(weight, expr.span, |it| {
                it.chosen(test, yes, no).and_then(|side| it.value(side))
            }),
            _ if expr.is_place() => self
                .address(expr)
                .and_then(|address| self.load(address, expr.ty, expr.bits())),
            _ => self.nested(weight, expr.span, |evaluator| evaluator.computed(expr)),
        }
    }

    fn number(&mut self, expr: &ExprNode) -> Result<Number> {
        Ok((
            self.types().scalar(expr.ty).unwrap_or(Scalar::U64),
            self.value(expr)?,
        ))
    }

    fn pointer_to(&mut self, object: &ExprNode) -> Result<u64> {
        match self.address(object)? {
            address if pointer::split(address).0 == UNREADABLE => self.unknown(),
            address => Ok(address),
        }
    }

    pub(super) fn chosen<'e>(
        &mut self,
        test: &ExprNode,
        yes: &'e ExprNode,
        no: &'e ExprNode,
    ) -> Result<&'e ExprNode> {
        Ok(if self.value(test)? != 0 { yes } else { no })
    }

    fn computed(&mut self, expr: &ExprNode) -> Result<u64> {
        match &expr.kind {
            ExprKind::Convert(inner) => self.conversion(inner, expr.ty),
            ExprKind::Cast(inner) if expr.ty.is_void() => self.discard(inner).map(|()| 0),
            ExprKind::Cast(inner) => self.value(inner),
            ExprKind::AddressOf(object) => self.pointer_to(object),
            ExprKind::Rebase { pointer, offset } => self.value(pointer).map(|it| {
                if it == 0 {
                    0
                } else {
                    it.wrapping_add_signed(*offset)
                }
            }),
            ExprKind::Unary(op, operand) => self
                .number(operand)
                .map(|(ty, bits)| arith::evaluate(*op, ty, [bits; 3])),
            ExprKind::Chain(first, steps) => self.chain(first, steps),
            ExprKind::Count {
                target, operation, ..
            } => self
                .change(target, Some(*operation), (Scalar::I32, 1))
                .map(|changed| changed.1),
            ExprKind::Call(..) | ExprKind::CallPointer(..) => self.call(expr, None),
            ExprKind::Builtin(builtin, arguments) => self.builtin(**builtin, arguments),
            ExprKind::Nothing if expr.ty.is_void() => Ok(0),
            _ => self.unknown(),
        }
    }

    fn conversion(&mut self, inner: &ExprNode, to: Type) -> Result<u64> {
        let number = self.number(inner)?;
        let was_pointer = self.types().inner(inner.ty).is_some();
        // Only a run knows where a global lies.
        if was_pointer != self.types().is_pointer(to)
            && to.bare() != Type::BOOL
            && !is_plain_number(number.1)
        {
            return self.unknown();
        }
        self.scalar_of(to).map(|to| converted(number, to))
    }

    /// Runs all that stands before a chain's last comma, and gives what follows it.
    pub(super) fn after_commas<'e>(
        &mut self,
        first: &ExprNode,
        steps: &'e [Step],
    ) -> Result<&'e ExprNode> {
        let Some((last, earlier)) = steps.split_last() else {
            return self.unknown();
        };
        if earlier.is_empty() {
            self.discard(first)?
        } else {
            _ = self.chain(first, earlier)?
        }
        Ok(&last.right)
    }

    fn chain(&mut self, first: &ExprNode, steps: &[Step]) -> Result<u64> {
        let is_dropped = |index: usize| {
            steps
                .get(index)
                .is_some_and(|step| step.operation == Operation::Comma)
        };
        let operand = |evaluator: &mut Self, expr: &ExprNode, is_dropped: bool| {
            let is_object = evaluator.types().is_class(expr.ty);
            if is_dropped || is_object {
                evaluator.discard(expr).map(|()| (Scalar::I32, 0))
            } else {
                evaluator.number(expr)
            }
        };
        let (mut left, mut left_type) = (operand(self, first, is_dropped(0))?, first.ty);
        for (index, step) in steps.iter().enumerate() {
            let bits = match step.operation {
                Operation::And | Operation::Or
                    if (left.1 != 0) == (step.operation == Operation::Or) =>
                {
                    left.1
                }
                Operation::And | Operation::Or => self.value(&step.right)?,
                Operation::Comma => operand(self, &step.right, is_dropped(index + 1))?.1,
                operation => {
                    let right = self.number(&step.right)?;
                    let is_swapped = matches!(operation, Operation::Offset(_))
                        && self.types().inner(left_type).is_none();
                    if is_swapped {
                        self.apply(operation, right, left)?
                    } else {
                        self.apply(operation, left, right)?
                    }
                    .1
                }
            };
            (left, left_type) = (
                (self.types().scalar(step.ty).unwrap_or(Scalar::U64), bits),
                step.ty,
            );
        }
        Ok(left.1)
    }

    fn apply(&mut self, operation: Operation, left: Number, right: Number) -> Result<Number> {
        match operation {
            Operation::Numbers(op, ty) => {
                let count_type = if matches!(op, Arith::Shl | Arith::Shr) {
                    Scalar::U32
                } else {
                    ty
                };
                self.compute(
                    op,
                    ty,
                    [converted(left, ty), converted(right, count_type), 0],
                )
                .map(|bits| (op.result(ty), bits))
            }
            Operation::Offset(stride) => Ok((
                Scalar::U64,
                left.1
                    .wrapping_add_signed((right.0.integer(right.1) as i64).wrapping_mul(stride)),
            )),
            Operation::Distance(size) if pointer::split(left.1).0 == pointer::split(right.1).0 => {
                self.compute(
                    Arith::Div,
                    Scalar::I64,
                    [left.1.wrapping_sub(right.1), size.into(), 0],
                )
                .map(|bits| (Scalar::I64, bits))
            }
            _ => self.unknown(),
        }
    }

    /// A division by zero is left for the run to report.
    fn compute(&mut self, op: Arith, ty: Scalar, operands: [u64; 3]) -> Result<u64> {
        if matches!(op, Arith::Div | Arith::Rem) && !ty.is_float() && operands[1] == 0 {
            return self.unknown();
        }
        Ok(arith::evaluate(op, ty, operands))
    }

    /// Gives the target's address and, if there is an operation, what it held.
    fn change(
        &mut self,
        target: &ExprNode,
        operation: Option<Operation>,
        mut value: Number,
    ) -> Result<(u64, u64)> {
        let (address, ty) = (self.address(target)?, self.scalar_of(target.ty)?);
        let mut before = 0;
        if let Some(operation) = operation {
            before = self.load(address, target.ty, target.bits())?;
            value = self.apply(operation, (ty, before), value)?;
        }
        self.store(address, target.ty, target.bits(), converted(value, ty))?;
        Ok((address, before))
    }

    pub(super) fn address(&mut self, expr: &ExprNode) -> Result<u64> {
        match expr.kind {
            ExprKind::Global(global) => Ok(pointer::to(global.index())),
            ExprKind::Local(local) => Ok(match self.addresses.get(&local) {
                Some(&address) => address,
                None => pointer::to(self.setting.twin_of(local).map_or(UNREADABLE, Id::index)),
            }),
            _ => self.nested(Weight::Node, expr.span, |evaluator| {
                evaluator.computed_address(expr)
            }),
        }
    }

    fn computed_address(&mut self, expr: &ExprNode) -> Result<u64> {
        match &expr.kind {
            ExprKind::Constant(function) if self.types().is_function(expr.ty) => Ok(*function),
            ExprKind::Constant(_) => self.temporary(expr),
            _ if !expr.is_place() => self.temporary(expr),
            ExprKind::Part { object, offset, .. } => self
                .address(object)
                .map(|address| address.wrapping_add_signed(*offset)),
            ExprKind::Referred { object, offset } => self
                .address(object)
                .and_then(|it| self.load(it.wrapping_add((*offset).into()), Type::SIZE, None)),
            ExprKind::Dereference(pointer) => self.value(pointer),
            ExprKind::Index(first, second) => {
                let (mut pointer, mut index) = (self.number(first)?, self.number(second)?);
                if self.types().inner(first.ty).is_none() {
                    std::mem::swap(&mut pointer, &mut index);
                }
                self.apply(
                    Operation::Offset(self.types().size(expr.ty).into()),
                    pointer,
                    index,
                )
                .map(|moved| moved.1)
            }
            ExprKind::Reinterpret(inner) | ExprKind::Cast(inner) => self.address(inner),
            ExprKind::Chain(first, steps) => self
                .after_commas(first, steps)
                .and_then(|last| self.address(last)),
            ExprKind::Select(test, yes, no) => self
                .chosen(test, yes, no)
                .and_then(|side| self.address(side)),
            ExprKind::Assign { target, value, .. } if self.types().is_class(target.ty) => {
                let (source, address) = (self.address(value)?, self.address(target)?);
                self.copy(address, source, target.ty).map(|()| address)
            }
            ExprKind::Assign {
                target,
                operation,
                value,
            } => self
                .number(value)
                .and_then(|value| self.change(target, *operation, value))
                .map(|it| it.0),
            ExprKind::Count {
                target, operation, ..
            } => self
                .change(target, Some(*operation), (Scalar::I32, 1))
                .map(|it| it.0),
            ExprKind::Call(..) | ExprKind::CallPointer(..) => self.call(expr, None),
            ExprKind::Temporary(value, _) => self.temporary(value),
            _ => self.unknown(),
        }
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Result<u64> {
        let form = match builtin {
            Builtin::Assert if self.value(&arguments[0])? != 0 => return Ok(0),
            Builtin::Maths(Maths(form, _)) if arguments.len() <= 3 => form,
            _ => return self.unknown(),
        };
        let (ty, mut operands) = (self.scalar_of(arguments[0].ty)?, [0; 3]);
        for (operand, argument) in operands.iter_mut().zip(arguments) {
            *operand = converted(self.number(argument)?, ty);
        }
        match form {
            Form::Op(op) | Form::Scale(op) => self.compute(op, ty, operands),
            Form::Reinterpret(_) => Ok(operands[0]),
            Form::Reciprocal => self.compute(Arith::Div, ty, [ty.bits_of(1.0), operands[0], 0]),
            Form::IsNan => Ok(ty.number(operands[0]).is_nan().into()),
            Form::Round(rounding, to) => {
                let rounded = self.compute(math1(rounding).unwrap_or(Arith::Move), ty, operands)?;
                self.scalar_of(Type::of(to))
                    .map(|to| converted((ty, rounded), to))
            }
            _ => self.unknown(),
        }
    }
}
