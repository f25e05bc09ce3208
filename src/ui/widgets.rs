//! Small parts that several panels use.

use super::browser;
use crate::diagnostic::{Diagnostic, Result};
use leptos::html;
use leptos::prelude::*;

/// Text in which code stands between backticks. All of it stays text.
pub fn prose(text: &str) -> impl IntoView + use<> {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_string().into_any(),
        _ => view! { <code>{part.to_string()}</code> }.into_any(),
    };
    text.split('`').enumerate().map(part).collect_view()
}

/// The engine's messages are clauses, as compilers write them.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let text: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if text.is_empty() || text.ends_with(['.', '?']) { text } else { text + "." }
}

pub fn explained(error: &Diagnostic) -> impl IntoView + use<> {
    view! {
        <strong>{prose(&sentence(&error.message))}</strong>
        " "
        <span class="hint">{prose(&sentence(error.hint.as_deref().unwrap_or_default()))}</span>
    }
}

/// A line drawing on a 16 by 16 grid.
pub fn icon(path: &'static str) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=path />
        </svg>
    }
}

pub mod icons {
    pub const LEFT: &str = "M10 3.5 5.5 8l4.5 4.5";
    pub const RIGHT: &str = "M6 3.5 10.5 8 6 12.5";
    pub const DOWN: &str = "M4 6l4 4 4-4";
    pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
    pub const RESTART: &str = "M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.5v3.3h3.3";
    pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
    pub const MINUS: &str = "M3.5 8h9";
}

/// A text box that takes effect as it is typed in. What is refused stays, with the reason under it.
#[component]
pub fn Field(
    /// Its accessible name.
    #[prop(into)]
    label: String,
    /// What it shows while it is not being typed in.
    #[prop(into)]
    value: Signal<String>,
    /// Takes the text, or says what is wrong with it.
    commit: impl Fn(&str) -> Result<()> + 'static,
    /// Gives it room for a list.
    #[prop(optional)]
    long: bool,
) -> impl IntoView {
    let (input, error) = (NodeRef::<html::Textarea>::new(), RwSignal::new(None::<(Diagnostic, String)>));
    let value = Memo::new(move |_| value.get());
    Effect::new(move || {
        let value = value.get();
        if let Some(input) = input.get().filter(|input| !browser::has_focus(input)) {
            input.set_value(&value);
            error.set(None);
        }
    });
    let typed = move |event| {
        let text = event_target_value(&event);
        error.set(commit(&text).err().map(|error| (error, text)));
    };
    let shown = |(error, text): (Diagnostic, String)| {
        let place =
            error.span.filter(|span| text.len() > 3 && text.get(span.range()).is_some()).map(|span| {
                let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
                let before: String = before.chars().skip(before.chars().count().saturating_sub(14)).collect();
                let after: String = after.chars().take(14).collect();
                view! { <code class="place">{before}<mark>{span.excerpt(&text)}</mark>{after}</code> }
            });
        view! {
            <span class="field-error" role="alert">
                {place}
                {explained(&error)}
            </span>
        }
    };
    view! {
        <span class="field">
            <textarea
                node_ref=input
                class:long=long
                rows=if long { 2 } else { 1 }
                aria-label=label
                aria-invalid=move || error.with(Option::is_some).to_string()
                spellcheck="false"
                autocapitalize="off"
                on:input=typed
                on:keydown=move |event| {
                    if event.key() == "Enter" && !long {
                        event.prevent_default();
                    }
                }
            />
            {move || error.get().map(shown)}
        </span>
    }
}

/// A native menu, of values with their labels.
#[component]
pub fn Menu(
    /// Its accessible name.
    #[prop(into)]
    label: String,
    /// Each value, with its label.
    #[prop(into)]
    options: Signal<Vec<(String, String)>>,
    /// The value that is chosen.
    #[prop(into)]
    value: Signal<String>,
    /// Takes the new value.
    choose: impl Fn(String) + 'static,
) -> impl IntoView {
    let menu = NodeRef::<html::Select>::new();
    let options = Memo::new(move |_| options.get());
    let show_value = move || menu.get().into_iter().for_each(|menu| menu.set_value(&value.get()));
    Effect::new(move || {
        options.track();
        show_value();
    });
    let option = |(value, label): (String, String)| view! { <option value=value>{label}</option> };
    let chosen = move |event| {
        choose(event_target_value(&event));
        untrack(show_value);
    };
    view! {
        <select node_ref=menu aria-label=label on:change=chosen>
            {move || options.get().into_iter().map(option).collect_view()}
        </select>
    }
}

/// The rows of a long list that are in view. Rows are `ROW_REM` high.
#[derive(Clone, Copy)]
pub struct Scroller {
    pub element: NodeRef<html::Div>,
    top: RwSignal<u32>,
}

impl Scroller {
    const ROW_REM: f64 = 1.375;
    const ROWS: u32 = 160;

    pub fn new() -> Self {
        Self { element: NodeRef::new(), top: RwSignal::new(0) }
    }

    /// The CSS length of so many rows.
    pub fn height(rows: u32) -> String {
        format!("{}rem", f64::from(rows) * Self::ROW_REM)
    }

    pub fn row_at(pixels: f64) -> u32 {
        (pixels / (Self::ROW_REM * browser::rem())) as u32
    }

    pub fn scrolled(self) {
        if let Some(element) = self.element.get_untracked() {
            // Moving in large steps means that most scrolling redraws nothing.
            super::state::change(
                self.top,
                (Self::row_at(element.scroll_top().into()) / 32).saturating_sub(1) * 32,
            );
        }
    }

    pub fn visible(self, rows: u32) -> std::ops::Range<u32> {
        self.top.get().min(rows)..(self.top.get() + Self::ROWS).min(rows)
    }

    pub fn reveal(self, row: u32) {
        let Some(element) = self.element.get_untracked() else { return };
        let height = Self::ROW_REM * browser::rem();
        let (at, top, room) =
            (f64::from(row) * height, f64::from(element.scroll_top()), f64::from(element.client_height()));
        if at < top || at + 2.0 * height > top + room {
            element.set_scroll_top((at - room / 3.0) as i32);
        }
    }
}
