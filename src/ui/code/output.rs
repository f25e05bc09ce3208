//! What the run found, and what it has printed so far.

use crate::trace::Moment;
use crate::ui::findings::note;
use crate::ui::prelude::*;

/// Laying out more text than this on every step would stall the page.
const SHOWN_BYTES: usize = 20_000;

pub fn panel() -> View {
    let app = app();
    let findings = move || {
        app.of_trace(|trace| {
            let findings = &trace.outcome.journal.findings;
            let notes = list().each(
                findings
                    .iter()
                    .map(|finding| el("div.banner.warning").child(note(finding))),
            );
            notes.when(findings.is_empty(), || {
                el("p").text("Nothing was found on this input.")
            })
        })
    };
    el("div.panel.output")
        .role("group", "Output")
        .set("tabindex", "0")
        .child(el("h3").text("Findings"))
        .child(live(findings))
        .child(el("h3").text("Printed"))
        .child(live(move || app.of_moment(printed)))
}

fn printed(moment: &Moment) -> View {
    let (text, journal) = (moment.printed(), &moment.trace.outcome.journal);
    let start = (text.len().saturating_sub(SHOWN_BYTES)..)
        .find(|&at| text.is_char_boundary(at))
        .unwrap_or(0);
    let note = match (text.len(), journal.printed.len()) {
        (_, 0) => "This kernel prints nothing.",
        (0, _) => "Nothing has been printed by this step.",
        (now, all) if now == all && journal.printed_was_cut => {
            "The output was cut after its first 1 MiB. This is the end of that."
        }
        _ if start > 0 => "Only the latest lines are shown. Go back in the run for earlier ones.",
        _ => "",
    };
    list()
        .child(el("p.hint").text(note))
        .child(el("pre").text(&text[start..]))
}
