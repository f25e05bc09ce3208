//! The card with a lesson's page, or with the title and the notes of any other scenario.

mod fill_in;
mod knobs;
mod question;

use super::browser;
use super::state::{app, change};
use super::widgets::{icon, icons, prose};
use crate::lessons::{Lesson, glossary};
use leptos::prelude::*;

#[component]
pub fn LessonCard() -> impl IntoView {
    let app = app();
    let page = Memo::new(move |_| {
        app.doc.visit.with(|visit| visit.as_ref().map(|visit| (visit.lesson, visit.page_index)))
    });
    let lesson = Memo::new(move |_| page.get().map(|page| page.0));
    let index = Signal::derive(move || page.get().map_or(0, |page| page.1));
    view! {
        <article class="card lesson" aria-label="Lesson">
            {move || match lesson.get() {
                Some(lesson) => view! { <Pager lesson index /> }.into_any(),
                None => view! { <Notes /> }.into_any(),
            }}
            <For
                each=move || page.get()
                key=|(lesson, index)| (lesson.id, *index)
                children=|(lesson, index)| view! { <Page lesson index /> }
            />
        </article>
    }
}

#[component]
fn Notes() -> impl IntoView {
    let app = app();
    let about = Memo::new(move |_| app.doc.draft.with(|draft| (draft.title.clone(), draft.notes.clone())));
    let notes = move || {
        match about.get() {
        (None, None) => "Type or paste any CUDA kernel. It runs as you type, and the address always links to this very step.".into(),
        (_, notes) => notes.unwrap_or_default(),
    }
    };
    view! {
        <div class="page">
            <h2>{move || about.get().0.unwrap_or("Your own kernel".into())}</h2>
            <p class="notes">{notes}</p>
        </div>
    }
}

/// It stays while pages turn, so that its buttons keep the focus.
#[component]
fn Pager(
    /// The lesson that is open.
    lesson: &'static Lesson,
    /// Its page, from 0.
    index: Signal<usize>,
) -> impl IntoView {
    let app = app();
    let is_last = move || index.get() + 1 >= lesson.pages.len();
    let leave = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        app.take_to_playground(app.doc.draft.get().source());
    };
    let edited = Memo::new(move |_| app.has_edits());
    view! {
        <div class="pager">
            <span class="eyebrow">
                {move || format!("Page {} of {}", index.get() + 1, lesson.pages.len())}
            </span>
            <Show when=move || edited.get()>
                <button class="link" on:click=move |_| app.undo_edits()>
                    "Undo my edits"
                </button>
                <a href="#playground" title="Take this kernel out of the lesson" on:click=leave>
                    "Detach"
                </a>
            </Show>
            <button
                class="square"
                aria-label="Previous page"
                class:spent=move || index.get() == 0
                on:click=move |_| app.turn_page(-1)
            >
                {icon(icons::LEFT)}
            </button>
            <button
                class:spent=move || is_last() && lesson.next().is_none()
                on:click=move |_| app.turn_page(1)
            >
                {move || if is_last() { "Next lesson" } else { "Next page" }}
                {icon(icons::RIGHT)}
            </button>
        </div>
    }
}

#[component]
fn Page(
    /// The lesson that it is in.
    lesson: &'static Lesson,
    /// Which page, from 0.
    index: usize,
) -> impl IntoView {
    let (app, term) = (app(), RwSignal::new(None::<String>));
    let (page, (title, html)) = (&lesson.pages[index], lesson.text.pages[index]);
    let point = move |event: &web_sys::Event| change(app.view.pointed_view, browser::data(event, "view"));
    let activate = move |event: &web_sys::Event| {
        term.update(|term| {
            *term = browser::data(event, "term").filter(|tapped| Some(tapped) != term.as_ref())
        });
        let pointed = browser::data::<String>(event, "view")
            .and_then(|view| document().query_selector(&format!(".view.{view}")).ok()?);
        let is_below = |view: &web_sys::Element| {
            window()
                .inner_height()
                .ok()
                .and_then(|height| height.as_f64())
                .is_some_and(|height| view.get_bounding_client_rect().top() > height)
        };
        pointed.filter(is_below).into_iter().for_each(|view| view.scroll_into_view());
    };
    let meaning = move || {
        let (term, meaning) = term.get().and_then(|term| Some((term.clone(), glossary::meaning(&term)?)))?;
        Some(view! {
            <p class="meaning">
                <b>{term}</b>
                " "
                {prose(meaning)}
            </p>
        })
    };
    on_cleanup(move || change(app.view.pointed_view, None));
    view! {
        <div class="page">
            <h2>{prose(title)}</h2>
            // The HTML is the lesson's own, compiled in. No user's text reaches it.
            <div
                class="text"
                inner_html=html
                on:pointerover=move |event| point(&event)
                on:focusin=move |event| point(&event)
                on:pointerleave=move |_| change(app.view.pointed_view, None)
                on:focusout=move |_| change(app.view.pointed_view, None)
                on:click=move |event| activate(&event)
                on:keydown=move |event| _ = (event.key() == "Enter").then(|| activate(&event))
            />
            <div role="status">{meaning}</div>
            <div class="knobs">
                {page
                    .knobs
                    .iter()
                    .filter_map(|id| lesson.knob(id).ok())
                    .map(|knob| view! { <knobs::KnobControl knob /> })
                    .collect_view()}
            </div>
            {page
                .question
                .as_ref()
                .map(|question| view! { <question::Predict question page=(lesson.id, index) /> })}
            {page
                .fill_in
                .as_ref()
                .map(|fill_in| view! { <fill_in::FillInCard fill_in page=(lesson.id, index) /> })}
        </div>
    }
}
