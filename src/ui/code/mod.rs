//! The card with the kernel and all that belongs to it.

mod editor;
mod files;
mod gutter;
mod launch;
mod listing;
mod memory;
mod output;

use super::browser;
use super::program::{KernelAlone, RunMain};
use super::stores::{DocumentStore, RunStore};
use super::widgets::{Explained, Prose};
use crate::cuda::Missing;
use crate::diagnostic::Diagnostic;
use crate::document::{Command, Tab};
use editor::{Editor, Position, Stretch};
use files::{AbsentHeader, FileTabs, UnusedFile};
use launch::{LaunchPanel, RunAll};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use listing::ListingPanel;
use memory::MemoryPanel;
use output::OutputPanel;
use strum::VariantArray;

#[component]
pub fn CodeCard() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let tab = document.select(|document| document.tab);
    let is_program = document.select(|document| document.draft.main);
    // A program has its console in place of the last.
    let tabs = Memo::new(move |_| {
        let is_offered = |&own: &Tab| own != Tab::Output || !is_program.get() || own == tab.get();
        Vec::from_iter(Tab::VARIANTS.iter().copied().filter(is_offered))
    });
    let shown = document.select(|document| (document.tab, document.openings));
    let problem = Memo::new(move |_| run.state.read().problem().cloned());
    let caret = RwSignal::new(None);
    let panel = move || match shown.get().0 {
        Tab::Kernel => ().into_any(),
        Tab::Instructions | Tab::Memory if run.is_on_host.get() => view! {
            <p class="panel hint">"This shows a launch. Choose one in the program's timeline."</p>
        }
        .into_any(),
        Tab::Instructions => view! { <ListingPanel /> }.into_any(),
        Tab::Launch => view! { <LaunchPanel /> }.into_any(),
        Tab::Memory => view! { <MemoryPanel /> }.into_any(),
        Tab::Output => view! { <OutputPanel /> }.into_any(),
    };
    view! {
        <div class="card code" data-tab=move || tab.get().name()>
            <div class="code-head">
                <div class="tabs" role="tablist">
                    <For each=move || tabs.get() key=|own| own.name() let(own)>
                        <TabButton own tab tabs />
                    </For>
                </div>
                <Show when=move || is_program.get()>
                    <RunMain />
                </Show>
            </div>
            <FileTabs />
            <div class="panels" role="tabpanel">
                <Editor caret />
                {panel}
            </div>
            <UnusedFile />
            {move || problem.get().map(|error| view! { <Problem error caret /> })}
            <AbsentHeader />
            <Guesses />
        </div>
    }
}

#[component]
fn TabButton(own: Tab, tab: Memo<Tab>, tabs: Memo<Vec<Tab>>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let has_news = run.of_summary(move |summary| {
        own == Tab::Output && (summary.finding_count > 0 || summary.has_printed)
    });
    let arrow = move |event: KeyboardEvent| {
        let tabs = tabs.get();
        let index = tabs.iter().position(|&it| it == own).unwrap_or(0);
        if let Some(next) = browser::tab_beside(&event, index, tabs.len()) {
            document.send(Command::OpenTab(tabs[next]));
            browser::focus(&format!("#{}", tabs[next].name()));
        }
    };
    view! {
        <button
            type="button"
            role="tab"
            id=own.name()
            aria-selected=move || (tab.get() == own).to_string()
            class:news=has_news
            on:click=move |_| document.send(Command::OpenTab(own))
            on:keydown=arrow
        >
            {own.name()}
        </button>
    }
}

/// `caret` is where to put the editor's.
#[component]
fn Problem(error: Diagnostic, caret: RwSignal<Option<Position>>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let sources = document.peek(|document| document.draft.sources().unwrap_or_default());
    let place = error.span.map(|span| Stretch::of(&sources, span));
    // What is missing belongs after the marked text, and what is wrong is rubbed out from there.
    let to_mend = place.map(
        |Stretch {
             at: [start, end], ..
         }| if start.0 == end.0 { end } else { start },
    );
    let label = place.map_or("Launch".into(), |place| {
        format!("Line {}, column {}", place.line(), place.at[0].1 + 1)
    });
    let show = move |_| {
        if let Some(place) = place {
            document.send(Command::ShowFile(place.file));
        }
        document.send(Command::OpenTab(if place.is_some() {
            Tab::Kernel
        } else {
            Tab::Launch
        }));
        request_animation_frame(move || caret.set(to_mend));
    };
    let is_missing = Missing::of(&error).is_some();
    let offers_launch = document
        .select(move |document| is_missing && document.tab != Tab::Launch && !document.draft.main);
    view! {
        <p class="problem" role="alert">
            <button type="button" class="link" on:click=show>
                {label}
            </button>
            " "
            <Explained error />
            <Show when=move || {
                offers_launch.get()
            }>
                " "
                <button
                    type="button"
                    class="link"
                    on:click=move |_| document.send(Command::OpenTab(Tab::Launch))
                >
                    "Define it"
                </button>
            </Show>
            " "
            <KernelAlone />
        </p>
    }
}

/// What ran, and where its launch came from.
#[component]
fn Guesses() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let told = document.select(move |document| {
        let setup = run
            .setup
            .get()
            .filter(|_| !document.draft.main)
            .filter(|_| document.tab == Tab::Kernel && run.state.read().problem().is_none());
        let is_news = setup.as_ref().is_some_and(|setup| {
            !setup.origins.is_empty() || setup.has_main || document.draft.kernel.is_none()
        });
        setup
            .filter(|_| is_news)
            .map(|setup| setup.account.clone())
            .unwrap_or_default()
    });
    view! {
        <Show when=move || !told.read().is_empty()>
            <div class="guesses">
                <Prose text=told />
                " "
                <button
                    type="button"
                    class="link"
                    on:click=move |_| document.send(Command::OpenTab(Tab::Launch))
                >
                    "Set the launch"
                </button>
                <RunAll as_link=true />
            </div>
        </Show>
    }
}
