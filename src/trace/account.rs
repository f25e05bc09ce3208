//! What a step did and why, in a sentence. Code stands between backticks.

use super::{Event, Moment, Seen};
use crate::ir::{
    Arith, BranchForm, LeaveForm, Op, Pc, Program, Scalar, ScopeForm, Vote, lanes_of, pointer,
};
use crate::machine::{Action, Cost, FindingKind};
use crate::words::{self, count};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub headline: String,
    pub detail: String,
    /// The step took no cycle.
    pub is_free: bool,
}

/// `1 lane runs`, `2 lanes run`.
fn lanes_do(mask: u32, verb: &str) -> String {
    let ending = match verb {
        _ if mask.count_ones() != 1 => "",
        "go" => "es",
        _ => "s",
    };
    format!("{} {verb}{ending}", lanes(mask))
}

fn lanes(mask: u32) -> String {
    count(mask.count_ones(), "lane")
}

/// ` while 3 sit idle`, or nothing.
fn meanwhile(idle: u32) -> String {
    match idle.count_ones() {
        0 => String::new(),
        1 => " while 1 sits idle".into(),
        several => format!(" while {several} sit idle"),
    }
}

impl Moment {
    pub fn account(&self) -> Account {
        let Some(event) = self.event else {
            return self.at_start();
        };
        let (headline, mut detail) = match event.action {
            Action::Work | Action::UnevenWork => self.work(event),
            Action::Split => self.split(event),
            Action::Agree => self.agreement(event),
            Action::SwitchSides => self.switch_of_sides(event),
            Action::Rejoin => self.rejoin(event),
            Action::Vote => self.vote(event),
            Action::Exit => self.exit(event),
            Action::Instruction | Action::Nothing => self.instruction(event),
        };
        let stopped = self
            .trace
            .outcome
            .journal
            .findings
            .iter()
            .any(|finding| finding.kind == FindingKind::StepLimit);
        if self.is_last() {
            if stopped && self.trace.end.live != 0 {
                detail += " The step limit stopped the run here.";
            } else if event.action != Action::Exit {
                detail += " Then the kernel ends.";
            }
        }
        Account {
            headline,
            detail,
            is_free: event.cycles() == 0,
        }
    }

    fn program(&self) -> &Program {
        &self.trace.job().program
    }

    fn line(&self, pc: Pc) -> u32 {
        self.program().at(pc).line
    }

    fn idle(&self) -> u32 {
        self.live() & !self.running().0
    }

    /// `path A`, or `line 7` where the path has no letter.
    fn place(&self) -> String {
        self.letter().map_or_else(
            || format!("line {}", self.line(self.running().1)),
            |letter| format!("path {letter}"),
        )
    }

    fn at_start(&self) -> Account {
        let (headline, detail) = match self.trace.job().cost {
            Cost::Work if self.trace.end.steps == 0 => (
                "Nothing here takes a step.".into(),
                "Only `doWork` costs cycles in this model, and this warp never calls it. Count every instruction to see it run.".into(),
            ),
            _ => (format!("A warp of {} is ready.", lanes(self.live())), "Press Step to run it, one cycle or one decision at a time.".into()),
        };
        Account {
            headline,
            detail,
            is_free: false,
        }
    }

    fn work(&self, event: Event) -> (String, String) {
        let running = self.running().0;
        let code = self.program().excerpt(event.pc);
        let progress = format!(
            "cycle {} of {}",
            words::grouped(self.part()),
            words::grouped(event.cycles())
        );
        let headline = match self.letter() {
            Some(letter) => format!("Path {letter} runs, {progress}."),
            None => format!("The warp works, {progress}."),
        };
        let done = match (event.mask & !running).count_ones() {
            0 => String::new(),
            finished => format!(", {finished} of them done with it"),
        };
        // An agreement that cost nothing had no step of its own to be told in.
        let is_untold = |seen: &Seen| seen.event.steps() == 0 && seen.step + 1 == self.step;
        let agreed = match self
            .tally
            .branch
            .filter(is_untold)
            .map(|seen| (seen.event, &self.program().at(seen.event.pc).op))
        {
            Some((test, Op::Branch { .. })) if test.pc < event.pc && test.mask == self.live() => {
                format!(
                    "All lanes found `{}` {}, so nothing split. ",
                    self.program().excerpt(test.pc),
                    test.bits != 0
                )
            }
            _ => String::new(),
        };
        (
            headline,
            format!(
                "{agreed}{} `{code}`{}{done}.",
                lanes_do(running, "run"),
                meanwhile(self.idle())
            ),
        )
    }

    fn split(&self, event: Event) -> (String, String) {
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
                        "There `{code}` is false, but the warp goes round again for the {} where it is true.",
                        lanes(first)
                    ),
                );
            }
            Op::Switch { .. } => {
                let cases = self
                    .warp()
                    .stack
                    .entries()
                    .filter(|entry| entry.opened_by == event.pc)
                    .count();
                format!(
                    "`{code}` sends its lanes to {}, which run one after another: {} first.",
                    count(cases as u64, "case"),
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
                    "`{code}` is {when} in {}, so only there the right side of `{symbol}` runs; {wait}.",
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

    fn agreement(&self, event: Event) -> (String, String) {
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
            Op::Switch { .. } => (
                "The lanes agree.".into(),
                format!("`{code}` picks the same case in {all}, so nothing splits."),
            ),
            _ => (
                "The lanes agree.".into(),
                format!("`{code}` is {holds} in {all}, so nothing splits."),
            ),
        }
    }

    fn switch_of_sides(&self, event: Event) -> (String, String) {
        let detail = format!(
            "The side before is finished, so now {} {}{}.",
            lanes_do(event.mask, "take"),
            self.place(),
            meanwhile(self.idle())
        );
        ("The warp switches sides.".into(), detail)
    }

    fn rejoin(&self, event: Event) -> (String, String) {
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
            Op::Scope { join, .. } | Op::Branch { join, .. } | Op::Switch { join, .. } => {
                *join == event.pc
            }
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
            Some(Op::Scope {
                form: ScopeForm::Call,
                ..
            }) => "The last lane has returned",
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

    fn vote(&self, event: Event) -> (String, String) {
        let yes = event.bits;
        let voters = event.mask;
        let detail = match self.op() {
            Some(Op::Vote {
                kind: Vote::Any, ..
            }) => {
                format!("One is enough for `__any_sync`, so it gives {}.", yes != 0)
            }
            Some(Op::Vote {
                kind: Vote::All, ..
            }) => {
                format!(
                    "`__all_sync` needs every one, so it gives {}.",
                    yes == voters
                )
            }
            Some(Op::Vote {
                kind: Vote::Uniform,
                ..
            }) => {
                format!(
                    "`__uni_sync` needs them to agree, so it gives {}.",
                    yes == voters || yes == 0
                )
            }
            _ => format!(
                "Each sets its own bit, and the ballot of line {} is `0x{yes:0digits$x}`.",
                self.line(event.pc),
                digits = self.trace.job().warp_size as usize / 4
            ),
        };
        let verb = if yes.count_ones() == 1 {
            "votes"
        } else {
            "vote"
        };
        (
            format!("{} of {} {verb} yes.", yes.count_ones(), lanes(voters)),
            detail,
        )
    }

    fn exit(&self, event: Event) -> (String, String) {
        if self.tally.live != 0 {
            let detail = format!(
                "Their slots stay idle to the end, while {} on.",
                lanes_do(self.tally.live, "go")
            );
            return (
                format!(
                    "{} the kernel at line {}.",
                    lanes_do(event.mask, "leave"),
                    self.line(event.pc)
                ),
                detail,
            );
        }
        let slots = self.tally.cycles * u64::from(self.trace.job().warp_size);
        let cycles = count(self.tally.cycles, "cycle");
        let busy = words::percent(self.tally.busy_slots(), slots);
        (
            "The warp is done.".into(),
            format!("It took {cycles}, with {busy}% of its slots busy."),
        )
    }

    fn instruction(&self, event: Event) -> (String, String) {
        let code = self.program().excerpt(event.pc);
        let mask = event.mask;
        let with = |verb: &str, rest: &str| {
            format!("{} {rest}{}.", lanes_do(mask, verb), meanwhile(self.idle()))
        };
        let (headline, detail) = match &self.program().at(event.pc).op {
            Op::Load { .. } => ("loads from memory", with("read", &self.cells())),
            Op::Store { .. } => ("stores to memory", with("write", &self.cells())),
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
            Op::Print { .. } => ("prints", with("add", "to the output")),
            Op::Special { .. } | Op::ActiveMask { .. } => {
                ("asks the hardware", with("read", &format!("`{code}`")))
            }
            Op::Compute {
                op: Arith::Index, ..
            } => (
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
        let whole_block = || "The whole block is at this barrier.".into();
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

    /// `: ` and the comment that ends an instruction's line, with the value of each variable that it quotes.
    fn comment_after(&self, pc: Pc) -> String {
        let rest_of_line = self.program().source[self.program().at(pc).span.end as usize..]
            .lines()
            .next();
        let Some((_, comment)) = rest_of_line.and_then(|rest| rest.split_once("//")) else {
            return String::new();
        };
        let mut text = String::from(": ");
        for (index, part) in comment.trim().split('`').enumerate() {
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
        for touch in self.touches() {
            low = low.min(touch.address);
            high = high.max(touch.address);
        }
        let first = self.trace.job().describe_pointer(low);
        let last = self.trace.job().describe_pointer(high);
        if low == high {
            format!("`{first}`")
        } else if pointer::split(low).0 == pointer::split(high).0 {
            format!("cells from `{first}` to `{last}`")
        } else {
            format!("`{first}`, `{last}` and their like")
        }
    }
}
