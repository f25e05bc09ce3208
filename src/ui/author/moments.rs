//! The lecture's moments, with their captions and questions.

use crate::lessons::question::MEASURES;
use crate::scenario::lecture::{Lecture, Mark};
use crate::ui::files;
use crate::ui::prelude::*;
use crate::ui::state::OF_LESSON;

/// Stands for a buffer's element in the menu of questions.
const ELEMENT: &str = "[";

/// The moment that was removed last, as a lecture of its own, and its place.
type Removed = Signal<Option<(Lecture, usize)>>;

pub fn editor() -> View {
    let (app, removed) = (app(), Removed::default());
    live(move || {
        let lecture = app.doc.lecture.read();
        let title = words_field("Lecture's title", &lecture.title, false, move |text| {
            app.doc.lecture.update(|lecture| lecture.title = text)
        });
        let about = "Open any lesson or kernel, step to what you want to show, and mark it. A clicker walks through the moments, and they all travel in this page's link.";
        let closing = el("div.actions")
            .child(
                button("Copy its link")
                    .set("title", "It opens on the first moment")
                    .click(move || app.copy_link(app.link_to_lecture())),
            )
            .child(
                button("Save it")
                    .set("title", "As a file")
                    .click(move || files::save_link(app, &app.link_to_lecture())),
            )
            .child(
                button("Close it")
                    .set("title", "It stays among your drafts")
                    .click(move || app.close_lecture()),
            );
        el("div.stacked")
            .child(if lecture.moments.is_empty() {
                el("p.hint").text(about)
            } else {
                captioned("Lecture's title", title)
            })
            .child(
                el("ol.entries")
                    .each((0..lecture.moments.len()).map(|index| entry(&lecture, index, removed))),
            )
            .child(restorer(removed))
            .child(
                button("Mark this moment")
                    .class("primary")
                    .set("title", "Add it after the open moment (M)")
                    .click(move || app.mark_moment()),
            )
            .when(!lecture.moments.is_empty(), || closing)
    })
}

fn restorer(removed: Removed) -> View {
    let Some((_, index)) = *removed.read() else {
        return list();
    };
    button(&format!("Bring back moment {}", index + 1)).click(move || {
        let (app, Some((moment, index))) = (app(), removed.get()) else {
            return;
        };
        let mut lecture = app.doc.lecture.get();
        let end = lecture.moments.len();
        lecture.append(moment);
        (index..end)
            .rev()
            .for_each(|above| lecture.move_down(above));
        app.doc.lecture.set(lecture);
        removed.set(None);
    })
}

fn entry(lecture: &Lecture, index: usize, removed: Removed) -> View {
    let (app, mark, number) = (app(), &lecture.moments[index], index + 1);
    let is_open = lecture.current == Some(index);
    let name = el("button.entry")
        .set_if(is_open, "aria-current", "true")
        .child(el("b").text(&number.to_string()))
        .child(el("span").child(prose(&mark.caption)));
    let tool = |verb: &str, path: &str| {
        icon_button("quiet", &verb.replace('#', &number.to_string()), path)
    };
    let sink = move |index: usize| app.doc.lecture.update(|lecture| lecture.move_down(index));
    let remove = move || {
        let mut kept = app.doc.lecture.get();
        kept.moments = vec![kept.moments[index].clone()];
        removed.set(Some((kept, index)));
        app.remove_moment(index);
    };
    el("li")
        .class_if(is_open, "open")
        .child(name.click(move || app.open_moment(index)))
        .child(
            tool("Move moment # up", icons::UP)
                .click(move || index.checked_sub(1).into_iter().for_each(sink)),
        )
        .child(tool("Move moment # down", icons::DOWN).click(move || sink(index)))
        .child(tool("Remove moment #", icons::CLOSE).click(remove))
        .when(is_open, || details(mark, index))
}

fn details(mark: &Mark, index: usize) -> View {
    let app = app();
    let edit = move |part: fn(&mut Mark) -> &mut String| {
        move |text: String| {
            app.doc.lecture.update(|lecture| {
                lecture
                    .moments
                    .get_mut(index)
                    .into_iter()
                    .for_each(|mark| *part(mark) = text.clone())
            })
        }
    };
    let choose = move |name: &str| {
        let last_buffer =
            app.of_trace(|trace| trace.job().buffers.last().map(|buffer| buffer.name.clone()));
        edit(|mark| &mut mark.ask)(if name == ELEMENT {
            format!("{}[0]", last_buffer.unwrap_or("out".into()))
        } else {
            name.into()
        });
        app.open_moment(index);
    };
    let is_listed = ["", OF_LESSON].contains(&mark.ask.as_str())
        || MEASURES.iter().any(|measure| measure.0 == mark.ask);
    let question = menu(
        "The room predicts",
        if is_listed { &mark.ask } else { ELEMENT },
        choose,
    )
    .child(option("", "nothing"))
    .when(app.page().is_some_and(|page| page.asks()), || {
        option(OF_LESSON, "what the lesson asks")
    })
    .each(MEASURES.iter().map(|&(name, label)| option(name, label)))
    .child(option(ELEMENT, "an element of a buffer, at the end"));
    let asks = !["", OF_LESSON].contains(&mark.ask.as_str());
    let answer = move || {
        let told = app
            .answer()
            .map(|answer| format!("The run's answer is {}.", answer.value));
        el("p.hint").text(
            told.as_deref()
                .unwrap_or("This run has no answer to that. An element must be a whole number."),
        )
    };
    let caption = if asks { "Question" } else { "Caption" };
    el("div.stacked.details")
        .child(captioned(
            caption,
            words_field(caption, &mark.caption, true, edit(|mark| &mut mark.caption)),
        ))
        .child(captioned("The room predicts", question))
        .when(!is_listed, || {
            captioned(
                "Element",
                words_field("Element", &mark.ask, false, edit(|mark| &mut mark.ask)),
            )
        })
        .when(asks, || {
            list().child(live(answer)).child(captioned(
                "Explanation",
                words_field(
                    "Explanation",
                    &mark.because,
                    true,
                    edit(|mark| &mut mark.because),
                ),
            ))
        })
        .child(button("Replace with what is on screen").click(move || app.replace_moment(index)))
}
