//! Building arrays and structs, each where it ends up.

use super::Assembler;
use super::operators::Number;
use super::places::{Address, Place};
use crate::bytecode::{LifeKind, Op};
use crate::cuda::Result;
use crate::cuda::builtins::Builtin;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Expr, ExprKind, ExprNode, Init, LocalId, Type};
use crate::ir::{Arith, Scalar};

impl Assembler<'_> {
    /// Gives an object of any type its first value.
    pub(super) fn build(&mut self, target: Address, expr: &ExprNode) -> Result<()> {
        match expr.kind {
            ExprKind::Nothing => Ok(()),
            _ if self.types.is_object(expr.ty) => self.nested(Weight::Node, expr.span, |this| {
                this.build_object(target, expr)
            }),
            ExprKind::Throw(_) => self.discard(expr),
            _ => {
                let value = self.number(expr)?;
                self.store(target, value.ty, value.register);
                Ok(())
            }
        }
    }

    fn build_object(&mut self, target: Address, expr: &ExprNode) -> Result<()> {
        match &expr.kind {
            _ if expr.is_place() => self.build_copy(target, expr, expr.ty),
            ExprKind::Copy(source) => self.build_copy(target, source, expr.ty),
            ExprKind::Zero => {
                self.zero(target, self.bytes_to_write(expr.ty));
                Ok(())
            }
            ExprKind::Cast(inner) | ExprKind::Reinterpret(inner) => self.build(target, inner),
            ExprKind::Select(test, yes, no) => {
                self.select(test, [yes, no], &|this, side| this.build(target, side))
            }
            ExprKind::Chain(first, steps) => {
                let last = self.after_commas(first, steps)?;
                self.build(target, last)
            }
            ExprKind::Construct(..) | ExprKind::Call(..) | ExprKind::CallPointer(..) => {
                self.call(expr, Some(target), true).map(drop)
            }
            ExprKind::Aggregate(this, parts) => {
                let from = self.life_count();
                self.build_parts(target, *this, parts)?;
                if self.types.needs_destroying(expr.ty) {
                    self.emit(Op::Adopt { from });
                }
                Ok(())
            }
            ExprKind::Builtin(builtin, parts) if matches!(**builtin, Builtin::MakeVector) => {
                self.build_vector(target, parts)
            }
            _ => self.only_for_device().map(drop),
        }
    }

    /// An empty base shares its byte with whatever follows it.
    fn bytes_to_write(&self, ty: Type) -> u32 {
        match self.types.layout(ty) {
            Some(layout) if layout.is_empty => 0,
            _ => self.types.size(ty),
        }
    }

    fn build_copy(&mut self, target: Address, source: &ExprNode, ty: Type) -> Result<()> {
        let source = self.address(source)?;
        self.copy(target, source, ty);
        Ok(())
    }

    pub(super) fn copy(&mut self, to: Address, from: Address, ty: Type) {
        let bytes = self.bytes_to_write(ty);
        if bytes > 0 {
            let from = self.pointer(from);
            let to = self.pointer(to);
            self.emit(Op::Copy { to, from, bytes });
        }
    }

    fn zero(&mut self, to: Address, bytes: u32) {
        let to = self.pointer(to);
        self.emit(Op::Zero { to, bytes });
    }

    fn build_vector(&mut self, target: Address, parts: &[Expr]) -> Result<()> {
        for (index, part) in parts.iter().enumerate().rev() {
            self.build(target.moved(index as u32 * self.types.size(part.ty)), part)?;
        }
        Ok(())
    }

    /// Each part is destroyed again if something then throws before the whole is built.
    #[inline(never)]
    pub(super) fn build_parts(
        &mut self,
        target: Address,
        this: Option<LocalId>,
        parts: &[Init],
    ) -> Result<()> {
        if let Some(this) = this {
            self.settle(this, Place::Memory(target));
        }
        for part in parts {
            let free = self.draft.next;
            let start = target.moved(part.offset);
            let stride = self.types.size(part.ty);
            match part.value.kind {
                ExprKind::Nothing => {}
                _ if part.count == 1 => self.build_part(start, part)?,
                ExprKind::Zero | ExprKind::Constant(0) => self.zero(start, stride * part.count),
                _ => self.for_elements(start, part.count, stride.into(), &|this, element| {
                    this.fully(|this| this.build_part(element, part))
                })?,
            }
            if part.count == 1 {
                self.begin_life(start, part.ty, LifeKind::Result);
            }
            self.draft.next = free;
        }
        Ok(())
    }

    fn build_part(&mut self, target: Address, part: &Init) -> Result<()> {
        if self.types.is_reference(part.ty) {
            let pointer = self.pointer_to(&part.value)?;
            self.store(target, Scalar::U64, pointer);
        } else if part.bits.is_some() {
            let value = self.number(&part.value)?;
            self.write(target.place(part.bits), value.ty, value.register);
        } else {
            self.build(target, &part.value)?;
        }
        Ok(())
    }

    /// A loop over so many elements, a stride apart.
    pub(super) fn for_elements(
        &mut self,
        first: Address,
        count: u32,
        stride: i64,
        each: &dyn Fn(&mut Self, Address) -> Result<()>,
    ) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let ty = Scalar::U32;
        let register = self.register();
        let zero = self.constant(0);
        self.move_to(register, zero);
        let top = self.label();
        self.bind(top);
        let base = self.offset(first.base, Number { register, ty }, stride);
        each(self, Address { base, ..first })?;
        let one = self.constant(1);
        let next = self.compute(Arith::Add, ty, &[register, one]);
        self.move_to(register, next);
        let count = self.constant(count.into());
        let has_more = self.compute(Arith::Lt, ty, &[register, count]);
        self.jump_if(has_more, true, top);
        Ok(())
    }
}
