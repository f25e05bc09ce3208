//! Making an exercise out of a kernel that works.

use super::TitleAndNotes;
use crate::diagnostic::{FileName, Result, bail};
use crate::document::{Command, Document, SettingChange, Tab};
use crate::ir::Scalar;
use crate::runner::{Product, Task};
use crate::scenario::exercise::{Case, Exercise, Measure};
use crate::scenario::link::Link;
use crate::scenario::typed;
use crate::ui::engine::use_task;
use crate::ui::stores::{Chrome, ConsoleTab, Dialog, DocumentStore, Messages, RunStore};
use crate::ui::widgets::{
    Captioned, Checkbox, Field, Glyph, IconButton, Indexed, Menu, TaskStatus, Words, options,
};
use crate::ui::{browser, files};
use leptos::prelude::*;

#[component]
pub fn ExerciseEditor() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let exercise = document.select(|document| document.draft.exercise.clone());
    let made = Memo::new(move |_| exercise.get().unwrap_or_default());
    let outputs = run.of_summary(|summary| summary.changed_buffers.clone());
    let tolerance = run.of_summary(|summary| summary.usual_tolerance);
    let is_program = document.select(|document| document.draft.main);
    let invitation = move || {
        view! {
            <p class="hint">
                "Put a right answer in the editor. It becomes the private reference: students' "
                {move || match is_program.get() {
                    true => "programs must print what it prints",
                    false => "kernels must give what it gives",
                }} ", on each input that you add."
            </p>
            <button
                type="button"
                class="primary"
                disabled=move || !run.is_ready.get() || run.is_busy.get()
                on:click=move |_| {
                    document
                        .set(SettingChange::StartExercise {
                            outputs: if is_program.get() { Vec::new() } else { outputs.get() },
                            tolerance: tolerance.get().filter(|_| !is_program.get()),
                        })
                }
            >
                "Make an exercise of this "
                {move || if is_program.get() { "program" } else { "kernel" }}
            </button>
        }
    };
    view! {
        <div class="stacked">
            <Show when=move || exercise.read().is_some() fallback=invitation>
                <Inputs exercise=made />
                <HandingOut exercise=made />
            </Show>
        </div>
    }
}

#[component]
fn Inputs(exercise: Memo<Exercise>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let console_tab = expect_context::<Chrome>().console_tab;
    let is_program = document.select(|document| document.draft.main);
    let is_added = document.select(|document| {
        let mut cases = document.draft.exercise.iter().flat_map(|it| &it.cases);
        cases.any(|case| document.running().runs(case))
    });
    let show_input = move |_| match is_program.get() {
        true => console_tab.set(ConsoleTab::Input),
        false => document.send(Command::OpenTab(Tab::Launch)),
    };
    let set_budget = move |text: String| -> Result<()> {
        let budget = if text.trim().is_empty() {
            None
        } else {
            typed::one_number(&text, Scalar::F64)?.as_f64()
        };
        if budget.is_some_and(|budget| budget <= 0.0) {
            bail!(None, "a budget is above 0"; "1.25 allows a quarter more than the reference takes");
        }
        document.try_send(Command::Set(SettingChange::Budget(budget)))
    };
    let set_outputs = move |text: String| {
        document.set(SettingChange::Outputs(
            typed::items(&text).map(|(name, _)| name.into()).collect(),
        ))
    };
    let set_reference = move |file: FileName| {
        move |text: String| document.try_send(Command::Set(SettingChange::Reference(file, text)))
    };
    let take_editors = move |_| {
        let code = document.peek(|document| document.draft.code());
        document.set(SettingChange::Reference(FileName::MAIN, code.source));
        for (path, text) in code.files {
            document.set(SettingChange::Reference(FileName::new(&path), text));
        }
    };
    let reference_paths = move || Vec::from_iter(exercise.read().reference_files.keys().cloned());
    let reference_file = move |path: String| {
        let commit = set_reference(FileName::new(&path));
        let name = path.clone();
        let value = Signal::derive(move || {
            exercise
                .read()
                .reference_files
                .get(&path)
                .cloned()
                .unwrap_or_default()
        });
        let label = format!("Reference's {name}");
        view! {
            <Captioned name>
                <Field label value commit long=true />
            </Captioned>
        }
    };
    view! {
        <h2>"1. Inputs"</h2>
        <ol class="entries">
            <Indexed
                items=Signal::derive(move || exercise.get().cases)
                row=|index, case| view! { <OneCase index case /> }
            />
        </ol>
        <p class="hint">
            "Set another input in the " <button type="button" class="link" on:click=show_input>
                {move || if is_program.get() { "arguments and input" } else { "launch panel" }}
            </button> ", then add it. Students never see a private one."
        </p>
        <button
            type="button"
            disabled=is_added
            on:click=move |_| document.set(SettingChange::AddCase)
        >
            "Add the present input"
        </button>
        <Captioned name="Buffers to check (none means all)" class:hidden=is_program>
            <Words
                label="Buffers to check"
                value=Signal::derive(move || exercise.read().outputs.join(", "))
                commit=set_outputs
            />
        </Captioned>
        <Captioned name="Budget, as a ratio to what the reference takes">
            <Field
                label="Budget"
                value=Signal::derive(move || {
                    exercise.read().budget.map(|budget| budget.to_string()).unwrap_or_default()
                })
                commit=set_budget
            />
        </Captioned>
        <BudgetMeasure exercise />
        <Show when=move || !is_program.get()>
            <Tolerance />
        </Show>
        <Show when=move || exercise.read().reference.is_some()>
            <details>
                <summary>"Your reference"</summary>
                <button type="button" on:click=take_editors>
                    "Take the editor's text"
                </button>
                <Field
                    label="Reference"
                    value=Signal::derive(move || exercise.get().reference.unwrap_or_default())
                    commit=set_reference(FileName::MAIN)
                    long=true
                />
                <For each=reference_paths key=String::clone children=reference_file />
            </details>
        </Show>
    }
}

#[component]
fn BudgetMeasure(exercise: Memo<Exercise>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let labels = Measure::ALL.iter().map(|it| (it.label(), it.label()));
    let choose = move |label: String| {
        if let Some(&measure) = Measure::ALL.iter().find(|it| it.label() == label) {
            document.set(SettingChange::BudgetIn(measure));
        }
    };
    view! {
        <Captioned name="Counted in">
            <Menu
                label="The budget is counted in"
                options=options(labels)
                value=Signal::derive(move || exercise.read().budget_in.label().to_string())
                choose
            />
        </Captioned>
        <Show when=move || exercise.read().budget_in == Measure::Time>
            <p class="hint">
                "A small launch's time is nearly all the launch itself. Add an input of some \
                hundred thousand threads, or count sectors."
            </p>
        </Show>
    }
}

#[component]
fn Tolerance() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let value = document.select(|document| match document.draft.tolerance {
        Some(tolerance) => format!("{tolerance:e}"),
        None => String::new(),
    });
    let commit = move |text: String| -> Result<()> {
        let tolerance = if text.trim().is_empty() {
            None
        } else {
            typed::one_number(&text, Scalar::F64)?.as_f64()
        };
        if !text.trim().is_empty() && tolerance.is_none_or(|it| !(0.0..1.0).contains(&it)) {
            bail!(None, "a tolerance is at least 0, and below 1"; "`1e-4` allows for rounding");
        }
        document.try_send(Command::Set(SettingChange::Tolerance(tolerance)))
    };
    view! {
        <Captioned name="Tolerance for floats, as a share of each value">
            <Field label="Tolerance" value commit />
        </Captioned>
    }
}

#[component]
fn HintList(exercise: Memo<Exercise>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let value = Signal::derive(move || exercise.read().hints.join("\n"));
    let commit = move |text: String| {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let hints = lines.map(String::from).collect();
        document.try_send(Command::Set(SettingChange::Hints(hints)))
    };
    view! {
        <Captioned name="Hints, one on each line">
            <Field label="Hints" value commit long=true />
        </Captioned>
    }
}

#[component]
fn OneCase(index: usize, case: Memo<Case>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let number = index + 1;
    view! {
        <li>
            <Words
                label=format!("Name of input {number}")
                value=Signal::derive(move || case.read().name.clone())
                commit=move |name| document.set(SettingChange::NameCase(index, name))
            />
            <Checkbox
                text="private"
                is_on=Signal::derive(move || case.read().private)
                attr:aria-label=format!("Input {number} is private")
                on:click=move |_| document.set(SettingChange::ToggleCasePrivacy(index))
            />
            <IconButton
                label=format!("Remove input {number}")
                glyph=Glyph::Close
                quiet=true
                on:click=move |_| document.set(SettingChange::RemoveCase(index))
            />
        </li>
    }
}

#[component]
fn HandingOut(exercise: Memo<Exercise>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let messages: Messages = expect_context();
    let chrome: Chrome = expect_context();
    let task = use_task();
    let is_starter_aside = document.select(|document| {
        let exercise = document.draft.exercise.as_ref();
        exercise.is_some_and(|exercise| exercise.starter.is_some())
    });
    let hand_out = move |deliver: fn(Link, DocumentStore, Messages)| {
        task.start(
            Task::Handout(document.peek(|document| document.running().clone())),
            move |product| {
                if let Product::Scenario(scenario) = product {
                    deliver(
                        Link {
                            scenario: Some(*scenario),
                            ..Link::default()
                        },
                        document,
                        messages,
                    );
                }
            },
        );
    };
    let as_link = |link: Link, _, messages: Messages| {
        messages.copy_or_advise(
            link.encode().map(|fragment| browser::site() + &fragment),
            "Students' link copied",
            "save their file instead. The address bar holds your own copy, with the answer",
        )
    };
    let as_file = |link: Link, document: DocumentStore, _| {
        let name = format!("{}-for-students.json", document.peek(Document::file_stem));
        files::download(&name, "application/json", &link.to_file());
    };
    view! {
        <h2>"2. Students' copy"</h2>
        <Show when=move || is_starter_aside.get()>
            <p class="banner warning">
                "The editor shows a file that you opened. Students still get the starter."
            </p>
            <div class="actions">
                <button type="button" on:click=move |_| document.set(SettingChange::RestoreStarter)>
                    "Back to the starter"
                </button>
                <button type="button" on:click=move |_| document.set(SettingChange::ReplaceStarter)>
                    "Make this the starter"
                </button>
            </div>
        </Show>
        <p class="hint">"Edit the kernel into what they start from, and set the task here."</p>
        <TitleAndNotes />
        <HintList exercise />
        <div class="actions">
            <button type="button" class="primary" on:click=move |_| hand_out(as_link)>
                "Copy their link"
            </button>
            <button type="button" on:click=move |_| hand_out(as_file)>
                "Save their file"
            </button>
        </div>
        <TaskStatus task />
        <h2>"3. Grading"</h2>
        <div class="actions">
            <button type="button" on:click=move |_| files::save(document, Document::link_for_file)>
                "Save my copy"
            </button>
            <button type="button" on:click=move |_| chrome.dialog.set(Some(Dialog::Grades))>
                "Grade files…"
            </button>
        </div>
    }
}
