//! Goes through a kernel from top to bottom, with nodes in its registers in place of numbers.

use super::fold::bank_words;
use super::graph::{Graph, Kind, NodeId, Value};
use super::loops::Rolled;
use super::memory::{Cell, Root};
use super::prices::{self, Price};
use super::summary::Summary;
use crate::ir::flow::passing_registers;
use crate::ir::{Hints, Kernel, Op, Operand, Parameter, Pc, Program, Reg};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// No kernel keeps the walk busy for more than a fraction of a second, or takes much memory.
const MOST_STEPS: usize = 2_000_000;
const MOST_NODES: usize = 150_000;

/// What is known on one way through the code.
#[derive(Clone)]
pub struct State {
    /// By [`Walk::slot`].
    pub registers: Vec<Value>,
    pub cells: Vec<Cell>,
}

pub enum Halt {
    TooLong,
    /// A loop that was to be unrolled in full has a test that only the run can decide.
    Undecided,
}

/// What a loop's own test does in the round that is being walked.
#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    MustBeKnown,
    Kept,
    /// An earlier round of the same unrolled stretch has tested for this one too.
    Skipped,
}

/// A branch whose sides are being walked.
struct Fork {
    branch: NodeId,
    otherwise: Pc,
    join: Pc,
}

pub struct Walk<'a> {
    pub program: &'a Program,
    pub parameters: &'a [Parameter],
    pub graph: Graph,
    /// Each instruction, as often as the walk has passed it.
    pub passed: Vec<Pc>,
    /// What each access has been seen to go to.
    pub roots: FxHashSet<(Pc, Root)>,
    pub stores: Vec<NodeId>,
    pub overwritten: Vec<NodeId>,
    /// How many barriers and the like it has passed.
    pub fences: usize,
    /// The ways that have jumped ahead.
    pub arrived: BTreeMap<Pc, State>,
    /// One for each of the graph's open loops.
    pub rolled: Vec<Rolled>,
    /// What has been found out about loops, by their start.
    pub summaries: FxHashMap<Pc, Rc<Summary>>,
    pub too_long: FxHashSet<Pc>,
    pub passing: Vec<Reg>,
    steps: usize,
}

impl<'a> Walk<'a> {
    /// `code` holds its routines too.
    pub fn of(program: &'a Program, kernel: &'a Kernel, code: Range<Pc>) -> Result<Self, Halt> {
        let mut walk = Self {
            program,
            parameters: &kernel.parameters,
            graph: Graph::default(),
            passed: Vec::new(),
            roots: FxHashSet::default(),
            stores: Vec::new(),
            overwritten: Vec::new(),
            fences: 0,
            arrived: BTreeMap::new(),
            rolled: Vec::new(),
            summaries: FxHashMap::default(),
            too_long: FxHashSet::default(),
            passing: passing_registers(program),
            steps: 0,
        };
        let routines = program.routines.iter();
        let routines = Vec::from_iter(routines.filter(|it| code.contains(&it.entry)));
        let end = routines.iter().map(|it| it.entry).min().unwrap_or(code.end);
        let mut state = walk.begin(code.start);
        for (index, parameter) in kernel.parameters.iter().enumerate() {
            let id = walk.graph.add(Kind::Other, Vec::new(), prices::FREE);
            let node = &mut walk.graph.nodes[id];
            node.words = bank_words(parameter.reg.bank);
            if parameter.is_buffer {
                let is_restricted = parameter.is_restricted;
                node.root = Root::Parameter {
                    index,
                    is_restricted,
                };
                node.price = prices::ONE;
            }
            walk.write(&mut state, parameter.reg, Value::of(id));
        }
        walk.stretch(code.start..end, Some(state), Test::Kept)?;
        for routine in routines {
            let state = walk.begin(routine.entry);
            let code = routine.entry..routine.end + 1;
            if let Some(mut state) = walk.stretch(code, Some(state), Test::Kept)? {
                walk.call(&mut state, prices::JUMP);
            }
        }
        Ok(walk)
    }

    fn begin(&mut self, entry: Pc) -> State {
        self.graph.pc = entry;
        self.graph.start_block(None);
        let count: u32 = self.program.registers.iter().sum();
        let mut state = State {
            registers: vec![Value::constant(0); count as usize],
            cells: Vec::new(),
        };
        // Setting up the stack, and the way to global memory.
        let start = self.effect(&[], prices::general(2.0));
        self.give_unknown(&mut state, self.passing.clone(), start);
        state
    }

    pub fn spend(&mut self, steps: usize) {
        self.steps += steps;
    }

    pub fn hints(&self) -> Hints {
        let hints = self.program.hints.get(&self.graph.pc);
        hints.copied().unwrap_or_default()
    }

    pub fn slot(&self, reg: Reg) -> usize {
        let before: u32 = self.program.registers[..reg.bank as usize].iter().sum();
        (before + reg.index) as usize
    }

    pub fn read(&self, state: &State, operand: Operand) -> Value {
        match operand {
            Operand::Reg(reg) => state.registers[self.slot(reg)],
            Operand::Const(index) => Value::constant(self.program.constants[index as usize]),
        }
    }

    pub fn write(&self, state: &mut State, reg: Reg, value: Value) {
        state.registers[self.slot(reg)] = value;
    }

    /// Gives the way that runs off its end, if there is one.
    pub fn stretch(
        &mut self,
        code: Range<Pc>,
        mut way: Option<State>,
        test: Test,
    ) -> Result<Option<State>, Halt> {
        let mut forks: Vec<Fork> = Vec::new();
        let mut pc = code.start;
        while pc < code.end {
            self.steps += 1;
            if self.steps > MOST_STEPS || self.graph.nodes.len() > MOST_NODES {
                return Err(Halt::TooLong);
            }
            self.graph.pc = pc;
            way = self.gather(way, &mut forks);
            let op = &self.program.at(pc).op;
            let mut next = pc + 1;
            if let Some(state) = way.take() {
                self.passed.push(pc);
                if let Some(join) = op.loop_end() {
                    self.any_loop(pc, join, state)?;
                    next = join;
                } else {
                    way = self.step(op, state, &mut forks, test)?;
                }
            }
            pc = next;
        }
        Ok(way)
    }

    /// Ends a side that ends here, and takes in the ways that have jumped here.
    fn gather(&mut self, way: Option<State>, forks: &mut Vec<Fork>) -> Option<State> {
        let pc = self.graph.pc;
        let mut branch = None;
        if let Some(fork) = forks.pop_if(|fork| fork.otherwise == pc || fork.join == pc) {
            branch = Some(fork.branch);
            self.close_control();
            if pc == fork.join {
                self.graph.start_block(branch);
            } else {
                self.open_side(fork.branch);
                forks.push(fork);
            }
        }
        match (way, self.arrived.remove(&pc)) {
            (Some(way), Some(other)) => {
                if branch.is_none() {
                    self.graph.start_block(None);
                }
                Some(self.merge(other, &way, branch))
            }
            (way, other) => way.or(other),
        }
    }

    fn open_side(&mut self, branch: NodeId) {
        self.graph.start_block(Some(branch));
        self.graph.control = Some(self.graph.add(Kind::Side, vec![branch], prices::FREE));
    }

    pub fn close_control(&mut self) {
        if let Some(control) = self.graph.control {
            let node = &mut self.graph.nodes[control];
            node.is_closed = true;
            self.graph.control = node.control;
        }
    }

    fn step(
        &mut self,
        op: &Op,
        mut state: State,
        forks: &mut Vec<Fork>,
        test: Test,
    ) -> Result<Option<State>, Halt> {
        match *op {
            Op::Branch {
                condition,
                when,
                otherwise,
                join,
                ..
            } => {
                let condition = self.read(&state, condition);
                if let Some(bits) = condition.bits() {
                    return Ok(self.go_on_if((bits != 0) == when, state, otherwise));
                }
                let branch = self.branch(condition);
                self.jump_with(state.clone(), otherwise);
                self.open_side(branch);
                forks.push(Fork {
                    branch,
                    otherwise,
                    join,
                });
            }
            Op::LoopTest { .. } if test == Test::Skipped => {}
            Op::LoopTest { condition, join } => {
                let condition = self.read(&state, condition);
                if let Some(bits) = condition.bits() {
                    return Ok(self.go_on_if(bits != 0, state, join));
                } else if test == Test::MustBeKnown {
                    return Err(Halt::Undecided);
                }
                // The jump back to the top is the one that tests.
                self.leave(&[condition], prices::FREE);
                self.jump_with(state.clone(), join);
            }
            Op::Switch {
                value,
                ref cases,
                default,
                ..
            } => {
                self.switch(state, value, cases, default);
                return Ok(None);
            }
            Op::EndSide { join } => return Ok(self.go_on_if(false, state, join)),
            Op::Leave { join, .. } => {
                // From the end of an inlined function, there is nowhere to jump.
                if (self.graph.pc + 1..join).any(|pc| !self.program.at(pc).op.is_marker()) {
                    self.leave(&[], prices::FREE);
                }
                return Ok(self.go_on_if(false, state, join));
            }
            Op::Exit { .. } => {
                self.effect(&[], prices::ONE);
                return Ok(None);
            }
            _ => self.straight(op, &mut state),
        }
        Ok(Some(state))
    }

    fn go_on_if(&mut self, holds: bool, state: State, otherwise: Pc) -> Option<State> {
        if holds {
            return Some(state);
        }
        self.jump_with(state, otherwise);
        None
    }

    fn branch(&mut self, condition: Value) -> NodeId {
        let args = self.graph.operands(&[condition]);
        let id = self.graph.add(Kind::Branch, args, prices::JUMP);
        let node = &mut self.graph.nodes[id];
        if !node.is_uniform {
            node.price = prices::PARTING_JUMP;
        }
        id
    }

    fn switch(&mut self, state: State, value: Operand, cases: &[(u64, Pc)], default: Pc) {
        let value = self.read(&state, value);
        if let Some(bits) = value.bits() {
            let case = cases.iter().find(|case| case.0 == bits);
            return self.jump_with(state, case.map_or(default, |case| case.1));
        }
        let tests = f64::from((cases.len() + 1).ilog2());
        let price = Price {
            instructions: prices::PARTING_JUMP.instructions + 2.0 * tests,
            latency: prices::JUMP.latency * tests,
            ..prices::JUMP
        };
        self.leave(&[value], price);
        self.graph.start_block(None);
        for target in cases.iter().map(|case| case.1).chain([default]) {
            self.jump_with(state.clone(), target);
        }
    }

    /// A jump that is needed if its loop is.
    pub fn leave(&mut self, values: &[Value], price: Price) -> NodeId {
        let id = self.effect(values, price);
        self.graph.nodes[id].is_rigid = true;
        if let Some(open) = self.graph.loops.last() {
            self.graph.nodes[open.node].args.push(id);
            self.graph.nodes[id].has_effect = false;
        }
        id
    }

    pub fn effect(&mut self, values: &[Value], price: Price) -> NodeId {
        let args = self.graph.operands(values);
        let id = self.graph.add(Kind::Other, args, price);
        self.graph.nodes[id].has_effect = true;
        id
    }
}
