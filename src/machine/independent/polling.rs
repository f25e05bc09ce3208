//! Telling a group that spins from one that works.
//!
//! As for nvcc, only an atomic or a `volatile` read can wait for another thread. Lanes spin if they
//! repeat one and get the same value. Failing that, they give way after many reads of any kind.

use crate::ir::{Operand, Pc, Reg, Space, pointer};
use crate::machine::Scheduler;
use crate::machine::execute::Step;

/// How many reads some lanes may make while another makes none.
const MOST_READS_ALONE: u32 = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Poll {
    pc: Pc,
    mask: u32,
    /// Of the first lane.
    address: u64,
    value: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polling {
    /// An earlier poll. It is kept for ever longer, so that a loop of any number of them is seen.
    kept: Poll,
    kept_for: u32,
    age: u32,
    /// The lanes that have made none of the latest `reads`.
    starved: u32,
    reads: u32,
    /// The running lanes are to give way at the end of their trip.
    pub is_spinning: bool,
    /// They are after every trip, since the warp has been found stuck.
    pub always_gives_way: bool,
}

impl Polling {
    /// Of the poll that was repeated, while `is_spinning`.
    pub fn place(&self) -> Pc {
        self.kept.pc
    }

    fn repeats(&mut self, poll: Poll) -> bool {
        if poll == self.kept {
            self.kept_for = 0;
            self.age = 0;
            return true;
        }
        self.age += 1;
        if self.age > self.kept_for {
            self.kept = poll;
            self.kept_for = (self.kept_for + self.kept_for / 2 + 1).min(MOST_READS_ALONE);
            self.age = 0;
        }
        false
    }

    fn starves(&mut self, mask: u32, live: u32) -> bool {
        self.starved &= live & !mask;
        self.reads += 1;
        let is_too_long = self.starved != 0 && self.reads >= MOST_READS_ALONE;
        if self.starved == 0 || is_too_long {
            self.starved = live & !mask;
            self.reads = 0;
        }
        is_too_long
    }
}

impl Step<'_> {
    /// The active lanes have just read memory into `dst`.
    #[inline(always)]
    pub fn note_read(&mut self, dst: Reg) {
        if self.job.scheduler != Scheduler::Stack {
            self.look_for_spin(dst);
        }
    }

    fn look_for_spin(&mut self, dst: Reg) {
        let live = self.warp.live();
        let is_independent = self.is_independent();
        // Until it is given up, the stack minds only lanes that others wait for.
        if !is_independent && self.mask == live {
            return;
        }
        let repeats = self
            .poll(dst)
            .is_some_and(|it| self.warp.polling.repeats(it));
        if repeats || is_independent && self.warp.polling.starves(self.mask, live) {
            self.warp.polling.is_spinning = true;
            self.warp.minds_trips |= is_independent;
        }
    }

    fn poll(&self, dst: Reg) -> Option<Poll> {
        if !self.program.polls_at(self.pc) {
            return None;
        }
        let lane = self.mask.trailing_zeros() as usize;
        let address = self.detail[lane];
        let region = self.job.region(pointer::split(address).0)?;
        (region.space != Space::Local).then(|| Poll {
            pc: self.pc,
            mask: self.mask,
            address,
            value: self.warp.registers.bits(Operand::Reg(dst), dst.bank)[lane],
        })
    }

    /// The active lanes have gone back to the top of their loop.
    pub fn give_way_if_spinning(&mut self) {
        if !self.is_independent() {
            return;
        }
        let is_spinning = std::mem::take(&mut self.warp.polling.is_spinning);
        if self.mask == self.warp.live() {
            // Only another warp can end the wait.
            self.pauses |= is_spinning;
        } else if is_spinning || self.warp.polling.always_gives_way {
            self.give_way();
        }
    }
}
