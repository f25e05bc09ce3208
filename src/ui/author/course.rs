//! Ordering lessons into a course.

use super::kept::KeptDrafts;
use crate::document::store::Draft;
use crate::document::{Command, Course, CourseEdit, Document};
use crate::lessons::{self, Lesson};
use crate::ui::browser;
use crate::ui::stores::{DocumentStore, Messages};
use crate::ui::widgets::{Captioned, Indexed, Menu, Reorder, Words};
use leptos::prelude::*;
use std::sync::Arc;

/// What the menu can add, under its labels: one's own lessons, and each chapter and its lessons.
fn addable(document: &Document) -> Vec<(String, Vec<Arc<Lesson>>)> {
    let mut choices = Vec::new();
    for lesson in document.own_lessons() {
        choices.push((format!("Yours: {}", lesson.title), vec![lesson]));
    }
    for chapter in lessons::chapters() {
        let all = Vec::from_iter(chapter.lessons.iter().map(|lesson| Arc::clone(lesson)));
        if all.len() > 1 {
            choices.push((format!("All of {}", chapter.title), all.clone()));
        }
        for lesson in all {
            choices.push((format!("\u{2003}{}", lesson.title), vec![lesson]));
        }
    }
    choices
}

#[component]
pub fn CourseEditor() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let has_course = document.select(|document| document.course.is_some());
    let start = move || {
        view! {
            <p class="hint">
                "Put any lessons in order, built-in or your own, and hand out one link. \
                 Students who open it get your course as their list of lessons."
            </p>
            <button
                type="button"
                class="primary"
                on:click=move |_| document.send(Command::Course(CourseEdit::New))
            >
                "Start a course"
            </button>
            <KeptDrafts of=Draft::OF_COURSE heading="Your courses" />
        }
    };
    view! {
        <div class="stacked">
            <Show when=move || has_course.get() fallback=start>
                <OpenCourse />
            </Show>
        </div>
    }
}

#[component]
fn OpenCourse() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let messages: Messages = expect_context();
    let edit = move |edit| document.send(Command::Course(edit));
    let course = document.select(|document| document.course.clone().unwrap_or_default());
    let lessons = Signal::derive(move || course.get().lessons);
    let addable = StoredValue::new(document.peek(addable));
    let mut options = vec![(String::new(), "Add a lesson or a chapter…".to_string())];
    for (index, (label, _)) in addable.read_value().iter().enumerate() {
        options.push((index.to_string(), label.clone()));
    }
    let add = move |index: String| {
        if let Ok(index) = index.parse::<usize>() {
            edit(CourseEdit::Add(addable.read_value()[index].1.clone()));
        }
    };
    let missing = document.select(move |document| {
        let open = &document.visit.as_ref()?.lesson;
        let is_current = document
            .open_course()
            .is_some_and(|course| open.is_built_in || course.lessons.contains(open));
        (!is_current).then(|| open.clone())
    });
    let copy = move |_| {
        let link = Course::encode(&course.read()).map(|fragment| browser::site() + &fragment);
        messages.copy(link, "Link to the course copied");
    };
    view! {
        <Captioned name="Course's title">
            <Words
                label="Course's title"
                value=Signal::derive(move || course.get().title)
                commit=move |text| edit(CourseEdit::Title(text))
            />
        </Captioned>
        <ol class="entries">
            <Indexed items=lessons row=|index, lesson| view! { <Entry index lesson /> } />
        </ol>
        <Menu label="Add a lesson" options choose=add />
        <Show when=move || missing.read().is_some()>
            <button
                type="button"
                on:click=move |_| edit(CourseEdit::Add(Vec::from_iter(missing.get())))
            >
                "Add the open lesson"
            </button>
        </Show>
        <div class="actions">
            <button
                type="button"
                class="primary"
                disabled=move || lessons.read().is_empty()
                on:click=copy
            >
                "Copy its link"
            </button>
            <button
                type="button"
                title="It stays among your courses"
                on:click=move |_| edit(CourseEdit::Leave)
            >
                "Close it"
            </button>
        </div>
        <p class="hint">"Learn now lists the course as your students will see it."</p>
    }
}

#[component]
fn Entry(index: usize, lesson: Memo<Arc<Lesson>>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_open = document.select(move |document| {
        let open = document.visit.as_ref();
        open.is_some_and(|visit| visit.lesson.id == lesson.read().id)
    });
    view! {
        <li class:open=is_open>
            <button
                type="button"
                class="entry"
                on:click=move |_| document.send(Command::OpenLesson(lesson.get()))
            >
                <b>{index + 1}</b>
                <span>{move || lesson.read().title.clone()}</span>
                <small>{move || (!lesson.read().is_built_in).then_some("yours")}</small>
            </button>
            <Reorder
                noun="lesson"
                index
                move_down=move |index| document.send(Command::Course(CourseEdit::MoveDown(index)))
                remove=move || document.send(Command::Course(CourseEdit::Remove(index)))
            />
        </li>
    }
}
