//! The list of lessons, with a picture of each and a suggested way through them.

use super::browser;
use super::engine::use_task;
use super::figure::Figure;
use super::stores::DocumentStore;
use super::widgets::{InnerLink, Prose};
use crate::document::Command;
use crate::export::thumbnail::SIZE;
use crate::figure::frame::Frame;
use crate::lessons::{self, Chapter, Lesson};
use crate::runner::{Product, Task};
use leptos::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

#[component]
pub fn LessonIndex() -> impl IntoView {
    // Most visits never open it.
    let has_opened = RwSignal::new(false);
    view! {
        <nav
            id="lessons"
            class="index"
            popover="auto"
            aria-label="Lessons"
            on:beforetoggle=move |_: web_sys::Event| has_opened.set(true)
        >
            <Show when=move || has_opened.get()>
                <Chapters />
            </Show>
        </nav>
    }
}

#[component]
fn Chapters() -> impl IntoView {
    let mut thumbnails = HashMap::new();
    for lesson in lessons::all() {
        thumbnails.insert(
            lesson.id.as_str(),
            RwSignal::new(Frame::new(SIZE.0, SIZE.1)),
        );
    }
    let thumbnails = StoredValue::new(thumbnails);
    use_task().start(Task::Thumbnails, move |product| {
        if let Product::Thumbnail { lesson, frame } = product {
            thumbnails.read_value()[lesson.as_str()].set(frame);
        }
    });
    let entry = move |lesson: &'static Arc<Lesson>| {
        let thumbnail = thumbnails.read_value()[lesson.id.as_str()];
        view! { <LessonCard lesson thumbnail /> }
    };
    let chapter = move |chapter: Chapter| {
        let number = chapter.number;
        view! {
            <section>
                <h2>{(number > 0).then(|| format!("{number}. "))}{chapter.title}</h2>
                <ol>{chapter.lessons.into_iter().map(entry).collect_view()}</ol>
            </section>
        }
    };
    let path = lessons::all().filter(|lesson| lesson.listing.is_suggested);
    view! {
        <section>
            <h2>"Short of time? A suggested path"</h2>
            <ol class="path">{path.map(|lesson| view! { <PathStop lesson /> }).collect_view()}</ol>
        </section>
        {lessons::chapters().into_iter().map(chapter).collect_view()}
    }
}

#[component]
fn LessonLink(lesson: &'static Arc<Lesson>, children: Children) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_open = document.select(move |document| {
        document
            .visit
            .as_ref()
            .is_some_and(|visit| visit.lesson.id == lesson.id)
    });
    let is_done = document.select(move |document| document.attainment(lesson).lessons.is_full());
    let open = move || {
        browser::close_menus();
        document.send(Command::OpenLesson(lesson.clone()));
    };
    view! {
        <li>
            <InnerLink
                fragment=format!("#lesson/{}", lesson.id)
                open
                class:done=is_done
                attr:aria-current=move || is_open.get().then_some("page")
            >
                {children()}
            </InnerLink>
        </li>
    }
}

#[component]
fn PathStop(lesson: &'static Arc<Lesson>) -> impl IntoView {
    view! { <LessonLink lesson>{lesson.title.as_str()}</LessonLink> }
}

#[component]
fn LessonCard(lesson: &'static Arc<Lesson>, thumbnail: RwSignal<Frame>) -> impl IntoView {
    let done = expect_context::<DocumentStore>()
        .select(move |document| document.attainment(lesson).pages.done);
    let progress = move || match (done.get(), lesson.pages.len()) {
        (0, _) => String::new(),
        (done, all) if done == all => "done".into(),
        (done, all) => format!("{done} of {all}"),
    };
    view! {
        <LessonLink lesson>
            <div class="thumbnail">
                <Figure frame=thumbnail dense=true />
            </div>
            <strong>{lesson.title.as_str()}</strong>
            <small class:right=move || done.get() == lesson.pages.len()>{progress}</small>
            <span>
                <Prose text=lesson.summary.as_str() />
            </span>
        </LessonLink>
    }
}
