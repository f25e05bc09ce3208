//! Finds one among thousands of findings, or of a finding's lines, without a search.

use crate::diagnostic::SourceLine;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// So few lines are searched after all.
const FEW_LINES: usize = 16;

pub trait Keyed<Key> {
    /// They must not change once the index has been asked again.
    fn keys(&self) -> Vec<Key>;
}

/// The first of a list's items that has each key. It takes in new items whenever it is asked, so
/// the list may grow without it, but must shrink only through it.
#[derive(Debug)]
pub struct FirstIndex<Key> {
    first: FxHashMap<Key, usize>,
    indexed: usize,
}

impl<Key> Default for FirstIndex<Key> {
    fn default() -> Self {
        Self {
            first: FxHashMap::default(),
            indexed: 0,
        }
    }
}

impl<Key: Hash + Eq> FirstIndex<Key> {
    pub fn find(&mut self, items: &[impl Keyed<Key>], key: Key) -> Option<usize> {
        for (index, item) in items.iter().enumerate().skip(self.indexed) {
            for key in item.keys() {
                self.note(key, index);
            }
        }
        self.indexed = items.len();
        self.first.get(&key).copied()
    }

    /// An item that will never be withdrawn has gained a key.
    pub fn note(&mut self, key: Key, index: usize) {
        let first = self.first.entry(key).or_insert(index);
        *first = index.min(*first);
    }

    /// Takes out some of the items from `start` on.
    pub fn withdraw<Item: Keyed<Key>>(
        &mut self,
        items: &mut Vec<Item>,
        start: usize,
        is_withdrawn: impl Fn(&Item) -> bool,
    ) -> Vec<Item> {
        let Some(start) = (start..items.len()).find(|&index| is_withdrawn(&items[index])) else {
            return Vec::new();
        };
        for key in items[start..].iter().flat_map(Keyed::keys) {
            if self.first.get(&key).is_some_and(|&first| first >= start) {
                self.first.remove(&key);
            }
        }
        self.indexed = self.indexed.min(start);
        items.extract_if(start.., |it| is_withdrawn(it)).collect()
    }
}

/// Which lines a finding has, once they are many.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineSet(FxHashSet<SourceLine>);

impl LineSet {
    /// Unless it is among `lines`, which are always the same finding's.
    pub fn add(&mut self, lines: &mut Vec<SourceLine>, line: SourceLine) {
        let is_new = if lines.len() < FEW_LINES {
            !lines.contains(&line)
        } else {
            self.0.extend(&lines[self.0.len()..]);
            self.0.insert(line)
        };
        if is_new {
            lines.push(line);
        }
    }
}
