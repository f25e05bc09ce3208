//! What the source tells an optimiser, or the search for races, about an instruction.
//! None of it affects execution.

use super::{Arith, Atomic, Op, Pc, Program};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// Of an access: it may be neither left out nor moved.
    pub is_volatile: bool,
    /// Of a load, as by `__ldg`: nothing in the kernel writes what it reads.
    pub is_read_only: bool,
    /// Of an access to a member of a vector, or of another aligned struct: what the base of its
    /// address is a multiple of. Otherwise 0.
    pub alignment: u8,
    /// Of a fence: it orders accesses only within a block.
    pub is_for_block: bool,
    /// Of a function such as `__sinf`: a rough result will do.
    pub is_fast: bool,
    /// Of a loop: the number in its `#pragma unroll`, or `u16::MAX` for none.
    pub unroll: Option<u16>,
}

impl Program {
    /// Whether a thread could wait for another by repeating this instruction.
    pub fn polls_at(&self, pc: Pc) -> bool {
        match self.at(pc).op {
            Op::Atomic { op, .. } => !matches!(op, Atomic::Apply(Arith::Min | Arith::Max)),
            ref op => op.is_load() && self.hints.get(&pc).is_some_and(|it| it.is_volatile),
        }
    }
}
