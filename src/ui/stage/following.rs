//! A task that follows the open lesson: a chart's runs, or kernels side by side.

use crate::runner::{LinkFile, Product, Task};
use crate::ui::engine::TaskSlot;
use crate::ui::stores::{DocumentStore, RunStore};
use leptos::prelude::*;

/// Starts the task again after each change, once the run is ready and unless it `is_veiled`.
/// What is returned starts it by hand.
pub fn follow_lesson(
    slot: TaskSlot,
    task: fn(LinkFile) -> Task,
    is_veiled: Signal<bool>,
    take: impl Fn(Product) + Copy + Send + Sync + 'static,
) -> impl Fn() + Copy + Send + Sync {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let subject = document.select(move |document| {
        let is_due = run.is_ready.get() && !is_veiled.get();
        is_due.then(|| (document.draft.clone(), document.visit.clone()))
    });
    let start = move || {
        let link = LinkFile::of(&document.peek(|document| document.link()));
        slot.start(task(link), take);
    };
    Effect::new(move || {
        if subject.read().is_some() {
            start();
        }
    });
    start
}
