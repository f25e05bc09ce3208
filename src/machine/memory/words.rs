//! Numbers, read from the pages and written to them.

use super::{Memory, PAGE_BYTES, PAGE_WORDS, Reach};
use crate::ir::{Reg, Scalar, lanes_of};
use crate::machine::registers::Registers;
use crate::machine::row::LaneRow;
use std::rc::Rc;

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
    pub(in crate::machine) fn gather(
        &self,
        reach: &Reach,
        ty: Scalar,
        registers: &mut Registers,
        dst: Reg,
    ) {
        let reach = *reach;
        if reach.size != 4 {
            let of_lane = |lane: usize| self.read(reach.locate(lane), ty);
            return registers.set_each(dst, reach.lanes, of_lane);
        }
        let pages = &self.pages[..];
        let words = registers.rows_mut(dst)[0].lanes_mut();
        for lane in lanes_of(reach.lanes) {
            let at = reach.locate(lane);
            words[lane] = pages[at / PAGE_BYTES][at / 4 % PAGE_WORDS];
        }
    }

    /// Writes each lane's register bits, lowest lane first. Gives the lanes that changed a byte.
    pub(in crate::machine) fn scatter(&mut self, reach: &Reach, [low, high]: [&LaneRow; 2]) -> u32 {
        let reach = *reach;
        let mut rest = reach.lanes;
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
