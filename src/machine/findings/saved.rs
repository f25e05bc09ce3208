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
    /// Call this before the warp enters the routine.
    pub fn save_marks(&mut self, routine: &Routine) {
        if !self.journal.marks.any() {
            return;
        }
        for reg in routine.own_registers() {
            let slot = self.slot(reg);
            let marks = &mut self.journal.marks;
            let Some(&mark) = marks.registers.get(slot).filter(|mark| mark.lanes != 0) else {
                continue;
            };
            marks.saved.resize_with(marks.warps, Vec::new);
            marks.saved[self.id.warp as usize].push(SavedMark {
                calls: self.warp.calls.depth(),
                reg,
                mark,
                culprits: marks.undefined.of_slot(slot),
            });
        }
    }

    /// Call this after the warp has left the routine.
    pub fn restore_marks(&mut self, routine: &Routine) {
        if self.journal.marks.any() {
            for reg in routine.own_registers() {
                self.set_mark(reg, !0, ValueMark::CLEAN);
            }
        }
        let calls = self.warp.calls.depth();
        while let Some(own) = self.journal.marks.saved.get_mut(self.id.warp as usize)
            && let Some(saved) = own.pop_if(|saved| saved.calls == calls)
        {
            self.set_mark(saved.reg, !0, saved.mark);
            let slot = self.slot(saved.reg);
            self.journal.marks.undefined.set(slot, !0, saved.culprits);
        }
    }
}
