//! What the run found, and what it has printed so far.

use crate::runner::Inspection;
use crate::ui::findings::FindingList;
use crate::ui::stores::RunStore;
use leptos::prelude::*;

#[component]
pub fn OutputPanel() -> impl IntoView {
    let run: RunStore = expect_context();
    let printed = run.of_scene(|scene| match &scene.inspection {
        Inspection::Printed { note, text } => (note.clone(), text.clone()),
        _ => Default::default(),
    });
    view! {
        <div class="panel output" role="group" aria-label="Output" tabindex="0">
            <h3>"Findings"</h3>
            <FindingList />
            <h3>"Printed"</h3>
            <p class="hint">{move || printed.get().0}</p>
            <pre>{move || printed.get().1}</pre>
        </div>
    }
}
