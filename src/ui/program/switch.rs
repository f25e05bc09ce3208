//! Choosing between running `main` and running a kernel alone.

use crate::document::SettingChange;
use crate::ui::stores::{DocumentStore, RunStore};
use leptos::prelude::*;

#[component]
pub fn RunMain() -> impl IntoView {
    let run: RunStore = expect_context();
    view! {
        <button
            type="button"
            class="primary run-main"
            title="Run the program from its start, and go to the first breakpoint"
            on:click=move |_| run.run_main()
        >
            "Run main"
        </button>
    }
}

/// A kernel alone says little of its program, least of all when nothing is found.
#[component]
pub fn MainNotRun() -> impl IntoView {
    let is_shown = expect_context::<DocumentStore>().select(|document| document.skips_main());
    view! {
        <Show when=move || is_shown.get()>
            <div class="banner main-not-run">
                <p>
                    <b>
                        <code>"main"</code>
                        " did not run."
                    </b>
                    " This is a kernel alone, so the program may have faults that do not show here."
                </p>
                <RunMain />
            </div>
        </Show>
    }
}

#[component]
pub fn KernelAlone() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_offered = document.select(|document| document.can_skip_main());
    view! {
        <Show when=move || is_offered.get()>
            <button
                type="button"
                class="link"
                on:click=move |_| document.set(SettingChange::Main(false))
            >
                "Run a kernel alone"
            </button>
        </Show>
    }
}
