//! Follows each access through the banks and the caches.

use super::cache::Cache;
use super::compiled::Fate;
use super::footprint::{Footprint, LINE_BYTES, Line, Manner};
use super::queues::Queues;
use super::{AccessCounts, Direction, Rates, Storage, WorstAccess};
use crate::ir::{LANES, lanes_of};
use crate::machine::WarpId;
use crate::timing::memory::{Pattern, SECTOR_BYTES, WORD_BYTES};

/// One execution of an access, by lanes that all go to one kind of memory.
pub struct Access<'a> {
    pub warp: WarpId,
    pub tick: u64,
    pub mask: u32,
    pub addresses: &'a [u64; LANES],
    /// The warp's cycle.
    pub now: f64,
    /// The block's, among those of all multiprocessors.
    pub place: u32,
}

/// One instruction's accesses to one kind of memory, as written.
pub struct AccessTally {
    manner: Manner,
    footprint: Footprint,
    executions: f64,
    counts: AccessCounts,
    /// The worst one's waste and cost.
    worst: (u32, u32),
}

impl AccessTally {
    pub fn new(storage: Storage, direction: Direction, bytes: u32) -> Self {
        Self {
            manner: Manner {
                storage,
                bytes,
                is_load: direction == Direction::Load,
                is_atomic: direction == Direction::Atomic,
            },
            footprint: Footprint::default(),
            executions: 0.0,
            worst: (0, 0),
            counts: AccessCounts {
                storage,
                direction,
                survives: 1.0,
                sectors: 0.0,
                least_sectors: 0.0,
                turns: 0.0,
                least_turns: 0.0,
                l2_sectors: 0.0,
                l2_requests: 0.0,
                dram_bytes: 0.0,
                hot_atomics: 0.0,
                hot_atomic_ns: 0.0,
                queued_turns: 0.0,
                worst: None,
            },
        }
    }

    pub fn storage(&self) -> Storage {
        self.manner.storage
    }

    /// What nvcc would leave of it. `moved` is the share of its executions that are left outside a loop.
    pub fn into_counts(self, fate: &Fate, moved: f64) -> AccessCounts {
        let mut counts = self.counts;
        counts.survives = (fate.survives + moved).min(1.0);
        let share = (fate.after_merging + moved).min(1.0);
        counts.sectors *= share;
        counts.turns = (counts.turns * share).max(self.executions * fate.fewest_turns);
        counts.least_sectors = counts.sectors.min(counts.least_sectors * counts.survives);
        counts.least_turns = counts.turns.min(counts.least_turns * counts.survives);
        // A load that is left out would have found its sectors in L1. A store would not have.
        if counts.direction == Direction::Store {
            counts.l2_sectors *= share;
            counts.l2_requests *= share;
        }
        counts
    }

    fn keep_if_worst(&mut self, access: &Access, cost: u32, least: u32) {
        let badness = (cost.saturating_sub(least), cost);
        if badness <= self.worst {
            return;
        }
        self.worst = badness;
        self.counts.worst = Some(Box::new(WorstAccess {
            warp: access.warp,
            tick: access.tick,
            pattern: Pattern {
                is_shared: self.manner.storage == Storage::Shared,
                mask: access.mask,
                addresses: *access.addresses,
                bytes: self.manner.bytes.into(),
                is_load: self.manner.is_load,
            },
            cost,
            least,
        }));
    }
}

/// All that lies between the warps and the GPU's memory.
pub struct Hierarchy {
    rates: &'static Rates,
    /// One for each multiprocessor.
    l1: Vec<Cache>,
    l2: Cache,
    pub queues: Queues,
}

impl Hierarchy {
    pub fn new(rates: &'static Rates) -> Self {
        Self {
            rates,
            l1: (0..rates.multiprocessors)
                .map(|_| Cache::default())
                .collect(),
            l2: Cache::default(),
            queues: Queues::new(rates),
        }
    }

    /// `shared_bytes` are what the resident blocks take of each L1.
    pub fn start_launch(&mut self, blocks: u64, shared_bytes: u32) {
        for cache in self.l1.iter_mut().take(blocks as usize) {
            cache.empty(self.rates.l1_bytes.saturating_sub(shared_bytes));
        }
        self.l2.empty(self.rates.l2_bytes);
    }

    /// Gives the cycles until its result is there.
    pub fn serve(&mut self, tally: &mut AccessTally, access: &Access, fate: &Fate) -> f64 {
        tally.executions += 1.0;
        match tally.manner.storage {
            Storage::Shared => self.serve_shared(tally, access, fate),
            Storage::Constant => self.serve_constant(tally, access),
            Storage::Global => {
                let latency = self.serve_by_caches(tally, access, fate);
                let footprint = &tally.footprint;
                tally.keep_if_worst(access, footprint.sectors, footprint.least_sectors);
                latency
            }
            Storage::Local => {
                let addresses = &interleaved(access, tally.manner.bytes);
                self.serve_by_caches(
                    tally,
                    &Access {
                        addresses,
                        ..*access
                    },
                    fate,
                )
            }
        }
    }

    fn serve_shared(&mut self, tally: &mut AccessTally, access: &Access, fate: &Fate) -> f64 {
        let rates = self.rates;
        let footprint = &mut tally.footprint;
        footprint.update(access.mask, access.addresses, tally.manner);
        let counts = &mut tally.counts;
        let mut each = 1.0;
        let mut queued = 0;
        let mut latency = rates.shared_latency;
        if tally.manner.is_atomic && !fate.is_aggregated {
            queued = footprint.queued_turns - footprint.turns;
            if fate.is_float {
                each = rates.shared_float_atomic_turns;
                latency += rates.shared_float_atomic_latency;
                self.queues.join_shared(counts, access);
            }
        }
        let turns = f64::from(footprint.turns + queued) * each;
        counts.turns += turns;
        counts.queued_turns += f64::from(queued) * each;
        counts.least_turns += f64::from(footprint.least_turns) * each;
        let [cost, least] = [footprint.turns, footprint.least_turns];
        tally.keep_if_worst(access, cost, least);
        latency + (turns - 1.0) * rates.turn_cycles
    }

    /// It serves one address at a time.
    fn serve_constant(&mut self, tally: &mut AccessTally, access: &Access) -> f64 {
        let rates = self.rates;
        let footprint = &mut tally.footprint;
        footprint.update(access.mask, access.addresses, tally.manner);
        let more = f64::from(footprint.turns - 1) * rates.constant_cycles;
        tally.counts.turns += 1.0 + more / rates.turn_cycles;
        tally.counts.least_turns += 1.0;
        rates.shared_latency + more
    }

    fn serve_by_caches(&mut self, tally: &mut AccessTally, access: &Access, fate: &Fate) -> f64 {
        let rates = self.rates;
        let footprint = &mut tally.footprint;
        let counts = &mut tally.counts;
        let origin = footprint.update(access.mask, access.addresses, tally.manner);
        let lookups = footprint.lines.len() as f64 * rates.lookup_cycles / rates.turn_cycles;
        let turns = lookups.max(footprint.turns.into());
        counts.sectors += f64::from(footprint.sectors);
        counts.least_sectors += f64::from(footprint.least_sectors);
        counts.turns += turns;
        counts.least_turns += f64::from(footprint.least_turns);
        let mut latency = rates.l1_latency;
        if !fate.is_gone() {
            for line in &footprint.lines {
                let line = Line {
                    number: origin.wrapping_add(line.number),
                    ..*line
                };
                latency = latency.max(self.serve_line(counts, line, access, fate));
            }
        }
        let written_back = std::mem::take(&mut self.l2.written_back);
        counts.dram_bytes += f64::from(written_back) * SECTOR_BYTES as f64;
        latency + (turns - 1.0) * rates.turn_cycles
    }

    #[inline]
    fn serve_line(
        &mut self,
        counts: &mut AccessCounts,
        line: Line,
        access: &Access,
        fate: &Fate,
    ) -> f64 {
        let rates = self.rates;
        let l1 = &mut self.l1[(access.place % rates.multiprocessors) as usize];
        if counts.direction == Direction::Atomic {
            self.queues.join_global(counts, line, fate);
            return fetch(&mut self.l2, rates, counts, line, access.now);
        }
        let near = l1.line(line.number);
        let lacking = line.sectors & !near.sectors;
        near.sectors |= line.sectors;
        if counts.direction == Direction::Store {
            let far = self.l2.line(line.number);
            far.sectors |= line.sectors;
            far.written |= line.sectors;
            counts.l2_sectors += f64::from(line.sectors.count_ones());
            counts.l2_requests += 1.0;
            0.0
        } else if lacking == 0 {
            // Another warp may have asked for it only just before.
            (f64::from(near.arrival) - access.now).min(rates.dram_latency)
        } else {
            let line = Line {
                sectors: lacking,
                ..line
            };
            let latency = fetch(&mut self.l2, rates, counts, line, access.now);
            near.arrival = (access.now + latency) as f32;
            latency
        }
    }
}

/// From L2, or through it. Gives the cycles that it takes.
#[inline]
fn fetch(l2: &mut Cache, rates: &Rates, counts: &mut AccessCounts, line: Line, now: f64) -> f64 {
    counts.l2_sectors += f64::from(line.sectors.count_ones());
    counts.l2_requests += 1.0;
    let held = l2.line(line.number);
    let lacking = line.sectors & !held.sectors;
    if lacking == 0 {
        return (f64::from(held.arrival) - now).clamp(rates.l2_latency, rates.dram_latency);
    }
    // Memory gives sectors in pairs.
    let pairs = (lacking | lacking >> 1) & 0b0101;
    held.sectors |= pairs * 3;
    held.arrival = (now + rates.dram_latency) as f32;
    counts.dram_bytes += f64::from(pairs.count_ones()) * 2.0 * SECTOR_BYTES as f64;
    rates.dram_latency
}

/// Where a GPU keeps local memory: the same element of a warp's lanes lies side by side.
fn interleaved(access: &Access, bytes: u32) -> [u64; LANES] {
    let element = u64::from(bytes).max(WORD_BYTES);
    let owner = u64::from(access.place) * LANES as u64 + u64::from(access.warp.warp);
    let start = owner.wrapping_mul(0x2545_f491_4f6c_dd1d) & !(LINE_BYTES - 1);
    let mut addresses = [0; LANES];
    for lane in lanes_of(access.mask) {
        let row = (access.addresses[lane] & !(element - 1)).wrapping_mul(LANES as u64);
        addresses[lane] = start.wrapping_add(row).wrapping_add(lane as u64 * element);
    }
    addresses
}
