//! The end of a run at its step limit, and whether a GPU since Volta would have got further.

use super::{FindingKind, mend};
use crate::ir::{Op, Scalar, lanes_of};
use crate::machine::{Journal, Machine, NOWHERE, QUANTUM};
use crate::words;

const MOST_POLLED: usize = 64;
/// For how many ticks the spinning lanes are watched, besides two turns for each warp.
const WATCHED_TICKS: usize = 8192;
/// How many ticks the other lanes get to release them.
const RELEASE_TICKS: usize = 65_536;

impl Machine {
    #[cold]
    pub(in crate::machine) fn stop(&mut self, journal: &mut Journal) {
        let lock = if journal.muted || self.stopped {
            None
        } else {
            self.lock_held_within_a_warp()
        };
        self.stopped = true;
        self.turn_left = 0;
        let limit = words::count(self.step_limit, "instruction");
        let mut step = self.step(journal);
        let program = step.program;
        let stack = &step.warp.stack;
        let innermost = mend::loops_around(program, step.pc).next();
        let entry = stack
            .entries()
            .find(|entry| innermost.is_some_and(|(start, _)| entry.opened_by == start));
        let lanes = entry
            .map(|entry| entry.mask)
            .filter(|&mask| mask != 0)
            .unwrap_or(stack.live());
        step.pc = innermost.map_or(step.pc, |(start, _)| start);
        let reported = step.report(FindingKind::StepLimit, lanes, &|step| {
            let place = if innermost.is_some() {
                "still in this loop"
            } else {
                "still running here"
            };
            let hint = match lock {
                Some(address) => format!(
                    "they wait for `{}`, which a lane that is parked on the stack would change. \
                     The code may be valid on a current GPU, but a stack machine never lets that \
                     lane go on: do the locked work, and the release, inside the loop",
                    step.job.describe_pointer(address)
                ),
                None => "check that each loop's condition can become false. If the kernel really \
                    needs longer, raise the step limit"
                    .into(),
            };
            (
                format!("stopped after {limit}, with {} {place}", step.who(lanes)),
                hint,
            )
        });
        if let Some((finding, _)) = reported {
            finding.count = 1;
            finding.may_be_valid = lock.is_some();
        }
    }

    /// Finds out by trying, on a copy: takes away the lanes that run, lets those that are parked go
    /// on, and gives the cell that they change, if the others kept reading it in vain.
    fn lock_held_within_a_warp(&self) -> Option<u64> {
        let mut trial = Machine {
            step_limit: u64::MAX,
            ..self.clone()
        };
        let mut journal = Journal::muted();
        let program = &self.job.program;
        let mut spinning = vec![0; self.warps.len()];
        let mut polled: Vec<(u64, Scalar)> = Vec::new();
        for _ in 0..WATCHED_TICKS + 2 * QUANTUM as usize * self.warps.len() {
            let tick = trial.tick(&mut journal)?;
            if !tick.action.is_instruction() {
                continue;
            }
            spinning[tick.warp as usize] |= tick.mask;
            for (offset, ty, _) in program.at(tick.pc).op.loaded() {
                for lane in lanes_of(tick.mask) {
                    let cell = (trial.lane_detail[lane].wrapping_add(offset.into()), ty);
                    if polled.len() < MOST_POLLED && !polled.contains(&cell) {
                        polled.push(cell);
                    }
                }
            }
        }
        let has_changed = |trial: &Machine, (address, ty)| {
            trial.memory.load(address, ty, 0) != self.memory.load(address, ty, 0)
        };
        let is_own = |address| {
            self.job
                .region(crate::ir::pointer::split(address).0)
                .is_none_or(|region| region.space == crate::ir::Space::Local)
        };
        polled.retain(|&cell| !has_changed(&trial, cell) && !is_own(cell.0));
        for (warp, lanes) in trial.warps.iter_mut().zip(spinning) {
            // A barrier would wait for the spinning lanes on any GPU.
            warp.stack
                .leave(if warp.is_at_barrier() { !0 } else { lanes }, NOWHERE);
        }
        trial.turn_left = 0;
        for _ in 0..RELEASE_TICKS {
            let tick = trial.tick(&mut journal)?;
            match program.at(tick.pc).op {
                _ if !tick.action.is_instruction() => {}
                Op::Barrier { .. } => trial.warps[tick.warp as usize].stack.leave(!0, NOWHERE),
                Op::Store { .. } | Op::StoreWide { .. } | Op::Atomic { .. } => {
                    if let Some(cell) = polled.iter().find(|&&cell| has_changed(&trial, cell)) {
                        return Some(cell.0);
                    }
                }
                _ => {}
            }
        }
        None
    }
}
