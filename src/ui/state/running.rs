//! Compiling the draft and recording its run, without holding up the page.

use super::{App, Status, change};
use crate::machine::{Job, WarpId};
use crate::scenario::Scenario;
use crate::trace::{Goal, Recording};
use crate::ui::browser;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::collections::BTreeSet;
use std::rc::Rc;

/// A source that takes longer than this to compile waits for a pause in the typing.
const QUICK_MS: f64 = 25.0;
const PAUSE_MS: u32 = 300;
const TICKS_BETWEEN_LOOKS: u32 = 2000;

impl App {
    pub(super) fn forget_run(self) {
        self.pause();
        self.run.seeking.cancel();
        self.run.proposal.set(None);
        self.run.trace.set(None);
        self.run.moment.set(None);
        self.run.position.set(0);
    }

    /// Runs the draft again, and stays at the same step, or at the end.
    pub fn rerun(self) {
        let run = move || {
            self.pause();
            let (position, trace) = (self.run.position.get_untracked(), self.run.trace.get_untracked());
            let at_end = position > 0 && trace.as_ref().is_some_and(|trace| position == trace.end.steps);
            let (warp, goal) = (
                trace.map(|trace| trace.followed).unwrap_or_default(),
                Goal::Step(if at_end { u64::MAX } else { position }),
            );
            self.compile_and_run(&self.doc.draft.get_untracked(), BTreeSet::new(), warp, goal);
        };
        if self.run.compile_time.get_value() < QUICK_MS {
            return run();
        }
        change(self.run.status, Status::Stale);
        let is_wanted = self.run.recording.begin();
        spawn_local(async move {
            browser::sleep(PAUSE_MS).await;
            is_wanted().then(run);
        });
    }

    /// `guessed` names what a link has already filled in.
    pub(super) fn compile_and_run(
        self,
        scenario: &Scenario,
        guessed: BTreeSet<String>,
        warp: WarpId,
        goal: Goal,
    ) {
        self.run.recording.cancel();
        let started = browser::now();
        let job = scenario.propose(true).and_then(|mut proposal| {
            let job = proposal.scenario.job(proposal.program.clone());
            proposal.guessed.extend(guessed);
            self.run.proposal.set(Some(proposal));
            job
        });
        self.run.compile_time.set_value(browser::now() - started);
        change(self.run.problem, job.as_ref().err().cloned());
        match job {
            Ok(job) => self.record(Rc::new(job), warp, goal),
            Err(_) => change(self.run.status, Status::Stale),
        }
    }

    /// Follows another warp of the same run.
    pub fn follow(self, warp: WarpId, goal: Goal) {
        self.pause();
        let is_current = self.run.status.get_untracked() != Status::Stale;
        if let Some(trace) = self.run.trace.get_untracked().filter(|_| is_current) {
            self.record(trace.outcome.job.clone(), warp, goal);
        }
    }

    pub fn cancel_run(self) {
        self.run.recording.cancel();
        self.run.status.set(Status::Cancelled);
    }

    /// A short run is over before this returns, so the page never shows a gap.
    fn record(self, job: Rc<Job>, warp: WarpId, goal: Goal) {
        let is_wanted = self.run.recording.begin();
        let mut recording = Recording::new(job.clone(), Some((warp, goal)));
        let advance = move |recording: &mut Recording| {
            let is_over = browser::slice(|| recording.advance(TICKS_BETWEEN_LOOKS));
            if !is_over {
                self.run.status.set(Status::Running {
                    instructions: recording.instructions(),
                    limit: recording.step_limit(),
                });
            }
            is_over
        };
        if advance(&mut recording) {
            return self.finish(recording, job);
        }
        spawn_local(async move {
            loop {
                browser::sleep(0).await;
                if !is_wanted() {
                    return;
                } else if advance(&mut recording) {
                    return self.finish(recording, job);
                }
            }
        });
    }

    fn finish(self, recording: Recording, job: Rc<Job>) {
        match recording.into_trace() {
            Ok(trace) => {
                let step = trace.goal_step;
                self.run.trace.set(Some(Rc::new(trace)));
                change(self.run.status, Status::Current);
                self.seek(step);
            }
            Err(last_to_run) => self.record(job, last_to_run, Goal::Start),
        }
    }
}
