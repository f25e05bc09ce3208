//! Which bytes of local and shared memory have been written, and with what sort of value.

use super::unset::UnsetOrigin;
use super::{Step, ValueMark};
use crate::ir::{LANES, Space, has_lane, lanes_of};
use crate::machine::memory::Reach;

/// The state of a byte of memory, repeated for eight bytes. A byte that was never written is 0.
const SET: u64 = 0x0101_0101_0101_0101;
const SPOILED: u64 = 2 * SET;
const COPY_OF_UNSET: u64 = 4 * SET;

/// The states of the most bytes that a warp's numbers cover, where all are set or all unwritten.
static ALL_SET: [u8; 8 * LANES] = [SET as u8; _];
static ALL_UNWRITTEN: [u8; 8 * LANES] = [0; _];

/// How much of a local array a new declaration clears. More would make a free marker slow.
const REDECLARED_BYTES: usize = 512;

#[derive(Debug, Default)]
pub struct WrittenBytes {
    /// For each eight bytes and, in local memory, for each thread. Grows as far as it is written.
    states: Vec<[u8; 8]>,
    /// Of the latest unset value that was copied here.
    origin: UnsetOrigin,
    /// How many bytes have been written, at least.
    set_bytes: u32,
    /// Some value that was written is unset or spoiled.
    is_marked: bool,
}

impl WrittenBytes {
    pub fn clear(&mut self) {
        self.states.clear();
        self.set_bytes = 0;
        self.is_marked = false;
    }

    /// Leaves out of the lanes those sweeps that touch only set bytes.
    #[inline(always)]
    fn doubtful_lanes(&self, reach: &Reach) -> u32 {
        let states = self.states.as_flattened();
        reach.lanes_left_by(|sweep| {
            sweep.is_dense()
                && states
                    .get(sweep.bytes())
                    .is_some_and(|it| ALL_SET.starts_with(it))
        })
    }

    /// Sets the sweeps that meet only unwritten bytes, each once. Gives the other lanes.
    #[inline(always)]
    fn set_unwritten_sweeps(&mut self, reach: &Reach) -> u32 {
        reach.lanes_left_by(|sweep| {
            let bytes = sweep.bytes();
            self.cover((bytes.end - 1) / 8);
            let states = &mut self.states.as_flattened_mut()[bytes];
            if sweep.step.unsigned_abs() != sweep.size || !ALL_UNWRITTEN.starts_with(states) {
                return false;
            }
            states.fill(SET as u8);
            self.set_bytes = self.set_bytes.saturating_add(states.len() as u32);
            true
        })
    }

    #[inline(always)]
    fn cover(&mut self, at: usize) {
        if at >= self.states.len() {
            self.states.resize((at + 1).next_multiple_of(64), [0; 8]);
        }
    }
}

impl Step<'_> {
    /// For a region that starts unwritten: how many copies it has, and which is lane 0's.
    #[inline(always)]
    fn copies(&self, reach: &Reach) -> Option<Copies> {
        match reach.space {
            Space::Local => {
                let count = self.journal.marks.warps * self.job.warp_size as usize;
                let earlier = self.states_before(reach.region, reach.activation);
                Some(Copies {
                    count,
                    first: earlier * count + reach.first_thread as usize,
                    lane_bits: !0,
                })
            }
            Space::Shared | Space::DynamicShared => Some(Copies {
                count: 1,
                first: 0,
                lane_bits: 0,
            }),
            _ => None,
        }
    }

    /// How many of a thread's states of a local region belong to earlier activations.
    #[inline(always)]
    fn states_before(&self, region: usize, activation: u32) -> usize {
        activation as usize * (self.memory.local_bytes(region) / 8)
    }

    /// Most shared arrays are soon written all over, and then need no more looking at.
    #[inline(always)]
    fn is_all_set(&self, reach: &Reach) -> bool {
        let cells = &self.journal.marks.regions.as_slice()[reach.region];
        !cells.is_marked
            && !matches!(reach.space, Space::Local)
            && cells.set_bytes == self.memory.bytes_of(reach.region)
    }

    /// Of the values that a load gives. One that is written in part counts as set, as a struct
    /// with padding is.
    #[inline(always)]
    pub fn mark_of_cells(&self, reach: &Reach) -> ValueMark {
        match self.copies(reach) {
            Some(_) if self.is_all_set(reach) => ValueMark::CLEAN,
            Some(copies) => self.mark_of_states(reach, copies),
            None => match self.marks_of_buffer(reach) {
                Some(marks) => self.mark_of_buffer(reach, marks),
                None => ValueMark::CLEAN,
            },
        }
    }

    fn mark_of_states(&self, reach: &Reach, copies: Copies) -> ValueMark {
        let mut mark = ValueMark::CLEAN;
        let cells = &self.journal.marks.regions[reach.region];
        let bytes = !0u64 >> (64 - 8 * reach.size);
        let states = &cells.states[..];
        let offsets = reach.offsets;
        for lane in lanes_of(cells.doubtful_lanes(reach)) {
            let (at, shift) = copies.locate(offsets[lane], lane);
            let state = if at < states.len() {
                u64::from_le_bytes(states[at]) >> shift & bytes
            } else {
                0
            };
            if state & SET != 0 && state & SPOILED == 0 {
                continue;
            }
            mark.lanes |= 1 << lane;
            if state & SPOILED == 0 {
                if mark.unset == 0 {
                    let own = UnsetOrigin {
                        pc: self.pc,
                        address: reach.address(lane),
                        holders: 1 << lane,
                    };
                    mark.origin = if state == 0 { own } else { cells.origin };
                }
                mark.unset |= 1 << lane;
            }
        }
        mark
    }

    /// A value with this mark has been stored. The lanes of `raced` raced in doing so.
    #[inline(always)]
    pub fn store_mark(&mut self, reach: &Reach, mark: ValueMark, raced: u32) {
        match self.copies(reach) {
            Some(_) if mark.lanes == 0 && self.is_all_set(reach) => {}
            Some(copies) => self.put_states(reach, copies, mark, raced),
            None => self.store_global_mark(reach, mark, !0, raced),
        }
    }

    fn put_states(&mut self, reach: &Reach, copies: Copies, mark: ValueMark, raced: u32) {
        let cells = &mut self.journal.marks.regions[reach.region];
        let bytes = !0u64 >> (64 - 8 * reach.size);
        let mut swept = 0;
        let mut rest = reach.lanes;
        if mark.lanes == 0 {
            rest = cells.set_unwritten_sweeps(reach);
            swept = reach.lanes & !rest;
            if rest != 0 {
                rest &= cells.doubtful_lanes(reach);
            }
        }
        let mut first_writes = 0;
        for lane in lanes_of(rest) {
            let (at, shift) = copies.locate(reach.offsets[lane], lane);
            cells.cover(at);
            let state = if !has_lane(mark.lanes, lane) {
                SET
            } else if has_lane(mark.unset, lane) {
                COPY_OF_UNSET
            } else {
                SPOILED
            };
            let states = &mut cells.states.as_mut_slice()[at];
            let old = u64::from_le_bytes(*states);
            let written = bytes << shift;
            first_writes |= u32::from(old & written & SET == 0) << lane;
            *states = (old & !written | state & written).to_le_bytes();
        }
        cells.set_bytes = cells
            .set_bytes
            .saturating_add(first_writes.count_ones() * reach.size);
        cells.is_marked |= mark.lanes != 0;
        if mark.unset & reach.lanes != 0 {
            cells.origin = UnsetOrigin {
                holders: 0,
                ..mark.origin
            };
        }
        first_writes |= swept;
        // A write that comes too late for want of a barrier is a race, and the early read is no more than that.
        if reach.space != Space::Local && first_writes & (raced | self.warp.barrier.late()) != 0 {
            self.excuse_region(reach.region);
        }
    }

    /// A local variable is declared again, in a later trip or call, or its activation has ended.
    pub fn mark_unwritten(&mut self, region: usize, activation: u32, lanes: u32) {
        let threads = self.journal.marks.warps * self.job.warp_size as usize;
        let earlier = self.states_before(region, activation);
        let own = self.memory.local_bytes(region).min(REDECLARED_BYTES) / 8;
        let Some(cells) = self.journal.marks.regions.get_mut(region) else {
            return;
        };
        for copies in cells.states.chunks_mut(threads).skip(earlier).take(own) {
            for lane in lanes_of(lanes) {
                if let Some(state) = copies.get_mut(self.warp.first_thread as usize + lane) {
                    *state = [0; 8];
                }
            }
        }
    }

    /// Withdraws what was said about unwritten cells of a region, and says no more about them.
    #[cold]
    pub fn excuse_region(&mut self, region: usize) {
        if !self.journal.muted && self.journal.marks.excused.insert(region) {
            self.withdraw_unwritten(region);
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
    fn locate(self, offset: u32, lane: usize) -> (usize, u32) {
        (
            offset as usize / 8 * self.count + self.first + (lane & self.lane_bits),
            offset % 8 * 8,
        )
    }
}
