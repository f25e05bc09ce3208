//! A region's accesses of one kind, page by page: whole sweeps at first, and cells where they must be.
//!
//! A cell keeps two accesses: the latest, and an earlier one that is not ordered before it,
//! from as far away as there is. Whoever comes next can be ordered after both only by a partial
//! `__syncwarp` or a publication, so little is missed, and nothing is ever made up.

use super::order::{Horizon, Stamp, thread_of};
use super::shadow::{AccessKind, Clash, Probe};
use super::swept::{Meeting, Swept};
use crate::ir::{has_lane, lanes_of};
use crate::machine::PAGE_BYTES;

/// A longer list is slower to search than cells are, and takes about as much room.
const MOST_SEARCHED: usize = 256;
/// A tile in shared memory is read many times over, and a barrier mostly comes before any search.
const MOST_UNSEARCHED: usize = 4096;

/// What still matters is in its sweeps if it has any, and otherwise in its cells.
#[derive(Debug, Default)]
struct Page {
    newest: Stamp,
    sweeps: Vec<Swept>,
    /// For each cell. Each is empty until it is needed.
    latest: Box<[Stamp]>,
    other: Box<[Stamp]>,
}

#[derive(Debug)]
pub struct Plane {
    kind: AccessKind,
    newest: Stamp,
    pages: Vec<Page>,
}

/// The `part`th cell of each lane's access. A cell is 2ⁿ bytes.
#[derive(Clone, Copy)]
pub struct LaneCells {
    pub shift: u32,
    pub part: u32,
}

impl LaneCells {
    /// Its page, and its place there.
    #[inline(always)]
    fn of(self, offset: u32) -> (usize, usize) {
        let offset = offset as usize;
        let cell = ((offset % PAGE_BYTES) >> self.shift) + self.part as usize;
        (offset / PAGE_BYTES, cell)
    }
}

impl Plane {
    pub fn new(kind: AccessKind) -> Self {
        Self {
            kind,
            newest: 0,
            pages: Vec::new(),
        }
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    #[inline(always)]
    pub fn cover(&mut self, bytes: u32) {
        if self.pages.len() * PAGE_BYTES < bytes as usize {
            let pages = (bytes as usize).div_ceil(PAGE_BYTES);
            self.pages.resize_with(pages, Page::default);
        }
    }

    /// Gives the lanes that are left for [`Self::check_cells`].
    #[inline(always)]
    pub fn check_sweeps(&self, probe: &Probe) -> u32 {
        if self.newest < probe.horizon.oldest {
            return 0;
        }
        probe.reach.lanes_left_by(
            #[inline(always)]
            |sweep| {
                let page = &self.pages.as_slice()[sweep.offset as usize / PAGE_BYTES];
                page.newest < probe.horizon.oldest
                    || !matches!(
                        page.meet(Swept::new(sweep, probe.stamp), probe),
                        Meeting::Doubtful
                    )
            },
        )
    }

    /// Gives the lanes that are left for [`Self::record_cells`].
    #[inline(always)]
    pub fn record_sweeps(&mut self, probe: &Probe, writes: bool, shift: u32) -> u32 {
        self.newest = probe.stamp;
        probe.reach.lanes_left_by(
            #[inline(always)]
            |sweep| {
                let page = &mut self.pages.as_mut_slice()[sweep.offset as usize / PAGE_BYTES];
                let is_contested = writes && sweep.step == 0;
                let is_taken =
                    !is_contested && page.take(Swept::new(sweep, probe.stamp), probe, writes);
                if !is_taken {
                    page.spread(probe, self.kind, shift);
                }
                page.newest = probe.stamp;
                is_taken
            },
        )
    }

    pub fn check_cells(&mut self, probe: &Probe, lanes: u32, cells: LaneCells, clash: &mut Clash) {
        let horizon = probe.horizon;
        let pages = self.pages.as_mut_slice();
        let mut with_others = 0;
        for lane in lanes_of(lanes) {
            let (page, cell) = cells.of(probe.reach.offsets[lane]);
            let page = &mut pages[page];
            if page.newest < horizon.oldest {
                continue;
            }
            page.spread(probe, self.kind, cells.shift);
            with_others |= u32::from(cell < page.other.len()) << lane;
            if cell < page.latest.len() && !horizon.settles(page.latest[cell], probe.thread(lane)) {
                clash.consider(probe, cells, page.latest[cell], lane);
            }
        }
        for lane in lanes_of(with_others) {
            let (page, cell) = cells.of(probe.reach.offsets[lane]);
            let other = pages[page].other[cell];
            if !horizon.settles(other, probe.thread(lane)) {
                clash.consider(probe, cells, other, lane);
            }
        }
    }

    /// The lanes of `checked` are first checked against this plane, so also against each other.
    pub fn record_cells(
        &mut self,
        probe: &Probe,
        lanes: u32,
        checked: u32,
        cells: LaneCells,
        clash: &mut Clash,
    ) {
        let horizon = probe.horizon;
        let pages = self.pages.as_mut_slice();
        for lane in lanes_of(lanes) {
            let (page, cell) = cells.of(probe.reach.offsets[lane]);
            let page = &mut pages[page];
            page.spread(probe, self.kind, cells.shift);
            page.newest = probe.stamp;
            if has_lane(checked, lane) {
                for stamps in [&page.other, &page.latest] {
                    if cell < stamps.len() && !horizon.settles(stamps[cell], probe.thread(lane)) {
                        clash.consider(probe, cells, stamps[cell], lane);
                    }
                }
            }
            page.put(probe.stamp + lane as u64, cell, cells.shift, &horizon);
        }
    }

    /// Makes 2ⁿ cells of each.
    pub fn split_cells(&mut self, finer: u32) {
        for page in &mut self.pages {
            for stamps in [&mut page.latest, &mut page.other] {
                *stamps = (0..stamps.len() << finer)
                    .map(|cell| stamps[cell >> finer])
                    .collect();
            }
        }
    }
}

impl Page {
    #[inline(always)]
    fn meet(&self, swept: Swept, probe: &Probe) -> Meeting {
        if self.sweeps.is_empty() || self.sweeps.len() > MOST_SEARCHED {
            return Meeting::Doubtful;
        }
        swept.meet(self.sweeps.as_slice(), &probe.horizon)
    }

    /// False if it must go into the cells. No write in the list races with another.
    #[inline(always)]
    fn take(&mut self, swept: Swept, probe: &Probe, writes: bool) -> bool {
        if self.newest < probe.horizon.oldest {
            self.sweeps.clear();
        } else if self.sweeps.is_empty() {
            return false;
        } else if !writes && probe.reach.space.is_shared() {
            if self.sweeps.len() >= MOST_UNSEARCHED {
                return false;
            }
        } else {
            match self.meet(swept, probe) {
                Meeting::Repeats(earlier) => {
                    self.sweeps.as_mut_slice()[earlier].stamp = swept.stamp;
                    return true;
                }
                Meeting::Doubtful if writes => return false,
                _ if self.sweeps.len() >= MOST_SEARCHED => return false,
                _ => {}
            }
        }
        swept.add_to(&mut self.sweeps);
        true
    }

    /// Moves its sweeps into its cells.
    #[inline(always)]
    fn spread(&mut self, probe: &Probe, kind: AccessKind, shift: u32) {
        if !self.sweeps.is_empty() {
            self.spread_sweeps(probe, kind, shift);
        }
    }

    #[cold]
    fn spread_sweeps(&mut self, probe: &Probe, kind: AccessKind, shift: u32) {
        for swept in std::mem::take(&mut self.sweeps) {
            if swept.stamp < probe.horizon.oldest {
                continue;
            }
            let mut horizon = swept.horizon(probe.order, probe.reach.space.is_shared());
            if kind == AccessKind::Write {
                // Each was ordered after those before it.
                horizon.oldest = swept.stamp;
            }
            swept.for_cells(shift, |stamp, cell| self.put(stamp, cell, shift, &horizon));
        }
    }

    #[inline(always)]
    fn put(&mut self, stamp: Stamp, cell: usize, shift: u32, horizon: &Horizon) {
        let thread = thread_of(stamp);
        let latest = std::mem::replace(cell_in(&mut self.latest, cell, shift), stamp);
        if horizon.settles(latest, thread) {
            return;
        }
        let other = cell_in(&mut self.other, cell, shift);
        if horizon.settles(*other, thread)
            || horizon.shares_warp(*other, thread)
                && (*other < horizon.last_sync || !horizon.shares_warp(latest, thread))
        {
            *other = latest;
        }
    }
}

#[inline(always)]
fn cell_in(stamps: &mut Box<[Stamp]>, cell: usize, shift: u32) -> &mut Stamp {
    #[cold]
    fn make(stamps: &mut Box<[Stamp]>, shift: u32) {
        *stamps = vec![0; PAGE_BYTES >> shift].into();
    }
    if cell >= stamps.len() {
        make(stamps, shift);
    }
    &mut stamps[cell]
}
