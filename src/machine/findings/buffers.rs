//! Which bytes of a whole program's global memory are set. Those of a described launch all are.

use super::unset::UnsetOrigin;
use super::{Step, Use, ValueMark};
use crate::ir::{Arith, Atomic, Op, Space, has_lane, lanes_of, pointer};
use crate::machine::memory::{ByteMark, Reach, RegionMarks};

impl Step<'_> {
    /// Nothing if all of the region is set.
    #[inline(always)]
    pub fn marks_of_buffer(&self, reach: &Reach) -> Option<&RegionMarks> {
        let marks = self.memory.marks(reach.region)?;
        (!marks.is_all_set()).then_some(marks)
    }

    pub(super) fn mark_of_buffer(&self, reach: &Reach, marks: &RegionMarks) -> ValueMark {
        let mut mark = ValueMark::CLEAN;
        // An integer may be a struct's bit-fields, or its last field and its padding.
        let needs_every_byte = match self.program.at(self.pc).op {
            Op::Load { ty, .. } => ty.is_float(),
            Op::Atomic { op, .. } => matches!(op, Atomic::Apply(Arith::Add | Arith::Sub)),
            _ => false,
        };
        for lane in lanes_of(reach.lanes) {
            let offset = reach.offsets[lane] as usize;
            let mut held = marks.of_number(offset, reach.size);
            if needs_every_byte && held == ByteMark::Set {
                // Its first bytes are the ones that a count in place of a size would have set.
                held = marks.of_number(offset + reach.size as usize - 1, 1);
            }
            mark.lanes |= u32::from(held != ByteMark::Set) << lane;
            mark.unset |= u32::from(held == ByteMark::Unset) << lane;
        }
        if let Some(lane) = lanes_of(mark.unset).next() {
            mark.origin = UnsetOrigin {
                pc: self.pc,
                address: reach.address(lane),
                holders: 1 << lane,
            };
        }
        mark
    }

    /// A value with this mark has been stored to global memory. If it was never set, that is a
    /// fault in the lanes of `reported`, unless it is only a copy from other global memory.
    #[inline(always)]
    pub fn store_global_mark(&mut self, reach: &Reach, mark: ValueMark, reported: u32, raced: u32) {
        let mut mark = mark.within(reach.lanes);
        if mark.unset != 0 && !self.is_from_buffer(mark) {
            self.use_mark(mark.within(reported), Use::Store);
            mark.unset &= !reported;
        }
        if mark.lanes != 0 || self.marks_of_buffer(reach).is_some() {
            self.put_buffer_marks(reach, mark, raced);
        }
    }

    fn is_from_buffer(&self, mark: ValueMark) -> bool {
        let origin = self.job.region(pointer::split(mark.origin.address).0);
        origin.is_some_and(|region| matches!(region.space, Space::Global | Space::Constant))
    }

    fn put_buffer_marks(&mut self, reach: &Reach, mark: ValueMark, raced: u32) {
        let Some(marks) = self.memory.marks_mut(reach.region) else {
            return;
        };
        let start_of = |lane: usize| reach.offsets[lane] as usize;
        let is_late = lanes_of(raced & reach.lanes)
            .any(|lane| marks.of_number(start_of(lane), reach.size) == ByteMark::Unset);
        let set = reach.within(!mark.lanes);
        set.for_runs(|bytes| marks.put(bytes, ByteMark::Set));
        for lane in lanes_of(mark.lanes) {
            let held = if has_lane(mark.unset, lane) {
                ByteMark::Unset
            } else {
                ByteMark::Spoiled
            };
            marks.put(start_of(lane)..start_of(lane) + reach.size as usize, held);
        }
        // A read that came before this write is a race, and no more than that.
        if is_late {
            self.excuse_region(reach.region);
        }
    }
}
