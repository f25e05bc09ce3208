//! From counts and rates to a time.

use super::{Counts, Direction, InstructionCounts, Occupancy, Rates, Storage, Unit};
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

/// What can set a launch's time.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    /// Issuing instructions.
    Instructions,
    /// Moving sectors through L1 and L2.
    Sectors,
    /// Turns at shared memory's banks.
    SharedMemory,
    /// Bytes past the caches.
    Bandwidth,
    /// Atomics on one address.
    Atomics,
    /// Waiting that the resident warps cannot hide.
    Waiting,
    /// Starting blocks.
    Blocks,
    /// What even an empty launch takes. It is added to the rest.
    Launch,
}

impl Bound {
    /// Those that overlap: all but [`Self::Launch`].
    pub const LIMITS: &[Self] = Self::VARIANTS.split_at(Self::Launch as usize).0;

    pub fn label(self) -> &'static str {
        match self {
            Self::Instructions => "instructions",
            Self::Sectors => "sectors",
            Self::SharedMemory => "shared memory",
            Self::Bandwidth => "memory bandwidth",
            Self::Atomics => "atomics",
            Self::Waiting => "waiting",
            Self::Blocks => "starting blocks",
            Self::Launch => "the launch itself",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The launch itself, the slowest limit, and a little for the others.
    pub nanoseconds: f64,
    /// What each [`Bound`] alone would take.
    times: [f64; Bound::COUNT],
    pub occupancy: Occupancy,
}

impl Estimate {
    /// In nanoseconds, if nothing else took any time.
    pub fn time_of(&self, bound: Bound) -> f64 {
        self.times[bound as usize]
    }

    /// The slowest of [`Bound::LIMITS`].
    pub fn slowest(&self) -> Bound {
        let mut slowest = Bound::Instructions;
        for &bound in Bound::LIMITS {
            if self.time_of(bound) > self.time_of(slowest) {
                slowest = bound;
            }
        }
        slowest
    }

    /// The slowest, unless all the work takes less than an empty launch does.
    pub fn bound_by(&self) -> Bound {
        if self.work() < self.time_of(Bound::Launch) {
            Bound::Launch
        } else {
            self.slowest()
        }
    }

    /// The nanoseconds beyond an empty launch's.
    pub fn work(&self) -> f64 {
        self.nanoseconds - self.time_of(Bound::Launch)
    }
}

/// What instructions ask of each part of the GPU, in the nanoseconds that it would take.
#[derive(Clone, Copy, Default)]
struct Demand {
    issue: f64,
    units: [f64; Unit::COUNT],
    l1: f64,
    shared: f64,
    /// Of the busiest multiprocessor's way to L2, and of L2 itself.
    port: f64,
    l2: f64,
    dram: f64,
    atomics: f64,
    waiting: f64,
}

/// How a launch's work is spread over the GPU.
struct Spread {
    rates: &'static Rates,
    /// The nanoseconds that the busiest multiprocessor takes for one cycle of the launch's work.
    cycle: f64,
    /// Likewise, for one cycle that some warp waits.
    waited_cycle: f64,
}

impl Spread {
    fn of(counts: &Counts) -> Self {
        let rates = counts.gpu.rates();
        let blocks = counts.blocks.max(1);
        let on_busiest = blocks.div_ceil(rates.multiprocessors.into()) as f64;
        let waves = (blocks as f64 / counts.blocks_to_fill() as f64).max(1.0);
        let warps = blocks as f64 * f64::from(counts.warps_per_block().max(1));
        Self {
            rates,
            cycle: on_busiest.max(counts.heaviest_block) / blocks as f64 / rates.cycles_per_ns,
            waited_cycle: waves / warps * counts.unevenness / rates.cycles_per_ns,
        }
    }

    fn add(&self, demand: &mut Demand, counts: &InstructionCounts) {
        let rates = self.rates;
        for (unit, issued) in counts.issued.iter().enumerate() {
            demand.issue += issued * rates.issue_cycles * self.cycle;
            demand.units[unit] += issued * rates.unit_cycles[unit] * self.cycle;
        }
        demand.waiting += counts.waiting * self.waited_cycle;
        demand.shared += counts.other_turns * rates.turn_cycles * self.cycle;
        for access in &counts.accesses {
            let turns = access.turns * rates.turn_cycles * self.cycle;
            match access.storage {
                Storage::Shared => demand.shared += turns,
                _ => demand.l1 += turns,
            }
            let [
                sector_cycles,
                request_cycles,
                sectors_per_ns,
                requests_per_ns,
            ] = match access.direction {
                Direction::Load => [
                    rates.l2_read_sector_cycles,
                    rates.l2_read_request_cycles,
                    rates.l2_read_sectors_per_ns,
                    rates.l2_read_requests_per_ns,
                ],
                Direction::Store | Direction::Atomic => [
                    rates.l2_write_sector_cycles,
                    rates.l2_write_request_cycles,
                    rates.l2_write_sectors_per_ns,
                    rates.l2_write_requests_per_ns,
                ],
            };
            let cycles =
                (access.l2_sectors * sector_cycles).max(access.l2_requests * request_cycles);
            demand.port += cycles * self.cycle;
            demand.l2 +=
                (access.l2_sectors / sectors_per_ns).max(access.l2_requests / requests_per_ns);
            demand.dram += access.dram_bytes / rates.dram_bytes_per_ns;
            demand.atomics += access.hot_atomics * access.hot_atomic_ns;
        }
    }

    fn total(&self, counts: &Counts) -> Demand {
        let mut total = Demand::default();
        for instruction in &counts.instructions {
            self.add(&mut total, instruction);
        }
        total
    }
}

impl Demand {
    /// Its time under each bound. Where a bound has several parts, `whole` says which one is the
    /// busiest, so that the instructions' times add up to the launch's.
    fn times(&self, whole: &Self) -> [f64; Bound::COUNT] {
        let busiest = |parts: fn(&Self) -> [f64; 5]| {
            let of_whole = parts(whole);
            let most = (0..5).max_by(|&a, &b| of_whole[a].total_cmp(&of_whole[b]));
            parts(self)[most.unwrap_or(0)]
        };
        let mut times = [0.0; Bound::COUNT];
        times[Bound::Instructions as usize] =
            busiest(|it| [it.issue, it.units[0], it.units[1], it.units[2], it.units[3]]);
        // Shared memory and L1 take turns at the same banks. Both count for the one that takes
        // more.
        if whole.shared > whole.l1 {
            times[Bound::SharedMemory as usize] = self.shared + self.l1;
            times[Bound::Sectors as usize] = busiest(|it| [it.port, it.l2, 0.0, 0.0, 0.0]);
        } else {
            times[Bound::Sectors as usize] =
                busiest(|it| [it.port, it.l2, it.l1 + it.shared, 0.0, 0.0]);
        }
        times[Bound::Bandwidth as usize] = self.dram;
        times[Bound::Atomics as usize] = self.atomics;
        times[Bound::Waiting as usize] = self.waiting;
        times
    }
}

impl Counts {
    pub fn estimate(&self) -> Estimate {
        let rates = self.gpu.rates();
        let total = Spread::of(self).total(self);
        let mut times = total.times(&total);
        times[Bound::Blocks as usize] = self.blocks as f64 * rates.block_ns;
        // Limits overlap, but not perfectly: they add as the sides of a right triangle do.
        let work = libm::sqrt(times.iter().map(|time| time * time).sum());
        times[Bound::Launch as usize] = rates.launch_ns;
        Estimate {
            nanoseconds: rates.launch_ns + work,
            times,
            occupancy: self.occupancy(),
        }
    }

    /// For each of `instructions`, its nanoseconds under one bound. They add up to the bound's own,
    /// but for [`Bound::Blocks`] and [`Bound::Launch`], which belong to no instruction.
    pub fn times_under(&self, bound: Bound) -> Vec<f64> {
        let times = self.times_by_instruction();
        times.iter().map(|own| own[bound as usize]).collect()
    }

    /// For each of `instructions`, its share of the time that they take together. These add up to
    /// 1. The slower a limit is, the more it counts.
    pub fn shares(&self) -> Vec<f64> {
        let estimate = self.estimate();
        let mut shares = Vec::new();
        for times in self.times_by_instruction() {
            let weighed = times.iter().zip(estimate.times);
            shares.push(weighed.map(|(own, all)| own * all).sum());
        }
        let total: f64 = shares.iter().sum();
        for share in &mut shares {
            *share /= total.max(f64::MIN_POSITIVE);
        }
        shares
    }

    fn times_by_instruction(&self) -> Vec<[f64; Bound::COUNT]> {
        let spread = Spread::of(self);
        let total = spread.total(self);
        let mut times = Vec::new();
        for instruction in &self.instructions {
            let mut own = Demand::default();
            spread.add(&mut own, instruction);
            times.push(own.times(&total));
        }
        times
    }
}
