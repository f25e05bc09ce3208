use super::records::{
    self, COST_A, COST_B, FLIPS, FULL, LAYOUT, PERCENT, POLICY, QUEUES, RECORDS, SEED,
};
use super::{Knob, Lesson, LessonText, Page, Question, Show, question};

const RACE: Page = Page {
    compares: Some("policy"),
    opens_on: Show::Race,
    ..FULL
};

pub static LESSON: Lesson = Lesson {
    id: "race-of-policies",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob {
            default: "frequency",
            ..POLICY
        },
        LAYOUT,
        QUEUES,
        RECORDS,
        PERCENT,
        SEED,
        FLIPS,
        COST_A,
        COST_B,
    ],
    pages: &[
        RACE,
        Page {
            knobs: &["percent", "seed", "flips"],
            sets: &[("percent", "5"), ("policy", "frequency")],
            needs_own_input: true,
            question: Some(Question {
                ask: "Under the policy in the editor, what is the longest that a lane waits, in \
                    cycles? A guess will do.",
                measure: question::longest_wait,
                because: "Under frequency voting, nothing bounds a wait. Compare the four in the \
                    table.",
            }),
            ..RACE
        },
        Page {
            sets: &[("layout", "alternating")],
            ..RACE
        },
        Page {
            sets: &[("records", "257000")],
            needs_own_input: true,
            ..RACE
        },
    ],
    build: |knobs| records::policy(knobs.text("policy"), knobs),
};
