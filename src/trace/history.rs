//! Who wrote each element of the job's watched regions, and when, while the followed block ran.
//!
//! A *phase* ends when the whole block is at a barrier and something watched has been written since
//! the last one. Without watched regions, any write counts.

use super::CellId;
use super::flow::{Flow, Sources};
use super::footprint::covered;
use super::shadow::Owner;
use super::work::{Counter, Work};
use crate::ir::{Op, Operand, lanes_of, pointer};
use crate::machine::{Job, Machine, Tick};
use std::collections::BTreeMap;

/// Past these, nothing more is kept, and pictures show every element as written.
const MOST_WRITES: usize = 1 << 20;
const MOST_ELEMENTS: u32 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub struct Write {
    pub tick: u64,
    pub phase: u32,
    pub thread: u32,
    pub bits: u64,
    /// Only in a region whose flow is watched: the elements that it was computed from, and its level.
    /// That is past its sources' levels, and past every level before the last barrier.
    pub sources: Sources,
    pub level: u32,
}

#[derive(Debug, Default)]
pub struct History {
    /// For each watched region, each element's writes.
    regions: BTreeMap<usize, Vec<Vec<Write>>>,
    /// The tick of each phase's first write.
    phase_starts: Vec<u64>,
    /// The followed warp's step at the end of each phase.
    pub phase_ends: Vec<u64>,
    writes: usize,
    flows: Vec<Flow>,
    /// Only where some flow is watched.
    counter: Option<Counter>,
    has_written: bool,
}

impl History {
    pub(super) fn new(job: &Job) -> Self {
        let elements = |region: usize| {
            job.region(region)
                .map_or(0, |region| region.bytes / region.element.size())
        };
        let mut history = Self::default();
        for &(region, follows_flow) in &job.watched {
            let count = elements(region);
            if !(1..=MOST_ELEMENTS).contains(&count) {
                continue;
            }
            history
                .regions
                .entry(region)
                .or_insert_with(|| vec![Vec::new(); count as usize]);
            if follows_flow && history.flows.iter().all(|flow| flow.region != region) {
                history.flows.push(Flow::new(region, count));
                history.counter.get_or_insert_with(|| Counter::new(job));
            }
        }
        history
    }

    /// `machine` has just made `tick`. `step` is the followed warp's, if that waits at a barrier.
    #[inline]
    pub(super) fn note(
        &mut self,
        machine: &Machine,
        tick: &Tick,
        step: impl FnOnce() -> Option<u64>,
    ) {
        if !tick.action.is_instruction() || self.writes >= MOST_WRITES {
            return;
        }
        let op = &machine.job.program.at(tick.pc).op;
        match op {
            Op::Store { .. } | Op::StoreWide { .. } | Op::Atomic { .. } => {
                self.note_writes(machine, tick, op)
            }
            Op::Barrier { .. } | Op::Exit { .. } if self.has_written && machine.is_gathered() => {
                self.has_written = false;
                self.writes += 1;
                self.phase_ends.extend(step());
                for flow in &mut self.flows {
                    flow.pass_barrier();
                }
            }
            _ => {}
        }
        for flow in &mut self.flows {
            flow.note(machine, tick, op);
        }
        if let Some(counter) = &mut self.counter {
            counter.note(machine, tick, op);
        }
    }

    fn note_writes(&mut self, machine: &Machine, tick: &Tick, op: &Op) {
        if self.regions.is_empty() {
            self.has_written = true;
            return;
        }
        let bytes = op.transfer().map_or(1, |transfer| transfer.bytes);
        for lane in lanes_of(tick.mask) {
            let (region, start) = pointer::split(machine.lane_detail[lane]);
            let declared = machine.job.region(region);
            let Some(declared) = declared.filter(|_| self.regions.contains_key(&region)) else {
                continue;
            };
            let size = declared.element.size();
            let length = machine.memory.bytes_of(region);
            if covered(start, bytes, size, length).is_empty() {
                continue;
            }
            for (offset, ty, value) in op.stored() {
                for index in covered(start + i64::from(offset), ty.size(), size, length) {
                    self.note_write(machine, tick, lane, CellId { region, index }, value);
                }
            }
        }
    }

    fn note_write(
        &mut self,
        machine: &Machine,
        tick: &Tick,
        lane: usize,
        CellId { region, index }: CellId,
        value: Operand,
    ) -> Option<()> {
        let writes = self.regions.get_mut(&region)?.get_mut(index as usize)?;
        let ty = machine.job.region(region)?.element;
        let bits = machine.memory.element(region, ty, index)?;
        if !std::mem::replace(&mut self.has_written, true) {
            self.phase_starts.push(machine.ticks - 1);
        }
        let flow = self.flows.iter_mut().find(|flow| flow.region == region);
        let (sources, level) = match flow {
            Some(flow) => flow.store(Owner::of(machine, tick), lane, value, index),
            None => Default::default(),
        };
        writes.push(Write {
            tick: machine.ticks - 1,
            phase: self.phase_starts.len() as u32,
            thread: machine.warps[tick.warp as usize].first_thread + lane as u32,
            bits,
            sources,
            level,
        });
        self.writes += 1;
        Some(())
    }

    /// All the writes of an element, earliest first. Nothing if they are not all known.
    pub fn writes(&self, region: usize, index: u32) -> Option<&[Write]> {
        if self.writes >= MOST_WRITES {
            return None;
        }
        self.regions
            .get(&region)?
            .get(index as usize)
            .map(Vec::as_slice)
    }

    /// What has been done once the machine has made `ticks` ticks. Nothing if it was not all counted.
    pub fn work_after(&self, ticks: u64) -> Option<Work> {
        let counter = self.counter.as_ref()?;
        (self.writes < MOST_WRITES).then(|| counter.after(ticks))
    }

    /// Each region that a phase wrote to, and how many of its elements.
    pub fn written_in(&self, phase: u32) -> impl Iterator<Item = (usize, usize)> {
        let has_it = move |writes: &&Vec<Write>| {
            writes
                .binary_search_by_key(&phase, |write| write.phase)
                .is_ok()
        };
        self.regions
            .iter()
            .map(move |(region, elements)| (*region, elements.iter().filter(has_it).count()))
            .filter(|written| written.1 > 0)
    }

    /// The phase of the latest write, once the machine has made `ticks` ticks.
    pub fn phase_after(&self, ticks: u64) -> u32 {
        self.phase_starts.partition_point(|&start| start < ticks) as u32
    }

    /// The step at which the last phase before a region's first write ended.
    pub fn step_before_writing(&self, region: usize) -> Option<u64> {
        let elements = self.regions.get(&region)?;
        let phase = elements
            .iter()
            .filter_map(|writes| writes.first())
            .map(|write| write.phase)
            .min()?;
        self.phase_ends
            .get((phase as usize).checked_sub(2)?)
            .copied()
    }
}
