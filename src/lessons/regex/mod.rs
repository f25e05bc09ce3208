use super::scans::{PAGE, fill_in, on_automaton, text_knob};
use super::{Lesson, LessonText, Page};

pub static LESSON: Lesson = Lesson {
    id: "regex",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[text_knob(
        "input",
        "Input",
        &[
            ("Three matches", "abbc ac abx aabc"),
            ("A long one", "xabbbbbbbbbbbbbbbbbbbbbbbbbbbbc"),
            ("None", "cba bc abb"),
        ],
    )],
    pages: &[
        PAGE,
        Page {
            sets: &[("input", "bcabcacc")],
            fill_in: fill_in(
                "out",
                "Fill in the row `out`: 1 where a match ends.",
                "A `c` ends a match only if the state before it is 2.",
            ),
            ..PAGE
        },
        Page {
            sets: &[("input", "abc bbc abbbbbbbbbbbbbbbbbbc cac")],
            ..PAGE
        },
    ],
    build: |knobs| {
        Ok(on_automaton(
            knobs,
            include_str!("regex.cu"),
            &["nothing yet", "seen a", "matched"],
            "a match ends",
        ))
    },
};
