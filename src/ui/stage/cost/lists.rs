//! What a leading Cost has under its figure: comparisons, advice and the costliest lines.

use crate::diagnostic::SourceLine;
use crate::document::{Command, Tab};
use crate::figure::cost::{AccessPlace, AdviceNote, ComparisonNote, CostView, LineCost};
use crate::session::RunAction;
use crate::ui::stores::{DocumentStore, Pointer, RunStore, change};
use crate::ui::widgets::Prose;
use leptos::prelude::*;

/// Gives the way to a line in the editor and, if there is one, to that access of it.
fn use_way_to_line() -> impl Fn(SourceLine, Option<AccessPlace>) + Copy + Send + Sync {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    move |line, worst| {
        document.send(Command::OpenTab(Tab::Kernel));
        document.send(Command::ShowFile(line.file));
        pointer.caret_line.set(Some(line));
        run.act(RunAction::ToCostly { line, worst });
    }
}

#[component]
pub fn CostLists(view: CostView) -> impl IntoView {
    let comparisons = Vec::from_iter(view.comparisons().cloned());
    let comparison = |note| view! { <Comparison note /> };
    let has_advice = !view.advice.is_empty();
    let listed = view.listed_lines().cloned();
    let lines = listed
        .map(|cost| view! { <CostlyLine cost /> })
        .collect_view();
    let advice = view
        .advice
        .into_iter()
        .map(|note| view! { <Advice note /> });
    view! {
        {comparisons.into_iter().map(comparison).collect_view()}
        <div class="cost-lists">
            <section aria-label="Advice">
                <h3 class="eyebrow">"Advice"</h3>
                {advice.collect_view()}
                <Show when=move || !has_advice>
                    <p class="empty">"There is none for this run."</p>
                </Show>
            </section>
            <section aria-label="Costliest lines">
                <h3 class="eyebrow">"Costliest lines"</h3>
                {lines}
                <h3 class="eyebrow">"Occupancy"</h3>
                <p class="empty">{view.occupancy.sentence}</p>
            </section>
        </div>
    }
}

#[component]
fn Comparison(note: ComparisonNote) -> impl IntoView {
    view! {
        <p class="comparison" class:suspect=note.is_suspect>
            <b>
                <Prose text=note.verdict />
            </b>
            " "
            <Prose text=note.reasons />
            " "
            <span class="results">
                <Prose text=note.results />
            </span>
        </p>
    }
}

#[component]
fn Advice(note: AdviceNote) -> impl IntoView {
    let pointer: Pointer = expect_context();
    let go = use_way_to_line();
    let AdviceNote {
        title,
        text,
        saves_time,
        line,
        worst,
    } = note;
    view! {
        <p
            class="advice"
            class:saves=saves_time
            on:pointerenter=move |_| change(pointer.line, Some(line))
            on:pointerleave=move |_| change(pointer.line, None)
        >
            <b>{title}"."</b>
            " "
            <Prose text />
            " "
            <button type="button" class="link" on:click=move |_| go(line, worst)>
                {format!("Go to line {line}")}
            </button>
        </p>
    }
}

#[component]
fn CostlyLine(cost: LineCost) -> impl IntoView {
    let pointer: Pointer = expect_context();
    let go = use_way_to_line();
    let LineCost {
        line,
        code,
        percent,
        worst,
    } = cost;
    view! {
        <button
            type="button"
            class="costly"
            class:lit=move || pointer.line.get() == Some(line)
            title=if worst.is_some() { "Go to its worst access" } else { "Go to where it runs" }
            style=("--share", format!("{percent}%"))
            on:click=move |_| go(line, worst)
            on:pointerenter=move |_| change(pointer.line, Some(line))
            on:pointerleave=move |_| change(pointer.line, None)
        >
            <small>{format!("line {line}")}</small>
            " "
            <code>{code}</code>
            " "
            <b>{percent}"%"</b>
        </button>
    }
}
