//! A lesson's knobs.

use crate::lessons::{Knob, KnobKind};
use crate::ui::browser;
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
    let typed = move |examples: Vec<(&str, &str)>, long: bool| {
        let options = [("Try…", "")]
            .into_iter()
            .chain(examples)
            .map(|(label, example)| (example.to_string(), label.to_string()));
        view! {
            <Field label=knob.label value long commit=move |text| app.turn_knob(knob.id, text) />
            <Menu
                label=format!("Examples for {}", knob.label.to_lowercase())
                options=Vec::from_iter(options)
                value=String::new()
                choose=move |example| turn(&example)
            />
        }
    };
    let control = match knob.kind {
        KnobKind::Number { least, most, unit } => view! {
            <input
                type="range"
                aria-label=knob.label
                min=least
                max=most
                prop:value=value
                on:input=move |event| turn(&event_target_value(&event))
            />
            <b>{move || value.get() + unit}</b>
        }
        .into_any(),
        KnobKind::Choice(choices) => {
            let button = move |&(own, label): &(&'static str, &'static str)| {
                view! {
                    <button aria-pressed=move || (value.get() == own).to_string() on:click=move |_| turn(own)>
                        {label}
                    </button>
                }
            };
            view! {
                <span class="joined wide" role="group" aria-label=knob.label>
                    {choices.iter().map(button).collect_view()}
                </span>
            }
            .into_any()
        }
        KnobKind::Code(examples) | KnobKind::Amount { examples, .. } => {
            typed(examples.iter().map(|&example| (example, example)).collect(), false).into_any()
        }
        KnobKind::Data { examples: [], .. } => {
            view! { <Field label=knob.label value commit=move |text| app.turn_knob(knob.id, text) /> }
                .into_any()
        }
        KnobKind::Data { examples, shuffle, .. } => {
            let button = shuffle.map(|shuffle| {
                let shuffled = move |_| {
                    _ = shuffle(&value.get(), (browser::now() * 1000.0) as u64 as u32).map(|text| turn(&text))
                };
                view! {
                    <button class="shuffle" on:click=shuffled>
                        "Shuffle"
                    </button>
                }
            });
            view! {
                {typed(examples.to_vec(), true)}
                {button}
            }
            .into_any()
        }
    };
    let applies = Memo::new(move |_| {
        app.doc.visit.with(|visit| visit.as_ref().is_some_and(|visit| visit.applies(knob)))
    });
    let is_half = matches!(knob.kind, KnobKind::Amount { .. });
    view! {
        <div class="knob" class:half=is_half class:hidden=move || !applies.get() || value.read().is_empty()>
            <span aria-hidden="true">{knob.label}</span>
            <div class="control">{control}</div>
        </div>
    }
}
