//! Lanes that are scheduled apart, as on every GPU since Volta.
//!
//! The lanes that run use the divergence stack, so code that never has to wait runs just as it does
//! there. When they cannot go on, the stack is taken apart into [`LaneGroup`]s, each with its own
//! place and the joins that lie ahead of it, and another group is put on the stack.

mod meeting;
mod polling;
mod turns;

pub(super) use polling::Polling;

use super::Warp;
use super::calls::CallStack;
use super::stack::{Entry, Stack};
use crate::ir::{Pc, has_lane};

/// Why a group does not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// Nothing but its turn.
    Turn,
    /// It has given way in a loop, and will try again.
    Spin,
    /// At a convergence barrier: a join at which other lanes are due.
    Join,
    /// At a `*_sync`, for the lanes of its mask.
    Call { named: u32 },
    /// At a `__syncthreads`.
    Barrier,
}

/// Lanes that stand at one place.
#[derive(Clone, Debug, PartialEq)]
pub struct LaneGroup {
    /// Every entry has just these lanes.
    stack: Stack,
    pub(super) calls: CallStack,
    pub wait: Wait,
}

impl LaneGroup {
    pub fn lanes(&self) -> u32 {
        self.stack.top.mask
    }

    /// Its next instruction.
    pub fn pc(&self) -> Pc {
        self.stack.top.pc
    }

    /// The instruction that it stands at. That of a join or a barrier lies behind it.
    pub fn place(&self) -> Pc {
        self.pc() - Pc::from(matches!(self.wait, Wait::Join | Wait::Barrier))
    }

    fn is_ready(&self) -> bool {
        matches!(self.wait, Wait::Turn | Wait::Spin)
    }
}

/// The lanes of a warp that are not on its stack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parked {
    /// In the order of their turns.
    pub(super) groups: Vec<LaneGroup>,
    pub(super) lanes: u32,
    /// A stack with fewer entries than this has come to a join that these may share, or is empty.
    pub(super) floor: usize,
    /// The group that was parked last has given way.
    has_given_way: bool,
    /// How often groups have, since all convergence barriers were last opened.
    times_given: u32,
    /// Lanes that ran off the kernel's end ahead of others. A mask may not name them.
    pub(super) deserters: u32,
    /// Lanes that were let past a join after which the kernel ends. They do not count as such.
    dismissed: u32,
    /// The first `*_sync` for which lanes had to be let past a join.
    pub(super) overdue: Option<Pc>,
}

impl Parked {
    /// It becomes one with a group that waits in the same way at the same place.
    fn add(&mut self, group: LaneGroup) {
        self.lanes |= group.lanes();
        let is_twin = |other: &&mut LaneGroup| {
            other.wait == group.wait && other.stack.is_beside(&group.stack)
        };
        match self.groups.iter_mut().find(is_twin) {
            Some(twin) => twin.stack.add_lanes(group.lanes()),
            None => self.groups.push(group),
        }
    }

    fn take(&mut self, index: usize) -> LaneGroup {
        let group = self.groups.remove(index);
        self.lanes &= !group.lanes();
        group
    }

    fn lanes_with(&self, holds: impl Fn(&LaneGroup) -> bool) -> u32 {
        let mut lanes = 0;
        for group in self.groups.iter().filter(|group| holds(group)) {
            lanes |= group.lanes();
        }
        lanes
    }

    /// Those that have yet to come to the join that a stack's top stands at.
    fn due_at(&self, join: &Stack) -> u32 {
        self.lanes_with(|group| group.stack.leads_to(join))
    }

    /// The lanes that wait for something other than a turn or a join.
    pub(super) fn blocked(&self) -> u32 {
        self.lanes_with(|group| matches!(group.wait, Wait::Call { .. } | Wait::Barrier))
    }

    pub(super) fn are_all_at_barriers(&self) -> bool {
        self.lanes != 0 && self.groups.iter().all(|group| group.wait == Wait::Barrier)
    }

    pub(super) fn pass_barrier(&mut self) {
        self.lanes = 0;
        for mut group in std::mem::take(&mut self.groups) {
            group.wait = Wait::Turn;
            self.add(group);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let own = |group: &LaneGroup| group.stack.bytes() + group.calls.bytes();
        size_of_val(&*self.groups) + self.groups.iter().map(own).sum::<usize>()
    }
}

/// A group as someone watching the warp sees it, whether it is parked or on the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub lanes: u32,
    pub place: Pc,
    /// Nothing for the lanes that run.
    pub wait: Option<Wait>,
    /// The lanes of its own warp that it waits for.
    pub awaited: u32,
}

impl Warp {
    /// The lanes that have not left the kernel.
    #[inline(always)]
    pub fn live(&self) -> u32 {
        self.stack.live() | self.parked.lanes
    }

    /// The entries that say where lanes go on. A lane's own is the first that has it.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let parked = self.parked.groups.iter().map(|group| &group.stack.top);
        self.stack.entries().chain(parked)
    }

    pub(super) fn group_of(&self, lane: usize) -> Option<&LaneGroup> {
        let mut groups = self.parked.groups.iter();
        groups.find(|group| has_lane(group.lanes(), lane))
    }

    /// Every live lane is in one of these.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings = Vec::new();
        let mut above = 0;
        for entry in self.stack.entries() {
            let lanes = entry.mask & !above;
            let is_join = entry.awaits.is_some();
            if lanes != 0 {
                standings.push(Standing {
                    lanes,
                    place: entry.pc - Pc::from(is_join),
                    wait: match self.waiting_at() {
                        _ if is_join => Some(Wait::Join),
                        _ if !std::ptr::eq(entry, &self.stack.top) => Some(Wait::Turn),
                        Some(_) => Some(Wait::Barrier),
                        None => None,
                    },
                    awaited: entry.mask & above,
                });
            }
            above |= entry.mask;
        }
        if let (Some(top), Some((barrier, _))) = (standings.first_mut(), self.waiting_at()) {
            top.place = barrier;
        }
        for group in &self.parked.groups {
            standings.push(Standing {
                lanes: group.lanes(),
                place: group.place(),
                wait: Some(group.wait),
                awaited: self.awaited_by(group),
            });
        }
        standings
    }

    fn awaited_by(&self, group: &LaneGroup) -> u32 {
        let parked = &self.parked;
        let alike = parked.lanes_with(|other| other.wait == group.wait);
        match group.wait {
            Wait::Turn | Wait::Spin => 0,
            Wait::Join => parked.due_at(&group.stack) | self.stack.lanes_due_at(&group.stack),
            Wait::Barrier => self.live() & !alike,
            // With all of them at calls of this mask, some are at another kind of call.
            Wait::Call { named } if named & self.live() == alike => alike & !group.lanes(),
            Wait::Call { named } => named & self.live() & !alike,
        }
    }
}
