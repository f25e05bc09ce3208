//! Files on their way in and out: opening, dropping, saving and printing.

use super::stores::{Chrome, DeskTab, Dialog, DocumentStore, Messages};
use super::{browser, glue, reading};
use crate::diagnostic::Result;
use crate::document::{Class, Command, Document, Files};
use crate::scenario::link::Link;
use leptos::ev::{self, DragEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_use_event_listener::use_event_listener;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement,
    HtmlElement, HtmlIFrameElement, HtmlImageElement, HtmlInputElement, Url,
};

/// Hands the files over once they are read. A notice says why if they cannot be.
fn take_when_read<T>(
    messages: Messages,
    read: impl Future<Output = Result<T>> + 'static,
    take: impl FnOnce(T) + 'static,
) {
    spawn_local(async move {
        match read.await {
            Ok(files) => take(files),
            Err(error) => messages.notice.set(Some(error)),
        }
    });
}

/// Makes an element that is not seen, in place of the last one. It goes into an open dialog, which
/// makes any other place inert.
fn offstage<T: JsCast>(tag: &str) -> Option<T> {
    if let Some(last) = browser::find("#offstage") {
        last.remove();
    }
    let element: HtmlElement = document().create_element(tag).ok()?.unchecked_into();
    element.set_id("offstage");
    element.set_class_name("offstage");
    element.set_tab_index(-1);
    element.set_attribute("aria-hidden", "true").ok()?;
    browser::find("dialog[open]")
        .or_else(|| browser::find("main"))?
        .append_child(&element)
        .ok()?;
    Some(element.unchecked_into())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Files,
    Folder,
}

/// Asks the user for them.
pub fn choose(wanted: Wanted, messages: Messages, take: impl FnOnce(Files) + 'static) {
    ask_for(wanted, move |list| {
        take_when_read(messages, reading::texts(list), take)
    });
}

pub fn choose_class(wanted: Wanted, chrome: Chrome, messages: Messages) {
    let take = move |class| grade(chrome, messages, class);
    ask_for(wanted, move |list| {
        take_when_read(messages, reading::class(list), take)
    });
}

fn ask_for(wanted: Wanted, take: impl FnOnce(Array) + 'static) {
    let Some(picker) = offstage::<HtmlInputElement>("input") else {
        return;
    };
    picker.set_type("file");
    picker.set_multiple(true);
    picker.set_webkitdirectory(wanted == Wanted::Folder);
    let chosen = Closure::once_into_js(move |event: ev::Event| {
        take(glue::chosen_files(&event_target(&event)));
    });
    picker.set_onchange(Some(chosen.unchecked_ref()));
    picker.click();
}

pub fn listen() {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let messages: Messages = expect_context();
    let has_files = |event: &DragEvent| {
        event
            .data_transfer()
            .is_some_and(|dragged| dragged.types().includes(&"Files".into(), 0))
    };
    let _ = use_event_listener(window(), ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
        }
    });
    let take_files = move |files: Files| {
        if document.peek(|document| document.would_grade(&files)) {
            grade(chrome, messages, Class::of(files));
        } else {
            open(document, chrome, files);
        }
    };
    let dropped = move |list: Array| {
        let is_grading = chrome.dialog.get_untracked() == Some(Dialog::Grades);
        if is_grading || document.peek(Document::grades_every_drop) {
            take_when_read(messages, reading::class(list), move |it| {
                grade(chrome, messages, it)
            });
        } else {
            take_when_read(messages, reading::texts(list), take_files);
        }
    };
    // The files that were graded belong to the exercise that was open.
    let openings = document.select(|document| document.openings);
    Effect::new(move || {
        openings.track();
        chrome.class.set(Class::default());
    });
    // It goes first, or the editor would put a dropped file's text into the open kernel.
    let first = leptos_use_event_listener::UseEventListenerOptions::default().capture(true);
    let drop = move |event: DragEvent| {
        if let Some(transfer) = event.data_transfer().filter(|_| has_files(&event)) {
            event.prevent_default();
            event.stop_propagation();
            let listing = glue::dropped_files(&transfer);
            take_when_read(messages, reading::dropped(listing), dropped);
        }
    };
    let _ =
        leptos_use_event_listener::use_event_listener_with_options(window(), ev::drop, drop, first);
}

fn grade(chrome: Chrome, messages: Messages, later: Class) {
    messages.notice.set(None);
    chrome.class.update(|class| class.add_later(later));
    super::stores::change(chrome.dialog, Some(Dialog::Grades));
}

pub fn open(document: DocumentStore, chrome: Chrome, files: Files) {
    let moments = move || document.peek(|document| document.lecture.moments.len());
    let before = moments();
    let are_several = files.len() > 1;
    document.send(Command::OpenFiles(files));
    // Files that were chained into a lecture are there to be arranged.
    if are_several && moments() > before {
        chrome.is_authoring.set(true);
        chrome.desk_tab.set(DeskTab::Lecture);
    }
}

pub fn save(document: DocumentStore, link: fn(&Document) -> Link) {
    let link = document.peek(link);
    let warning = if link.is_private() { "-private" } else { "" };
    let name = format!("{}{warning}.json", document.peek(Document::file_stem));
    download(&name, "application/json", &link.to_file());
}

fn address_of(media_type: &str, bytes: &[u8]) -> Option<String> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let parts = Array::of1(&Uint8Array::from(bytes));
    let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options).ok()?;
    Url::create_object_url_with_blob(&blob).ok()
}

fn download_from(name: &str, address: &str) {
    if let Some(link) = offstage::<HtmlAnchorElement>("a") {
        link.set_href(address);
        link.set_download(name);
        link.click();
    }
}

pub fn download(name: &str, media_type: &str, text: &str) {
    // Without the mark, spreadsheets read a CSV in the machine's old code page.
    let mark = if media_type == "text/csv" {
        "\u{feff}"
    } else {
        ""
    };
    download_bytes(name, media_type, format!("{mark}{text}").as_bytes());
}

pub fn download_bytes(name: &str, media_type: &str, bytes: &[u8]) {
    if let Some(address) = address_of(media_type, bytes) {
        download_from(name, &address);
    }
}

/// At twice the SVG's size.
pub async fn download_png(name: &str, svg: &str) -> Option<()> {
    let image = HtmlImageElement::new().ok()?;
    image.set_src(&address_of("image/svg+xml", svg.as_bytes())?);
    JsFuture::from(image.decode()).await.ok()?;
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(2 * image.natural_width());
    canvas.set_height(2 * image.natural_height());
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.scale(2.0, 2.0).ok()?;
    context
        .draw_image_with_html_image_element(&image, 0.0, 0.0)
        .ok()?;
    download_from(name, &canvas.to_data_url().ok()?);
    Some(())
}

pub fn print(html: &str) {
    let Some(frame) = offstage::<HtmlIFrameElement>("iframe") else {
        return;
    };
    let loaded = Closure::once_into_js(|event: ev::Event| {
        if let Some(window) = event_target::<HtmlIFrameElement>(&event).content_window() {
            let _ = window.print();
        }
    });
    frame.set_title("Pages to print");
    frame.set_srcdoc(html);
    frame.set_onload(Some(loaded.unchecked_ref()));
}

/// The two ways to another kernel of one's own.
#[component]
pub fn NewAndOpen() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let messages: Messages = expect_context();
    let choose_and_open = move |_| {
        choose(Wanted::Files, messages, move |chosen| {
            open(document, chrome, chosen)
        })
    };
    view! {
        <button
            type="button"
            title="This one stays among your drafts"
            on:click=move |_| document.send(Command::New)
        >
            "New"
        </button>
        <button type="button" on:click=choose_and_open>
            "Open…"
        </button>
    }
}
