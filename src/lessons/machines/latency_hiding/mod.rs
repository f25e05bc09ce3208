use super::{OF_WARPS, knob, measure};
use crate::figure::study::{self, Subject};
use crate::lessons::{Knob, Lesson, LessonText, Page, Question};
use crate::scenario::Scenario;
use crate::timing::latency::{MOST_WARPS, Timeline};
use serde_json::json;

pub static LESSON: Lesson = Lesson {
    id: "latency-hiding",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        knob(&study::WARPS, "1"),
        knob(&study::LATENCY, "40"),
        Knob::number("work", "Work between reads", "10", 2, 40),
    ],
    pages: &[
        Page {
            knobs: &["latency"],
            ..OF_WARPS
        },
        Page {
            knobs: &["resident", "work"],
            sets: &[("resident", "3"), ("latency", "60")],
            question: Some(Question {
                ask: "With a latency of 60 cycles, what is the fewest warps that never leave the \
                    scheduler idle?",
                measure: |trace| measure(trace, fewest_that_hide),
                because: "While one warp waits, the others' work must fill the whole latency. So \
                    divide that by the work, round up, and add one.",
            }),
            ..OF_WARPS
        },
        Page {
            knobs: &["resident", "latency", "work"],
            sets: &[("resident", "8"), ("latency", "120")],
            ..OF_WARPS
        },
    ],
    build: |knobs| {
        let threads = 32 * knobs.number("resident");
        Scenario::worksheet(include_str!("gather.cu"), 32)
            .with_define("WORK", knobs.number("work"))
            .with_threads(threads)
            .with_arg("out", json!({"length": threads}))
            .with_arg(
                "in",
                json!({"length": 3 * threads, "random": [1, 9], "seed": 1}),
            )
            .with_study("latency", knobs)
    },
};

fn fewest_that_hide(subject: &Subject) -> Option<u64> {
    (1..=MOST_WARPS)
        .find(|&warps| Timeline::new(&subject.sample, warps, 60).busy_percent() == 100)
        .map(|warps| warps as u64)
}
