//! The engine's words, on the page. All of it stays text.

use crate::diagnostic::Diagnostic;
use leptos::either::Either;
use leptos::prelude::*;

/// Text in which code stands between backticks.
#[component]
pub fn Prose(#[prop(into)] text: Signal<String>) -> impl IntoView {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => Either::Left(part.to_string()),
        _ => Either::Right(view! { <code>{part.to_string()}</code> }),
    };
    move || text.read().split('`').enumerate().map(part).collect_view()
}

/// The engine's messages are clauses, as compilers write them.
pub fn sentence(clause: &str) -> String {
    let mut text = clause.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.is_empty() || text.ends_with(['.', '?']) {
        text
    } else {
        text + "."
    }
}

#[component]
pub fn Explained(error: Diagnostic) -> impl IntoView {
    view! {
        <strong>
            <Prose text=sentence(&error.message) />
        </strong>
        " "
        <span class="hint">
            <Prose text=sentence(&error.hint.unwrap_or_default()) />
        </span>
    }
}

#[component]
pub fn ErrorNote(#[prop(into)] error: Signal<Option<Diagnostic>>) -> impl IntoView {
    move || {
        error.get().map(|error| {
            view! {
                <p class="field-error" role="alert">
                    <Explained error />
                </p>
            }
        })
    }
}
