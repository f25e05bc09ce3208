//! The launch panel, made from the kernel's parameters.

use crate::diagnostic::Result;
use crate::ir::{Parameter, Scalar};
use crate::machine::Dim3;
use crate::scenario::data::{self, Generator};
use crate::scenario::{DEFAULT_STEP_LIMIT, Scenario, typed};
use crate::ui::prelude::*;
use serde_json::{Value, json};

/// Turning a longer buffer into a list would fill the panel, and the link.
const LONGEST_LIST: u64 = 4096;

pub fn panel() -> View {
    let app = app();
    live(move || {
        let (draft, proposal) = (app.doc.draft.read(), app.run.proposal.read());
        let (frame, proposal) = (el("div.panel.launch").role("group", "Launch"), Option::as_ref(&proposal));
        if !draft.launches.is_empty() {
            return frame.child(el("p").text(&format!(
                "This scenario has {} launches. They are set in its file.",
                draft.launches.len()
            )));
        }
        let (scenario, kernel) = (
            proposal.map_or(&*draft, |proposal| &proposal.scenario),
            proposal.and_then(|proposal| proposal.program.kernels.first()),
        );
        let guess_mark = |key: &str| {
            list().when(proposal.is_some_and(|proposal| proposal.guessed.contains(key)), || {
                el("em").text("guessed")
            })
        };
        let setting = |label: &str, key: &str, control: View| {
            list().child(el("span").text(label).child(guess_mark(key))).child(control)
        };
        let size = |label: &str, key: &str, size: Dim3, write: fn(&mut Scenario, Dim3)| {
            let commit =
                move |text: &str| typed::dimensions(text).map(|size| app.edit(|draft| write(draft, size)));
            setting(label, key, field(label, &typed::show_dimensions(size), commit))
        };
        let amount = |label: &str, key: &str, amount: u64, write: fn(&mut Scenario, Option<u64>)| {
            let commit = move |text: &str| {
                typed::one_number(&text.replace(',', ""), Scalar::U64)
                    .map(|value| app.edit(|draft| write(draft, value.as_u64())))
            };
            setting(label, key, field(label, &amount.to_string(), commit))
        };
        let choose = move |name: &str| {
            app.edit(|draft| draft.kernel = Some(name.trim().into()).filter(|name: &String| !name.is_empty()))
        };
        let kernels = proposal.map_or(&[][..], |proposal| &proposal.kernels);
        let which = || {
            menu("Which to run", kernel.map_or("", |kernel| &kernel.name), choose)
                .each(kernels.iter().map(|name| option(name, name)))
        };
        let template = || {
            words_field(
                "With template arguments",
                draft.kernel.as_deref().unwrap_or_default(),
                false,
                move |name| choose(&name),
            )
        };
        let settings = el("div.settings")
            .when(kernels.len() > 1, || setting("Which to run", "", which()))
            .when(draft.source().contains("template"), || setting("With template arguments", "", template()))
            .child(size("Blocks in the grid", "grid", scenario.grid(), |draft, size| draft.grid = Some(size)))
            .child(size("Threads in a block", "block", scenario.block(), |draft, size| {
                draft.block = Some(size)
            }))
            .when(kernel.is_some_and(|kernel| kernel.uses_dynamic_shared), || {
                amount("Shared bytes", "shared_bytes", scenario.shared_bytes.unwrap_or(0), |draft, bytes| {
                    draft.shared_bytes = bytes
                })
            })
            .child(amount(
                "Step limit",
                "step_limit",
                scenario.step_limit.unwrap_or(DEFAULT_STEP_LIMIT),
                |draft, limit| draft.step_limit = limit,
            ));
        let argument = |parameter: &Parameter| {
            let heading = el("h3")
                .child(el("code").text(&parameter.name))
                .child(el("span").text(&parameter.written_type))
                .child(guess_mark(&parameter.name));
            el("div.argument")
                .child(heading)
                .child(argument(parameter, scenario.args.get(&parameter.name).unwrap_or(&Value::Null)))
        };
        frame
            .child(settings)
            .child(el("p.hint").text("A grid or a block can have two or three sides, as in 8x8."))
            .each(kernel.iter().flat_map(|kernel| &kernel.parameters).map(argument))
    })
}

fn set(name: &str, value: Value) {
    app().edit(|draft| _ = draft.args.insert(name.into(), value));
}

fn argument(parameter: &Parameter, value: &Value) -> View {
    let (name, ty) = (parameter.name.clone(), parameter.ty);
    if parameter.is_buffer {
        return buffer(&name, ty, value);
    }
    field(&parameter.name, &typed::show_numbers(std::slice::from_ref(value)), move |text| {
        typed::one_number(text, ty).map(|value| set(&name, value))
    })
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
    described.map_or(if value.is_array() { "list" } else { "zeros" }, |(_, kind)| kind)
}

/// The same length, filled another way. A list starts from the numbers that were there.
fn refilled(value: &Value, kind: &str, ty: Scalar) -> Value {
    let length =
        value.as_array().map_or_else(|| value["length"].as_u64().unwrap_or(32), |items| items.len() as u64);
    match kind {
        "random" => {
            json!({"length": length, "random": [0, if ty == Scalar::Bool { 1 } else { 99 }], "seed": 1})
        }
        "sequence" => json!({"length": length, "start": 0, "step": if ty == Scalar::Bool { 0 } else { 1 }}),
        "text" => json!({"text": "Hello, warp!"}),
        "list" => data::listed(value, ty, LONGEST_LIST).unwrap_or(json!([0])),
        _ => json!({"length": length}),
    }
}

fn buffer(name: &str, ty: Scalar, value: &Value) -> View {
    let kinds = [
        ("zeros", "Zeros"),
        ("sequence", "A sequence"),
        ("random", "Random"),
        ("list", "These numbers"),
        ("text", "Text"),
    ];
    // `pointer` is where the number stands in the generator's JSON.
    let number = |label: &str, pointer: &'static str, ty: Scalar| {
        let (own, before) = (name.to_string(), value.clone());
        let commit = move |text: &str| -> Result<()> {
            let (mut changed, number) = (before.clone(), typed::one_number(text, ty)?);
            match changed.pointer_mut(pointer) {
                Some(old) => *old = number,
                None => changed[&pointer[1..]] = number,
            }
            Generator::read(&changed).map(|_| set(&own, changed))
        };
        let shown = value.pointer(pointer).and_then(Value::as_f64).unwrap_or(0.0).to_string();
        el("span.part").child(el("small").text(label)).child(field(
            &format!("{name}: {label}"),
            &shown,
            commit,
        ))
    };
    let (own, length) = (name.to_string(), || list().child(number("length", "/length", Scalar::U32)));
    let fields = match kind_of(value) {
        "list" => {
            let shown = typed::show_numbers(value.as_array().map_or(&[], Vec::as_slice));
            long_field(name, &shown, move |text| {
                typed::numbers(text, ty).map(|items| set(&own, items.into()))
            })
        }
        "text" => words_field(name, value["text"].as_str().unwrap_or_default(), true, move |text| {
            set(&own, json!({"text": text}))
        }),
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
    let (own, before) = (name.to_string(), value.clone());
    let kind = menu(&format!("How {name} is filled"), kind_of(value), move |kind| {
        set(&own, refilled(&before, kind, ty))
    });
    el("div.buffer")
        .child(kind.each(kinds.into_iter().map(|(kind, label)| option(kind, label))))
        .child(fields)
}
