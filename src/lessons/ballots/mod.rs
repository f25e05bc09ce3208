use super::{Knob, Lesson, LessonText, Page, Question, question};
use crate::figure::Panel;
use crate::machine::Action;
use crate::scenario::Scenario;
use serde_json::json;

const VOTE: Page = Page {
    knobs: &["pass", "lanes"],
    watch: &["mark"],
    lead: Panel::Ballots,
    ..Page::PLAIN
};
const COUNT: Page = Page {
    knobs: &["pass", "lanes"],
    sets: &[("pass", "85")],
    watch: &["mark", "count"],
    question: Some(Question {
        ask: "Step until the marks are loaded. What will `count` be?",
        measure: |trace| question::first_yeses(trace, Action::Vote),
        because: "It is the number of 1s in the first ballot: one for each lane whose mark \
                    reaches the pass mark.",
    }),
    lead: Panel::Ballots,
    ..Page::PLAIN
};
const RANK: Page = Page {
    knobs: &["pass"],
    sets: &[("example", "rank")],
    watch: &["mark", "rank"],
    question: Some(Question {
        ask: "Step to the ballot. What rank will lane 8 get?",
        measure: |trace| question::cell(trace, "ranks", 8, Action::Vote),
        because: "Count the 1s to the left of its column. Its own bit is not among them.",
    }),
    lead: Panel::Memory,
    memory: &["marks", "ranks", "out"],
    ..Page::PLAIN
};

pub static LESSON: Lesson = Lesson {
    id: "ballots",
    revision: 2,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::choice(
            "example",
            "Example",
            &[("votes", "Votes"), ("rank", "Rank")],
        ),
        Knob::number("pass", "Pass mark", "70", 0, 100),
        Knob::lanes("32"),
    ],
    pages: &[VOTE, COUNT, RANK],
    build: |knobs| {
        let lanes = knobs.number("lanes");
        let mut scenario = match knobs.text("example") {
            "votes" => Scenario::of_source(include_str!("results.cu"))
                .with_arg("out", json!({"length": 3})),
            _ => Scenario::of_source(include_str!("rank.cu"))
                .with_arg("ranks", json!({"length": lanes}))
                .with_arg("out", json!({"length": lanes})),
        };
        scenario.warp_size = Some(lanes);
        Ok(scenario
            .with_threads(lanes)
            .with_define("PASS", knobs.number("pass"))
            .with_arg(
                "marks",
                json!({"length": lanes, "random": [30, 99], "seed": 5}),
            ))
    },
};

pub static REVISION_1: Lesson = Lesson {
    revision: 1,
    pages: &[
        VOTE,
        COUNT,
        Page {
            sets: &[("example", "rank"), ("lanes", "16")],
            ..RANK
        },
    ],
    ..LESSON
};
