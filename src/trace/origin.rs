//! Which cells were loaded to make a stored value, found by going back through a block's latest
//! instructions. What only chose an address or a branch does not count.

use super::CellId;
use super::footprint::covered;
use super::shadow::{Owner, RegisterKey};
use crate::ir::{LANES, Op, Operand, Pc, Scalar, Space, lanes_of, lanes_where, pointer};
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
    calls: u32,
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
    registers: BTreeMap<RegisterKey, u32>,
    locals: BTreeMap<u64, u32>,
}

impl Wanted {
    fn add(&mut self, owner: Owner, operand: Operand, lanes: u32) {
        if let Operand::Reg(reg) = operand
            && lanes != 0
        {
            *self.registers.entry(owner.key(reg)).or_default() |= lanes;
        }
    }

    fn is_empty(&self) -> bool {
        self.registers.is_empty() && self.locals.is_empty()
    }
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
        let op = &machine.job.program.at(tick.pc).op;
        let has_detail = op.transfer().is_some() || matches!(op, Op::Shuffle { .. });
        self.list.push(Executed {
            warp: tick.warp,
            calls: machine.warps[tick.warp as usize].calls.depth(),
            tick: machine.ticks - 1,
            pc: tick.pc,
            mask: tick.mask,
            detail: has_detail.then(|| Box::new(machine.lane_detail)),
        });
        self.list.len() - 1
    }

    /// Of what one lane wrote to `cell` in the instruction at `place`.
    pub fn origin(&self, machine: &Machine, place: usize, lane: usize, cell: CellId) -> Origin {
        let program = &machine.job.program;
        let write = &self.list[place];
        let mut wanted = Wanted::default();
        let owner = write.owner(machine);
        for (offset, ty, value) in program.at(write.pc).op.stored() {
            if write
                .cells(machine, lane, offset, ty)
                .any(|own| own == cell)
            {
                wanted.add(owner, value, 1 << lane);
            }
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
            let kernel = Owner {
                routine: None,
                ..owner
            };
            wanted.registers.remove(&kernel.key(parameter.reg));
        }
        Origin {
            cells,
            count: distinct.len(),
            has_more: self.has_forgotten && !wanted.is_empty(),
        }
    }
}

impl Executed {
    fn owner<'a>(&self, machine: &'a Machine) -> Owner<'a> {
        Owner {
            warp: self.warp,
            calls: self.calls,
            routine: machine.job.program.routine_at(self.pc),
        }
    }

    fn detail(&self, lane: usize) -> u64 {
        self.detail.as_ref().map_or(0, |detail| detail[lane])
    }

    /// Of the part that lies `offset` bytes into a lane's access.
    fn address(&self, lane: usize, offset: u32) -> u64 {
        self.detail(lane).wrapping_add(offset.into())
    }

    /// Those that such a part covers.
    fn cells(
        &self,
        machine: &Machine,
        lane: usize,
        offset: u32,
        ty: Scalar,
    ) -> impl Iterator<Item = CellId> {
        let (region, start) = pointer::split(self.address(lane, offset));
        let indices = machine.job.region(region).map_or(0..0, |declared| {
            let bytes = machine.memory.bytes_of(region);
            covered(start, ty.size(), declared.element.size(), bytes)
        });
        indices.map(move |index| CellId { region, index })
    }

    /// Puts what it read in the place of what it wrote.
    fn explain(&self, machine: &Machine, wanted: &mut Wanted, loaded: &mut Vec<(CellId, u64)>) {
        let op = &machine.job.program.at(self.pc).op;
        let owner = self.owner(machine);
        if op.is_store() {
            for (offset, _, value) in op.stored() {
                let mut stored = 0;
                for lane in lanes_of(self.mask) {
                    stored |= take(&mut wanted.locals, self.address(lane, offset), 1 << lane);
                }
                wanted.add(owner, value, stored);
            }
            return;
        }
        if op.transfer().is_some() {
            return self.explain_load(machine, wanted, loaded);
        }
        let Some(dst) = op.written() else { return };
        let lanes = take(&mut wanted.registers, owner.key(dst), self.mask);
        if lanes == 0 {
            return;
        }
        match *op {
            Op::Compute { op, args, .. } => {
                for &arg in &args[..op.arity()] {
                    wanted.add(owner, arg, lanes);
                }
            }
            Op::Shuffle { value, .. } => {
                let is_source =
                    |source| lanes_of(lanes).any(|lane| self.detail(lane) == source as u64);
                wanted.add(owner, value, lanes_where(!0, is_source));
            }
            Op::Reduce { value, .. } | Op::Match { value, .. } => {
                wanted.add(owner, value, self.mask)
            }
            Op::Vote { predicate, .. } => wanted.add(owner, predicate, self.mask),
            _ => {}
        }
    }

    fn explain_load(
        &self,
        machine: &Machine,
        wanted: &mut Wanted,
        loaded: &mut Vec<(CellId, u64)>,
    ) {
        let owner = self.owner(machine);
        let first = loaded.len();
        let op = &machine.job.program.at(self.pc).op;
        for (offset, ty, dst) in op.loaded() {
            for lane in lanes_of(take(&mut wanted.registers, owner.key(dst), self.mask)) {
                let address = self.address(lane, offset);
                let region = machine.job.region(pointer::split(address).0);
                if region.is_some_and(|region| region.space == Space::Local) {
                    *wanted.locals.entry(address).or_default() |= 1 << lane;
                } else {
                    let cells = self.cells(machine, lane, offset, ty);
                    loaded.extend(cells.map(|cell| (cell, self.tick)));
                }
            }
        }
        // The list runs backwards, and a vector's parts read best in their order.
        if matches!(op, Op::LoadWide { .. }) {
            loaded[first..].reverse();
        }
    }
}
