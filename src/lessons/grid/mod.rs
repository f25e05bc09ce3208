use super::{Knob, Lesson, LessonText, Page, Question, question};
use crate::figure::Panel;
use crate::machine::Dim3;
use crate::scenario::Scenario;
use serde_json::json;

const SPLIT_WARPS: Question = Question {
    ask: "How many of the warps split?",
    measure: question::split_warps,
    because: "A warp splits only if its own 32 lanes disagree. What other warps do makes no \
        difference.",
};

pub static LESSON: Lesson = Lesson {
    id: "grid",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::choice(
            "example",
            "Block",
            &[("line", "One row"), ("tile", "8 × 8")],
        ),
        Knob::number("threads", "Threads a block", "64", 1, 256),
        Knob::number("blocks", "Blocks", "1", 1, 8),
        Knob::condition(&[
            "tx < 32",
            "tx % 2 == 0",
            "tx < 48",
            "tx / 32 % 2 == 0",
            "blockIdx.x == 0",
        ]),
        Knob::choice("split", "Split by", &[("x", "x < 4"), ("y", "y < 4")]),
    ],
    pages: &[
        Page {
            knobs: &["condition", "threads", "blocks"],
            watch: &["tx", "i"],
            question: Some(SPLIT_WARPS),
            lead: Panel::Block,
            memory: &["side"],
            ..Page::PLAIN
        },
        Page {
            knobs: &["condition", "threads", "blocks"],
            sets: &[("condition", "tx % 2 == 0")],
            watch: &["tx", "i"],
            question: Some(SPLIT_WARPS),
            lead: Panel::Block,
            memory: &["side"],
            ..Page::PLAIN
        },
        Page {
            knobs: &["split"],
            sets: &[("example", "tile")],
            watch: &["x", "y"],
            question: Some(SPLIT_WARPS),
            lead: Panel::Memory,
            memory: &["side"],
            ..Page::PLAIN
        },
        Page {
            knobs: &["threads"],
            sets: &[("threads", "40")],
            watch: &["tx"],
            question: Some(Question {
                ask: "No warp splits, and each works for 2 cycles. How many slots are idle, over \
                    all warps?",
                measure: question::idle_slots,
                because: "Multiply the last warp's cycles by its lanes that have no thread.",
            }),
            lead: Panel::Block,
            memory: &["side"],
            ..Page::PLAIN
        },
    ],
    build: |knobs| {
        let (mut scenario, grid, block) = match knobs.text("example") {
            "line" => (
                Scenario::worksheet(include_str!("line.cu"), 32)
                    .with_code("tx < 32", knobs.text("condition")),
                Dim3::linear(knobs.number("blocks")),
                Dim3::linear(knobs.number("threads")),
            ),
            _ => (
                Scenario::worksheet(include_str!("tile.cu"), 32)
                    .with_code("x < 4", &format!("{} < 4", knobs.text("split"))),
                Dim3::linear(1),
                Dim3([8, 8, 1]),
            ),
        };
        scenario.grid = Some(grid);
        scenario.block = Some(block);
        Ok(scenario.with_arg("side", json!({"length": grid.count() * block.count()})))
    },
};
