//! The kinds of data that can be typed into a knob. An error's span is in the typed text.

use crate::diagnostic::{Limit, Result, Span, bail};
use crate::ir::Scalar;
use crate::machine::MAX_BLOCK_THREADS;
use crate::scenario::{data, typed};
use crate::words::count;
use serde_json::Value;
use strum::{EnumString, VariantNames};

/// One thread for each element, in one block.
const MOST: usize = MAX_BLOCK_THREADS as usize;

#[derive(Clone, Copy, Debug, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum DataKind {
    Numbers,
    Text,
    Flags,
    Indices,
    /// Rows of numbers.
    Map,
    /// A word of A and B for each lane.
    Queues,
}

impl DataKind {
    pub(super) fn read(self, text: &str) -> Result<Value> {
        Ok(match self {
            Self::Numbers => integers(text)?.into(),
            Self::Text => short_text(text)?.into(),
            Self::Flags => typed::numbers(text, Scalar::Bool)?.into(),
            Self::Indices => typed::numbers(text, Scalar::U32)?.into(),
            Self::Map => rows(text)?.into(),
            Self::Queues => typed::queues(text)?.into(),
        })
    }

    pub fn can_shuffle(self) -> bool {
        matches!(self, Self::Numbers | Self::Map)
    }

    /// The same numbers in another order. Lines keep their lengths, so that a map keeps its shape.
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
}

pub fn integers(text: &str) -> Result<Vec<i64>> {
    typed::integers(text, MOST)
}

pub fn spelt(numbers: &[i64]) -> String {
    Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ")
}

fn short_text(text: &str) -> Result<&str> {
    match text
        .char_indices()
        .find(|(at, letter)| at + letter.len_utf8() > MOST)
    {
        Some((at, letter)) => bail!(
            Limit::Threads => Span::new(at, at + letter.len_utf8()),
            "from here on, the text is longer than 1,024 bytes";
            "that is all that one block has threads for"
        ),
        None if text.is_empty() => bail!(None, "there is no text"; "type at least one character"),
        None => Ok(text),
    }
}

/// They must be equally long, since one number missing from a pasted map would shift all the rest.
fn rows(text: &str) -> Result<Vec<Vec<i64>>> {
    integers(text)?;
    let mut rows: Vec<Vec<i64>> = Vec::new();
    for line in text.lines() {
        let Ok(row) = integers(line) else { continue };
        let width = rows.first().unwrap_or(&row).len();
        if row.len() != width {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            bail!(
                Span::new(start, start + line.len()),
                "row {} has {}, and the first has {width}",
                rows.len() + 1, count(row.len() as u64, "number");
                "make the rows equally long, or put all numbers on one line"
            );
        }
        rows.push(row);
    }
    Ok(rows)
}
