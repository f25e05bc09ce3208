//! Building objects, and calling functions.

use super::statements::Flow;
use super::{Evaluator, Setting};
use crate::cuda::Result;
use crate::cuda::builtins::Builtin;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Expr, ExprKind, ExprNode, FunctionId, Init, Type};

impl<S: Setting> Evaluator<'_, S> {
    /// What has a destructor is no constant.
    pub(super) fn new_object(&mut self, ty: Type) -> Result<u64> {
        if self.types().needs_destroying(ty) {
            self.unknown()
        } else {
            Ok(self.allocate(ty))
        }
    }

    pub(super) fn temporary(&mut self, value: &ExprNode) -> Result<u64> {
        let address = self.new_object(value.ty)?;
        self.build(address, value).map(|()| address)
    }

    pub(super) fn build(&mut self, target: u64, expr: &ExprNode) -> Result<()> {
        match &expr.kind {
            ExprKind::Nothing => Ok(()),
            _ if self.types().scalar(expr.ty).is_some() => self
                .value(expr)
                .and_then(|bits| self.store(target, expr.ty, None, bits)),
            _ => self.nested(Weight::Node, expr.span, |evaluator| {
                evaluator.build_object(target, expr)
            }),
        }
    }

    fn build_object(&mut self, target: u64, expr: &ExprNode) -> Result<()> {
        match &expr.kind {
            ExprKind::Zero => self.write(target, self.types().size(expr.ty) as usize, &[], &[]),
            ExprKind::Copy(source) => self
                .address(source)
                .and_then(|source| self.copy(target, source, expr.ty)),
            ExprKind::Cast(inner) => self.build(target, inner),
            ExprKind::Select(test, yes, no) => self
                .chosen(test, yes, no)
                .and_then(|side| self.build(target, side)),
            ExprKind::Chain(first, steps) => self
                .after_commas(first, steps)
                .and_then(|last| self.build(target, last)),
            ExprKind::Construct(..) | ExprKind::Call(..) | ExprKind::CallPointer(..) => {
                self.call(expr, Some(target)).map(drop)
            }
            ExprKind::Aggregate(this, parts) => {
                self.addresses.extend(this.map(|this| (this, target)));
                parts
                    .iter()
                    .try_for_each(|part| self.build_part(target, part))
            }
            ExprKind::Builtin(builtin, parts) if matches!(**builtin, Builtin::MakeVector) => {
                for (index, part) in (0..).zip(parts) {
                    self.build(target + index * u64::from(self.types().size(part.ty)), part)?;
                }
                Ok(())
            }
            _ => self.unknown(),
        }
    }

    fn build_part(&mut self, whole: u64, part: &Init) -> Result<()> {
        let (start, stride) = (
            whole + u64::from(part.offset),
            self.types().size(part.ty) as usize,
        );
        if matches!(part.value.kind, ExprKind::Zero | ExprKind::Constant(0)) && part.count > 1 {
            return self.write(start, stride * part.count as usize, &[], &[]);
        }
        for index in 0..part.count as usize {
            let target = start + (index * stride) as u64;
            self.count_work()?;
            if self.types().is_reference(part.ty) {
                self.address(&part.value)
                    .and_then(|address| self.store(target, part.ty, None, address))?;
            } else if part.bits.is_some() {
                self.value(&part.value)
                    .and_then(|bits| self.store(target, part.ty, part.bits, bits))?;
            } else {
                self.build(target, &part.value)?;
            }
        }
        Ok(())
    }

    /// Gives a number or, for a reference, an address. An object is built at `target`.
    pub(super) fn call(&mut self, expr: &ExprNode, target: Option<u64>) -> Result<u64> {
        match &expr.kind {
            ExprKind::Call(function, arguments) => self.invoke(*function, None, arguments, target),
            ExprKind::Construct(function, arguments, _) => {
                self.invoke(*function, target, arguments, None)
            }
            ExprKind::CallPointer(pointer, arguments) => {
                let function = FunctionId::at(self.value(pointer)?);
                match function.filter(|&it| {
                    self.setting
                        .module()
                        .pointed_to
                        .contains(&(it, pointer.ty.bare()))
                }) {
                    Some(function) => self.invoke(
                        function,
                        self.setting.module().functions[function]
                            .has_object
                            .then_some(0),
                        arguments,
                        target,
                    ),
                    None => self.unknown(),
                }
            }
            _ => self.unknown(),
        }
    }

    fn invoke(
        &mut self,
        function: FunctionId,
        object: Option<u64>,
        arguments: &[Expr],
        target: Option<u64>,
    ) -> Result<u64> {
        let Some(body) = self.setting.body_of(function, self.reach)? else {
            return self.unknown();
        };
        let mut addresses = Vec::from_iter(object);
        for argument in arguments {
            addresses.push(self.address(argument)?);
        }
        let own = body.parameters.iter().copied().zip(addresses).collect();
        let (outer, objects) = (
            std::mem::replace(&mut self.addresses, own),
            self.objects.len(),
        );
        let flow = self.nested(Weight::Light, body.closing_brace, |evaluator| {
            evaluator.statements(&body.statements, target)
        })?;
        self.addresses = outer;
        self.objects.truncate(objects);
        match flow {
            Flow::Return(bits) => Ok(bits),
            _ if self.setting.module().functions[function]
                .returns
                .is_none_or(Type::is_void) =>
            {
                Ok(0)
            }
            _ => self.unknown(),
        }
    }
}
