//! Arrows from the threads that have just written an array to the places that they wrote.

use super::drawing::{Drawing, across, curve, ribbon};
use super::frame::Form;
use super::marks::{Marks, Tint};
use super::palette::Colour;
use super::picture::{Bound, columns};
use super::style::Style;
use crate::diagnostic::Result;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};

const MOST_ELEMENTS: u32 = 1 << 16;
/// Of a column. A marked element's ribbon is this wide in every picture that it runs through.
pub(super) const RIBBON: f64 = 0.7;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub buffer: String,
    /// Stands to its left.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    pub marks: Marks,
}

impl Scatter {
    pub fn plain(buffer: &str) -> Self {
        Self {
            buffer: buffer.into(),
            ..Self::default()
        }
    }

    pub fn draw(&self, moment: &Moment) -> Result<Drawing> {
        let array = Bound::find(moment, &self.buffer)?;
        let marker = self.marks.bind(moment)?;
        let shown = columns(moment);
        let lanes = moment.trace.job().warp_size;
        let x = |index: u32| across(f64::from(index) - f64::from(shown.start), lanes);
        let width = RIBBON * 100.0 / f64::from(lanes);
        let mut drawing = Drawing::new(&format!("moves to {}", self.buffer), 3.0);
        drawing.caption(50.0, &self.note);
        for index in 0..array.length.min(MOST_ELEMENTS) {
            let Some(thread) = array.fresh_write(index).and_then(|_| array.writer(index)) else {
                continue;
            };
            if !shown.contains(&index) && !shown.contains(&thread) {
                continue;
            }
            let from = (x(thread), 0.0);
            let to = (x(index), 100.0);
            let colour = marker.of_thread(thread).map(Tint::colour);
            if let Some(colour) = colour {
                drawing.add(Style::Ribbon(colour), ribbon(from, width, to, width));
            }
            let style = if shown.contains(&index) {
                Style::Arrow(colour.unwrap_or(Colour::Accent))
            } else {
                Style::FaintWire
            };
            drawing.add(style, Form::Path(curve(from, to)));
        }
        Ok(drawing)
    }
}
