//! The controls for one argument.

use crate::diagnostic::Result;
use crate::ir::{Input, Scalar};
use crate::scenario::data::{self, Generator};
use crate::scenario::typed;
use crate::ui::prelude::*;
use serde_json::{Value, json};

/// Turning a longer buffer into a list would fill the panel, and the link.
const LONGEST_LIST: u64 = 4096;

/// Where an argument is kept: under its name, in the scenario or in one of its launches.
#[derive(Clone)]
pub struct Slot {
    pub name: String,
    pub launch: Option<usize>,
}

impl Slot {
    pub fn set(&self, value: Value) {
        let (app, name) = (app(), &self.name);
        let now = app.run.proposal.peek().clone();
        app.edit(
            |draft| match self.launch.and_then(|index| draft.launches.get_mut(index)) {
                Some(launch) if value.is_null() => _ = launch.args.remove(name),
                Some(launch) => _ = launch.args.insert(name.clone(), value),
                None => draft.set_argument(name, value, Option::as_ref(&now)),
            },
        );
    }
}

/// `label` is its accessible name.
pub fn controls(label: &str, slot: Slot, input: &Input, value: &Value) -> View {
    if input.is_buffer {
        return buffer(label, slot, input, value);
    }
    let (ty, value) = (input.ty, if value.is_null() { &json!(0) } else { value });
    field(
        label,
        &typed::show_numbers(std::slice::from_ref(value)),
        move |text| typed::one_number(text, ty).map(|value| slot.set(value)),
    )
}

fn kind_of(value: &Value) -> &'static str {
    let described = [
        ("records", "records"),
        ("random", "random"),
        ("text", "text"),
        ("start", "sequence"),
        ("step", "sequence"),
    ]
    .into_iter()
    .find(|(key, _)| value.get(key).is_some());
    described.map_or(
        if value.is_array() { "list" } else { "zeros" },
        |(_, kind)| kind,
    )
}

/// The same length, filled another way. A list starts from the numbers that were there.
fn refilled(value: &Value, kind: &str, input: &Input) -> Value {
    let (ty, whole) = (
        input.ty,
        input
            .bytes
            .map_or(32, |bytes| input.length_of(bytes.into())),
    );
    let length = value.as_array().map_or_else(
        || value["length"].as_u64().unwrap_or(whole),
        |items| items.len() as u64,
    );
    match kind {
        "random" => {
            json!({"length": length, "random": [0, if ty == Scalar::Bool { 1 } else { 99 }], "seed": 1})
        }
        "sequence" => {
            json!({"length": length, "start": 0, "step": if ty == Scalar::Bool { 0 } else { 1 }})
        }
        "text" => json!({"text": "Hello, warp!"}),
        "list" => {
            data::listed(value, ty, input.record.as_deref(), LONGEST_LIST).unwrap_or(json!([0]))
        }
        _ => json!({"length": length}),
    }
}

fn buffer(name: &str, slot: Slot, input: &Input, value: &Value) -> View {
    // The fields of a struct may differ in type, and are checked when the buffer is made.
    let ty = if input.record.is_some() {
        Scalar::F64
    } else {
        input.ty
    };
    let zeros = refilled(value, "zeros", input);
    let value = if value.is_null() { &zeros } else { value };
    let kinds = [
        ("zeros", "Zeros"),
        ("sequence", "A sequence"),
        ("random", "Random"),
        ("list", "These numbers"),
        ("text", "Text"),
    ];
    // `pointer` is where the number stands in the generator's JSON.
    let number = |label: &str, pointer: &'static str, ty: Scalar| {
        let (own, before) = (slot.clone(), value.clone());
        let commit = move |text: &str| -> Result<()> {
            let (mut changed, number) = (before.clone(), typed::one_number(text, ty)?);
            match changed.pointer_mut(pointer) {
                Some(old) => *old = number,
                None => changed[&pointer[1..]] = number,
            }
            Generator::read(&changed).map(|_| own.set(changed))
        };
        let shown = value
            .pointer(pointer)
            .and_then(Value::as_f64)
            .unwrap_or(0.0)
            .to_string();
        el("span.part").child(el("small").text(label)).child(field(
            &format!("{name}: {label}"),
            &shown,
            commit,
        ))
    };
    let (own, length) = (slot.clone(), || {
        list().child(number("length", "/length", Scalar::U32))
    });
    let fields = match kind_of(value) {
        "list" => {
            let shown = typed::show_numbers(value.as_array().map_or(&[], Vec::as_slice));
            long_field(name, &shown, move |text| {
                typed::numbers(text, ty).map(|items| own.set(items.into()))
            })
        }
        "text" => words_field(
            name,
            value["text"].as_str().unwrap_or_default(),
            true,
            move |text| own.set(json!({"text": text})),
        ),
        "random" => length()
            .child(number("from", "/random/0", ty))
            .child(number("to", "/random/1", ty))
            .child(number("seed", "/seed", Scalar::U32)),
        "sequence" => length().child(number("start", "/start", ty)).child(number(
            "by",
            "/step",
            if ty.is_float() { ty } else { Scalar::I64 },
        )),
        "records" => el("p.hint").text("Letters A and B, made from the lesson's knobs."),
        _ => length(),
    };
    let (own, before) = (slot, value.clone());
    let input = input.clone();
    let kind = menu(
        &format!("How {name} is filled"),
        kind_of(value),
        move |kind| own.set(refilled(&before, kind, &input)),
    );
    el("div.buffer")
        .child(kind.each(kinds.into_iter().map(|(kind, label)| option(kind, label))))
        .child(fields)
}
