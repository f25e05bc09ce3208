//! Grading submissions: one row for each, whatever is in it.

use super::{Exercise, Standing, Verdict};
use crate::diagnostic::Result;
use crate::scenario::{Code, Scenario};
use rustc_hash::FxHashSet;

pub const COLUMNS: [&str; 7] = [
    "file",
    "result",
    "cases_passed",
    "cases",
    "first_difference",
    "findings",
    "cycles",
];

pub const HANDOUT_WARNING: &str =
    "This is the students' copy, which has no private inputs. Grade with your own copy.";

pub struct Submission {
    /// That of the file with the answer, or with its main part.
    pub name: String,
    /// Those of all the files that came with it.
    pub files: Vec<String>,
    /// Or why there is none.
    pub code: Result<Code>,
}

pub struct Grader {
    scenario: Scenario,
    exercise: Exercise,
}

impl Grader {
    pub async fn new(scenario: Scenario) -> Result<Self> {
        let scenario = scenario.with_fallback();
        Ok(Self {
            exercise: scenario.solved().await?,
            scenario,
        })
    }

    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The exercise supplies those of its own files that the code lacks.
    pub async fn verdict(&self, code: &Result<Code>) -> Verdict {
        match code {
            Ok(code) => {
                let starter = self.scenario.starter();
                let code = code.clone().completed_by(&starter);
                self.scenario.check(&self.exercise, &starter, &code).await
            }
            Err(error) => match &error.hint {
                Some(hint) => self.broken(&format!("{}: {hint}", error.message)),
                None => self.broken(&error.message),
            },
        }
    }

    pub fn broken(&self, why: &str) -> Verdict {
        Verdict::refused(&self.exercise, Standing::Broken, why)
    }
}

/// The cells under [`COLUMNS`].
pub fn row(file: &str, verdict: &Verdict) -> Vec<String> {
    let Verdict(cases) = verdict;
    let mut findings: Vec<String> = Vec::new();
    let mut seen = FxHashSet::default();
    for finding in cases.iter().flat_map(|case| &case.findings) {
        let told = format!("{} (line {})", finding.kind.name(), finding.lines[0]);
        if seen.insert(told.clone()) {
            findings.push(told);
        }
    }
    let first = cases.iter().find_map(|case| {
        let difference = case.difference.as_ref()?.replace('`', "");
        Some(if case.cycles.is_some() {
            format!("{}: {difference}", case.name)
        } else {
            difference
        })
    });
    let mut remarks = Vec::from_iter(first);
    remarks.extend(verdict.scheduler_note());
    let cycles: Option<u64> = cases.iter().map(|case| case.cycles).sum();
    vec![
        file.into(),
        verdict.standing().name().into(),
        verdict.passed().to_string(),
        cases.len().to_string(),
        remarks.join("; "),
        findings.join("; "),
        cycles.map_or(String::new(), |cycles| cycles.to_string()),
    ]
}
