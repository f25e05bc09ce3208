//! One row: a label, a cell for each lane, and a note.

use super::Columns;
use crate::figure::frame::{Anchor, Form, Frame, Point, Shape, fitted, text_width};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::figure::{Cell, Look, Row, Stress};

/// The height of the words above a narrow row.
const WORDS_HEIGHT: f64 = 17.0;
/// Values that would be smaller than this take turns on two lines.
const SMALLEST_TEXT: f64 = 8.5;

/// A row of this height has room for two lines of large values.
const TALL_ROW: f64 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowKind {
    Numbers,
    Lanes,
    Watched,
    Ballot,
    StackEntry,
    Array,
    Queue,
    Totals,
}

impl RowKind {
    /// Of its cells.
    pub fn height(self, columns: &Columns) -> f64 {
        let extra = if columns.lanes <= 8 { 3.0 } else { 0.0 };
        match self {
            Self::Numbers => 17.0,
            Self::Lanes => 28.0 + extra,
            // In narrower columns, values more often take turns on two lines.
            Self::Watched | Self::Totals if columns.is_wide => 19.0,
            Self::Watched | Self::Totals => 22.0,
            Self::Ballot | Self::StackEntry => 19.0 + extra,
            Self::Array => 24.0,
            Self::Queue => 18.0 + extra,
        }
    }

    /// Of the words above its cells.
    pub fn words_height(self, columns: &Columns) -> f64 {
        if columns.is_narrow && self != Self::Numbers {
            WORDS_HEIGHT
        } else {
            0.0
        }
    }

    fn has_code_for_label(self) -> bool {
        matches!(
            self,
            Self::Lanes | Self::Watched | Self::Ballot | Self::Array
        )
    }
}

/// How far down its cells start.
pub fn cells_top(row: &Row, columns: &Columns) -> f64 {
    let has_words = !(row.label.is_empty() && row.note.is_empty());
    if columns.is_narrow && has_words {
        WORDS_HEIGHT
    } else {
        0.0
    }
}

pub fn row(row: &Row, kind: RowKind, columns: &Columns) -> Frame {
    row_of_height(row, kind, columns, kind.height(columns))
}

pub fn row_of_height(row: &Row, kind: RowKind, columns: &Columns, height: f64) -> Frame {
    let top = cells_top(row, columns);
    let mut frame = Frame::new(columns.width, top + height);
    add_cells(&mut frame, &row.cells, columns, top + 1.0, height - 2.0);
    add_values(&mut frame, &row.cells, kind, columns, top, height);
    if row.stress == Stress::Faint {
        frame.fade_from(0, 0.45);
    }
    let middle = if columns.is_narrow {
        WORDS_HEIGHT / 2.0
    } else {
        height / 2.0
    };
    add_label(&mut frame, row, kind, columns, middle);
    let note_style = match kind {
        RowKind::Watched => Style::Faded,
        RowKind::Ballot => Style::Value,
        RowKind::Array => Style::Remark,
        _ => Style::Plain,
    };
    add_note(&mut frame, row, note_style, columns, middle);
    frame
}

/// The boxes of a row's cells, without their text.
pub fn add_cells(frame: &mut Frame, cells: &[Cell], columns: &Columns, top: f64, height: f64) {
    let width = columns.pitch() - columns.gap;
    for (lane, cell) in cells.iter().enumerate() {
        let left = columns.middle_of(lane) - width / 2.0;
        let colour = Colour::of_path(cell.letter);
        let Some(style) = box_style(cell.look, colour) else {
            continue;
        };
        // An outline stays within the cell.
        let inset = style
            .paint()
            .stroke
            .map_or(0.0, |stroke| stroke.width / 2.0);
        frame.add(
            style,
            Form::sized_box(
                (left + inset, top + inset),
                width - 2.0 * inset,
                height - 2.0 * inset,
            ),
        );
        match cell.look {
            Look::Share(busy @ 1..) => {
                let filled = width * f64::from(busy) / 100.0;
                frame.add(
                    Style::Bar(colour),
                    Form::sized_box((left, top), filled, height),
                );
            }
            Look::Heat(idle) => frame.shapes.push(Shape {
                opacity: f64::from(idle) / 100.0,
                ..Shape::new(
                    Style::Bar(Colour::Heat),
                    Form::sized_box((left, top), width, height),
                )
            }),
            _ => {}
        }
        if cell.is_head {
            let corner = (left - columns.gap / 2.0 - 1.5, top - 1.0);
            frame.add(
                Style::Flat(Colour::Ink),
                Form::sized_box(corner, 3.0, height + 2.0),
            );
        }
    }
}

fn box_style(look: Look, colour: Colour) -> Option<Style> {
    Some(match look {
        Look::Bare => return None,
        Look::Busy => Style::Busy(colour),
        Look::Idle | Look::Share(_) => Style::Idle,
        Look::Exited => Style::Exited,
        Look::Absent => Style::Absent,
        Look::Clear | Look::Element | Look::Heat(_) => Style::Clear,
        Look::Waiting => Style::Waiting(colour),
        Look::Queued => Style::Queued(colour),
        Look::Fresh => Style::Fresh,
        Look::Read => Style::Read,
        Look::Wrong => Style::Wrong,
        Look::Wanted => Style::Settled,
    })
}

fn text_style(cell: &Cell, kind: RowKind) -> Style {
    match cell.look {
        _ if kind == RowKind::Numbers => Style::Faded,
        Look::Busy => Style::On(Colour::of_path(cell.letter)),
        Look::Clear | Look::Exited => Style::Faded,
        Look::Wrong => Style::Mistake,
        _ => Style::Value,
    }
}

/// The cells' text, as large as fits a column.
pub fn add_values(
    frame: &mut Frame,
    cells: &[Cell],
    kind: RowKind,
    columns: &Columns,
    top: f64,
    height: f64,
) {
    let widest = cells
        .iter()
        .map(|cell| cell.text.chars().count())
        .max()
        .unwrap_or(0)
        .max(1);
    let fitting = columns.pitch() * 1.42 / widest as f64;
    let largest = match kind {
        RowKind::Numbers => columns.text_size - 1.0,
        RowKind::Lanes => height * 0.3 + 6.0,
        RowKind::Array => {
            let with_margins = f64::min(fitting * 0.86, columns.pitch() * 0.7);
            f64::min(height * 0.42 + 4.5, with_margins.max(11.0))
        }
        _ => {
            f64::min(columns.text_size, height).max(f64::min(height * 0.42, columns.pitch() * 0.8))
        }
    };
    // On a coloured cell, a large value would reach beyond it.
    let is_bare = cells.iter().all(|cell| cell.look != Look::Busy);
    let (smallest, largest_in_turns) = match kind {
        // An array's values are read along the row, so they keep to one line for longer.
        RowKind::Array => (SMALLEST_TEXT - 1.0, 10.5),
        _ if height >= TALL_ROW && is_bare => (columns.text_size, 17.0),
        _ => (SMALLEST_TEXT, 10.5),
    };
    let is_crowded = fitting < smallest && widest > 1;
    let size = if is_crowded {
        f64::min(fitting * 2.0, largest_in_turns)
    } else if widest > 1 {
        // Neighbours must not read as one long number.
        largest.min(fitting).min(smallest.max(fitting * 0.88))
    } else {
        fitting.min(largest)
    };
    for (lane, cell) in cells.iter().enumerate() {
        let is_skipped = is_crowded && kind == RowKind::Numbers && lane % 4 != 0;
        if cell.text.is_empty() || is_skipped {
            continue;
        }
        let down = match lane % 2 {
            _ if !is_crowded || kind == RowKind::Numbers => 0.5,
            0 => 0.27,
            _ => 0.73,
        };
        let at = (columns.middle_of(lane), top + height * down);
        if cell.look == Look::Idle {
            // A waiting lane is tagged with the path that it will take.
            let size = size.min(11.0).min(columns.pitch() * 0.8);
            frame.add(
                Style::Tag(Colour::of_path(cell.letter)),
                backing(at, &cell.text, size),
            );
            frame.add_text(Style::Strong, at, Anchor::Middle, size, &cell.text);
            continue;
        }
        let value = Shape::new(
            text_style(cell, kind),
            Form::text(at, Anchor::Middle, size, &cell.text),
        );
        if cell.travel == 0 {
            frame.shapes.push(value);
            continue;
        }
        // It takes a piece of its cell along, so that it can be read on the way.
        let under = if cell.look == Look::Busy {
            Colour::of_path(cell.letter)
        } else {
            Colour::AccentWash
        };
        let carried = vec![
            Shape::new(Style::Bar(under), backing(at, &cell.text, size)),
            value,
        ];
        let rise = if kind == RowKind::Array {
            -2.2 * height
        } else {
            0.0
        };
        frame.shapes.push(Shape::arriving(
            (f64::from(cell.travel) * columns.pitch(), rise),
            carried,
        ));
    }
}

fn backing((x, y): Point, text: &str, size: f64) -> Form {
    let half_width = text_width(text, Style::Value, size) / 2.0 + size * 0.12;
    Form::Box(
        (x - half_width, y - size * 0.6),
        (x + half_width, y + size * 0.6),
    )
}

fn add_label(frame: &mut Frame, row: &Row, kind: RowKind, columns: &Columns, middle: f64) {
    let style = match (kind.has_code_for_label(), row.stress == Stress::Current) {
        (true, true) => Style::Strong,
        (true, false) if matches!(kind, RowKind::Lanes | RowKind::Array) => Style::Value,
        (true, false) => Style::Faded,
        (false, true) => Style::Title,
        (false, false) => Style::Remark,
    };
    let size = columns.text_size - if kind.has_code_for_label() { 0.5 } else { 0.0 };
    let room = if columns.is_narrow {
        columns.width * 0.6
    } else {
        columns.left - columns.indent - 4.0
    };
    // Somewhat smaller is better than cut.
    let fitting = room / text_width(&row.label, style, 1.0);
    let size = if fitting >= size - 1.5 {
        size.min(fitting - 0.01)
    } else {
        size
    };
    let width = text_width(&row.label, style, size);
    if kind == RowKind::Lanes && width > room && !columns.is_narrow {
        let fitting = (room / text_width("0", style, size)) as usize;
        let cut = row
            .label
            .char_indices()
            .nth(fitting)
            .map_or(row.label.len(), |(at, _)| at);
        let cut = row.label[..cut]
            .rfind([' ', '('])
            .filter(|&gap| gap > cut / 2)
            .map_or(cut, |gap| gap + 1);
        let (first, rest) = row.label.split_at(cut);
        frame.add_text(
            style,
            (columns.indent, middle - size * 0.58),
            Anchor::Start,
            size,
            first,
        );
        let rest = fitted(rest.trim_start(), style, size, room);
        return frame.add_text(
            style,
            (columns.indent, middle + size * 0.58),
            Anchor::Start,
            size,
            &rest,
        );
    }
    frame.add_text(
        style,
        (columns.indent, middle),
        Anchor::Start,
        size,
        &fitted(&row.label, style, size, room),
    );
    if let (Some(line), RowKind::Ballot | RowKind::StackEntry) = (row.line, kind) {
        let place = format!("line {line}");
        if width + 7.0 + text_width(&place, Style::Remark, size - 1.0) <= room + 2.0 {
            frame.add_text(
                Style::Remark,
                (columns.indent + width + 7.0, middle),
                Anchor::Start,
                size - 1.0,
                &place,
            );
        }
    }
}

pub(super) fn add_note(frame: &mut Frame, row: &Row, style: Style, columns: &Columns, middle: f64) {
    let size = columns.text_size - if style.paint().is_mono { 0.5 } else { 0.0 };
    let room = if columns.is_narrow {
        columns.width * 0.4
    } else {
        columns.width - columns.right - 5.0
    };
    let figure = match row.figure.as_str() {
        "" => 0.0,
        figure => text_width(figure, Style::Title, size) + 6.0,
    };
    let wanted = text_width(&row.note, style, size);
    // Somewhat smaller is better than cut.
    let note_size = (size * (room - figure) / wanted.max(1.0)).clamp(size - 2.0, size);
    let note = fitted(&row.note, style, note_size, room - figure + 0.5);
    let left = if columns.is_narrow {
        columns.width - figure - text_width(&note, style, note_size)
    } else {
        columns.right + 5.0
    };
    frame.add_text(
        Style::Title,
        (left, middle),
        Anchor::Start,
        size,
        &row.figure,
    );
    if !row.note.is_empty() {
        frame.add_text(
            style,
            (left + figure, middle),
            Anchor::Start,
            note_size,
            &note,
        );
    }
}
