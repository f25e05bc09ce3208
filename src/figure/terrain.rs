//! What an observer can see along one line: the ground, and the shadows that a max-scan has spread so far.

use super::drawing::{Drawing, Handle, across, extent};
use super::frame::{Anchor, Form, Point, SMALL, Shape};
use super::palette::Colour;
use super::picture::Bound;
use super::short_number;
use super::style::Style;
use crate::diagnostic::Result;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const MOST_POINTS: u32 = 4096;
/// With more points than this, they get no dots and no sight lines.
const MOST_DOTTED: u32 = 72;
/// With more than this, their altitudes are not written under them.
const MOST_LABELLED: u32 = 16;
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
    /// Follows an angle where one is written out.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub unit: String,
}

/// What the run knows of a point so far.
#[derive(Clone, Copy, Default)]
struct Sighting {
    angle: Option<f64>,
    /// Nothing until the point has an angle to compare its own with.
    is_hidden: Option<bool>,
    /// The earlier point that hides it.
    ridge: Option<u32>,
    /// It has learnt of that ridge in this phase.
    is_news: bool,
}

struct Profile {
    heights: Vec<f64>,
    sightings: Vec<Sighting>,
    columns: u32,
    top: f64,
    bottom: f64,
}

impl Profile {
    fn count(&self) -> u32 {
        self.heights.len() as u32
    }

    fn at(&self, place: f64, height: f64) -> Point {
        let down = 100.0 * (self.top - height) / (self.top - self.bottom);
        (across(place, self.columns), down.clamp(0.0, 100.0))
    }

    fn point(&self, index: u32) -> Point {
        self.at(index.into(), self.heights[index as usize])
    }

    fn slope(&self, index: u32) -> f64 {
        (self.heights[index as usize] - self.heights[0]) / f64::from(index)
    }

    /// How far a point lies under the sight line over a ridge.
    fn depth(&self, index: u32, ridge: u32) -> f64 {
        (self.slope(ridge) - self.slope(index)) * f64::from(index)
    }

    /// The sight line over a ridge, which stops at the top of the sky.
    fn horizon(&self, ridge: u32, place: f64) -> Point {
        let slope = self.slope(ridge);
        let place = if slope > 0.0 {
            place.min((self.top - self.heights[0]) / slope)
        } else {
            place
        };
        self.at(place, self.heights[0] + slope * place)
    }

    /// Where the sight line over a ridge meets the ground again, or leaves the picture.
    fn landing(&self, ridge: u32) -> f64 {
        for index in ridge + 1..self.count() {
            let depth = self.depth(index, ridge);
            if depth < 0.0 {
                let before = self.depth(index - 1, ridge);
                return f64::from(index - 1) + before / (before - depth);
            }
        }
        f64::from(self.count()) - 0.5
    }

    /// One for each stretch of points that know of the same ridge. The ground covers their feet.
    fn add_shadows(&self, drawing: &mut Drawing) {
        let mut first = 0;
        for stretch in self.sightings.chunk_by(|one, next| one.ridge == next.ridge) {
            let end = first + stretch.len() as u32;
            if let Some(ridge) = stretch[0].ridge {
                let start = if first == ridge + 1 {
                    f64::from(ridge)
                } else {
                    f64::from(first) - 0.5
                };
                let has_landed = end < self.count() && self.depth(end, ridge) < 0.0;
                let stop = f64::from(end) - if has_landed { 0.0 } else { 0.5 };
                let left = across(start, self.columns);
                let right = across(stop, self.columns);
                let near = self.horizon(ridge, start);
                let far = self.horizon(ridge, stop);
                let outline = vec![
                    (left, 100.0),
                    (left, near.1),
                    (far.0.max(left), far.1),
                    (right, far.1),
                    (right, 100.0),
                ];
                drawing.add(Style::Shadow, Form::Area(outline));
            }
            first = end;
        }
    }

    fn add_ground(&self, drawing: &mut Drawing, right: f64) {
        let mut surface = vec![(0.0, self.point(0).1)];
        surface.extend((0..self.count()).map(|index| self.point(index)));
        surface.push((right, self.point(self.count() - 1).1));
        let outline = [&surface[..], &[(right, 100.0), (0.0, 100.0)]].concat();
        drawing.add(Style::Ground, Form::Area(outline.clone()));
        drawing.add(Style::Grass, Form::Area(outline));
        drawing.add(Style::Profile, Form::Path(surface));
    }

    /// The point to tell of, with its ridge: the deepest in shadow of those that have just learnt of one.
    fn example(&self) -> Option<(u32, u32)> {
        let mut best = None;
        let mut best_rank = (false, f64::NEG_INFINITY);
        for (index, sighting) in (0..).zip(&self.sightings) {
            let Some(ridge) = sighting.ridge else {
                continue;
            };
            // Deep both in height and in angle, so that the two sight lines stand well apart.
            let depth = self.depth(index, ridge);
            let rank = (sighting.is_news, depth * depth / f64::from(index));
            if rank > best_rank {
                best = Some((index, ridge));
                best_rank = rank;
            }
        }
        best
    }

    fn add_sight_lines(&self, drawing: &mut Drawing, is_decided: bool) {
        for (index, sighting) in (0..).zip(&self.sightings).skip(1) {
            let style = match sighting.is_hidden {
                None if sighting.angle.is_some() => Style::Sight,
                Some(false) if is_decided => Style::ClearSight,
                _ => continue,
            };
            drawing.add(style, Form::Line(self.point(0), self.point(index)));
        }
    }

    /// A ridge's angle slides out along its sight line to the points that have just learnt of it.
    fn add_sweep(&self, drawing: &mut Drawing) {
        for (index, sighting) in (0..).zip(&self.sightings) {
            if let Some(ridge) = sighting.ridge
                && sighting.is_news
            {
                let above = self.horizon(ridge, f64::from(index));
                if above.1 > 0.01 {
                    let drop = Form::Line(above, self.point(index));
                    drawing.add(Style::FaintWire, drop);
                    let dot = vec![Shape::new(Style::Move, Form::Dot(above))];
                    drawing.add_moved(dot, Some(self.point(ridge)), above);
                }
            }
        }
    }

    fn add_dots(&self, drawing: &mut Drawing, is_veiled: bool) {
        for (index, sighting) in (0..).zip(&self.sightings).skip(1) {
            let style = match sighting.is_hidden {
                _ if is_veiled => Style::Summit,
                Some(true) => Style::HiddenSummit,
                Some(false) => Style::SeenSummit,
                None => Style::Summit,
            };
            drawing.add(style, Form::Dot(self.point(index)));
        }
    }
}

impl Terrain {
    /// Also tells whether the kernel has given its verdicts.
    fn sightings(&self, moment: &Moment, count: u32) -> Result<(Vec<Sighting>, bool)> {
        let angle = Bound::find(moment, &self.angle)?;
        let highest = Bound::find(moment, &self.highest)?;
        let visible = Bound::find(moment, &self.visible)?;
        let mut sightings = vec![Sighting::default()];
        // A running maximum is some earlier point's angle, which tells whose shadow it is.
        let mut first_with: HashMap<u64, u32> = HashMap::new();
        for index in 1..count {
            let own = angle.number(index);
            let so_far = own
                .zip(highest.number(index))
                .map(|(own, most)| own <= most);
            let is_hidden = visible.known_bits(index).map(|bits| bits == 0).or(so_far);
            let ridge = highest
                .known_bits(index)
                .and_then(|bits| first_with.get(&bits));
            let is_unchanged =
                matches!(highest.writes(index), [.., old, new] if old.bits == new.bits);
            sightings.push(Sighting {
                angle: own,
                is_hidden,
                ridge: ridge.copied().filter(|_| is_hidden == Some(true)),
                is_news: highest.fresh_write(index).is_some() && !is_unchanged,
            });
            if let Some(bits) = angle.known_bits(index) {
                first_with.entry(bits).or_insert(index);
            }
        }
        Ok((sightings, visible.known_bits(count - 1).is_some()))
    }

    fn add_example(&self, drawing: &mut Drawing, profile: &Profile, (index, ridge): (u32, u32)) {
        let (x, y) = profile.point(ridge);
        drawing.add(Style::Ridge, Form::Dot((x, y)));
        if let Some(angle) = profile.sightings[ridge as usize].angle {
            let angle = if angle.abs() < 10.0 {
                angle
            } else {
                angle.round()
            };
            let text = format!("{}{}", short_number(angle), self.unit);
            let label = Form::text((x, y - 10.0), Anchor::Middle, SMALL + 4.0, text);
            drawing.add(Style::Callout(Colour::Accent), label);
        }
        let (x, y) = profile.point(index);
        drawing.add(
            Style::Callout(Colour::Ink),
            Form::label((x, y + 8.0), "hidden"),
        );
    }

    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Result<Drawing> {
        let altitude = Bound::find(moment, &self.altitude)?;
        let heights: Vec<f64> = (0..MOST_POINTS)
            .map_while(|index| altitude.number(index))
            .collect();
        let count = heights.len() as u32;
        let mut drawing = Drawing::new(&self.altitude, 10.0);
        if count == 0 {
            return Ok(drawing);
        }
        let (sightings, is_decided) = self.sightings(moment, count)?;
        let (least, most) = extent(heights.iter().copied());
        // Flat ground needs room to be dragged into.
        let spare = (LEAST_RANGE - (most - least)) / 2.0;
        let footing = if count <= MOST_LABELLED { 0.36 } else { 0.22 };
        let profile = Profile {
            heights,
            sightings,
            columns: count.max(moment.trace.job().warp_size),
            top: most + spare.max((most - least) * 0.22),
            bottom: least - spare.max((most - least) * footing),
        };
        drawing.cell = Some((85.0 / f64::from(profile.columns), 8.0));
        // The shadows are what the run has found. To call a point hidden would be the verdict to come.
        let is_veiled = hides_future && !is_decided;
        let example = profile.example().filter(|_| !is_veiled);

        let right = across(f64::from(count) - 0.5, profile.columns);
        drawing.add(Style::Sky, Form::Box((0.0, 0.0), (right, 100.0)));
        profile.add_shadows(&mut drawing);
        profile.add_ground(&mut drawing, right);
        if count <= MOST_DOTTED {
            profile.add_sight_lines(&mut drawing, is_decided);
        }
        let eye = profile.point(0);
        if let Some((index, ridge)) = example {
            let far = profile.horizon(ridge, profile.landing(ridge));
            drawing.add(Style::BlockedSight, Form::Line(eye, profile.point(index)));
            drawing.add(Style::Horizon, Form::Line(eye, far));
        }
        if count <= MOST_DOTTED {
            profile.add_sweep(&mut drawing);
            profile.add_dots(&mut drawing, is_veiled);
        }
        if count <= MOST_LABELLED {
            for (index, &height) in (0..).zip(&profile.heights) {
                let at = (profile.point(index).0, 95.5);
                drawing.add(Style::Faded, Form::label(at, short_number(height)));
            }
        }
        drawing.add(Style::Observer, Form::Dot(eye));
        drawing.add(
            Style::Callout(Colour::Ink),
            Form::label((eye.0, eye.1 - 9.0), "you"),
        );
        if let Some(example) = example {
            self.add_example(&mut drawing, &profile, example);
        }

        if is_decided {
            let visible = Bound::find(moment, &self.visible)?;
            let seen = (0..count).filter(|&index| visible.is_set(index)).count();
            drawing.note(seen, &format!("of {count} visible"));
        }
        let seen = if is_decided { "visible" } else { "seen so far" };
        let is_known = |sighting: &Sighting| sighting.is_hidden.is_some();
        if !is_veiled && profile.sightings.iter().any(is_known) {
            drawing.key(Style::SeenSummit, seen);
            drawing.key(Style::HiddenSummit, "hidden");
        }
        if is_veiled || !profile.sightings[1..].iter().all(is_known) {
            drawing.key(Style::Summit, "not known yet");
        }
        drawing.handle = Some(Handle::Heights {
            columns: profile.columns,
            count,
            top: profile.top,
            bottom: profile.bottom,
        });
        drawing.heights = profile.heights;
        Ok(drawing)
    }
}
