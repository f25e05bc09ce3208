//! Which cells were loaded to make a stored value, found by going back through a block's latest
//! instructions. What only chose an address or a branch does not count.

use super::CellId;
use super::footprint::covered;
use crate::ir::{LANES, Op, Operand, Pc, Reg, Space, lanes_of, lanes_where, pointer};
use crate::machine::{Machine, Tick};
use std::collections::{BTreeMap, BTreeSet};

const MOST_INSTRUCTIONS: usize = 1 << 15;
const MOST_NAMED: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// The first few of `count`, in the order in which they were loaded, each with that tick.
    pub cells: Vec<(CellId, u64)>,
    pub count: usize,
    /// The trail goes back further than is kept.
    pub has_more: bool,
}

struct Executed {
    warp: u32,
    tick: u64,
    pc: Pc,
    mask: u32,
    /// Of an access or a shuffle.
    detail: Option<Box<[u64; LANES]>>,
}

#[derive(Default)]
pub(super) struct Recent {
    list: Vec<Executed>,
    has_forgotten: bool,
}

/// The lanes in which each register, and each address in local memory, is still to be explained.
#[derive(Default)]
struct Wanted {
    registers: BTreeMap<(u8, u32), u32>,
    locals: BTreeMap<u64, u32>,
}

impl Wanted {
    fn add(&mut self, operand: Operand, lanes: u32) {
        if let Operand::Reg(reg) = operand
            && lanes != 0
        {
            *self.registers.entry(key(reg)).or_default() |= lanes;
        }
    }

    fn is_empty(&self) -> bool {
        self.registers.is_empty() && self.locals.is_empty()
    }
}

fn key(reg: Reg) -> (u8, u32) {
    (reg.bank as u8, reg.index)
}

/// Gives those of `lanes` that were wanted, which they no longer are.
fn take<K: Ord>(wanted: &mut BTreeMap<K, u32>, key: K, lanes: u32) -> u32 {
    let Some(open) = wanted.get_mut(&key) else {
        return 0;
    };
    let taken = *open & lanes;
    *open &= !lanes;
    if *open == 0 {
        wanted.remove(&key);
    }
    taken
}

impl Recent {
    pub fn clear(&mut self) {
        self.list.clear();
        self.has_forgotten = false;
    }

    pub fn is_full(&self) -> bool {
        self.list.len() >= MOST_INSTRUCTIONS
    }

    pub fn forget_older_half(&mut self) {
        self.list.drain(..self.list.len() / 2);
        self.has_forgotten = true;
    }

    /// `machine` has just made `tick`. Gives its place.
    pub fn push(&mut self, machine: &Machine, tick: &Tick) -> usize {
        let has_detail = matches!(
            machine.job.program.at(tick.pc).op,
            Op::Load { .. } | Op::Store { .. } | Op::Atomic { .. } | Op::Shuffle { .. }
        );
        self.list.push(Executed {
            warp: tick.warp,
            tick: machine.ticks - 1,
            pc: tick.pc,
            mask: tick.mask,
            detail: has_detail.then(|| Box::new(machine.lane_detail)),
        });
        self.list.len() - 1
    }

    /// Of what one lane wrote in the instruction at `place`.
    pub fn origin(&self, machine: &Machine, place: usize, lane: usize) -> Origin {
        let program = &machine.job.program;
        let write = &self.list[place];
        let mut wanted = Wanted::default();
        if let Op::Store { value, .. } | Op::Atomic { value, .. } = program.at(write.pc).op {
            wanted.add(value, 1 << lane);
        }
        let mut loaded = Vec::new();
        for earlier in self.list[..place].iter().rev() {
            if wanted.is_empty() {
                break;
            }
            if earlier.warp == write.warp {
                earlier.explain(machine, &mut wanted, &mut loaded);
            }
        }
        let mut distinct = BTreeSet::new();
        let mut cells = Vec::new();
        for &(cell, tick) in loaded.iter().rev() {
            if distinct.insert(cell) && cells.len() < MOST_NAMED {
                cells.push((cell, tick));
            }
        }
        // No instruction sets a parameter, so those stay wanted to the end.
        let launch = &machine.job.launches[machine.running.launch as usize];
        for parameter in &program.kernels[launch.kernel].parameters {
            wanted.registers.remove(&key(parameter.reg));
        }
        Origin {
            cells,
            count: distinct.len(),
            has_more: self.has_forgotten && !wanted.is_empty(),
        }
    }
}

impl Executed {
    /// Puts what it read in the place of what it wrote.
    fn explain(&self, machine: &Machine, wanted: &mut Wanted, loaded: &mut Vec<(CellId, u64)>) {
        let op = &machine.job.program.at(self.pc).op;
        let detail = self.detail.as_deref().unwrap_or(&[0; LANES]);
        if let Op::Store { value, .. } = *op {
            let stored = lanes_of(self.mask).fold(0, |stored, lane| {
                stored | take(&mut wanted.locals, detail[lane], 1 << lane)
            });
            return wanted.add(value, stored);
        }
        let Some(dst) = op.written() else { return };
        let lanes = take(&mut wanted.registers, key(dst), self.mask);
        if lanes == 0 {
            return;
        }
        match *op {
            Op::Compute { op, args, .. } => {
                for &arg in &args[..op.arity()] {
                    wanted.add(arg, lanes);
                }
            }
            Op::Shuffle { value, .. } => {
                let is_source = |source| lanes_of(lanes).any(|lane| detail[lane] == source as u64);
                wanted.add(value, lanes_where(!0, is_source));
            }
            Op::Reduce { value, .. } | Op::Match { value, .. } => wanted.add(value, self.mask),
            Op::Vote { predicate, .. } => wanted.add(predicate, self.mask),
            Op::Load { ty, .. } | Op::Atomic { ty, .. } => {
                for lane in lanes_of(lanes) {
                    let (region, offset) = pointer::split(detail[lane]);
                    let Some(declared) = machine.job.region(region) else {
                        continue;
                    };
                    if declared.space == Space::Local {
                        *wanted.locals.entry(detail[lane]).or_default() |= 1 << lane;
                        continue;
                    }
                    let bytes = machine.memory.bytes_of(region);
                    for index in covered(offset, ty.size(), declared.element.size(), bytes) {
                        loaded.push((CellId { region, index }, self.tick));
                    }
                }
            }
            _ => {}
        }
    }
}
