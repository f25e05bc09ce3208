//! How many blocks of a launch a multiprocessor holds at once, and what runs out first.

use super::Rates;
use crate::ir::LANES;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

/// A warp's registers come in lots of so many, from one of the multiprocessor's four quarters.
const REGISTER_LOT: u32 = 256;
const QUARTERS: u32 = 4;
const SHARED_LOT: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumCount, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Resource {
    Threads,
    Blocks,
    Registers,
    SharedMemory,
}

impl Resource {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn label(self) -> &'static str {
        match self {
            Self::Threads => "threads",
            Self::Blocks => "blocks",
            Self::Registers => "registers",
            Self::SharedMemory => "shared memory",
        }
    }
}

/// Of one multiprocessor, given enough blocks to fill it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupancy {
    /// At least 1, even if a block does not fit.
    pub blocks: u32,
    pub warps: u32,
    pub most_warps: u32,
    /// The first of those that allow the fewest.
    pub limited_by: Resource,
    /// How many blocks each [`Resource`] allows. `u32::MAX` if a block takes none of it.
    pub allowed: [u32; Resource::COUNT],
}

impl Occupancy {
    /// For blocks of so many threads, registers for each thread, and bytes of shared memory.
    pub fn new(rates: &Rates, threads: u32, registers: u32, shared_bytes: u32) -> Self {
        let warps = threads.div_ceil(LANES as u32).max(1);
        let of_warp = Self::warp_registers(registers);
        let allowed = [
            rates.most_warps / warps,
            rates.most_blocks,
            rates.registers / QUARTERS / of_warp * QUARTERS / warps,
            rates
                .shared_bytes
                .checked_div(Self::block_bytes(rates, shared_bytes))
                .unwrap_or(u32::MAX),
        ];
        let mut limited_by = Resource::Threads;
        for &resource in Resource::ALL {
            if allowed[resource as usize] < allowed[limited_by as usize] {
                limited_by = resource;
            }
        }
        let blocks = allowed[limited_by as usize].max(1);
        Self {
            blocks,
            warps: blocks * warps,
            most_warps: rates.most_warps,
            limited_by,
            allowed,
        }
    }

    /// What a warp is given, if each thread needs so many.
    pub fn warp_registers(registers: u32) -> u32 {
        (registers.clamp(1, 255) * LANES as u32).next_multiple_of(REGISTER_LOT)
    }

    /// What a block is given, if it declares so much shared memory.
    pub fn block_bytes(rates: &Rates, shared_bytes: u32) -> u32 {
        let bytes = shared_bytes.saturating_add(rates.reserved_shared_bytes);
        bytes.div_ceil(SHARED_LOT).saturating_mul(SHARED_LOT)
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from(self.warps) / f64::from(self.most_warps)
    }

    /// If not, the GPU would refuse the launch.
    pub fn block_fits(&self) -> bool {
        !self.allowed.contains(&0)
    }
}
