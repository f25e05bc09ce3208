//! A cache of lines of four sectors. The line that has been unused the longest makes way.

use super::footprint::LINE_BYTES;

const WAYS: usize = 4;
/// So many neighbouring lines go to neighbouring sets, which is kind to our own caches.
const NEIGHBOURS: u64 = 16;

/// A line is held as one word: a hash of its number, then a bit for each sector that has been
/// written, then one for each that is there.
pub const SECTORS: u32 = 0x0f;
pub const WRITTEN_SHIFT: u32 = 4;
const TAG: u32 = !0xff;

/// Its high bits are a hash that spreads evenly spaced numbers evenly.
#[inline(always)]
pub const fn scramble(number: u64) -> u64 {
    number.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
pub fn count_sectors(sectors: u32) -> u32 {
    const COUNTS: [u32; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    COUNTS[(sectors & SECTORS) as usize]
}

/// Which of [`NEIGHBOURS`] sets a line goes to. It is the same in every cache.
#[inline(always)]
pub fn place_in_run(number: u64) -> u64 {
    number.wrapping_add(scramble(number / NEIGHBOURS) >> 20) % NEIGHBOURS
}

#[derive(Default)]
pub struct Cache {
    sets: Vec<[u32; WAYS]>,
    set_count: u64,
    /// The sets that hold something, so that a small launch has little to clear.
    used: Vec<u32>,
    /// Written sectors that have made way for others.
    pub written_back: u32,
}

impl Cache {
    /// Makes it an empty one of this size.
    pub fn empty(&mut self, bytes: u32) {
        for set in self.used.drain(..) {
            self.sets[set as usize] = [0; WAYS];
        }
        self.set_count = (u64::from(bytes) / LINE_BYTES / WAYS as u64).max(NEIGHBOURS);
        if self.set_count as usize > self.sets.len() {
            self.sets = vec![[0; WAYS]; self.set_count as usize];
        }
    }

    /// Its word, which has no sectors if the line was absent.
    #[inline(always)]
    pub fn line(&mut self, number: u64) -> &mut u32 {
        let hash = scramble(number / NEIGHBOURS) >> 32;
        let run = hash.wrapping_mul(self.set_count / NEIGHBOURS) >> 32;
        let index = run * NEIGHBOURS + place_in_run(number);
        // No tag is 0, as an empty way's is.
        let tag = (scramble(number ^ number >> 24) >> 32) as u32 & TAG | 1 << 31;
        let set = &mut self.sets.as_mut_slice()[index as usize];
        let [first, second, third, last] = *set;
        if first & TAG == tag {
            return &mut set[0];
        }
        *set = if second & TAG == tag {
            [second, first, third, last]
        } else if third & TAG == tag {
            [third, first, second, last]
        } else if last & TAG == tag {
            [last, first, second, third]
        } else {
            if first == 0 {
                self.used.push(index as u32);
            }
            self.written_back += count_sectors(last >> WRITTEN_SHIFT);
            [tag, first, second, third]
        };
        &mut set[0]
    }
}
