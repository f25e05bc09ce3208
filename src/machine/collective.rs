//! What the lanes of a warp do together: votes, shuffles, matches and reductions.

use super::execute::Step;
use super::findings::{Use, ValueMark};
use super::row::LaneRow;
use super::{Action, Tick};
use crate::ir::{
    Arith, LANES, Op, Operand, Reg, Scalar, Shuffle, Vote, arith, has_lane, lanes_of, lanes_where,
};

/// The lanes that make a call with one same mask.
#[derive(Clone, Copy)]
pub(super) struct Party {
    pub callers: u32,
    pub named: u32,
}

/// The parties of one call. There are several where lanes give different masks.
pub(super) struct Parties {
    masks: LaneRow,
    rest: u32,
}

impl Iterator for Parties {
    type Item = Party;

    #[inline(always)]
    fn next(&mut self) -> Option<Party> {
        let named = self.masks.lanes()[lanes_of(self.rest).next()?];
        let callers = self.masks.equal_to(named) & self.rest;
        self.rest &= !callers;
        Some(Party { callers, named })
    }
}

impl Step<'_> {
    /// `call` is a vote, a shuffle, a match, a reduction or a `__syncwarp`.
    pub fn make_collective_call(&mut self, call: &Op) -> Tick {
        self.journal.order.meet(self.id.warp, self.mask);
        match *call {
            Op::Vote {
                kind,
                dst,
                members,
                predicate,
            } => {
                let yes = self.vote(kind, dst, members, predicate);
                return self.paid(Action::Vote, yes);
            }
            Op::Shuffle {
                mode,
                ty,
                dst,
                members,
                value,
                lane,
                width,
            } => {
                self.shuffle(mode, ty, dst, members, [value, lane, width]);
            }
            Op::Match {
                all,
                ty,
                dst,
                members,
                value,
            } => self.find_matches(all, ty, dst, members, value),
            Op::Reduce {
                op,
                ty,
                dst,
                members,
                value,
            } => self.reduce(op, ty, dst, members, value),
            Op::SyncWarp { members } => self.sync_warp(members),
            _ => unreachable!(),
        }
        self.paid(Action::Instruction, 0)
    }

    #[inline(always)]
    pub fn parties(&self, members: Operand) -> Parties {
        Parties {
            masks: *self.warp.registers.words(members),
            rest: self.mask,
        }
    }

    /// Checks a call in which every member's `input` goes into every result, and marks those.
    fn pool(&mut self, dst: Reg, members: Operand, input: Operand, how: Use) -> Parties {
        let parties = self.parties(members);
        let doubtful = self.consume(input, how);
        let is_right = self.check_masks(members) && doubtful == 0;
        self.mark(dst, ValueMark::spoiled(if is_right { 0 } else { !0 }));
        parties
    }

    /// Gives the lanes that voted yes.
    fn vote(&mut self, kind: Vote, dst: Reg, members: Operand, predicate: Operand) -> u32 {
        let yes = self.warp.registers.predicate(predicate) & self.mask;
        for Party { callers, named } in self.pool(dst, members, predicate, Use::Vote) {
            let bits = yes & named;
            let all = named & self.mask;
            let result = match kind {
                Vote::Ballot => u64::from(bits),
                Vote::Any => u64::from(bits != 0),
                Vote::All => u64::from(bits == all),
                Vote::Uniform => u64::from(bits == 0 || bits == all),
            };
            self.warp.registers.fill(dst, callers, result);
        }
        yes
    }

    fn shuffle(
        &mut self,
        mode: Shuffle,
        ty: Scalar,
        dst: Reg,
        members: Operand,
        operands: [Operand; 3],
    ) {
        let [value, pick, width] = operands;
        let masks_are_right = self.check_masks(members);
        let doubtful = self.consume(pick, Use::Index) | self.consume(width, Use::Index);
        let registers = &self.warp.registers;
        let mask = self.mask;
        let most = self.job.warp_size;
        let values = registers.bits(value, ty.bank());
        let named = registers.words(members).lanes();
        let picks = registers.words(pick).lanes();
        let widths = registers.words(width).lanes();
        let mut stranded = 0;
        for lane in lanes_of(mask) {
            let source = source_lane(
                mode,
                lane as u32,
                picks[lane],
                widths[lane].min(most).max(1),
            );
            self.detail[lane] = source as u64;
            stranded |= u32::from(!has_lane(named[lane] & mask, source)) << lane;
        }
        let sources = &*self.detail;
        let of_lane = |lane| {
            if has_lane(stranded, lane) {
                0
            } else {
                values[sources[lane] as usize % LANES]
            }
        };
        self.warp.registers.set_each(dst, mask, of_lane);
        let moved = self.mark_of(value).moved(self.detail);
        // A wrong mask or a doubtful lane number has a finding of its own.
        let unexplained = if masks_are_right {
            stranded & !doubtful
        } else {
            0
        };
        let culprits = self.culprits_of_shuffle(value, unexplained);
        self.mark(dst, moved.with(ValueMark::spoiled(stranded | doubtful)));
        self.blame(dst, culprits);
    }

    fn find_matches(&mut self, all: bool, ty: Scalar, dst: Reg, members: Operand, value: Operand) {
        let values = self.warp.registers.bits(value, ty.bank());
        for Party { callers, named } in self.pool(dst, members, value, Use::Arithmetic) {
            let group = named & self.mask;
            self.warp.registers.set_each(dst, callers, |lane| {
                let peers = lanes_where(group, |other| values[other] == values[lane]);
                if all && peers != group {
                    0
                } else {
                    peers.into()
                }
            });
        }
    }

    fn reduce(&mut self, op: Arith, ty: Scalar, dst: Reg, members: Operand, value: Operand) {
        let values = self.warp.registers.bits(value, ty.bank());
        for Party { callers, named } in self.pool(dst, members, value, Use::Arithmetic) {
            let inputs = lanes_of(named & self.mask).map(|member| values[member]);
            let result = inputs.reduce(|a, b| arith::evaluate(op, ty, [a, b, 0]));
            self.warp.registers.fill(dst, callers, result.unwrap_or(0));
        }
    }

    fn sync_warp(&mut self, members: Operand) {
        let is_right = self.check_masks(members);
        let live = self.expected_lanes();
        for Party { callers, named } in self.parties(members) {
            // What a lane did before it left the kernel is ordered too.
            self.journal.order.sync_warp(
                self.id.warp,
                callers,
                named & (callers | !live),
                self.tick,
            );
            if !is_right {
                self.fall_out_of_step((named | callers) & live);
            }
        }
    }
}

/// The lane that `lane` reads, by the rules of PTX's `shfl`. Out of reach, it reads itself.
#[inline(always)]
fn source_lane(mode: Shuffle, lane: u32, pick: u32, width: u32) -> usize {
    let pick = pick & 31;
    let section = (32 - width) & 31;
    let first = lane & section;
    let last = first | (31 & !section);
    let source = match mode {
        Shuffle::Index => first | (pick & !section),
        Shuffle::Up if lane < first + pick => lane,
        Shuffle::Up => lane - pick,
        Shuffle::Down => lane + pick,
        Shuffle::Xor => lane ^ pick,
    };
    (if source <= last { source } else { lane }) as usize % LANES
}
