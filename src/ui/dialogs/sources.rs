//! Adding, renaming and removing the program's files.

use crate::diagnostic::{Diagnostic, FileName};
use crate::document::{Command, FileEdit, Tab};
use crate::ui::browser;
use crate::ui::stores::{Chrome, DocumentStore};
use crate::ui::widgets::{Captioned, ErrorNote, Field, Glyph, IconButton, Indexed};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

#[component]
pub fn Sources() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let files = document.select(|document| document.draft.paths());
    let folders = document.select(|document| document.draft.include_dirs.join(", "));
    let refusal = RwSignal::new(None);
    let new_name = RwSignal::new(String::new());
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        if edit(document, refusal, FileEdit::Add(new_name.get())) {
            document.send(Command::OpenTab(Tab::Kernel));
            chrome.dialog.set(None);
            request_animation_frame(|| _ = browser::focus(".cm-content"));
        }
    };
    let set_folders = move |text: String| {
        let folders = text.split(',').map(str::trim).filter(|it| !it.is_empty());
        let folders = folders.map(String::from).collect();
        document.try_send(Command::EditFiles(FileEdit::IncludeDirs(folders)))
    };
    let row = move |_, entry| view! { <Entry entry refusal /> };
    view! {
        <p class="hint">
            "The main file is compiled, with those that it includes. You can also drop files, a folder or a zip on the page."
        </p>
        <ol class="entries scrolling">
            <Indexed items=files row />
        </ol>
        <form class="actions" on:submit=add>
            <input
                aria-label="Name of a new file"
                placeholder="New file, as util.h"
                spellcheck="false"
                autocapitalize="off"
                required
                bind:value=new_name
            />
            <button type="submit">"Add the file"</button>
        </form>
        <ErrorNote error=refusal />
        <Captioned name="Include folders, with commas between them">
            <Field label="Include folders" value=folders commit=set_folders />
        </Captioned>
    }
}

/// False if it is refused.
fn edit(document: DocumentStore, refusal: RwSignal<Option<Diagnostic>>, edit: FileEdit) -> bool {
    let error = document.try_send(Command::EditFiles(edit)).err();
    let is_done = error.is_none();
    refusal.try_set(error);
    is_done
}

#[component]
fn Entry(entry: Memo<(FileName, String)>, refusal: RwSignal<Option<Diagnostic>>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let file = move || entry.read().0;
    let path = move || entry.get().1;
    let rename = move |event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        let name = input.value();
        // The rows are sorted, so this one may go on to show another file.
        input.set_value(&path());
        edit(document, refusal, FileEdit::Rename(file(), name));
    };
    view! {
        <li>
            <input
                aria-label=move || format!("Name of {}", path())
                spellcheck="false"
                autocapitalize="off"
                prop:value=path
                on:change=rename
            />
            <Show
                when=move || file() != FileName::MAIN
                fallback=|| view! { <small class="hint">"the main file"</small> }
            >
                <button
                    type="button"
                    class="quiet"
                    aria-label=move || format!("Make main: {}", path())
                    on:click=move |_| _ = edit(document, refusal, FileEdit::MakeMain(file()))
                >
                    "Make main"
                </button>
                <IconButton
                    label=Signal::derive(move || format!("Remove {}", path()))
                    glyph=Glyph::Close
                    quiet=true
                    on:click=move |_| _ = edit(document, refusal, FileEdit::Remove(file()))
                />
            </Show>
        </li>
    }
}
