//! What a step did and why, in a sentence. Code stands between backticks.

mod branches;
mod groups;
mod instructions;

use super::{Event, Letter, Moment, Seen};
use crate::diagnostic::SourceLine;
use crate::ir::{Op, Pc, Program, Vote};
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
    format!("{} {}", lanes(mask), words::verb_for(mask, verb))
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
            Action::Wait => self.wait(event),
            Action::Resume => self.resumption(event),
            Action::Release => self.release(event),
            Action::Vote => self.vote(event),
            Action::Exit => self.exit(event),
            Action::Instruction | Action::Nothing => self.instruction(event),
        };
        detail += &self.aside_on_groups(event);
        let findings = &self.trace.outcome.journal.findings;
        let stop = findings.iter().find(|finding| finding.kind.stops_run());
        if self.is_last() {
            if let Some(stop) = stop.filter(|_| self.trace.end.live != 0) {
                detail += match stop.kind {
                    FindingKind::StepLimit if stop.is_stall() => {
                        " Nothing changes any more, so the run was stopped here."
                    }
                    FindingKind::StepLimit => " The step limit stopped the run here.",
                    _ => " Too deep a recursion stopped the run here.",
                };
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

    fn line(&self, pc: Pc) -> SourceLine {
        self.program().at(pc).line
    }

    fn idle(&self) -> u32 {
        self.live() & !self.running().0
    }

    /// `A`, or `C (if, line 12)` among many.
    fn path(&self, letter: Letter) -> String {
        match self.trace.path_name(letter) {
            Some(name) => format!("{letter} ({name})"),
            None => letter.to_string(),
        }
    }

    /// `path A`, or `line 7` where the path has no letter.
    fn place(&self) -> String {
        self.letter().map_or_else(
            || format!("line {}", self.line(self.running().1)),
            |letter| format!("path {}", self.path(letter)),
        )
    }

    fn at_start(&self) -> Account {
        let (headline, detail) = match self.trace.job().cost {
            Cost::Work if self.trace.end.steps == 0 => (
                "Nothing here takes a step.".into(),
                "Only `doWork` costs cycles in this model, and this warp never calls it. Count \
                 every instruction to see it run."
                    .into(),
            ),
            _ => (
                format!("A warp of {} is ready.", lanes(self.live())),
                "Press Step to run it, one cycle or one decision at a time.".into(),
            ),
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
            Some(letter) => format!("Path {} runs, {progress}.", self.path(letter)),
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
}
