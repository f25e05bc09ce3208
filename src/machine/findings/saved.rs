//! The marks of a routine's registers are saved and restored with their values.

use super::undefined::Culprits;
use super::{Step, ValueMark};
use crate::ir::{Reg, Routine};

#[derive(Debug)]
pub struct SavedMark {
    /// How many calls the warp was in.
    calls: u32,
    reg: Reg,
    mark: ValueMark,
    culprits: Option<Culprits>,
}

impl Step<'_> {
    /// Call this before the warp enters the routine. Other lanes are in calls of their own.
    pub fn save_marks(&mut self, routine: &Routine, lanes: u32) {
        if !self.journal.marks.any() {
            return;
        }
        for reg in routine.own_registers() {
            let slot = self.slot(reg);
            let marks = &mut self.journal.marks;
            let mark = marks.registers.get(slot).map(|mark| mark.within(lanes));
            let Some(mark) = mark.filter(|mark| mark.lanes != 0) else {
                continue;
            };
            marks.saved.resize_with(marks.warps, Vec::new);
            let own = &mut marks.saved[self.id.warp as usize];
            let calls = self.warp.calls.depth();
            let place = own.partition_point(|saved| saved.calls <= calls);
            own.insert(
                place,
                SavedMark {
                    calls,
                    reg,
                    mark,
                    culprits: marks.undefined.of_slot(slot),
                },
            );
        }
    }

    /// Call this after the warp has left the routine.
    pub fn restore_marks(&mut self, routine: &Routine, lanes: u32) {
        if self.journal.marks.any() {
            for reg in routine.own_registers() {
                self.set_mark(reg, lanes, ValueMark::CLEAN);
            }
        }
        let warp = self.id.warp as usize;
        let Some(mut own) = self.journal.marks.saved.get_mut(warp).map(std::mem::take) else {
            return;
        };
        let calls = self.warp.calls.depth();
        let first = own.partition_point(|saved| saved.calls < calls);
        let end = own.partition_point(|saved| saved.calls <= calls);
        for index in (first..end).rev() {
            let saved = &mut own[index];
            let restored = saved.mark.lanes & lanes;
            self.set_mark(saved.reg, restored, saved.mark);
            let slot = self.slot(saved.reg);
            self.journal
                .marks
                .undefined
                .set(slot, restored, saved.culprits);
            saved.mark = saved.mark.within(!lanes);
            if saved.mark.lanes == 0 {
                own.remove(index);
            }
        }
        self.journal.marks.saved[warp] = own;
    }
}
