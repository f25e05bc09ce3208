//! Which of a program's breakpoints are the host's, and which are in its kernels.

use crate::bytecode::Executable;
use crate::diagnostic::SourceLine;
use crate::ir::Program;
use std::collections::BTreeSet;

/// A function that both sides call has its lines in both.
#[derive(Default)]
pub struct SidedLines {
    pub host: BTreeSet<SourceLine>,
    pub device: BTreeSet<SourceLine>,
}

impl SidedLines {
    /// All that have code.
    pub fn of(executable: &Executable) -> Self {
        let program = &executable.program;
        let statements = executable.sites.iter().filter_map(|site| site.begins);
        Self {
            host: BTreeSet::from_iter(statements.map(|span| program.sources.line_of(span.start))),
            device: BTreeSet::from_iter(program.code.iter().map(|instruction| instruction.line)),
        }
    }

    pub fn both(&self) -> impl Iterator<Item = SourceLine> {
        self.host.union(&self.device).copied()
    }

    /// A breakpoint on a line without code stops at the next that has some, of either side.
    pub fn stopping_at(&self, breakpoints: &BTreeSet<SourceLine>) -> Self {
        let mut stops = Self::default();
        for &wanted in breakpoints {
            let Some(line) = self
                .both()
                .find(|&it| it.file == wanted.file && it >= wanted)
            else {
                continue;
            };
            stops.host.extend(self.host.get(&line));
            stops.device.extend(self.device.get(&line));
        }
        stops
    }

    /// The names of the kernels that have code on one of the device's lines.
    pub fn kernels<'a>(&self, program: &'a Program) -> BTreeSet<&'a str> {
        let mut kernels = BTreeSet::new();
        for (pc, instruction) in (0..).zip(&program.code) {
            if self.device.contains(&instruction.line) {
                let begun = program.kernels.iter().filter(|kernel| kernel.entry <= pc);
                kernels.extend(begun.max_by_key(|it| it.entry).map(|it| it.name.as_str()));
            }
        }
        kernels
    }
}
