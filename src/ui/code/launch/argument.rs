//! The controls for one argument.

use super::Origin;
use super::form::{Argument, named};
use crate::diagnostic::Result;
use crate::document::SettingChange;
use crate::ir::{Input, Scalar};
use crate::scenario::data::{self, Generator};
use crate::scenario::typed;
use crate::ui::stores::DocumentStore;
use crate::ui::widgets::{Field, Keyed, Menu, Words, options};
use leptos::prelude::*;
use serde_json::{Value, json};
use strum::{EnumString, IntoStaticStr};

/// Turning a longer buffer into a list would fill the panel, and the link.
const LONGEST_LIST: u64 = 4096;

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Filling {
    Zeros,
    Sequence,
    Random,
    List,
    Text,
    Records,
}

impl Filling {
    fn of(value: &Value) -> Self {
        let has = |key: &str| value.get(key).is_some();
        match value {
            Value::Array(_) => Self::List,
            _ if has("records") => Self::Records,
            _ if has("random") => Self::Random,
            _ if has("text") => Self::Text,
            _ if has("start") || has("step") => Self::Sequence,
            _ => Self::Zeros,
        }
    }

    /// The same length, filled this way. A list starts from the numbers that were there.
    fn refill(self, value: &Value, input: &Input) -> Value {
        let whole = input
            .bytes
            .map_or(32, |bytes| input.length_of(bytes.into()));
        let length = value.as_array().map_or_else(
            || value["length"].as_u64().unwrap_or(whole),
            |items| items.len() as u64,
        );
        let is_bool = input.ty == Scalar::Bool;
        match self {
            Self::Random => {
                json!({"length": length, "random": [0, if is_bool { 1 } else { 99 }], "seed": 1})
            }
            Self::Sequence => json!({"length": length, "start": 0, "step": u8::from(!is_bool)}),
            Self::Text => json!({"text": "Hello, warp!"}),
            Self::List => data::listed(value, input.ty, input.record.as_deref(), LONGEST_LIST)
                .unwrap_or(json!([0])),
            Self::Zeros | Self::Records => json!({"length": length}),
        }
    }
}

#[component]
pub fn Arguments(arguments: Signal<Vec<Argument>>) -> impl IntoView {
    view! {
        <Keyed
            items=arguments
            key=|argument| (argument.input.name.clone(), argument.input.written_type.clone())
            row=|argument| view! { <OneArgument argument /> }
        />
    }
}

#[component]
fn OneArgument(argument: Memo<Argument>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let Argument { input, launch, .. } = argument.get_untracked();
    let label = named(&input.name, launch);
    let value = Memo::new(move |_| argument.read().value.clone().unwrap_or_default());
    let kept_as = Signal::derive(move || argument.read().kept_as.clone());
    let set = Callback::new(move |value: Value| {
        document.set(SettingChange::Argument {
            launch: argument.get().kept_in,
            name: kept_as.get(),
            value,
        })
    });
    let take_buffer = move |buffer: String| {
        let name = argument.get().input.name;
        let value = if buffer == name {
            Value::Null
        } else {
            json!({"buffer": buffer})
        };
        document.set(SettingChange::Argument {
            launch,
            name,
            value,
        });
    };
    let which = format!("Which buffer is {label}");
    let controls = move || {
        let Input { ty, is_buffer, .. } = argument.get_untracked().input;
        if is_buffer {
            return view! { <Buffer label=label.clone() input=argument.get_untracked().input value set /> }.into_any();
        }
        let shown = Signal::derive(move || {
            if value.read().is_null() {
                "0".into()
            } else {
                typed::show_numbers(&[value.get()])
            }
        });
        let commit = move |text: String| typed::one_number(&text, ty).map(|number| set.run(number));
        view! { <Field label=label.clone() value=shown commit /> }.into_any()
    };
    view! {
        <div class="argument">
            <h3>
                <code>{input.name}</code>
                <span>
                    {move || {
                        if argument.read().is_null {
                            "a null pointer".into()
                        } else {
                            input.written_type.clone()
                        }
                    }}
                </span>
                <Show when=move || argument.read().shows_origin>
                    <Origin of=kept_as />
                </Show>
            </h3>
            <Show when=move || !argument.read().buffers.is_empty()>
                <Menu
                    label=which.clone()
                    options=Signal::derive(move || argument.get().buffers)
                    value=kept_as
                    choose=take_buffer
                />
            </Show>
            <Show when=move || argument.read().value.is_some()>{controls()}</Show>
        </div>
    }
}

#[component]
fn Buffer(label: String, input: Input, value: Memo<Value>, set: Callback<Value>) -> impl IntoView {
    // The fields of a struct may differ in type, and are checked when the buffer is made.
    let ty = if input.record.is_some() {
        Scalar::F64
    } else {
        input.ty
    };
    let label = StoredValue::new(label);
    let input = StoredValue::new(input);
    let value = Memo::new(move |_| match value.get() {
        Value::Null => Filling::Zeros.refill(&Value::Null, &input.read_value()),
        value => value,
    });
    let filling = Memo::new(move |_| Filling::of(&value.read()));
    // `pointer` is where the number stands in the generator's JSON.
    let number = move |name: &'static str, pointer: &'static str, ty: Scalar| {
        let commit = move |text: String| -> Result<()> {
            let mut changed = value.get();
            let number = typed::one_number(&text, ty)?;
            match changed.pointer_mut(pointer) {
                Some(old) => *old = number,
                None => changed[&pointer[1..]] = number,
            }
            Generator::read(&changed)?;
            set.run(changed);
            Ok(())
        };
        let shown = Signal::derive(move || {
            value
                .read()
                .pointer(pointer)
                .and_then(Value::as_f64)
                .unwrap_or(0.0)
                .to_string()
        });
        view! {
            <span class="part">
                <small>{name}</small>
                <Field label=format!("{}: {name}", label.read_value()) value=shown commit />
            </span>
        }
    };
    let length = move || number("length", "/length", Scalar::U32);
    let fields = move || match filling.get() {
        Filling::List => {
            let shown = Signal::derive(move || {
                typed::show_numbers(value.read().as_array().map_or(&[], Vec::as_slice))
            });
            let commit = move |text: String| {
                typed::check_commas(&text)?;
                typed::numbers(&text, ty).map(|items| set.run(items.into()))
            };
            view! { <Field label=label.get_value() value=shown commit long=true /> }.into_any()
        }
        Filling::Text => {
            let shown = Signal::derive(move || {
                value.read()["text"]
                    .as_str()
                    .unwrap_or_default()
                    .to_string()
            });
            view! {
                <Words
                    label=label.get_value()
                    value=shown
                    commit=move |text: String| set.run(json!({"text": text}))
                    long=true
                />
            }
            .into_any()
        }
        Filling::Random => vec![
            length(),
            number("from", "/random/0", ty),
            number("to", "/random/1", ty),
            number("seed", "/seed", Scalar::U32),
        ]
        .into_any(),
        Filling::Sequence => {
            let step = if ty.is_float() { ty } else { Scalar::I64 };
            vec![
                length(),
                number("start", "/start", ty),
                number("by", "/step", step),
            ]
            .into_any()
        }
        Filling::Records => {
            view! { <p class="hint">"Letters A and B, made from the lesson's knobs."</p> }
                .into_any()
        }
        Filling::Zeros => length().into_any(),
    };
    let choose = move |name: String| {
        if let Ok(filling) = name.parse::<Filling>() {
            set.run(filling.refill(&value.get(), &input.read_value()));
        }
    };
    let fillings = [
        (Filling::Zeros, "Zeros"),
        (Filling::Sequence, "A sequence"),
        (Filling::Random, "Random"),
        (Filling::List, "These numbers"),
        (Filling::Text, "Text"),
    ];
    view! {
        <div class="buffer">
            <Menu
                label=format!("How {} is filled", label.read_value())
                options=options(fillings.map(|(filling, label)| (filling.into(), label)))
                value=Signal::derive(move || <&str>::from(filling.get()).to_string())
                choose
            />
            {fields}
        </div>
    }
}
