//! For one region, the accesses that a later one could race with.

use super::order::{AccessOrder, Horizon, Stamp};
use super::plane::{LaneCells, Plane};
use crate::machine::PAGE_BYTES;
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

impl Probe<'_> {
    #[inline(always)]
    pub fn thread(&self, lane: usize) -> u32 {
        self.reach.first_thread + lane as u32
    }
}

impl Default for Shadow {
    fn default() -> Self {
        Self {
            cell_shift: 3,
            bytes: 0,
            planes: [AccessKind::Read, AccessKind::Write, AccessKind::Atomic].map(Plane::new),
        }
    }
}

impl Shadow {
    /// How many accesses it would keep, with one in each cell.
    pub fn stamps(&self) -> u64 {
        let pages: usize = self.planes.iter().map(Plane::pages).sum();
        (pages * (PAGE_BYTES >> self.cell_shift)) as u64
    }

    /// Notes the accesses, and gives for each [`AccessKind`] the earlier ones that they race
    /// with, if it came to cells. Two writes race only where the later `changed` memory.
    #[inline(always)]
    pub fn probe(&mut self, probe: &Probe, kind: AccessKind, changed: u32) -> Option<[Clash; 3]> {
        let size = probe.reach.size;
        if size < 1 << self.cell_shift {
            self.split_cells(size.trailing_zeros());
        }
        let [reads, writes, atomics] = &self.planes;
        let is_write = matches!(kind, AccessKind::Write);
        let unchecked = if is_write {
            [reads.check_sweeps(probe), 0, atomics.check_sweeps(probe)]
        } else {
            [0, writes.check_sweeps(probe), 0]
        };
        let own = &mut self.planes[kind as usize];
        own.cover(self.bytes);
        let unrecorded = own.record_sweeps(probe, is_write, self.cell_shift);
        if unchecked[0] | unchecked[1] | unchecked[2] | unrecorded == 0 {
            return None;
        }
        Some(self.probe_cells(probe, kind, changed, unchecked, unrecorded))
    }

    #[inline(never)]
    fn probe_cells(
        &mut self,
        probe: &Probe,
        kind: AccessKind,
        changed: u32,
        unchecked: [u32; 3],
        unrecorded: u32,
    ) -> [Clash; 3] {
        let shift = self.cell_shift;
        let mut clashes = [Clash::default(); 3];
        for part in 0..probe.reach.size >> shift {
            let cells = LaneCells { shift, part };
            for (earlier, &lanes) in unchecked.iter().enumerate() {
                if lanes != 0 {
                    self.planes[earlier].check_cells(probe, lanes, cells, &mut clashes[earlier]);
                }
            }
            let clash = &mut clashes[kind as usize];
            self.planes[kind as usize].record_cells(probe, unrecorded, changed, cells, clash);
        }
        clashes
    }

    #[cold]
    fn split_cells(&mut self, shift: u32) {
        for plane in &mut self.planes {
            plane.split_cells(self.cell_shift - shift);
        }
        self.cell_shift = shift;
    }
}

impl Clash {
    pub fn consider(&mut self, probe: &Probe, cells: LaneCells, earlier: Stamp, lane: usize) {
        if !probe.order.orders(earlier, probe.thread(lane)) {
            if self.lanes == 0 {
                self.lane = lane;
                self.earlier = earlier;
                self.offset = cells.part << cells.shift;
            }
            self.lanes |= 1 << lane;
        }
    }
}
