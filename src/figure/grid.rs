//! The followed launch's grid, as a map of blocks.

use crate::machine::{Dim3, WarpId};
use crate::trace::{Moment, Tiling};
use crate::words::{count, grouped, percent};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GridView {
    pub followed: WarpId,
    /// "4 × 4 blocks".
    pub about: String,
    pub tiling: Tiling,
    /// Along x first, then y, then z.
    pub tiles: Vec<GridTile>,
}

/// One block or, in a large grid, several.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridTile {
    /// The one to follow: the first with a finding, or else the idlest.
    pub block: u32,
    /// Without absent lanes. Nothing while a question is open, or if it took no cycle.
    pub idle_percent: Option<u8>,
    pub has_finding: bool,
    /// It has not run yet.
    pub is_ahead: bool,
}

impl GridView {
    pub fn new(moment: &Moment, is_veiled: bool) -> Self {
        let trace = &moment.trace;
        let tiling = trace.tiles.tiling;
        let followed = trace.followed;
        let mut tiles = Vec::new();
        for (index, tile) in trace.tiles.list.iter().enumerate() {
            let [first, _] = tiling.corners(index);
            let faulty = tile
                .faulty
                .filter(|&block| !is_veiled || block < followed.block);
            let idlest = tile.idlest.filter(|_| !is_veiled).map(|idlest| idlest.0);
            let is_told = !is_veiled && tile.slots > 0;
            tiles.push(GridTile {
                block: faulty.or(idlest).unwrap_or(first),
                idle_percent: is_told.then(|| percent(tile.idle_slots, tile.slots) as u8),
                has_finding: faulty.is_some(),
                is_ahead: first > followed.block && !moment.is_last() || tile.idlest.is_none(),
            });
        }
        Self {
            followed,
            about: blocks(tiling.grid),
            tiling,
            tiles,
        }
    }

    pub fn block_count(&self) -> u64 {
        Dim3(self.tiling.grid).count()
    }

    /// "16 × 8 blocks", where a tile is more than one.
    pub fn tile_size(&self) -> Option<String> {
        (self.tiling.span != [1; 3]).then(|| blocks(self.tiling.span))
    }

    pub fn followed_tile(&self) -> usize {
        self.tiling.tile_of(self.followed.block)
    }

    /// The warp to follow in a tile: the one at the same place in its block.
    pub fn warp_in(&self, tile: usize) -> Option<WarpId> {
        let block = self.tiles.get(tile)?.block;
        Some(WarpId {
            block,
            ..self.followed
        })
    }

    /// A few words on a tile, for a tooltip.
    pub fn tip(&self, index: usize) -> Option<String> {
        let tile = self.tiles.get(index)?;
        let grid = Dim3(self.tiling.grid);
        let mut tip = match self.tiling.corners(index) {
            [first, last] if first == last => format!("Block {}", grid.name_of(first)),
            [first, last] => format!("Blocks {} to {}", grid.name_of(first), grid.name_of(last)),
        };
        let mut facts = Vec::from_iter(tile.idle_percent.map(|idle| format!("{idle}% idle")));
        facts.extend(tile.has_finding.then(|| "a finding".into()));
        facts.extend(tile.is_ahead.then(|| "not yet run".into()));
        if !facts.is_empty() {
            tip += &format!(": {}", facts.join(", "));
        }
        Some(tip)
    }

    /// In words, for a screen reader.
    pub fn description(&self) -> String {
        let grid = Dim3(self.tiling.grid);
        let mut text = format!(
            "A grid of {}, in which block {} is followed.",
            self.about,
            grid.name_of(self.followed.block)
        );
        let shares = || self.tiles.iter().filter_map(|tile| tile.idle_percent);
        match (shares().min(), shares().max()) {
            (Some(least), Some(most)) if least < most => {
                text += &format!(" Blocks are from {least}% to {most}% idle.");
            }
            (Some(all), _) => text += &format!(" Blocks are {all}% idle."),
            _ => {}
        }
        if let Some(tile) = self.tiles.iter().find(|tile| tile.has_finding) {
            text += &format!(
                " The first with a finding is block {}.",
                grid.name_of(tile.block)
            );
        }
        text
    }
}

fn blocks(sides: [u32; 3]) -> String {
    let [x, y, z] = sides.map(|side| grouped(side.into()));
    match sides {
        [across, 1, 1] => count(across, "block"),
        [_, _, 1] => format!("{x} × {y} blocks"),
        _ => format!("{x} × {y} × {z} blocks"),
    }
}
