//! Work that is under way.

use super::ErrorNote;
use crate::ui::engine::{TaskSlot, TaskState};
use leptos::prelude::*;
use leptos_use_timeout_fn::{UseTimeoutFnReturn, use_timeout_fn};

/// What is over sooner than this is not worth a word.
const PATIENCE_MS: f64 = 300.0;

/// Whether `holds` has been true for a while.
pub fn lasting(holds: impl Fn() -> bool + Send + Sync + 'static) -> Signal<bool> {
    let holds = Memo::new(move |_| holds());
    let has_lasted = RwSignal::new(false);
    let UseTimeoutFnReturn { start, stop, .. } =
        use_timeout_fn(move |()| has_lasted.set(true), PATIENCE_MS);
    Effect::new(move || {
        stop();
        has_lasted.set(false);
        if holds.get() {
            untrack(|| start(()));
        }
    });
    Memo::new(move |_| holds.get() && has_lasted.get()).into()
}

/// `share` is how much is done, if that is known.
#[component]
pub fn ProgressBanner(
    #[prop(into)] text: Signal<String>,
    #[prop(optional, into)] share: Signal<Option<f64>>,
    #[prop(into)] cancel: Callback<()>,
) -> impl IntoView {
    view! {
        <div class="banner">
            <p>{text}</p>
            <progress aria-label="Progress" value=share></progress>
            <button type="button" on:click=move |_| cancel.run(())>
                "Cancel"
            </button>
        </div>
    }
}

/// How the making of a file is going.
#[component]
pub fn TaskStatus(task: TaskSlot) -> impl IntoView {
    let is_slow = lasting(move || task.is_working());
    let error = Signal::derive(move || match task.state.get() {
        TaskState::Failed(error) => Some(error),
        _ => None,
    });
    view! {
        <Show when=move || is_slow.get()>
            <ProgressBanner text="Working…" cancel=move || task.cancel() />
        </Show>
        <ErrorNote error />
    }
}
