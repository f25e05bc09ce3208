use super::{STUDY, scalar_variables};
use crate::lessons::{Knob, Lesson, LessonText, Page, Question};
use crate::scenario::Scenario;
use serde_json::json;

pub static LESSON: Lesson = Lesson {
    id: "scalarization",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[Knob::choice(
        "example",
        "Kernel",
        &[
            ("index", "Index"),
            ("spread", "Relay"),
            ("memory", "Memory"),
        ],
    )],
    pages: &[
        STUDY,
        Page {
            sets: &[("example", "spread")],
            question: Some(Question {
                ask: "How many of the variables in the kernel's body stay scalar?",
                measure: scalar_variables,
                because: "A variable is vector if `threadIdx` can reach it, by however long a \
                    chain. Point at one to see its chain.",
            }),
            ..STUDY
        },
        Page {
            sets: &[("example", "memory")],
            question: Some(Question {
                ask: "How many of the variables in the kernel's body are scalar?",
                measure: scalar_variables,
                because: "Only a load from one global address is, with what is computed from such \
                    values alone.",
            }),
            ..STUDY
        },
    ],
    build: |knobs| {
        let scenario = match knobs.text("example") {
            "index" => Scenario::of_source(include_str!("index.cu")).with_arg("by", json!(1.5)),
            "spread" => Scenario::of_source(include_str!("spread.cu")).with_arg("n", json!(4)),
            _ => Scenario::of_source(include_str!("memory.cu"))
                .with_arg("in", json!({"length": 32, "random": [1, 9], "seed": 1})),
        };
        scenario
            .with_arg("out", json!({"length": 33}))
            .with_study("scalars", knobs)
    },
};
