//! What a question can ask for. Each is measured on a run.

mod of_run;
mod of_study;
mod of_traffic;

pub use of_run::first_step;

use super::mistake::unknown;
use crate::diagnostic::{Result, bail};
use crate::figure::speed::streams::Schedule;
use crate::machine::Action;
use crate::trace::Trace;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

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

    fn at_end(trace: &Trace, value: impl Into<i128>) -> Option<Answer> {
        Answer::at(trace.end.steps, value)
    }
}

/// What a lecture's question is offered: its name in a file, and on the screen.
pub const MEASURES: [(&str, &str); 7] = [
    ("cycles", "the cycles of this warp"),
    ("busy_slots", "the busy slots of the whole run"),
    ("idle_slots", "the idle slots of the whole run"),
    ("deepest_stack", "the most entries on the stack"),
    ("split_warps", "how many warps split"),
    ("next_branch", "how many lanes take the next split"),
    ("next_vote", "how many lanes say yes at the next vote"),
];

/// How a measure is taken. Each gives nothing if the run lacks what it measures.
#[derive(Clone, Copy)]
enum Method {
    Plain(fn(&Rc<Trace>) -> Option<Answer>),
    /// Of the next step of this kind: the lanes that say yes.
    Yeses(Action),
    OfBuffer(fn(&Rc<Trace>, &str) -> Option<Answer>),
    WithNumber(fn(&Rc<Trace>, u32) -> Option<Answer>),
    /// Of a whole program's copies and kernels.
    OfSchedule(fn(&Schedule) -> Option<u64>),
    /// Of a buffer, at the end.
    Element(u32),
}

/// `docs/authoring.md` says what each means.
const METHODS: &[(&str, Method)] = &[
    ("cycles", Method::Plain(of_run::cycles)),
    ("passes", Method::Plain(of_run::passes)),
    ("rounds", Method::Plain(of_run::rounds)),
    ("longest_wait", Method::Plain(of_run::longest_wait)),
    ("deepest_stack", Method::Plain(of_run::deepest_stack)),
    ("busy_slots", Method::Plain(of_run::busy_slots)),
    ("idle_slots", Method::Plain(of_run::idle_slots)),
    (
        "slots_per_busy_slot",
        Method::Plain(of_run::slots_per_busy_slot),
    ),
    ("warps", Method::Plain(of_run::warps)),
    ("split_warps", Method::Plain(of_run::split_warps)),
    ("next_branch", Method::Yeses(Action::Split)),
    ("next_vote", Method::Yeses(Action::Vote)),
    (
        "idle_on_first_path",
        Method::Plain(of_run::idle_on_first_path),
    ),
    ("first_workers", Method::Plain(of_run::first_workers)),
    ("work", Method::Plain(of_run::work)),
    ("critical_path", Method::Plain(of_run::critical_path)),
    ("rewrites", Method::OfBuffer(of_run::rewrites)),
    (
        "idle_in_last_round",
        Method::OfBuffer(of_run::idle_in_last_round),
    ),
    ("first_read_cost", Method::Plain(of_study::first_read_cost)),
    ("read_cost", Method::OfBuffer(of_traffic::read_cost)),
    ("write_cost", Method::OfBuffer(of_traffic::write_cost)),
    ("cells_written", Method::OfBuffer(of_traffic::cells_written)),
    ("later_stores", Method::OfBuffer(of_traffic::later_stores)),
    ("thread_loads", Method::Plain(of_traffic::thread_loads)),
    ("block_loads", Method::Plain(of_traffic::block_loads)),
    ("block_atomics", Method::Plain(of_traffic::block_atomics)),
    ("occupancy", Method::Plain(of_traffic::occupancy)),
    ("span", Method::OfSchedule(Schedule::span_in_bars)),
    (
        "scalar_variables",
        Method::Plain(of_study::scalar_variables),
    ),
    ("clobbered_value", Method::Plain(of_study::clobbered_value)),
    ("temporal_cycles", Method::Plain(of_study::temporal_cycles)),
    (
        "compacted_passes",
        Method::Plain(of_study::compacted_passes),
    ),
    ("warps_to_hide", Method::WithNumber(of_study::warps_to_hide)),
];

pub struct Measure {
    method: Method,
    /// A buffer's name or a number, if the method takes one.
    argument: String,
}

impl Measure {
    /// Takes `cycles`, `rewrites(out)` or `out[3]`.
    pub fn named(text: &str) -> Result<Self> {
        let text = text.trim();
        let parts = |open: char, close: char| {
            let (name, inner) = text.strip_suffix(close)?.split_once(open)?;
            Some((name.trim(), inner.trim()))
        };
        if let Some((buffer, index)) = parts('[', ']') {
            let Ok(index) = index.parse() else {
                bail!(None, "`{index}` is not an index"; "write a number, as in `{buffer}[3]`");
            };
            return Ok(Self {
                method: Method::Element(index),
                argument: buffer.into(),
            });
        }
        if text.parse::<f64>().is_ok() {
            bail!(
                None,
                "an answer is measured on the run, so it cannot be `{text}`";
                "name a measure such as `cycles`, or an element such as `out[3]`"
            );
        }
        let (name, argument) = parts('(', ')').unwrap_or((text, ""));
        let Some(&(_, method)) = METHODS.iter().find(|known| known.0 == name) else {
            return Err(unknown("measure", name, METHODS.iter().map(|it| it.0)));
        };
        let (fits, example) = match method {
            Method::OfBuffer(_) => (!argument.is_empty(), "(out)"),
            Method::WithNumber(_) => (argument.parse::<u32>().is_ok(), "(60)"),
            _ => (argument.is_empty(), ""),
        };
        if !fits {
            bail!(None, "`{text}` cannot be measured"; "write it as `{name}{example}`");
        }
        let argument = argument.into();
        Ok(Self { method, argument })
    }

    /// The one that it needs.
    pub fn buffer(&self) -> Option<&str> {
        let takes_one = matches!(self.method, Method::OfBuffer(_) | Method::Element(_));
        takes_one.then_some(&self.argument)
    }

    /// Nothing unless it is a measure of a whole program.
    pub fn of_program(&self, schedule: &Schedule) -> Option<i128> {
        match self.method {
            Method::OfSchedule(measure) => measure(schedule).map(i128::from),
            _ => None,
        }
    }

    /// The question is asked at step `from`.
    pub fn of(&self, trace: &Rc<Trace>, from: u64) -> Option<Answer> {
        match self.method {
            Method::Plain(measure) => measure(trace),
            Method::Yeses(action) => of_run::yeses_after(trace, action, from),
            Method::OfBuffer(measure) => measure(trace, &self.argument),
            Method::WithNumber(measure) => measure(trace, self.argument.parse().ok()?),
            Method::OfSchedule(_) => None,
            Method::Element(index) => of_run::element(trace, &self.argument, index),
        }
    }
}

/// Nothing for a name that is no [`Measure`], too.
pub fn measure(name: &str, trace: &Rc<Trace>, from: u64) -> Option<Answer> {
    Measure::named(name).ok()?.of(trace, from)
}
