use super::scans::{PAGE, SEGMENTED_SCAN, block, integers, segments, shuffled};
use super::{Knob, KnobKind, Lesson, LessonText, Page};
use crate::diagnostic::Span;
use crate::diagnostic::{Result, bail};
use crate::figure::Picture;
use crate::figure::map::Map;
use crate::words::count;
use serde_json::json;

const HILLS: &str = "\
10 12 13 15 16 16 16 15 15 16 16 17 18 18 18 19
11 13 17 20 22 21 19 17 16 16 17 18 18 18 18 19
12 16 22 28 32 30 24 20 17 17 18 19 19 19 19 19
13 19 28 37 42 39 30 22 18 18 20 22 21 19 19 19
13 20 30 41 46 42 33 24 19 19 22 25 23 20 19 19
13 19 28 37 42 39 30 22 18 20 25 29 26 21 19 19
12 16 22 28 32 30 24 20 18 20 28 34 30 22 19 19
11 13 17 20 22 21 19 17 17 21 32 38 33 24 19 19
10 12 13 15 16 16 16 15 16 22 34 41 35 24 20 19
10 11 12 13 14 14 14 15 16 22 35 43 36 25 20 19
10 11 13 14 16 16 15 15 16 22 34 41 35 24 20 19
10 12 15 18 21 20 17 16 16 21 32 38 33 24 19 19
11 13 18 24 27 25 20 17 16 20 28 34 30 22 19 19
11 14 19 27 30 28 22 17 16 19 25 29 26 21 19 19
11 13 18 24 27 25 20 17 16 18 22 25 23 20 19 19
10 12 15 18 20 20 17 16 15 17 20 22 21 19 19 19";

const MAP: Page = Page {
    knobs: &["input", "observer"],
    poke: Some(|visit, cell, _| visit.turn("observer", &cell.to_string())),
    ..PAGE
};

/// One number that is missing from a pasted map would shift all that follow it.
fn check_rows(text: &str) -> Result<()> {
    integers(text)?;
    let mut rows = text
        .lines()
        .filter_map(|line| Some((line, integers(line).ok()?.len())))
        .enumerate();
    let width = rows.next().map_or(0, |(_, (_, length))| length);
    let Some((index, (line, length))) = rows.find(|(_, (_, length))| *length != width) else {
        return Ok(());
    };
    let start = line.as_ptr().addr() - text.as_ptr().addr();
    bail!(
        Span::new(start, start + line.len()),
        "row {} has {}, and the first has {width}", index + 1, count(length as u64, "number");
        "make the rows equally long, or put all numbers on one line"
    )
}

/// That of the lines, if they make a rectangle that can be drawn. Otherwise the side of a square.
fn row_length(text: &str, count: usize) -> usize {
    const LONGEST_SIDE: usize = 64;
    let rows: Vec<usize> = text
        .lines()
        .filter_map(|line| integers(line).ok())
        .map(|row| row.len())
        .collect();
    let is_drawable = [rows.len(), rows[0]]
        .iter()
        .all(|side| (2..=LONGEST_SIDE).contains(side));
    if is_drawable {
        rows[0]
    } else {
        (count - 1).isqrt() + 1
    }
}

pub static LESSON: Lesson = Lesson {
    id: "viewshed",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[
        Knob::new(
            "input",
            "Input",
            "2 9 3\n1 4 2\n8 1 6",
            KnobKind::Data {
                check: check_rows,
                examples: &[
                    (
                        "A wall",
                        "1 1 1 1 1\n1 1 9 1 1\n1 1 9 1 1\n1 1 9 1 1\n1 1 1 1 1",
                    ),
                    ("Three hills", HILLS),
                    ("A slope", "1..1024"),
                ],
                shuffle: Some(shuffled),
            },
        ),
        Knob::new(
            "observer",
            "Observer",
            "0",
            KnobKind::Amount {
                least: 0,
                most: 1023,
                examples: &["0", "4", "119"],
            },
        ),
    ],
    pages: &[
        MAP,
        Page {
            sets: &[("input", HILLS), ("observer", "135")],
            needs_own_input: true,
            ..MAP
        },
    ],
    build: |knobs| {
        let input = integers(knobs.text("input"))?;
        let n = input.len();
        let width = row_length(knobs.text("input"), input.len());
        let height = n.div_ceil(width);
        let reach = (width.max(height) - 1).max(1);
        let threads = reach * (2 * (width + height)).min(1024 / reach);
        let map = Map {
            altitude: "in".into(),
            visible: "out".into(),
            width: "width".into(),
            observer: "observer".into(),
            rays: Some("cells".into()),
        };
        let rays = [
            segments("cells", "one ray a segment"),
            segments("slope", ""),
            segments("highest", "before this point"),
        ];
        let mut pictures = vec![Picture::Map(map)];
        // The rays' rows are of use only while they all fit under the lanes.
        if threads <= 32 {
            pictures.extend(rays);
        }
        Ok(block(
            &[include_str!("viewshed.cu"), SEGMENTED_SCAN],
            threads,
            &["cells", "slope", "highest", "heads"],
            pictures,
        )
        .with_arg("in", input.into())
        .with_arg("out", json!({"length": n}))
        .with_arg("n", n.into())
        .with_arg("width", width.into())
        .with_arg(
            "observer",
            knobs.number("observer").min(n as u32 - 1).into(),
        ))
    },
};
