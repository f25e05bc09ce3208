//! What the followed warp's events add up to.

use super::Event;
use super::waits::Waits;
use crate::ir::{LANES, has_lane, lanes_of};
use crate::machine::Action;

const VOTES_KEPT: usize = 4;

/// A vote or a branch condition, and the step at which it was seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub event: Event,
    pub step: u64,
}

/// What the followed warp's events add up to, so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub steps: u64,
    pub cycles: u64,
    /// For each lane, the cycles in which it was busy.
    pub busy: [u64; LANES],
    pub live: u32,
    /// For each lane that is not live, the cycle in which it left.
    left_at: [u64; LANES],
    /// The latest vote of each of the places that voted last, the latest first.
    pub votes: [Option<Seen>; VOTES_KEPT],
    pub branch: Option<Seen>,
    /// Executions of a `doWork`, of any length.
    pub passes: u64,
    /// Finished trips through an outermost loop.
    pub rounds: u64,
    waits: Waits,
    /// Cycles of one mask that are not in `busy` yet. No tally leaves the log with any.
    pending: (u32, u64),
}

impl Tally {
    pub(super) fn new(live: u32) -> Self {
        Self {
            steps: 0,
            cycles: 0,
            busy: [0; LANES],
            live,
            left_at: [0; LANES],
            votes: [None; VOTES_KEPT],
            branch: None,
            passes: 0,
            rounds: 0,
            waits: Waits::default(),
            pending: (0, 0),
        }
    }

    pub fn busy_slots(&self) -> u64 {
        self.busy.iter().sum()
    }

    /// The cycles for which a lane has had a thread in the kernel.
    pub fn stayed(&self, lane: usize) -> u64 {
        if has_lane(self.live, lane) {
            self.cycles
        } else {
            self.left_at[lane]
        }
    }

    /// The most cycles in a row that a lane has sat idle before leaving the kernel.
    pub fn longest_wait(&self) -> u64 {
        self.waits.longest(self.live, self.cycles)
    }

    pub fn read(&self, clock: Clock) -> u64 {
        if clock == Clock::Steps {
            self.steps
        } else {
            self.cycles
        }
    }

    /// Adds the first `steps` steps of an event. `work` is each lane's own time, where they differ.
    #[inline(always)]
    pub(super) fn add(&mut self, event: Event, work: Option<&[u32; LANES]>, steps: u64) {
        let cycles = event.cycles().min(steps);
        if work.is_some()
            || cycles > 0 && event.mask != self.pending.0
            || matches!(event.action, Action::Exit)
        {
            self.change_lanes(event, work, cycles);
        } else {
            self.pending.1 += cycles;
        }
        self.passes += u64::from(event.is_work());
        self.rounds += u64::from(event.ends_round);
        self.steps += steps;
        self.cycles += cycles;
        match event.action {
            Action::Exit => self.leave(event.mask),
            Action::Agree | Action::Split => {
                self.branch = Some(Seen {
                    event,
                    step: self.steps,
                })
            }
            Action::Vote => self.add_vote(event),
            _ => {}
        }
    }

    fn change_lanes(&mut self, event: Event, work: Option<&[u32; LANES]>, cycles: u64) {
        self.settle();
        if cycles > 0 || event.action == Action::Exit {
            self.waits.run(event.mask, self.cycles, cycles, work);
        }
        match work {
            Some(work) => {
                for (busy, &own) in self.busy.iter_mut().zip(work) {
                    *busy += cycles.min(own.into());
                }
            }
            None if cycles > 0 => self.pending = (event.mask, cycles),
            None => {}
        }
    }

    fn leave(&mut self, mask: u32) {
        self.live &= !mask;
        for lane in lanes_of(mask) {
            self.left_at[lane] = self.cycles;
        }
    }

    fn add_vote(&mut self, event: Event) {
        let mut moved = Some(Seen {
            event,
            step: self.steps,
        });
        for vote in &mut self.votes {
            moved = std::mem::replace(vote, moved);
            if moved.is_none_or(|moved| moved.event.pc == event.pc) {
                break;
            }
        }
    }

    fn settle(&mut self) {
        let (mask, cycles) = std::mem::take(&mut self.pending);
        for lane in lanes_of(mask) {
            self.busy[lane] += cycles;
        }
    }

    pub(super) fn settled(mut self) -> Tally {
        self.settle();
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Steps,
    Cycles,
}
