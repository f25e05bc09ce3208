//! One move of the machine, as those who watch a run see it.

use crate::ir::Pc;
use serde::{Deserialize, Serialize};

/// What a tick did, as far as someone watching the warp can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum Action {
    /// A marker that changed nothing.
    Nothing,
    Instruction,
    /// `doWork`, for the same time in every active lane.
    Work,
    /// `doWork`, for the times in [`Machine::lane_detail`](super::Machine::lane_detail).
    UnevenWork,
    /// A branch on which the active lanes agree. `bits` are the lanes whose condition is true.
    Agree,
    /// A branch that parts them. `bits` as for `Agree`; of a `switch`, the lanes that run first.
    Split,
    /// `mask` takes over from `bits`, on another side of a branch.
    SwitchSides,
    /// `mask` runs on together, of which `bits` ran last.
    Rejoin,
    /// `bits` are the lanes that voted yes.
    Vote,
    /// `mask` leaves the kernel.
    Exit,
    /// `mask` stops at a `*_sync`, to wait for `bits`. This and the next two are not the stack's.
    Wait,
    /// The group `mask` gets its turn, after `bits`.
    Resume,
    /// `mask` goes on from a join without `bits`, which cannot get there by themselves.
    Release,
}

impl Action {
    /// Whether an instruction ran, and not just a marker or a change of the stack.
    #[inline(always)]
    pub fn is_instruction(self) -> bool {
        self != Action::Nothing && !self.is_change_of_lanes()
    }

    /// Whether other lanes take over, or those that ran stop.
    #[inline(always)]
    pub fn is_change_of_lanes(self) -> bool {
        matches!(
            self,
            Action::SwitchSides | Action::Rejoin | Action::Wait | Action::Resume | Action::Release
        )
    }
}

/// The smallest move of the machine: one instruction of one warp, or one change of its stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    pub warp: u32,
    pub pc: Pc,
    pub mask: u32,
    pub action: Action,
    pub bits: u32,
    pub cycles: u32,
    pub busy_slots: u64,
}
