use super::{Knob, Lesson, LessonText, Page, Question, question};
use crate::figure::Panel;
use crate::scenario::Scenario;
use serde_json::json;

const LONGEST: Question = Question {
    ask: "Each trip costs one cycle. How many does the warp take?",
    measure: question::cycles,
    because: "The warp goes round until its last lane is done, so it pays for the longest.",
};

const EXAMPLE: Knob = Knob::choice(
    "example",
    "Example",
    &[
        ("trips", "Trips"),
        ("break", "break"),
        ("continue", "continue"),
    ],
);
const TRIPS: Knob = Knob::choice(
    "trips",
    "Trips",
    &[
        ("mixed", "Mixed"),
        ("rising", "Rising"),
        ("straggler", "One long"),
        ("equal", "Equal"),
    ],
);

pub static LESSON: Lesson = Lesson {
    id: "loops",
    revision: 2,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[EXAMPLE, TRIPS, Knob::lanes("32")],
    pages: &[
        Page {
            knobs: &["trips", "lanes"],
            watch: &["n", "i"],
            question: Some(LONGEST),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["trips", "lanes"],
            sets: &[("trips", "straggler")],
            watch: &["n", "i"],
            question: Some(LONGEST),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["lanes"],
            sets: &[("example", "break")],
            watch: &["n", "d"],
            question: Some(Question {
                ask: "Half the lanes break after one division. How many cycles does the warp take?",
                measure: question::cycles,
                because: "The lane that needs the most divisions keeps the whole warp in the loop.",
            }),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["lanes"],
            sets: &[("example", "continue")],
            watch: &["tx", "i"],
            question: Some(Question {
                ask: "One lane alone would work for 4 cycles. How many does the warp take?",
                measure: question::cycles,
                because: "A trip's work is skipped only if every lane skips it.",
            }),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
    ],
    build: |knobs| {
        let lanes = knobs.number("lanes");
        let trips = |lane: u32| match knobs.text("trips") {
            "mixed" => [3, 1, 4, 2, 7, 2, 5, 3, 1, 2, 6][lane as usize % 11],
            "rising" => lane + 1,
            "straggler" => {
                if lane == 2 {
                    12
                } else {
                    1
                }
            }
            _ => 4,
        };
        Ok(match knobs.text("example") {
            "trips" => Scenario::worksheet(include_str!("trips.cu"), lanes)
                .with_arg("trips", (0..lanes).map(trips).collect()),
            "break" => Scenario::worksheet(include_str!("search.cu"), lanes)
                .with_arg("factor", json!({"length": lanes})),
            _ => Scenario::worksheet(include_str!("skip.cu"), lanes),
        })
    },
};

pub static REVISION_1: Lesson = Lesson {
    revision: 1,
    knobs: &[EXAMPLE, TRIPS, Knob::lanes("16")],
    ..LESSON
};
