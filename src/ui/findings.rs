//! A finding, with the way to its step.

use super::stores::{DocumentStore, RunStore};
use super::widgets::{Indexed, Prose, sentence};
use crate::diagnostic::SourceLine;
use crate::document::{Command, SettingChange, Tab};
use crate::machine::{Scheduler, WarpId};
use crate::runner::{FindingNote, HostSite, Move};
use crate::scenario::link::ProgramPlace;
use crate::trace::Goal;
use crate::words::{count, grouped};
use leptos::either::Either;
use leptos::prelude::*;

/// Gives the way to a tick of some warp.
pub fn use_way_there() -> impl Fn(WarpId, u64) + Copy + Send + Sync {
    let go = use_way();
    move |warp, tick| go(way_to(warp, tick, None))
}

/// Gives the way to a finding's place, with the editor in view.
fn use_way() -> impl Fn(Move) + Copy + Send + Sync {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    move |there| {
        if document.peek(|document| document.tab == Tab::Output) {
            document.send(Command::OpenTab(Tab::Kernel));
        }
        run.go(there);
    }
}

#[component]
fn GoThere(there: Move) -> impl IntoView {
    let go = use_way();
    view! {
        <button type="button" on:click=move |_| go(there.clone())>
            "Go there"
        </button>
    }
}

#[component]
fn TryApart() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let choose = move |_| document.set(SettingChange::Scheduler(Scheduler::Independent));
    view! {
        <button type="button" class="link offer" on:click=choose>
            "Try the independent scheduler"
        </button>
    }
}

/// `launch` is its number in a whole program.
fn way_to(warp: WarpId, tick: u64, launch: Option<u32>) -> Move {
    let goal = Goal::Tick(tick);
    match launch {
        Some(launch) => Move::IntoLaunch { launch, warp, goal },
        None => Move::Follow {
            warp,
            goal: Some(goal),
        },
    }
}

/// Each place that it has, with what happens there.
fn places(note: &FindingNote) -> Vec<(SourceLine, String, Move)> {
    let mut places = Vec::new();
    for (site, deed) in &note.accesses {
        let there = way_to(site.warp, site.tick, note.launch);
        places.push((site.line, deed.clone(), there));
    }
    if let Some(site) = note.site.filter(|_| note.accesses.is_empty()) {
        let there = way_to(site.warp, site.tick, note.launch);
        places.push((site.line, "in the kernel".into(), there));
    }
    if let Some(HostSite { line, steps, .. }) = note.host {
        let deed = match note.launch {
            Some(launch) => format!("the host makes launch {}", grouped(u64::from(launch) + 1)),
            None => "on the host".into(),
        };
        let there = ProgramPlace::Host(steps).into();
        places.push((line, deed, there));
    }
    places
}

#[component]
pub fn Finding(note: FindingNote) -> impl IntoView {
    let mut places = places(&note);
    let FindingNote {
        title,
        message,
        hint,
        caveat,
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
    let offer = note.may_be_valid.then(|| view! { <TryApart /> });
    if places.len() == 1 {
        let (line, _, there) = places.remove(0);
        return Either::Left(view! {
            <div class="told">
                <b class="kind">{format!("{title}, line {line}{often}.")}</b>
                " "
                <Prose text=sentence(&message) />
                " "
                {advice}
                " "
                {offer}
            </div>
            <GoThere there />
        });
    }
    let told = if accesses.is_empty() {
        sentence(&message)
    } else {
        "Nothing orders these two accesses.".into()
    };
    let entry = |(line, deed, there): (SourceLine, String, Move)| {
        view! {
            <li>
                <p>
                    <b>{format!("Line {line}: ")}</b>
                    <Prose text=deed />
                </p>
                <GoThere there />
            </li>
        }
    };
    Either::Right(view! {
        <div class="clash">
            <div class="told">
                <b class="kind">{format!("{title}{often}.")}</b>
                " "
                <Prose text=told />
                " "
                {advice}
                " "
                {offer}
            </div>
            <ol>{places.into_iter().map(entry).collect_view()}</ol>
        </div>
    })
}

/// All of the run's findings, or what their absence means.
#[component]
pub fn FindingList() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let skips_main = document.select(|document| document.skips_main());
    let is_cut_short = run.of_program(|program| program.is_cut_short);
    let remark = move || match run.finding_count.get() - run.findings.read().len() {
        _ if run.program.read().is_some() && run.state.read().is_working() => String::new(),
        // What an earlier text did not find says nothing of this one.
        _ if !run.is_ready.get() => "This text has not been run.".into(),
        0 if run.finding_count.get() > 0 => String::new(),
        0 if skips_main.get() => "`main` did not run. The kernel alone showed no fault.".into(),
        0 if is_cut_short.get() => "Nothing was found, but the run did not finish.".into(),
        0 => "Nothing was found on this input.".into(),
        more => format!(
            "{} more are not shown. The command lists them all.",
            grouped(more as u64)
        ),
    };
    let banner = |_, note: Memo<FindingNote>| {
        view! { <div class="banner warning">{move || view! { <Finding note=note.get() /> }}</div> }
    };
    view! {
        <Indexed items=run.findings row=banner />
        <p>
            <Prose text=Signal::derive(remark) />
        </p>
    }
}
