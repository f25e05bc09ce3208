//! Follows the values that shuffles took from absent lanes, and reports a shuffle once one is used.
//!
//! Arithmetic is no use: a reduction may sum such values in lanes whose result nobody reads. They
//! are marked as spoiled all along, so only what is spoiled need be looked up here.

use super::{FindingKind, Step, Use};
use crate::ir::{
    Arith, LANES, Operand, Pc, Reg, Scalar, Space, has_lane, lanes_of, lanes_where, pointer,
};
use crate::machine::memory::Reach;
use crate::words;
use std::collections::BTreeMap;

/// Past this many, a shuffle is told by one of its earlier executions.
const MOST_SHUFFLES: usize = 1 << 16;

/// One execution of a shuffle, in which the `readers` read `sources` that took no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stranded {
    pc: Pc,
    warp: u32,
    readers: u32,
    sources: u32,
}

/// For each lane, the shuffle that left its value undefined: its place in the list, from 1, or 0.
pub type Culprits = [u32; LANES];

const NOBODY: Culprits = [0; LANES];

#[derive(Debug, Default)]
pub struct UndefinedValues {
    /// Each with the tick at which it first happened.
    shuffles: Vec<(Stranded, u64)>,
    places: BTreeMap<Stranded, u32>,
    /// By the slot of a register's mark.
    registers: BTreeMap<usize, Culprits>,
    /// By the thread whose copy it is, or 0 in shared memory, and a byte's address.
    bytes: BTreeMap<(u32, u64), u32>,
}

impl UndefinedValues {
    #[inline(always)]
    pub fn any_in_registers(&self) -> bool {
        !self.registers.is_empty()
    }

    pub fn of_slot(&self, slot: usize) -> Option<Culprits> {
        self.registers.get(&slot).copied()
    }

    pub fn set(&mut self, slot: usize, lanes: u32, new: Option<Culprits>) {
        let mut culprits = match (self.of_slot(slot), new) {
            (None, None) => return,
            (old, _) => old.unwrap_or(NOBODY),
        };
        let new = new.unwrap_or(NOBODY);
        for lane in lanes_of(lanes) {
            culprits[lane] = new[lane];
        }
        if culprits == NOBODY {
            self.registers.remove(&slot);
        } else {
            self.registers.insert(slot, culprits);
        }
    }

    fn place_of(&mut self, shuffle: Stranded, tick: u64) -> u32 {
        let mut key = shuffle;
        if self.shuffles.len() >= MOST_SHUFFLES {
            key.readers = 0;
            key.sources = 0;
        }
        *self.places.entry(key).or_insert_with(|| {
            self.shuffles.push((shuffle, tick));
            self.shuffles.len() as u32
        })
    }
}

impl Step<'_> {
    fn culprits_of(&self, operand: Operand) -> Option<Culprits> {
        let Operand::Reg(reg) = operand else {
            return None;
        };
        self.journal.marks.undefined.of_slot(self.slot(reg))
    }

    /// Call this after `dst` has been marked.
    pub fn blame(&mut self, dst: Reg, culprits: Option<Culprits>) {
        if culprits.is_some() {
            let slot = self.slot(dst);
            self.journal.marks.undefined.set(slot, self.mask, culprits);
        }
    }

    /// The active lanes have copied `from` to `dst`.
    pub fn copy_mark(&mut self, dst: Reg, from: Operand) {
        let culprits = self.culprits_of(from);
        self.mark(dst, self.mark_of(from));
        self.blame(dst, culprits);
    }

    /// Of the result of the shuffle that has just run, in which `stranded` read absent lanes.
    pub fn culprits_of_shuffle(&mut self, value: Operand, stranded: u32) -> Option<Culprits> {
        let moved = self.culprits_of(value);
        if self.journal.muted || stranded == 0 && moved.is_none() {
            return None;
        }
        let moved = moved.unwrap_or(NOBODY);
        let mut culprits = NOBODY;
        let mut sources = 0;
        for lane in lanes_of(self.mask) {
            let source = self.detail[lane] as usize % LANES;
            if has_lane(stranded, lane) {
                sources |= 1 << source;
            } else if has_lane(self.mask, source) {
                culprits[lane] = moved[source];
            }
        }
        if stranded != 0 {
            let shuffle = Stranded {
                pc: self.pc,
                warp: self.id.warp,
                readers: stranded,
                sources,
            };
            let place = self.journal.marks.undefined.place_of(shuffle, self.tick);
            for lane in lanes_of(stranded) {
                culprits[lane] = place;
            }
        }
        Some(culprits)
    }

    /// Of the result of arithmetic that is about to be done, and the lanes in which a zero makes
    /// that defined again.
    pub(super) fn culprits_of_result(
        &self,
        op: Arith,
        ty: Scalar,
        args: &[Operand],
    ) -> (Option<Culprits>, u32) {
        let mut found = None;
        for own in args.iter().filter_map(|&arg| self.culprits_of(arg)) {
            let culprits = found.get_or_insert(NOBODY);
            for lane in lanes_of(self.mask) {
                if culprits[lane] == 0 {
                    culprits[lane] = own[lane];
                }
            }
        }
        let mut zeroed = 0;
        if let Some(culprits) = &mut found
            && matches!(op, Arith::Mul | Arith::And)
            && !ty.is_float()
        {
            for &arg in args {
                let bits = self.warp.registers.bits(arg, ty.bank());
                let trusted = self.mask & !self.mark_of(arg).lanes;
                zeroed |= lanes_where(trusted, |lane| bits[lane] == 0 && culprits[lane] != 0);
            }
            for lane in lanes_of(zeroed) {
                culprits[lane] = 0;
            }
        }
        (found, zeroed)
    }

    /// A value that is not to be trusted in some lane has been stored.
    pub fn store_undefined(&mut self, reach: &Reach, value: Operand) {
        if reach.space == Space::Global {
            return self.use_undefined(value, reach.lanes, Use::Store);
        }
        let culprits = self.culprits_of(value);
        if culprits.is_none() && self.journal.marks.undefined.bytes.is_empty() {
            return;
        }
        let culprits = culprits.unwrap_or(NOBODY);
        for lane in lanes_of(reach.lanes) {
            let owner = self.owner(reach.space, lane);
            let start = reach.address(lane);
            let bytes = &mut self.journal.marks.undefined.bytes;
            for address in start..start + u64::from(reach.size) {
                match culprits[lane] {
                    0 => bytes.remove(&(owner, address)),
                    culprit => bytes.insert((owner, address), culprit),
                };
            }
        }
    }

    /// A part of the access has been loaded, and is `spoiled` in these lanes.
    pub fn load_undefined(&mut self, (offset, ty, dst): (u32, Scalar, Reg), spoiled: u32) {
        let bytes = &self.journal.marks.undefined.bytes;
        if bytes.is_empty() {
            return;
        }
        let mut culprits = NOBODY;
        for lane in lanes_of(spoiled) {
            let start = self.detail[lane].wrapping_add(offset.into());
            let Some(region) = self.job.region(pointer::split(start).0) else {
                continue;
            };
            let owner = self.owner(region.space, lane);
            let end = start.saturating_add(ty.size().into());
            let first = bytes.range((owner, start)..(owner, end)).next();
            culprits[lane] = first.map_or(0, |(_, &culprit)| culprit);
        }
        self.blame(dst, Some(culprits));
    }

    fn owner(&self, space: Space, lane: usize) -> u32 {
        match space {
            Space::Local => self.thread(lane),
            _ => 0,
        }
    }

    pub(super) fn use_undefined(&mut self, operand: Operand, lanes: u32, how: Use) {
        let Some(culprits) = self.culprits_of(operand) else {
            return;
        };
        let mut rest = lanes_where(lanes, |lane| culprits[lane] != 0);
        while let Some(first) = lanes_of(rest).next() {
            let users = lanes_where(rest, |lane| culprits[lane] == culprits[first]);
            rest &= !users;
            self.report_undefined(culprits[first], users, how);
        }
    }

    /// The finding stands at the shuffle, which is where it is mended.
    #[cold]
    fn report_undefined(&mut self, culprit: u32, users: u32, how: Use) {
        let (shuffle, tick) = self.journal.marks.undefined.shuffles[culprit as usize - 1];
        let (used_at, used_in, now) = (self.pc, self.id, self.tick);
        (self.pc, self.id.warp, self.tick) = (shuffle.pc, shuffle.warp, tick);
        let line = self.program.at(used_at).line;
        let reported = self.report(FindingKind::UndefinedShuffle, users, &|step| {
            let message = format!(
                "in {}, `{}` reads {}, which took no part. Such a value reaches `{}`, which {} in {}",
                step.who(shuffle.readers),
                step.code(),
                words::lanes(shuffle.sources),
                step.program.excerpt(used_at),
                how.verb(),
                step.job.who(used_in, users)
            );
            let hint = "the value is undefined on a GPU. Let every lane make the call, with a \
                neutral value, such as 0 for a sum, in those that have no data, or use the value \
                only where its source took part";
            (message, hint.into())
        });
        if let Some((finding, true)) = reported {
            finding.lanes = shuffle.readers;
            finding.add_line(line);
        }
        (self.pc, self.id, self.tick) = (used_at, used_in, now);
    }
}
