//! Where the lanes of one instruction fall in a region, and the even runs among them.

use super::PAGE_BYTES;
use crate::ir::{LANES, Space, lanes_of, pointer};
use crate::machine::row::{LaneRow, above, row, splat};
use std::ops::Range;
use wide::CmpEq;

/// The lanes of one instruction whose accesses are good, and fall in one region.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub region: usize,
    /// Whose copy of a routine's local region it is, and where that lies.
    pub activation: u32,
    pub start: usize,
    pub stride: u32,
    pub space: Space,
    pub lanes: u32,
    pub offsets: &'a [u32; LANES],
    pub spacing: Spacing,
    pub size: u32,
    pub first_thread: u32,
}

/// How an access moves on from lane to lane.
#[derive(Clone, Copy)]
pub struct Spacing {
    step: i32,
    /// The lanes that are one step after the lane before them.
    followers: u32,
    /// The first lane of each sweep. None if there would be too many.
    starts: u32,
}

impl Spacing {
    /// Of lanes that each have their own copy of a region.
    pub const APART: Spacing = Spacing {
        step: 0,
        followers: 0,
        starts: 0,
    };

    /// The step is that between the first of `lanes` and the next lane.
    #[inline(always)]
    pub fn of(offsets: &LaneRow, lanes: u32) -> Spacing {
        let first = lanes.trailing_zeros() as usize % LANES;
        let step = offsets.lanes()[(first + 1) % LANES].wrapping_sub(offsets.lanes()[first]);
        let steps = splat(step);
        let leaders = row!(|q| offsets.next_of(q).cmp_eq(offsets.0[q] + steps));
        Spacing::among(lanes, step as i32, leaders.mask() << 1)
    }

    /// Of a whole warp whose high halves are the same, if each half of it is evenly spaced.
    #[inline(always)]
    pub fn of_halves(low: &LaneRow, high: &LaneRow) -> Option<Spacing> {
        const HALF: usize = LANES / 2;
        let offsets = low.lanes();
        let step = offsets[1].wrapping_sub(offsets[0]);
        let steps = splat(step) << 2u32;
        let region = splat(high.lanes()[0]);
        let wrong = row!(|q| {
            let gaps = match q % (HALF / 4) {
                0 => (low.next_of(q) - low.0[q]) ^ splat(step),
                _ => (low.0[q] - low.0[q.saturating_sub(1)]) ^ steps,
            };
            gaps | (high.0[q] ^ region)
        });
        if !wrong.is_zero() {
            return None;
        }
        let goes_on = offsets[HALF].wrapping_sub(offsets[HALF - 1]) == step
            && offsets[0] ^ offsets[LANES - 1] < PAGE_BYTES as u32;
        let starts = if goes_on { 1 } else { 1 | 1 << HALF };
        Some(Spacing {
            step: step as i32,
            followers: !starts,
            starts,
        })
    }

    #[inline(always)]
    fn among(lanes: u32, step: i32, followers: u32) -> Spacing {
        let followers = followers & lanes & lanes << 1;
        let starts = lanes & !followers;
        let but_first = |starts: u32| starts & starts.wrapping_sub(1);
        // With more than four sweeps, an access is quicker to handle a lane at a time.
        let are_many = but_first(but_first(but_first(but_first(starts)))) != 0;
        Spacing {
            step,
            followers,
            starts: if are_many { 0 } else { starts },
        }
    }
}

/// Neighbouring lanes whose accesses are evenly spaced, within one page. Most accesses are one or two.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub lane: usize,
    pub count: usize,
    /// Of its first lane, in the region.
    pub offset: u32,
    pub step: i32,
    pub size: u32,
}

impl Sweep {
    #[inline(always)]
    pub fn lanes(self) -> u32 {
        !0 >> (LANES - self.count) << self.lane
    }

    /// From the first byte that it touches to the last.
    #[inline(always)]
    pub fn bytes(self) -> Range<usize> {
        let first = self.offset as usize;
        let span = (self.count - 1) * self.step.unsigned_abs() as usize;
        let start = if self.step < 0 { first - span } else { first };
        start..start + span + self.size as usize
    }

    /// Whether it touches every byte of [`Self::bytes`].
    #[inline(always)]
    pub fn is_dense(self) -> bool {
        self.step.unsigned_abs() <= self.size
    }
}

impl Reach<'_> {
    /// Where a lane's access falls among the pages.
    #[inline(always)]
    pub fn locate(&self, lane: usize) -> usize {
        let thread = self.first_thread + lane as u32;
        self.start + (self.stride * thread + self.offsets[lane % LANES]) as usize
    }

    /// Shows `handle` each sweep, lowest first, and gives the lanes for which it was not true.
    /// Lanes that are scattered, or that each have their own copy, are in no sweep.
    #[inline(always)]
    pub fn lanes_left_by(&self, mut handle: impl FnMut(Sweep) -> bool) -> u32 {
        let Spacing {
            step,
            followers,
            mut starts,
        } = self.spacing;
        let whole = Sweep {
            lane: 0,
            count: LANES,
            offset: self.offsets[0],
            step,
            size: self.size,
        };
        // The commonest case gets its own copy of `handle`, with these as constants.
        if followers == !1 {
            return if handle(whole) { 0 } else { !0 };
        }
        let mut left = self.lanes;
        while starts != 0 {
            let lane = starts.trailing_zeros() as usize % LANES;
            starts &= starts - 1;
            let count = 1 + (followers >> lane >> 1).trailing_ones() as usize;
            let sweep = Sweep {
                lane,
                count,
                offset: self.offsets[lane],
                step: if count == 1 { self.size as i32 } else { step },
                ..whole
            };
            if handle(sweep) {
                left &= !sweep.lanes();
            }
        }
        left
    }

    /// Whether it is all sweeps that are aligned, cross no page and end within so many bytes.
    #[inline(always)]
    pub(super) fn is_swept_within(&self, bytes: u32) -> bool {
        0 == self.lanes_left_by(
            #[inline(always)]
            |sweep| {
                let last = self.offsets[(sweep.lane + sweep.count - 1) % LANES];
                let highest = if sweep.step < 0 { sweep.offset } else { last };
                // A long step can come round to the page where it started.
                let moved = (sweep.offset ^ last) | sweep.step.unsigned_abs();
                (sweep.offset | sweep.step as u32) & (self.size - 1) == 0
                    && moved < PAGE_BYTES as u32
                    && u64::from(highest) + u64::from(self.size) <= u64::from(bytes)
            },
        )
    }

    /// Keeps the lanes that are aligned and end within so many bytes, and ends sweeps at pages.
    #[inline(never)]
    pub(super) fn keep_good_lanes(&mut self, offsets: &LaneRow, bytes: u32) {
        let end = splat((bytes + 1).saturating_sub(self.size));
        let below = splat(self.size - 1);
        let page_bits = splat(!(PAGE_BYTES as u32 - 1));
        let zero = splat(0);
        let good = row!(|q| above(end, offsets.0[q]) & (offsets.0[q] & below).cmp_eq(zero));
        let stays = row!(|q| ((offsets.next_of(q) ^ offsets.0[q]) & page_bits).cmp_eq(zero));
        self.spacing.followers &= stays.mask() << 1;
        *self = self.within(good.mask());
    }

    /// With only some of its lanes.
    #[inline(always)]
    pub fn within(&self, lanes: u32) -> Self {
        let lanes = self.lanes & lanes;
        let Spacing {
            step,
            followers,
            starts,
        } = self.spacing;
        let spacing = match starts {
            0 => self.spacing,
            _ => Spacing::among(lanes, step, followers),
        };
        Self {
            lanes,
            spacing,
            ..*self
        }
    }

    /// Visits the bytes that the lanes touch, those of neighbouring lanes together where they meet.
    #[inline(always)]
    pub fn for_runs(&self, mut visit: impl FnMut(Range<usize>)) {
        let rest = self.lanes_left_by(|sweep| {
            if sweep.is_dense() {
                visit(sweep.bytes());
            }
            sweep.is_dense()
        });
        let mut run = 0..0;
        for lane in lanes_of(rest) {
            let start = self.offsets[lane] as usize;
            let end = start + self.size as usize;
            if run.is_empty() {
                run = start..end;
            } else if (run.start..=run.end).contains(&start) {
                run.end = run.end.max(end);
            } else {
                visit(std::mem::replace(&mut run, start..end));
            }
        }
        if !run.is_empty() {
            visit(run);
        }
    }

    pub fn address(&self, lane: usize) -> u64 {
        pointer::to_copy(self.region, self.activation) + u64::from(self.offsets[lane])
    }
}
