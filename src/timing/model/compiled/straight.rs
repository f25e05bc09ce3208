//! The instructions that jump nowhere.

use super::fold::bank_words;
use super::graph::{Formula, Kind, NodeId, Value};
use super::prices::{self, Price};
use super::walk::{State, Walk};
use crate::ir::flow::operands;
use crate::ir::{Arith, Op, Operand, Reg, Scalar, Special, pointer};

impl Walk<'_> {
    pub fn straight(&mut self, op: &Op, state: &mut State) {
        if let Some(transfer) = op.transfer() {
            return match (transfer.reads, transfer.writes) {
                (true, true) => self.atomic(state, op, transfer.address, transfer.bytes),
                (true, false) => self.load(state, op, transfer.address, transfer.bytes),
                (false, _) => self.store(state, op, transfer.address, transfer.bytes),
            };
        }
        match *op {
            Op::Compute { op, ty, dst, args } => {
                let args = args.map(|arg| self.read(state, arg));
                let is_function = matches!(op, Arith::Math1(_)) && args[0].node.is_some();
                let value = if is_function && self.hints().is_fast {
                    let formula = Formula::Arithmetic(op, ty, args);
                    self.graph.priced(formula, &args[..1], ty, prices::FAST)
                } else {
                    self.graph.compute(op, ty, args)
                };
                self.write(state, dst, value);
            }
            Op::Special { dst, which } if which != Special::Clock => {
                let value = self.special(which);
                self.write(state, dst, value);
            }
            Op::LocalAddress { dst, region } => {
                let address = Value::constant(pointer::to(region));
                self.write(state, dst, address);
            }
            Op::Undefine { dst } => self.write(state, dst, Value::constant(0)),
            Op::Call { .. } => self.call(state, prices::CALL),
            Op::Repeat { .. } => {}
            _ if op.is_marker() => {}
            _ => self.opaque(op, state),
        }
    }

    fn special(&mut self, which: Special) -> Value {
        let formula = Formula::Special(which);
        let value = self.graph.priced(formula, &[], Scalar::U32, prices::ONE);
        if let (Some(id), Special::ThreadIdx(_) | Special::LaneId) = (value.node, which) {
            self.graph.nodes[id].is_uniform = false;
        }
        value
    }

    /// What a compiler neither moves nor looks into.
    fn opaque(&mut self, op: &Op, state: &mut State) {
        let mut copy = op.clone();
        let read = operands(&mut copy).into_iter();
        let values = Vec::from_iter(read.map(|operand| self.read(state, *operand)));
        let price = match op {
            Op::Shuffle { .. } => prices::SHUFFLE,
            Op::Match { .. } | Op::Reduce { .. } => prices::REDUCE,
            Op::Vote { .. } => prices::VOTE,
            Op::Barrier { .. } => prices::BARRIER,
            _ => prices::ONE,
        };
        let id = self.effect(&values, price);
        let node = &mut self.graph.nodes[id];
        node.is_rigid = true;
        node.is_uniform = false;
        node.words = op.written().map_or(0, |reg| bank_words(reg.bank));
        if let Some(dst) = op.written() {
            self.write(state, dst, Value::of(id));
        }
        if matches!(op, Op::Barrier { .. } | Op::SyncWarp { .. } | Op::Fence) {
            self.fences += 1;
            state.cells.retain(|cell| !cell.extent.is_open_to_others());
            self.graph.start_block(None);
        }
    }

    /// Into a routine, or out of one.
    pub fn call(&mut self, state: &mut State, price: Price) {
        let passed = self.passing.iter();
        let values = Vec::from_iter(passed.map(|&reg| self.read(state, Operand::Reg(reg))));
        let id = self.effect(&values, price);
        self.graph.nodes[id].is_rigid = true;
        self.fences += 1;
        state.cells.clear();
        self.graph.start_block(None);
        self.give_unknown(state, self.passing.clone(), id);
    }

    pub fn give_unknown(&mut self, state: &mut State, registers: Vec<Reg>, source: NodeId) {
        self.spend(registers.len());
        for reg in registers {
            let id = self.graph.add(Kind::Other, vec![source], prices::FREE);
            let node = &mut self.graph.nodes[id];
            node.words = bank_words(reg.bank);
            node.is_uniform = false;
            self.write(state, reg, Value::of(id));
        }
    }
}
