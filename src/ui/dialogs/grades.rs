//! Grading submissions against the open exercise.

use crate::diagnostic::path;
use crate::document::{Class, Document};
use crate::export::csv;
use crate::runner::{GradeRow, Product, Task};
use crate::scenario::exercise::grade::{COLUMNS, HANDOUT_WARNING};
use crate::ui::engine::use_task;
use crate::ui::files::{self, Wanted};
use crate::ui::stores::{Chrome, DocumentStore, Messages};
use crate::ui::widgets::{ErrorNote, Glyph, IconButton, TaskStatus};
use crate::words::{count, grouped};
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
    let folder = Memo::new(move |_| match &rows.read()[..] {
        [_] => String::new(),
        all => path::shared_folders(all.iter().map(|row| &row.cells[0])),
    });
    let line = move |row: GradeRow| {
        let cells = row.cells.clone();
        // The other rows stand, so nothing is graded again.
        let remove = move || {
            chrome.class.write_untracked().remove(&row.files);
            rows.write().retain(|other| other.place != row.place);
        };
        view! { <Row cells folder remove /> }
    };
    let has_rows = move || !rows.read().is_empty();
    let add = move |wanted| move |_| files::choose_class(wanted, chrome, messages);
    view! {
        <Show when=move || !has_rows()>
            <div class="dropping">
                <strong>
                    "Drop the students' files, their folders, or your learning platform's zip here."
                </strong>
                <p class="hint">
                    "Only their code is taken: the inputs, the cost model and the budget are \
                     yours. A file takes the place of an earlier one of its name."
                </p>
            </div>
        </Show>
        <ErrorNote error=messages.notice />
        {document
            .peek(|document| document.draft.is_handout())
            .then(|| view! { <p class="banner warning">{HANDOUT_WARNING}</p> })}
        <Show when=has_rows>
            <p role="status">{move || tally(&rows.read())}</p>
            <div class="scrolling" role="group" aria-label="Results" tabindex="0">
                <table>
                    <thead>
                        <tr>
                            <th scope="col" class="file">"File " <small>{folder}</small></th>
                            <th scope="col">"Result"</th>
                            <th scope="col">"Inputs"</th>
                            <th scope="col">"First difference"</th>
                            <th scope="col" class="cycles">"Cycles"</th>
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

/// `cells` are those under [`COLUMNS`]. The heading names the `folder` that all files are in.
#[component]
fn Row(cells: Vec<String>, folder: Memo<String>, remove: impl Fn() + 'static) -> impl IntoView {
    let cells: [String; COLUMNS.len()] = cells.try_into().unwrap_or_default();
    let [file, standing, passed, cases, difference, findings, cycles] = cells;
    let label = format!("Remove {file}");
    let inside = move || {
        file.strip_prefix(&*folder.read())
            .unwrap_or(&file)
            .to_string()
    };
    let class = standing.clone();
    view! {
        <tr class=class>
            <td class="file">{inside}</td>
            <td class="result">{standing}</td>
            <td class="inputs">{format!("{passed} of {cases}")}</td>
            <td class="difference">{difference} <small>{findings}</small></td>
            <td class="cycles">{cycles.parse().ok().map(grouped)}</td>
            <td>
                <IconButton label glyph=Glyph::Close quiet=true on:click=move |_| remove() />
            </td>
        </tr>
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
