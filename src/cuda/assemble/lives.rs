//! When objects are destroyed. The machine keeps the list of those that were really built, so a
//! side of `?:`, a jump and an exception need nothing of their own.

use super::places::Address;
use super::{Assembler, Wanted};
use crate::bytecode::{Body, Ending, FunctionIndex, LifeKind, Op, Register};
use crate::cuda::Result;
use crate::cuda::typed::{Type, TypeKind};

impl Assembler<'_> {
    /// How many lives may have begun here.
    pub(super) fn life_count(&self) -> u32 {
        self.draft.lives.len() as u32
    }

    pub(super) fn new_life(&mut self, kind: LifeKind) -> u32 {
        self.draft.lives.push(kind);
        self.draft.has_lives = true;
        self.life_count() - 1
    }

    pub(super) fn begin_life(&mut self, address: Address, ty: Type, kind: LifeKind) {
        if let Some(destroyer) = self.destroyer(ty) {
            let object = self.pointer(address);
            let number = self.new_life(kind);
            self.emit(Op::BeginLife {
                kind,
                object,
                destroyer,
                number,
            });
        }
    }

    pub(super) fn end_lives(&mut self, ending: Ending, from: u32) {
        let lives = &self.draft.lives[from as usize..];
        if lives.iter().any(|&kind| ending.ends(kind)) {
            self.emit(Op::EndLives { ending, from });
        }
    }

    /// Assembles a full expression, and then destroys its temporaries.
    pub(super) fn fully<T>(&mut self, assemble: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let first = self.life_count();
        let assembled = assemble(self)?;
        self.end_temporaries(first);
        Ok(assembled)
    }

    pub(super) fn end_temporaries(&mut self, first: u32) {
        self.end_lives(Ending::Expression, first);
        while self.life_count() > first && self.draft.lives.last() == Some(&LifeKind::Temporary) {
            self.draft.lives.pop();
        }
    }

    /// The function that destroys an object of this type, if anything needs doing.
    pub(super) fn destroyer(&mut self, ty: Type) -> Option<FunctionIndex> {
        if !self.types.needs_destroying(ty) {
            return None;
        } else if let Some(&index) = self.destroyers.get(&ty.bare()) {
            return Some(index);
        }
        let index = self.add_function("", Body::Absent);
        self.destroyers.insert(ty.bare(), index);
        self.queue(Wanted::Destroyer(ty, index));
        Some(index)
    }

    pub(super) fn destroy(&mut self, address: Address, ty: Type) -> Register {
        let Some(destroyer) = self.destroyer(ty) else {
            return address.base;
        };
        let object = self.pointer(address);
        self.call_index(destroyer, &[object])
    }

    /// Runs a class's own destructor and then those of its parts, last first.
    pub(super) fn destroyer_body(&mut self, ty: Type) -> Result<Body> {
        self.start_routine();
        self.draft.routine.parameters = 1;
        let object = Address::of(self.register());
        match self.types.kind(ty) {
            TypeKind::Array(element, length) => {
                let count = length.unwrap_or(0);
                let stride = i64::from(self.types.size(element));
                let last = object.moved((i64::from(count) - 1) * stride);
                self.for_elements(last, count, -stride, &|this, address| {
                    this.destroy(address, element);
                    Ok(())
                })?;
            }
            TypeKind::Class(class) => {
                if let Some(destructor) = self.types.classes[class].destructor {
                    let destructor = self.want(destructor);
                    self.call_index(destructor, &[object.base]);
                }
                let layout = self.types.layout(ty).filter(|layout| !layout.is_union);
                for field in layout.iter().flat_map(|it| it.fields.iter().rev()) {
                    self.destroy(object.moved(field.offset), field.ty);
                }
            }
            _ => {}
        }
        self.emit(Op::Return { value: object.base });
        Ok(self.finish_routine())
    }
}
