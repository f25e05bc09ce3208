//! A whole array as bars, with its segments and their pivots.

use super::drawing::{Drawing, across, extent};
use super::frame::{Form, Shape};
use super::marks::Marks;
use super::palette::Colour;
use super::picture::Bound;
use super::short_number;
use super::style::Style;
use crate::diagnostic::Result;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

const MOST_BARS: u32 = 2048;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bars {
    pub buffer: String,
    /// The buffer whose ones start its segments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heads: Option<String>,
    /// The buffer with each element's pivot. A bar is coloured by how it compares with that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pivot: Option<String>,
    /// The buffer with a height for each element, which a line steps along.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    pub marks: Marks,
}

const LESS: Style = Style::Bar(Colour::Sky);
const EQUAL: Style = Style::Bar(Colour::Ink);
const GREATER: Style = Style::Bar(Colour::Pink);

impl Bars {
    pub fn draw(&self, moment: &Moment) -> Result<Drawing> {
        let array = Bound::find(moment, &self.buffer)?;
        let heads = Bound::optional(moment, &self.heads)?;
        let pivots = Bound::optional(moment, &self.pivot)?;
        let levels = Bound::optional(moment, &self.level)?;
        let marker = self.marks.bind(moment)?;
        let count = array.length.min(MOST_BARS);
        let columns = count.max(moment.trace.job().warp_size);
        let (least, most) = extent(
            (0..count)
                .filter_map(|index| array.number(index))
                .chain([0.0]),
        );
        let down = |value: f64| (98.0 - 82.0 * (value - least) / (most - least)).clamp(0.0, 100.0);
        let edge = |index: u32, by: f64| across(f64::from(index) + by, columns);
        let mut drawing = Drawing::new(&self.buffer, 8.0);
        drawing.cell = Some((100.0 / f64::from(columns), 14.0));

        let mut starts: Vec<u32> = (0..count)
            .filter(|&index| heads.is_some_and(|heads| heads.is_set(index)))
            .collect();
        let segments = starts.len();
        starts.push(count);
        for (number, segment) in starts.windows(2).enumerate() {
            let style = Style::Segment([Colour::Paper, Colour::Card][number % 2]);
            drawing.add(
                style,
                Form::Box(
                    (edge(segment[0], -0.5), 0.0),
                    (edge(segment[1], -0.5), 100.0),
                ),
            );
        }
        if let Some(levels) = levels {
            let mut steps = Vec::new();
            for index in 0..count {
                if let Some(level) = levels.number(index).map(down) {
                    steps.extend([(edge(index, -0.5), level), (edge(index, 0.5), level)]);
                }
            }
            drawing.add(Style::Horizon, Form::Path(steps));
            drawing.key(
                Style::Bar(Colour::Accent),
                self.level.as_deref().unwrap_or_default(),
            );
        }
        let half = if count > 128 { 0.5 } else { 0.38 };
        for index in 0..count {
            let Some(value) = array.number(index) else {
                continue;
            };
            let pivot = if moment.is_last() {
                None
            } else {
                pivots.and_then(|pivots| pivots.number(index))
            };
            let style = match pivot.and_then(|pivot| value.partial_cmp(&pivot)) {
                Some(Ordering::Less) => LESS,
                Some(Ordering::Equal) => EQUAL,
                Some(Ordering::Greater) => GREATER,
                None => match marker.of_element(array, index) {
                    Some(tint) => Style::Bar(tint.colour()),
                    None => Style::Bar(Colour::Hatch),
                },
            };
            let top = down(value.max(0.0)).min(down(0.0) - 1.5);
            let bar = Form::Box(
                (edge(index, -half), top),
                (edge(index, half), down(value.min(0.0))),
            );
            let mut shapes = vec![Shape::new(style, bar)];
            if count <= 32 {
                shapes.push(Shape::new(
                    Style::Haloed,
                    Form::label((edge(index, 0.0), top - 7.0), short_number(value)),
                ));
            }
            let from = array
                .fresh_write(index)
                .map(|write| (edge(write.thread, 0.0), 0.0));
            drawing.add_moved(shapes, from, (edge(index, 0.0), 0.0));
            if let Some(level) = pivot.map(down) {
                drawing.add(
                    Style::Pivot,
                    Form::Line((edge(index, -0.5), level), (edge(index, 0.5), level)),
                );
            }
        }
        for (flags, tint) in &self.marks.0 {
            drawing.key(Style::Bar(tint.colour()), flags);
        }
        if segments > 0 {
            drawing.note(segments, if segments == 1 { "segment" } else { "segments" });
        }
        if pivots.is_some() {
            drawing.key(LESS, "less");
            drawing.key(EQUAL, "equal");
            drawing.key(GREATER, "greater");
        }
        Ok(drawing)
    }
}
