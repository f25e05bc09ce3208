//! The heatmap of one warp.

use super::Columns;
use super::row::{add_cells, add_note};
use crate::figure::frame::{Anchor, Form, Frame};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::figure::{Cell, Look, Row, Stress};

/// A row any lower has no room for its label.
pub const LOWEST_ROW: f64 = 13.0;
/// Where the heatmap does not lead, only the current row has a label.
pub const COMPACT_ROW: f64 = 7.0;
/// From this height on the rows are a table, whose cells say what they are.
const TABLE_ROW: f64 = 22.0;

/// While the rest of the run `is_veiled`, the rows leave room for more.
pub fn row_height(rows: usize, room: f64, is_veiled: bool) -> f64 {
    let places = if is_veiled { rows.max(6) } else { rows.max(1) };
    (room / places as f64).min(124.0).floor()
}

pub fn heatmap(rows: &[Row], columns: &Columns, row_height: f64) -> Frame {
    let mut frame = Frame::new(columns.width, row_height * rows.len() as f64);
    let is_table = row_height >= TABLE_ROW
        && rows
            .iter()
            .flat_map(|row| &row.cells)
            .all(|cell| !matches!(cell.look, Look::Share(_)));
    let gap = (row_height * 0.1).round().clamp(1.0, columns.gap.max(2.0));
    for (index, row) in rows.iter().enumerate() {
        let top = row_height * index as f64 + gap / 2.0;
        let first = frame.shapes.len();
        match (is_table, row.stress) {
            // A table fills in as the run goes on.
            (true, Stress::Faint) => add_cells(
                &mut frame,
                &blank(&row.cells),
                columns,
                top,
                row_height - gap,
            ),
            (true, _) => {
                add_cells(&mut frame, &row.cells, columns, top, row_height - gap);
                add_letters(
                    &mut frame,
                    &row.cells,
                    columns,
                    top + (row_height - gap) / 2.0,
                    row_height,
                );
            }
            (false, stress) => {
                add_cells(&mut frame, &row.cells, columns, top, row_height - gap);
                frame.fade_from(first, if stress == Stress::Faint { 0.25 } else { 1.0 });
            }
        }
    }
    let text_size = if is_table {
        columns.text_size + 1.5
    } else {
        (row_height * 0.86).clamp(11.0, 12.0)
    };
    let columns = &Columns {
        text_size,
        ..*columns
    };
    for (index, row) in rows.iter().enumerate() {
        let top = row_height * index as f64;
        let is_current = row.stress == Stress::Current;
        if !columns.is_narrow && (is_current || row_height >= LOWEST_ROW) {
            let middle = top + row_height / 2.0;
            let label = if is_current {
                Style::Title
            } else {
                Style::Remark
            };
            frame.add_text(
                label,
                (columns.indent, middle),
                Anchor::Start,
                text_size,
                &row.label,
            );
            match row.stress {
                Stress::Current => add_note(&mut frame, row, Style::Title, columns, middle),
                Stress::Plain => add_note(&mut frame, row, Style::Plain, columns, middle),
                Stress::Faint if is_table => {}
                Stress::Faint => add_note(&mut frame, row, Style::Remark, columns, middle),
            }
        }
        if is_current {
            frame.add(
                Style::Current,
                Form::Box(
                    (columns.left - 1.0, top),
                    (columns.right + 1.0, top + row_height),
                ),
            );
        }
    }
    frame
}

fn blank(cells: &[Cell]) -> Vec<Cell> {
    vec![Cell::new(Look::Clear, None, ""); cells.len()]
}

fn add_letters(frame: &mut Frame, cells: &[Cell], columns: &Columns, middle: f64, row_height: f64) {
    let size = (row_height * 0.42)
        .min(columns.pitch() * 0.7)
        .clamp(9.0, 28.0);
    for (lane, cell) in cells.iter().enumerate() {
        if let (Look::Busy, Some(letter)) = (cell.look, cell.letter) {
            let style = Style::On(Colour::of_path(Some(letter)));
            frame.add_text(
                style,
                (columns.middle_of(lane), middle),
                Anchor::Middle,
                size,
                &letter.to_string(),
            );
        }
    }
}
