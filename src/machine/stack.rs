//! The divergence stack: which lanes run, and where the others wait.
//!
//! The top entry runs. An entry under it is either a side that has not had its turn, or the place
//! where the entries above it will rejoin; the mask of that one holds every lane due there.

use crate::ir::Pc;

/// No instruction: the `until` and `opened_by` of the kernel's own entry.
pub const NOWHERE: Pc = Pc::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The next instruction of its lanes.
    pub pc: Pc,
    pub mask: u32,
    /// The join at which this entry ends.
    pub until: Pc,
    /// The instruction that pushed it.
    pub opened_by: Pc,
    /// Where its code starts, which tells the sides of one branch apart.
    pub start: Pc,
    /// The instruction whose lanes it waits for, if it is a place to rejoin.
    pub awaits: Option<Pc>,
}

/// How the running lanes changed when the top entry ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumed {
    OtherSide,
    Rejoined,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    pub top: Entry,
    waiting: Vec<Entry>,
}

impl Stack {
    pub fn new(entry: Pc, mask: u32) -> Self {
        let top = Entry {
            pc: entry,
            mask,
            until: NOWHERE,
            opened_by: NOWHERE,
            start: entry,
            awaits: None,
        };
        Self {
            top,
            waiting: Vec::new(),
        }
    }

    /// From the top down.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        std::iter::once(&self.top).chain(self.waiting.iter().rev())
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.waiting.len() + 1
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.waiting)
    }

    /// The lanes that have not left the kernel.
    #[inline(always)]
    pub fn live(&self) -> u32 {
        self.waiting.first().unwrap_or(&self.top).mask
    }

    /// Parks the top entry after `join`, to wait for the sides that are pushed next.
    #[inline(always)]
    pub fn park(&mut self, by: Pc, join: Pc) {
        self.top.pc = join + 1;
        self.top.awaits = Some(by);
    }

    /// Runs `mask` from `start` up to `join`. The side pushed last runs first.
    #[inline(always)]
    pub fn push(&mut self, by: Pc, join: Pc, start: Pc, mask: u32) {
        self.waiting.push(self.top);
        self.top = Entry {
            pc: start,
            mask,
            until: join,
            opened_by: by,
            start,
            awaits: None,
        };
    }

    /// Takes `lanes` out of everything up to `join`, so that they wait there. With [`NOWHERE`],
    /// they leave the kernel.
    pub fn leave(&mut self, lanes: u32, join: Pc) {
        self.top.mask &= !lanes;
        let mut until = self.top.until;
        let mut rest = &mut self.waiting[..];
        while until != join
            && let [under @ .., entry] = rest
        {
            entry.mask &= !lanes;
            until = entry.until;
            rest = under;
        }
    }

    /// Ends the top entry, and runs the next one that still has lanes.
    #[inline(always)]
    pub fn resume(&mut self) -> Resumed {
        while let Some(entry) = self.waiting.pop() {
            self.top = entry;
            if entry.mask != 0 {
                break;
            }
        }
        if self.top.awaits.take().is_some() {
            Resumed::Rejoined
        } else {
            Resumed::OtherSide
        }
    }

    /// Gives all of its entries away, and is left without lanes.
    pub(super) fn take(&mut self) -> Stack {
        let mut empty = Stack::new(self.top.pc, 0);
        empty.top.start = NOWHERE;
        std::mem::replace(self, empty)
    }

    /// The entries of lanes that stand together, and the depth that each has here, from the bottom.
    pub(super) fn of_lanes(&self, lanes: u32) -> (Stack, Vec<usize>) {
        let mut waiting = Vec::new();
        let mut depths = Vec::new();
        for (index, entry) in self.bottom_up().enumerate() {
            if entry.mask & lanes != 0 {
                waiting.push(Entry {
                    mask: lanes,
                    ..*entry
                });
                depths.push(index + 1);
            }
        }
        let mut top = waiting.pop().unwrap_or(self.top);
        top.awaits = None;
        (Stack { top, waiting }, depths)
    }

    fn bottom_up(&self) -> impl Iterator<Item = &Entry> {
        self.waiting.iter().chain([&self.top])
    }

    pub(super) fn add_lanes(&mut self, lanes: u32) {
        self.top.mask |= lanes;
        for entry in &mut self.waiting {
            entry.mask |= lanes;
        }
    }

    /// Whether both stand at one instruction, with the same joins ahead of them.
    pub(super) fn is_beside(&self, other: &Stack) -> bool {
        self.top.pc == other.top.pc && are_alike(&self.waiting, &other.waiting)
    }

    /// The lanes that are on their way to the join which the top of `other` stands at.
    pub(super) fn lanes_due_at(&self, other: &Stack) -> u32 {
        match self.waiting.split_at_checked(other.waiting.len()) {
            Some((under, [join, ..]))
                if join.pc == other.top.pc && are_alike(under, &other.waiting) =>
            {
                join.mask
            }
            _ => 0,
        }
    }

    pub(super) fn leads_to(&self, other: &Stack) -> bool {
        self.lanes_due_at(other) != 0
    }

    /// Lanes that fall through to the case label at `pc` join those that wait to start there.
    pub fn merge_at(&mut self, pc: Pc) -> bool {
        let falling = self.top.mask;
        let next = self
            .waiting
            .pop_if(|next| next.awaits.is_none() && next.pc == pc);
        let Some(next) = next else {
            return false;
        };
        self.top = Entry {
            mask: next.mask | falling,
            ..next
        };
        true
    }
}

fn are_alike(a: &[Entry], b: &[Entry]) -> bool {
    a.len() == b.len() && a.iter().zip(b).rev().all(|(a, b)| a.pc == b.pc)
}
