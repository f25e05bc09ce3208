use super::scans::{
    NUMBERS, PAGE, SCAN, fill_in_first, flags, marked, numbers_knob, of_this_round, on_numbers, row,
};
use super::{Lesson, LessonText, Page};
use crate::figure::Picture;
use crate::figure::marks::Tint;
use crate::figure::splits::Splits;

pub static LESSON: Lesson = Lesson {
    id: "radix-sort",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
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
        Page {
            sets: &[(
                "input",
                "13 6 2 11 8 15 1 4 9 14 3 0 7 12 5 10 6 9 15 2 12 1 8 11 4 13 0 7 10 3 14 5",
            )],
            watch: &["bit"],
            ..PAGE
        },
    ],
    build: |knobs| {
        let splits = Splits {
            buffer: "out".into(),
            first: "zeros".into(),
        };
        let first = &[("zeros", Tint::Sky)];
        let pictures = vec![
            Picture::Splits(splits),
            row("out", "the array now"),
            of_this_round(marked(flags("zeros", "this bit is 0"), first)),
            of_this_round(row("sums", "scanned to sums")),
        ];
        on_numbers(
            knobs,
            &[include_str!("radix_sort.cu"), SCAN],
            &["zeros", "sums", "out"],
            pictures,
        )
    },
};
