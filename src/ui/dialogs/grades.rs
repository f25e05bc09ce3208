//! Grading submissions against the open exercise.

use crate::document::{Class, Document};
use crate::export::csv;
use crate::runner::{GradeRow, Product, Task};
use crate::scenario::exercise::grade::{COLUMNS, HANDOUT_WARNING};
use crate::ui::engine::use_task;
use crate::ui::files::{self, Wanted};
use crate::ui::stores::{Chrome, DocumentStore, Messages};
use crate::ui::widgets::{Glyph, IconButton, TaskStatus};
use crate::words::count;
use leptos::prelude::*;

#[component]
pub fn Grades() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let messages: Messages = expect_context();
    let task = use_task();
    let rows = RwSignal::new(Vec::<GradeRow>::new());
    let is_complete = RwSignal::new(false);
    Effect::new(move || {
        rows.set(Vec::new());
        is_complete.set(false);
        let work = Task::Grade {
            exercise: document.peek(|document| document.running().clone()),
            class: chrome.class.get(),
        };
        task.start(work, move |product| match product {
            Product::GradeRow(row) => rows.update(|rows| {
                let place = rows.partition_point(|other| other.place < row.place);
                rows.insert(place, row);
            }),
            _ => is_complete.set(true),
        });
    });
    let save = move |_| {
        let name = format!("{}-grades.csv", document.peek(Document::file_stem));
        let mut table = csv::line(&COLUMNS);
        for row in rows.read_untracked().iter() {
            table += &csv::line(&row.cells);
        }
        files::download(&name, "text/csv", &table);
    };
    let line = move |row: GradeRow| {
        let label = format!("Remove {}", row.cells[0]);
        let standing = row.cells[1].clone();
        // The other rows stand, so nothing is graded again.
        let remove = move |_| {
            chrome.class.write_untracked().remove(&row.files);
            rows.write().retain(|other| other.place != row.place);
        };
        view! {
            <tr class=standing>
                {row.cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}
                <td>
                    <IconButton label glyph=Glyph::Close quiet=true on:click=remove />
                </td>
            </tr>
        }
    };
    let has_rows = move || !rows.read().is_empty();
    let add = move |wanted| move |_| files::choose_class(wanted, chrome, messages);
    view! {
        <p class="hint">
            "Drop the students' files, their folders, or your learning platform's zip here. "
            "Only their code is taken: the inputs, the cost model and the budget are yours. "
            "A file takes the place of an earlier one of its name."
        </p>
        {document
            .peek(|document| document.draft.is_handout())
            .then(|| view! { <p class="banner warning">{HANDOUT_WARNING}</p> })}
        <Show when=has_rows>
            <p role="status">{move || tally(&rows.read())}</p>
            <div class="scrolling" role="group" aria-label="Results" tabindex="0">
                <table>
                    <thead>
                        <tr>
                            {COLUMNS
                                .map(|name| view! { <th scope="col">{name.replace('_', " ")}</th> })
                                .collect_view()}
                            <td></td>
                        </tr>
                    </thead>
                    <tbody>
                        <For
                            each=move || rows.get()
                            key=|row| (row.place, row.cells.clone())
                            children=line
                        />
                    </tbody>
                </table>
            </div>
        </Show>
        <div class="actions">
            <button type="button" on:click=add(Wanted::Files)>
                "Add files…"
            </button>
            <button type="button" on:click=add(Wanted::Folder)>
                "Add a folder…"
            </button>
            <Show when=has_rows>
                <button type="button" on:click=move |_| chrome.class.set(Class::default())>
                    "Remove all"
                </button>
            </Show>
            <Show when=move || has_rows() && is_complete.get()>
                <button type="button" class="primary" on:click=save>
                    "Save as CSV"
                </button>
            </Show>
        </div>
        <TaskStatus task />
    }
}

/// As "31 submissions: 24 passed, 6 failed, 1 broken."
fn tally(rows: &[GradeRow]) -> String {
    let mut parts = Vec::new();
    for standing in ["passed", "failed", "review", "broken"] {
        let number = rows.iter().filter(|row| row.cells[1] == standing).count();
        match standing {
            _ if number == 0 => {}
            "review" => parts.push(format!("{number} to review")),
            _ => parts.push(format!("{number} {standing}")),
        }
    }
    let all = count(rows.len() as u64, "submission");
    format!("{all}: {}.", parts.join(", "))
}
