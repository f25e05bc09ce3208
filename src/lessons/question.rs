//! Questions of the form "predict, then run". Every answer is measured on the run.

use crate::machine::Action;
use crate::trace::{Clock, Search, Stop, Trace};
use std::rc::Rc;

pub struct Question {
    pub ask: &'static str,
    /// Nothing if an edit has removed what it measures.
    pub measure: fn(&Rc<Trace>) -> Option<Answer>,
    /// Follows the answer. It must hold however the knobs are set.
    pub because: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    pub value: i128,
    /// The step that explains it.
    pub step: u64,
}

fn first(trace: &Rc<Trace>, action: Action) -> Option<u64> {
    Search::new(trace.clone(), Stop::Action(action), 0, true).finish()
}

fn at_end(trace: &Trace, value: u64) -> Option<Answer> {
    Some(Answer { value: value.into(), step: trace.end.steps })
}

/// Of the followed warp. Its last cycle shows the clock at that number.
pub fn cycles(trace: &Rc<Trace>) -> Option<Answer> {
    let (tally, _) = trace.reader().after(Clock::Cycles, trace.end.cycles);
    Some(Answer { value: tally.cycles.into(), step: tally.steps })
}

/// Summed over all warps.
pub fn idle_slots(trace: &Rc<Trace>) -> Option<Answer> {
    at_end(trace, trace.outcome.totals.idle_slots(trace.job().warp_size))
}

/// The n of "1/n of peak".
pub fn slots_per_busy_slot(trace: &Rc<Trace>) -> Option<Answer> {
    let totals = trace.outcome.totals;
    at_end(
        trace,
        (totals.slots(trace.job().warp_size) + totals.busy_slots / 2).checked_div(totals.busy_slots)?,
    )
}

pub fn warps(trace: &Rc<Trace>) -> Option<Answer> {
    Some(Answer { value: trace.outcome.warps.into(), step: 1 })
}

pub fn split_warps(trace: &Rc<Trace>) -> Option<Answer> {
    Some(Answer {
        value: trace.outcome.split_warps.into(),
        step: first(trace, Action::Split).unwrap_or(trace.end.steps),
    })
}

pub fn deepest_stack(trace: &Rc<Trace>) -> Option<Answer> {
    let (depth, step) = trace.deepest_stack;
    Some(Answer { value: depth as i128, step })
}

/// The lanes that run the first `doWork`.
pub fn first_workers(trace: &Rc<Trace>) -> Option<Answer> {
    let step = first(trace, Action::Work)?;
    Some(Answer { value: trace.reader().after(Clock::Steps, step).1?.mask.count_ones().into(), step })
}

/// The lanes that say yes at the first split or the first vote.
pub fn first_yeses(trace: &Rc<Trace>, action: Action) -> Option<Answer> {
    let step = first(trace, action)?;
    Some(Answer { value: trace.reader().after(Clock::Steps, step).1?.bits.count_ones().into(), step })
}

/// An element of a buffer, at the end of the run.
pub fn cell(trace: &Rc<Trace>, buffer: &str, index: u32) -> Option<Answer> {
    let region = trace.job().region_named(buffer)?;
    let ty = trace.job().region(region)?.element;
    let bits = trace.outcome.memory.element(region, ty, index).filter(|_| !ty.is_float())?;
    Some(Answer { value: ty.integer(bits), step: trace.end.steps })
}
