//! Quicksort's rounds as a tree: each segment stands under the one that it was cut from.

use super::drawing::{Drawing, MapTile, ribbon};
use super::frame::Form;
use super::palette::Colour;
use super::passes::Passes;
use super::picture::Bound;
use super::style::Style;
use crate::diagnostic::Result;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::ops::Range;

const LESS: Colour = Colour::Sky;
const PIVOT: Colour = Colour::Ink;
const GREATER: Colour = Colour::Pink;
/// What each end of a segment leaves free, in columns.
const INSET: f64 = 0.1;
/// A skyline's segment gets no outline if it is narrower than this.
const NARROWEST: f64 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    pub buffer: String,
    /// The buffer whose ones start its segments.
    pub heads: String,
    /// The buffer with each element's pivot.
    pub pivot: String,
}

struct Segment {
    indices: Range<u32>,
    /// Its values are all the same, so no round will move them.
    is_leaf: bool,
}

struct Sort<'a> {
    passes: Passes<'a>,
    heads: Bound<'a>,
    pivots: Bound<'a>,
}

impl Sort<'_> {
    fn segments(&self, row: usize) -> Vec<Segment> {
        let passes = &self.passes;
        let mut segments: Vec<Segment> = Vec::new();
        let mut previous = None;
        // The kernel stops as soon as all is in order, however long the segments still are.
        let is_final = passes.is_over && row + 1 == passes.phases.len();
        for index in 0..passes.count {
            let value = passes.number(row, index);
            let head = self.heads.bits_after(index, passes.phases[row]);
            match segments.last_mut() {
                Some(segment) if head.unwrap_or(0) == 0 => {
                    segment.indices.end += 1;
                    segment.is_leaf &= value == previous || is_final && value > previous;
                }
                _ => segments.push(Segment {
                    indices: index..index + 1,
                    is_leaf: value.is_some(),
                }),
            }
            previous = value;
        }
        segments
    }

    /// How a value compares with the pivot that a row has at that place.
    fn side(&self, row: usize, index: u32, value: f64) -> Option<Colour> {
        let pivot = self.passes.found_for(row, self.pivots, index)?;
        Some(match value.partial_cmp(&pivot)? {
            Ordering::Less => LESS,
            Ordering::Equal => PIVOT,
            Ordering::Greater => GREATER,
        })
    }

    /// Until it has pivots of its own, a row keeps the colours that its elements came with.
    fn colour(&self, row: usize, index: u32, value: f64) -> Option<Colour> {
        self.side(row, index, value)
            .or_else(|| self.side(row.checked_sub(1)?, index, value))
    }

    /// Its middle and its width.
    fn span(&self, segment: &Segment) -> (f64, f64) {
        let left = self.passes.x(f64::from(segment.indices.start) + INSET);
        let right = self.passes.x(f64::from(segment.indices.end) - INSET);
        (left.midpoint(right), right - left)
    }

    fn add_branch(&self, drawing: &mut Drawing, row: usize, parent: &Segment, child: &Segment) {
        let passes = &self.passes;
        let colour_at = |index: u32| self.side(row - 1, index, passes.number(row, index)?);
        let colour = colour_at(child.indices.start);
        // Between the move and the cut, the child is still all of its parent.
        if colour != colour_at(child.indices.end - 1) {
            return;
        }
        let (parent_middle, parent_width) = self.span(parent);
        let (middle, width) = self.span(child);
        // Branches leave from the middle of the parent, side by side.
        let narrowing = f64::min(0.5, passes.x(2.0) / parent_width);
        let half = passes.row_height() / 2.0;
        let from = (
            parent_middle + (middle - parent_middle) * narrowing,
            passes.y(row - 1) + half,
        );
        let to = (middle, passes.y(row) - half);
        let branch = ribbon(from, width * narrowing, to, width);
        drawing.add(Style::Branch(colour.unwrap_or(Colour::Together)), branch);
    }

    fn add_values(&self, drawing: &mut Drawing, row: usize, segment: &Segment) {
        let passes = &self.passes;
        let (middle, width) = self.span(segment);
        let pitch = width / segment.indices.len() as f64;
        let y = passes.y(row);
        if segment.is_leaf {
            let drop = Form::sized_box((middle - width / 2.0, y), width, 100.0 - y);
            drawing.add(Style::Grass, drop);
        }
        for (place, index) in segment.indices.clone().enumerate() {
            let Some(bits) = passes.bits(row, index) else {
                continue;
            };
            let style = match self.colour(row, index, passes.array.ty.number(bits)) {
                _ if segment.is_leaf => Style::Settled,
                Some(colour) => Style::Busy(colour),
                None => Style::Clear,
            };
            let tile = MapTile {
                middle: (middle - width / 2.0 + (place as f64 + 0.5) * pitch, y),
                size: (pitch - passes.x(0.03), passes.row_height()),
                style,
            };
            passes.add_tile(drawing, row, index, tile, passes.array.text(bits));
        }
    }

    fn add_tree_row(
        &self,
        drawing: &mut Drawing,
        row: usize,
        segments: &[Segment],
        above: &[Segment],
    ) {
        for segment in segments {
            let first = segment.indices.start;
            match above.iter().find(|parent| parent.indices.contains(&first)) {
                Some(parent) if parent.is_leaf => continue,
                Some(parent) => self.add_branch(drawing, row, parent, segment),
                None => {}
            }
            self.add_values(drawing, row, segment);
        }
    }

    fn add_skyline_row(
        &self,
        drawing: &mut Drawing,
        row: usize,
        segments: &[Segment],
        range: (f64, f64),
    ) {
        let passes = &self.passes;
        let height = passes.row_height();
        for segment in segments {
            let (middle, width) = self.span(segment);
            if !segment.is_leaf && width >= NARROWEST {
                let corner = (middle - width / 2.0, passes.y(row) - height / 2.0);
                let outline = Form::sized_box(corner, width, height);
                drawing.add(Style::Segment(Colour::Paper), outline);
            }
        }
        passes.add_skyline(drawing, row, range, |index, value| {
            let holder = segments.partition_point(|segment| segment.indices.end <= index);
            if segments[holder].is_leaf {
                return Colour::Mint;
            }
            self.colour(row, index, value).unwrap_or(Colour::Together)
        });
    }
}

impl Tree {
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Result<Drawing> {
        let sort = Sort {
            passes: Passes::new(moment, Bound::find(moment, &self.buffer)?, hides_future),
            heads: Bound::find(moment, &self.heads)?,
            pivots: Bound::find(moment, &self.pivot)?,
        };
        let passes = &sort.passes;
        let mut drawing = passes.new_drawing(&format!("the rounds of {}", self.buffer), 10.0);
        let range = passes.value_range();
        let mut above = Vec::new();
        for row in passes.drawn_rows() {
            let segments = sort.segments(row);
            if passes.has_values() {
                sort.add_tree_row(&mut drawing, row, &segments, &above);
            } else {
                sort.add_skyline_row(&mut drawing, row, &segments, range);
            }
            match row {
                0 => drawing.caption(passes.y(row), "input"),
                _ => drawing.caption(passes.y(row), format!("after round {row}")),
            }
            above = segments;
        }
        let rounds = passes.phases.len() - 1;
        drawing.note(rounds, if rounds == 1 { "round" } else { "rounds" });
        drawing.key(Style::Bar(LESS), "less");
        drawing.key(Style::Bar(PIVOT), "pivot");
        drawing.key(Style::Bar(GREATER), "greater");
        let settled = if passes.has_values() {
            Style::Settled
        } else {
            Style::Bar(Colour::Mint)
        };
        drawing.key(settled, "in place");
        Ok(drawing)
    }
}
