//! A finding, with the way to its step.

use super::stores::{DocumentStore, RunStore};
use super::widgets::{Prose, sentence};
use crate::document::{Command, Tab};
use crate::machine::WarpId;
use crate::runner::{FindingNote, Move, Site};
use crate::trace::Goal;
use crate::words::count;
use leptos::either::Either;
use leptos::prelude::*;

/// Gives the way to a tick of some warp.
pub fn use_way_there() -> impl Fn(WarpId, u64) + Copy + Send + Sync {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    move |warp, tick| {
        if document.peek(|document| document.tab == Tab::Output) {
            document.send(Command::OpenTab(Tab::Kernel));
        }
        run.go(Move::Follow {
            warp,
            goal: Some(Goal::Tick(tick)),
        });
    }
}

#[component]
fn GoThere(site: Site) -> impl IntoView {
    let go = use_way_there();
    view! {
        <button type="button" on:click=move |_| go(site.warp, site.tick)>
            "Go there"
        </button>
    }
}

#[component]
pub fn Finding(note: FindingNote) -> impl IntoView {
    let FindingNote {
        title,
        message,
        hint,
        caveat,
        site,
        accesses,
        ..
    } = note;
    let often = if note.count > 1 {
        format!(", {}", count(note.count, "time"))
    } else {
        String::new()
    };
    let advice = view! {
        <span class="hint">
            <Prose text=format!("{} {}", sentence(&hint), caveat.unwrap_or_default()) />
        </span>
    };
    // Finding the fix is the student's task, so it is not told unasked.
    let advice = if expect_context::<DocumentStore>().peek(|document| document.draft.is_checked()) {
        Either::Left(view! {
            <details>
                <summary>"How to fix it"</summary>
                {advice}
            </details>
        })
    } else {
        Either::Right(advice)
    };
    if accesses.is_empty() {
        return Either::Left(view! {
            <div class="told">
                <b class="kind">{format!("{title}, line {}{often}.", site.line)}</b>
                " "
                <Prose text=sentence(&message) />
                " "
                {advice}
            </div>
            <GoThere site />
        });
    }
    let side = |(site, deed): (Site, String)| {
        view! {
            <li>
                <p>
                    <b>{format!("Line {}: ", site.line)}</b>
                    <Prose text=deed />
                </p>
                <GoThere site />
            </li>
        }
    };
    Either::Right(view! {
        <div class="clash">
            <div class="told">
                <b class="kind">{format!("{title}{often}.")}</b>
                " Nothing orders these two accesses. "
                {advice}
            </div>
            <ol>{accesses.into_iter().map(side).collect_view()}</ol>
        </div>
    })
}
