//! A lesson's kernels side by side, with their times at full size.

use super::following::follow_lesson;
use crate::document::Command;
use crate::figure::layout::contest;
use crate::figure::speed::contest::{Contest, Contestant};
use crate::runner::{Product, Stage, Task};
use crate::ui::engine::{TaskState, use_task};
use crate::ui::figure::{Figure, rems, use_measured};
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{ErrorNote, Indexed, ProgressBanner, lasting};
use leptos::html::Div;
use leptos::prelude::*;

/// What a row's padding and border take, across and down.
const ROW_MARGINS: (f64, f64) = (24.0, 14.0);

#[component]
pub fn SpeedStage(width: Memo<f64>) -> impl IntoView {
    let run: RunStore = expect_context();
    let task = use_task();
    let contest = RwSignal::new(Contest::default());
    let is_veiled = run.of_scene(|scene| scene.stage == Stage::Speed { is_veiled: true });
    let start = follow_lesson(task, Task::Contest, is_veiled.into(), move |product| {
        if let Product::Contest(made) = product {
            contest.set(made);
        }
    });
    let rows = NodeRef::<Div>::new();
    let room = use_measured(rows).height;
    let contestants: Memo<Vec<Contestant>> = Memo::new(move |_| match is_veiled.get() {
        true => Vec::new(),
        false => contest.read().contestants.clone(),
    });
    let size = Memo::new(move |_| {
        let height = room.get() / contestants.read().len().max(1) as f64;
        (width.get() - ROW_MARGINS.0, height.floor() - ROW_MARGINS.1)
    });
    let least = move || {
        let each = contest::least_height(&contest.read(), size.get().0) + ROW_MARGINS.1;
        rems(each * contestants.read().len() as f64)
    };
    let is_slow = lasting(move || task.is_working());
    let doing = Signal::derive(move || {
        let contest = contest.read();
        let label = contest
            .timing
            .map(|at| contest.contestants[at].label.as_str());
        format!("Running {} at full size", label.unwrap_or("the kernels"))
    });
    let share = Signal::derive(move || {
        let contest = contest.read();
        contest
            .timing
            .map(|at| at as f64 / contest.contestants.len() as f64)
    });
    let error = Signal::derive(move || match task.state.get() {
        TaskState::Failed(error) => Some(error),
        _ => None,
    });
    view! {
        <div class="contest">
            <section class="contestants" aria-label="Picture" style:min-height=least>
                <div node_ref=rows>
                    <Indexed
                        items=contestants
                        row=move |_, contestant| view! { <OneKernel contest contestant size /> }
                    />
                </div>
            </section>
            <div class="contest-foot">
                <ErrorNote error />
                <Show when=move || is_slow.get()>
                    <ProgressBanner text=doing share cancel=move || task.cancel() />
                </Show>
                <Show when=move || task.state.get() == TaskState::Cancelled>
                    <div class="banner">
                        <p>"Some estimates are missing."</p>
                        <button type="button" on:click=move |_| start()>
                            "Run the rest"
                        </button>
                    </div>
                </Show>
                <Show when=move || !is_slow.get() && task.state.get() != TaskState::Cancelled>
                    <p class="whole-run">{move || contest.read().footnote()}</p>
                </Show>
            </div>
        </div>
    }
}

#[component]
fn OneKernel(
    contest: RwSignal<Contest>,
    contestant: Memo<Contestant>,
    size: Memo<(f64, f64)>,
) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let frame = Memo::new(move |_| {
        let (width, height) = size.get();
        contest::row(&contest.read(), &contestant.read(), width, height)
    });
    view! {
        <button
            type="button"
            class="contestant"
            aria-pressed=move || contestant.read().is_own.to_string()
            aria-label=move || contest.read().description(&contestant.read())
            on:click=move |_| document.send(Command::ChooseRival(contestant.get().choice))
        >
            <Figure frame dense=true />
        </button>
    }
}
