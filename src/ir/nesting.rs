//! What stands around an instruction. It is worked out once, since a run may ask for thousands.

use super::{Op, Pc, Program};
use crate::diagnostic::SourceLine;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Nesting {
    /// For each instruction, the innermost branch, switch or scope that holds it, with its join.
    openers: Vec<Option<(Pc, Pc)>>,
    barriers: Vec<Pc>,
    /// For the start of each loop, its last line that has code.
    last_lines: BTreeMap<Pc, SourceLine>,
}

impl Nesting {
    fn of(program: &Program) -> Self {
        let mut nesting = Self::default();
        let mut open: Vec<(Pc, Pc)> = Vec::new();
        let mut loops: Vec<(Pc, Pc)> = Vec::new();
        for (pc, instruction) in (0..).zip(&program.code) {
            while open.pop_if(|(_, join)| *join <= pc).is_some() {}
            while loops.pop_if(|(_, join)| *join <= pc).is_some() {}
            nesting.openers.push(open.last().copied());
            match instruction.op {
                Op::Branch { join, .. } | Op::Scope { join, .. } | Op::Switch { join, .. } => {
                    open.push((pc, join));
                }
                Op::Barrier { .. } => nesting.barriers.push(pc),
                _ => {}
            }
            loops.extend(instruction.op.loop_end().map(|join| (pc, join)));
            for &(start, _) in &loops {
                let line = program.line_within(pc, program.at(start).call);
                let last = nesting.last_lines.entry(start).or_insert(line);
                *last = line.max(*last);
            }
        }
        nesting
    }
}

impl Program {
    fn nesting(&self) -> &Nesting {
        self.nesting.get_or_init(|| Nesting::of(self))
    }

    /// Each branch, switch and scope that holds an instruction, with its join, innermost first.
    pub fn openers_around(&self, pc: Pc) -> impl Iterator<Item = (Pc, Pc)> {
        let openers = &self.nesting().openers;
        let innermost = openers.get(pc as usize).copied().flatten();
        std::iter::successors(innermost, |&(start, _)| openers[start as usize])
    }

    /// Those of them that are loops.
    pub fn loops_around(&self, pc: Pc) -> impl Iterator<Item = (Pc, Pc)> {
        let is_loop = |&(start, _): &(Pc, Pc)| self.at(start).op.loop_end().is_some();
        self.openers_around(pc).filter(is_loop)
    }

    pub fn has_barrier_between(&self, low: Pc, high: Pc) -> bool {
        let barriers = &self.nesting().barriers;
        let next = barriers.get(barriers.partition_point(|&pc| pc <= low));
        next.is_some_and(|&pc| pc < high)
    }

    pub fn last_line_of_loop(&self, start: Pc) -> Option<SourceLine> {
        self.nesting().last_lines.get(&start).copied()
    }

    /// The line that leads to an instruction, in the function of `call`.
    pub fn line_within(&self, pc: Pc, call: Option<u32>) -> SourceLine {
        let inner = self
            .call_indices_of(pc)
            .take_while(|&inner| Some(inner) != call)
            .last();
        inner.map_or(self.at(pc).line, |inner| self.calls[inner as usize].line)
    }
}
