//! Sizes the text of a drawing, once that has been stretched.

use super::Columns;
use crate::figure::frame::{Anchor, Form, Frame, Point, SMALL, Shape, Text, text_width};
use crate::figure::style::Style;

const LARGEST: f64 = 20.0;
/// One long value does not make the others smaller than this.
const READABLE: f64 = 10.0;
/// A value that would be smaller than this is left out.
const SMALLEST: f64 = 6.5;

fn each_text(shapes: &mut [Shape], change: &mut impl FnMut(Style, &mut Text)) {
    for shape in shapes {
        match &mut shape.form {
            Form::Text(text) => change(shape.style, text),
            Form::Arriving { shapes, .. } => each_text(shapes, change),
            _ => {}
        }
    }
}

/// `cell` is the drawing's. Without one, all text fits a lane's column.
pub fn fit(frame: &mut Frame, cell: Option<Point>, columns: &Columns) {
    let Some(cell) = cell else {
        return each_text(&mut frame.shapes, &mut |style, text| {
            let fitting = columns.pitch() * 0.95 / text_width(&text.text, style, 1.0);
            text.size = fitting.clamp(7.0, columns.text_size);
        });
    };
    let room = cell.0 * frame.width / 100.0 * 0.92;
    let largest = LARGEST.min(cell.1 * frame.height / 100.0 * 0.85);
    let fitting = |style, text: &Text| {
        let filling = room / text_width(&text.text, style, 1.0);
        // Where there is room to spare, some of it goes around the value.
        largest.min(filling).min(READABLE.max(filling * 0.88))
    };
    let mut common = largest;
    each_text(&mut frame.shapes, &mut |style, text| {
        if style.paint().is_mono {
            common = common.min(fitting(style, text).max(READABLE));
        }
    });
    let width = frame.width;
    let height = frame.height;
    each_text(&mut frame.shapes, &mut |style, text| {
        if style.paint().is_mono {
            text.size = fitting(style, text).min(common);
            if text.size < SMALLEST {
                text.text.clear();
            }
        } else {
            text.size += columns.text_size + 1.0 - SMALL;
            if text.anchor == Anchor::Middle {
                let half = text_width(&text.text, style, text.size) / 2.0 + 2.0;
                text.at.0 = text.at.0.min(width - half).max(half);
            }
            text.at.1 = text.at.1.min(height - text.size * 0.6).max(text.size * 0.6);
        }
    });
}
