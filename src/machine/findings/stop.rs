//! The end of a run that is stuck or at its step limit, and whether a GPU since Volta would
//! have got further.

use super::{Detail, FindingKind, Step};
use crate::ir::{Op, Pc, Scalar, lanes_of};
use crate::machine::stall::{Stall, is_common};
use crate::machine::{Journal, Machine, NOWHERE, QUANTUM};
use crate::words;

const MOST_POLLED: usize = 64;
/// For how many ticks the spinning lanes are watched, besides two turns for each warp.
const WATCHED_TICKS: usize = 8192;
/// How many ticks the other lanes get to release them.
const RELEASE_TICKS: usize = 65_536;

/// Where a run was stopped, and what to say of it.
pub(super) struct Told {
    pub warp: u32,
    pub lanes: u32,
    pub pc: Pc,
    /// What follows "stopped after so many instructions, ".
    pub how: String,
    pub hint: &'static str,
}

impl Machine {
    /// Without a `stall`, the run is at its limit, though it may be stuck too.
    #[cold]
    pub(in crate::machine) fn stop(&mut self, journal: &mut Journal, stall: Option<Stall>) {
        if !journal.muted && !self.stopped {
            let stall = stall.or_else(|| Stall::of(self).ok());
            self.report_stop(journal, stall);
        }
        self.stopped = true;
        self.turn_left = 0;
    }

    fn report_stop(&mut self, journal: &mut Journal, stall: Option<Stall>) {
        let lock = self
            .lock_held_within_a_warp()
            .map(|cell| self.job.describe_pointer(cell));
        let told = match &stall {
            Some(stall) => self.tell_stall(stall),
            None => self.tell_limit(),
        };
        let hint = match &lock {
            Some(cell) => format!(
                "they wait for `{cell}`, which a lane that is parked on the stack would change. \
                 The code may be valid on a current GPU, but a stack machine never lets that \
                 lane go on: do the locked work, and the release, inside the loop"
            ),
            None => told.hint.into(),
        };
        let count = words::count(self.instructions, "instruction");
        let message = format!("stopped after {count}, {}", told.how);
        let mut step = self.step(journal);
        step.id.warp = told.warp;
        step.pc = told.pc;
        let describe = |_: &Step| (message.clone(), hint.clone());
        if let Some((finding, _)) = step.report(FindingKind::StepLimit, told.lanes, &describe) {
            finding.count = 1;
            finding.may_be_valid = lock.is_some();
            if stall.is_some() {
                finding.detail = Detail::Stall;
            }
        }
    }

    fn tell_limit(&self) -> Told {
        let warp = &self.warps[self.running.warp as usize];
        let pc = warp.stack.top.pc;
        let start = self
            .job
            .program
            .loops_around(pc)
            .next()
            .map(|(start, _)| start);
        let entry = warp
            .stack
            .entries()
            .find(|entry| Some(entry.opened_by) == start);
        let in_loop = entry.map(|entry| entry.mask).filter(|&mask| mask != 0);
        let lanes = in_loop.unwrap_or(warp.live());
        let place = start.map_or("still running here", |_| "still in this loop");
        Told {
            warp: self.running.warp,
            lanes,
            pc: start.unwrap_or(pc),
            how: format!("with {} {place}", self.job.who(self.running, lanes)),
            hint: "check that each loop's condition can become false. If the kernel really needs \
                longer, raise the step limit",
        }
    }

    /// Finds out by trying, on a copy: takes away the lanes that run, lets those that are parked go
    /// on, and gives the cell that they change, if the others kept reading it in vain.
    pub(in crate::machine) fn lock_held_within_a_warp(&self) -> Option<u64> {
        let mut trial = self.trial();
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
        if trial.is_independent() {
            return None;
        }
        let has_changed = |trial: &Machine, (address, ty)| {
            trial.memory.load(address, ty, 0) != self.memory.load(address, ty, 0)
        };
        polled.retain(|&cell| !has_changed(&trial, cell) && is_common(self, cell.0));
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
