//! Follows values that were never set, and spoiled ones, through registers, local and shared memory.

use super::{Detail, FindingKind, Step};
use crate::ir::{Arith, LANES, Op, Operand, Pc, Reg, Space, has_lane, lanes_of, pointer};
use crate::machine::memory::Reach;

/// What an instruction does with a value, besides copying it.
#[derive(Clone, Copy)]
pub enum Use {
    Arithmetic,
    Branch,
    Address,
    Index,
    Store,
    Vote,
    Print,
}

/// The lanes in which a register's value is not to be trusted.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub lanes: u32,
    /// Those of them that were never set. The rest are spoiled.
    unset: u32,
    origin: Origin,
}

/// The declaration or the load that an unset value came from.
#[derive(Clone, Copy, Debug, Default)]
struct Origin {
    pc: Pc,
    /// Of a load: the first unwritten cell, and the lanes that hold that one's value.
    address: u64,
    holders: u32,
}

impl Mark {
    pub const CLEAN: Mark = Mark::spoiled(0);

    #[inline(always)]
    pub const fn spoiled(lanes: u32) -> Mark {
        Mark { lanes, unset: 0, origin: Origin { pc: 0, address: 0, holders: 0 } }
    }

    /// Where only one of the two is spoiled, so is the result.
    #[inline(always)]
    pub fn with(self, other: Mark) -> Mark {
        let spoiled = self.lanes & !self.unset | other.lanes & !other.unset;
        let origin = if self.unset != 0 { self.origin } else { other.origin };
        Mark { lanes: self.lanes | other.lanes, unset: (self.unset | other.unset) & !spoiled, origin }
    }

    #[inline(always)]
    fn within(self, lanes: u32) -> Mark {
        Mark { lanes: self.lanes & lanes, unset: self.unset & lanes, ..self }
    }

    /// After a shuffle, in which each lane took the value of its source.
    pub fn moved(self, sources: &[u64; LANES]) -> Mark {
        if self.lanes == 0 {
            return self;
        }
        let moved =
            |mask: u32| (0..LANES).fold(0, |moved, lane| moved | (mask >> (sources[lane] % 32) & 1) << lane);
        let origin = Origin { holders: moved(self.origin.holders), ..self.origin };
        Mark { lanes: moved(self.lanes), unset: moved(self.unset), origin }
    }
}

/// The state of a byte of memory, repeated for eight bytes. A byte that was never written is 0.
const SET: u64 = 0x0101_0101_0101_0101;
const SPOILED: u64 = 2 * SET;
const COPY_OF_UNSET: u64 = 4 * SET;

/// How much of a local array a new declaration clears. More would make a free marker slow.
const REDECLARED_BYTES: usize = 512;

#[derive(Debug, Default)]
struct Cells {
    /// For each eight bytes and, in local memory, for each thread. Grows as far as it is written.
    states: Vec<u64>,
    /// Of the latest unset value that was copied here.
    origin: Origin,
    /// Another finding explains why some of it was not written in time.
    is_excused: bool,
}

#[derive(Debug, Default)]
pub struct Marks {
    /// By register and warp. Grows as far as it is marked.
    registers: Vec<Mark>,
    /// How many of them have lanes. While none has, arithmetic pays nothing for all this.
    marked: u32,
    warps: usize,
    regions: Vec<Cells>,
}

impl Marks {
    pub fn start_block(&mut self, warps: usize, regions: usize) {
        self.registers.clear();
        (self.marked, self.warps) = (0, warps);
        self.regions.resize_with(regions, Cells::default);
        self.regions.iter_mut().for_each(|cells| cells.states.clear());
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.marked > 0
    }
}

impl Step<'_> {
    #[inline(always)]
    fn slot(&self, reg: Reg) -> usize {
        (reg.index as usize * 3 + reg.bank as usize) * self.journal.marks.warps + self.id.warp as usize
    }

    /// In the active lanes.
    #[inline(always)]
    pub fn mark_of(&self, operand: Operand) -> Mark {
        let marks = &self.journal.marks;
        match operand {
            Operand::Reg(reg) if marks.any() && self.slot(reg) < marks.registers.len() => {
                marks.registers[self.slot(reg)].within(self.mask)
            }
            _ => Mark::CLEAN,
        }
    }

    /// The active lanes have written `dst`.
    #[inline(always)]
    pub fn mark(&mut self, dst: Reg, mark: Mark) {
        if mark.lanes != 0 || self.journal.marks.any() {
            self.set_mark(dst, self.mask, mark);
        }
    }

    /// Spoils some lanes of a register, and leaves the others as they are.
    #[inline(always)]
    pub fn spoil(&mut self, dst: Reg, lanes: u32) {
        if lanes != 0 {
            self.set_mark(dst, lanes, Mark::spoiled(lanes));
        }
    }

    pub fn mark_unset(&mut self, dst: Reg) {
        let origin = Origin { pc: self.pc, ..Origin::default() };
        self.set_mark(dst, self.mask, Mark { lanes: !0, unset: !0, origin });
    }

    fn set_mark(&mut self, dst: Reg, lanes: u32, mark: Mark) {
        let (slot, marks) = (self.slot(dst), &mut self.journal.marks);
        if slot >= marks.registers.len() {
            if self.journal.muted || mark.lanes == 0 {
                return;
            }
            marks.registers.resize(slot + 1, Mark::CLEAN);
        }
        let old = &mut marks.registers[slot];
        marks.marked -= u32::from(old.lanes != 0);
        *old = mark.within(lanes).with(old.within(!lanes));
        marks.marked += u32::from(old.lanes != 0);
    }

    /// Reports the lanes in which `operand` was never set. Gives those in which it is not to be trusted.
    #[inline(always)]
    pub fn consume(&mut self, operand: Operand, how: Use) -> u32 {
        if self.journal.marks.any() { self.consume_marked(operand, how) } else { 0 }
    }

    fn consume_marked(&mut self, operand: Operand, how: Use) -> u32 {
        self.use_mark(self.mark_of(operand), how)
    }

    #[inline(always)]
    pub fn use_mark(&mut self, mark: Mark, how: Use) -> u32 {
        if mark.unset != 0 {
            self.report_unset(mark, how);
        }
        mark.lanes
    }

    /// Call this before the arithmetic at `pc` is done.
    pub fn mark_arithmetic(&mut self) {
        let Op::Compute { op, dst, ref args, .. } = self.program.at(self.pc).op else { return };
        let mut mark = self.mark_of(args[0]);
        if !matches!(op, Arith::Move | Arith::Convert(_)) {
            let (mut lanes, how) = (0, if matches!(op, Arith::Index) { Use::Index } else { Use::Arithmetic });
            for &arg in &args[..op.arity()] {
                // A lane is counted once, however many of its operands are unset.
                let own = self.mark_of(arg);
                self.use_mark(own.within(!(lanes & mark.unset)), how);
                (lanes, mark.unset) = (lanes | own.lanes, mark.unset | own.unset);
            }
            mark = Mark::spoiled(lanes);
        }
        self.set_mark(dst, self.mask, mark);
    }

    /// For a region that starts unwritten: how many copies it has, and which is lane 0's.
    #[inline(always)]
    fn copies(&self, reach: &Reach) -> Option<Copies> {
        match reach.space {
            Space::Local => Some(Copies {
                count: self.journal.marks.warps * self.job.warp_size as usize,
                first: reach.first_thread as usize,
                lane_bits: !0,
            }),
            Space::Shared | Space::DynamicShared => Some(Copies { count: 1, first: 0, lane_bits: 0 }),
            _ => None,
        }
    }

    /// Of the values that a load gives. One that is written in part counts as set, as a struct
    /// with padding is.
    pub fn mark_of_cells(&self, reach: &Reach) -> Mark {
        let (Some(copies), mut mark) = (self.copies(reach), Mark::CLEAN) else { return Mark::CLEAN };
        let (cells, bytes) = (&self.journal.marks.regions[reach.region], !0u64 >> (64 - 8 * reach.size));
        let states = &cells.states[..];
        for lane in lanes_of(reach.lanes) {
            let (at, shift) = copies.locate(reach, lane);
            let state = if at < states.len() { states[at] >> shift & bytes } else { 0 };
            if state & SET != 0 && state & SPOILED == 0 {
                continue;
            }
            mark.lanes |= 1 << lane;
            if state & SPOILED == 0 {
                if mark.unset == 0 {
                    let own = Origin { pc: self.pc, address: self.detail[lane], holders: 1 << lane };
                    mark.origin = if state == 0 { own } else { cells.origin };
                }
                mark.unset |= 1 << lane;
            }
        }
        mark
    }

    /// A value with this mark has been stored. The lanes of `raced` raced in doing so.
    pub fn store_mark(&mut self, reach: &Reach, mark: Mark, raced: u32) {
        let Some(copies) = self.copies(reach) else {
            self.use_mark(mark.within(reach.lanes), Use::Store);
            return;
        };
        let (cells, bytes) = (&mut self.journal.marks.regions[reach.region], !0u64 >> (64 - 8 * reach.size));
        let mut first_writes = 0;
        for lane in lanes_of(reach.lanes) {
            let (at, shift) = copies.locate(reach, lane);
            if at >= cells.states.len() {
                cells.states.resize((at + 1).next_multiple_of(64), 0);
            }
            let state = match has_lane(mark.lanes, lane) {
                false => SET,
                true if has_lane(mark.unset, lane) => COPY_OF_UNSET,
                true => SPOILED,
            };
            let (old, written) = (&mut cells.states[at], bytes << shift);
            first_writes |= u32::from(*old & written & SET == 0) << lane;
            *old = *old & !written | state & written;
        }
        if mark.unset & reach.lanes != 0 {
            cells.origin = Origin { holders: 0, ..mark.origin };
        }
        // A write that comes too late for want of a barrier is a race, and the early read is no more than that.
        if reach.space != Space::Local && first_writes & (raced | self.warp.barrier.late()) != 0 {
            self.excuse_region(reach.region);
        }
    }

    /// A local variable is declared again, in a later trip or call.
    pub fn mark_unwritten(&mut self, region: usize) {
        let threads = self.journal.marks.warps * self.job.warp_size as usize;
        let Some(cells) = self.journal.marks.regions.get_mut(region) else { return };
        for copies in cells.states.chunks_mut(threads).take(REDECLARED_BYTES / 8) {
            for lane in lanes_of(self.mask) {
                if let Some(state) = copies.get_mut(self.warp.first_thread as usize + lane) {
                    *state = 0;
                }
            }
        }
    }

    /// Withdraws what was said about unwritten cells of a region, and says no more about them.
    #[cold]
    pub fn excuse_region(&mut self, region: usize) {
        let Some(cells) = self.journal.marks.regions.get_mut(region) else { return };
        if !std::mem::replace(&mut cells.is_excused, true) {
            self.journal.findings.retain(|finding| finding.detail != Detail::Unwritten(region));
        }
    }

    #[cold]
    fn report_unset(&mut self, Mark { unset, origin, .. }: Mark, how: Use) {
        let index = pointer::split(origin.address).0;
        if self.journal.marks.regions.get(index).is_some_and(|cells| cells.is_excused) {
            return;
        }
        let (region, line) = (self.job.region(index), self.program.at(origin.pc).line);
        let reported = self.report(FindingKind::Uninitialized, unset, &|step| {
            let (what, hint) = match region {
                None => (
                    format!("`{}`", step.program.excerpt(origin.pc)),
                    "a variable starts with whatever was there: give it a value where it is declared",
                ),
                Some(region) => (
                    match origin.holders & unset {
                        0 => format!("a part of `{}`", region.name),
                        _ => format!("`{}`", step.job.describe_pointer(origin.address)),
                    },
                    match region.space {
                        Space::Local => "it starts with whatever was there: give it values where it is declared, as with `= {0}`",
                        _ => "shared memory starts with whatever was there: first write every element that will be read, \
                              with a neutral value where there is no data",
                    },
                ),
            };
            let uses = ["computes with it", "branches on it", "takes it for an address", "takes it for an index",
                "stores it to global memory", "votes with it", "prints it"];
            let (code, who) = (step.code(), step.who(unset));
            (format!("{what} was never set, but `{code}` {} in {who}", uses[how as usize]), hint.into())
        });
        if let Some((finding, true)) = reported {
            finding.add_line(line);
            finding.detail = Detail::Unwritten(index);
        }
    }
}

#[derive(Clone, Copy)]
struct Copies {
    count: usize,
    first: usize,
    /// Zero where all lanes share one copy.
    lane_bits: usize,
}

impl Copies {
    /// The index of a lane's states, and the bit at which its access starts in them.
    #[inline(always)]
    fn locate(self, reach: &Reach, lane: usize) -> (usize, u32) {
        let offset = reach.offsets[lane];
        (offset as usize / 8 * self.count + self.first + (lane & self.lane_bits), offset % 8 * 8)
    }
}
