//! Draws a [`Row`].

use crate::figure::{Cell, Look, Row, Stress, colour};
use crate::ir::LANES;
use crate::ui::prelude::*;

/// Beyond this many characters across, values take turns on two lines. On a narrow screen, beyond half.
const ROOM_FOR_CHARACTERS: usize = 100;

/// Tells the rows inside a view how many columns they have.
pub fn in_lanes(view: View, lanes: u32) -> View {
    view.set("data-lanes", &lanes.to_string())
        .set("style", &format!("--lanes:{lanes}"))
}

fn numbered(view: View, name: &'static str, number: Option<u64>) -> View {
    match number {
        Some(number) => view.set(name, &number.to_string()),
        None => view,
    }
}

fn cell((lane, cell): (u64, &Cell)) -> View {
    let look = match cell.look {
        Look::Bare => "bare",
        Look::Busy => "busy",
        Look::Idle => "idle",
        Look::Exited => "exited",
        Look::Absent => "absent",
        Look::Clear => "clear",
        Look::Waiting => "waiting",
        Look::Queued => "queued",
        Look::Fresh => "fresh",
        Look::Read => "element read",
        Look::Element => "element",
        Look::Wrong => "wrong",
        Look::Share(_) => "share",
        Look::Heat(_) => "heat",
    };
    let view = el("span")
        .class(look)
        .class(colour(cell.letter))
        .class_if(cell.is_head, "head");
    let view = match cell.look {
        Look::Share(share) | Look::Heat(share) => view.set("style", &format!("--share:{share}%")),
        _ if cell.travel != 0 => view
            .class("arriving")
            .set("style", &format!("--travel:{}", cell.travel)),
        _ => view,
    };
    let view = numbered(
        numbered(view, "data-lane", Some(lane)),
        "data-item",
        cell.item.map(u64::from),
    );
    if cell.text.is_empty() {
        view
    } else {
        view.child(el("b").text(&cell.text))
    }
}

pub fn cells(cells: &[Cell]) -> View {
    let widest = cells
        .iter()
        .map(|cell| cell.text.chars().count())
        .max()
        .unwrap_or(1)
        .max(1);
    let frame = el("div.cells")
        .class_if(widest * cells.len() > ROOM_FOR_CHARACTERS, "staggered")
        .class_if(widest * cells.len() > ROOM_FOR_CHARACTERS / 2, "crowded")
        .set("style", &format!("--characters:{widest}"));
    frame.each((0..).zip(cells).map(cell))
}

/// The lane under the pointer.
pub fn pointed_lane(event: &MouseEvent) -> Option<usize> {
    let within = || {
        let (lanes, frame) = (
            browser::number::<u32>(event, "lanes-alike")?,
            browser::target(event)?,
        );
        let frame = frame.get_bounding_client_rect();
        let share = (f64::from(event.client_x()) - frame.left()) / frame.width();
        Some(((share * f64::from(lanes)) as u32).min(lanes - 1) as usize)
    };
    Some(browser::number::<usize>(event, "lane")? + within().unwrap_or(0))
}

/// A row of the heatmap. Of a full warp's lanes, neighbours that look alike share an element, and the
/// gaps are painted over it: the browser takes 40 ms to lay out twenty rows of single cells.
pub fn slots(shown: &Row) -> View {
    if shown.cells.len() < LANES {
        return row(shown, false);
    }
    let are_alike = |one: &Cell, next: &Cell| {
        one == next && matches!(one.look, Look::Busy | Look::Idle | Look::Exited)
    };
    let (mut frame, mut lane) = (el("div.cells.merged"), 0);
    for alike in shown.cells.chunk_by(are_alike) {
        let (lanes, is_wide) = (alike.len(), alike.len() > 1);
        let view =
            cell((lane, &alike[0])).set_if(is_wide, "style", &format!("grid-column:span {lanes}"));
        frame = frame.child(numbered(
            view,
            "data-lanes-alike",
            is_wide.then_some(lanes as u64),
        ));
        lane += lanes as u64;
    }
    labelled(shown, false, frame)
}

/// With `shows_line`, its line's number follows its label.
pub fn row(row: &Row, shows_line: bool) -> View {
    labelled(row, shows_line, cells(&row.cells))
}

fn labelled(row: &Row, shows_line: bool, cells: View) -> View {
    let line = row
        .line
        .filter(|_| shows_line)
        .map(|line| el("small").text(&format!(" · line {line}")));
    numbered(
        numbered(el("div.row"), "data-line", row.line.map(u64::from)),
        "data-step",
        row.step,
    )
    .class_if(row.stress == Stress::Current, "current")
    .class_if(row.stress == Stress::Faint, "faint")
    .class_if(
        row.line.is_some() && row.line == app().view.pointed_line.get(),
        "lit",
    )
    .child(
        el("span.label")
            .child(el("span").set("title", &row.label).text(&row.label))
            .maybe(line),
    )
    .child(cells)
    .child(
        el("span.note")
            .child(el("b").text(&row.figure))
            .text(" ")
            .text(&row.note),
    )
}

/// One of the views, under its name. A lesson's text points at it by `id`, which is its class too.
pub fn section(name: &str, id: &str) -> View {
    let is_pointed = app().view.pointed_view.read().as_deref() == Some(id);
    el("section.view")
        .class(id)
        .class_if(is_pointed, "pointed")
        .label(name)
        .child(el("h2").text(name))
}
