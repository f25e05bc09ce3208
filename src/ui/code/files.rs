//! A tab for each of the program's files, once it has several.

use crate::diagnostic::{FileName, path};
use crate::document::Command;
use crate::ui::browser;
use crate::ui::stores::{Chrome, Dialog, DocumentStore};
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
        let by = match event.key().as_str() {
            _ if event.shift_key() => return,
            "ArrowLeft" => files.len() - 1,
            "ArrowRight" => 1,
            _ => return,
        };
        event.prevent_default();
        let shown = document.peek(|document| document.shown_file);
        let index = files.iter().position(|it| it.0 == shown).unwrap_or(0);
        let next = (index + by) % files.len();
        document.send(Command::ShowFile(files[next].0));
        browser::focus(&format!(".file-tabs [role=tab]:nth-child({})", next + 1));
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
    Effect::new(move || {
        if let Some(tab) = button.get().filter(|_| is_shown.get())
            && let Some(row) = tab.parent_element()
        {
            let least = tab.offset_left() + tab.offset_width() - row.client_width();
            row.set_scroll_left(row.scroll_left().max(least).min(tab.offset_left()));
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
