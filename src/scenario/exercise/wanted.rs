//! What a right answer gives on the input that is being run, for the picture of what is wanted.

use super::{Case, Exercise};
use crate::figure::Picture;
use crate::figure::wanted::RightResults;
use crate::machine::Job;
use crate::scenario::{Expect, Scenario, data};

impl Scenario {
    /// Whether its launch or its input is already the case's.
    pub fn runs(&self, case: &Case) -> bool {
        Case::of(self) == Case::of(&self.with_case(case))
    }

    /// As [`Self::with_case`], but what it is checked against stays the same.
    pub fn on_case(mut self, case: &Case) -> Self {
        if self.runs(case) {
            return self;
        }
        let before = self.clone();
        for other in self.exercise.iter_mut().flat_map(|it| &mut it.cases) {
            other.complete(&before);
        }
        self.with_case(case)
    }

    pub fn pictures_what_is_wanted(&self) -> bool {
        self.is_checked() && self.pictured_outputs().next().is_some()
    }

    fn pictured_outputs(&self) -> impl Iterator<Item = &String> {
        self.pictures.iter().filter_map(|picture| match picture {
            Picture::Wanted(wanted) => Some(&wanted.output),
            _ => None,
        })
    }

    /// `job` is its own. Nothing if no picture needs them, or if they are not known for this input.
    pub async fn right_results(&self, job: &Job) -> Option<RightResults> {
        if !self.pictures_what_is_wanted() {
            return None;
        }
        let mut results = RightResults {
            tolerance: self.tolerance.unwrap_or(0.0),
            ..RightResults::default()
        };
        let expect = self.expected_here().await?;
        for name in self.pictured_outputs() {
            let ty = job.region(job.region_named(name)?)?.element;
            let values = expect.buffers.get(name)?.iter();
            let bits: Option<_> = values.map(|value| data::bits(value, ty).ok()).collect();
            results.buffers.insert(name.clone(), bits?);
        }
        Some(results)
    }

    async fn expected_here(&self) -> Option<Expect> {
        if self.expect.is_some() {
            return self.expect.clone();
        }
        let exercise = self.exercise.as_ref()?;
        let here = exercise.cases.iter().find(|case| self.runs(case));
        let case = Case {
            expect: here.and_then(|case| case.expect.clone()),
            ..Case::default()
        };
        let alone = Scenario {
            exercise: Some(Exercise {
                cases: vec![case],
                budget: None,
                ..exercise.clone()
            }),
            ..self.clone()
        };
        alone.solved().await.ok()?.cases.pop()?.expect
    }
}
