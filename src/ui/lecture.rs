//! The band with a lecture's open moment: its caption, and its question.

use super::lesson::question;
use super::prelude::*;
use super::state::OF_LESSON;

pub fn bar() -> View {
    let app = app();
    live(move || {
        let lecture = app.doc.lecture.read();
        let (all, title) = (
            lecture.moments.len(),
            Some(lecture.title.as_str())
                .filter(|title| !title.is_empty())
                .unwrap_or("Lecture"),
        );
        if all == 0 {
            return list();
        }
        let band = el("section.card.moment").label("Lecture");
        let (Some(index), Some(mark)) = (lecture.current, lecture.current_mark()) else {
            let about = el("p.said")
                .text(title)
                .text(" ")
                .child(el("small").text(&crate::words::count(all as u64, "moment")));
            return band
                .child(about)
                .child(button("To the first moment").click(move || app.open_moment(0)));
        };
        let turn = |name: &str, path: &str, to: Option<usize>| {
            icon_button("square", name, path)
                .class_if(to.is_none(), "spent")
                .click(move || to.into_iter().for_each(|to| app.open_moment(to)))
        };
        let pager = el("span.turner")
            .child(turn("Previous moment", icons::LEFT, index.checked_sub(1)))
            .child(
                el("span")
                    .set("title", title)
                    .text(&format!("{} / {all}", index + 1)),
            )
            .child(turn(
                "Next moment",
                icons::RIGHT,
                Some(index + 1).filter(|&next| next < all),
            ));
        let (because, asks) = (
            mark.because.clone(),
            !mark.ask.is_empty() && mark.ask != OF_LESSON,
        );
        band.child(
            el("p.said")
                .set("aria-live", "polite")
                .child(prose(&mark.caption)),
        )
        .when(asks, || {
            el("div.predict").child(question::answering(&because))
        })
        .child(live(move || {
            let is_edited =
                app.view.authoring.get() && !app.view.presenting.get() && app.has_left_moment();
            let keep = || {
                button("Keep these changes in the moment")
                    .class("primary")
                    .click(move || app.replace_moment(index))
            };
            list().when(is_edited, keep)
        }))
        .child(pager)
    })
}
