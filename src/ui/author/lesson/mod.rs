//! Writing a lesson. The page beside the desk is its preview.

mod files;
mod knobs;
mod mistakes;
mod page;
mod start;

use crate::diagnostic::Result;
use crate::document::{Command, CourseEdit, Document, Forms, LessonEdit, Writing};
use crate::lessons::files::MAIN;
use crate::ui::files::download_bytes;
use crate::ui::stores::{DocumentStore, Messages, change};
use crate::ui::widgets::{Choices, Glyph, IconButton};
use leptos::prelude::*;

const PAGES: &str = "pages";
const KNOBS: &str = "knobs";
const FILES: &str = "files";

/// What the parts of the desk share.
#[derive(Clone, Copy)]
struct Writer {
    document: DocumentStore,
    /// The last that could be read.
    forms: Memo<Forms>,
    part: RwSignal<String>,
    /// The one under Files.
    file: RwSignal<String>,
}

impl Writer {
    fn edit(self, edit: LessonEdit) {
        self.document.send(Command::Write(Writing::Edit(edit)));
    }

    /// For a field, which shows a refusal itself.
    fn try_edit(self, edit: LessonEdit) -> Result<()> {
        self.document.try_send(Command::Write(Writing::Edit(edit)))
    }

    fn text(self, read: fn(&Forms) -> &String) -> Signal<String> {
        Signal::derive(move || read(&self.forms.read()).clone())
    }
}

#[component]
pub fn LessonEditor() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_writing = document.select(Document::is_writing);
    view! {
        <Show when=move || is_writing.get() fallback=start::Start>
            <Manuscript />
        </Show>
    }
}

#[component]
fn Manuscript() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let current = document.select(Document::forms);
    let writer = Writer {
        document,
        forms: Memo::new(move |last: Option<&Forms>| {
            current.get().or(last.cloned()).unwrap_or_default()
        }),
        part: RwSignal::new(PAGES.into()),
        file: RwSignal::new(MAIN.into()),
    };
    provide_context(writer);
    let mistakes = mistakes::use_mistakes();
    // Only the files can mend what hides the pages from the forms.
    Effect::new(move || {
        if current.read().is_none() {
            writer.part.track();
            change(writer.part, FILES.into());
        }
    });
    // Each part has a box of its own, which starts at its top.
    let forms = move |part: String| {
        let contents = match part.as_str() {
            PAGES => view! { <page::Pages /> }.into_any(),
            KNOBS => view! { <knobs::Knobs /> }.into_any(),
            _ => view! { <files::Files mistakes=mistakes.all /> }.into_any(),
        };
        view! { <div class="stacked forms">{contents}</div> }
    };
    view! {
        <div class="writer">
            <div class="actions writer-bar">
                <Choices
                    label="Which part of the lesson"
                    choices=vec![(PAGES, "Pages"), (KNOBS, "Knobs"), (FILES, "Files")]
                    value=writer.part
                    choose=move |name: &str| writer.part.set(name.into())
                    class:wide=true
                    class:tabbed=true
                />
                <IconButton
                    label="Undo"
                    glyph=Glyph::Restart
                    quiet=true
                    on:click=move |_| document.send(Command::Undo)
                />
            </div>
            <For each=move || [writer.part.get()] key=String::clone children=forms />
            <mistakes::Verdict mistakes />
            <Handing />
        </div>
    }
}

#[component]
fn Handing() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let messages: Messages = expect_context();
    // A link would hold the version from before the mistake.
    let is_unreadable = document.select(|document| {
        let manuscript = document.manuscript.as_ref();
        manuscript.is_some_and(|it| !it.mistakes.is_empty())
    });
    let has_solution = document.select(|document| document.draft.is_private());
    let save = move |_| match document.peek(Document::lesson_zip) {
        Ok((name, bytes)) => download_bytes(&name, "application/zip", &bytes),
        Err(error) => messages.notice.set(Some(error)),
    };
    let add_to_course = move |_| {
        let open = document.peek(|document| document.visit.clone());
        let lessons = Vec::from_iter(open.map(|visit| visit.lesson));
        document.send(Command::Course(CourseEdit::Add(lessons)));
    };
    view! {
        <Show when=move || has_solution.get()>
            <p class="hint">"The link and the files hold the solution, which the check runs."</p>
        </Show>
        <div class="actions handing">
            <button
                type="button"
                class="primary"
                title="For students. It opens on the first page"
                disabled=is_unreadable
                on:click=move |_| messages.copy_link(&document.peek(Document::link_to_lesson))
            >
                "Copy its link"
            </button>
            <button type="button" title="As a zip" on:click=save>
                "Save its files"
            </button>
            <button type="button" disabled=is_unreadable on:click=add_to_course>
                "Add to course"
            </button>
            <button
                type="button"
                title="It stays among your lessons"
                on:click=move |_| document.send(Command::Write(Writing::Stop))
            >
                "Close it"
            </button>
        </div>
    }
}
