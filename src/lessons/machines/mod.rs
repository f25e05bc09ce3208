//! The chapter on scalarization, temporal SIMT and regrouping.

mod compaction;
mod latency_hiding;
mod memory_patterns;
mod scalar_lifetimes;
mod scalar_registers;
mod scalarization;
mod temporal_simt;

use super::question::Answer;
use super::{Knob, KnobKind, Lesson, Page, Settings, Show};
use crate::analysis::Rule;
use crate::diagnostic::Result;
use crate::figure::Panel;
use crate::figure::study::{self, Study, Subject};
use crate::scenario::Scenario;
use crate::trace::Trace;
use std::rc::Rc;

pub static LESSONS: &[&Lesson] = &[
    &scalarization::LESSON,
    &scalar_lifetimes::LESSON,
    &scalar_registers::LESSON,
    &temporal_simt::LESSON,
    &compaction::LESSON,
    &latency_hiding::LESSON,
    &memory_patterns::LESSON,
];

/// The study fills the stage. Its `lead` is for the reader who turns to the warp instead.
const STUDY: Page = Page {
    opens_on: Show::Study,
    lead: Panel::Lanes,
    ..Page::PLAIN
};
const OF_WARPS: Page = Page {
    lead: Panel::Block,
    ..STUDY
};

/// The knob that sets one of a study's settings.
const fn knob(setting: &study::Setting, default: &'static str) -> Knob {
    let kind = match setting.choices {
        [] => KnobKind::Number {
            least: setting.least as i64,
            most: setting.most as i64,
            unit: "",
        },
        choices => KnobKind::Choice(choices),
    };
    Knob::new(setting.id, setting.label, default, kind)
}

impl Scenario {
    /// With each of the study's settings that the lesson has a knob for.
    fn with_study(mut self, view: &str, knobs: &Settings) -> Result<Self> {
        let mut study = Study::default().with(study::VIEW.id, view);
        for (id, text) in &knobs.0 {
            study = match knobs.number(id) {
                0 => study.with(id, text),
                number => study.with(id, &number.to_string()),
            };
        }
        self.study = Some(study);
        Ok(self)
    }
}

/// An answer that is about the whole run.
fn measure(trace: &Rc<Trace>, of: fn(&Subject) -> Option<u64>) -> Option<Answer> {
    let value = of(&Subject::new(trace.outcome.job.clone()))?.into();
    Some(Answer {
        value,
        step: trace.end.steps,
        warp: None,
    })
}

/// Those that are declared in the kernel's body, by the lifetime rule.
fn scalar_variables(trace: &Rc<Trace>) -> Option<Answer> {
    measure(trace, |subject| {
        let mut variables = Vec::new();
        let parameters = &subject.sample.job.program.kernels[0].parameters;
        subject.analysis().ok()?.add_variables(&mut variables);
        variables.retain(|variable| {
            parameters
                .iter()
                .all(|given| given.span.end != variable.span.end)
        });
        Some(
            variables
                .iter()
                .filter(|variable| variable.marks[Rule::Lifetime as usize].is_none())
                .count() as u64,
        )
    })
}
