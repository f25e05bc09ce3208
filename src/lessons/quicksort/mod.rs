use super::question::Answer;
use super::scans::{
    NUMBERS, PAGE, SEGMENTED_SCAN, integers, numbers_knob, of_this_round, on_numbers, row, segments,
};
use super::{FillIn, Knob, Lesson, LessonText, Page, Question, Settings};
use crate::diagnostic::Result;
use crate::figure::Picture;
use crate::figure::tree::Tree;
use crate::scenario::Scenario;
use crate::trace::Trace;
use std::rc::Rc;

const MANY: &str = "45 80 83 2 24 92 68 73 91 41 10 59 64 66 54 42 57 26 76 32 7 5 81 77 58 30 56 \
    85 88 21 49 72 55 87 17 79 15 11 82 63 50 95 74 27 13 61 86 46 37 19 1 90 78 53 6 18 96 60 65 \
    16 33 70 43 44 89 48 84 40 22 25 35 75 4 28 34 94 23 36 47 69 67 29 8 38 71 52 3 9 12 20 62 51 \
    93 14 39 31";

const THIRTY_TWO: &str =
    "21 8 30 3 14 27 11 19 5 32 24 1 16 9 28 17 6 22 13 31 2 26 10 18 7 29 15 23 4 20 25 12";

const ROUNDS: Page = Page {
    knobs: &["input", "detail"],
    watch: &["rounds"],
    ..PAGE
};

/// Each round writes all of `out` once more, after the copy of the input.
fn rounds(trace: &Rc<Trace>) -> Option<Answer> {
    let writes = trace.history.writes(trace.job().region_named("out")?, 0)?;
    Some(Answer {
        value: writes.len().saturating_sub(1) as i128,
        step: trace.end.steps,
        warp: None,
    })
}

const KNOBS: &[Knob] = &[
    numbers_knob("9 14 3 12 6 16 1 11 5 15 8 2 13 4 10 7", NUMBERS),
    Knob::choice(
        "detail",
        "Show",
        &[("rounds", "Rounds"), ("scans", "Every scan level")],
    ),
];

const FILLED_IN: Page = Page {
    sets: &[("input", "7 9 2 5 8 1 5 3"), ("detail", "scans")],
    // The copy writes `out` even where no round does, so sorted input has an answer too.
    fill_in: Some(FillIn {
        buffer: "out",
        writes: 2,
        ask: "Fill in the row `out`, as the first round leaves it. The pivot is the median \
                    of the first, the middle (rounded down) and the last element.",
        because: "Within each of the three groups, elements keep their order. So input \
                    that is already sorted stays as it is.",
    }),
    ..ROUNDS
};

const THREE_WARPS: Page = Page {
    sets: &[("input", MANY)],
    ..ROUNDS
};

pub static LESSON: Lesson = Lesson {
    id: "quicksort",
    revision: 2,
    text: LessonText::new(concat!(
        include_str!("lesson.md"),
        include_str!("tree.md"),
        include_str!("rounds.md")
    )),
    knobs: KNOBS,
    pages: &[
        ROUNDS,
        FILLED_IN,
        Page {
            sets: &[("input", THIRTY_TWO)],
            question: Some(Question {
                ask: "How many rounds does the sort take?",
                measure: rounds,
                because: "Each row of the tree under the input is one round, however many segments it \
                    has. The deepest branch sets the number.",
            }),
            ..ROUNDS
        },
        THREE_WARPS,
    ],
    build,
};

/// One round sorts its second page's input, and it lacks the page with 32 elements.
pub static FIRST_REVISION: Lesson = Lesson {
    id: "quicksort",
    revision: 1,
    text: LessonText::new(concat!(
        include_str!("lesson.md"),
        include_str!("rounds.md")
    )),
    knobs: KNOBS,
    pages: &[
        ROUNDS,
        Page {
            sets: &[("input", "4 7 1 4 8 2 4 9"), ("detail", "scans")],
            // Its links open at this question's step.
            fill_in: Some(FillIn {
                buffer: "places",
                writes: 1,
                ask: "Where does each element go in the first round? Fill in the row `places`, \
                    counting from 0.",
                because: "Within each of the three groups, elements keep their order.",
            }),
            ..ROUNDS
        },
        THREE_WARPS,
    ],
    build,
};

fn build(knobs: &Settings) -> Result<Scenario> {
    let tree = Tree {
        buffer: "out".into(),
        heads: "heads".into(),
        pivot: "pivots".into(),
    };
    let mut pictures = vec![Picture::Tree(tree), row("out", "the array now")];
    if knobs.text("detail") == "scans" {
        pictures.extend([
            of_this_round(segments("lt", "less, so far")),
            of_this_round(segments("eq", "equal")),
            of_this_round(segments("gt", "greater")),
        ]);
    }
    pictures.push(of_this_round(row("places", "where each goes")));
    let zeroed = ["heads", "pivots", "places", "lt", "eq", "gt"];
    let scenario = on_numbers(
        knobs,
        &[include_str!("quicksort.cu"), SEGMENTED_SCAN],
        &zeroed,
        pictures,
    )?;
    // So that the tree has its root before the first step.
    Ok(scenario.with_arg("out", integers(knobs.text("input"))?.into()))
}
