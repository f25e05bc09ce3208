//! The list of keys, and the glossary.

use crate::lessons::glossary::TERMS;
use crate::ui::keys::{BINDINGS, Binding};
use crate::ui::widgets::Prose;
use leptos::prelude::*;

const EDITOR_KEYS: [(&str, &str); 5] = [
    ("Ctrl F", "Search and replace"),
    ("Ctrl /", "Comment lines out, or in again"),
    ("Ctrl Space", "Complete a built-in's name"),
    ("Tab", "Indent"),
    ("Esc", "Leave the editor"),
];

/// As it is written on the keyboard.
fn key_cap(key: &str) -> String {
    if let Some(rest) = key.strip_prefix("Ctrl+") {
        return format!("Ctrl {}", key_cap(rest));
    }
    match key.as_bytes() {
        b" " => "Space".into(),
        [b'A'..=b'Z'] => format!("Shift {key}"),
        [_] => key.to_uppercase(),
        _ => key
            .replace("ArrowRight", "→")
            .replace("ArrowLeft", "←")
            .replace('+', " ")
            .replace("Page", "Page "),
    }
}

#[component]
pub fn Help() -> impl IntoView {
    let binding = |binding: &Binding| {
        view! {
            <dt>
                {binding.keys.iter().map(|key| view! { <kbd>{key_cap(key)}</kbd> }).collect_view()}
            </dt>
            <dd>{binding.does}</dd>
        }
    };
    view! {
        <div class="halves">
            <div>
                <h3>"Keys"</h3>
                <dl class="keys">{BINDINGS.iter().map(binding).collect_view()}</dl>
                <h3>"In the editor"</h3>
                <dl class="keys">
                    {EDITOR_KEYS
                        .map(|(key, does)| {
                            view! {
                                <dt>
                                    <kbd>{key}</kbd>
                                </dt>
                                <dd>{does}</dd>
                            }
                        })
                        .collect_view()}
                </dl>
                <p class="hint">
                    "A click on a line's number sets a breakpoint, and one on its bar goes to where it runs."
                </p>
            </div>
            <div>
                <h3>"Terms"</h3>
                <dl class="terms">
                    {TERMS
                        .iter()
                        .map(|&(term, meaning)| {
                            view! {
                                <dt>{term}</dt>
                                <dd>
                                    <Prose text=meaning />
                                </dd>
                            }
                        })
                        .collect_view()}
                </dl>
            </div>
        </div>
    }
}
