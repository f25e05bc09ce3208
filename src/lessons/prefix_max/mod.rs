use super::scans::{NUMBERS, PAGE, SCAN, fill_in, flags, numbers_knob, on_numbers, row};
use super::{Lesson, Page, Text};

pub static LESSON: Lesson = Lesson {
    id: "prefix-max",
    revision: 1,
    text: Text::new(include_str!("lesson.md")),
    knobs: &[numbers_knob("3 7 2 7 9", NUMBERS)],
    pages: &[
        PAGE,
        Page {
            sets: &[("input", "4 2 6 6 1 8 8 3")],
            fill_in: fill_in(
                "out",
                "Fill in the row `out`: the index of each record, counting from 0.",
                "Each cell holds the index of the latest 1 in `records`, up to its own column.",
            ),
            ..PAGE
        },
    ],
    build: |knobs| {
        let pictures = vec![
            row("in", ""),
            row("highest", "so far"),
            flags("records", "a new record"),
            row("out", "its index"),
        ];
        on_numbers(
            knobs,
            &[include_str!("prefix_max.cu"), SCAN],
            &["highest", "records", "out"],
            pictures,
        )
    },
};
