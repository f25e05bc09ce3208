use super::{Knob, Lesson, LessonText, Page, Question, question};
use crate::figure::Panel;
use crate::scenario::Scenario;
use serde_json::json;

const SPLITS: Question = Question {
    ask: "How many of the warps split, at any level?",
    measure: question::split_warps,
    because: "A warp splits whenever some of its threads add and others do not. Compare the idle \
        slots of the whole run, too.",
};

pub static LESSON: Lesson = Lesson {
    id: "reduction",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::choice(
            "order",
            "Threads that add",
            &[("interleaved", "Interleaved"), ("contiguous", "Contiguous")],
        ),
        Knob {
            default: "128",
            ..Knob::choice(
                "threads",
                "Threads",
                &[("32", "32"), ("64", "64"), ("128", "128"), ("256", "256")],
            )
        },
    ],
    pages: &[
        Page {
            knobs: &["threads"],
            watch: &["t", "gap"],
            question: Some(SPLITS),
            lead: Panel::Memory,
            memory: &["s"],
            ..Page::PLAIN
        },
        Page {
            knobs: &["order", "threads"],
            sets: &[("order", "contiguous")],
            watch: &["t", "gap"],
            question: Some(SPLITS),
            lead: Panel::Block,
            memory: &["s"],
            ..Page::PLAIN
        },
        Page {
            knobs: &["order", "threads"],
            sets: &[("threads", "32"), ("order", "interleaved")],
            watch: &["t", "gap"],
            lead: Panel::Heatmap,
            memory: &["s"],
            ..Page::PLAIN
        },
    ],
    build: |knobs| {
        let source = if knobs.text("order") == "interleaved" {
            include_str!("interleaved.cu")
        } else {
            include_str!("contiguous.cu")
        };
        let threads = knobs.number("threads");
        Ok(Scenario::of_source(source)
            .with_define("N", threads)
            .with_threads(threads)
            .with_arg(
                "in",
                json!({"length": threads, "random": [1, 9], "seed": 1}),
            )
            .with_arg("out", json!({"length": 1})))
    },
};
