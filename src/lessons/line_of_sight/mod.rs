use super::question::Answer;
use super::scans::{PAGE, SCAN, fill_in, flags, integers, marked, numbers_knob, on_numbers, spelt};
use super::{Knob, Lesson, LessonText, Page, Question, Settings, Visit};
use crate::diagnostic::Result;
use crate::figure::Picture;
use crate::figure::array::Array;
use crate::figure::marks::Tint;
use crate::figure::rounds::Rounds;
use crate::figure::terrain::Terrain;
use crate::machine::Action;
use crate::scenario::Scenario;
use crate::trace::{Search, Stop, Trace};
use std::rc::Rc;

const HILLS: &str = "203 196 190 186 186 191 202 217 234 251 264 270 270 261 247 231 216 207 205 \
    214 232 257 284 309 327 335 330 314 291 265 242 227 225 238 263 297 335 368 391 399 390 367 \
    334 298 267 247 245 262 295 339 386 427 454 463 450 419 376 330 291 268 265 286 327 381 438 \
    487 518 527 509 470 418 362";
const RIDGES: &str = "20 19 21 27 31 25 16 12 18 32 50 62 56 40 26 19 24 38 54 74 100 115 125 112 \
    93 76 71 84 109 137 151 140";

const DRAGGED: Page = Page {
    poke: Some(set_altitude),
    ..PAGE
};

fn set_altitude(visit: &Visit, index: u32, altitude: i64) -> Result<Visit> {
    let mut input = integers(visit.settings().text("input"))?;
    if let Some(point) = input.get_mut(index as usize) {
        *point = altitude.clamp(i32::MIN.into(), i32::MAX.into());
    }
    visit.turn("input", &spelt(&input))
}

/// The followed warp's lanes that do not write `highest` in the last phase in which any does.
fn idle_in_last_round(trace: &Rc<Trace>) -> Option<Answer> {
    let region = trace.job().region_named("highest")?;
    let shown = crate::figure::array::shown_indices(trace);
    let last_phases: Vec<u32> = shown
        .map_while(|index| trace.history.writes(region, index))
        .map(|writes| writes.last().map_or(0, |write| write.phase))
        .collect();
    let last = *last_phases.iter().max()?;
    let idle = last_phases.iter().filter(|&&phase| phase < last).count();
    let end = *trace
        .history
        .phase_ends
        .get(last.checked_sub(1)? as usize)?;
    let split = Search::new(trace.clone(), Stop::Action(Action::Split), end, false).finish();
    Some(Answer {
        value: idle as i128,
        step: split.unwrap_or(end),
        warp: None,
    })
}

const KNOBS: &[Knob] = &[
    numbers_knob(
        "100 130 120 220 200 90 250 420 400 300",
        &[
            ("A valley", "300 220 150 110 90 100 140 210 330 290 340 520"),
            ("From a peak", "500 380 400 250 330 120 180 260"),
            ("Flat", "5 5 5 5"),
            ("Rolling hills", HILLS),
        ],
    ),
    Knob::choice(
        "scale",
        "Scale",
        &[("0.01", "0.01"), ("0.1", "0.1"), ("1", "1")],
    ),
];

const FILLED_IN: Page = Page {
    knobs: &["input", "scale"],
    sets: &[("input", "100 140 150 250 240 380 330 400")],
    fill_in: fill_in(
        "out",
        "Fill in the row `out`: 1 for visible, 0 for blocked.",
        "A point is visible where its angle is greater than the highest before it.",
    ),
    ..DRAGGED
};

const TIES: Page = Page {
    sets: &[("input", "5 5 5 5")],
    needs_own_input: true,
    ..DRAGGED
};

pub static LESSON: Lesson = Lesson {
    id: "line-of-sight",
    revision: 2,
    text: LessonText::new(concat!(
        include_str!("lesson.md"),
        include_str!("ridges.md"),
        include_str!("angles.md")
    )),
    knobs: KNOBS,
    pages: &[
        DRAGGED,
        Page {
            sets: &[("input", RIDGES), ("scale", "0.1")],
            needs_own_input: true,
            question: Some(Question {
                ask: "How many lanes are idle in the last round of the scan?",
                measure: idle_in_last_round,
                because: "A lane that would look back past the observer has nothing to learn. \
                    So as many idle as the round looks back.",
            }),
            ..DRAGGED
        },
        FILLED_IN,
        TIES,
    ],
    build,
};

/// It lacks the page with a point for each of 32 lanes.
pub static FIRST_REVISION: Lesson = Lesson {
    id: "line-of-sight",
    revision: 1,
    text: LessonText::new(concat!(
        include_str!("lesson.md"),
        include_str!("angles.md")
    )),
    knobs: KNOBS,
    pages: &[DRAGGED, FILLED_IN, TIES],
    build,
};

fn build(knobs: &Settings) -> Result<Scenario> {
    let terrain = Terrain {
        altitude: "in".into(),
        angle: "angle".into(),
        highest: "highest".into(),
        visible: "out".into(),
        unit: "°".into(),
    };
    // More than eight columns have no room for decimals.
    let rounded = integers(knobs.text("input"))?.len() > 8;
    let angles = |buffer: &str, note: &str| {
        Picture::Array(Array {
            buffer: buffer.into(),
            note: note.into(),
            rounded,
            ..Array::default()
        })
    };
    let round = Rounds {
        buffer: "highest".into(),
        latest: true,
        rounded,
        ..Rounds::default()
    };
    let pictures = vec![
        Picture::Terrain(terrain),
        angles("angle", "in degrees"),
        Picture::Rounds(round),
        angles("highest", "before this point"),
        marked(flags("out", "visible"), &[("out", Tint::Orange)]),
    ];
    let source = [include_str!("line_of_sight.cu"), SCAN];
    let scenario = on_numbers(knobs, &source, &["angle", "highest", "out"], pictures)?;
    Ok(scenario.with_define("SCALE", knobs.text("scale")))
}
