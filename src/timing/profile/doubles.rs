//! The part that double precision has in a launch's time.

use super::LaunchProfile;
use crate::ir::{Arith, Op, Scalar};
use crate::timing::model::{Bound, InstructionCounts, Unit};

impl LaunchProfile {
    /// The two types, if it converts a `float` to a `double` or back.
    pub(super) fn change_of_precision(&self, counts: &InstructionCounts) -> Option<[Scalar; 2]> {
        match self.program.at(counts.pc).op {
            Op::Compute {
                op: Arith::Convert(to),
                ty: from,
                ..
            } if from.is_float() && to.is_float() && from != to => Some([from, to]),
            _ => None,
        }
    }

    /// The warp instructions that compute in `double` or convert for it, and their nanoseconds
    /// under [`Bound::Instructions`].
    pub(super) fn doubles(&self) -> (u64, f64) {
        let own = |counts: &InstructionCounts| match self.change_of_precision(counts) {
            Some(_) => counts.issued[Unit::Special as usize],
            None => counts.issued[Unit::Double as usize],
        };
        let issued: f64 = self.counts.instructions.iter().map(own).sum();
        if issued == 0.0 {
            return (0, 0.0);
        }
        let times = self.counts.times_under(Bound::Instructions);
        let mut nanoseconds = 0.0;
        for (counts, time) in self.counts.instructions.iter().zip(times) {
            if own(counts) > 0.0 {
                nanoseconds += time;
            }
        }
        (issued.round() as u64, nanoseconds)
    }
}
