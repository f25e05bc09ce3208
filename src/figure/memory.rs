//! Buffers and shared memory, with this step's reads and writes marked.

use super::short_number;
use crate::ir::Space;
use crate::machine::Job;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};

/// How many cells of a region are shown at once.
pub const PAGE_CELLS: u32 = 128;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RegionSlice {
    pub first: u32,
    pub length: u32,
    pub cells: Vec<MemoryCell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoryCell {
    pub text: String,
    pub exact: String,
    /// The lanes that touch it in this step.
    pub lanes: u32,
    pub read: bool,
    pub written: bool,
}

/// The regions worth showing: buffers first, then what the source declares.
pub fn regions(job: &Job) -> Vec<usize> {
    let own = job.program.regions.len();
    let declared = (0..own)
        .filter(|&index| !matches!(job.program.regions[index].space, Space::Local | Space::Text));
    let is_freed = |index| {
        job.start
            .as_ref()
            .is_some_and(|start| start.is_freed(index))
    };
    let buffers = (own..own + job.buffers.len()).filter(|&index| !is_freed(index));
    buffers.chain(declared).collect()
}

/// The first cell that this step touches, if it touches the region.
pub fn first_touched(moment: &Moment, region: usize) -> Option<u32> {
    let element = moment.trace.job().region(region)?.element;
    let first = moment
        .touches()
        .iter()
        .filter_map(|touch| touch.elements(region, element))
        .map(|cells| *cells.start())
        .min()?;
    u32::try_from(first).ok()
}

/// The cells of a page that holds whole lines of this width, where one fits.
pub fn page_cells(width: u32) -> u32 {
    if width > PAGE_CELLS {
        PAGE_CELLS
    } else {
        PAGE_CELLS / width * width
    }
}

/// The page of so many `cells` that starts at cell `first`, or the last one.
pub fn page(moment: &Moment, region: usize, first: u32, cells: u32) -> RegionSlice {
    let Some(ty) = moment
        .trace
        .job()
        .region(region)
        .map(|region| region.element)
    else {
        return RegionSlice::default();
    };
    let memory = moment.memory_of(region);
    let touches = moment.touches();
    let length = memory.bytes_of(region) / ty.size();
    let first = first.min(length.saturating_sub(1) / cells * cells);
    let cell = |index: u32| {
        let bits = memory.element(region, ty, index)?;
        let exact = ty.show(bits);
        let number = || {
            if exact.len() <= 5 {
                exact.clone()
            } else {
                short_number(ty.number(bits))
            }
        };
        let text = super::character(ty, bits).map_or_else(number, |letter| format!("'{letter}'"));
        let mut cell = MemoryCell {
            text,
            exact,
            lanes: 0,
            read: false,
            written: false,
        };
        for touch in touches.iter().filter(|touch| {
            touch
                .elements(region, ty)
                .is_some_and(|cells| cells.contains(&index.into()))
        }) {
            (cell.lanes, cell.read, cell.written) =
                (cell.lanes | 1 << touch.lane, touch.reads, touch.writes);
        }
        Some(cell)
    };
    RegionSlice {
        first,
        length,
        cells: (first..first + cells).map_while(cell).collect(),
    }
}
