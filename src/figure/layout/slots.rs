//! The heatmap of one warp.

use super::Columns;
use super::row::{add_cells, add_note};
use crate::figure::frame::{Anchor, Form, Frame};
use crate::figure::style::Style;
use crate::figure::{Row, Stress};

/// A row any lower has no room for its label.
pub const LOWEST_ROW: f64 = 13.0;

pub fn row_height(rows: usize, room: f64) -> f64 {
    f64::min(room / rows.max(1) as f64, 52.0)
}

pub fn heatmap(rows: &[Row], columns: &Columns, row_height: f64) -> Frame {
    let mut frame = Frame::new(columns.width, row_height * rows.len() as f64);
    let columns = &Columns {
        text_size: columns.text_size.min(row_height * 0.86).min(12.0),
        ..*columns
    };
    for (index, row) in rows.iter().enumerate() {
        let first = frame.shapes.len();
        add_cells(
            &mut frame,
            &row.cells,
            columns,
            row_height * index as f64 + 1.0,
            row_height - 2.0,
        );
        if row.stress == Stress::Faint {
            frame.fade_from(first, 0.25);
        }
    }
    for (index, row) in rows.iter().enumerate() {
        let top = row_height * index as f64;
        let (label, note) = match row.stress {
            Stress::Current => (Style::Title, Style::Title),
            Stress::Plain => (Style::Remark, Style::Plain),
            Stress::Faint => (Style::Remark, Style::Remark),
        };
        if !columns.is_narrow {
            let middle = top + row_height / 2.0;
            frame.add_text(
                label,
                (0.0, middle),
                Anchor::Start,
                columns.text_size,
                &row.label,
            );
            add_note(&mut frame, row, note, columns, middle);
        }
        if row.stress == Stress::Current {
            frame.add(
                Style::Current,
                Form::sized_box((-4.0, top), columns.width + 6.0, row_height),
            );
        }
    }
    frame
}
