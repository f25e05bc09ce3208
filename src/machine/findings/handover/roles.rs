//! Which accesses can tell another thread something, and which can wait for it.
//!
//! A thread that reads a lock or a flag has waited for it only if what it does next depends on
//! the value. That is read from the code, once for each instruction.

use crate::ir::{Atomic, Op, Operand, Pc, Program, Reg, flow};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A value that takes more steps than this to follow counts as used in every way.
const MOST_STEPS: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Plain,
    /// A `volatile` load whose value decides a branch or an address.
    Look,
    /// One whose value decides whether a loop goes on.
    Poll,
    /// An exchange or a compare-and-swap whose result decides a branch or an address.
    HeededExchange,
    /// Any other atomic whose result does.
    HeededUpdate,
    /// The results of these two do not.
    BlindExchange,
    BlindUpdate,
    VolatileStore,
}

impl Role {
    pub fn acquires(self) -> bool {
        self == Self::Look || self.polls()
    }

    /// Whether a `volatile` store can be meant for it.
    pub fn polls(self) -> bool {
        matches!(self, Self::Poll | Self::HeededExchange | Self::HeededUpdate)
    }

    pub fn releases(self) -> bool {
        !matches!(self, Self::Plain | Self::Look | Self::Poll)
    }

    /// Whether it puts a value in its cell without minding what was there.
    pub fn sets(self) -> bool {
        matches!(self, Self::BlindExchange | Self::VolatileStore)
    }
}

/// Of one kernel's instructions, as far as they have run.
#[derive(Debug, Default)]
pub struct Roles {
    code: Range<Pc>,
    fences: Vec<Pc>,
    known: Vec<Option<Role>>,
    /// Whether any value from memory decides a branch or an address.
    memory_steers: Option<bool>,
}

impl Roles {
    pub fn if_fenced(program: &Program, code: Range<Pc>) -> Option<Self> {
        let is_fence = |&pc: &Pc| matches!(program.at(pc).op, Op::Fence);
        let fences = Vec::from_iter(code.clone().filter(is_fence));
        (!fences.is_empty()).then(|| Self {
            known: vec![None; code.len()],
            code,
            fences,
            memory_steers: None,
        })
    }

    /// Of an instruction that has run.
    pub fn known(&self, pc: Pc) -> Role {
        self.known[(pc - self.code.start) as usize].unwrap_or(Role::Plain)
    }

    pub fn of(&mut self, program: &Program, pc: Pc) -> Role {
        let index = (pc - self.code.start) as usize;
        let role = self.known[index].unwrap_or_else(|| self.work_out(program, pc));
        self.known[index] = Some(role);
        role
    }

    fn work_out(&mut self, program: &Program, pc: Pc) -> Role {
        let op = &program.at(pc).op;
        let is_volatile = program.hints.get(&pc).is_some_and(|it| it.is_volatile);
        if op.is_store() && is_volatile {
            return Role::VolatileStore;
        }
        let is_atomic = matches!(op, Op::Atomic { .. });
        if !(is_atomic || op.is_load() && (is_volatile || self.is_in_fenced_loop(program, pc))) {
            return Role::Plain;
        }
        let uses = Uses::of(program, [pc]);
        let steers = uses.steers || uses.is_stored && self.memory_steers(program);
        match op {
            Op::Atomic { op, .. } => {
                let exchanges = matches!(op, Atomic::Exchange | Atomic::CompareAndSwap);
                match (steers, exchanges) {
                    (true, true) => Role::HeededExchange,
                    (true, false) => Role::HeededUpdate,
                    (false, true) => Role::BlindExchange,
                    (false, false) => Role::BlindUpdate,
                }
            }
            _ if is_volatile && uses.ends_loop => Role::Poll,
            _ if is_volatile && steers || uses.ends_loop => Role::Look,
            _ => Role::Plain,
        }
    }

    /// There, a compiler must load a value anew on each trip, as if it were `volatile`.
    fn is_in_fenced_loop(&self, program: &Program, pc: Pc) -> bool {
        program.loops_around(pc).next().is_some_and(|(start, end)| {
            let next = self.fences.partition_point(|&fence| fence < start);
            self.fences.get(next).is_some_and(|&fence| fence < end)
                || program.has_barrier_between(start, end)
        })
    }

    fn memory_steers(&mut self, program: &Program) -> bool {
        let code = self.code.clone();
        let reads = code.filter(|&pc| program.at(pc).op.loaded().next().is_some());
        *self
            .memory_steers
            .get_or_insert_with(|| Uses::of(program, reads).steers)
    }
}

/// What a value, or any that depends on it, may be used for.
#[derive(Default)]
pub struct Uses {
    /// It decides a branch or an address.
    steers: bool,
    pub ends_loop: bool,
    is_stored: bool,
    /// Each register that holds such a value when an instruction is reached.
    pending: Vec<(Pc, Reg)>,
    steps: usize,
}

impl Uses {
    /// Of the results of some instructions.
    pub fn of(program: &Program, sources: impl IntoIterator<Item = Pc>) -> Self {
        let mut uses = Self::default();
        for pc in sources {
            uses.follow_results(program, pc, pc + 1);
        }
        let mut seen = FxHashSet::default();
        while let Some((pc, reg)) = uses.pending.pop().filter(|_| !uses.ends_loop) {
            if seen.insert((pc, reg.bank as u8, reg.index)) {
                uses.visit(program, pc, reg);
            }
            if uses.steps > MOST_STEPS {
                uses.steers = true;
                uses.ends_loop = true;
            }
        }
        uses
    }

    fn follow_results(&mut self, program: &Program, pc: Pc, from: Pc) {
        self.steps += 1;
        let results = program.at(pc).op.results();
        self.pending.extend(results.map(|dst| (from, dst)));
    }

    fn visit(&mut self, program: &Program, pc: Pc, reg: Reg) {
        self.steps += 1;
        let mut op = program.at(pc).op.clone();
        for (position, operand) in flow::operands(&mut op).into_iter().enumerate() {
            if *operand == Operand::Reg(reg) {
                self.note_use(program, pc, position == 0);
            }
        }
        if flow::written(&mut op).iter().any(|dst| **dst == reg) {
            return;
        }
        let mut next = flow::successors(program, pc);
        if let Op::Call { routine, .. } = op {
            next.push(program.routines[routine as usize].entry);
        } else if next.is_empty() && matches!(op, Op::Join) {
            // A routine's result is not followed to its callers.
            let is_result = program.routine_at(pc).is_some_and(|it| !it.owns(reg));
            self.steers |= is_result;
        }
        self.pending.extend(next.into_iter().map(|to| (to, reg)));
    }

    fn note_use(&mut self, program: &Program, pc: Pc, is_first_operand: bool) {
        let op = &program.at(pc).op;
        self.follow_results(program, pc, pc + 1);
        match *op {
            Op::Branch { join, .. } | Op::Switch { join, .. } => {
                self.steers = true;
                let mut leaves = false;
                for inside in pc + 1..join {
                    self.follow_results(program, inside, join);
                    leaves |= matches!(program.at(inside).op, Op::Leave { .. } | Op::Exit { .. });
                }
                self.ends_loop |= leaves && program.loops_around(pc).next().is_some();
            }
            Op::LoopTest { .. } => {
                self.steers = true;
                self.ends_loop = true;
            }
            Op::Assert { .. } => self.steers = true,
            _ if op.transfer().is_some() && is_first_operand => self.steers = true,
            _ => self.is_stored |= op.transfer().is_some(),
        }
    }
}
