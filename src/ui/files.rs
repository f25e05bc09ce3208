//! Files on their way in and out: opening, dropping, saving and printing.

use super::prelude::*;
use super::state::Dialog;
use crate::diagnostic::{Diagnostic, Lines, Result, bail};
use crate::scenario::link::Link;
use crate::scenario::{Scenario, decode_text};
use crate::words::count;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Blob, BlobPropertyBag, DragEvent, FileList, HtmlElement, Url};

/// A longer file holds nothing that a link could.
const MAX_FILE_BYTES: f64 = 32.0 * 1024.0 * 1024.0;

/// Each file's name, and its text.
pub type Files = Vec<(String, Result<String>)>;

async fn text_of(file: &web_sys::File) -> Result<String> {
    if file.size() > MAX_FILE_BYTES {
        bail!(None, "the file is over the limit of 32 MiB"; "choose a kernel or a scenario");
    }
    let bytes = JsFuture::from(file.array_buffer())
        .await
        .map_err(|_| Diagnostic::new("the file cannot be read"))?;
    Ok(decode_text(&Uint8Array::new(&bytes).to_vec()))
}

fn read(files: Option<FileList>, take: fn(Files)) {
    let files: Vec<_> = files
        .iter()
        .flat_map(|files| (0..files.length()).filter_map(|index| files.get(index)))
        .collect();
    spawn(async move {
        let mut texts = Vec::new();
        for file in &files {
            texts.push((file.name(), text_of(file).await));
        }
        (!texts.is_empty()).then(|| take(texts));
    });
}

/// Asks the user for files.
pub fn choose(take: fn(Files)) {
    let picker =
        el("input")
            .set("type", "file")
            .set("multiple", "")
            .on("change", move |event: &Event| {
                read(
                    browser::target(event).and_then(|input| {
                        input.unchecked_into::<web_sys::HtmlInputElement>().files()
                    }),
                    take,
                )
            });
    let _ = offstage(picker).map(|picker| picker.click());
}

/// Puts an element where it is not seen, in place of the last one. An open dialog would make any other place inert.
fn offstage(element: View) -> Option<HtmlElement> {
    browser::find(".offstage")
        .into_iter()
        .for_each(|last| last.remove());
    let parent = browser::find("dialog[open]").or(browser::find("main"))?;
    super::view::mount(
        &parent,
        element
            .class("offstage")
            .state("aria-hidden", true)
            .set("tabindex", "-1"),
    );
    browser::find(".offstage")
}

pub fn listen() {
    let has_files = |event: &DragEvent| {
        event
            .data_transfer()
            .is_some_and(|dragged| dragged.types().includes(&"Files".into(), 0))
    };
    browser::listen("dragover", move |event: &DragEvent| {
        _ = has_files(event).then(|| event.prevent_default())
    });
    browser::listen("drop", move |event: &DragEvent| {
        if has_files(event) {
            event.prevent_default();
            read(
                event.data_transfer().and_then(|dropped| dropped.files()),
                dropped,
            );
        }
    });
}

fn is_pair(files: &Files) -> bool {
    let stem = |name: &str| name.rsplit_once('.').map(|(stem, _)| stem.to_string());
    matches!(&files[..], [first, second] if stem(&first.0) == stem(&second.0))
}

/// On an instructor's copy of an exercise they are submissions, and on any exercise if there are several.
fn dropped(files: Files) {
    let (app, are_several) = (app(), files.len() > 1 && !is_pair(&files));
    let draft = app.doc.draft.read();
    if app.view.dialog.get() == Some(Dialog::Grades)
        || draft.is_private()
        || draft.is_checked() && are_several
    {
        grade(files)
    } else {
        open(files)
    }
}

pub fn grade(files: Files) {
    let view = &app().view;
    view.submissions.update(|submissions| {
        submissions.retain(|earlier| {
            view.dialog.get() == Some(Dialog::Grades) && !files.contains(earlier)
        });
        submissions.extend(files);
    });
    view.dialog.change(Some(Dialog::Grades));
}

/// One file, a scenario with its kernel, or several lectures and scenarios, which are chained.
pub fn open(files: Files) {
    let app = app();
    let opened = || {
        if let [(name, Ok(text))] = &files[..]
            && Link::from_text(text).is_none()
        {
            if text.contains('\0') {
                bail!(None, "{name} is not text"; "open a kernel (`.cu`) or a scenario (`.json`)");
            }
            app.open_source(text);
            return Ok(());
        }
        let mut links = links_in(&files)?;
        if links.len() == 1 {
            return app.open_from_inside(links.remove(0));
        }
        let mut lecture = app.doc.lecture.get();
        let first = lecture.moments.len();
        for (mut link, (name, _)) in links.into_iter().zip(&files) {
            lecture.current = None;
            let caption = link
                .scenario
                .as_ref()
                .and_then(|scenario| scenario.title.clone())
                .unwrap_or(name.clone());
            match link.lecture.take() {
                Some(more) => lecture.append(more),
                None => lecture.add(link, caption, String::new()),
            }
        }
        app.say(&format!(
            "Added {} to the lecture",
            count((lecture.moments.len() - first) as u64, "moment")
        ));
        app.push_history();
        app.doc.lecture.set(lecture);
        app.view.authoring.set(true);
        app.open_moment(first);
        Ok(())
    };
    app.report(opened());
}

fn links_in(files: &Files) -> Result<Vec<Link>> {
    let mut texts = Vec::new();
    for (name, text) in files {
        texts.push((name, text.clone().map_err(|error| placed(error, name, ""))?));
    }
    if let Some(index) = texts
        .iter()
        .position(|(_, text)| Link::from_text(text).is_none())
        .filter(|_| is_pair(files))
    {
        let (source, (name, text)) = (texts.remove(index).1, &texts[0]);
        let mut scenario = Scenario::from_json(text)
            .map_err(|error| placed(error, name, text))?
            .0;
        scenario.source = Some(source);
        return Ok(vec![Link {
            scenario: Some(scenario),
            ..Link::default()
        }]);
    }
    let link = |(name, text): &(&String, String)| {
        let of_kernel = || {
            Ok(Link {
                scenario: Some(Scenario::of_source(text)),
                ..Link::default()
            })
        };
        Link::from_text(text)
            .unwrap_or_else(of_kernel)
            .map_err(|error| placed(error, name, text))
    };
    texts.iter().map(link).collect()
}

fn placed(error: Diagnostic, name: &str, text: &str) -> Diagnostic {
    let line = error
        .span
        .map(|span| format!(", line {}", Lines::new(text).line_of(span.start)));
    Diagnostic {
        span: None,
        message: format!(
            "cannot open {name}{}: {}",
            line.unwrap_or_default(),
            error.message
        ),
        ..error
    }
}

/// The scenario's or the lecture's title, as part of a file's name.
pub fn stem(app: App) -> String {
    let title = Some(app.doc.lecture.read().title.clone())
        .filter(|title| !title.is_empty())
        .unwrap_or(app.title());
    let words: Vec<&str> = title
        .split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    if words.is_empty() {
        "warpscope".into()
    } else {
        words.join("-").to_ascii_lowercase()
    }
}

pub fn save(app: App) {
    // A lesson's kernel goes along, so that the file is whole by itself.
    save_link(
        app,
        &Link {
            scenario: Some(app.running()),
            ..app.link()
        },
    );
}

pub fn save_link(app: App, link: &Link) {
    download(
        &format!(
            "{}{}.json",
            stem(app),
            if link.is_private() { "-private" } else { "" }
        ),
        "application/json",
        &link.to_file(),
    );
}

fn address_of(media_type: &str, text: &str) -> Option<String> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Url::create_object_url_with_blob(
        &Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options).ok()?,
    )
    .ok()
}

fn download_from(name: &str, address: &str) {
    let _ = offstage(el("a").set("href", address).set("download", name)).map(|link| link.click());
}

pub fn download(name: &str, media_type: &str, text: &str) {
    // Without the mark, spreadsheets read a CSV in the machine's old code page.
    let mark = if media_type == "text/csv" {
        "\u{feff}"
    } else {
        ""
    };
    address_of(media_type, &format!("{mark}{text}"))
        .into_iter()
        .for_each(|address| download_from(name, &address));
}

/// At twice the SVG's size.
pub async fn download_png(name: &str, svg: &str) -> Option<()> {
    let (image, canvas) = (
        browser::create::<web_sys::HtmlImageElement>("img")?,
        browser::create::<web_sys::HtmlCanvasElement>("canvas")?,
    );
    image.set_src(&address_of("image/svg+xml", svg)?);
    JsFuture::from(image.decode()).await.ok()?;
    canvas.set_width(2 * image.natural_width());
    canvas.set_height(2 * image.natural_height());
    let context: web_sys::CanvasRenderingContext2d =
        canvas.get_context("2d").ok()??.unchecked_into();
    context
        .draw_image_with_html_image_element_and_dw_and_dh(
            &image,
            0.0,
            0.0,
            canvas.width().into(),
            canvas.height().into(),
        )
        .ok()?;
    download_from(name, &canvas.to_data_url().ok()?);
    Some(())
}

pub fn print(html: &str) {
    offstage(
        el("iframe")
            .set("title", "Pages to print")
            .set("srcdoc", html)
            .on("load", |event: &Event| {
                let frame = browser::target(event).and_then(|frame| {
                    frame
                        .unchecked_into::<web_sys::HtmlIFrameElement>()
                        .content_window()
                });
                let _ = frame.map(|frame| frame.print());
            }),
    );
}
