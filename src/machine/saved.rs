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

    pub fn push(&mut self, registers: &Registers, routine: &Routine) {
        let [predicates, words, longs] = owned_by(routine, registers.layout.longs);
        self.predicates
            .extend_from_slice(&registers.predicates[predicates]);
        self.rows.extend_from_slice(&registers.rows[words]);
        self.rows.extend_from_slice(&registers.rows[longs]);
    }

    pub fn pop(&mut self, registers: &mut Registers, routine: &Routine) {
        fn pop_into<T: Copy>(saved: &mut Vec<T>, own: &mut [T]) {
            let start = saved.len() - own.len();
            own.copy_from_slice(&saved[start..]);
            saved.truncate(start);
        }
        let [predicates, words, longs] = owned_by(routine, registers.layout.longs);
        pop_into(&mut self.predicates, &mut registers.predicates[predicates]);
        pop_into(&mut self.rows, &mut registers.rows[longs]);
        pop_into(&mut self.rows, &mut registers.rows[words]);
    }

    /// A lane's bits before the latest calls, which are of these routines, if any of them saved it.
    pub fn find<'a>(
        &self,
        latest: impl DoubleEndedIterator<Item = &'a Routine>,
        reg: Reg,
        lane: usize,
    ) -> Option<u64> {
        let mut predicate = self.predicates.len();
        let mut row = self.rows.len();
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
