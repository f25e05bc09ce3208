//! What the page is told of a whole program.

use super::stepper::Stand;
use super::timeline::{EventNote, Segment};
use crate::diagnostic::{SourceLine, Sources};
use crate::figure::drawing::Drawing;
use crate::host::{Signal, Stop};
use crate::runner::FindingNote;
use crate::trace::Account;
use serde::{Deserialize, Serialize};

/// What is there at every scale. It is also sent while the program runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgramView {
    pub segments: Vec<Segment>,
    pub launch_count: u32,
    /// The one that is being stepped.
    pub launch: Option<u32>,
    /// The first of them.
    pub findings: Vec<FindingNote>,
    pub finding_count: usize,
    /// Nothing while it runs.
    pub ending: Option<Ending>,
    /// What a run that went wrong has asked for and was not given, and a change of scheduler.
    pub notes: Vec<String>,
    /// It was cancelled or refused, so that no finding does not mean no fault.
    pub is_cut_short: bool,
    /// While the host is stepped, how many bytes it has printed.
    pub printed_so_far: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub text: String,
    pub is_clean: bool,
}

/// The stage while the host is stepped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HostView {
    pub account: Account,
    /// Its copies and kernels against time, unless there are none or too many.
    pub streams: Option<Drawing>,
    /// The innermost first.
    pub calls: Vec<CallNote>,
    /// Those in view, with the index of the first among all.
    pub events: Vec<EventNote>,
    pub first_event: usize,
    pub event_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CallNote {
    pub function: String,
    pub line: SourceLine,
    pub variables: Vec<VariableNote>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariableNote {
    pub name: String,
    pub written_type: String,
    pub value: String,
    /// Since the place before.
    pub has_changed: bool,
}

impl Ending {
    /// `stop` is nothing for a run that was cancelled, and `end` is where it stood.
    pub(super) fn new(stop: Option<&Stop>, end: &Stand, sources: &Sources) -> Self {
        let place = end.frames.first().map_or(String::new(), |frame| {
            format!(" on line {}", sources.line_of(frame.span.start))
        });
        let code = stop.and_then(Stop::exit_code).unwrap_or(0);
        let text = match stop {
            None => format!("Cancelled{place}"),
            Some(Stop::Exit(value)) if place.is_empty() => format!("`main` returned {value}"),
            Some(Stop::Exit(_)) => format!("Exit code {code}, from `exit`{place}"),
            Some(Stop::Killed(signal)) => {
                let cause = match signal {
                    Signal::Abort => "Aborted",
                    Signal::Arithmetic => "Floating point exception",
                    Signal::Segmentation => "Segmentation fault",
                };
                format!("{cause}{place}, with exit code {code}")
            }
            Some(Stop::Found | Stop::WantsInput) => format!("Stopped{place}"),
            Some(Stop::Refused(error)) => format!("Stopped{place}: {error}"),
        };
        Self {
            text,
            is_clean: stop == Some(&Stop::Exit(0)),
        }
    }
}

pub(super) fn calls(stand: &Stand, before: &Stand, sources: &Sources) -> Vec<CallNote> {
    let mut calls = Vec::new();
    for frame in &stand.frames {
        let earlier = before
            .frames
            .iter()
            .find(|it| it.function == frame.function);
        let mut variables = Vec::new();
        for variable in &frame.variables {
            variables.push(VariableNote {
                name: variable.name.clone(),
                written_type: variable.written_type.clone(),
                value: variable.value.clone(),
                has_changed: earlier.is_some_and(|it| !it.variables.contains(variable)),
            });
        }
        calls.push(CallNote {
            function: frame.function.clone(),
            line: sources.line_of(frame.span.start),
            variables,
        });
    }
    calls
}

/// Of a place before the end.
pub(super) fn account(stand: &Stand, sources: &Sources) -> Account {
    let Some(frame) = stand.frames.first() else {
        return Account {
            headline: "The host is outside `main`.".into(),
            detail: "It makes or destroys global variables.".into(),
            is_free: false,
        };
    };
    let line = sources.line_of(frame.span.start);
    let verb = match stand.statement {
        Some(_) => "Next it runs",
        None => "It is running",
    };
    Account {
        headline: format!("The host is on line {line}, in `{}`.", frame.function),
        detail: format!("{verb} `{}`", sources.excerpt(frame.span)),
        is_free: false,
    }
}
