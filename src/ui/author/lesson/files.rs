//! The lesson's files, as they are.

use super::Writer;
use crate::document::LessonEdit;
use crate::lessons::Mistake;
use crate::lessons::files::MAIN;
use crate::ui::browser;
use crate::ui::widgets::{ErrorNote, Indexed, Menu, options};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

/// Puts the caret at its start, counted from 1.
pub fn go_to_line(line: u32) {
    let Some(editor) = browser::find(".lined textarea") else {
        return;
    };
    let editor: HtmlTextAreaElement = editor.unchecked_into();
    let text = editor.value();
    let above = text.split_inclusive('\n').take(line as usize - 1);
    let start = above.flat_map(str::encode_utf16).count() as u32;
    let _ = editor.set_selection_range(start, start);
    let _ = editor.focus();
    browser::bring_into_view(&format!(".lined li:nth-child({line})"));
}

#[component]
pub fn Files(mistakes: Memo<Vec<Mistake>>) -> impl IntoView {
    let writer: Writer = expect_context();
    let document = writer.document;
    let names = document.select(|document| {
        let names = document.manuscript.iter().flat_map(|it| it.files.keys());
        options(names.map(|name| (name.as_str(), name.as_str())))
    });
    let name = Memo::new(move |_| {
        let is_there = names.read().iter().any(|it| it.0 == *writer.file.read());
        if is_there {
            writer.file.get()
        } else {
            MAIN.into()
        }
    });
    let text = document.select(move |document| {
        let manuscript = document.manuscript.as_ref();
        let text = manuscript.and_then(|it| it.files.get(&*name.read()).cloned());
        text.unwrap_or_default()
    });
    let lines = Memo::new(move |_| Vec::from_iter(text.read().split('\n').map(String::from)));
    let line = move |index: usize, line: Memo<String>| {
        let is_here = move |it: &Mistake| it.file == *name.read() && it.line as usize == index + 1;
        view! { <li class:mistaken=move || mistakes.read().iter().any(is_here)>{line}</li> }
    };
    let remove = move |_| writer.edit(LessonEdit::RemoveFile(name.get()));
    view! {
        <div class="actions">
            <Menu label="File" options=names value=name choose=move |it| writer.file.set(it) />
            <Show when=move || *name.read() != MAIN>
                <button type="button" on:click=remove>
                    "Remove this file"
                </button>
            </Show>
        </div>
        // The text box lies over a copy of its lines, which numbers them however they wrap.
        <div class="lined">
            <ol aria-hidden="true">
                <Indexed items=lines row=line />
            </ol>
            <textarea
                aria-label=move || format!("Text of {}", name.read())
                spellcheck="false"
                autocapitalize="off"
                prop:value=text
                on:input=move |event| {
                    writer.edit(LessonEdit::File(name.get(), event_target_value(&event)))
                }
            ></textarea>
        </div>
        <NewFile />
    }
}

#[component]
fn NewFile() -> impl IntoView {
    let writer: Writer = expect_context();
    let name = RwSignal::new(String::new());
    let refusal = RwSignal::new(None);
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        refusal.set(writer.try_edit(LessonEdit::AddFile(name.get())).err());
        if refusal.read().is_none() {
            writer.file.set(name.get().trim().into());
            name.set(String::new());
        }
    };
    view! {
        <form class="actions" on:submit=add>
            <input aria-label="Name of a new file" placeholder="tiled.cu" bind:value=name />
            <button>"Add a file"</button>
        </form>
        <ErrorNote error=refusal />
    }
}
