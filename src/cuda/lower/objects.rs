//! Building arrays and structs. One that a program cannot tell from a copy may be made in a
//! temporary, and then copied.

use super::*;
use crate::cuda::builtins::Builtin;
use crate::cuda::typed::Init;

/// Whether what an expression of a class gives may be an object that was there before.
pub fn borrows(expr: &ExprNode) -> bool {
    match &expr.kind {
        ExprKind::Copy(_) => true,
        ExprKind::Builtin(builtin, _) => matches!(**builtin, Builtin::CachedLoad),
        ExprKind::Cast(inner) => borrows(inner),
        ExprKind::Select(_, yes, no) => borrows(yes) || borrows(no),
        ExprKind::Chain(_, steps) => steps.last().is_some_and(|last| borrows(&last.right)),
        _ => expr.is_place(),
    }
}

impl Lowerer<'_> {
    pub(super) fn has_identity(&self, ty: Type) -> bool {
        self.types.has_identity(self.types.innermost_element(ty))
    }

    /// Gives an object of any type its first value.
    pub(super) fn build(&mut self, target: Value, expr: &ExprNode) -> Result<()> {
        match expr.kind {
            ExprKind::Nothing => Ok(()),
            _ if self.types.is_reference(target.ty) => {
                let address = self
                    .place(expr)
                    .and_then(|it| self.address_of(it, expr.span))?;
                self.write(target, address, expr.span).map(drop)
            }
            _ if self.types.is_object(target.ty) => self.nested(Weight::Node, expr.span, |this| {
                this.build_object(target, expr)
            }),
            _ => self
                .expr(expr)
                .and_then(|value| self.write(target, value, expr.span))
                .map(drop),
        }
    }

    fn build_object(&mut self, target: Value, expr: &ExprNode) -> Result<()> {
        let (span, need) = (expr.span, Need::InPlace(node_of(expr)));
        let is_in_place = self.has_identity(expr.ty) || self.needs(need);
        self.keep_in_memory(expr.ty);
        let made = match &expr.kind {
            ExprKind::Nothing => return Ok(()),
            ExprKind::Zero => return self.zero(target, span),
            ExprKind::Aggregate(this, parts) => return self.build_parts(target, *this, parts),
            ExprKind::Construct(function, arguments, _) => {
                return self.construct(*function, target, arguments, span);
            }
            ExprKind::Cast(inner) if is_in_place => return self.build(target, inner),
            ExprKind::Call(..) | ExprKind::CallPointer(..) if is_in_place => {
                return self.any_call(expr, Some(target)).map(drop);
            }
            ExprKind::Select(test, yes, no) if is_in_place => {
                return self.select_into(target, test, [yes, no]);
            }
            ExprKind::Chain(first, steps) => {
                return self
                    .after_commas(first, steps)
                    .and_then(|last| self.build(target, last));
            }
            ExprKind::Copy(source) => self.place(source)?,
            ExprKind::Cast(inner)
                if matches!(
                    inner.kind,
                    ExprKind::Construct(..) | ExprKind::Aggregate(..)
                ) =>
            {
                let made = self.temporary(expr.ty, span)?;
                self.build(made.owned_by(need), inner).map(|()| made)?
            }
            _ => self.expr(expr)?,
        };
        self.write(target, made, span).map(drop)
    }

    fn build_parts(&mut self, target: Value, this: Option<LocalId>, parts: &[Init]) -> Result<()> {
        if let Some(this) = this {
            self.bindings[this.index()] = Some(target);
        }
        for init in parts {
            let stride = i64::from(self.types.size(init.ty));
            for index in 0..i64::from(init.count) {
                let (part, mark) = (
                    target.part(init.ty, i64::from(init.offset) + index * stride, init.bits),
                    self.next,
                );
                if init.count > 1 {
                    self.count_work()?;
                    self.fully(&init.value, |this| this.build(part, &init.value))?;
                    self.next = mark;
                    continue;
                }
                self.build(part, &init.value)?;
                self.next.registers = mark.registers;
                // A part that holds no pointer cannot refer to the temporaries that it was made from.
                if self
                    .types
                    .sole_scalar(init.ty)
                    .is_some_and(|ty| ty != Scalar::U64)
                    && !self.has_temporaries()
                {
                    self.next = mark;
                }
            }
        }
        Ok(())
    }

    /// A prvalue, built in a temporary.
    #[inline(never)]
    pub(super) fn built(&mut self, expr: &ExprNode) -> Result<Value> {
        let object = self.temporary(expr.ty, expr.span)?;
        self.build_object(object, expr).map(|()| object)
    }

    /// A prvalue as an object of its own.
    #[inline(never)]
    pub(super) fn materialized(
        &mut self,
        expr: &ExprNode,
        local: Option<LocalId>,
    ) -> Result<Value> {
        match local {
            Some(local) if self.types.is_object(expr.ty) || self.needs(Need::Memory(local)) => {
                let region = self.local_region(local)?;
                let object = self.place_in(region, expr.ty);
                self.build(object, expr)?;
                self.start_life(
                    expr.ty,
                    Some(region),
                    self.module.locals[local].is_extended,
                    expr.span,
                );
                Ok(object)
            }
            Some(local) => {
                let value = self.expr(expr).and_then(|it| self.read(it, expr.span))?;
                let value = self.detached(value, expr.span)?;
                Ok(self.pin(value, expr.span).owned_by(Need::Memory(local)))
            }
            None if borrows(expr) && self.dissolved(expr.ty).is_none() => self.built(expr),
            None => self.expr(expr),
        }
    }
}
