//! The steps in which lanes part, agree, take turns or rejoin.

use super::{lanes, lanes_do, meanwhile};
use crate::ir::{BranchForm, Op, ScopeForm};
use crate::trace::{Event, Moment};
use crate::words::count;

impl Moment {
    pub(super) fn split(&self, event: Event) -> (String, String) {
        let line = self.line(event.pc);
        let code = self.program().excerpt(event.pc);
        let first = self.running().0;
        let waiting = event.mask & !self.running().0;
        let wait = lanes_do(waiting, "wait");
        let detail = match &self.program().at(event.pc).op {
            Op::LoopTest { .. } => {
                let headline = format!("{} the loop at line {line}.", lanes_do(waiting, "leave"));
                return (
                    headline,
                    format!(
                        "There `{code}` is false, but the warp goes round again for the {} where \
                         it is true.",
                        lanes(first)
                    ),
                );
            }
            Op::Switch { is_call, .. } => {
                let cases = self
                    .warp()
                    .stack
                    .entries()
                    .take_while(|entry| entry.opened_by == event.pc && entry.awaits.is_none())
                    .count();
                format!(
                    "`{code}` sends its lanes to {}, which run one after another: {} first.",
                    count(cases as u64, if *is_call { "function" } else { "case" }),
                    lanes_do(first, "go")
                )
            }
            Op::Branch {
                form: form @ (BranchForm::And | BranchForm::Or),
                when,
                ..
            } => {
                let symbol = if *form == BranchForm::And { "&&" } else { "||" };
                format!(
                    "`{code}` is {when} in {}, so only there the right side of `{symbol}` runs; \
                     {wait}.",
                    lanes(first)
                )
            }
            _ => format!(
                "`{code}` is true in {}, so {} runs first and {wait}.",
                lanes(first),
                self.place()
            ),
        };
        (format!("The warp splits at line {line}."), detail)
    }

    pub(super) fn agreement(&self, event: Event) -> (String, String) {
        let code = self.program().excerpt(event.pc);
        let holds = event.bits != 0;
        let all = if event.mask.count_ones() == 1 {
            "the one active lane".into()
        } else {
            format!("all {} active lanes", event.mask.count_ones())
        };
        match self.program().at(event.pc).op {
            Op::LoopTest { .. } => (
                if holds {
                    "The loop goes on."
                } else {
                    "The loop ends."
                }
                .into(),
                format!("`{code}` is {holds} in {all}."),
            ),
            Op::Switch { is_call, .. } => (
                "The lanes agree.".into(),
                format!(
                    "`{code}` picks the same {} in {all}, so nothing splits.",
                    if is_call { "function" } else { "case" }
                ),
            ),
            _ => (
                "The lanes agree.".into(),
                format!("`{code}` is {holds} in {all}, so nothing splits."),
            ),
        }
    }

    pub(super) fn switch_of_sides(&self, event: Event) -> (String, String) {
        let detail = format!(
            "The side before is finished, so now {} {}{}.",
            lanes_do(event.mask, "take"),
            self.place(),
            meanwhile(self.idle())
        );
        ("The warp switches sides.".into(), detail)
    }

    pub(super) fn rejoin(&self, event: Event) -> (String, String) {
        let line = self.line(event.pc);
        if matches!(self.program().at(event.pc).op, Op::Case) {
            let detail = format!(
                "With no `break` before line {line}, {} on with the {} waiting there.",
                lanes_do(event.bits, "go"),
                lanes(event.mask & !event.bits)
            );
            return ("Lanes fall through to the next case.".into(), detail);
        }
        let opens_this = |op: &Op| match op {
            Op::Scope { join, .. }
            | Op::Call { join, .. }
            | Op::Branch { join, .. }
            | Op::Switch { join, .. } => *join == event.pc,
            _ => false,
        };
        let reason = match self.program().code[..event.pc as usize]
            .iter()
            .map(|earlier| &earlier.op)
            .rfind(|op| opens_this(op))
        {
            Some(Op::Scope {
                form: ScopeForm::Loop,
                ..
            }) => "The last lane has left the loop",
            Some(Op::Scope {
                form: ScopeForm::Trip,
                ..
            }) => "This trip through the loop is over",
            Some(
                Op::Scope {
                    form: ScopeForm::Call,
                    ..
                }
                | Op::Call { .. }
                | Op::Switch { is_call: true, .. },
            ) => "The last lane has returned",
            Some(Op::Scope {
                form: ScopeForm::Goto,
                ..
            }) => "The last lane has reached the label",
            _ => "No side is left to run",
        };
        let gone = event.bits & !event.mask;
        let without = if gone == 0 {
            String::new()
        } else {
            format!(", without the {} that jumped out", gone.count_ones())
        };
        (
            format!("The lanes rejoin at line {line}."),
            format!("{reason}, so {} on{without}.", lanes_do(event.mask, "go")),
        )
    }
}
