//! What sets a launch's time, in words.

use super::LaunchProfile;
use crate::diagnostic::SourceLine;
use crate::timing::model::{AccessCounts, Bound, Resource, Storage};
use crate::words::{self, count, grouped};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// From so many times the average block's work, the busiest is what the launch waits for.
const UNEVEN: f64 = 3.0;

/// Two short sentences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    pub headline: String,
    pub detail: String,
}

impl LaunchProfile {
    pub fn pace(&self) -> Pace {
        Pace {
            headline: words::capitalized(self.headline()) + ".",
            detail: words::capitalized(&self.detail()) + ".",
        }
    }

    /// The time, the GPU and the pace.
    pub fn sentence(&self) -> String {
        let subject = match self.is_cut_short {
            true => format!("The part of `{}` that ran", self.kernel()),
            false => format!("`{}`", self.kernel()),
        };
        format!(
            "{subject} takes an estimated {} on {}, and {}: {}.",
            words::time(self.estimate.nanoseconds),
            self.counts.gpu.with_article(),
            self.headline(),
            self.detail()
        )
    }

    /// What a multiprocessor could hold of it, and what runs out.
    pub fn occupancy_sentence(&self) -> String {
        let occupancy = self.estimate.occupancy;
        let held = format!(
            "A multiprocessor has room for {} of its {} warps, in {}",
            occupancy.warps,
            occupancy.most_warps,
            count(occupancy.blocks, "block")
        );
        let counts = &self.counts;
        let limit = match occupancy.limited_by {
            _ if occupancy.warps == occupancy.most_warps => return held + ".",
            Resource::Threads => format!("another {} threads do not fit", counts.block_threads),
            Resource::Blocks => "it takes no more blocks, however small".into(),
            Resource::Registers => {
                format!("registers run out, at about {} a thread", counts.registers)
            }
            Resource::SharedMemory => format!(
                "shared memory runs out, at {} bytes a block",
                grouped(counts.shared_bytes.into())
            ),
        };
        format!("{held}: {limit}.")
    }

    fn headline(&self) -> &'static str {
        match self.estimate.bound_by() {
            Bound::Instructions if self.figures().is_held_by_doubles() => {
                "double precision sets the pace"
            }
            Bound::Instructions => "instructions set the pace",
            Bound::Sectors if self.is_held_by_constants() => "constant memory sets the pace",
            Bound::Sectors => "moving sectors sets the pace",
            Bound::SharedMemory => "shared memory sets the pace",
            Bound::Bandwidth => "memory bandwidth sets the pace",
            Bound::Atomics => "atomics set the pace",
            Bound::Waiting => "waiting sets the pace",
            Bound::Blocks => "starting blocks sets the pace",
            Bound::Launch => "most of the time is the launch itself",
        }
    }

    fn detail(&self) -> String {
        let bound = self.estimate.bound_by();
        let figures = self.figures();
        let local_sectors = self.total_in(Storage::Local, |it| it.sectors);
        let fact = match bound {
            Bound::Instructions if figures.is_held_by_doubles() => format!(
                "warps issue {} for it",
                count(figures.double_instructions, "instruction")
            ),
            Bound::Instructions => {
                format!("warps issue {}", count(figures.instructions, "instruction"))
            }
            Bound::Sectors if self.is_held_by_constants() => {
                "lanes that read different addresses of it take turns".into()
            }
            Bound::Sectors if local_sectors > figures.sectors() => format!(
                "the threads' own arrays take {} of local memory",
                count(local_sectors, "sector")
            ),
            Bound::Sectors => format!(
                "warps ask for {}{}",
                count(figures.sectors(), "sector"),
                where_fewer_would_do(figures.sectors(), figures.wasted_sectors)
            ),
            Bound::SharedMemory if figures.turns() == 0 => "shuffles pass through its banks".into(),
            Bound::SharedMemory => format!(
                "its banks take {}{}",
                count(figures.turns(), "turn"),
                where_fewer_would_do(figures.turns(), figures.wasted_turns)
            ),
            Bound::Bandwidth => format!("{} go past the caches", words::size(figures.dram_bytes)),
            Bound::Atomics => format!(
                "those at the busiest place queue for {}",
                words::time(self.estimate.time_of(bound))
            ),
            Bound::Waiting if self.counts.heaviest_block >= UNEVEN => format!(
                "the busiest block has {} times the work of the average one",
                words::rounded(self.counts.heaviest_block)
            ),
            Bound::Waiting => format!(
                "with {} on a multiprocessor, waits are not hidden",
                count(figures.resident_warps, "warp")
            ),
            Bound::Blocks => format!(
                "it has {} with little to do",
                count(figures.blocks, "block")
            ),
            Bound::Launch => format!(
                "an empty one takes {}, and the work adds {}",
                words::time(self.estimate.time_of(Bound::Launch)),
                words::time(self.estimate.work())
            ),
        };
        match self.main_line(bound) {
            Some(line) => format!("{fact}, mostly on line {line}"),
            None => fact,
        }
    }

    /// The model counts constant memory's turns among those of L1.
    fn is_held_by_constants(&self) -> bool {
        let wasted = self.total_in(Storage::Constant, |it| it.turns - it.least_turns);
        wasted > self.total_in(Storage::Global, |it| it.sectors.max(it.turns))
    }

    fn total_in(&self, storage: Storage, of: fn(&AccessCounts) -> f64) -> u64 {
        let accesses = self.counts.accesses().filter(|it| it.storage == storage);
        accesses.map(of).sum::<f64>().round() as u64
    }

    /// The one that takes more than half of a bound's time, if one does.
    fn main_line(&self, bound: Bound) -> Option<SourceLine> {
        let times = self.counts.times_under(bound);
        let mut by_line: BTreeMap<SourceLine, f64> = BTreeMap::new();
        for (counts, time) in self.counts.instructions.iter().zip(&times) {
            *by_line.entry(self.program.at(counts.pc).line).or_default() += time;
        }
        let most = 0.55 * times.iter().sum::<f64>();
        let found = by_line.into_iter().find(|&(_, time)| time > most);
        found.map(|(line, _)| line)
    }
}

/// A little waste is not worth a word.
fn where_fewer_would_do(all: u64, wasted: u64) -> String {
    match wasted > all / 4 {
        true => format!(" where {} would do", grouped(all.saturating_sub(wasted))),
        false => String::new(),
    }
}
