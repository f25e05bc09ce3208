//! The card under the editor: what a program prints, what was found, and what it is given.

use crate::diagnostic::{Result, bail};
use crate::document::SettingChange;
use crate::runner::{ConsolePart, Ending};
use crate::ui::browser;
use crate::ui::findings::FindingList;
use crate::ui::stores::{Chrome, ConsoleTab, DocumentStore, RunStore};
use crate::ui::widgets::{Captioned, Field, Indexed, Prose, sentence};
use crate::words::{count, grouped};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use strum::VariantArray;

#[component]
pub fn ConsoleCard() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let tab = expect_context::<Chrome>().console_tab;
    let openings = document.select(|document| document.openings);
    Effect::new(move || {
        openings.track();
        tab.set(ConsoleTab::Printed);
    });
    let has_problem = Memo::new(move |_| run.state.read().problem().is_some());
    let has_ended = run.of_program(|program| program.ending.is_some() && !program.is_cut_short);
    let findings = Signal::derive(move || match run.finding_count.get() {
        _ if has_problem.get() => "Findings".into(),
        0 if has_ended.get() => "Findings: none".into(),
        0 => "Findings".into(),
        found => format!("Findings: {}", grouped(found as u64)),
    });
    let has_input = document
        .select(|document| !document.draft.argv.is_empty() || !document.draft.stdin.is_empty());
    let panel = move || match tab.get() {
        ConsoleTab::Printed => view! { <Printed class:stale=has_problem /> }.into_any(),
        ConsoleTab::Findings => view! {
            <div class="panel output" role="group" aria-label="Findings" tabindex="0">
                <FindingList />
            </div>
        }
        .into_any(),
        ConsoleTab::Input => view! { <Input /> }.into_any(),
    };
    view! {
        <section
            class="card console"
            class:tall=move || tab.get() != ConsoleTab::Printed
            aria-label="Console"
        >
            <div class="tabs" role="tablist">
                <TabButton own=ConsoleTab::Printed name="Console" />
                <TabButton
                    own=ConsoleTab::Findings
                    name=findings
                    class:found=move || run.finding_count.get() != 0 && !has_problem.get()
                />
                <TabButton own=ConsoleTab::Input name="Arguments and input" class:set=has_input />
            </div>
            <div class="panels" role="tabpanel">
                {panel}
            </div>
        </section>
    }
}

#[component]
fn TabButton(own: ConsoleTab, #[prop(into)] name: Signal<String>) -> impl IntoView {
    let tab = expect_context::<Chrome>().console_tab;
    let arrow = move |event: KeyboardEvent| {
        let tabs = ConsoleTab::VARIANTS;
        if let Some(next) = browser::tab_beside(&event, own as usize, tabs.len()) {
            tab.set(tabs[next]);
            browser::focus(&format!(".console [role=tab]:nth-child({})", next + 1));
        }
    };
    view! {
        <button
            type="button"
            role="tab"
            aria-selected=move || (tab.get() == own).to_string()
            on:click=move |_| tab.set(own)
            on:keydown=arrow
        >
            {name}
        </button>
    }
}

#[component]
fn Printed() -> impl IntoView {
    let run: RunStore = expect_context();
    let parts = Signal::derive(move || run.console.get().map_or(Vec::new(), |it| it.to_vec()));
    let so_far = run.of_program(|program| program.printed_so_far);
    let ending = run.of_program(|program| program.ending.clone());
    let needs = run.of_program(|program| program.notes.clone());
    let need = |need: String| {
        view! {
            <p class="ending">
                <Prose text=sentence(&need) />
            </p>
        }
    };
    let told = |Ending { text, is_clean }| {
        view! {
            <p class="ending" class:failed=!is_clean role="status">
                <Prose text />
            </p>
        }
    };
    view! {
        <div class="printed" role="group" aria-label="Printed" tabindex="0">
            <div>
                <pre>
                    <Indexed items=parts row=move |_, part| view! { <Part part so_far /> } />
                </pre>
                {move || ending.get().map(told)}
                {move || needs.get().into_iter().map(need).collect_view()}
            </div>
        </div>
    }
}

/// While the host is stepped, what it has yet to print is pale.
#[component]
fn Part(part: Memo<ConsolePart>, so_far: Memo<Option<usize>>) -> impl IntoView {
    let split = Memo::new(move |_| part.read().length_before(so_far.get()));
    move || match part.get() {
        ConsolePart::LeftOut(bytes) => {
            let told = format!("{} left out", count(bytes as u64, "byte"));
            view! { <i class="left-out">{told}</i> }.into_any()
        }
        ConsolePart::Text { text, is_error, .. } => {
            let (before, after) = text.split_at(text.floor_char_boundary(split.get()));
            view! {
                <span class:error=is_error title=is_error.then_some("Standard error")>
                    {before.to_string()}
                    <span class="later">{after.to_string()}</span>
                </span>
            }
            .into_any()
        }
    }
}

#[component]
fn Input() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let arguments = document.select(|document| {
        shlex::try_join(document.draft.argv.iter().map(String::as_str)).unwrap_or_default()
    });
    let set_arguments = move |text: String| -> Result<()> {
        let Some(arguments) = shlex::split(&text) else {
            bail!(None, "a quote is not closed"; "write the arguments as for a shell");
        };
        document.set(SettingChange::Arguments(arguments));
        Ok(())
    };
    let set_input = move |text: String| -> Result<()> {
        document.set(SettingChange::Input(text));
        Ok(())
    };
    let input = document.select(|document| document.draft.stdin.clone());
    view! {
        <div class="panel launch">
            <Captioned name="Arguments, after the program's name">
                <Field label="Arguments" value=arguments commit=set_arguments />
            </Captioned>
            <Captioned name="Standard input">
                <Field label="Standard input" value=input commit=set_input long=true />
            </Captioned>
            <p class="hint">"Drop a text file on the page, and the program can open it."</p>
        </div>
    }
}
