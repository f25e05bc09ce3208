//! Whether two runs printed the same.

use super::numbers::{self, Gap};
use super::results::{Difference, Tally};
use crate::ir::Scalar;
use crate::scenario::sliced::pause;

const LINES_BETWEEN_PAUSES: usize = 1 << 12;
const QUOTED_LETTERS: usize = 60;

pub async fn difference(texts: [&str; 2], tolerance: Option<f64>) -> Option<Difference> {
    let mut lines = texts.map(|text| text.split_inclusive('\n'));
    let mut tally = Tally::default();
    for number in 1usize.. {
        let pair = lines.each_mut().map(Iterator::next);
        let gap = match pair {
            [None, None] => break,
            [Some(a), Some(b)] => line_gap([a, b], tolerance),
            _ => Gap::Real,
        };
        tally.note(gap, || (format!("printed line {number}"), quoted(pair)));
        if number.is_multiple_of(LINES_BETWEEN_PAUSES) {
            pause().await;
        }
    }
    tally.first()
}

fn line_gap(lines: [&str; 2], tolerance: Option<f64>) -> Gap {
    if lines[0] == lines[1] {
        return Gap::None;
    }
    let [firsts, seconds] = lines.map(pieces);
    if firsts.len() != seconds.len() {
        return Gap::Real;
    }
    let pairs = firsts.into_iter().zip(seconds);
    let gaps = pairs.map(|(a, b)| piece_gap([a, b], tolerance));
    gaps.max().unwrap_or(Gap::None)
}

/// Runs of what numbers are made of, and the runs between them.
fn pieces(line: &str) -> Vec<&[u8]> {
    let is_of_number = |byte: &u8| byte.is_ascii_digit() || b".e+-".contains(byte);
    let runs = line.as_bytes();
    runs.chunk_by(|a, b| is_of_number(a) == is_of_number(b))
        .collect()
}

/// A number with a decimal point is taken for a `float`.
fn piece_gap(pieces: [&[u8]; 2], tolerance: Option<f64>) -> Gap {
    if pieces[0] == pieces[1] {
        return Gap::None;
    }
    let read = |piece: &[u8]| {
        let number: f64 = str::from_utf8(piece).ok()?.parse().ok()?;
        Some((Scalar::F32, Scalar::F32.bits_of(number)))
    };
    match pieces.map(read) {
        [Some(a), Some(b)] if pieces.iter().any(|piece| piece.contains(&b'.')) => {
            numbers::gap([a, b], 0.0, tolerance).max(Gap::Rounding)
        }
        _ => Gap::Real,
    }
}

/// A long line is cut, to around where the two part.
fn quoted(lines: [Option<&str>; 2]) -> [String; 2] {
    let [a, b] = lines.map(|line| line.unwrap_or_default().chars());
    let common = a.zip(b).take_while(|(a, b)| a == b).count();
    let skipped = common.saturating_sub(QUOTED_LETTERS * 2 / 3);
    let both_end = lines.iter().flatten().all(|line| line.ends_with('\n'));
    lines.map(|line| {
        let Some(line) = line else {
            return "missing".into();
        };
        let line = line.strip_suffix('\n').filter(|_| both_end).unwrap_or(line);
        let mut rest = line.chars().skip(skipped);
        let part = String::from_iter(rest.by_ref().take(QUOTED_LETTERS));
        let before = if skipped > 0 { "…" } else { "" };
        let after = if rest.next().is_some() { "…" } else { "" };
        format!("{before}{part:?}{after}")
    })
}
