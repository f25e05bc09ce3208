//! A `*_sync` that waits for the lanes that it names, wherever they make a call of the same kind.
//!
//! Once all have come, each group's operands are copied to spare registers, the call is made once
//! for all of them, and each gets its result.

use super::{LaneGroup, Wait};
use crate::ir::{Arith, Bank, Op, Operand, Program, Reg, Shuffle, Vote};
use crate::machine::collective::Party;
use crate::machine::execute::Step;
use crate::machine::registers::spare;
use crate::machine::{Action, Fallback, Scheduler, Tick, Warp};

/// Calls meet only if they agree in this, and in their masks.
#[derive(Clone, Copy, PartialEq)]
enum CallKind {
    Vote(Vote),
    Shuffle(Shuffle, Bank),
    Match(bool, Bank),
    Reduce(Arith),
    Sync,
}

impl CallKind {
    fn of(op: &Op) -> Self {
        match *op {
            Op::Vote { kind, .. } => Self::Vote(kind),
            Op::Shuffle { mode, ty, .. } => Self::Shuffle(mode, ty.bank()),
            Op::Match { all, ty, .. } => Self::Match(all, ty.bank()),
            Op::Reduce { op, .. } => Self::Reduce(op),
            _ => Self::Sync,
        }
    }
}

/// A kind of call, and its mask.
type Meeting = (CallKind, u32);

impl LaneGroup {
    fn meeting(&self, program: &Program) -> Option<Meeting> {
        let Wait::Call { named } = self.wait else {
            return None;
        };
        Some((CallKind::of(&program.at(self.pc()).op), named))
    }
}

/// Each operand of a call, with the spare register that stands in for it.
fn stand_ins<'a>(program: &Program, op: &'a mut Op) -> Vec<(&'a mut Operand, Reg)> {
    let word = |nth| spare(program, Bank::Word, nth);
    let input = |bank| spare(program, bank, 0);
    match op {
        Op::Vote {
            members, predicate, ..
        } => vec![(members, word(1)), (predicate, input(Bank::Predicate))],
        Op::Shuffle {
            ty,
            members,
            value,
            lane,
            width,
            ..
        } => vec![
            (members, word(1)),
            (value, input(ty.bank())),
            (lane, word(2)),
            (width, word(3)),
        ],
        Op::Match {
            ty, members, value, ..
        }
        | Op::Reduce {
            ty, members, value, ..
        } => vec![(members, word(1)), (value, input(ty.bank()))],
        Op::SyncWarp { members } => vec![(members, word(1))],
        _ => Vec::new(),
    }
}

impl Warp {
    /// The register that has every caller's result, just after a call that writes `dst`.
    pub fn result_of_call(&self, program: &Program, dst: Reg) -> Reg {
        if self.stack.top.mask == 0 {
            spare(program, dst.bank, 0)
        } else {
            dst
        }
    }
}

impl Step<'_> {
    /// Nothing if the `*_sync` here can be made at once, rightly or wrongly.
    #[inline(always)]
    pub fn wait_for_members(&mut self, members: Operand) -> Option<Tick> {
        if self.job.scheduler == Scheduler::Stack || self.mask == self.warp.live() {
            return None;
        }
        self.wait_for_others(members)
    }

    fn wait_for_others(&mut self, members: Operand) -> Option<Tick> {
        let mut awaited = 0;
        for Party { callers, named } in self.parties(members) {
            if named & self.mask != callers {
                return None;
            }
            awaited |= named & self.warp.live() & !self.mask;
        }
        if awaited == 0 || awaited & !self.lanes_about_to_return() == 0 {
            return None;
        }
        if !self.is_independent() {
            *self.fallback = Some(Fallback(self.pc));
        }
        let mut waits = Vec::new();
        for Party { callers, named } in self.parties(members) {
            waits.push((callers, Wait::Call { named }));
        }
        self.warp.stack.top.pc = self.pc;
        self.park_all(&waits);
        let waiting = Tick {
            bits: awaited,
            ..self.free(Action::Wait)
        };
        Some(self.meet_if_all_came().unwrap_or(waiting))
    }

    pub(super) fn meet_if_all_came(&mut self) -> Option<Tick> {
        let program = self.program;
        let parked = &self.warp.parked;
        let is_complete = |&meeting: &Meeting| {
            let callers = parked.lanes_with(|group| group.meeting(program) == Some(meeting));
            meeting.1 & parked.lanes == callers
        };
        let mut meetings = parked.groups.iter().filter_map(|it| it.meeting(program));
        let meeting = meetings.find(is_complete)?;
        Some(self.meet(meeting))
    }

    /// Every group waits for another. One call is made with those that came, which is a finding.
    pub(super) fn break_deadlock(&mut self) -> Tick {
        let mut groups = self.warp.parked.groups.iter();
        let meeting = groups.find_map(|group| group.meeting(self.program));
        self.meet(meeting.expect("a warp whose lanes are all at barriers gets no turn"))
    }

    fn meet(&mut self, meeting: Meeting) -> Tick {
        let program = self.program;
        let mut callers = Vec::new();
        for group in &self.warp.parked.groups {
            if group.meeting(program) == Some(meeting) {
                callers.push((group.pc(), group.lanes()));
            }
        }
        let mut all = 0;
        let mut call = Op::Fence;
        for &(pc, lanes) in &callers {
            self.pc = pc;
            self.mask = lanes;
            all |= lanes;
            call = program.at(pc).op.clone();
            for (operand, stand_in) in stand_ins(program, &mut call) {
                self.copy_register(stand_in, *operand);
                *operand = Operand::Reg(stand_in);
            }
        }
        let result = call.destination().map(|dst| {
            *dst = spare(program, dst.bank, 0);
            *dst
        });
        self.mask = all;
        let tick = self.make_collective_call(&call);
        for &(pc, lanes) in &callers {
            self.mask = lanes;
            if let Some((dst, result)) = program.at(pc).op.written().zip(result) {
                self.copy_register(dst, Operand::Reg(result));
            }
        }
        self.mask = all;
        self.warp.last_mask = all;
        let parked = &mut self.warp.parked;
        while let Some(index) =
            (parked.groups.iter()).position(|it| it.meeting(program) == Some(meeting))
        {
            let mut group = parked.take(index);
            group.stack.top.pc += 1;
            group.wait = Wait::Turn;
            parked.add(group);
        }
        tick
    }

    /// In the active lanes, with its mark. The banks may differ for a vote's result.
    fn copy_register(&mut self, dst: Reg, from: Operand) {
        let bank = match from {
            Operand::Reg(reg) => reg.bank,
            Operand::Const(_) => dst.bank,
        };
        let registers = &mut self.warp.registers;
        let bits = registers.bits(from, bank);
        registers.set_each(dst, self.mask, |lane| bits[lane]);
        self.copy_mark(dst, from);
    }
}
