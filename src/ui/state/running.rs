//! Compiling the draft and recording its run, without holding up the page.

use super::batch::{Batch, Entry};
use super::{App, Status, change};
use crate::lessons::Show;
use crate::machine::{Job, WarpId};
use crate::scenario::Scenario;
use crate::trace::{Clock, Goal};
use crate::ui::browser;
use leptos::prelude::*;
use leptos::task::spawn_local;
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
            let position = self.run.position.get_untracked();
            let goal = Goal::Step(if position > 0 && position == untrack(|| self.last_position()) {
                u64::MAX
            } else {
                position
            });
            let warp = untrack(|| self.of_trace(|trace| trace.followed));
            self.compile_and_run(
                &self.doc.draft.get_untracked(),
                BTreeSet::new(),
                Place { warp, goal, run: None },
            );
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
    pub(super) fn compile_and_run(self, scenario: &Scenario, guessed: BTreeSet<String>, place: Place) {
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
            Ok(job) => self.record(Rc::new(job), place),
            Err(_) => change(self.run.status, Status::Stale),
        }
    }

    /// Follows another warp of the same run.
    pub fn follow(self, warp: WarpId, goal: Goal) {
        self.pause();
        let is_current = self.run.status.get_untracked() != Status::Stale;
        if let Some(trace) = self.run.trace.get_untracked().filter(|_| is_current) {
            self.record(trace.outcome.job.clone(), Place { warp, goal, run: None });
        }
    }

    pub fn cancel_run(self) {
        self.run.cancelling.set_value(true);
    }

    /// A race is fair only if all of a lesson's rivals count cycles as the draft does.
    fn under_same_model(self, mut rival: Scenario) -> Scenario {
        (rival.cost, rival.warp_size) = self.doc.draft.with_untracked(|draft| (draft.cost, draft.warp_size));
        rival
    }

    /// The lesson's rivals in their own order, or else the pinned runs before the draft.
    fn entries(self, job: Rc<Job>) -> Vec<Entry> {
        let entry = |label: &str, scenario| Entry {
            label: label.into(),
            scenario: Rc::new(scenario),
            choice: None,
            pin: None,
            job: None,
        };
        let own = Entry { job: Some(job), ..entry("Now", self.doc.draft.get_untracked()) };
        let pinned = self.doc.pinned.get_untracked().into_iter().enumerate();
        let pinned = pinned.map(|(pin, scenario)| Entry {
            pin: Some(pin),
            ..entry(&scenario.title.clone().unwrap_or("Pinned".into()), scenario)
        });
        let Some(visit) = self.doc.visit.get_untracked().filter(|visit| !visit.rivals().is_empty()) else {
            return pinned.chain([own]).collect();
        };
        let rival = |&(choice, label): &(&'static str, &str)| {
            let rival = visit.as_rival(choice).ok()?;
            let entry = if rival == visit {
                Entry { label: label.into(), ..own.clone() }
            } else {
                entry(label, self.under_same_model(self.edited(&rival).ok()?.0))
            };
            Some(Entry { choice: Some(choice), ..entry })
        };
        visit.rivals().iter().filter_map(rival).chain(pinned).collect()
    }

    fn record(self, job: Rc<Job>, place: Place) {
        let entries = self.entries(job);
        let own = entries.iter().position(|entry| entry.job.is_some()).unwrap_or(0);
        let goal_run = place.run.filter(|&run| run < entries.len()).unwrap_or(own);
        let batch =
            Batch::new(entries, self.run.entrants.get_untracked(), place.warp, (place.goal, goal_run));
        self.run.cancelling.set_value(false);
        let paused = move |batch: &mut Batch| {
            let goes_on = !self.run.cancelling.get_value() || batch.cut_short();
            self.run.status.set(if goes_on { batch.status() } else { Status::Cancelled });
            goes_on
        };
        self.run
            .recording
            .run(batch, Batch::advance, paused, move |batch| self.finish(batch, place.goal, goal_run));
    }

    fn finish(self, batch: Batch, goal: Goal, goal_run: usize) {
        let Some(own) =
            batch.done.iter().find(|entrant| entrant.entry.job.is_some()).map(|own| own.trace.clone())
        else {
            return;
        };
        let holder = batch.done.get(goal_run).map_or(own.clone(), |entrant| entrant.trace.clone());
        batch.problem.into_iter().for_each(|problem| self.notice.set(Some(problem)));
        self.run.trace.set(Some(own.clone()));
        self.run.entrants.set(if batch.done.len() > 1 { batch.done } else { Vec::new() });
        if self.run.entrants.with_untracked(Vec::is_empty) && self.view.show.get_untracked() == Show::Race {
            self.view.show.set(Show::Warp);
        }
        change(self.run.status, Status::Current);
        let is_new_input = matches!(goal, Goal::Step(_)) && untrack(|| self.open_fill_in()).is_some();
        self.seek(match goal {
            _ if !untrack(|| self.is_racing()) && (goal == Goal::Start || is_new_input) => {
                untrack(|| self.first_step())
            }
            _ if !untrack(|| self.is_racing()) => own.goal_step,
            Goal::Step(cycle) => cycle,
            _ => holder.reader().after(Clock::Steps, holder.goal_step).0.cycles,
        });
    }
}
