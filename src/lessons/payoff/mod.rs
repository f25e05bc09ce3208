use super::records::{self, FLIPS, FULL, LAYOUT, PERCENT, POLICY, QUEUES, RECORDS, SEED};
use super::{Knob, KnobKind, Lesson, LessonText, Page, Settings, Show, Sweep};

const CLAIMS: &[(f64, &str)] = &[
    (48.0, "case study's claim for frequency"),
    (44.0, "and for balanced"),
];

const SAVING: Sweep = Sweep {
    headline: "Saving over native scheduling.",
    footnote: "The model and the H100 each run one warp, with no latency hidden. The model counts \
        no memory delay, and a cycle for each instruction, votes too, unless you have it count \
        work only. The case study's records and paths are not known, so its claims are levels, \
        not points.",
    measured: on_an_h100,
    claims: CLAIMS,
    ..Sweep::PLAIN
};

const CHARTS: Page = Page {
    knobs: &["policy", "percent", "length", "flips"],
    // The H100 was measured on these records only.
    needs_own_input: true,
    compares: Some("policy"),
    opens_on: Show::Chart,
    sweeps: &[
        Sweep {
            title: "Saving against probability",
            knob: "percent",
            axis: "Engineering records, %",
            unit: "% Engineering",
            values: &[2, 5, 10, 20, 30, 50, 70, 90],
            is_logarithmic: false,
            ..SAVING
        },
        Sweep {
            title: "Saving against path length",
            knob: "length",
            axis: "instructions in each path",
            unit: " instructions",
            values: &[8, 16, 32, 64, 128, 512, 2048],
            is_logarithmic: true,
            ..SAVING
        },
    ],
    ..FULL
};

pub static LESSON: Lesson = Lesson {
    id: "payoff",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob {
            default: "frequency",
            ..POLICY
        },
        Knob::new(
            "length",
            "Path length",
            "128",
            KnobKind::Amount {
                least: 1,
                most: 4096,
                examples: &["8", "32", "128", "512", "2048"],
            },
        ),
        PERCENT,
        Knob {
            default: "257000",
            ..RECORDS
        },
        LAYOUT,
        QUEUES,
        SEED,
        FLIPS,
    ],
    pages: &[
        Page {
            knobs: &["length", "percent", "records", "flips"],
            sets: &[("length", "8"), ("records", "128")],
            sweeps: &[],
            opens_on: Show::Race,
            ..CHARTS
        },
        CHARTS,
        Page {
            sets: &[("length", "2048"), ("percent", "5")],
            ..CHARTS
        },
    ],
    build: |knobs| {
        let mut costs = knobs.clone();
        costs
            .0
            .extend(["cost_a", "cost_b"].map(|cost| (cost, knobs.text("length").into())));
        let mut scenario = records::policy(knobs.text("policy"), &costs)?;
        scenario.cost = None;
        Ok(scenario)
    },
};

/// The clock cycles of `tests/hardware/policies.cu`, which has only the case study's size and one layout.
fn on_an_h100(knobs: &Settings) -> Option<u64> {
    let same_records = (
        knobs.number("records"),
        knobs.text("layout"),
        knobs.number("seed"),
        knobs.text("flips"),
    ) == (257_000, "random", 0, "");
    let setting = format!(
        "{},{},{},",
        knobs.number("percent"),
        knobs.number("length"),
        knobs.text("policy")
    );
    include_str!("h100.csv")
        .lines()
        .find(|line| same_records && line.starts_with(&setting))?
        .rsplit(',')
        .next()?
        .parse()
        .ok()
}
