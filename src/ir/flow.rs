//! What an instruction reads and writes, and where a thread can go from it.

use super::{Op, Operand, Pc, Program, Reg};

/// All that it reads. An address, a condition or a mask of members comes first.
pub fn operands(op: &mut Op) -> Vec<&mut Operand> {
    match op {
        Op::Compute { args, .. } => args.iter_mut().collect(),
        Op::Load { address, .. } | Op::LoadWide { address, .. } => vec![&mut address.base],
        Op::Store { address, value, .. } => vec![&mut address.base, value],
        Op::StoreWide { address, parts, .. } => std::iter::once(&mut address.base)
            .chain(parts.iter_mut().map(|(_, _, value)| value))
            .collect(),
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
        | Op::Assert { holds: only, .. }
        | Op::Branch {
            condition: only, ..
        }
        | Op::LoopTest {
            condition: only, ..
        }
        | Op::Switch { value: only, .. } => vec![only],
        Op::Special { .. }
        | Op::LocalAddress { .. }
        | Op::Call { .. }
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
pub fn written(op: &mut Op) -> Vec<&mut Reg> {
    match op {
        Op::Undefine { dst } => vec![dst],
        Op::LoadWide { parts, .. } => parts.iter_mut().map(|(_, _, dst)| dst).collect(),
        _ => op.destination().into_iter().collect(),
    }
}

/// The registers in which arguments and results pass: those that a routine uses but does not own.
pub fn passing_registers(program: &Program) -> Vec<Reg> {
    let mut passing = Vec::new();
    for routine in &program.routines {
        for pc in routine.entry..routine.end {
            let mut op = program.at(pc).op.clone();
            let mut used: Vec<Reg> = written(&mut op).into_iter().map(|reg| *reg).collect();
            for operand in operands(&mut op) {
                if let Operand::Reg(reg) = *operand {
                    used.push(reg);
                }
            }
            passing.extend(used.into_iter().filter(|&reg| !routine.owns(reg)));
        }
    }
    passing.sort_unstable_by_key(|reg| (reg.bank as u8, reg.index));
    passing.dedup();
    passing
}

/// Within one kernel or routine: a call goes on to its join.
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
        Op::Join if program.routines.iter().any(|routine| routine.end == pc) => Vec::new(),
        _ => vec![pc + 1],
    }
}
