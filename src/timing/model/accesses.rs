//! Follows each access through the banks and the caches.

use super::compiled::Fate;
use super::footprint::{Footprints, LINE_BYTES, Manner, first_address};
use super::hierarchy::{Hierarchy, Traffic};
use super::queues::Queues;
use super::{AccessCounts, Direction, Rates, Storage, WorstAccess};
use crate::ir::{LANES, Op, Program, Space, lanes_of, lanes_where, pointer};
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
    executions: f64,
    counts: AccessCounts,
    /// The worst one's waste, above its cost.
    worst: u32,
}

impl AccessTally {
    pub fn new(storage: Storage, op: &Op) -> Self {
        let direction = Direction::of(op);
        let bytes = op.transfer().map_or(1, |transfer| transfer.bytes);
        Self {
            manner: Manner {
                storage,
                direction,
                bytes,
            },
            executions: 0.0,
            worst: 0,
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

    /// What nvcc would leave of it. `moved` is the share of its executions that are left outside a
    /// loop.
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

    #[inline(always)]
    fn keep_if_worst(&mut self, access: &Access, cost: u32, least: u32) {
        let badness = cost.saturating_sub(least) << 16 | cost;
        if badness > self.worst {
            self.worst = badness;
            self.keep(access, cost, least);
        }
    }

    #[cold]
    fn keep(&mut self, access: &Access, cost: u32, least: u32) {
        self.counts.worst = Some(Box::new(WorstAccess {
            warp: access.warp,
            tick: access.tick,
            pattern: Pattern {
                is_shared: self.manner.storage == Storage::Shared,
                mask: access.mask,
                addresses: *access.addresses,
                bytes: self.manner.bytes.into(),
                is_load: self.manner.direction == Direction::Load,
            },
            cost,
            least,
        }));
    }
}

/// All that serves the warps' accesses.
pub struct Memories {
    rates: &'static Rates,
    footprints: Footprints,
    pub hierarchy: Hierarchy,
    pub queues: Queues,
}

impl Memories {
    pub fn new(rates: &'static Rates) -> Self {
        Self {
            rates,
            footprints: Footprints::new(),
            hierarchy: Hierarchy::new(rates),
            queues: Queues::new(rates),
        }
    }

    /// Gives the cycles until its result is there.
    #[inline(always)]
    pub fn serve(&mut self, tally: &mut AccessTally, access: &Access, fate: &Fate) -> f64 {
        tally.executions += 1.0;
        match tally.manner.storage {
            Storage::Shared => self.serve_shared(tally, access, fate),
            Storage::Constant => self.serve_constant(tally, access),
            Storage::Global => self.serve_by_caches(tally, access, fate),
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
        let Access {
            mask, addresses, ..
        } = *access;
        let footprint = self.footprints.of(mask, addresses, tally.manner);
        let counts = &mut tally.counts;
        let mut each = 1.0;
        let mut latency = rates.shared_latency;
        if fate.is_float {
            each = rates.shared_float_atomic_turns;
            latency += rates.shared_float_atomic_latency;
            self.queues.join_shared(counts, mask, addresses);
        }
        let queued = if fate.is_aggregated {
            0
        } else {
            footprint.queued_turns
        };
        let turns = f64::from(footprint.turns + queued) * each;
        counts.turns += turns;
        counts.queued_turns += f64::from(queued) * each;
        counts.least_turns += f64::from(footprint.least_turns) * each;
        tally.keep_if_worst(access, footprint.turns, footprint.least_turns);
        latency + (turns - 1.0) * rates.turn_cycles
    }

    /// It serves one address at a time.
    fn serve_constant(&mut self, tally: &mut AccessTally, access: &Access) -> f64 {
        let rates = self.rates;
        let footprint = self
            .footprints
            .of(access.mask, access.addresses, tally.manner);
        let more = f64::from(footprint.turns - 1) * rates.constant_cycles;
        tally.counts.turns += 1.0 + more / rates.turn_cycles;
        tally.counts.least_turns += 1.0;
        rates.shared_latency + more
    }

    fn serve_by_caches(&mut self, tally: &mut AccessTally, access: &Access, fate: &Fate) -> f64 {
        let rates = self.rates;
        let manner = tally.manner;
        let footprint = self.footprints.of(access.mask, access.addresses, manner);
        if let Storage::Global = manner.storage {
            tally.keep_if_worst(access, footprint.sectors, footprint.least_sectors);
        }
        if fate.is_gone() {
            return 0.0;
        }
        let origin = first_address(access.mask, access.addresses) / LINE_BYTES;
        let lines = footprint.lines();
        let counts = &mut tally.counts;
        let mut traffic = self.hierarchy.serve(manner.direction, origin, lines);
        if let Direction::Atomic = manner.direction {
            traffic = Traffic {
                dram_sectors: traffic.dram_sectors,
                ..self.queues.join_global(counts, origin, lines, fate)
            };
        }
        let lookups = f64::from(lines.len() as u32) * rates.lookup_cycles / rates.turn_cycles;
        let turns = lookups.max(footprint.turns.into());
        counts.sectors += f64::from(footprint.sectors);
        counts.least_sectors += f64::from(footprint.least_sectors);
        counts.turns += turns;
        counts.least_turns += f64::from(footprint.least_turns);
        counts.l2_sectors += f64::from(traffic.l2_sectors);
        counts.l2_requests += f64::from(traffic.l2_requests);
        counts.dram_bytes += f64::from(traffic.dram_sectors * SECTOR_BYTES as u32);
        if let Direction::Store = manner.direction {
            return 0.0;
        }
        self.hierarchy.latency(traffic, origin, access.now) + (turns - 1.0) * rates.turn_cycles
    }
}

/// The kind of memory that the first of these lanes goes to, and those that go there too.
#[inline(always)]
pub fn first_storage(
    program: &Program,
    mask: u32,
    addresses: &[u64; LANES],
    fate: &Fate,
) -> (Storage, u32) {
    let storage = storage_of(program, first_address(mask, addresses));
    if fate.has_one_storage {
        return (storage, mask);
    }
    let is_same = |lane: usize| storage_of(program, addresses[lane]) == storage;
    (storage, lanes_where(mask, is_same))
}

#[inline(always)]
fn storage_of(program: &Program, address: u64) -> Storage {
    let Some(region) = program.regions.as_slice().get(pointer::split(address).0) else {
        return Storage::Global;
    };
    match region.space {
        Space::Global => Storage::Global,
        Space::Shared | Space::DynamicShared => Storage::Shared,
        Space::Constant | Space::Text => Storage::Constant,
        Space::Local => Storage::Local,
    }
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
