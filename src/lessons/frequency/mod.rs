use super::records::{self, FULL, STARVING, TYPED, ask_passes};
use super::{Lesson, LessonText, Page};

pub static LESSON: Lesson = Lesson {
    id: "frequency",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: records::KNOBS,
    pages: &[
        Page {
            question: ask_passes(
                "Each round has exactly one pass: count the next records, and cross off the \
                 winners. A tie goes to B.",
            ),
            ..TYPED
        },
        Page {
            sets: &[("layout", "typed"), ("queues", STARVING)],
            needs_own_input: true,
            question: ask_passes(
                "A lane that loses a vote loses a round, and nothing gives it back. The warp is \
                 not done until that lane is.",
            ),
            ..TYPED
        },
        Page {
            needs_own_input: true,
            ..FULL
        },
    ],
    build: |knobs| records::policy("frequency", knobs),
};
