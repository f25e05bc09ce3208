//! The few numbers that sum up a launch, or several.

use super::LaunchProfile;
use crate::timing::model::{Bound, Direction, Storage};
use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub launches: u64,
    pub nanoseconds: f64,
    pub load_sectors: u64,
    pub store_sectors: u64,
    pub atomic_sectors: u64,
    pub shared_load_turns: u64,
    pub shared_store_turns: u64,
    pub shared_atomic_turns: u64,
    /// Of warps, after nvcc.
    pub instructions: u64,
    /// Those of them that compute in `double`, or convert for it.
    pub double_instructions: u64,
    pub dram_bytes: u64,
    /// Of threads, in global memory.
    pub global_atomics: u64,
    pub blocks: u64,
    /// The sectors and turns that are not needed to carry the data.
    pub wasted_sectors: u64,
    pub wasted_turns: u64,
    /// Of the slowest launch: how many get a block, and the most warps that one of them holds.
    pub multiprocessors: u64,
    pub resident_warps: u64,
    slowest: f64,
    double_nanoseconds: f64,
    times: [f64; Bound::COUNT],
}

impl Figures {
    pub fn sectors(&self) -> u64 {
        self.load_sectors + self.store_sectors + self.atomic_sectors
    }

    pub fn turns(&self) -> u64 {
        self.shared_load_turns + self.shared_store_turns + self.shared_atomic_turns
    }

    /// In nanoseconds, if nothing else took any time.
    pub fn time_of(&self, bound: Bound) -> f64 {
        self.times[bound as usize]
    }

    /// The nanoseconds beyond those of empty launches.
    pub fn work(&self) -> f64 {
        self.nanoseconds - self.time_of(Bound::Launch)
    }

    /// Most of the time under [`Bound::Instructions`] is that of `double_instructions`.
    pub fn is_held_by_doubles(&self) -> bool {
        self.double_nanoseconds > self.time_of(Bound::Instructions) / 2.0
    }

    /// As if `other` ran afterwards.
    pub fn add(&mut self, other: &Self) {
        self.launches += other.launches;
        self.nanoseconds += other.nanoseconds;
        self.load_sectors += other.load_sectors;
        self.store_sectors += other.store_sectors;
        self.atomic_sectors += other.atomic_sectors;
        self.shared_load_turns += other.shared_load_turns;
        self.shared_store_turns += other.shared_store_turns;
        self.shared_atomic_turns += other.shared_atomic_turns;
        self.instructions = self.instructions.saturating_add(other.instructions);
        self.double_instructions = self
            .double_instructions
            .saturating_add(other.double_instructions);
        self.double_nanoseconds += other.double_nanoseconds;
        self.dram_bytes += other.dram_bytes;
        self.global_atomics += other.global_atomics;
        self.blocks += other.blocks;
        self.wasted_sectors += other.wasted_sectors;
        self.wasted_turns += other.wasted_turns;
        if other.slowest > self.slowest {
            self.slowest = other.slowest;
            self.multiprocessors = other.multiprocessors;
            self.resident_warps = other.resident_warps;
        }
        for (time, more) in self.times.iter_mut().zip(other.times) {
            *time += more;
        }
    }
}

impl LaunchProfile {
    pub fn figures(&self) -> Figures {
        let counts = &self.counts;
        let mut global_atomics = 0;
        for instruction in &counts.instructions {
            let mut accesses = instruction.accesses.iter();
            if accesses.any(|it| it.storage == Storage::Global && it.direction == Direction::Atomic)
            {
                global_atomics += instruction.active_lanes;
            }
        }
        let mut wasted_sectors = 0.0;
        let mut wasted_turns = 0.0;
        for access in counts.accesses() {
            match access.storage {
                Storage::Global => wasted_sectors += access.sectors - access.least_sectors,
                Storage::Shared => wasted_turns += access.turns - access.least_turns,
                Storage::Constant | Storage::Local => {}
            }
        }
        let (double_instructions, double_nanoseconds) = self.doubles();
        Figures {
            launches: 1,
            nanoseconds: self.estimate.nanoseconds,
            load_sectors: counts.sectors(Direction::Load),
            store_sectors: counts.sectors(Direction::Store),
            atomic_sectors: counts.sectors(Direction::Atomic),
            shared_load_turns: counts.shared_turns(Direction::Load),
            shared_store_turns: counts.shared_turns(Direction::Store),
            shared_atomic_turns: counts.shared_turns(Direction::Atomic),
            instructions: counts.issued(),
            double_instructions,
            double_nanoseconds,
            dram_bytes: counts.dram_bytes(),
            global_atomics,
            blocks: counts.blocks,
            wasted_sectors: wasted_sectors.round() as u64,
            wasted_turns: wasted_turns.round() as u64,
            multiprocessors: self.busy_multiprocessors(),
            resident_warps: self.resident_warps(),
            slowest: self.estimate.nanoseconds,
            times: std::array::from_fn(|bound| self.estimate.time_of(Bound::VARIANTS[bound])),
        }
    }
}
