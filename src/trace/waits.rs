//! How long lanes sit idle at a stretch.

use crate::ir::{LANES, lanes_of, lanes_where};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Waits {
    /// The lanes that were busy in the latest cycle. While that stays the same, nothing is updated.
    busy: u32,
    /// For each of the others, the cycle after which it fell idle.
    since: [u64; LANES],
    /// Of the waits that have ended.
    longest: u64,
}

impl Waits {
    /// `mask` runs for `cycles` after cycle `now`. `work` is each lane's own time, where they differ.
    #[inline]
    pub fn run(&mut self, mask: u32, now: u64, cycles: u64, work: Option<&[u32; LANES]>) {
        let starting = work.map_or(mask, |work| lanes_where(mask, |lane| work[lane] > 0));
        self.longest = self.longest(starting, now);
        if cycles == 0 {
            return;
        }
        for lane in lanes_of(self.busy & !starting) {
            self.since[lane] = now;
        }
        self.busy = starting;
        let Some(work) = work else { return };
        for lane in lanes_of(starting).filter(|&lane| u64::from(work[lane]) < cycles) {
            self.since[lane] = now + u64::from(work[lane]);
            self.busy &= !(1 << lane);
        }
    }

    /// Counts the waits of `lanes` that are still going on, too.
    #[inline]
    pub fn longest(&self, lanes: u32, now: u64) -> u64 {
        lanes_of(lanes & !self.busy)
            .map(|lane| now - self.since[lane])
            .fold(self.longest, u64::max)
    }
}
