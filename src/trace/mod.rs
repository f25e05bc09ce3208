//! A recorded run: totals, counts for each instruction, and any step of one followed warp. Knows
//! nothing of drawing.
//!
//! A [`Recording`] runs the job once, in slices. For the followed warp it keeps a log of events,
//! which answers questions about many steps at once, and checkpoints, from which a replay gives
//! the whole machine at one step. Both stay within a budget, however long the run.

mod account;
mod checkpoints;
mod counts;
mod cursor;
mod event;
mod flow;
pub mod footprint;
mod history;
mod idle;
mod inquiry;
mod log;
mod moment;
mod origin;
mod outline;
mod paths;
mod phases;
mod places;
mod record;
mod search;
mod shadow;
mod tally;
mod tiles;
pub mod traffic;
mod waits;
mod work;
mod writer;

pub use account::Account;
pub use cursor::{Bookmark, WarpAccess};
pub use event::Event;
pub use history::Write;
pub use idle::Idle;
pub use inquiry::{CellId, Inquiry, Past, Visitor};
pub use log::Reader;
pub use moment::{Moment, Seek};
pub use paths::Letter;
pub use phases::Phase;
pub use record::{Goal, Recording};
pub use search::{Search, Stop};
pub use tally::{Clock, Seen, Tally};
pub use tiles::Tiling;
pub use writer::WriterSearch;

use crate::diagnostic::SourceLine;
use crate::machine::{Fallback, Job, Journal, Memory, WarpId};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Cycles and slots, summed over whatever they were counted for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub cycles: u64,
    pub busy_slots: u64,
    /// How often a branch parted the lanes.
    pub splits: u64,
}

impl Totals {
    pub fn slots(self, warp_size: u32) -> u64 {
        self.cycles.saturating_mul(warp_size.into())
    }

    pub fn idle_slots(self, warp_size: u32) -> u64 {
        self.slots(warp_size) - self.busy_slots
    }

    pub fn busy_percent(self, warp_size: u32) -> u64 {
        crate::words::percent(self.busy_slots, self.slots(warp_size))
    }

    #[inline(always)]
    pub fn add(&mut self, more: Totals) {
        self.cycles += more.cycles;
        self.busy_slots = self.busy_slots.saturating_add(more.busy_slots);
        self.splits += more.splits;
    }
}

/// What a run gave, over all of its warps.
#[derive(Debug)]
pub struct Outcome {
    pub job: Rc<Job>,
    /// As the run left it.
    pub memory: Memory,
    pub journal: Journal,
    pub fallback: Option<Fallback>,
    pub totals: Totals,
    pub instructions: u64,
    pub warps: u64,
    /// Those in which a branch parted the lanes at least once.
    pub split_warps: u64,
    /// The cycles of the warp that took the most.
    pub longest_warp: u64,
    /// For each instruction. Here one that is free counts as a cycle, so that it has a share too.
    pub by_instruction: Vec<Totals>,
}

impl Outcome {
    pub fn scheduler_note(&self) -> Option<String> {
        Some(self.fallback?.note(&self.job.program))
    }
}

#[derive(Debug)]
pub struct Trace {
    pub outcome: Outcome,
    pub followed: WarpId,
    /// For each warp of the followed block.
    pub by_warp: Vec<Totals>,
    /// The followed warp at its end.
    pub end: Tally,
    /// The most entries that its stack had at a step, and the first such step.
    pub deepest_stack: (usize, u64),
    pub first_access: Option<WarpAccess>,
    /// The step that the recording's [`Goal`] stands for.
    pub goal_step: u64,
    pub history: history::History,
    pub footprint: footprint::Footprint,
    pub traffic: traffic::Traffic,
    /// Over all the warps of the run.
    pub idle_in_all: Idle,
    /// The followed launch's grid.
    pub tiles: tiles::Tiles,
    pub phases: Vec<Phase>,
    /// As the followed block left it, which alone has that block's shared memory.
    block_memory: Memory,
    letters: paths::Letters,
    log: log::Log,
    checkpoints: checkpoints::Checkpoints,
}

impl Trace {
    pub fn job(&self) -> &Job {
        &self.outcome.job
    }

    /// The run did not come to its end by itself.
    pub fn was_stopped(&self) -> bool {
        let mut findings = self.outcome.journal.findings.iter();
        findings.any(|finding| finding.kind.stops_run())
    }

    /// The followed warp's idle slots, as far as a tally of it goes.
    pub fn idle(&self, tally: &Tally) -> Idle {
        let job = self.job();
        let threads = job.present_lanes(self.followed).count_ones();
        let stayed = (0..threads as usize).map(|lane| tally.stayed(lane)).sum();
        Idle::of_warp(
            tally.cycles,
            tally.busy_slots(),
            stayed,
            threads,
            job.warp_size,
        )
    }

    /// The step of a cycle. From the last cycle on it is the last step, when all is done.
    pub fn step_of_cycle(&self, cycle: u64) -> u64 {
        if cycle >= self.end.cycles {
            self.end.steps
        } else {
            self.reader().after(Clock::Cycles, cycle).0.steps
        }
    }

    /// For each line of the source that ran, what its instructions add up to.
    pub fn by_line(&self) -> Vec<(SourceLine, Totals)> {
        let mut lines: BTreeMap<SourceLine, Totals> = BTreeMap::new();
        let code = &self.job().program.code;
        for (instruction, totals) in code.iter().zip(&self.outcome.by_instruction) {
            if totals.cycles > 0 {
                lines.entry(instruction.line).or_default().add(*totals);
            }
        }
        lines.into_iter().collect()
    }
}
