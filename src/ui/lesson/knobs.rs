//! A lesson's knobs.

use crate::diagnostic::Result;
use crate::document::Command;
use crate::lessons::{DataKind, Knob, KnobKind};
use crate::ui::stores::DocumentStore;
use crate::ui::widgets::{Buttons, Field, Menu};
use leptos::prelude::*;
use web_sys::js_sys::Math;

#[component]
pub fn KnobControl(knob: Knob) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let label = knob.label.clone();
    let kind = knob.kind.clone();
    let is_half = matches!(kind, KnobKind::Amount { .. });
    let has_many = matches!(&kind, KnobKind::Choice(choices) if are_many(choices));
    let is_data = matches!(&kind, KnobKind::Data { examples, .. } if !examples.is_empty());
    let knob = StoredValue::new(knob);
    let setting = document.select(move |document| {
        let knob = knob.read_value();
        let visit = document
            .visit
            .as_ref()
            .filter(|visit| visit.applies(&knob))?;
        Some(visit.value(&knob).to_string())
    });
    let value = Memo::new(move |_| setting.get().unwrap_or_default());
    let is_overridden = document.select(move |document| document.overrides(&knob.read_value()));
    let command = move |value: String| Command::TurnKnob {
        id: knob.read_value().id.clone(),
        value,
    };
    let turn = move |value: String| document.send(command(value));
    let commit = move |value: String| -> Result<()> { document.try_send(command(value)) };
    let examples = move |mut options: Vec<(String, String)>| {
        let label = format!("Examples for {}", knob.read_value().label.to_lowercase());
        options.insert(0, (String::new(), "Try…".into()));
        view! { <Menu label options choose=turn /> }
    };
    let name = label.clone();
    let control = match kind {
        KnobKind::Number { least, most, unit } => view! {
            <input
                type="range"
                aria-label=label
                min=least
                max=most
                prop:value=value
                on:input=move |event| turn(event_target_value(&event))
            />
            <b>{value}{unit}</b>
        }
        .into_any(),
        KnobKind::Choice(choices) => {
            view! { <Buttons label choices value choose=turn class:wide=true /> }.into_any()
        }
        KnobKind::Code(choices)
        | KnobKind::Amount {
            examples: choices, ..
        } => view! {
            <Field label value commit />
            {examples(choices.into_iter().map(|example| (example.clone(), example)).collect())}
        }
        .into_any(),
        KnobKind::Data { .. } if !is_data => view! { <Field label value commit /> }.into_any(),
        KnobKind::Data {
            examples: choices,
            kind,
        } => {
            let shuffler = kind.can_shuffle().then(|| {
                let click = move |_| {
                    let seed = (Math::random() * f64::from(u32::MAX)) as u32;
                    if let Ok(shuffled) = DataKind::shuffled(&value.get(), seed) {
                        turn(shuffled);
                    }
                };
                view! {
                    <button type="button" on:click=click>
                        "Shuffle"
                    </button>
                }
            });
            view! {
                <Field label value commit long=true />
                {examples(choices.into_iter().map(|(label, example)| (example, label)).collect())}
                {shuffler}
            }
            .into_any()
        }
    };
    view! {
        <div
            class="knob"
            class:half=is_half
            class:many=has_many
            class:data=is_data
            class:hidden=move || value.read().is_empty()
        >
            <span aria-hidden="true">{name}</span>
            <div class="control" class:hidden=is_overridden>
                {control}
            </div>
            <Show when=move || is_overridden.get()>
                <p class="hint">"As your kernel has it"</p>
            </Show>
        </div>
    }
}

/// Such choices leave no room for their knob's label.
fn are_many(choices: &[(String, String)]) -> bool {
    let letters: usize = choices.iter().map(|it| it.1.chars().count()).sum();
    choices.len() > 4 || letters > 34
}
