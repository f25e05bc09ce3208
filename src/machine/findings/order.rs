//! Which accesses of a launch are ordered before which: by being one thread's, by a barrier, by a
//! `__syncwarp`, or by a fence and then an atomic.

use crate::ir::{LANES, Pc, lanes_of, lanes_where};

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
    last_fence: Stamp,
    /// Lanes that have missed a barrier or a `__syncwarp`, which has been reported.
    out_of_step: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Publication {
    fenced: Stamp,
    published: Stamp,
}

#[derive(Debug, Default)]
pub struct AccessOrder {
    warp_size: u32,
    launch_start: Stamp,
    /// For each block so far, its start, and the time up to which all of its accesses are published.
    blocks: Vec<(Stamp, Stamp)>,
    /// The threads of finished blocks that published more than that, by block and thread.
    publishers: Vec<(u64, Stamp)>,
    block_start: Stamp,
    last_barrier: Stamp,
    last_fence: Stamp,
    warps: Vec<WarpOrder>,
    /// For each thread of the block. Empty until one of them fences.
    threads: Vec<Publication>,
    /// The first barrier that lanes of this block missed, and where the outermost loop around it starts.
    pub missed: Option<(Pc, Pc)>,
}

fn publisher(block: usize, thread: u32) -> u64 {
    (block as u64) << THREAD_BITS | u64::from(thread)
}

impl AccessOrder {
    pub fn of_launch(tick: u64) -> Self {
        Self {
            launch_start: stamp(tick, 0, 0),
            ..Self::default()
        }
    }

    pub fn start_block(&mut self, tick: u64, warps: usize, warp_size: u32) {
        for (thread, own) in (0..).zip(self.threads.drain(..)) {
            if own.published > 0 {
                self.publishers
                    .push((publisher(self.blocks.len() - 1, thread), own.published));
            }
        }
        let now = stamp(tick, 0, 0);
        self.blocks.push((now, 0));
        self.warp_size = warp_size;
        self.block_start = now;
        self.last_barrier = now;
        self.last_fence = 0;
        self.missed = None;
        self.warps.clear();
        self.warps.resize(warps, WarpOrder::default());
    }

    pub fn pass_barrier(&mut self, tick: u64) {
        self.last_barrier = stamp(tick, 0, 0);
    }

    /// Orders what the lanes of `named` have done before what `callers` do next.
    pub fn sync_warp(&mut self, warp: u32, callers: u32, named: u32, tick: u64) {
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

    pub fn fence(&mut self, warp: u32, lanes: u32, tick: u64) {
        let Some(own) = self.warps.get_mut(warp as usize) else {
            return;
        };
        self.last_fence = stamp(tick, 0, 0);
        own.last_fence = self.last_fence;
        self.threads.resize(
            self.warps.len() * self.warp_size as usize,
            Publication::default(),
        );
        for lane in lanes_of(lanes) {
            self.threads[(warp * self.warp_size) as usize + lane].fenced = self.last_fence;
        }
    }

    /// An atomic of `lanes` publishes what they have fenced, and what others have fenced or left
    /// to them across a barrier or a `__syncwarp`.
    pub fn publish(&mut self, warp: u32, lanes: u32) {
        if self.last_fence == 0 {
            return;
        }
        let Some(block) = self.blocks.last_mut() else {
            return;
        };
        block.1 = self.last_barrier.min(self.last_fence);
        let own = &self.warps[warp as usize];
        let size = self.warp_size as usize;
        for (lane, thread) in self.threads[warp as usize * size..][..size]
            .iter_mut()
            .enumerate()
        {
            let fenced = if crate::ir::has_lane(lanes, lane) {
                thread.fenced
            } else {
                0
            };
            thread.published = thread
                .published
                .max(fenced)
                .max(own.last_full_sync.min(own.last_fence));
        }
    }

    /// Those of `lanes` whose atomic would publish something. Such an atomic races with nothing later.
    pub fn publishing(&self, warp: u32, lanes: u32) -> u32 {
        let Some(threads) = self.threads.get((warp * self.warp_size) as usize..) else {
            return 0;
        };
        lanes_where(lanes, |lane| {
            threads.get(lane).is_some_and(|thread| thread.fenced > 0)
        })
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

    pub fn block_of(&self, stamp: Stamp) -> usize {
        self.blocks.partition_point(|&(start, _)| start <= stamp) - 1
    }

    /// Whether `earlier`, which the [`Horizon`] did not settle, is ordered before what `thread` does now.
    pub fn orders(&self, earlier: Stamp, thread: u32) -> bool {
        let other = thread_of(earlier);
        if earlier < self.block_start {
            let block = self.block_of(earlier);
            let own = self
                .publishers
                .binary_search_by_key(&publisher(block, other), |publisher| publisher.0);
            return earlier < self.blocks[block].1
                || own.is_ok_and(|found| earlier < self.publishers[found].1);
        }
        let lane_bits = self.warp_size - 1;
        if other ^ thread <= lane_bits {
            let warp = &self.warps[(thread >> self.warp_size.trailing_zeros()) as usize];
            let clocks = warp.clocks.get((thread & lane_bits) as usize);
            if earlier < warp.last_full_sync
                || clocks.is_some_and(|seen| earlier < seen[(other & lane_bits) as usize])
            {
                return true;
            }
        }
        let published = |thread: &Publication| {
            earlier < thread.published.max(self.blocks[self.blocks.len() - 1].1)
        };
        self.threads.get(other as usize).is_some_and(published)
    }

    pub fn fall_out_of_step(&mut self, warp: u32, lanes: u32) {
        self.warps[warp as usize].out_of_step |= lanes;
    }

    pub fn is_out_of_step(&self, thread: u32) -> bool {
        let lanes = self.warps[(thread / self.warp_size) as usize].out_of_step;
        crate::ir::has_lane(lanes, (thread % self.warp_size) as usize)
    }
}
