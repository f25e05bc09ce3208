//! A lesson's knobs.

use crate::diagnostic::Result;
use crate::document::Command;
use crate::lessons::{Knob, KnobKind};
use crate::ui::stores::DocumentStore;
use crate::ui::widgets::{Choices, Field, Menu, options};
use leptos::prelude::*;
use web_sys::js_sys::Math;

#[component]
pub fn KnobControl(knob: &'static Knob) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let setting = document.select(move |document| {
        let visit = document
            .visit
            .as_ref()
            .filter(|visit| visit.applies(knob))?;
        Some(visit.value(knob).to_string())
    });
    let value = Memo::new(move |_| setting.get().unwrap_or_default());
    let is_overridden = document.select(move |document| document.overrides(knob));
    let command = move |value: String| Command::TurnKnob {
        id: knob.id.into(),
        value,
    };
    let turn = move |value: String| document.send(command(value));
    let commit = move |value: String| -> Result<()> { document.try_send(command(value)) };
    let examples = move |pairs: Vec<(&'static str, &'static str)>| {
        let label = format!("Examples for {}", knob.label.to_lowercase());
        view! { <Menu label options=options([("", "Try…")].into_iter().chain(pairs)) choose=turn /> }
    };
    let control = match knob.kind {
        KnobKind::Number { least, most, unit } => view! {
            <input
                type="range"
                aria-label=knob.label
                min=least
                max=most
                prop:value=value
                on:input=move |event| turn(event_target_value(&event))
            />
            <b>{value}{unit}</b>
        }
        .into_any(),
        KnobKind::Choice(choices) => view! {
            <Choices
                label=knob.label
                choices=choices.to_vec()
                value
                choose=move |own: &str| turn(own.into())
                class:wide=true
            />
        }
        .into_any(),
        KnobKind::Code(choices)
        | KnobKind::Amount {
            examples: choices, ..
        } => view! {
            <Field label=knob.label value commit />
            {examples(choices.iter().map(|&example| (example, example)).collect())}
        }
        .into_any(),
        KnobKind::Data { examples: [], .. } => {
            view! { <Field label=knob.label value commit /> }.into_any()
        }
        KnobKind::Data {
            examples: choices,
            shuffle,
            ..
        } => {
            let shuffler = shuffle.map(|shuffle| {
                let click = move |_| {
                    if let Ok(shuffled) =
                        shuffle(&value.get(), (Math::random() * f64::from(u32::MAX)) as u32)
                    {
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
                <Field label=knob.label value commit long=true />
                {examples(choices.iter().map(|&(label, example)| (example, label)).collect())}
                {shuffler}
            }
            .into_any()
        }
    };
    view! {
        <div
            class="knob"
            class:half=matches!(knob.kind, KnobKind::Amount { .. })
            class:many=matches!(knob.kind, KnobKind::Choice(choices) if choices.len() > 4)
            class:data=matches!(knob.kind, KnobKind::Data { examples: [_, ..], .. })
            class:hidden=move || value.read().is_empty()
        >
            <span aria-hidden="true">{knob.label}</span>
            <div class="control" class:hidden=is_overridden>
                {control}
            </div>
            <Show when=move || is_overridden.get()>
                <p class="hint">"As your kernel has it"</p>
            </Show>
        </div>
    }
}
