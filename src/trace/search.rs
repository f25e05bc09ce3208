//! Finding the next or the previous step of some kind, a page of the log at a time.

use super::{Clock, Event, Trace};
use crate::diagnostic::SourceLine;
use crate::machine::Action;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// Where the warp comes to another line.
    Line,
    /// Likewise, but not inside the calls that are made from this depth: so many routines, and so many
    /// inlined calls in the last of those.
    LineOver {
        routines: u16,
        inlined: usize,
    },
    /// The end of a phase of the `History`, or of one that the scrubber names.
    Phase,
    /// A branch, whether or not it splits the warp, or a vote.
    BranchOrVote,
    Action(Action),
    /// A load, a store or an atomic.
    Access,
    /// Where this lane runs.
    Lane(usize),
    /// Where the warp comes to one of these lines. A line that takes no step stops at the next.
    Breakpoint(BTreeSet<SourceLine>),
}

pub struct Search {
    trace: Rc<Trace>,
    stop: Stop,
    from: u64,
    forwards: bool,
    /// The next one to look through.
    page: Option<usize>,
    pub found: Option<u64>,
}

impl Search {
    pub fn new(trace: Rc<Trace>, stop: Stop, from: u64, forwards: bool) -> Self {
        Self {
            page: Some(trace.page_of(Clock::Steps, from)),
            trace,
            stop,
            from,
            forwards,
            found: None,
        }
    }

    /// Looks through one page. True once the search is over.
    pub fn advance(&mut self) -> bool {
        let Some(page) = self.page else { return true };
        let stops = self.stops_in(page);
        self.found = match self.forwards {
            true => stops.into_iter().find(|&step| step > self.from),
            false => stops.into_iter().rfind(|&step| step < self.from),
        };
        let next = if self.forwards {
            Some(page + 1)
        } else {
            page.checked_sub(1)
        };
        self.page = next.filter(|&next| next < self.trace.log.pages.len() && self.found.is_none());
        self.page.is_none()
    }

    pub fn finish(mut self) -> Option<u64> {
        while !self.advance() {}
        self.found
    }

    /// Searches forwards, no further than step `last`.
    pub fn up_to(mut self, last: u64) -> Option<u64> {
        while self
            .page
            .is_some_and(|page| self.trace.log.pages[page].before.steps < last)
            && !self.advance()
        {}
        self.found.filter(|&step| step <= last)
    }

    fn stops_in(&self, page: usize) -> Vec<u64> {
        let trace = &self.trace;
        if self.stop == Stop::Phase {
            let ends = &trace.history.phase_ends;
            let after = ends.partition_point(|&end| end <= self.from);
            let mut stops = ends[after.saturating_sub(2)..ends.len().min(after + 1)].to_vec();
            stops.extend(trace.phases.iter().map(|phase| phase.last_step));
            stops.sort_unstable();
            return stops;
        }
        let program = &trace.job().program;
        // Inside a call that is stepped over, the warp counts as being on the line of that call.
        let line_of = |event: &Event| match self.stop {
            Stop::LineOver { routines, inlined } if event.calls == routines => {
                let calls = || program.calls_of(event.pc);
                let outermost = calls().count().checked_sub(inlined + 1);
                let call = outermost.and_then(|place| calls().nth(place));
                call.map_or(program.at(event.pc).line, |call| call.line)
            }
            _ => program.at(event.pc).line,
        };
        // A routine that calls itself comes to one line again.
        let place_of = |event: &Event| (line_of(event), event.calls);
        let counts = |event: &&Event| match self.stop {
            Stop::Breakpoint(_) => true,
            Stop::LineOver { routines, .. } if event.calls > routines => false,
            _ => event.steps() > 0,
        };
        let before = page.checked_sub(1).filter(|_| {
            matches!(
                self.stop,
                Stop::Line | Stop::LineOver { .. } | Stop::Breakpoint(_)
            )
        });
        let mut line =
            before.and_then(|before| trace.events(before).list.iter().rfind(counts).map(place_of));
        let (mut steps, mut stops) = (trace.log.pages[page].before.steps, Vec::new());
        for event in &trace.events(page).list {
            if !counts(&event) {
                steps += event.steps();
                continue;
            }
            let arrives = line.replace(place_of(event)) != line;
            let is_stop = match &self.stop {
                Stop::Line | Stop::LineOver { .. } => arrives,
                Stop::Phase => false,
                Stop::BranchOrVote => {
                    matches!(event.action, Action::Agree | Action::Split | Action::Vote)
                }
                Stop::Action(action) => event.action == *action,
                Stop::Access => {
                    event.action.is_instruction() && program.at(event.pc).op.transfer().is_some()
                }
                Stop::Lane(lane) => event.cycles() > 0 && crate::ir::has_lane(event.mask, *lane),
                Stop::Breakpoint(lines) => arrives && lines.contains(&line_of(event)),
            };
            stops.extend(is_stop.then_some((steps + 1).min(trace.end.steps)));
            steps += event.steps();
        }
        stops
    }
}
