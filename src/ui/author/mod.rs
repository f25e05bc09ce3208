//! The instructor's desk: the scenario's title and notes, the lecture, and the exercise.

mod exercise;
mod moments;

use super::prelude::*;

pub fn panel() -> View {
    let (app, is_exercise) = (app(), Signal::new(false));
    live(move || {
        let tab = |(own, name): (bool, &str)| {
            button(name)
                .state("aria-pressed", is_exercise.get() == own)
                .click(move || is_exercise.set(own))
        };
        list().when(app.view.authoring.get(), || {
            el("aside.card.author")
                .label("Author")
                .child(
                    el("span.joined.wide").each(
                        [(false, "Lecture"), (true, "Exercise")]
                            .into_iter()
                            .map(tab),
                    ),
                )
                .child(if is_exercise.get() {
                    keep("exercise", exercise::editor)
                } else {
                    keep("lecture", moments::editor)
                })
                .child(live(about))
        })
    })
}

pub(super) fn heading(text: &str) -> View {
    el("h2.eyebrow").text(text)
}

fn about() -> View {
    let (app, given) = (app(), |text: String| {
        Some(text).filter(|text| !text.is_empty())
    });
    let draft = app.doc.draft.read();
    let title = words_field(
        "Title",
        draft.title.as_deref().unwrap_or_default(),
        false,
        move |text| app.edit_as_own(|draft| draft.title = given(text)),
    );
    let notes = words_field(
        "Notes",
        draft.notes.as_deref().unwrap_or_default(),
        true,
        move |text| app.edit_as_own(|draft| draft.notes = given(text)),
    );
    el("div.stacked.about")
        .child(heading("This scenario"))
        .child(captioned("Title", title))
        .child(captioned("Notes", notes))
        .when(app.page().is_some(), || {
            el("p.hint")
                .text("Your own title or notes take the place of the lesson's text and knobs.")
        })
}
