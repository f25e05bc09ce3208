//! The words of memory that have had a release, and what a thread learns by reading one.

use super::clock::{CellId, Clock};
use super::taking::Holder;
use crate::machine::findings::order::Stamp;
use rustc_hash::FxHashMap;

const MOST_CELLS: usize = 1 << 16;
pub const WORD_BYTES: u32 = 4;

/// A region, and which of its words.
pub type Word = (usize, u32);

#[derive(Debug)]
pub struct Cell {
    pub id: CellId,
    /// Of all its releases so far, and of all that their threads had heard of.
    pub clock: Clock,
    /// The latest was a `volatile` store, and no atomic.
    pub is_stored: bool,
    /// The last to take it by a test and then a set, with the value that it tested for.
    pub holder: Option<(u64, Holder)>,
}

#[derive(Debug, Default)]
pub struct Cells {
    known: FxHashMap<Word, Cell>,
    /// When they last grew too many. Any word may have had any release before that.
    pub forgotten: Stamp,
}

impl Cells {
    pub fn get(&self, word: Word) -> Option<&Cell> {
        self.known.get(&word)
    }

    /// For a write at `time`.
    pub fn open(&mut self, word: Word, time: Stamp) -> &mut Cell {
        if self.known.len() >= MOST_CELLS {
            self.known.clear();
            self.forgotten = time;
        }
        self.known.entry(word).or_insert_with(|| Cell {
            id: time,
            clock: Clock::default(),
            is_stored: false,
            holder: None,
        })
    }
}
