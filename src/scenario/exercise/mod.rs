//! Exercises: several inputs for one kernel or program, each with what it must give.

mod attempt;
mod budget;
mod check;
mod culprit;
pub mod grade;
mod tolerance;
mod wanted;

pub use budget::Measure;
pub use check::{CaseResult, Standing, Verdict};
pub use culprit::Culprit;
pub use tolerance::usual_tolerance;

use super::{Args, Code, Expect, Scenario};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::machine::Dim3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A misspelt key is refused here, since it would make a check that cannot fail.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exercise {
    pub cases: Vec<Case>,
    /// On each case, a kernel may spend this many times what the reference does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
    #[serde(skip_serializing_if = "Measure::is_cycles")]
    pub budget_in: Measure,
    /// The source of a right answer. Only the instructor's copy has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// The right answer's files, which take the place of the scenario's files of the same paths.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reference_files: BTreeMap<String, String>,
    /// What students start from, while the instructor's copy has another's code in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starter: Option<Code>,
    /// The buffers that must end as the reference leaves them. Without any, all do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<String>,
    /// A right answer that students may see. Without a `reference`, it is that too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// Students ask for them one at a time. Code stands between backticks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
}

/// What it leaves out, it takes from its scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub name: String,
    /// Left out of the students' copy.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Dim3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Dim3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Args::is_empty")]
    pub args: Args,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub argv: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    /// What the reference takes, and its busy slots in `doWork`. A run of it takes their place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference_cycles: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference_work: Option<u64>,
    /// Likewise, what it spends of a budget that is not in cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference_cost: Option<u64>,
}

impl Case {
    fn reference_in(&self, measure: Measure) -> Option<u64> {
        match measure {
            Measure::Cycles => self.reference_cycles,
            _ => self.reference_cost,
        }
    }

    /// The launch that a scenario has now, or its program's arguments and input.
    pub fn of(scenario: &Scenario) -> Self {
        if scenario.main {
            return Self {
                argv: Some(scenario.argv.clone()),
                stdin: Some(scenario.stdin.clone()),
                ..Self::default()
            };
        }
        let Scenario {
            shared_bytes, args, ..
        } = scenario.clone();
        Self {
            grid: Some(scenario.grid()),
            block: Some(scenario.block()),
            shared_bytes,
            args,
            ..Self::default()
        }
    }

    /// Fills in what it takes from its scenario.
    fn complete(&mut self, scenario: &Scenario) {
        let whole = Self::of(&scenario.with_case(self));
        self.grid = whole.grid;
        self.block = whole.block;
        self.shared_bytes = whole.shared_bytes;
        self.args = whole.args;
        self.argv = whole.argv;
        self.stdin = whole.stdin;
    }

    /// An input of the other kind would be ignored, and the case would not test what it seems to.
    fn check_keys(&self, is_program: bool) -> Result<()> {
        let name = &self.name;
        let has_shape = self.grid.is_some() || self.block.is_some() || self.shared_bytes.is_some();
        if is_program && (has_shape || !self.args.is_empty()) {
            bail!(
                None,
                "the case “{name}” describes a launch, but a whole program makes its own";
                "vary `argv` or `stdin` instead"
            );
        } else if !is_program && (self.argv.is_some() || self.stdin.is_some()) {
            bail!(
                None,
                "the case “{name}” has `argv` or `stdin`, but `main` is not run";
                "give the scenario `\"main\": true`"
            );
        }
        Ok(())
    }
}

impl Scenario {
    pub fn is_checked(&self) -> bool {
        self.exercise.is_some() || self.expect.is_some()
    }

    /// What a student writes.
    pub fn answer_noun(&self) -> &'static str {
        if self.main { "program" } else { "kernel" }
    }

    /// The code that students are given.
    pub fn starter(&self) -> Code {
        let set_aside = self.exercise.as_ref().and_then(|it| it.starter.clone());
        set_aside.unwrap_or_else(|| self.code())
    }

    /// It holds what the students must not see.
    pub fn is_private(&self) -> bool {
        self.exercise.as_ref().is_some_and(|exercise| {
            exercise.reference.is_some()
                || !exercise.reference_files.is_empty()
                || exercise.cases.iter().any(|case| case.private)
        })
    }

    /// It was made by [`Self::handout`], so it lacks the private cases.
    pub fn is_handout(&self) -> bool {
        !self.is_private()
            && self
                .exercise
                .iter()
                .flat_map(|exercise| &exercise.cases)
                .any(|case| case.reference_cycles.is_some())
    }

    /// With a case's launch in place of its own. Its own `expect` was for another input, and goes.
    pub fn with_case(&self, case: &Case) -> Self {
        let mut scenario = self.clone();
        if let (Some(exercise), Some(expect)) = (&mut scenario.exercise, scenario.expect.take()) {
            exercise.cases.insert(
                0,
                Case {
                    expect: Some(expect),
                    ..Case::of(self)
                },
            );
        }
        scenario.grid = case.grid.or(self.grid);
        scenario.block = case.block.or(self.block);
        scenario.shared_bytes = case.shared_bytes.or(self.shared_bytes);
        scenario.args.extend(case.args.clone());
        scenario.argv = case.argv.clone().unwrap_or(scenario.argv);
        scenario.stdin = case.stdin.clone().unwrap_or(scenario.stdin);
        scenario
    }

    /// An exercise that gives its inputs only in its cases opens on the first.
    pub fn with_some_input(mut self) -> Self {
        let has_input = if self.main {
            !self.argv.is_empty() || !self.stdin.is_empty() || self.expect.is_some()
        } else {
            !self.args.is_empty()
        };
        let Some(exercise) = self.exercise.as_mut().filter(|_| !has_input) else {
            return self;
        };
        let Some((first, others)) = exercise.cases.split_first_mut() else {
            return self;
        };
        // To a program, no input is an input too, so the other cases must not inherit the first's.
        for case in others.iter_mut().filter(|_| self.main) {
            case.argv.get_or_insert_default();
            case.stdin.get_or_insert_default();
        }
        let first = first.clone();
        self.with_case(&first)
    }

    /// Its cases, each whole, named, and with what the reference gives on it. Its own `expect` is the first.
    pub async fn solved(&self) -> Result<Exercise> {
        let mut exercise = self.exercise.clone().unwrap_or_default();
        let answer = self.answer_noun();
        if self.expect.is_some() {
            exercise.cases.insert(
                0,
                Case {
                    expect: self.expect.clone(),
                    ..Case::default()
                },
            );
        }
        if exercise.cases.is_empty() {
            bail!(
                None,
                "there is nothing to check a {answer} against";
                "give the scenario an `expect`, or an `exercise` with `cases`"
            );
        }
        if exercise.budget.is_some_and(|budget| budget <= 0.0) {
            bail!(
                None,
                "the `budget` is not above 0";
                "it is a ratio: 1.25 allows a quarter more than the reference takes"
            );
        }
        if exercise.reference.is_none() && !exercise.reference_files.is_empty() {
            bail!(
                None,
                "there are `reference_files`, but no `reference`";
                "give the right answer's main file too, even if it is the same as `source`"
            );
        }
        for (index, case) in exercise.cases.iter_mut().enumerate() {
            if case.name.is_empty() {
                case.name = format!("Input {}", index + 1);
            }
            case.check_keys(self.main)?;
            let mut scenario = self.with_case(case);
            case.complete(self);
            let name = case.name.clone();
            if let Some(right) = exercise.reference.as_ref().or(exercise.solution.as_ref()) {
                scenario.source = Some(right.clone());
                scenario.files.extend(exercise.reference_files.clone());
                let failed = |error: Diagnostic| Diagnostic {
                    span: None,
                    ..error.prefixed(&format!("the reference {answer} fails on “{name}”: "))
                };
                follow_reference(case, scenario, &exercise.outputs, exercise.budget_in)
                    .await
                    .map_err(failed)?;
            }
            if case.expect.is_none() {
                bail!(
                    None,
                    "the case “{name}” has no `expect`";
                    "give it one, or give the exercise a `reference` {answer}"
                );
            }
            if exercise.budget.is_some() && case.reference_in(exercise.budget_in).is_none() {
                bail!(
                    None,
                    "the `budget` has nothing to be a ratio to, in “{name}”";
                    "give the exercise a `reference` {answer}"
                );
            }
        }
        Ok(exercise)
    }

    /// The copy for students: without the reference and private cases, and open on a public one.
    pub async fn handout(&self) -> Result<Scenario> {
        let mut exercise = self.solved().await?;
        exercise.cases.retain(|case| !case.private);
        let Some(first) = exercise.cases.first().cloned() else {
            bail!(None, "every case is private"; "students need one input to try their answer on");
        };
        let starter = self.starter();
        if self.check(&exercise, &starter, &starter).await.standing() == Standing::Passed {
            bail!(
                None,
                "the {} that students would start from passes already", self.answer_noun();
                "edit it first: take out what they are to write"
            );
        }
        exercise.starter = None;
        exercise.reference = None;
        exercise.reference_files.clear();
        Ok(Scenario {
            exercise: Some(exercise),
            expect: None,
            ..self.clone()
        }
        .with_files(starter)
        .with_case(&first))
    }
}

async fn follow_reference(
    case: &mut Case,
    mut scenario: Scenario,
    outputs: &[String],
    measure: Measure,
) -> Result<()> {
    let (attempt, spent) = measure.attempt(&scenario).await?;
    let expect = attempt.as_expected(outputs)?;
    scenario.expect = Some(case.expect.get_or_insert(expect).clone());
    case.reference_cycles = Some(attempt.cycles());
    case.reference_work = attempt.work();
    case.reference_cost = (!measure.is_cycles()).then_some(spent);
    if let Some(mismatch) = attempt.mismatches(&scenario)?.first() {
        bail!(None, "{}", mismatch.message; "mend the reference, or the case");
    }
    Ok(())
}
