//! A block's sum: each level is a row of its threads, with a wire for each value that moves.

use super::{Trips, is_global};
use crate::diagnostic::{Result, bail};
use crate::figure::drawing::{Drawing, across, curve};
use crate::figure::frame::{Form, Shape};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::figure::{Bound, short_number};
use crate::ir::{Pc, lanes_of};
use crate::machine::Job;
use crate::trace::Moment;
use crate::trace::traffic::{Errand, Trip};
use crate::words::count;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const MOST_LEVELS: usize = 16;
const MOST_WIRES: usize = 2048;
/// In percent of the drawing's height.
const INPUT_BOTTOM: f64 = 3.5;
const TOTAL_TOP: f64 = 91.0;
const TOTAL_WIDTH: f64 = 12.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Funnel {
    pub input: String,
    /// Its first element gets the sum.
    pub total: String,
}

/// All the warps' executions of one instruction, in one round.
struct Level<'a> {
    key: (u32, Pc, u32),
    trips: Vec<&'a Trip>,
}

/// A value that a thread takes, from another thread or from an element of the input.
struct Wire {
    source: u32,
    thread: u32,
    tick: u64,
}

struct Canvas<'a> {
    drawing: Drawing,
    job: &'a Job,
    threads: u32,
    now: u64,
}

impl Funnel {
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Result<Drawing> {
        let job = moment.trace.job();
        let trips = Trips::of(moment, hides_future)?;
        let input = Bound::find(moment, &self.input)?;
        let total = Bound::find(moment, &self.total)?;
        let levels = levels(trips.known(), job, input.region);
        let moves: u64 = levels
            .iter()
            .flat_map(|it| &it.trips)
            .map(|it| it.lanes())
            .sum();
        if levels.len() > MOST_LEVELS || moves > MOST_WIRES as u64 {
            bail!(
                None,
                "this picture shows at most {MOST_LEVELS} levels and 2,048 moves";
                "add up fewer numbers"
            );
        }
        let launch = &job.launches[moment.trace.followed.launch as usize];
        let mut canvas = Canvas {
            drawing: Drawing::new("the sum, level by level", 12.0),
            job,
            threads: launch.block.count() as u32,
            now: moment.ticks(),
        };
        canvas.drawing.cell = Some((TOTAL_WIDTH, 100.0 - TOTAL_TOP));
        let is_final =
            |trip: &&Trip| trip.region == Some(total.region) && trip.errand != Errand::Load;
        let finals = Vec::from_iter(trips.known().iter().filter(is_final));
        let mut needed = BTreeSet::from_iter(finals.iter().flat_map(|trip| threads_of(trip, job)));
        let pitch = (TOTAL_TOP - INPUT_BOTTOM) / (levels.len().max(2) + 1) as f64;
        let bottom_of = |place: usize| INPUT_BOTTOM + pitch * place as f64;
        canvas.add_total(total, &finals, bottom_of(levels.len()));
        // From the end, since a value matters only if a later level takes it on.
        for (place, level) in levels.iter().enumerate().rev() {
            let band = (bottom_of(place), bottom_of(place + 1));
            let sources = level.reads(input.region).then_some(input.length);
            canvas.add_level(level, band, sources, &mut needed);
        }
        let mut drawing = canvas.drawing;
        drawing.add(
            Style::Bar(Colour::Sky),
            Form::Box((0.0, 0.0), (100.0, INPUT_BOTTOM)),
        );
        drawing.caption(INPUT_BOTTOM / 2.0, count(input.length, "number"));
        drawing.captions.reverse();

        let later = levels.iter().filter(|level| !level.reads(input.region));
        let additions = later.map(|level| level.trips.len() as u64).sum();
        trips.note(&mut drawing, additions, "additions by whole warps");
        let atomics = finals.iter().filter(|trip| trip.errand == Errand::Atomic);
        let atomics = atomics.map(|it| it.lanes()).sum();
        trips.note(
            &mut drawing,
            atomics,
            if atomics == 1 { "atomic" } else { "atomics" },
        );
        drawing.key(Style::Flat(Colour::Blue), "thread at work");
        drawing.key(Style::Idle, "idle in that warp");
        Ok(drawing)
    }
}

fn threads_of(trip: &Trip, job: &Job) -> impl Iterator<Item = u32> + use<> {
    let first = trip.warp * job.warp_size;
    lanes_of(trip.mask).map(move |lane| first + lane as u32)
}

fn wires(trip: &Trip, job: &Job) -> Vec<Wire> {
    let first = trip.warp * job.warp_size;
    let sources: Vec<(usize, u32)> = match trip.region.and_then(|region| job.region(region)) {
        Some(region) => trip.elements(region.element.size()).collect(),
        None => lanes_of(trip.mask)
            .map(|lane| (lane, first + trip.targets[lane] as u32 % job.warp_size))
            .collect(),
    };
    let wire = |(lane, source): (usize, u32)| Wire {
        source,
        thread: first + lane as u32,
        tick: trip.tick,
    };
    sources.into_iter().map(wire).collect()
}

/// The loads of the input, and then whatever takes a value from one thread to another.
fn levels<'a>(trips: &'a [Trip], job: &Job, input: usize) -> Vec<Level<'a>> {
    let mut levels: Vec<Level> = Vec::new();
    let mut rounds = BTreeMap::<(u32, u32, Pc), u32>::new();
    for trip in trips {
        let is_input = trip.errand == Errand::Load && trip.region == Some(input);
        let is_local =
            matches!(trip.errand, Errand::Load | Errand::Shuffle) && !is_global(job, trip);
        let crosses = is_local && wires(trip, job).iter().any(|it| it.source != it.thread);
        if !is_input && !crosses {
            continue;
        }
        let round = rounds
            .entry((trip.warp, trip.barriers, trip.pc))
            .or_default();
        *round += u32::from(crosses);
        let key = (trip.barriers, trip.pc, *round);
        match levels.iter_mut().find(|level| level.key == key) {
            Some(level) => level.trips.push(trip),
            None => levels.push(Level {
                key,
                trips: vec![trip],
            }),
        }
        if levels.len() > MOST_LEVELS {
            break;
        }
    }
    levels
}

impl Level<'_> {
    fn reads(&self, region: usize) -> bool {
        self.trips[0].region == Some(region)
    }
}

impl Canvas<'_> {
    /// What is still to come is faint.
    fn add(&mut self, style: Style, form: Form, tick: u64) {
        let opacity = if tick < self.now { 1.0 } else { 0.38 };
        let shape = Shape::new(style, form);
        self.drawing.shapes.push(Shape { opacity, ..shape });
    }

    fn edge(&self, thread: u32) -> f64 {
        across(f64::from(thread) - 0.5, self.threads)
    }

    /// `elements` is the input's length, if the level reads that. `needed` has the threads whose
    /// values reach the total.
    fn add_level(
        &mut self,
        level: &Level,
        (top, bottom): (f64, f64),
        elements: Option<u32>,
        needed: &mut BTreeSet<u32>,
    ) {
        let strip = bottom - f64::min(0.3 * (bottom - top), 3.2);
        let mut all = Vec::from_iter(level.trips.iter().flat_map(|trip| wires(trip, self.job)));
        all.retain(|wire| elements.is_some() || needed.is_empty() || needed.contains(&wire.thread));
        for wire in &all {
            let from = across(wire.source.into(), elements.unwrap_or(self.threads)).min(100.0);
            let to = across(wire.thread.into(), self.threads);
            let style = if all.len() > 32 {
                Style::FaintWire
            } else {
                Style::FreshWire
            };
            self.add(
                style,
                Form::Path(curve((from, top), (to, strip))),
                wire.tick,
            );
        }
        if !needed.is_empty() {
            needed.extend(all.iter().map(|wire| wire.source));
        }
        self.drawing.add(
            Style::Flat(Colour::Wash),
            Form::Box((0.0, strip), (100.0, bottom)),
        );
        let mut warps = BTreeSet::new();
        for trip in &level.trips {
            if warps.insert(trip.warp) {
                self.add_warp(trip, strip, bottom);
            }
        }
        let what = match (elements, all.first()) {
            (None, Some(wire)) => format!("{} apart", wire.source.abs_diff(wire.thread)),
            _ => "loads".into(),
        };
        let warps = count(warps.len() as u64, "warp");
        self.drawing
            .caption((strip + bottom) / 2.0, format!("{what}: {warps}"));
    }

    fn add_warp(&mut self, trip: &Trip, top: f64, bottom: f64) {
        let first = trip.warp * self.job.warp_size;
        let end = (first + self.job.warp_size).min(self.threads);
        let (left, right) = (self.edge(first), self.edge(end));
        self.add(
            Style::Idle,
            Form::Box((left, top), (right, bottom)),
            trip.tick,
        );
        let busy = Vec::from_iter(threads_of(trip, self.job));
        for run in busy.chunk_by(|one, next| one + 1 == *next) {
            let to = self.edge(run[0] + run.len() as u32);
            let area = Form::Box((self.edge(run[0]), top), (to, bottom));
            self.add(Style::Flat(Colour::Blue), area, trip.tick);
        }
        self.drawing
            .add(Style::Gap, Form::Line((right, top), (right, bottom)));
    }

    fn add_total(&mut self, total: Bound, finals: &[&Trip], top: f64) {
        let mut senders = Vec::new();
        for trip in finals {
            senders.extend(threads_of(trip, self.job).map(|thread| (thread, *trip)));
        }
        senders.truncate(MOST_WIRES);
        let middle = if senders.len() > 1 {
            50.0
        } else {
            TOTAL_WIDTH / 2.0
        };
        for &(thread, trip) in &senders {
            let wire = curve(
                (across(thread.into(), self.threads), top),
                (middle, TOTAL_TOP),
            );
            let style = if senders.len() > 32 {
                Style::ClearSight
            } else {
                Style::FreshWire
            };
            self.add(style, Form::Path(wire), trip.tick);
        }
        let corner = (middle - TOTAL_WIDTH / 2.0, TOTAL_TOP);
        let area = Form::sized_box(corner, TOTAL_WIDTH, 100.0 - TOTAL_TOP);
        self.drawing.add(Style::Busy(Colour::Orange), area);
        let height = (TOTAL_TOP + 100.0) / 2.0;
        let value = total
            .bits(0)
            .map(|bits| short_number(total.ty.number(bits)));
        let label = Form::label((middle, height), value.unwrap_or_default());
        self.drawing.add(Style::On(Colour::Orange), label);
        self.drawing.caption(height, "the total");
    }
}
