//! Atomics that have to wait for each other. Only blocks that are resident together can meet.

use super::accesses::Access;
use super::compiled::Fate;
use super::footprint::Line;
use super::{AccessCounts, Rates};
use crate::ir::lanes_of;
use rustc_hash::FxHashMap;

/// So many neighbouring lines belong to one part of L2, which takes one sector's atomics at a time.
const LINES_PER_PART: u64 = 4;

/// The nanoseconds of work that have come to each of some places.
#[derive(Default)]
struct Lengths {
    by_place: FxHashMap<u64, f64>,
    longest: f64,
}

impl Lengths {
    /// Gives by how much the longest grows.
    fn add(&mut self, place: u64, nanoseconds: f64) -> f64 {
        let length = self.by_place.entry(place).or_default();
        *length += nanoseconds;
        let growth = (*length - self.longest).max(0.0);
        self.longest += growth;
        growth
    }

    fn clear(&mut self) {
        if self.longest > 0.0 {
            *self = Self::default();
        }
    }
}

pub struct Queues {
    rates: &'static Rates,
    /// Of the blocks that are resident together, and of the one that is running.
    global: Lengths,
    shared: Lengths,
    blocks_at_once: u64,
}

impl Queues {
    pub fn new(rates: &'static Rates) -> Self {
        Self {
            rates,
            global: Lengths::default(),
            shared: Lengths::default(),
            blocks_at_once: 1,
        }
    }

    pub fn start_block(&mut self, number: u64, blocks_at_once: u64) {
        self.blocks_at_once = blocks_at_once;
        self.shared.clear();
        if number.is_multiple_of(blocks_at_once) {
            self.global.clear();
        }
    }

    /// Lanes on different words of a sector go together.
    pub fn join_global(&mut self, counts: &mut AccessCounts, line: Line, fate: &Fate) {
        let rates = self.rates;
        let most = if fate.is_aggregated { 1 } else { u8::MAX };
        let queues = line.queues.map(|lanes| f64::from(lanes.min(most)));
        let passes: f64 = queues.iter().sum();
        let part = line.number / LINES_PER_PART;
        let mut growth = self.global.add(part, passes * rates.atomic_ns);
        counts.hot_atomic_ns = rates.atomic_ns;
        if fate.is_float {
            counts.hot_atomic_ns = rates.float_atomic_ns;
            for (sector, lanes) in (0..).zip(queues).filter(|it| it.1 > 0.0) {
                // The complement is no part's number.
                let place = !(line.number << 2 | sector);
                growth += self.global.add(place, lanes * rates.float_atomic_ns);
            }
        }
        counts.hot_atomics += growth / counts.hot_atomic_ns;
    }

    /// Of the lanes that try to add a float to one word, one succeeds at a time.
    pub fn join_shared(&mut self, counts: &mut AccessCounts, access: &Access) {
        let each = self.rates.shared_float_atomic_latency / self.rates.cycles_per_ns;
        counts.hot_atomic_ns = each;
        for lane in lanes_of(access.mask) {
            let growth = self.shared.add(access.addresses[lane], each);
            counts.hot_atomics += growth / each / self.blocks_at_once as f64;
        }
    }
}
