//! The lines, sectors and banks that one access of a warp falls in.

use super::Storage;
use crate::ir::{LANES, has_lane, lanes_of};
use crate::timing::memory::{Pattern, SECTOR_BYTES, WORD_BYTES};

pub const LINE_BYTES: u64 = 128;
const WORDS_PER_SECTOR: u32 = (SECTOR_BYTES / WORD_BYTES) as u32;

/// A line of 128 bytes has one word in each bank.
#[derive(Clone, Copy, Default)]
pub struct Line {
    /// Counted from the footprint's own origin.
    pub number: u64,
    pub words: u32,
    /// One bit for each of its four.
    pub sectors: u8,
    /// For an atomic: the most lanes on one word of each sector.
    pub queues: [u8; 4],
}

/// It is worked out again only if the lanes lie otherwise than they did the last time.
#[derive(Default)]
pub struct Footprint {
    mask: u32,
    offsets: [u64; LANES],
    pub lines: Vec<Line>,
    pub sectors: u32,
    pub least_sectors: u32,
    pub turns: u32,
    pub least_turns: u32,
    /// The turns that it would take if lanes on one word could not share a turn.
    pub queued_turns: u32,
}

/// How an instruction uses memory.
#[derive(Clone, Copy)]
pub struct Manner {
    pub storage: Storage,
    pub bytes: u32,
    pub is_load: bool,
    pub is_atomic: bool,
}

impl Footprint {
    /// Gives the number of the line that its own are counted from.
    #[inline]
    pub fn update(&mut self, mask: u32, addresses: &[u64; LANES], manner: Manner) -> u64 {
        let first = addresses[mask.trailing_zeros() as usize % LANES];
        // Moving all lanes by whole elements changes no conflict between banks.
        let origin = match manner.storage {
            Storage::Shared => first & !(u64::from(manner.bytes).max(WORD_BYTES) - 1),
            _ => first & !(LINE_BYTES - 1),
        };
        let mut offsets = addresses.map(|address| address.wrapping_sub(origin));
        if mask != u32::MAX {
            for lane in lanes_of(!mask) {
                offsets[lane] = 0;
            }
        }
        if mask != self.mask || offsets != self.offsets {
            self.mask = mask;
            self.offsets = offsets;
            self.measure(manner);
        }
        origin / LINE_BYTES
    }

    fn measure(&mut self, manner: Manner) {
        if manner.storage == Storage::Shared && u64::from(manner.bytes) > WORD_BYTES {
            self.measure_groups(manner);
        } else {
            self.gather(self.mask, manner.bytes);
            self.turns = self.fullest_bank();
            self.count_sectors(manner);
        }
        if manner.is_atomic {
            self.count_queues();
        }
    }

    fn measure_groups(&mut self, manner: Manner) {
        let pattern = Pattern {
            is_shared: true,
            mask: self.mask,
            addresses: self.offsets,
            bytes: manner.bytes.into(),
            is_load: manner.is_load,
        };
        self.turns = 0;
        self.least_turns = 0;
        for mask in pattern.group_masks() {
            self.gather(mask, manner.bytes);
            self.turns += self.fullest_bank();
            self.least_turns += 1;
        }
    }

    fn gather(&mut self, mask: u32, bytes: u32) {
        let width = bytes.div_ceil(WORD_BYTES as u32).clamp(1, u32::BITS);
        let of_lane = u32::MAX >> (u32::BITS - width);
        self.lines.clear();
        // One bit for each line, by a hash, saves most searches.
        let mut seen = 0u128;
        for lane in lanes_of(mask) {
            let offset = self.offsets[lane];
            let number = line_of(offset);
            let words = of_lane << (offset % LINE_BYTES / WORD_BYTES);
            let bit = 1 << (number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 57);
            let mut earlier = self.lines.iter_mut().rev();
            if seen & bit != 0
                && let Some(line) = earlier.find(|line| line.number == number)
            {
                line.words |= words;
            } else {
                seen |= bit;
                self.lines.push(Line {
                    number,
                    words,
                    ..Line::default()
                });
            }
        }
    }

    /// Adds up the lines' words in all 32 banks at once, one binary digit to a number.
    fn fullest_bank(&self) -> u32 {
        let mut digits = [0u32; 6];
        for line in &self.lines {
            let mut carry = line.words;
            for digit in &mut digits {
                *digit ^= carry;
                carry &= !*digit;
            }
        }
        let mut fullest = u32::MAX;
        let mut count = 0;
        for digit in digits.into_iter().rev() {
            count *= 2;
            if fullest & digit != 0 {
                fullest &= digit;
                count += 1;
            }
        }
        count
    }

    fn count_sectors(&mut self, manner: Manner) {
        let mut words = 0;
        self.sectors = 0;
        for line in &mut self.lines {
            words += line.words.count_ones();
            for (sector, held) in line.words.to_le_bytes().into_iter().enumerate() {
                line.sectors |= u8::from(held != 0) << sector;
                self.sectors += u32::from(held != 0);
            }
        }
        if manner.storage == Storage::Constant {
            self.turns = words.div_ceil(manner.bytes.div_ceil(WORD_BYTES as u32));
        }
        if u64::from(manner.bytes) < WORD_BYTES {
            words = words.min((self.distinct_addresses() * manner.bytes).div_ceil(4));
        }
        self.least_sectors = words.div_ceil(WORDS_PER_SECTOR);
        self.least_turns = words.div_ceil(LANES as u32);
    }

    /// Only neighbours are compared, which can but overstate it.
    fn distinct_addresses(&self) -> u32 {
        let repeats = |&lane: &usize| {
            lane > 0
                && has_lane(self.mask, lane - 1)
                && self.offsets[lane - 1] == self.offsets[lane]
        };
        self.mask.count_ones() - lanes_of(self.mask).filter(repeats).count() as u32
    }

    fn count_queues(&mut self) {
        let mut in_bank = [0u8; LANES];
        let mut on_word = [[0u8; LANES]; LANES];
        for lane in lanes_of(self.mask) {
            let offset = self.offsets[lane];
            let bank = (offset % LINE_BYTES / WORD_BYTES) as usize;
            in_bank[bank] += 1;
            let number = line_of(offset);
            if let Some(index) = self.lines.iter().position(|line| line.number == number) {
                on_word[index][bank] += 1;
                let queue = &mut self.lines[index].queues[bank / WORDS_PER_SECTOR as usize];
                *queue = on_word[index][bank].max(*queue);
            }
        }
        let fullest = in_bank.into_iter().max().unwrap_or(0);
        self.queued_turns = self.turns.max(fullest.into());
    }
}

/// An offset may be negative.
fn line_of(offset: u64) -> u64 {
    (offset as i64).div_euclid(LINE_BYTES as i64) as u64
}
