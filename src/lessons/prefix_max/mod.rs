use super::scans::{NUMBERS, PAGE, SCAN, fill_in, flags, marked, numbers_knob, on_numbers, row};
use super::{Lesson, LessonText, Page};
use crate::figure::Picture;
use crate::figure::bars::Bars;
use crate::figure::marks::{Marks, Tint};

pub static LESSON: Lesson = Lesson {
    id: "prefix-max",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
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
        Page {
            sets: &[(
                "input",
                "12 7 19 15 4 19 31 22 9 28 17 44 36 11 25 40 8 33 44 21 58 47 14 52 30 6 41 71 55 26 63 38",
            )],
            ..PAGE
        },
    ],
    build: |knobs| {
        let records = &[("records", Tint::Orange)];
        let bars = Bars {
            buffer: "in".into(),
            level: Some("highest".into()),
            marks: Marks::new(records),
            ..Bars::default()
        };
        let pictures = vec![
            Picture::Bars(bars),
            row("highest", "so far"),
            marked(flags("records", "a new record"), records),
            marked(row("out", "its index"), records),
        ];
        on_numbers(
            knobs,
            &[include_str!("prefix_max.cu"), SCAN],
            &["highest", "records", "out"],
            pictures,
        )
    },
};
