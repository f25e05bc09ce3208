//! The list of lessons.

use super::browser;
use super::stores::DocumentStore;
use super::widgets::{InnerLink, Prose};
use crate::document::Command;
use crate::lessons::{CHAPTERS, Chapter, Lesson};
use leptos::prelude::*;

#[component]
pub fn LessonIndex() -> impl IntoView {
    // Most visits never open it.
    let has_opened = RwSignal::new(false);
    let chapter = |(number, chapter): (u32, &'static Chapter)| {
        view! {
            <section>
                <h2>{number}". "{chapter.title}</h2>
                <ol>{chapter.lessons.iter().map(|&lesson| view! { <Entry lesson /> }).collect_view()}</ol>
            </section>
        }
    };
    view! {
        <nav id="lessons" class="index" popover="auto" aria-label="Lessons" on:beforetoggle=move |_: web_sys::Event| has_opened.set(true)>
            <Show when=move || has_opened.get()>{(1..).zip(CHAPTERS).map(chapter).collect_view()}</Show>
        </nav>
    }
}

#[component]
fn Entry(lesson: &'static Lesson) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_open = document.select(move |document| {
        document
            .visit
            .as_ref()
            .is_some_and(|visit| visit.lesson.id == lesson.id)
    });
    let done = document.select(move |document| document.pages_done(lesson));
    let progress = move || match (done.get(), lesson.pages.len()) {
        (0, _) => String::new(),
        (done, all) if done == all => "done".into(),
        (done, all) => format!("{done} of {all}"),
    };
    let open = move || {
        browser::close_menus();
        document.send(Command::OpenLesson(lesson));
    };
    view! {
        <li>
            <InnerLink fragment=format!("#lesson/{}", lesson.id) open attr:aria-current=move || is_open.get().then_some("page")>
                <strong>{lesson.text.title()}</strong>
                <small class:right=move || done.get() == lesson.pages.len()>{progress}</small>
                <span><Prose text=lesson.text.summary() /></span>
            </InnerLink>
        </li>
    }
}
