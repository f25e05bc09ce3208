//! A tab for each of the program's files, once it has several, and notes on those unused or absent.

use crate::diagnostic::{ErrorKind, FileName, path};
use crate::document::{Command, Document, FileEdit, Tab};
use crate::ui::stores::{Chrome, Dialog, DocumentStore, Messages, RunStore};
use crate::ui::{browser, files};
use leptos::ev::KeyboardEvent;
use leptos::html::Button;
use leptos::prelude::*;

#[component]
pub fn FileTabs() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let files = document.select(|document| document.draft.paths());
    let arrow = move |event: KeyboardEvent| {
        let files = files.get();
        let shown = document.peek(|document| document.shown_file);
        let index = files.iter().position(|it| it.0 == shown).unwrap_or(0);
        if let Some(next) = browser::tab_beside(&event, index, files.len()) {
            document.send(Command::ShowFile(files[next].0));
            browser::focus(&format!(".file-tabs [role=tab]:nth-child({})", next + 1));
        }
    };
    view! {
        <Show when=move || { files.read().len() > 1 }>
            <div class="file-tabs">
                <div role="tablist" aria-label="Files" on:keydown=arrow>
                    <For each=move || files.get() key=Clone::clone let((file, whole_path))>
                        <FileTab file whole_path files />
                    </For>
                </div>
                <button
                    type="button"
                    class="link extra"
                    title="Add, rename or remove files"
                    on:click=move |_| chrome.dialog.set(Some(Dialog::Sources))
                >
                    "Manage"
                </button>
            </div>
        </Show>
    }
}

#[component]
fn FileTab(
    file: FileName,
    whole_path: String,
    files: Memo<Vec<(FileName, String)>>,
) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_shown = document.select(move |document| document.shown_file == file);
    let title = whole_path.clone();
    let label = move || {
        let name = path::last_part(&whole_path);
        let is_namesake =
            |(other, path): &(FileName, String)| *other != file && path::last_part(path) == name;
        if files.read().iter().any(is_namesake) {
            whole_path.clone()
        } else {
            name.to_string()
        }
    };
    let button = NodeRef::<Button>::new();
    // `scrollIntoView` would also pull a phone's page away from the stage.
    let room = document.select(|document| (document.tab, document.is_presenting));
    Effect::new(move || {
        room.track();
        if let Some(tab) = button.get().filter(|_| is_shown.get())
            && let Some(row) = tab.parent_element()
        {
            // The row has its new width only once the page is laid out again.
            request_animation_frame(move || {
                let least = tab.offset_top() + tab.offset_height() - row.client_height();
                row.set_scroll_top(row.scroll_top().max(least).min(tab.offset_top()));
            });
        }
    });
    view! {
        <button
            type="button"
            role="tab"
            title=title
            aria-selected=move || is_shown.get().to_string()
            tabindex=move || if is_shown.get() { "0" } else { "-1" }
            node_ref=button
            on:click=move |_| document.send(Command::ShowFile(file))
        >
            {label}
        </button>
    }
}

/// Says why typing in this file changes nothing.
#[component]
pub fn UnusedFile() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_unused =
        document.select(|document| document.tab == Tab::Kernel && document.shows_unused_file());
    // Another main file would leave the exercise.
    let can_run = document
        .select(move |it| is_unused.get() && it.draft.exercise.is_none() && it.shows_kernel());
    let make_main = move |_| {
        let shown = document.peek(|document| document.shown_file);
        document.send(Command::EditFiles(FileEdit::MakeMain(shown)));
    };
    view! {
        <p class="file-note" hidden=move || !is_unused.get()>
            "This file is not compiled: the main file does not include it. "
            <button type="button" class="link" hidden=move || !can_run.get() on:click=make_main>
                "Make it the main file"
            </button>
        </p>
    }
}

/// Asks for a header that is not there, unless an error has come up that it cannot mend.
#[component]
pub fn AbsentHeader() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let chrome: Chrome = expect_context();
    let messages: Messages = expect_context();
    // Without its progress, so that the files are not searched again at each report of that.
    let state = Memo::new(move |_| {
        let state = run.state.read();
        (std::mem::discriminant(&*state), state.problem().cloned())
    });
    let absent = Memo::new(move |_| {
        let (_, problem) = state.get();
        let may_help = problem.is_none_or(|error| {
            error.span.is_some()
                && matches!(
                    error.kind,
                    ErrorKind::BadInput | ErrorKind::MissingName { .. }
                )
        });
        may_help.then(|| document.peek(Document::absent_header))?
    });
    let choose = move |_| {
        let open = move |chosen| files::open(document, chrome, chosen);
        files::choose(files::Wanted::Files, messages, open);
    };
    view! {
        <p class="file-note" hidden=move || absent.read().is_none()>
            <code>{absent}</code>
            " is included, but is not here. Drop it on the page, or "
            <button type="button" class="link" on:click=choose>
                "choose the file…"
            </button>
        </p>
    }
}
