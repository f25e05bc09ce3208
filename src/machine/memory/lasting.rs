//! Memory that outlasts launches: its buffers come and go, and the host reads and writes them.

use super::marks::{ByteMark, RegionMarks, pages_of};
use super::{Fault, Memory, PAGE_BYTES, PAGE_WORDS, RegionSpan};
use crate::ir::{Program, Scalar, Space};
use crate::machine::{MAX_BLOCK_THREADS, MAX_OPTED_SHARED_BYTES};
use std::ops::Range;
use std::rc::Rc;

impl Memory {
    /// Has room for any launch of the program's kernels, and no buffers yet.
    pub fn lasting(program: &Program) -> Self {
        let threads = MAX_BLOCK_THREADS as usize;
        let regions = program.regions.iter();
        let mut memory = Self::of_regions(regions, threads, MAX_OPTED_SHARED_BYTES);
        memory.marks = Some(vec![RegionMarks::default(); program.regions.len()]);
        memory.first_buffer_page = memory.used_pages;
        memory
    }

    /// Whether it is a whole program's, and so knows which bytes of global memory are set.
    #[inline(always)]
    pub fn is_lasting(&self) -> bool {
        self.marks.is_some()
    }

    /// Makes a buffer, none of it set. `region` is the next number, or that of a freed one.
    pub fn allocate(&mut self, region: usize, bytes: u32) {
        let pages = (bytes as usize).div_ceil(PAGE_BYTES);
        if self.used_pages + pages > self.pages.len() {
            self.close_gaps();
            self.resize(2 * (self.used_pages + pages));
        }
        let span = RegionSpan {
            start: self.take_pages(pages),
            bytes,
            stride: 0,
            space: Space::Global,
            is_freed: false,
        };
        let marks = self.marks.get_or_insert_default();
        if region == self.extents.len() {
            self.extents.push(span);
            marks.push(RegionMarks::default());
        }
        self.extents[region] = span;
        marks[region] = RegionMarks::unset(bytes as usize);
    }

    pub fn free(&mut self, region: usize) {
        let span = &mut self.extents[region];
        self.pages[span.pages()].fill(self.zeros.clone());
        span.bytes = 0;
        span.is_freed = true;
        if let Some(marks) = self.marks_mut(region) {
            *marks = RegionMarks::default();
        }
    }

    pub fn is_freed(&self, region: usize) -> bool {
        self.extents[region].is_freed
    }

    /// Moves the buffers' pages together, over those of freed ones.
    fn close_gaps(&mut self) {
        let mut pages = self.pages[..self.first_buffer_page].to_vec();
        for span in &mut self.extents {
            if span.start / PAGE_BYTES >= self.first_buffer_page {
                let start = pages.len() * PAGE_BYTES;
                pages.extend_from_slice(&self.pages[span.pages()]);
                span.start = start;
            }
        }
        self.used_pages = pages.len();
        self.pages = pages.into();
    }

    #[inline(always)]
    pub fn marks(&self, region: usize) -> Option<&RegionMarks> {
        self.marks.as_ref()?.as_slice().get(region)
    }

    #[inline(always)]
    pub fn marks_mut(&mut self, region: usize) -> Option<&mut RegionMarks> {
        self.marks.as_mut()?.as_mut_slice().get_mut(region)
    }

    #[inline(always)]
    pub fn put_marks(&mut self, region: usize, bytes: Range<usize>, mark: ByteMark) {
        if let Some(marks) = self.marks_mut(region) {
            marks.put(bytes, mark);
        }
    }

    /// A finding explains why bytes of the region are unset, so using them is no second one.
    pub fn excuse(&mut self, region: usize) {
        if let Some(marks) = self.marks_mut(region) {
            marks.is_excused = true;
        }
    }

    /// Leaves its marks as they are.
    #[inline(always)]
    pub fn store(&mut self, address: u64, ty: Scalar, bits: u64) -> Result<(), Fault> {
        let at = self.locate(address, ty.size(), 0, true)?;
        self.write(at, ty.size(), bits);
        Ok(())
    }

    /// The bytes must lie in the region.
    pub fn read_bytes(&self, region: usize, offset: usize, mut into: &mut [u8]) {
        let start = self.extents[region].start + offset;
        for (page, within) in pages_of(start..start + into.len()) {
            let (part, rest) = into.split_at_mut(within.len());
            let words: &[u32; PAGE_WORDS] = &self.pages[page];
            if cfg!(target_endian = "little") {
                part.copy_from_slice(&bytemuck::cast_slice(words)[within]);
            } else {
                part.copy_from_slice(&bytemuck::cast_slice(&words.map(u32::to_le))[within]);
            }
            into = rest;
        }
    }

    /// Leaves their marks as they are.
    pub fn write_bytes(&mut self, region: usize, offset: usize, mut from: &[u8]) {
        let start = self.extents[region].start + offset;
        for (page, within) in pages_of(start..start + from.len()) {
            let (part, rest) = from.split_at(within.len());
            let words = Rc::make_mut(&mut self.pages[page]);
            let touched = within.start / 4..within.end.div_ceil(4);
            swap_to_little_endian(&mut words[touched.clone()]);
            bytemuck::cast_slice_mut(words)[within].copy_from_slice(part);
            swap_to_little_endian(&mut words[touched]);
            from = rest;
        }
    }
}

/// Does nothing on most machines, and is its own inverse.
fn swap_to_little_endian(words: &mut [u32]) {
    for word in words {
        *word = word.to_le();
    }
}
