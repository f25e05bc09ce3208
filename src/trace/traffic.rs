//! The followed block's accesses and shuffles, in order, with where each lane went.

use super::cursor::Cursor;
use crate::ir::{LANES, Op, Pc, lanes_of, pointer};
use crate::machine::Tick;
use std::collections::BTreeMap;

/// Past this, no more are kept.
pub const MOST_TRIPS: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Load,
    Store,
    Atomic,
    Shuffle,
}

/// One execution of an access or a shuffle, by one warp.
#[derive(Clone, Debug)]
pub struct Trip {
    pub errand: Errand,
    pub tick: u64,
    /// The followed warp's step at that time.
    pub step: u64,
    pub warp: u32,
    /// How many barriers that warp had come to.
    pub barriers: u32,
    pub pc: Pc,
    pub mask: u32,
    /// The region that those lanes went to. An access to several is a trip to each.
    pub region: Option<usize>,
    pub bytes: u32,
    /// Each lane's address or, in a shuffle, the lane that it read.
    pub targets: [u64; LANES],
}

impl Trip {
    /// Each lane, with the index of the first element of `size` bytes that it touches.
    pub fn elements(&self, size: u32) -> impl Iterator<Item = (usize, u32)> {
        lanes_of(self.mask).filter_map(move |lane| {
            let offset = u32::try_from(pointer::split(self.targets[lane]).1).ok()?;
            Some((lane, offset / size))
        })
    }

    pub fn lanes(&self) -> u64 {
        self.mask.count_ones().into()
    }
}

#[derive(Debug, Default)]
pub struct Traffic {
    trips: Vec<Trip>,
    barriers: BTreeMap<u32, u32>,
    is_cut: bool,
}

impl Traffic {
    /// The cursor's machine has just made `tick`.
    #[inline(always)]
    pub(super) fn note(&mut self, cursor: &Cursor, tick: &Tick) {
        if !self.is_cut && tick.action.is_instruction() {
            self.note_instruction(cursor, tick);
        }
    }

    fn note_instruction(&mut self, cursor: &Cursor, tick: &Tick) {
        let machine = &cursor.machine;
        let op = &machine.job.program.at(tick.pc).op;
        let errand = match op {
            Op::Load { .. } | Op::LoadWide { .. } => Errand::Load,
            Op::Store { .. } | Op::StoreWide { .. } => Errand::Store,
            Op::Atomic { .. } => Errand::Atomic,
            Op::Shuffle { .. } => Errand::Shuffle,
            Op::Barrier { .. } => return *self.barriers.entry(tick.warp).or_default() += 1,
            _ => return,
        };
        let region_of = |lane: usize| {
            (errand != Errand::Shuffle).then(|| pointer::split(machine.lane_detail[lane]).0)
        };
        let mut rest = tick.mask;
        while let Some(first) = lanes_of(rest).next() {
            if self.trips.len() == MOST_TRIPS {
                self.is_cut = true;
                return;
            }
            let region = region_of(first);
            let together = lanes_of(rest).filter(|&lane| region_of(lane) == region);
            let mask: u32 = together.map(|lane| 1 << lane).sum();
            rest &= !mask;
            self.trips.push(Trip {
                errand,
                tick: machine.ticks - 1,
                step: cursor.steps,
                warp: tick.warp,
                barriers: self.barriers.get(&tick.warp).copied().unwrap_or(0),
                pc: tick.pc,
                mask,
                region,
                bytes: op.transfer().map_or(0, |access| access.bytes),
                targets: machine.lane_detail,
            });
        }
    }

    /// Nothing if the block made more than are kept.
    pub fn whole(&self) -> Option<&[Trip]> {
        (!self.is_cut).then_some(&self.trips)
    }
}
