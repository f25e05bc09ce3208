//! Two kernels or programs, or one before and after an edit: whether they give the same, which is
//! faster, and why.

mod numbers;
mod printed;
mod results;

pub use results::{Agreement, Likeness, Results, Standard};

use super::profile::Profiled;
use super::{Args, Scenario, arguments, guess};
use crate::diagnostic::Result;
use crate::ir::Input;
use crate::timing::profile::Contrast;
use crate::words;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub results: Agreement,
    pub speed: Contrast,
    /// That a run has findings, or that the GPU was never measured.
    pub warnings: Vec<String>,
}

impl Comparison {
    /// `names` stand in sentences as they are, so a kernel's has its backticks.
    pub async fn of(runs: [&Profiled; 2], names: [&str; 2], standard: Standard<'_>) -> Self {
        let profiles = runs.map(|run| &run.profile);
        let totals = profiles.map(|profile| &profile.total);
        let mut warnings = Vec::new();
        for (profile, name) in profiles.into_iter().zip(names) {
            if !profile.findings.is_empty() {
                let found = words::code_list(profile.findings.iter().map(String::as_str), "and");
                warnings.push(format!(
                    "{} has findings: {found}.",
                    words::capitalized(name)
                ));
            }
        }
        warnings.extend(profiles[0].note_on_gpu());
        if let Some(side) = profiles.iter().position(|profile| profile.is_cut_short) {
            let why = format!("{} was cut short", names[side]);
            return Self {
                results: Agreement::unknown(&why),
                speed: Contrast::undecided(totals, &why),
                warnings,
            };
        }
        Self {
            results: Agreement::of(runs.map(|run| &run.results), names, standard).await,
            speed: match profiles.map(|profile| profile.gpu) {
                [first, second] if first == second => Contrast::new(totals, names, first),
                _ => Contrast::undecided(totals, "they are for different GPUs"),
            },
            warnings,
        }
    }

    /// All that it has to say, in order.
    pub fn sentences(&self) -> Vec<&String> {
        let verdicts = [&self.results.sentence, &self.speed.sentence];
        let warnings = self.warnings.iter();
        warnings
            .chain(verdicts)
            .chain(&self.speed.reasons)
            .collect()
    }
}

impl Scenario {
    /// With the data and the launch of `first`, wherever it has none of its own. `first` is
    /// complete. What they do not share is still left to be guessed.
    pub fn on_input_of(&self, first: &Scenario) -> Result<Scenario> {
        if self.main || first.main || !self.launches.is_empty() || !first.launches.is_empty() {
            return Ok(self.clone());
        }
        let mut scenario = Scenario {
            args: Args::new(),
            ..self.clone()
        };
        let alone = scenario.propose(false)?;
        let is_in_file = |name| alone.from_file.contains(name);
        if !is_in_file(guess::GRID) && !is_in_file(guess::BLOCK) {
            scenario.grid = self.grid.or(Some(first.grid()));
            scenario.block = self.block.or(Some(first.block()));
        }
        let own = arguments::inputs(&alone.program.kernels[0], &alone.program.symbols);
        let program = first.compile(&first.parse()?)?;
        let theirs = arguments::inputs(&program.kernels[0], &program.symbols);
        for (index, input) in own.iter().enumerate() {
            let value = arguments::find(&self.args, &input.name)
                .or_else(|| arguments::find(&first.args, &counterpart(index, &own, &theirs)?.name));
            if let Some(value) = value {
                scenario.args.insert(input.name.clone(), value.clone());
            }
        }
        Ok(scenario)
    }
}

/// The parameter of the same name or, if it was only renamed, of the same place.
fn counterpart<'a>(index: usize, own: &[&Input], theirs: &[&'a Input]) -> Option<&'a Input> {
    let input = own[index];
    let is_renamed =
        |other: &&&Input| own.len() == theirs.len() && own.iter().all(|it| it.name != other.name);
    let namesake = theirs.iter().find(|other| other.name == input.name);
    let found = namesake.or(theirs.get(index).filter(is_renamed));
    found.copied().filter(|it| it.is_buffer == input.is_buffer)
}
