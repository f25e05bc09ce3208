//! What is true of the run as a whole: its progress, its first finding and its totals.

use crate::ui::findings;
use crate::ui::prelude::*;
use crate::ui::state::Tab;
use crate::words::{count, grouped};

pub fn run_status() -> View {
    let app = app();
    let has_trace = app.run.trace.read().is_some();
    let banner = |with_trace: &str, without: &str| {
        el("div.banner.floating").child(el("p").text(if has_trace { with_trace } else { without }))
    };
    match app.run.status.get() {
        Status::Running => {
            let so_far = app.run.progress.get();
            let text = format!(
                "Running: {} so far",
                count(so_far.instructions, "instruction")
            );
            progress(&text, Some(so_far.share), move || app.cancel_run()).class("floating")
        }
        Status::Cancelled => banner(
            "The run was cancelled. This is the one before it.",
            "The run was cancelled.",
        )
        .child(button("Run again").click(move || app.rerun())),
        Status::Stale => list().when(app.run.problem.read().is_some(), || {
            banner(
                "This is the last run that worked. Fix the error to run yours.",
                "Fix the error to run this kernel.",
            )
            .class("late")
        }),
        Status::Current => app.of_trace(|trace| {
            let [first, more @ ..] = &trace.outcome.journal.findings[..] else {
                return list();
            };
            let others = || {
                button(&format!("{} more", more.len())).click(move || app.view.tab.set(Tab::Output))
            };
            el("div.banner.warning")
                .role("alert", "")
                .child(findings::note(first))
                .when(!more.is_empty(), others)
        }),
    }
}

pub fn whole_run() -> View {
    let app = app();
    let totals = app
        .run
        .trace
        .get()
        .filter(|_| !app.hides_future())
        .map(|trace| {
            let (totals, lanes) = (trace.outcome.totals, trace.job().warp_size);
            let scope = match trace.outcome.warps {
                1 => "Whole run: ".into(),
                warps => format!(
                    "Whole run, summed over {} (not elapsed time): ",
                    count(warps, "warp")
                ),
            };
            let figures = format!(
                "{}, {} busy and {} idle slots.",
                count(totals.cycles, "cycle"),
                grouped(totals.busy_slots),
                grouped(totals.idle_slots(lanes))
            );
            list().text(&scope).child(el("b").text(&figures)).text(" ")
        });
    let limits = "The model leaves out memory delays, and that a real compiler turns short branches into predicated code.";
    el("p.whole-run")
        .maybe(totals)
        .child(el("span").text(limits))
}
