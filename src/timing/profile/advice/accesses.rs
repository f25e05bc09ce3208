//! Strides, bank conflicts and hot atomics.

use super::{Advice, AdviceKind, MOST_TRIED, Mend, named_lines};
use crate::diagnostic::SourceLine;
use crate::ir::{Pc, lanes_of, pointer};
use crate::timing::memory::SECTOR_BYTES;
use crate::timing::model::{AccessCounts, Counts, Direction, Storage, WorstAccess};
use crate::timing::profile::LaunchProfile;
use crate::words::{count, rounded};
use std::collections::BTreeMap;

/// Below this, the lanes are in order but start off a boundary.
const LEAST_WASTE_RATIO: f64 = 1.5;
/// A warp that spans two rows of its block takes one sector too many, which is no stride.
const LEAST_WASTED_SECTORS: f64 = 2.0;
/// A few lanes meet by chance in any histogram.
const LEAST_QUEUED_TURNS: f64 = 3.0;

#[derive(Clone, Copy)]
enum Fault {
    Stride,
    BankConflict,
    GlobalQueue,
    SharedQueue,
}

/// One instruction's accesses to one kind of memory.
#[derive(Clone, Copy)]
struct Site<'a> {
    /// Indices into the counts' instructions, and into that one's accesses.
    place: (usize, usize),
    pc: Pc,
    line: SourceLine,
    /// Those that nvcc leaves.
    executions: f64,
    lanes: u64,
    access: &'a AccessCounts,
    waste: f64,
}

pub fn advice(launch: &LaunchProfile) -> Vec<Advice> {
    let mut all = Vec::new();
    for fault in [
        Fault::Stride,
        Fault::BankConflict,
        Fault::GlobalQueue,
        Fault::SharedQueue,
    ] {
        let lines = faulty_lines(launch, fault);
        let tried = |sites: &[Site]| mend(launch, fault, sites)?.if_worthwhile(launch);
        let singly = lines.iter().take(MOST_TRIED).filter_map(|it| tried(it));
        let mut found = Vec::from_iter(singly);
        // A fault that is spread over many lines may matter though none of them does.
        if found.is_empty() && lines.len() > 1 {
            found.extend(tried(&lines.concat()));
        }
        all.extend(found);
    }
    all
}

/// The sites of each line that has the fault. The most wasteful line comes first.
fn faulty_lines(launch: &LaunchProfile, fault: Fault) -> Vec<Vec<Site<'_>>> {
    let mut lines: BTreeMap<SourceLine, Vec<Site>> = BTreeMap::new();
    for (index, counts) in launch.counts.instructions.iter().enumerate() {
        for (within, access) in counts.accesses.iter().enumerate() {
            let executions = counts.executions as f64 * access.survives;
            let Some(waste) = fault.waste(access, executions).filter(|&it| it > 0.0) else {
                continue;
            };
            let line = launch.program.at(counts.pc).line;
            lines.entry(line).or_default().push(Site {
                place: (index, within),
                pc: counts.pc,
                line,
                executions,
                lanes: counts.active_lanes,
                access,
                waste,
            });
        }
    }
    let waste = |sites: &[Site]| sites.iter().map(|site| site.waste).sum::<f64>();
    let mut lines = Vec::from_iter(lines.into_values());
    lines.sort_by(|a, b| waste(b).total_cmp(&waste(a)));
    lines
}

impl Fault {
    /// In sectors, turns or atomics. Nothing if the access does not have this fault.
    fn waste(self, access: &AccessCounts, executions: f64) -> Option<f64> {
        match (self, access.storage) {
            // Where an atomic goes is the data's choice, and not the author's.
            (Self::Stride | Self::BankConflict, _) if access.direction == Direction::Atomic => None,
            (Self::Stride, Storage::Global) => {
                let waste = access.sectors - access.least_sectors;
                let is_stride = access.sectors >= LEAST_WASTE_RATIO * access.least_sectors
                    && waste >= LEAST_WASTED_SECTORS * executions;
                is_stride.then_some(waste)
            }
            (Self::BankConflict, Storage::Shared) => {
                let is_conflict = access.turns >= LEAST_WASTE_RATIO * access.least_turns;
                is_conflict.then_some(access.turns - access.least_turns)
            }
            (Self::GlobalQueue, Storage::Global) => Some(access.hot_atomics),
            (Self::SharedQueue, Storage::Shared) => {
                Some(access.queued_turns).filter(|&it| it >= LEAST_QUEUED_TURNS * executions)
            }
            _ => None,
        }
    }
}

fn mend(launch: &LaunchProfile, fault: Fault, sites: &[Site]) -> Option<Mend> {
    let mut mended = launch.counts.clone();
    for site in sites {
        let access = site.in_counts(&mut mended);
        match fault {
            Fault::Stride | Fault::BankConflict => access.make_ideal(),
            Fault::GlobalQueue | Fault::SharedQueue => access.spread_atomics(),
        }
    }
    if let Fault::Stride = fault {
        keep_needed_traffic(&launch.counts, &mut mended, sites);
    }
    let main = sites.iter().max_by(|a, b| a.waste.total_cmp(&b.waste))?;
    let (kind, deed, remedy) = describe(fault, main);
    let subject = match main.access.direction {
        Direction::Load => "a load in ",
        Direction::Store => "the store in ",
        Direction::Atomic => "",
    };
    let code = launch.program.excerpt(main.pc);
    let mut told = format!("On line {}, {subject}`{code}` {deed}.", main.line);
    let others = Vec::from_iter(sites.iter().filter(|site| site.place != main.place));
    if !others.is_empty() {
        told += &format!(
            " It is much the same with {} on {}.",
            count(others.len() as u64, "more access"),
            named_lines(others.iter().map(|site| site.line))
        );
    }
    Some(Mend {
        kind,
        line: main.line,
        fault: told,
        remedy: remedy.into(),
        worst: main.access.worst.as_ref().map(|it| (it.warp, it.tick)),
        mended,
    })
}

impl Site<'_> {
    fn in_counts<'a>(&self, counts: &'a mut Counts) -> &'a mut AccessCounts {
        &mut counts.instructions[self.place.0].accesses[self.place.1]
    }
}

/// What one access fetches in vain, another may use: the fields of a record, say. Then as much must
/// still be fetched after the mend.
fn keep_needed_traffic(before: &Counts, after: &mut Counts, sites: &[Site]) {
    let buffer_of = |access: &AccessCounts| {
        let pattern = &access.worst.as_ref()?.pattern;
        let address = pattern.addresses[lanes_of(pattern.mask).next()?];
        Some((
            pointer::split(address).0,
            access.direction == Direction::Load,
        ))
    };
    // For each buffer: the sectors that are still asked for, and what L2 and memory gave before.
    let mut traffic: BTreeMap<_, [f64; 3]> = BTreeMap::new();
    for (old, new) in before.accesses().zip(after.accesses()) {
        let [asked, from_l2, from_memory] = traffic.entry(buffer_of(old)).or_default();
        *asked += new.sectors;
        *from_l2 += old.l2_sectors;
        *from_memory += old.dram_bytes / SECTOR_BYTES as f64;
    }
    for site in sites {
        let old = site.access;
        let [asked, from_l2, from_memory] = traffic[&buffer_of(old)];
        let new = site.in_counts(after);
        new.dram_bytes = old.dram_bytes * (asked / from_memory).min(1.0);
        if old.direction == Direction::Load {
            new.l2_sectors = old.l2_sectors * (asked / from_l2).min(1.0);
        }
    }
}

/// What the access does, and what to do instead.
fn describe(fault: Fault, site: &Site) -> (AdviceKind, String, &'static str) {
    let access = site.access;
    let stride = access.worst.as_deref().and_then(stride_of);
    let apart = stride.map_or(String::new(), |bytes| {
        format!(": neighbouring lanes are {} apart", count(bytes, "byte"))
    });
    // These are of the access that the page draws, as it was written.
    let (cost, least) = access
        .worst
        .as_ref()
        .map_or((1, 1), |it| (it.cost, it.least));
    let at_most = |mean_ratio: f64| match mean_ratio * f64::from(least) < f64::from(cost) - 0.5 {
        true => format!("up to {cost}"),
        false => cost.to_string(),
    };
    match fault {
        Fault::Stride => (
            AdviceKind::Stride,
            format!(
                "takes {} sectors a warp where {least} would do{apart}",
                at_most(access.sectors / access.least_sectors)
            ),
            "Giving neighbouring lanes neighbouring elements",
        ),
        Fault::BankConflict => (
            AdviceKind::BankConflict,
            format!(
                "takes {} turns at the banks where {least} would do{apart}",
                at_most(access.turns / access.least_turns)
            ),
            "Giving each lane a bank of its own, by padding or another index,",
        ),
        Fault::GlobalQueue => (
            AdviceKind::HotAtomic,
            format!(
                "makes {}, and those at the busiest place queue one behind another",
                count(site.lanes, "atomic")
            ),
            "Combining more values in each warp or block first, so that few atomics meet,",
        ),
        Fault::SharedQueue => (
            AdviceKind::HotAtomic,
            format!(
                "takes {} turns a warp, since lanes queue at one address",
                rounded(access.turns / site.executions)
            ),
            "Combining the lanes' values first, by shuffles or a ballot,",
        ),
    }
}

/// The bytes between the addresses of neighbouring lanes, if most of them are equally far apart.
fn stride_of(worst: &WorstAccess) -> Option<u64> {
    let pattern = &worst.pattern;
    let mut gaps = Vec::new();
    for lane in lanes_of(pattern.mask & pattern.mask >> 1) {
        gaps.push(pattern.addresses[lane + 1].abs_diff(pattern.addresses[lane]));
    }
    gaps.sort_unstable();
    let middle = *gaps.get(gaps.len() / 2)?;
    let alike = gaps.iter().filter(|&&gap| gap == middle).count();
    (4 * alike >= 3 * gaps.len() && middle > pattern.bytes).then_some(middle)
}
