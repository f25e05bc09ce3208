//! The choice of the rules by which lanes take turns.

use crate::document::SettingChange;
use crate::machine::Scheduler;
use crate::ui::stores::DocumentStore;
use crate::ui::widgets::{Captioned, Menu};
use leptos::prelude::*;

#[component]
pub fn SchedulerMenu() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chosen = document.select(|document| document.draft.scheduler().name().to_string());
    let options = [
        (Scheduler::Stack, "divergence stack"),
        (Scheduler::Independent, "independent (Volta)"),
        (Scheduler::Auto, "stack, until stuck"),
    ];
    let options = options.map(|(it, label)| (it.name().to_string(), label.to_string()));
    let choose = move |name: String| {
        if let Ok(scheduler) = name.parse() {
            document.set(SettingChange::Scheduler(scheduler));
        }
    };
    view! {
        <Captioned name="Scheduler">
            <Menu label="Scheduler" options=options.to_vec() value=chosen choose />
        </Captioned>
    }
}
