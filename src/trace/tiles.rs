//! What each part of the followed launch's grid did. A large grid has several blocks in a tile.

use crate::machine::{Dim3, Finding};
use serde::{Deserialize, Serialize};

const MOST_TILES: u64 = 1024;
/// Only so many findings are looked at after each block.
const WATCHED_FINDINGS: usize = 32;

/// How a grid is cut into tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tiling {
    pub grid: [u32; 3],
    /// The blocks of one tile, along each axis.
    pub span: [u32; 3],
}

impl Tiling {
    fn new(grid: Dim3) -> Self {
        let mut tiling = Self {
            grid: grid.0,
            span: [1; 3],
        };
        while Dim3(tiling.counts()).count() > MOST_TILES {
            let counts = tiling.counts();
            let longest = (0..3).max_by_key(|&axis| counts[axis]).unwrap_or(0);
            tiling.span[longest] *= 2;
        }
        tiling
    }

    /// The tiles along each axis.
    pub fn counts(&self) -> [u32; 3] {
        std::array::from_fn(|axis| self.grid[axis].div_ceil(self.span[axis].max(1)))
    }

    pub fn tile_of(&self, block: u32) -> usize {
        let [x, y, z] = Dim3(self.grid).coordinates(block);
        let [across, down, _] = self.counts();
        let row = z / self.span[2] * down + y / self.span[1];
        (row * across + x / self.span[0]) as usize
    }

    /// A tile's first block and its last.
    pub fn corners(&self, tile: usize) -> [u32; 2] {
        let at = Dim3(self.counts()).coordinates(tile as u32);
        let first: [u32; 3] = std::array::from_fn(|axis| at[axis] * self.span[axis]);
        let last =
            std::array::from_fn(|axis| (first[axis] + self.span[axis]).min(self.grid[axis]) - 1);
        [first, last].map(|[x, y, z]| (z * self.grid[1] + y) * self.grid[0] + x)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    pub slots: u64,
    /// Without those of absent lanes, which every block has alike.
    pub idle_slots: u64,
    /// The block with the most idle slots, and they. Nothing if no block ran.
    pub idlest: Option<(u32, u64)>,
    /// The first block with a finding.
    pub faulty: Option<u32>,
}

#[derive(Debug)]
pub struct Tiles {
    pub launch: u32,
    pub tiling: Tiling,
    pub list: Vec<Tile>,
    /// How often the findings had happened, after the last block.
    faults: u64,
}

impl Tiles {
    pub(super) fn new(launch: u32, grid: Dim3) -> Self {
        let tiling = Tiling::new(grid);
        Self {
            launch,
            tiling,
            list: vec![Tile::default(); Dim3(tiling.counts()).count() as usize],
            faults: 0,
        }
    }

    /// A block of any launch has ended.
    pub(super) fn note(
        &mut self,
        (launch, block): (u32, u32),
        slots: u64,
        idle_slots: u64,
        findings: &[Finding],
    ) {
        let watched = findings.iter().take(WATCHED_FINDINGS);
        let faults = watched.map(|finding| finding.count).sum();
        let is_faulty = faults > std::mem::replace(&mut self.faults, faults);
        if launch != self.launch {
            return;
        }
        let tile = &mut self.list[self.tiling.tile_of(block)];
        tile.slots = tile.slots.saturating_add(slots);
        tile.idle_slots = tile.idle_slots.saturating_add(idle_slots);
        if tile.idlest.is_none_or(|(_, most)| idle_slots > most) {
            tile.idlest = Some((block, idle_slots));
        }
        if is_faulty {
            tile.faulty.get_or_insert(block);
        }
    }

    /// Adds what only the whole run tells, such as the earlier side of a race.
    pub(super) fn close(&mut self, findings: &[Finding]) {
        for finding in findings {
            let sides = finding.accesses.iter().map(|access| access.warp);
            for warp in sides.chain([finding.warp]) {
                if warp.launch == self.launch {
                    let tile = &mut self.list[self.tiling.tile_of(warp.block)];
                    tile.faulty.get_or_insert(warp.block);
                }
            }
        }
    }
}
