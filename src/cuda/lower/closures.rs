//! A lambda's body is inlined where it is called, so it can use the registers of what it captures.
//! The lambda itself then takes no memory, unless the program could tell.

use super::*;
use crate::cuda::typed::Init;

#[derive(Default)]
pub struct Closures {
    /// Each capture under the offset that it would have.
    captures: Vec<Vec<(i64, Value)>>,
    /// Copies of a lambda share its captures, so none may be both.
    changed: FxHashSet<ClassId>,
    copied: FxHashSet<ClassId>,
}

impl Lowerer<'_> {
    /// Its class, if it is a lambda that needs no memory.
    pub(super) fn dissolved(&self, ty: Type) -> Option<ClassId> {
        let class = self
            .types
            .class(ty)
            .filter(|_| self.types.is_closure(ty) && !self.types.has_identity(ty))?;
        (!self.needs(Need::Closure(class))).then_some(class)
    }

    pub(super) fn keep_in_memory(&mut self, ty: Type) {
        self.needs.extend(self.dissolved(ty).map(Need::Closure));
    }

    pub(super) fn note_change(&mut self, target: Value) {
        if let Some(need @ Need::Closure(class)) = target.owner {
            self.closures.changed.insert(class);
            self.needs
                .extend(self.closures.copied.contains(&class).then_some(need));
        }
    }

    pub(super) fn note_copy(&mut self, source: Value) {
        if let Some(class) = self.dissolved(source.ty) {
            self.closures.copied.insert(class);
            self.needs.extend(
                self.closures
                    .changed
                    .contains(&class)
                    .then_some(Need::Closure(class)),
            );
        }
    }

    #[inline(never)]
    pub(super) fn closure(
        &mut self,
        class: ClassId,
        parts: &[Init],
        expr: &ExprNode,
    ) -> Result<Value> {
        let (need, span) = (Need::Closure(class), expr.span);
        let mut captures = Vec::new();
        for part in parts {
            let value = if !self.types.is_reference(part.ty) {
                self.captured_copy(&part.value, span)?.owned_by(need)
            } else if matches!(
                part.value.kind,
                ExprKind::Local(_) | ExprKind::Referred { .. }
            ) {
                self.place(&part.value)?
            } else {
                self.place(&part.value).map(|it| self.pin(it, span))?
            };
            captures.push((part.offset.into(), value));
        }
        self.closures.captures.push(captures);
        Ok(Value::new(expr.ty, At::Closure(self.closures.captures.len() - 1)).owned_by(need))
    }

    fn captured_copy(&mut self, expr: &ExprNode, span: Span) -> Result<Value> {
        let value = self.expr(expr::unconverted(expr))?;
        match value.at {
            At::Closure(_) => Ok(value),
            At::Constant(_) => self.convert(value, expr.ty, span),
            _ => {
                let copy = self.temporary(expr.ty, span)?;
                self.write(copy, value, span).map(|_| copy)
            }
        }
    }

    pub(super) fn capture(&mut self, closure: usize, offset: i64, ty: Type) -> Value {
        let captures = &self.closures.captures[closure];
        let index = captures.partition_point(|capture| capture.0 < offset);
        captures[index].1.typed(ty)
    }
}
