//! Grading submissions: one row for each file, whatever is in it.

use super::{Exercise, Standing, Verdict};
use crate::diagnostic::{Diagnostic, Result};
use crate::scenario::link::Link;
use crate::scenario::{Code, Scenario};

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

pub struct Grader {
    scenario: Scenario,
    exercise: Exercise,
}

impl Grader {
    pub async fn new(scenario: Scenario) -> Result<Self> {
        Ok(Self {
            exercise: scenario.solved().await?,
            scenario,
        })
    }

    /// `text` is a source, a scenario or a link, or why the file could not be read. The exercise
    /// supplies those of its own files that the submission lacks.
    pub async fn verdict(&self, text: Result<String>) -> Verdict {
        match text.and_then(code_in) {
            Ok(code) => {
                let starter = self.scenario.code();
                let code = code.completed_by(&starter);
                self.scenario.check(&self.exercise, &starter, &code).await
            }
            Err(error) => Verdict::refused(&self.exercise, Standing::Broken, &error.message),
        }
    }
}

fn code_in(text: String) -> Result<Code> {
    let code = match Link::from_text(&text) {
        Some(link) => link?.scenario.map(|scenario| scenario.code()),
        None => Some(Code::lone(&text)),
    };
    code.filter(|code| !code.source.trim().is_empty())
        .ok_or_else(|| Diagnostic::new("the file holds no kernel"))
}

/// The cells under [`COLUMNS`].
pub fn row(file: &str, verdict: &Verdict) -> Vec<String> {
    let Verdict(cases) = verdict;
    let mut findings: Vec<String> = Vec::new();
    for finding in cases.iter().flat_map(|case| &case.findings) {
        let told = format!("{} (line {})", finding.kind.name(), finding.lines[0]);
        if !findings.contains(&told) {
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
    let cycles: Option<u64> = cases.iter().map(|case| case.cycles).sum();
    vec![
        file.into(),
        verdict.standing().name().into(),
        verdict.passed().to_string(),
        cases.len().to_string(),
        first.unwrap_or_default(),
        findings.join("; "),
        cycles.map_or(String::new(), |cycles| cycles.to_string()),
    ]
}
