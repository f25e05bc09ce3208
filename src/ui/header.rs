//! The bar along the top, the index of lessons, and notices.

use super::browser;
use super::state::app;
use super::widgets::{explained, icon, icons, prose};
use crate::lessons::{CHAPTERS, Chapter, Lesson};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// A click that asks for a new tab or window is left to the browser.
fn stays_here(event: &web_sys::MouseEvent) -> bool {
    let plain = !(event.ctrl_key() || event.meta_key() || event.shift_key());
    if plain {
        event.prevent_default();
    }
    plain
}

#[component]
pub fn Header() -> impl IntoView {
    let app = app();
    let place = Memo::new(move |_| match app.doc.visit.get() {
        Some(visit) => (Some(visit.lesson.chapter()), visit.lesson.text.title.to_string()),
        None => (None, app.doc.draft.with(|draft| draft.title.clone()).unwrap_or("Playground".into())),
    });
    Effect::new(move || document().set_title(&format!("{} · Warpscope", place.get().1)));
    let copied = RwSignal::new(false);
    let copy = move |_| {
        spawn_local(async move {
            copied.set(app.copy_link().await);
            browser::sleep(1800).await;
            copied.set(false);
        });
    };
    view! {
        <header>
            <span class="brand">
                <img src="logo.svg" alt="" width="24" height="24" />
                <span>"Warpscope"</span>
            </span>
            <button popovertarget="lessons">"Lessons" {icon(icons::DOWN)}</button>
            <Index />
            <h1>
                {move || {
                    place
                        .get()
                        .0
                        .map(|chapter| view! { <span class="chapter">{chapter} {icon(icons::RIGHT)}</span> })
                }} <span>{move || place.get().1}</span>
            </h1>
            <a
                class="button"
                href="#playground"
                on:click=move |event| _ = stays_here(&event).then(|| app.open_playground())
            >
                "Playground"
            </a>
            <button
                class="square"
                aria-label="Keys and terms"
                title="Keys and terms (?)"
                on:click=move |_| app.view.help.set(true)
            >
                "?"
            </button>
            <button
                class="present"
                aria-pressed=move || app.view.presenting.get().to_string()
                on:click=move |_| app.present(!app.view.presenting.get())
            >
                "Present"
            </button>
            <button class="primary" on:click=copy>
                "Copy link"
            </button>
            <span class="toast" role="status">
                {move || copied.get().then_some("Link copied")}
            </span>
        </header>
    }
}

#[component]
fn Index() -> impl IntoView {
    let (app, panel) = (app(), NodeRef::<leptos::html::Nav>::new());
    let entry = move |lesson: &'static Lesson| {
        let is_open =
            move || app.doc.visit.with(|visit| visit.as_ref().is_some_and(|visit| visit.lesson == lesson));
        let open = move |event| {
            if stays_here(&event) {
                let _ = panel.get().map(|panel| panel.hide_popover());
                app.open_lesson(lesson);
            }
        };
        view! {
            <li>
                <a
                    href=format!("#lesson/{}", lesson.id)
                    aria-current=move || is_open().then_some("page")
                    on:click=open
                >
                    <strong>{lesson.text.title}</strong>
                    <span>{prose(lesson.text.summary)}</span>
                </a>
            </li>
        }
    };
    let chapter = move |(index, chapter): (usize, &'static Chapter)| {
        view! {
            <div>
                <h2>{format!("{}. {}", index + 1, chapter.title)}</h2>
                <ol>{chapter.lessons.iter().copied().map(entry).collect_view()}</ol>
            </div>
        }
    };
    view! {
        <nav id="lessons" class="index" popover="auto" node_ref=panel aria-label="Lessons">
            {CHAPTERS.iter().enumerate().map(chapter).collect_view()}
        </nav>
    }
}

#[component]
pub fn Notice() -> impl IntoView {
    let app = app();
    move || {
        app.notice.get().map(|error| {
            view! {
                <div class="notice" role="alert">
                    <p>{explained(&error)}</p>
                    <button class="quiet square" aria-label="Dismiss" on:click=move |_| app.notice.set(None)>
                        {icon(icons::CLOSE)}
                    </button>
                </div>
            }
        })
    }
}
