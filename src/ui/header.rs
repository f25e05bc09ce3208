//! The bar along the top, with the three doors, and the notices under it.

use super::index::LessonIndex;
use super::present::{self, PresenterTools, ThemeChoice};
use super::stores::{Chrome, Dialog, DocumentStore, Messages, RunStore};
use super::widgets::{Explained, Glyph, Icon, IconButton, InnerLink, Popover};
use super::{browser, files, storage};
use crate::document::Command;
use leptos::prelude::*;

#[component]
pub fn Header() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let messages: Messages = expect_context();
    let title = document.select(|document| document.title().to_string());
    let chapter = document.select(|document| {
        let lecture = &document.lecture;
        if lecture.current.is_some() && !lecture.title.is_empty() {
            return Some(lecture.title.clone());
        }
        if let Some(course) = document.open_course() {
            return Some(course.name().into());
        }
        let lesson = &document.visit.as_ref()?.lesson;
        (lesson.is_built_in && lesson.chapter() != lesson.title).then(|| lesson.chapter().into())
    });
    Effect::new(move || {
        leptos::prelude::document().set_title(&format!("{} · Warpscope", title.read()))
    });
    let is_embedded = storage::is_embedded();
    view! {
        <header>
            <span class="brand">
                <i class="logo"></i>
                <span>"Warpscope"</span>
            </span>
            {(!is_embedded).then(|| view! { <Doors /> })}
            <h1>
                {move || {
                    chapter
                        .get()
                        .map(|chapter| {
                            view! {
                                <span class="chapter">{chapter}<Icon glyph=Glyph::Right /></span>
                            }
                        })
                }} <span>{title}</span>
            </h1>
            <Show when=move || is_embedded fallback=Tools>
                <WayOut />
            </Show>
            <span class="toast" class:shown=move || !messages.toast.read().is_empty() role="status">
                {messages.toast}
            </span>
        </header>
    }
}

#[component]
fn Doors() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let is_lesson = document.select(|document| document.visit.is_some());
    view! {
        <nav class="doors" aria-label="Doors">
            <button type="button" popovertarget="lessons" class:open=is_lesson>
                "Learn"
            </button>
            <LessonIndex />
            <InnerLink
                fragment="#playground"
                open=move || document.send(Command::OpenPlayground)
                class:open=move || !is_lesson.get()
            >
                "Your code"
            </InnerLink>
            <button
                type="button"
                title="Prepare a lecture, an exercise, a lesson or a course"
                class:open=chrome.is_authoring
                aria-expanded=move || chrome.is_authoring.get().to_string()
                on:click=move |_| chrome.is_authoring.update(|is_open| *is_open = !*is_open)
            >
                "Teach"
            </button>
        </nav>
    }
}

#[component]
fn Tools() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let is_presenting = document.select(|document| document.is_presenting);
    view! {
        <Show when=move || is_presenting.get() fallback=FileMenu>
            <PresenterTools />
        </Show>
        <button
            type="button"
            class="present"
            title="Full screen, for a room (F)"
            aria-pressed=move || is_presenting.get().to_string()
            on:click=move |_| present::present(document, chrome, !is_presenting.get())
        >
            "Present"
        </button>
        <button
            type="button"
            class="primary share"
            on:click=move |_| chrome.dialog.set(Some(Dialog::Share))
        >
            "Share"
        </button>
    }
}

#[component]
fn FileMenu() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let messages: Messages = expect_context();
    let open = move |dialog: Dialog| move |_| chrome.dialog.set(Some(dialog));
    let choose_folder = move |_| {
        let open = move |chosen| files::open(document, chrome, chosen);
        files::choose(files::Wanted::Folder, messages, open);
    };
    view! {
        <Popover id="file" name="File">
            <div class="items" role="group" aria-label="File" on:click=|_| browser::close_menus()>
                <files::NewAndOpen />
                <button type="button" on:click=choose_folder>
                    "Choose a folder…"
                </button>
                <button type="button" on:click=open(Dialog::Sources)>
                    "Headers and files…"
                </button>
                <button
                    type="button"
                    on:click=move |_| files::save(document, |document| document.link_for_file())
                >
                    "Save as a file"
                </button>
                <button type="button" on:click=open(Dialog::Drafts)>
                    "Drafts…"
                </button>
                <button type="button" on:click=open(Dialog::Help)>
                    "Keys and terms"
                    <kbd>"?"</kbd>
                </button>
            </div>
            <ThemeChoice />
        </Popover>
    }
}

/// An embedded page's link to the whole one.
#[component]
fn WayOut() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let address = move || {
        run.scene.track();
        browser::site()
            + &document
                .with(|document| document.link())
                .encode()
                .unwrap_or_default()
    };
    view! {
        <a class="button" target="_blank" href=address>
            "Open in Warpscope"
        </a>
    }
}

#[component]
pub fn Notices() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let messages: Messages = expect_context();
    let offered = document.select(|document| document.offered.clone());
    let notice = move |error| {
        view! {
            <div class="notice" role="alert">
                <p>
                    <Explained error />
                </p>
                <IconButton
                    label="Dismiss"
                    glyph=Glyph::Close
                    quiet=true
                    on:click=move |_| messages.notice.set(None)
                />
            </div>
        }
    };
    let offer = move |draft: crate::document::store::Draft| {
        view! {
            <div class="notice offer" role="status">
                <p>
                    "You are looking at the link. Your draft "<b>{draft.title.clone()}</b>
                    " is kept."
                </p>
                <button
                    type="button"
                    on:click=move |_| document.send(Command::OpenDraft(draft.clone()))
                >
                    "Restore my draft"
                </button>
                <IconButton
                    label="Dismiss"
                    glyph=Glyph::Close
                    quiet=true
                    on:click=move |_| document.send(Command::DeclineDraft)
                />
            </div>
        }
    };
    view! {
        {move || messages.notice.get().map(notice)}
        {move || offered.get().map(offer)}
    }
}
