//! The draft as it has compiled: what the launch panel and the editor need of it.

use super::reply::as_json;
use crate::diagnostic::SourceLine;
use crate::document::Proposed;
use crate::ir::Input;
use crate::scenario::{Proposal, Scenario};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// With its gaps filled.
    #[serde(with = "as_json")]
    pub scenario: Scenario,
    /// How each setting that is not the user's came by its value.
    pub origins: BTreeMap<String, String>,
    /// All that the source has.
    pub kernel_names: Vec<String>,
    /// The kernel of each launch.
    pub launches: Vec<KernelSetup>,
    /// The global variables that the host may set, with whether the source gives each a value.
    pub symbols: Vec<(Input, bool)>,
    /// What ran, and where its launch came from.
    pub account: String,
    pub has_main: bool,
    pub host_launches: usize,
    /// For each file that has instructions, the last line that has any.
    pub last_lines: Vec<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KernelSetup {
    pub name: String,
    pub line: SourceLine,
    pub parameters: Vec<Input>,
    pub uses_dynamic_shared: bool,
}

fn last_lines(lines: impl Iterator<Item = SourceLine>) -> Vec<SourceLine> {
    let mut lasts: Vec<SourceLine> = Vec::new();
    for line in lines {
        match lasts.iter_mut().find(|last| last.file == line.file) {
            Some(last) => last.number = last.number.max(line.number),
            None => lasts.push(line),
        }
    }
    lasts
}

impl Setup {
    pub(super) fn new(proposal: &Proposal) -> Self {
        let program = &proposal.program;
        let kernel = |index: usize| {
            let kernel = &program.kernels[index];
            KernelSetup {
                name: kernel.name.clone(),
                line: program.at(kernel.entry).line,
                parameters: kernel
                    .parameters
                    .iter()
                    .map(|parameter| parameter.input.clone())
                    .collect(),
                uses_dynamic_shared: kernel.uses_dynamic_shared,
            }
        };
        let origin = |name: &String| Some((name.clone(), proposal.origin(name)?.to_string()));
        Self {
            scenario: proposal.scenario.clone(),
            origins: proposal.guessed.iter().filter_map(origin).collect(),
            kernel_names: proposal.kernels.clone(),
            launches: proposal
                .scenario
                .kernel_indices()
                .into_iter()
                .map(kernel)
                .collect(),
            symbols: program
                .symbols
                .iter()
                .map(|symbol| (symbol.input.clone(), symbol.is_set))
                .collect(),
            account: proposal.account().join(" "),
            has_main: proposal.has_main,
            host_launches: proposal.host_launches,
            last_lines: last_lines(program.code.iter().map(|instruction| instruction.line)),
        }
    }

    /// Nothing of it is guessed. `lines` are those that have code.
    pub(super) fn of_program(scenario: &Scenario, lines: impl Iterator<Item = SourceLine>) -> Self {
        Self {
            scenario: scenario.clone(),
            has_main: true,
            last_lines: last_lines(lines),
            ..Self::default()
        }
    }

    pub fn proposed(&self) -> Proposed {
        let first = self.launches.first();
        Proposed {
            scenario: self.scenario.clone(),
            guessed: BTreeSet::from_iter(self.origins.keys().cloned()),
            kernel: first.map(|kernel| kernel.name.clone()),
            parameters: first
                .iter()
                .flat_map(|kernel| &kernel.parameters)
                .map(|input| input.name.clone())
                .collect(),
            is_current: true,
        }
    }
}
