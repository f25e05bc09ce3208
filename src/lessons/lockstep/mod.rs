use super::{Knob, Lesson, LessonText, Page, Question, question};
use crate::figure::Panel;
use crate::scenario::Scenario;
use serde_json::json;

const SHARE_OF_PEAK: Question = Question {
    ask: "The warp runs at 1/n of its peak. What is n?",
    measure: question::slots_per_busy_slot,
    because: "In each cycle one lane is busy, and all the others wait.",
};

const EXAMPLE: Knob = Knob::choice(
    "example",
    "Example",
    &[("flag", "By a flag"), ("worst", "Worst case")],
);
const FLAGS: Knob = Knob::choice(
    "flags",
    "Flags",
    &[
        ("mixed", "Mixed"),
        ("one", "One set"),
        ("all", "All set"),
        ("none", "None"),
    ],
);

pub static LESSON: Lesson = Lesson {
    id: "lockstep",
    revision: 2,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[EXAMPLE, FLAGS, Knob::lanes("32")],
    pages: &[
        Page {
            knobs: &["lanes"],
            watch: &["flag", "y"],
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["flags", "lanes"],
            sets: &[("flags", "one")],
            watch: &["flag", "y"],
            question: Some(Question {
                ask: "Each side of the `if` is two instructions. How many slots are idle?",
                measure: question::idle_slots,
                because: "Once lanes disagree, each waits through the other side. One odd lane \
                    costs the warp as many cycles as an even split.",
            }),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["lanes"],
            sets: &[("example", "worst"), ("lanes", "8")],
            watch: &["tx"],
            question: Some(SHARE_OF_PEAK),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["lanes"],
            sets: &[("example", "worst"), ("lanes", "32")],
            watch: &["tx"],
            question: Some(SHARE_OF_PEAK),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
    ],
    build: |knobs| {
        let lanes = knobs.number("lanes");
        if knobs.text("example") == "worst" {
            return Ok(Scenario::worksheet(include_str!("worst_case.cu"), lanes));
        }
        let is_set = |lane: u32| match knobs.text("flags") {
            "mixed" => [0, 1, 3].contains(&(lane % 8)),
            "one" => lane == 2,
            other => other == "all",
        };
        let mut scenario = Scenario::of_source(include_str!("by_flag.cu"))
            .with_threads(lanes)
            .with_arg(
                "flags",
                (0..lanes).map(|lane| u8::from(is_set(lane))).collect(),
            )
            .with_arg("ys", json!({"length": lanes, "start": -1, "step": 0.125}));
        scenario.warp_size = Some(lanes);
        Ok(scenario)
    },
};

pub static REVISION_1: Lesson = Lesson {
    revision: 1,
    knobs: &[EXAMPLE, FLAGS, Knob::lanes("8")],
    ..LESSON
};
