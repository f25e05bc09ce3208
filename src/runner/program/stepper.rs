//! Finding a place in the host's run. Runs are deterministic, so going back is running again.
//!
//! A place is a number of the host's steps. What was seen at the latest statements is kept, so most
//! steps back need no run.

use crate::bytecode::Executable;
use crate::diagnostic::{SourceLine, Sources, Span};
use crate::host::{FrameView, Process, Setting, Status};
use crate::machine::Job;
use crate::scenario::program::STEPS_BETWEEN_PAUSES;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

const MOST_REMEMBERED: usize = 500;
/// A search backwards looks through so many steps first, and then through so many times more.
const FIRST_STRETCH: u64 = 4096;
const WIDENING: u64 = 64;

/// What is to be seen of the host at one place.
#[derive(Clone, Default)]
pub struct Stand {
    pub steps: u64,
    /// The innermost first.
    pub frames: Vec<FrameView>,
    pub depth: usize,
    /// The one that is about to begin, if one is.
    pub statement: Option<Span>,
    pub printed_bytes: usize,
}

impl Stand {
    pub fn of(process: &Process) -> Self {
        Self {
            steps: process.steps(),
            frames: process.frames(),
            depth: process.depth(),
            statement: process.statement(),
            printed_bytes: process.console().length(),
        }
    }
}

/// Which statements a search stops at.
#[derive(Clone, PartialEq)]
pub enum Statements {
    All,
    NoDeeperThan(usize),
    OnLines(BTreeSet<SourceLine>),
}

impl Statements {
    fn has(&self, span: Span, depth: usize, sources: &Sources) -> bool {
        match self {
            Self::All => true,
            Self::NoDeeperThan(deepest) => depth <= *deepest,
            Self::OnLines(lines) => lines.contains(&sources.line_of(span.start)),
        }
    }
}

pub enum Walk {
    To(u64),
    /// To the first of them after this place, or else to the end.
    After(u64, Statements),
    /// To the last of them before this place, or else to the program's first statement.
    Before(u64, Statements),
    /// To the launch of this number, which is made at these steps.
    ToLaunch {
        launch: u32,
        steps: u64,
    },
}

pub enum Arrival {
    OnHost(Stand),
    AtLaunch(Rc<Job>),
}

/// A walk that is under way.
pub struct Walking {
    walk: Walk,
    /// Up to here the host runs at full speed, and from here on its statements are looked at.
    start: u64,
    has_started: bool,
    /// Of a search backwards: where its stretch ends, and its latest find.
    stretch_end: u64,
    found: Option<Stand>,
}

pub struct Stepper {
    executable: Rc<Executable>,
    setting: Setting,
    process: Option<Process>,
    /// Where the run has ended, or was cancelled. No walk goes further.
    pub end: Stand,
    /// Statements that follow one another, with none left out.
    trail: VecDeque<Stand>,
}

impl Stepper {
    pub fn new(executable: Rc<Executable>, setting: Setting) -> Self {
        Self {
            executable,
            setting,
            process: None,
            end: Stand::default(),
            trail: VecDeque::new(),
        }
    }

    pub fn begin(&self, walk: Walk) -> Walking {
        let (start, stretch_end) = match walk {
            Walk::To(steps) | Walk::After(steps, _) | Walk::ToLaunch { steps, .. } => (steps, 0),
            Walk::Before(steps, Statements::OnLines(_)) => (0, steps),
            Walk::Before(steps, _) => (steps.saturating_sub(FIRST_STRETCH), steps),
        };
        Walking {
            walk,
            start,
            has_started: false,
            stretch_end,
            found: None,
        }
    }

    /// Where a walk that is given up has got to.
    pub fn abandon(&self) -> Option<Stand> {
        let process = self.process.as_ref();
        process
            .filter(|it| it.steps() < self.end.steps)
            .map(Stand::of)
    }

    /// The host's steps and the warps' instructions, so far in the latest run.
    pub fn work_done(&self) -> (u64, u64) {
        let process = self.process.as_ref();
        process.map_or((0, 0), |it| (it.steps(), it.gpu().instructions()))
    }

    /// Works for a moment.
    pub fn advance(&mut self, walking: &mut Walking) -> Option<Arrival> {
        if !walking.has_started {
            if let Some(stand) = self.known(&walking.walk) {
                return Some(Arrival::OnHost(stand));
            }
            walking.has_started = self.go_to_start(walking);
            return None;
        }
        let process = self.process.as_mut()?;
        match &walking.walk {
            Walk::To(_) => Some(Arrival::OnHost(Stand::of(process))),
            Walk::ToLaunch { launch, .. } => {
                match process.advance_to_launch(*launch, STEPS_BETWEEN_PAUSES) {
                    Status::Running => None,
                    _ => Some(match process.gpu().job() {
                        Some(job) => Arrival::AtLaunch(job),
                        None => Arrival::OnHost(self.end.clone()),
                    }),
                }
            }
            Walk::After(_, wanted) => {
                let found = self.look_on(wanted);
                let at_end = || self.is_past(self.end.steps).then(|| self.end.clone());
                at_end().or(found).map(Arrival::OnHost)
            }
            Walk::Before(..) => self.look_back(walking).map(Arrival::OnHost),
        }
    }

    /// What needs no run.
    fn known(&self, walk: &Walk) -> Option<Stand> {
        let sources = &self.executable.program.sources;
        let is_among = |stand: &Stand, wanted: &Statements| {
            let span = stand.statement;
            span.is_some_and(|span| wanted.has(span, stand.depth, sources))
        };
        let mut trail = self.trail.iter();
        let found = match walk {
            Walk::To(steps) | Walk::After(steps, _) if *steps >= self.end.steps => Some(&self.end),
            Walk::To(steps) => trail.find(|stand| stand.steps == *steps),
            Walk::After(steps, wanted) if self.trail.front()?.steps <= *steps => {
                trail.find(|stand| stand.steps > *steps && is_among(stand, wanted))
            }
            Walk::Before(steps, wanted) if self.trail.back()?.steps >= *steps => {
                trail.rfind(|stand| stand.steps < *steps && is_among(stand, wanted))
            }
            _ => None,
        };
        found.cloned()
    }

    /// True once it is there.
    fn go_to_start(&mut self, walking: &Walking) -> bool {
        self.process.take_if(|it| it.steps() > walking.start);
        let process = self.process.get_or_insert_with(|| {
            Process::new(self.executable.clone(), &self.setting).expect("it has started before")
        });
        let status = process.advance_to(walking.start, STEPS_BETWEEN_PAUSES);
        if status == Status::Running {
            return false;
        }
        // A long copy counts as many steps, so the process may have passed the start.
        let steps = process.steps();
        let is_trail_whole = self.trail.back().is_some_and(|last| last.steps == steps);
        if !is_trail_whole {
            self.trail = VecDeque::from([Stand::of(process)]);
        }
        true
    }

    fn is_past(&self, steps: u64) -> bool {
        let process = self.process.as_ref();
        process.is_none_or(|process| process.steps() >= steps || process.end().is_some())
    }

    /// Runs for a moment, or up to the next of these statements.
    fn look_on(&mut self, wanted: &Statements) -> Option<Stand> {
        let sources = &self.executable.program.sources;
        let process = self.process.as_mut()?;
        let is_wanted = |span, depth| wanted.has(span, depth, sources);
        let status = process.advance_until(STEPS_BETWEEN_PAUSES, &is_wanted);
        if *wanted != Statements::All {
            self.trail.clear();
        }
        if status != Status::Paused {
            return None;
        }
        let stand = Stand::of(process);
        if self.trail.len() == MOST_REMEMBERED {
            self.trail.pop_front();
        }
        self.trail.push_back(stand.clone());
        Some(stand)
    }

    fn look_back(&mut self, walking: &mut Walking) -> Option<Stand> {
        let Walk::Before(before, wanted) = &walking.walk else {
            return None;
        };
        let found = self.look_on(wanted).filter(|stand| stand.steps < *before);
        walking.found = found.or(walking.found.take());
        if !self.is_past(walking.stretch_end) {
            return None;
        }
        if walking.found.is_none() && walking.start == 0 {
            *walking = self.begin(Walk::After(0, Statements::All));
        } else if walking.found.is_none() {
            let stretch = (before - walking.start).saturating_mul(WIDENING);
            walking.stretch_end = walking.start;
            walking.start = before.saturating_sub(stretch);
            walking.has_started = false;
        }
        walking.found.take()
    }
}
