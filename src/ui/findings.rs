//! Findings, as notes and as marks in the editor and on the scrubber. Each leads to its step.

use super::prelude::*;
use super::state::Tab;
use crate::diagnostic::Span;
use crate::lessons::Show;
use crate::machine::{Access, Finding, WarpId};
use crate::trace::{Goal, Place};
use crate::words::count;

fn go_to(warp: WarpId, tick: u64) {
    let app = app();
    app.show(Show::Warp);
    app.follow(warp, Goal::Tick(tick));
    if app.view.tab.get() == Tab::Output {
        app.view.tab.set(Tab::Kernel);
    }
}

/// Finding the fix is the student's task, so it is not told unasked.
fn is_exercise() -> bool {
    app().doc.draft.read().is_checked()
}

pub fn note(finding: &Finding) -> View {
    let &Finding { warp, tick, .. } = finding;
    let caveat = Option::as_ref(&app().run.proposal.read())
        .and_then(|it| it.caveat())
        .unwrap_or_default();
    let often = if finding.count > 1 {
        format!(", {}", count(finding.count, "time"))
    } else {
        String::new()
    };
    let hint = el("span.hint")
        .child(prose(&sentence(&finding.hint)))
        .text(" ")
        .child(prose(&caveat));
    // A new finding closes it again.
    let hint = match is_exercise() {
        true => keep(&finding.hint, || {
            el("details")
                .child(el("summary").text("How to fix it"))
                .child(hint)
        }),
        false => hint,
    };
    let jump = |warp, tick| button("Go there").click(move || go_to(warp, tick));
    if finding.accesses.is_empty() {
        let kind = el("b.kind").text(&format!(
            "{}, line {}{often}.",
            finding.kind.title(),
            finding.lines[0]
        ));
        let told = el("div.told")
            .child(kind)
            .text(" ")
            .child(prose(&sentence(&finding.message)))
            .text(" ")
            .child(hint);
        return list().child(told).child(jump(warp, tick));
    }
    let side = |access: &Access| {
        let deed = el("p")
            .child(el("b").text(&format!("Line {}: ", access.line)))
            .child(prose(&access.deed));
        el("li").child(deed).child(jump(access.warp, access.tick))
    };
    let kind = el("b.kind").text(&format!("{}{often}.", finding.kind.title()));
    el("div.clash")
        .child(
            el("div.told")
                .child(kind)
                .text(" Nothing orders these two accesses. ")
                .child(hint),
        )
        .child(el("ol").each(finding.accesses.iter().map(side)))
}

/// What to underline, and the lines after which a barrier would go. Nothing once the source has changed.
pub fn in_source() -> (Vec<Span>, Vec<u32>) {
    let (app, mut spans, mut gaps) = (app(), Vec::new(), Vec::new());
    // A bug lesson's hint is on its second page.
    let shows_gaps = !is_exercise()
        || Option::as_ref(&app.doc.visit.read()).is_some_and(|visit| visit.page_index > 0);
    for finding in app
        .run
        .trace
        .get()
        .filter(|_| app.is_current())
        .iter()
        .flat_map(|trace| &trace.outcome.journal.findings)
    {
        spans.push(finding.span);
        spans.extend(finding.accesses.first().map(|access| access.span));
        gaps.extend(
            finding
                .barrier_after
                .filter(|line| shows_gaps && !gaps.contains(line)),
        );
    }
    (spans, gaps)
}

pub fn barrier_gap(after: u32) -> View {
    el("div.barrier-gap")
        .set("style", &Scroller::style("top", after))
        .child(el("span").text("barrier"))
}

/// A short cut for the pointer. The notes' buttons do the same for the keyboard.
pub fn on_scrubber() -> View {
    app().of_trace(|trace| {
        let mark = |place: Place| {
            let (kind, is_own) = (
                trace.outcome.journal.findings[place.finding].kind,
                place.warp == trace.followed,
            );
            let whose = if is_own { "" } else { ", in another warp" };
            el("span.flag")
                .class_if(!is_own, "elsewhere")
                .set(
                    "title",
                    &format!("{}, line {}{whose}", kind.title(), place.line),
                )
                .set(
                    "style",
                    &format!("--at:{}", 1000 * place.step / trace.end.steps.max(1)),
                )
                .click(move || go_to(place.warp, place.tick))
        };
        el("div.flags")
            .state("aria-hidden", true)
            .each(trace.places().into_iter().map(mark))
    })
}
