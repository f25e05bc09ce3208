//! The largest scale: a program's allocations, copies and launches, in their order.

use crate::runner::{Segment, SegmentKind};
use crate::ui::stores::RunStore;
use crate::ui::widgets::Indexed;
use leptos::prelude::*;

#[component]
pub fn Timeline() -> impl IntoView {
    let run: RunStore = expect_context();
    let segments = run.of_program(|program| program.segments.clone());
    let is_without_device =
        run.of_program(|program| program.segments.is_empty() && program.ending.is_some());
    view! {
        <section class="timeline" aria-label="Program">
            <h2 class="eyebrow">"Program"</h2>
            <div class="segments">
                <Indexed items=segments row=|_, segment| view! { <SegmentButton segment /> } />
                <Show when=move || is_without_device.get()>
                    <p class="hint">"It has made no allocation, copy or launch on the device."</p>
                </Show>
            </div>
        </section>
    }
}

#[component]
fn SegmentButton(segment: Memo<Segment>) -> impl IntoView {
    let run: RunStore = expect_context();
    view! {
        <button
            type="button"
            class:launches=move || segment.read().kind == SegmentKind::Launches
            class:fold=move || segment.read().kind == SegmentKind::Fold
            class:found=move || segment.read().has_finding
            aria-current=move || segment.read().is_current.then_some("step")
            title=move || segment.read().about.clone()
            on:click=move |_| run.go(segment.get().leads_to.into())
        >
            <span>{move || segment.read().label.clone()}</span>
            <Show when=move || segment.read().has_finding>
                <i class="unseen">", has a finding"</i>
            </Show>
        </button>
    }
}
