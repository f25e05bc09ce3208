//! Printing worksheets and their answer key.

use super::{NumberField, Printing};
use crate::runner::Task;
use crate::ui::engine::use_task;
use crate::ui::widgets::TaskStatus;
use leptos::prelude::*;

#[component]
pub fn Worksheets() -> impl IntoView {
    let task = use_task();
    let seed = RwSignal::new(1);
    let variants = RwSignal::new(4);
    let narrowed = |number: RwSignal<u64>| number.get().try_into().unwrap_or(u32::MAX);
    let pages = move |is_key: bool| {
        move || Task::Worksheets {
            seed: narrowed(seed),
            variants: narrowed(variants),
            is_key,
        }
    };
    view! {
        <p>
            "Each variant is one page, with its own branch-cost, filter, partition and line-of-sight exercise. The same seed always gives the same variants, and the answers come from running them."
        </p>
        <div class="actions">
            <NumberField name="Seed" value=seed />
            <NumberField name="Variants" value=variants />
        </div>
        <div class="actions">
            <Printing task name="worksheets" file="worksheets.html" make=pages(false) />
            <Printing task name="answer key" file="answer-key.html" make=pages(true) />
        </div>
        <TaskStatus task />
    }
}
