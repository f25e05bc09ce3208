//! What a launch's estimate means for its author: what sets the time, which lines take it, what
//! would save some, and why another launch is faster. `docs/profiling.md` states the rules.

mod advice;
mod contrast;
mod doubles;
mod figures;
mod pace;

pub use advice::{Advice, AdviceKind};
pub use contrast::Contrast;
pub use figures::Figures;

use super::model::{Counts, Estimate, WorstAccess};
use crate::diagnostic::SourceLine;
use crate::ir::Program;
use crate::machine::{Dim3, WarpId};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A warp, and the tick at which it makes an access, counted as a finding's is.
pub type Occasion = (WarpId, u64);

#[derive(Clone, Debug)]
pub struct LaunchProfile {
    pub program: Rc<Program>,
    pub grid: Dim3,
    pub block: Dim3,
    pub counts: Counts,
    pub estimate: Estimate,
    /// It was stopped, so that its counts are only of a part of it.
    pub is_cut_short: bool,
    /// Where the host made it, if a program did.
    pub host_line: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LineCost {
    pub line: SourceLine,
    /// Of the time that the launch's instructions take, from 0 to 1.
    pub share: f64,
    pub worst: Option<WorstAccess>,
}

impl LaunchProfile {
    pub fn new(program: Rc<Program>, grid: Dim3, block: Dim3, counts: Counts) -> Self {
        Self {
            estimate: counts.estimate(),
            is_cut_short: counts.blocks < grid.count(),
            host_line: None,
            program,
            grid,
            block,
            counts,
        }
    }

    pub fn kernel(&self) -> &str {
        &self.program.kernels[self.counts.kernel].name
    }

    /// Those that ran, in the order of the source.
    pub fn lines(&self) -> Vec<LineCost> {
        let mut lines: BTreeMap<SourceLine, LineCost> = BTreeMap::new();
        for (counts, share) in self.counts.instructions.iter().zip(self.counts.shares()) {
            let line = self.program.at(counts.pc).line;
            let cost = lines.entry(line).or_insert(LineCost {
                line,
                share: 0.0,
                worst: None,
            });
            cost.share += share;
            for worst in counts.accesses.iter().filter_map(|it| it.worst.as_deref()) {
                if cost.worst.as_ref().map(badness) < Some(badness(worst)) {
                    cost.worst = Some(worst.clone());
                }
            }
        }
        lines.into_values().collect()
    }

    /// How many multiprocessors get a block.
    fn busy_multiprocessors(&self) -> u64 {
        let all = self.counts.gpu.rates().multiprocessors;
        self.counts.blocks.min(all.into())
    }

    /// How many warps the busiest multiprocessor holds at once.
    fn resident_warps(&self) -> u64 {
        let counts = &self.counts;
        let blocks = counts.blocks.div_ceil(self.busy_multiprocessors().max(1));
        let warps = blocks * u64::from(counts.warps_per_block());
        warps.min(self.estimate.occupancy.warps.into())
    }
}

/// First by what it wastes, and then by what it costs.
fn badness(access: &WorstAccess) -> (u32, u32) {
    (access.cost.saturating_sub(access.least), access.cost)
}
