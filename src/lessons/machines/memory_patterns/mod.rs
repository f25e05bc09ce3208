use super::{STUDY, measure};
use crate::figure::Panel;
use crate::figure::study::Subject;
use crate::lessons::{Knob, Lesson, LessonText, Page, Question};
use crate::scenario::Scenario;
use serde_json::json;

const TURNS: Question = Question {
    ask: "How many turns does the read in the last line take?",
    measure: |trace| measure(trace, first_read),
    because: "Count the different words in the fullest bank. An odd distance between lanes gives \
        each a bank of its own.",
};

pub static LESSON: Lesson = Lesson {
    id: "memory-patterns",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::choice(
            "example",
            "Kernel",
            &[("global", "Global"), ("shared", "Shared"), ("tile", "Tile")],
        ),
        Knob::number("stride", "Stride", "1", 0, 32).needing("example", &["global", "shared"]),
        Knob::number("offset", "Offset", "0", 0, 8).needing("example", &["global"]),
        Knob::number("padding", "Padding", "0", 0, 8).needing("example", &["tile"]),
    ],
    pages: &[
        Page {
            knobs: &["offset"],
            lead: Panel::Memory,
            memory: &["in"],
            ..STUDY
        },
        Page {
            knobs: &["stride", "offset"],
            sets: &[("stride", "4"), ("offset", "0")],
            question: Some(Question {
                ask: "How many sectors does the read of `in` touch?",
                measure: |trace| measure(trace, first_read),
                because: "The wider the stride, the fewer lanes share a sector. From 8 on, each \
                    lane has its own.",
            }),
            lead: Panel::Memory,
            memory: &["in"],
            ..STUDY
        },
        Page {
            knobs: &["stride"],
            sets: &[("example", "shared"), ("stride", "2")],
            question: Some(TURNS),
            lead: Panel::Memory,
            memory: &["table"],
            ..STUDY
        },
        Page {
            knobs: &["padding"],
            sets: &[("example", "tile")],
            question: Some(TURNS),
            lead: Panel::Memory,
            memory: &["tile"],
            ..STUDY
        },
    ],
    build: |knobs| {
        let stride = knobs.number("stride");
        let offset = knobs.number("offset");
        let scenario = match knobs.text("example") {
            "global" => Scenario::of_source(include_str!("global.cu"))
                .with_define("OFFSET", offset)
                .with_arg(
                    "in",
                    json!({"length": 31 * stride + offset + 1, "random": [1, 9], "seed": 1}),
                ),
            "shared" => Scenario::of_source(include_str!("shared.cu")),
            _ => Scenario::of_source(include_str!("tile.cu"))
                .with_define("PADDING", knobs.number("padding")),
        };
        scenario
            .with_define("STRIDE", stride)
            .with_arg("out", json!({"length": 32}))
            .with_study("memory", knobs)
    },
};

fn first_read(subject: &Subject) -> Option<u64> {
    let program = &subject.sample.job.program;
    let accesses = &subject.sample.accesses.list;
    accesses
        .iter()
        .find(|access| program.at(access.pc).op.is_load())
        .map(|access| access.worst_cost)
}
