//! What each thread, warp and block has released, through which cell, and when.

use super::clock::CellId;
use crate::machine::findings::order::{Stamp, pc_of, thread_of};
use std::collections::VecDeque;

/// For each owner in the running block. The oldest stands for all before it.
const MOST_OF_ONE: usize = 6;
const MOST_OF_FINISHED: usize = 1 << 18;

/// Whose accesses a release covers.
#[derive(Clone, Copy)]
pub enum Owner {
    Block,
    Warp(u32),
    Thread(u32),
}

impl Owner {
    fn index(self) -> u32 {
        match self {
            Self::Block => 0,
            Self::Warp(warp) => 2 * warp + 2,
            Self::Thread(thread) => 2 * thread + 1,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Release {
    /// It hands over the owner's accesses before this.
    pub covers: Stamp,
    /// Nothing if it stands for many, whose cells are forgotten.
    pub cell: Option<CellId>,
    /// The write that made it. Of many, a time after them all.
    pub time: Stamp,
}

impl Release {
    /// Whether `write` is the one that made it, or that again, in a loop.
    pub fn is_made_by(&self, write: Stamp) -> bool {
        write >= self.time
            && pc_of(write) == pc_of(self.time)
            && thread_of(write) == thread_of(self.time)
    }
}

#[derive(Debug, Default)]
pub struct Releases {
    block: u32,
    /// By owner.
    running: Vec<Vec<Release>>,
    /// In the order of their blocks and owners.
    finished: VecDeque<([u32; 2], Release)>,
    /// So many of the first blocks have lost theirs.
    forgotten_blocks: u32,
}

impl Releases {
    pub fn start_block(&mut self, block: u32) {
        for (owner, releases) in (0..).zip(&mut self.running) {
            for release in releases.drain(..) {
                if self.finished.len() == MOST_OF_FINISHED
                    && let Some(([oldest, _], _)) = self.finished.pop_front()
                {
                    self.forgotten_blocks = oldest + 1;
                }
                self.finished.push_back(([self.block, owner], release));
            }
        }
        self.block = block;
    }

    pub fn add(&mut self, owner: Owner, release: Release) {
        let index = owner.index() as usize;
        if index >= self.running.len() {
            self.running.resize_with(index + 1, Vec::new);
        }
        let own = &mut self.running[index];
        let is_repeated = |known: &Release| {
            known.covers == release.covers
                && known.cell == release.cell
                && (!matches!(owner, Owner::Thread(_)) || known.is_made_by(release.time))
        };
        if own.iter().rev().any(is_repeated) {
            return;
        }
        if own.len() == MOST_OF_ONE {
            own.remove(0);
            own[0].cell = None;
            own[0].time = release.time;
        }
        own.push(release);
    }

    pub fn has_forgotten(&self, block: u32) -> bool {
        block < self.forgotten_blocks
    }

    pub fn of(&self, block: u32, owner: Owner) -> impl Iterator<Item = &Release> {
        let key = [block, owner.index()];
        let running = self.running.get(key[1] as usize);
        let first = if block == self.block {
            self.finished.len()
        } else {
            self.finished.partition_point(|it| it.0 < key)
        };
        let finished = self.finished.range(first..);
        let finished = finished.map_while(move |it| (it.0 == key).then_some(&it.1));
        finished.chain(
            running
                .filter(|_| block == self.block)
                .into_iter()
                .flatten(),
        )
    }
}
