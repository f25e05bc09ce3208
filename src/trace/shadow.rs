//! Something that is known about each lane's value in each register.

use crate::ir::{LANES, Operand, Reg};
use std::collections::HashMap;

#[derive(Debug, Default)]
pub(super) struct ShadowValues<T> {
    /// By warp, bank and index.
    registers: HashMap<(u32, u8, u32), [T; LANES]>,
}

impl<T: Copy + Default> ShadowValues<T> {
    /// Nothing is known about a constant.
    pub fn of(&self, warp: u32, operand: Operand) -> Option<&[T; LANES]> {
        let Operand::Reg(reg) = operand else {
            return None;
        };
        self.registers.get(&(warp, reg.bank as u8, reg.index))
    }

    pub fn in_lane(&self, warp: u32, operand: Operand, lane: usize) -> T {
        self.of(warp, operand)
            .map_or(T::default(), |lanes| lanes[lane])
    }

    pub fn register(&mut self, warp: u32, reg: Reg) -> &mut [T; LANES] {
        self.registers
            .entry((warp, reg.bank as u8, reg.index))
            .or_insert_with(|| [T::default(); LANES])
    }
}
