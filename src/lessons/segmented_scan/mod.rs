use super::scans::{
    NUMBERS, PAGE, SEGMENTED_SCAN, fill_in, flags, numbers_knob, on_numbers, segments,
};
use super::{Knob, KnobKind, Lesson, LessonText, Page};
use crate::figure::Picture;
use crate::figure::rounds::Rounds;
use crate::ir::Scalar;
use crate::scenario::typed;

const BOTH: Page = Page {
    knobs: &["input", "heads"],
    ..PAGE
};

pub static LESSON: Lesson = Lesson {
    id: "segmented-scan",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        numbers_knob("5 1 3 4 3 9 2 6", NUMBERS),
        Knob::new(
            "heads",
            "Heads",
            "1 0 1 0 0 0 1 0",
            KnobKind::Data {
                check: |text| typed::numbers(text, Scalar::Bool).map(drop),
                examples: &[
                    ("One segment", "1"),
                    ("Pairs", "1 0 1 0 1 0 1 0"),
                    ("Each alone", "1 1 1 1 1 1 1 1"),
                ],
                shuffle: None,
            },
        ),
    ],
    pages: &[
        BOTH,
        Page {
            sets: &[("input", "2 4 1 3 3 5 2 7"), ("heads", "1 0 0 1 0 1 0 0")],
            fill_in: fill_in(
                "out",
                "Fill in the row `out`, as the scan leaves it.",
                "The running total starts again at every head.",
            ),
            ..BOTH
        },
        Page {
            sets: &[
                (
                    "input",
                    "3 1 4 1 5 2 2 0 5 3 5 1 0 2 4 3 2 3 1 4 0 2 1 4 3 3 0 3 2 1 2 5",
                ),
                (
                    "heads",
                    "1 0 0 0 0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 0 0 0 0 0",
                ),
            ],
            ..BOTH
        },
    ],
    build: |knobs| {
        let rounds = Rounds {
            buffer: "out".into(),
            heads: Some("heads".into()),
            ..Rounds::default()
        };
        let scenario = on_numbers(
            knobs,
            &[include_str!("sums.cu"), SEGMENTED_SCAN],
            &["out"],
            vec![
                flags("heads", "a segment starts"),
                segments("in", "input"),
                Picture::Rounds(rounds),
                segments("out", "sums"),
            ],
        )?;
        let mut heads = typed::numbers(knobs.text("heads"), Scalar::Bool)?;
        heads.resize(scenario.block().count() as usize, 0.into());
        heads[0] = 1.into();
        Ok(scenario.with_arg("heads", heads.into()))
    },
};
