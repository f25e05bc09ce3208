//! The bytes of global memory that a launch touches, for the search for missing synchronization.

use super::AccessKind;
use super::memory::{PageBits, Reach, pages_of, words_of};
use crate::ir::Pc;
use rustc_hash::FxHashMap;

/// Accesses of one kind to one page of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Touch {
    pub region: usize,
    pub page: usize,
    pub kind: AccessKind,
}

#[derive(Debug, Default)]
pub struct Touched {
    /// For each region. Grows as far as one is kept.
    kept: Vec<bool>,
    places: FxHashMap<Touch, usize>,
    /// In the order of their first access, each with that one's instruction.
    pages: Vec<(Touch, Pc, PageBits)>,
}

impl Touched {
    pub(super) fn keep(&mut self, region: usize, is_kept: bool) {
        self.kept.resize(self.kept.len().max(region + 1), false);
        self.kept[region] = is_kept;
    }

    #[inline(always)]
    pub(super) fn is_kept(&self, region: usize) -> bool {
        region < self.kept.len() && self.kept.as_slice()[region]
    }

    pub(super) fn note(&mut self, reach: &Reach, kind: AccessKind, pc: Pc) {
        let mut last: Option<(usize, usize)> = None;
        reach.for_runs(|bytes| {
            for (page, within) in pages_of(bytes) {
                let place = match last {
                    Some((known, place)) if known == page => place,
                    _ => {
                        let region = reach.region;
                        self.place_of(Touch { region, page, kind }, pc)
                    }
                };
                last = Some((page, place));
                let touched = &mut self.pages.as_mut_slice()[place].2;
                for (word, bits) in words_of(within) {
                    touched[word] |= bits;
                }
            }
        });
    }

    fn place_of(&mut self, touch: Touch, pc: Pc) -> usize {
        *self.places.entry(touch).or_insert_with(|| {
            self.pages.push((touch, pc, [0; _]));
            self.pages.len() - 1
        })
    }

    pub(super) fn take(&mut self) -> Vec<(Touch, Pc, PageBits)> {
        self.places = FxHashMap::default();
        std::mem::take(&mut self.pages)
    }
}
