//! What is true of the run as a whole: its progress, why it stopped, and its first finding.

use crate::document::{Command, Tab};
use crate::session::RunState;
use crate::ui::findings::Finding;
use crate::ui::stores::{Chrome, ConsoleTab, DocumentStore, RunStore};
use crate::ui::widgets::{ProgressBanner, lasting};
use crate::words::{count, grouped};
use leptos::prelude::*;

#[component]
pub fn RunStatus() -> impl IntoView {
    let run: RunStore = expect_context();
    let has_run = Memo::new(move |_| run.scene.read().is_some());
    let is_slow = lasting(move || run.state.read().is_working());
    // An error that is mended by the next key never shows here.
    let has_problem = lasting(move || run.state.read().problem().is_some());
    let progress = Memo::new(move |_| match *run.state.read() {
        RunState::Recording(progress) => Some(progress),
        _ => None,
    });
    let doing = Signal::derive(move || match progress.get() {
        Some(progress) if progress.host_steps > 0 => format!(
            "Running: {} of the host and {} so far",
            count(progress.host_steps, "step"),
            count(progress.instructions, "warp instruction")
        ),
        Some(progress) => format!(
            "Running: {} so far",
            count(progress.instructions, "instruction")
        ),
        None => "Compiling…".into(),
    });
    let stopped = Memo::new(move |_| match &*run.state.read() {
        RunState::Cancelled if has_run.get() => Some((
            "status",
            "The run was cancelled. This is the one before it.".into(),
        )),
        RunState::Cancelled => Some(("status", "The run was cancelled.".into())),
        RunState::Crashed(cause) => Some((
            "alert",
            format!(
                "The engine has hit a fault of its own, and another has been started. Your text is safe. ({cause})"
            ),
        )),
        _ => None,
    });
    let stop_banner = move |(role, text): (&'static str, String)| {
        view! {
            <div class="banner floating" role=role>
                <p>{text}</p>
                <button type="button" on:click=move |_| run.run_again()>
                    "Run again"
                </button>
            </div>
        }
    };
    view! {
        <Show when=move || is_slow.get()>
            <ProgressBanner
                text=doing
                share=Signal::derive(move || progress.get().map(|progress| progress.share))
                cancel=move || run.cancel()
                class:floating=true
            />
        </Show>
        <Show when=move || has_problem.get() && !is_slow.get()>
            <div class="banner floating">
                <p>
                    {move || {
                        if has_run.get() {
                            "This is the last run that worked. Fix the error to run yours."
                        } else {
                            "Fix the error to run this code."
                        }
                    }}
                </p>
            </div>
        </Show>
        {move || stopped.get().map(stop_banner)}
    }
}

#[component]
pub fn FirstFinding() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    // It stays while the next run is on its way, so that the stage does not jump at each key.
    let first = Memo::new(move |_| {
        let state = run.state.read();
        let is_of_draft =
            *state == RunState::Ready || state.is_working() && state.problem().is_none();
        run.findings.read().first().filter(|_| is_of_draft).cloned()
    });
    let others = Memo::new(move |_| run.finding_count.get().saturating_sub(1) as u64);
    let console_tab = expect_context::<Chrome>().console_tab;
    let show_all = move |_| {
        if document.peek(|document| document.draft.main) {
            console_tab.set(ConsoleTab::Findings);
        } else {
            document.send(Command::OpenTab(Tab::Output));
        }
    };
    move || {
        first.get().map(|note| {
            view! {
                <div class="banner warning" role="alert">
                    <Finding note />
                    <Show when=move || others.get() != 0>
                        <button type="button" on:click=show_all>
                            {move || grouped(others.get())}
                            " more"
                        </button>
                    </Show>
                </div>
            }
        })
    }
}
