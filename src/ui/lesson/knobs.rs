//! A lesson's knobs.

use crate::lessons::{Knob, KnobKind};
use crate::ui::state::app;
use crate::ui::widgets::{Field, Menu};
use leptos::prelude::*;

#[component]
pub fn KnobControl(
    /// One of the open lesson's.
    knob: &'static Knob,
) -> impl IntoView {
    let app = app();
    let value = Memo::new(move |_| {
        app.doc
            .visit
            .with(|visit| visit.as_ref().map(|visit| visit.value(knob).to_string()))
            .unwrap_or_default()
    });
    let turn =
        move |value: &str| _ = app.turn_knob(knob.id, value).map_err(|error| app.notice.set(Some(error)));
    let control = match knob.kind {
        KnobKind::Number { least, most, unit } => view! {
            <input type="range" aria-label=knob.label min=least max=most prop:value=value on:input=move |event| turn(&event_target_value(&event)) />
            <b>{move || value.get() + unit}</b>
        }
        .into_any(),
        KnobKind::Choice(choices) => {
            let button = move |&(own, label): &(&'static str, &'static str)| {
                view! { <button aria-pressed=move || (value.get() == own).to_string() on:click=move |_| turn(own)>{label}</button> }
            };
            view! { <span class="joined wide" role="group" aria-label=knob.label>{choices.iter().map(button).collect_view()}</span> }.into_any()
        }
        KnobKind::Code(choices) => {
            let options = std::iter::once((String::new(), "Try…".to_string())).chain(choices.iter().map(|&choice| (choice.into(), choice.into())));
            view! {
                <Field label=knob.label value commit=move |text| app.turn_knob(knob.id, text) />
                <Menu label=format!("{}: examples", knob.label) options=Vec::from_iter(options) value=String::new() choose=move |choice| turn(&choice) />
            }
            .into_any()
        }
    };
    view! { <span aria-hidden="true">{knob.label}</span> <div class="control">{control}</div> }
}
