//! Idle slots, by why they are idle.

use super::Totals;
use crate::machine::{Machine, Warp};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Idle {
    /// The lane's thread waited for others: at a branch, after a loop, or for a longer `doWork`.
    pub by_branch: u64,
    /// Its thread had left the kernel.
    pub finished: u64,
    /// It never had one, in a partial warp.
    pub absent: u64,
}

impl Idle {
    /// Of one warp. `stayed` sums the cycles for which each of its threads was in the kernel.
    pub(super) fn of_warp(cycles: u64, busy: u64, stayed: u64, threads: u32, lanes: u32) -> Self {
        let with_thread = cycles.saturating_mul(threads.into());
        Self {
            by_branch: stayed.saturating_sub(busy),
            finished: with_thread.saturating_sub(stayed),
            absent: cycles.saturating_mul((lanes - threads).into()),
        }
    }

    /// Those that no reordering of the branches would fill.
    pub fn unused(self) -> u64 {
        self.finished.saturating_add(self.absent)
    }

    fn add(&mut self, more: Idle) {
        self.by_branch = self.by_branch.saturating_add(more.by_branch);
        self.finished = self.finished.saturating_add(more.finished);
        self.absent = self.absent.saturating_add(more.absent);
    }
}

/// Counts a run's idle slots by their cause, from the cycles at which its threads leave the kernel.
#[derive(Default)]
pub(super) struct Causes {
    pub idle: Idle,
    /// For each warp of the current block.
    warps: Vec<Stay>,
}

struct Stay {
    threads: u32,
    live: u32,
    /// Summed over the threads that have left.
    cycles: u64,
}

impl Stay {
    fn keep_only(&mut self, live: u32, cycle: u64) {
        let leaving = (self.live & !live).count_ones();
        self.cycles = self
            .cycles
            .saturating_add(cycle.saturating_mul(leaving.into()));
        self.live = live;
    }
}

impl Causes {
    pub fn start_block(&mut self, warps: &[Warp]) {
        self.warps.clear();
        for warp in warps {
            let live = warp.live();
            self.warps.push(Stay {
                threads: live.count_ones(),
                live,
                cycles: 0,
            });
        }
    }

    /// To be called after each [`Machine::run`], which stops where lanes leave.
    #[inline(always)]
    pub fn note(&mut self, machine: &Machine, by_warp: &[Totals]) {
        let warp = machine.running.warp as usize;
        let live = machine.warps[warp].live();
        if live != self.warps[warp].live {
            self.warps[warp].keep_only(live, by_warp[warp].cycles);
        }
    }

    /// Gives the block's own.
    pub fn end_block(&mut self, by_warp: &[Totals], lanes: u32) -> Idle {
        let mut idle = Idle::default();
        for (stay, totals) in self.warps.iter_mut().zip(by_warp) {
            // Threads that the step limit stopped have stayed to the end.
            stay.keep_only(0, totals.cycles);
            idle.add(Idle::of_warp(
                totals.cycles,
                totals.busy_slots,
                stay.cycles,
                stay.threads,
                lanes,
            ));
        }
        self.idle.add(idle);
        idle
    }
}
