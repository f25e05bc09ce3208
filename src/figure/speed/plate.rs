//! A buffer as a rectangle of cells, somewhere in a drawing.

use crate::diagnostic::{Result, bail};
use crate::figure::Bound;
use crate::figure::drawing::{Drawing, Heading};
use crate::figure::frame::{Form, Point, Shape};
use crate::figure::palette::Colour;
use crate::figure::pixels::Pixels;
use crate::figure::shape::{MemoryForm, MemoryShape, Staged};
use crate::figure::style::Style;
use crate::ir::Region;
use crate::trace::Moment;
use crate::trace::traffic::{Errand, Trip};
use std::collections::BTreeSet;

const MOST_CELLS: u32 = 128 * 128;

/// Cells from `left` up to `right`, and from `top` up to `bottom`.
#[derive(Clone, Copy, PartialEq)]
pub struct Patch {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

#[derive(Clone, Copy)]
pub struct Plate<'a> {
    pub array: Bound<'a>,
    pub region: &'a Region,
    pub shape: MemoryShape,
    /// The cells in view, and the corners that they lie between.
    pub window: Patch,
    pub from: Point,
    pub to: Point,
}

pub fn colour_of(trip: &Trip) -> Colour {
    match trip.errand {
        Errand::Load => Colour::Blue,
        _ => Colour::Orange,
    }
}

impl<'a> Plate<'a> {
    /// All of it is in view, and it fills the drawing.
    pub fn find(moment: &'a Moment, staged: &Staged) -> Result<Self> {
        let array = Bound::find(moment, &staged.name)?;
        let region = moment.trace.job().region(array.region);
        let (Some(region), 1..=MOST_CELLS) = (region, array.length) else {
            bail!(
                None,
                "this picture shows from 1 to 16,384 elements of `{}`", staged.name;
                "make it smaller, or look at it under Memory"
            );
        };
        let shape = MemoryShape::of(&moment.trace, array.region, array.length, Some(staged));
        let window = Patch {
            left: 0,
            top: 0,
            right: shape.width,
            bottom: shape.lines(),
        };
        Ok(Self {
            array,
            region,
            shape,
            window,
            from: (0.0, 0.0),
            to: (100.0, 100.0),
        })
    }

    pub fn is_shared(&self) -> bool {
        self.region.space.is_shared()
    }

    pub fn has(&self, trip: &Trip) -> bool {
        trip.region == Some(self.array.region)
    }

    /// Its elements that these trips cover, once for each lane that does.
    pub fn touched<'t>(&self, trips: impl IntoIterator<Item = &'t Trip>) -> Vec<u32> {
        let size = self.array.ty.size();
        let mut touched = Vec::new();
        for trip in trips.into_iter().filter(|trip| self.has(trip)) {
            for (_, first) in trip.elements(size) {
                let end = first.saturating_add(trip.bytes.div_ceil(size));
                touched.extend(first..end.min(self.array.length));
            }
        }
        touched
    }

    /// The least patch that holds these elements.
    pub fn around(&self, indices: &[u32]) -> Option<Patch> {
        let columns = || indices.iter().map(|index| index % self.shape.width);
        let rows = || indices.iter().map(|index| index / self.shape.width);
        Some(Patch {
            left: columns().min()?,
            top: rows().min()?,
            right: columns().max()? + 1,
            bottom: rows().max()? + 1,
        })
    }

    pub fn cell_size(&self) -> Point {
        let window = self.window;
        (
            (self.to.0 - self.from.0) / f64::from(window.right - window.left),
            (self.to.1 - self.from.1) / f64::from(window.bottom - window.top),
        )
    }

    /// The top left one of a cell.
    pub fn corner(&self, column: u32, row: u32) -> Point {
        let (width, height) = self.cell_size();
        (
            self.from.0 + (f64::from(column) - f64::from(self.window.left)) * width,
            self.from.1 + (f64::from(row) - f64::from(self.window.top)) * height,
        )
    }

    pub fn outline(&self, patch: Patch) -> Form {
        Form::Box(
            self.corner(patch.left, patch.top),
            self.corner(patch.right, patch.bottom),
        )
    }

    /// Neighbours in a row are one box.
    pub fn mark(&self, drawing: &mut Drawing, indices: &[u32], style: Style, opacity: f64) {
        let sorted = Vec::from_iter(BTreeSet::from_iter(indices.iter().copied()));
        let width = self.shape.width;
        for run in sorted.chunk_by(|one, next| one + 1 == *next && next % width != 0) {
            if let Some(patch) = self.around(run) {
                let shape = Shape::new(style, self.outline(patch));
                drawing.shapes.push(Shape { opacity, ..shape });
            }
        }
    }

    /// An image shows its values with this opacity, and a matrix only hints at them. `written` has the cells that
    /// hold something although they are zero.
    pub fn add_values(&self, drawing: &mut Drawing, written: &[u32], opacity: f64) {
        let written = BTreeSet::from_iter(written);
        let starts_filled = !self.region.initial.is_empty();
        let mut numbers = Vec::new();
        for row in self.window.top..self.window.bottom {
            for column in self.window.left..self.window.right {
                let index = row * self.shape.width + column;
                let bits = self.array.bits(index);
                let held =
                    bits.filter(|&bits| bits != 0 || starts_filled || written.contains(&index));
                numbers.push(held.map(|bits| self.array.ty.number(bits)));
            }
        }
        let is_image = self.shape.form == MemoryForm::Image;
        let least_white = if is_image { 255.0 } else { 1.0 };
        let white = numbers
            .iter()
            .flatten()
            .copied()
            .fold(least_white, f64::max);
        let brightness = |number: &Option<f64>| number.map(|it| (it / white * 255.0) as u8);
        let pixels = Pixels {
            from: self.from,
            to: self.to,
            columns: self.window.right - self.window.left,
            brightness: numbers.iter().map(brightness).collect(),
        };
        drawing.add(Style::Flat(Colour::Wash), self.outline(self.window));
        drawing.shapes.push(Shape {
            opacity: if is_image { opacity } else { 0.1 },
            ..Shape::new(Style::Land, Form::Pixels(pixels))
        });
    }

    pub fn heading(&self, foot: Option<String>) -> Heading {
        let about = match self.is_shared() {
            true => "shared".into(),
            false => format!("{} × {}", self.shape.lines(), self.shape.width),
        };
        Heading {
            left: self.from.0,
            right: self.to.0,
            name: self.region.name.clone(),
            about,
            foot,
        }
    }
}

/// A drawing for things of these widths in a row, each of which is 1 high, and where each one's
/// sides are.
pub fn row_of(label: &str, widths: &[f64], gap: f64) -> (Drawing, Vec<(f64, f64)>) {
    let all = widths.iter().sum::<f64>() + gap * widths.len().saturating_sub(1) as f64;
    let mut drawing = Drawing::new(label, 8.0);
    drawing.aspect = Some(all);
    drawing.is_wide = true;
    let mut sides = Vec::new();
    let mut left = 0.0;
    for width in widths {
        sides.push((100.0 * left / all, 100.0 * (left + width) / all));
        left += width + gap;
    }
    (drawing, sides)
}
