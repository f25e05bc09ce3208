//! Branches, loops and switches, as moves of the divergence stack.

use super::execute::Step;
use super::findings::Use;
use super::stack::Resumed;
use super::{Action, Tick};
use crate::ir::{LANES, Operand, Pc, Scalar, lanes_of, lanes_where};

impl Step<'_> {
    #[inline(always)]
    pub fn branch(
        &mut self,
        condition: Operand,
        when: bool,
        otherwise: Pc,
        join: Pc,
    ) -> (Action, u32) {
        self.consume(condition, Use::Branch);
        let holds = self.warp.registers.predicate(condition) & self.mask;
        let taken = if when { holds } else { self.mask & !holds };
        let stack = &mut self.warp.stack;
        if taken == 0 {
            stack.top.pc = otherwise;
        }
        if taken == 0 || taken == self.mask {
            return (Action::Agree, holds);
        }
        stack.park(self.pc, join);
        if otherwise != join {
            stack.push(self.pc, join, otherwise, self.mask & !taken);
        }
        stack.push(self.pc, join, self.pc + 1, taken);
        (Action::Split, holds)
    }

    #[inline(always)]
    pub fn test_loop(&mut self, condition: Operand, join: Pc) -> (Action, u32) {
        self.consume(condition, Use::Branch);
        let staying = self.warp.registers.predicate(condition) & self.mask;
        if staying != self.mask {
            self.warp.stack.leave(self.mask & !staying, join);
        }
        let action = if staying == 0 || staying == self.mask {
            Action::Agree
        } else {
            Action::Split
        };
        (action, staying)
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
        self.consume(value, Use::Branch);
        let values = self.warp.registers.bits(value, ty.bank());
        let mut targets = [0; LANES];
        for lane in lanes_of(self.mask) {
            let case = cases.binary_search_by_key(&values[lane], |&(value, _)| value);
            targets[lane] = case.map_or(default, |found| cases[found].1);
        }
        let stack = &mut self.warp.stack;
        stack.park(self.pc, join);
        let mut rest = self.mask;
        let mut side = 0;
        while let Some(start) = lanes_of(rest).map(|lane| targets[lane]).max() {
            side = lanes_where(rest, |lane| targets[lane] == start);
            rest &= !side;
            if start != join {
                stack.push(self.pc, join, start, side);
            }
        }
        stack.top.awaits = None;
        let action = if side == self.mask {
            Action::Agree
        } else {
            Action::Split
        };
        (action, side)
    }

    #[inline(always)]
    pub fn open_scope(&mut self, join: Pc) {
        self.warp.stack.park(self.pc, join);
        self.warp.stack.push(self.pc, join, self.pc + 1, self.mask);
    }

    /// The top entry has ended, or has lost its last lane.
    #[inline(always)]
    pub fn resume(&mut self) -> Tick {
        let resumed = self.warp.stack.resume();
        self.end_calls();
        if self.warp.stack.depth() < self.warp.parked.floor
            && let Some(tick) = self.regroup()
        {
            return tick;
        }
        let top = self.warp.stack.top;
        let before = self.warp.last_mask;
        let (action, pc) = match resumed {
            Resumed::OtherSide => (Action::SwitchSides, top.pc),
            Resumed::Rejoined if top.mask == before => (Action::Nothing, top.pc - 1),
            Resumed::Rejoined => (Action::Rejoin, top.pc - 1),
        };
        Tick {
            pc,
            mask: top.mask,
            bits: before,
            ..self.free(action)
        }
    }
}
