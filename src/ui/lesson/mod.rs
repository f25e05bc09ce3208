//! The card with a lesson's page, or with the title and the notes of any other scenario.

mod check;
mod hints;
mod knobs;
mod question;
mod text;

pub use question::Answering;

use super::files::NewAndOpen;
use super::stores::{Chrome, Dialog, DocumentStore};
use super::widgets::{Glyph, Icon, IconButton, InnerLink, Prose};
use crate::document::{Asked, Command};
use crate::lessons::Lesson;
use check::Check;
use hints::Hints;
use knobs::KnobControl;
use leptos::prelude::*;
use question::RowAnswering;
use std::sync::Arc;
use text::PageWords;

#[component]
pub fn LessonCard() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let place = document.select(|document| {
        document
            .visit
            .as_ref()
            .map(|visit| (visit.lesson.clone(), visit.page_index))
    });
    let is_checked = document.select(|document| document.draft.is_checked());
    let is_lesson = Memo::new(move |_| place.get().is_some());
    let key = |(lesson, index): &(Arc<Lesson>, usize)| (Arc::as_ptr(lesson).addr(), *index);
    view! {
        <article class="card lesson" aria-label="Lesson">
            <div class="page" tabindex="0">
                <For each=move || place.get() key let((lesson, index))>
                    <LessonPage lesson index />
                </For>
                <Show when=move || !is_lesson.get()>
                    <Notes />
                </Show>
                <Show when=move || is_checked.get()>
                    <Hints />
                    <Check />
                </Show>
            </div>
            <Show when=move || is_lesson.get()>
                <Pager place />
            </Show>
        </article>
    }
}

#[component]
fn Notes() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let title = document.select(|document| document.draft.title.clone());
    let notes = document.select(|document| document.draft.notes.clone());
    let usual_title = document.select(|document| match document.draft.main {
        true => "Your own program",
        false => "Your own kernel",
    });
    view! {
        <h2>{move || title.get().unwrap_or(usual_title.get().into())}</h2>
        <p class="notes">
            {move || notes.get().map(|text| view! { <Prose text /> })}
        </p>
        <Show when=move || title.read().is_none() && notes.read().is_none()>
            <p class="welcome">
                "Type, paste or drop any CUDA kernel or program. It runs as you type."
            </p>
            <div class="actions welcome">
                <NewAndOpen />
                <button type="button" on:click=move |_| chrome.dialog.set(Some(Dialog::Drafts))>
                    "Drafts…"
                </button>
            </div>
        </Show>
    }
}

#[component]
fn LessonPage(lesson: Arc<Lesson>, index: usize) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let page = &lesson.pages[index];
    let asks = document.select(|document| document.asked() == Some(Asked::ByPage));
    let knobs = page
        .knobs
        .iter()
        .filter_map(|id| lesson.knob(id).ok().cloned());
    let ask = match (&page.question, &page.fill_in) {
        (Some(question), _) => question.ask.to_string(),
        (None, Some(fill_in)) => format!("{} The row is in the picture.", fill_in.ask),
        (None, None) => String::new(),
    };
    let question = page.question.as_ref().map(|it| it.because.clone());
    let fill_in = page.fill_in.as_ref().map(|it| it.because.clone());
    view! {
        {lesson.newer().map(|newer| view! { <NewerRevision newer /> })}
        <p class="eyebrow">{format!("Page {} of {}", index + 1, lesson.pages.len())}</p>
        <h2>
            <Prose text=page.title.clone() />
        </h2>
        <PageWords nodes=page.nodes() />
        <div class="knobs">{knobs.map(|knob| view! { <KnobControl knob /> }).collect_view()}</div>
        <Show when=move || asks.get()>
            <div class="predict asking">
                <h3 class="eyebrow">"Predict"</h3>
                <p>
                    <Prose text=ask.clone() />
                </p>
                {question.clone().map(|because| view! { <Answering because /> })}
                {fill_in.clone().map(|because| view! { <RowAnswering because /> })}
            </div>
        </Show>
    }
}

#[component]
fn NewerRevision(newer: &'static Arc<Lesson>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    view! {
        <p class="newer">
            "This is an earlier version of the lesson. "
            <InnerLink
                fragment=format!("#lesson/{}", newer.id)
                open=move || document.send(Command::OpenLesson(newer.clone()))
            >
                "Open the newer one"
            </InnerLink>
        </p>
    }
}

/// It stays while pages turn, so that its buttons keep the focus.
#[component]
fn Pager(place: Memo<Option<(Arc<Lesson>, usize)>>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let index = move || place.get().map_or(0, |place| place.1);
    let pages = move || place.get().map_or(0, |place| place.0.pages.len());
    let is_last = move || index() + 1 >= pages();
    let has_next = document.select(|document| document.next_lesson().is_some());
    let is_edited = document.select(|document| document.has_edits() && !document.is_writing());
    let restorable = Memo::new(move |_| {
        place.track();
        is_edited.track();
        document.peek(|document| document.restorable_draft())
    });
    let middle = move || match restorable.get() {
        Some(draft) => view! {
            <button
                type="button"
                class="link"
                on:click=move |_| document.send(Command::OpenDraft(draft.clone()))
            >
                "Restore my edits"
            </button>
        }
        .into_any(),
        None => (0..pages())
            .map(|page| view! { <i class:seen=page <= index()></i> })
            .collect_view()
            .into_any(),
    };
    view! {
        <div class="pager">
            <IconButton
                label="Previous page"
                glyph=Glyph::Left
                is_spent=Signal::derive(move || index() == 0)
                on:click=move |_| document.send(Command::TurnPage(-1))
            />
            <span class="middle">
                <Show when=move || is_edited.get() fallback=middle>
                    <button
                        type="button"
                        class="link"
                        on:click=move |_| document.send(Command::ResetEdits)
                    >
                        "Undo my edits"
                    </button>
                    <InnerLink
                        fragment="#playground"
                        open=move || document.send(Command::Detach)
                        attr:title="Take this kernel out of the lesson"
                    >
                        "Detach"
                    </InnerLink>
                </Show>
            </span>
            <button
                type="button"
                class:spent=move || {
                    is_last() && !has_next.get()
                }
                on:click=move |_| document.send(Command::TurnPage(1))
            >
                {move || if is_last() { "Next lesson" } else { "Next page" }}
                <Icon glyph=Glyph::Right />
            </button>
        </div>
    }
}
