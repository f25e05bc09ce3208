//! Matrices side by side, with what a block has touched and what its warp's latest access costs.

use super::plate::{Plate, colour_of, row_of};
use super::{Trips, is_global, pattern};
use crate::diagnostic::{Result, bail};
use crate::figure::access;
use crate::figure::buffers::MOST_STAGED;
use crate::figure::drawing::Drawing;
use crate::figure::palette::Colour;
use crate::figure::shape::Staged;
use crate::figure::style::Style;
use crate::ir::pointer;
use crate::machine::Job;
use crate::timing::memory::{BANKS, Pattern, SECTOR_BYTES, WORD_BYTES};
use crate::trace::Moment;
use crate::trace::traffic::{Errand, Trip};
use crate::words::count;
use serde::{Deserialize, Serialize};

/// Between two plates, as a share of their height.
const GAP: f64 = 0.09;
const WASTED: Style = Style::Flat(Colour::Heat);
const WAITING: Style = Style::Flat(Colour::Vermilion);
const FIRST_BANK: Style = Style::Flat(Colour::Green);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Matrices {
    /// From left to right. Shared arrays that follow each other stand in one column.
    pub buffers: Vec<Staged>,
    /// Marks the words of shared arrays that lie in bank 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub banks: bool,
}

impl Matrices {
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Result<Drawing> {
        if !(1..=MOST_STAGED).contains(&self.buffers.len()) {
            bail!(None, "this picture shows from 1 to {MOST_STAGED} `buffers`"; "name them in a list");
        }
        let job = moment.trace.job();
        let trips = Trips::of(moment, hides_future)?;
        let mut plates = Vec::new();
        for staged in &self.buffers {
            plates.push(Plate::find(moment, staged)?);
        }
        let columns =
            Vec::from_iter(plates.chunk_by(|one, next| one.is_shared() && next.is_shared()));
        let side_in = |column: &[Plate]| (1.0 + GAP) / column.len() as f64 - GAP;
        let width_of = |column: &&[Plate]| {
            let shape = column[0].shape;
            side_in(column) * (f64::from(shape.width) / f64::from(shape.lines())).clamp(0.25, 4.0)
        };
        let widths = Vec::from_iter(columns.iter().map(width_of));
        let (mut drawing, sides) = row_of("the accesses, on the data", &widths, GAP);
        for (column, (left, right)) in columns.into_iter().zip(sides) {
            let side = side_in(column);
            let mut placed = column.to_vec();
            for (place, plate) in placed.iter_mut().enumerate() {
                let top = 100.0 * place as f64 * (side + GAP);
                plate.from = (left, top);
                plate.to = (right, top + 100.0 * side);
                self.add_plate(&mut drawing, plate, trips, job);
            }
            let latest = trips.shown(|trip| column.iter().any(|plate| plate.has(trip)));
            let foot = latest.and_then(|trip| cost_in_words(job, trip, trips.is_made(trip)));
            let mut heading = placed[0].heading(Some(foot.unwrap_or_default()));
            heading.name = crate::words::commas(column.iter().map(|it| it.region.name.clone()));
            drawing.headings.push(heading);
        }
        self.add_notes(
            &mut drawing,
            trips,
            job,
            plates.iter().any(Plate::is_shared),
        );
        Ok(drawing)
    }

    fn add_plate(&self, drawing: &mut Drawing, plate: &Plate, trips: Trips, job: &Job) {
        let made = |is_load: bool| {
            let of_kind = trips.made.iter();
            plate.touched(of_kind.filter(|trip| (trip.errand == Errand::Load) == is_load))
        };
        plate.add_values(drawing, &made(false), 0.66);
        if plate.is_shared() {
            if !self.banks {
                plate.mark(drawing, &made(false), Style::Flat(Colour::Orange), 0.3);
            }
        } else {
            plate.mark(drawing, &made(true), Style::Flat(Colour::Blue), 0.24);
            plate.mark(drawing, &made(false), Style::Flat(Colour::Orange), 0.3);
        }
        if self.banks && plate.is_shared() {
            let size = u64::from(plate.array.ty.size());
            let is_in_bank =
                |&index: &u32| (u64::from(index) * size / WORD_BYTES).is_multiple_of(BANKS);
            let first_bank = Vec::from_iter((0..plate.array.length).filter(is_in_bank));
            plate.mark(drawing, &first_bank, FIRST_BANK, 1.0);
        }
        let shown = trips.shown(|trip| plate.has(trip));
        if !plate.is_shared()
            && let Some(phase) = shown.or(trips.all.iter().find(|trip| plate.has(trip)))
            && let in_phase = trips.all.iter().filter(|it| it.barriers == phase.barriers)
            && let Some(patch) = plate.around(&plate.touched(in_phase))
        {
            drawing.add(Style::Current, plate.outline(patch));
        }
        if let Some(trip) = shown {
            let first = drawing.shapes.len();
            add_access(drawing, plate, trip, job);
            for shape in &mut drawing.shapes[first..] {
                shape.opacity = if trips.is_made(trip) { 1.0 } else { 0.7 };
            }
        }
    }

    fn add_notes(&self, drawing: &mut Drawing, trips: Trips, job: &Job, has_shared: bool) {
        let mut sectors = 0;
        let mut turns = 0;
        for trip in trips
            .known()
            .iter()
            .filter(|trip| trip.warp == trips.followed)
        {
            let cost = pattern(job, trip).map_or(0, |pattern| pattern.cost().0);
            match is_global(job, trip) {
                true => sectors += cost,
                false => turns += cost,
            }
        }
        trips.note(drawing, sectors, "sectors for this warp");
        if has_shared {
            trips.note(drawing, turns, "turns at the banks");
        }
        drawing.key(Style::Flat(Colour::Blue), "the warp reads");
        drawing.key(Style::Flat(Colour::Orange), "the warp writes");
        drawing.key(WASTED, "moved, unwanted");
        if has_shared && self.banks {
            drawing.key(FIRST_BANK, "in bank 0");
            drawing.key(WAITING, "waits its turn");
        }
        drawing.key(Style::Current, "the block's part");
    }
}

fn add_access(drawing: &mut Drawing, plate: &Plate, trip: &Trip, job: &Job) {
    let Some(pattern) = pattern(job, trip) else {
        return;
    };
    if !pattern.is_shared {
        let moved = elements_in(plate, &pattern.pieces(SECTOR_BYTES), SECTOR_BYTES);
        plate.mark(drawing, &moved, WASTED, 1.0);
    }
    plate.mark(
        drawing,
        &plate.touched([trip]),
        Style::Flat(colour_of(trip)),
        1.0,
    );
    if pattern.is_shared {
        let waiting = elements_in(plate, &waiting_words(&pattern), WORD_BYTES);
        plate.mark(drawing, &waiting, WAITING, 1.0);
    }
}

/// Those in the pieces of memory with these numbers.
fn elements_in(plate: &Plate, pieces: &[u64], bytes: u64) -> Vec<u32> {
    let size = plate.array.ty.size();
    let mut elements = Vec::new();
    for piece in pieces {
        if let Ok(offset) = u32::try_from(pointer::split(piece * bytes).1) {
            let end = offset.saturating_add(bytes as u32).div_ceil(size);
            elements.extend(offset / size..end.min(plate.array.length));
        }
    }
    elements
}

/// All but the first of each bank.
fn waiting_words(pattern: &Pattern) -> Vec<u64> {
    let mut waiting = Vec::new();
    for group in pattern.groups() {
        let mut is_taken = [false; BANKS as usize];
        for word in group.pieces(WORD_BYTES) {
            if std::mem::replace(&mut is_taken[(word % BANKS) as usize], true) {
                waiting.push(word);
            }
        }
    }
    waiting
}

fn cost_in_words(job: &Job, trip: &Trip, is_made: bool) -> Option<String> {
    let pattern = pattern(job, trip)?;
    let verb = match is_made {
        true => access::verb(&job.program.at(trip.pc).op),
        false => "to come",
    };
    let cost = count(pattern.cost().0, access::unit(&pattern));
    Some(format!("{verb}: {cost}"))
}
