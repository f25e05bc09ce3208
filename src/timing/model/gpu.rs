//! The GPUs whose time can be estimated, and their rates.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Gpu {
    #[default]
    H200,
    T4,
}

impl Gpu {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// As a scenario spells it.
    pub fn id(self) -> &'static str {
        match self {
            Self::H200 => "h200",
            Self::T4 => "t4",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|gpu| gpu.id() == id)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::H200 => "H200",
            Self::T4 => "T4",
        }
    }

    /// As it stands in a sentence.
    pub fn with_article(self) -> &'static str {
        match self {
            Self::H200 => "an H200",
            Self::T4 => "a T4",
        }
    }

    /// Otherwise its rates are published figures, and its estimates have never been checked.
    pub fn is_measured(self) -> bool {
        self == Self::H200
    }

    pub const fn rates(self) -> &'static Rates {
        match self {
            Self::H200 => &H200,
            Self::T4 => &T4,
        }
    }
}

/// The part of a multiprocessor that carries out an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Unit {
    /// `float` arithmetic, and whatever else is limited only by being issued.
    General,
    /// Integer additions, logic and comparisons.
    Integer,
    Double,
    /// Reciprocals, roots, fast `exp` and `sin`, and conversions.
    Special,
}

/// The way that a copy takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    WithinDevice,
    Pinned,
    /// To or from the host's ordinary memory.
    Pageable,
}

/// A `_cycles` is of one multiprocessor. A `_per_ns` is of the whole GPU.
#[derive(Debug, Serialize)]
pub struct Rates {
    pub multiprocessors: u32,
    /// What one multiprocessor holds at once.
    pub most_warps: u32,
    pub most_blocks: u32,
    pub registers: u32,
    pub shared_bytes: u32,
    pub reserved_shared_bytes: u32,
    /// With shared memory, which is a part of it.
    pub l1_bytes: u32,
    pub l2_bytes: u32,

    pub cycles_per_ns: f64,
    /// Of the shortest launch that does anything.
    pub launch_ns: f64,
    pub block_ns: f64,
    /// Issuing any instruction of a warp.
    pub issue_cycles: f64,
    /// What it then takes of its [`Unit`].
    pub unit_cycles: [f64; Unit::COUNT],
    /// A turn at the banks of shared memory and L1.
    pub turn_cycles: f64,
    /// Looking for one line in L1.
    pub lookup_cycles: f64,
    /// Each address that a warp reads in constant memory.
    pub constant_cycles: f64,
    /// On the way to L2. A request is for one line.
    pub l2_read_sector_cycles: f64,
    pub l2_read_request_cycles: f64,
    pub l2_write_sector_cycles: f64,
    pub l2_write_request_cycles: f64,
    pub l2_read_sectors_per_ns: f64,
    pub l2_read_requests_per_ns: f64,
    pub l2_write_sectors_per_ns: f64,
    pub l2_write_requests_per_ns: f64,
    pub dram_bytes_per_ns: f64,
    /// One atomic after another on the same part of L2, and one on floats at the same address.
    pub atomic_ns: f64,
    pub float_atomic_ns: f64,
    /// Shared memory adds floats by trying until no other lane comes between. This is one try.
    pub shared_float_atomic_turns: f64,
    pub shared_float_atomic_latency: f64,

    /// How many cycles a warp waits for each of these.
    pub shared_latency: f64,
    pub l1_latency: f64,
    pub l2_latency: f64,
    pub dram_latency: f64,

    /// What even the shortest copy takes.
    pub copy_ns: f64,
    pub pinned_bytes_per_ns: f64,
    pub pageable_bytes_per_ns: f64,
}

impl Rates {
    /// In nanoseconds.
    pub fn copy_time(&self, bytes: u64, route: Route) -> u64 {
        let bytes_per_ns = match route {
            // Each byte is read, and then written.
            Route::WithinDevice => self.dram_bytes_per_ns / 2.0,
            Route::Pinned => self.pinned_bytes_per_ns,
            Route::Pageable => self.pageable_bytes_per_ns,
        };
        (self.copy_ns + bytes as f64 / bytes_per_ns) as u64
    }

    /// Of `cudaMemset`, in nanoseconds.
    pub fn set_time(&self, bytes: u64) -> u64 {
        (self.copy_ns + bytes as f64 / self.dram_bytes_per_ns) as u64
    }
}

/// From `tests/hardware/rates/`, but for `l1_bytes`, which is NVIDIA's figure.
const H200: Rates = Rates {
    multiprocessors: 132,
    most_warps: 64,
    most_blocks: 32,
    registers: 65_536,
    shared_bytes: 233_472,
    reserved_shared_bytes: 1024,
    l1_bytes: 256 << 10,
    l2_bytes: 60 << 20,
    cycles_per_ns: 1.98,
    launch_ns: 1540.0,
    block_ns: 0.6,
    issue_cycles: 0.25,
    unit_cycles: [0.25, 0.5, 0.5, 2.0],
    turn_cycles: 1.0,
    lookup_cycles: 0.27,
    constant_cycles: 2.0,
    l2_read_sector_cycles: 0.27,
    l2_read_request_cycles: 1.0,
    l2_write_sector_cycles: 1.0,
    l2_write_request_cycles: 2.0,
    l2_read_sectors_per_ns: 287.0,
    l2_read_requests_per_ns: 159.0,
    l2_write_sectors_per_ns: 118.0,
    l2_write_requests_per_ns: 76.0,
    dram_bytes_per_ns: 4680.0,
    atomic_ns: 0.73,
    float_atomic_ns: 1.76,
    shared_float_atomic_turns: 3.0,
    shared_float_atomic_latency: 96.0,
    shared_latency: 24.0,
    l1_latency: 32.0,
    l2_latency: 281.0,
    dram_latency: 684.0,
    copy_ns: 2360.0,
    pinned_bytes_per_ns: 49.0,
    pageable_bytes_per_ns: 6.8,
};

/// The cycles of all of a T4's multiprocessors, as a share of an H200's.
const T4_SHARE: f64 = 40.0 * 1.59 / (H200.multiprocessors as f64 * H200.cycles_per_ns);

/// From NVIDIA's tuning guide for Turing, and the T4's published specifications. What they leave
/// out is taken to be as on an H200, and L2 to keep up with the multiprocessors as it does there.
const T4: Rates = Rates {
    multiprocessors: 40,
    most_warps: 32,
    most_blocks: 16,
    shared_bytes: 64 << 10,
    reserved_shared_bytes: 0,
    l1_bytes: 96 << 10,
    l2_bytes: 4 << 20,
    cycles_per_ns: 1.59,
    // A multiprocessor has 64 lanes for floats, 64 for integers, 2 for doubles, 16 special ones,
    // and 16 for loads and stores.
    unit_cycles: [0.5, 0.5, 16.0, 2.0],
    turn_cycles: 2.0,
    l2_read_sectors_per_ns: T4_SHARE * H200.l2_read_sectors_per_ns,
    l2_read_requests_per_ns: T4_SHARE * H200.l2_read_requests_per_ns,
    l2_write_sectors_per_ns: T4_SHARE * H200.l2_write_sectors_per_ns,
    l2_write_requests_per_ns: T4_SHARE * H200.l2_write_requests_per_ns,
    dram_bytes_per_ns: 320.0,
    // 16 lanes of PCIe 3.0.
    pinned_bytes_per_ns: 15.75,
    ..H200
};
