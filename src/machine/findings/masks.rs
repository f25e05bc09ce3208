//! The member mask of a `*_sync` must be the lanes that make the call.
//!
//! Since Volta, calls on different sides of a branch meet if they are of one kind and have one mask.
//! A stack machine cannot run that, but it can tell it from a plain mistake: see [`OpenCall`].

use super::{Detail, Finding, FindingKey, FindingKind, Step, Use};
use crate::diagnostic::SourceLine;
use crate::ir::{Op, Operand, lanes_of};
use crate::machine::collective::Party;
use crate::words;

const MOST_OPEN_CALLS: usize = 256;

const PLAIN_HINT: &str = "make the mask before the branch, as `__ballot_sync(0xffffffff, \
    condition)`, or move the call out of the branch";
const MATCHED_HINT: &str = "those lanes make the same call on another side of the branch, so the \
    code may be valid on a current GPU, but a stack machine runs one side at a time. Move the call \
    out of the branch";

/// A call that some of the lanes that it names have yet to make.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenCall {
    /// The warp, the kind of call and the mask.
    key: [u32; 3],
    callers: u32,
    /// Where each party of callers made it.
    lines: Vec<SourceLine>,
    times: u64,
}

impl Step<'_> {
    /// The lanes that must make a call if its mask names them.
    #[inline(always)]
    pub fn expected_lanes(&self) -> u32 {
        self.warp.live() | self.warp.parked.deserters
    }

    /// False if a mask is wrong, or not to be trusted.
    pub fn check_masks(&mut self, members: Operand) -> bool {
        if self.consume(members, Use::Vote) != 0 {
            return false;
        }
        let live = self.expected_lanes();
        let mut is_right = true;
        for party in self.parties(members) {
            if party.named & live != party.callers && !self.journal.muted {
                is_right &= self.check_party(party);
            }
        }
        is_right
    }

    #[cold]
    fn check_party(&mut self, party @ Party { callers, named }: Party) -> bool {
        let missing = named & self.expected_lanes() & !callers & !self.lanes_about_to_return();
        let outside = callers & !named;
        let disagreeing = missing & self.mask;
        let lanes = [outside, disagreeing, missing]
            .into_iter()
            .find(|&lanes| lanes != 0);
        let Some(lanes) = lanes else { return true };
        if outside | disagreeing == 0 && self.is_independent() {
            self.report_vain_wait(named, missing);
            return false;
        }
        let reported = self.report(FindingKind::BadMask, lanes, &|step| {
            let (problem, hint) = if outside != 0 {
                (
                    "leaves out {}, which made the call",
                    "every lane that makes the call must have its own bit in the mask",
                )
            } else if disagreeing != 0 {
                (
                    "names {}, which gave another mask",
                    "lanes that work together must all give the same mask",
                )
            } else {
                ("names {}, which took another path", PLAIN_HINT)
            };
            let problem = problem.replace("{}", &step.who(lanes));
            (
                format!("the mask {named:#010x} of `{}` {problem}", step.code()),
                hint.into(),
            )
        });
        if let Some((finding, is_new)) = reported {
            if is_new && outside | disagreeing == 0 {
                finding.detail = Detail::Unmatched(0);
            }
            finding.count_unmatched(1);
        }
        if outside | disagreeing == 0 {
            self.match_call(party);
        }
        false
    }

    /// With lanes scheduled apart, a call has waited for `missing`, which will never make it.
    fn report_vain_wait(&mut self, named: u32, missing: u32) {
        let blocked = lanes_of(missing).find_map(|lane| self.warp.group_of(lane));
        let blocked = blocked.map(|group| (group.lanes() & missing, group.place()));
        let lanes = blocked.map_or(missing, |(lanes, _)| lanes);
        let own_line = self.program.at(self.pc).line;
        let overdue = self.warp.parked.overdue.map(|pc| self.program.at(pc).line);
        let overdue = overdue.filter(|&line| line != own_line);
        let reported = self.report(FindingKind::BadMask, lanes, &|step| {
            let why = match blocked {
                Some((_, pc)) => format!(
                    "which in turn {} at `{}` on line {}: a deadlock",
                    words::verb_for(lanes, "wait"),
                    step.program.excerpt(pc),
                    step.program.at(pc).line
                ),
                None => "which ran on to the kernel's end without making the call".into(),
            };
            let mut message = format!(
                "the mask {named:#010x} of `{}` makes it wait for {}, {why}",
                step.code(),
                step.who(lanes)
            );
            if let Some(line) = overdue {
                message += &format!(". The lanes have been out of step since line {line}");
            }
            (message, PLAIN_HINT.into())
        });
        if let Some(((finding, true), line)) = reported.zip(overdue) {
            finding.add_line(line);
        }
    }

    /// Those on a side that has not had its turn, and is nothing but a `return` from the kernel.
    pub fn lanes_about_to_return(&self) -> u32 {
        let waiting = self
            .warp
            .stack
            .entries()
            .skip(1)
            .filter(|entry| entry.awaits.is_none());
        let returning = waiting.filter(|entry| {
            let next = self.program.code[entry.pc as usize..]
                .iter()
                .find(|next| !matches!(next.op, Op::Case));
            next.is_some_and(|next| matches!(next.op, Op::Exit { explicit: true }))
        });
        returning.fold(0, |lanes, entry| lanes | entry.mask)
    }

    fn match_call(&mut self, Party { callers, named }: Party) {
        let instruction = self.program.at(self.pc);
        let kind = match instruction.op {
            Op::Vote { kind, .. } => 4 + kind as u32,
            Op::Shuffle { mode, .. } => 8 + mode as u32,
            Op::Match { .. } => 1,
            Op::Reduce { .. } => 2,
            _ => 0,
        };
        let mut call = OpenCall {
            key: [self.id.warp, kind, named],
            callers,
            lines: vec![instruction.line],
            times: 1,
        };
        let open = &mut self.journal.open_calls;
        if let Some(other) = open
            .iter_mut()
            .find(|other| other.key == call.key && other.callers & callers == 0)
        {
            other.times -= 1;
            call.callers |= other.callers;
            call.lines.extend_from_slice(&other.lines);
            open.retain(|call| call.times > 0);
        }
        let is_same = |other: &&mut OpenCall| {
            (other.key, other.callers, &other.lines) == (call.key, call.callers, &call.lines)
        };
        if named & self.warp.live() & !call.callers == 0 {
            for &line in &call.lines {
                let key = FindingKey::Place(FindingKind::BadMask, [line; 2]);
                if let Some(index) = self.first_finding(key) {
                    self.journal.findings[index].count_unmatched(-1);
                }
            }
        } else if let Some(same) = open.iter_mut().find(is_same) {
            same.times += 1;
        } else if open.len() < MOST_OPEN_CALLS {
            open.push(call);
        }
    }
}

impl Finding {
    fn count_unmatched(&mut self, more: i64) {
        let Detail::Unmatched(count) = &mut self.detail else {
            return;
        };
        *count = count.saturating_add_signed(more);
        if self.may_be_valid != (*count == 0) {
            self.may_be_valid = *count == 0;
            self.hint = if self.may_be_valid {
                MATCHED_HINT
            } else {
                PLAIN_HINT
            }
            .into();
        }
    }
}
