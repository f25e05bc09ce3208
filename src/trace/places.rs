//! Where a run's findings lie on the followed warp's time line.

use super::Trace;
use super::checkpoints::FIRST_INTERVAL;
use crate::diagnostic::SourceLine;
use crate::machine::{Journal, WarpId};

/// More marks than this would hide the scrubber.
const MOST: usize = 24;

/// A finding, or one access of a race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// An index into the journal's findings.
    pub finding: usize,
    pub line: SourceLine,
    pub warp: WarpId,
    pub tick: u64,
    /// About where the followed warp then was.
    pub step: u64,
}

impl Trace {
    pub fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for (index, finding) in self
            .outcome
            .journal
            .findings
            .iter()
            .enumerate()
            .take(MOST / 2)
        {
            let mut add = |line, warp, tick| {
                places.push(Place {
                    finding: index,
                    line,
                    warp,
                    tick,
                    step: self.step_of_tick(tick),
                });
            };
            for access in &finding.accesses {
                add(access.line, access.warp, access.tick);
            }
            if finding.accesses.is_empty() {
                add(finding.lines[0], finding.warp, finding.tick);
            }
        }
        places
    }

    fn step_of_tick(&self, tick: u64) -> u64 {
        let mut cursor = self
            .checkpoints
            .latest(|cursor| cursor.machine.ticks <= tick)
            .clone();
        let mut journal = Journal::muted();
        // Checkpoints are further apart only in a long run, where no eye can tell.
        let last = tick.min(cursor.machine.ticks + FIRST_INTERVAL);
        while cursor.machine.ticks <= last && cursor.advance(&mut journal).is_some() {}
        cursor.steps
    }
}
