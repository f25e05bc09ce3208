//! What is drawn. Knows nothing of Leptos.
//!
//! A run gives plain data: the views share one column for each lane, so most are lists of [`Row`]s.
//! [`layout`] turns that into [`frame`]s of shapes, in the colours of one [`palette`].

pub mod access;
pub mod array;
pub mod automaton;
pub mod ballots;
pub mod bars;
pub mod block;
pub mod buffers;
pub mod chart;
pub mod cost;
pub mod drawing;
pub mod frame;
pub mod grid;
pub mod groups;
pub mod heatmap;
pub mod lanes;
pub mod layout;
pub mod map;
pub mod marks;
pub mod memory;
pub mod network;
pub mod palette;
mod panel;
mod passes;
mod picture;
pub mod pixels;
pub mod queues;
pub mod race;
pub mod rounds;
pub mod scatter;
pub mod shape;
pub mod speed;
pub mod splits;
pub mod stack;
pub mod stage;
pub mod study;
pub mod style;
pub mod terrain;
pub mod tree;
pub mod wanted;

pub use panel::Panel;
pub use picture::{Bound, Part, Picture};

use crate::diagnostic::SourceLine;
use crate::ir::has_lane;
use crate::trace::{Letter, Trace};
use crate::words;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    pub cells: Vec<Cell>,
    /// What stands to the right of the cells: a figure to stress, then the rest.
    pub figure: String,
    pub note: String,
    /// The line of the source, and the step, that the row stands for.
    pub line: Option<SourceLine>,
    pub step: Option<u64>,
    pub stress: Stress,
    /// The note for each lane, while that is pointed at.
    pub lane_notes: Vec<Option<String>>,
}

impl Row {
    /// In words, for a screen reader.
    pub fn description(&self) -> String {
        let mut parts = Vec::new();
        for (look, state) in [
            (Look::Busy, "on"),
            (Look::Waiting, "waiting"),
            (Look::Exited, "exited"),
        ] {
            let lanes = (0..32)
                .zip(&self.cells)
                .filter(|(_, cell)| cell.look == look);
            let mask: u32 = lanes.map(|(lane, _)| 1 << lane).sum();
            if mask != 0 {
                parts.push(format!("{} {state}", words::lanes(mask)));
            }
        }
        let texts: Vec<&str> = self.cells.iter().map(|cell| cell.text.as_str()).collect();
        let are_bits = texts.iter().all(|text| ["", "0", "1", "×"].contains(text));
        if parts.is_empty() || !are_bits {
            parts.push(texts.join(" ").trim().into());
        }
        parts.push(format!("{} {}", self.figure, self.note).trim().into());
        parts.retain(|part| !part.is_empty());
        format!("{}: {}", self.label, parts.join("; "))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Stress {
    #[default]
    Plain,
    Current,
    /// Still to come.
    Faint,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub look: Look,
    /// Gives it that path's colour.
    pub letter: Option<Letter>,
    pub text: String,
    /// Its text arrives from this many columns to the right.
    pub travel: i32,
    /// The index of the buffer's element that a click on it changes.
    pub item: Option<u32>,
    /// A segment starts here.
    pub is_head: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Look {
    /// Only its text.
    #[default]
    Bare,
    Busy,
    Idle,
    Exited,
    /// A lane with no thread, in a partial warp.
    Absent,
    /// A bit that is not set.
    Clear,
    /// A set bit of a mask that is not running.
    Waiting,
    /// Work that is still to come.
    Queued,
    /// An element of an array: written in this phase, read in this step, or neither.
    Fresh,
    Read,
    Element,
    /// A student's answer that the run did not bear out.
    Wrong,
    /// What a right answer gives.
    Wanted,
    /// Busy for this percentage of a stretch of cycles.
    Share(u8),
    /// A count, tinted by this percentage.
    Heat(u8),
}

impl Cell {
    pub fn new(look: Look, letter: Option<Letter>, text: impl Into<String>) -> Self {
        Self {
            look,
            letter,
            text: text.into(),
            travel: 0,
            item: None,
            is_head: false,
        }
    }
}

/// A cell for each of the followed warp's columns.
fn cells(trace: &Trace, cell: impl Fn(usize) -> Cell) -> Vec<Cell> {
    let present = trace.job().present_lanes(trace.followed);
    let lanes = 0..trace.job().warp_size as usize;
    lanes
        .map(|lane| {
            if has_lane(present, lane) {
                cell(lane)
            } else {
                Cell::new(Look::Absent, None, "")
            }
        })
        .collect()
}

/// A number in few characters: `1234`, `12k`, `0.25`, `1e-7`.
pub fn short_number(value: f64) -> String {
    let trimmed = |decimals: usize, value: f64| {
        let text = format!("{value:.decimals$}");
        if text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.').into()
        } else {
            text
        }
    };
    match value.abs() {
        size if !size.is_finite() => value.to_string().to_ascii_lowercase(),
        0.0 => "0".into(),
        ..0.005 | 999.5e9.. => format!("{value:.0e}"),
        ..10.0 => trimmed(2, value),
        ..100.0 => trimmed(1, value),
        ..100e3 => trimmed(0, value),
        ..999.5e3 => trimmed(0, value / 1e3) + "k",
        ..999.5e6 => trimmed(1, value / 1e6) + "M",
        _ => trimmed(1, value / 1e9) + "G",
    }
}

/// With an ellipsis, if it has more than `most` characters.
pub fn cut(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or(text.into(), |(at, _)| format!("{}…", &text[..at]))
}

/// A plain `char` that can be printed is shown as itself.
pub fn character(ty: crate::ir::Scalar, bits: u64) -> Option<char> {
    u8::try_from(bits)
        .ok()
        .filter(|byte| ty == crate::ir::Scalar::I8 && byte.is_ascii_graphic())
        .map(char::from)
}
