//! The registers of the routines that a warp is in, as they were before each call.

use super::registers::Registers;
use super::row::LaneRow;
use crate::ir::{Bank, Reg, Routine};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedRegisters {
    predicates: Vec<u32>,
    /// For each call, those of the words and then those of the longs.
    rows: Vec<LaneRow>,
}

/// How much of that the calls of one group of lanes take. Each lane has a column to itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SavedTop {
    predicates: usize,
    rows: usize,
}

/// A value for each lane.
trait Columns: Copy {
    const EMPTY: Self;

    fn take_lanes(&mut self, lanes: u32, from: Self);
}

impl Columns for u32 {
    const EMPTY: Self = 0;

    fn take_lanes(&mut self, lanes: u32, from: Self) {
        *self = *self & !lanes | from & lanes;
    }
}

impl Columns for LaneRow {
    const EMPTY: Self = LaneRow::ZERO;

    fn take_lanes(&mut self, lanes: u32, from: Self) {
        self.blend(lanes, from);
    }
}

fn save<T: Columns>(saved: &mut Vec<T>, top: &mut usize, own: &[T], lanes: u32) {
    let start = *top;
    *top += own.len();
    if lanes == !0 {
        saved.truncate(start);
        return saved.extend_from_slice(own);
    }
    saved.resize(saved.len().max(*top), T::EMPTY);
    for (slot, &value) in saved[start..].iter_mut().zip(own) {
        slot.take_lanes(lanes, value);
    }
}

fn restore<T: Columns>(saved: &mut Vec<T>, top: &mut usize, own: &mut [T], lanes: u32) {
    let end = *top;
    *top -= own.len();
    if lanes == !0 {
        own.copy_from_slice(&saved[*top..end]);
        return saved.truncate(*top);
    }
    for (slot, &value) in own.iter_mut().zip(&saved[*top..end]) {
        slot.take_lanes(lanes, value);
    }
}

/// A routine's predicates, the rows of its words, and those of its longs, which start at `longs`.
fn owned_by(routine: &Routine, longs: u32) -> [Range<usize>; 3] {
    let [predicates, words, pairs] = routine.registers.clone();
    let long_rows = longs + 2 * pairs.start..longs + 2 * pairs.end;
    [predicates, words, long_rows].map(|range| range.start as usize..range.end as usize)
}

impl SavedRegisters {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.predicates) + size_of_val(&*self.rows)
    }

    /// What one call adds.
    pub fn bytes_for(routine: &Routine) -> usize {
        let [predicates, words, longs] = owned_by(routine, 0);
        predicates.len() * size_of::<u32>() + (words.len() + longs.len()) * size_of::<LaneRow>()
    }

    /// Only `lanes` are written, since others may be in calls of their own.
    pub fn push(
        &mut self,
        top: &mut SavedTop,
        registers: &Registers,
        routine: &Routine,
        lanes: u32,
    ) {
        let [predicates, words, longs] = owned_by(routine, registers.layout.longs);
        save(
            &mut self.predicates,
            &mut top.predicates,
            &registers.predicates[predicates],
            lanes,
        );
        save(&mut self.rows, &mut top.rows, &registers.rows[words], lanes);
        save(&mut self.rows, &mut top.rows, &registers.rows[longs], lanes);
    }

    pub fn pop(
        &mut self,
        top: &mut SavedTop,
        registers: &mut Registers,
        routine: &Routine,
        lanes: u32,
    ) {
        let [predicates, words, longs] = owned_by(routine, registers.layout.longs);
        restore(
            &mut self.predicates,
            &mut top.predicates,
            &mut registers.predicates[predicates],
            lanes,
        );
        restore(
            &mut self.rows,
            &mut top.rows,
            &mut registers.rows[longs],
            lanes,
        );
        restore(
            &mut self.rows,
            &mut top.rows,
            &mut registers.rows[words],
            lanes,
        );
    }

    /// A lane's bits before the latest calls, which are of these routines, if any of them saved it.
    pub fn find<'a>(
        &self,
        top: SavedTop,
        latest: impl DoubleEndedIterator<Item = &'a Routine>,
        reg: Reg,
        lane: usize,
    ) -> Option<u64> {
        let mut predicate = top.predicates;
        let mut row = top.rows;
        let mut found = None;
        for routine in latest.rev() {
            let [predicates, words, longs] = owned_by(routine, 0);
            predicate -= predicates.len();
            row -= words.len() + longs.len();
            if !routine.owns(reg) {
                continue;
            }
            let nth = (reg.index - routine.registers[reg.bank as usize].start) as usize;
            let word = |at: usize| u64::from(self.rows[row + at].lanes()[lane]);
            found = Some(match reg.bank {
                Bank::Predicate => u64::from(self.predicates[predicate + nth] >> lane & 1),
                Bank::Word => word(nth),
                Bank::Long => word(words.len() + 2 * nth + 1) << 32 | word(words.len() + 2 * nth),
            });
        }
        found
    }
}
