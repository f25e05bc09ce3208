//! A front end that issues at most one instruction a cycle.

use super::Issue;

/// How many units a machine may have.
pub const MOST_UNITS: usize = 9;

/// Which of the warps that could go next does.
#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    /// The one that has been ready longest.
    Oldest,
    /// The one that went last, or else the oldest.
    Greedy,
}

/// What an instruction asks of a machine.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    pub unit: usize,
    /// How long it holds that unit. An instruction of no length is not issued.
    pub length: u64,
    /// How much longer its warp must wait.
    pub latency: u64,
}

/// When and where an instruction ran.
#[derive(Clone, Copy)]
pub struct Slot {
    pub warp: usize,
    pub start: u64,
    pub demand: Demand,
    pub issue: Issue,
}

pub struct Resident<'a> {
    /// A barrier gathers the warps with the same number here.
    block: usize,
    left: &'a [Issue],
    next: Demand,
    ready: u64,
    is_at_barrier: bool,
}

impl<'a> Resident<'a> {
    pub fn new(block: usize, issues: &'a [Issue]) -> Self {
        Self {
            block,
            left: issues,
            next: Demand::default(),
            ready: 0,
            is_at_barrier: false,
        }
    }

    fn can_run(&self) -> bool {
        !self.is_at_barrier && !self.left.is_empty()
    }
}

/// Runs the warps from cycle `begin`, and gives the cycle at which the last is done.
pub fn run(
    mut warps: Vec<Resident>,
    begin: u64,
    order: Priority,
    demand: impl Fn(usize, &Issue) -> Demand,
    mut report: impl FnMut(Slot),
) -> u64 {
    let mut front_end = begin;
    let mut units = [begin; MOST_UNITS];
    let mut latest = 0;
    let look_ahead = |index: usize, warp: &mut Resident| {
        warp.next = warp
            .left
            .first()
            .map(|issue| demand(index, issue))
            .unwrap_or_default();
    };
    for (index, warp) in warps.iter_mut().enumerate() {
        warp.ready = begin;
        look_ahead(index, warp);
    }
    loop {
        let earliest = |warp: &Resident| match warp.next.length {
            0 => 0,
            _ => warp.ready.max(front_end).max(units[warp.next.unit]),
        };
        let runnable = warps.iter().enumerate().filter(|(_, warp)| warp.can_run());
        let ranked = runnable.map(|(index, warp)| {
            (
                earliest(warp),
                order == Priority::Greedy && index != latest,
                warp.ready,
                index,
            )
        });
        let Some((start, .., index)) = ranked.min() else {
            return warps.iter().map(|warp| warp.ready).max().unwrap_or(begin);
        };
        let warp = &mut warps[index];
        let issue = warp.left[0];
        let demand = warp.next;
        if demand.length > 0 {
            report(Slot {
                warp: index,
                start,
                demand,
                issue,
            });
            front_end = start + 1;
            units[demand.unit] = start + demand.length;
            warp.ready = start + demand.length;
            latest = index;
        } else if demand.latency > 0 {
            report(Slot {
                warp: index,
                start: warp.ready,
                demand,
                issue,
            });
        }
        warp.ready += demand.latency;
        warp.left = &warp.left[1..];
        warp.is_at_barrier = issue.is_barrier;
        look_ahead(index, warp);
        if !warp.can_run() {
            let block = warp.block;
            open_barrier(&mut warps, block);
        }
    }
}

/// Lets a block's warps go on, if all are at the barrier or done.
fn open_barrier(warps: &mut [Resident], block: usize) {
    let members = || warps.iter().filter(|warp| warp.block == block);
    if members().any(Resident::can_run) {
        return;
    }
    let last = members().map(|warp| warp.ready).max().unwrap_or(0);
    for warp in warps
        .iter_mut()
        .filter(|warp| warp.block == block && warp.is_at_barrier)
    {
        warp.ready = last;
        warp.is_at_barrier = false;
    }
}
