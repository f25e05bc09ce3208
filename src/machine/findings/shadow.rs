//! For each cell of a region, the accesses that a later one could race with.
//!
//! A cell keeps two of each kind: the latest, and an earlier one that is not ordered before it,
//! from as far away as there is. Whoever comes next can be ordered after both only by a partial
//! `__syncwarp` or a publication, so little is missed, and nothing is ever made up.

use super::order::{AccessOrder, Horizon, Stamp};
use crate::ir::{LANES, has_lane, lanes_of};
use crate::machine::memory::Reach;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AccessKind {
    Read,
    Write,
    Atomic,
}

impl AccessKind {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Read => "reads",
            Self::Write => "writes",
            Self::Atomic => "updates",
        }
    }
}

/// The accesses of one kind. The lists grow only as far as they are needed.
#[derive(Debug, Default)]
struct Plane {
    latest: Vec<Stamp>,
    other: Vec<Stamp>,
    newest: Stamp,
}

#[derive(Debug)]
pub struct Shadow {
    /// A cell is 2ⁿ bytes: the size of the smallest access so far.
    cell_shift: u32,
    pub bytes: u32,
    planes: [Plane; 3],
}

/// The lanes that race with earlier accesses of one kind, and the first such pair.
#[derive(Clone, Copy, Default)]
pub struct Clash {
    pub lanes: u32,
    pub lane: usize,
    pub earlier: Stamp,
    /// How far into that lane's access the cell starts.
    pub offset: u32,
}

/// One instruction's accesses to a region.
pub struct Probe<'a> {
    pub reach: &'a Reach<'a>,
    pub order: &'a AccessOrder,
    pub horizon: Horizon,
    /// Of lane 0.
    pub stamp: Stamp,
}

impl Default for Shadow {
    fn default() -> Self {
        Self {
            cell_shift: 3,
            bytes: 0,
            planes: Default::default(),
        }
    }
}

impl Shadow {
    /// How many accesses it has room for.
    pub fn stamps(&self) -> u64 {
        let of_plane = |plane: &Plane| (plane.latest.len() + plane.other.len()) as u64;
        self.planes.iter().map(of_plane).sum()
    }

    /// Notes the accesses of `recorded`, and gives for each [`AccessKind`] the earlier ones that
    /// they race with. Two writes race only where the later is among those that `changed` memory.
    pub fn probe(
        &mut self,
        probe: &Probe,
        kind: AccessKind,
        recorded: u32,
        changed: u32,
    ) -> [Clash; 3] {
        let mut clashes = [Clash::default(); 3];
        let reach = probe.reach;
        if reach.size < 1 << self.cell_shift {
            self.split_cells(reach.size.trailing_zeros());
        }
        let shift = self.cell_shift;
        let [reads, writes, atomics] = &mut self.planes;
        for part in 0..reach.size >> shift {
            let cells = LaneCells {
                offsets: reach.offsets,
                shift,
                part,
                count: (self.bytes >> shift) as usize,
            };
            if matches!(kind, AccessKind::Write) {
                reads.check(probe, cells, &mut clashes[AccessKind::Read as usize]);
                atomics.check(probe, cells, &mut clashes[AccessKind::Atomic as usize]);
                writes.record(
                    probe,
                    cells,
                    recorded,
                    changed,
                    &mut clashes[AccessKind::Write as usize],
                );
            } else {
                writes.check(probe, cells, &mut clashes[AccessKind::Write as usize]);
                let own = if matches!(kind, AccessKind::Read) {
                    &mut *reads
                } else {
                    &mut *atomics
                };
                own.record(probe, cells, recorded, 0, &mut Clash::default());
            }
        }
        clashes
    }

    #[cold]
    fn split_cells(&mut self, shift: u32) {
        let finer = self.cell_shift - shift;
        for plane in &mut self.planes {
            for stamps in [&mut plane.latest, &mut plane.other] {
                *stamps = (0..stamps.len() << finer)
                    .map(|cell| stamps[cell >> finer])
                    .collect();
            }
        }
        self.cell_shift = shift;
    }
}

/// The `part`th cell of each lane's access.
#[derive(Clone, Copy)]
struct LaneCells<'a> {
    offsets: &'a [u32; LANES],
    shift: u32,
    part: u32,
    /// How many the region has.
    count: usize,
}

impl LaneCells<'_> {
    #[inline(always)]
    fn of(self, lane: usize) -> usize {
        ((self.offsets[lane] >> self.shift) + self.part) as usize
    }
}

impl Plane {
    #[inline(always)]
    fn check(&self, probe: &Probe, cells: LaneCells, clash: &mut Clash) {
        if self.newest >= probe.horizon.oldest {
            check(&self.latest, probe, cells, clash);
            check(&self.other, probe, cells, clash);
        }
    }

    /// The lanes of `checked` are first checked against this plane, so also against each other.
    fn record(
        &mut self,
        probe: &Probe,
        cells: LaneCells,
        lanes: u32,
        checked: u32,
        clash: &mut Clash,
    ) {
        let horizon = probe.horizon;
        let stamp = probe.stamp;
        let first_thread = probe.reach.first_thread;
        let mut latests = &mut self.latest[..];
        let mut others = &mut self.other[..];
        self.newest = stamp;
        for lane in lanes_of(lanes) {
            let cell = cells.of(lane);
            let thread = first_thread + lane as u32;
            if cell >= latests.len() {
                latests = grow(&mut self.latest, cell, cells.count);
            }
            let Some(slot) = latests.get_mut(cell) else {
                continue;
            };
            let latest = *slot;
            let is_checked = has_lane(checked, lane);
            *slot = stamp + lane as u64;
            if is_checked && cell < others.len() && !horizon.settles(others[cell], thread) {
                clash.consider(probe, cells, others[cell], lane);
            }
            if horizon.settles(latest, thread) {
                continue;
            }
            if is_checked {
                clash.consider(probe, cells, latest, lane);
            }
            if cell >= others.len() {
                others = grow(&mut self.other, cell, cells.count);
            }
            let Some(other) = others.get_mut(cell) else {
                continue;
            };
            if horizon.settles(*other, thread)
                || horizon.shares_warp(*other, thread)
                    && (*other < horizon.last_sync || !horizon.shares_warp(latest, thread))
            {
                *other = latest;
            }
        }
    }
}

fn check(stamps: &[Stamp], probe: &Probe, cells: LaneCells, clash: &mut Clash) {
    let horizon = probe.horizon;
    let first_thread = probe.reach.first_thread;
    for lane in lanes_of(if stamps.is_empty() {
        0
    } else {
        probe.reach.lanes
    }) {
        let cell = cells.of(lane);
        if cell < stamps.len() && !horizon.settles(stamps[cell], first_thread + lane as u32) {
            clash.consider(probe, cells, stamps[cell], lane);
        }
    }
}

impl Clash {
    fn consider(&mut self, probe: &Probe, cells: LaneCells, earlier: Stamp, lane: usize) {
        if !probe
            .order
            .orders(earlier, probe.reach.first_thread + lane as u32)
        {
            if self.lanes == 0 {
                self.lane = lane;
                self.earlier = earlier;
                self.offset = cells.part << cells.shift;
            }
            self.lanes |= 1 << lane;
        }
    }
}

/// Makes room for `cell`. Where memory has run out, the access goes unchecked, and the run goes on.
#[cold]
fn grow(stamps: &mut Vec<Stamp>, cell: usize, most: usize) -> &mut [Stamp] {
    let length = (cell + 1).next_power_of_two().max(256).min(most);
    if stamps.try_reserve_exact(length - stamps.len()).is_ok() {
        stamps.resize(length, 0);
    }
    stamps
}
