//! What opens over the page.

mod drafts;
mod grades;
mod help;
mod share;
mod sources;
mod worksheets;

use super::engine::TaskSlot;
use super::files;
use super::stores::{Chrome, Dialog, Messages, change};
use super::widgets::{Captioned, Glyph, IconButton, WholeNumber};
use crate::runner::Task;
use leptos::html;
use leptos::prelude::*;

impl Dialog {
    /// Its title, and its class.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Help => ("Keys and terms", "help"),
            Self::Share => ("Share", "sharing"),
            Self::QrCode => ("Scan to follow along", "for-room"),
            Self::Drafts => ("Drafts", "drafts"),
            Self::Sources => ("Headers and files", "sources"),
            Self::Grades => ("Grades", "grades"),
            Self::Worksheets => ("Worksheets", "worksheets"),
        }
    }
}

#[component]
pub fn Dialogs() -> impl IntoView {
    let open = expect_context::<Chrome>().dialog;
    let messages: Messages = expect_context();
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || match (element.get(), open.get()) {
        (Some(element), Some(_)) => {
            messages.toast.set(String::new());
            let _ = element.show_modal();
        }
        (Some(element), None) => element.close(),
        (None, _) => {}
    });
    let names = move || open.get().map(Dialog::names).unwrap_or_default();
    let contents = move || {
        open.get().map(|dialog| match dialog {
            Dialog::Help => view! { <help::Help /> }.into_any(),
            Dialog::Share => view! { <share::Share /> }.into_any(),
            Dialog::QrCode => view! { <share::ForRoom /> }.into_any(),
            Dialog::Drafts => view! { <drafts::Drafts /> }.into_any(),
            Dialog::Sources => view! { <sources::Sources /> }.into_any(),
            Dialog::Grades => view! { <grades::Grades /> }.into_any(),
            Dialog::Worksheets => view! { <worksheets::Worksheets /> }.into_any(),
        })
    };
    // The event comes a moment late, perhaps after another dialog has opened.
    let closed = move |_| {
        if element
            .get_untracked()
            .is_some_and(|element| !element.open())
        {
            change(open, None);
        }
    };
    view! {
        <dialog
            class=move || names().1
            aria-label=move || names().0
            node_ref=element
            on:close=closed
        >
            <IconButton
                label="Close"
                glyph=Glyph::Close
                quiet=true
                class:close=true
                on:click=move |_| open.set(None)
            />
            <h2>{move || names().0}</h2>
            {contents}
        </dialog>
    }
}

/// One button prints the pages that `make` asks for, and the other saves them.
#[component]
fn Printing(
    task: TaskSlot,
    name: &'static str,
    #[prop(into)] file: Signal<String>,
    #[prop(into)] make: Callback<(), Task>,
) -> impl IntoView {
    let print = move |_| task.make_text(make.run(()), |html| files::print(&html));
    let save = move |_| {
        task.make_text(make.run(()), move |html| {
            files::download(&file.get_untracked(), "text/html", &html)
        })
    };
    view! {
        <span class="joined">
            <button type="button" on:click=print>
                "Print "
                {name}
            </button>
            <button type="button" aria-label=format!("Save {name} as HTML") on:click=save>
                "HTML"
            </button>
        </span>
    }
}

#[component]
fn NumberField(name: &'static str, value: RwSignal<u64>) -> impl IntoView {
    view! {
        <Captioned name>
            <WholeNumber label=name value commit=move |number| value.set(number) />
        </Captioned>
    }
}
