//! A lesson's knobs.

use crate::lessons::{Knob, KnobKind, Visit};
use crate::ui::prelude::*;

pub fn control(visit: &Visit, knob: &'static Knob) -> View {
    let (app, value) = (app(), visit.value(knob));
    let commit = move |text: &str| app.turn_knob(knob.id, text);
    let turn = move |value: &str| app.report(commit(value));
    let examples = || {
        menu(
            &format!("Examples for {}", knob.label.to_ascii_lowercase()),
            "",
            turn,
        )
        .child(option("", "Try…"))
    };
    let control = match knob.kind {
        KnobKind::Number { least, most, unit } => {
            let slider = el("input")
                .set("type", "range")
                .label(knob.label)
                .set("min", &least.to_string())
                .set("max", &most.to_string());
            list()
                .child(
                    slider
                        .set(".value", value)
                        .on("input", move |event: &Event| turn(&browser::value(event))),
                )
                .child(el("b").text(value).text(unit))
        }
        KnobKind::Choice(choices) => {
            let choice = |&(own, label): &(&'static str, &str)| {
                button(label)
                    .state("aria-pressed", value == own)
                    .click(move || turn(own))
            };
            el("span.joined.wide")
                .role("group", knob.label)
                .each(choices.iter().map(choice))
        }
        KnobKind::Code(choices)
        | KnobKind::Amount {
            examples: choices, ..
        } => list()
            .child(field(knob.label, value, commit))
            .child(examples().each(choices.iter().map(|example| option(example, example)))),
        KnobKind::Data { examples: [], .. } => field(knob.label, value, commit),
        KnobKind::Data {
            examples: choices,
            shuffle,
            ..
        } => {
            let before = value.to_string();
            let shuffle = shuffle.map(|shuffle| {
                button("Shuffle").click(move || {
                    _ = shuffle(&before, (browser::now() * 1000.0) as u64 as u32)
                        .map(|text| turn(&text))
                })
            });
            let examples = examples().each(
                choices
                    .iter()
                    .map(|(label, example)| option(example, label)),
            );
            list()
                .child(long_field(knob.label, value, commit))
                .child(examples)
                .maybe(shuffle)
        }
    };
    el("div.knob")
        .class(match knob.kind {
            KnobKind::Amount { .. } => "half",
            KnobKind::Choice([_, _, _, _, _, ..]) => "many",
            KnobKind::Data {
                examples: [_, ..], ..
            } => "data",
            _ => "",
        })
        .class_if(!visit.applies(knob) || value.is_empty(), "hidden")
        .child(el("span").state("aria-hidden", true).text(knob.label))
        .child(el("div.control").child(control))
}
