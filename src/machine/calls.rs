//! Calls of routines. A call saves the routine's registers and pushes an entry on the divergence
//! stack. Once that entry has ended, all its lanes have returned, and the registers are restored.

use super::execute::Step;
use super::findings::StackLimit;
use super::saved::{SavedRegisters, SavedTop};
use super::{Machine, Tick, Warp};
use crate::ir::{Op, Operand, Pc, Program, Reg, has_lane, pointer};

const DEEPEST: usize = 10_000;
/// For the registers and the local memory of all of a block's calls. Its warps have equal shares.
const BLOCK_STACK_BYTES: usize = 64 << 20;

/// A call that has not returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Activation {
    pub called_at: Pc,
    /// An index into the program's routines.
    pub routine: u32,
    /// How many earlier ones are of the same routine, which is its copy of the local regions.
    copy: u32,
    /// Of the divergence stack, up to the caller's entry.
    depth: usize,
    /// What this one and all earlier ones take.
    bytes: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CallStack {
    /// Outermost first.
    activations: Vec<Activation>,
    saved: SavedTop,
    /// For each routine, how many of them are its. Grows as far as routines are called.
    counts: Vec<u32>,
    /// The `depth` of the last, or 0.
    floor: usize,
}

impl CallStack {
    /// Outermost first.
    pub fn activations(&self) -> &[Activation] {
        &self.activations
    }

    #[inline(always)]
    pub fn depth(&self) -> u32 {
        self.activations.len() as u32
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.activations)
    }

    /// The running activation's copy of a local region.
    pub(super) fn copy_of(&self, program: &Program, region: usize) -> u32 {
        copy_of(&self.activations, program, region)
    }

    fn count(&self, routine: u32) -> u32 {
        self.counts.get(routine as usize).copied().unwrap_or(0)
    }

    fn push(&mut self, activation: Activation, program: &Program) {
        self.counts.resize(program.routines.len(), 0);
        self.counts[activation.routine as usize] += 1;
        self.floor = activation.depth;
        self.activations.push(activation);
    }

    /// Ends the latest call, if it was made from an entry that a stack of this depth has on top or
    /// has dropped.
    fn pop_at(&mut self, depth: usize) -> Option<Activation> {
        let activation = self.activations.pop_if(|latest| depth <= latest.depth)?;
        self.counts[activation.routine as usize] -= 1;
        self.floor = self.activations.last().map_or(0, |caller| caller.depth);
        Some(activation)
    }
}

fn copy_of(activations: &[Activation], program: &Program, region: usize) -> u32 {
    let owns = |activation: &&Activation| {
        let routine = &program.routines[activation.routine as usize];
        routine.regions.contains(&region)
    };
    activations.iter().rfind(owns).map_or(0, |owner| owner.copy)
}

impl Warp {
    /// How many of the warp's calls a lane is in. One that has returned, or that waits elsewhere,
    /// is in fewer than the lanes that run.
    fn calls_of_lane(&self, lane: usize) -> usize {
        let mut entries = self.stack.entries();
        let above = entries.position(|entry| has_lane(entry.mask, lane));
        let depth = self.stack.depth() - above.unwrap_or(0);
        let activations = self.calls.activations();
        activations.partition_point(|activation| activation.depth < depth)
    }

    /// A register's bits in one lane, in the activation that this lane is in.
    pub fn register_in_lane(&self, program: &Program, reg: Reg, lane: usize) -> u64 {
        let activations = self.calls.activations();
        let routine = |call: &Activation| &program.routines[call.routine as usize];
        let later = match self.group_of(lane) {
            Some(_) => &[],
            None => &activations[self.calls_of_lane(lane)..],
        };
        let saved = self
            .saved
            .find(self.calls.saved, later.iter().map(routine), reg, lane);
        saved.unwrap_or_else(|| self.registers.bits(Operand::Reg(reg), reg.bank)[lane])
    }

    /// Where a variable lies in the activation that a lane is in, from where it lies in the first.
    pub fn address_in_lane(&self, program: &Program, address: u64, lane: usize) -> u64 {
        let (region, offset) = pointer::split(address);
        let own = match self.group_of(lane) {
            Some(group) => group.calls.activations(),
            None => &self.calls.activations()[..self.calls_of_lane(lane)],
        };
        match copy_of(own, program, region) {
            0 => address,
            copy => pointer::to_copy(region, copy).wrapping_add_signed(offset),
        }
    }
}

impl Machine {
    /// How many routines the warp was in at the tick that it has just made. A call and its return
    /// are the caller's.
    #[inline(always)]
    pub fn calls_around(&self, tick: &Tick) -> u16 {
        let calls = self.warps.as_slice()[tick.warp as usize].calls.depth() as u16;
        let has_entered = calls > 0
            && tick.action.is_instruction()
            && matches!(self.job.program.at(tick.pc).op, Op::Call { .. })
            && !self.stopped;
        calls - u16::from(has_entered)
    }
}

impl Step<'_> {
    pub fn call(&mut self, index: u32, join: Pc) {
        let program = self.program;
        let routine = &program.routines[index as usize];
        let calls = &self.warp.calls;
        let mut bytes = calls.activations.last().map_or(0, |caller| caller.bytes);
        bytes += SavedRegisters::bytes_for(routine);
        for &region in &routine.regions {
            bytes += self.memory.local_bytes(region) * self.job.warp_size as usize;
        }
        let activation = Activation {
            called_at: self.pc,
            routine: index,
            copy: calls.count(index),
            depth: self.warp.stack.depth(),
            bytes,
        };
        let warps = self.job.warps_per_block(self.id.launch);
        if let Some(limit) = self.limit_passed_by(&activation, warps) {
            self.warp.stack.top.pc = self.pc;
            self.pauses = true;
            self.stops_run = true;
            return self.report_overflow(routine, limit);
        }
        for &region in &routine.regions {
            let threads = warps * self.job.warp_size;
            self.memory.make_copy(region, activation.copy, threads);
        }
        let lanes = !self.warp.parked.lanes;
        self.save_marks(routine, lanes);
        let warp = &mut *self.warp;
        warp.saved
            .push(&mut warp.calls.saved, &warp.registers, routine, lanes);
        warp.calls.push(activation, program);
        warp.stack.park(self.pc, join);
        warp.stack
            .push(self.pc, routine.end, routine.entry, self.mask);
    }

    fn limit_passed_by(&self, next: &Activation, warps: u32) -> Option<StackLimit> {
        let routine = &self.program.routines[next.routine as usize];
        if self.warp.calls.activations.len() >= DEEPEST {
            Some(StackLimit::Calls(DEEPEST))
        } else if next.copy >= pointer::ACTIVATIONS && !routine.regions.is_empty() {
            Some(StackLimit::CallsWithLocals(pointer::ACTIVATIONS))
        } else if next.bytes > BLOCK_STACK_BYTES / warps as usize {
            Some(StackLimit::Bytes(BLOCK_STACK_BYTES))
        } else {
            None
        }
    }

    /// The divergence stack has just dropped entries, perhaps that of a call.
    #[inline(always)]
    pub fn end_calls(&mut self) {
        if self.warp.stack.depth() <= self.warp.calls.floor {
            self.return_to_caller();
        }
    }

    #[cold]
    fn return_to_caller(&mut self) {
        let stack = &self.warp.stack;
        self.unwind(stack.depth(), !self.warp.parked.lanes, stack.top.mask);
    }

    /// Ends the calls that a stack of this depth is no longer in. `lanes` get their registers back.
    fn unwind(&mut self, depth: usize, lanes: u32, returning: u32) {
        while let Some(ended) = self.warp.calls.pop_at(depth) {
            let routine = &self.program.routines[ended.routine as usize];
            let warp = &mut *self.warp;
            warp.saved
                .pop(&mut warp.calls.saved, &mut warp.registers, routine, lanes);
            self.restore_marks(routine, lanes);
            for &region in &routine.regions {
                self.mark_unwritten(region, ended.copy, returning);
            }
        }
    }

    /// The calls of lanes that leave the stack with the entries of these depths.
    pub fn calls_of_group(&mut self, lanes: u32, depths: &[usize]) -> CallStack {
        let all = self.warp.calls.clone();
        self.unwind(depths.last().copied().unwrap_or(0), lanes, lanes);
        let mut own = std::mem::replace(&mut self.warp.calls, all);
        for activation in &mut own.activations {
            activation.depth = depths.partition_point(|&depth| depth <= activation.depth);
            own.floor = activation.depth;
        }
        own
    }

    pub fn local_address(&self, region: usize) -> u64 {
        pointer::to_copy(region, self.warp.calls.copy_of(self.program, region))
    }
}
