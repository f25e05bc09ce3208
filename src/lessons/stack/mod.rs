use super::{Knob, Lesson, LessonText, Page, Question, question};
use crate::figure::Panel;
use crate::scenario::Scenario;
use serde_json::json;

const fn page(
    sets: &'static [(&'static str, &'static str)],
    watch: &'static [&'static str],
    question: Question,
) -> Page {
    Page {
        knobs: &["lanes"],
        sets,
        watch,
        question: Some(question),
        lead: Panel::Stack,
        ..Page::PLAIN
    }
}

const EXAMPLE: Knob = Knob::choice(
    "example",
    "Example",
    &[
        ("nested", "Nested"),
        ("and", "&&"),
        ("switch", "Switch"),
        ("call", "Call"),
    ],
);

pub static LESSON: Lesson = Lesson {
    id: "stack",
    revision: 2,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[EXAMPLE, Knob::lanes("32")],
    pages: &[
        page(
            &[],
            &["tx"],
            Question {
                ask: "How many entries does the stack hold at its deepest?",
                measure: question::deepest_stack,
                because: "Each open `if` holds a place to rejoin and a side that has not run yet, \
                    and the running side is on top.",
            },
        ),
        page(
            &[("example", "and")],
            &["tx"],
            Question {
                ask: "How many lanes run the slow test in `is_odd`?",
                measure: question::first_workers,
                because: "Only those whose left side is true. The others are masked until the \
                    condition ends.",
            },
        ),
        page(
            &[("example", "switch")],
            &["kind"],
            Question {
                ask: "How many cycles does the warp take?",
                measure: question::cycles,
                because: "Each case's code runs once. Lanes that fall through share it with those \
                    that start there.",
            },
        ),
        page(
            &[("example", "call")],
            &["tx"],
            Question {
                ask: "Most lanes return at once. How many cycles does the warp take?",
                measure: question::cycles,
                because: "They wait under \"after call\" while the others work, and only then do \
                    all go on.",
            },
        ),
    ],
    build: |knobs| {
        let lanes = knobs.number("lanes");
        Ok(match knobs.text("example") {
            "nested" => Scenario::worksheet(include_str!("nested.cu"), lanes),
            "and" => Scenario::worksheet(include_str!("and.cu"), lanes),
            "switch" => Scenario::worksheet(include_str!("cases.cu"), lanes),
            _ => Scenario::worksheet(include_str!("call.cu"), lanes)
                .with_arg("out", json!({"length": lanes})),
        })
    },
};

pub static REVISION_1: Lesson = Lesson {
    revision: 1,
    knobs: &[EXAMPLE, Knob::lanes("16")],
    ..LESSON
};
