//! When each warp and block would run, if none ever had to queue for a part of the GPU.

use crate::ir::Pc;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Default)]
pub struct WarpClock {
    /// In cycles from the launch's start.
    pub now: f64,
    pub is_at_barrier: bool,
    /// Loads go out in batches: when the last of this one arrives, and how full it is.
    arrival: f64,
    filled: f64,
    batch: Pc,
}

impl WarpClock {
    /// A load that is `share` of a batch. Gives how long the warp waits, which is only at its end.
    #[inline(always)]
    pub fn load(&mut self, latency: f64, share: f64, batch: Pc) -> f64 {
        let mut waited = 0.0;
        if std::mem::replace(&mut self.batch, batch) != batch {
            waited = self.await_loads();
        }
        self.arrival = self.arrival.max(self.now + latency);
        self.filled += share;
        if self.filled > 0.999 {
            let over = (self.filled - 1.0).max(0.0);
            waited += self.await_loads();
            self.filled = over;
        }
        waited
    }

    /// Gives the same cycles.
    #[inline(always)]
    pub fn pass(&mut self, cycles: f64) -> f64 {
        self.now += cycles;
        cycles
    }

    #[inline(always)]
    pub fn await_loads(&mut self) -> f64 {
        self.filled = 0.0;
        self.pass((self.arrival - self.now).max(0.0))
    }
}

/// The places for blocks, in all multiprocessors. A block takes the first that is free.
#[derive(Default)]
pub struct Places {
    pub count: u32,
    used: u32,
    /// The cycle at which each one is free, and its number.
    free: BinaryHeap<Reverse<(u64, u32)>>,
    /// When the last block ends.
    pub end: f64,
}

impl Places {
    pub fn new(count: u32) -> Self {
        Self {
            count,
            ..Self::default()
        }
    }

    /// Gives a place's number, and when it is free.
    pub fn take(&mut self) -> (u32, f64) {
        if self.used == self.count
            && let Some(Reverse((cycle, place))) = self.free.pop()
        {
            return (place, cycle as f64);
        }
        self.used += 1;
        (self.used - 1, 0.0)
    }

    pub fn give_back(&mut self, place: u32, cycle: f64) {
        self.end = self.end.max(cycle);
        self.free.push(Reverse((cycle as u64, place)));
    }
}
