use super::scans::{PAGE, fill_in, on_automaton, text_knob};
use super::{Lesson, LessonText, Page};

pub static LESSON: Lesson = Lesson {
    id: "lexer",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[text_knob(
        "input",
        "Input",
        &[
            ("An assignment", "x1 = 42+\"a b\";"),
            ("A call", "max(a1, 10) * 3"),
            ("Quotes", "\"1+2\" + \"x\""),
        ],
    )],
    pages: &[
        PAGE,
        Page {
            sets: &[("input", "a2+ 37*b")],
            fill_in: fill_in(
                "out",
                "Fill in the row `out`: 1 where a token starts.",
                "A digit after a letter goes on with the name, and a space starts nothing.",
            ),
            ..PAGE
        },
        Page {
            sets: &[("input", "if (n2 > 10) say(\"n2 > 10\", n2);")],
            ..PAGE
        },
    ],
    build: |knobs| {
        Ok(on_automaton(
            knobs,
            include_str!("lexer.cu"),
            &["gap", "name", "number", "string", "symbol"],
            "a token starts",
        ))
    },
};
