//! Compiling the draft and recording its run, without holding up the page.

use super::batch::Batch;
use super::{App, Entrant, Status};
use crate::lessons::{Show, race};
use crate::machine::{Job, WarpId};
use crate::scenario::Scenario;
use crate::scenario::sliced::Sliced;
use crate::trace::{Clock, Goal};
use crate::ui::reactive::spawn;
use crate::ui::{browser, pace};
use std::collections::BTreeSet;
use std::rc::Rc;

/// A source that takes longer than this to compile waits for a pause in the typing.
const QUICK_MS: f64 = 25.0;
const PAUSE_MS: u32 = 300;

/// Where to stand once the run is recorded. In a race, a [`Goal::Step`] is a cycle.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub warp: WarpId,
    pub goal: Goal,
    /// Which run of the race the goal is in, if not the draft's.
    pub run: Option<usize>,
}

impl App {
    pub(super) fn forget_run(self) {
        self.pause();
        self.run.seeking.cancel();
        self.run.queue.clear();
        self.run.proposal.set(None);
        self.run.trace.set(None);
        self.run.moment.set(None);
        self.run.entrants.set(Vec::new());
        self.run.standings.set(Vec::new());
        self.run.position.set(0);
    }

    /// Runs the draft again, and stays at the same step, or at the end.
    pub fn rerun(self) {
        let run = move || {
            self.pause();
            let position = self.run.position.get();
            let goal = Goal::Step(if position > 0 && position == self.last_position() {
                u64::MAX
            } else {
                position
            });
            let warp = self.of_trace(|trace| trace.followed);
            self.compile_and_run(
                &self.doc.draft.get(),
                BTreeSet::new(),
                Place {
                    warp,
                    goal,
                    run: None,
                },
            );
        };
        if self.run.compile_time.get() < QUICK_MS {
            return run();
        }
        self.run.status.change(Status::Stale);
        let is_wanted = self.run.recording.begin();
        spawn(async move {
            browser::sleep(PAUSE_MS).await;
            is_wanted().then(run);
        });
    }

    /// `guessed` names what a link has already filled in.
    pub(super) fn compile_and_run(
        self,
        scenario: &Scenario,
        guessed: BTreeSet<String>,
        place: Place,
    ) {
        self.run.recording.cancel();
        let started = browser::now();
        let job = scenario.propose(true).and_then(|mut proposal| {
            let job = proposal.scenario.job(proposal.program.clone());
            proposal.guessed.extend(guessed);
            self.run.proposal.set(Some(proposal));
            job
        });
        self.run.compile_time.set(browser::now() - started);
        self.run.problem.change(job.as_ref().err().cloned());
        match job {
            Ok(job) => self.record(Rc::new(job), place),
            Err(_) => self.run.status.change(Status::Stale),
        }
    }

    /// Follows another warp of the same run.
    pub fn follow(self, warp: WarpId, goal: Goal) {
        self.pause();
        if let Some(job) = self
            .run
            .job
            .get()
            .filter(|_| self.run.status.get() != Status::Stale)
        {
            self.record(
                job,
                Place {
                    warp,
                    goal,
                    run: None,
                },
            );
        }
    }

    pub fn cancel_run(self) {
        self.run.queue.clear();
        self.run.cancelling.set(true);
    }

    fn record(self, job: Rc<Job>, Place { warp, goal, run }: Place) {
        let edited = |rival: &_| self.edited(rival).ok().map(|edited| edited.0);
        let entries = race::entries(
            &self.doc.draft.read(),
            self.doc.visit.get().as_ref(),
            &self.doc.pinned.read(),
            &edited,
        );
        self.run.job.set(Some(job.clone()));
        let own = entries.iter().position(|entry| entry.is_own).unwrap_or(0);
        let goal_run = run.filter(|&run| run < entries.len()).unwrap_or(own);
        let batch = Rc::new(Batch {
            entries,
            job,
            warp,
            goal,
            goal_run,
            progress: Default::default(),
        });
        let watched = batch.clone();
        self.run.cancelling.set(false);
        let work = async move {
            match batch.record(self).await {
                Some(done) => self.finish(done, goal, goal_run),
                None => self.run.status.set(Status::Cancelled),
            }
        };
        let report = move || {
            self.run.progress.set(watched.progress.get());
            self.run.status.change(Status::Running);
        };
        self.run
            .recording
            .run_sliced(Sliced::new(work), Box::new(report));
    }

    fn finish(self, done: Vec<Entrant>, goal: Goal, goal_run: usize) {
        let Some(own) = done
            .iter()
            .find(|entrant| entrant.entry.is_own)
            .map(|own| own.trace.clone())
        else {
            return;
        };
        let holder = done
            .get(goal_run)
            .map_or(own.clone(), |entrant| entrant.trace.clone());
        if self.run.trace.peek().is_none() {
            pace::spread_over_frames();
        }
        self.run.trace.set(Some(own.clone()));
        self.run
            .entrants
            .set(if done.len() > 1 { done } else { Vec::new() });
        if self.run.entrants.read().is_empty() && self.view.show.get() == Show::Race {
            self.view.show.set(Show::Warp);
        }
        self.run.status.change(Status::Current);
        let is_new_input = matches!(goal, Goal::Step(_)) && self.open_fill_in().is_some();
        self.seek(match goal {
            _ if !self.is_racing() && (goal == Goal::Start || is_new_input) => self.first_step(),
            _ if !self.is_racing() => own.goal_step,
            Goal::Step(cycle) => cycle,
            _ => {
                holder
                    .reader()
                    .after(Clock::Steps, holder.goal_step)
                    .0
                    .cycles
            }
        });
    }
}
