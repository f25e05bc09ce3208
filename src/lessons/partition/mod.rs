use super::scans::{
    A_WARP, NUMBERS, PAGE, SCAN, fill_in, flags, marked, numbers_knob, on_numbers, row, scatter,
};
use super::{Lesson, LessonText, Page};
use crate::figure::marks::Tint;

const SIDES: [(&str, Tint); 3] = [("lt", Tint::Sky), ("eq", Tint::Slate), ("gt", Tint::Pink)];

pub static LESSON: Lesson = Lesson {
    id: "partition",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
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
        Page {
            sets: &[("input", A_WARP)],
            watch: &["pivot"],
            ..PAGE
        },
    ],
    build: |knobs| {
        let [less, equal, greater] = SIDES;
        let pictures = vec![
            marked(row("in", "input"), &SIDES),
            marked(flags("lt", "less than the pivot"), &[less]),
            marked(flags("eq", "equal"), &[equal]),
            marked(flags("gt", "greater"), &[greater]),
            marked(row("lt_sum", "less, so far"), &[less]),
            marked(row("eq_sum", "equal, so far"), &[equal]),
            marked(row("gt_sum", "greater, so far"), &[greater]),
            scatter("to its place", &SIDES),
            marked(row("out", "three groups"), &SIDES),
        ];
        on_numbers(
            knobs,
            &[include_str!("partition.cu"), SCAN],
            &["lt", "eq", "gt", "lt_sum", "eq_sum", "gt_sum", "out"],
            pictures,
        )
    },
};
