//! The rounds of a sort by stable splits, such as radix sort, with a wire for each element's moves.

use super::drawing::{Drawing, MapTile, curve};
use super::frame::Form;
use super::palette::Colour;
use super::passes::Passes;
use super::picture::Bound;
use super::style::Style;
use crate::diagnostic::Result;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Splits {
    pub buffer: String,
    /// The buffer whose ones mark the elements that the next split puts first.
    pub first: String,
}

const FIRST: Colour = Colour::Sky;
const BEHIND: Colour = Colour::Pink;

/// How many binary digits show every value, if they fit a column.
fn binary_digits(passes: &Passes) -> Option<usize> {
    let (least, most) = passes.value_range();
    let digits = (most as u64).max(1).ilog2() + 1;
    let fits = least >= 0.0 && digits * passes.columns <= 64 && !passes.array.ty.is_float();
    fits.then_some(digits as usize)
}

impl Splits {
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Result<Drawing> {
        let array = Bound::find(moment, &self.buffer)?;
        let first = Bound::find(moment, &self.first)?;
        let passes = Passes::new(moment, array, hides_future);
        let mut drawing = passes.new_drawing(&format!("the splits of {}", self.buffer), 11.0);
        let digits = binary_digits(&passes);
        let range = passes.value_range();
        let side = |row: usize, index: u32| {
            let flag = passes.found_for(row, first, index)?;
            Some(if flag == 0.0 { BEHIND } else { FIRST })
        };
        // Until it has flags of its own, a row keeps the colours that its elements came with.
        let brought =
            |row: usize, index: u32| side(row.checked_sub(1)?, passes.origin(row, index)?);
        let colour = |row: usize, index: u32| side(row, index).or_else(|| brought(row, index));
        let half = passes.row_height() / 2.0;
        let x = |index: u32| passes.x(f64::from(index) + 0.5);
        for row in passes.drawn_rows() {
            let y = passes.y(row);
            match row {
                0 => drawing.caption(y, "input"),
                _ => drawing.caption(y, format!("after split {row}")),
            }
            if !passes.has_values() {
                let colour_of = |index, _| colour(row, index).unwrap_or(Colour::Together);
                passes.add_skyline(&mut drawing, row, range, colour_of);
                continue;
            }
            for index in 0..passes.count {
                let Some(bits) = passes.bits(row, index) else {
                    continue;
                };
                if let Some(origin) = passes.origin(row, index)
                    && row > passes.rows.start
                {
                    let wire = curve((x(origin), passes.y(row - 1) + half), (x(index), y - half));
                    let style = Style::Trend {
                        colour: brought(row, index).unwrap_or(Colour::Together),
                        is_measured: false,
                    };
                    drawing.add(style, Form::Path(wire));
                }
                let tile = MapTile {
                    middle: (x(index), y),
                    size: (passes.x(0.9), 2.0 * half),
                    style: colour(row, index).map_or(Style::Clear, Style::Busy),
                };
                let text =
                    digits.map_or_else(|| array.text(bits), |digits| format!("{bits:0digits$b}"));
                passes.add_tile(&mut drawing, row, index, tile, text);
            }
        }
        let splits = passes.phases.len() - 1;
        drawing.note(splits, if splits == 1 { "split" } else { "splits" });
        drawing.key(Style::Bar(FIRST), "to the front");
        drawing.key(Style::Bar(BEHIND), "behind them");
        Ok(drawing)
    }
}
