//! The band with a lecture's open moment: its caption, and its question.

use super::lesson::Answering;
use super::stores::{Chrome, DocumentStore, RunStore};
use super::widgets::{Glyph, IconButton, Prose};
use crate::document::{Asked, LectureEdit};
use crate::lessons::measures::MEASURES;
use crate::scenario::lecture::Mark;
use crate::session::RunAction;
use crate::words::count;
use leptos::prelude::*;

#[component]
pub fn LectureBand() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let moments = document.select(|document| document.lecture.moments.len());
    let is_at_moment = document.select(|document| document.lecture.current.is_some());
    let title = document.select(|document| match document.lecture.title.as_str() {
        "" => "Lecture".to_string(),
        title => title.to_string(),
    });
    let cover = move || {
        view! {
            <p class="said">
                {title}" "<small>{move || count(moments.get() as u64, "moment")}</small>
            </p>
            <button type="button" on:click=move |_| document.edit_lecture(LectureEdit::Open(0))>
                "To the first moment"
            </button>
        }
    };
    view! {
        <Show when=move || moments.get() != 0>
            <section class="card moment" aria-label="Lecture">
                <Show when=move || is_at_moment.get() fallback=cover>
                    <OpenMoment moments title />
                </Show>
            </section>
        </Show>
    }
}

#[component]
fn OpenMoment(moments: Memo<usize>, title: Memo<String>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let chrome: Chrome = expect_context();
    let index = document.select(|document| document.lecture.current.unwrap_or(0));
    let mark =
        document.select(|document| document.lecture.current_mark().cloned().unwrap_or_default());
    let asks = document.select(|document| matches!(document.asked(), Some(Asked::ByMoment(_))));
    let is_edited = document.select(move |document| {
        chrome.is_authoring.get() && !document.is_presenting && document.has_left_moment()
    });
    let turn = move |label: &'static str, glyph: Glyph, by: isize| {
        let to = move || {
            index
                .get()
                .checked_add_signed(by)
                .filter(|&to| to < moments.get())
        };
        let click = move |_| {
            if let Some(to) = to() {
                document.edit_lecture(LectureEdit::Open(to));
            }
        };
        view! { <IconButton label glyph is_spent=Signal::derive(move || to().is_none()) on:click=click /> }
    };
    view! {
        <p class="said" aria-live="polite">
            <Prose text=Signal::derive(move || mark.get().caption) />
        </p>
        <Show when=move || asks.get()>
            <div class="predict">
                {move || to_predict(&mark.read()).map(|text| view! { <p><Prose text /></p> })}
                <Answering because=Signal::derive(move || mark.get().because) />
            </div>
        </Show>
        <Show when=move || is_edited.get()>
            <button
                type="button"
                class="primary"
                on:click=move |_| run.act(RunAction::ReplaceMoment(index.get()))
            >
                "Keep these changes in the moment"
            </button>
        </Show>
        <span class="turner">
            {turn("Previous moment", Glyph::Left, -1)}
            <span title=title>{move || format!("{} / {}", index.get() + 1, moments.get())}</span>
            {turn("Next moment", Glyph::Right, 1)}
        </span>
    }
}

/// What the room is to predict, unless the caption asks it.
fn to_predict(mark: &Mark) -> Option<String> {
    let text = match MEASURES.iter().find(|(name, _)| *name == mark.ask) {
        Some((_, label)) => format!("Predict {label}."),
        None => format!("Predict `{}`.", mark.ask),
    };
    (!mark.caption.contains(['?', '？'])).then_some(text)
}
