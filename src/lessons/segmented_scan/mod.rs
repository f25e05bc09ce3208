use super::scans::{
    NUMBERS, PAGE, SEGMENTED_SCAN, fill_in, flags, numbers_knob, on_numbers, segments,
};
use super::{Knob, KnobKind, Lesson, Page, Text};
use crate::ir::Scalar;
use crate::scenario::typed;

const BOTH: Page = Page {
    knobs: &["input", "heads"],
    ..PAGE
};

pub static LESSON: Lesson = Lesson {
    id: "segmented-scan",
    revision: 1,
    text: Text::new(include_str!("lesson.md")),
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
    ],
    build: |knobs| {
        let scenario = on_numbers(
            knobs,
            &[include_str!("sums.cu"), SEGMENTED_SCAN],
            &["out"],
            vec![
                segments("in", ""),
                flags("heads", "a segment starts"),
                segments("out", "sums"),
            ],
        )?;
        let mut heads = typed::numbers(knobs.text("heads"), Scalar::Bool)?;
        heads.resize(scenario.block().count() as usize, 0.into());
        heads[0] = 1.into();
        Ok(scenario.with_arg("heads", heads.into()))
    },
};
