use super::scans::{
    NUMBERS, PAGE, SCAN, fill_in_first, flags, moves, numbers_knob, of_this_round, on_numbers, row,
};
use super::{Lesson, Page, Text};

pub static LESSON: Lesson = Lesson {
    id: "radix-sort",
    revision: 1,
    text: Text::new(include_str!("lesson.md")),
    knobs: &[numbers_knob("5 7 3 1 4 2 7 2", NUMBERS)],
    pages: &[
        Page {
            watch: &["bit"],
            ..PAGE
        },
        Page {
            sets: &[("input", "6 3 4 1 7 2 5 0")],
            watch: &["bit"],
            fill_in: fill_in_first(
                "zeros",
                "For the first split, fill in the row `zeros`: 1 where the lowest bit is 0.",
                "A 1 marks an element whose lowest bit is 0, which goes to the front.",
            ),
            ..PAGE
        },
    ],
    build: |knobs| {
        let pictures = vec![
            row("in", ""),
            of_this_round(flags("zeros", "this bit is 0")),
            of_this_round(row("sums", "scanned to sums")),
            moves(),
            row("out", ""),
        ];
        on_numbers(
            knobs,
            &[include_str!("radix_sort.cu"), SCAN],
            &["zeros", "sums", "out"],
            pictures,
        )
    },
};
