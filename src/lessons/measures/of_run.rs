//! The measures that are read off the recorded run.

use super::Answer;
use crate::figure::array::shown_indices;
use crate::machine::Action;
use crate::trace::{Clock, Search, Stop, Trace};
use std::rc::Rc;

pub fn first_step(trace: &Rc<Trace>, action: Action) -> Option<u64> {
    Search::new(trace.clone(), Stop::Action(action), 0, true).finish()
}

pub fn busy_slots(trace: &Rc<Trace>) -> Option<Answer> {
    Answer::at_end(trace, trace.outcome.totals.busy_slots)
}

/// Of the followed warp. Its last cycle shows the clock at that number.
pub fn cycles(trace: &Rc<Trace>) -> Option<Answer> {
    let (tally, _) = trace.reader().after(Clock::Cycles, trace.end.cycles);
    Answer::at(tally.steps, tally.cycles)
}

/// Summed over all warps.
pub fn idle_slots(trace: &Rc<Trace>) -> Option<Answer> {
    let lanes = trace.job().warp_size;
    // From the end, so that of equals the first is taken.
    let idlest = trace
        .by_warp
        .iter()
        .enumerate()
        .rev()
        .max_by_key(|(_, totals)| totals.idle_slots(lanes))
        .map(|(warp, _)| warp as u32);
    Some(Answer {
        warp: idlest,
        ..Answer::at_end(trace, trace.outcome.totals.idle_slots(lanes))?
    })
}

/// The n of "1/n of peak".
pub fn slots_per_busy_slot(trace: &Rc<Trace>) -> Option<Answer> {
    let totals = trace.outcome.totals;
    Answer::at_end(
        trace,
        (totals.slots(trace.job().warp_size) + totals.busy_slots / 2)
            .checked_div(totals.busy_slots)?,
    )
}

pub fn warps(trace: &Rc<Trace>) -> Option<Answer> {
    Some(Answer {
        warp: Some(trace.by_warp.len() as u32 - 1),
        ..Answer::at(1, trace.outcome.warps)?
    })
}

pub fn split_warps(trace: &Rc<Trace>) -> Option<Answer> {
    Answer::at(
        first_step(trace, Action::Split).unwrap_or(trace.end.steps),
        trace.outcome.split_warps,
    )
}

pub fn deepest_stack(trace: &Rc<Trace>) -> Option<Answer> {
    let (depth, step) = trace.deepest_stack;
    Answer::at(step, depth as i128)
}

/// The lanes that run the first `doWork`.
pub fn first_workers(trace: &Rc<Trace>) -> Option<Answer> {
    let step = first_step(trace, Action::Work)?;
    let event = trace.reader().after(Clock::Steps, step).1?;
    Answer::at(step, event.mask.count_ones())
}

/// The lanes that say yes at the next split or the next vote.
pub fn yeses_after(trace: &Rc<Trace>, action: Action, from: u64) -> Option<Answer> {
    let step = Search::new(trace.clone(), Stop::Action(action), from, true).finish()?;
    let event = trace.reader().after(Clock::Steps, step).1?;
    Answer::at(step, event.bits.count_ones())
}

/// At the end of the run.
pub fn element(trace: &Rc<Trace>, buffer: &str, index: u32) -> Option<Answer> {
    let region = trace.job().region_named(buffer)?;
    let ty = trace.job().region(region)?.element;
    if ty.is_float() {
        return None;
    }
    let bits = trace.outcome.memory.element(region, ty, index)?;
    Answer::at_end(trace, ty.integer(bits))
}

pub fn passes(trace: &Rc<Trace>) -> Option<Answer> {
    Some(Answer {
        value: trace.end.passes.into(),
        ..cycles(trace)?
    })
}

pub fn rounds(trace: &Rc<Trace>) -> Option<Answer> {
    Answer::at_end(trace, trace.end.rounds)
}

/// Explained at the cycle in which the wait reaches that length.
pub fn longest_wait(trace: &Rc<Trace>) -> Option<Answer> {
    let longest = trace.end.longest_wait();
    let mut low = 0;
    let mut high = trace.end.cycles;
    while low < high {
        let middle = low.midpoint(high);
        if trace.reader().after(Clock::Cycles, middle).0.longest_wait() < longest {
            low = middle + 1
        } else {
            high = middle
        }
    }
    Answer::at(trace.step_of_cycle(low.max(1)), longest)
}

/// Explained by the step after the split, in which the first idle slots appear.
pub fn idle_on_first_path(trace: &Rc<Trace>) -> Option<Answer> {
    let yeses = yeses_after(trace, Action::Split, 0)?;
    Some(Answer {
        value: i128::from(trace.job().warp_size) - yeses.value,
        step: trace.end.steps.min(yeses.step + 1),
        ..yeses
    })
}

/// Of a run whose picture has a network.
pub fn work(trace: &Rc<Trace>) -> Option<Answer> {
    Answer::at_end(trace, trace.history.work_after(u64::MAX)?.operations)
}

pub fn critical_path(trace: &Rc<Trace>) -> Option<Answer> {
    Answer::at_end(trace, trace.history.work_after(u64::MAX)?.critical_path)
}

/// The writes to a buffer's first element, after the one that fills it.
pub fn rewrites(trace: &Rc<Trace>, buffer: &str) -> Option<Answer> {
    let writes = trace.history.writes(trace.job().region_named(buffer)?, 0)?;
    Answer::at_end(trace, writes.len().saturating_sub(1) as u64)
}

/// The followed warp's lanes that do not write a buffer in the last phase in which any does.
pub fn idle_in_last_round(trace: &Rc<Trace>, buffer: &str) -> Option<Answer> {
    let region = trace.job().region_named(buffer)?;
    let shown = shown_indices(trace);
    let last_phases: Vec<u32> = shown
        .map_while(|index| trace.history.writes(region, index))
        .map(|writes| writes.last().map_or(0, |write| write.phase))
        .collect();
    let last = *last_phases.iter().max()?;
    let idle = last_phases.iter().filter(|&&phase| phase < last).count();
    let end = *trace
        .history
        .phase_ends
        .get(last.checked_sub(1)? as usize)?;
    let split = Search::new(trace.clone(), Stop::Action(Action::Split), end, false).finish();
    Some(Answer {
        value: idle as i128,
        step: split.unwrap_or(end),
        warp: None,
    })
}
