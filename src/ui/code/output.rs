//! What the run found, and what it has printed so far.

use crate::runner::Inspection;
use crate::ui::findings::Finding;
use crate::ui::stores::RunStore;
use crate::words::grouped;
use leptos::prelude::*;

#[component]
pub fn OutputPanel() -> impl IntoView {
    let run: RunStore = expect_context();
    let findings = run.of_summary(|summary| summary.findings.clone());
    let remark = run.of_summary(
        |summary| match summary.finding_count - summary.findings.len() {
            _ if summary.finding_count == 0 => "Nothing was found on this input.".into(),
            0 => String::new(),
            more => format!(
                "{} more are not shown. The command lists them all.",
                grouped(more as u64)
            ),
        },
    );
    let printed = run.of_scene(|scene| match &scene.inspection {
        Inspection::Printed { note, text } => (note.clone(), text.clone()),
        _ => Default::default(),
    });
    let banner = |note| {
        view! {
            <div class="banner warning">
                <Finding note />
            </div>
        }
    };
    view! {
        <div class="panel output" role="group" aria-label="Output" tabindex="0">
            <h3>"Findings"</h3>
            {move || findings.get().into_iter().map(banner).collect_view()}
            // What an earlier text did not find says nothing of this one.
            <p>
                {move || {
                    if run.is_ready.get() {
                        remark.get()
                    } else {
                        "This text has not been run.".into()
                    }
                }}
            </p>
            <h3>"Printed"</h3>
            <p class="hint">{move || printed.get().0}</p>
            <pre>{move || printed.get().1}</pre>
        </div>
    }
}
