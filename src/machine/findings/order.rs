//! Which accesses of a launch are ordered before which: by being one thread's, by a barrier, by a
//! `__syncwarp`, or by a [release and an acquire](super::handover).

use super::handover::{self, Gap, Handovers};
use crate::ir::{LANES, Pc, Program, first_lanes, lanes_of};
use crate::machine::Machine;
use std::ops::Range;

/// An access: its tick plus one, above 21 bits for its instruction and 10 for its thread. So an
/// earlier one is smaller, and 0 is none. With the low bits clear it is a point in time.
pub type Stamp = u64;

const THREAD_BITS: u32 = 10;
const TICK_SHIFT: u32 = 31;
/// The last tick that fits a stamp. The step limit ends any run but a contrived one long before.
pub const LAST_TICK: u64 = (1 << (64 - TICK_SHIFT)) - 2;

#[inline(always)]
pub fn stamp(tick: u64, pc: Pc, thread: u32) -> Stamp {
    (tick + 1) << TICK_SHIFT | u64::from(pc << THREAD_BITS | thread)
}

#[inline(always)]
pub fn thread_of(stamp: Stamp) -> u32 {
    stamp as u32 % (1 << THREAD_BITS)
}

pub fn pc_of(stamp: Stamp) -> Pc {
    (stamp % (1 << TICK_SHIFT)) as Pc >> THREAD_BITS
}

pub fn tick_of(stamp: Stamp) -> u64 {
    (stamp >> TICK_SHIFT) - 1
}

/// What settles most questions of order at a glance.
#[derive(Clone, Copy)]
pub struct Horizon {
    /// Nothing before this matters.
    pub oldest: Stamp,
    pub block_start: Stamp,
    last_barrier: Stamp,
    /// The running warp's latest `__syncwarp`.
    pub last_sync: Stamp,
    /// The bits of a thread's number that are its warp's.
    pub warp_bits: u32,
}

impl Horizon {
    /// True only if `earlier` is ordered before what `thread` does now.
    #[inline(always)]
    pub fn settles(&self, earlier: Stamp, thread: u32) -> bool {
        earlier < self.oldest
            || earlier >= self.block_start
                && (earlier < self.last_barrier || thread_of(earlier) == thread)
    }

    /// Likewise, whichever thread of the block that is.
    #[inline(always)]
    pub fn settles_for_all(&self, earlier: Stamp) -> bool {
        earlier < self.oldest || earlier >= self.block_start && earlier < self.last_barrier
    }

    #[inline(always)]
    pub fn shares_warp(&self, earlier: Stamp, thread: u32) -> bool {
        earlier >= self.block_start && (thread_of(earlier) ^ thread) & self.warp_bits == 0
    }
}

#[derive(Clone, Debug, Default)]
struct WarpOrder {
    last_sync: Stamp,
    /// The latest `__syncwarp` that named every lane.
    last_full_sync: Stamp,
    /// For each lane, the time up to which each other lane is ordered before it. Empty until a
    /// `__syncwarp` names only some.
    clocks: Vec<[Stamp; LANES]>,
    /// Lanes that have missed a barrier or a `__syncwarp`, which has been reported.
    out_of_step: u32,
}

#[derive(Debug, Default)]
pub struct AccessOrder {
    warp_size: u32,
    launch_start: Stamp,
    block_starts: Vec<Stamp>,
    block_start: Stamp,
    last_barrier: Stamp,
    warps: Vec<WarpOrder>,
    /// Of the kernel.
    code: Range<Pc>,
    /// Whether that has a loop that waits for another thread, once it has been asked.
    has_spin: Option<bool>,
    /// Only if it has a fence.
    pub(super) handovers: Option<Box<Handovers>>,
    /// The first barrier that lanes of this block missed, and where the outermost loop around it starts.
    pub missed: Option<(Pc, Pc)>,
}

impl AccessOrder {
    pub fn of_launch(machine: &Machine) -> Self {
        let job = &machine.job;
        let code = job.program.code_of(machine.launch().kernel);
        Self {
            warp_size: job.warp_size,
            launch_start: stamp(machine.ticks, 0, 0),
            handovers: Handovers::if_fenced(&job.program, code.clone(), job.warp_size),
            code,
            ..Self::default()
        }
    }

    pub fn start_block(&mut self, tick: u64, warps: usize) {
        let now = stamp(tick, 0, 0);
        self.block_starts.push(now);
        self.block_start = now;
        self.last_barrier = now;
        self.missed = None;
        self.warps.clear();
        self.warps.resize(warps, WarpOrder::default());
        if let Some(handovers) = &mut self.handovers {
            handovers.start_block(warps);
        }
    }

    pub fn pass_barrier(&mut self, tick: u64) {
        self.last_barrier = stamp(tick, 0, 0);
        if let Some(handovers) = &mut self.handovers {
            handovers.pass_barrier();
        }
    }

    /// `lanes` make a warp-wide call, by which one of them can tell the rest that the wait is over.
    #[inline(always)]
    pub fn meet(&mut self, warp: u32, lanes: u32) {
        if let Some(handovers) = &mut self.handovers {
            handovers.meet(warp, lanes);
        }
    }

    /// The block's latest barrier, and the warp's latest `__syncwarp`.
    pub(super) fn last_meetings(&self, warp: u32) -> [Stamp; 2] {
        [self.last_barrier, self.warps[warp as usize].last_sync]
    }

    /// Orders what the lanes of `named` have done before what `callers` do next.
    pub fn sync_warp(&mut self, warp: u32, callers: u32, named: u32, tick: u64) {
        self.meet(warp, named & first_lanes(self.warp_size));
        let Some(warp) = self.warps.get_mut(warp as usize) else {
            return;
        };
        warp.last_sync = stamp(tick, 0, 0);
        if named.trailing_ones() >= self.warp_size {
            warp.last_full_sync = warp.last_sync;
            return;
        }
        warp.clocks.resize(LANES, [0; LANES]);
        let mut joined = [0; LANES];
        for lane in lanes_of(named) {
            for (time, &seen) in joined.iter_mut().zip(&warp.clocks[lane]) {
                *time = seen.max(*time);
            }
            joined[lane] = warp.last_sync;
        }
        for lane in lanes_of(callers & named) {
            warp.clocks[lane] = joined;
        }
    }

    #[inline(always)]
    pub fn horizon(&self, warp: u32, is_shared: bool) -> Horizon {
        Horizon {
            oldest: if is_shared {
                self.last_barrier
            } else {
                self.launch_start
            },
            block_start: self.block_start,
            last_barrier: self.last_barrier,
            last_sync: self.warps.as_slice()[warp as usize].last_sync,
            warp_bits: !(self.warp_size - 1),
        }
    }

    pub fn warp_of(&self, thread: u32) -> u32 {
        thread / self.warp_size
    }

    pub fn block_of(&self, stamp: Stamp) -> usize {
        self.block_starts.partition_point(|&start| start <= stamp) - 1
    }

    /// Whether `earlier`, which the [`Horizon`] did not settle, is ordered before what `thread` does now.
    pub fn orders(&self, earlier: Stamp, thread: u32) -> bool {
        let other = thread_of(earlier);
        let lane_bits = self.warp_size - 1;
        if earlier >= self.block_start && other ^ thread <= lane_bits {
            let warp = &self.warps[(thread >> self.warp_size.trailing_zeros()) as usize];
            let clocks = warp.clocks.get((thread & lane_bits) as usize);
            if earlier < warp.last_full_sync
                || clocks.is_some_and(|seen| earlier < seen[(other & lane_bits) as usize])
            {
                return true;
            }
        }
        let handovers = self.handovers.as_ref();
        handovers.is_some_and(|it| it.orders(earlier, self.block_of(earlier), thread))
    }

    /// What a lock or a flag lacks to order those two, if the kernel seems to have one.
    pub(super) fn gap(&mut self, program: &Program, earlier: Stamp, thread: u32) -> Option<Gap> {
        let handovers = self.handovers.as_ref();
        let gap = handovers.and_then(|it| it.gap(earlier, self.block_of(earlier), thread));
        let has_spin = || handover::has_spin(program, self.code.clone());
        gap.or(self
            .has_spin
            .get_or_insert_with(has_spin)
            .then_some(Gap::NoRelease))
    }

    /// Gives whether any of them was in step until now.
    pub fn fall_out_of_step(&mut self, warp: u32, lanes: u32) -> bool {
        let known = self.warps[warp as usize].out_of_step;
        self.warps[warp as usize].out_of_step |= lanes;
        lanes & !known != 0
    }

    pub fn is_out_of_step(&self, thread: u32) -> bool {
        let lanes = self.warps[(thread / self.warp_size) as usize].out_of_step;
        crate::ir::has_lane(lanes, (thread % self.warp_size) as usize)
    }
}
