//! A recursion that goes too deep, which ends the run as it would end a kernel on a GPU.

use super::{FindingKind, Step};
use crate::ir::Routine;
use crate::words::{count, grouped};

#[derive(Clone, Copy)]
pub enum StackLimit {
    Calls(usize),
    /// Of one routine that has local regions.
    CallsWithLocals(u32),
    /// For a whole block.
    Bytes(usize),
}

impl Step<'_> {
    #[cold]
    pub fn report_overflow(&mut self, routine: &Routine, limit: StackLimit) {
        let limit = match limit {
            StackLimit::Calls(most) => count(most as u64, "call"),
            StackLimit::CallsWithLocals(most) => format!(
                "{} of a function with variables in memory",
                count(most, "call")
            ),
            StackLimit::Bytes(most) => format!("{} MiB of stack for a block", most >> 20),
        };
        self.report(FindingKind::StackOverflow, self.mask, &|step| {
            let message = format!(
                "the recursion of `{}` is {} calls deep in {}, and one more passes the limit of \
                 {limit}",
                routine.name,
                grouped(step.warp.calls.depth().into()),
                step.who(step.mask)
            );
            let hint = "check that every call comes nearer to a case that returns without calling. \
                A GPU's stack is far smaller still, so write a deep recursion as a loop";
            (message, hint.into())
        });
    }
}
