//! Accesses to one page that are kept a sweep at a time, for as long as none of them may race.

use super::order::{AccessOrder, Horizon, Stamp, thread_of};
use crate::machine::PAGE_BYTES;
use crate::machine::memory::Sweep;

/// Past so many sweeps that interleave, cells are the quicker.
const MOST_PASSED: u32 = 32;

/// Offsets are within the page.
#[derive(Clone, Copy, Debug)]
pub struct Swept {
    /// Of its first lane.
    pub stamp: Stamp,
    first: u16,
    step: i16,
    count: u8,
    size: u8,
    start: u16,
    end: u16,
    /// How far into each step its lanes start. Lanes that each work through a chunk raise it.
    phase: u16,
    /// The highest end, of this and all before it in its list. A search goes back no further.
    top: u16,
    /// Likewise of their phases, if all have one step.
    top_phase: u16,
}

/// What the accesses of a list mean for a new one.
pub enum Meeting {
    /// Every one that shares a byte with it is ordered before it.
    Ordered,
    /// Likewise, and the latest such is by the same threads, on the same bytes.
    Repeats(usize),
    /// Only a look at each cell can tell.
    Doubtful,
}

impl Swept {
    /// `stamp` is lane 0's.
    #[inline(always)]
    pub fn new(sweep: Sweep, stamp: Stamp) -> Self {
        let bytes = sweep.bytes();
        let start = bytes.start % PAGE_BYTES;
        let end = (start + (bytes.end - bytes.start)) as u16;
        let phase = if sweep.is_dense() {
            0
        } else {
            start as u32 % sweep.step.unsigned_abs()
        };
        Self {
            stamp: stamp + sweep.lane as u64,
            first: (sweep.offset as usize % PAGE_BYTES) as u16,
            step: sweep.step as i16,
            count: sweep.count as u8,
            size: sweep.size as u8,
            start: start as u16,
            end,
            phase: phase as u16,
            top: end,
            top_phase: (phase + sweep.size) as u16,
        }
    }

    #[inline(always)]
    pub fn add_to(mut self, list: &mut Vec<Swept>) {
        if let [.., last] = list.as_slice() {
            if last.top > self.top {
                self.top = last.top;
            }
            if last.step != self.step {
                self.top_phase = u16::MAX;
            } else if last.top_phase > self.top_phase {
                self.top_phase = last.top_phase;
            }
        }
        list.push(self);
    }

    #[inline(always)]
    pub fn meet(self, list: &[Swept], horizon: &Horizon) -> Meeting {
        let mut meeting = None;
        let mut passed = 0;
        let mut rest = list;
        while let [before @ .., earlier] = rest
            && earlier.top > self.start
            && (earlier.top_phase > self.phase || earlier.step != self.step)
        {
            rest = before;
            if earlier.end <= self.start || self.end <= earlier.start {
                continue;
            }
            let is_own = earlier.stamp >= horizon.block_start && self.is_in_step_with(earlier);
            if is_own && self.first == earlier.first && self.count == earlier.count {
                meeting.get_or_insert(Meeting::Repeats(before.len()));
            } else if is_own || horizon.settles_for_all(earlier.stamp) {
                meeting.get_or_insert(Meeting::Ordered);
            } else if passed < MOST_PASSED && self.passes_between(earlier) {
                passed += 1;
            } else {
                return Meeting::Doubtful;
            }
        }
        meeting.unwrap_or(Meeting::Ordered)
    }

    /// Whether a byte that both touch is touched by one thread only.
    #[inline(always)]
    fn is_in_step_with(self, other: &Swept) -> bool {
        let threads = thread_of(self.stamp) as i32 - thread_of(other.stamp) as i32;
        self.step != 0
            && self.step == other.step
            && self.size == other.size
            && i32::from(self.first) - i32::from(other.first) == threads * i32::from(self.step)
    }

    /// Whether its lanes touch only the gaps that the other's leave.
    #[inline(always)]
    fn passes_between(self, other: &Swept) -> bool {
        self.step == other.step
            && (self.phase >= other.phase + u16::from(other.size)
                || other.phase >= self.phase + u16::from(self.size))
    }

    pub fn horizon(&self, order: &AccessOrder, is_shared: bool) -> Horizon {
        order.horizon(order.warp_of(thread_of(self.stamp)), is_shared)
    }

    /// Gives each access, with each cell of 2ⁿ bytes that it touches.
    #[inline(always)]
    pub fn for_cells(&self, shift: u32, mut visit: impl FnMut(Stamp, usize)) {
        for lane in 0..self.count {
            let offset = i32::from(self.first) + i32::from(lane) * i32::from(self.step);
            for part in 0..usize::from(self.size) >> shift {
                visit(
                    self.stamp + u64::from(lane),
                    (offset as usize >> shift) + part,
                );
            }
        }
    }
}
