//! The card with a lesson's page, or with the title and the notes of any other scenario.

mod check;
mod fill_in;
mod knobs;
pub mod question;

use super::header::inner_link;
use super::prelude::*;
use super::state::page_key;
use super::storage::Draft;
use crate::lessons::{Lesson, glossary};

pub fn card() -> View {
    let app = app();
    let place = memo(move || {
        app.doc
            .visit
            .get()
            .map(|visit| (visit.lesson, visit.page_index))
    });
    let is_checked = memo(move || app.doc.draft.read().is_checked());
    let check = move || live(move || list().when(is_checked.get(), || keep("check", check::card)));
    el("article.card.lesson")
        .label("Lesson")
        .child(live(move || match place.get() {
            Some((lesson, index)) => list()
                .child(pager(lesson, index))
                .child(keep(&page_key(lesson.id, index), move || {
                    page(lesson, index).child(check())
                })),
            None => el("div.page")
                .set("tabindex", "0")
                .child(live(notes))
                .child(check()),
        }))
}

fn notes() -> View {
    let draft = app().doc.draft.read();
    let welcome = "Type, paste or drop any CUDA kernel. It runs as you type, and the address always links to this very step.";
    let notes = draft
        .notes
        .as_deref()
        .unwrap_or(if draft.title.is_some() { "" } else { welcome });
    list()
        .child(el("h2").text(draft.title.as_deref().unwrap_or("Your own kernel")))
        .child(
            el("p.notes")
                .class_if(draft.notes.is_none(), "welcome")
                .text(notes),
        )
}

/// It stays while pages turn, so that its buttons keep the focus.
fn pager(lesson: &'static Lesson, index: usize) -> View {
    let (app, is_last) = (app(), index + 1 >= lesson.pages.len());
    let is_edited = memo(move || app.has_edits());
    let edits = live(move || {
        if !is_edited.get() {
            let draft = Draft::all()
                .into_iter()
                .find(|draft| draft.of == page_key(lesson.id, index));
            return list().maybe(draft.map(|draft| {
                button("Restore my edits")
                    .class("link")
                    .click(move || app.open_draft(&draft))
            }));
        }
        let detach = inner_link("#playground", move || {
            app.take_to_playground(app.doc.draft.get().source())
        });
        list()
            .child(
                button("Undo my edits")
                    .class("link")
                    .click(move || app.undo_edits()),
            )
            .child(
                detach
                    .set("title", "Take this kernel out of the lesson")
                    .text("Detach"),
            )
    });
    let next = button(if is_last { "Next lesson" } else { "Next page" })
        .child(icon(icons::RIGHT))
        .class_if(is_last && lesson.next().is_none(), "spent");
    el("div.pager")
        .child(el("span.eyebrow").text(&format!("Page {} of {}", index + 1, lesson.pages.len())))
        .child(edits)
        .child(
            icon_button("square", "Previous page", icons::LEFT)
                .class_if(index == 0, "spent")
                .click(move || app.turn_page(-1)),
        )
        .child(next.click(move || app.turn_page(1)))
}

fn page(lesson: &'static Lesson, index: usize) -> View {
    let (app, page, (title, html)) = (app(), &lesson.pages[index], lesson.text.pages[index]);
    let knobs = live(move || {
        let visit = app.doc.visit.get().filter(|visit| visit.lesson == lesson);
        el("div.knobs").each(
            page.knobs
                .iter()
                .filter_map(|id| Some(knobs::control(visit.as_ref()?, lesson.knob(id).ok()?))),
        )
    });
    let asks = memo(move || app.page_asks());
    let question = live(move || {
        let frame = |ask: &str| {
            el("div.predict")
                .child(el("h3.eyebrow").text("Predict"))
                .child(el("p").child(prose(ask)))
        };
        match (&page.question, &page.fill_in) {
            (Some(own), _) if asks.get() => frame(own.ask).child(question::answering(own.because)),
            (_, Some(own)) if asks.get() => {
                frame(&format!("{} The row is in the picture.", own.ask))
                    .child(fill_in::answering(own))
            }
            _ => list(),
        }
    });
    el("div.page")
        .child(el("h2").child(prose(title)))
        .child(text(html))
        .child(knobs)
        .child(question)
}

fn text(html: &'static str) -> View {
    let (pointed, term) = (app().view.pointed_view, Signal::new(None::<String>));
    pointed.change(None);
    let point = move |event: &Event| pointed.change(browser::data(event, "view"));
    let activate = move |event: &Event| {
        term.set(
            browser::data(event, "term")
                .filter(|tapped| Some(tapped) != Option::as_ref(&term.read())),
        );
        let height = window()
            .inner_height()
            .ok()
            .and_then(|height| height.as_f64())
            .unwrap_or(0.0);
        let view =
            browser::data(event, "view").and_then(|view| browser::find(&format!(".view.{view}")));
        view.filter(|view| view.get_bounding_client_rect().top() > height)
            .into_iter()
            .for_each(|view| view.scroll_into_view());
    };
    let meaning = live(move || {
        let known = term
            .get()
            .and_then(|term| Some((glossary::meaning(&term)?, term)));
        el("div")
            .role("status", "")
            .maybe(known.map(|(meaning, term)| {
                el("p.meaning")
                    .child(el("b").text(&term))
                    .text(" ")
                    .child(prose(meaning))
            }))
    });
    // The HTML is the lesson's own, compiled in. No user's text reaches it.
    let text = el("div.text")
        .set(".innerHTML", html)
        .on("pointerover", point)
        .on("focusin", point)
        .on("pointerleave", move |_: &Event| pointed.change(None))
        .on("focusout", move |_: &Event| pointed.change(None))
        .on("click", activate)
        .on("keydown", move |event: &KeyboardEvent| {
            _ = (event.key() == "Enter").then(|| activate(event))
        });
    list().child(text).child(meaning)
}
