//! Recording the draft, and the runs that it races, one after another.

use super::Status;
use crate::diagnostic::Diagnostic;
use crate::machine::{Job, WarpId};
use crate::scenario::Scenario;
use crate::trace::{Goal, Recording, Trace};
use std::collections::VecDeque;
use std::rc::Rc;

const TICKS_BETWEEN_LOOKS: u32 = 2000;

#[derive(Clone)]
pub struct Entrant {
    pub entry: Entry,
    pub trace: Rc<Trace>,
}

#[derive(Clone)]
pub struct Entry {
    pub label: String,
    pub scenario: Rc<Scenario>,
    /// The value of the lesson's knob that puts it in the editor.
    pub choice: Option<&'static str>,
    /// Its place among the pinned runs.
    pub pin: Option<usize>,
    /// Only the draft comes with its job.
    pub job: Option<Rc<Job>>,
}

pub struct Batch {
    waiting: VecDeque<Entry>,
    recording: Option<(Rc<Job>, Recording)>,
    /// The last batch's runs, which are not made again.
    known: Vec<Entrant>,
    warp: WarpId,
    /// The goal, and the place of the entry that it is for.
    goal: (Goal, usize),
    pub done: Vec<Entrant>,
    /// Why an entry was left out.
    pub problem: Option<Diagnostic>,
}

impl Batch {
    pub fn new(entries: Vec<Entry>, known: Vec<Entrant>, warp: WarpId, goal: (Goal, usize)) -> Self {
        Self { waiting: entries.into(), recording: None, known, warp, goal, done: Vec::new(), problem: None }
    }

    /// True once all are recorded.
    pub fn advance(&mut self) -> bool {
        let is_over = self.recording.as_mut().map(|(_, recording)| recording.advance(TICKS_BETWEEN_LOOKS));
        match self.recording.take_if(|_| is_over == Some(true)) {
            Some((job, recording)) => match recording.into_trace() {
                Ok(trace) => self.finish_entry(Rc::new(trace)),
                Err(last_to_run) => self.start(job, last_to_run, Goal::Start),
            },
            None if is_over.is_none() => self.start_entry(),
            None => {}
        }
        self.waiting.is_empty()
    }

    fn start_entry(&mut self) {
        let Some(entry) = self.waiting.front() else { return };
        let goal = if self.goal.1 == self.done.len() { self.goal.0 } else { Goal::Start };
        let is_same =
            |known: &&Entrant| known.entry.scenario == entry.scenario && known.trace.followed == self.warp;
        if let Some(known) =
            self.known.iter().find(is_same).filter(|_| entry.job.is_none() && goal == Goal::Start)
        {
            return self.finish_entry(known.trace.clone());
        }
        let prepare = || {
            entry
                .scenario
                .propose(true)
                .and_then(|proposal| proposal.scenario.job(proposal.program))
                .map(Rc::new)
        };
        match entry.job.clone().map_or_else(prepare, Ok) {
            Ok(job) => self.start(job, self.warp, goal),
            Err(error) => {
                self.problem = Some(Diagnostic {
                    message: format!("{} is left out of the race: {}", entry.label, error.message),
                    ..error
                });
                self.waiting.pop_front();
            }
        }
    }

    fn start(&mut self, job: Rc<Job>, warp: WarpId, goal: Goal) {
        self.recording = Some((job.clone(), Recording::new(job, Some((warp, goal)))));
    }

    fn finish_entry(&mut self, trace: Rc<Trace>) {
        self.done.extend(self.waiting.pop_front().map(|entry| Entrant { entry, trace }));
    }

    fn len(&self) -> usize {
        self.done.len() + self.waiting.len()
    }

    /// Stops a single run where it is. A race that was cut short would mislead, so that gives false.
    pub fn cut_short(&mut self) -> bool {
        let is_single = self.len() == 1;
        self.recording.as_mut().filter(|_| is_single).map(|(_, recording)| recording.cut_short()).is_some()
    }

    pub fn status(&self) -> Status {
        let (current, limit) = self
            .recording
            .as_ref()
            .map_or((0, 1), |(_, recording)| (recording.instructions(), recording.step_limit()));
        let instructions =
            current + self.done.iter().map(|entrant| entrant.trace.outcome.instructions).sum::<u64>();
        Status::Running {
            instructions,
            share: (self.done.len() as f64 + current as f64 / limit as f64) / self.len() as f64,
        }
    }
}
