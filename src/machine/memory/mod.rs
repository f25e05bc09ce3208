//! All of the device's memory, in copy-on-write pages, so that a checkpoint is cheap.

mod lasting;
mod marks;
mod reach;
mod words;

pub use marks::{ByteMark, PageBits, RegionMarks, pages_of, words_of};
pub(super) use reach::{Reach, Sweep};

use super::Job;
use super::row::LaneRow;
use crate::ir::{LANES, Region, Scalar, Space, pointer};
use reach::Spacing;
use std::collections::BTreeMap;
use std::rc::Rc;

pub const PAGE_BYTES: usize = 4096;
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
    is_freed: bool,
}

impl RegionSpan {
    /// Of any but a local region.
    fn pages(self) -> std::ops::Range<usize> {
        let first = self.start / PAGE_BYTES;
        first..first + (self.bytes as usize).div_ceil(PAGE_BYTES)
    }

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
    OfHost,
    Freed,
    Outside,
    Misaligned,
    ReadOnly,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    extents: Vec<RegionSpan>,
    /// The regions in shared memory.
    shared: Rc<[usize]>,
    /// By region and activation, for all but a routine's first. Their pages come last.
    copies: BTreeMap<(usize, u32), RegionSpan>,
    pages: Box<[MemoryPage]>,
    /// The pages from here on belong to nothing yet.
    used_pages: usize,
    zeros: MemoryPage,
    /// For each region, and where its buffers start, if it lasts for a whole program.
    marks: Option<Vec<RegionMarks>>,
    first_buffer_page: usize,
}

impl Memory {
    pub fn new(job: &Job) -> Self {
        if let Some(start) = &job.start {
            return start.clone();
        }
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
        Self::of_regions(job.regions(), threads, dynamic)
    }

    /// With room for a block of so many threads, and so many bytes of dynamic shared memory.
    fn of_regions<'a>(
        regions: impl Iterator<Item = &'a Region>,
        threads: usize,
        dynamic: u32,
    ) -> Self {
        let mut extents = Vec::new();
        let mut all = Vec::new();
        let zeros = Rc::new([0; PAGE_WORDS]);
        for region in regions {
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
                is_freed: false,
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
        let is_shared = |&region: &usize| extents[region].space.is_shared();
        Self {
            shared: (0..extents.len()).filter(is_shared).collect(),
            extents,
            copies: BTreeMap::new(),
            used_pages: all.len(),
            pages: all.into(),
            zeros,
            marks: None,
            first_buffer_page: 0,
        }
    }

    /// Gives a new block its own, empty shared memory.
    pub fn start_block(&mut self, dynamic_bytes: u32) {
        self.drop_copies();
        for &region in self.shared.iter() {
            let extent = &mut self.extents[region];
            if extent.space == Space::DynamicShared {
                extent.bytes = dynamic_bytes;
            }
            self.pages[extent.pages()].fill(self.zeros.clone());
        }
    }

    pub(super) fn drop_copies(&mut self) {
        if let Some(start) = self.copies.values().map(|copy| copy.start).min() {
            self.copies.clear();
            self.pages[start / PAGE_BYTES..self.used_pages].fill(self.zeros.clone());
            self.used_pages = start / PAGE_BYTES;
        }
    }

    #[inline(always)]
    pub fn bytes_of(&self, region: usize) -> u32 {
        self.extents.as_slice()[region].bytes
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
        let first = self.extents[region];
        let pages = (first.stride as usize * threads as usize).div_ceil(PAGE_BYTES);
        let start = self.take_pages(pages);
        self.copies
            .insert((region, activation), RegionSpan { start, ..first });
    }

    /// Gives where they start.
    fn take_pages(&mut self, count: usize) -> usize {
        let first = self.used_pages;
        self.used_pages += count;
        if self.used_pages > self.pages.len() {
            self.resize(self.used_pages);
        }
        first * PAGE_BYTES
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
            self.extents.as_slice().get(region)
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
            let is_of_host = self.is_lasting() && pointer::is_of_host(address);
            return Err(if is_of_host {
                Fault::OfHost
            } else {
                Fault::Nowhere
            });
        };
        if extent.is_freed {
            Err(Fault::Freed)
        } else if offset < 0 || offset + i64::from(size) > i64::from(extent.bytes) {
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
    #[inline(always)]
    pub(super) fn reach<'a>(
        &self,
        [low, high]: [&'a LaneRow; 2],
        rest: &mut u32,
        size: u32,
        first_thread: u32,
        writes: bool,
    ) -> Option<Reach<'a>> {
        let base = high.lanes()[rest.trailing_zeros() as usize % LANES];
        let lanes = high.equal_to(base) & *rest;
        *rest &= !lanes;
        let (mut reach, bytes) = self.region_at(base, low, size, first_thread, writes)?;
        reach.lanes = lanes;
        if !matches!(reach.space, Space::Local) {
            reach.spacing = Spacing::of(low, lanes);
        }
        if !reach.is_swept_within(bytes) {
            reach.keep_good_lanes(low, bytes);
        }
        Some(reach)
    }

    /// Of a whole warp, if every access is good, and each half of the warp is one sweep.
    #[inline(always)]
    pub(super) fn even_reach<'a>(
        &self,
        (low, high): (&'a LaneRow, &LaneRow),
        size: u32,
        first_thread: u32,
        writes: bool,
    ) -> Option<Reach<'a>> {
        let spacing = Spacing::of_halves(low, high)?;
        let (mut reach, bytes) =
            self.region_at(high.lanes()[0], low, size, first_thread, writes)?;
        reach.spacing = spacing;
        (!matches!(reach.space, Space::Local) && reach.is_swept_within(bytes)).then_some(reach)
    }

    /// Of all lanes, for addresses with this high half, and the size of their region.
    #[inline(always)]
    fn region_at<'a>(
        &self,
        high: u32,
        low: &'a LaneRow,
        size: u32,
        first_thread: u32,
        writes: bool,
    ) -> Option<(Reach<'a>, u32)> {
        let start = u64::from(high) << 32;
        let (region, 0) = pointer::split(start) else {
            return None;
        };
        let activation = pointer::activation(start);
        let extent = self.extent(region, activation)?;
        if writes && extent.is_read_only() {
            return None;
        }
        let reach = Reach {
            region,
            activation,
            start: extent.start,
            stride: extent.stride,
            space: extent.space,
            lanes: !0,
            offsets: low.lanes(),
            spacing: Spacing::APART,
            size,
            first_thread,
        };
        Some((reach, extent.bytes))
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
        &self.pages[self.extents[region].pages()]
    }

    /// The size of the page table, which every copy of the memory has for itself.
    pub fn table_bytes(&self) -> usize {
        let spans = self.extents.len() + 2 * self.copies.len();
        let marks = self.marks.iter().flatten().map(RegionMarks::table_bytes);
        size_of_val(&*self.pages) + spans * size_of::<RegionSpan>() + marks.sum::<usize>()
    }

    /// How much of this memory is not shared with an earlier copy of it.
    pub fn bytes_changed_since(&self, earlier: &Memory) -> usize {
        let before = earlier.pages.iter().chain(std::iter::repeat(&self.zeros));
        let pairs = self.pages.iter().zip(before);
        pairs.filter(|(now, then)| !Rc::ptr_eq(now, then)).count() * PAGE_BYTES
    }
}
