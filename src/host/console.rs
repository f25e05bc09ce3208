//! What a program has printed.

use super::Outcome;
use crate::diagnostic::{Limit, bail};
use serde::{Deserialize, Serialize};

const MAX_PRINTED_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    Output,
    Error,
}

/// Both streams, in the order in which they were written.
#[derive(Debug, Default)]
pub struct Console {
    bytes: Vec<u8>,
    /// Where the stream changes.
    starts: Vec<(u32, Stream)>,
}

impl Console {
    pub(super) fn print(&mut self, stream: Stream, bytes: &[u8]) -> Outcome<()> {
        if self.starts.last().is_none_or(|last| last.1 != stream) && !bytes.is_empty() {
            self.starts.push((self.bytes.len() as u32, stream));
        }
        let room = MAX_PRINTED_BYTES - self.bytes.len();
        self.bytes.extend(&bytes[..bytes.len().min(room)]);
        if bytes.len() > room {
            bail!(
                Limit::Output => None,
                "the program has printed more than the limit of {} MiB", MAX_PRINTED_BYTES >> 20;
                "print a few values, or a sum, and see that the loop around this ends"
            );
        }
        Ok(())
    }

    /// How many bytes it has, of both streams.
    pub fn length(&self) -> usize {
        self.bytes.len()
    }

    /// What came after so many bytes, in runs of one stream.
    pub fn since(&self, skipped: usize) -> Vec<(Stream, &[u8])> {
        self.between(skipped, self.length())
    }

    /// Likewise, but only up to the byte at `end`.
    pub fn between(&self, skipped: usize, mut end: usize) -> Vec<(Stream, &[u8])> {
        let mut runs = Vec::new();
        let begun = self.starts.partition_point(|it| (it.0 as usize) < end);
        for &(start, stream) in self.starts[..begun].iter().rev() {
            if end <= skipped {
                break;
            }
            runs.push((stream, &self.bytes[skipped.max(start as usize)..end]));
            end = start as usize;
        }
        runs.reverse();
        runs
    }

    /// All of one stream.
    pub fn text(&self, wanted: Stream) -> String {
        let mut bytes = Vec::new();
        for (stream, run) in self.since(0) {
            if stream == wanted {
                bytes.extend(run);
            }
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
