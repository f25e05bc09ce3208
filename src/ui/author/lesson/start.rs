//! The ways to start a lesson, and to come back to one.

use crate::document::store::Draft;
use crate::document::{Command, Writing};
use crate::lessons;
use crate::ui::author::kept::KeptDrafts;
use crate::ui::files;
use crate::ui::stores::{Chrome, DocumentStore, Messages};
use crate::ui::widgets::Menu;
use leptos::prelude::*;

#[component]
pub fn Start() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let messages: Messages = expect_context();
    let write = move |command| document.send(Command::Write(command));
    let open = document.select(|document| Some(document.visit.as_ref()?.lesson.clone()));
    let copy_open = move |lesson| {
        let command = Writing::Copy(lesson);
        view! {
            <button type="button" on:click=move |_| write(command.clone())>
                "Copy this lesson"
            </button>
        }
    };
    let mut built_in = vec![(String::new(), "Copy any built-in lesson…".to_string())];
    for chapter in lessons::chapters() {
        for lesson in &chapter.lessons {
            built_in.push((
                lesson.id.clone(),
                format!("{}: {}", chapter.title, lesson.title),
            ));
        }
    }
    let copy = move |id: String| {
        if let Ok(lesson) = lessons::find(&id) {
            write(Writing::Copy(lesson.clone()));
        }
    };
    let choose = move |_| {
        let take = move |chosen| files::open(document, chrome, chosen);
        files::choose(files::Wanted::Files, messages, take);
    };
    view! {
        <div class="stacked">
            <p class="hint">
                "Write pages around any kernel, with knobs, pictures and questions that the run \
                 answers. Students get it as one link."
            </p>
            <button type="button" class="primary" on:click=move |_| write(Writing::FromTemplate)>
                "Start from a template"
            </button>
            <button type="button" on:click=move |_| write(Writing::FromDraft)>
                "Start from this kernel"
            </button>
            {move || open.get().map(copy_open)}
            <Menu label="Copy a built-in lesson" options=built_in choose=copy />
            <button type="button" title="Or drop them, or their folder, here" on:click=choose>
                "Open a lesson's files or zip…"
            </button>
            <KeptDrafts of=Draft::OF_WRITING heading="Your lessons" />
        </div>
    }
}
