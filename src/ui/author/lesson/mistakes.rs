//! What is wrong in the lesson: what reading its files finds, or else what running each page does.

use super::{FILES, Writer, files};
use crate::lessons::{Mistake, Visit};
use crate::runner::{Product, Task};
use crate::ui::engine::{TaskState, use_task};
use crate::ui::stores::DocumentStore;
use crate::ui::widgets::{Explained, Glyph, Icon};
use crate::words::count;
use leptos::prelude::*;
use leptos_use_timeout_fn::use_timeout_fn;

/// Running every page waits for a pause in typing.
const PAUSE_MS: f64 = 500.0;

#[derive(Clone, Copy)]
pub struct Mistakes {
    pub all: Memo<Vec<Mistake>>,
    /// They are those of the files as they are now.
    is_settled: Memo<bool>,
    task: RwSignal<TaskState>,
}

pub fn use_mistakes() -> Mistakes {
    let document: DocumentStore = expect_context();
    let task = use_task();
    let in_files = document.select(|document| {
        let manuscript = document.manuscript.as_ref();
        manuscript.map(|it| it.mistakes.clone()).unwrap_or_default()
    });
    let lesson = document.select(|document| Some(document.visit.as_ref()?.lesson.clone()));
    let in_runs = RwSignal::new(Vec::new());
    let tried = RwSignal::new(None);
    let run_pages = move |()| {
        let Some(lesson) = lesson.try_get_untracked().flatten() else {
            return;
        };
        let link = Visit::first_page(&lesson).link();
        task.start(Task::TryLesson(link), move |product| {
            if let Product::Mistakes(found) = product {
                in_runs.set(found);
                tried.set(Some(lesson.clone()));
            }
        });
    };
    let pause = use_timeout_fn(run_pages, PAUSE_MS);
    Effect::new(move || {
        lesson.track();
        task.cancel();
        untrack(|| {
            (pause.stop)();
            (pause.start)(());
        });
    });
    let is_unreadable = Memo::new(move |_| !in_files.read().is_empty());
    Mistakes {
        all: Memo::new(move |_| match is_unreadable.get() {
            true => in_files.get(),
            false => in_runs.get(),
        }),
        is_settled: Memo::new(move |_| is_unreadable.get() || tried.get() == lesson.get()),
        task: task.state,
    }
}

#[component]
pub fn Verdict(mistakes: Mistakes) -> impl IntoView {
    let writer: Writer = expect_context();
    let pages = move || count(writer.forms.read().script.pages.len() as u64, "page");
    let verdict = move || match (mistakes.task.get(), mistakes.is_settled.get()) {
        _ if !mistakes.all.read().is_empty() => {
            let entry = |mistake| view! { <Entry mistake /> };
            let entries = mistakes.all.get().into_iter().map(entry).collect_view();
            view! { <ul class:stale=move || !mistakes.is_settled.get()>{entries}</ul> }.into_any()
        }
        (TaskState::Failed(error), _) => view! { <Explained error /> }.into_any(),
        (_, false) => view! { <p class="hint">"Running each page…"</p> }.into_any(),
        (_, true) => view! {
            <p class="right">
                <Icon glyph=Glyph::Tick />
                " Ran "
                {pages}
                " without a mistake."
            </p>
        }
        .into_any(),
    };
    view! {
        <div class="mistakes" role="status" aria-label="Mistakes">
            {verdict}
        </div>
    }
}

#[component]
fn Entry(mistake: Mistake) -> impl IntoView {
    let writer: Writer = expect_context();
    let Mistake { file, line, error } = mistake;
    let place = format!("{file}, line {line}");
    let go = move |_| {
        writer.part.set(FILES.into());
        writer.file.set(file.clone());
        request_animation_frame(move || files::go_to_line(line));
    };
    view! {
        <li>
            <button type="button" class="link" on:click=go>
                {place}
            </button>
            " "
            <Explained error=*error />
        </li>
    }
}
