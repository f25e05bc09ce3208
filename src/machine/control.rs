//! Branches, loops and switches, as moves of the divergence stack.

use super::execute::Step;
use super::stack::Resumed;
use super::{Action, Tick};
use crate::ir::{LANES, Op, Operand, Pc, Scalar, lanes_of};

impl Step<'_> {
    pub fn branch(&mut self, condition: Operand, when: bool, otherwise: Pc, join: Pc) -> (Action, u32) {
        let holds = self.warp.registers.predicate(condition) & self.mask;
        let taken = if when { holds } else { self.mask & !holds };
        if taken == 0 {
            self.warp.stack.top.pc = otherwise;
        }
        if taken == 0 || taken == self.mask {
            return (Action::Agree, holds);
        }
        let second = (otherwise != join).then_some((otherwise, self.mask & !taken));
        self.warp.stack.open(self.pc, join, second.into_iter().chain([(self.pc + 1, taken)]));
        (Action::Split, holds)
    }

    pub fn test_loop(&mut self, condition: Operand, join: Pc) -> (Action, u32) {
        let staying = self.warp.registers.predicate(condition) & self.mask;
        self.warp.stack.leave(self.mask & !staying, join);
        (if staying == 0 || staying == self.mask { Action::Agree } else { Action::Split }, staying)
    }

    /// `cases` is sorted by value. They run in the order of their labels.
    pub fn switch(
        &mut self,
        ty: Scalar,
        value: Operand,
        cases: &[(u64, Pc)],
        default: Pc,
        join: Pc,
    ) -> (Action, u32) {
        let values = self.warp.registers.bits(value, ty.bank());
        let mut sides = [(0, 0); LANES];
        let mut count = 0;
        for lane in lanes_of(self.mask) {
            let case = cases.binary_search_by_key(&values[lane], |&(value, _)| value);
            let target = case.map_or(default, |found| cases[found].1);
            let side = sides[..count].iter().position(|&(start, _)| start == target).unwrap_or(count);
            count = count.max(side + 1);
            sides[side] = (target, sides[side].1 | 1 << lane);
        }
        let sides = &mut sides[..count];
        sides.sort_unstable();
        self.warp.stack.open(self.pc, join, sides.iter().rev().copied().filter(|&(start, _)| start != join));
        self.warp.stack.top.awaits = None;
        (if count > 1 { Action::Split } else { Action::Agree }, sides[0].1)
    }

    pub fn pass_marker(&mut self, marker: &Op) -> Tick {
        let stack = &mut self.warp.stack;
        match *marker {
            Op::Scope { join, .. } => stack.open(self.pc, join, [(self.pc + 1, self.mask)]),
            Op::EndSide { join } => stack.top.pc = join,
            Op::Join if stack.top.until == self.pc => return self.resume(),
            Op::Case if stack.merge_at(self.pc) => {
                return Tick { mask: stack.top.mask, bits: self.mask, ..self.costing(0, Action::Rejoin) };
            }
            Op::Undefine { dst } => self.warp.registers.set_bits(dst, self.mask, &[0; LANES]),
            _ => {}
        }
        self.costing(0, Action::Nothing)
    }

    /// The top entry has ended, or has lost its last lane.
    pub fn resume(&mut self) -> Tick {
        let resumed = self.warp.stack.resume();
        let (top, before) = (self.warp.stack.top, self.warp.last_mask);
        let (action, pc) = match resumed {
            Resumed::OtherSide => (Action::SwitchSides, top.pc),
            Resumed::Rejoined if top.mask == before => (Action::Nothing, top.pc - 1),
            Resumed::Rejoined => (Action::Rejoin, top.pc - 1),
        };
        Tick { pc, mask: top.mask, bits: before, ..self.costing(0, action) }
    }
}
