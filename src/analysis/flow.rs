//! What an instruction reads and writes, and where a thread can go from it.

use crate::ir::{Op, Operand, Pc, Program, Reg};

/// All that it reads. An address, a condition or a mask of members comes first.
pub fn operands(op: &mut Op) -> Vec<&mut Operand> {
    match op {
        Op::Compute { args, .. } => args.iter_mut().collect(),
        Op::Load { address, .. } => vec![&mut address.base],
        Op::Store { address, value, .. } => vec![&mut address.base, value],
        Op::Atomic {
            address,
            value,
            compare,
            ..
        } => vec![&mut address.base, value, compare],
        Op::Vote {
            members,
            predicate: value,
            ..
        }
        | Op::Match { members, value, .. }
        | Op::Reduce { members, value, .. } => vec![members, value],
        Op::Shuffle {
            members,
            value,
            lane,
            width,
            ..
        } => vec![members, value, lane, width],
        Op::Print { format, args } => std::iter::once(format)
            .chain(args.iter_mut().map(|(_, value)| value))
            .collect(),
        Op::SyncWarp { members: only }
        | Op::Barrier {
            vote: Some((_, _, only)),
        }
        | Op::Work { cycles: only }
        | Op::Assert { holds: only }
        | Op::Branch {
            condition: only, ..
        }
        | Op::LoopTest {
            condition: only, ..
        }
        | Op::Switch { value: only, .. } => vec![only],
        Op::Special { .. }
        | Op::Fence
        | Op::ActiveMask { .. }
        | Op::Barrier { vote: None }
        | Op::Repeat { .. }
        | Op::Leave { .. }
        | Op::Exit { .. }
        | Op::Scope { .. }
        | Op::EndSide { .. }
        | Op::Case
        | Op::Join
        | Op::Undefine { .. }
        | Op::UndefineRegion { .. } => Vec::new(),
    }
}

/// A declaration without a value counts as a write, since the register's old value ends there.
pub fn written(op: &mut Op) -> Option<&mut Reg> {
    if let Op::Undefine { dst } = op {
        Some(dst)
    } else {
        op.destination()
    }
}

pub fn successors(program: &Program, pc: Pc) -> Vec<Pc> {
    match &program.at(pc).op {
        Op::LoopTest {
            condition: Operand::Const(index),
            join,
        } => {
            vec![if program.constants[*index as usize] == 0 {
                *join
            } else {
                pc + 1
            }]
        }
        Op::Branch {
            otherwise: other, ..
        }
        | Op::LoopTest { join: other, .. } => vec![pc + 1, *other],
        Op::Switch { cases, default, .. } => {
            cases.iter().map(|case| case.1).chain([*default]).collect()
        }
        Op::Repeat { target } | Op::Leave { join: target, .. } | Op::EndSide { join: target } => {
            vec![*target]
        }
        Op::Exit { .. } => Vec::new(),
        _ => vec![pc + 1],
    }
}
