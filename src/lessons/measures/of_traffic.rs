//! Measures of the followed block's accesses, and of the room that its launch needs.

use super::Answer;
use crate::figure::buffers::region_named;
use crate::figure::speed::{is_global, multiprocessor, pattern};
use crate::timing::model::Gpu;
use crate::trace::Trace;
use crate::trace::traffic::{Errand, Trip};
use crate::words::percent;
use std::collections::BTreeSet;
use std::rc::Rc;

/// The block's, to one buffer.
fn trips<'a>(trace: &'a Trace, buffer: &str, errand: Errand) -> Option<Vec<&'a Trip>> {
    let region = region_named(trace, buffer)?;
    let is_wanted = |trip: &&Trip| trip.region == Some(region) && trip.errand == errand;
    Some(trace.traffic.whole()?.iter().filter(is_wanted).collect())
}

/// The followed warp's.
fn first<'a>(trace: &'a Trace, buffer: &str, errand: Errand) -> Option<&'a Trip> {
    let mut all = trips(trace, buffer, errand)?.into_iter();
    all.find(|trip| trip.warp == trace.followed.warp)
}

fn cost(trace: &Trace, buffer: &str, errand: Errand) -> Option<Answer> {
    let trip = first(trace, buffer, errand)?;
    Answer::at(trip.step, pattern(trace.job(), trip)?.cost().0)
}

pub fn read_cost(trace: &Rc<Trace>, buffer: &str) -> Option<Answer> {
    cost(trace, buffer, Errand::Load)
}

pub fn write_cost(trace: &Rc<Trace>, buffer: &str) -> Option<Answer> {
    cost(trace, buffer, Errand::Store)
}

pub fn cells_written(trace: &Rc<Trace>, buffer: &str) -> Option<Answer> {
    let trip = first(trace, buffer, Errand::Store)?;
    let cells = BTreeSet::from_iter(trip.elements(trip.bytes).map(|(_, cell)| cell));
    Answer::at(trip.step, cells.len() as u64)
}

/// The stores of all the block's warps, but for each one's first.
pub fn later_stores(trace: &Rc<Trace>, buffer: &str) -> Option<Answer> {
    let stores = trips(trace, buffer, Errand::Store)?;
    let warps = BTreeSet::from_iter(stores.iter().map(|trip| trip.warp));
    Answer::at_end(trace, (stores.len() - warps.len()) as u64)
}

/// Sums something over the block's trips to global memory.
fn total(trace: &Trace, errand: Errand, of: impl Fn(&Trip) -> u64) -> Option<Answer> {
    let is_wanted = |trip: &&Trip| trip.errand == errand && is_global(trace.job(), trip);
    let wanted = trace.traffic.whole()?.iter().filter(is_wanted);
    Answer::at_end(trace, wanted.map(of).sum::<u64>())
}

/// Of the followed warp's first thread.
pub fn thread_loads(trace: &Rc<Trace>) -> Option<Answer> {
    let is_own = |trip: &Trip| trip.warp == trace.followed.warp && trip.mask & 1 == 1;
    total(trace, Errand::Load, |trip| is_own(trip).into())
}

pub fn block_loads(trace: &Rc<Trace>) -> Option<Answer> {
    total(trace, Errand::Load, Trip::lanes)
}

pub fn block_atomics(trace: &Rc<Trace>) -> Option<Answer> {
    total(trace, Errand::Atomic, Trip::lanes)
}

/// In percent, on an H200.
pub fn occupancy(trace: &Rc<Trace>) -> Option<Answer> {
    let occupancy = multiprocessor::needs(trace, Gpu::H200).occupancy();
    Answer::at(
        1,
        percent(occupancy.warps.into(), occupancy.most_warps.into()),
    )
}
