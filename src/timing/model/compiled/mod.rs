//! What nvcc would make of each instruction. The code that is run stays as it was written.
//!
//! A [`Walk`] does to a kernel what an optimiser does, and leaves a graph. That is pruned and
//! scheduled. What is left of it is then shared out over the instructions that it came from.

mod fold;
mod graph;
mod loops;
pub mod measured;
mod memory;
mod merges;
mod prices;
mod prune;
mod registers;
mod schedule;
mod straight;
mod summary;
mod walk;

use super::{Rates, Unit};
use crate::ir::{Op, Pc, Program};
use graph::{Kind, NodeId};
use memory::Root;
use prune::Pruned;
use schedule::Schedule;
use std::ops::Range;
use strum::EnumCount;
use walk::Walk;

/// For a kernel that is too long to be walked.
const GUESSED_REGISTERS: u32 = 64;

/// What one execution of an instruction comes to, on average.
#[derive(Clone, Debug, Default)]
pub struct Fate {
    pub issued: [f64; Unit::COUNT],
    pub other_turns: f64,
    /// The cycles that it holds up its warp, but for waiting on memory.
    pub delay: f64,
    pub is_predicated: bool,

    /// Of an access: the share of its executions that are left.
    pub survives: f64,
    /// Its lanes surely go to one kind of memory, and that may be a thread's own or the constant
    /// one.
    pub has_one_storage: bool,
    is_private: bool,
    /// The start of a loop that it is moved out of, and how often it runs for each of those.
    pub moved: Option<(Pc, f64)>,
    /// What is left once neighbouring accesses have become one, and the fewest turns that take.
    pub after_merging: f64,
    pub fewest_turns: f64,
    /// Its share of one wait for memory, and the loop whose loads it is waited for with.
    pub waits: f64,
    pub batch: Pc,
    /// Of an atomic: lanes on one address make one request.
    pub is_aggregated: bool,
    pub is_float: bool,
}

impl Fate {
    fn as_written(op: &Op) -> Self {
        let price = if op.is_marker() {
            prices::FREE
        } else {
            prices::ONE
        };
        let mut fate = Self {
            delay: price.latency,
            survives: 1.0,
            after_merging: 1.0,
            waits: if op.is_load() { 1.0 } else { 0.0 },
            ..Self::default()
        };
        fate.issued[price.unit as usize] = price.instructions;
        fate
    }

    /// Of an access: nothing of it is left.
    #[inline(always)]
    pub fn is_gone(&self) -> bool {
        self.survives == 0.0 && self.moved.is_none()
    }

    /// Of an access: it has become the use of a register or of an operand.
    pub fn is_in_registers(&self) -> bool {
        self.is_gone() && self.is_private
    }
}

/// What is known of a kernel once it has been compiled.
#[derive(Clone, Copy)]
pub struct Needs {
    pub registers: u32,
    /// If not, it was too long, and counts as it is written.
    pub is_optimised: bool,
}

pub struct Compiled {
    rates: &'static Rates,
    fates: Vec<Fate>,
    /// For each kernel: its code, with that of its routines.
    code: Vec<Range<Pc>>,
    needs: Vec<Option<Needs>>,
}

impl Compiled {
    pub fn new(program: &Program, rates: &'static Rates) -> Self {
        let kernels = 0..program.kernels.len();
        let code = Vec::from_iter(kernels.map(|kernel| program.code_of(kernel)));
        Self {
            rates,
            fates: program
                .code
                .iter()
                .map(|it| Fate::as_written(&it.op))
                .collect(),
            needs: vec![None; code.len()],
            code,
        }
    }

    pub fn code_of(&self, kernel: usize) -> Range<Pc> {
        self.code[kernel].clone()
    }

    #[inline(always)]
    pub fn fate(&self, pc: Pc) -> &Fate {
        &self.fates[pc as usize]
    }

    /// Compiles it, the first time.
    pub fn add_kernel(&mut self, program: &Program, kernel: usize) -> Needs {
        let needs = self.needs[kernel].unwrap_or_else(|| self.compile(program, kernel));
        *self.needs[kernel].insert(needs)
    }

    fn compile(&mut self, program: &Program, kernel: usize) -> Needs {
        let Ok(walk) = Walk::of(program, &program.kernels[kernel], self.code_of(kernel)) else {
            return Needs {
                registers: GUESSED_REGISTERS,
                is_optimised: false,
            };
        };
        let mut copies = vec![0.0; program.code.len()];
        for &pc in &walk.passed {
            copies[pc as usize] += 1.0;
            self.fates[pc as usize] = Fate {
                is_predicated: matches!(program.at(pc).op, Op::Branch { .. }),
                has_one_storage: true,
                ..Fate::default()
            };
        }
        for &(pc, root) in &walk.roots {
            let fate = &mut self.fates[pc as usize];
            fate.has_one_storage &= root != Root::Unknown;
            fate.is_private |= root.is_local() || root.is_constant();
        }
        let pruned = Pruned::new(walk.graph, &walk.overwritten);
        let schedule = Schedule::new(&pruned, self.rates);
        for &id in &schedule.order {
            self.share_out(&pruned, &schedule, id, &copies);
        }
        Needs {
            registers: registers::estimate(&pruned, &schedule.order),
            is_optimised: true,
        }
    }

    /// `copies` says how often the walk passed each instruction.
    fn share_out(&mut self, pruned: &Pruned, schedule: &Schedule, id: NodeId, copies: &[f64]) {
        let node = &pruned.graph.nodes[id];
        let share = 1.0 / copies[node.site as usize].max(1.0);
        let site = &mut self.fates[node.site as usize];
        site.issued[node.price.unit as usize] += node.price.instructions * share;
        site.other_turns += node.price.turns * share;
        site.delay += schedule.delays[id] * share;
        let fate = &mut self.fates[node.pc as usize];
        if let Kind::Branch = node.kind {
            fate.is_predicated &= pruned.is_predicated[id];
        }
        let Some(access) = node.access() else {
            return;
        };
        fate.is_aggregated = access.is_aggregated;
        fate.is_float = access.is_float;
        if let Some(start) = node.moved_to {
            let earlier = fate.moved.map_or(0.0, |(_, times)| times);
            fate.moved = Some((start, earlier + 1.0 / copies[start as usize].max(1.0)));
            return;
        }
        let share = 1.0 / copies[node.pc as usize].max(1.0);
        let merged = f64::from(access.merged);
        fate.survives += share;
        fate.after_merging += share / merged;
        // Even if all lanes read the same 16 bytes, shared memory takes two turns.
        if access.extent.root.is_shared() && access.extent.bytes * access.merged == 16 {
            fate.fewest_turns += 2.0 * share / merged;
        }
        fate.waits += schedule.waits[id] * share;
        let within = pruned.graph.blocks[node.block].within;
        fate.batch = within.map_or(0, |it| pruned.graph.nodes[it].pc);
    }
}
