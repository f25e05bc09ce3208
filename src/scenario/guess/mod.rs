//! Filling in what a scenario leaves out, so that a bare kernel or a whole course file runs.
//!
//! `source` picks a kernel and gets it to compile. `plan` then tries launches, the file's own
//! first, until a `trial` run ends in time. `written` finds those of the file's launches that a GPU
//! would refuse.

mod buffers;
mod numbers;
mod plan;
mod shape;
mod source;
mod trial;
mod written;

use super::{Args, Scenario, arguments};
use crate::cuda::Unit;
use crate::diagnostic::Result;
use crate::ir::{Input, Program};
use crate::machine::{Dim3, Job};
use crate::words;
use serde_json::Value;
use std::collections::BTreeSet;
use std::rc::Rc;
use written::IllegalLaunches;

/// What else than an argument can be guessed. No parameter can have one of these names.
pub const GRID: &str = "grid size";
pub const BLOCK: &str = "block size";
pub const SHARED: &str = "shared bytes";
pub const TEMPLATE: &str = "template arguments";
/// Stands before the name of a macro.
pub const DEFINE: &str = "#define ";

/// A scenario that is ready to run, and what had to be filled in for that.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub scenario: Scenario,
    pub guessed: BTreeSet<String>,
    /// Those of `guessed` that were read from the file's host code.
    pub from_file: BTreeSet<String>,
    pub program: Rc<Program>,
    /// All that the source has.
    pub kernels: Vec<String>,
    pub has_main: bool,
    /// How many launches the host code has.
    pub host_launches: usize,
    /// Every size and whole number is the file's or the user's. Only the data was made up.
    has_true_sizes: bool,
    illegal: IllegalLaunches,
}

#[derive(Clone, Copy, PartialEq)]
enum GuessOrigin {
    File,
    Guess,
}

impl Proposal {
    /// How a setting came by its value, if not from the user.
    pub fn origin(&self, name: &str) -> Option<&'static str> {
        self.origin_of(name).map(|origin| match origin {
            GuessOrigin::File => "from the file",
            GuessOrigin::Guess => "guessed",
        })
    }

    fn origin_of(&self, name: &str) -> Option<GuessOrigin> {
        if !self.guessed.contains(name) {
            None
        } else if self.from_file.contains(name) {
            Some(GuessOrigin::File)
        } else {
            Some(GuessOrigin::Guess)
        }
    }

    fn listed(&self, origin: GuessOrigin) -> Option<String> {
        const MOST: usize = 8;
        let names = self
            .guessed
            .iter()
            .filter(|name| self.origin_of(name) == Some(origin));
        let shown = |name: &String| match name.strip_prefix(DEFINE) {
            None if name.contains(' ') => format!("the {name}"),
            define => format!("`{}`", define.unwrap_or(name)),
        };
        let mut shown: Vec<String> = names.map(shown).collect();
        if shown.len() > MOST + 1 {
            shown[MOST] = format!("{} more", shown.len() - MOST);
            shown.truncate(MOST + 1);
        }
        (!shown.is_empty()).then(|| words::list(shown, "and"))
    }

    /// What ran, and where its launch came from, in sentences.
    pub fn account(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some(illegal) = self.illegal_launches() {
            if !illegal.findings.is_empty() {
                sentences
                    .push("A GPU refuses a launch of the file. What ran here is legal.".into());
            }
            if let Some(line) = illegal.suspected.first() {
                sentences.push(format!("A GPU may refuse the launch on line {line}."));
            }
        }
        let runs_one = self.scenario.launches.is_empty();
        if runs_one && self.kernels.len() > 1 {
            let name = &self.program.kernels[0].name;
            sentences.push(format!("Of {} kernels, `{name}` runs.", self.kernels.len()));
        }
        if runs_one && self.host_launches > 1 {
            sentences.push(format!("The file has {} launches.", self.host_launches));
        }
        if let Some(names) = self.listed(GuessOrigin::File) {
            sentences.push(format!("The file gave {names}."));
        }
        if let Some(names) = self.listed(GuessOrigin::Guess) {
            sentences.push(format!("Warpscope guessed {names}."));
        }
        sentences
    }

    /// They are of no account where the user has described the launch.
    fn illegal_launches(&self) -> Option<&IllegalLaunches> {
        let is_given = |side: Option<Dim3>, name| side.is_some() && !self.guessed.contains(name);
        let is_described = self.guessed.is_empty()
            || is_given(self.scenario.grid, GRID)
            || is_given(self.scenario.block, BLOCK);
        (!is_described).then_some(&self.illegal)
    }

    pub fn job(&self) -> Result<Job> {
        let mut job = self.scenario.job(self.program.clone())?;
        if let Some(illegal) = self.illegal_launches() {
            job.found_before.clone_from(&illegal.findings);
        }
        Ok(job)
    }

    /// What to say beside each finding, so that nobody is blamed for a guess.
    pub fn caveat(&self) -> Option<String> {
        if self.has_true_sizes {
            return self.listed(GuessOrigin::Guess).map(|names| {
                format!("The sizes are your own: only the values in {names} were made up.")
            });
        }
        self.listed(GuessOrigin::Guess).map(|names| {
            format!("This may come from a guess, not from the code: check {names} first.")
        })
    }

    fn note(&mut self, name: &str, is_from_file: bool) {
        self.guessed.insert(name.into());
        if is_from_file {
            self.from_file.insert(name.into());
        }
    }
}

fn fits(name: &str, value: &Value, known: &[&Input]) -> bool {
    let is_right_kind = |input: &&Input| {
        input.name != name || input.is_buffer == (value.is_array() || value.is_object())
    };
    arguments::stray(name, value, known).is_none() && known.iter().all(is_right_kind)
}

impl Scenario {
    /// The opposite of [`Self::propose`].
    pub fn without_guesses(&self, guessed: &BTreeSet<String>) -> Self {
        let mut scenario = self.clone();
        scenario.args.retain(|name, _| !guessed.contains(name));
        scenario
            .defines
            .retain(|name, _| !guessed.contains(&format!("{DEFINE}{name}")));
        if guessed.contains(GRID) {
            scenario.grid = None;
        }
        if guessed.contains(BLOCK) {
            scenario.block = None;
        }
        if guessed.contains(SHARED) {
            scenario.shared_bytes = None;
        }
        if guessed.contains(TEMPLATE)
            && let Some(kernel) = &mut scenario.kernel
        {
            kernel.truncate(kernel.find('<').unwrap_or(kernel.len()));
        }
        scenario
    }

    /// With its gaps filled and repaired, for a caller that need not say what was guessed.
    pub fn proposed_job(&self) -> Result<Rc<Job>> {
        self.propose(true)?.job().map(Rc::new)
    }

    /// With `repair`, a kernel or an argument that no longer fits the source is replaced too.
    pub fn propose(&self, repair: bool) -> Result<Proposal> {
        let (unit, mut proposal) = self.compiled(repair)?;
        if self.launches.is_empty() {
            let program = &proposal.program;
            let scenario = &mut proposal.scenario;
            let known = arguments::inputs(&program.kernels[0], &program.symbols);
            scenario
                .args
                .retain(|name, value| !repair || fits(name, value, &known));
            plan::complete(&unit, &mut proposal);
        } else {
            proposal.complete_launches(&unit, repair)?;
        }
        Ok(proposal)
    }
}

impl Proposal {
    /// Each launch that lacks arguments is guessed as if it ran alone.
    fn complete_launches(&mut self, unit: &Unit, repair: bool) -> Result<()> {
        let program = self.program.clone();
        for (index, kernel) in self.scenario.kernel_indices().into_iter().enumerate() {
            let known = arguments::inputs(&program.kernels[kernel], &[]);
            self.scenario.launches[index]
                .args
                .retain(|name, value| !repair || fits(name, value, &known));
            let whole = &self.scenario;
            let launch = &self.scenario.launches[index];
            let buffer_of = |name: &str| {
                whole
                    .given(launch, name)
                    .and_then(|it| it["buffer"].as_str())
                    .unwrap_or(name)
                    .to_string()
            };
            let targets: Vec<String> = known.iter().map(|input| buffer_of(&input.name)).collect();
            // A buffer that was guessed for an earlier launch may have to grow for this one.
            let argument = |(input, target): (&&Input, &String)| {
                if input.is_buffer && self.guessed.contains(target) {
                    return None;
                }
                let value = whole.given(launch, target)?;
                Some((input.name.clone(), value.clone()))
            };
            let args: Args = known.iter().zip(&targets).filter_map(argument).collect();
            if args.len() == known.len() {
                continue;
            }
            let scenario = Scenario {
                kernel: launch.kernel.clone().or(whole.kernel.clone()),
                grid: Some(launch.grid.unwrap_or(whole.grid())),
                block: Some(launch.block.unwrap_or(whole.block())),
                shared_bytes: Some(launch.shared_bytes.or(whole.shared_bytes).unwrap_or(0)),
                args,
                launches: Vec::new(),
                ..whole.clone()
            };
            let mut alone = Proposal {
                program: scenario.compile(unit)?,
                scenario,
                guessed: BTreeSet::new(),
                ..self.clone()
            };
            plan::complete(unit, &mut alone);
            for name in &alone.guessed {
                let Some(value) = alone.scenario.args.remove(name) else {
                    continue;
                };
                let target = known
                    .iter()
                    .position(|input| input.name == *name)
                    .map_or(name, |index| &targets[index]);
                self.note(target, alone.from_file.contains(name));
                let length = value["length"].as_u64();
                let kept = self.scenario.args.entry(target.clone()).or_insert(value);
                if let Some(shorter) = kept.get_mut("length").filter(|kept| kept.as_u64() < length)
                {
                    *shorter = length.into();
                }
            }
        }
        Ok(())
    }
}
