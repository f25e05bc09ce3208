use super::scans::{
    NUMBERS, PAGE, SEGMENTED_SCAN, fill_in_first, integers, numbers_knob, of_this_round,
    on_numbers, row, segments,
};
use super::{Knob, Lesson, Page, Text};
use crate::figure::Picture;
use crate::figure::bars::Bars;

const MANY: &str = "45 80 83 2 24 92 68 73 91 41 10 59 64 66 54 42 57 26 76 32 7 5 81 77 58 30 56 \
    85 88 21 49 72 55 87 17 79 15 11 82 63 50 95 74 27 13 61 86 46 37 19 1 90 78 53 6 18 96 60 65 \
    16 33 70 43 44 89 48 84 40 22 25 35 75 4 28 34 94 23 36 47 69 67 29 8 38 71 52 3 9 12 20 62 51 \
    93 14 39 31";

const ROUNDS: Page = Page {
    knobs: &["input", "detail"],
    watch: &["rounds"],
    ..PAGE
};

pub static LESSON: Lesson = Lesson {
    id: "quicksort",
    revision: 1,
    text: Text::new(include_str!("lesson.md")),
    knobs: &[
        numbers_knob("9 14 3 12 6 16 1 11 5 15 8 2 13 4 10 7", NUMBERS),
        Knob::choice(
            "detail",
            "Show",
            &[("rounds", "Rounds"), ("scans", "Every scan level")],
        ),
    ],
    pages: &[
        ROUNDS,
        Page {
            sets: &[("input", "4 7 1 4 8 2 4 9"), ("detail", "scans")],
            fill_in: fill_in_first(
                "places",
                "Where does each element go in the first round? Fill in the row `places`, counting \
                 from 0.",
                "Within each of the three groups, elements keep their order.",
            ),
            ..ROUNDS
        },
        Page {
            sets: &[("input", MANY)],
            ..ROUNDS
        },
    ],
    build: |knobs| {
        let bars = Bars {
            buffer: "out".into(),
            heads: Some("heads".into()),
            pivot: Some("pivots".into()),
        };
        let rows = match knobs.text("detail") {
            "rounds" => vec![row("pivots", "the dashed lines")],
            _ => vec![
                segments("lt", "less, so far"),
                segments("eq", "equal"),
                segments("gt", "greater"),
            ],
        };
        let rows = rows
            .into_iter()
            .chain([row("places", "where each goes")])
            .map(of_this_round);
        let pictures = std::iter::once(Picture::Bars(bars)).chain(rows).collect();
        let zeroed = ["heads", "pivots", "places", "lt", "eq", "gt"];
        let scenario = on_numbers(
            knobs,
            &[include_str!("quicksort.cu"), SEGMENTED_SCAN],
            &zeroed,
            pictures,
        )?;
        // So that the bars are there before the first step.
        Ok(scenario.with_arg("out", integers(knobs.text("input"))?.into()))
    },
};
