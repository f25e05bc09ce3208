//! What a lock or a flag lacks, where it has let two accesses race.

use super::roles::Uses;
use super::{Handovers, Progress};
use crate::ir::{Pc, Program};
use crate::machine::findings::order::Stamp;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub enum Gap {
    NoRelease,
    NoWait,
    NarrowFence,
    /// The result of this exchange is not looked at.
    Unchecked(Pc),
    /// This sets a lock that was tested apart.
    TestThenSet(Pc),
}

impl Gap {
    pub fn hint(self, program: &Program) -> String {
        let lack = match self {
            Self::NoRelease => "put a `__threadfence()` between the work and the write that \
                frees the lock or sets the flag"
                .into(),
            Self::NoWait => "the second thread must wait, since a fence and an atomic hold \
                nobody back: have it read the cell that the first one sets, and loop or branch \
                on the value"
                .into(),
            Self::NarrowFence => {
                "use `__threadfence()`, since `__threadfence_block()` does not reach other blocks"
                    .into()
            }
            Self::Unchecked(pc) => format!(
                "look at the result of `{}` on line {}, and try again until it says that the \
                 lock was free",
                program.excerpt(pc),
                program.at(pc).line
            ),
            Self::TestThenSet(pc) => format!(
                "test and set it in one step, by `atomicCAS`: two threads can both find it free \
                 before either sets it on line {}",
                program.at(pc).line
            ),
        };
        format!("If a lock or a flag is meant to order the two, {lack}")
    }
}

/// Whether this code has a loop that waits for another thread.
pub fn has_spin(program: &Program, mut code: Range<Pc>) -> bool {
    code.any(|pc| program.polls_at(pc) && Uses::of(program, [pc]).ends_loop)
}

impl Handovers {
    /// Why `earlier`, of `block`, is not ordered before what `thread` does now.
    pub fn gap(&self, earlier: Stamp, block: usize, thread: u32) -> Option<Gap> {
        let taking = &self.threads[thread as usize].taking;
        if let Some(pc) = taking.set_after_test() {
            return Some(Gap::TestThenSet(pc));
        }
        match (self.progress(earlier, block, thread), taking.unchecked_at) {
            (Progress::Confined, _) => Some(Gap::NarrowFence),
            (_, Some(pc)) => Some(Gap::Unchecked(pc)),
            (Progress::Released, None) => Some(Gap::NoWait),
            _ => None,
        }
    }
}
