//! Regrouping a block's threads into new warps at a branch.
//!
//! A block's warps are put in step first, as if they shared one divergence stack: the warps that
//! are deepest in calls, and of those the furthest up the code, always go next.

use super::{Issue, Sample};
use crate::analysis::Scalars;
use crate::ir::{LANES, Op, Pc, Program, lanes_of};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    Plain,
    /// Thread block compaction: each thread keeps its lane.
    Compaction,
    /// Compaction, only at the branches where it paid last time.
    Capri,
    MicroKernels,
}

impl Scheme {
    pub const ALL: [Scheme; 4] = [
        Scheme::Plain,
        Scheme::Compaction,
        Scheme::Capri,
        Scheme::MicroKernels,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "Plain",
            Self::Compaction => "Compaction",
            Self::Capri => "CAPRI",
            Self::MicroKernels => "Micro-kernels",
        }
    }

    /// The warps that it forms from the threads in these masks: in each lane, a warp's number and a lane of that.
    pub fn pack(self, masks: &[u32], warp_size: usize) -> Vec<[Option<(usize, usize)>; LANES]> {
        let mut warps = Vec::new();
        let mut in_column = [0; LANES];
        let mut count = 0;
        for (home, &mask) in masks.iter().enumerate() {
            let own = warps.len();
            for lane in lanes_of(mask) {
                let (warp, column) = match self {
                    Scheme::Plain => (own, lane),
                    Scheme::Compaction | Scheme::Capri => (in_column[lane], lane),
                    Scheme::MicroKernels => (count / warp_size, count % warp_size),
                };
                in_column[lane] += 1;
                count += 1;
                warps.resize(warps.len().max(warp + 1), [None; LANES]);
                warps[warp][column] = Some((home, lane));
            }
        }
        warps
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PassTally {
    pub passes: u64,
    /// The cycles of the instructions themselves, summed over warps.
    pub work: u64,
    /// How often a warp stopped at a branch for the rest of its block, and how often its state was moved.
    pub waits: u64,
    pub moves: u64,
}

impl PassTally {
    pub fn cycles(self, wait_cost: u64, move_cost: u64) -> u64 {
        self.work + self.waits * wait_cost + self.moves * move_cost
    }
}

/// One time that a branch parted the lanes of some warp of a block.
pub struct Parting {
    pub pc: Pc,
    /// For each path that then ran, each warp's mask.
    pub paths: Vec<Vec<u32>>,
    pub capri_waited: bool,
}

#[derive(Default)]
pub struct Regrouping {
    /// In the order of [`Scheme::ALL`].
    pub tallies: [PassTally; 4],
    /// The first [`MOST_PARTINGS`].
    pub partings: Vec<Parting>,
}

pub const MOST_PARTINGS: usize = 16;

/// A branch whose paths are running.
struct Open {
    calls: u16,
    pc: Pc,
    join: Pc,
    /// For each scheme, whether its threads are in new warps.
    regrouped: [bool; 4],
    splits: bool,
    compaction_paid: bool,
    parting: Option<usize>,
}

impl Regrouping {
    pub fn new(sample: &Sample, scalars: &Scalars) -> Self {
        let program = &*sample.job.program;
        let mut regrouping = Self::default();
        let starts = path_starts(program, scalars);
        let mut pays = vec![true; program.code.len()];
        for block in &sample.blocks {
            let mut left: Vec<&[Issue]> = block.warps.iter().map(Vec::as_slice).collect();
            let mut open: Vec<Open> = Vec::new();
            loop {
                let next = left
                    .iter()
                    .filter_map(|issues| issues.first())
                    .map(place)
                    .min();
                let is_over = |branch: &mut Open| {
                    let at = |pc| (Reverse(branch.calls), pc);
                    next.is_none_or(|next| next == at(branch.pc) || next > at(branch.join))
                };
                while let Some(over) = open.pop_if(is_over) {
                    if over.splits {
                        pays[over.pc as usize] = over.compaction_paid;
                    }
                }
                let Some(next @ (_, pc)) = next else { break };
                let mut issues = Vec::new();
                for warp in &mut left {
                    issues.push(warp.first().copied().filter(|issue| place(issue) == next));
                    *warp = &warp[usize::from(issues[issues.len() - 1].is_some())..];
                }
                regrouping.count(
                    &issues,
                    sample.job.warp_size,
                    starts[pc as usize],
                    open.last_mut(),
                );
                if scalars.can_part(pc)
                    && let Some(join) = join_of(&program.at(pc).op)
                {
                    let outer = open.last().map_or([false; 4], |outer| outer.regrouped);
                    open.push(regrouping.decide(&issues, pc, join, outer, pays[pc as usize]));
                }
            }
        }
        regrouping
    }

    /// One instruction of the whole block. `starts_path_of` is the branch that has just sent threads to it.
    fn count(
        &mut self,
        issues: &[Option<Issue>],
        lanes: u32,
        starts_path_of: Option<Pc>,
        open: Option<&mut Open>,
    ) {
        let present = || issues.iter().flatten();
        let mut columns = [0; LANES];
        for lane in present().flat_map(|issue| lanes_of(issue.mask)) {
            columns[lane] += 1;
        }
        let plain = present().count() as u64;
        let fullest = columns.into_iter().max().unwrap_or(0);
        let packed = [
            plain,
            fullest,
            fullest,
            columns.iter().sum::<u64>().div_ceil(lanes.into()),
        ];
        let cycles = || present().map(|issue| u64::from(issue.cycles));
        let plain_work = cycles().sum::<u64>();
        let longest = cycles().max().unwrap_or(0);
        for (scheme, tally) in self.tallies.iter_mut().enumerate() {
            let warps = if open.as_ref().is_some_and(|open| open.regrouped[scheme]) {
                packed[scheme]
            } else {
                plain
            };
            tally.passes += if starts_path_of.is_some() { warps } else { 0 };
            tally.work += plain_work.min(warps * longest);
        }
        let Some(open) = open else { return };
        open.compaction_paid |= fullest * longest < plain_work;
        if starts_path_of == Some(open.pc)
            && let Some(parting) = open.parting
        {
            self.partings[parting].paths.push(
                issues
                    .iter()
                    .map(|issue| issue.map_or(0, |issue| issue.mask))
                    .collect(),
            );
        }
    }

    fn decide(
        &mut self,
        issues: &[Option<Issue>],
        pc: Pc,
        join: Pc,
        outer: [bool; 4],
        pays: bool,
    ) -> Open {
        let warps = issues.iter().flatten().count() as u64;
        let splits = issues.iter().flatten().any(|issue| issue.splits);
        // A warp that is alone has nobody to wait for, and nobody to be packed with.
        let stops = [false, true, splits && pays, splits].map(|stops| stops && warps > 1);
        for (tally, stops) in self.tallies.iter_mut().zip(stops) {
            tally.waits += if stops { warps } else { 0 };
        }
        self.tallies[Scheme::MicroKernels as usize].moves += if stops[3] { warps } else { 0 };
        let mut parting = None;
        if splits && self.partings.len() < MOST_PARTINGS {
            parting = Some(self.partings.len());
            self.partings.push(Parting {
                pc,
                paths: Vec::new(),
                capri_waited: stops[2],
            });
        }
        let regrouped = if splits {
            stops
        } else {
            [false, true, outer[2], outer[3]]
        };
        Open {
            calls: issues
                .iter()
                .flatten()
                .next()
                .map_or(0, |issue| issue.calls),
            pc,
            join,
            regrouped,
            splits,
            compaction_paid: false,
            parting,
        }
    }
}

fn place(issue: &Issue) -> (Reverse<u16>, Pc) {
    (Reverse(issue.calls), issue.pc)
}

fn join_of(op: &Op) -> Option<Pc> {
    match *op {
        Op::Branch { join, .. } | Op::LoopTest { join, .. } | Op::Switch { join, .. } => Some(join),
        _ => None,
    }
}

/// For the first instruction of each path, the vector branch that leads to it.
fn path_starts(program: &Program, scalars: &Scalars) -> Vec<Option<Pc>> {
    let mut starts = vec![None; program.code.len()];
    for (pc, instruction) in (0..).zip(&program.code) {
        if !scalars.can_part(pc) {
            continue;
        }
        let Some(join) = join_of(&instruction.op) else {
            continue;
        };
        for target in crate::ir::flow::successors(program, pc) {
            let is_passed = |at: &Pc| {
                matches!(
                    program.at(*at).op,
                    Op::Scope { .. } | Op::Case | Op::Undefine { .. } | Op::UndefineRegion { .. }
                )
            };
            if let Some(first) = (target..join).find(|at| !is_passed(at)) {
                starts[first as usize] = Some(pc);
            }
        }
    }
    starts
}
