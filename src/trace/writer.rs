//! Who wrote one cell of memory last, in a run that was not recorded.

use super::inquiry::{CellId, Visitor, visitors};
use crate::machine::{Job, Journal, Machine};
use std::rc::Rc;

/// Runs the job again, to its end.
pub struct WriterSearch {
    cell: CellId,
    machine: Machine,
    pub latest: Option<Visitor>,
    pub writes: u64,
}

impl WriterSearch {
    pub fn new(job: Rc<Job>, cell: CellId) -> Self {
        Self {
            cell,
            machine: Machine::new(job),
            latest: None,
            writes: 0,
        }
    }

    /// Makes at most `most` ticks. True once the run is over.
    pub fn advance(&mut self, most: u32) -> bool {
        let mut journal = Journal::muted();
        for _ in 0..most {
            let Some(tick) = self.machine.tick(&mut journal) else {
                if self.machine.next_block() {
                    continue;
                }
                return true;
            };
            if !tick.action.is_instruction() {
                continue;
            }
            let op = &self.machine.job.program.at(tick.pc).op;
            if op.transfer().is_some_and(|access| access.writes) {
                for visitor in visitors(&self.machine, &tick, self.cell) {
                    self.latest = Some(visitor);
                    self.writes += 1;
                }
            }
        }
        false
    }
}
