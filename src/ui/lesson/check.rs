//! Whether the kernel gives what its scenario expects, on each input.

use crate::document::SettingChange;
use crate::runner::{CaseLine, Product, Task};
use crate::scenario::exercise::Standing;
use crate::session::RunState;
use crate::ui::engine::{TaskState, use_task};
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
    let subject =
        document.select(move |document| run.is_ready.get().then(|| document.running().clone()));
    Effect::new(move || {
        openings.track();
        lines.set(None);
    });
    Effect::new(move || {
        let Some(scenario) = subject.get() else {
            return task.cancel();
        };
        let starter = document.peek(|document| document.starter.clone());
        task.start(Task::Check { scenario, starter }, move |product| {
            if let Product::Checked(checked) = product {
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

#[component]
fn Results(lines: Vec<CaseLine>, is_stale: Memo<bool>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let all = lines.len();
    let passed = lines
        .iter()
        .filter(|line| line.standing == Standing::Passed)
        .count();
    let headline: String = match (passed, all) {
        (1, 1) => "Passed.".into(),
        (_, 1) => "Not yet.".into(),
        _ if passed == all => format!("Passed, on all {all} inputs."),
        _ => format!("{passed} of {all} inputs pass."),
    };
    let entry = move |CaseLine {
                          case,
                          standing,
                          told,
                      }| {
        let name = case.name.clone();
        let open = move |_| document.set(SettingChange::RunCase(Box::new(case.clone())));
        view! {
            <li class=standing.name()>
                <span role="img" aria-label=standing.name()>
                    <Icon glyph=if standing == Standing::Passed {
                        Glyph::Tick
                    } else {
                        Glyph::Close
                    } />
                </span>
                <span>
                    {(all > 1)
                        .then(|| {
                            view! {
                                <button
                                    type="button"
                                    class="link"
                                    title="Run this input"
                                    on:click=open
                                >
                                    {name}
                                </button>
                                " "
                            }
                        })} <Prose text=sentence(&told) />
                    {(standing == Standing::Review)
                        .then(|| {
                            view! {
                                <span class="hint">" This may be valid on a current GPU."</span>
                            }
                        })}
                </span>
            </li>
        }
    };
    view! {
        <div class:stale=is_stale>
            <p class:right=move || passed == all && !is_stale.get()>
                <strong>
                    {move || if is_stale.get() { "Checking…".into() } else { headline.clone() }}
                </strong>
            </p>
            <ul>{lines.into_iter().map(entry).collect_view()}</ul>
        </div>
    }
}
