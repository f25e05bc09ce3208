//! What is true of the run as a whole: its progress, its first finding and its totals.

use crate::ui::code::FindingNote;
use crate::ui::state::{Status, Tab, app};
use crate::words::{count, grouped};
use leptos::prelude::*;

#[component]
pub fn RunStatus() -> impl IntoView {
    let app = app();
    let progress = Memo::new(move |_| {
        if let Status::Running { instructions, share } = app.run.status.get() {
            Some((instructions, share))
        } else {
            None
        }
    });
    let findings = Memo::new(move |_| match app.run.status.get() {
        Status::Current => app.of_trace(|trace| trace.outcome.journal.findings.clone()),
        _ => Vec::new(),
    });
    let first_finding = move || {
        let more = findings.read().len().saturating_sub(1);
        findings.read().first().cloned().map(|finding| {
            view! {
                <div class="banner warning" role="alert">
                    <FindingNote finding />
                    {(more > 0)
                        .then(|| {
                            view! {
                                <button on:click=move |_| {
                                    app.view.tab.set(Tab::Output)
                                }>{format!("{more} more")}</button>
                            }
                        })}
                </div>
            }
        })
    };
    let has_trace = move || app.run.trace.with(Option::is_some);
    view! {
        <Show when=move || progress.get().is_some()>
            <div class="banner floating">
                <p>
                    {move || {
                        format!(
                            "Running: {} so far",
                            count(progress.get().unwrap_or_default().0, "instruction"),
                        )
                    }}
                </p>
                <progress aria-label="Progress" value=move || progress.get().map(|(_, share)| share) />
                <button on:click=move |_| app.cancel_run()>"Cancel"</button>
            </div>
        </Show>
        <Show when=move || app.run.status.get() == Status::Cancelled>
            <div class="banner floating">
                <p>
                    {move || {
                        if has_trace() {
                            "The run was cancelled. This is the one before it."
                        } else {
                            "The run was cancelled."
                        }
                    }}
                </p>
                <button on:click=move |_| app.rerun()>"Run again"</button>
            </div>
        </Show>
        <Show when=move || app.run.problem.with(Option::is_some)>
            <div class="banner floating late">
                <p>
                    {move || {
                        if has_trace() {
                            "This is the last run that worked. Mend the error to run yours."
                        } else {
                            "Mend the error to run this kernel."
                        }
                    }}
                </p>
            </div>
        </Show>
        {first_finding}
    }
}

#[component]
pub fn WholeRun() -> impl IntoView {
    let app = app();
    let totals = move || {
        app.of_trace(|trace| {
            let (totals, lanes) = (trace.outcome.totals, trace.job().warp_size);
            let scope = match trace.outcome.warps {
                1 => "Whole run:".into(),
                warps => format!("Whole run, summed over {} (not elapsed time):", count(warps, "warp")),
            };
            let figures = format!(
                "{}, {} busy and {} idle slots.",
                count(totals.cycles, "cycle"),
                grouped(totals.busy_slots),
                grouped(totals.idle_slots(lanes))
            );
            (!app.hides_future()).then(|| {
                view! {
                    {scope}
                    " "
                    <b>{figures}</b>
                    " "
                }
            })
        })
    };
    view! {
        <p class="whole-run">
            {totals}
            "The model leaves out memory delays, and that a real compiler turns short branches into predicated code."
        </p>
    }
}
