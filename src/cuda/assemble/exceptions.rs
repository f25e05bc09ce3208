//! `throw`, `try` and `catch`.

use super::Assembler;
use super::places::{Address, Place};
use crate::bytecode::{Ending, LifeKind, Op, Register, ThrownType};
use crate::cuda::Result;
use crate::cuda::typed::{ExprNode, Handler, Stmt, Type};
use crate::ir::Pc;

impl Assembler<'_> {
    /// The number by which a handler knows a type. What a pointer leads to may gain a `const`.
    fn tag(&mut self, ty: Type) -> u32 {
        let essence = |ty: Type| match self.types.pointee(ty) {
            Some(to) => (to.bare(), true),
            None => (ty.bare(), false),
        };
        let known = self.tags.iter().position(|&it| essence(it) == essence(ty));
        known.unwrap_or_else(|| {
            self.tags.push(ty);
            self.tags.len() - 1
        }) as u32
    }

    fn add_catchers(&mut self, ty: Type, offset: u32, caught_as: &mut Vec<(u32, u32)>) {
        caught_as.push((self.tag(ty), offset));
        for field in self.types.layout(ty).iter().flat_map(|it| &it.fields) {
            if field.is_base {
                self.add_catchers(field.ty, offset + field.offset, caught_as);
            }
        }
    }

    /// Gives a register that nothing will read.
    #[inline(never)]
    pub(super) fn throw(&mut self, thrown: Option<&ExprNode>) -> Result<Register> {
        let Some(value) = thrown else {
            self.emit(Op::Rethrow);
            return Ok(self.constant(0));
        };
        let bytes = self.types.size(value.ty);
        let object = self.produce(|dst| Op::NewException { dst, bytes });
        self.build(Address::of(object), value)?;
        let mut caught_as = Vec::new();
        self.add_catchers(value.ty, 0, &mut caught_as);
        let destroyer = self.destroyer(value.ty);
        let name = self.types.spelt(value.ty);
        let thrown = self.out.thrown.len() as u32;
        self.out.thrown.push(ThrownType {
            name,
            destroyer,
            caught_as,
        });
        self.emit(Op::Throw { object, thrown });
        Ok(object)
    }

    /// An exception in the code since `start` comes here, and ends the lives from this number on.
    pub(super) fn land(&mut self, start: Pc, from: u32) {
        let here = self.here();
        self.draft.routine.landings.push((start..here, here));
        let ending = Ending::Scope;
        self.emit(Op::EndLives { ending, from });
    }

    #[inline(never)]
    pub(super) fn try_block(&mut self, body: &Stmt, handlers: &[Handler]) -> Result<()> {
        let start = self.here();
        let end = self.label();
        self.statement(body)?;
        self.jump(end);
        self.land(start, self.life_count());
        for handler in handlers {
            let next = self.label();
            self.scoped(handler.body.span, |this| {
                let dst = this.register();
                let caught = handler.caught.map(|local| this.module.locals[local].ty);
                let ty = caught.map(|ty| this.tag(this.types.referred(ty)));
                let number = this.new_life(LifeKind::Variable);
                this.emit(Op::Catch {
                    ty,
                    dst,
                    number,
                    otherwise: next.0,
                });
                if let Some(local) = handler.caught {
                    this.introduce(local, Place::Memory(Address::of(dst)));
                }
                this.statement(&handler.body)
            })?;
            self.jump(end);
            self.bind(next);
        }
        self.emit(Op::PassOn);
        self.bind(end);
        Ok(())
    }
}
