//! An exercise's hints, one at a time.

use crate::ui::stores::DocumentStore;
use crate::ui::widgets::Prose;
use leptos::html::Li;
use leptos::prelude::*;

#[component]
pub fn Hints() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let hints = document.select(|document| {
        let exercise = document.draft.exercise.as_ref();
        exercise.map_or(Vec::new(), |exercise| exercise.hints.clone())
    });
    move || {
        let hints = hints.get();
        (!hints.is_empty()).then(|| view! { <HintList hints /> })
    }
}

#[component]
fn HintList(hints: Vec<String>) -> impl IntoView {
    let all = hints.len();
    let shown = RwSignal::new(0);
    let hint = move |index: usize| {
        let item = NodeRef::<Li>::new();
        // The button goes with the last hint, and a screen reader should read each.
        item.on_load(|item| request_animation_frame(move || _ = item.focus()));
        let text = hints[index].clone();
        view! {
            <li node_ref=item tabindex="-1">
                <Prose text />
            </li>
        }
    };
    let offer = move || match shown.get() {
        0 => "Show a hint".into(),
        seen => format!("Show hint {} of {all}", seen + 1),
    };
    view! {
        <div class="hints">
            <ol aria-label="Hints">
                <For each=move || 0..shown.get() key=|index| *index children=hint />
            </ol>
            <Show when=move || shown.get() != all>
                <button type="button" class="link" on:click=move |_| *shown.write() += 1>
                    {offer}
                </button>
            </Show>
        </div>
    }
}
