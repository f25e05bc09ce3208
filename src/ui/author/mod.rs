//! The instructor's desk: the lecture, the exercise, a lesson, a course, and
//! the scenario's title and notes.

mod course;
mod exercise;
mod kept;
mod lesson;
mod moments;

use super::browser;
use super::stores::{Chrome, DeskTab, Dialog, DocumentStore, RunStore, change};
use super::widgets::{Captioned, Choices, Words};
use crate::document::{Command, Document, SettingChange, Writing};
use course::CourseEditor;
use exercise::ExerciseEditor;
use leptos::prelude::*;
use lesson::LessonEditor;
use moments::LectureEditor;
use strum::VariantArray;
use wasm_bindgen::JsCast;

/// Lets the runner know when the desk is open, and puts the caret in a new moment's caption.
pub fn follow_desk() {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let chrome: Chrome = expect_context();
    Effect::new(move || {
        let is_authoring = chrome.is_authoring.get();
        run.measure(|room| room.is_authoring = is_authoring);
    });
    follow_writing(document, chrome);
    let is_own_exercise = document
        .select(|document| document.grades_every_drop() && document.lecture.moments.is_empty());
    Effect::new(move || {
        if is_own_exercise.get() && !chrome.is_authoring.get_untracked() {
            change(chrome.desk_tab, DeskTab::Exercise);
        }
    });
    let select_caption = || {
        if let Some(caption) = browser::find(".details textarea") {
            let _ = caption.focus();
            caption
                .unchecked_into::<web_sys::HtmlTextAreaElement>()
                .select();
        }
    };
    Effect::watch(
        move || document.track_marks(),
        move |(), _, _| request_animation_frame(select_caption),
        false,
    );
}

/// A lesson is being written only while the desk shows it. Otherwise it is as students have it.
fn follow_writing(document: DocumentStore, chrome: Chrome) {
    let is_writing = document.select(Document::is_writing);
    Effect::new(move || {
        if is_writing.get() {
            change(chrome.is_authoring, true);
            change(chrome.desk_tab, DeskTab::Lesson);
        }
    });
    let is_shown =
        Memo::new(move |_| chrome.is_authoring.get() && chrome.desk_tab.get() == DeskTab::Lesson);
    let follow = move |&is_shown: &bool, _: Option<&bool>, _| {
        let command = if is_shown {
            Writing::Resume
        } else {
            Writing::Stop
        };
        document.send(Command::Write(command));
    };
    Effect::watch(move || is_shown.get(), follow, false);
}

#[component]
pub fn Desk() -> impl IntoView {
    let tab = expect_context::<Chrome>().desk_tab;
    let names = DeskTab::VARIANTS.iter().map(|tab| (tab.into(), tab.into()));
    let contents = move || match tab.get() {
        DeskTab::Lecture => view! { <LectureEditor /> <About /> <OnPaper /> }.into_any(),
        DeskTab::Exercise => view! { <ExerciseEditor /> <OnPaper /> }.into_any(),
        DeskTab::Lesson => view! { <LessonEditor /> }.into_any(),
        DeskTab::Course => view! { <CourseEditor /> }.into_any(),
    };
    view! {
        <aside class="card author" aria-label="Teach">
            <Choices
                label="What to prepare"
                choices=Vec::from_iter(names)
                value=Signal::derive(move || <&str>::from(tab.get()).to_string())
                choose=move |name: &str| change(tab, name.parse().unwrap_or_default())
                class:wide=true
            />
            {contents}
        </aside>
    }
}

#[component]
fn OnPaper() -> impl IntoView {
    let chrome: Chrome = expect_context();
    view! {
        <div class="stacked about">
            <h2 class="eyebrow">"On paper"</h2>
            <button type="button" on:click=move |_| chrome.dialog.set(Some(Dialog::Worksheets))>
                "Worksheets…"
            </button>
        </div>
    }
}

#[component]
fn About() -> impl IntoView {
    view! {
        <div class="stacked about">
            <h2 class="eyebrow">"This scenario"</h2>
            <TitleAndNotes />
        </div>
    }
}

#[component]
fn TitleAndNotes() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let title = document.select(|document| document.draft.title.clone().unwrap_or_default());
    let notes = document.select(|document| document.draft.notes.clone().unwrap_or_default());
    let is_lesson = document.select(|document| document.visit.is_some());
    view! {
        <Captioned name="Title">
            <Words
                label="Title"
                value=title
                commit=move |text| document.set(SettingChange::Title(text))
            />
        </Captioned>
        <Captioned name="Notes, with code between backticks">
            <Words
                label="Notes"
                value=notes
                commit=move |text| document.set(SettingChange::Notes(text))
                long=true
            />
        </Captioned>
        <Show when=move || is_lesson.get()>
            <p class="hint">
                "Your own title or notes take the place of the lesson's text and knobs."
            </p>
        </Show>
    }
}
