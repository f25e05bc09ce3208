use super::{Knob, KnobKind, Lesson, LessonText, Page, Question, Show, question};
use crate::figure::Panel;
use crate::scenario::Scenario;
use serde_json::json;

const RACE: Page = Page {
    knobs: &["version", "terms", "percent"],
    watch: &["y"],
    compares: Some("version"),
    opens_on: Show::Race,
    lead: Panel::Heatmap,
    ..Page::PLAIN
};

pub static LESSON: Lesson = Lesson {
    id: "branch-distribution",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::choice(
            "version",
            "In the editor",
            &[("before", "Before"), ("after", "After")],
        ),
        Knob::number("terms", "Shared trips", "3", 0, 12),
        Knob::new(
            "percent",
            "Lanes on A",
            "50",
            KnobKind::Number {
                least: 0,
                most: 100,
                unit: "%",
            },
        ),
    ],
    pages: &[
        RACE,
        Page {
            sets: &[("version", "after"), ("terms", "6")],
            question: Some(Question {
                ask: "Each assignment is one instruction. How many slots are idle in the kernel in \
                    the editor?",
                measure: question::idle_slots,
                because: "Every lane is idle for just the length of the side that it does not \
                    take.",
            }),
            ..RACE
        },
        Page {
            sets: &[("percent", "100")],
            ..RACE
        },
    ],
    build: |knobs| {
        let source = if knobs.text("version") == "before" {
            include_str!("together.cu")
        } else {
            include_str!("distributed.cu")
        };
        Ok(Scenario::of_source(source)
            .with_define("TERMS", knobs.number("terms"))
            .with_arg(
                "kind",
                json!({"length": 32, "records": {"count": 32, "percent": knobs.number("percent")}}),
            )
            .with_arg("xs", json!({"length": 32, "start": -1, "step": 0.0625})))
    },
};
