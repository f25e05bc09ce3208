//! The card with the kernel and all that belongs to it.

mod editor;
mod indent;
mod launch;
mod listing;
mod memory;
mod output;

pub use output::FindingNote;

use super::state::{Status, Tab, app};
use super::widgets::{explained, prose};
use crate::diagnostic::Lines;
use crate::scenario::Proposal;
use crate::words::code_list;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

#[component]
pub fn CodeCard() -> impl IntoView {
    let app = app();
    let tab = Memo::new(move |_| app.view.tab.get());
    let has_news = move |tab: Tab| match tab {
        Tab::Output => app.of_trace(|trace| {
            !trace.outcome.journal.findings.is_empty() || !trace.outcome.journal.printed.is_empty()
        }),
        _ => false,
    };
    let button = move |own: Tab| {
        let arrow = move |event: web_sys::KeyboardEvent| {
            let Some(by) = ["ArrowLeft", "ArrowRight"]
                .iter()
                .position(|key| *key == event.key())
                .filter(|_| !event.shift_key())
            else {
                return;
            };
            event.prevent_default();
            let next = Tab::ALL[(own as usize + Tab::ALL.len() + 2 * by - 1) % Tab::ALL.len()];
            app.view.tab.set(next);
            let _ = document()
                .get_element_by_id(next.name())
                .map(|tab| tab.unchecked_into::<web_sys::HtmlElement>().focus());
        };
        view! {
            <button
                role="tab"
                id=own.name()
                aria-selected=move || (tab.get() == own).to_string()
                class:news=move || has_news(own)
                on:click=move |_| app.view.tab.set(own)
                on:keydown=arrow
            >
                {own.name()}
            </button>
        }
    };
    let panel = move || match tab.get() {
        Tab::Kernel => ().into_any(),
        Tab::Instructions => view! { <listing::Listing /> }.into_any(),
        Tab::Launch => view! { <launch::LaunchPanel /> }.into_any(),
        Tab::Memory => view! { <memory::MemoryPanel /> }.into_any(),
        Tab::Output => view! { <output::OutputPanel /> }.into_any(),
    };
    view! {
        <div class="card code" data-tab=move || tab.get().name()>
            <div class="tabs" role="tablist">
                {Tab::ALL.map(button)}
            </div>
            <div class="panels" role="tabpanel">
                <editor::Editor />
                {panel}
            </div>
            <Problem />
            <Guesses />
        </div>
    }
}

#[component]
fn Problem() -> impl IntoView {
    let app = app();
    move || {
        app.run.problem.get().map(|problem| {
            let place = problem.span.map(|span| {
                let source = app.doc.draft.with_untracked(|draft| draft.source().to_string());
                let lines = Lines::new(&source);
                let line = lines.line_of(span.start);
                let before = source
                    .get(lines.start_of(line).unwrap_or(0) as usize..span.start as usize)
                    .unwrap_or_default();
                (line, format!("Line {line}, column {}", before.chars().count() + 1))
            });
            let (line, label) = place.map_or((None, "Launch".into()), |(line, label)| (Some(line), label));
            let show = move |_| {
                app.view.tab.set(if line.is_some() { Tab::Kernel } else { Tab::Launch });
                app.view.caret_line.set(line);
            };
            view! {
                <p class="problem" role="alert">
                    <button class="link" on:click=show>
                        {label}
                    </button>
                    " "
                    {explained(&problem)}
                </p>
            }
        })
    }
}

#[component]
fn Guesses() -> impl IntoView {
    let app = app();
    let told = Memo::new(move |_| {
        let is_shown = app.view.tab.get() == Tab::Kernel && app.run.status.get() != Status::Stale;
        let Proposal { guessed, kernels, program, .. } = app.run.proposal.get().filter(|_| is_shown)?;
        let is_one_of_several = kernels.len() > 1
            && app.doc.draft.with(|draft| draft.kernel.is_none() && draft.launches.is_empty());
        let kernel = is_one_of_several.then(|| {
            format!("Running `{}`, the first of {} kernels. ", program.kernels[0].name, kernels.len())
        });
        let guesses = (!guessed.is_empty())
            .then(|| format!("Warpscope guessed {}. ", code_list(guessed.iter().map(String::as_str), "and")));
        [kernel, guesses].into_iter().flatten().reduce(|first, second| first + &second)
    });
    move || {
        told.get().map(|told| {
            view! {
                <p class="guesses">
                    {prose(&told)} <button class="link" on:click=move |_| app.view.tab.set(Tab::Launch)>
                        "Set the launch"
                    </button>
                </p>
            }
        })
    }
}
