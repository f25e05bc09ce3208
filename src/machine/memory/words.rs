//! Numbers, read from the pages and written to them.

use super::{Memory, PAGE_BYTES, PAGE_WORDS, Reach, Sweep};
use crate::ir::{Reg, Scalar, lanes_of};
use crate::machine::registers::Registers;
use crate::machine::row::{LaneRow, row};
use std::rc::Rc;
use wide::CmpEq;

impl Memory {
    #[inline(always)]
    fn word(&self, at: usize) -> u32 {
        self.pages[at / PAGE_BYTES][at / 4 % PAGE_WORDS]
    }

    #[inline(always)]
    pub(in crate::machine) fn read(&self, at: usize, ty: Scalar) -> u64 {
        let high = if ty.size() == 8 { self.word(at + 4) } else { 0 };
        ty.normalize(u64::from(high) << 32 | u64::from(self.word(at) >> (at % 4 * 8)))
    }

    #[inline(always)]
    pub(in crate::machine) fn write(&mut self, at: usize, size: u32, bits: u64) {
        put(
            Rc::make_mut(&mut self.pages[at / PAGE_BYTES]),
            at,
            size,
            bits as u32,
            (bits >> 32) as u32,
        );
    }

    /// Reads each lane's value into `dst`.
    #[inline(always)]
    pub(in crate::machine) fn gather(
        &self,
        reach: &Reach,
        ty: Scalar,
        registers: &mut Registers,
        dst: Reg,
    ) {
        let mut rest = reach.lanes;
        if reach.size == 4 {
            let row = &mut registers.rows_mut(dst)[0];
            rest = reach.lanes_left_by(
                #[inline(always)]
                |sweep| self.read_sweep(reach.start, sweep, row),
            );
        }
        if rest != 0 {
            self.gather_lanes(reach, rest, ty, registers, dst);
        }
    }

    /// False unless the words are one and the same, or lie side by side.
    #[inline(always)]
    fn read_sweep(&self, start: usize, sweep: Sweep, row: &mut LaneRow) -> bool {
        let at = start + sweep.offset as usize;
        if sweep.step == 0 {
            row.blend(sweep.lanes(), LaneRow::splat(self.word(at)));
            return true;
        }
        let Some(first) = row_around(at, sweep) else {
            return false;
        };
        let page = self.pages[at / PAGE_BYTES].as_slice();
        let Some(words) = page[first..].first_chunk() else {
            return false;
        };
        row.blend(sweep.lanes(), LaneRow::of_words(words));
        true
    }

    fn gather_lanes(
        &self,
        reach: &Reach,
        lanes: u32,
        ty: Scalar,
        registers: &mut Registers,
        dst: Reg,
    ) {
        let reach = *reach;
        if reach.size != 4 {
            let of_lane = |lane: usize| self.read(reach.locate(lane), ty);
            return registers.set_each(dst, lanes, of_lane);
        }
        let pages = &self.pages[..];
        let words = registers.rows_mut(dst)[0].lanes_mut();
        for lane in lanes_of(lanes) {
            let at = reach.locate(lane);
            words[lane] = pages[at / PAGE_BYTES][at / 4 % PAGE_WORDS];
        }
    }

    /// Gives the lanes that changed a word, or nothing unless the words lie side by side.
    #[inline(always)]
    fn write_sweep(&mut self, start: usize, sweep: Sweep, row: &LaneRow) -> Option<u32> {
        let at = start + sweep.offset as usize;
        let first = row_around(at, sweep)?;
        let page = Rc::make_mut(&mut self.pages[at / PAGE_BYTES]).as_mut_slice();
        let words = page[first..].first_chunk_mut()?;
        let mut held = LaneRow::of_words(words);
        let changed = !row!(|q| held.0[q].cmp_eq(row.0[q])).mask() & sweep.lanes();
        held.blend(sweep.lanes(), row!(|q| row.0[q]));
        held.copy_to(words);
        Some(changed)
    }

    /// Writes each lane's register bits, lowest lane first. Gives the lanes that changed a byte.
    #[inline(always)]
    pub(in crate::machine) fn scatter(&mut self, reach: &Reach, halves: [&LaneRow; 2]) -> u32 {
        let mut changed = 0;
        // A higher lane's write must come later, so one sweep that is left leaves those after it.
        let mut is_in_order = true;
        let rest = reach.lanes_left_by(
            #[inline(always)]
            |sweep| {
                if is_in_order {
                    match self.write_sweep(reach.start, sweep, halves[0]) {
                        Some(lanes) => changed |= lanes,
                        None => is_in_order = false,
                    }
                }
                is_in_order
            },
        );
        if rest != 0 {
            changed |= self.scatter_lanes(reach, rest, halves);
        }
        changed
    }

    fn scatter_lanes(&mut self, reach: &Reach, lanes: u32, [low, high]: [&LaneRow; 2]) -> u32 {
        let reach = *reach;
        let mut rest = lanes;
        let mut changed = 0;
        let low = low.lanes();
        let high = high.lanes();
        while rest != 0 {
            let page = reach.locate(rest.trailing_zeros() as usize) / PAGE_BYTES;
            let words = Rc::make_mut(&mut self.pages[page]);
            for lane in lanes_of(rest) {
                let at = reach.locate(lane);
                if at / PAGE_BYTES != page {
                    break;
                }
                let differs = put(words, at, reach.size, low[lane], high[lane]);
                changed |= u32::from(differs) << lane;
                rest &= rest - 1;
            }
        }
        changed
    }
}

/// If a sweep from `at` is of words side by side: which word of the page lane 0 would have.
#[inline(always)]
fn row_around(at: usize, sweep: Sweep) -> Option<usize> {
    if sweep.size != 4 || sweep.step != 4 {
        return None;
    }
    (at / 4 % PAGE_WORDS).checked_sub(sweep.lane)
}

/// Writes `size` bytes into their page. True if that changed them.
#[inline(always)]
fn put(page: &mut [u32; PAGE_WORDS], at: usize, size: u32, low: u32, high: u32) -> bool {
    let word = at / 4 % PAGE_WORDS;
    let shift = at % 4 * 8;
    let old = page[word];
    let mut new = low;
    let mut differences = 0;
    if size == 8 {
        differences = std::mem::replace(&mut page[word | 1], high) ^ high;
    } else if size < 4 {
        let written = ((1 << (8 * size)) - 1) << shift;
        new = old & !written | low << shift & written;
    }
    page[word] = new;
    differences | (old ^ new) != 0
}
