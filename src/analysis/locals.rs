//! Which addresses may lead into local memory, where one address means another cell in each thread.

use super::Ssa;
use crate::ir::{Bank, Op, Operand, Pc, Program, Space, flow, pointer};

pub struct Locals {
    may_point_there: Vec<bool>,
}

/// The region of local memory that a constant points into.
pub fn local_region(program: &Program, operand: Operand) -> Option<usize> {
    let Operand::Const(index) = operand else {
        return None;
    };
    let region = pointer::split(program.constants[index as usize]).0;
    (program.regions.get(region)?.space == Space::Local).then_some(region)
}

impl Locals {
    pub fn new(ssa: &Ssa) -> Self {
        let program = &*ssa.program;
        let mut locals = Self {
            may_point_there: vec![false; ssa.values.len()],
        };
        let mut readers: Vec<Pc> = (0..program.code.len() as Pc).collect();
        let mut escaped = false;
        // A routine may hand back, or be handed, any address.
        let is_passed = |&value: &usize| {
            ssa.passed_in(value).is_some() && ssa.values[value].reg.bank == Bank::Long
        };
        let mut found: Vec<usize> = (0..ssa.values.len()).filter(is_passed).collect();
        while let Some(pc) = readers.pop() {
            let mut op = program.at(pc).op.clone();
            let is_access = op.transfer().is_some();
            // An access passes on what it stores, but not its address.
            let passes_on = (usize::from(is_access)..flow::operands(&mut op).len())
                .any(|position| locals.operand(ssa, pc, position));
            if passes_on && !is_access || matches!(op, Op::LocalAddress { .. }) {
                found.extend(ssa.written_by(pc));
            } else if passes_on && !std::mem::replace(&mut escaped, true) {
                for load in (0..program.code.len() as Pc).filter(|&at| program.at(at).op.is_load())
                {
                    let is_long = |&value: &usize| ssa.values[value].reg.bank == Bank::Long;
                    found.extend(ssa.written_by(load).filter(is_long));
                }
            }
            while let Some(value) = found.pop() {
                if !std::mem::replace(&mut locals.may_point_there[value], true) {
                    found.extend(&ssa.values[value].merges);
                    readers.extend(&ssa.values[value].readers);
                }
            }
        }
        locals
    }

    pub fn value(&self, value: usize) -> bool {
        self.may_point_there[value]
    }

    pub fn operand(&self, ssa: &Ssa, pc: Pc, position: usize) -> bool {
        let constant = || *flow::operands(&mut ssa.program.at(pc).op.clone())[position];
        ssa.reads[pc as usize][position].map_or_else(
            || local_region(&ssa.program, constant()).is_some(),
            |value| self.value(value),
        )
    }
}
