//! The launch panel, made from the kernel's parameters.

use crate::diagnostic::Result;
use crate::ir::{Parameter, Scalar};
use crate::machine::Dim3;
use crate::scenario::data::{self, Generator};
use crate::scenario::{DEFAULT_STEP_LIMIT, Scenario, typed};
use crate::ui::state::{App, app};
use crate::ui::widgets::{Field, Menu};
use leptos::prelude::*;
use serde_json::{Value, json};

/// Turning a longer buffer into a list would fill the panel, and the link.
const LONGEST_LIST: u64 = 4096;

/// Reads the scenario as it runs, guesses included.
fn running<T: Send + Sync + 'static>(
    app: App,
    read: impl Fn(&Scenario) -> T + Send + Sync + 'static,
) -> Signal<T> {
    Signal::derive(move || {
        app.run
            .proposal
            .with(|proposal| proposal.as_ref().map(|proposal| read(&proposal.scenario)))
            .unwrap_or_else(|| app.doc.draft.with(&read))
    })
}

fn guess_mark(app: App, name: String) -> impl IntoView {
    move || {
        app.run
            .proposal
            .with(|proposal| proposal.as_ref().is_some_and(|proposal| proposal.guessed.contains(&name)))
            .then(|| view! { <em>"guessed"</em> })
    }
}

#[component]
pub fn LaunchPanel() -> impl IntoView {
    let app = app();
    let kernels = Memo::new(move |_| {
        app.run
            .proposal
            .with(|proposal| proposal.as_ref().map(|proposal| proposal.kernels.clone()))
            .unwrap_or_default()
    });
    let kernel = Memo::new(move |_| {
        let first =
            |proposal: &crate::scenario::Proposal| {
                proposal.program.kernels.first().map(|kernel| {
                    (kernel.name.clone(), kernel.parameters.clone(), kernel.uses_dynamic_shared)
                })
            };
        app.run.proposal.with(|proposal| proposal.as_ref().and_then(first)).unwrap_or_default()
    });
    let size = move |label: &'static str,
                     key: &'static str,
                     read: fn(&Scenario) -> Dim3,
                     write: fn(&mut Scenario, Dim3)| {
        let commit =
            move |text: &str| typed::dimensions(text).map(|size| app.edit(|draft| write(draft, size)));
        view! {
            <span>{label} {guess_mark(app, key.into())}</span>
            <Field label value=running(app, move |scenario| typed::show_dimensions(read(scenario))) commit />
        }
    };
    let amount = move |label: &'static str,
                       key: &'static str,
                       read: fn(&Scenario) -> u64,
                       write: fn(&mut Scenario, Option<u64>)| {
        let commit = move |text: &str| {
            typed::one_number(&text.replace(',', ""), Scalar::U64)
                .map(|value| app.edit(|draft| write(draft, value.as_u64())))
        };
        view! {
            <span>{label} {guess_mark(app, key.into())}</span>
            <Field label value=running(app, move |scenario| read(scenario).to_string()) commit />
        }
    };
    let name = move || {
        let choose = move |name: String| {
            app.edit(|draft| draft.kernel = Some(name.trim().into()).filter(|name: &String| !name.is_empty()))
        };
        let is_template = Memo::new(move |_| app.doc.draft.with(|draft| draft.source().contains("template")));
        view! {
            <Show when=move || { kernels.read().len() > 1 }>
                <span>"Which to run"</span>
                <Menu
                    label="Which to run"
                    options=Signal::derive(move || {
                        kernels.get().into_iter().map(|name| (name.clone(), name)).collect::<Vec<_>>()
                    })
                    value=Signal::derive(move || kernel.get().0)
                    choose
                />
            </Show>
            <Show when=move || is_template.get()>
                <span>"With template arguments"</span>
                <Field
                    label="With template arguments"
                    value=Signal::derive(move || {
                        app.doc.draft.with(|draft| draft.kernel.clone().unwrap_or_default())
                    })
                    commit=move |text| {
                        choose(text.into());
                        Ok(())
                    }
                />
            </Show>
        }
    };
    let several = Memo::new(move |_| app.doc.draft.with(|draft| draft.launches.len()));
    view! {
        <div class="panel launch" role="group" aria-label="Launch">
            <Show
                when=move || several.get() == 0
                fallback=move || {
                    view! {
                        <p>
                            {move || {
                                format!(
                                    "This scenario has {} launches. They are set in its file.",
                                    several.get(),
                                )
                            }}
                        </p>
                    }
                }
            >
                <div class="settings">
                    {name()}
                    {size(
                        "Blocks in the grid",
                        "grid",
                        Scenario::grid,
                        |draft, size| draft.grid = Some(size),
                    )}
                    {size(
                        "Threads in a block",
                        "block",
                        Scenario::block,
                        |draft, size| draft.block = Some(size),
                    )}
                    <Show when=move || {
                        kernel.read().2
                    }>
                        {amount(
                            "Shared bytes",
                            "shared_bytes",
                            |scenario| scenario.shared_bytes.unwrap_or(0),
                            |draft, bytes| draft.shared_bytes = bytes,
                        )}
                    </Show>
                    {amount(
                        "Step limit",
                        "step_limit",
                        |scenario| scenario.step_limit.unwrap_or(DEFAULT_STEP_LIMIT),
                        |draft, limit| draft.step_limit = limit,
                    )}
                </div>
                <p class="hint">"A grid or a block can have two or three sides, as in 8x8."</p>
                <For
                    each=move || kernel.get().1
                    key=|parameter| (parameter.name.clone(), parameter.written_type.clone())
                    children=|parameter| view! { <Argument parameter /> }
                />
            </Show>
        </div>
    }
}

#[component]
fn Argument(
    /// The kernel's parameter that it fills.
    parameter: Parameter,
) -> impl IntoView {
    let app = app();
    let (name, ty) = (StoredValue::new(parameter.name.clone()), parameter.ty);
    let value = running(app, move |scenario| {
        name.with_value(|name| scenario.args.get(name).cloned()).unwrap_or_default()
    });
    let set = move |value: Value| app.edit(|draft| _ = draft.args.insert(name.get_value(), value));
    let input = match parameter.is_buffer {
        true => buffer(parameter.name.clone(), ty, value, set).into_any(),
        false => {
            let shown = Signal::derive(move || typed::show_numbers(&[value.get()]));
            view! {
                <Field
                    label=parameter.name.clone()
                    value=shown
                    commit=move |text| typed::one_number(text, ty).map(set)
                />
            }
            .into_any()
        }
    };
    view! {
        <div class="argument">
            <h3>
                <code>{parameter.name.clone()}</code>
                <span>{parameter.written_type}</span>
                {guess_mark(app, parameter.name)}
            </h3>
            {input}
        </div>
    }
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

fn buffer(
    name: String,
    ty: Scalar,
    value: Signal<Value>,
    set: impl Fn(Value) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let kind = Memo::new(move |_| value.with(kind_of));
    let kinds = [
        ("zeros", "Zeros"),
        ("sequence", "A sequence"),
        ("random", "Random"),
        ("list", "These numbers"),
        ("text", "Text"),
    ];
    let label = format!("How {name} is filled");
    // `pointer` is where the number stands in the generator's JSON.
    let number = move |name: &str, label: &'static str, pointer: &'static str, ty: Scalar| {
        let shown = Signal::derive(move || {
            value.with(|value| value.pointer(pointer).and_then(Value::as_f64).unwrap_or(0.0).to_string())
        });
        let commit = move |text: &str| -> Result<()> {
            let (mut changed, number) = (value.get_untracked(), typed::one_number(text, ty)?);
            match changed.pointer_mut(pointer) {
                Some(old) => *old = number,
                None => changed[&pointer[1..]] = number,
            }
            Generator::read(&changed).map(|_| set(changed))
        };
        view! {
            <span class="part">
                <small>{label}</small>
                <Field label=format!("{name}: {label}") value=shown commit />
            </span>
        }
    };
    let fields = move || {
        let (length, step) =
            (number(&name, "length", "/length", Scalar::U32), if ty.is_float() { ty } else { Scalar::I64 });
        match kind.get() {
            "list" => {
                let shown = Signal::derive(move || {
                    value.with(|value| typed::show_numbers(value.as_array().map_or(&[], Vec::as_slice)))
                });
                view! {
                    <Field
                        label=name.clone()
                        long=true
                        value=shown
                        commit=move |text| typed::numbers(text, ty).map(|items| set(items.into()))
                    />
                }
                .into_any()
            }
            "text" => {
                let shown = Signal::derive(move || {
                    value.with(|value| value["text"].as_str().unwrap_or_default().to_string())
                });
                view! {
                    <Field
                        label=name.clone()
                        long=true
                        value=shown
                        commit=move |text| {
                            set(json!({"text": text}));
                            Ok(())
                        }
                    />
                }
                .into_any()
            }
            "random" => view! {
                {length}
                {number(&name, "from", "/random/0", ty)}
                {number(&name, "to", "/random/1", ty)}
                {number(&name, "seed", "/seed", Scalar::U32)}
            }
            .into_any(),
            "sequence" => view! {
                {length}
                {number(&name, "start", "/start", ty)}
                {number(&name, "by", "/step", step)}
            }
            .into_any(),
            "records" => {
                view! { <p class="hint">"Letters A and B, made from the lesson's knobs."</p> }.into_any()
            }
            _ => length.into_any(),
        }
    };
    view! {
        <div class="buffer">
            <Menu
                label
                options=kinds.map(|(kind, label)| (kind.into(), label.into())).to_vec()
                value=Signal::derive(move || kind.get().to_string())
                choose=move |kind| set(refilled(&value.get_untracked(), &kind, ty))
            />
            {fields}
        </div>
    }
}
