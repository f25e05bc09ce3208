//! A finished recording, and where the user stands in it.

use super::batch::Entrant;
use super::request::StageLook;
use crate::diagnostic::SourceLine;
use crate::document::{Asked, RunPlace};
use crate::figure::wanted::RightResults;
use crate::lessons::measures::{self, Answer};
use crate::lessons::{FillIn, Show, Visit};
use crate::trace::{Clock, Moment, Trace};
use std::collections::BTreeSet;
use std::rc::Rc;

pub struct Run {
    pub entrants: Vec<Entrant>,
    /// Which of them is the draft's.
    pub own: usize,
    /// What the draft, if it is an exercise, should give.
    pub right: Option<RightResults>,
    pub visit: Option<Visit>,
    /// What to say beside each finding, so that nobody is blamed for a guess.
    pub caveat: Option<String>,
    /// Positions are cycles, and all the entrants move.
    pub is_racing: bool,
    pub position: u64,
    /// For each entrant, once it has been sought.
    pub moments: Vec<Option<Moment>>,
}

impl Run {
    pub fn trace(&self) -> &Rc<Trace> {
        &self.entrants[self.own].trace
    }

    pub fn moment(&self) -> Option<&Moment> {
        self.moments[self.own].as_ref()
    }

    pub fn races_in(&self, look: &StageLook) -> bool {
        look.show == Show::Race && self.entrants.len() > 1
    }

    pub fn last_position(&self) -> u64 {
        if !self.is_racing {
            return self.trace().end.steps;
        }
        self.entrants
            .iter()
            .map(|entrant| entrant.trace.end.cycles)
            .max()
            .unwrap_or(0)
    }

    /// Of a step of one of its runs.
    pub fn position_of(&self, trace: &Trace, step: u64) -> u64 {
        if self.is_racing {
            trace
                .reader()
                .after(Clock::Steps, step.min(trace.end.steps))
                .0
                .cycles
        } else {
            step
        }
    }

    /// The entrants that move, each with its step at the position.
    pub fn steps(&self) -> Vec<(usize, u64)> {
        if !self.is_racing {
            return vec![(self.own, self.position)];
        }
        let steps = self
            .entrants
            .iter()
            .map(|entrant| entrant.trace.step_of_cycle(self.position));
        steps.enumerate().collect()
    }

    /// A cycle of a race is kept as a place in the first run that lasts that long.
    pub fn place(&self) -> RunPlace {
        let is_there = |moment: &Option<Moment>| {
            moment
                .as_ref()
                .is_some_and(|moment| moment.tally.cycles == self.position)
        };
        let holder = if self.is_racing {
            self.moments.iter().position(is_there)
        } else {
            None
        };
        let at = self.moments[holder.unwrap_or(self.own)]
            .as_ref()
            .and_then(Moment::bookmark);
        RunPlace {
            program: None,
            warp: self.trace().followed,
            at,
            run: at.and(holder),
        }
    }

    pub fn fill_in(&self, look: &StageLook) -> Option<&FillIn> {
        match look.asked {
            Some(Asked::ByPage) => self.visit.as_ref()?.page().fill_in.as_ref(),
            _ => None,
        }
    }

    /// Where a run starts: at 0 or, for a row to fill in, with the rows before it written.
    pub fn first_step(&self, look: &StageLook) -> u64 {
        let trace = self.trace();
        let region = self
            .fill_in(look)
            .and_then(|fill_in| trace.job().region_named(&fill_in.buffer));
        match region {
            Some(region) if look.is_veiled => {
                trace.history.step_before_writing(region).unwrap_or(0)
            }
            _ => 0,
        }
    }

    pub fn answer(&self, look: &StageLook) -> Option<Answer> {
        let trace = self.trace();
        match look.asked.as_ref()? {
            Asked::ByMoment(measure) => measures::measure(measure, trace, trace.goal_step),
            Asked::ByPage => self.visit.as_ref()?.page().question.as_ref()?.answer(trace),
        }
    }

    /// A breakpoint on a line without instructions, such as `} else {`, stops at the next that has some.
    pub fn stopping_lines(&self, breakpoints: &BTreeSet<SourceLine>) -> BTreeSet<SourceLine> {
        let code = &self.trace().job().program.code;
        let next_with_code = |&wanted: &SourceLine| {
            code.iter()
                .map(|instruction| instruction.line)
                .filter(|&line| line.file == wanted.file && line >= wanted)
                .min()
        };
        breakpoints.iter().filter_map(next_with_code).collect()
    }
}
