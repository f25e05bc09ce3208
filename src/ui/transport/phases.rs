//! The names of the run's phases, above the scrubber. A click goes to a phase's end.

use crate::runner::Move;
use crate::trace::Phase;
use crate::ui::stores::RunStore;
use leptos::prelude::*;

#[component]
pub fn Phases() -> impl IntoView {
    let run: RunStore = expect_context();
    let phases = run.of_summary(|summary| {
        summary
            .overview
            .iter()
            .flat_map(|overview| overview.phases.clone())
            .collect::<Vec<_>>()
    });
    let last = run.of_scene(|scene| scene.last_position.max(1));
    let label = move |after: u64, phase: Phase, opens_group: bool| {
        let whole = phase.full_name();
        let Phase {
            last_step,
            name,
            group,
        } = phase;
        view! {
            <span
                title=whole
                class:current=move || (after + 1..=last_step).contains(&run.position.get())
                style:width=move || {
                    format!("{:.2}%", 100.0 * (last_step - after) as f64 / last.get() as f64)
                }
                on:click=move |_| run.go(Move::To(last_step))
            >
                <i>
                    {group.filter(|_| opens_group).map(|group| view! { <b>{group}" "</b> })} {name}
                </i>
            </span>
        }
    };
    let labels = move || {
        let mut labels = Vec::new();
        let mut before: Option<&Phase> = None;
        let phases = phases.get();
        for phase in &phases {
            let opens_group = before.is_none_or(|before| before.group != phase.group);
            labels.push(label(
                before.map_or(0, |before| before.last_step),
                phase.clone(),
                opens_group,
            ));
            before = Some(phase);
        }
        labels
    };
    // The slider says the same in words, and the Phase button serves the keyboard.
    view! {
        <div class="phases" aria-hidden="true">
            {labels}
        </div>
    }
}
