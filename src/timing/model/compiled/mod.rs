//! What nvcc would make of each instruction. The code that is run stays as it was written.

use super::Unit;
use crate::ir::{Arith, Op, Pc, Program};
use std::ops::Range;
use strum::EnumCount;

/// What one execution of an instruction comes to, on average.
#[derive(Clone, Debug, Default)]
pub struct Fate {
    pub issued: [f64; Unit::COUNT],
    pub other_turns: f64,
    /// The cycles that it holds up its warp, but for waiting on memory.
    pub delay: f64,
    /// Of an access: the share of its executions that are left.
    pub survives: f64,
    /// Of a load: its share of one wait for memory.
    pub waits: f64,
    pub is_predicated: bool,
    /// Of an atomic: the warp adds up its lanes' values first.
    pub is_aggregated: bool,
}

pub struct Compiled {
    fates: Vec<Fate>,
    /// For each kernel: its code with that of its routines, and its registers once it is compiled.
    kernels: Vec<(Range<Pc>, Option<u32>)>,
}

impl Compiled {
    pub fn new(program: &Program) -> Self {
        let mut kernels = Vec::new();
        for kernel in &program.kernels {
            let entries = program.kernels.iter().map(|other| other.entry);
            let next = entries.filter(|&entry| entry > kernel.entry).min();
            kernels.push((kernel.entry..next.unwrap_or(program.code.len() as Pc), None));
        }
        Self {
            fates: vec![Fate::default(); program.code.len()],
            kernels,
        }
    }

    pub fn code_of(&self, kernel: usize) -> Range<Pc> {
        self.kernels[kernel].0.clone()
    }

    #[inline(always)]
    pub fn fate(&self, pc: Pc) -> &Fate {
        &self.fates[pc as usize]
    }

    /// Gives the registers that a thread of it needs.
    pub fn add_kernel(&mut self, program: &Program, kernel: usize) -> u32 {
        for pc in self.code_of(kernel) {
            let op = &program.at(pc).op;
            let fate = &mut self.fates[pc as usize];
            let issued = match op {
                _ if op.is_marker() => 0.0,
                Op::Compute {
                    op: Arith::Move, ..
                } => 0.0,
                Op::Compute { .. } | Op::LoopTest { .. } | Op::Repeat { .. } => 0.5,
                _ => 1.0,
            };
            fate.issued[Unit::General as usize] = issued;
            fate.delay = 2.0 * issued;
            fate.survives = 1.0;
            fate.waits = if op.is_load() { 0.5 } else { 0.0 };
            fate.is_predicated = matches!(*op, Op::Branch { join, .. } if join - pc < 12);
        }
        32
    }
}
