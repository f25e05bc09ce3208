//! One scheduler, which issues from other warps while some wait for global memory.

use super::schedule::{self, Demand, Priority, Resident};
use super::{Issue, Sample, Slot};

pub const MOST_WARPS: usize = 32;
/// Of each warp, only so many are timed.
pub const INSTRUCTIONS: usize = 300;

pub struct Timeline {
    pub cycles: u64,
    /// Those in which an instruction ran.
    pub busy: u64,
    pub slots: Vec<Slot>,
}

impl Timeline {
    /// Takes the sample's first `resident` warps. If it has too few, its blocks come round again.
    pub fn new(sample: &Sample, resident: usize, latency: u64) -> Self {
        let mut warps = Vec::new();
        for (index, block) in sample.blocks.iter().cycle().take(resident).enumerate() {
            let issues = block
                .warps
                .iter()
                .map(|issues| &issues[..issues.len().min(INSTRUCTIONS)]);
            warps.extend(
                issues
                    .take(resident - warps.len())
                    .map(|issues| Resident::new(index, issues)),
            );
        }
        let demand = |_, issue: &Issue| Demand {
            unit: 0,
            length: issue.cycles.into(),
            latency: if issue.reads_global { latency } else { 0 },
        };
        let mut slots = Vec::new();
        let cycles = schedule::run(warps, 0, Priority::Greedy, demand, |slot| slots.push(slot));
        Self {
            cycles,
            busy: slots.iter().map(|slot| slot.demand.length).sum(),
            slots,
        }
    }

    pub fn busy_percent(&self) -> u64 {
        crate::words::percent(self.busy, self.cycles)
    }
}
