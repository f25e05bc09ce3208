//! The pictures of what makes a kernel fast or slow: its accesses on the data, a multiprocessor's
//! room, and a program's streams.

pub mod bins;
pub mod contest;
pub mod funnel;
pub mod halo;
pub mod matrices;
pub mod multiprocessor;
mod plate;
pub mod reads;
pub mod streams;

use super::drawing::Drawing;
use crate::diagnostic::{Result, bail};
use crate::ir::Space;
use crate::machine::Job;
use crate::timing::memory::Pattern;
use crate::trace::Moment;
use crate::trace::traffic::{MOST_TRIPS, Trip};
use crate::words::grouped;

/// The followed block's trips, as seen from one step.
#[derive(Clone, Copy)]
struct Trips<'a> {
    all: &'a [Trip],
    made: &'a [Trip],
    followed: u32,
    hides_future: bool,
}

impl<'a> Trips<'a> {
    fn of(moment: &'a Moment, hides_future: bool) -> Result<Self> {
        let Some(all) = moment.trace.traffic.whole() else {
            bail!(
                None,
                "this picture follows at most {} accesses of a block",
                grouped(MOST_TRIPS as u64);
                "use less data, or more blocks"
            );
        };
        let now = moment.ticks();
        Ok(Self {
            all,
            made: &all[..all.partition_point(|trip| trip.tick < now)],
            followed: moment.trace.followed.warp,
            hides_future,
        })
    }

    /// The followed warp's latest of a kind or, before it has made one, its first.
    fn shown(self, is_wanted: impl Fn(&Trip) -> bool) -> Option<&'a Trip> {
        let is_own = |trip: &&Trip| trip.warp == self.followed && is_wanted(trip);
        let coming = || self.all.iter().find(is_own).filter(|_| !self.hides_future);
        self.made.iter().rfind(is_own).or_else(coming)
    }

    fn is_made(self, trip: &Trip) -> bool {
        self.made.last().is_some_and(|last| trip.tick <= last.tick)
    }

    /// Those that totals count: all, unless that would give an answer away.
    fn known(self) -> &'a [Trip] {
        if self.hides_future {
            self.made
        } else {
            self.all
        }
    }

    fn note(self, drawing: &mut Drawing, total: u64, name: &str) {
        let ending = if self.hides_future { ", so far" } else { "" };
        drawing.note(grouped(total), &format!("{name}{ending}"));
    }
}

/// Nothing unless it goes to global or shared memory.
pub fn pattern(job: &Job, trip: &Trip) -> Option<Pattern> {
    trip.region?;
    Pattern::of(job, trip.pc, trip.mask, &trip.targets).next()
}

pub fn is_global(job: &Job, trip: &Trip) -> bool {
    let region = trip.region.and_then(|region| job.region(region));
    region.is_some_and(|region| region.space == Space::Global)
}
