//! Exercises: several inputs for one kernel, each with what it must give.

mod check;
pub mod grade;

pub use check::{Standing, Verdict};

use super::{Args, Expect, Scenario, data, report};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::ir::Op;
use crate::machine::Dim3;
use crate::trace::Outcome;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A misspelt key is refused here, since it would make a check that cannot fail.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exercise {
    pub cases: Vec<Case>,
    /// On each case, a kernel may take this many times the reference's cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
    /// The source of a right answer. Only the instructor's copy has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// The right answer's files, which take the place of the scenario's files of the same paths.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reference_files: BTreeMap<String, String>,
    /// The buffers that must end as the reference leaves them. Without any, all do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<String>,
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
    pub expect: Option<Expect>,
    /// What the reference takes, and its busy slots in `doWork`. A run of it takes their place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference_cycles: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference_work: Option<u64>,
}

impl Case {
    /// The launch that a scenario has now.
    pub fn of(scenario: &Scenario) -> Self {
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
}

/// The busy slots of all `doWork` calls: the work that a kernel may rearrange, but not change.
fn work_done(outcome: &Outcome) -> u64 {
    let counted = outcome.job.program.code.iter().zip(&outcome.by_instruction);
    counted
        .filter(|(instruction, _)| matches!(instruction.op, Op::Work { .. }))
        .map(|(_, totals)| totals.busy_slots)
        .sum()
}

impl Scenario {
    pub fn is_checked(&self) -> bool {
        self.exercise.is_some() || self.expect.is_some()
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
        scenario
    }

    /// An exercise that gives its inputs only in its cases opens on the first.
    pub fn with_some_input(self) -> Self {
        let first = self
            .exercise
            .iter()
            .flat_map(|exercise| &exercise.cases)
            .next();
        match first {
            Some(case) if self.args.is_empty() => self.with_case(case),
            _ => self,
        }
    }

    /// Its cases, each whole, named, and with what the reference gives on it. Its own `expect` is the first.
    pub async fn solved(&self) -> Result<Exercise> {
        let mut exercise = self.exercise.clone().unwrap_or_default();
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
                "there is nothing to check a kernel against";
                "give the scenario an `expect`, or an `exercise` with `cases`"
            );
        }
        if exercise.budget.is_some_and(|budget| budget <= 0.0) {
            bail!(
                None,
                "the `budget` is not above 0";
                "it is a ratio: 1.25 allows a quarter more cycles than the reference takes"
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
            let mut scenario = self.with_case(case);
            let Case {
                grid,
                block,
                shared_bytes,
                args,
                ..
            } = Case::of(&scenario);
            case.grid = grid;
            case.block = block;
            case.shared_bytes = shared_bytes;
            case.args = args;
            if case.name.is_empty() {
                case.name = format!("Input {}", index + 1);
            }
            let name = case.name.clone();
            if exercise.reference.is_some() {
                scenario.source = exercise.reference.clone();
                scenario.files.extend(exercise.reference_files.clone());
                let failed = |error: Diagnostic| Diagnostic {
                    span: None,
                    ..error.prefixed(&format!("the reference kernel fails on “{name}”: "))
                };
                follow_reference(case, scenario, &exercise.outputs)
                    .await
                    .map_err(failed)?;
            }
            if case.expect.is_none() {
                bail!(
                    None,
                    "the case “{name}” has no `expect`";
                    "give it one, or give the exercise a `reference` kernel"
                );
            }
            if exercise.budget.is_some() && case.reference_cycles.is_none() {
                bail!(
                    None,
                    "the `budget` has nothing to be a ratio to, in “{name}”";
                    "give the exercise a `reference` kernel"
                );
            }
        }
        Ok(exercise)
    }

    /// The copy for students: without the reference and the private cases, and open on a public one.
    pub async fn handout(&self) -> Result<Scenario> {
        let mut exercise = self.solved().await?;
        exercise.cases.retain(|case| !case.private);
        let Some(first) = exercise.cases.first().cloned() else {
            bail!(None, "every case is private"; "students need one input to try their kernel on");
        };
        if self
            .check(&exercise, &self.code(), &self.code())
            .await
            .standing()
            == Standing::Passed
        {
            bail!(
                None,
                "the kernel that students would start from passes already";
                "edit it first: take out what they are to write"
            );
        }
        exercise.reference = None;
        exercise.reference_files.clear();
        Ok(Scenario {
            exercise: Some(exercise),
            expect: None,
            ..self.clone()
        }
        .with_case(&first))
    }
}

async fn follow_reference(
    case: &mut Case,
    mut scenario: Scenario,
    outputs: &[String],
) -> Result<()> {
    let outcome = scenario.outcome().await?;
    let mut expect = Expect {
        printed: Some(outcome.journal.printed.clone()).filter(|text| !text.is_empty()),
        ..Expect::default()
    };
    let names: Vec<&String> = if outputs.is_empty() {
        report::buffers(&outcome)
            .map(|(_, buffer)| &buffer.name)
            .collect()
    } else {
        outputs.iter().collect()
    };
    for name in names {
        let (index, region) = report::buffer_named(&outcome, name)?;
        expect.buffers.insert(
            name.clone(),
            data::numbers(&outcome.memory, index, region)
                .map(|(ty, bits)| data::to_json(bits, ty))
                .collect(),
        );
    }
    scenario.expect = Some(case.expect.get_or_insert(expect).clone());
    case.reference_cycles = Some(outcome.totals.cycles);
    case.reference_work = Some(work_done(&outcome));
    if let Some(mismatch) = report::mismatches(&scenario, &outcome)?.first() {
        bail!(None, "{}", mismatch.message; "mend the reference, or the case");
    }
    Ok(())
}
