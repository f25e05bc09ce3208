//! A function's parameters and variables, and their scopes.

use super::Assembler;
use super::places::{Address, Place};
use crate::bytecode::{Ending, LifeKind, Op, Register, Variable};
use crate::cuda::Result;
use crate::cuda::ast::LIBRARY;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Body, ExprKind, ExprNode, Function, LocalId, Type};
use crate::diagnostic::Span;

impl Assembler<'_> {
    pub(super) fn function_body(&mut self, function: &Function, body: &Body) -> Result<()> {
        let returns = function.returns.unwrap_or(Type::VOID);
        self.draft.returns_reference = self.types.is_reference(returns);
        let given: Vec<_> = body.parameters.iter().map(|_| self.register()).collect();
        if self.types.is_object(returns) {
            self.draft.result = Some(self.register());
            self.draft.named_result = body.result;
        }
        self.draft.routine.parameters = self.draft.next as u32;
        for (&local, register) in body.parameters.iter().zip(given) {
            self.receive(local, register);
        }
        self.statements(&body.statements)?;
        self.nested(Weight::Light, body.closing_brace, |this| {
            this.end_function(function, body.closing_brace);
            Ok(())
        })
    }

    pub(super) fn is_held_by_address(&self, parameter: LocalId) -> bool {
        let ty = self.module.locals[parameter].ty;
        self.types.is_reference(ty) || self.types.is_object(ty)
    }

    /// Gives a parameter its home, from the register that its argument is in.
    pub(super) fn receive(&mut self, local: LocalId, register: Register) {
        let home = if self.is_held_by_address(local) {
            Place::Memory(Address::of(register))
        } else if self.in_memory.contains(&local) {
            let address = self.variable_in_memory(local);
            self.store(address, self.scalar(self.module.locals[local].ty), register);
            Place::Memory(address)
        } else {
            Place::Register(register, local)
        };
        self.introduce(local, home);
    }

    fn end_function(&mut self, function: &Function, closing_brace: Span) {
        self.begin(closing_brace);
        self.end_lives(Ending::Function, 0);
        let value = match function.returns {
            Some(returns) if !returns.is_void() => self.produce(|dst| Op::Unset { dst }),
            _ => self.constant(0),
        };
        self.emit(Op::Return { value });
        self.close_variables(0);
        if self.draft.has_lives || function.is_noexcept {
            self.land(self.draft.routine.entry, 0);
            self.emit(if function.is_noexcept {
                Op::Forbid
            } else {
                Op::PassOn
            });
        }
    }

    /// What is declared in `assemble` is destroyed at the end of `span`.
    pub(super) fn scoped(
        &mut self,
        span: Span,
        assemble: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let free = self.draft.next;
        let lives = self.life_count();
        let variables = self.draft.open_variables.len();
        let skippable = self.draft.skippable.len();
        assemble(self)?;
        let outer = self.nesting.place;
        if span != LIBRARY {
            let start = span.end.saturating_sub(1).max(span.start);
            self.nesting.place = Span { start, ..span };
        }
        self.end_lives(Ending::Scope, lives);
        self.nesting.place = outer;
        self.draft.lives.truncate(lives as usize);
        self.draft.skippable.truncate(skippable);
        self.close_variables(variables);
        self.draft.next = free;
        Ok(())
    }

    fn close_variables(&mut self, kept: usize) {
        let end = self.here();
        let draft = &mut *self.draft;
        for variable in draft.open_variables.drain(kept..) {
            draft.routine.variables[variable].scope.end = end;
        }
    }

    /// Gives a local its home, and lists it for those who watch.
    pub(super) fn introduce(&mut self, local: LocalId, home: Place) {
        self.settle(local, home);
        let declared = &self.module.locals[local];
        if declared.name.text.is_empty() || declared.name.span == LIBRARY {
            return;
        }
        let register = match home {
            Place::Register(register, _) => register,
            Place::Memory(address) | Place::Bits(address, _) => address.base,
        };
        let variable = Variable {
            name: declared.name.text.to_string(),
            written_type: self.types.spelt(declared.ty),
            form: self.form(self.types.referred(declared.ty)),
            register,
            is_in_memory: !matches!(home, Place::Register(..)),
            scope: self.here()..self.here(),
        };
        let draft = &mut *self.draft;
        draft.open_variables.push(draft.routine.variables.len());
        draft.routine.variables.push(variable);
    }

    fn variable_in_memory(&mut self, local: LocalId) -> Address {
        let declared = &self.module.locals[local];
        let object = self.object(&declared.name.text, declared.ty);
        let register = self.reserve(object);
        self.draft.skippable.push((register, object));
        Address::of(register)
    }

    #[inline(never)]
    pub(super) fn declare(&mut self, local: LocalId, given: &ExprNode) -> Result<()> {
        let ty = self.module.locals[local].ty;
        let register = self.register();
        let first_life = self.life_count();
        let home = if self.types.is_reference(ty) {
            let pointer = self.pointer_to(given)?;
            self.move_to(register, pointer);
            Place::Memory(Address::of(register))
        } else if self.types.is_object(ty) || self.in_memory.contains(&local) {
            let result = self
                .draft
                .result
                .filter(|_| self.draft.named_result == Some(local));
            let address = match result {
                Some(result) => Address::of(result),
                None => self.variable_in_memory(local),
            };
            self.settle(local, Place::Memory(address));
            self.build(address, given)?;
            let kind = if result.is_some() {
                LifeKind::Result
            } else {
                LifeKind::Variable
            };
            self.begin_life(address, ty, kind);
            Place::Memory(address)
        } else {
            let home = Place::Register(register, local);
            self.settle(local, home);
            self.first_value(register, local, given)?;
            home
        };
        self.end_temporaries(first_life);
        self.draft.next = register + 1;
        self.introduce(local, home);
        Ok(())
    }

    fn first_value(&mut self, dst: Register, local: LocalId, given: &ExprNode) -> Result<()> {
        if matches!(given.kind, ExprKind::Nothing) {
            return self.nested(Weight::Light, self.module.locals[local].name.span, |this| {
                this.emit(Op::Unset { dst });
                Ok(())
            });
        }
        let outer = self.draft.declaring.replace(local);
        let value = self.value(given)?;
        self.draft.declaring = outer;
        self.move_to(dst, value);
        Ok(())
    }

    /// After a jump past their declarations, variables have memory all the same.
    pub(super) fn reserve_skipped(&mut self, first: usize) {
        for index in first..self.draft.skippable.len() {
            let (dst, object) = self.draft.skippable[index];
            let is_fresh = false;
            self.emit(Op::Reserve {
                dst,
                object,
                is_fresh,
            });
        }
    }
}
