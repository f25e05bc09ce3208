//! Idle slots, by why they are idle.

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

    pub fn all(self) -> u64 {
        self.by_branch.saturating_add(self.unused())
    }

    /// Those that no reordering of the branches would fill.
    pub fn unused(self) -> u64 {
        self.finished.saturating_add(self.absent)
    }

    pub(super) fn add(&mut self, more: Idle) {
        self.by_branch = self.by_branch.saturating_add(more.by_branch);
        self.finished = self.finished.saturating_add(more.finished);
        self.absent = self.absent.saturating_add(more.absent);
    }
}

/// The threads of a warp that have left the kernel, and the sum of the cycles at which they did.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exits {
    threads: u32,
    cycles: u64,
}

impl Exits {
    #[inline(always)]
    pub fn note(&mut self, mask: u32, cycle: u64) {
        let threads = mask.count_ones();
        self.threads += threads;
        self.cycles = self
            .cycles
            .saturating_add(cycle.saturating_mul(threads.into()));
    }

    /// A thread that has not left has stayed for all of the warp's `cycles`.
    pub fn stayed(self, threads: u32, cycles: u64) -> u64 {
        let remaining = threads - self.threads;
        self.cycles
            .saturating_add(cycles.saturating_mul(remaining.into()))
    }
}
