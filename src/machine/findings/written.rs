//! Which buffers a launch can write. Reads of the others, which are most reads, need no shadow.

use crate::ir::{Arith, Op, Operand, Program, Reg, pointer};
use crate::machine::JobLaunch;
use std::collections::BTreeSet;

/// How many instructions back an address is followed.
const FARTHEST: usize = 64;

/// Nothing if some write could go anywhere.
pub fn regions(program: &Program, launch: &JobLaunch) -> Option<BTreeSet<usize>> {
    let kernel = &program.kernels[launch.kernel];
    let code = program.code_of(launch.kernel);
    let code = &program.code[code.start as usize..code.end as usize];
    if code.iter().any(|next| matches!(next.op, Op::Call { .. })) {
        return None;
    }
    let written: Vec<Reg> = code.iter().flat_map(|next| next.op.results()).collect();
    let mut arguments: Vec<(Reg, u64)> = Vec::new();
    for (parameter, &bits) in kernel.parameters.iter().zip(&launch.args) {
        if !written.contains(&parameter.reg) {
            arguments.push((parameter.reg, bits));
        }
    }
    let mut regions = BTreeSet::new();
    for (pc, instruction) in code.iter().enumerate() {
        let Some(write) = instruction.op.transfer().filter(|transfer| transfer.writes) else {
            continue;
        };
        let mut base = write.address.base;
        // Up to a marker, there is only one way to have come here.
        for earlier in (pc.saturating_sub(FARTHEST)..pc)
            .rev()
            .take_while(|&at| !code[at].op.is_marker())
        {
            if code[earlier]
                .op
                .results()
                .any(|dst| base == Operand::Reg(dst))
            {
                base = match code[earlier].op {
                    Op::Compute {
                        op: Arith::Index | Arith::Move,
                        args,
                        ..
                    } => args[0],
                    _ => return None,
                };
            }
        }
        let start = match base {
            Operand::Const(index) => program.constants[index as usize],
            Operand::Reg(reg) => arguments.iter().find(|argument| argument.0 == reg)?.1,
        };
        regions.insert(pointer::split(start).0);
    }
    Some(regions)
}
