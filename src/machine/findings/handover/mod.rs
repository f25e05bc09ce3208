//! How locks, tickets and flags order accesses. Only a kernel with a fence has any of this.
//!
//! A write to a cell after a fence *releases* what came before the fence. A thread that then reads
//! the cell, and heeds the value, *acquires* that, and all that the releasing thread had acquired.

mod cells;
mod clock;
mod gap;
mod releases;
mod roles;
mod signal;
mod taking;

pub use gap::{Gap, has_spin};

use super::order::{Stamp, pc_of, thread_of};
use crate::ir::{Pc, Program, lanes_of};
use cells::Cells;
use clock::{CellId, Clock};
use releases::{Owner, Release, Releases};
use roles::Roles;
use std::ops::Range;
use taking::Taking;

/// How far an earlier access has got on its way to a thread.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Unreleased,
    Released,
    /// It would have been acquired, but its fence was only for its own block.
    Confined,
    Acquired,
}

#[derive(Debug, Default)]
struct Thread {
    /// What it has acquired since the last barrier.
    clock: Clock,
    /// The same, before its latest acquire.
    clock_before: Clock,
    last_fence: Stamp,
    last_released: CellId,
    taking: Taking,
}

#[derive(Debug, Default)]
pub struct Handovers {
    roles: Roles,
    warp_size: u32,
    /// Those in global memory, and those in the running block's shared memory.
    cells: [Cells; 2],
    releases: Releases,
    /// For each block so far, the last fence for the whole device that a release has followed.
    reach_of_blocks: Vec<Stamp>,
    /// The running instruction is a `volatile` store that releases.
    is_raising_flag: bool,
    /// The running instruction acquires.
    is_acquiring: bool,

    // The rest are of the running block.
    threads: Vec<Thread>,
    /// What its threads had acquired before the last barrier.
    common: Clock,
    /// Whether any of them has acquired something since.
    has_news: bool,
    last_fence_of_warps: Vec<Stamp>,
    last_fence: Stamp,
    last_wide_fence: Stamp,
}

impl Handovers {
    /// For the kernel that has this code.
    pub fn if_fenced(program: &Program, code: Range<Pc>, warp_size: u32) -> Option<Box<Self>> {
        Some(Box::new(Self {
            roles: Roles::if_fenced(program, code)?,
            warp_size,
            ..Self::default()
        }))
    }

    pub fn start_block(&mut self, warps: usize) {
        self.releases.start_block(self.reach_of_blocks.len() as u32);
        self.reach_of_blocks.push(0);
        self.cells[1] = Cells::default();
        self.threads
            .resize_with(warps * self.warp_size as usize, Thread::default);
        for thread in &mut self.threads {
            thread.clock.clear();
            *thread = Thread {
                clock: std::mem::take(&mut thread.clock),
                ..Thread::default()
            };
        }
        self.common.clear();
        self.has_news = false;
        self.last_fence_of_warps.clear();
        self.last_fence_of_warps.resize(warps, 0);
        self.last_fence = 0;
        self.last_wide_fence = 0;
    }

    pub fn pass_barrier(&mut self) {
        if std::mem::take(&mut self.has_news) {
            for thread in &mut self.threads {
                self.common.join(&thread.clock);
                thread.clock.clear();
            }
        }
    }

    /// Some lanes have waited for each other, so each has acquired what any has.
    pub fn meet(&mut self, warp: u32, lanes: u32) {
        if !self.has_news {
            return;
        }
        let threads = self.threads_of(warp);
        let mut joined = Clock::default();
        for lane in lanes_of(lanes) {
            joined.join(&threads[lane].clock);
        }
        for lane in lanes_of(lanes) {
            threads[lane].clock.join(&joined);
        }
    }

    fn fence(&mut self, warp: u32, lanes: u32, now: Stamp, is_for_block: bool) {
        self.last_fence = now;
        self.last_fence_of_warps[warp as usize] = now;
        if !is_for_block {
            self.last_wide_fence = now;
        }
        let threads = self.threads_of(warp);
        for lane in lanes_of(lanes) {
            threads[lane].last_fence = now;
            threads[lane].taking.fence();
        }
    }

    fn threads_of(&mut self, warp: u32) -> &mut [Thread] {
        &mut self.threads[(warp * self.warp_size) as usize..]
    }

    /// Whether `earlier`, of `block`, is ordered before what `thread` does now.
    pub fn orders(&self, earlier: Stamp, block: usize, thread: u32) -> bool {
        self.is_raising_flag && self.roles.known(pc_of(earlier)).polls()
            || self.progress(earlier, block, thread) == Progress::Acquired
    }

    fn progress(&self, earlier: Stamp, block: usize, thread: u32) -> Progress {
        let own = &self.threads[thread as usize];
        // The accesses to a lock or a flag itself come in one order, under any fence or none.
        let is_signal = self.roles.known(pc_of(earlier)).releases();
        // An acquire could have come first, so it cannot excuse its own meeting with a plain write.
        let clocks = if self.is_acquiring && !is_signal {
            [&own.clock_before, &self.common]
        } else {
            [&own.clock, &self.common]
        };
        let has_later_news = clocks.iter().any(|clock| clock.newest() >= earlier);
        if has_later_news && self.releases.has_forgotten(block as u32) {
            return Progress::Acquired;
        }
        let is_known = |release: &Release, time: Stamp| match release.cell {
            Some(cell) => clocks.iter().any(|clock| clock.knows(cell, time)),
            None => has_later_news,
        };
        let other = thread_of(earlier);
        let raised = self.is_raising_flag.then_some(own.last_released);
        for release in self.releases.of(block as u32, Owner::Thread(other)) {
            let is_before = earlier < release.time;
            let is_on_its_cell = match release.cell {
                Some(cell) => release.is_made_by(earlier) || is_before && raised == Some(cell),
                None => is_before && (is_signal || raised.is_some()),
            };
            if is_on_its_cell && is_known(release, earlier.max(release.time)) {
                return Progress::Acquired;
            }
        }
        let reaches =
            block + 1 == self.reach_of_blocks.len() || earlier < self.reach_of_blocks[block];
        let mut progress = Progress::Unreleased;
        for owner in [
            Owner::Thread(other),
            Owner::Warp(other / self.warp_size),
            Owner::Block,
        ] {
            let releases = self.releases.of(block as u32, owner);
            for release in releases.filter(|release| earlier < release.covers) {
                match (is_known(release, release.time), reaches) {
                    (true, true) => return Progress::Acquired,
                    (true, false) => progress = Progress::Confined,
                    (false, _) => progress = progress.max(Progress::Released),
                }
            }
        }
        progress
    }
}
