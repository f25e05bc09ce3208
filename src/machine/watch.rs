//! Looks now and then whether the running block is stuck.
//!
//! One warp's registers are kept, and compared at the end of each trip of a loop, which is cheap.
//! Only if they come back is a proof sought, on a copy of the machine: see [`Stall`].

use super::execute::Step;
use super::registers::Registers;
use super::stall::Stall;
use super::{Fallback, Job, Journal, Machine, Scheduler, Warp};
use crate::ir::Pc;
use std::rc::Rc;

/// In instructions: from a block's start to the first look, from one look to the next, and from a
/// change of the rules to the next look.
const FIRST_LOOK: u64 = 16_384;
const BETWEEN_LOOKS: u64 = 65_536;
const AFTER_A_CHANGE: u64 = 4_096;
const MOST_WATCHED_TRIPS: u32 = 2_048;
/// Lanes that have spun through so many looks, while others waited for them, end the stack's try.
const MOST_LOOKS_AT_SPINS: u32 = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Watch {
    #[default]
    Off,
    /// For the end of the warp's next trip.
    Armed,
    Comparing(Sighting),
    /// The warp has come back to what was kept.
    Returned,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pc: Pc,
    mask: u32,
    registers: Rc<Registers>,
    /// The row that differed last time, and most likely does again.
    moving_row: usize,
    trips_left: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Looks {
    /// The count of instructions at which the next is due.
    next: u64,
    /// How many in a row have seen lanes spin on the stack.
    at_spins: u32,
    /// A warp that was at work while another spun. No proof is worth seeking until it stops.
    worker: Option<u32>,
}

impl Looks {
    pub fn of_block(job: &Job, instructions: u64) -> Self {
        // A low step limit must leave the other scheduler time for its try.
        let first = match job.scheduler {
            Scheduler::Auto => FIRST_LOOK.min(job.step_limit.saturating_sub(instructions) / 8),
            _ => FIRST_LOOK,
        };
        Self {
            next: instructions + first,
            at_spins: 0,
            worker: None,
        }
    }
}

impl Warp {
    fn set_watch(&mut self, watch: Watch) {
        let is_on = matches!(watch, Watch::Armed | Watch::Comparing(_));
        self.minds_trips = is_on || self.polling.is_spinning || self.polling.always_gives_way;
        self.watch = watch;
    }
}

impl Step<'_> {
    #[cold]
    pub fn end_trip(&mut self) {
        let registers = &self.warp.registers;
        let watch = match std::mem::take(&mut self.warp.watch) {
            Watch::Armed => Watch::Comparing(Sighting {
                pc: self.pc,
                mask: self.mask,
                registers: Rc::new(registers.clone()),
                moving_row: 0,
                trips_left: MOST_WATCHED_TRIPS,
            }),
            Watch::Comparing(mut kept) => {
                kept.trips_left -= 1;
                let is_there = kept.pc == self.pc && kept.mask == self.mask;
                if is_there && registers.has_rows_of(&kept.registers, &mut kept.moving_row) {
                    Watch::Returned
                } else if kept.trips_left == 0 {
                    Watch::Off
                } else {
                    Watch::Comparing(kept)
                }
            }
            other => other,
        };
        self.give_way_if_spinning();
        self.warp.set_watch(watch);
    }
}

impl Machine {
    /// At the start of a turn.
    #[inline(always)]
    pub(super) fn keep_watch(&mut self, journal: &mut Journal) {
        let warp = &self.warps[self.running.warp as usize];
        if matches!(warp.watch, Watch::Returned) {
            self.examine(journal);
        } else if self.instructions >= self.looks.next {
            self.look();
        }
    }

    #[cold]
    fn look(&mut self) {
        self.looks.next = self.instructions + BETWEEN_LOOKS;
        if self.may_fall_back() {
            self.look_at_spins();
        }
        self.end_watches();
        let is_ready = |&warp: &u32| self.warps[warp as usize].is_ready();
        let watched = self
            .looks
            .worker
            .filter(is_ready)
            .unwrap_or(self.running.warp);
        self.warps[watched as usize].set_watch(Watch::Armed);
    }

    fn end_watches(&mut self) {
        for warp in &mut self.warps {
            warp.set_watch(Watch::Off);
        }
    }

    fn may_fall_back(&self) -> bool {
        self.job.scheduler == Scheduler::Auto && self.fallback.is_none()
    }

    /// A spin that counts its tries never comes back to the same state.
    fn look_at_spins(&mut self) {
        let mut place = None;
        for warp in &mut self.warps {
            if std::mem::take(&mut warp.polling.is_spinning) {
                place.get_or_insert(warp.polling.place());
            }
        }
        let Some(pc) = place else {
            self.looks.at_spins = 0;
            return;
        };
        self.looks.at_spins += 1;
        let looks = self.looks.at_spins;
        if looks >= MOST_LOOKS_AT_SPINS
            || looks.is_power_of_two() && self.lock_held_within_a_warp().is_some()
        {
            self.fallback = Some(Fallback(pc));
        }
    }

    #[cold]
    fn examine(&mut self, journal: &mut Journal) {
        self.end_watches();
        let stall = match Stall::of(self) {
            Ok(stall) => stall,
            Err(worker) => {
                self.looks.worker = Some(worker);
                return;
            }
        };
        let Some(spin) = stall
            .starving(self)
            .filter(|_| self.job.scheduler != Scheduler::Stack)
        else {
            return self.stop(journal, Some(stall));
        };
        if self.may_fall_back() {
            self.fallback = Some(Fallback(spin.opens));
        } else {
            for warp in &mut self.warps {
                warp.polling.always_gives_way = true;
                warp.minds_trips = true;
            }
        }
        self.looks.next = self.instructions + AFTER_A_CHANGE;
    }

    /// A copy to try things on, which nothing stops.
    pub(super) fn trial(&self) -> Machine {
        let mut trial = self.clone();
        trial.step_limit = u64::MAX;
        trial.looks.next = u64::MAX;
        trial.end_watches();
        trial
    }
}
