//! A warp's registers. A predicate is a mask, a word is a [`LaneRow`], and a long is two rows.

use super::row::{LaneRow, join_halves, row};
use crate::ir::{Arith, Bank, LANES, Operand, Program, Reg, Scalar, arith, lanes_of};
use std::rc::Rc;

/// For each bank, the registers past the program's own, in which calls from several places meet.
const SPARES: [u32; 3] = [1, 4, 1];

pub fn spare(program: &Program, bank: Bank, nth: u32) -> Reg {
    let index = program.registers[bank as usize] + nth;
    Reg { bank, index }
}

fn count(program: &Program, bank: Bank) -> u32 {
    program.registers[bank as usize] + SPARES[bank as usize]
}

/// Numbers the rows: those of the words, then of the longs, then of the constants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RowLayout {
    pub(super) longs: u32,
    constants: u32,
}

impl RowLayout {
    pub fn of(program: &Program) -> Self {
        let words = count(program, Bank::Word);
        Self {
            longs: words,
            constants: words + 2 * count(program, Bank::Long),
        }
    }

    /// Of a long or a constant, the low half. The high half is next.
    #[inline(always)]
    pub fn row(self, operand: Operand) -> u32 {
        match operand {
            Operand::Reg(Reg {
                bank: Bank::Long,
                index,
            }) => self.longs + 2 * index,
            Operand::Reg(reg) => reg.index,
            Operand::Const(index) => self.constants + 2 * index,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Registers {
    pub(super) predicates: Box<[u32]>,
    pub(super) rows: Box<[LaneRow]>,
    /// Spread over the lanes, so that they read like registers.
    constants: Rc<[LaneRow]>,
    pub(super) layout: RowLayout,
}

impl Registers {
    pub fn new(program: &Program) -> Self {
        let layout = RowLayout::of(program);
        let mut constants = Vec::with_capacity(2 * program.constants.len());
        for &bits in &program.constants {
            constants.push(LaneRow::splat(bits as u32));
            constants.push(LaneRow::splat((bits >> 32) as u32));
        }
        Self {
            predicates: vec![0; count(program, Bank::Predicate) as usize].into(),
            rows: vec![LaneRow::ZERO; layout.constants as usize].into(),
            constants: constants.into(),
            layout,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.predicates) + size_of_val(&*self.rows)
    }

    /// `moving_row` is looked at first, and becomes one that differs.
    pub(super) fn has_rows_of(&self, other: &Registers, moving_row: &mut usize) -> bool {
        let differs = |&row: &usize| self.rows[row] != other.rows[row];
        let mut rows = std::iter::once(*moving_row).chain(0..self.rows.len());
        let found = rows.find(differs);
        *moving_row = found.unwrap_or(0);
        found.is_none()
    }

    #[inline(always)]
    pub(super) fn row(&self, row: u32) -> &LaneRow {
        let row = row as usize;
        if row < self.rows.len() {
            &self.rows[row]
        } else {
            &self.constants[row - self.rows.len()]
        }
    }

    #[inline(always)]
    pub fn predicate(&self, operand: Operand) -> u32 {
        match operand {
            Operand::Reg(reg) => self.predicates[reg.index as usize],
            Operand::Const(_) => !self.words(operand).equal_to(0),
        }
    }

    #[inline(always)]
    pub(super) fn words(&self, operand: Operand) -> &LaneRow {
        self.row(self.layout.row(operand))
    }

    /// The low and the high half of a word or a long.
    #[inline(always)]
    pub(super) fn halves(&self, operand: Operand) -> [&LaneRow; 2] {
        let low = self.layout.row(operand);
        let is_word = matches!(
            operand,
            Operand::Reg(Reg {
                bank: Bank::Word,
                ..
            })
        );
        [
            self.row(low),
            if is_word {
                &LaneRow::ZERO
            } else {
                self.row(low + 1)
            },
        ]
    }

    /// A predicate as a one or a zero in each lane.
    pub(super) fn flags(&self, operand: Operand) -> LaneRow {
        let mut flags = LaneRow::ZERO;
        flags.blend(self.predicate(operand), LaneRow::splat(1));
        flags
    }

    /// Every lane's register bits, whatever the bank.
    pub fn bits(&self, operand: Operand, bank: Bank) -> [u64; LANES] {
        let mut bits = [0; LANES];
        match bank {
            Bank::Predicate => join_halves(&self.flags(operand), &LaneRow::ZERO, &mut bits),
            Bank::Word => join_halves(self.words(operand), &LaneRow::ZERO, &mut bits),
            Bank::Long => join_halves(self.halves(operand)[0], self.halves(operand)[1], &mut bits),
        }
        bits
    }

    #[inline(always)]
    pub(super) fn set_predicate(&mut self, index: u32, mask: u32, holds: u32) {
        let old = &mut self.predicates[index as usize];
        *old = *old & !mask | holds & mask;
    }

    pub(super) fn set_row(&mut self, row: u32, mask: u32, values: &LaneRow) {
        self.rows[row as usize].blend(mask, row!(|q| values.0[q]));
    }

    /// The row of a word, or the two of a long.
    #[inline(always)]
    pub(super) fn rows_mut(&mut self, dst: Reg) -> &mut [LaneRow] {
        let row = self.layout.row(Operand::Reg(dst)) as usize;
        &mut self.rows[row..row + 1 + usize::from(matches!(dst.bank, Bank::Long))]
    }

    /// Gives the lanes of `mask` one value.
    pub(super) fn fill(&mut self, dst: Reg, mask: u32, bits: u64) {
        if matches!(dst.bank, Bank::Predicate) {
            return self.set_predicate(dst.index, mask, if bits == 0 { 0 } else { !0 });
        }
        let mut rest = bits;
        for row in self.rows_mut(dst) {
            row.blend(mask, LaneRow::splat(rest as u32));
            rest >>= 32;
        }
    }

    /// Gives each lane of `mask` its own value.
    #[inline(always)]
    pub(super) fn set_each(&mut self, dst: Reg, mask: u32, mut of_lane: impl FnMut(usize) -> u64) {
        let is_predicate = matches!(dst.bank, Bank::Predicate);
        let rows = if is_predicate {
            &mut []
        } else {
            self.rows_mut(dst)
        };
        let mut holds = 0;
        for lane in lanes_of(mask) {
            let bits = of_lane(lane);
            match rows {
                [] => holds |= u32::from(bits != 0) << lane,
                [word] => word.lanes_mut()[lane] = bits as u32,
                [low, high, ..] => {
                    low.lanes_mut()[lane] = bits as u32;
                    high.lanes_mut()[lane] = (bits >> 32) as u32;
                }
            }
        }
        if is_predicate {
            self.set_predicate(dst.index, mask, holds);
        }
    }

    /// Any operation, a lane at a time. The common ones have a quicker way: see `vector`.
    #[expect(
        clippy::explicit_counter_loop,
        reason = "compiled for size, `enumerate` is a call"
    )]
    pub(super) fn compute(
        &mut self,
        op: Arith,
        ty: Scalar,
        dst: Reg,
        args: &[Operand; 3],
        mask: u32,
    ) {
        let mut active = [[0; 3]; LANES];
        for (position, &arg) in args[..op.arity()].iter().enumerate() {
            let flags;
            let [low, high] = if ty == Scalar::Bool {
                flags = self.flags(arg);
                [&flags, &LaneRow::ZERO]
            } else {
                self.halves(arg)
            };
            let mut next = 0;
            for lane in lanes_of(mask) {
                active[next][position] =
                    u64::from(high.lanes()[lane]) << 32 | u64::from(low.lanes()[lane]);
                next += 1;
            }
        }
        arith::apply(op, ty, &mut active[..mask.count_ones() as usize]);
        let mut next = 0;
        self.set_each(dst, mask, |_| {
            next += 1;
            active[next - 1][0]
        });
    }
}
