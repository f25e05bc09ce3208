use super::records::{self, FULL, TYPED, ask_passes};
use super::{Lesson, LessonText, Page};

pub static LESSON: Lesson = Lesson {
    id: "native",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: records::KNOBS,
    pages: &[
        TYPED,
        Page {
            sets: &[("layout", "typed"), ("queues", "AABBA,ABBAA,AABAA,AABAB")],
            question: ask_passes(
                "Read the queues row by row: a row with both letters costs two passes, and a row \
                 with one letter costs one.",
            ),
            ..TYPED
        },
        Page {
            needs_own_input: true,
            ..FULL
        },
    ],
    build: |knobs| records::policy("native", knobs),
};
