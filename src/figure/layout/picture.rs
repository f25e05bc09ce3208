//! A scenario's picture, whose parts share the room that there is.

use super::Columns;
use super::lettering;
use super::row::{RowKind, cells_top, row_of_height};
use crate::figure::Part;
use crate::figure::drawing::{Drawing, Note};
use crate::figure::frame::{Anchor, Form, Frame, Point, SMALL, fitted, text_width, wrapped};
use crate::figure::style::Style;

/// A drawing of fewer rows only connects its neighbours, and grows little.
const TALL: f64 = 4.0;
/// Of a line of notes under a narrow drawing.
const NOTES_HEIGHT: f64 = 20.0;
/// Of the words above a drawing, and of those under it.
const HEADING_HEIGHT: f64 = 20.0;

/// The least height that a part needs, and the most that it can use.
pub fn extent(part: &Part, columns: &Columns) -> (f64, f64) {
    let row_height = RowKind::Array.height(columns);
    match part {
        Part::Row(row) | Part::Blanks(row) => {
            let words = cells_top(row, columns);
            (words + row_height - 3.0, words + 1.75 * row_height)
        }
        Part::Drawing(drawing) if drawing.height < TALL => {
            (drawing.height * 15.0, drawing.height * 30.0)
        }
        Part::Drawing(drawing) => {
            let (above, below) = heading_heights(drawing);
            let widest = drawing.aspect.map_or(f64::MAX, |aspect| {
                (columns.right - left_edge(drawing, columns)) / aspect + 4.0
            });
            let [least, most] = [15.0, 48.0].map(|row| {
                let own = widest.min(drawing.height * row) + above + below;
                own.max(side_notes(drawing, columns).height) + notes_height(drawing, columns)
            });
            (least, most)
        }
        Part::Problem(_) => (40.0, 40.0),
    }
}

fn left_edge(drawing: &Drawing, columns: &Columns) -> f64 {
    if drawing.is_wide { 0.0 } else { columns.left }
}

fn heading_heights(drawing: &Drawing) -> (f64, f64) {
    let height = |is_there: bool| if is_there { HEADING_HEIGHT } else { 0.0 };
    let has_feet = drawing.headings.iter().any(|it| it.foot.is_some());
    (height(!drawing.headings.is_empty()), height(has_feet))
}

fn notes_height(drawing: &Drawing, columns: &Columns) -> f64 {
    notes_below(drawing, columns).height
}

/// Of all the parts together.
pub fn total_extent(parts: &[Part], columns: &Columns) -> (f64, f64) {
    let extents = || parts.iter().map(|part| extent(part, columns));
    (
        extents().map(|extent| extent.0).sum(),
        extents().map(|extent| extent.1).sum(),
    )
}

/// How far from their least heights to their greatest the parts get in `room`: from 0 to 1.
pub fn stretch(parts: &[Part], columns: &Columns, room: f64) -> f64 {
    let (least, most) = total_extent(parts, columns);
    ((room - least) / (most - least).max(1.0)).clamp(0.0, 1.0)
}

/// Blanks get their words only, and a problem nothing: both are the caller's to fill.
pub fn part(part: &Part, columns: &Columns, stretch: f64) -> Frame {
    let (least, most) = extent(part, columns);
    let height = (least + (most - least) * stretch).floor();
    match part {
        Part::Row(row) | Part::Blanks(row) => row_of_height(
            row,
            RowKind::Array,
            columns,
            height - cells_top(row, columns),
        ),
        Part::Drawing(drawing) => in_columns(drawing, columns, height),
        Part::Problem(_) => Frame::new(columns.width, height),
    }
}

/// The corner and the size of a drawing's own area, in a frame of this height.
pub fn area(drawing: &Drawing, columns: &Columns, height: f64) -> (Point, Point) {
    let (above, below) = heading_heights(drawing);
    let height = height - 4.0 - notes_height(drawing, columns) - above - below;
    let left = left_edge(drawing, columns);
    let room = columns.right - left;
    let size = drawing.aspect.map_or((room, height), |aspect| {
        (room.min(height * aspect), height.min(room / aspect))
    });
    let top = 2.0 + above + (height - size.1) / 2.0;
    ((left + (room - size.0) / 2.0, top), size)
}

/// A drawing by itself.
pub fn stretched(drawing: &Drawing, (width, height): Point) -> Frame {
    let mut frame = Frame {
        width,
        height,
        shapes: drawing.shapes.clone(),
    };
    for shape in &mut frame.shapes {
        shape.transform((width / 100.0, height / 100.0), (0.0, 0.0));
    }
    add_arrow_heads(&mut frame);
    frame
}

/// They are added after stretching, so that they keep their shape.
fn add_arrow_heads(frame: &mut Frame) {
    let mut tips = Vec::new();
    for shape in &mut frame.shapes {
        if let (Style::Arrow(colour), Form::Path(points)) = (shape.style, &mut shape.form)
            && let (Some(&(_, top)), Some(&(x, y))) = (points.first(), points.last())
        {
            // The line stops at the head's back, which it meets head-on.
            let length = f64::min(7.0, (y - top) * 0.4).max(0.0);
            for point in points {
                point.1 -= length * (point.1 - top) / (y - top).max(1.0);
            }
            tips.push((colour, x, y, length));
        }
    }
    for (colour, x, y, length) in tips {
        let back = y - length - 0.5;
        let half = 1.5 + length * 0.45;
        let corners = vec![(x - half, back), (x + half, back), (x, y)];
        frame.add(Style::ArrowHead(colour), Form::Area(corners));
    }
}

fn add_captions(frame: &mut Frame, drawing: &Drawing, columns: &Columns) {
    let (corner, (_, height)) = area(drawing, columns, frame.height);
    let room = columns.left - 4.0;
    if drawing.captions.is_empty() && !drawing.is_wide {
        let size = columns.text_size - 0.5;
        let label = fitted(&drawing.label, Style::Value, size, room);
        let at = (0.0, frame.height / 2.0);
        frame.add_text(Style::Value, at, Anchor::Start, size, &label);
    }
    let size = columns.text_size;
    let mut free_from = f64::NEG_INFINITY;
    for (down, caption) in &drawing.captions {
        let y = corner.1 + height * down / 100.0;
        if y >= free_from {
            let caption = fitted(caption, Style::Remark, size, room);
            frame.add_text(Style::Remark, (0.0, y), Anchor::Start, size, &caption);
            free_from = y + size;
        }
    }
}

fn add_headings(frame: &mut Frame, drawing: &Drawing, columns: &Columns) {
    let (corner, (width, height)) = area(drawing, columns, frame.height);
    let size = columns.text_size;
    let above = corner.1 - HEADING_HEIGHT / 2.0;
    let below = corner.1 + height + HEADING_HEIGHT / 2.0 + 2.0;
    for heading in &drawing.headings {
        let left = corner.0 + width * heading.left / 100.0;
        let room = width * (heading.right - heading.left) / 100.0 + 4.0;
        let name = fitted(&heading.name, Style::Strong, size, room);
        frame.add_text(Style::Strong, (left, above), Anchor::Start, size, &name);
        let taken = text_width(&name, Style::Strong, size) + 6.0;
        if taken + text_width(&heading.about, Style::Remark, size) <= room {
            let at = (left + taken, above);
            frame.add_text(Style::Remark, at, Anchor::Start, size, &heading.about);
        }
        let foot = heading.foot.as_deref().unwrap_or_default();
        // Where not all of it fits, its end is what counts.
        let mut endings = [foot, foot.rsplit(": ").next().unwrap_or(foot)].into_iter();
        if let Some(foot) = endings.find(|it| text_width(it, Style::Title, size) <= room) {
            frame.add_text(Style::Title, (left, below), Anchor::Start, size, foot);
        }
    }
}

pub(super) fn in_columns(drawing: &Drawing, columns: &Columns, height: f64) -> Frame {
    let (corner, size) = area(drawing, columns, height);
    let mut own = stretched(drawing, size);
    lettering::fit(&mut own, drawing.cell, columns);
    let mut frame = Frame::new(columns.width, height);
    frame.place(corner, own);
    add_headings(&mut frame, drawing, columns);
    if columns.is_narrow {
        let notes = notes_below(drawing, columns);
        frame.place((0.0, height - notes.height), notes);
    } else {
        add_captions(&mut frame, drawing, columns);
        let notes = side_notes(drawing, columns);
        frame.place(
            (columns.right + 8.0, (height - notes.height).max(0.0) / 2.0),
            notes,
        );
    }
    frame
}

fn add_key(frame: &mut Frame, style: Style, (left, middle): Point) {
    frame.add(style, Form::sized_box((left, middle - 5.0), 10.0, 10.0));
}

/// Empty in a narrow frame, whose notes go below.
fn side_notes(drawing: &Drawing, columns: &Columns) -> Frame {
    let room = columns.width - columns.right - 8.0;
    let size = columns.text_size;
    let mut frame = Frame::new(room, 0.0);
    if columns.is_narrow {
        return frame;
    }
    for note in &drawing.notes {
        let (indent, words) = match note {
            Note::Figure { value, name } => {
                frame.add_text(
                    Style::Title,
                    (0.0, frame.height + size * 1.2),
                    Anchor::Start,
                    size * 1.9,
                    value,
                );
                frame.height += size * 2.2;
                (0.0, name)
            }
            Note::Key { style, meaning } => {
                let middle = frame.height + size * 0.65;
                add_key(&mut frame, *style, (0.0, middle));
                (15.0, meaning)
            }
        };
        for line in wrapped(words, Style::Remark, size, room - indent) {
            frame.add_text(
                Style::Remark,
                (indent, frame.height + size * 0.65),
                Anchor::Start,
                size,
                &line,
            );
            frame.height += size * 1.3;
        }
        frame.height += 2.0;
    }
    frame
}

/// Empty but in a narrow frame, where they take as many lines as they need.
fn notes_below(drawing: &Drawing, columns: &Columns) -> Frame {
    const SIZE: f64 = SMALL - 1.0;
    const KEY_WIDTH: f64 = 14.0;
    let mut frame = Frame::new(columns.width, 0.0);
    if !columns.is_narrow || drawing.height < TALL {
        return frame;
    }
    let mut left = f64::INFINITY;
    for note in &drawing.notes {
        let (key, words) = match note {
            Note::Figure { value, name } => (None, format!("{value} {name}")),
            Note::Key { style, meaning } => (Some(*style), meaning.clone()),
        };
        let indent = key.map_or(0.0, |_| KEY_WIDTH);
        let width = indent + text_width(&words, Style::Remark, SIZE);
        if left + width > columns.width {
            left = 0.0;
            frame.height += NOTES_HEIGHT;
        }
        let middle = frame.height - NOTES_HEIGHT / 2.0;
        if let Some(style) = key {
            add_key(&mut frame, style, (left, middle));
        }
        let at = (left + indent, middle);
        frame.add_text(Style::Remark, at, Anchor::Start, SIZE, &words);
        left += width + 8.0;
    }
    frame
}
