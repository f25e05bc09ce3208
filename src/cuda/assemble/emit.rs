//! A routine in the making: its registers, its constants and its labels.

use super::Assembler;
use super::inlining::Inlined;
use super::places::Place;
use super::statements::{Exit, Switch};
use crate::bytecode::{Body, LifeKind, Op, Quick, Register, Routine, Site};
use crate::cuda::ast::{LIBRARY, Name};
use crate::cuda::typed::{FunctionId, LocalId};
use crate::diagnostic::Span;
use crate::ir::Pc;
use rustc_hash::FxHashMap;

/// Stands in a jump for its target until the routine is finished.
#[derive(Clone, Copy)]
pub struct Label(pub Pc);

#[derive(Default)]
pub struct Draft {
    pub function: Option<FunctionId>,
    pub routine: Routine,
    /// The first register that is free.
    pub next: Register,
    pub homes: FxHashMap<LocalId, Place>,
    /// The variable whose first value is being assembled.
    pub declaring: Option<LocalId>,
    /// Where it builds its result, and the variable that is built there.
    pub result: Option<Register>,
    pub named_result: Option<LocalId>,
    pub returns_reference: bool,
    /// The objects that may be alive here, by their numbers.
    pub lives: Vec<LifeKind>,
    pub has_lives: bool,
    /// The library's functions that are being written out, outermost first.
    pub inlined: Vec<Inlined>,
    pub breaks: Vec<Exit>,
    pub continues: Vec<Exit>,
    pub switches: Vec<Switch>,
    pub named_labels: FxHashMap<Name, Exit>,
    /// Each `goto`'s end of lives, which waits to learn how many its label has.
    pub gotos: Vec<(Pc, Name)>,
    /// The variables in scope whose declarations a jump may pass, each with its object.
    pub skippable: Vec<(Register, u32)>,
    /// Those of the routine's variables whose scopes are still open.
    pub open_variables: Vec<usize>,
    constants: FxHashMap<u64, Register>,
    labels: Vec<Pc>,
    /// The last instruction made this register, and nothing else knows of it.
    fresh: Option<Register>,
    begins: Option<Span>,
}

impl Assembler<'_> {
    pub(super) fn start_routine(&mut self) {
        *self.draft = Draft::default();
        self.draft.routine.entry = self.here();
    }

    pub(super) fn finish_routine(&mut self) -> Body {
        let mut draft = std::mem::take(&mut self.draft);
        for op in &mut self.out.code[draft.routine.entry as usize..] {
            if let Op::Jump { to } | Op::Branch { to, .. } | Op::Catch { otherwise: to, .. } = op {
                *to = draft.labels[*to as usize];
            }
        }
        for (pc, name) in &draft.gotos {
            if let Op::EndLives { from, .. } = &mut self.out.code[*pc as usize] {
                *from = draft.named_labels[name].lives;
            }
        }
        draft.routine.presets.reverse();
        Body::Code(draft.routine)
    }

    pub(super) fn here(&self) -> Pc {
        self.out.code.len() as Pc
    }

    /// The next instruction begins this statement.
    pub(super) fn begin(&mut self, span: Span) {
        if span != LIBRARY {
            self.draft.begins = Some(span);
        }
    }

    pub(super) fn emit(&mut self, op: Op) {
        self.out.code.push(op);
        self.out.sites.push(Site {
            span: Some(self.nesting.place).filter(|&span| span != LIBRARY),
            begins: self.draft.begins.take(),
        });
        self.draft.fresh = None;
    }

    pub(super) fn register(&mut self) -> Register {
        let draft = &mut self.draft;
        draft.next += 1;
        draft.routine.registers = draft.routine.registers.max(draft.next as u32);
        draft.next - 1
    }

    /// Emits an instruction that makes a new value.
    pub(super) fn produce(&mut self, op: impl FnOnce(Register) -> Op) -> Register {
        let dst = self.register();
        self.emit(op(dst));
        self.draft.fresh = Some(dst);
        dst
    }

    pub(super) fn preset(&mut self, bits: u64) -> Register {
        self.draft.routine.presets.push(bits);
        -(self.draft.routine.presets.len() as Register)
    }

    pub(super) fn constant(&mut self, bits: u64) -> Register {
        if let Some(&register) = self.draft.constants.get(&bits) {
            return register;
        }
        let register = self.preset(bits);
        self.draft.constants.insert(bits, register);
        register
    }

    pub(super) fn constant_in(&self, register: Register) -> Option<u64> {
        let bits = *self
            .draft
            .routine
            .presets
            .get(usize::try_from(!register).ok()?)?;
        (self.draft.constants.get(&bits) == Some(&register)).then_some(bits)
    }

    /// The instruction that has just made this register, if it may still be changed.
    fn maker_of(&mut self, register: Register) -> Option<&mut Op> {
        self.draft.fresh.take_if(|fresh| *fresh == register)?;
        self.out.code.last_mut()
    }

    /// Says where a local is from now on. Its register is then no longer one that nothing knows of.
    pub(super) fn settle(&mut self, local: LocalId, home: Place) {
        self.draft.homes.insert(local, home);
        self.draft.fresh = None;
    }

    /// `src` may not be used after this.
    pub(super) fn move_to(&mut self, to: Register, src: Register) {
        match self.maker_of(src) {
            Some(
                Op::Move { dst, .. }
                | Op::Quick { dst, .. }
                | Op::Compute { dst, .. }
                | Op::Index { dst, .. }
                | Op::Load { dst, .. }
                | Op::Call { dst, .. },
            ) => *dst = to,
            _ => self.emit(Op::Move { dst: to, src }),
        }
    }

    pub(super) fn label(&mut self) -> Label {
        self.draft.labels.push(0);
        Label(self.draft.labels.len() as Pc - 1)
    }

    pub(super) fn bind(&mut self, label: Label) {
        self.draft.labels[label.0 as usize] = self.here();
        self.draft.fresh = None;
    }

    /// Has the branches since `start` go to another label.
    pub(super) fn redirect(&mut self, start: Pc, old: Label, new: Label) {
        for op in &mut self.out.code[start as usize..] {
            if let Op::Branch { to, .. } = op
                && *to == old.0
            {
                *to = new.0;
            }
        }
    }

    pub(super) fn jump(&mut self, Label(to): Label) {
        self.emit(Op::Jump { to });
    }

    /// Jumps if the register's truth is `when`. It may not be used after this.
    pub(super) fn jump_if(&mut self, condition: Register, when: bool, Label(to): Label) {
        if let Some(maker) = self.maker_of(condition)
            && let Op::Quick { op, args, .. } = *maker
        {
            *maker = Op::Branch { op, when, args, to };
            return;
        }
        let op = Quick::Unequal;
        let args = [condition, self.constant(0)];
        self.emit(Op::Branch { op, when, args, to });
    }
}
