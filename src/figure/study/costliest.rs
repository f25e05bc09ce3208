//! Which analysis is about what costs a kernel the most.

use super::{Study, Subject, VIEW};
use crate::ir::Op;

/// A cost below this share of the run is not worth opening on.
const WORTH_SHOWING: f64 = 0.1;
/// With a global read in so many instructions, waiting for memory is what is left to hide.
const MANY_READS: f64 = 0.04;

impl Study {
    /// With the view that suits the kernel, unless it names one.
    pub fn or_costliest(&self, subject: &Subject) -> Study {
        if self.names(&VIEW) {
            self.clone()
        } else {
            self.with(VIEW.id, costliest(subject))
        }
    }
}

fn costliest(subject: &Subject) -> &'static str {
    let sample = &subject.sample;
    let mut issues = 0.0;
    let mut reads = 0.0;
    let mut cycles = 0.0;
    // The cycles that full warps would have saved.
    let mut lost = 0.0;
    for warp in sample.warps() {
        let mut live = warp.first().map_or(0, |first| first.mask);
        for issue in warp {
            // Where only work takes cycles, the other instructions count as one each.
            let (taken, busy) = match issue.cycles {
                0 => (1.0, f64::from(issue.mask.count_ones())),
                taken => (f64::from(taken), issue.busy_slots as f64),
            };
            issues += 1.0;
            reads += f64::from(issue.reads_global);
            cycles += taken;
            lost += taken - busy / f64::from(live.count_ones().max(1));
            if let Op::Exit { .. } = sample.job.program.at(issue.pc).op {
                live &= !issue.mask;
            }
        }
    }
    // A wasted sector or turn at the banks counts as a cycle.
    let accesses = sample.accesses.list.iter();
    let wasted = accesses
        .map(|access| access.cost.saturating_sub(access.least))
        .sum::<u64>() as f64;
    let worth = WORTH_SHOWING * (cycles + wasted);
    if wasted > worth && wasted >= lost {
        "memory"
    } else if lost > worth {
        "regrouping"
    } else if reads > MANY_READS * issues {
        "latency"
    } else {
        "scalars"
    }
}
