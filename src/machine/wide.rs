//! Loads and stores that move several values in one access. Bounds, alignment and races are those of
//! the whole, and each part has its own mark.

use super::execute::Step;
use super::findings::{AccessKind, ValueMark};
use super::memory::Reach;
use crate::ir::{Address, LANES, Operand, Reg, Scalar, Space};

/// The offsets of one part of each lane's access.
fn offsets_of(whole: &Reach, part: u32) -> [u32; LANES] {
    whole.offsets.map(|offset| offset.wrapping_add(part))
}

fn part_of<'a>(whole: &Reach, offsets: &'a [u32; LANES], size: u32) -> Reach<'a> {
    Reach {
        offsets,
        size,
        ..*whole
    }
}

impl Step<'_> {
    #[inline(never)]
    pub fn load_wide(&mut self, address: Address, bytes: u32, parts: &[(u32, Scalar, Reg)]) {
        let mut marks = vec![ValueMark::CLEAN; parts.len()];
        let mut raced = 0;
        let (bad, doubtful) =
            self.for_regions(address, bytes, AccessKind::Read, |step, reach, trusted| {
                if trusted.lanes != 0 {
                    raced |= step.check_order(trusted, AccessKind::Read, 0);
                }
                for (&(offset, ty, dst), mark) in parts.iter().zip(&mut marks) {
                    let offsets = offsets_of(reach, offset);
                    let part = part_of(reach, &offsets, ty.size());
                    step.memory.gather(&part, ty, &mut step.warp.registers, dst);
                    if trusted.lanes != 0 {
                        *mark =
                            mark.with(step.mark_of_cells(&part_of(trusted, &offsets, ty.size())));
                    }
                }
            });
        for (&(offset, ty, dst), mark) in parts.iter().zip(marks) {
            let mark = mark.with(ValueMark::spoiled(doubtful | raced));
            self.finish_read((offset, ty, dst), bad, mark);
        }
    }

    #[inline(never)]
    pub fn store_wide(&mut self, address: Address, bytes: u32, parts: &[(u32, Scalar, Operand)]) {
        self.for_regions(address, bytes, AccessKind::Write, |step, reach, trusted| {
            let mut changed = 0;
            for &(offset, ty, value) in parts {
                let offsets = offsets_of(reach, offset);
                let part = part_of(reach, &offsets, ty.size());
                changed |= step.scatter(&part, ty, value) & !step.mark_of(value).lanes;
            }
            if trusted.lanes != 0 {
                let raced = step.check_order(trusted, AccessKind::Write, changed);
                step.store_marks(trusted, parts, raced);
            }
            step.excuse_untrusted_write(reach, trusted);
        });
    }

    fn store_marks(&mut self, whole: &Reach, parts: &[(u32, Scalar, Operand)], raced: u32) {
        // A struct may be copied out with some of its members unset, but not with all.
        let mut all_unset = if parts.is_empty() { 0 } else { !0 };
        for &(_, _, value) in parts {
            all_unset &= self.mark_of(value).unset_lanes();
        }
        for &(offset, ty, value) in parts {
            let offsets = offsets_of(whole, offset);
            let part = part_of(whole, &offsets, ty.size());
            let mark = self.mark_of(value);
            if mark.lanes != 0 {
                self.store_undefined(&part, value);
            }
            if whole.space == Space::Global {
                let reported = std::mem::take(&mut all_unset);
                self.store_global_mark(&part, mark, reported, raced);
            } else {
                self.store_mark(&part, mark, raced);
            }
        }
        if whole.space != Space::Global || self.marks_of_buffer(whole).is_some() {
            self.set_padding(whole, parts, raced);
        }
    }

    fn set_padding(&mut self, whole: &Reach, parts: &[(u32, Scalar, Operand)], raced: u32) {
        for byte in 0..whole.size {
            let holds_it = |&(offset, ty, _): &(u32, Scalar, Operand)| {
                (offset..offset + ty.size()).contains(&byte)
            };
            if !parts.iter().any(holds_it) {
                let offsets = offsets_of(whole, byte);
                self.store_mark(&part_of(whole, &offsets, 1), ValueMark::CLEAN, raced);
            }
        }
    }
}
