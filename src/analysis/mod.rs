//! Liveness, scalarization and register allocation. Knows nothing of execution.
//!
//! `docs/machines.md` states the rules. They rest on one fact about the machine: a warp runs its
//! code from top to bottom, so lanes that are not running always wait further down.

mod allocate;
mod cells;
mod locals;
mod scalarize;
mod ssa;
mod waiting;

pub use allocate::{Allocation, Liveness};
pub use scalarize::{Cause, Rule, Scalars, VectorMark};
pub use ssa::{Ssa, ValueId};

use crate::diagnostic::{Limit, Result, SourceLine, Span, bail};
use crate::ir::{Pc, Program};
use std::rc::Rc;

/// A program, scalarized by both rules.
pub struct Analysis {
    pub ssa: Ssa,
    by_rule: [Scalars; 2],
}

/// A declaration of the source, with all the copies that inlining made of it.
pub struct VariableVerdict {
    pub name: String,
    pub span: Span,
    pub line: SourceLine,
    /// For each rule, what first made one of its values vector, and that value.
    pub marks: [Option<(VectorMark, Option<ValueId>)>; 2],
}

impl Analysis {
    pub fn new(program: Rc<Program>) -> Result<Self> {
        let ssa = Ssa::new(program)?;
        Ok(Self {
            by_rule: [
                Scalars::new(&ssa, Rule::Convergent)?,
                Scalars::new(&ssa, Rule::Lifetime)?,
            ],
            ssa,
        })
    }

    pub fn by(&self, rule: Rule) -> &Scalars {
        &self.by_rule[rule as usize]
    }

    /// Merges its declarations into a list that is in the order of the source.
    pub fn add_variables(&self, variables: &mut Vec<VariableVerdict>) {
        let sources = &self.ssa.program.sources;
        for (index, declaration) in self.ssa.program.declarations.iter().enumerate() {
            variables.push(VariableVerdict {
                name: declaration.name.clone(),
                span: declaration.span,
                line: sources.line_of(declaration.span.start),
                marks: Rule::ALL.map(|rule| self.by(rule).of_declaration(&self.ssa, index)),
            });
        }
        variables.sort_by(|a, b| (a.span, &a.name).cmp(&(b.span, &b.name)));
        variables.dedup_by(|copy, first| {
            let is_same = copy.span == first.span && copy.name == first.name;
            if is_same {
                for (mark, later) in first.marks.iter_mut().zip(copy.marks) {
                    *mark = mark.or(later);
                }
            }
            is_same
        });
    }

    /// All but the markers.
    pub fn instructions(&self) -> impl Iterator<Item = Pc> {
        (0..)
            .zip(&self.ssa.program.code)
            .filter(|(_, instruction)| !instruction.op.is_marker())
            .map(|(pc, _)| pc)
    }

    /// How many of these instructions are scalar, and how many there are.
    pub fn share(&self, rule: Rule, instructions: impl Iterator<Item = Pc>) -> (u64, u64) {
        let is_scalar = |pc: Pc| self.by(rule).instructions[pc as usize].is_none();
        instructions.fold((0, 0), |(scalar, all), pc| {
            (scalar + u64::from(is_scalar(pc)), all + 1)
        })
    }

    pub fn as_written(&self, rule: Rule) -> (u64, u64) {
        self.share(rule, self.instructions())
    }

    /// Without a rule, every value gets a register in each lane.
    pub fn allocate(&self, rule: Option<Rule>, liveness: Liveness) -> Result<Allocation> {
        Allocation::new(&self.ssa, rule.map(|rule| self.by(rule)), liveness)
    }
}

/// Counts the steps of an analysis, so that no source keeps it busy for more than a second or two.
struct Budget(usize);

impl Budget {
    fn new() -> Self {
        Self(100_000_000)
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        let Some(left) = self.0.checked_sub(steps) else {
            bail!(
                Limit::Steps => None,
                "analysing this kernel takes more than the limit of 100,000,000 steps";
                "it has too many variables and branches at once: analyse a part of it"
            );
        };
        self.0 = left;
        Ok(())
    }
}
