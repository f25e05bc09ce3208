//! An array as each of a sort's passes left it, one under another.

use super::drawing::{Drawing, MapTile, across};
use super::frame::{Form, Point};
use super::palette::Colour;
use super::picture::Bound;
use super::style::Style;
use crate::trace::Moment;
use std::collections::BTreeSet;
use std::ops::Range;

/// Of more passes than this, the latest are shown.
const MOST_ROWS: usize = 24;
/// With more elements than this, values are heights and not numbers.
const MOST_LABELLED: u32 = 32;
/// Of more elements than this, a skyline shows a sample.
const MOST_SAMPLES: u32 = 128;
const MOST_ELEMENTS: u32 = 2048;

pub(super) struct Passes<'a> {
    pub array: Bound<'a>,
    pub count: u32,
    /// The phase that wrote each row so far. The first row is the input.
    pub phases: Vec<u32>,
    /// The rows that there is room for.
    pub rows: Range<usize>,
    pub is_over: bool,
    latest_phase: u32,
    pub columns: u32,
}

impl<'a> Passes<'a> {
    pub fn new(moment: &'a Moment, array: Bound<'a>, hides_future: bool) -> Self {
        let count = array.length.min(MOST_ELEMENTS);
        let now = moment.ticks();
        let mut done = BTreeSet::new();
        let mut all = BTreeSet::new();
        // A pass writes most of the array, so a sample meets every one.
        for index in (0..count).step_by(count.div_ceil(MOST_LABELLED).max(1) as usize) {
            for write in array.all_writes(index) {
                all.insert(write.phase);
                if write.tick < now {
                    done.insert(write.phase);
                }
            }
        }
        // A first pass that moves nothing is the copy of the input.
        let is_in_place = |index: u32| {
            let first = array.all_writes(index).first();
            first.is_none_or(|write| Some(&write.phase) != all.first() || write.thread == index)
        };
        let starts_with_copy = !all.is_empty() && (0..count).all(is_in_place);
        let mut phases = Vec::from_iter(done);
        if !starts_with_copy || phases.is_empty() {
            phases.insert(0, 0);
        }
        let room = if hides_future {
            count.max(2).ilog2() as usize + 1
        } else {
            all.len() + usize::from(!starts_with_copy)
        };
        let first = phases.len().saturating_sub(MOST_ROWS);
        let room = room.max(phases.len()).clamp(3, MOST_ROWS);
        Self {
            array,
            count,
            phases,
            rows: first..first + room,
            is_over: moment.is_last(),
            latest_phase: moment.trace.history.phase_after(now),
            columns: count.max(moment.trace.job().warp_size),
        }
    }

    pub fn drawn_rows(&self) -> Range<usize> {
        self.rows.start..self.phases.len()
    }

    pub fn has_values(&self) -> bool {
        self.count <= MOST_LABELLED
    }

    /// The side of an element, or a point between two.
    pub fn x(&self, edge: f64) -> f64 {
        across(edge - 0.5, self.columns)
    }

    pub fn row_height(&self) -> f64 {
        let share = if self.has_values() { 0.56 } else { 0.8 };
        f64::min(100.0 / self.rows.len() as f64 * share, 17.0)
    }

    /// The middle of a row.
    pub fn y(&self, row: usize) -> f64 {
        let height = self.row_height();
        let down = (row as f64 - self.rows.start as f64) / (self.rows.len() - 1) as f64;
        height / 2.0 + (98.0 - height) * down
    }

    pub fn is_fresh(&self, row: usize) -> bool {
        row > 0 && self.phases[row] == self.latest_phase
    }

    /// Nothing where a pass that is under way has not yet put anything.
    pub fn bits(&self, row: usize, index: u32) -> Option<u64> {
        if self.is_fresh(row) && self.origin(row, index).is_none() {
            return None;
        }
        self.array.bits_after(index, self.phases[row])
    }

    pub fn number(&self, row: usize, index: u32) -> Option<f64> {
        Some(self.array.ty.number(self.bits(row, index)?))
    }

    /// Where in the row above an element came from: the thread that moved it.
    pub fn origin(&self, row: usize, index: u32) -> Option<u32> {
        let write = self.array.write_by(index, self.phases[row])?;
        (row > 0 && write.phase == self.phases[row]).then_some(write.thread)
    }

    /// What the kernel worked out in another buffer for a row, before it made the next.
    pub fn found_for(&self, row: usize, other: Bound, index: u32) -> Option<f64> {
        let until = self.phases.get(row + 1).copied().unwrap_or(u32::MAX);
        let write = other.write_by(index, until)?;
        (write.phase > self.phases[row]).then(|| other.ty.number(write.bits))
    }

    pub fn add_tile(
        &self,
        drawing: &mut Drawing,
        row: usize,
        index: u32,
        tile: MapTile,
        text: String,
    ) {
        let origin = self.origin(row, index).filter(|_| self.is_fresh(row));
        let from = origin.map(|origin| (self.x(f64::from(origin) + 0.5), self.y(row - 1)));
        drawing.add_moved(tile.with_value(text), from, tile.middle);
    }

    /// A row as heights between `least` and `most`, with one shape for each colour.
    pub fn add_skyline(
        &self,
        drawing: &mut Drawing,
        row: usize,
        (least, most): (f64, f64),
        colour_of: impl Fn(u32, f64) -> Colour,
    ) {
        let stride = self.count.div_ceil(MOST_SAMPLES).max(1);
        let base = self.y(row) + self.row_height() / 2.0;
        let mut outlines: Vec<(Colour, Vec<Point>)> = Vec::new();
        for index in (0..self.count).step_by(stride as usize) {
            // Evenly spaced samples would keep meeting the ends of evenly cut segments.
            let sample = (index + index / stride * 7 % 11 % stride).min(self.count - 1);
            let Some(value) = self.number(row, sample) else {
                continue;
            };
            let share = ((value - least) / (most - least)).clamp(0.0, 1.0);
            let share = if share.is_nan() { 0.0 } else { share };
            let top = base - self.row_height() * (0.15 + 0.85 * share);
            let left = self.x(index.into());
            let right = self.x((index + stride).min(self.count).into());
            let bar = [(left, base), (left, top), (right, top), (right, base)];
            let colour = colour_of(sample, value);
            match outlines.iter_mut().find(|outline| outline.0 == colour) {
                Some((_, outline)) => outline.extend(bar),
                None => outlines.push((colour, bar.into())),
            }
        }
        for (colour, outline) in outlines {
            drawing.add(Style::Flat(colour), Form::Area(outline));
        }
    }

    pub fn value_range(&self) -> (f64, f64) {
        super::drawing::extent((0..self.count).filter_map(|index| self.number(0, index)))
    }

    pub fn new_drawing(&self, label: &str, most_height: f64) -> Drawing {
        let height = (self.rows.len() as f64 * 2.2).min(most_height);
        let mut drawing = Drawing::new(label, height);
        drawing.cell = Some((self.x(0.86), self.row_height()));
        if !self.is_over {
            for row in self.phases.len()..self.rows.end {
                let corner = (0.0, self.y(row) - self.row_height() / 2.0);
                let empty = Form::sized_box(corner, self.x(self.count.into()), self.row_height());
                drawing.add(Style::Sky, empty);
            }
        }
        drawing
    }
}
