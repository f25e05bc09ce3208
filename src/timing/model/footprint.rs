//! The lines, sectors and banks that one access of a warp falls in. Every access of a run comes
//! through here, so the loops are plain and little is allocated.

use super::cache::scramble;
use super::{Direction, Storage};
use crate::ir::{LANES, lanes_of};
use crate::timing::memory::{Pattern, SECTOR_BYTES, WORD_BYTES};

pub const LINE_BYTES: u64 = 128;
const REMEMBERED_BITS: u32 = 10;

/// How an instruction uses memory.
#[derive(Clone, Copy)]
pub struct Manner {
    pub storage: Storage,
    pub direction: Direction,
    pub bytes: u32,
}

/// A line of 128 bytes has one word in each bank.
#[derive(Clone, Copy, Default)]
pub struct Line {
    /// Counted from that of the first lane.
    pub number: u64,
    /// The first word of each lane's access.
    words: u32,
    /// One bit for each of its four sectors.
    pub sectors: u32,
    /// For an atomic: the most lanes on one word of each sector.
    pub queues: [u8; 4],
}

#[derive(Default)]
pub struct Footprint {
    key: u64,
    lines: [Line; LANES],
    line_count: usize,
    pub sectors: u32,
    pub least_sectors: u32,
    /// Of constant memory, the distinct addresses.
    pub turns: u32,
    pub least_turns: u32,
    /// For an atomic: the further turns that it takes, since lanes on one word cannot share one.
    pub queued_turns: u32,
}

/// Most accesses lie as many others have, so footprints are kept by a hash of how their lanes lie.
/// One is kept only when it comes a second time, since lanes that fall at random never do.
pub struct Footprints {
    keys: Box<[u64; 1 << REMEMBERED_BITS]>,
    kept: Box<[Option<Box<Footprint>>; 1 << REMEMBERED_BITS]>,
    passing: Footprint,
}

/// One for each lane, with no simple relation between any of them.
const WEIGHTS: [u64; LANES] = {
    let mut weights = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        let rough = scramble(lane as u64 + 1);
        let better = scramble(rough ^ rough >> 29);
        weights[lane] = (better ^ better >> 32) | 1;
        lane += 1;
    }
    weights
};

#[inline(always)]
pub fn first_address(mask: u32, addresses: &[u64; LANES]) -> u64 {
    addresses[mask.trailing_zeros() as usize % LANES]
}

impl Footprints {
    pub fn new() -> Self {
        Self {
            keys: Box::new([0; _]),
            kept: Box::new([const { None }; _]),
            passing: Footprint::default(),
        }
    }

    /// Its lines are counted from that of [`first_address`].
    #[inline(always)]
    pub fn of(&mut self, mask: u32, addresses: &[u64; LANES], manner: Manner) -> &Footprint {
        let first = first_address(mask, addresses);
        // Moving all lanes by whole elements changes no conflict between banks.
        let origin = match manner.storage {
            Storage::Shared => first & !(u64::from(manner.bytes).max(WORD_BYTES) - 1),
            _ => first & !(LINE_BYTES - 1),
        };
        let kind = manner.bytes << 4 | (manner.storage as u32) << 2 | manner.direction as u32;
        let mut key = scramble(u64::from(kind) << 32 | u64::from(mask));
        let weighed = |lane: usize| {
            addresses[lane]
                .wrapping_sub(origin)
                .wrapping_mul(WEIGHTS[lane])
        };
        if mask == u32::MAX {
            // With no mask to look at, this is several times as fast.
            let mut lane = 0;
            while lane < LANES {
                key = key.wrapping_add(weighed(lane).wrapping_add(weighed(lane + 1)));
                lane += 2;
            }
        } else {
            for lane in lanes_of(mask) {
                key = key.wrapping_add(weighed(lane));
            }
        }
        let place = (key >> (u64::BITS - REMEMBERED_BITS)) as usize;
        let kept = &mut self.kept[place];
        let is_kept = matches!(kept, Some(kept) if kept.key == key);
        let footprint = if is_kept || std::mem::replace(&mut self.keys[place], key) == key {
            kept.get_or_insert_default()
        } else {
            &mut self.passing
        };
        if footprint.key != key {
            footprint.key = key;
            footprint.measure(mask, addresses, origin, manner);
        }
        footprint
    }
}

impl Footprint {
    #[inline(always)]
    pub fn lines(&self) -> &[Line] {
        &self.lines[..self.line_count]
    }

    #[inline(never)]
    fn measure(&mut self, mask: u32, addresses: &[u64; LANES], origin: u64, manner: Manner) {
        if manner.storage != Storage::Shared || u64::from(manner.bytes) <= WORD_BYTES {
            return self.measure_together(mask, addresses, origin, manner);
        }
        let pattern = Pattern {
            is_shared: true,
            mask,
            addresses: *addresses,
            bytes: manner.bytes.into(),
            is_load: manner.direction == Direction::Load,
        };
        let mut turns = 0;
        let mut queued_turns = 0;
        let mut groups = 0;
        for group in pattern.group_masks() {
            self.measure_together(group, addresses, origin, manner);
            turns += self.turns;
            queued_turns += self.queued_turns;
            groups += 1;
        }
        self.turns = turns;
        self.queued_turns = queued_turns;
        self.least_turns = groups;
    }

    fn measure_together(&mut self, mask: u32, addresses: &[u64; LANES], origin: u64, how: Manner) {
        // By a hash of a line's number: its place among the lines, plus one.
        let mut places = [0u8; 256];
        let mut line_of_lane = [0u8; LANES];
        let mut in_bank = [0u32; LANES];
        let mut count = 0;
        let mut sectors = 0;
        let mut elements = 0;
        let mut fullest = 0;
        for lane in lanes_of(mask) {
            let offset = addresses[lane].wrapping_sub(origin);
            let number = (offset as i64 >> LINE_BYTES.ilog2()) as u64;
            let mut hash = (scramble(number) >> 56) as u8;
            let index = loop {
                let place = usize::from(places[usize::from(hash)]);
                if place == 0 {
                    self.lines[count] = Line {
                        number,
                        words: 0,
                        sectors: 0,
                        queues: [0; 4],
                    };
                    count += 1;
                    places[usize::from(hash)] = count as u8;
                    break count - 1;
                } else if self.lines[place - 1].number == number {
                    break place - 1;
                }
                hash = hash.wrapping_add(1);
            };
            line_of_lane[lane] = index as u8;
            let line = &mut self.lines[index];
            let bank = (offset % LINE_BYTES / WORD_BYTES) as usize;
            let sector = offset % LINE_BYTES / SECTOR_BYTES;
            let is_new_word = !line.words >> bank & 1;
            sectors += !line.sectors >> sector & 1;
            elements += is_new_word;
            in_bank[bank] += is_new_word;
            if in_bank[bank] > fullest {
                fullest = in_bank[bank];
            }
            line.words |= 1 << bank;
            line.sectors |= 1 << sector;
        }
        let mut bytes = elements * how.bytes.max(WORD_BYTES as u32);
        if u64::from(how.bytes) < WORD_BYTES {
            bytes = bytes.min(distinct_neighbours(mask, addresses) * how.bytes);
        }
        self.line_count = count;
        self.sectors = sectors;
        self.least_sectors = bytes.div_ceil(SECTOR_BYTES as u32).min(sectors);
        self.least_turns = bytes.div_ceil(LINE_BYTES as u32);
        self.turns = match how.storage {
            Storage::Constant => elements,
            _ => fullest,
        };
        self.queued_turns = 0;
        if how.direction == Direction::Atomic {
            self.count_queues(mask, addresses, &line_of_lane);
        }
    }

    fn count_queues(&mut self, mask: u32, addresses: &[u64; LANES], line_of_lane: &[u8; LANES]) {
        let mut in_bank = [0u32; LANES];
        let mut on_word = [[0u8; LANES]; LANES];
        let mut fullest = self.turns;
        for lane in lanes_of(mask) {
            let within = addresses[lane] % LINE_BYTES;
            let bank = (within / WORD_BYTES) as usize;
            let line = usize::from(line_of_lane[lane]);
            in_bank[bank] += 1;
            fullest = fullest.max(in_bank[bank]);
            on_word[line][bank] += 1;
            let queue = &mut self.lines[line].queues[(within / SECTOR_BYTES) as usize];
            *queue = on_word[line][bank].max(*queue);
        }
        self.queued_turns = fullest - self.turns;
    }
}

/// At least as many as there are distinct addresses.
fn distinct_neighbours(mask: u32, addresses: &[u64; LANES]) -> u32 {
    let mut count = 1;
    let mut last = first_address(mask, addresses);
    for lane in lanes_of(mask) {
        count += u32::from(addresses[lane] != last);
        last = addresses[lane];
    }
    count
}
