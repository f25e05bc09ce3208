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
