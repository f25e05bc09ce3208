use super::{OF_WARPS, knob, measure};
use crate::analysis::Rule;
use crate::figure::study::{self, Subject};
use crate::lessons::{Knob, Lesson, LessonText, Page, Question};
use crate::scenario::Scenario;
use crate::timing::regroup::{Regrouping, Scheme};

const SHIFTED: &str = "(tx + tx / 32) % 2 == 0";

pub static LESSON: Lesson = Lesson {
    id: "compaction",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::choice(
            "example",
            "Kernel",
            &[("split", "One branch"), ("twice", "Two in a loop")],
        ),
        Knob::condition(&[
            "tx % 2 == 0",
            SHIFTED,
            "tx % 3 == 0",
            "tx * tx % 7 < 2",
            "tx % 32 < tx / 4",
            "tx < 64",
        ])
        .needing("example", &["split"]),
        Knob::number("warps", "Warps", "4", 1, 8),
        Knob::number("cost", "Cost of a path", "8", 1, 32),
        knob(&study::WAIT_COST, "1"),
        knob(&study::MOVE_COST, "4"),
    ],
    pages: &[
        Page {
            knobs: &["condition", "warps"],
            sets: &[("condition", SHIFTED)],
            ..OF_WARPS
        },
        Page {
            knobs: &["condition", "warps"],
            sets: &[("condition", "tx % 2 == 0")],
            question: Some(Question {
                ask: "How many passes does compaction need?",
                measure: |trace| measure(trace, compacted_passes),
                because: "For each path, count the threads in its fullest column. Where all warps \
                    have the same gaps, nothing can slide.",
            }),
            ..OF_WARPS
        },
        Page {
            knobs: &["condition", "cost", "move_cost"],
            ..OF_WARPS
        },
        Page {
            knobs: &["cost", "wait_cost"],
            sets: &[("example", "twice"), ("wait_cost", "3")],
            ..OF_WARPS
        },
    ],
    build: |knobs| {
        let scenario = match knobs.text("example") {
            "split" => Scenario::worksheet(include_str!("split.cu"), 32)
                .with_code("tx % 2 == 0", knobs.text("condition")),
            _ => Scenario::worksheet(include_str!("twice.cu"), 32),
        };
        scenario
            .with_define("COST", knobs.number("cost"))
            .with_threads(32 * knobs.number("warps"))
            .with_study("regrouping", knobs)
    },
};

fn compacted_passes(subject: &Subject) -> Option<u64> {
    let regrouping = Regrouping::new(&subject.sample, subject.analysis().ok()?.by(Rule::Lifetime));
    Some(regrouping.tallies[Scheme::Compaction as usize].passes)
}
