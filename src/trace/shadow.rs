//! Something that is known about each lane's value in each register.

use crate::ir::{LANES, Operand, Reg, Routine};
use crate::machine::{Machine, Tick};
use std::collections::HashMap;

/// Whose registers an instruction names: a warp's and, in a routine, one activation's.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub warp: u32,
    pub calls: u32,
    pub routine: Option<&'a Routine>,
}

/// The warp, the depth of the activation, the bank and the index.
pub(super) type RegisterKey = (u32, u32, u8, u32);

impl<'a> Owner<'a> {
    /// `machine` has just made `tick`.
    pub fn of(machine: &'a Machine, tick: &Tick) -> Self {
        Self {
            warp: tick.warp,
            calls: machine.warps[tick.warp as usize].calls.depth(),
            routine: machine.job.program.routine_at(tick.pc),
        }
    }

    pub fn key(self, reg: Reg) -> RegisterKey {
        let is_own = self.routine.is_some_and(|routine| routine.owns(reg));
        let calls = if is_own { self.calls } else { 0 };
        (self.warp, calls, reg.bank as u8, reg.index)
    }
}

#[derive(Debug, Default)]
pub(super) struct ShadowValues<T> {
    registers: HashMap<RegisterKey, [T; LANES]>,
}

impl<T: Copy + Default> ShadowValues<T> {
    /// Nothing is known about a constant.
    pub fn of(&self, owner: Owner, operand: Operand) -> Option<&[T; LANES]> {
        let Operand::Reg(reg) = operand else {
            return None;
        };
        self.registers.get(&owner.key(reg))
    }

    pub fn in_lane(&self, owner: Owner, operand: Operand, lane: usize) -> T {
        self.of(owner, operand)
            .map_or(T::default(), |lanes| lanes[lane])
    }

    pub fn register(&mut self, owner: Owner, reg: Reg) -> &mut [T; LANES] {
        self.registers
            .entry(owner.key(reg))
            .or_insert_with(|| [T::default(); LANES])
    }
}
