//! What a program has printed, cut to what a page can lay out: its beginning and its end.

use crate::host::{Console, Stream};
use serde::{Deserialize, Serialize};

/// How much is kept of the beginning, and as much again of the end.
#[derive(Clone, Copy)]
pub struct ConsoleRoom {
    bytes: usize,
    /// Stretches of one stream.
    runs: usize,
}

impl ConsoleRoom {
    /// It is laid out many times a second.
    pub const WHILE_RUNNING: Self = Self {
        bytes: 4 << 10,
        runs: 50,
    };
    pub const AT_END: Self = Self {
        bytes: 64 << 10,
        runs: 500,
    };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ConsolePart {
    Text {
        /// How many bytes were printed before it.
        start: usize,
        text: String,
        is_error: bool,
    },
    LeftOut(usize),
}

impl ConsolePart {
    /// How much of it is among the first `printed` bytes. Without a number, all.
    pub fn length_before(&self, printed: Option<usize>) -> usize {
        match self {
            Self::Text { start, text, .. } => {
                let before = printed.unwrap_or(usize::MAX).saturating_sub(*start);
                before.min(text.len())
            }
            Self::LeftOut(_) => 0,
        }
    }
}

pub fn parts(console: &Console, room: ConsoleRoom) -> Vec<ConsolePart> {
    let length = console.length();
    let all = console.between(0, length.min(2 * room.bytes));
    if length <= 2 * room.bytes && all.len() <= 2 * room.runs {
        return texts(0, &all);
    }
    let mut head = console.between(0, room.bytes.min(length / 2));
    head.truncate(room.runs);
    if let Some((_, last)) = head.last_mut() {
        let line_end = last.iter().rposition(|&byte| byte == b'\n');
        *last = &last[..line_end.map_or(last.len(), |at| at + 1)];
    }
    let mut tail = console.between(length - room.bytes.min(length / 2), length);
    tail.drain(..tail.len().saturating_sub(room.runs));
    if let Some((_, first)) = tail.first_mut() {
        let line_end = first.iter().position(|&byte| byte == b'\n');
        *first = &first[line_end.map_or(0, |at| at + 1)..];
    }
    let tail_start = length - size_of_runs(&tail);
    let mut parts = texts(0, &head);
    parts.push(ConsolePart::LeftOut(tail_start - size_of_runs(&head)));
    parts.extend(texts(tail_start, &tail));
    parts
}

fn size_of_runs(runs: &[(Stream, &[u8])]) -> usize {
    runs.iter().map(|(_, bytes)| bytes.len()).sum()
}

fn texts(mut start: usize, runs: &[(Stream, &[u8])]) -> Vec<ConsolePart> {
    let mut parts = Vec::new();
    for &(stream, bytes) in runs {
        parts.push(ConsolePart::Text {
            start,
            text: String::from_utf8_lossy(bytes).into_owned(),
            is_error: stream == Stream::Error,
        });
        start += bytes.len();
    }
    parts
}
