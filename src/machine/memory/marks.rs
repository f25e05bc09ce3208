//! Which bytes of a lasting region hold no value that can be trusted.

use super::PAGE_BYTES;
use std::ops::Range;
use std::rc::Rc;

/// What a byte holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteMark {
    Set,
    Unset,
    /// What came of a fault that has been reported.
    Spoiled,
}

/// One bit for each byte of a page.
pub type PageBits = [u64; PAGE_BYTES / 64];

/// Each word of [`PageBits`] that some bytes of a page fall in, with their bits.
#[inline(always)]
pub fn words_of(bytes: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (bytes.start / 64..bytes.end.div_ceil(64)).map(move |word| {
        let below = bytes.start.saturating_sub(word * 64);
        let above = ((word + 1) * 64).saturating_sub(bytes.end);
        (word, !0 << below & !0 >> above)
    })
}

/// Each page that some bytes fall in, with their place in it.
#[inline(always)]
pub fn pages_of(bytes: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    let end = if bytes.is_empty() { 0 } else { bytes.end };
    (bytes.start / PAGE_BYTES..end.div_ceil(PAGE_BYTES)).map(move |page| {
        let first = page * PAGE_BYTES;
        let start = bytes.start.saturating_sub(first);
        (page, start..(end - first).min(PAGE_BYTES))
    })
}

#[derive(Clone, Debug, PartialEq)]
struct MarkedPage {
    /// The bytes that are not set, how many they are, and those of them that are spoiled.
    marked: PageBits,
    count: u32,
    spoiled: PageBits,
}

impl MarkedPage {
    const SET: Self = Self {
        marked: [0; _],
        count: 0,
        spoiled: [0; _],
    };

    #[inline(always)]
    fn put(&mut self, bytes: Range<usize>, mark: ByteMark) {
        for (word, bits) in words_of(bytes) {
            self.count -= (self.marked[word] & bits).count_ones();
            self.marked[word] &= !bits;
            self.spoiled[word] &= !bits;
            if mark != ByteMark::Set {
                self.marked[word] |= bits;
                self.count += bits.count_ones();
            }
            if mark == ByteMark::Spoiled {
                self.spoiled[word] |= bits;
            }
        }
    }
}

/// The marks of one region. Most are soon set all over, and then cost nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RegionMarks {
    /// Nothing for a page that is all set. Grows as far as it is marked.
    pages: Vec<Option<Rc<MarkedPage>>>,
    marked_pages: usize,
    /// A finding explains why bytes are unset, so they count as spoiled.
    pub is_excused: bool,
}

impl RegionMarks {
    pub fn unset(bytes: usize) -> Self {
        let mut whole = MarkedPage::SET;
        whole.put(0..PAGE_BYTES, ByteMark::Unset);
        let mut marks = Self {
            pages: vec![Some(Rc::new(whole)); bytes / PAGE_BYTES],
            marked_pages: bytes / PAGE_BYTES,
            is_excused: false,
        };
        marks.put(bytes - bytes % PAGE_BYTES..bytes, ByteMark::Unset);
        marks
    }

    #[inline(always)]
    pub fn is_all_set(&self) -> bool {
        self.marked_pages == 0
    }

    #[inline(always)]
    fn page(&self, page: usize) -> Option<&MarkedPage> {
        self.pages.as_slice().get(page)?.as_deref()
    }

    /// Whether every one of these bytes is set.
    #[inline(always)]
    pub fn are_set(&self, bytes: Range<usize>) -> bool {
        let is_set = |(page, within): (usize, Range<usize>)| {
            self.page(page).is_none_or(|marks| {
                words_of(within).all(|(word, bits)| marks.marked[word] & bits == 0)
            })
        };
        self.is_all_set() || pages_of(bytes).all(is_set)
    }

    /// Of an aligned number. One of which some bytes are set counts as set.
    #[inline(always)]
    pub fn of_number(&self, offset: usize, size: u32) -> ByteMark {
        let Some(page) = self.page(offset / PAGE_BYTES) else {
            return ByteMark::Set;
        };
        let word = offset % PAGE_BYTES / 64;
        let bits = ((1 << size) - 1) << (offset % 64);
        if page.spoiled[word] & bits != 0 {
            ByteMark::Spoiled
        } else if page.marked[word] & bits != bits {
            ByteMark::Set
        } else if self.is_excused {
            ByteMark::Spoiled
        } else {
            ByteMark::Unset
        }
    }

    #[inline(always)]
    pub fn put(&mut self, bytes: Range<usize>, mark: ByteMark) {
        for (page, within) in pages_of(bytes) {
            if self.page(page).is_none() {
                if mark == ByteMark::Set {
                    continue;
                }
                self.pages.resize(self.pages.len().max(page + 1), None);
                self.marked_pages += 1;
            }
            let slot = &mut self.pages.as_mut_slice()[page];
            let marks = Rc::make_mut(slot.get_or_insert_with(|| Rc::new(MarkedPage::SET)));
            marks.put(within, mark);
            if marks.count == 0 {
                *slot = None;
                self.marked_pages -= 1;
            }
        }
    }

    pub fn table_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.pages.as_slice())
    }
}
