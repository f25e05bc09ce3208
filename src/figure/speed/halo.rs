//! A block at work on an image: its part, how often it loads each pixel there, and the result.

use super::Trips;
use super::plate::{Patch, Plate, row_of};
use crate::diagnostic::Result;
use crate::figure::drawing::{Drawing, Heading};
use crate::figure::frame::{Form, Shape};
use crate::figure::palette::Colour;
use crate::figure::shape::Staged;
use crate::figure::style::Style;
use crate::trace::Moment;
use crate::trace::traffic::Errand;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const GAP: f64 = 0.12;
/// With more across, no count could be read.
const MOST_NUMBERED: u32 = 24;
const OWN: Style = Style::Flat(Colour::Sky);
const HALO: Style = Style::Flat(Colour::Pink);
const FRAME: Style = Style::Arrow(Colour::Orange);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Halo {
    pub input: Staged,
    /// It has the input's shape.
    pub output: Staged,
}

impl Halo {
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Result<Drawing> {
        let trips = Trips::of(moment, hides_future)?;
        let mut input = Plate::find(moment, &self.input)?;
        let mut output = Plate::find(moment, &self.output)?;
        let mut lens = input;
        let (mut drawing, sides) = row_of("a block's part of an image", &[1.0; 3], GAP);
        for (plate, (left, right)) in [&mut input, &mut lens, &mut output].into_iter().zip(sides) {
            plate.from.0 = left;
            plate.to.0 = right;
        }
        input.add_values(&mut drawing, &[], 1.0);
        output.add_values(&mut drawing, &output.touched(trips.made), 1.0);
        drawing.headings.push(input.heading(None));
        drawing.headings.push(output.heading(None));

        let own = output.around(&output.touched(trips.all));
        if let Some(own) = own {
            drawing.add(FRAME, output.outline(own));
        }
        let loads = || trips.known().iter().filter(|it| it.errand == Errand::Load);
        let loaded = input.touched(loads());
        if let Some(needed) = input.around(&input.touched(trips.all)) {
            lens.window = needed;
            add_beam(&mut drawing, &input, &lens);
            add_lens(&mut drawing, &lens, own, &loaded, trips);
        }
        trips.note(&mut drawing, loaded.len() as u64, "loads by this block");
        drawing.key(OWN, "its own pixels");
        drawing.key(HALO, "the halo");
        drawing.key(Style::Flat(Colour::Blue), "the warp reads");
        Ok(drawing)
    }
}

/// From the block's part of the image to its enlargement.
fn add_beam(drawing: &mut Drawing, input: &Plate, lens: &Plate) {
    let part = lens.window;
    let corners = vec![
        input.corner(part.right, part.top),
        lens.from,
        (lens.from.0, lens.to.1),
        input.corner(part.right, part.bottom),
    ];
    drawing.add(Style::Ribbon(Colour::Orange), Form::Area(corners));
    drawing.add(FRAME, input.outline(part));
}

fn add_lens(drawing: &mut Drawing, lens: &Plate, own: Option<Patch>, loaded: &[u32], trips: Trips) {
    let mut times = BTreeMap::<u32, u32>::new();
    for &index in loaded {
        *times.entry(index).or_default() += 1;
    }
    let width = lens.shape.width;
    let is_own = |index: &u32| {
        own.is_some_and(|own| {
            (own.left..own.right).contains(&(index % width))
                && (own.top..own.bottom).contains(&(index / width))
        })
    };
    let (inner, halo): (Vec<u32>, Vec<u32>) = times.keys().copied().partition(is_own);
    lens.add_values(drawing, &[], 0.6);
    lens.mark(drawing, &inner, OWN, 0.55);
    lens.mark(drawing, &halo, HALO, 0.75);
    if let Some(own) = own.filter(|own| is_inside(*own, lens.window)) {
        drawing.add(FRAME, lens.outline(own));
    }
    let now = lens.touched(trips.shown(|trip| lens.has(trip)));
    lens.mark(drawing, &now, Style::Flat(Colour::Blue), 1.0);

    let cell = lens.cell_size();
    drawing.cell = Some(cell);
    let window = lens.window;
    if (window.right - window.left).max(window.bottom - window.top) <= MOST_NUMBERED {
        for (index, times) in &times {
            let (left, top) = lens.corner(index % width, index / width);
            let label = Form::label((left + cell.0 / 2.0, top + cell.1 / 2.0), times.to_string());
            let under = if now.contains(index) {
                Colour::Blue
            } else {
                Colour::Sky
            };
            drawing.shapes.push(Shape::new(Style::On(under), label));
        }
    }
    drawing.headings.push(Heading {
        name: "this block".into(),
        about: "loads of each pixel".into(),
        ..lens.heading(None)
    });
}

fn is_inside(inner: Patch, outer: Patch) -> bool {
    outer.left <= inner.left
        && outer.top <= inner.top
        && inner.right <= outer.right
        && inner.bottom <= outer.bottom
}
