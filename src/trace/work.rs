//! Counts the followed block's operations, and the longest chain of them: its work and its critical path.
//!
//! An operation combines two values that came from memory, whether or not its result is stored. A
//! kernel that calls `doWork` says for itself what its operations are: each such call of each thread.

use super::shadow::{Owner, ShadowValues};
use crate::ir::{Op, lanes_of};
use crate::machine::{Job, Machine, Tick};
use std::collections::HashMap;

/// Past this many, only the latest count is kept up.
const MOST_COUNTS: usize = 1 << 18;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    pub operations: u64,
    pub critical_path: u64,
}

/// A value that was loaded, or that an operation made.
#[derive(Clone, Copy, Debug)]
struct Datum {
    id: u64,
    /// The operands of the operation that made it.
    parts: [u64; 2],
    /// The longest chain of operations that leads to it.
    depth: u64,
}

#[derive(Debug, Default)]
pub(super) struct Counter {
    counts_calls: bool,
    registers: ShadowValues<Option<Datum>>,
    /// The depth of what was stored at each address since the last barrier.
    stored: HashMap<u64, u64>,
    /// The depth of each warp's and lane's latest `doWork`.
    called: HashMap<(u32, usize), u64>,
    last_id: u64,
    /// The critical path at the last barrier, which all that follows has waited for.
    floor: u64,
    total: Work,
    /// The total after each tick that added to it.
    counts: Vec<(u64, Work)>,
}

impl Counter {
    pub fn new(job: &Job) -> Self {
        let code = &job.program.code;
        Self {
            counts_calls: code.iter().any(|at| matches!(at.op, Op::Work { .. })),
            ..Self::default()
        }
    }

    /// Once the machine has made `ticks` ticks.
    pub fn after(&self, ticks: u64) -> Work {
        let done = self.counts.partition_point(|count| count.0 <= ticks);
        self.counts[..done]
            .last()
            .map_or(Work::default(), |count| count.1)
    }

    /// `machine` has just made `tick`.
    pub fn note(&mut self, machine: &Machine, tick: &Tick, op: &Op) {
        let before = self.total;
        if matches!(op, Op::Barrier { .. }) && machine.is_gathered() {
            self.floor = self.total.critical_path;
            self.stored.clear();
        }
        if !self.counts_calls {
            self.follow(machine, tick, op);
        } else if matches!(op, Op::Work { .. }) {
            for lane in lanes_of(tick.mask) {
                let thread = (tick.warp, lane);
                let depth = self.count(self.called.get(&thread).copied().unwrap_or(0));
                self.called.insert(thread, depth);
            }
        }
        if self.total != before {
            self.counts.truncate(MOST_COUNTS);
            self.counts.push((machine.ticks, self.total));
        }
    }

    /// Counts an operation whose operands are this deep, and gives its own depth.
    fn count(&mut self, operands: u64) -> u64 {
        let depth = operands.max(self.floor) + 1;
        self.total.operations += 1;
        self.total.critical_path = self.total.critical_path.max(depth);
        depth
    }

    fn datum(&mut self, parts: [u64; 2], depth: u64) -> Datum {
        self.last_id += 1;
        Datum {
            id: self.last_id,
            parts,
            depth,
        }
    }

    /// An operator of several instructions, such as `b + (b == 0) * a`, meets its own operands again.
    /// That is still one operation.
    fn combine(&mut self, one: Datum, other: Datum) -> Datum {
        if one.id == other.id || one.parts.contains(&other.id) {
            return one;
        }
        if other.parts.contains(&one.id) {
            return other;
        }
        let depth = self.count(one.depth.max(other.depth));
        self.datum([one.id, other.id], depth)
    }

    fn follow(&mut self, machine: &Machine, tick: &Tick, op: &Op) {
        let owner = Owner::of(machine, tick);
        let address =
            |lane: usize, offset: u32| machine.lane_detail[lane].wrapping_add(offset.into());
        if op.is_store() {
            for (offset, _, value) in op.stored() {
                for lane in lanes_of(tick.mask) {
                    let datum = self.registers.in_lane(owner, value, lane);
                    let depth = datum.map_or(0, |datum| datum.depth);
                    self.stored.insert(address(lane, offset), depth);
                }
            }
        }
        if op.is_load() {
            for (offset, _, dst) in op.loaded() {
                let mut lanes = *self.registers.register(owner, dst);
                for lane in lanes_of(tick.mask) {
                    let depth = self.stored.get(&address(lane, offset)).copied();
                    lanes[lane] = Some(self.datum([0; 2], depth.unwrap_or(0)));
                }
                *self.registers.register(owner, dst) = lanes;
            }
            return;
        }
        let Some(dst) = op.written() else { return };
        let mut lanes = *self.registers.register(owner, dst);
        for lane in lanes_of(tick.mask) {
            lanes[lane] = None;
        }
        match op {
            Op::Shuffle { value, .. } => {
                for lane in lanes_of(tick.mask) {
                    let from = machine.lane_detail[lane] as usize;
                    lanes[lane] = self.registers.in_lane(owner, *value, from);
                }
            }
            Op::Compute { op, args, .. } => {
                for &arg in &args[..op.arity()] {
                    let Some(&operands) = self.registers.of(owner, arg) else {
                        continue;
                    };
                    for lane in lanes_of(tick.mask) {
                        lanes[lane] = match (lanes[lane], operands[lane]) {
                            (Some(one), Some(other)) => Some(self.combine(one, other)),
                            (one, other) => one.or(other),
                        };
                    }
                }
            }
            _ => {}
        }
        *self.registers.register(owner, dst) = lanes;
    }
}
