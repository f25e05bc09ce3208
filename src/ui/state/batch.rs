//! Recording the draft, and the runs that it races, one after another.

use super::{App, Progress};
use crate::diagnostic::Diagnostic;
use crate::lessons::race::Entry;
use crate::machine::{Job, WarpId};
use crate::scenario::sliced;
use crate::trace::{Goal, Recording, Trace};
use std::cell::Cell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Entrant {
    pub entry: Entry,
    pub trace: Rc<Trace>,
}

pub struct Batch {
    pub entries: Vec<Entry>,
    /// The draft's.
    pub job: Rc<Job>,
    pub warp: WarpId,
    pub goal: Goal,
    /// The place of the entry that the goal is in.
    pub goal_run: usize,
    pub progress: Cell<Progress>,
}

impl Batch {
    /// Nothing if it was cancelled.
    pub async fn record(&self, app: App) -> Option<Vec<Entrant>> {
        let mut done: Vec<Entrant> = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let goal = if index == self.goal_run {
                self.goal
            } else {
                Goal::Start
            };
            let is_same = |known: &&Entrant| {
                known.entry.scenario == entry.scenario && known.trace.followed == self.warp
            };
            let known = app
                .run
                .entrants
                .peek()
                .iter()
                .find(is_same)
                .map(|known| known.trace.clone());
            let trace = match known.filter(|_| !entry.is_own && goal == Goal::Start) {
                Some(trace) => trace,
                None => {
                    match if entry.is_own {
                        Ok(self.job.clone())
                    } else {
                        entry.scenario.proposed_job()
                    } {
                        Ok(job) => self.record_one(app, job, goal, &done).await?,
                        Err(error) => {
                            let message = format!(
                                "{} is left out of the race: {}",
                                entry.label, error.message
                            );
                            app.notice.set(Some(Diagnostic { message, ..error }));
                            continue;
                        }
                    }
                }
            };
            done.push(Entrant {
                entry: entry.clone(),
                trace,
            });
        }
        Some(done)
    }

    async fn record_one(
        &self,
        app: App,
        job: Rc<Job>,
        goal: Goal,
        done: &[Entrant],
    ) -> Option<Rc<Trace>> {
        let before: u64 = done
            .iter()
            .map(|entrant| entrant.trace.outcome.instructions)
            .sum();
        let mut goes_on = |recording: &mut Recording| {
            let share =
                done.len() as f64 + recording.instructions() as f64 / recording.step_limit() as f64;
            self.progress.set(Progress {
                instructions: before + recording.instructions(),
                share: share / self.entries.len() as f64,
            });
            // A single run stops where it is. A race that was cut short would mislead.
            let (is_cancelled, is_single) = (*app.run.cancelling.peek(), self.entries.len() == 1);
            if is_cancelled && is_single {
                recording.cut_short();
            }
            !is_cancelled || is_single
        };
        sliced::trace(job, (self.warp, goal), &mut goes_on).await
    }
}
