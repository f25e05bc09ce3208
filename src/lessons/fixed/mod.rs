use super::records::{self, FULL, TYPED, ask_passes};
use super::{Lesson, LessonText, Page, Question, question};

pub static LESSON: Lesson = Lesson {
    id: "fixed",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: records::KNOBS,
    pages: &[
        Page {
            question: ask_passes(
                "Offer A, B, A, B, and cross off the records that match. Count the offers that \
                 somebody takes.",
            ),
            ..TYPED
        },
        Page {
            sets: &[("layout", "alternating")],
            needs_own_input: true,
            question: ask_passes(
                "A lane loses a round only when its next record wants the path that is not on \
                 offer.",
            ),
            ..FULL
        },
        Page {
            sets: &[("layout", "typed"), ("queues", "AAAB,AAAB,AAAA,AAAB")],
            question: Some(Question {
                ask: "How many rounds does it take?",
                measure: question::rounds,
                because: "Between two As there is always an offer of B, whether or not anybody \
                    wants it.",
            }),
            ..TYPED
        },
    ],
    build: |knobs| records::policy("fixed", knobs),
};
