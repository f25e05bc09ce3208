use super::records::{
    self, COST_A, COST_B, FLIPS, FULL, LAYOUT, PERCENT, QUEUES, RECORDS, SEED, ask_passes,
};
use super::{Knob, Lesson, LessonText, Page, Show};
use serde_json::json;

const RACE: Page = Page {
    knobs: &["threshold", "percent", "records", "cost_a", "flips"],
    compares: Some("version"),
    opens_on: Show::Race,
    ..FULL
};

pub static LESSON: Lesson = Lesson {
    id: "iteration-delaying",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob {
            default: "after",
            ..Knob::choice(
                "version",
                "In the editor",
                &[("before", "Before"), ("after", "After")],
            )
        },
        Knob::number("threshold", "Threshold", "16", 1, 32).needing("version", &["after"]),
        LAYOUT,
        QUEUES,
        Knob {
            default: "1024",
            ..RECORDS
        },
        Knob {
            default: "50",
            ..PERCENT
        },
        SEED,
        FLIPS,
        COST_A,
        COST_B,
    ],
    pages: &[
        Page {
            knobs: &["version", "percent", "records", "flips"],
            ..RACE
        },
        Page {
            knobs: &["threshold", "queues"],
            sets: &[
                ("layout", "typed"),
                ("queues", "ABAB,BAAB,BBAA,BABA"),
                ("threshold", "3"),
            ],
            question: ask_passes(
                "A runs only when enough lanes want it, or when all that are left do. In any other \
                 round B runs.",
            ),
            ..RACE
        },
        Page {
            sets: &[("cost_a", "8"), ("threshold", "8")],
            ..RACE
        },
    ],
    build: |knobs| {
        let (source, winner) = if knobs.text("version") == "before" {
            (include_str!("in_order.cu"), None)
        } else {
            (include_str!("delayed.cu"), Some("winner"))
        };
        let (scenario, _) = records::with_queues(source, winner, knobs)?;
        let lanes = scenario.block().count();
        Ok(scenario
            .with_define("THRESHOLD", knobs.number("threshold"))
            .with_arg("out", json!({"length": lanes})))
    },
};
