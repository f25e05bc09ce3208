//! Getting a source to compile: which kernel, with which template arguments, and what its headers would define.

use super::written::IllegalLaunches;
use super::{DEFINE, Proposal, TEMPLATE};
use crate::cuda::Unit;
use crate::cuda::{Missing, likely_value};
use crate::diagnostic::{Diagnostic, ErrorKind, Limit, Result};
use crate::ir::Program;
use crate::scenario::Scenario;
use crate::words;
use serde_json::Value;
use std::collections::BTreeSet;
use std::rc::Rc;

const MOST_DEFINES: usize = 16;
/// How many kernels are tried, when none is named.
const MOST_KERNELS: usize = 12;

/// What a name from a header may stand for. A word in small letters is as likely a slip, and stays an error.
fn stand_in(Missing { name, is_type }: Missing) -> Option<Value> {
    match name {
        "FIXME" | "TODO" => None,
        _ if is_type => Some("float".into()),
        _ => (!name.contains(|letter: char| letter.is_ascii_lowercase()))
            .then(|| likely_value(name, 16).into()),
    }
}

/// Such a source can take long to refuse, so its other kernels and instances are not tried.
fn exhausts_compiler(error: &Diagnostic) -> bool {
    matches!(
        error.kind,
        ErrorKind::Limit(
            Limit::Tokens
                | Limit::Nesting
                | Limit::Instructions
                | Limit::Structs
                | Limit::Fields
                | Limit::Temporaries
        )
    )
}

impl Scenario {
    /// Defines each name that `attempt` lacks, until it works. If it never does, the last is asked for.
    fn defining<T>(&mut self, mut attempt: impl FnMut(&Scenario) -> Result<T>) -> Result<T> {
        let before = self.defines.len();
        let mut last = None;
        loop {
            let error = match attempt(self) {
                Ok(done) => return Ok(done),
                Err(error) => error,
            };
            let missing = Missing::of(&error).filter(|it| !self.defines.contains_key(it.name));
            match missing.and_then(|it| Some((it.name, stand_in(it)?))) {
                Some((name, value)) if self.defines.len() < before + MOST_DEFINES => {
                    self.defines.insert(name.into(), value);
                }
                _ if error.kind == ErrorKind::Unsupported => return Err(error),
                _ if missing.is_some() => return Err(error),
                _ => return Err(last.unwrap_or(error)),
            }
            last = Some(error);
        }
    }

    /// The file as it stands, or with the names defined that it stops itself without.
    fn parsed(&mut self) -> Result<Unit> {
        self.defining(Scenario::parse)
    }

    pub(super) fn compiled(&self, repair: bool) -> Result<(Unit, Proposal)> {
        let mut start = self.clone();
        let unit = start.parsed()?;
        let kernels = unit.kernel_names();
        let named = self
            .kernel
            .as_deref()
            .and_then(|kernel| kernel.split('<').next())
            .map(str::trim);
        let is_known = |name: &str| {
            kernels
                .iter()
                .any(|kernel| Some(kernel.as_str()) == name.rsplit(':').next())
        };
        let mut choices = vec![self.kernel.clone()];
        if self.launches.is_empty() && named.is_none_or(|name| repair && !is_known(name)) {
            choices = likeliest_first(&unit, &kernels, &self.given_names());
        }
        let mut first_error = None;
        for choice in choices {
            let mut scenario = Scenario {
                kernel: choice,
                ..start.clone()
            };
            let mut reparsed = None;
            let compiled = scenario.defining(|scenario| {
                reparsed = (scenario.defines != start.defines)
                    .then(|| scenario.parse())
                    .transpose()?;
                scenario.instantiated(reparsed.as_ref().unwrap_or(&unit))
            });
            match compiled {
                Ok((instance, program)) => {
                    let unit = reparsed.unwrap_or(unit);

                    let defined: Vec<String> = scenario
                        .defines
                        .keys()
                        .filter(|name| !self.defines.contains_key(*name))
                        .cloned()
                        .collect();
                    let mut proposal = Proposal {
                        scenario,
                        illegal: IllegalLaunches::of(&unit, &program),
                        guessed: BTreeSet::new(),
                        from_file: BTreeSet::new(),
                        program,
                        kernels,
                        has_main: unit.has_main(),
                        host_launches: unit.host_launches().len(),
                        has_true_sizes: false,
                    };
                    for name in defined {
                        proposal.note(&format!("{DEFINE}{name}"), false);
                    }
                    if let Some(instance) = instance {
                        proposal.note(TEMPLATE, is_launched(&unit, &instance, &self.given_names()));
                        proposal.scenario.kernel = Some(instance);
                    }
                    return Ok((unit, proposal));
                }
                Err(error) if exhausts_compiler(&error) => return Err(error),
                Err(error) => {
                    first_error.get_or_insert(error);
                }
            }
        }
        Err(first_error.unwrap_or_else(|| Diagnostic::new("the source has no kernel")))
    }

    /// The program, and the kernel's name with the template arguments that had to be added.
    fn instantiated(&self, unit: &Unit) -> Result<(Option<String>, Rc<Program>)> {
        let name = if self.launches.is_empty() {
            self.kernel.as_deref().or_else(|| unit.only_kernel().ok())
        } else {
            None
        };
        let instances = name
            .map(|name| unit.instances(name, &self.given_names()))
            .filter(|all| Some(&*all[0]) != name);
        let Some(instances) = instances else {
            return Ok((None, self.compile(unit)?));
        };
        let mut compiled = Err(Diagnostic::new(""));
        for instance in instances {
            compiled = unit
                .compile(&[&instance], &self.given_names())
                .map(|program| (Some(instance), Rc::new(program)));
            if compiled.as_ref().err().is_none_or(exhausts_compiler) {
                break;
            }
        }
        compiled
    }

    /// Compiles each kernel by itself. Gives its name, and the names that had to be defined for it.
    #[cfg(feature = "cli")]
    pub fn check_kernels(&self) -> Vec<Result<(String, Vec<String>)>> {
        const MOST_ERRORS: usize = 20;
        let mut scenario = self.clone();
        let mut unit = match scenario.parsed() {
            Ok(unit) => unit,
            Err(error) => return vec![Err(error)],
        };
        let mut results: Vec<_> = unit
            .unread_kernels()
            .into_iter()
            .take(MOST_ERRORS)
            .map(Err)
            .collect();
        let mut noted = self.defines.clone();
        let mut errors = 0;
        for name in unit.kernel_names() {
            let mut trying = scenario.clone();
            let mut reparsed = None;
            let checked = trying.defining(|trying| {
                reparsed = (trying.defines != scenario.defines)
                    .then(|| trying.parse())
                    .transpose()?;
                reparsed.as_ref().unwrap_or(&unit).check(&name)
            });
            if let Err(error) = checked {
                errors += if exhausts_compiler(&error) {
                    MOST_ERRORS
                } else {
                    1
                };
                results.push(Err(error));
            } else {
                let mut added = Vec::new();
                for (define, value) in &trying.defines {
                    if !noted.contains_key(define) {
                        let value = value
                            .as_str()
                            .map_or_else(|| value.to_string(), String::from);
                        added.push(format!("{define}={value}"));
                    }
                }
                results.push(Ok((name, added)));
                noted = trying.defines.clone();
                scenario = trying;
                if let Some(reparsed) = reparsed {
                    unit = reparsed;
                }
            }
            if errors >= MOST_ERRORS {
                break;
            }
        }
        results
    }
}

/// Whether the host's launch spells out these very template arguments.
fn is_launched(unit: &Unit, instance: &str, given: &[&str]) -> bool {
    let name = instance.split('<').next().unwrap_or(instance);
    unit.launch_of(name, given).is_some_and(|launch| {
        let written = words::commas((0..).map_while(|index| launch.template_argument(index)));
        instance == format!("{name}<{written}>")
    })
}

/// Kernels that take the arguments given come first, then those that the host launches, and a warm-up last.
fn likeliest_first(unit: &Unit, kernels: &[String], given: &[&str]) -> Vec<Option<String>> {
    if kernels.len() < 2 {
        return vec![None];
    }
    let launched = unit.launched();
    let rank = |name: &String| {
        let is_chore = ["warm", "init", "setup", "empty", "dummy"]
            .iter()
            .any(|part| name.to_ascii_lowercase().contains(part));
        (!unit.takes(name, given), !launched.contains(name), is_chore)
    };
    let mut ranked: Vec<&String> = kernels.iter().take(256).collect();
    ranked.sort_by_cached_key(|name| rank(name));
    ranked
        .into_iter()
        .map(|name| Some(name.clone()))
        .take(MOST_KERNELS)
        .collect()
}
