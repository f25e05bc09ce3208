//! A whole array as bars, with its segments and their pivots.

use super::drawing::{Drawing, Form, across, extent};
use super::picture::Bound;
use super::short_number;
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
}

impl Bars {
    pub fn draw(&self, moment: &Moment) -> Result<Drawing> {
        let (array, heads, pivots) = (
            Bound::find(moment, &self.buffer)?,
            Bound::optional(moment, &self.heads)?,
            Bound::optional(moment, &self.pivot)?,
        );
        let count = array.length.min(MOST_BARS);
        let (columns, mut drawing) = (
            count.max(moment.trace.job().warp_size),
            Drawing::new(&self.buffer, 7.0),
        );
        let (least, most) = extent(
            (0..count)
                .filter_map(|index| array.number(index))
                .chain([0.0]),
        );
        let down = |value: f64| {
            96.0 - (if least < 0.0 { 70.0 } else { 80.0 }) * (value - least) / (most - least)
                - if least < 0.0 { 10.0 } else { 0.0 }
        };
        let edge = |index: u32, by: f64| across(f64::from(index) + by, columns);
        let starts: Vec<u32> = (0..count)
            .filter(|&index| heads.is_some_and(|heads| heads.is_set(index)))
            .chain([count])
            .collect();
        for (number, segment) in starts.windows(2).enumerate() {
            drawing.add_box(
                ["segment", "segment other"][number % 2],
                (edge(segment[0], -0.5), 0.0),
                (edge(segment[1], -0.5), 100.0),
            );
        }
        let mut labels = Vec::new();
        let pivot = |index: u32| pivots.filter(|_| !moment.is_last())?.number(index);
        for (index, value) in (0..count).filter_map(|index| Some((index, array.number(index)?))) {
            let class = match pivot(index).and_then(|pivot| value.partial_cmp(&pivot)) {
                Some(Ordering::Less) => "bar less",
                Some(Ordering::Equal) => "bar equal",
                Some(Ordering::Greater) => "bar greater",
                None => "bar",
            };
            let travel = array
                .fresh_write(index)
                .map_or(0.0, |write| edge(write.thread, 0.0) - edge(index, 0.0));
            let (top, half) = (
                down(value.max(0.0)).min(down(0.0) - 1.5),
                if count > 128 { 0.5 } else { 0.38 },
            );
            drawing.add(
                class,
                Form::Box {
                    from: (edge(index, -half), top),
                    to: (edge(index, half), down(value.min(0.0))),
                    travel,
                    strength: 1.0,
                },
            );
            if count <= 32 {
                labels.push(Form::Text(
                    (edge(index, 0.0), top - 7.0),
                    short_number(value),
                ));
            }
        }
        for (index, level) in (0..count).filter_map(|index| Some((index, down(pivot(index)?)))) {
            drawing.add(
                "pivot",
                Form::Line((edge(index, -0.5), level), (edge(index, 0.5), level)),
            );
        }
        labels
            .into_iter()
            .for_each(|label| drawing.add("haloed", label));
        if starts.len() > 1 {
            drawing.note(
                starts.len() - 1,
                if starts.len() == 2 {
                    "segment"
                } else {
                    "segments"
                },
            );
        }
        if pivots.is_some() {
            drawing
                .notes
                .extend(["less", "equal", "greater"].map(|order| (String::new(), order.into())));
        }
        Ok(drawing)
    }
}
