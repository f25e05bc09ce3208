//! Charts whose points are runs, beside measurements of real hardware.

use super::Headline;
use super::plot::{colour_of, plot};
use crate::lessons::Visit;
use crate::lessons::sweep::Cycles;
use crate::scenario::Scenario;
use crate::trace::Recording;
use crate::ui::state::{App, Status, Task, app};
use crate::ui::widgets::prose;
use leptos::prelude::*;
use std::collections::HashMap;
use std::rc::Rc;

const TICKS_BETWEEN_LOOKS: u32 = 2000;

/// The cycles of each scenario that has been run, by its JSON. Nothing if it did not run to its end.
type Results = HashMap<String, Option<Cycles>>;

struct Sweeping {
    waiting: Vec<(String, Scenario)>,
    recording: Option<(String, Recording)>,
    done: Results,
}

impl Sweeping {
    fn advance(&mut self) -> bool {
        if let Some((key, recording)) =
            self.recording.take_if(|(_, recording)| recording.advance(TICKS_BETWEEN_LOOKS))
        {
            let outcome = recording.into_outcome();
            self.done.insert(
                key,
                outcome
                    .journal
                    .findings
                    .is_empty()
                    .then_some(Cycles { all: outcome.totals.cycles, longest: outcome.longest_warp }),
            );
        } else if let Some((key, scenario)) = self.waiting.pop_if(|_| self.recording.is_none()) {
            match scenario.propose(true).and_then(|proposal| proposal.scenario.job(proposal.program)) {
                Ok(job) => self.recording = Some((key, Recording::new(Rc::new(job), None))),
                Err(_) => _ = self.done.insert(key, None),
            }
        }
        self.waiting.is_empty() && self.recording.is_none()
    }
}

/// A point's scenario, with the student's edits in it, under its key.
fn scenario_of(app: App, point: &Visit) -> Option<(String, Scenario)> {
    let (scenario, _) = app.edited(point).ok()?;
    Some((serde_json::json!(scenario).to_string(), scenario))
}

#[component]
pub fn Charts() -> impl IntoView {
    let app = app();
    let (results, task) = (app.run.swept, Task::new());
    // Nothing while no sweep is under way. Otherwise its runs, left and in all.
    let (progress, cancelled) = (RwSignal::new(None::<(usize, usize)>), RwSignal::new(false));
    let points = Memo::new(move |last: Option<&Vec<(Visit, String, Scenario)>>| {
        let Some(visit) = app.doc.visit.get().filter(|_| app.run.status.get() == Status::Current) else {
            return last.cloned().unwrap_or_default();
        };
        let points = visit.page().sweeps.iter().flat_map(|sweep| sweep.points(&visit));
        points
            .filter_map(|point| scenario_of(app, &point).map(|(key, scenario)| (point, key, scenario)))
            .collect()
    });
    let start = move || {
        let mut seen = std::collections::HashSet::new();
        let missing = points
            .get()
            .into_iter()
            .filter(|(_, key, _)| !results.read_untracked().contains_key(key) && seen.insert(key.clone()));
        let mut waiting: Vec<_> = missing.map(|(_, key, scenario)| (key, scenario)).collect();
        waiting.reverse();
        let all = waiting.len();
        let publish = move |sweeping: &mut Sweeping, left: Option<usize>| {
            if !sweeping.done.is_empty() {
                results.update(|results| results.extend(sweeping.done.drain()));
            }
            progress.set(left.map(|left| (left, all)));
            true
        };
        cancelled.set(false);
        let paused = move |sweeping: &mut Sweeping| publish(sweeping, Some(sweeping.waiting.len()));
        task.run(
            Sweeping { waiting, recording: None, done: Results::new() },
            Sweeping::advance,
            paused,
            move |mut sweeping| _ = publish(&mut sweeping, None),
        );
    };
    Effect::new(start);
    let cancel = move |_| {
        task.cancel();
        progress.set(None);
        cancelled.set(true);
    };
    let sweeps = Memo::new(move |_| {
        app.doc.visit.with(|visit| visit.as_ref().map_or(0, |visit| visit.page().sweeps.len()))
    });
    let plot = move |index: usize| {
        let drawn = Memo::new(move |_| {
            let visit = app.doc.visit.get()?;
            let cycles = |point: &Visit| {
                *results.read().get(&points.read().iter().find(|known| known.0 == *point)?.1)?
            };
            Some((visit.page().sweeps.get(index)?.chart(&visit, &cycles), visit))
        });
        move || drawn.get().map(|(chart, visit)| plot(&visit.page().sweeps[index], &chart, &visit))
    };
    let rivals = move || app.doc.visit.with(|visit| visit.as_ref().map_or(&[][..], Visit::rivals));
    let words = Memo::new(move |_| {
        app.doc
            .visit
            .with(|visit| visit.as_ref()?.page().sweeps.first().map(|sweep| (sweep.headline, sweep.footnote)))
            .unwrap_or_default()
    });
    let account =
        Signal::derive(move || (words.get().0.into(), "Click a point to open that run.".into(), false));
    let key = |(rival, &(_, label)): (usize, &(&str, &'static str))| {
        view! {
            <span>
                <i class=format!("busy {}", colour_of(rival)) />
                {label}
            </span>
        }
    };
    view! {
        <div class="views charts">
            <Headline account />
            <p class="legend" class:hidden=move || rivals().is_empty()>
                {move || rivals().iter().enumerate().skip(1).map(key).collect_view()}
                <span>
                    <svg viewBox="0 0 30 10">
                        <path d="M0 5h30" />
                        <circle cx="15" cy="5" r="3.5" />
                    </svg>
                    "this model"
                </span>
                <span>
                    <svg viewBox="0 0 30 10" class="measured">
                        <path d="M0 5h30" />
                        <rect x="11.5" y="1.5" width="7" height="7" />
                    </svg>
                    "measured on an H100"
                </span>
                <span>
                    <svg viewBox="0 0 30 10">
                        <path class="claim" d="M0 5h30" />
                    </svg>
                    "claimed by the case study"
                </span>
                <span>"◆ break-even"</span>
            </p>
            <div class="plots">
                <For each=move || 0..sweeps.get() key=|&index| index children=plot />
            </div>
            <Show when=move || progress.get().is_some()>
                <div class="banner">
                    <p>
                        {move || {
                            progress
                                .get()
                                .map(|(left, all)| format!("Running the model: {} of {all} runs", all - left))
                        }}
                    </p>
                    <progress
                        aria-label="Progress"
                        value=move || progress.get().map(|(left, all)| 1.0 - left as f64 / all as f64)
                    />
                    <button on:click=cancel>"Cancel"</button>
                </div>
            </Show>
            <Show when=move || cancelled.get()>
                <div class="banner">
                    <p>"Some of the model's points are missing."</p>
                    <button on:click=move |_| untrack(start)>"Run the rest"</button>
                </div>
            </Show>
            <p class="whole-run">{move || prose(words.get().1)}</p>
        </div>
    }
}
