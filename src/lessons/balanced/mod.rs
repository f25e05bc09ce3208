use super::records::{self, FULL, STARVING, TYPED, ask_passes};
use super::{Lesson, LessonText, Page};

const COUNTERS: &[&str] = &["idle", "most", "may_vote"];

pub static LESSON: Lesson = Lesson {
    id: "balanced",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: records::KNOBS,
    pages: &[
        Page {
            watch: COUNTERS,
            ..TYPED
        },
        Page {
            sets: &[("layout", "typed"), ("queues", STARVING)],
            needs_own_input: true,
            watch: COUNTERS,
            question: ask_passes(
                "Whoever loses a vote decides the next one, so no lane falls far behind.",
            ),
            ..TYPED
        },
        Page {
            sets: &[("percent", "5")],
            watch: COUNTERS,
            ..FULL
        },
    ],
    build: |knobs| records::policy("balanced", knobs),
};
