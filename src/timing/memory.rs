//! What a warp's access costs: sectors of global memory, and turns at shared memory's banks.

use crate::ir::{LANES, Op, Pc, Scalar, Space, lanes_of, pointer};
use crate::machine::Job;

pub const SECTOR_BYTES: u64 = 32;
pub const BANKS: u64 = 32;
pub const WORD_BYTES: u64 = 4;

/// One execution of an access.
#[derive(Clone)]
pub struct Pattern {
    pub is_shared: bool,
    /// The lanes that went to that kind of memory.
    pub mask: u32,
    pub addresses: [u64; LANES],
    pub bytes: u64,
}

impl Pattern {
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
        let words = self.pieces(WORD_BYTES);
        let mut in_bank = [0; BANKS as usize];
        for word in &words {
            in_bank[(word % BANKS) as usize] += 1;
        }
        (
            in_bank.into_iter().max().unwrap_or(0),
            (words.len() as u64).div_ceil(BANKS),
        )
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
        let ty: Scalar = match job.program.at(pc).op {
            Op::Load { ty, .. } | Op::Store { ty, .. } | Op::Atomic { ty, .. } => ty,
            _ => return,
        };
        let mut masks = [0; 2];
        for lane in lanes_of(active) {
            match job
                .region(pointer::split(addresses[lane]).0)
                .map(|region| region.space)
            {
                Some(Space::Global) => masks[0] |= 1 << lane,
                Some(space) if space.is_shared() => masks[1] |= 1 << lane,
                _ => {}
            }
        }
        for (kind, mask) in masks.into_iter().enumerate().filter(|(_, mask)| *mask != 0) {
            let pattern = Pattern {
                is_shared: kind == 1,
                mask,
                addresses: *addresses,
                bytes: ty.size().into(),
            };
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
