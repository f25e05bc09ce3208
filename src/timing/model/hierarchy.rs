//! The caches between the warps and the GPU's memory. Each launch finds them empty.

use super::cache::{Cache, SECTORS, WRITTEN_SHIFT, count_sectors, place_in_run, scramble};
use super::footprint::Line;
use super::{Direction, Rates};
use crate::ir::{first_lanes, lanes_of};

const ARRIVAL_BITS: u32 = 14;
/// An access that falls in so many lines is scattered. A launch's first few are followed in full.
/// The rest are followed only in one set of every few, which stands for the others.
const SCATTERED_LINES: usize = 12;
const FOLLOWED_IN_FULL: u32 = 2048;
const SETS_PER_SAMPLE: u32 = 4;

/// What one access asks of L2, and of the memory behind it.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub l2_sectors: u32,
    pub l2_requests: u32,
    pub dram_sectors: u32,
}

/// When a line that was fetched from memory is there.
#[derive(Clone, Copy, Default)]
struct Arrival {
    tag: u32,
    cycle: f32,
}

pub struct Hierarchy {
    rates: &'static Rates,
    /// One for each multiprocessor.
    l1: Vec<Cache>,
    l2: Cache,
    arrivals: Vec<Arrival>,
    launches: u32,
    scattered: u32,
    /// That of the block that is running.
    multiprocessor: usize,
}

impl Hierarchy {
    pub fn new(rates: &'static Rates) -> Self {
        Self {
            rates,
            l1: Vec::from_iter((0..rates.multiprocessors).map(|_| Cache::default())),
            l2: Cache::default(),
            arrivals: vec![Arrival::default(); 1 << ARRIVAL_BITS],
            launches: 0,
            scattered: 0,
            multiprocessor: 0,
        }
    }

    /// `shared_bytes` are what the resident blocks take of each L1.
    pub fn start_launch(&mut self, blocks: u64, shared_bytes: u32) {
        for cache in self.l1.iter_mut().take(blocks as usize) {
            cache.empty(self.rates.l1_bytes.saturating_sub(shared_bytes));
        }
        self.l2.empty(self.rates.l2_bytes);
        self.launches += 1;
        self.scattered = 0;
    }

    /// Places are dealt out to the multiprocessors in turn.
    pub fn start_block(&mut self, place: u32) {
        self.multiprocessor = (place % self.rates.multiprocessors) as usize;
    }

    /// The lines are counted from `origin`.
    #[inline(always)]
    pub fn serve(&mut self, direction: Direction, origin: u64, lines: &[Line]) -> Traffic {
        self.scattered += u32::from(lines.len() >= SCATTERED_LINES);
        if lines.len() < SCATTERED_LINES || self.scattered <= FOLLOWED_IN_FULL {
            return self.follow(direction, origin, lines, first_lanes(lines.len() as u32));
        }
        let mut sampled = 0;
        let mut index = 0;
        while index < lines.len() {
            let place = place_in_run(origin.wrapping_add(lines[index].number)) as u32;
            sampled |= u32::from(place.is_multiple_of(SETS_PER_SAMPLE)) << index;
            index += 1;
        }
        let sample = self.follow(direction, origin, lines, sampled);
        Traffic {
            l2_sectors: sample.l2_sectors * SETS_PER_SAMPLE,
            l2_requests: sample.l2_requests * SETS_PER_SAMPLE,
            dram_sectors: sample.dram_sectors * SETS_PER_SAMPLE,
        }
    }

    /// Those of the lines whose bits are in `which`. L1 keeps what is stored, but passes it on
    /// too. Atomics go past it.
    #[inline(always)]
    fn follow(&mut self, direction: Direction, origin: u64, lines: &[Line], which: u32) -> Traffic {
        let l1 = &mut self.l1.as_mut_slice()[self.multiprocessor];
        let mut traffic = Traffic::default();
        for index in lanes_of(which) {
            let line = &lines[index];
            let number = origin.wrapping_add(line.number);
            let mut wanted = line.sectors;
            if !matches!(direction, Direction::Atomic) {
                let near = l1.line(number);
                if matches!(direction, Direction::Load) {
                    wanted &= !*near;
                }
                *near |= wanted;
            }
            if wanted == 0 {
                continue;
            }
            traffic.l2_sectors += count_sectors(wanted);
            traffic.l2_requests += 1;
            let far = self.l2.line(number);
            if !matches!(direction, Direction::Store) {
                // Memory gives sectors in pairs.
                let lacking = wanted & !*far & SECTORS;
                let fetched = ((lacking | lacking >> 1) & 0b0101) * 3;
                traffic.dram_sectors += count_sectors(fetched);
                *far |= fetched;
            }
            if !matches!(direction, Direction::Load) {
                *far |= wanted | wanted << WRITTEN_SHIFT;
            }
        }
        traffic.dram_sectors += std::mem::take(&mut self.l2.written_back);
        traffic
    }

    /// The cycles that a load at the cycle `now` takes, whose first line is `line`. Warps are run
    /// one after another here, so what is a hit may be on its way still, for another warp.
    #[inline(always)]
    pub fn latency(&mut self, traffic: Traffic, line: u64, now: f64) -> f64 {
        let rates = self.rates;
        let hash = scramble(line);
        let tag = ((hash >> 16) as u32).wrapping_add(self.launches);
        let place = (hash >> (u64::BITS - ARRIVAL_BITS)) as usize;
        let arrival = &mut self.arrivals.as_mut_slice()[place];
        if traffic.dram_sectors > 0 {
            let cycle = (now + rates.dram_latency) as f32;
            *arrival = Arrival { tag, cycle };
            return rates.dram_latency;
        }
        let hit = match traffic.l2_sectors {
            0 => rates.l1_latency,
            _ => rates.l2_latency,
        };
        if arrival.tag != tag {
            return hit;
        }
        (f64::from(arrival.cycle) - now).clamp(hit, rates.dram_latency)
    }
}
