//! Runs a job on other registers, in step with its own, to see whether any value comes out differently.

use crate::ir::flow::operands;
use crate::ir::{LANES, Op, Operand, Pc, Program, Scalar, lanes_of};
use crate::machine::{Job, Journal, Machine, Tick};
use std::rc::Rc;

pub struct Difference {
    pub pc: Pc,
    pub lane: usize,
    pub is: String,
    pub should_be: String,
}

/// The first within `limit` ticks. `program` is the job's own code, on other registers.
pub fn first_difference(job: &Rc<Job>, program: Program, limit: u64) -> Option<Difference> {
    let changed = Rc::new(Job {
        program: Rc::new(program),
        ..Job::clone(&job.on_stack())
    });
    let mut right = Machine::new(job.on_stack());
    let mut other = Machine::new(changed);
    let mut journal = Journal::muted();
    while right.ticks < limit {
        let tick = right.tick(&mut journal);
        other.tick(&mut journal);
        let Some(tick) = tick else {
            if right.next_block() && other.next_block() {
                continue;
            }
            break;
        };
        if !tick.action.is_instruction() {
            continue;
        }
        let shown = evidence(&right, &tick)
            .into_iter()
            .zip(evidence(&other, &tick));
        for (nth, (should_be, is)) in shown.enumerate() {
            if let Some(lane) = lanes_of(tick.mask).find(|&lane| is[lane] != should_be[lane]) {
                let ty = match job.program.at(tick.pc).op {
                    Op::Compute { op, ty, .. } => op.result(ty),
                    Op::Load { ty, .. } | Op::Store { ty, .. } | Op::Shuffle { ty, .. } => ty,
                    Op::LoadWide { ref parts, .. } => parts[nth].1,
                    _ => Scalar::I32,
                };
                let is = ty.show(is[lane]);
                let should_be = ty.show(should_be[lane]);
                return Some(Difference {
                    pc: tick.pc,
                    lane,
                    is,
                    should_be,
                });
            }
        }
    }
    None
}

/// What an instruction has just written or, if nothing, what it read.
pub fn evidence(machine: &Machine, tick: &Tick) -> Vec<[u64; LANES]> {
    let mut op = machine.job.program.at(tick.pc).op.clone();
    // A barrier's vote is not counted until the other warps have arrived.
    let mut shown: Vec<Operand> = op.results().map(Operand::Reg).collect();
    if shown.is_empty() || matches!(op, Op::Barrier { .. }) {
        shown = operands(&mut op).into_iter().map(|read| *read).collect();
    }
    let bits = |operand: Operand| match operand {
        Operand::Reg(reg) => Some(
            machine.warps[tick.warp as usize]
                .registers
                .bits(operand, reg.bank),
        ),
        Operand::Const(_) => None,
    };
    shown.into_iter().filter_map(bits).collect()
}
