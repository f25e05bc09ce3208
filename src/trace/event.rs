//! What the followed warp did in one tick, and a list of those in about six bytes each.

use crate::ir::{LANES, Pc};
use crate::machine::{Action, Tick};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub pc: Pc,
    pub mask: u32,
    /// As in a [`Tick`], except that for `doWork` it is the cycles.
    pub bits: u32,
    pub action: Action,
    /// How many routines the warp is in. A call and its return are the caller's.
    pub calls: u16,
    costs_a_cycle: bool,
    pub(super) ends_round: bool,
}

impl Event {
    /// A free instruction is kept only where it begins a statement, for breakpoints.
    #[inline(always)]
    pub(super) fn of(
        tick: &Tick,
        begins_statement: bool,
        ends_round: bool,
        calls: u16,
    ) -> Option<Event> {
        let bits = match tick.action {
            Action::Nothing => return None,
            Action::Instruction if tick.cycles == 0 && !begins_statement && !ends_round => {
                return None;
            }
            Action::Work | Action::UnevenWork => tick.cycles,
            _ => tick.bits,
        };
        Some(Event {
            pc: tick.pc,
            mask: tick.mask,
            bits,
            action: tick.action,
            calls,
            costs_a_cycle: tick.cycles > 0,
            ends_round,
        })
    }

    #[inline(always)]
    pub fn is_work(self) -> bool {
        matches!(self.action, Action::Work | Action::UnevenWork)
    }

    #[inline(always)]
    pub fn cycles(self) -> u64 {
        if self.is_work() {
            self.bits.into()
        } else {
            self.costs_a_cycle.into()
        }
    }

    /// A step is a cycle, a split, a vote, or a change of the lanes that run.
    #[inline(always)]
    pub fn steps(self) -> u64 {
        let notable =
            matches!(self.action, Action::Split | Action::Vote) || self.action.is_change_of_lanes();
        self.cycles().max(notable.into())
    }
}

#[derive(Debug, Default)]
pub(super) struct Events {
    pub list: Vec<Event>,
    /// Each lane's cycles, for each [`Action::UnevenWork`] of the list.
    pub work: Vec<[u32; LANES]>,
}

/// A word for each event, then one each for its mask and its calls if they have changed, one for its
/// bits if it has any, and each lane's cycles if they are uneven.
#[derive(Debug, Default)]
pub(super) struct Packed {
    words: Vec<u32>,
    pub count: usize,
    mask: u32,
    calls: u16,
}

/// The fields of an event's word, above its instruction.
const NEW_CALLS: u32 = 1 << 23;
const ACTION_SHIFT: u32 = 24;
const COSTS_A_CYCLE: u32 = 1 << 28;
const ENDS_ROUND: u32 = 1 << 29;
const NEW_MASK: u32 = 1 << 30;
const HAS_BITS: u32 = 1 << 31;

impl Packed {
    #[inline(always)]
    pub fn push(&mut self, event: Event, lane_detail: &[u64; LANES]) {
        let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        let flags = flag(event.costs_a_cycle, COSTS_A_CYCLE)
            | flag(event.ends_round, ENDS_ROUND)
            | flag(event.mask != self.mask, NEW_MASK)
            | flag(event.calls != self.calls, NEW_CALLS)
            | flag(event.bits != 0, HAS_BITS);
        self.words
            .push(event.pc | (event.action as u32) << ACTION_SHIFT | flags);
        if flags & NEW_MASK != 0 {
            self.words.push(event.mask);
        }
        if flags & NEW_CALLS != 0 {
            self.words.push(event.calls.into());
            self.calls = event.calls;
        }
        if flags & HAS_BITS != 0 {
            self.words.push(event.bits);
        }
        if matches!(event.action, Action::UnevenWork) {
            self.words
                .extend(lane_detail.iter().map(|&cycles| cycles as u32));
        }
        self.count += 1;
        self.mask = event.mask;
    }

    /// Gives back spare room, and says how much it still takes.
    pub fn shrink(&mut self) -> usize {
        self.words.shrink_to_fit();
        size_of_val(&*self.words)
    }

    pub fn unpack(&self) -> Events {
        let mut events = Events {
            list: Vec::with_capacity(self.count),
            work: Vec::new(),
        };
        let mut at = 0;
        let mut mask = 0;
        let mut calls = 0;
        while at < self.words.len() {
            let word = self.words[at];
            let mut bits = 0;
            for (flag, field) in [
                (NEW_MASK, &mut mask),
                (NEW_CALLS, &mut calls),
                (HAS_BITS, &mut bits),
            ] {
                if word & flag != 0 {
                    at += 1;
                    *field = self.words[at];
                }
            }
            at += 1;
            let action = Action::VARIANTS[(word >> ACTION_SHIFT & 15) as usize];
            if action == Action::UnevenWork {
                events
                    .work
                    .push(std::array::from_fn(|lane| self.words[at + lane]));
                at += LANES;
            }
            let costs_a_cycle = word & COSTS_A_CYCLE != 0;
            let ends_round = word & ENDS_ROUND != 0;
            events.list.push(Event {
                pc: word % NEW_CALLS,
                mask,
                bits,
                action,
                calls: calls as u16,
                costs_a_cycle,
                ends_round,
            });
        }
        events
    }
}
