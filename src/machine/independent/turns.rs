//! Parking the lanes that cannot go on, and choosing the group that runs next.

use super::{LaneGroup, Parked, Wait};
use crate::ir::{Op, Pc, Program};
use crate::machine::execute::Step;
use crate::machine::{Action, Scheduler, Tick};

/// After groups have given way so often, every convergence barrier opens, so that no lane starves.
const MOST_TIMES_GIVEN: u32 = 64;
/// An emptied stack has one entry.
const LEAST_FLOOR: usize = 2;

impl Step<'_> {
    #[inline(always)]
    pub fn is_independent(&self) -> bool {
        self.job.scheduler.is_independent(*self.fallback)
    }

    /// Takes the stack apart. `running` says what the lanes of its top entry wait for.
    pub fn park_all(&mut self, running: &[(u32, Wait)]) {
        let stack = self.warp.stack.take();
        let mut others = Vec::new();
        let mut above = stack.top.mask;
        for entry in stack.entries() {
            let wait = entry.awaits.map_or(Wait::Turn, |_| Wait::Join);
            if entry.mask & !above != 0 {
                others.push((entry.mask & !above, wait));
            }
            above |= entry.mask;
        }
        for &(lanes, wait) in others.iter().chain(running) {
            let (own, depths) = stack.of_lanes(lanes);
            let calls = self.calls_of_group(lanes, &depths);
            self.warp.parked.add(LaneGroup {
                stack: own,
                calls,
                wait,
            });
        }
        self.warp.parked.floor = LEAST_FLOOR;
    }

    /// The running lanes spin, so the others get a turn.
    pub(super) fn give_way(&mut self) {
        self.park_all(&[(self.mask, Wait::Spin)]);
        self.warp.parked.has_given_way = true;
    }

    /// The stack is empty, or has come to a join that parked lanes may share. Nothing if its lanes
    /// simply go on.
    #[cold]
    pub fn regroup(&mut self) -> Option<Tick> {
        let stack = &self.warp.stack;
        let parked = &mut self.warp.parked;
        let arriving = stack.top.mask;
        if arriving != 0 {
            let waits_here =
                |group: &LaneGroup| group.wait == Wait::Join && group.stack.is_beside(stack);
            if parked.due_at(stack) | parked.lanes_with(waits_here) == 0 {
                parked.floor = stack.depth().max(LEAST_FLOOR);
                return None;
            }
            self.park_all(&[(arriving, Wait::Join)]);
        }
        Some(self.meet_if_all_came().unwrap_or_else(|| self.next_group()))
    }

    fn next_group(&mut self) -> Tick {
        let parked = &mut self.warp.parked;
        let has_given_way = std::mem::take(&mut parked.has_given_way);
        if has_given_way {
            parked.count_giving_way();
        }
        let position = |holds: &dyn Fn(&LaneGroup) -> bool| parked.groups.iter().position(holds);
        let gathered =
            position(&|group| group.wait == Wait::Join && parked.due_at(&group.stack) == 0);
        let ready = position(&LaneGroup::is_ready);
        let only_spinners = has_given_way && position(&|it| it.wait == Wait::Turn).is_none();
        match (gathered, ready, parked.innermost_join()) {
            (Some(index), ..) => self.start_group(index, Action::Rejoin),
            (_, None, Some(index)) => self.release(index),
            (_, Some(_), Some(index)) if only_spinners => self.release(index),
            (_, Some(index), _) => self.start_group(index, Action::Resume),
            (_, None, None) => self.break_deadlock(),
        }
    }

    /// Lets a group past its join, since the lanes that it waits for cannot get there by themselves.
    fn release(&mut self, index: usize) -> Tick {
        let parked = &mut self.warp.parked;
        let group = &parked.groups[index];
        // A GPU has no convergence barrier there. In a mere try, the stack's finding stands.
        if self.job.scheduler == Scheduler::Independent && ends_kernel(self.program, group.pc()) {
            parked.dismissed |= group.lanes();
        }
        let is_call = |group: &&LaneGroup| matches!(group.wait, Wait::Call { .. });
        if parked.overdue.is_none() && !parked.groups.iter().any(LaneGroup::is_ready) {
            parked.overdue = parked.groups.iter().find(is_call).map(LaneGroup::pc);
        }
        self.start_group(index, Action::Release)
    }

    fn start_group(&mut self, index: usize, action: Action) -> Tick {
        let warp = &mut *self.warp;
        let group = warp.parked.take(index);
        let mask = group.lanes();
        let pc = group.place();
        let (action, bits) = match action {
            Action::Rejoin if mask == warp.last_mask => (Action::Nothing, 0),
            Action::Rejoin => (action, warp.last_mask & mask),
            Action::Release => (action, warp.parked.due_at(&group.stack)),
            _ => (action, warp.last_mask),
        };
        warp.parked.floor = match warp.parked.lanes {
            0 => 0,
            _ => group.stack.depth().max(LEAST_FLOOR),
        };
        warp.stack = group.stack;
        warp.calls = group.calls;
        Tick {
            pc,
            mask,
            bits,
            ..self.free(action)
        }
    }

    /// The active lanes have left the kernel, and others are parked.
    #[cold]
    pub fn leave_parked_lanes(&mut self) {
        let parked = &mut self.warp.parked;
        let is_early_return = self.program.at(self.pc).path.is_some();
        if !is_early_return {
            parked.deserters |= self.mask & !parked.dismissed;
        }
        self.gather_at_barrier();
    }
}

impl Parked {
    fn count_giving_way(&mut self) {
        self.times_given += 1;
        if self.times_given == MOST_TIMES_GIVEN {
            self.times_given = 0;
            for group in self.groups.iter_mut().filter(|it| it.wait == Wait::Join) {
                group.wait = Wait::Turn;
            }
        }
    }

    fn innermost_join(&self) -> Option<usize> {
        let indices = (0..self.groups.len()).filter(|&index| self.groups[index].wait == Wait::Join);
        indices.max_by_key(|&index| self.groups[index].stack.depth())
    }
}

/// Whether only markers lie between an instruction and the kernel's end.
fn ends_kernel(program: &Program, mut pc: Pc) -> bool {
    loop {
        match program.at(pc).op {
            Op::Join | Op::Case => pc += 1,
            Op::EndSide { join } => pc = join,
            Op::Exit { .. } => return true,
            _ => return false,
        }
    }
}
