//! All of the device's memory, in copy-on-write pages, so that a checkpoint is cheap.

use super::Job;
use crate::ir::{Scalar, Space, pointer};
use std::rc::Rc;

const PAGE_BYTES: usize = 4096;
type Page = Rc<[u8; PAGE_BYTES]>;

/// Where a region lies among the pages. It starts on a page, so no aligned access straddles two.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Extent {
    start: usize,
    bytes: u32,
    /// From one thread's copy to the next, for local memory. Otherwise 0.
    stride: u32,
    space: Space,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The pointer is null, or points at no allocation.
    Nowhere,
    Outside,
    Misaligned,
    ReadOnly,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    extents: Vec<Extent>,
    pages: Vec<Page>,
    zeros: Page,
}

impl Memory {
    pub fn new(job: &Job) -> Self {
        let threads = job.launches.iter().map(|launch| launch.block.count() as usize).max().unwrap_or(0);
        let dynamic = job.launches.iter().map(|launch| launch.shared_bytes).max().unwrap_or(0);
        let mut memory = Self { extents: Vec::new(), pages: Vec::new(), zeros: Rc::new([0; PAGE_BYTES]) };
        for region in job.regions() {
            let bytes = if region.space == Space::DynamicShared { dynamic } else { region.bytes };
            let stride = if region.space == Space::Local { bytes.next_multiple_of(8) } else { 0 };
            let first_page = memory.pages.len();
            memory.extents.push(Extent {
                start: first_page * PAGE_BYTES,
                bytes,
                stride,
                space: region.space,
            });
            let pages = (bytes as usize).max(stride as usize * threads).div_ceil(PAGE_BYTES);
            memory.pages.resize(first_page + pages, memory.zeros.clone());
            for (page, initial) in
                memory.pages[first_page..].iter_mut().zip(region.initial.chunks(PAGE_BYTES))
            {
                Rc::make_mut(page)[..initial.len()].copy_from_slice(initial);
            }
        }
        memory
    }

    /// Gives a new block its own, empty shared memory.
    pub fn start_block(&mut self, dynamic_bytes: u32) {
        for extent in self.extents.iter_mut().filter(|extent| extent.space.is_shared()) {
            if extent.space == Space::DynamicShared {
                extent.bytes = dynamic_bytes;
            }
            let pages = (extent.bytes as usize).div_ceil(PAGE_BYTES);
            self.pages[extent.start / PAGE_BYTES..][..pages].fill(self.zeros.clone());
        }
    }

    pub fn bytes_of(&self, region: usize) -> u32 {
        self.extents[region].bytes
    }

    #[inline(always)]
    fn locate(&self, address: u64, size: u32, thread: u32) -> Result<(usize, Space), Fault> {
        let (region, offset) = pointer::split(address);
        let extent = self.extents.get(region).ok_or(Fault::Nowhere)?;
        if offset < 0 || offset + i64::from(size) > i64::from(extent.bytes) {
            return Err(Fault::Outside);
        }
        if offset as u32 & (size - 1) != 0 {
            return Err(Fault::Misaligned);
        }
        Ok((extent.start + (extent.stride * thread) as usize + offset as usize, extent.space))
    }

    /// Gives register bits. `thread` counts within its block, and picks the copy of a local.
    #[inline(always)]
    pub fn load(&self, address: u64, ty: Scalar, thread: u32) -> Result<u64, Fault> {
        let (at, _) = self.locate(address, ty.size(), thread)?;
        let aligned = &self.pages[at / PAGE_BYTES].as_chunks::<8>().0[at % PAGE_BYTES / 8];
        Ok(ty.normalize(u64::from_le_bytes(*aligned) >> (at % 8 * 8)))
    }

    #[inline(always)]
    pub fn store(&mut self, address: u64, ty: Scalar, thread: u32, bits: u64) -> Result<(), Fault> {
        let (at, space) = self.locate(address, ty.size(), thread)?;
        if matches!(space, Space::Constant | Space::Text) {
            return Err(Fault::ReadOnly);
        }
        let page = Rc::make_mut(&mut self.pages[at / PAGE_BYTES]);
        let aligned = &mut page.as_chunks_mut::<8>().0[at % PAGE_BYTES / 8];
        let (shift, kept) = (at % 8 * 8, !0u64 >> (64 - 8 * ty.size()));
        *aligned = (u64::from_le_bytes(*aligned) & !(kept << shift) | (bits & kept) << shift).to_le_bytes();
        Ok(())
    }

    /// The register bits of a region's `index`th element.
    pub fn element(&self, region: usize, ty: Scalar, index: u32) -> Option<u64> {
        self.load(pointer::to(region) + u64::from(index) * u64::from(ty.size()), ty, 0).ok()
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

    fn pages_of(&self, region: usize) -> &[Page] {
        let Extent { start, bytes, .. } = self.extents[region];
        &self.pages[start / PAGE_BYTES..][..(bytes as usize).div_ceil(PAGE_BYTES)]
    }

    /// The size of the page table, which every copy of the memory has for itself.
    pub fn table_bytes(&self) -> usize {
        size_of_val(&*self.pages) + size_of_val(&*self.extents)
    }

    /// How much of this memory is not shared with an earlier copy of it.
    pub fn bytes_changed_since(&self, earlier: &Memory) -> usize {
        self.pages.iter().zip(&earlier.pages).filter(|(now, then)| !Rc::ptr_eq(now, then)).count()
            * PAGE_BYTES
    }
}
