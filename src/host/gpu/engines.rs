//! The parts of a GPU that streams share. Each does one thing at a time.

use std::collections::BTreeMap;

/// Past this, the earliest are forgotten, so that looking for a gap stays quick.
const MOST_BOOKINGS: usize = 256;

#[derive(Clone, Copy)]
pub enum Engine {
    ToDevice,
    ToHost,
    Multiprocessors,
}

/// For each engine, when its pieces of work start and end.
#[derive(Default)]
pub struct Engines([BTreeMap<u64, u64>; 3]);

impl Engines {
    /// Takes the first gap that is long enough, from `earliest` on, and gives its start.
    pub fn book(&mut self, engine: Engine, earliest: u64, nanoseconds: u64) -> u64 {
        let bookings = &mut self.0[engine as usize];
        let under_way = bookings.range(..=earliest).next_back();
        let mut start = under_way.map_or(earliest, |(_, &end)| end.max(earliest));
        for (&next, &end) in bookings.range(start..) {
            if start.saturating_add(nanoseconds) <= next {
                break;
            }
            start = end;
        }
        bookings.insert(start, start.saturating_add(nanoseconds));
        if bookings.len() > MOST_BOOKINGS {
            bookings.pop_first();
        }
        start
    }
}
