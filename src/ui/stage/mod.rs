//! The four views, which share one column for each lane.

mod heatmap;
mod rows;
mod status;
mod views;
mod warps;

pub use rows::colour;

use super::browser;
use super::state::{Status, app, change};
use super::widgets::prose;
use crate::trace::Stop;
use leptos::prelude::*;

#[component]
pub fn Stage() -> impl IntoView {
    let app = app();
    let lanes = Memo::new(move |_| app.of_trace(|trace| trace.job().warp_size).max(4));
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
        <div class="card stage" data-lanes=lanes style=("--lanes", move || lanes.get().to_string())>
            <status::RunStatus />
            <div
                class="views"
                class:stale=move || app.run.status.get() != Status::Current
                class:pointing=move || app.view.pointed_lane.get().is_some()
                style=("--pointed", move || app.view.pointed_lane.get().unwrap_or(0).to_string())
                on:pointerover=point
                on:pointerleave=leave
                on:click=click
            >
                <Account />
                <warps::WarpPicker />
                <div class="columns">
                    <views::Lanes />
                    <views::Ballots />
                    <views::Stack />
                    <heatmap::Heatmap />
                </div>
                <status::WholeRun />
            </div>
        </div>
    }
}

#[component]
fn Account() -> impl IntoView {
    let app = app();
    let account = Memo::new(move |_| app.of_moment(|moment| moment.account()));
    view! {
        <p class="account" role="status" aria-live=move || if app.run.playing.get() { "off" } else { "polite" }>
            <strong>{move || prose(&account.get().headline)}</strong>
            " "
            {move || prose(&account.get().detail)}
            " "
            {move || account.get().is_free.then(|| view! { <span class="free">"costs no cycle"</span> })}
        </p>
    }
}
