//! The pictures that the scenario asks for.

use super::drawing::{canvas, poked_canvas};
use super::rows::{row, section};
use crate::figure::drawing::Drawing;
use crate::figure::queues::Queues;
use crate::figure::{Cell, Look, Part, Picture, Row, colour};
use crate::lessons::FillIn;
use crate::scenario::typed;
use crate::trace::Moment;
use crate::ui::prelude::*;
use crate::words::count;
use wasm_bindgen::JsCast;

pub fn pictures() -> View {
    let app = app();
    live(move || {
        let (draft, moment) = (app.doc.draft.read(), app.run.moment.read());
        let Some(moment) = moment.as_deref() else {
            return el("div.pictures");
        };
        let queues = draft.pictures.iter().filter_map(|picture| {
            if let Picture::Queues(own) = picture {
                Some(queues(own, moment))
            } else {
                None
            }
        });
        let has_parts = draft
            .pictures
            .iter()
            .any(|picture| !matches!(picture, Picture::Queues(_)));
        el("div.pictures")
            .each(queues)
            .when(has_parts, || parts(&draft.pictures, moment))
    })
}

fn parts(pictures: &[Picture], moment: &Moment) -> View {
    let has_rows = pictures
        .iter()
        .any(|picture| matches!(picture, Picture::Array(_)));
    let phases = moment
        .trace
        .history
        .phase_ends
        .partition_point(|&end| end <= moment.step);
    let mut caption = format!("{} done", count(phases as u64, "phase"));
    if has_rows && moment.trace.by_warp.len() > 1 {
        caption += &format!(
            "; the rows show this warp's elements, from index {}",
            moment.warp().first_thread
        );
    }
    section("Picture", "picture")
        .child(el("p.caption").text(&caption))
        .when(has_rows, || {
            el("p.legend")
                .child(swatch("fresh", "just written"))
                .child(swatch("absent", "not yet"))
        })
        .child(
            el("div.body.parts").each(
                pictures
                    .iter()
                    .enumerate()
                    .map(|(index, picture)| part(index, picture, moment)),
            ),
        )
}

fn part(index: usize, picture: &Picture, moment: &Moment) -> View {
    let (app, page) = (app(), app().page());
    let drawn = match picture.draw(moment, app.hides_future()) {
        Some(Ok(Part::Row(drawn))) => drawn,
        Some(Ok(Part::Drawing(drawing)))
            if drawing.handle.is_some() && page.is_some_and(|page| page.poke.is_some()) =>
        {
            return poked_canvas(&drawing.label, move || current_drawing(app, index));
        }
        Some(Ok(Part::Drawing(drawing))) => return canvas(&drawing),
        Some(Err(error)) => return el("p.empty").child(explained(&error)),
        None => return list(),
    };
    let asked = page
        .and_then(|page| page.fill_in.as_ref())
        .filter(|fill_in| app.page_asks() && picture.buffers().first() == Some(&fill_in.buffer));
    match asked {
        Some(fill_in) if app.hides_future() => blanks(fill_in, &drawn.note, moment),
        _ => list()
            .child(row(&drawn, false))
            .maybe(asked.and_then(|fill_in| wrong_answer(fill_in, moment))),
    }
}

fn current_drawing(app: App, index: usize) -> Drawing {
    match app.of_moment(|moment| {
        app.doc
            .draft
            .read()
            .pictures
            .get(index)?
            .draw(moment, app.hides_future())
    }) {
        Some(Ok(Part::Drawing(drawing))) => drawing,
        _ => Drawing::default(),
    }
}

fn wrong_answer(fill_in: &FillIn, moment: &Moment) -> Option<View> {
    let typed = app().view.filled_in.read();
    let mistakes = fill_in
        .mistakes(&moment.trace, &typed)
        .filter(|mistakes| !typed.is_empty() && !mistakes.is_empty())?;
    let cell = |(index, text): (usize, &String)| {
        Cell::new(
            if mistakes.contains(&index) {
                Look::Wrong
            } else {
                Look::Bare
            },
            None,
            text.clone(),
        )
    };
    Some(row(
        &Row {
            label: "your answer".into(),
            cells: typed.iter().enumerate().map(cell).collect(),
            ..Row::default()
        },
        false,
    ))
}

/// A row for the student to write. Enter in any cell checks it.
fn blanks(fill_in: &FillIn, note: &str, moment: &Moment) -> View {
    let (filled_in, buffer) = (app().view.filled_in, fill_in.buffer);
    let count = fill_in
        .answers(&moment.trace, moment.trace.job().warp_size)
        .map_or(0, |answers| answers.len());
    let blank = |index: usize| {
        // A separator moves on to the next cell, so that a whole row can be typed or pasted into one.
        let typed = move |event: &Event| {
            let text = browser::value(event);
            let items: Vec<&str> = typed::items(&text).map(|(item, _)| item).collect();
            filled_in.update(|cells| {
                cells.resize(count.max(index + 1), String::new());
                cells[index].clear();
                cells[index..]
                    .iter_mut()
                    .zip(&items)
                    .for_each(|(cell, item)| *cell = item.to_string());
            });
            let ahead = (items.len() + usize::from(!text.ends_with(items.last().unwrap_or(&""))))
                .saturating_sub(1);
            let next = std::iter::successors(
                browser::target(event),
                web_sys::Element::next_element_sibling,
            )
            .take(ahead + 1)
            .last();
            let _ = next.map(|next| next.unchecked_into::<web_sys::HtmlElement>().focus());
        };
        let input = el("input")
            .set("form", "prediction")
            .label(&format!("{buffer}[{index}]"))
            .set("autocomplete", "off");
        input
            .set(
                ".value",
                filled_in.read().get(index).map_or("", String::as_str),
            )
            .on("input", typed)
    };
    el("div.row.blanks.current")
        .child(el("span.label").text(buffer))
        .child(el("div.cells").each((0..count).map(blank)))
        .child(el("span.note").text(if note.is_empty() { "your turn" } else { note }))
}

/// Hands a click on a record to the lesson.
pub fn flip_record(event: &Event) {
    browser::number(event, "item")
        .into_iter()
        .for_each(|item| app().poke(item, 0));
}

fn queues(queues: &Queues, moment: &Moment) -> View {
    let frame = section("Queues", "picture");
    match queues.draw(
        moment,
        if moment.trace.job().warp_size > 8 {
            3
        } else {
            4
        },
    ) {
        Err(error) => frame.child(el("p.body.empty").child(explained(&error))),
        Ok(drawn) => frame
            .child(el("p.caption").text(&drawn.caption))
            .maybe(drawn.winner.map(|(name, letter)| {
                el("p.winner").text(&name).text(" ").child(
                    el("b.busy")
                        .class(colour(Some(letter)))
                        .text(&letter.to_string()),
                )
            }))
            .child(
                el("div.body.queues")
                    .on("click", flip_record)
                    .each(drawn.rows.iter().map(|queued| row(queued, false))),
            ),
    }
}
