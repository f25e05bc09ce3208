use super::scans::{NUMBERS, PAGE, SCAN, block, fill_in, integers, numbers_knob, row};
use super::{Knob, KnobKind, Lesson, LessonText, Page, Question, Show, Sweep, question};
use crate::figure::Picture;
use crate::machine::Cost;
use serde_json::json;

const THIRTY_TWO: &str = "3 1 4 1 5 2 2 0 5 3 5 1 0 2 4 3 2 3 1 4 0 2 1 4 3 3 0 3 2 1 2 5";
const FORMS: Page = Page {
    knobs: &["form", "input"],
    ..PAGE
};

const TIME: Sweep = Sweep {
    headline: "Time falls with more processors, until the critical path is all that is left.",
    footnote: "Each point is a run of the kernel. Only `combine` takes time, and the time is that \
        of the warp that took longest.",
    title: "Time, in operations",
    knob: "processors",
    axis: "processors",
    unit: " processors",
    values: &[1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024],
    is_logarithmic: true,
    mark: |knobs| {
        let n = integers(knobs.text("input"))
            .ok()
            .filter(|input| input.len() > 1)?
            .len() as f64;
        Some((n / n.log2(), format!("n / log n = {:.0}", n / n.log2())))
    },
    ..Sweep::PLAIN
};

pub static LESSON: Lesson = Lesson {
    id: "scan",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        numbers_knob("3 1 7 0 4 1 6 3", NUMBERS),
        Knob::choice(
            "form",
            "Form",
            &[
                ("doubling", "Doubling"),
                ("sequential", "Sequential"),
                ("tree", "Tree"),
                ("chunks", "Chunks"),
            ],
        ),
        Knob::choice(
            "kind",
            "Result",
            &[("scan", "Scan"), ("prescan", "Prescan")],
        ),
        Knob::choice(
            "operator",
            "Operator",
            &[
                ("sum", "Sum"),
                ("max", "Max"),
                ("min", "Min"),
                ("last", "Last"),
            ],
        ),
        Knob::new(
            "processors",
            "Processors",
            "4",
            KnobKind::Amount {
                least: 1,
                most: 1024,
                examples: &["1", "4", "32", "128", "1024"],
            },
        )
        .needing("form", &["chunks"]),
    ],
    pages: &[
        PAGE,
        Page {
            knobs: &["input", "kind"],
            sets: &[("kind", "prescan"), ("input", "2 5 1 4 3 6 0 2")],
            fill_in: fill_in(
                "out",
                "Fill in the row `out` with the result that is chosen above.",
                "A prescan starts with 0, and its last element leaves out the last input. A scan \
                 starts with the first input.",
            ),
            ..PAGE
        },
        Page {
            sets: &[("form", "sequential"), ("input", THIRTY_TWO)],
            ..FORMS
        },
        Page {
            sets: &[("form", "doubling"), ("input", THIRTY_TWO)],
            question: Some(Question {
                ask: "How many operations does it do?",
                measure: |trace| Some(question::work_and_critical_path(trace)?[0]),
                because: "Each filled node is one, and so is each `combine` that is not written to \
                    `x`. In doubling, a level with reach d has one for all but the first d elements.",
            }),
            ..FORMS
        },
        Page {
            sets: &[("form", "tree"), ("kind", "prescan"), ("input", THIRTY_TWO)],
            question: Some(Question {
                ask: "How many levels are on its critical path?",
                measure: |trace| Some(question::work_and_critical_path(trace)?[1]),
                because: "It is the longest chain of operations that wait for each other. The tree \
                    has log₂ n levels going up, and as many coming down.",
            }),
            ..FORMS
        },
        Page {
            knobs: &["input", "operator", "form"],
            sets: &[("operator", "last"), ("input", "7 0 0 2 0 9 0 0")],
            needs_own_input: true,
            ..PAGE
        },
        Page {
            knobs: &["processors", "input"],
            sets: &[
                ("form", "chunks"),
                ("input", "1..1024"),
                ("processors", "32"),
            ],
            needs_own_input: true,
            opens_on: Show::Chart,
            sweeps: &[TIME],
            ..PAGE
        },
    ],
    build: |knobs| {
        let input = integers(knobs.text("input"))?;
        let n = input.len();
        let (source, threads): (&[&str], usize) = match knobs.text("form") {
            "doubling" => (&[include_str!("doubling.cu"), SCAN], n),
            "sequential" => (&[include_str!("sequential.cu")], n),
            "tree" => (&[include_str!("tree.cu")], n.next_power_of_two()),
            _ => (
                &[include_str!("chunks.cu"), SCAN],
                knobs.number("processors") as usize,
            ),
        };
        let (operation, identity) = match knobs.text("operator") {
            "sum" => ("a + b", "0"),
            "max" => ("max(a, b)", "INT_MIN"),
            "min" => ("min(a, b)", "INT_MAX"),
            _ => ("b + (b == 0) * a", "0"),
        };
        let pictures = vec![
            row("in", ""),
            Picture::Network("x".into()),
            row("out", knobs.text("kind")),
        ];
        let mut scenario = block(source, threads, &["x"], pictures)
            .with_code("a + b", operation)
            .with_define("IDENTITY", identity)
            .with_define("EXCLUSIVE", u8::from(knobs.text("kind") == "prescan"))
            .with_arg("in", input.into())
            .with_arg("out", json!({"length": n}))
            .with_arg("n", n.into());
        scenario.cost = (knobs.text("form") == "chunks").then_some(Cost::Work);
        Ok(scenario)
    },
};
