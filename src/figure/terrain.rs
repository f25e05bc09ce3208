//! What an observer can see: along one line, and over a map.

use super::drawing::{Drawing, Handle, across, extent};
use super::frame::{Form, Shape};
use super::palette::Colour;
use super::picture::Bound;
use super::short_number;
use super::style::Style;
use crate::diagnostic::{Result, bail};
use crate::trace::Moment;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const MOST_POINTS: u32 = 4096;
/// Of the heights between a terrain's top edge and its bottom one.
const LEAST_RANGE: f64 = 10.0;

/// The observer stands at index 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub altitude: String,
    pub angle: String,
    /// The greatest angle before each point.
    pub highest: String,
    pub visible: String,
}

impl Terrain {
    pub fn draw(&self, moment: &Moment) -> Result<Drawing> {
        let [altitude, angle, highest, visible] =
            [&self.altitude, &self.angle, &self.highest, &self.visible]
                .map(|name| Bound::find(moment, name));
        let (altitude, angle, highest, visible) = (altitude?, angle?, highest?, visible?);
        let heights: Vec<f64> = (0..MOST_POINTS)
            .map_while(|index| altitude.number(index))
            .collect();
        let (count, mut drawing) = (heights.len() as u32, Drawing::new(&self.altitude, 8.5));
        let (columns, is_roomy) = (count.max(moment.trace.job().warp_size), count <= 32);
        let (least, most) = extent(heights.iter().copied());
        // Flat ground needs room to be dragged into.
        let margin = f64::max((most - least) * 0.2, (LEAST_RANGE - (most - least)) / 2.0);
        let top = most + margin;
        let bottom = least - margin;
        let at = |index: u32, height: f64| {
            (
                across(index.into(), columns),
                100.0 * (top - height) / (top - bottom),
            )
        };
        let point = |index: u32| at(index, heights[index as usize]);
        let Some(last) = count.checked_sub(1) else {
            return Ok(drawing);
        };

        // The running maximum is an earlier point's angle: its sight line, carried on to here.
        let first_with: HashMap<u64, u32> = (1..count)
            .rev()
            .filter_map(|index| Some((angle.known_bits(index)?, index)))
            .collect();
        let blocker = |index: u32| {
            first_with
                .get(&highest.known_bits(index)?)
                .copied()
                .filter(|&by| by < index)
        };
        let horizon = |index: u32, by: u32| {
            at(
                index,
                heights[0] + (heights[by as usize] - heights[0]) * f64::from(index) / f64::from(by),
            )
        };
        for (index, by) in (1..count).filter_map(|index| Some((index, blocker(index)?))) {
            let (before, here) = (horizon(index - 1, by), horizon(index, by));
            drawing.add(
                Style::Shadow,
                Form::Area(vec![before, here, (here.0, 100.0), (before.0, 100.0)]),
            );
            drawing.add(Style::Horizon, Form::Line(before, here));
        }
        let ground = [(0.0, 100.0), (0.0, point(0).1)]
            .into_iter()
            .chain((0..count).map(point));
        let right = across(f64::from(count) - 0.5, columns);
        drawing.add(
            Style::Ground,
            Form::Area(
                ground
                    .chain([(right, point(last).1), (right, 100.0)])
                    .collect(),
            ),
        );
        let verdict = |index: u32| visible.known_bits(index).map(|bits| bits != 0);
        for index in (1..count).filter(|&index| {
            angle.known_bits(index).is_some() && (is_roomy || verdict(index) == Some(true))
        }) {
            drawing.add(
                verdict(index).map_or(Style::Sight, |seen| {
                    if seen {
                        Style::ClearSight
                    } else {
                        Style::BlockedSight
                    }
                }),
                Form::Line(point(0), point(index)),
            );
        }
        for index in
            (0..count).filter(|&index| is_roomy || index == 0 || verdict(index) == Some(true))
        {
            let style = match verdict(index) {
                _ if index == 0 => Style::Observer,
                Some(true) => Style::SeenSummit,
                Some(false) => Style::HiddenSummit,
                None => Style::Summit,
            };
            drawing.add(style, Form::Dot(point(index)));
            if is_roomy {
                drawing.add(
                    Style::Value,
                    Form::label(
                        (point(index).0, 95.0),
                        short_number(heights[index as usize]),
                    ),
                );
            }
        }
        drawing.add(
            Style::Value,
            Form::label((point(0).0.max(2.0), point(0).1 - 9.0), "you"),
        );
        if verdict(last).is_some() {
            drawing.note(
                (0..count).filter(|&index| visible.is_set(index)).count(),
                &format!("of {count} visible"),
            );
        }
        drawing.key(Style::SeenSummit, "visible");
        drawing.key(Style::HiddenSummit, "blocked");
        drawing.key(Style::Bar(Colour::Warning), "running maximum");
        (drawing.handle, drawing.heights) = (
            Some(Handle::Heights {
                columns,
                count,
                top,
                bottom,
            }),
            heights,
        );
        Ok(drawing)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub altitude: String,
    pub visible: String,
    /// The kernel's parameters with the length of a row, and with the observer's index.
    pub width: String,
    pub observer: String,
}

fn argument(moment: &Moment, name: &str) -> Result<u32> {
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

impl Map {
    pub fn draw(&self, moment: &Moment) -> Result<Drawing> {
        let (altitude, visible) = (
            Bound::find(moment, &self.altitude)?,
            Bound::find(moment, &self.visible)?,
        );
        let (count, observer) = (
            altitude.length.min(MOST_POINTS),
            argument(moment, &self.observer)?,
        );
        let width = argument(moment, &self.width)?.clamp(1, count.max(1));
        let height = count.div_ceil(width).max(1);
        let mut drawing = Drawing {
            aspect: Some(f64::from(width) / f64::from(height)),
            ..Drawing::new(&self.altitude, if count > 16 { 12.0 } else { 6.0 })
        };
        let (least, most) = extent((0..count).filter_map(|index| altitude.number(index)));
        let at = |index: u32, by: f64| {
            (
                across(f64::from(index % width) + by, width),
                across(f64::from(index / width) + by, height),
            )
        };
        for (index, level) in (0..count).filter_map(|index| Some((index, altitude.number(index)?)))
        {
            let style = if visible.is_set(index) {
                Style::SeenLand
            } else {
                Style::Land
            };
            drawing.shapes.push(Shape {
                style,
                form: Form::Box(at(index, -0.5), at(index, 0.5)),
                opacity: 0.18 + 0.72 * (level - least) / (most - least),
            });
            if count <= 16 {
                drawing.add(
                    Style::Haloed,
                    Form::label(at(index, -0.25), short_number(level)),
                );
            }
            if visible.is_set(index) {
                drawing.add(Style::Speck, Form::Dot(at(index, 0.0)));
            }
        }
        drawing.add(Style::Observer, Form::Dot(at(observer, 0.0)));
        drawing.note(
            (0..count).filter(|&index| visible.is_set(index)).count(),
            &format!("of {count} visible so far"),
        );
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
