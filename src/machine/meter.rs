//! What counts a run's events as they happen. It never affects execution.

use super::{Machine, Tick};
use crate::ir::LANES;

pub trait Meter {
    /// The ticks that come next are of the warp that is `running`.
    fn follow(&mut self, machine: &Machine);

    /// `number` is how many ticks came before it. `detail` is [`Machine::lane_detail`].
    fn count(&mut self, tick: Tick, number: u64, detail: &[u64; LANES]);
}

/// Counts nothing, and costs nothing.
impl Meter for () {
    #[inline(always)]
    fn follow(&mut self, _: &Machine) {}

    #[inline(always)]
    fn count(&mut self, _: Tick, _: u64, _: &[u64; LANES]) {}
}

impl Machine {
    /// From which a finding counts its ticks: the start of a whole program's latest launch, or 0.
    pub fn first_tick(&self) -> u64 {
        self.first_tick
    }
}
