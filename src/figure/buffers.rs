//! Memory in its own shape, with what this step, this warp and this block have read and written.

use super::shape::{MemoryForm, MemoryShape, Staged};
use super::{character, memory, short_number};
use crate::ir::{Op, Region, Space, pointer};
use crate::machine::{Finding, Job, Memory};
use crate::trace::footprint::{BLOCK_READ, BLOCK_WROTE, WARP_READ, WARP_WROTE};
use crate::trace::{CellId, Moment, Trace};
use crate::words::{self, count, grouped};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// More than this cannot be read side by side.
pub const MOST_STAGED: usize = 8;
/// The most cells along a side of a matrix's window, and of an image.
const MATRIX_SIDE: u32 = 64;
const IMAGE_SIDE: u32 = 36;
/// A row is shown whole up to twice this many lines.
const ROW_LINES: u32 = 4;
/// No screen has room for the values of more cells.
const MOST_VALUES: usize = 1024;
const MOST_RACES: usize = 2;

const READ_NOW: u8 = 16;
const WRITTEN_NOW: u8 = 32;
const CHANGED: u8 = 64;

/// All that has been done to a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CellMarks(u8);

/// From the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    /// It no longer holds what it started with, and this block has not written it.
    OthersChanged,
    BlockRead,
    WarpRead,
    BlockWrote,
    WarpWrote,
    ReadNow,
    WrittenNow,
}

impl CellMarks {
    const BITS: [(Deed, u8); 7] = [
        (Deed::WrittenNow, WRITTEN_NOW),
        (Deed::ReadNow, READ_NOW),
        (Deed::WarpWrote, WARP_WROTE),
        (Deed::BlockWrote, BLOCK_WROTE),
        (Deed::WarpRead, WARP_READ),
        (Deed::BlockRead, BLOCK_READ),
        (Deed::OthersChanged, CHANGED),
    ];

    /// The most telling first.
    pub fn deeds(self) -> impl Iterator<Item = Deed> {
        let done = Self::BITS
            .into_iter()
            .filter(move |(_, bit)| self.0 & bit != 0);
        done.map(|(deed, _)| deed)
    }

    pub fn has(self, deed: Deed) -> bool {
        self.deeds().any(|own| own == deed)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MemoryView {
    pub buffers: Vec<BufferView>,
    pub chosen: Option<CellId>,
    pub races: Vec<RaceNote>,
    /// Whether the key needs to tell this warp from its block, and that from the others.
    pub has_other_warps: bool,
    pub has_other_blocks: bool,
    /// The block touched so much that its later accesses leave no mark.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceNote {
    pub cell: CellId,
    /// Both accesses, in words.
    pub text: String,
}

/// The part of a buffer that is in view: `rows` of `columns` cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BufferView {
    pub region: usize,
    pub name: String,
    /// "64 × 64", or "16 × 16, shared".
    pub about: String,
    pub shape: MemoryShape,
    pub first_row: u32,
    pub first_column: u32,
    pub rows: u32,
    pub columns: u32,
    /// The elements along a side of one cell. More than 1 only in an image.
    pub scale: u32,
    /// For each cell, row by row. There are values only where they might fit, and shades, from
    /// dark to light, only in an image.
    pub marks: Vec<CellMarks>,
    pub values: Vec<String>,
    pub shades: Vec<u8>,
}

/// For each region, the tick and the element of the latest access that was seen. Its window stays
/// there through the steps that touch nothing.
#[derive(Default)]
pub struct Anchors(BTreeMap<usize, (u64, u32)>);

/// Two kernels may each declare an array of one name. This prefers the one that the block uses.
pub fn region_named(trace: &Trace, name: &str) -> Option<usize> {
    let job = trace.job();
    let mut named = memory::regions(job);
    named.retain(|&index| job.region(index).is_some_and(|region| region.name == name));
    let used = named.iter().find(|&&index| is_used(trace, index));
    used.or(named.first()).copied()
}

fn is_used(trace: &Trace, region: usize) -> bool {
    !trace.footprint.firsts(region, u64::MAX).is_empty()
}

/// What the followed block uses, in the order in which data flows: inputs, shared arrays, results.
pub fn usual(trace: &Trace) -> Vec<Staged> {
    let mut used = Vec::new();
    for index in memory::regions(trace.job()) {
        let Some(region) = trace.job().region(index).filter(|_| is_used(trace, index)) else {
            continue;
        };
        let firsts = trace.footprint.firsts(index, u64::MAX);
        let is_written = firsts.iter().any(|first| first.deeds & BLOCK_WROTE != 0);
        used.push((
            (is_written, !region.space.is_shared()),
            Staged::named(&region.name),
        ));
    }
    used.sort_by_key(|(order, _)| *order);
    used.into_iter()
        .take(MOST_STAGED)
        .map(|(_, staged)| staged)
        .collect()
}

/// In elements.
pub fn length_of(moment: &Moment, region: usize) -> u32 {
    let declared = moment.trace.job().region(region);
    declared.map_or(0, |declared| {
        moment.memory_of(region).bytes_of(region) / declared.element.size()
    })
}

/// A region's shape, with what the user has chosen for it.
pub fn shape_of(moment: &Moment, region: usize, staged: &[Staged]) -> MemoryShape {
    let name = moment.trace.job().region(region).map(|region| &region.name);
    let chosen = staged.iter().find(|staged| Some(&staged.name) == name);
    MemoryShape::of(&moment.trace, region, length_of(moment, region), chosen)
}

/// The cell that a race is on, unless that is in another block's shared memory, or a secret yet.
pub fn raced_cell(moment: &Moment, finding: &Finding, is_veiled: bool) -> Option<CellId> {
    let [_, second] = &finding.accesses[..] else {
        return None;
    };
    let followed = moment.trace.followed;
    let (region, offset) = pointer::split(second.address);
    let declared = moment.trace.job().region(region)?;
    let is_here = (second.warp.launch, second.warp.block) == (followed.launch, followed.block);
    if declared.space.is_shared() && !is_here || is_veiled && second.tick >= moment.ticks() {
        return None;
    }
    let index = u32::try_from(offset).ok()? / declared.element.size();
    Some(CellId { region, index })
}

impl MemoryView {
    /// Nothing if the run has none of the names.
    pub fn new(
        moment: &Moment,
        staged: &[Staged],
        anchors: &mut Anchors,
        is_veiled: bool,
    ) -> Option<Self> {
        let trace = &moment.trace;
        let mut buffers: Vec<BufferView> = Vec::new();
        for wanted in staged {
            if buffers.len() < MOST_STAGED
                && let Some(region) = region_named(trace, &wanted.name)
            {
                buffers.extend(BufferView::new(moment, region, wanted, anchors));
            }
        }
        let mut races = Vec::new();
        for finding in &trace.outcome.journal.findings {
            if races.len() < MOST_RACES
                && let Some(cell) = raced_cell(moment, finding, is_veiled)
                && buffers.iter().any(|buffer| buffer.region == cell.region)
            {
                let sides = finding.accesses.iter();
                let sides = sides.map(|side| format!("{} on line {}", side.deed, side.line));
                let text = format!("Race: {}", words::list(sides, "and")).replace('`', "");
                races.push(RaceNote { cell, text });
            }
        }
        let launches = &trace.job().launches;
        (!buffers.is_empty()).then(|| Self {
            buffers,
            chosen: None,
            races,
            has_other_warps: trace.by_warp.len() > 1,
            has_other_blocks: launches.len() > 1 || launches[0].grid.count() > 1,
            is_partial: !trace.footprint.is_whole(),
        })
    }

    /// Where a key takes the choice: along a line, to another line, or to the start of a later buffer.
    pub fn beside_chosen(&self, across: i32, down: i32, buffers_on: usize) -> Option<CellId> {
        let start_of = |buffer: &BufferView| {
            Some(CellId {
                region: buffer.region,
                index: buffer.index_at(0)?,
            })
        };
        let Some(chosen) = self.chosen else {
            return start_of(self.buffers.first()?);
        };
        let place = self
            .buffers
            .iter()
            .position(|buffer| buffer.region == chosen.region)
            .unwrap_or(0);
        let buffer = self
            .buffers
            .get((place + buffers_on) % self.buffers.len().max(1))?;
        if buffer.region != chosen.region {
            return start_of(buffer);
        }
        let index = chosen
            .index
            .checked_add_signed(across + down * buffer.shape.width as i32);
        let index = index
            .filter(|&index| index < buffer.shape.length)
            .unwrap_or(chosen.index);
        Some(CellId { index, ..chosen })
    }

    /// A cell's name and, where the view has it, its value.
    pub fn tip(&self, cell: CellId) -> Option<String> {
        let buffer = self
            .buffers
            .iter()
            .find(|buffer| buffer.region == cell.region)?;
        let name = buffer.name_of(cell.index);
        let value = buffer
            .place_of(cell.index)
            .and_then(|place| buffer.values.get(place));
        Some(match value {
            Some(value) if !value.is_empty() => format!("{name} = {value}"),
            _ => name,
        })
    }

    /// In words, for a screen reader.
    pub fn description(&self) -> String {
        let mut sentences: Vec<String> = self.buffers.iter().map(BufferView::description).collect();
        sentences.extend(self.races.iter().map(|race| format!("{}.", race.text)));
        sentences.join(" ")
    }
}

impl BufferView {
    fn new(moment: &Moment, region: usize, staged: &Staged, anchors: &mut Anchors) -> Option<Self> {
        let declared = moment.trace.job().region(region)?;
        let length = Some(length_of(moment, region)).filter(|&length| length > 0)?;
        let shape = MemoryShape::of(&moment.trace, region, length, Some(staged));
        let mut touched = Vec::new();
        for touch in moment.touches() {
            let now = (u8::from(touch.reads) * READ_NOW) | (u8::from(touch.writes) * WRITTEN_NOW);
            let elements = touch
                .elements(region, declared.element)
                .into_iter()
                .flatten();
            let inside = elements.filter(|index| (0..length.into()).contains(index));
            touched.extend(inside.map(|index| (index as u32, now)));
        }
        let anchor = anchors.follow(moment, region, touched.iter().map(|touch| touch.0).min());
        // The step to a barrier takes the whole block there, so all of that is its doing.
        if matches!(moment.op(), Some(Op::Barrier { .. })) {
            let written = moment
                .trace
                .footprint
                .written_in_phase(region, moment.ticks());
            touched.extend(written.into_iter().map(|index| (index, WRITTEN_NOW)));
        }
        let mut view = Self::around(shape, anchor);
        view.region = region;
        view.name = declared.name.clone();
        view.about = view.about(declared.space);
        let followed = moment.trace.followed;
        let grid = moment.trace.job().launches[followed.launch as usize].grid;
        if declared.space.is_shared() && grid.count() > 1 {
            view.about += " by this block";
        }
        let firsts = moment.trace.footprint.firsts(region, moment.ticks());
        for (index, bits) in firsts
            .iter()
            .map(|first| (first.index, first.deeds))
            .chain(touched)
        {
            if let Some(place) = view.place_of(index) {
                view.marks[place].0 |= bits;
            }
        }
        view.read_values(moment.memory_of(region), moment.trace.job(), declared);
        Some(view)
    }

    /// Without marks, and with the element `anchor` in view.
    fn around(shape: MemoryShape, anchor: u32) -> Self {
        let lines = shape.lines();
        let scale = match shape.form {
            MemoryForm::Image => shape.width.max(lines).div_ceil(IMAGE_SIDE),
            _ => 1,
        };
        let most_rows = match shape.form {
            MemoryForm::Row if lines > 2 * ROW_LINES => ROW_LINES,
            _ => MATRIX_SIDE,
        };
        let rows = lines.div_ceil(scale).min(most_rows);
        let columns = shape.width.div_ceil(scale).min(MATRIX_SIDE);
        // It moves by halves, so that it stands still for a while and what follows is in view too.
        let start = |at: u32, shown: u32, all: u32| {
            let half = (shown / 2).max(1);
            (at / half * half).min(all.saturating_sub(shown * scale))
        };
        Self {
            region: 0,
            name: String::new(),
            about: String::new(),
            shape,
            first_row: start(anchor / shape.width, rows, lines),
            first_column: start(anchor % shape.width, columns, shape.width),
            rows,
            columns,
            scale,
            marks: vec![CellMarks::default(); (rows * columns) as usize],
            values: Vec::new(),
            shades: Vec::new(),
        }
    }

    fn about(&self, space: Space) -> String {
        let shape = self.shape;
        let mut about = match shape.form {
            MemoryForm::Row => count(shape.length, "cell"),
            _ => format!(
                "{} × {}",
                grouped(shape.lines().into()),
                grouped(shape.width.into())
            ),
        };
        if space.is_shared() {
            about += ", shared";
        }
        about
    }

    fn read_values(&mut self, memory: &Memory, job: &Job, declared: &Region) {
        let ty = declared.element;
        let has_values = self.scale == 1 && self.marks.len() <= MOST_VALUES;
        let mut numbers = Vec::new();
        for place in 0..self.marks.len() {
            let index = self.index_at(place);
            let bits = index.and_then(|index| memory.element(self.region, ty, index));
            let at_start = index.and_then(|index| match &job.start {
                Some(start) if !declared.space.is_shared() => start.element(self.region, ty, index),
                _ => Some(initial(declared, index)),
            });
            let marks = &mut self.marks[place].0;
            let is_ours = *marks & BLOCK_WROTE != 0;
            if !is_ours && bits != at_start {
                *marks |= CHANGED;
            }
            // Shared memory holds nothing until it is written.
            let bits = bits.filter(|&bits| is_ours || bits != 0 || !declared.space.is_shared());
            if has_values {
                self.values.push(bits.map_or(String::new(), |bits| {
                    character(ty, bits).map_or_else(|| short_number(ty.number(bits)), String::from)
                }));
            }
            if self.shape.form == MemoryForm::Image {
                numbers.push(bits.map_or(0.0, |bits| ty.number(bits)));
            }
        }
        let finite = || numbers.iter().copied().filter(|number| number.is_finite());
        let least = finite().fold(0.0, f64::min);
        let most = finite().fold(if ty.size() == 1 { 255.0 } else { 0.0 }, f64::max);
        let shade = |number: &f64| ((number - least) / (most - least) * 255.0) as u8;
        self.shades = numbers.iter().map(shade).collect();
    }

    /// Which cell in view shows an element.
    pub fn place_of(&self, index: u32) -> Option<usize> {
        let row = (index / self.shape.width).checked_sub(self.first_row)? / self.scale;
        let column = (index % self.shape.width).checked_sub(self.first_column)? / self.scale;
        (row < self.rows && column < self.columns).then(|| (row * self.columns + column) as usize)
    }

    /// The first element of a cell in view. The last line may be short of some.
    pub fn index_at(&self, place: usize) -> Option<u32> {
        let row = self.first_row + place as u32 / self.columns * self.scale;
        let column = self.first_column + place as u32 % self.columns * self.scale;
        Some(row * self.shape.width + column).filter(|&index| index < self.shape.length)
    }

    pub fn name_of(&self, index: u32) -> String {
        self.name.clone() + &self.shape.subscript(index)
    }

    /// "from [64][0]", where only a part is in view.
    pub fn window(&self) -> Option<String> {
        let is_whole = self.rows * self.scale >= self.shape.lines()
            && self.columns * self.scale >= self.shape.width;
        let first = self.index_at(0).filter(|_| !is_whole)?;
        Some(format!("from {}", self.shape.subscript(first)))
    }

    fn description(&self) -> String {
        let mut text = format!("{}, {}", self.name, self.about);
        for (deed, verb) in [(Deed::ReadNow, "reads"), (Deed::WrittenNow, "writes")] {
            let places = (0..self.marks.len()).filter(|&place| self.marks[place].has(deed));
            let touched: Vec<u32> = places.filter_map(|place| self.index_at(place)).collect();
            text += &match touched[..] {
                [] => continue,
                [only] => format!("; this step {verb} {}", self.name_of(only)),
                [first, .., last] => {
                    format!(
                        "; this step {verb} from {} to {}",
                        self.name_of(first),
                        self.name_of(last)
                    )
                }
            };
        }
        for (bit, verb) in [(BLOCK_READ, "read"), (BLOCK_WROTE, "written")] {
            let cells = self.marks.iter().filter(|marks| marks.0 & bit != 0).count();
            if cells > 0 {
                text += &format!(
                    "; the block has {verb} {} in view",
                    count(cells as u64, "cell")
                );
            }
        }
        text + "."
    }
}

/// The register bits that an element started with.
fn initial(region: &Region, index: u32) -> u64 {
    let size = region.element.size() as usize;
    let given = region
        .initial
        .get(index as usize * size..)
        .unwrap_or_default();
    let bytes = given[..size.min(given.len())].iter().rev();
    region
        .element
        .normalize(bytes.fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
}

impl Anchors {
    /// The element to keep in view: the one `touched` now, or else the warp's latest.
    fn follow(&mut self, moment: &Moment, region: usize, touched: Option<u32>) -> u32 {
        let now = moment.ticks();
        if let Some(index) = touched {
            self.0.insert(region, (now, index));
            return index;
        }
        let firsts = moment.trace.footprint.firsts(region, now);
        let is_own = |deeds: u8| deeds & (WARP_READ | WARP_WROTE) != 0;
        let latest = firsts
            .iter()
            .rfind(|first| is_own(first.deeds))
            .or(firsts.last());
        let recorded = latest.map(|latest| {
            let together = &firsts[firsts.partition_point(|first| first.tick < latest.tick)..];
            (latest.tick, together[0].index)
        });
        let seen = self.0.get(&region).copied().filter(|seen| seen.0 <= now);
        seen.max(recorded).map_or(0, |(_, index)| index)
    }
}
