use super::scans::{PAGE, SCAN, fill_in, filter_pictures, on_text, text_knob};
use super::{Lesson, LessonText, Page};

pub static LESSON: Lesson = Lesson {
    id: "pack-string",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[text_knob(
        "input",
        "Input",
        &[
            ("An acronym", "Graphics Processing Unit"),
            ("A hidden word", "noW A tRue Pack"),
            ("No capitals", "all lower case"),
        ],
    )],
    pages: &[
        PAGE,
        Page {
            sets: &[("input", "aSkCAoNe")],
            fill_in: fill_in(
                "bitsum",
                "Fill in the row `bitsum`, as the scan leaves it.",
                "Each is the number of capitals up to and including its own column.",
            ),
            ..PAGE
        },
    ],
    build: |knobs| {
        let pictures = filter_pictures("a capital", true);
        Ok(on_text(
            knobs,
            &[include_str!("pack_string.cu"), SCAN],
            &["bits", "bitsum", "out"],
            pictures,
        ))
    },
};
