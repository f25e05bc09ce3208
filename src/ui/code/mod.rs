//! The card with the kernel and all that belongs to it.

mod editor;
mod indent;
mod launch;
mod listing;
mod memory;
mod output;

use super::prelude::*;
use super::state::Tab;
use crate::diagnostic::Lines;
use crate::scenario::Proposal;

pub fn card() -> View {
    let app = app();
    let tab = memo(move || app.view.tab.get());
    live(move || {
        let panel = match tab.get() {
            Tab::Kernel => list,
            Tab::Instructions => listing::listing,
            Tab::Launch => launch::panel,
            Tab::Memory => memory::panel,
            Tab::Output => output::panel,
        };
        let panels = el("div.panels")
            .role("tabpanel", "")
            .child(keep("editor", editor::editor))
            .child(keep(tab.get().name(), panel));
        el("div.card.code")
            .set("data-tab", tab.get().name())
            .child(live(|| {
                el("div.tabs")
                    .role("tablist", "")
                    .each(Tab::ALL.into_iter().map(tab_button))
            }))
            .child(panels)
            .child(live(problem))
            .child(live(guesses))
    })
}

fn tab_button(own: Tab) -> View {
    let app = app();
    let arrow = move |event: &KeyboardEvent| {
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
        let _ = browser::find(&format!("#{}", next.name())).map(|tab| tab.focus());
    };
    let has_news = own == Tab::Output
        && app.of_trace(|trace| {
            !trace.outcome.journal.findings.is_empty() || !trace.outcome.journal.printed.is_empty()
        });
    button(own.name())
        .role("tab", "")
        .set("id", own.name())
        .state("aria-selected", app.view.tab.get() == own)
        .class_if(has_news, "news")
        .click(move || app.view.tab.set(own))
        .on("keydown", arrow)
}

fn problem() -> View {
    let app = app();
    let Some(problem) = app.run.problem.get() else {
        return list();
    };
    let place = problem.span.map(|span| {
        let draft = app.doc.draft.peek();
        let lines = Lines::new(draft.source());
        let line = lines.line_of(span.start);
        let before = draft
            .source()
            .get(lines.start_of(line).unwrap_or(0) as usize..span.start as usize)
            .unwrap_or_default();
        (
            line,
            format!("Line {line}, column {}", before.chars().count() + 1),
        )
    });
    let (line, label) = place.map_or((None, "Launch".into()), |(line, label)| (Some(line), label));
    let show = move || {
        app.view.tab.set(if line.is_some() {
            Tab::Kernel
        } else {
            Tab::Launch
        });
        app.view.caret_line.set(line);
    };
    el("p.problem")
        .role("alert", "")
        .child(button(&label).class("link").click(show))
        .text(" ")
        .child(explained(&problem))
        .when(
            crate::cuda::Missing::of(&problem).is_some() && app.view.tab.get() != Tab::Launch,
            || {
                list().text(" ").child(
                    button("Define it")
                        .class("link")
                        .click(move || app.view.tab.set(Tab::Launch)),
                )
            },
        )
}

fn guesses() -> View {
    let app = app();
    let is_shown = app.view.tab.get() == Tab::Kernel && app.run.status.get() != Status::Stale;
    let proposal = app.run.proposal.read();
    let is_news = |it: &&Proposal| {
        is_shown && (!it.guessed.is_empty() || it.has_main || app.doc.draft.read().kernel.is_none())
    };
    let told = Option::as_ref(&proposal)
        .filter(is_news)
        .map_or(String::new(), |it| it.account().join(" "));
    list().when(!told.is_empty(), || {
        el("p.guesses")
            .child(prose(&told))
            .text(" ")
            .child(
                button("Set the launch")
                    .class("link")
                    .click(move || app.view.tab.set(Tab::Launch)),
            )
            .text(" \u{2002}")
            .child(launch::run_all().class("link"))
    })
}
