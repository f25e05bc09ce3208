use super::{STUDY, knob, measure};
use crate::analysis::Liveness;
use crate::analysis::Rule;
use crate::figure::study::{self, Subject};
use crate::lessons::{Knob, Lesson, LessonText, Page, Question};
use crate::scenario::Scenario;
use crate::timing::rerun;
use serde_json::json;

pub static LESSON: Lesson = Lesson {
    id: "scalar-registers",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        knob(&study::LIVENESS, "warp"),
        Knob::choice(
            "example",
            "Kernel",
            &[("sides", "Two sides"), ("blend", "A loop")],
        ),
    ],
    pages: &[
        Page {
            sets: &[("example", "blend")],
            ..STUDY
        },
        Page {
            sets: &[("liveness", "thread")],
            question: Some(Question {
                ask: "On those registers, what does lane 1 store?",
                measure: |trace| measure(trace, first_wrong_value),
                because: "The one write to `b` also overwrote the `a` that the odd lanes were \
                    waiting to read.",
            }),
            ..STUDY
        },
        Page {
            knobs: &["liveness"],
            ..STUDY
        },
    ],
    build: |knobs| {
        let scenario = match knobs.text("example") {
            "sides" => Scenario::of_source(include_str!("sides.cu")).with_arg("n", json!(9)),
            _ => Scenario::of_source(include_str!("blend.cu"))
                .with_arg("a", json!(1))
                .with_arg("b", json!(3)),
        };
        scenario
            .with_arg("out", json!({"length": 32}))
            .with_study("registers", knobs)
    },
};

fn first_wrong_value(subject: &Subject) -> Option<u64> {
    let analysis = subject.analysis().ok()?;
    let program = analysis
        .allocate(Some(Rule::Lifetime), Liveness::Thread)
        .ok()?
        .program(&analysis.ssa);
    let wrong = rerun::first_difference(&subject.sample.job, program, study::SAMPLED_INSTRUCTIONS)?;
    if wrong.lane != 1 {
        return None;
    }
    wrong.is.parse().ok()
}
