//! Loops. A short one with a known count is unrolled in full. Any other is tried once, to see what
//! it changes, and is then walked as several rounds in one.

use super::fold::bank_words;
use super::graph::{Kind, NodeId, OpenLoop, Value};
use super::memory::Cell;
use super::prices;
use super::summary::Summary;
use super::walk::{Halt, State, Test, Walk};
use crate::ir::flow::written;
use crate::ir::{Op, Pc, Reg};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The operations that nvcc lets a loop grow to: as a rule, if that frees a local array from
/// memory, and if `#pragma unroll` asks.
const UNROLLED_SIZE: usize = 400;
const UNROLLED_SIZE_FOR_ARRAYS: usize = 4_000;
const UNROLLED_SIZE_ON_DEMAND: usize = 20_000;

pub struct Rolled {
    pub summary: Rc<Summary>,
    pub cells_before: Vec<Cell>,
}

/// To go back to, after a try.
pub struct Bookmark {
    nodes: usize,
    blocks: usize,
    passed: usize,
    pub stores: usize,
    overwritten: usize,
    pub fences: usize,
    control: Option<NodeId>,
    arrived: BTreeMap<Pc, State>,
}

/// What one walk through a loop's body has made.
pub struct Round {
    pub open: OpenLoop,
    /// For each register that it writes, its slot and its value at the top.
    pub carried: Vec<(usize, NodeId)>,
    pub end: Option<State>,
}

impl Walk<'_> {
    /// Its ways out arrive at `join`.
    pub fn any_loop(&mut self, start: Pc, join: Pc, state: State) -> Result<(), Halt> {
        let asked = self.hints().unroll;
        if !self.too_long.contains(&start) && asked != Some(1) {
            let bookmark = self.bookmark();
            match self.unroll(start, join, state.clone(), asked) {
                Err(Halt::Undecided) => self.go_back(bookmark),
                done => return done,
            }
        }
        let summary = match self.summaries.get(&start) {
            Some(summary) => summary.clone(),
            None => self.summarize(start, join, &state, asked)?,
        };
        self.roll(start, join, state, summary).map(drop)
    }

    pub fn bookmark(&mut self) -> Bookmark {
        let registers: u32 = self.program.registers.iter().sum();
        self.spend((self.arrived.len() + 1) * registers as usize / 8);
        Bookmark {
            nodes: self.graph.nodes.len(),
            blocks: self.graph.blocks.len(),
            passed: self.passed.len(),
            stores: self.stores.len(),
            overwritten: self.overwritten.len(),
            fences: self.fences,
            control: self.graph.control,
            arrived: self.arrived.clone(),
        }
    }

    pub fn go_back(&mut self, to: Bookmark) {
        self.graph.nodes.truncate(to.nodes);
        self.graph.blocks.truncate(to.blocks);
        self.graph.control = to.control;
        if let Some(open) = self.graph.loops.last() {
            let jumps = &mut self.graph.nodes[open.node].args;
            jumps.retain(|&jump| jump < to.nodes);
        }
        self.passed.truncate(to.passed);
        self.stores.truncate(to.stores);
        self.overwritten.truncate(to.overwritten);
        self.fences = to.fences;
        self.arrived = to.arrived;
    }

    /// The operations among the nodes from `first` on, and whether one of them indexes a local
    /// array.
    pub fn size_since(&self, first: NodeId) -> (usize, bool) {
        let mut size = 0;
        let mut has_array = false;
        for node in &self.graph.nodes[first..] {
            match node.access().map(|access| access.extent.root) {
                Some(root) if root.is_local() => has_array = true,
                _ if node.price.has_jumps => size += node.price.instructions as usize,
                _ => size += usize::from(node.price.instructions > 0.0),
            }
        }
        (size, has_array)
    }

    fn unroll(
        &mut self,
        start: Pc,
        join: Pc,
        state: State,
        asked: Option<u16>,
    ) -> Result<(), Halt> {
        let mut way = Some(state);
        let mut size = 0;
        let mut rounds = 0;
        let mut limit = asked.map_or(UNROLLED_SIZE, |_| UNROLLED_SIZE_ON_DEMAND);
        while way.is_some() {
            let first = self.graph.nodes.len();
            way = self.stretch(start + 1..join, way, Test::MustBeKnown)?;
            let (own, has_array) = self.size_since(first);
            size += own.max(1);
            rounds += usize::from(way.is_some());
            if has_array {
                limit = limit.max(UNROLLED_SIZE_FOR_ARRAYS);
            }
            if size > limit || asked.is_some_and(|most| rounds > most.into()) {
                self.too_long.insert(start);
                return Err(Halt::Undecided);
            }
        }
        Ok(())
    }

    /// A value that may change from one round to the next, and starts as `first`.
    pub fn carry(&mut self, first: Value, words: u32) -> NodeId {
        let root = self.root_of(first);
        let args = Vec::from_iter(first.node);
        let id = self.graph.add(Kind::Carried, args, prices::FREE);
        let node = &mut self.graph.nodes[id];
        node.root = root;
        node.words = words;
        node.is_uniform = false;
        id
    }

    fn registers_written(&mut self, start: Pc, join: Pc) -> Vec<Reg> {
        self.spend((join - start) as usize);
        let mut registers = Vec::new();
        for pc in start..join {
            let mut op = self.program.at(pc).op.clone();
            if let Op::Call { .. } = op {
                registers.extend(&self.passing);
            }
            registers.extend(written(&mut op).into_iter().map(|reg| *reg));
        }
        registers.sort_by_key(|&reg| self.slot(reg));
        registers.dedup();
        registers
    }

    pub fn roll(
        &mut self,
        start: Pc,
        join: Pc,
        mut state: State,
        summary: Rc<Summary>,
    ) -> Result<Round, Halt> {
        self.graph.pc = start;
        let node = self.graph.add(Kind::Loop, Vec::new(), prices::FREE);
        self.graph.nodes[node].is_rigid = true;
        let first_block = self.graph.blocks.len();
        let open = OpenLoop { node, first_block };
        self.graph.loops.push(open);
        self.graph.control = Some(node);
        self.graph.start_block(None);
        let carried = self.carry_registers(start, join, &mut state, &summary);
        let cells_before = state.cells.clone();
        state.cells.retain_mut(|cell| {
            cell.unread = None;
            !summary.may_change(cell)
        });
        let more_rounds = summary.more_rounds;
        self.rolled.push(Rolled {
            summary,
            cells_before,
        });
        let mut end = self.stretch(start + 1..join, Some(state), Test::Kept)?;
        for _ in 0..more_rounds {
            end = self.stretch(start + 1..join, end, Test::Skipped)?;
        }
        if let Some(end) = &end {
            for &(slot, id) in &carried {
                let next = self.graph.operand(end.registers[slot]);
                self.graph.nodes[id].args.extend(next);
            }
            self.leave(&[], prices::JUMP);
        }
        self.rolled.pop();
        self.graph.loops.pop();
        self.close_control();
        self.graph.start_block(None);
        Ok(Round { open, carried, end })
    }

    fn carry_registers(
        &mut self,
        start: Pc,
        join: Pc,
        state: &mut State,
        summary: &Summary,
    ) -> Vec<(usize, NodeId)> {
        let mut carried = Vec::new();
        for reg in self.registers_written(start, join) {
            let slot = self.slot(reg);
            let first = state.registers[slot];
            let id = self.carry(first, bank_words(reg.bank));
            if let Some(&step) = summary.steps.get(&slot) {
                let stride = step.map_or(1, |step| step.wrapping_mul(summary.rounds()));
                let zeros = self.graph.zeros_of(first).min(stride.trailing_zeros());
                let is_uniform = first.node.is_none_or(|it| self.graph.nodes[it].is_uniform);
                let node = &mut self.graph.nodes[id];
                node.is_stepping = true;
                node.is_uniform = is_uniform;
                node.zeros = zeros;
            }
            state.registers[slot] = Value::of(id);
            carried.push((slot, id));
        }
        carried
    }
}
