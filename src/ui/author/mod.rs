//! The instructor's desk: the lecture, the exercise, and the scenario's title and notes.

mod exercise;
mod moments;

use super::browser;
use super::stores::{Chrome, Dialog, DocumentStore, RunStore};
use super::widgets::{Captioned, Choices, Words};
use crate::document::SettingChange;
use exercise::ExerciseEditor;
use leptos::prelude::*;
use moments::LectureEditor;
use wasm_bindgen::JsCast;

const LECTURE: &str = "lecture";

/// Lets the runner know when the desk is open, and puts the caret in a new moment's caption.
pub fn follow_desk() {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let chrome: Chrome = expect_context();
    Effect::new(move || {
        let is_authoring = chrome.is_authoring.get();
        run.measure(|room| room.is_authoring = is_authoring);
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

#[component]
pub fn Desk() -> impl IntoView {
    let chrome: Chrome = expect_context();
    let tab = RwSignal::new(LECTURE.to_string());
    view! {
        <aside class="card author" aria-label="Teach">
            <Choices
                label="What to prepare"
                choices=vec![(LECTURE, "Lecture"), ("exercise", "Exercise")]
                value=tab
                choose=move |name: &str| tab.set(name.into())
                class:wide=true
            />
            <Show when=move || *tab.read() == LECTURE fallback=ExerciseEditor>
                <LectureEditor />
            </Show>
            <About />
            <div class="stacked about">
                <h2 class="eyebrow">"On paper"</h2>
                <button type="button" on:click=move |_| chrome.dialog.set(Some(Dialog::Worksheets))>
                    "Worksheets…"
                </button>
            </div>
        </aside>
    }
}

#[component]
fn About() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let title = document.select(|document| document.draft.title.clone().unwrap_or_default());
    let notes = document.select(|document| document.draft.notes.clone().unwrap_or_default());
    let is_lesson = document.select(|document| document.visit.is_some());
    view! {
        <div class="stacked about">
            <h2 class="eyebrow">"This scenario"</h2>
            <Captioned name="Title">
                <Words
                    label="Title"
                    value=title
                    commit=move |text| document.set(SettingChange::Title(text))
                />
            </Captioned>
            <Captioned name="Notes">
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
        </div>
    }
}
