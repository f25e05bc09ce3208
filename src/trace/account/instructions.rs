//! The steps in which the active lanes all run one instruction.

use super::{lanes_do, meanwhile};
use crate::ir::{Arith, LeaveForm, Op, Pc, Scalar, lanes_of, pointer};
use crate::trace::{Event, Moment, outline};
use crate::words;

impl Moment {
    pub(super) fn instruction(&self, event: Event) -> (String, String) {
        let code = self.program().excerpt(event.pc);
        let mask = event.mask;
        let with = |verb: &str, rest: &str| {
            format!("{} {rest}{}.", lanes_do(mask, verb), meanwhile(self.idle()))
        };
        let (headline, detail) = match &self.program().at(event.pc).op {
            Op::Load { .. } => ("loads from memory", with("read", &self.cells())),
            Op::Store { .. } => ("stores to memory", with("write", &self.cells())),
            Op::LoadWide { bytes, .. } => (
                "loads from memory",
                with(
                    "read",
                    &format!("{bytes} bytes each, in one access: {}", self.cells()),
                ),
            ),
            Op::StoreWide { bytes, .. } => (
                "stores to memory",
                with(
                    "write",
                    &format!("{bytes} bytes each, in one access: {}", self.cells()),
                ),
            ),
            Op::Call { routine, .. } => {
                let name = &self.program().routines[*routine as usize].name;
                let depth = words::grouped(u64::from(event.calls) + 1);
                (
                    "makes a call",
                    with("enter", &format!("`{name}` at depth {depth}")),
                )
            }
            Op::Atomic { .. } => (
                "is atomic",
                with("update", &format!("{} in turn", self.cells())),
            ),
            Op::Shuffle { .. } => {
                let moved = lanes_of(mask).find(|&lane| self.lane_detail()[lane] != lane as u64);
                let example = moved.map_or("own".into(), |lane| {
                    format!(
                        "source's: lane {lane} reads lane {}",
                        self.lane_detail()[lane]
                    )
                });
                (
                    "shuffles values",
                    format!("With no memory in between, each lane's value becomes its {example}."),
                )
            }
            Op::Barrier { .. } => return self.barrier(event),
            Op::Repeat { .. } => ("repeats", with("jump", "back to the top of the loop")),
            Op::Leave {
                form: LeaveForm::Break,
                join,
            } => (
                "breaks out",
                with("go", &format!("to wait after line {}", self.line(*join))),
            ),
            Op::Leave {
                form: LeaveForm::Continue,
                ..
            } => (
                "skips ahead",
                with("go", "to wait for the loop's next trip"),
            ),
            Op::Leave {
                form: LeaveForm::Return,
                ..
            } => ("returns", with("go", "to wait at the end of the call")),
            Op::Leave {
                form: LeaveForm::Goto,
                ..
            } => ("jumps", with("go", "to wait at the label")),
            Op::Leave {
                form: LeaveForm::Onward,
                ..
            } => (
                "goes on",
                with("go", "on, with no `goto` to take them back"),
            ),
            Op::Print { .. } => ("prints", with("add", "to the output")),
            Op::Special { .. } | Op::ActiveMask { .. } => {
                ("asks the hardware", with("read", &format!("`{code}`")))
            }
            Op::Compute {
                op: Arith::Index, ..
            }
            | Op::LocalAddress { .. } => (
                "finds an address",
                with("work", &format!("out where `{code}` is")),
            ),
            Op::Compute {
                op: Arith::Convert(to),
                ..
            } => (
                "converts",
                with(
                    "make",
                    &format!("a value of type `{}` for `{code}`", to.c_name()),
                ),
            ),
            Op::Compute { op, ty, .. } if *op != Arith::Move && op.result(*ty) == Scalar::Bool => {
                ("compares", with("test", &format!("`{code}`")))
            }
            _ => ("computes", with("run", &format!("`{code}`"))),
        };
        (format!("Line {} {headline}.", self.line(event.pc)), detail)
    }

    /// A comment after the barrier says what its phase did.
    fn barrier(&self, event: Event) -> (String, String) {
        let history = &self.trace.history;
        let whole_block = || self.attendance(event.pc);
        let Ok(phase) = history.phase_ends.binary_search(&self.step) else {
            return (
                format!("Line {} is a barrier.", self.line(event.pc)),
                whole_block(),
            );
        };
        let mut written = Vec::new();
        for (region, elements) in history.written_in(history.phase_after(self.ticks())) {
            let noun = match elements {
                _ if !written.is_empty() => "",
                1 => " element",
                _ => " elements",
            };
            let name = self
                .trace
                .job()
                .region(region)
                .map_or("", |region| &region.name);
            written.push(format!("{elements}{noun} of `{name}`"));
        }
        let detail = if written.is_empty() {
            whole_block()
        } else {
            format!("The block wrote {}.", words::list(written, "and"))
        };
        (
            format!(
                "Phase {} is done{}.",
                phase + 1,
                self.comment_after(event.pc)
            ),
            detail,
        )
    }

    /// Who is at the barrier, of the threads that are still in the kernel.
    fn attendance(&self, barrier: Pc) -> String {
        let mut live = 0;
        let mut here = 0;
        for warp in self.warps() {
            live += warp.live().count_ones();
            for (_, lanes) in warp.arrivals().filter(|(pc, _)| *pc == barrier) {
                here += lanes.count_ones();
            }
        }
        if here == live {
            return "The whole block is at this barrier.".into();
        }
        let verb = if here == 1 { "is" } else { "are" };
        format!("Only {here} of the {live} threads that still run {verb} at this barrier.")
    }

    /// `: ` and the comment that ends an instruction's line, with the value of each variable that it quotes.
    fn comment_after(&self, pc: Pc) -> String {
        let Some(comment) = outline::comment(self.program(), pc) else {
            return String::new();
        };
        let mut text = String::from(": ");
        for (index, part) in comment.split('`').enumerate() {
            let is_quoted = index % 2 == 1;
            match self.values(part).iter().find_map(|value| *value) {
                Some((variable, bits)) if is_quoted => {
                    text += &format!("`{part}` = {}", variable.ty.show(bits))
                }
                _ => text += part,
            }
        }
        text
    }

    /// The cells that this step touches: `in[3]`, or the range from `in[0]` to `in[31]`.
    fn cells(&self) -> String {
        let mut low = u64::MAX;
        let mut high = 0;
        let is_wide = matches!(self.op(), Some(Op::LoadWide { .. } | Op::StoreWide { .. }));
        for touch in self.touches() {
            let length = if is_wide { touch.bytes - 1 } else { 0 };
            low = low.min(touch.address);
            high = high.max(touch.address.saturating_add(length.into()));
        }
        let first = self.trace.job().describe_pointer(low);
        let last = self.trace.job().describe_pointer(high);
        if first == last {
            format!("`{first}`")
        } else if pointer::split(low).0 == pointer::split(high).0 {
            format!("cells from `{first}` to `{last}`")
        } else {
            format!("`{first}`, `{last}` and their like")
        }
    }
}
