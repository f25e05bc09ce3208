//! What a fence, an atomic and a `volatile` access do to the [`Handovers`].

use super::Handovers;
use super::cells::{WORD_BYTES, Word};
use super::releases::{Owner, Release};
use super::roles::Role;
use crate::ir::lanes_of;
use crate::machine::execute::Step;
use crate::machine::findings::order::{self, Stamp};
use crate::machine::memory::Reach;

/// One thread's access to one word.
#[derive(Clone, Copy)]
pub struct Signal {
    pub role: Role,
    pub thread: u32,
    pub region: usize,
    pub offset: u32,
    pub is_shared: bool,
    pub time: Stamp,
}

impl Signal {
    pub fn word(self) -> Word {
        (self.region, self.offset / WORD_BYTES)
    }
}

impl Step<'_> {
    /// Every write is visible at once, so a fence matters only to the search for races.
    pub fn fence(&mut self) {
        if let Some(handovers) = &mut self.journal.order.handovers {
            let hints = self.program.hints.get(&self.pc);
            let is_for_block = hints.is_some_and(|it| it.is_for_block);
            let now = order::stamp(self.tick, 0, 0);
            handovers.fence(self.id.warp, self.mask, now, is_for_block);
        }
    }

    /// Call this once memory has been changed, and before the access is checked.
    #[inline(never)]
    pub(in crate::machine::findings) fn hand_over(&mut self, reach: &Reach) {
        let [last_barrier, last_sync] = self.journal.order.last_meetings(self.id.warp);
        let Some(handovers) = &mut self.journal.order.handovers else {
            return;
        };
        handovers.is_raising_flag = false;
        let role = handovers.roles.of(self.program, self.pc);
        handovers.is_acquiring = role.acquires();
        if role == Role::Plain {
            return;
        }
        // What others have fenced before they met these lanes, or left to these to fence.
        let of_block = last_barrier.min(handovers.last_fence);
        let of_warp = last_sync.min(handovers.last_fence_of_warps[self.id.warp as usize]);
        let op = &self.program.at(self.pc).op;
        let loaded = op.loaded().map(|part| part.1);
        let ty = loaded.chain(op.stored().map(|part| part.1)).next();
        for lane in lanes_of(reach.lanes) {
            let thread = reach.first_thread + lane as u32;
            let mut signal = Signal {
                role,
                thread,
                region: reach.region,
                offset: reach.offsets[lane],
                is_shared: reach.space.is_shared(),
                time: order::stamp(self.tick, self.pc, thread),
            };
            let value = || ty.map_or(0, |ty| self.memory.read(reach.locate(lane), ty));
            handovers.watch_taking(signal, value);
            if role.acquires() {
                let own = &mut handovers.threads[thread as usize];
                own.clock_before.clone_from(&own.clock);
            }
            for _ in 0..reach.size.div_ceil(WORD_BYTES) {
                if role.acquires() {
                    handovers.acquire(signal);
                }
                if role.releases() {
                    handovers.release(signal, of_warp, of_block);
                }
                signal.offset += WORD_BYTES;
            }
        }
    }
}

impl Handovers {
    fn acquire(&mut self, signal: Signal) {
        let cells = &self.cells[usize::from(signal.is_shared)];
        let clock = &mut self.threads[signal.thread as usize].clock;
        clock.learn_all(cells.forgotten);
        let cell = cells.get(signal.word());
        if let Some(cell) = cell.filter(|cell| !cell.is_stored || signal.role.polls()) {
            clock.join(&cell.clock);
        }
        self.has_news |= clock.newest() != 0;
    }

    /// It also covers the accesses of the thread's warp and of its block, up to these times.
    fn release(&mut self, signal: Signal, of_warp: Stamp, of_block: Stamp) {
        let own = &mut self.threads[signal.thread as usize];
        let news = own.clock.newest().max(self.common.newest());
        if own.last_fence.max(of_warp).max(of_block).max(news) == 0 {
            return;
        }
        let cells = &mut self.cells[usize::from(signal.is_shared)];
        let cell = cells.open(signal.word(), signal.time);
        own.last_released = cell.id;
        cell.is_stored = signal.role == Role::VolatileStore;
        cell.clock.learn(cell.id, signal.time);
        cell.clock.join(&own.clock);
        cell.clock.join(&self.common);
        self.is_raising_flag |= cell.is_stored;
        if let Some(reach) = self.reach_of_blocks.last_mut() {
            *reach = self.last_wide_fence;
        }
        let covering = |covers: Stamp| Release {
            covers,
            cell: Some(cell.id),
            time: signal.time,
        };
        let releases = &mut self.releases;
        releases.add(Owner::Thread(signal.thread), covering(own.last_fence));
        if of_warp != 0 {
            releases.add(
                Owner::Warp(signal.thread / self.warp_size),
                covering(of_warp),
            );
        }
        if of_block != 0 {
            releases.add(Owner::Block, covering(of_block));
        }
    }
}
