//! `__syncthreads`, and the check that every thread of the block reaches it.
//!
//! A warp arrives when any of its lanes does. A lane that was elsewhere is excused if it later
//! leaves by an explicit `return`, and reported if it reaches another barrier or the kernel's end.
//! Lanes that are scheduled apart arrive a group at a time, and the warp with the last of them.

use super::execute::Step;
use super::findings::{Use, ValueMark};
use super::{FindingKind, Journal, Machine, Wait, Warp};
use crate::ir::{BlockVote, Op, Operand, Pc, Reg};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Attendance {
    /// The barrier that the warp waits at, and the lanes that reached it.
    waiting_at: Option<(Pc, u32)>,
    /// Barriers that some lanes were not at, with the tick: those lanes may yet be excused.
    missed: Vec<(Pc, u32, u64)>,
    /// Lanes that ran off the end of the kernel.
    ran_off: u32,
}

impl Attendance {
    #[inline(always)]
    pub fn is_waiting(&self) -> bool {
        self.waiting_at.is_some()
    }

    pub fn waiting_at(&self) -> Option<(Pc, u32)> {
        self.waiting_at
    }

    /// The lanes that have missed a barrier, and may yet be excused.
    pub fn late(&self) -> u32 {
        self.missed
            .iter()
            .fold(0, |late, &(_, lanes, _)| late | lanes)
    }
}

impl Warp {
    /// Each barrier at which some of its lanes wait, with those lanes.
    pub fn arrivals(&self) -> impl Iterator<Item = (Pc, u32)> {
        let whole = self.barrier.waiting_at.filter(|_| self.parked.lanes == 0);
        let groups = self.parked.groups.iter();
        let waiting = groups.filter(|group| group.wait == Wait::Barrier);
        whole
            .into_iter()
            .chain(waiting.map(|group| (group.place(), group.lanes())))
    }
}

impl Step<'_> {
    #[inline(always)]
    pub fn arrive_at_barrier(&mut self, vote: Option<(BlockVote, Reg, Operand)>) {
        if let Some((_, dst, flag)) = vote {
            let doubtful = self.consume(flag, Use::Vote);
            self.mark(dst, ValueMark::spoiled(if doubtful == 0 { 0 } else { !0 }));
        }
        self.pauses = true;
        self.settle_missed_barriers(false);
        if self.is_independent() && self.mask != self.warp.live() {
            self.park_all(&[(self.mask, Wait::Barrier)]);
            self.gather_at_barrier();
            self.keeps_turn = self.warp.is_ready();
            return;
        }
        let attendance = &mut self.warp.barrier;
        attendance.waiting_at = Some((self.pc, self.mask));
        let absent = self.warp.stack.live() & !self.mask;
        if absent == 0 {
            return;
        }
        let unlisted = absent & !attendance.late();
        if unlisted != 0 {
            attendance.missed.push((self.pc, unlisted, self.tick));
        }
    }

    /// The warp arrives if all that are left of its groups have.
    pub fn gather_at_barrier(&mut self) {
        let warp = &mut *self.warp;
        if warp.stack.live() == 0 && warp.parked.are_all_at_barriers() {
            let first = warp.arrivals().next();
            warp.barrier.waiting_at = first.map(|(pc, _)| (pc, warp.parked.lanes));
        }
    }

    /// The active lanes are leaving the kernel.
    pub fn excuse_from_barriers(&mut self, explicit: bool) {
        self.settle_missed_barriers(explicit);
        if !explicit {
            self.warp.barrier.ran_off |= self.mask;
        }
    }

    #[inline(always)]
    fn settle_missed_barriers(&mut self, excused: bool) {
        if !self.warp.barrier.missed.is_empty() {
            self.settle_each_missed_barrier(excused);
        }
    }

    fn settle_each_missed_barrier(&mut self, excused: bool) {
        let own_pc = self.pc;
        let own_tick = self.tick;
        for (barrier, lanes, tick) in std::mem::take(&mut self.warp.barrier.missed) {
            if lanes & self.mask != 0 && !excused {
                self.pc = barrier;
                self.tick = tick;
                self.report_missed_barrier(lanes & self.mask);
            }
            if lanes & !self.mask != 0 {
                self.warp
                    .barrier
                    .missed
                    .push((barrier, lanes & !self.mask, tick));
            }
        }
        self.pc = own_pc;
        self.tick = own_tick;
    }

    fn report_missed_barrier(&mut self, lanes: u32) {
        self.fall_out_of_step(lanes);
        self.report(FindingKind::DivergentBarrier, lanes, &|step| {
            let hint = "every thread of the block must reach the same barrier: move it out of the \
                branch or loop, and guard only the work around it";
            (
                format!("{} did not reach this `__syncthreads`", step.who(lanes)),
                hint.into(),
            )
        });
    }
}

impl Machine {
    /// Every warp of the block waits at a barrier or has left.
    pub(super) fn release_barrier(&mut self, journal: &mut Journal) {
        let job = self.job.clone();
        let Some((barrier, _)) = self.warps.iter().find_map(|warp| warp.barrier.waiting_at) else {
            return;
        };
        let vote_at = |pc: Pc| match job.program.at(pc).op {
            Op::Barrier { vote } => vote,
            _ => None,
        };
        let is_all_here = |warp: &Warp| {
            warp.parked.lanes | warp.barrier.ran_off == 0
                && warp.barrier.waiting_at.is_none_or(|(pc, _)| pc == barrier)
        };
        if vote_at(barrier).is_none() && self.warps.iter().all(is_all_here) {
            return self.pass_barrier(journal);
        }
        let mut arrived = 0;
        let mut yes = 0;
        for index in 0..self.warps.len() {
            let warp = &self.warps[index];
            let mut absent = warp.barrier.ran_off;
            for (pc, lanes) in warp.arrivals() {
                absent |= if pc == barrier { 0 } else { lanes };
                arrived += lanes.count_ones();
                yes += vote_at(pc).map_or(0, |(_, _, flag)| {
                    (warp.registers.predicate(flag) & lanes).count_ones()
                });
            }
            if absent != 0 {
                self.running.warp = index as u32;
                let mut step = self.step(journal);
                step.pc = barrier;
                step.report_missed_barrier(absent);
            }
        }
        for warp in &mut self.warps {
            let votes = warp
                .arrivals()
                .filter_map(|(pc, lanes)| Some((vote_at(pc)?, lanes)));
            for ((kind, dst, _), lanes) in Vec::from_iter(votes) {
                let result = match kind {
                    BlockVote::Count => yes.into(),
                    BlockVote::And => u64::from(yes == arrived),
                    BlockVote::Or => u64::from(yes > 0),
                };
                warp.registers.fill(dst, lanes, result);
            }
        }
        self.pass_barrier(journal);
    }

    fn pass_barrier(&mut self, journal: &mut Journal) {
        for warp in &mut self.warps {
            warp.barrier.waiting_at = None;
            if warp.parked.lanes != 0 {
                warp.parked.pass_barrier();
            }
        }
        journal.order.pass_barrier(self.ticks);
    }
}
