//! Expressions, apart from arithmetic, calls and those that branch.

use super::holding::Kept;
use super::*;

/// Whoever takes an operand converts it, once all the operands are there.
pub fn unconverted(expr: &ExprNode) -> &ExprNode {
    match &expr.kind {
        ExprKind::Convert(inner) => inner,
        _ => expr,
    }
}

impl Lowerer<'_> {
    /// What is only to be read. It may still lie in memory.
    pub(super) fn expr(&mut self, expr: &ExprNode) -> Result<Value> {
        if let ExprKind::Convert(inner) = &expr.kind {
            return self
                .expr(inner)
                .and_then(|value| self.convert(value, expr.ty, expr.span));
        }
        let mark = self.next;
        let value = match &expr.kind {
            // Chains nest deepest, so they go past the large frame of the others.
            ExprKind::Chain(first, steps) if expr.is_place() || !self.has_identity(expr.ty) => {
                self.nested(Weight::Node, expr.span, |this| this.chain(first, steps))?
            }
            ExprKind::Call(..) | ExprKind::Builtin(..) => {
                self.nested(Weight::Heavy, expr.span, |this| this.expr_kind(expr))?
            }
            _ => self.nested(Weight::Node, expr.span, |this| this.expr_kind(expr))?,
        };
        Ok(self.settle(mark, value.typed(expr.ty)))
    }

    /// What is assigned to or referred to.
    pub(super) fn place(&mut self, expr: &ExprNode) -> Result<Value> {
        let span = expr.span;
        let place = match &expr.kind {
            _ if !expr.is_place() => return self.expr(expr),
            ExprKind::Assign { .. } | ExprKind::Count { .. } => {
                self.nested(Weight::Node, span, |this| this.change(expr))?
                    .target
            }
            ExprKind::Select(test, yes, no) => self.nested(Weight::Node, span, |this| {
                this.select(test, [yes, no], expr, true)
            })?,
            ExprKind::Chain(first, steps) => self.nested(Weight::Node, span, |this| {
                this.after_commas(first, steps)
                    .and_then(|last| this.place(last))
            })?,
            ExprKind::Call(..) => {
                self.nested(Weight::Node, span, |this| this.any_call(expr, None))?
            }
            ExprKind::Reinterpret(inner) | ExprKind::Cast(inner) => {
                self.nested(Weight::Node, span, |this| this.place(inner))?
            }
            _ => return self.expr(expr),
        };
        Ok(place.typed(expr.ty))
    }

    fn expr_kind(&mut self, expr: &ExprNode) -> Result<Value> {
        let span = expr.span;
        match &expr.kind {
            _ if !expr.is_place() && self.has_identity(expr.ty) => self.built(expr),

            ExprKind::Assign { .. } | ExprKind::Count { .. } => {
                self.change(expr).map(|done| done.value)
            }
            ExprKind::Select(test, yes, no) => {
                self.select(test, [yes, no], expr, self.types.is_object(expr.ty))
            }
            ExprKind::Call(function, written)
                if let Some(ops) = self.bounding(*function, expr.ty) =>
            {
                self.bounded(ops, written, expr)
            }
            ExprKind::Call(..) | ExprKind::CallPointer(..) => self.any_call(expr, None),
            ExprKind::Builtin(builtin, arguments) => self.builtin(**builtin, arguments, expr),
            ExprKind::Index(first, second) => self.index(first, second, expr),
            ExprKind::Cast(inner) if expr.ty.is_void() => self.expr(inner).map(|_| Value::VOID),
            ExprKind::Cast(inner) | ExprKind::Reinterpret(inner) => self.expr(inner),
            ExprKind::Unary(op, operand) => self.unary(*op, operand, span),
            ExprKind::Temporary(value, local) => self.materialized(value, *local),
            ExprKind::Throw(_) => Err(no_exceptions(span)),
            ExprKind::Variadic(_) => {
                bail!(span, "a kernel cannot call a function that takes `...`"; "use a template with a pack")
            }
            _ => self.plain_expr(expr),
        }
    }

    #[inline(never)]
    fn plain_expr(&mut self, expr: &ExprNode) -> Result<Value> {
        let (ty, span) = (expr.ty, expr.span);
        match &expr.kind {
            &ExprKind::Constant(bits) if self.types.is_pointer(ty) => {
                Ok(Value::new(ty, At::Constant(self.relocated(bits)?)))
            }
            &ExprKind::Constant(bits) => Ok(Value::new(ty, At::Constant(bits))),
            &ExprKind::Local(local) => self.local(local, span),
            &ExprKind::Global(global) => self
                .global_region(global)
                .map(|region| self.place_in(region, ty)),
            &ExprKind::Special(which) => {
                Ok(self.produce(Scalar::U32, span, |dst| Op::Special { dst, which }))
            }
            ExprKind::Part {
                object,
                offset,
                bits,
            } => Ok(match self.place(object)? {
                Value {
                    at: At::Closure(closure),
                    ..
                } => self.capture(closure, *offset, ty),
                whole => self
                    .with_alignment(whole, object.ty)
                    .part(ty, *offset, *bits),
            }),
            ExprKind::Referred { object, offset } => match self.place(object)? {
                Value {
                    at: At::Closure(closure),
                    ..
                } => Ok(self.capture(closure, (*offset).into(), ty)),
                whole => self.dereference(whole.part(Type::SIZE, (*offset).into(), None), ty, span),
            },
            ExprKind::Dereference(pointer) => self.pointed_to(pointer, ty, span),
            ExprKind::AddressOf(object) => {
                self.place(object).and_then(|it| self.address_of(it, span))
            }
            ExprKind::Rebase { pointer, offset } => self.rebase(pointer, *offset, span),
            ExprKind::Place(pointer, value) => {
                let object = self
                    .expr(pointer)
                    .and_then(|it| self.dereference(it, value.ty, span))?;
                let object = self.pin(object, span);
                self.build(object, value)?;
                self.address_of(object, span)
            }
            ExprKind::Destroy(object) => {
                let object = self.place(object).map(|it| self.pin(it, span))?;
                self.destroy(object, span).map(|()| Value::VOID)
            }
            ExprKind::Copy(source) => {
                let source = self.place(source)?;
                self.note_copy(source);
                Ok(source)
            }
            ExprKind::Aggregate(_, parts) if let Some(class) = self.dissolved(ty) => {
                self.closure(class, parts, expr)
            }
            _ if self.types.is_object(ty) => self.built(expr),
            _ => Ok(Value::VOID),
        }
    }

    #[inline(never)]
    fn local(&mut self, local: LocalId, span: Span) -> Result<Value> {
        let declared = &self.module.locals[local];
        match self.bindings[local.index()] {
            Some(value) => Ok(value),
            None if self.types.is_reference(declared.ty) => {
                bail!(span, "the reference `{}` is used before it refers to anything", declared.name.text; "give it another variable")
            }
            // It is named in its own first value.
            None => {
                self.needs.insert(Need::Memory(local));
                self.stand_in(declared.ty)
            }
        }
    }

    #[inline(never)]
    fn pointed_to(&mut self, pointer: &ExprNode, ty: Type, span: Span) -> Result<Value> {
        let pointer = match &pointer.kind {
            // `this->x` keeps no address.
            ExprKind::AddressOf(object) => match self.place(object)? {
                object @ Value {
                    owner: Some(Need::InPlace(_) | Need::Closure(_)),
                    ..
                } => return Ok(object),
                object => self.address_of(object, pointer.span)?,
            },
            _ => self.expr(pointer)?,
        };
        self.dereference(pointer, ty, span)
    }

    #[inline(never)]
    fn index(&mut self, first: &ExprNode, second: &ExprNode, expr: &ExprNode) -> Result<Value> {
        let held = self
            .expr(first)
            .and_then(|it| self.hold(first, it, Kept::Contents))?;
        let mut index = self.expr(second)?;
        let mut array = self.release(held);
        if self.types.inner(first.ty).is_none() {
            std::mem::swap(&mut array, &mut index);
        }
        self.element_at(array, index, self.types.size(expr.ty).into(), expr.span)
    }
}
