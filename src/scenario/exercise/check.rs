//! Checking one answer against an exercise. Only its code is the student's: the launch or the
//! input, the data, the cost model and the step limit are the exercise's.

use super::budget::{Spending, allowance};
use super::{Case, Culprit, Exercise};
use crate::cuda::highlight::{self, Style};
use crate::diagnostic::Diagnostic;
use crate::machine::{Finding, FindingKind, WarpId};
use crate::scenario::report::MismatchKind;
use crate::scenario::{Code, Scenario, is_source};
use crate::words::{count, grouped};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    Passed,
    Failed,
    /// It fails only in ways that may be valid on a current GPU.
    Review,
    /// It could not be read or compiled.
    Broken,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Review => "review",
            Self::Broken => "broken",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CaseResult {
    pub name: String,
    pub standing: Standing,
    /// The first, if there is one.
    pub difference: Option<String>,
    /// Nothing is wrong but that it misses the budget.
    pub is_only_costly: bool,
    /// Who wrote the wrong element, if the difference is one.
    pub culprit: Option<Culprit>,
    pub findings: Vec<Finding>,
    /// That the independent scheduler was tried.
    pub scheduler_note: Option<String>,
    /// The first of them that the case does not expect, and whether that is the difference.
    unexpected: Option<(usize, bool)>,
    pub cycles: Option<u64>,
    pub spending: Option<Spending>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict(pub Vec<CaseResult>);

impl Verdict {
    /// Every case ends so, without a run.
    pub(super) fn refused(exercise: &Exercise, standing: Standing, why: &str) -> Self {
        Self(
            exercise
                .cases
                .iter()
                .map(|case| CaseResult::refused(case, standing, why.into()))
                .collect(),
        )
    }

    pub fn passed(&self) -> usize {
        self.0
            .iter()
            .filter(|case| case.standing == Standing::Passed)
            .count()
    }

    pub fn scheduler_note(&self) -> Option<String> {
        self.0.iter().find_map(|case| case.scheduler_note.clone())
    }

    pub fn standing(&self) -> Standing {
        let found = |standing: &Standing| self.0.iter().any(|case| case.standing == *standing);
        [Standing::Broken, Standing::Failed, Standing::Review]
            .into_iter()
            .find(found)
            .unwrap_or(Standing::Passed)
    }
}

impl CaseResult {
    /// The difference, with the thread that made it.
    pub fn explained(&self) -> Option<String> {
        let difference = self.difference.as_ref()?;
        Some(match &self.culprit {
            Some(culprit) => format!("{difference}. {}", culprit.sentence()),
            None => difference.clone(),
        })
    }

    /// The warp and the tick of the wrong write, or else of the fault.
    pub fn place(&self) -> Option<(WarpId, u64)> {
        match self.culprit {
            Some(Culprit::Thread { warp, tick, .. }) => Some((warp, tick)),
            _ => self.fault().map(|found| (found.warp, found.tick)),
        }
    }

    /// The first finding that counts against the answer.
    pub fn fault(&self) -> Option<&Finding> {
        self.findings.get(self.unexpected?.0)
    }

    /// That finding in words, unless it is the difference.
    pub fn further_fault(&self) -> Option<String> {
        let (index, is_difference) = self.unexpected?;
        (!is_difference).then(|| told(&self.findings[index]))
    }

    fn refused(case: &Case, standing: Standing, why: String) -> Self {
        Self {
            name: case.name.clone(),
            standing,
            difference: Some(why),
            is_only_costly: false,
            culprit: None,
            findings: Vec::new(),
            scheduler_note: None,
            unexpected: None,
            cycles: None,
            spending: None,
        }
    }
}

impl Scenario {
    /// `exercise` is what [`Self::solved`] gave. `starter` is the code that the student was given.
    pub async fn check(&self, exercise: &Exercise, starter: &Code, code: &Code) -> Verdict {
        let work =
            |code: &Code| Vec::from_iter(code.texts().flat_map(|it| definitions_of_work(it)));
        if work(code) != work(starter) {
            return Verdict::refused(
                exercise,
                Standing::Failed,
                "`doWork` is not the exercise's own: it may be called, but not defined or changed",
            );
        }
        let mut code = code.clone();
        if self.main {
            let data = starter.files.clone().into_iter();
            code.files.extend(data.filter(|(path, _)| !is_source(path)));
        }
        let mut results = Vec::new();
        for case in &exercise.cases {
            let mut scenario = self.with_case(case).with_files(code.clone());
            scenario.expect = case.expect.clone();
            // The page goes on with a kernel that was renamed, so the grade must too.
            if !scenario.main && scenario.is_kernel_renamed() {
                scenario.kernel = None;
            }
            let placed = |error: Diagnostic| {
                let line = error
                    .span
                    .zip(scenario.sources().ok())
                    .map(|(span, sources)| format!("line {}: ", sources.line_of(span.start)));
                CaseResult::refused(
                    case,
                    Standing::Broken,
                    line.unwrap_or_default() + &error.message,
                )
            };
            results.push(
                try_case(&scenario, case, exercise)
                    .await
                    .unwrap_or_else(placed),
            );
        }
        Verdict(results)
    }

    /// The source has one kernel, and it is not the one that is named.
    fn is_kernel_renamed(&self) -> bool {
        let named = self
            .kernel
            .as_deref()
            .and_then(|kernel| kernel.split('<').next()?.rsplit(':').next());
        let is_other = |named: &str| Some(self.parse().ok()?.only_kernel().ok()? != named.trim());
        named.and_then(is_other).unwrap_or(false)
    }
}

async fn try_case(
    scenario: &Scenario,
    case: &Case,
    exercise: &Exercise,
) -> crate::diagnostic::Result<CaseResult> {
    let measure = exercise.budget_in;
    let (attempt, spent) = measure.attempt(scenario).await?;
    let budget = exercise.budget.zip(case.reference_in(measure));
    let spending = Spending {
        measure,
        gpu: scenario.gpu(),
        spent,
        allowed: budget.map(|(ratio, reference)| allowance(ratio, reference)),
    };
    let skipped = case
        .reference_work
        .zip(attempt.work())
        .filter(|(needed, work)| work != needed)
        .map(|(needed, work)| {
            format!(
                "its threads spend {} in `doWork`, but the job takes {}",
                count(work, "slot"),
                grouped(needed)
            )
        });
    let mismatches = attempt.mismatches(scenario)?;
    let findings = attempt.findings();
    let unexpected = mismatches
        .iter()
        .enumerate()
        .find_map(|(place, it)| match it.kind {
            MismatchKind::UnexpectedFinding(index) => Some((index, place == 0)),
            _ => None,
        });
    let mismatch = mismatches.into_iter().next();
    let culprit = attempt.culprit(mismatch.as_ref()).await;
    let missed = mismatch.map(|mismatch| match mismatch.kind {
        MismatchKind::UnexpectedFinding(index) => told(&findings[index]),
        _ => mismatch.message,
    });
    // The values of a run that never ended say nothing.
    let is_stop = |found: &&Finding| found.kind == FindingKind::StepLimit;
    let stopped = findings.iter().find(is_stop).filter(|_| missed.is_some());
    let culprit = culprit.filter(|_| stopped.is_none());
    let wrong = stopped.map(told).or(missed).or(skipped);
    let is_only_costly = wrong.is_none() && spending.excess().is_some();
    let difference = wrong.or(spending.excess());
    let standing = match difference {
        None => Standing::Passed,
        Some(_) if !findings.is_empty() && findings.iter().all(|finding| finding.may_be_valid) => {
            Standing::Review
        }
        Some(_) => Standing::Failed,
    };
    Ok(CaseResult {
        name: case.name.clone(),
        standing,
        difference,
        is_only_costly,
        culprit,
        findings,
        scheduler_note: attempt.scheduler_note(),
        unexpected,
        cycles: Some(attempt.cycles()),
        spending: Some(spending),
    })
}

/// A student reads the name that the page gives a finding.
fn told(finding: &Finding) -> String {
    format!("{}, on line {}", finding.kind.title(), finding.lines[0])
}

/// Each macro or function of that name, without comments and spaces.
fn definitions_of_work(source: &str) -> Vec<String> {
    let code = |runs: Vec<(Style, String)>| -> String {
        runs.iter()
            .filter(|run| run.0 != Style::Comment)
            .flat_map(|run| run.1.split_whitespace())
            .collect()
    };
    let lines: Vec<String> = highlight::lines(source).into_iter().map(code).collect();
    let is_macro =
        |line: &&String| line.starts_with("#definedoWork") || line.starts_with("#undefdoWork");
    let text = lines.concat();
    let function = |(start, name): (usize, &str)| {
        let body = start + name.len() + group_length(&text[start + name.len()..], b'(', b')')?;
        Some(text[start..body + group_length(&text[body..], b'{', b'}')?].to_string())
    };
    // A source cannot hold many honest definitions, and each look may read to its end.
    let functions = text.match_indices("doWork").take(1000).filter_map(function);
    lines
        .iter()
        .filter(is_macro)
        .cloned()
        .chain(functions)
        .collect()
}

/// Of the brackets that a text starts with, and all between them.
fn group_length(text: &str, open: u8, close: u8) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    };
    text.bytes()
        .position(closes)
        .filter(|&end| end > 0)
        .map(|end| end + 1)
}
