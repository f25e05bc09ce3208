use super::scans::{
    A_WARP, NUMBERS, PAGE, SCAN, fill_in, filter_pictures, numbers_knob, on_numbers,
};
use super::{Knob, KnobKind, Lesson, LessonText, Page};

const BOTH: Page = Page {
    knobs: &["input", "above"],
    watch: &["keep"],
    ..PAGE
};
const OTHER: &[(&str, &str)] = &[("input", "12 3 10 25 14 7 1 18")];

pub static LESSON: Lesson = Lesson {
    id: "filter",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        numbers_knob("17 4 6 8 11 5 13 19 0 24", NUMBERS),
        Knob::new(
            "above",
            "Keep above",
            "10",
            KnobKind::Amount {
                least: i32::MIN as i64,
                most: i32::MAX as i64,
                examples: &["0", "5", "10", "15", "500"],
            },
        ),
        Knob::choice(
            "method",
            "Method",
            &[("scan", "By scan"), ("ballot", "By ballot")],
        ),
    ],
    pages: &[
        BOTH,
        Page {
            sets: OTHER,
            fill_in: fill_in(
                "bits",
                "Fill in the row `bits`.",
                "The test is strictly greater: an element equal to the limit is dropped.",
            ),
            ..BOTH
        },
        Page {
            sets: OTHER,
            fill_in: fill_in(
                "bitsum",
                "Fill in the row `bitsum`, as the scan leaves it.",
                "Each is the number of 1s up to and including its own column.",
            ),
            ..BOTH
        },
        Page {
            sets: OTHER,
            fill_in: fill_in(
                "out",
                "Fill in the row `out`. Leave the unused cells empty.",
                "Each flagged element lands at its sum less one.",
            ),
            ..BOTH
        },
        Page {
            knobs: &["input", "above", "method"],
            sets: &[("method", "ballot")],
            compares: Some("method"),
            ..BOTH
        },
        Page {
            sets: &[("input", A_WARP)],
            ..BOTH
        },
    ],
    build: |knobs| {
        let source: &[&str] = if knobs.text("method") == "scan" {
            &[include_str!("by_scan.cu"), SCAN]
        } else {
            &[include_str!("by_ballot.cu")]
        };
        let test = format!("in > {}", knobs.signed("above"));
        let pictures = filter_pictures(&test, knobs.text("method") == "scan");
        Ok(
            on_numbers(knobs, source, &["bits", "bitsum", "out"], pictures)?
                .with_define("ABOVE", knobs.signed("above")),
        )
    },
};
