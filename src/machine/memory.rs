//! All of the device's memory, in copy-on-write pages, so that a checkpoint is cheap.

use super::Job;
use super::registers::Registers;
use super::row::{LaneRow, above, row, splat};
use crate::ir::{LANES, Reg, Scalar, Space, lanes_of, pointer};
use std::collections::BTreeMap;
use std::rc::Rc;
use wide::CmpEq;

const PAGE_BYTES: usize = 4096;
const PAGE_WORDS: usize = PAGE_BYTES / 4;
type MemoryPage = Rc<[u32; PAGE_WORDS]>;

/// Where a region lies among the pages. It starts on a page, so no aligned access straddles two.
#[derive(Clone, Copy, Debug, PartialEq)]
struct RegionSpan {
    start: usize,
    bytes: u32,
    /// From one thread's copy to the next, for local memory. Otherwise 0.
    stride: u32,
    space: Space,
}

impl RegionSpan {
    #[inline(always)]
    fn of(self, thread: u32, offset: u32) -> usize {
        self.start + (self.stride * thread + offset) as usize
    }

    #[inline(always)]
    fn is_read_only(self) -> bool {
        matches!(self.space, Space::Constant | Space::Text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The pointer is null, or points at no allocation.
    Nowhere,
    Outside,
    Misaligned,
    ReadOnly,
}

/// The lanes of one instruction whose accesses are good, and fall in one region.
#[derive(Clone, Copy)]
pub(super) struct Reach<'a> {
    pub region: usize,
    /// Whose copy of a routine's local region it is, and where that lies.
    pub activation: u32,
    pub start: usize,
    pub stride: u32,
    pub space: Space,
    pub lanes: u32,
    pub offsets: &'a [u32; LANES],
    pub size: u32,
    pub first_thread: u32,
}

impl Reach<'_> {
    /// Where a lane's access falls among the pages.
    #[inline(always)]
    pub fn locate(&self, lane: usize) -> usize {
        let thread = self.first_thread + lane as u32;
        self.start + (self.stride * thread + self.offsets[lane % LANES]) as usize
    }

    pub fn address(&self, lane: usize) -> u64 {
        pointer::to_copy(self.region, self.activation) + u64::from(self.offsets[lane])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    extents: Box<[RegionSpan]>,
    /// By region and activation, for all but a routine's first. Their pages come last.
    copies: BTreeMap<(usize, u32), RegionSpan>,
    pages: Box<[MemoryPage]>,
    zeros: MemoryPage,
}

impl Memory {
    pub fn new(job: &Job) -> Self {
        let threads = job
            .launches
            .iter()
            .map(|launch| launch.block.count() as usize)
            .max()
            .unwrap_or(0);
        let dynamic = job
            .launches
            .iter()
            .map(|launch| launch.shared_bytes)
            .max()
            .unwrap_or(0);
        let mut extents = Vec::new();
        let mut all = Vec::new();
        let zeros = Rc::new([0; PAGE_WORDS]);
        for region in job.regions() {
            let bytes = if region.space == Space::DynamicShared {
                dynamic
            } else {
                region.bytes
            };
            let stride = if region.space == Space::Local {
                bytes.next_multiple_of(8)
            } else {
                0
            };
            let first_page = all.len();
            extents.push(RegionSpan {
                start: first_page * PAGE_BYTES,
                bytes,
                stride,
                space: region.space,
            });
            let pages = (bytes as usize)
                .max(stride as usize * threads)
                .div_ceil(PAGE_BYTES);
            all.resize(first_page + pages, zeros.clone());
            for (page, initial) in all[first_page..]
                .iter_mut()
                .zip(region.initial.chunks(PAGE_BYTES))
            {
                let words = Rc::make_mut(page);
                bytemuck::cast_slice_mut(words)[..initial.len()].copy_from_slice(initial);
                for word in words {
                    *word = u32::from_le(*word);
                }
            }
        }
        Self {
            extents: extents.into(),
            copies: BTreeMap::new(),
            pages: all.into(),
            zeros,
        }
    }

    /// Gives a new block its own, empty shared memory.
    pub fn start_block(&mut self, dynamic_bytes: u32) {
        if let Some(start) = self.copies.values().map(|copy| copy.start).min() {
            self.copies.clear();
            self.resize(start / PAGE_BYTES);
        }
        for extent in self
            .extents
            .iter_mut()
            .filter(|extent| extent.space.is_shared())
        {
            if extent.space == Space::DynamicShared {
                extent.bytes = dynamic_bytes;
            }
            let pages = (extent.bytes as usize).div_ceil(PAGE_BYTES);
            self.pages[extent.start / PAGE_BYTES..][..pages].fill(self.zeros.clone());
        }
    }

    #[inline(always)]
    pub fn bytes_of(&self, region: usize) -> u32 {
        self.extents[region].bytes
    }

    /// What one thread's copy of a local region takes.
    pub(super) fn local_bytes(&self, region: usize) -> usize {
        self.extents[region].stride as usize
    }

    /// Gives an activation its own copy of a local region, which lasts as long as the block.
    pub(super) fn make_copy(&mut self, region: usize, activation: u32, threads: u32) {
        if self.extent(region, activation).is_some() {
            return;
        }
        let copy = RegionSpan {
            start: self.pages.len() * PAGE_BYTES,
            ..self.extents[region]
        };
        let pages = (copy.stride as usize * threads as usize).div_ceil(PAGE_BYTES);
        self.resize(self.pages.len() + pages);
        self.copies.insert((region, activation), copy);
    }

    fn resize(&mut self, count: usize) {
        let mut pages = std::mem::take(&mut self.pages).into_vec();
        pages.reserve_exact(count.saturating_sub(pages.len()));
        pages.resize(count, self.zeros.clone());
        self.pages = pages.into();
    }

    #[inline(always)]
    fn extent(&self, region: usize, activation: u32) -> Option<&RegionSpan> {
        #[cold]
        fn copy(memory: &Memory, region: usize, activation: u32) -> Option<&RegionSpan> {
            memory.copies.get(&(region, activation))
        }
        if activation == 0 {
            self.extents.get(region)
        } else {
            copy(self, region, activation)
        }
    }

    /// Where one access falls among the pages.
    #[inline(always)]
    pub(super) fn locate(
        &self,
        address: u64,
        size: u32,
        thread: u32,
        writes: bool,
    ) -> Result<usize, Fault> {
        let (region, offset) = pointer::split(address);
        let Some(extent) = self.extent(region, pointer::activation(address)) else {
            return Err(Fault::Nowhere);
        };
        if offset < 0 || offset + i64::from(size) > i64::from(extent.bytes) {
            Err(Fault::Outside)
        } else if offset as u32 & (size - 1) != 0 {
            Err(Fault::Misaligned)
        } else if writes && extent.is_read_only() {
            Err(Fault::ReadOnly)
        } else {
            Ok(extent.of(thread, offset as u32))
        }
    }

    /// Takes from `rest` the lanes that point into the same region as its first, and gives those
    /// that [`Self::locate`] would pass. For a good address, the low half is the offset.
    pub(super) fn reach<'a>(
        &self,
        [low, high]: &'a [LaneRow; 2],
        rest: &mut u32,
        size: u32,
        first_thread: u32,
        writes: bool,
    ) -> Option<Reach<'a>> {
        let base = high.lanes()[rest.trailing_zeros() as usize % LANES];
        let lanes = high.equal_to(base) & *rest;
        *rest &= !lanes;
        let start = u64::from(base) << 32;
        let (region, 0) = pointer::split(start) else {
            return None;
        };
        let activation = pointer::activation(start);
        let extent = self.extent(region, activation)?;
        if writes && extent.is_read_only() {
            return None;
        }
        let end = splat(extent.bytes.checked_sub(size)? + 1);
        let below = splat(size - 1);
        let lanes =
            lanes & row!(|q| above(end, low.0[q]) & (low.0[q] & below).cmp_eq(splat(0))).mask();
        Some(Reach {
            region,
            activation,
            start: extent.start,
            stride: extent.stride,
            space: extent.space,
            lanes,
            offsets: low.lanes(),
            size,
            first_thread,
        })
    }

    #[inline(always)]
    fn word(&self, at: usize) -> u32 {
        self.pages[at / PAGE_BYTES][at / 4 % PAGE_WORDS]
    }

    #[inline(always)]
    pub(super) fn read(&self, at: usize, ty: Scalar) -> u64 {
        let high = if ty.size() == 8 { self.word(at + 4) } else { 0 };
        ty.normalize(u64::from(high) << 32 | u64::from(self.word(at) >> (at % 4 * 8)))
    }

    #[inline(always)]
    pub(super) fn write(&mut self, at: usize, size: u32, bits: u64) {
        put(
            Rc::make_mut(&mut self.pages[at / PAGE_BYTES]),
            at,
            size,
            bits as u32,
            (bits >> 32) as u32,
        );
    }

    /// Reads each lane's value into `dst`.
    pub(super) fn gather(&self, reach: &Reach, ty: Scalar, registers: &mut Registers, dst: Reg) {
        let reach = *reach;
        if reach.size != 4 {
            let of_lane = |lane: usize| self.read(reach.locate(lane), ty);
            return registers.set_each(dst, reach.lanes, of_lane);
        }
        let pages = &self.pages[..];
        let words = registers.rows_mut(dst)[0].lanes_mut();
        for lane in lanes_of(reach.lanes) {
            let at = reach.locate(lane);
            words[lane] = pages[at / PAGE_BYTES][at / 4 % PAGE_WORDS];
        }
    }

    /// Writes each lane's register bits, lowest lane first. Gives the lanes that changed a byte.
    pub(super) fn scatter(&mut self, reach: &Reach, [low, high]: [&LaneRow; 2]) -> u32 {
        let reach = *reach;
        let mut rest = reach.lanes;
        let mut changed = 0;
        let low = low.lanes();
        let high = high.lanes();
        while rest != 0 {
            let page = reach.locate(rest.trailing_zeros() as usize) / PAGE_BYTES;
            let words = Rc::make_mut(&mut self.pages[page]);
            for lane in lanes_of(rest) {
                let at = reach.locate(lane);
                if at / PAGE_BYTES != page {
                    break;
                }
                let differs = put(words, at, reach.size, low[lane], high[lane]);
                changed |= u32::from(differs) << lane;
                rest &= rest - 1;
            }
        }
        changed
    }

    /// Gives register bits. `thread` counts within its block, and picks the copy of a local.
    pub fn load(&self, address: u64, ty: Scalar, thread: u32) -> Result<u64, Fault> {
        self.locate(address, ty.size(), thread, false)
            .map(|at| self.read(at, ty))
    }

    /// The register bits of a region's `index`th element.
    pub fn element(&self, region: usize, ty: Scalar, index: u32) -> Option<u64> {
        self.load(
            pointer::to(region) + u64::from(index) * u64::from(ty.size()),
            ty,
            0,
        )
        .ok()
    }

    /// The register bits of each element of a region.
    pub fn elements(&self, region: usize, ty: Scalar) -> impl Iterator<Item = u64> {
        (0..).map_while(move |index| self.element(region, ty, index))
    }

    /// Whether a region holds the same bytes as one of another memory.
    pub fn holds_same(&self, region: usize, other: &Memory, other_region: usize) -> bool {
        self.bytes_of(region) == other.bytes_of(other_region)
            && self.pages_of(region) == other.pages_of(other_region)
    }

    fn pages_of(&self, region: usize) -> &[MemoryPage] {
        let RegionSpan { start, bytes, .. } = self.extents[region];
        &self.pages[start / PAGE_BYTES..][..(bytes as usize).div_ceil(PAGE_BYTES)]
    }

    /// The size of the page table, which every copy of the memory has for itself.
    pub fn table_bytes(&self) -> usize {
        let spans = self.extents.len() + 2 * self.copies.len();
        size_of_val(&*self.pages) + spans * size_of::<RegionSpan>()
    }

    /// How much of this memory is not shared with an earlier copy of it.
    pub fn bytes_changed_since(&self, earlier: &Memory) -> usize {
        let before = earlier.pages.iter().chain(std::iter::repeat(&self.zeros));
        let pairs = self.pages.iter().zip(before);
        pairs.filter(|(now, then)| !Rc::ptr_eq(now, then)).count() * PAGE_BYTES
    }
}

/// Writes `size` bytes into their page. True if that changed them.
#[inline(always)]
fn put(page: &mut [u32; PAGE_WORDS], at: usize, size: u32, low: u32, high: u32) -> bool {
    let word = at / 4 % PAGE_WORDS;
    let shift = at % 4 * 8;
    let old = page[word];
    let mut new = low;
    let mut differences = 0;
    if size == 8 {
        differences = std::mem::replace(&mut page[word | 1], high) ^ high;
    } else if size < 4 {
        let written = ((1 << (8 * size)) - 1) << shift;
        new = old & !written | low << shift & written;
    }
    page[word] = new;
    differences | (old ^ new) != 0
}
