//! Questions of the form "predict, then run". Every answer is measured on the run.

use crate::figure::array::shown_indices;
use crate::ir::Scalar;
use crate::machine::Action;
use crate::scenario::{data, typed};
use crate::trace::{Clock, Search, Stop, Trace, Write};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub struct Question {
    pub ask: &'static str,
    /// Nothing if an edit has removed what it measures.
    pub measure: fn(&Rc<Trace>) -> Option<Answer>,
    /// Follows the answer. It must hold however the knobs are set.
    pub because: &'static str,
}

/// A row of the picture that the student writes before the run does.
pub struct FillIn {
    pub buffer: &'static str,
    /// It asks for the row as it is after at most this many writes to each cell.
    pub writes: usize,
    pub ask: &'static str,
    /// Follows the verdict. It must hold however the knobs are set.
    pub because: &'static str,
}

impl FillIn {
    /// The write that it asks for, in each of the first `most` cells that the followed warp shows.
    fn asked<'a>(&self, trace: &'a Trace, most: u32) -> Option<Vec<Option<&'a Write>>> {
        let region = trace.job().region_named(self.buffer)?;
        let mut cells = Vec::new();
        for index in shown_indices(trace).take(most as usize) {
            let Some(writes) = trace.history.writes(region, index) else {
                break;
            };
            cells.push(writes[..writes.len().min(self.writes)].last());
        }
        Some(cells)
    }

    /// What the run leaves in the first `most` cells that the followed warp shows. Nothing in a cell
    /// that it never writes.
    pub fn answers(&self, trace: &Trace, most: u32) -> Option<Vec<Option<u64>>> {
        let asked = self.asked(trace, most)?;
        Some(asked.into_iter().map(|write| Some(write?.bits)).collect())
    }

    /// The columns in which `typed` differs from the run. A cell that stays empty may be given as 0.
    pub fn mistakes(&self, trace: &Trace, typed: &[String]) -> Option<Vec<usize>> {
        let job = trace.job();
        let ty = job.region(job.region_named(self.buffer)?)?.element;
        let mut mistakes = Vec::new();
        for (column, answer) in self.answers(trace, job.warp_size)?.into_iter().enumerate() {
            let text = typed.get(column).map_or("", |text| text.trim());
            let given = match text.as_bytes() {
                [] if answer.is_none() => continue,
                [] => None,
                [letter] if ty == Scalar::I8 => Some(u64::from(*letter)),
                _ => typed::one_number(text, ty)
                    .and_then(|value| data::bits(&value, ty))
                    .ok(),
            };
            if given != answer.or(Some(0)) {
                mistakes.push(column);
            }
        }
        Some(mistakes)
    }

    /// The step at which the row is finished. Only the end shows that it stays empty.
    pub fn finished_at(&self, trace: &Trace) -> u64 {
        let asked = self.asked(trace, u32::MAX).unwrap_or_default();
        let phase = asked.into_iter().flatten().map(|write| write.phase).max();
        phase
            .and_then(|phase| trace.history.phase_ends.get(phase as usize - 1))
            .map_or(trace.end.steps, |&step| step)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub value: i128,
    /// The step that explains it.
    pub step: u64,
    /// The warp of the followed block that explains it, if not the followed one.
    pub warp: Option<u32>,
}

impl Answer {
    fn at(step: u64, value: impl Into<i128>) -> Option<Answer> {
        Some(Answer {
            value: value.into(),
            step,
            warp: None,
        })
    }
}

/// What an instructor's question can ask for: its name in a file, and on the screen.
pub const MEASURES: [(&str, &str); 7] = [
    ("cycles", "the cycles of this warp"),
    ("busy_slots", "the busy slots of the whole run"),
    ("idle_slots", "the idle slots of the whole run"),
    ("deepest_stack", "the most entries on the stack"),
    ("split_warps", "how many warps split"),
    ("next_branch", "how many lanes take the next split"),
    ("next_vote", "how many lanes say yes at the next vote"),
];

/// One of [`MEASURES`], or an element such as `out[3]` at the end. The question is asked at step `from`.
pub fn measure(name: &str, trace: &Rc<Trace>, from: u64) -> Option<Answer> {
    match name {
        "cycles" => cycles(trace),
        "busy_slots" => at_end(trace, trace.outcome.totals.busy_slots),
        "idle_slots" => idle_slots(trace),
        "deepest_stack" => deepest_stack(trace),
        "split_warps" => split_warps(trace),
        "next_branch" => yeses_after(trace, Action::Split, from),
        "next_vote" => yeses_after(trace, Action::Vote, from),
        _ => {
            let (buffer, index) = name.trim().strip_suffix(']')?.split_once('[')?;
            let answer = cell(
                trace,
                buffer.trim(),
                index.trim().parse().ok()?,
                Action::Exit,
            )?;
            Some(Answer {
                step: trace.end.steps,
                ..answer
            })
        }
    }
}

fn first(trace: &Rc<Trace>, action: Action) -> Option<u64> {
    Search::new(trace.clone(), Stop::Action(action), 0, true).finish()
}

fn at_end(trace: &Trace, value: u64) -> Option<Answer> {
    Answer::at(trace.end.steps, value)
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
        ..at_end(trace, trace.outcome.totals.idle_slots(lanes))?
    })
}

/// The n of "1/n of peak".
pub fn slots_per_busy_slot(trace: &Rc<Trace>) -> Option<Answer> {
    let totals = trace.outcome.totals;
    at_end(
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
        first(trace, Action::Split).unwrap_or(trace.end.steps),
        trace.outcome.split_warps,
    )
}

pub fn deepest_stack(trace: &Rc<Trace>) -> Option<Answer> {
    let (depth, step) = trace.deepest_stack;
    Answer::at(step, depth as i128)
}

/// The lanes that run the first `doWork`.
pub fn first_workers(trace: &Rc<Trace>) -> Option<Answer> {
    let step = first(trace, Action::Work)?;
    Answer::at(
        step,
        trace
            .reader()
            .after(Clock::Steps, step)
            .1?
            .mask
            .count_ones(),
    )
}

/// The lanes that say yes at the first split or the first vote.
pub fn first_yeses(trace: &Rc<Trace>, action: Action) -> Option<Answer> {
    yeses_after(trace, action, 0)
}

fn yeses_after(trace: &Rc<Trace>, action: Action, from: u64) -> Option<Answer> {
    let step = Search::new(trace.clone(), Stop::Action(action), from, true).finish()?;
    Answer::at(
        step,
        trace
            .reader()
            .after(Clock::Steps, step)
            .1?
            .bits
            .count_ones(),
    )
}

/// An element of a buffer at the end of the run, explained by the first event of a kind.
pub fn cell(trace: &Rc<Trace>, buffer: &str, index: u32, shown_by: Action) -> Option<Answer> {
    let region = trace.job().region_named(buffer)?;
    let ty = trace.job().region(region)?.element;
    if ty.is_float() {
        return None;
    }
    let bits = trace.outcome.memory.element(region, ty, index)?;
    Answer::at(
        first(trace, shown_by).unwrap_or(trace.end.steps),
        ty.integer(bits),
    )
}

pub fn passes(trace: &Rc<Trace>) -> Option<Answer> {
    Some(Answer {
        value: trace.end.passes.into(),
        ..cycles(trace)?
    })
}

pub fn rounds(trace: &Rc<Trace>) -> Option<Answer> {
    at_end(trace, trace.end.rounds)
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

/// Of a run whose picture has a network.
pub fn work_and_critical_path(trace: &Rc<Trace>) -> Option<[Answer; 2]> {
    let work = trace.history.work_after(u64::MAX)?;
    Some([
        at_end(trace, work.operations)?,
        at_end(trace, work.critical_path)?,
    ])
}
