//! When the followed warp and its block first read and first wrote each element, and how far apart
//! neighbouring threads' accesses lie. Pictures of memory take their marks and their shapes from this.

use crate::ir::{Op, Pc, Space, Transfer, has_lane, lanes_of, pointer};
use crate::machine::{Job, Machine, Tick};
use std::collections::BTreeMap;
use std::ops::Range;

/// Past this, no more are kept. A picture goes through them all at each step.
const MOST_FIRSTS: usize = 1 << 18;

/// The bits of [`First::deeds`].
pub const BLOCK_READ: u8 = 1;
pub const BLOCK_WROTE: u8 = 2;
pub const WARP_READ: u8 = 4;
pub const WARP_WROTE: u8 = 8;

/// An access that did something new to an element.
#[derive(Clone, Copy, Debug)]
pub struct First {
    pub tick: u64,
    pub index: u32,
    pub deeds: u8,
}

/// A write in a kernel with barriers, by a warp that had passed so many of them.
#[derive(Clone, Copy, Debug)]
struct PhaseWrite {
    tick: u64,
    barriers: u32,
    region: u32,
    index: u32,
}

/// How many elements lie between the first access of an instruction and three others of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spacing {
    pub region: usize,
    /// That of the next thread in x, of the next in y, and the same thread's next.
    pub across: Option<u64>,
    pub down: Option<u64>,
    pub again: Option<u64>,
    thread: u32,
    offset: i64,
}

#[derive(Debug, Default)]
pub struct Footprint {
    warp: u32,
    /// For each region, earliest first.
    firsts: Vec<Vec<First>>,
    /// For each region, what has been done to each element. Only while recording.
    done: Vec<Vec<u8>>,
    kept: usize,
    spacings: BTreeMap<Pc, Spacing>,
    /// Earliest first. Nothing in a kernel without barriers.
    phase_writes: Option<Vec<PhaseWrite>>,
    /// How many barriers each warp has come to, and the ticks of the followed one's.
    barriers: BTreeMap<u32, u32>,
    barrier_ticks: Vec<u64>,
}

/// The elements of `size` bytes that an access covers. None if it is one that the machine drops.
#[inline(always)]
pub(super) fn covered(offset: i64, bytes: u32, size: u32, region_bytes: u32) -> Range<u32> {
    let fits = offset >= 0 && offset + i64::from(bytes) <= i64::from(region_bytes);
    let start = offset as u32;
    if !fits || start & (bytes - 1) != 0 {
        return 0..0;
    }
    let shift = size.trailing_zeros();
    start >> shift..((start + bytes - 1) >> shift) + 1
}

impl Footprint {
    pub(super) fn new(job: &Job, warp: u32) -> Self {
        let regions = job.regions().count();
        let mut code = job.program.code.iter();
        let has_barrier = code.any(|instruction| matches!(instruction.op, Op::Barrier { .. }));
        Self {
            warp,
            phase_writes: has_barrier.then(Vec::new),
            firsts: vec![Vec::new(); regions],
            done: vec![Vec::new(); regions],
            ..Self::default()
        }
    }

    /// `machine` has just made `tick`.
    #[inline(always)]
    pub(super) fn note(&mut self, machine: &Machine, tick: &Tick) {
        if !tick.action.is_instruction() || !self.is_whole() {
            return;
        }
        let op = &machine.job.program.at(tick.pc).op;
        if let Some(access) = op.transfer() {
            self.note_spacing(machine, tick);
            self.note_firsts(machine, tick, access);
        } else if matches!(op, Op::Barrier { .. }) && self.keeps_phases() {
            *self.barriers.entry(tick.warp).or_default() += 1;
            if tick.warp == self.warp {
                self.barrier_ticks.push(machine.ticks - 1);
            }
        }
    }

    fn keeps_phases(&self) -> bool {
        let kept = |writes: &Vec<PhaseWrite>| writes.len() + self.barrier_ticks.len();
        self.phase_writes
            .as_ref()
            .is_some_and(|writes| kept(writes) < MOST_FIRSTS)
    }

    fn note_firsts(&mut self, machine: &Machine, tick: &Tick, access: Transfer) {
        let Transfer { reads, writes, .. } = access;
        let mut deeds = (u8::from(reads) * BLOCK_READ) | (u8::from(writes) * BLOCK_WROTE);
        if tick.warp == self.warp {
            deeds |= (u8::from(reads) * WARP_READ) | (u8::from(writes) * WARP_WROTE);
        }
        let barriers = (writes && self.keeps_phases())
            .then(|| self.barriers.get(&tick.warp).copied().unwrap_or(0));
        let mut rest = tick.mask;
        while let Some(first) = lanes_of(rest).next() {
            let region = pointer::split(machine.lane_detail[first]).0;
            let declared = machine.job.region(region);
            let Some(declared) = declared.filter(|declared| declared.space != Space::Local) else {
                rest &= rest - 1;
                continue;
            };
            let size = declared.element.size();
            let bytes = machine.memory.bytes_of(region);
            let done = &mut self.done[region];
            if done.is_empty() {
                *done = vec![0; bytes.div_ceil(size) as usize];
            }
            for lane in lanes_of(rest) {
                let (touched, offset) = pointer::split(machine.lane_detail[lane]);
                if touched != region {
                    break;
                }
                rest &= rest - 1;
                for index in covered(offset, access.bytes, size, bytes) {
                    if let (Some(barriers), Some(writes)) = (barriers, &mut self.phase_writes) {
                        writes.push(PhaseWrite {
                            tick: machine.ticks - 1,
                            barriers,
                            region: region as u32,
                            index,
                        });
                    }
                    let known = &mut done[index as usize];
                    if *known & deeds != deeds {
                        *known |= deeds;
                        self.kept += 1;
                        self.firsts[region].push(First {
                            tick: machine.ticks - 1,
                            index,
                            deeds,
                        });
                    }
                }
            }
        }
    }

    fn note_spacing(&mut self, machine: &Machine, tick: &Tick) {
        let first_thread = machine.warps[tick.warp as usize].first_thread;
        let mut is_first = false;
        let spacing = self.spacings.entry(tick.pc).or_insert_with(|| {
            is_first = true;
            let lane = tick.mask.trailing_zeros();
            let (region, offset) = pointer::split(machine.lane_detail[lane as usize]);
            Spacing {
                region,
                thread: first_thread + lane,
                offset,
                ..Spacing::default()
            }
        });
        let start = *spacing;
        let distance_to = |thread: u32| {
            let lane = thread.checked_sub(first_thread)? as usize;
            if lane >= machine.job.warp_size as usize || !has_lane(tick.mask, lane) {
                return None;
            }
            let (region, offset) = pointer::split(machine.lane_detail[lane]);
            let size = machine.job.region(region)?.element.size();
            (region == start.region).then(|| offset.abs_diff(start.offset) / u64::from(size))
        };
        let width = machine.job.launches[machine.running.launch as usize]
            .block
            .0[0];
        spacing.across = start.across.or_else(|| distance_to(start.thread + 1));
        spacing.down = start.down.or_else(|| distance_to(start.thread + width));
        if !is_first {
            spacing.again = start.again.or_else(|| distance_to(start.thread));
        }
    }

    pub(super) fn closed(self) -> Self {
        Self {
            done: Vec::new(),
            ..self
        }
    }

    /// False if the block touched more than is kept.
    #[inline(always)]
    pub fn is_whole(&self) -> bool {
        self.kept < MOST_FIRSTS
    }

    /// Those of a region, once the machine has made `ticks` ticks.
    pub fn firsts(&self, region: usize, ticks: u64) -> &[First] {
        let all = &self.firsts[region];
        &all[..all.partition_point(|first| first.tick < ticks)]
    }

    /// The elements of a region that the block wrote on its way to the barrier at which the followed
    /// warp stands, since the one before. Empty once too many have been written to keep.
    pub fn written_in_phase(&self, region: usize, ticks: u64) -> Vec<u32> {
        let reached = self.barrier_ticks.partition_point(|&tick| tick < ticks);
        let is_cut =
            reached == self.barrier_ticks.len() && !(self.keeps_phases() && self.is_whole());
        let mut written = Vec::new();
        if let Some(writes) = self.phase_writes.as_ref().filter(|_| !is_cut) {
            let so_far = &writes[..writes.partition_point(|write| write.tick < ticks)];
            for write in so_far.iter().rev() {
                if write.barriers as usize + 1 < reached {
                    break;
                }
                if write.barriers as usize + 1 == reached && write.region as usize == region {
                    written.push(write.index);
                }
            }
        }
        written
    }

    pub fn spacings(&self, region: usize) -> impl Iterator<Item = &Spacing> {
        self.spacings
            .values()
            .filter(move |spacing| spacing.region == region)
    }
}
