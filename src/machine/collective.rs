//! What the lanes of a warp do together: votes, shuffles, matches and reductions.

use super::FindingKind;
use super::execute::Step;
use crate::ir::{Arith, LANES, Operand, Reg, Scalar, Shuffle, Vote, arith, has_lane, lanes_of};
use crate::words;

impl Step<'_> {
    /// For each lane, the lanes that take part with it. The flag is false if a mask was wrong.
    pub fn members(&mut self, members: Operand) -> ([u32; LANES], bool) {
        let named = *self.warp.registers.words(members);
        let (mut outside, mut missing) = (0, 0);
        for lane in lanes_of(self.mask) {
            outside |= !named[lane] & 1 << lane;
            missing |= named[lane] & !self.mask;
        }
        missing &= self.warp.stack.live();
        if outside != 0 {
            self.report(FindingKind::BadMask, outside, |step| {
                let (code, mask) =
                    (step.job.program.excerpt(step.pc), named[outside.trailing_zeros() as usize]);
                let hint = "every lane that makes the call must have its own bit set in the mask";
                (
                    format!("the mask {mask:#010x} leaves out {}, which called `{code}`", step.who(outside)),
                    hint.into(),
                )
            });
        } else if missing != 0 {
            self.report(FindingKind::BadMask, missing, |step| {
                let code = step.job.program.excerpt(step.pc);
                let hint = "make the mask before the branch, as `__ballot_sync(0xffffffff, condition)`, or move the \
                            call out of it. If those lanes make the same call on the other side, the code may be \
                            valid on a current GPU, which a stack machine cannot follow";
                (format!("the mask of `{code}` names {}, which took another path", step.who(missing)), hint.into())
            });
        }
        (named.map(|mask| mask & self.mask), outside | missing == 0)
    }

    /// Gives the lanes that voted yes.
    pub fn vote(&mut self, kind: Vote, dst: Reg, members: Operand, predicate: Operand) -> u32 {
        let yes = self.warp.registers.predicate(predicate) & self.mask;
        let results = self.members(members).0.map(|group| match (kind, yes & group) {
            (Vote::Ballot, bits) => u64::from(bits),
            (Vote::Any, bits) => u64::from(bits != 0),
            (Vote::All, bits) => u64::from(bits == group),
            (Vote::Uniform, bits) => u64::from(bits == 0 || bits == group),
        });
        self.warp.registers.set_bits(dst, self.mask, &results);
        yes
    }

    pub fn shuffle(&mut self, mode: Shuffle, ty: Scalar, dst: Reg, members: Operand, operands: [Operand; 3]) {
        let (groups, masks_are_right) = self.members(members);
        let registers = &self.warp.registers;
        let values = registers.bits(operands[0], ty.bank());
        let (picks, widths) = (registers.words(operands[1]), registers.words(operands[2]));
        let (mut results, mut stranded) = ([0; LANES], 0);
        for lane in lanes_of(self.mask) {
            let source =
                source_lane(mode, lane as u32, picks[lane], widths[lane].clamp(1, self.job.warp_size));
            self.detail[lane] = source as u64;
            if has_lane(groups[lane], source) {
                results[lane] = values[source];
            } else {
                stranded |= 1 << lane;
            }
        }
        self.warp.registers.set_bits(dst, self.mask, &results);
        if stranded != 0 && masks_are_right {
            self.report(FindingKind::UndefinedShuffle, stranded, |step| {
                let sources = lanes_of(stranded).fold(0, |mask, lane| mask | 1 << step.detail[lane]);
                let (code, sources) = (step.job.program.excerpt(step.pc), words::lanes(sources));
                let hint = "the value is undefined on a GPU. Let every lane make the call, with a neutral value, \
                            such as 0 for a sum, in those that have no data";
                (format!("in {}, `{code}` reads {sources}, which took no part", step.who(stranded)), hint.into())
            });
        }
    }

    pub fn find_matches(&mut self, all: bool, ty: Scalar, dst: Reg, members: Operand, value: Operand) {
        let (groups, _) = self.members(members);
        let values = self.warp.registers.bits(value, ty.bank());
        let mut results = [0; LANES];
        for lane in lanes_of(self.mask) {
            let peers = lanes_of(groups[lane]).filter(|&other| values[other] == values[lane]);
            let peers = peers.fold(0u32, |mask, other| mask | 1 << other);
            results[lane] = if all && peers != groups[lane] { 0 } else { peers.into() };
        }
        self.warp.registers.set_bits(dst, self.mask, &results);
    }

    pub fn reduce(&mut self, op: Arith, ty: Scalar, dst: Reg, members: Operand, value: Operand) {
        let (groups, _) = self.members(members);
        let values = self.warp.registers.bits(value, ty.bank());
        let (mut results, mut last) = ([0; LANES], (0, 0));
        for lane in lanes_of(self.mask) {
            if last.0 != groups[lane] {
                let inputs = lanes_of(groups[lane]).map(|member| values[member]);
                last = (groups[lane], inputs.reduce(|a, b| arith::evaluate(op, ty, [a, b, 0])).unwrap_or(0));
            }
            results[lane] = last.1;
        }
        self.warp.registers.set_bits(dst, self.mask, &results);
    }
}

/// The lane that `lane` reads, by the rules of PTX's `shfl`. Out of reach, it reads itself.
fn source_lane(mode: Shuffle, lane: u32, pick: u32, width: u32) -> usize {
    let (pick, section) = (pick & 31, (32 - width) & 31);
    let first = lane & section;
    let last = first | (31 & !section);
    let source = match mode {
        Shuffle::Index => Some(first | (pick & !section)),
        Shuffle::Up => lane.checked_sub(pick).filter(|&source| source >= first),
        Shuffle::Down => Some(lane + pick),
        Shuffle::Xor => Some(lane ^ pick),
    };
    source.filter(|&source| source <= last).unwrap_or(lane) as usize
}
