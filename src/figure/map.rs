//! What an observer can see on a map.

use super::drawing::{Drawing, Handle, across, extent};
use super::frame::{Form, Point, Shape};
use super::picture::Bound;
use super::short_number;
use super::style::Style;
use crate::diagnostic::{Result, bail};
use crate::trace::Moment;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const MOST_CELLS: u32 = 4096;
const MOST_LABELLED: u32 = 36;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub altitude: String,
    pub visible: String,
    /// The kernel's parameters with the length of a row, and with the observer's index.
    pub width: String,
    pub observer: String,
    /// The buffer with the cell that each thread looks at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rays: Option<String>,
}

pub(super) fn argument(moment: &Moment, name: &str) -> Result<u32> {
    let job = moment.trace.job();
    let launch = &job.launches[moment.trace.followed.launch as usize];
    match job.program.kernels[launch.kernel]
        .parameters
        .iter()
        .position(|parameter| parameter.name == name)
    {
        Some(position) => Ok(launch.args[position] as u32),
        None => {
            bail!(None, "this picture needs the parameter `{name}`, and the kernel has none of that name"; "bring that name back to see it")
        }
    }
}

/// The farthest cell of each ray. A ray ends where the next thread's cell is no farther out.
fn ray_ends(rays: Bound, count: u32, distance: impl Fn(u32) -> u32) -> BTreeSet<u32> {
    let cell = |thread: u32| {
        let cell = rays.number(thread)?;
        (0.0..f64::from(count))
            .contains(&cell)
            .then_some(cell as u32)
    };
    let mut ends = BTreeSet::new();
    for thread in 0..rays.length.min(MOST_CELLS) {
        if let Some(here) = cell(thread)
            && cell(thread + 1).is_none_or(|next| distance(next) <= distance(here))
        {
            ends.insert(here);
        }
    }
    ends
}

impl Map {
    pub fn draw(&self, moment: &Moment) -> Result<Drawing> {
        let altitude = Bound::find(moment, &self.altitude)?;
        let visible = Bound::find(moment, &self.visible)?;
        let count = altitude.length.min(MOST_CELLS);
        let observer = argument(moment, &self.observer)?;
        let width = argument(moment, &self.width)?.clamp(1, count.max(1));
        let height = count.div_ceil(width).max(1);
        let at = |index: u32, by: f64| -> Point {
            (
                across(f64::from(index % width) + by, width),
                across(f64::from(index / width) + by, height),
            )
        };
        let mut drawing = Drawing::new(&self.altitude, if count > 16 { 14.0 } else { 10.0 });
        drawing.aspect = Some(f64::from(width) / f64::from(height));
        drawing.cell = Some((50.0 / f64::from(width), 50.0 / f64::from(height)));

        let (least, most) = extent((0..count).filter_map(|index| altitude.number(index)));
        let mut seen = 0;
        let mut above = Vec::new();
        for index in 0..count {
            let Some(level) = altitude.number(index) else {
                continue;
            };
            let share = (level - least) / (most - least);
            let mut land = Shape::new(Style::Land, Form::Box(at(index, -0.5), at(index, 0.5)));
            land.opacity = 0.15 + 0.75 * share;
            if visible.is_set(index) {
                land.style = Style::SeenLand;
                land.opacity = 0.4 + 0.6 * share;
                above.push(Shape::new(Style::Speck, Form::Dot(at(index, 0.0))));
                seen += 1;
            }
            drawing.shapes.push(land);
            if count <= MOST_LABELLED {
                let label = Form::label(at(index, -0.25), short_number(level));
                above.push(Shape::new(Style::Haloed, label));
            }
        }
        // Once the run is over, the rays would only hide its result.
        if let Some(rays) = Bound::optional(moment, &self.rays)?
            && !moment.is_last()
        {
            let distance = |cell: u32| {
                let over = (cell % width).abs_diff(observer % width);
                over.max((cell / width).abs_diff(observer / width))
            };
            let style = if count > MOST_LABELLED {
                Style::Sight
            } else {
                Style::FreshWire
            };
            for end in ray_ends(rays, count, distance) {
                drawing.add(style, Form::Line(at(observer, 0.0), at(end, 0.0)));
            }
        }
        drawing.shapes.extend(above);
        drawing.add(Style::Observer, Form::Dot(at(observer, 0.0)));
        drawing.note(seen, &format!("of {count} seen so far"));
        drawing.key(Style::SeenLand, "visible");
        drawing.key(Style::Land, "stronger is higher");
        drawing.handle = Some(Handle::Cell {
            width,
            height,
            chosen: observer,
        });
        Ok(drawing)
    }
}
