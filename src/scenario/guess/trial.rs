//! A short run, to see how far a kernel reaches into each buffer and whether anything goes wrong.

use crate::ir::{Op, lanes_of, pointer};
use crate::machine::{Finding, FindingKind, Job, Journal, Machine};
use std::rc::Rc;

/// No guessed buffer grows past this.
pub const MOST_BYTES: u64 = 16 << 20;

#[derive(Clone, Default)]
pub struct Usage {
    /// Also past the buffer's end.
    pub bytes: u64,
    /// Something was read from it that the kernel had not written.
    pub is_input: bool,
    pub is_atomic: bool,
    /// Something lay past [`MOST_BYTES`].
    pub overreaches: bool,
    /// One bit for each byte.
    written: Vec<u64>,
}

#[derive(Default)]
pub struct Trial {
    /// For each region.
    pub usage: Vec<Usage>,
    pub finished: bool,
    pub findings: usize,
    /// An access lay outside an array, as it does when a guess is too large for that.
    pub overruns: bool,
    /// Threads race to change a cell that they also read. Other data would only keep them apart.
    pub loses_updates: bool,
    pub ticks: u64,
}

pub fn run(job: Rc<Job>, most_ticks: u64) -> Trial {
    let mut trial = Trial {
        usage: vec![Usage::default(); job.regions().count()],
        ..Trial::default()
    };
    let mut machine = Machine::new(job.clone());
    let mut journal = Journal::default();
    let blocks = job.launches[0].grid.count();
    let mut done = 0;
    while trial.ticks < most_ticks {
        trial.ticks += 1;
        let Some(tick) = machine.tick(&mut journal) else {
            done += 1;
            trial.finished = !machine.next_block();
            // The blocks so far tell whether the rest can end in time.
            if trial.finished || trial.ticks / done * blocks > 2 * most_ticks {
                break;
            }
            continue;
        };
        if !tick.action.is_instruction() {
            continue;
        }
        let op = &job.program.at(tick.pc).op;
        let Some(access) = op.transfer() else {
            continue;
        };
        for (region, offset) in
            lanes_of(tick.mask).map(|lane| pointer::split(machine.lane_detail[lane]))
        {
            if offset >= 0
                && let Some(used) = trial.usage.get_mut(region)
            {
                used.note(op, offset as u64, access.bytes);
            }
        }
    }
    let is_updated = |address: u64| {
        let used = trial.usage.get(pointer::split(address).0);
        used.is_some_and(|used| used.is_input)
    };
    let loses_update = |race: &Finding| race.accesses.iter().any(|it| is_updated(it.address));
    let overruns = |finding: &Finding| finding.kind == FindingKind::OutOfBounds;
    Trial {
        findings: journal.findings.len(),
        overruns: journal.findings.iter().any(overruns),
        loses_updates: journal.findings.iter().any(loses_update),
        ..trial
    }
}

impl Usage {
    fn note(&mut self, op: &Op, offset: u64, size: u32) {
        if offset >= MOST_BYTES {
            self.overreaches = true;
            return;
        }
        self.bytes = self.bytes.max(offset + u64::from(size));
        let word = offset as usize / 64;
        let bit = (u64::MAX >> (64 - size.min(64))) << (offset % 64);
        if op.is_load() {
            self.is_input |= self
                .written
                .get(word)
                .is_none_or(|written| written & bit == 0);
        } else {
            self.is_atomic |= matches!(op, Op::Atomic { .. });
            self.written.resize(self.written.len().max(word + 1), 0);
            self.written[word] |= bit;
        }
    }
}
