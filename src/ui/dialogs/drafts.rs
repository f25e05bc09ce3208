//! The drafts that this browser keeps.

use crate::document::Command;
use crate::document::store::Draft;
use crate::ui::browser;
use crate::ui::stores::{Chrome, DocumentStore};
use leptos::prelude::*;

#[component]
pub fn Drafts() -> impl IntoView {
    let document: DocumentStore = expect_context();
    document.save();
    let drafts = document.peek(|document| Draft::all(document.store()));
    let about = if drafts.is_empty() {
        "None yet. Whatever you edit is kept here as you type."
    } else {
        "Whatever you edit is kept here, in this browser alone. To keep it for good, save it as a file."
    };
    let entry = |draft: &Draft| {
        let preview = draft.preview(&drafts).join("\n");
        view! { <Entry draft=draft.clone() preview /> }
    };
    let entries = drafts.iter().map(entry).collect_view();
    view! {
        <p class="hint">{about}</p>
        <ol class="entries">{entries}</ol>
    }
}

#[component]
fn Entry(draft: Draft, preview: String) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let when = browser::date(draft.time);
    let kind = match draft.of.split_once('/') {
        Some((_, page)) => format!("lesson, page {page}"),
        None if draft.of == Draft::OF_WRITING => "your lesson".into(),
        None => draft.of.clone(),
    };
    let title = draft.title.clone();
    let draft = StoredValue::new(draft);
    let is_deleted = RwSignal::new(false);
    let toggle = move |_| {
        let was_deleted = is_deleted.get();
        is_deleted.set(document.peek(|document| {
            if was_deleted {
                return !draft.read_value().write(document.store());
            }
            draft.read_value().delete(document.store());
            true
        }));
    };
    let open = move |_| {
        document.send(Command::OpenDraft(draft.get_value()));
        chrome.dialog.set(None);
    };
    let verb = move || {
        if is_deleted.get() {
            "Undelete"
        } else {
            "Delete"
        }
    };
    view! {
        <li class:deleted=is_deleted>
            <button type="button" class="entry" on:click=open>
                <b>{title}</b>
                <small>{kind}" · "{when}</small>
                <code>{preview}</code>
            </button>
            <button
                type="button"
                class="quiet"
                aria-label=move || format!("{} {}", verb(), draft.read_value().title)
                on:click=toggle
            >
                {verb}
            </button>
        </li>
    }
}
