//! Atomics that have to wait for each other. Only blocks that are resident together can meet.

use super::cache::scramble;
use super::compiled::Fate;
use super::footprint::Line;
use super::hierarchy::Traffic;
use super::{AccessCounts, Rates};
use crate::ir::{LANES, lanes_of};
use crate::timing::memory::WORD_BYTES;

/// So many neighbouring lines belong to one part of L2, which takes one sector's atomics at a time.
const LINES_PER_PART: u64 = 4;
/// Places that share a hash share a queue. There are far more of these than L2 has parts.
const QUEUE_BITS: u32 = 11;

/// The nanoseconds of work that have come to each of some places.
struct Lengths {
    by_place: Box<[f64; 1 << QUEUE_BITS]>,
    longest: f64,
}

impl Lengths {
    fn new() -> Self {
        Self {
            by_place: Box::new([0.0; _]),
            longest: 0.0,
        }
    }

    #[inline(always)]
    fn add(&mut self, place: u64, nanoseconds: f64) {
        let length = &mut self.by_place[(scramble(place) >> (u64::BITS - QUEUE_BITS)) as usize];
        *length += nanoseconds;
        if *length > self.longest {
            self.longest = *length;
        }
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.longest) > 0.0 {
            self.by_place.fill(0.0);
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
            global: Lengths::new(),
            shared: Lengths::new(),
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

    /// Lanes on different words of a sector go together, and those on one word one after another.
    /// Gives the sectors and requests of all those passes.
    pub fn join_global(
        &mut self,
        counts: &mut AccessCounts,
        origin: u64,
        lines: &[Line],
        fate: &Fate,
    ) -> Traffic {
        let rates = self.rates;
        let before = self.global.longest;
        let most = if fate.is_aggregated { 1 } else { u8::MAX };
        let mut traffic = Traffic::default();
        for line in lines {
            let number = origin.wrapping_add(line.number);
            let mut passes = 0;
            let mut longest = 0;
            for sector in lanes_of(line.sectors) {
                let lanes = u32::from(line.queues[sector].min(most));
                passes += lanes;
                longest = longest.max(lanes);
                if fate.is_float {
                    // The complement is no part's number.
                    let place = !(number << 2 | sector as u64);
                    let work = f64::from(lanes) * rates.float_atomic_ns;
                    self.global.add(place, work);
                }
            }
            let work = f64::from(passes) * rates.atomic_ns;
            self.global.add(number / LINES_PER_PART, work);
            traffic.l2_sectors += passes;
            traffic.l2_requests += longest;
        }
        counts.hot_atomic_ns = match fate.is_float {
            true => rates.float_atomic_ns,
            false => rates.atomic_ns,
        };
        counts.hot_atomics += (self.global.longest - before) / counts.hot_atomic_ns;
        traffic
    }

    /// Of the lanes that try to add a float to one word, one succeeds at a time.
    pub fn join_shared(&mut self, counts: &mut AccessCounts, mask: u32, addresses: &[u64; LANES]) {
        let each = self.rates.shared_float_atomic_latency / self.rates.cycles_per_ns;
        let before = self.shared.longest;
        for lane in lanes_of(mask) {
            self.shared.add(addresses[lane] / WORD_BYTES, each);
        }
        counts.hot_atomic_ns = each;
        counts.hot_atomics += (self.shared.longest - before) / each / self.blocks_at_once as f64;
    }
}
