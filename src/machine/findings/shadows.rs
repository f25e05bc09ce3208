//! The shadows of all regions. A launch pays only for those that it touches.

use super::shadow::Shadow;
use super::written;
use crate::ir::Space;
use crate::machine::memory::Reach;
use crate::machine::{Machine, Memory};
use std::collections::BTreeSet;

/// A shadow is kept for the next launch if it has more stamps than this for each tick of the last.
/// Old stamps do no harm, and many small launches on a large buffer must not each make it anew.
const STAMPS_WORTH_KEEPING: u64 = 64;

#[derive(Debug, Default)]
struct Slot {
    /// Nothing until this launch touches the region. False if no two threads share it, or if the
    /// launch never writes it.
    can_race: Option<bool>,
    shadow: Shadow,
}

#[derive(Debug, Default)]
pub struct Shadows {
    slots: Vec<Slot>,
    touched: Vec<usize>,
    /// The buffers that the launch can write, if that is known.
    written: Option<BTreeSet<usize>>,
    launch_tick: u64,
}

impl Shadows {
    pub fn start_launch(&mut self, machine: &Machine) {
        let job = &machine.job;
        let ticks = machine.ticks - self.launch_tick;
        for region in self.touched.drain(..) {
            let slot = &mut self.slots[region];
            slot.can_race = None;
            if !machine.memory.is_lasting() || slot.shadow.stamps() < STAMPS_WORTH_KEEPING * ticks {
                slot.shadow = Shadow::default();
            }
        }
        let regions = job.program.regions.len() + job.buffers.len();
        self.slots.resize_with(regions, Slot::default);
        self.written = written::regions(&job.program, machine.launch());
        self.launch_tick = machine.ticks;
    }

    /// The region has been freed.
    pub fn forget(&mut self, region: usize) {
        if let Some(slot) = self.slots.get_mut(region) {
            slot.shadow = Shadow::default();
        }
    }

    #[inline(always)]
    pub fn can_race(&mut self, reach: &Reach, memory: &Memory) -> bool {
        match self.slots.as_slice()[reach.region].can_race {
            Some(known) => known,
            None => self.touch(reach, memory),
        }
    }

    #[cold]
    fn touch(&mut self, reach: &Reach, memory: &Memory) -> bool {
        let region = reach.region;
        let is_written = self
            .written
            .as_ref()
            .is_none_or(|all| all.contains(&region));
        let can_race = reach.space.is_shared() || reach.space == Space::Global && is_written;
        let slot = &mut self.slots[region];
        slot.can_race = Some(can_race);
        slot.shadow.bytes = memory.bytes_of(region);
        self.touched.push(region);
        can_race
    }

    #[inline(always)]
    pub fn of(&mut self, region: usize) -> &mut Shadow {
        &mut self.slots.as_mut_slice()[region].shadow
    }
}
