//! When the followed warp and its block first read and first wrote each element, and how far apart
//! neighbouring threads' accesses lie. Pictures of memory take their marks and their shapes from this.

use crate::ir::{Op, Pc, Scalar, Space, has_lane, lanes_of, pointer};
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
}

/// What an access moves, whether it reads, and whether it writes.
#[inline(always)]
pub(super) fn access_of(op: &Op) -> Option<(Scalar, bool, bool)> {
    match *op {
        Op::Load { ty, .. } => Some((ty, true, false)),
        Op::Store { ty, .. } => Some((ty, false, true)),
        Op::Atomic { ty, .. } => Some((ty, true, true)),
        _ => None,
    }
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
        Self {
            warp,
            firsts: vec![Vec::new(); regions],
            done: vec![Vec::new(); regions],
            ..Self::default()
        }
    }

    /// `machine` has just made `tick`.
    #[inline(always)]
    pub(super) fn note(&mut self, machine: &Machine, tick: &Tick) {
        if tick.action.is_instruction()
            && let Some(access) = access_of(&machine.job.program.at(tick.pc).op)
            && self.is_whole()
        {
            self.note_spacing(machine, tick);
            self.note_firsts(machine, tick, access);
        }
    }

    fn note_firsts(&mut self, machine: &Machine, tick: &Tick, access: (Scalar, bool, bool)) {
        let (ty, reads, writes) = access;
        let mut deeds = (u8::from(reads) * BLOCK_READ) | (u8::from(writes) * BLOCK_WROTE);
        if tick.warp == self.warp {
            deeds |= (u8::from(reads) * WARP_READ) | (u8::from(writes) * WARP_WROTE);
        }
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
                for index in covered(offset, ty.size(), size, bytes) {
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

    pub fn spacings(&self, region: usize) -> impl Iterator<Item = &Spacing> {
        self.spacings
            .values()
            .filter(move |spacing| spacing.region == region)
    }
}
