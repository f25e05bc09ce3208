//! The controls that move through the run, the model, and the clock.

use super::stage::colour;
use super::state::{SPEEDS, app};
use super::widgets::{Menu, icon, icons};
use crate::figure::heatmap::{self, Bar};
use crate::machine::Cost;
use crate::scenario::WARP_SIZES;
use crate::trace::Stop;
use crate::words::{grouped, percent};
use leptos::prelude::*;

const MOST_BARS: u64 = 120;

#[component]
pub fn Transport() -> impl IntoView {
    let app = app();
    let at_start = Memo::new(move |_| app.run.position.get() == 0);
    let at_end = Memo::new(move |_| app.run.position.get() >= app.last_position());
    let speeds = (0..)
        .zip(SPEEDS)
        .map(|(index, speed): (usize, u32)| (index.to_string(), format!("{}/s", grouped(speed.into()))));
    view! {
        <div class="card transport" class:hidden=move || app.view.show.get() == crate::lessons::Show::Chart>
            <div class="controls" role="group" aria-label="Run">
                <button
                    class="square"
                    aria-label="Restart"
                    title="To the start (Home)"
                    class:spent=at_start
                    on:click=move |_| app.go_to(0)
                >
                    {icon(icons::RESTART)}
                </button>
                <button title="One step back (←)" class:spent=at_start on:click=move |_| app.step_by(-1)>
                    {icon(icons::LEFT)}
                    "Back"
                </button>
                <button
                    class="primary play"
                    title="Play or pause (Space)"
                    on:click=move |_| app.toggle_play()
                >
                    {move || if app.run.playing.get() { "Pause" } else { "Play" }}
                </button>
                <button title="One step on (→)" class:spent=at_end on:click=move |_| app.step_by(1)>
                    "Step"
                    {icon(icons::RIGHT)}
                </button>
                <Show when=move || app.of_trace(|trace| !trace.history.phase_ends.is_empty())>
                    <button
                        title="Take the whole block to its next barrier (.)"
                        on:click=move |_| app.go_to_next(Stop::Phase, true)
                    >
                        "Phase"
                        {icon(icons::RIGHT)}
                    </button>
                </Show>
                <span class="joined">
                    <button
                        aria-label="Next line"
                        title="To the next source line (Shift →)"
                        on:click=move |_| app.go_to_next(Stop::Line, true)
                    >
                        "Line"
                    </button>
                    <Show when=move || app.of_trace(|trace| !trace.job().program.calls.is_empty())>
                        <button
                            aria-label="Over calls"
                            title="To the next line, over any call (O)"
                            on:click=move |_| app.step_over(true)
                        >
                            "Over"
                        </button>
                    </Show>
                    <button
                        aria-label="Next branch or vote"
                        title="To the next branch or vote ( ] )"
                        on:click=move |_| app.go_to_next(Stop::BranchOrVote, true)
                    >
                        "Branch"
                    </button>
                    <Show when=move || app.view.breakpoints.with(|lines| !lines.is_empty())>
                        <button
                            aria-label="Next breakpoint"
                            title="To the next breakpoint (C)"
                            on:click=move |_| app.go_to_next(app.breakpoint(), true)
                        >
                            <span class="dot" />
                        </button>
                    </Show>
                </span>
            </div>
            <Show when=move || app.is_racing() fallback=|| view! { <Clock /> }>
                <div class="clock" role="group" aria-label="Clock">
                    <p>
                        <b>{move || grouped(app.run.position.get())}</b>
                        " "
                        <span>"cycles, on the clock that all runs share"</span>
                    </p>
                </div>
            </Show>
            <div class="timeline">
                <Menu
                    label="Speed"
                    options=Vec::from_iter(speeds)
                    value=Signal::derive(move || app.view.speed.get().to_string())
                    choose=move |index| app.view.speed.set(index.parse().unwrap_or(0))
                />
                <Scrubber />
            </div>
            <Model />
        </div>
    }
}

#[component]
fn Model() -> impl IntoView {
    let app = app();
    let set_lanes = move |lanes: String| {
        let has_knob = app
            .doc
            .visit
            .with(|visit| visit.as_ref().is_some_and(|visit| visit.lesson.knob("lanes").is_ok()));
        if !has_knob || app.turn_knob("lanes", &lanes).is_err() {
            app.edit(|draft| draft.warp_size = lanes.parse().ok());
        }
    };
    let costs = [("instructions", "every instruction"), ("work", "work only")]
        .map(|(value, label)| (value.into(), label.into()));
    view! {
        <div class="model" role="group" aria-label="Model">
            <Menu
                label="Warp size"
                options=WARP_SIZES.map(|size| (size.to_string(), format!("{size} lanes"))).to_vec()
                value=Signal::derive(move || app.doc.draft.with(|draft| draft.warp_size().to_string()))
                choose=set_lanes
            />
            <Menu
                label="What costs a cycle"
                options=costs.to_vec()
                value=Signal::derive(move || {
                    if app.doc.draft.with(|draft| draft.cost == Some(Cost::Work)) {
                        "work"
                    } else {
                        "instructions"
                    }
                        .to_string()
                })
                choose=move |cost| app.edit(|draft| draft.cost = Some(Cost::Work).filter(|_| cost == "work"))
            />
        </div>
    }
}

#[component]
fn Clock() -> impl IntoView {
    let app = app();
    let counts = Memo::new(move |_| {
        app.of_moment(|moment| {
            let slots = moment.tally.cycles * u64::from(moment.trace.job().warp_size);
            (moment.tally.cycles, moment.tally.busy_slots(), slots)
        })
    });
    let share = move || match counts.get() {
        (_, _, 0) => "–".into(),
        (_, busy, slots) => format!("{}%", percent(busy, slots)),
    };
    view! {
        <div class="clock" role="group" aria-label="Clock">
            <p>
                <b>{move || grouped(counts.get().0)}</b>
                " "
                <span>
                    {move || if counts.get().0 == 1 { "cycle, this warp" } else { "cycles, this warp" }}
                </span>
            </p>
            <p>
                <b>{move || grouped(counts.get().1)}</b>
                " "
                <span>"busy slots"</span>
            </p>
            <p>
                <b>{move || grouped(counts.get().2 - counts.get().1)}</b>
                " "
                <span>"idle slots"</span>
            </p>
            <p>
                <b>{share}</b>
                " "
                <span>"lanes busy"</span>
            </p>
        </div>
    }
}

#[component]
fn Scrubber() -> impl IntoView {
    let app = app();
    let (steps, position) = (Memo::new(move |_| app.last_position()), app.run.position);
    let (bars, hidden) = (
        Memo::new(move |_| {
            if app.is_racing() {
                Vec::new()
            } else {
                app.of_trace(|trace| heatmap::overview(trace, MOST_BARS))
            }
        }),
        Memo::new(move |_| app.hides_future()),
    );
    let passed =
        Memo::new(move |_| bars.with(|bars| bars.partition_point(|bar| bar.last_step <= position.get())));
    let draw = move || {
        let bar = |(index, bar): (usize, &Bar)| {
            let (height, ahead) =
                (bar.busy_percent.map(|busy| format!("{}%", busy.max(6))), index >= passed.get());
            view! { <i class=colour(bar.letter) class:free=height.is_none() class:ahead=ahead style:height=height /> }
        };
        // Bars of equal width would tell how long the run is.
        bars.with(|bars| bars.iter().enumerate().filter(|_| !hidden.get()).map(bar).collect_view())
    };
    let slider = NodeRef::<leptos::html::Input>::new();
    // The browser cuts a value to the old maximum, so the two are set in this order.
    Effect::new(move || {
        if let Some(slider) = slider.get() {
            slider.set_max(&steps.get().to_string());
            slider.set_value(&position.get().to_string());
        }
    });
    let said = move || match hidden.get() {
        true => format!("step {}", grouped(position.get())),
        false => format!("step {} of {}", grouped(position.get()), grouped(steps.get())),
    };
    view! {
        <div class="scrubber" class:veiled=move || hidden.get() || app.is_racing()>
            <div
                class="track"
                style=("--at", move || (position.get() as f64 / steps.get().max(1) as f64).to_string())
            >
                <div class="bars" aria-hidden="true">
                    {draw}
                </div>
                <input
                    class="position"
                    type="range"
                    min="0"
                    node_ref=slider
                    aria-label="Position"
                    aria-valuetext=said
                    on:input=move |event| {
                        app.go_to(event_target_value(&event).parse::<f64>().unwrap_or(0.0) as u64)
                    }
                />
            </div>
            <span class="count" aria-hidden="true">
                {said}
            </span>
        </div>
    }
}
