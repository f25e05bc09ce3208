//! Recording the draft, and the runs that it races, one after another.

use super::reply::Progress;
use crate::diagnostic::{Diagnostic, Result};
use crate::figure::wanted::RightResults;
use crate::lessons::race::RaceEntry;
use crate::machine::{Job, WarpId};
use crate::scenario::link::ProgramPlace;
use crate::scenario::sliced::{Sliced, TICKS_BETWEEN_PAUSES};
use crate::trace::{Goal, Recording, Trace};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone)]
pub struct Entrant {
    pub entry: Rc<RaceEntry>,
    pub trace: Rc<Trace>,
}

/// Where to stand once all is recorded. In a race, a [`Goal::Step`] is a cycle.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub warp: WarpId,
    pub goal: Goal,
    /// Which run of the race the goal is in, if not the draft's.
    pub run: Option<usize>,
    /// In a whole program, if a place has been chosen.
    pub program: Option<ProgramPlace>,
}

pub struct Batch {
    pub target: Target,
    pub done: Vec<Entrant>,
    /// The run that the goal is in, once that is done.
    pub holder: Option<Rc<Trace>>,
    pub left_out: Vec<Diagnostic>,
    pub right: Option<RightResults>,
    /// An exercise's solution, which runs first.
    solving: Option<Sliced<Option<RightResults>>>,
    /// Each with whether the goal is in it.
    waiting: VecDeque<(Rc<RaceEntry>, bool)>,
    recording: Option<(Rc<Job>, Recording)>,
    /// A rival that is a whole program has to run up to its launch first.
    preparing: Option<Sliced<Result<Rc<Job>>>>,
    own_job: Rc<Job>,
    /// Of rivals that are whole programs, the launch that races.
    launch: u32,
    /// Earlier runs, of which the rivals' can serve again.
    known: Vec<Entrant>,
}

impl Batch {
    pub fn new(
        entries: &[Rc<RaceEntry>],
        own_job: Rc<Job>,
        launch: u32,
        target: Target,
        known: Vec<Entrant>,
    ) -> Self {
        let linked = target.run.filter(|&run| run < entries.len());
        let holds_goal = |index: usize| linked.map_or(entries[index].is_own, |run| run == index);
        let is_pictured = |it: &&Rc<RaceEntry>| it.is_own && it.scenario.pictures_what_is_wanted();
        let solving = entries.iter().find(is_pictured).cloned().map(|own| {
            let job = own_job.clone();
            Sliced::new(async move { own.scenario.right_results(&job).await })
        });
        Self {
            right: None,
            solving,
            target,
            done: Vec::new(),
            holder: None,
            left_out: Vec::new(),
            waiting: (0..entries.len())
                .map(|index| (entries[index].clone(), holds_goal(index)))
                .collect(),
            recording: None,
            preparing: None,
            own_job,
            launch,
            known,
        }
    }

    /// Works for a moment. True once all is done.
    pub fn advance(&mut self) -> bool {
        if let Some(solving) = &mut self.solving {
            if let Some(right) = solving.advance() {
                self.solving = None;
                self.right = right;
            }
            return false;
        }
        let Some((entry, holds_goal)) = self.waiting.front().cloned() else {
            return true;
        };
        let goal = if holds_goal {
            self.target.goal
        } else {
            Goal::Start
        };
        if let Some(preparing) = &mut self.preparing {
            if let Some(job) = preparing.advance() {
                self.preparing = None;
                self.take_up(&entry, job, goal);
            }
        } else if self.recording.is_none() {
            self.begin(&entry, goal);
        } else if let Some((job, recording)) = self
            .recording
            .take_if(|(_, recording)| recording.advance(TICKS_BETWEEN_PAUSES))
        {
            match recording.into_trace() {
                Ok(trace) => self.finish(Rc::new(trace)),
                // The run stopped before the wanted warp began.
                Err(last_to_run) => self.record(job, last_to_run, Goal::Start),
            }
        }
        self.waiting.is_empty()
    }

    fn begin(&mut self, entry: &RaceEntry, goal: Goal) {
        let warp = self.target.warp;
        if entry.is_own {
            return self.record(self.own_job.clone(), warp, goal);
        }
        let is_same = |known: &&Entrant| {
            known.entry.scenario == entry.scenario && known.trace.followed == warp
        };
        if let (Some(known), Goal::Start) = (self.known.iter().find(is_same), goal) {
            return self.finish(known.trace.clone());
        }
        let scenario = entry.scenario.clone();
        let launch = self.launch;
        self.preparing = Some(Sliced::new(
            async move { scenario.job_to_step(launch).await },
        ));
    }

    fn take_up(&mut self, entry: &RaceEntry, job: Result<Rc<Job>>, goal: Goal) {
        match job {
            Ok(job) => self.record(job, self.target.warp, goal),
            Err(error) => {
                let message = format!("{} is left out of the race: {}", entry.label, error.message);
                self.left_out.push(Diagnostic {
                    message,
                    span: None,
                    ..error
                });
                self.waiting.pop_front();
            }
        }
    }

    fn record(&mut self, job: Rc<Job>, warp: WarpId, goal: Goal) {
        self.recording = Some((job.clone(), Recording::new(job, Some((warp, goal)))));
    }

    fn finish(&mut self, trace: Rc<Trace>) {
        let Some((entry, holds_goal)) = self.waiting.pop_front() else {
            return;
        };
        if holds_goal {
            self.holder = Some(trace.clone());
        }
        self.done.push(Entrant { entry, trace });
    }

    /// Ends a single run where it is. False for anything else.
    pub fn cut_short(&mut self) -> bool {
        match &mut self.recording {
            Some((_, recording)) if self.done.len() + self.waiting.len() == 1 => {
                recording.cut_short();
                true
            }
            _ => false,
        }
    }

    pub fn progress(&self) -> Progress {
        let before: u64 = self
            .done
            .iter()
            .map(|entrant| entrant.trace.outcome.instructions)
            .sum();
        let (so_far, limit) = self.recording.as_ref().map_or((0, 1), |(_, recording)| {
            (recording.instructions(), recording.step_limit())
        });
        let runs = self.done.len() as f64 + so_far as f64 / limit as f64;
        Progress {
            instructions: before + so_far,
            host_steps: 0,
            share: runs / (self.done.len() + self.waiting.len()).max(1) as f64,
        }
    }
}
