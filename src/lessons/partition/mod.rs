use super::scans::{NUMBERS, PAGE, SCAN, fill_in, flags, moves, numbers_knob, on_numbers, row};
use super::{Lesson, Page, Text};

pub static LESSON: Lesson = Lesson {
    id: "partition",
    revision: 1,
    text: Text::new(include_str!("lesson.md")),
    knobs: &[numbers_knob("8 1 4 9 0 3 5 2 7 6", NUMBERS)],
    pages: &[
        Page {
            watch: &["pivot"],
            ..PAGE
        },
        Page {
            sets: &[("input", "5 8 2 5 9 1 7 4")],
            watch: &["pivot"],
            fill_in: fill_in(
                "out",
                "Fill in the row `out`.",
                "The move is stable: within each of the three groups, elements keep their order. \
                 They are not sorted yet.",
            ),
            ..PAGE
        },
    ],
    build: |knobs| {
        let pictures = vec![
            row("in", ""),
            flags("lt", "less than the pivot"),
            flags("eq", "equal"),
            flags("gt", "greater"),
            row("lt_sum", ""),
            row("eq_sum", ""),
            row("gt_sum", ""),
            moves(),
            row("out", ""),
        ];
        on_numbers(
            knobs,
            &[include_str!("partition.cu"), SCAN],
            &["lt", "eq", "gt", "lt_sum", "eq_sum", "gt_sum", "out"],
            pictures,
        )
    },
};
