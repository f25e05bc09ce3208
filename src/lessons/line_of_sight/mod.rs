use super::scans::{PAGE, SCAN, fill_in, flags, integers, numbers_knob, on_numbers, row, spelt};
use super::{Knob, Lesson, Page, Text, Visit};
use crate::diagnostic::Result;
use crate::figure::Picture;
use crate::figure::terrain::Terrain;

const HILLS: &str = "203 196 190 186 186 191 202 217 234 251 264 270 270 261 247 231 216 207 205 \
    214 232 257 284 309 327 335 330 314 291 265 242 227 225 238 263 297 335 368 391 399 390 367 \
    334 298 267 247 245 262 295 339 386 427 454 463 450 419 376 330 291 268 265 286 327 381 438 \
    487 518 527 509 470 418 362";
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

pub static LESSON: Lesson = Lesson {
    id: "line-of-sight",
    revision: 1,
    text: Text::new(include_str!("lesson.md")),
    knobs: &[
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
    ],
    pages: &[
        DRAGGED,
        Page {
            knobs: &["input", "scale"],
            sets: &[("input", "100 140 150 250 240 380 330 400")],
            fill_in: fill_in(
                "out",
                "Fill in the row `out`: 1 for visible, 0 for blocked.",
                "A point is visible where its angle is greater than the highest before it.",
            ),
            ..DRAGGED
        },
        Page {
            sets: &[("input", "5 5 5 5")],
            ..DRAGGED
        },
    ],
    build: |knobs| {
        let terrain = Terrain {
            altitude: "in".into(),
            angle: "angle".into(),
            highest: "highest".into(),
            visible: "out".into(),
        };
        let pictures = vec![
            Picture::Terrain(terrain),
            row("angle", "in degrees"),
            row("highest", "before this point"),
            flags("out", "visible"),
        ];
        Ok(on_numbers(
            knobs,
            &[include_str!("line_of_sight.cu"), SCAN],
            &["angle", "highest", "out"],
            pictures,
        )?
        .with_define("SCALE", knobs.text("scale")))
    },
};
