//! A histogram on its way: a warp's lanes falling into bins, and the counts so far.

use super::{Trips, is_global};
use crate::diagnostic::{Result, bail};
use crate::figure::Bound;
use crate::figure::drawing::{Drawing, MapTile, across, ribbon};
use crate::figure::frame::Form;
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::ir::has_lane;
use crate::trace::Moment;
use crate::trace::traffic::{Errand, Trip};
use serde::{Deserialize, Serialize};

const MOST_BINS: u32 = 256;
/// In percent of the drawing's height.
const LANES_BOTTOM: f64 = 9.0;
const MOUTH: f64 = 31.0;
const CROWDS: f64 = 35.5;
const BARS_TOP: f64 = 41.0;
const LOST: Style = Style::Fetched;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bins {
    pub buffer: String,
    /// The shared array in which a block counts first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copy: Option<String>,
}

impl Bins {
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Result<Drawing> {
        let job = moment.trace.job();
        let trips = Trips::of(moment, hides_future)?;
        let totals = Bound::find(moment, &self.buffer)?;
        let copy = Bound::optional(moment, &self.copy)?;
        let first = copy.unwrap_or(totals);
        if !(1..=MOST_BINS).contains(&totals.length.max(first.length)) {
            bail!(None, "this picture shows from 1 to {MOST_BINS} bins"; "use fewer");
        }
        let mut drawing = Drawing::new("the bins", 11.0);
        drawing.cell = Some((100.0 / f64::from(job.warp_size), LANES_BOTTOM));
        // A copy is cleared by a plain store, which counts nothing.
        let counts_in_first = |trip: &Trip| {
            let is_store = trip.errand == Errand::Store && copy.is_none();
            trip.region == Some(first.region) && (is_store || trip.errand == Errand::Atomic)
        };
        add_lanes(
            &mut drawing,
            trips.shown(counts_in_first),
            first,
            job.warp_size,
        );
        let lost = lost_updates(trips.made, totals);
        match (copy, &self.copy) {
            (Some(copy), Some(name)) => {
                add_bars(&mut drawing, copy, &[], Colour::Green, (BARS_TOP, 66.0));
                drawing.caption(56.0, format!("{name}, shared"));
                add_bars(&mut drawing, totals, &lost, Colour::Together, (72.0, 99.0));
                drawing.caption(88.0, format!("{}, global", self.buffer));
            }
            _ => {
                add_bars(
                    &mut drawing,
                    totals,
                    &lost,
                    Colour::Together,
                    (BARS_TOP, 99.0),
                );
                drawing.caption(80.0, format!("{}, global", self.buffer));
            }
        }
        let is_atomic = |trip: &&Trip| trip.errand == Errand::Atomic && is_global(job, trip);
        let atomics = trips
            .known()
            .iter()
            .filter(is_atomic)
            .map(Trip::lanes)
            .sum();
        if trips.all.iter().any(|trip| is_atomic(&trip)) {
            trips.note(&mut drawing, atomics, "global atomics by this block");
        } else {
            let all_lost = lost_updates(trips.known(), totals).iter().sum::<f64>();
            trips.note(&mut drawing, all_lost as u64, "updates lost by this block");
            drawing.key(Style::Bar(Colour::Together), "counted");
            drawing.key(LOST, "lost");
        }
        Ok(drawing)
    }
}

/// For each bin: of the lanes that store to it together, all but one store in vain.
fn lost_updates(trips: &[Trip], bins: Bound) -> Vec<f64> {
    let mut lost = vec![0.0; bins.length as usize];
    for trip in trips {
        if trip.errand == Errand::Store && trip.region == Some(bins.region) {
            for (bin, crowd) in crowds(trip, bins).into_iter().enumerate() {
                lost[bin] += f64::from(crowd.saturating_sub(1));
            }
        }
    }
    lost
}

/// How many lanes go to each bin.
fn crowds(trip: &Trip, bins: Bound) -> Vec<u32> {
    let mut crowds = vec![0; bins.length as usize];
    for (_, bin) in trip.elements(bins.ty.size()) {
        if let Some(crowd) = crowds.get_mut(bin as usize) {
            *crowd += 1;
        }
    }
    crowds
}

fn add_lanes(drawing: &mut Drawing, trip: Option<&Trip>, bins: Bound, lanes: u32) {
    let width = 90.0 / f64::from(lanes);
    let targets = Vec::from_iter(trip.iter().flat_map(|trip| trip.elements(bins.ty.size())));
    drawing.caption(LANES_BOTTOM / 2.0, "each lane's bin");
    for lane in 0..lanes as usize {
        let tile = MapTile {
            middle: (across(lane as f64, lanes), LANES_BOTTOM / 2.0),
            size: (width, LANES_BOTTOM),
            style: match trip {
                Some(trip) if has_lane(trip.mask, lane) => Style::Busy(Colour::Blue),
                Some(_) => Style::Idle,
                None => Style::Clear,
            },
        };
        let bin = targets.iter().find(|target| target.0 == lane);
        let label = bin.map(|target| target.1.to_string());
        drawing
            .shapes
            .extend(tile.with_value(label.unwrap_or_default()));
    }
    let Some(trip) = trip else {
        return;
    };
    let crowds = crowds(trip, bins);
    let colour_at = |crowd: u32| {
        if crowd > 1 {
            Colour::Vermilion
        } else {
            Colour::Blue
        }
    };
    for (lane, bin) in targets {
        if let Some(&crowd) = crowds.get(bin as usize) {
            let from = (across(lane as f64, lanes), LANES_BOTTOM);
            let to = (across(bin.into(), bins.length), MOUTH);
            let band = ribbon(from, width, to, 80.0 / f64::from(bins.length));
            drawing.add(Style::Ribbon(colour_at(crowd)), band);
        }
    }
    let (bin, &crowd) = crowds
        .iter()
        .enumerate()
        .max_by_key(|it| it.1)
        .unwrap_or((0, &0));
    if crowd > 1 {
        let at = (across(bin as f64, bins.length), CROWDS);
        let label = Form::label(at, format!("{crowd} lanes at once"));
        drawing.add(Style::Callout(Colour::Warning), label);
    }
}

fn add_bars(drawing: &mut Drawing, bins: Bound, lost: &[f64], colour: Colour, band: (f64, f64)) {
    let (top, bottom) = band;
    let counted = |bin: u32| {
        bins.bits(bin)
            .map_or(0.0, |bits| bins.ty.number(bits).max(0.0))
    };
    let wanted = |bin: u32| counted(bin) + lost.get(bin as usize).unwrap_or(&0.0);
    let most = (0..bins.length).map(wanted).fold(8.0, f64::max);
    let down = |count: f64| bottom - (bottom - top) * (count / most).min(1.0);
    for bin in 0..bins.length {
        let left = across(f64::from(bin) - 0.4, bins.length);
        let right = across(f64::from(bin) + 0.4, bins.length);
        let bar = |from: f64, to: f64| Form::Box((left, down(to)), (right, down(from)));
        drawing.add(Style::Bar(Colour::Wash), bar(0.0, most));
        if wanted(bin) > counted(bin) {
            drawing.add(LOST, bar(counted(bin), wanted(bin)));
        }
        if counted(bin) > 0.0 {
            drawing.add(Style::Bar(colour), bar(0.0, counted(bin)));
        }
    }
}
