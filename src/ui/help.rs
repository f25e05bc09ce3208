//! The list of keys, and the glossary.

use super::keys::{BINDINGS, Binding};
use super::state::app;
use super::widgets::{icon, icons, prose};
use crate::lessons::glossary::TERMS;
use leptos::prelude::*;

fn key_cap(key: &str) -> impl IntoView + use<> {
    let name = match key {
        " " => "Space".into(),
        _ if key.len() == 1 && key.chars().all(char::is_uppercase) => format!("Shift {key}"),
        _ if key.len() == 1 => key.to_uppercase(),
        _ => key
            .replace("ArrowRight", "→")
            .replace("ArrowLeft", "←")
            .replace('+', " ")
            .replace("Page", "Page "),
    };
    view! { <kbd>{name}</kbd> }
}

#[component]
pub fn Help() -> impl IntoView {
    let (app, dialog) = (app(), NodeRef::<leptos::html::Dialog>::new());
    Effect::new(move || match (dialog.get(), app.view.help.get()) {
        (Some(dialog), true) => _ = dialog.show_modal(),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    let binding = |binding: &Binding| {
        view! {
            <dt>{binding.keys.iter().map(|key| key_cap(key)).collect_view()}</dt>
            <dd>{binding.does}</dd>
        }
    };
    let term = |&(term, meaning): &(&'static str, &'static str)| {
        view! {
            <dt>{term}</dt>
            <dd>{prose(meaning)}</dd>
        }
    };
    let contents = move || {
        view! {
            <button class="quiet square close" aria-label="Close" on:click=move |_| app.view.help.set(false)>
                {icon(icons::CLOSE)}
            </button>
            <div>
                <h2>"Keys"</h2>
                <dl class="keys">{BINDINGS.iter().map(binding).collect_view()}</dl>
                <p>
                    "In the editor, Tab indents and Escape leaves. A click on a line's number sets a breakpoint, and one on its bar goes to where it runs."
                </p>
            </div>
            <div>
                <h2>"Terms"</h2>
                <dl class="terms">{TERMS.iter().map(term).collect_view()}</dl>
            </div>
        }
    };
    view! {
        <dialog
            class="help"
            node_ref=dialog
            aria-label="Keys and terms"
            on:close=move |_: web_sys::Event| app.view.help.set(false)
        >
            {move || app.view.help.get().then(contents)}
        </dialog>
    }
}
