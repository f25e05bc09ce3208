//! What a warp's access costs: sectors of global memory, and turns at shared memory's banks.

use crate::ir::{LANES, Pc, Space, first_lanes, has_lane, lanes_of, pointer};
use crate::machine::Job;

pub const SECTOR_BYTES: u64 = 32;
pub const BANKS: u64 = 32;
pub const WORD_BYTES: u64 = 4;

/// One execution of an access.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub is_shared: bool,
    /// The lanes that went to that kind of memory.
    pub mask: u32,
    pub addresses: [u64; LANES],
    pub bytes: u64,
    pub is_load: bool,
}

impl Pattern {
    /// Of the lanes that go to global memory, and then of those that go to shared memory.
    pub fn of(
        job: &Job,
        pc: Pc,
        active: u32,
        addresses: &[u64; LANES],
    ) -> impl Iterator<Item = Pattern> {
        let transfer = job.program.at(pc).op.transfer();
        let mut masks = [0; 2];
        for lane in lanes_of(if transfer.is_some() { active } else { 0 }) {
            let region = job.region(pointer::split(addresses[lane]).0);
            match region.map(|region| region.space) {
                Some(Space::Global) => masks[0] |= 1 << lane,
                Some(space) if space.is_shared() => masks[1] |= 1 << lane,
                _ => {}
            }
        }
        let kinds = [false, true].into_iter().zip(masks);
        kinds.filter_map(move |(is_shared, mask)| {
            let transfer = transfer.as_ref().filter(|_| mask != 0)?;
            Some(Pattern {
                is_shared,
                mask,
                addresses: *addresses,
                bytes: transfer.bytes.into(),
                is_load: !transfer.writes,
            })
        })
    }

    /// The distinct pieces of `size` bytes that it touches, in order. Regions start on a multiple of 256.
    pub fn pieces(&self, size: u64) -> Vec<u64> {
        let mut pieces = Vec::new();
        for address in lanes_of(self.mask).map(|lane| self.addresses[lane]) {
            pieces.extend(address / size..=address.saturating_add(self.bytes - 1) / size);
        }
        pieces.sort_unstable();
        pieces.dedup();
        pieces
    }

    /// Its sectors or its turns, and the fewest that could carry as much data.
    pub fn cost(&self) -> (u64, u64) {
        if !self.is_shared {
            let bytes = self.pieces(self.bytes).len() as u64 * self.bytes;
            let sectors = self.pieces(SECTOR_BYTES).len() as u64;
            return (sectors, bytes.div_ceil(SECTOR_BYTES).min(sectors));
        }
        let groups = self.groups();
        (groups.iter().map(Self::turns).sum(), groups.len() as u64)
    }

    /// The lanes that shared memory serves together: as many as ask for 128 bytes, so half a warp
    /// at 8 bytes each and a quarter at 16. Each group has turns of its own.
    pub fn groups(&self) -> Vec<Pattern> {
        let masks = self.group_masks();
        masks.map(|mask| Pattern { mask, ..*self }).collect()
    }

    pub(super) fn group_masks(&self) -> impl Iterator<Item = u32> {
        let mut lanes = (BANKS * WORD_BYTES / self.bytes).clamp(1, LANES as u64) as usize;
        if lanes < LANES && self.is_load && (self.reads_in_pairs(1) || self.reads_in_pairs(2)) {
            lanes *= 2;
        }
        (0..LANES)
            .step_by(lanes)
            .map(move |first| self.mask & first_lanes(lanes as u32) << first)
            .filter(|&mask| mask != 0)
    }

    /// Whether no lane's address differs from that of the lane whose number differs in this bit.
    fn reads_in_pairs(&self, bit: usize) -> bool {
        lanes_of(self.mask).all(|lane| {
            !has_lane(self.mask, lane ^ bit) || self.addresses[lane] == self.addresses[lane ^ bit]
        })
    }

    /// Of one group: the different words in its fullest bank.
    pub fn turns(&self) -> u64 {
        let mut in_bank = [0; BANKS as usize];
        for word in self.pieces(WORD_BYTES) {
            in_bank[(word % BANKS) as usize] += 1;
        }
        in_bank.into_iter().max().unwrap_or(0)
    }
}

/// All the executions of one instruction, in one kind of memory.
pub struct AccessCost {
    pub pc: Pc,
    pub times: u64,
    pub cost: u64,
    pub least: u64,
    /// The first of those that cost the most.
    pub worst: Pattern,
    pub worst_cost: u64,
}

pub struct Accesses {
    /// In the order in which they first ran.
    pub list: Vec<AccessCost>,
    /// For each instruction, its places in the list: for global memory, then for shared.
    places: Vec<[Option<u32>; 2]>,
}

impl Accesses {
    pub(super) fn new(job: &Job) -> Self {
        Self {
            list: Vec::new(),
            places: vec![[None; 2]; job.program.code.len()],
        }
    }

    pub(super) fn note(&mut self, job: &Job, pc: Pc, active: u32, addresses: &[u64; LANES]) {
        for pattern in Pattern::of(job, pc, active, addresses) {
            let kind = usize::from(pattern.is_shared);
            let place = self.places[pc as usize][kind].get_or_insert_with(|| {
                self.list.push(AccessCost {
                    pc,
                    times: 0,
                    cost: 0,
                    least: 0,
                    worst: pattern.clone(),
                    worst_cost: 0,
                });
                self.list.len() as u32 - 1
            });
            let access = &mut self.list[*place as usize];
            let (cost, least) = pattern.cost();
            access.times += 1;
            access.cost += cost;
            access.least += least;
            if cost > access.worst_cost {
                access.worst = pattern;
                access.worst_cost = cost;
            }
        }
    }
}
