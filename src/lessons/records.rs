//! What the scheduling lessons share: the records, their knobs and the four policies.

use super::{Knob, KnobKind, Page, Question, Settings, Visit, question};
use crate::diagnostic::Result;
use crate::figure::queues::Queues;
use crate::figure::{Panel, Picture};
use crate::ir::Scalar;
use crate::scenario::{Scenario, WARP_SIZES, typed};
use serde_json::{Value, json};

pub const EVEN: &str = "AABA,ABAA,BAAA,AAAB";
pub const STARVING: &str = "AAAAAA,AAAAAA,AAAAAA,BAAAAA";
const GENERATED: &[&str] = &["random", "sorted", "classes", "alternating"];

pub const POLICY: Knob = Knob::choice(
    "policy",
    "In the editor",
    &[
        ("native", "Native"),
        ("fixed", "Fixed"),
        ("frequency", "Frequency"),
        ("balanced", "Balanced"),
    ],
);
pub const LAYOUT: Knob = Knob::choice(
    "layout",
    "Layout",
    &[
        ("random", "Random"),
        ("sorted", "Sorted"),
        ("classes", "In classes"),
        ("alternating", "Alternating"),
        ("typed", "Typed in"),
    ],
);
pub const QUEUES: Knob = Knob::new(
    "queues",
    "Queues",
    EVEN,
    KnobKind::Data {
        check: |text| typed::queues(text).map(drop),
        shuffle: None,
        examples: &[
            ("One B each", EVEN),
            ("A lone B", STARVING),
            ("Opposites", "ABAB,BABA,ABAB,BABA"),
            ("Uneven", "AAB,B,ABBAAB,BA,AAAA,BBA,A,ABAB"),
        ],
    },
)
.needing("layout", &["typed"]);
pub const RECORDS: Knob = Knob::new(
    "records",
    "Records",
    "512",
    KnobKind::Amount {
        least: 1,
        most: 257_000,
        examples: &["128", "512", "4096", "32000", "257000"],
    },
)
.needing("layout", GENERATED);
pub const PERCENT: Knob = Knob::new(
    "percent",
    "Engineering",
    "30",
    KnobKind::Number {
        least: 0,
        most: 100,
        unit: "%",
    },
)
.needing("layout", &["random", "sorted", "classes"]);
pub const SEED: Knob = Knob::new(
    "seed",
    "Seed",
    "0",
    KnobKind::Amount {
        least: 0,
        most: u32::MAX as i64,
        examples: &["0", "1", "2", "3"],
    },
)
.needing("layout", &["random", "classes"]);
pub const FLIPS: Knob = Knob::new(
    "flips",
    "Flipped",
    "",
    KnobKind::Data {
        check: |text| typed::numbers(text, Scalar::U32).map(drop),
        examples: &[],
        shuffle: None,
    },
)
.needing("layout", GENERATED);
const COST: KnobKind = KnobKind::Amount {
    least: 1,
    most: 4096,
    examples: &["1", "2", "4", "8", "32"],
};
pub const COST_A: Knob = Knob::new("cost_a", "Cost of A", "1", COST);
pub const COST_B: Knob = Knob::new("cost_b", "Cost of B", "1", COST);

pub const KNOBS: &[Knob] = &[
    LAYOUT, QUEUES, RECORDS, PERCENT, SEED, FLIPS, COST_A, COST_B,
];

/// A page on a few typed queues.
pub const TYPED: Page = Page {
    knobs: &["queues"],
    sets: &[("layout", "typed")],
    poke: Some(flip),
    lead: Panel::Picture,
    ..Page::PLAIN
};
/// A page on a full warp, with every knob.
pub const FULL: Page = Page {
    knobs: &[
        "layout", "queues", "percent", "records", "seed", "cost_a", "cost_b", "flips",
    ],
    sets: &[],
    ..TYPED
};

pub const fn ask_passes(because: &'static str) -> Option<Question> {
    Some(Question {
        ask: "How many passes does the kernel in the editor take?",
        measure: question::passes,
        because,
    })
}

pub fn policy(name: &str, knobs: &Settings) -> Result<Scenario> {
    let (source, winner) = match name {
        "native" => (include_str!("native/native.cu"), None),
        "fixed" => (include_str!("fixed/fixed.cu"), Some("offer")),
        "frequency" => (include_str!("frequency/frequency.cu"), Some("winner")),
        _ => (include_str!("balanced/balanced.cu"), Some("winner")),
    };
    let (scenario, length) = with_queues(source, winner, knobs)?;
    let marks = |seed: u32| json!({"length": length, "random": [35, 100], "seed": seed});
    Ok(scenario
        .with_arg("exam", marks(1))
        .with_arg("project", marks(2))
        .with_arg("marks", json!({"length": length})))
}

/// One warp, and a buffer `queue` in which each lane's records end at a zero. Also gives how many
/// places come before the last row of zeros.
pub fn with_queues(
    source: &str,
    winner: Option<&str>,
    knobs: &Settings,
) -> Result<(Scenario, usize)> {
    let (lanes, places, mut queue) = if knobs.text("layout") == "typed" {
        let queues = typed::queues(knobs.text("queues"))?;
        let rows = 0..queues.iter().map(String::len).max().unwrap_or(0);
        let text: String = rows
            .flat_map(|row| {
                queues.iter().map(move |queue| {
                    queue
                        .as_bytes()
                        .get(row)
                        .map_or('\0', |&letter| letter.into())
                })
            })
            .collect();
        (queues.len() as u32, text.len(), json!({"text": text}))
    } else {
        let mut records = json!({
            "count": knobs.number("records"),
            "percent": knobs.number("percent"),
            "layout": knobs.text("layout"),
        });
        if let flips @ [_, ..] = &typed::numbers(knobs.text("flips"), Scalar::U32)?[..] {
            records["flip"] = json!(flips);
        }
        (
            32,
            knobs.number("records") as usize,
            json!({"records": records, "seed": knobs.number("seed")}),
        )
    };
    queue["length"] = json!(places + lanes as usize);
    let warp_size = WARP_SIZES
        .into_iter()
        .find(|&size| size >= lanes)
        .unwrap_or(32);
    let mut scenario = Scenario::worksheet(source, warp_size)
        .with_threads(lanes)
        .with_arg("queue", queue);
    scenario.pictures = vec![Picture::Queues(Queues {
        buffer: "queue".into(),
        cursor: "i".into(),
        winner: winner.map(String::from),
    })];
    Ok((
        scenario
            .with_define("COST_A", knobs.number("cost_a"))
            .with_define("COST_B", knobs.number("cost_b")),
        places,
    ))
}

/// Gives one record the other letter.
pub fn flip(visit: &Visit, index: u32, _: i64) -> Result<Visit> {
    let knobs = visit.settings();
    if knobs.text("layout") != "typed" {
        let mut flips = typed::numbers(knobs.text("flips"), Scalar::U32)?;
        match flips.iter().position(|flipped| *flipped == index) {
            Some(at) => {
                flips.remove(at);
            }
            None => flips.push(index.into()),
        }
        return visit.turn(
            "flips",
            &flips
                .iter()
                .map(Value::to_string)
                .collect::<Vec<_>>()
                .join(","),
        );
    }
    let mut queues = typed::queues(knobs.text("queues"))?;
    let row = index as usize / queues.len();
    let lane = index as usize % queues.len();
    if let Some(other) = queues[lane]
        .get(row..=row)
        .map(|letter| if letter == "A" { "B" } else { "A" })
    {
        queues[lane].replace_range(row..=row, other);
    }
    visit.turn(
        "queues",
        &queues
            .iter()
            .map(|queue| if queue.is_empty() { "-" } else { queue })
            .collect::<Vec<_>>()
            .join(","),
    )
}
