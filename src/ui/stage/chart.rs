//! Charts whose points are runs, beside measurements of real hardware.

use super::Headline;
use crate::figure::chart::{BOTTOM, Chart, HEIGHT, LEFT, RIGHT, Series, TOP, WIDTH};
use crate::figure::race::show_saving;
use crate::lessons::{Show, Sweep, Visit};
use crate::scenario::Scenario;
use crate::trace::Recording;
use crate::ui::state::{App, Status, Task, app};
use crate::words::{grouped, list};
use leptos::prelude::*;
use std::collections::HashMap;
use std::rc::Rc;

const TICKS_BETWEEN_LOOKS: u32 = 2000;

/// The cycles of each scenario that has been run, by its JSON. Nothing if it did not run to its end.
type Results = HashMap<String, Option<u64>>;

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
            self.done.insert(key, outcome.journal.findings.is_empty().then_some(outcome.totals.cycles));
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
    let account = Signal::derive(move || {
        let baseline = rivals().first().map_or(String::new(), |baseline| baseline.1.to_lowercase());
        (
            format!("Saving over {baseline}, with voting counted."),
            "Click a point to open that run.".into(),
            false,
        )
    });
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
            <p class="legend">
                {move || rivals().iter().enumerate().skip(1).map(key).collect_view()} <span>
                    <svg viewBox="0 0 30 10">
                        <path d="M0 5h30" />
                        <circle cx="15" cy="5" r="3.5" />
                    </svg>
                    "this model"
                </span> <span>
                    <svg viewBox="0 0 30 10" class="measured">
                        <path d="M0 5h30" />
                        <rect x="11.5" y="1.5" width="7" height="7" />
                    </svg>
                    "measured on an H100"
                </span> <span>
                    <svg viewBox="0 0 30 10">
                        <path class="claim" d="M0 5h30" />
                    </svg>
                    "claimed by the case study"
                </span> <span>"◆ break-even"</span>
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
            <p class="whole-run">
                "The model and the H100 each run one warp, with no latency hidden. The model counts one cycle for each instruction, and no memory delay. The case study's records and paths are not known, so its claims are levels, not points."
            </p>
        </div>
    }
}

/// Blue and orange stay the paths' own.
fn colour_of(rival: usize) -> &'static str {
    ["together", "p3", "p5", "p2"][rival % 4]
}

fn plot(sweep: &'static Sweep, chart: &Chart, visit: &Visit) -> impl IntoView + use<> {
    let (app, ticks, rivals) = (app(), chart.y_ticks(), visit.rivals());
    let y = |value: f64| Chart::y(value, &ticks);
    let chosen = rivals
        .iter()
        .position(|rival| visit.as_rival(rival.0).is_ok_and(|rival| rival == *visit))
        .unwrap_or(0);
    let level = |class: &'static str, value: f64| view! { <path class=class d=format!("M{LEFT} {}H{RIGHT}", y(value)) /> };
    let line = |series: &Series| {
        let ((choice, label), source) =
            (rivals[series.rival], if series.is_measured { "H100" } else { "model" });
        let point = |&(value, saving): &(f64, f64)| {
            let open = move || {
                let opened = app
                    .doc
                    .visit
                    .get_untracked()
                    .map(|visit| app.turn_to(sweep.point(&visit, choice, value as u32)?));
                opened.into_iter().flatten().for_each(|()| app.show(Show::Race));
            };
            let name = format!(
                "{label}, {source}, at {}{}: saves {}",
                grouped(value as u64),
                sweep.unit,
                show_saving(saving)
            );
            view! {
                <g
                    class="point"
                    role="button"
                    tabindex="0"
                    aria-label=name.clone()
                    transform=format!("translate({} {})", chart.x(value), y(saving))
                    on:click=move |_| open()
                    on:keydown=move |event| _ = (event.key() == "Enter").then(open)
                >
                    <title>{name.clone()}</title>
                    <rect
                        x="-3.75"
                        y="-3.75"
                        width="7.5"
                        height="7.5"
                        rx=if series.is_measured { 0 } else { 4 }
                    />
                </g>
            }
        };
        let corners: Vec<String> = series
            .points
            .iter()
            .map(|&(value, saving)| format!("{},{}", chart.x(value), y(saving)))
            .collect();
        let diamond = |&value: &f64| view! { <path class="even" d=format!("M{} {}l6 6-6 6-6-6z", chart.x(value), y(0.0) - 6.0) /> };
        view! {
            <g
                class=format!("series {}", colour_of(series.rival))
                class:measured=series.is_measured
                class:aside=chosen != 0 && chosen != series.rival
            >
                <polyline points=corners.join(" ") />
                {series.break_even.iter().map(diamond).collect_view()}
                {series.points.iter().map(point).collect_view()}
            </g>
        }
    };
    let verdict = |series: &Series| {
        let (source, places) = (
            if series.is_measured { "On the H100" } else { "In the model" },
            series.break_even.iter().map(|value| format!("{value:.0}")),
        );
        let text = match series.points.first() {
            None if series.is_measured => "nothing was measured with these settings".into(),
            None => "…".into(),
            Some(&(_, saving)) if series.break_even.is_empty() => {
                format!("it {} pays in this range", if saving > 0.0 { "always" } else { "never" })
            }
            _ => format!("it breaks even at about {}{}", list(places, "and"), sweep.unit),
        };
        view! { <span>{format!(" {source}, {text}.")}</span> }
    };
    let others = visit.page().sweeps.iter().filter(|other| other.knob != sweep.knob);
    let fixed: String =
        others.map(|other| format!("at {}{}", visit.settings().text(other.knob), other.unit)).collect();
    let stressed = chosen.max(1);
    view! {
        <figure>
            <h2>{sweep.title} " " <small>{fixed}</small></h2>
            <svg viewBox=format!("0 0 {WIDTH} {HEIGHT}") role="group" aria-label=sweep.title>
                {ticks
                    .iter()
                    .map(|&tick| {
                        view! {
                            {level(if tick == 0.0 { "zero" } else { "grid" }, tick)}
                            <text x=LEFT - 6.0 y=y(tick) + 4.0 text-anchor="end">
                                {show_saving(tick)}
                            </text>
                        }
                    })
                    .collect_view()}
                {chart
                    .x_ticks()
                    .into_iter()
                    .map(|tick| {
                        view! {
                            <text x=chart.x(tick) y=BOTTOM + 16.0 text-anchor="middle">
                                {grouped(tick as u64)}
                            </text>
                        }
                    })
                    .collect_view()}
                <text x=f64::midpoint(LEFT, RIGHT) y=HEIGHT - 6.0 text-anchor="middle">
                    {sweep.axis}
                </text>
                {chart
                    .claims
                    .iter()
                    .zip([-4.0, 12.0])
                    .map(|((value, label), offset)| {
                        view! {
                            {level("claim", *value)}
                            <text x=LEFT + 4.0 y=(y(*value) + offset).max(TOP)>
                                {format!("{label}: {value}%")}
                            </text>
                        }
                    })
                    .collect_view()}
                {chart
                    .series
                    .iter()
                    .filter(|series| series.rival != chosen)
                    .chain(chart.series.iter().filter(|series| series.rival == chosen))
                    .map(line)
                    .collect_view()}
            </svg>
            <figcaption>
                <b>{rivals.get(stressed).map(|rival| rival.1)} "."</b>
                {chart.series.iter().filter(|series| series.rival == stressed).map(verdict).collect_view()}
            </figcaption>
        </figure>
    }
}
