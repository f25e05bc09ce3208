//! What opens over the page.

mod drafts;
mod grades;
mod help;
mod share;
mod worksheets;

use super::files;
use super::prelude::*;
use super::state::{Dialog, Task};
use crate::diagnostic::{Diagnostic, Result};
use std::pin::Pin;
use wasm_bindgen::JsCast;

pub fn dialog() -> View {
    let (open, element) = (app().view.dialog, Handle::default());
    effect(move || {
        match (
            element
                .get()
                .map(JsCast::unchecked_into::<web_sys::HtmlDialogElement>),
            open.get(),
        ) {
            (Some(dialog), Some(_)) => {
                app().toast.set(String::new());
                let _ = dialog.show_modal();
            }
            (Some(dialog), None) => dialog.close(),
            (None, _) => {}
        }
    });
    live(move || {
        let (name, class, contents): (&str, &str, fn() -> View) = match open.get() {
            Some(Dialog::Help) => ("Keys and terms", "help", help::help),
            Some(Dialog::Share) => ("Share", "sharing", share::share),
            Some(Dialog::QrCode) => ("Scan to follow along", "for-room", share::for_room),
            Some(Dialog::Drafts) => ("Drafts", "", drafts::drafts),
            Some(Dialog::Grades) => ("Grades", "grades", grades::grades),
            Some(Dialog::Worksheets) => ("Worksheets", "", worksheets::worksheets),
            None => ("", "", list),
        };
        let close =
            icon_button("quiet square close", "Close", icons::CLOSE).click(move || open.set(None));
        let frame = el("dialog")
            .class(class)
            .label(name)
            .handle(element)
            .on("close", move |_: &Event| open.change(None));
        frame.when(!name.is_empty(), || {
            list()
                .child(close)
                .child(el("h2").text(name))
                .child(keep(name, contents))
        })
    })
}

/// Makes a file in slices, and shows how that is going.
#[derive(Clone, Copy, Default)]
pub struct Maker {
    task: Task,
    is_busy: Signal<bool>,
    error: Signal<Option<Diagnostic>>,
}

type Text = Pin<Box<dyn Future<Output = Result<String>>>>;

impl Maker {
    pub fn make(self, text: Text, deliver: Box<dyn FnOnce(&str)>) {
        self.error.set(None);
        self.is_busy.set(true);
        self.task.run(async move {
            let made = text.await;
            self.is_busy.set(false);
            self.error.set(made.map(|text| deliver(&text)).err());
        });
    }

    /// One button prints the pages, and the other saves them.
    fn printing(self, name: &str, file: String, pages: impl Fn() -> Text + Copy + 'static) -> View {
        let save = move || {
            let file = file.clone();
            self.make(
                pages(),
                Box::new(move |html| files::download(&file, "text/html", html)),
            )
        };
        el("span.joined")
            .child(
                button(&format!("Print {name}"))
                    .click(move || self.make(pages(), Box::new(files::print))),
            )
            .child(
                button("HTML")
                    .label(&format!("Save {name} as HTML"))
                    .click(save),
            )
    }

    pub fn status(self) -> View {
        let cancel = move || {
            self.task.cancel();
            self.is_busy.set(false);
        };
        live(move || {
            list()
                .when(self.is_busy.get(), || {
                    progress("Working…", None, cancel).class("late")
                })
                .child(error_note(&self.error.read()))
        })
    }
}

/// A field for a whole number.
fn whole_number(name: &'static str, value: Signal<u64>) -> View {
    let commit = move |text: &str| {
        crate::scenario::typed::one_number(&text.replace(',', ""), crate::ir::Scalar::U32)
            .map(|number| value.set(number.as_u64().unwrap_or(0)))
    };
    captioned(
        name,
        live(move || field(name, &value.get().to_string(), commit)),
    )
}
