//! The lessons or the courses that this browser keeps.

use crate::document::Command;
use crate::document::store::Draft;
use crate::ui::browser;
use crate::ui::stores::{Chrome, DocumentStore};
use leptos::prelude::*;

#[component]
pub fn KeptDrafts(of: &'static str, heading: &'static str) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let drafts = document.select(move |document| {
        // One may have been deleted in the dialog of drafts.
        chrome.dialog.track();
        Draft::all_of(document.store(), of)
    });
    let entry = move |draft: Draft| {
        let title = draft.title.clone();
        let when = browser::date(draft.time);
        let open = move |_| document.send(Command::OpenDraft(draft.clone()));
        view! {
            <li>
                <button type="button" class="entry" on:click=open>
                    <span>{title}</span>
                    <small>{when}</small>
                </button>
            </li>
        }
    };
    view! {
        <Show when=move || !drafts.read().is_empty()>
            <div class="stacked about">
                <h2 class="eyebrow">{heading}</h2>
                <ol class="entries">
                    {move || drafts.get().into_iter().map(entry).collect_view()}
                </ol>
            </div>
        </Show>
    }
}
