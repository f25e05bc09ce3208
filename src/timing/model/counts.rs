//! What a launch would do on a GPU, after nvcc. An event that nvcc removes only from some of an
//! unrolled loop's rounds counts in part, so these are not whole numbers.

use super::{Gpu, Occupancy, Unit};
use crate::ir::{LANES, Op, Pc};
use crate::machine::WarpId;
use crate::timing::memory::{Pattern, SECTOR_BYTES};
use strum::EnumCount;

#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    /// Hits in its caches, and so waits, are among the counts.
    pub gpu: Gpu,
    /// An index into the program's kernels.
    pub kernel: usize,
    pub blocks: u64,
    pub block_threads: u32,
    /// Of a block, static and dynamic.
    pub shared_bytes: u32,
    /// Of a thread, estimated.
    pub registers: u32,
    /// If not, the kernel is too long to work out what nvcc would leave, and counts as written.
    pub is_optimised: bool,
    /// Those that ran, in the order of the code.
    pub instructions: Vec<InstructionCounts>,
    /// The steps of the busiest block, over those of the average one.
    pub heaviest_block: f64,
    /// How much longer the warps wait than if all waited equally long.
    pub unevenness: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InstructionCounts {
    pub pc: Pc,
    /// By warps, of the code as written.
    pub executions: u64,
    /// Summed over those.
    pub active_lanes: u64,
    /// How often it parted a warp's lanes.
    pub splits: u64,
    /// It is a branch so short that nvcc would have every lane run both sides, and not jump.
    pub is_predicated: bool,
    /// Warp instructions, for each [`Unit`]. What is moved out of a loop counts at the loop's
    /// start, and the sides of a predicated branch count at the branch.
    pub issued: [f64; Unit::COUNT],
    /// Turns at the banks that are no access's: those of shuffles.
    pub other_turns: f64,
    /// The cycles from its start to that of the warp's next instruction, summed over warps.
    pub waiting: f64,
    /// One for each kind of memory that it reached. So nearly always one, or none.
    pub accesses: Vec<AccessCounts>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Storage {
    Global,
    Shared,
    Constant,
    /// A thread's own arrays, where they cannot be kept in registers.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Load,
    Store,
    Atomic,
}

impl Direction {
    /// Of an access.
    pub(super) fn of(op: &Op) -> Self {
        match op {
            _ if op.is_load() => Self::Load,
            _ if op.is_store() => Self::Store,
            _ => Self::Atomic,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct AccessCounts {
    pub storage: Storage,
    pub direction: Direction,
    /// The share of the executions that nvcc leaves, from 0 to 1. The rest of these count only
    /// those.
    pub survives: f64,
    /// Of global and local memory.
    pub sectors: f64,
    /// The fewest that could hold the same distinct bytes.
    pub least_sectors: f64,
    /// At the banks, which shared memory and L1 have in common. Of constant memory, addresses.
    pub turns: f64,
    pub least_turns: f64,
    /// The sectors that L1 lacks or passes on, and the lines of 128 bytes that they lie in.
    pub l2_sectors: f64,
    pub l2_requests: f64,
    pub dram_bytes: f64,
    /// Its part of the atomics that queue at the launch's busiest address, and what each takes.
    pub hot_atomics: f64,
    pub hot_atomic_ns: f64,
    /// The turns, among `turns`, of lanes that queue at one address in shared memory.
    pub queued_turns: f64,
    /// For global and shared memory.
    pub worst: Option<Box<WorstAccess>>,
}

/// The first execution of those that waste the most or, if none wastes any, that cost the most.
#[derive(Clone, Debug, PartialEq)]
pub struct WorstAccess {
    pub warp: WarpId,
    /// Counted as a finding's is.
    pub tick: u64,
    pub pattern: Pattern,
    /// Its sectors or turns, and the fewest that could carry as much.
    pub cost: u32,
    pub least: u32,
}

impl Counts {
    pub fn occupancy(&self) -> Occupancy {
        let rates = self.gpu.rates();
        Occupancy::new(rates, self.block_threads, self.registers, self.shared_bytes)
    }

    pub fn warps_per_block(&self) -> u32 {
        self.block_threads.div_ceil(LANES as u32)
    }

    /// How many blocks the whole GPU holds at once.
    pub fn blocks_to_fill(&self) -> u64 {
        u64::from(self.occupancy().blocks * self.gpu.rates().multiprocessors)
    }

    pub fn blocks_at_once(&self) -> u64 {
        self.blocks.min(self.blocks_to_fill())
    }

    pub fn accesses(&self) -> impl Iterator<Item = &AccessCounts> {
        self.instructions.iter().flat_map(|it| &it.accesses)
    }

    /// Of global memory, as Nsight Compute counts them.
    pub fn sectors(&self, direction: Direction) -> u64 {
        self.total(Storage::Global, direction, |access| access.sectors)
    }

    /// Of shared memory, likewise.
    pub fn shared_turns(&self, direction: Direction) -> u64 {
        self.total(Storage::Shared, direction, |access| access.turns)
    }

    pub fn dram_bytes(&self) -> u64 {
        let bytes: f64 = self.accesses().map(|access| access.dram_bytes).sum();
        bytes.round() as u64
    }

    /// Warp instructions, after nvcc.
    pub fn issued(&self) -> u64 {
        let issued: f64 = self.instructions.iter().flat_map(|it| it.issued).sum();
        issued.round() as u64
    }

    fn total(&self, storage: Storage, direction: Direction, of: fn(&AccessCounts) -> f64) -> u64 {
        let mut total = 0.0;
        for access in self.accesses() {
            if access.storage == storage && access.direction == direction {
                total += of(access);
            }
        }
        total.round() as u64
    }
}

impl AccessCounts {
    /// As if the lanes' addresses had been neighbours: no sector is wasted, and no bank is shared.
    pub fn make_ideal(&mut self) {
        const SECTORS_PER_LINE: f64 = 4.0;
        if self.sectors > self.least_sectors {
            self.sectors = self.least_sectors;
            self.l2_sectors = self.l2_sectors.min(self.sectors);
            self.l2_requests = self.l2_requests.min(self.l2_sectors / SECTORS_PER_LINE);
            self.dram_bytes = self.dram_bytes.min(self.sectors * SECTOR_BYTES as f64);
        }
        self.turns = self.turns.min(self.least_turns + self.queued_turns);
    }

    /// As if no two atomics had met at one address.
    pub fn spread_atomics(&mut self) {
        self.hot_atomics = 0.0;
        self.l2_sectors = self.l2_sectors.min(self.sectors);
        self.l2_requests = self.l2_requests.min(self.sectors);
        self.turns -= std::mem::take(&mut self.queued_turns);
    }
}
