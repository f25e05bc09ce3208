//! The host's own memory: a block for each variable and allocation, with a mark for each byte.

use super::value::{SET, SPOILED, UNSET};
use crate::bytecode::{Executable, address};
use crate::diagnostic::Span;
use std::collections::VecDeque;
use std::ops::Range;

/// How many dead blocks keep their story, for findings, before a slot is used again.
const QUARANTINE: usize = 1024;
/// A dead block keeps this much room for the next one in its slot.
const KEPT_BYTES: usize = 256;

/// How memory was asked for, which says how it must be given back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub enum Allocator {
    Malloc,
    New,
    NewArray,
    /// An array of variable length.
    Stack,
    /// What the library keeps for itself, such as `argv` or an exception.
    Library,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// Both are indices into the executable's objects.
    Global(u32),
    Local(u32),
    Heap(Allocator, Span),
}

#[derive(Debug)]
pub struct Block {
    pub start: u64,
    /// Both are empty once it is dead.
    pub bytes: Vec<u8>,
    marks: Vec<u8>,
    /// All the bytes before this are set. Arrays are mostly filled from their start, so most
    /// accesses need not fetch a mark.
    set_until: usize,
    pub origin: Origin,
    pub is_read_only: bool,
    pub is_alive: bool,
    pub freed_at: Option<Span>,
}

impl Block {
    #[inline(always)]
    fn range(&self, address: u64, length: u64) -> Option<Range<usize>> {
        let offset = address.wrapping_sub(self.start);
        let end = offset.checked_add(length)?;
        (end <= self.bytes.len() as u64).then_some(offset as usize..end as usize)
    }

    #[inline(always)]
    fn mark(&mut self, range: Range<usize>, mark: u8) {
        if mark != SET || range.end > self.set_until {
            self.note_marked(range.clone(), mark == SET);
            self.marks[range].fill(mark);
        }
    }

    #[inline(always)]
    fn note_marked(&mut self, range: Range<usize>, is_set: bool) {
        if range.start <= self.set_until {
            self.set_until = if is_set {
                self.set_until.max(range.end)
            } else {
                range.start
            };
        }
    }
}

#[derive(Debug, Default)]
pub struct HostMemory {
    blocks: Vec<Block>,
    /// The slots of dead blocks, oldest first. The stack's turn over fastest, so they are apart.
    dead_locals: VecDeque<usize>,
    dead_heap: VecDeque<usize>,
    /// Of the living blocks, with what it takes to keep each.
    pub used: u64,
}

const BLOCK_COST: u64 = 128;

impl HostMemory {
    pub fn new(executable: &Executable) -> Self {
        let mut memory = Self::default();
        for global in &executable.globals {
            let length = executable.objects[global.object as usize].bytes as usize;
            memory.add(Origin::Global(global.object), length);
            if let Some(block) = memory.blocks.last_mut() {
                block.bytes[..global.initial.len()].copy_from_slice(&global.initial);
                block.mark(0..length, SET);
                block.is_read_only = global.is_read_only;
            }
        }
        memory
    }

    fn dead(&mut self, origin: Origin) -> &mut VecDeque<usize> {
        match origin {
            Origin::Local(_) => &mut self.dead_locals,
            _ => &mut self.dead_heap,
        }
    }

    /// Gives the address of a new block, which is unset.
    pub fn add(&mut self, origin: Origin, length: usize) -> u64 {
        self.used += length as u64 + BLOCK_COST;
        let dead = self.dead(origin);
        if dead.len() > QUARANTINE
            && let Some(slot) = dead.pop_front()
        {
            let block = &mut self.blocks[slot];
            block.start = address::successor(block.start);
            block.bytes.resize(length, 0);
            block.marks.resize(length, UNSET);
            block.origin = origin;
            block.is_alive = true;
            return block.start;
        }
        let start = address::to(self.blocks.len());
        self.blocks.push(Block {
            start,
            bytes: vec![0; length],
            marks: vec![UNSET; length],
            set_until: 0,
            origin,
            is_read_only: false,
            is_alive: true,
            freed_at: None,
        });
        start
    }

    pub fn is_full(&self) -> bool {
        self.blocks.len() + QUARANTINE >= address::SLOTS
    }

    /// Ends the living block that starts here, and gives its length.
    pub fn remove(&mut self, start: u64, freed_at: Option<Span>) -> usize {
        let slot = address::slot(start);
        let block = &mut self.blocks[slot];
        let length = block.bytes.len();
        if length > KEPT_BYTES {
            block.bytes = Vec::new();
            block.marks = Vec::new();
        }
        block.bytes.clear();
        block.marks.clear();
        block.set_until = 0;
        block.is_alive = false;
        block.freed_at = freed_at;
        let origin = block.origin;
        self.dead(origin).push_back(slot);
        self.used -= length as u64 + BLOCK_COST;
        length
    }

    /// Whether a block has ever had this address's slot.
    pub fn has_slot(&self, address: u64) -> bool {
        address::slot(address) < self.blocks.len()
    }

    /// The block that an address points into or near, alive or lately dead.
    pub fn block(&self, address: u64) -> Option<&Block> {
        let block = self.blocks.get(address::slot(address))?;
        (block.start == address::start(address)).then_some(block)
    }

    /// The bytes and their marks, if all of them may be read.
    #[inline(always)]
    pub fn get(&self, address: u64, length: u64) -> Option<(&[u8], &[u8])> {
        let block = self.blocks.get(address::slot(address))?;
        let range = block.range(address, length)?;
        Some((&block.bytes[range.clone()], &block.marks[range]))
    }

    #[inline(always)]
    fn writable(&mut self, address: u64, length: u64) -> Option<(&mut Block, Range<usize>)> {
        let block = self.blocks.get_mut(address::slot(address))?;
        let range = block.range(address, length)?;
        (!block.is_read_only).then_some((block, range))
    }

    /// This, and all that write, give nothing if they may not write there.
    pub fn write(&mut self, address: u64, bytes: &[u8], marks: &[u8]) -> Option<()> {
        let (block, range) = self.writable(address, bytes.len() as u64)?;
        block.note_marked(range.clone(), marks.iter().all(|&mark| mark == SET));
        block.bytes[range.clone()].copy_from_slice(bytes);
        block.marks[range].copy_from_slice(marks);
        Some(())
    }

    pub fn fill(&mut self, address: u64, length: u64, byte: u8, mark: u8) -> Option<()> {
        let (block, range) = self.writable(address, length)?;
        block.bytes[range.clone()].fill(byte);
        block.mark(range, mark);
        Some(())
    }

    /// Those of these bytes that are unset become spoiled.
    pub fn excuse(&mut self, address: u64, length: u64) {
        if let Some((block, range)) = self.writable(address, length) {
            for mark in &mut block.marks[range] {
                *mark = SPOILED.min(*mark);
            }
        }
    }

    /// Copies a small struct. It leaves a large one alone.
    pub fn copy_small(&mut self, to: u64, from: u64, length: u64) -> Option<()> {
        let size = usize::try_from(length).ok()?;
        let [bytes, marks] = &mut [[0; 64]; 2];
        let bytes = bytes.get_mut(..size)?;
        let marks = marks.get_mut(..size)?;
        let source = self.get(from, length)?;
        bytes.copy_from_slice(source.0);
        marks.copy_from_slice(source.1);
        self.write(to, bytes, marks)
    }

    #[inline(always)]
    pub fn store<const N: usize>(&mut self, address: u64, bits: u64, mark: u8) -> Option<()> {
        let (block, range) = self.writable(address, N as u64)?;
        *block.bytes[range.clone()].first_chunk_mut::<N>()? = *bits.to_le_bytes().first_chunk()?;
        block.mark(range.start..range.start + N, mark);
        Some(())
    }

    /// A number of `N` bytes, if all of them may be read and are set.
    #[inline(always)]
    pub fn load<const N: usize>(&self, address: u64) -> Option<u64> {
        let block = self.blocks.get(address::slot(address))?;
        let range = block.range(address, N as u64)?;
        let mut raw = [0; 8];
        *raw.first_chunk_mut::<N>()? = *block.bytes[range.clone()].first_chunk()?;
        let is_set = range.end <= block.set_until || *block.marks[range].first_chunk()? == [SET; N];
        is_set.then_some(u64::from_le_bytes(raw))
    }
}
