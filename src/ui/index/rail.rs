//! Beside the list: the chapters, the totals of progress, and its file.

use super::Done;
use crate::document::{Attainment, Command, Count, Document, Shelf};
use crate::ui::stores::{DocumentStore, Messages};
use crate::ui::widgets::ErrorNote;
use crate::ui::{browser, files};
use leptos::prelude::*;

#[component]
pub fn ChapterList(shelves: Memo<Vec<Shelf>>) -> impl IntoView {
    let Done(record) = expect_context();
    let entry = move |shelf: Shelf| {
        let number = shelf.number?;
        let heading = shelf.heading();
        let lessons = Memo::new(move |_| shelf.attainment(&record.read()).lessons);
        let go = move |_| {
            if let Some(section) = browser::find(&format!("[data-shelf='{number}']")) {
                section.scroll_into_view();
            }
        };
        Some(view! {
            <button type="button" class="entry" on:click=go>
                <span>{heading}</span>
                <small class:right=move || {
                    lessons.get().is_full()
                }>
                    {move || match lessons.get() {
                        Count { done: 0, all } => all.to_string(),
                        Count { done, all } => format!("{done} of {all}"),
                    }}
                </small>
            </button>
        })
    };
    view! {
        <div class="chapters" role="group" aria-label="Chapters">
            {move || shelves.get().into_iter().map(entry).collect_view()}
        </div>
    }
}

#[component]
pub fn Totals(shelves: Memo<Vec<Shelf>>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let messages: Messages = expect_context();
    let Done(record) = expect_context();
    let sum = Memo::new(move |_| {
        let mut sum = Attainment::default();
        for shelf in shelves.read().iter() {
            sum.add(shelf.attainment(&record.read()));
        }
        sum
    });
    let save = move |_| {
        let text = document.peek(Document::progress_file);
        files::download("warpscope-progress.json", "application/json", &text);
    };
    // The index stands in front of the notices.
    let refusal = RwSignal::new(None);
    let bring = move |_| {
        files::choose(files::Wanted::Files, messages, move |chosen| {
            refusal.set(document.try_send(Command::BringProgress(chosen)).err());
        });
    };
    view! {
        <div class="attained" role="group" aria-label="Progress">
            <h2>"Your progress"</h2>
            <Total name="Lessons done" count=Signal::derive(move || sum.get().lessons) />
            <Total name="Questions answered" count=Signal::derive(move || sum.get().questions) />
            <Total name="Checks passed" count=Signal::derive(move || sum.get().checks) />
            <div class="actions">
                <button type="button" title="As a file, for another browser" on:click=save>
                    "Save progress"
                </button>
                <button type="button" title="Adds a saved file to what is done here" on:click=bring>
                    "Bring progress…"
                </button>
            </div>
            <ErrorNote error=refusal />
        </div>
    }
}

#[component]
fn Total(name: &'static str, count: Signal<Count>) -> impl IntoView {
    let share = move || format!("{}%", 100 * count.get().done / count.get().all.max(1));
    view! {
        <p class="total" class:hidden=move || count.get().all == 0 style=("--share", share)>
            <span>{name}" "</span>
            <b>{move || format!("{} of {}", count.get().done, count.get().all)}</b>
        </p>
    }
}
