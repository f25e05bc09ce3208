use super::{Knob, Lesson, LessonText, Page, Question, question};
use crate::figure::Panel;
use crate::scenario::Scenario;

pub static LESSON: Lesson = Lesson {
    id: "branch-cost",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::lanes("8"),
        Knob::number("cost_a", "Cost of A", "1", 0, 12),
        Knob::number("cost_b", "Cost of B", "2", 0, 12),
        Knob::condition(&[
            "tx % 2 == 0",
            "tx < 2",
            "tx == 0",
            "tx % 4 != 0",
            "blockIdx.x == 0",
            "tx >= 32",
        ]),
    ],
    pages: &[
        Page {
            watch: &["tx"],
            question: Some(Question {
                ask: "How many cycles pass until all the threads are done?",
                measure: question::cycles,
                because: "The warp runs one side at a time, while the lanes of the other sit \
                    idle. Count the table's rows, and then its hatched cells.",
            }),
            is_done_when_seen: true,
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["cost_a", "cost_b"],
            sets: &[("cost_a", "3"), ("cost_b", "4")],
            watch: &["tx"],
            question: Some(Question {
                ask: "How many cycles does the warp take?",
                measure: question::cycles,
                because: "The sides run one after the other, so their costs add up.",
            }),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["condition", "cost_a", "cost_b"],
            sets: &[("condition", "tx < 2"), ("cost_a", "4"), ("cost_b", "1")],
            watch: &["tx"],
            question: Some(Question {
                ask: "How many slots are idle?",
                measure: question::idle_slots,
                because: "For each side, multiply its cycles by the lanes that wait. The hatched \
                    cells are those slots.",
            }),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["condition", "cost_a", "cost_b"],
            sets: &[
                ("condition", "blockIdx.x == 0"),
                ("cost_a", "3"),
                ("cost_b", "4"),
            ],
            watch: &["tx"],
            question: Some(Question {
                ask: "How many cycles does the warp take now?",
                measure: question::cycles,
                because: "A warp pays only for the sides that at least one of its lanes takes.",
            }),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["lanes", "condition", "cost_a", "cost_b"],
            sets: &[
                ("lanes", "32"),
                ("condition", "tx % 2 == 0"),
                ("cost_a", "1"),
                ("cost_b", "2"),
            ],
            watch: &["tx"],
            question: Some(Question {
                ask: "How many cycles does the wider warp take?",
                measure: question::cycles,
                because: "All the lanes of a side run it at once. Width changes the number of \
                    slots, not of cycles.",
            }),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
    ],
    build: |knobs| {
        Ok(
            Scenario::worksheet(include_str!("worksheet.cu"), knobs.number("lanes"))
                .with_define("COST_A", knobs.number("cost_a"))
                .with_define("COST_B", knobs.number("cost_b"))
                .with_code("tx % 2 == 0", knobs.text("condition")),
        )
    },
};
