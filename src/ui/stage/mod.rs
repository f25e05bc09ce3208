//! The stage: the four views of one warp, which share a column for each lane, or a race, or a chart.

mod chart;
mod drawing;
mod heatmap;
mod pictures;
mod plot;
mod race;
mod rows;
mod status;
mod views;
mod warps;

pub use rows::colour;

use super::browser;
use super::state::{Status, app, change};
use super::widgets::prose;
use crate::lessons::Show;
use crate::trace::Stop;
use leptos::prelude::*;

#[component]
pub fn Stage() -> impl IntoView {
    let app = app();
    let lanes = Memo::new(move |_| app.of_trace(|trace| trace.job().warp_size).max(4));
    let shown = Memo::new(move |_| app.view.show.get());
    let contents = move || match shown.get() {
        Show::Warp => view! { <OneWarp /> }.into_any(),
        Show::Race => view! { <race::Race /> }.into_any(),
        Show::Chart => view! { <chart::Charts /> }.into_any(),
        Show::Study => super::study::study(),
    };
    view! {
        <div class="card stage" data-lanes=lanes style=("--lanes", move || lanes.get().to_string())>
            <status::RunStatus />
            {contents}
        </div>
    }
}

/// What this step did, with the choice of what the stage shows beside it.
#[component]
fn Headline(
    /// The part to stress, the rest, and whether the step was free.
    #[prop(into)]
    account: Signal<(String, String, bool)>,
) -> impl IntoView {
    let app = app();
    let account = Memo::new(move |_| account.get());
    let has_chart = move || {
        app.doc.visit.with(|visit| visit.as_ref().is_some_and(|visit| !visit.page().sweeps.is_empty()))
    };
    let choices = Memo::new(move |_| {
        let has_race = app.run.entrants.with(|entrants| !entrants.is_empty());
        let all = [
            (Show::Warp, "One warp", has_race || has_chart()),
            (Show::Race, "Race", has_race),
            (Show::Chart, "Chart", has_chart()),
        ];
        all.into_iter().filter(|choice| choice.2).collect::<Vec<_>>()
    });
    let button = move |(show, label, _): (Show, &'static str, bool)| {
        view! {
            <button
                aria-pressed=move || (app.view.show.get() == show).to_string()
                on:click=move |_| app.show(show)
            >
                {label}
            </button>
        }
    };
    view! {
        <div class="headline">
            <p
                class="account"
                role="status"
                aria-live=move || if app.run.playing.get() { "off" } else { "polite" }
            >
                <strong>{move || prose(&account.get().0)}</strong>
                " "
                {move || prose(&account.get().1)}
                " "
                {move || account.get().2.then(|| view! { <span class="free">"costs no cycle"</span> })}
            </p>
            <span class="joined" role="group" aria-label="Show">
                {move || choices.get().into_iter().map(button).collect_view()}
            </span>
            <button
                class="pin"
                title="Keep this run, then edit the kernel and compare"
                on:click=move |_| app.pin()
            >
                "Pin run"
            </button>
        </div>
    }
}

#[component]
fn OneWarp() -> impl IntoView {
    let app = app();
    let account = Signal::derive(move || {
        let account = app.of_moment(|moment| moment.account());
        (account.headline, account.detail, account.is_free)
    });
    let point = move |event: web_sys::PointerEvent| {
        let lane = browser::data(&event, "lane");
        let of_lane =
            || app.of_moment(|moment| Some(moment.trace.job().program.at(moment.lane_position(lane?)?).line));
        let in_grid = browser::data::<String>(&event, "grid").is_some();
        change(app.view.pointed_lane, lane);
        change(app.view.pointed_line, if in_grid { of_lane() } else { browser::data(&event, "line") });
    };
    let leave = move |_| {
        change(app.view.pointed_lane, None);
        change(app.view.pointed_line, None);
    };
    let click = move |event: web_sys::MouseEvent| match (
        browser::data(&event, "step"),
        browser::data::<String>(&event, "grid").and(browser::data(&event, "lane")),
    ) {
        (Some(step), _) => app.go_to(step),
        (None, Some(lane)) => app.cycle_through(Stop::Lane(lane)),
        _ => {}
    };
    view! {
        <div
            class="views"
            class:stale=move || app.run.status.get() != Status::Current
            class:pointing=move || app.view.pointed_lane.get().is_some()
            style=("--pointed", move || app.view.pointed_lane.get().unwrap_or(0).to_string())
            on:pointerover=point
            on:pointerleave=leave
            on:click=click
        >
            <Headline account />
            <warps::WarpPicker />
            <div class="columns">
                <views::Lanes />
                <pictures::Pictures />
                <views::Ballots />
                <views::Stack />
                <heatmap::Heatmap />
            </div>
            <status::WholeRun />
        </div>
    }
}
