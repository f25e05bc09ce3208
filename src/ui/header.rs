//! The bar along the top, its menus, and notices.

use super::prelude::*;
use super::state::{Dialog, page_key};
use super::{files, present, storage};
use crate::lessons::{CHAPTERS, Lesson};

/// A link within the app. A click that asks for a new tab or window is left to the browser.
pub fn inner_link(fragment: &str, open: impl Fn() + 'static) -> View {
    el("a")
        .set("href", fragment)
        .on("click", move |event: &MouseEvent| {
            if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
                event.prevent_default();
                open();
            }
        })
}

pub fn close_menus() {
    let _ = browser::find(":popover-open").map(|menu| menu.hide_popover());
}

/// A button, and the panel that it opens.
pub fn popover(id: &str, name: &str, panel: View) -> View {
    list()
        .child(
            button(name)
                .set("popovertarget", id)
                .child(icon(icons::DOWN)),
        )
        .child(panel.set("id", id).set("popover", "auto"))
}

pub fn header() -> View {
    let app = app();
    let place = memo(move || {
        let lecture = Some(app.doc.lecture.read())
            .filter(|lecture| lecture.current.is_some() && !lecture.title.is_empty());
        let chapter = || {
            app.doc
                .visit
                .get()
                .map(|visit| visit.lesson.chapter().to_string())
        };
        (
            lecture
                .map(|lecture| lecture.title.clone())
                .or_else(chapter),
            app.title(),
        )
    });
    effect(move || document().set_title(&format!("{} · Warpscope", place.read().1)));
    let title = live(move || {
        let (chapter, title) = place.get();
        el("h1")
            .maybe(
                chapter.map(|chapter| el("span.chapter").text(&chapter).child(icon(icons::RIGHT))),
            )
            .child(el("span").text(&title))
    });
    let brand = el("span.brand")
        .child(el("i.logo"))
        .child(el("span").text("Warpscope"));
    let toast = live(move || el("span.toast").role("status", "").text(&app.toast.read()));
    if storage::is_embedded() {
        let away = move || {
            app.track_link();
            el("a.button")
                .set("href", &untrack(|| app.full_link()).unwrap_or_default())
                .set("target", "_blank")
                .text("Open in Warpscope")
        };
        return el("header").child(brand).child(title).child(live(away));
    }
    let open = move |dialog: Dialog| move || app.view.dialog.set(Some(dialog));
    let author = move || {
        let is_open = app.view.authoring.get();
        button("Author")
            .state("aria-pressed", is_open)
            .set("title", "Prepare a lecture or an exercise")
            .click(move || app.view.authoring.set(!is_open))
    };
    let present = move || {
        let is_on = app.view.presenting.get();
        button("Present")
            .class("present")
            .state("aria-pressed", is_on)
            .set("title", "Full screen, for a room (F)")
            .click(move || app.present(!is_on))
    };
    el("header")
        .child(brand)
        .child(popover(
            "lessons",
            "Lessons",
            el("nav.index").label("Lessons").child(live(index)),
        ))
        .child(title)
        .child(
            inner_link("#playground", move || app.open_playground())
                .class("button")
                .text("Playground"),
        )
        .child(popover("file", "File", file_menu()))
        .child(live(author))
        .child(
            button("?")
                .class("square")
                .label("Keys and terms")
                .set("title", "Keys and terms (?)")
                .click(open(Dialog::Help)),
        )
        .child(live(present::tools))
        .child(live(present))
        .child(button("Share").click(open(Dialog::Share)))
        .child(
            button("Copy link")
                .class("primary")
                .click(move || app.copy_link(app.link())),
        )
        .child(toast)
}

fn file_menu() -> View {
    let app = app();
    let item = |name: &str, act: fn(App)| {
        button(name).click(move || {
            close_menus();
            act(app);
        })
    };
    el("div.menu")
        .role("group", "File")
        .child(item("Open…", |_| files::choose(files::open)))
        .child(item("Save as a file", files::save))
        .child(item("Drafts…", |app| {
            app.view.dialog.set(Some(Dialog::Drafts))
        }))
        .child(item("Worksheets…", |app| {
            app.view.dialog.set(Some(Dialog::Worksheets))
        }))
        .child(present::theme_choice())
}

fn index() -> View {
    let app = app();
    let (open, progress) = (
        memo(move || app.doc.visit.get().map(|visit| visit.lesson)),
        app.doc.progress,
    );
    live(move || {
        let entry = |&lesson: &&'static Lesson| {
            let is_done = |page: &usize| {
                let key = page_key(lesson.id, *page);
                progress.read().iter().any(|(seen, said)| {
                    *seen == key && (said.is_some() || !lesson.pages[*page].asks())
                })
            };
            let (done, all) = (
                (0..lesson.pages.len()).filter(is_done).count(),
                lesson.pages.len(),
            );
            let link = inner_link(&format!("#lesson/{}", lesson.id), move || {
                close_menus();
                app.open_lesson(lesson);
            });
            el("li").child(
                link.set_if(open.get() == Some(lesson), "aria-current", "page")
                    .child(el("strong").text(lesson.text.title))
                    .when(done > 0, || {
                        el("small")
                            .class_if(done == all, "right")
                            .text(&if done == all {
                                "done".into()
                            } else {
                                format!("{done} of {all}")
                            })
                    })
                    .child(el("span").child(prose(lesson.text.summary))),
            )
        };
        list().each((1..).zip(CHAPTERS).map(|(number, chapter): (u32, _)| {
            el("div")
                .child(el("h2").text(&format!("{number}. {}", chapter.title)))
                .child(el("ol").each(chapter.lessons.iter().map(entry)))
        }))
    })
}

pub fn notices() -> View {
    let app = app();
    let dismiss = || icon_button("quiet square", "Dismiss", icons::CLOSE);
    live(move || {
        let error = app.notice.get().map(|error| {
            el("div.notice")
                .role("alert", "")
                .child(el("p").child(explained(&error)))
                .child(dismiss().click(move || app.notice.set(None)))
        });
        let offer = app.offered.get().map(|draft| {
            let told = el("p")
                .text("You are looking at the link. Your draft ")
                .child(el("b").text(&draft.title))
                .text(" is kept.");
            let back = button("Restore my draft").click(move || app.open_draft(&draft));
            el("div.notice.offer")
                .role("status", "")
                .child(told)
                .child(back)
                .child(dismiss().click(move || app.decline_draft()))
        });
        list().maybe(error).maybe(offer)
    })
}
