//! The launch panel, made from the kernel's parameters.

mod argument;
mod form;

use crate::diagnostic::Result;
use crate::document::SettingChange;
use crate::machine::{Dim3, MAX_STEP_LIMIT};
use crate::runner::{Product, Task};
use crate::scenario::{Launch, guess, typed};
use crate::ui::engine::use_task;
use crate::ui::program::KernelAlone;
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{
    Field, Glyph, IconButton, Keyed, Menu, Prose, TaskStatus, WholeNumber, Words,
};
use argument::Arguments;
use form::{LaunchFields, LaunchForm, named, stem};
use leptos::prelude::*;

#[component]
pub fn LaunchPanel() -> impl IntoView {
    let is_program = expect_context::<DocumentStore>().select(|document| document.draft.main);
    view! {
        <Show when=move || is_program.get() fallback=DescribedLaunches>
            <LaunchesOfMain />
        </Show>
    }
}

#[component]
fn LaunchesOfMain() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let limit = document.select(|document| document.draft.step_limit.unwrap_or(MAX_STEP_LIMIT));
    view! {
        <div class="panel launch" role="group" aria-label="Launch">
            <p class="hint">
                <Prose text="The launches and their data are those that `main` makes. " />
                <KernelAlone />
            </p>
            <StepLimit limit />
        </div>
    }
}

#[component]
fn StepLimit(#[prop(into)] limit: Signal<u64>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    view! {
        <div class="settings argument">
            <span>"Step limit"</span>
            <WholeNumber
                label="Step limit"
                value=limit
                commit=move |limit| document.set(SettingChange::StepLimit(Some(limit)))
            />
        </div>
    }
}

#[component]
fn DescribedLaunches() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let problem = Memo::new(move |_| run.state.read().problem().cloned());
    let form = document.select(move |document| {
        LaunchForm::new(
            &document.draft,
            run.setup.read().as_deref(),
            problem.read().as_ref(),
        )
    });
    let definitions = Memo::new(move |_| form.read().definitions.clone());
    view! {
        <div class="panel launch" role="group" aria-label="Launch">
            <p class="hint">
                <Prose text=Signal::derive(move || form.read().account.clone()) />
            </p>
            <Show when=move || !definitions.read().is_empty()>
                <div class="definitions">
                    <p class="hint">"Drop the missing header on the page, or say what these names stand for."</p>
                    <div class="settings">
                        <Keyed
                            items=definitions
                            key=|(name, _)| name.clone()
                            row=|definition| view! { <Definition definition /> }
                        />
                    </div>
                </div>
            </Show>
            <Keyed
                items=Signal::derive(move || form.read().launches.clone())
                key=|fields| fields.index
                row=|fields| view! { <OneLaunch fields /> }
            />
            <Arguments arguments=Signal::derive(move || form.read().symbols.clone()) />
            <StepLimit limit=Signal::derive(move || form.read().step_limit) />
            <Show when=move || run.setup.read().is_some()>
                <div class="actions">
                    <button type="button" on:click=move |_| document.set(SettingChange::AddLaunch)>
                        "Add a launch"
                    </button>
                    <RunAll />
                </div>
            </Show>
        </div>
    }
}

/// Offers the host code's launches, if it has several and only one runs.
#[component]
pub fn RunAll(#[prop(optional)] as_link: bool) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let task = use_task();
    let count = Memo::new(move |_| {
        run.setup
            .get()
            .filter(|setup| setup.scenario.launches.is_empty())
            .map_or(0, |setup| setup.host_launches)
    });
    let click = move |_| {
        let asked_of = document.peek(|document| document.draft.clone());
        task.start(
            Task::HostLaunches(document.peek(|document| document.running().clone())),
            move |product| {
                // What was typed meanwhile must not be written over.
                if let Product::Scenario(scenario) = product
                    && document.peek(|document| document.draft == asked_of)
                {
                    document.set(SettingChange::Scenario(scenario));
                }
            },
        );
    };
    view! {
        <Show when=move || { count.get() > 1 }>
            <button type="button" class:link=as_link on:click=click>
                "Run all "
                {count}
                " in order"
            </button>
        </Show>
        <TaskStatus task />
    }
}

/// How the setting of this name came by its value, if not from the user.
#[component]
fn Origin(#[prop(into)] of: Signal<String>) -> impl IntoView {
    let run: RunStore = expect_context();
    move || {
        let origin = run.setup.read().as_ref()?.origins.get(&*of.read())?.clone();
        Some(view! { <em>{origin}</em> })
    }
}

#[component]
fn Labelled(
    #[prop(into)] label: String,
    #[prop(into)] origin: String,
    children: Children,
) -> impl IntoView {
    view! {
        <span>{label}" "<Origin of=origin /></span>
        {children()}
    }
}

#[component]
fn Definition(definition: Memo<(String, String)>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let label = format!("{}{}", guess::DEFINE, definition.read_untracked().0);
    let commit = move |text: String| {
        document.try_send(crate::document::Command::Set(SettingChange::Define {
            name: definition.get().0,
            text,
        }))
    };
    view! {
        <Labelled label=label.clone() origin=label.clone()>
            <Field label value=Signal::derive(move || definition.get().1) commit />
        </Labelled>
    }
}

#[component]
fn OneLaunch(fields: Memo<LaunchFields>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let launch = fields.read_untracked().index;
    let change = move |to: Launch| document.set(SettingChange::Launch { launch, to });
    let choose = move |name: String| {
        change(Launch {
            kernel: Some(name.trim().into()),
            ..Launch::default()
        })
    };
    let size = move |label: &'static str,
                     origin: &'static str,
                     read: fn(&LaunchFields) -> Dim3,
                     to: fn(Option<Dim3>) -> Launch| {
        let commit = move |text: String| -> Result<()> {
            change(to(Some(typed::dimensions(&text)?)));
            Ok(())
        };
        view! {
            <Labelled label origin>
                <Field
                    label=named(label, launch)
                    value=Signal::derive(move || typed::show_dimensions(read(&fields.read())))
                    commit
                />
            </Labelled>
        }
    };
    let heading = launch.map(|index| {
        view! {
            <h3 class="turn">
                "Launch "{index + 1}
                <IconButton
                    label=format!("Remove launch {}", index + 1)
                    glyph=Glyph::Close
                    quiet=true
                    on:click=move |_| document.set(SettingChange::RemoveLaunch(index))
                />
            </h3>
        }
    });
    let kernels = Signal::derive(move || {
        fields
            .read()
            .kernel_names
            .iter()
            .map(|name| (name.clone(), name.clone()))
            .collect::<Vec<_>>()
    });
    view! {
        {heading}
        <div class="settings">
            <Show when=move || { kernels.read().len() > 1 }>
                <Labelled label="Which to run" origin="">
                    <Menu
                        label=named("Which to run", launch)
                        options=kernels
                        value=Signal::derive(move || stem(&fields.read().kernel).to_string())
                        choose
                    />
                </Labelled>
            </Show>
            <Show when=move || fields.read().may_be_template>
                <Labelled label="With template arguments" origin=guess::TEMPLATE>
                    <Words
                        label=named("With template arguments", launch)
                        value=Signal::derive(move || fields.read().kernel.clone())
                        commit=choose
                    />
                </Labelled>
            </Show>
            {size(
                "Blocks in the grid",
                guess::GRID,
                |fields| fields.grid,
                |grid| Launch {
                    grid,
                    ..Launch::default()
                },
            )}
            {size(
                "Threads in a block",
                guess::BLOCK,
                |fields| fields.block,
                |block| Launch {
                    block,
                    ..Launch::default()
                },
            )}
            <Show when=move || fields.read().shared_bytes.is_some()>
                <Labelled label="Shared bytes" origin=guess::SHARED>
                    <WholeNumber
                        label=named("Shared bytes", launch)
                        value=Signal::derive(move || fields.read().shared_bytes.unwrap_or(0))
                        commit=move |bytes| change(Launch {
                            shared_bytes: Some(bytes),
                            ..Launch::default()
                        })
                    />
                </Labelled>
            </Show>
        </div>
        {launch
            .is_none()
            .then(|| {
                view! {
                    <p class="hint">"A grid or a block can have two or three sides, as in 8x8."</p>
                }
            })}
        <Arguments arguments=Signal::derive(move || fields.read().arguments.clone()) />
    }
}
