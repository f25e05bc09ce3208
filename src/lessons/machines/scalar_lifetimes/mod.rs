use super::{STUDY, knob, scalar_variables};
use crate::figure::study;
use crate::lessons::{Knob, Lesson, LessonText, Page, Question};
use crate::scenario::Scenario;
use serde_json::json;

pub static LESSON: Lesson = Lesson {
    id: "scalar-lifetimes",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        knob(&study::RULE, "lifetime"),
        Knob::choice(
            "read",
            "i is read",
            &[("inside", "In the loop"), ("after", "After it too")],
        ),
    ],
    pages: &[
        Page {
            sets: &[("rule", "convergent")],
            watch: &["i", "sum"],
            ..STUDY
        },
        Page {
            knobs: &["rule"],
            watch: &["i", "sum"],
            question: Some(Question {
                ask: "By the lifetime rule, how many of `sum`, `i` and `term` are scalar?",
                measure: scalar_variables,
                because: "What is read after the loop stays vector, and so does all that depends \
                    on it.",
            }),
            ..STUDY
        },
        Page {
            knobs: &["read", "rule"],
            sets: &[("read", "after")],
            watch: &["i", "sum"],
            question: Some(Question {
                ask: "By the lifetime rule, how many of the three are scalar now?",
                measure: scalar_variables,
                because: "If `i` outlives the loop it is vector, by either rule, and `term` \
                    depends on it.",
            }),
            ..STUDY
        },
    ],
    build: |knobs| {
        let source = if knobs.text("read") == "inside" {
            include_str!("inside.cu")
        } else {
            include_str!("after.cu")
        };
        Scenario::of_source(source)
            .with_arg("out", json!({"length": 32}))
            .with_arg("step", json!(2))
            .with_study("scalars", knobs)
    },
};
