//! What the run found, whether it met `expect`, and what it has printed so far.

use crate::diagnostic::Diagnostic;
use crate::lessons::Show;
use crate::machine::Finding;
use crate::scenario::report;
use crate::trace::Goal;
use crate::ui::state::{Status, app};
use crate::ui::widgets::{explained, prose, sentence};
use crate::words::count;
use leptos::prelude::*;

/// Laying out more text than this on every step would stall the page.
const SHOWN_BYTES: usize = 20_000;

#[component]
pub fn FindingNote(
    /// What to describe, and to offer a jump to.
    finding: Finding,
) -> impl IntoView {
    let app = app();
    let Finding { kind, lines, warp, tick, count: times, message, hint, .. } = finding;
    let guessed = move || {
        let has_guesses = app
            .run
            .proposal
            .with(|proposal| proposal.as_ref().is_some_and(|proposal| !proposal.guessed.is_empty()));
        has_guesses.then_some(" Parts of the launch were guessed, so check those first.")
    };
    let often = if times > 1 { format!(", {}", count(times, "time")) } else { String::new() };
    view! {
        <p>
            <b class="kind">{format!("{}, line {}{often}", kind.title(), lines[0])}</b>
            " "
            {prose(&sentence(&message))}
            " "
            <span class="hint">{prose(&sentence(&hint))} {guessed}</span>
        </p>
        <button on:click=move |_| {
            app.show(Show::Warp);
            app.follow(warp, Goal::Tick(tick));
        }>"Go there"</button>
    }
}

#[component]
pub fn OutputPanel() -> impl IntoView {
    let app = app();
    let findings = move || {
        app.of_trace(|trace| {
            let findings = trace.outcome.journal.findings.iter().cloned();
            let list = findings
                .map(|finding| {
                    view! {
                        <div class="banner warning">
                            <FindingNote finding />
                        </div>
                    }
                })
                .collect_view();
            let clean = list.is_empty().then(|| view! { <p>"Nothing was found on this input."</p> });
            Some(view! {
                {list}
                {clean}
            })
        })
    };
    let expectation = move || {
        let trace = app.run.trace.get().filter(|_| app.run.status.get() == Status::Current)?;
        let verdicts =
            match app.doc.draft.with(|draft| report::differences(draft, &trace.outcome)).transpose()? {
                Ok(differences) if differences.is_empty() => {
                    vec![Diagnostic::new("the run gives what the scenario expects")]
                }
                Ok(differences) => differences.into_iter().map(Diagnostic::new).collect(),
                Err(error) => vec![error],
            };
        Some(view! {
            <h3>"Expected"</h3>
            {verdicts.iter().map(|verdict| view! { <p>{explained(verdict)}</p> }).collect_view()}
        })
    };
    let printed = Memo::new(move |_| {
        app.of_moment(|moment| {
            let (text, journal) = (moment.printed(), &moment.trace.outcome.journal);
            let start =
                (text.len().saturating_sub(SHOWN_BYTES)..).find(|&at| text.is_char_boundary(at)).unwrap_or(0);
            let note = match (text.len(), journal.printed.len()) {
                (_, 0) => "This kernel prints nothing.",
                (0, _) => "Nothing has been printed by this step.",
                (now, all) if now == all && journal.printed_was_cut => {
                    "The output was cut after its first 1 MiB. This is the end of that."
                }
                _ if start > 0 => "Only the latest lines are shown. Go back in the run for earlier ones.",
                _ => "",
            };
            (note, text[start..].to_string())
        })
    });
    view! {
        <div class="panel output" role="group" aria-label="Output" tabindex="0">
            <h3>"Findings"</h3>
            {findings}
            <p class="hint">"Data races and values that were never set are not looked for."</p>
            {expectation}
            <h3>"Printed"</h3>
            <p class="hint">{move || printed.read().0}</p>
            <pre>{move || printed.get().1}</pre>
        </div>
    }
}
