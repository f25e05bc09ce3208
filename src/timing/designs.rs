//! Four ways to spend eight ALUs on the same warps: spatial and temporal SIMT, with and without scalars.

use super::schedule::{self, Demand, Priority, Resident};
use super::{Issue, Sample, Slot};
use crate::analysis::{Analysis, Rule};

pub const ALUS: usize = 8;
/// The unit that [`Design::ScalarUnit`] has besides.
pub const SCALAR_UNIT: usize = ALUS;
const _: () = assert!(SCALAR_UNIT < schedule::MOST_UNITS);
/// Blocks run in waves of at most this many warps, or of one block.
pub const RESIDENT_WARPS: usize = 32;

/// The events that take energy, each with its weight. An operation in an ALU is the unit.
pub const ENERGY: [(&str, f64); 4] = [
    ("instructions issued", 8.0),
    ("ALU operations", 1.0),
    ("register accesses", 0.5),
    ("ALU cycles, busy or not", 0.25),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Design {
    Spatial,
    ScalarUnit,
    Temporal,
    TemporalScalar,
}

impl Design {
    pub const ALL: [Design; 4] = [
        Design::Spatial,
        Design::ScalarUnit,
        Design::Temporal,
        Design::TemporalScalar,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Spatial => "Spatial",
            Self::ScalarUnit => "Spatial + scalar",
            Self::Temporal => "Temporal",
            Self::TemporalScalar => "Temporal + scalar",
        }
    }

    pub fn is_temporal(self) -> bool {
        matches!(self, Design::Temporal | Design::TemporalScalar)
    }

    pub fn has_scalars(self) -> bool {
        matches!(self, Design::ScalarUnit | Design::TemporalScalar)
    }

    pub fn alus(self) -> usize {
        ALUS + usize::from(self == Design::ScalarUnit)
    }
}

#[derive(Default)]
pub struct Timing {
    pub cycles: u64,
    /// In the order of [`ENERGY`].
    pub events: [u64; 4],
    /// The operations of the scalar unit, if there is one.
    pub scalar_operations: u64,
    /// Those that ran in the cycles asked for, and whether as a scalar.
    pub slots: Vec<(Slot, bool)>,
}

impl Timing {
    pub fn operations(&self) -> u64 {
        self.events[1]
    }

    pub fn alu_cycles(&self) -> u64 {
        self.events[3]
    }

    pub fn energy(&self) -> f64 {
        self.events
            .iter()
            .zip(ENERGY)
            .map(|(&count, (_, weight))| count as f64 * weight)
            .sum()
    }
}

pub fn time(
    design: Design,
    sample: &Sample,
    analysis: &Analysis,
    rule: Rule,
    shown: std::ops::Range<u64>,
) -> Timing {
    let ssa = &analysis.ssa;
    let scalars = analysis.by(rule);
    let lanes = u64::from(sample.job.warp_size);
    let is_scalar =
        |issue: &Issue| design.has_scalars() && scalars.instructions[issue.pc as usize].is_none();
    let demand = |warp: usize, issue: &Issue| {
        let cycles = u64::from(issue.cycles);
        let (unit, length) = match (design.is_temporal(), is_scalar(issue)) {
            (false, false) => (0, cycles * lanes.div_ceil(ALUS as u64)),
            (false, true) => (SCALAR_UNIT, cycles),
            (true, false) => (warp % ALUS, issue.busy_slots),
            (true, true) => (warp % ALUS, cycles),
        };
        Demand {
            unit,
            length,
            latency: 0,
        }
    };
    let mut timing = Timing::default();
    let mut blocks = &sample.blocks[..];
    while let Some(first) = blocks.first() {
        let fitting = blocks
            .iter()
            .take((RESIDENT_WARPS / first.warps.len()).max(1));
        let (wave, later) = blocks.split_at(
            fitting
                .take_while(|block| block.launch == first.launch)
                .count(),
        );
        let mut warps = Vec::new();
        for (index, block) in wave.iter().enumerate() {
            warps.extend(
                block
                    .warps
                    .iter()
                    .map(|issues| Resident::new(index, issues)),
            );
        }
        timing.cycles = schedule::run(warps, timing.cycles, Priority::Oldest, demand, |slot| {
            let issue = slot.issue;
            let is_scalar = is_scalar(&slot.issue);
            let cycles = u64::from(issue.cycles);
            let operations = if is_scalar { cycles } else { issue.busy_slots };
            // A spatial machine reads and writes a register's whole row, whatever the mask.
            let row = if is_scalar || design.is_temporal() {
                operations
            } else {
                cycles * lanes
            };
            let accesses =
                ssa.registers_of(issue.pc)
                    .into_iter()
                    .map(|value| match scalars.values[value] {
                        None if design.has_scalars() => cycles,
                        _ => row,
                    });
            timing.events[0] += 1;
            timing.events[1] += operations;
            timing.events[2] += accesses.sum::<u64>();
            if slot.demand.unit == SCALAR_UNIT {
                timing.scalar_operations += operations;
            }
            if slot.start < shown.end && slot.start + slot.demand.length > shown.start {
                timing.slots.push((slot, is_scalar));
            }
        });
        blocks = later;
    }
    timing.events[3] = timing.cycles * design.alus() as u64;
    timing
}
