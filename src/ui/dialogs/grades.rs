//! Grading submissions against the open exercise.

use crate::document::Document;
use crate::runner::{Product, Task};
use crate::scenario::exercise::grade::{COLUMNS, HANDOUT_WARNING};
use crate::ui::engine::use_task;
use crate::ui::files;
use crate::ui::stores::{Chrome, DocumentStore, Messages};
use crate::ui::widgets::TaskStatus;
use leptos::prelude::*;

#[component]
pub fn Grades() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let messages: Messages = expect_context();
    let task = use_task();
    let rows = RwSignal::new(Vec::<Vec<String>>::new());
    let table = RwSignal::new(None::<String>);
    Effect::new(move || {
        rows.set(Vec::new());
        table.set(None);
        let exercise = document.peek(|document| document.running().clone());
        task.start(
            Task::Grade {
                exercise,
                submissions: chrome.submissions.get(),
            },
            move |product| match product {
                Product::GradeRow(row) => rows.write().push(row),
                Product::Text(text) => table.set(Some(text)),
                _ => {}
            },
        );
    });
    let save = move |_| {
        let name = format!("{}-grades.csv", document.peek(Document::file_stem));
        files::download(&name, "text/csv", &table.get().unwrap_or_default());
    };
    let line = move |index: usize| {
        let row = rows.read_untracked()[index].clone();
        let standing = row[1].clone();
        view! {
            <tr class=standing>
                {row.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}
            </tr>
        }
    };
    let has_rows = move || !rows.read().is_empty();
    view! {
        <p class="hint">
            "Drop the students' sources, scenario files or links here. Only their code is taken: the inputs, the cost model and the budget are yours. “Review” means that a kernel fails here in a way that may be valid on a current GPU."
        </p>
        {document
            .peek(|document| document.draft.is_handout())
            .then(|| view! { <p class="banner warning">{HANDOUT_WARNING}</p> })}
        <Show when=has_rows>
            <div class="scrolling" role="group" aria-label="Results" tabindex="0">
                <table>
                    <thead>
                        <tr>
                            {COLUMNS
                                .map(|name| view! { <th scope="col">{name.replace('_', " ")}</th> })
                                .collect_view()}
                        </tr>
                    </thead>
                    <tbody>
                        <For each=move || 0..rows.read().len() key=|index| *index children=line />
                    </tbody>
                </table>
            </div>
        </Show>
        <div class="actions">
            <button
                type="button"
                on:click=move |_| files::choose(files::Wanted::Files, messages, move |chosen| files::grade(chrome, chosen))
            >
                "Add files…"
            </button>
            <Show when=move || has_rows() && table.read().is_some()>
                <button type="button" class="primary" on:click=save>
                    "Save as CSV"
                </button>
            </Show>
        </div>
        <TaskStatus task />
    }
}
