use super::{OF_WARPS, measure};
use crate::analysis::Rule;
use crate::figure::study::Subject;
use crate::lessons::{Knob, Lesson, LessonText, Page, Question};
use crate::scenario::Scenario;
use crate::timing::designs::{self, Design};
use serde_json::json;

const MIX: &[&str] = &["scalar_steps", "vector_steps", "warps"];

pub static LESSON: Lesson = Lesson {
    id: "temporal-simt",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::choice(
            "example",
            "Kernel",
            &[("worksheet", "One branch"), ("mix", "Mix")],
        ),
        Knob::number("warps", "Warps", "8", 1, 32),
        Knob::condition(&[
            "tx % 2 == 0",
            "tx % 8 == 0",
            "tx % 8 != 0",
            "tx % 32 < 16",
            "blockIdx.x == 0",
        ])
        .needing("example", &["worksheet"]),
        Knob::number("scalar_steps", "Scalar steps", "1", 0, 12).needing("example", &["mix"]),
        Knob::number("vector_steps", "Vector steps", "1", 0, 12).needing("example", &["mix"]),
    ],
    pages: &[
        Page {
            knobs: &["condition"],
            ..OF_WARPS
        },
        Page {
            knobs: &["warps"],
            sets: &[("warps", "1"), ("condition", "tx % 2 == 0")],
            question: Some(Question {
                ask: "How many cycles does the temporal machine take?",
                measure: |trace| measure(trace, temporal_cycles),
                because: "A warp's threads go through one ALU, one by one. It takes eight warps to \
                    keep all eight ALUs busy.",
            }),
            ..OF_WARPS
        },
        Page {
            knobs: MIX,
            sets: &[
                ("example", "mix"),
                ("scalar_steps", "6"),
                ("vector_steps", "0"),
            ],
            ..OF_WARPS
        },
        Page {
            knobs: MIX,
            sets: &[
                ("example", "mix"),
                ("scalar_steps", "2"),
                ("vector_steps", "2"),
            ],
            ..OF_WARPS
        },
    ],
    build: |knobs| {
        let threads = 32 * knobs.number("warps");
        let scenario = match knobs.text("example") {
            "worksheet" => Scenario::worksheet(include_str!("../../branch_cost/worksheet.cu"), 32)
                .with_code("tx % 2 == 0", knobs.text("condition")),
            _ => Scenario::of_source(include_str!("mix.cu"))
                .with_define("SCALAR_STEPS", knobs.number("scalar_steps"))
                .with_define("VECTOR_STEPS", knobs.number("vector_steps"))
                .with_arg("out", json!({"length": threads}))
                .with_arg("seed", json!(7)),
        };
        scenario.with_threads(threads).with_study("machines", knobs)
    },
};

fn temporal_cycles(subject: &Subject) -> Option<u64> {
    Some(
        designs::time(
            Design::Temporal,
            &subject.sample,
            subject.analysis().ok()?,
            Rule::Lifetime,
            0..0,
        )
        .cycles,
    )
}
