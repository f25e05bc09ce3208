//! Whether the kernel gives what its scenario expects, on each input.

use crate::document::{Command, SettingChange};
use crate::runner::{CaseLine, Clue, Product, Task};
use crate::scenario::exercise::Standing;
use crate::session::RunState;
use crate::ui::engine::{TaskState, use_task};
use crate::ui::findings::use_way_there;
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{Explained, Glyph, Icon, Prose, sentence};
use leptos::prelude::*;

#[component]
pub fn Check() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let task = use_task();
    let lines = RwSignal::new(None::<Vec<CaseLine>>);
    let openings = document.select(|document| document.openings);
    let subject = document.select(move |document| run.is_ready.get().then(|| document.to_check()));
    Effect::new(move || {
        openings.track();
        lines.set(None);
    });
    Effect::new(move || {
        let Some(scenario) = subject.get() else {
            return task.cancel();
        };
        let starter = document.peek(|document| document.starter.clone());
        let answer = Box::new(scenario.clone());
        task.start(Task::Check { scenario, starter }, move |product| {
            if let Product::Checked(checked) = product {
                if checked.iter().all(has_passed) {
                    document.send(Command::NotePass(answer.clone()));
                }
                lines.set(Some(checked));
            }
        });
    });
    let has_problem = Memo::new(move |_| run.state.read().problem().is_some());
    let is_cut_short = Memo::new(move |_| {
        matches!(
            *run.state.read(),
            RunState::Cancelled | RunState::Crashed(_)
        )
    });
    let is_stale = Memo::new(move |_| !run.is_ready.get() || task.state.get() != TaskState::Idle);
    let failure = Memo::new(move |_| match task.state.get() {
        TaskState::Failed(error) => Some(error),
        _ => None,
    });
    let results = move || match (failure.get(), lines.get()) {
        _ if has_problem.get() => {
            view! { <p>"Fix the error, and the check runs again."</p> }.into_any()
        }
        _ if is_cut_short.get() => {
            view! { <p>"The run did not end, so nothing was checked."</p> }.into_any()
        }
        (Some(error), _) => view! {
            <p>
                <Explained error />
            </p>
        }
        .into_any(),
        (None, None) => view! { <p>"Checking…"</p> }.into_any(),
        (None, Some(lines)) => view! { <Results lines is_stale /> }.into_any(),
    };
    view! {
        <div class="predict check" role="status" aria-label="Check">
            <h3 class="eyebrow">"Check"</h3>
            {results}
        </div>
    }
}

fn has_passed(line: &CaseLine) -> bool {
    line.standing == Standing::Passed
}

#[component]
fn Results(lines: Vec<CaseLine>, is_stale: Memo<bool>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let all = lines.len();
    let passed = lines.iter().filter(|line| has_passed(line)).count();
    let headline: String = match (passed, all) {
        (1, 1) => "Passed.".into(),
        (_, 1) => "Not yet.".into(),
        _ if passed == all => format!("Passed, on all {all} inputs."),
        _ => format!("{passed} of {all} inputs pass."),
    };
    let lines = StoredValue::new(lines);
    let running = document.select(move |document| {
        let lines = lines.read_value();
        lines
            .iter()
            .position(|line| document.draft.runs(&line.case))
    });
    // A failure is told before a pass, and of several the one that is on the stage.
    let explained = move || {
        let lines = lines.read_value();
        let running = running.get().map(|index| &lines[index]);
        let candidates = || running.into_iter().chain(lines.iter());
        let line = candidates().find(|line| !has_passed(line));
        let line = line.or(candidates().next())?.clone();
        Some(view! { <Explanation line is_named=all != 1 /> })
    };
    let input = move |(index, line): (usize, CaseLine)| {
        let is_running = Signal::derive(move || running.get() == Some(index));
        view! { <InputButton line is_running /> }
    };
    let inputs = lines.get_value().into_iter().enumerate();
    let inputs = (all > 1).then(|| view! { <ul>{inputs.map(input).collect_view()}</ul> });
    view! {
        <div class="results" class:stale=is_stale>
            <p class="standing" class:right=move || passed == all && !is_stale.get()>
                <strong>
                    {move || if is_stale.get() { "Checking…".into() } else { headline.clone() }}
                </strong>
            </p>
            {inputs}
            {explained}
        </div>
    }
}

#[component]
fn InputButton(line: CaseLine, is_running: Signal<bool>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let glyph = if has_passed(&line) {
        Glyph::Tick
    } else {
        Glyph::Close
    };
    let CaseLine { case, standing, .. } = line;
    let name = case.name.clone();
    view! {
        <li class=standing.name()>
            <button
                type="button"
                title="Run this input"
                aria-current=move || is_running.get().to_string()
                on:click=move |_| document.set(SettingChange::RunCase(Box::new(case.clone())))
            >
                <span role="img" aria-label=standing.name()>
                    <Icon glyph />
                </span>
                {name}
            </button>
        </li>
    }
}

#[component]
fn Explanation(line: CaseLine, is_named: bool) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let go = use_way_there();
    let name = is_named.then(|| view! { <b>{sentence(&line.case.name)}</b> " " });
    let case = StoredValue::new(line.case);
    let clue = move |Clue { told, place }| {
        let way = place.map(|(warp, tick)| {
            let show = move |_| {
                document.set(SettingChange::RunCase(Box::new(case.get_value())));
                go(warp, tick);
            };
            view! {
                <button type="button" class="link" on:click=show>
                    "Show that step"
                </button>
            }
        });
        let start = (!told.is_empty()).then(|| view! { <br /> });
        view! { {start} {sentence(&told)} " " {way} }
    };
    let doubt = (line.standing == Standing::Review)
        .then(|| view! { <span class="hint">" This may be valid on a current GPU."</span> });
    view! {
        <p class="why">
            {name} <Prose text=sentence(&line.told) />
            {line.clues.into_iter().map(clue).collect_view()} {doubt}
        </p>
    }
}
