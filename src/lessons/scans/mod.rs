//! What the scan lessons share: their routines, their input and their pictures' parts.

use super::{FillIn, Knob, KnobKind, Page, Settings};
use crate::diagnostic::{Limit, Result, Span, bail};
use crate::figure::Picture;
use crate::figure::array::Array;
use crate::figure::automaton::Automaton;
use crate::figure::marks::{Marks, Tint};
use crate::figure::rounds::Rounds;
use crate::figure::scatter::Scatter;
use crate::machine::MAX_BLOCK_THREADS;
use crate::scenario::{Scenario, WARP_SIZES, data, typed};
use serde_json::{Value, json};

pub const SCAN: &str = include_str!("scan.cuh");
pub const SEGMENTED_SCAN: &str = include_str!("segmented_scan.cuh");
pub const AUTOMATON: &str = include_str!("automaton.cuh");

/// One thread for each element, in one block.
const MOST: usize = MAX_BLOCK_THREADS as usize;

pub const PAGE: Page = Page {
    knobs: &["input"],
    ..Page::PLAIN
};

pub const fn fill_in(
    buffer: &'static str,
    ask: &'static str,
    because: &'static str,
) -> Option<FillIn> {
    Some(FillIn {
        buffer,
        writes: usize::MAX,
        ask,
        because,
    })
}

/// For a row that every round writes anew.
pub const fn fill_in_first(
    buffer: &'static str,
    ask: &'static str,
    because: &'static str,
) -> Option<FillIn> {
    Some(FillIn {
        buffer,
        writes: 1,
        ask,
        because,
    })
}

/// An element for each lane of a warp.
pub const A_WARP: &str =
    "17 4 6 8 11 5 13 19 0 24 3 9 15 2 21 7 28 1 10 6 12 4 8 30 5 16 2 9 23 14 18 11";

/// The mark of what a filter keeps.
pub const KEPT: &[(&str, Tint)] = &[("bits", Tint::Green)];

pub const NUMBERS: &[(&str, &str)] = &[
    ("Duplicates", "4 7 4 1 7 7 2 4 1 7 2 4"),
    ("Negative", "3 -8 12 -1 0 15 -20 11"),
    ("Sorted", "1..16"),
    ("Reversed", "32..1"),
    ("Constant", "5 5 5 5 5 5 5 5"),
    ("Three warps", "1..96"),
    ("A full block", "1..1024"),
];

pub const fn numbers_knob(
    default: &'static str,
    examples: &'static [(&'static str, &'static str)],
) -> Knob {
    Knob::new(
        "input",
        "Input",
        default,
        KnobKind::Data {
            check: |text| integers(text).map(drop),
            examples,
            shuffle: Some(shuffled),
        },
    )
}

/// The first example is the default.
pub const fn text_knob(
    id: &'static str,
    label: &'static str,
    examples: &'static [(&'static str, &'static str)],
) -> Knob {
    Knob::new(
        id,
        label,
        examples[0].1,
        KnobKind::Data {
            check: check_text,
            examples,
            shuffle: None,
        },
    )
}

pub fn integers(text: &str) -> Result<Vec<i64>> {
    typed::integers(text, MOST)
}

pub fn spelt(numbers: &[i64]) -> String {
    numbers
        .iter()
        .map(i64::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Lines keep their lengths, so that a map keeps its shape.
pub fn shuffled(text: &str, seed: u32) -> Result<String> {
    let mut numbers = integers(text)?;
    for last in (1..numbers.len()).rev() {
        numbers.swap(last, data::mix(last as u32, seed) as usize % (last + 1));
    }
    let mut rest = &numbers[..];
    let lines = text
        .lines()
        .filter_map(|line| rest.split_off(..integers(line).ok()?.len()))
        .map(spelt);
    Ok(lines.collect::<Vec<_>>().join("\n"))
}

fn check_text(text: &str) -> Result<()> {
    match text
        .char_indices()
        .find(|(at, letter)| at + letter.len_utf8() > MOST)
    {
        Some((at, letter)) => {
            bail!(
                Limit::Threads => Span::new(at, at + letter.len_utf8()),
                "from here on, the text is longer than 1,024 bytes";
                "that is all that one block has threads for"
            )
        }
        None if text.is_empty() => bail!(None, "there is no text"; "type at least one character"),
        None => Ok(()),
    }
}

/// A block of `threads`, in warps no wider than they need be, with `zeroed` buffers of that length.
pub fn block(source: &[&str], threads: usize, zeroed: &[&str], pictures: Vec<Picture>) -> Scenario {
    let mut scenario = Scenario::of_source(&source.concat()).with_threads(threads as u32);
    scenario.warp_size = WARP_SIZES
        .into_iter()
        .find(|&size| size as usize >= threads.max(8));
    scenario.args.extend(
        zeroed
            .iter()
            .map(|&name| (name.into(), json!({"length": threads}))),
    );
    scenario.pictures = pictures;
    scenario
}

/// The same, with the knob `input` as the numbers of the buffer `in`.
pub fn on_numbers(
    knobs: &Settings,
    source: &[&str],
    zeroed: &[&str],
    pictures: Vec<Picture>,
) -> Result<Scenario> {
    let input = integers(knobs.text("input"))?;
    Ok(block(source, input.len(), zeroed, pictures).with_arg("in", Value::from(input)))
}

/// The same, with the knob `input` as the text of the buffer `in`.
pub fn on_text(
    knobs: &Settings,
    source: &[&str],
    zeroed: &[&str],
    pictures: Vec<Picture>,
) -> Scenario {
    block(source, knobs.text("input").len(), zeroed, pictures)
        .with_arg("in", json!({"text": knobs.text("input")}))
}

/// The same, for a kernel that scans an automaton's tables. `flagged` says what a 1 in `out` means.
pub fn on_automaton(knobs: &Settings, kernel: &str, states: &[&str], flagged: &str) -> Scenario {
    let found = &[("out", Tint::Green)];
    let automaton = Automaton {
        tables: "tables".into(),
        state: "state".into(),
        names: states.iter().map(|&name| name.into()).collect(),
    };
    let mut pictures = vec![
        marked(row("in", ""), found),
        Picture::Automaton(automaton),
        row("state", "after this letter"),
        marked(flags("out", flagged), found),
    ];
    // Long tables do not fit 32 columns, and the wires tell them too.
    if states.len() <= 3 || knobs.text("input").len() <= 16 {
        pictures.insert(2, row("tables", "a digit a state"));
    }
    on_text(
        knobs,
        &[kernel, AUTOMATON, SCAN],
        &["tables", "state", "out"],
        pictures,
    )
}

pub fn row(buffer: &str, note: &str) -> Picture {
    Picture::Array(Array {
        buffer: buffer.into(),
        note: note.into(),
        ..Array::default()
    })
}

pub fn flags(buffer: &str, note: &str) -> Picture {
    Picture::Array(Array {
        buffer: buffer.into(),
        note: note.into(),
        flags: true,
        ..Array::default()
    })
}

/// A row cut into segments by the buffer `heads`.
pub fn segments(buffer: &str, note: &str) -> Picture {
    Picture::Array(Array {
        buffer: buffer.into(),
        note: note.into(),
        heads: Some("heads".into()),
        ..Array::default()
    })
}

/// The arrows to `out`.
pub fn scatter(note: &str, marks: &[(&str, Tint)]) -> Picture {
    Picture::Scatter(Scatter {
        buffer: "out".into(),
        note: note.into(),
        marks: Marks::new(marks),
    })
}

pub fn rounds(buffer: &str, marks: &[(&str, Tint)]) -> Picture {
    Picture::Rounds(Rounds {
        buffer: buffer.into(),
        marks: Marks::new(marks),
        ..Rounds::default()
    })
}

pub fn marked(mut picture: Picture, marks: &[(&str, Tint)]) -> Picture {
    if let Picture::Array(array) = &mut picture {
        array.marks = Marks::new(marks);
    }
    picture
}

/// Flags, their sums and the scatter. `test` says what a 1 in `bits` means.
pub fn filter_pictures(test: &str, has_rounds: bool) -> Vec<Picture> {
    let mut pictures = vec![
        marked(row("in", "input"), KEPT),
        marked(flags("bits", test), KEPT),
    ];
    if has_rounds {
        pictures.push(rounds("bitsum", KEPT));
    }
    pictures.extend([
        marked(row("bitsum", "flags, summed"), KEPT),
        scatter("to its sum − 1", KEPT),
        marked(row("out", "those kept"), KEPT),
    ]);
    pictures
}

/// A row that each round works out from `out`, and that the round's move leaves behind.
pub fn of_this_round(mut picture: Picture) -> Picture {
    if let Picture::Array(array) = &mut picture {
        array.until = Some("out".into());
    }
    picture
}

/// This chapter's released revisions that a later one has replaced.
pub static RETIRED: &[&super::Lesson] = &[
    &super::quicksort::FIRST_REVISION,
    &super::line_of_sight::FIRST_REVISION,
];
