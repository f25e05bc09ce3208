//! When each warp and block would run, if none ever had to queue for a part of the GPU.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Default)]
pub struct WarpClock {
    /// In cycles from the launch's start.
    pub now: f64,
    pub is_at_barrier: bool,
    /// Loads go out in batches: when the last of this one arrives, and how full it is.
    arrival: f64,
    batch: f64,
}

impl WarpClock {
    /// A load that is `share` of its batch. Gives how long the warp waits, which is only at the last.
    #[inline]
    pub fn load(&mut self, latency: f64, share: f64) -> f64 {
        self.arrival = self.arrival.max(self.now + latency);
        self.batch += share;
        if self.batch < 0.999 {
            return 0.0;
        }
        self.batch = (self.batch - 1.0).max(0.0);
        let wait = self.arrival - self.now;
        self.now = self.arrival;
        wait
    }
}

/// The places for blocks, in all multiprocessors. A block takes the first that is free.
#[derive(Default)]
pub struct Places {
    count: u32,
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
