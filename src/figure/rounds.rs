//! The rounds of an array's latest scan, as they happen. It stands between the row that the scan
//! starts from and the array's own.

use super::drawing::{Drawing, MapTile, across, curve};
use super::frame::{Form, Point};
use super::marks::Marks;
use super::palette::Colour;
use super::picture::{Bound, columns};
use super::scatter::RIBBON;
use super::style::Style;
use crate::diagnostic::Result;
use crate::trace::{Moment, Write};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Of more rounds than this, the latest are shown.
const MOST_ROWS: usize = 6;
/// The share of a row that its values take. The rest is for the arrows to them.
const VALUES: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rounds {
    pub buffer: String,
    /// Only the latest round: the values before it, and its arrows down to the next row.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub latest: bool,
    /// The buffer whose ones start its segments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heads: Option<String>,
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    pub marks: Marks,
    /// Its numbers are shown without their decimals, once one has two digits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rounded: bool,
}

/// The elements other than its own that a write was computed from.
pub(super) fn others(write: &Write, index: u32) -> impl Iterator<Item = u32> {
    let sources = write.sources.into_iter().flatten().map(|source| source.0);
    sources.filter(move |&source| source != index)
}

/// "4 back", if all of a round's writes reach equally far to the left.
pub(super) fn reach(distances: &BTreeSet<i64>) -> Option<String> {
    let &distance = distances.first()?;
    (distances.len() == 1 && distance > 0).then(|| format!("{distance} back"))
}

struct Scan<'a> {
    picture: &'a Rounds,
    moment: &'a Moment,
    array: Bound<'a>,
    shown: std::ops::Range<u32>,
    lanes: u32,
}

impl Scan<'_> {
    fn x(&self, index: u32) -> f64 {
        across(f64::from(index) - f64::from(self.shown.start), self.lanes)
    }

    fn pitch(&self) -> f64 {
        100.0 / f64::from(self.lanes)
    }

    /// The phases that have computed the array from itself, since it was last filled anew.
    fn rounds(&self) -> Vec<u32> {
        let mut filled = BTreeSet::new();
        let mut computed = BTreeSet::new();
        for index in self.shown.clone() {
            for write in self.array.writes(index) {
                match write.sources[0] {
                    Some(_) => computed.insert(write.phase),
                    None => filled.insert(write.phase),
                };
            }
        }
        let start = filled.difference(&computed).last().copied().unwrap_or(0);
        computed.range(start..).copied().collect()
    }

    fn write_in(&self, index: u32, phase: u32) -> Option<&Write> {
        let write = self.array.write_by(index, phase)?;
        (write.phase == phase).then_some(write)
    }

    fn has_changed(&self, index: u32, phase: u32) -> bool {
        self.array.bits_after(index, phase - 1) != self.array.bits_after(index, phase)
    }

    fn is_fresh(&self, phase: u32) -> bool {
        phase == self.moment.trace.history.phase_after(self.moment.ticks())
    }

    /// An arrow is strong where it changed a value. Gives the round's name.
    fn add_arrows(
        &self,
        drawing: &mut Drawing,
        phase: u32,
        top: f64,
        bottom: f64,
    ) -> Option<String> {
        let mut distances = BTreeSet::new();
        for index in self.shown.clone() {
            let Some(write) = self.write_in(index, phase) else {
                continue;
            };
            for source in others(write, index) {
                distances.insert(i64::from(index) - i64::from(source));
                let style = if self.is_fresh(phase) && self.has_changed(index, phase) {
                    Style::Arrow(Colour::Accent)
                } else {
                    Style::FaintWire
                };
                let points = curve((self.x(source), top), (self.x(index), bottom));
                drawing.add(style, Form::Path(points));
            }
        }
        reach(&distances)
    }

    /// `above` is the middle of the row that they came from.
    fn add_values(&self, drawing: &mut Drawing, phase: u32, y: f64, above: f64, size: Point) {
        for index in self.shown.clone() {
            let Some(bits) = self.array.bits_after(index, phase) else {
                continue;
            };
            let middle = (self.x(index), y);
            let write = self.write_in(index, phase);
            let Some(write) = write.filter(|_| self.is_fresh(phase)) else {
                let style = write.map_or(Style::Faded, |_| Style::Value);
                drawing.add(style, Form::label(middle, self.array.text(bits)));
                continue;
            };
            let mut tile = MapTile {
                middle,
                size,
                style: Style::Fresh,
            };
            let mut source = index;
            if self.has_changed(index, phase) {
                tile.style = Style::Busy(Colour::Accent);
                source = others(write, index).next().unwrap_or(index);
            }
            let from = (self.x(source).clamp(0.0, 100.0), above);
            drawing.add_moved(tile.with_value(self.array.text(bits)), Some(from), middle);
        }
    }

    fn ladder(&self) -> Result<Drawing> {
        let rounds = self.rounds();
        // The room comes from the length alone, so it tells nothing of what the kernel will do.
        let doublings = self.array.length.next_power_of_two().ilog2() as usize;
        let rows = doublings.max(rounds.len()).clamp(2, MOST_ROWS);
        let pitch = 100.0 / rows as f64;
        let label = format!("the rounds of {}", self.picture.buffer);
        let mut drawing = Drawing::new(&label, (rows as f64 * 1.7).clamp(4.0, 8.5));
        let size = (self.pitch() * 0.88, pitch * VALUES);
        drawing.cell = Some(size);
        // An empty caption keeps the label from standing where the rounds will be named.
        drawing.caption(-100.0, "");

        let left = self.x(self.shown.start) - self.pitch() / 2.0;
        let width = self.pitch() * self.shown.len() as f64;
        for row in 0..rows {
            let corner = (left, (row as f64 + 1.0 - VALUES) * pitch - 2.0);
            drawing.add(Style::Sky, Form::sized_box(corner, width, size.1));
        }
        let marker = self.picture.marks.bind(self.moment)?;
        let heads = Bound::optional(self.moment, &self.picture.heads)?;
        for index in self.shown.clone() {
            let x = self.x(index);
            if let Some(tint) = marker.of_thread(index) {
                let half = self.pitch() * RIBBON / 2.0;
                let band = Form::Box((x - half, 0.0), (x + half, 100.0));
                drawing.add(Style::Ribbon(tint.colour()), band);
            }
            if heads.is_some_and(|heads| heads.is_set(index)) {
                let edge = x - self.pitch() / 2.0;
                drawing.add(Style::Zero, Form::Line((edge, 0.0), (edge, 100.0)));
            }
        }
        let skipped = rounds.len().saturating_sub(rows);
        for (row, &phase) in rounds[skipped..].iter().enumerate() {
            let top = row as f64 * pitch - 2.0;
            let y = top + pitch - size.1 / 2.0;
            let name = self.add_arrows(&mut drawing, phase, top.max(0.0), y - size.1 / 2.0);
            self.add_values(&mut drawing, phase, y, y - pitch, size);
            drawing.caption(y, name.unwrap_or(format!("round {}", skipped + row + 1)));
        }
        Ok(drawing)
    }

    fn latest(&self) -> Drawing {
        let label = format!("the latest round of {}", self.picture.buffer);
        let mut drawing = Drawing::new(&label, 3.0);
        let size = (self.pitch() * 0.9, 42.0);
        drawing.cell = Some(size);
        let rounds = self.rounds();
        let Some(&phase) = rounds.last() else {
            drawing.caption(50.0, "");
            return drawing;
        };
        for index in self.shown.clone() {
            if let Some(bits) = self.array.bits_after(index, phase - 1) {
                let tile = MapTile {
                    middle: (self.x(index), size.1 / 2.0),
                    size,
                    style: Style::Clear,
                };
                drawing
                    .shapes
                    .extend(tile.with_value(self.array.text(bits)));
            }
        }
        let name = self.add_arrows(&mut drawing, phase, size.1, 100.0);
        drawing.caption(size.1 / 2.0, format!("before round {}", rounds.len()));
        drawing.caption(75.0, name.unwrap_or_default());
        drawing
    }
}

impl Rounds {
    pub fn draw(&self, moment: &Moment) -> Result<Drawing> {
        let array = Bound::find(moment, &self.buffer)?.rounded(self.rounded);
        let shown = columns(moment);
        let scan = Scan {
            picture: self,
            moment,
            array,
            shown: shown.start..shown.end.min(array.length),
            lanes: moment.trace.job().warp_size,
        };
        if self.latest {
            Ok(scan.latest())
        } else {
            scan.ladder()
        }
    }
}
