use super::{Knob, Lesson, LessonText, Page, Question, question};
use crate::figure::Panel;
use crate::machine::{Action, Dim3};
use crate::scenario::Scenario;
use serde_json::json;

pub static LESSON: Lesson = Lesson {
    id: "simt",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::choice(
            "example",
            "Example",
            &[("scale", "No branch"), ("clamp", "One branch")],
        ),
        Knob::number("threads", "Threads a block", "32", 1, 256),
        Knob::number("blocks", "Blocks", "1", 1, 8),
    ],
    pages: &[
        Page {
            knobs: &["threads"],
            watch: &["i", "x"],
            lead: Panel::Lanes,
            memory: &["in", "out"],
            ..Page::PLAIN
        },
        Page {
            sets: &[("example", "clamp")],
            watch: &["x"],
            question: Some(Question {
                ask: "Step until `x` is loaded, and look at its row. How many lanes will say yes \
                    to `x > 50`?",
                measure: |trace| question::first_yeses(trace, Action::Split),
                because: "The hardware made that mask from the condition. The kernel never \
                    mentions one.",
            }),
            lead: Panel::Lanes,
            memory: &["in", "out"],
            ..Page::PLAIN
        },
        Page {
            knobs: &["blocks", "threads"],
            sets: &[("blocks", "3"), ("threads", "128")],
            watch: &["i"],
            question: Some(Question {
                ask: "How many warps does this launch have in all?",
                measure: question::warps,
                because: "Each block is cut into warps by itself, and a remainder takes a whole \
                    warp.",
            }),
            lead: Panel::Block,
            ..Page::PLAIN
        },
        Page {
            knobs: &["example"],
            sets: &[("example", "clamp")],
            watch: &["x"],
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
    ],
    build: |knobs| {
        let source = if knobs.text("example") == "scale" {
            include_str!("scale.cu")
        } else {
            include_str!("clamp.cu")
        };
        let length = knobs.number("threads") * knobs.number("blocks");
        let mut scenario = Scenario::of_source(source)
            .with_threads(knobs.number("threads"))
            .with_arg(
                "in",
                json!({"length": length, "random": [0, 62], "seed": 3}),
            )
            .with_arg("out", json!({"length": length}));
        scenario.grid = Some(Dim3::linear(knobs.number("blocks")));
        Ok(scenario)
    },
};
