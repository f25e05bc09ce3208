//! Cost while a program's host is stepped: each of its launches.

use super::header::GpuChoice;
use crate::figure::Panel;
use crate::figure::cost::LaunchCost;
use crate::scenario::link::ProgramPlace;
use crate::ui::stage::view::is_left_out;
use crate::ui::stores::{DocumentStore, RunStore};
use crate::words::{self, grouped};
use leptos::prelude::*;

#[component]
pub fn LaunchCosts() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let launches = run.of_cost(|cost| cost.launches.clone());
    let made = run.of_program(|program| u64::from(program.launch_count));
    let is_shown = document.select(move |document| {
        let is_wanted = document.shows_cost() && !is_left_out(document, Panel::Cost);
        is_wanted && !launches.read().is_empty()
    });
    let left_out = move || {
        let listed: u64 = launches.read().iter().map(|cost| cost.count).sum();
        let more = made.get().checked_sub(listed).filter(|&more| more > 0)?;
        Some(format!("not listed: {}", grouped(more)))
    };
    let rows = move || {
        let launches = launches.get();
        let times = launches.iter().map(|cost| cost.nanoseconds);
        let longest = times.fold(f64::MIN_POSITIVE, f64::max);
        let row = |cost| view! { <OneLaunch cost longest /> };
        launches.into_iter().map(row).collect_view()
    };
    view! {
        <Show when=move || is_shown.get()>
            <section class="view cost compact" aria-label="Cost">
                <div class="view-head">
                    <h2>"Cost"</h2>
                    <GpuChoice />
                    <p class="caption">{left_out}</p>
                </div>
                <div class="launch-costs">{rows}</div>
            </section>
        </Show>
    }
}

#[component]
fn OneLaunch(cost: LaunchCost, longest: f64) -> impl IntoView {
    let run: RunStore = expect_context();
    let place = ProgramPlace::Launch(cost.launch);
    let number = match cost.count {
        1 => format!("launch {}", grouped(u64::from(cost.launch) + 1)),
        many => format!("{} launches", grouped(many)),
    };
    view! {
        <button
            type="button"
            class="costly"
            title="Step this launch"
            style=("--share", format!("{:.1}%", 100.0 * cost.nanoseconds / longest))
            on:click=move |_| run.go(place.into())
        >
            <small>{number}</small>
            " "
            <code>{cost.kernel}</code>
            " "
            <span>"mostly "{cost.bound_by}</span>
            " "
            <b>{words::time(cost.nanoseconds)}</b>
        </button>
    }
}
