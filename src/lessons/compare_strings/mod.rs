use super::scans::{PAGE, SCAN, block, fill_in, marked, rounds, row, text_knob};
use super::{Lesson, LessonText, Page};
use crate::figure::marks::Tint;
use serde_json::json;

const BOTH: Page = Page {
    knobs: &["input", "other"],
    ..PAGE
};

pub static LESSON: Lesson = Lesson {
    id: "compare-strings",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        text_knob(
            "input",
            "Input",
            &[
                ("parallel", "parallel"),
                ("warp", "warp"),
                ("Zebra", "Zebra"),
            ],
        ),
        text_knob(
            "other",
            "Other",
            &[
                ("paradigm", "paradigm"),
                ("warped", "warped"),
                ("zebra", "zebra"),
            ],
        ),
    ],
    pages: &[
        BOTH,
        Page {
            sets: &[("input", "thread"), ("other", "threats")],
            fill_in: fill_in(
                "first",
                "Fill in the row `first`, as the scan leaves it.",
                "It is 0 up to the first difference, and then keeps that one, whatever follows.",
            ),
            ..BOTH
        },
        Page {
            sets: &[
                ("input", "Single instruction, many threads"),
                ("other", "Simple instruction, many streams"),
            ],
            ..BOTH
        },
    ],
    build: |knobs| {
        let length = knobs.text("input").len().max(knobs.text("other").len());
        let text = |knob: &str| json!({"text": knobs.text(knob), "length": length});
        let differs = &[("order", Tint::Orange)];
        let pictures = vec![
            marked(row("in", ""), differs),
            marked(row("other", ""), differs),
            marked(row("order", "of this pair"), differs),
            rounds("first", &[]),
            row("first", "difference so far"),
            row("out", "−1: in comes first"),
        ];
        Ok(block(
            &[include_str!("compare_strings.cu"), SCAN],
            length,
            &["order", "first"],
            pictures,
        )
        .with_arg("in", text("input"))
        .with_arg("other", text("other"))
        .with_arg("out", json!({"length": 1})))
    },
};
