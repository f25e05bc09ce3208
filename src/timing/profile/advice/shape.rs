//! Too few blocks, blocks that are too small, and launches that cannot fill the GPU.

use super::{Advice, AdviceKind, Mend};
use crate::diagnostic::SourceLine;
use crate::ir::LANES;
use crate::timing::model::{Counts, Direction, InstructionCounts, Storage};
use crate::timing::profile::LaunchProfile;
use crate::words::{self, count, grouped};

const LEAST_GOOD_BLOCK: u32 = 128;
const GOOD_BLOCK: u32 = 256;
/// A launch that gives every multiprocessor a block is short of blocks only if it has less than
/// one in so many of the warps that the GPU holds.
const SPARSE: u64 = 8;
/// More blocks are advised only if there is work for so many times the threads.
const LEAST_GROWTH: u64 = 4;

pub fn advice(launch: &LaunchProfile) -> Vec<Advice> {
    if !launch.estimate.occupancy.block_fits() {
        return vec![oversized_block(launch)];
    }
    let tried = |mend: Option<Mend>| mend?.if_worthwhile(launch);
    let mut all = Vec::from_iter(tried(more_blocks(launch)).or_else(|| small_launch(launch)));
    all.extend(tried(larger_blocks(launch)));
    all
}

/// That of the host's launch or, without one, of the kernel's head.
fn launch_line(launch: &LaunchProfile) -> SourceLine {
    let program = &launch.program;
    let kernel = &program.kernels[launch.counts.kernel];
    let head = match kernel.parameters.first() {
        Some(parameter) => program.sources.line_of(parameter.span.start),
        None => program.at(kernel.entry).line,
    };
    launch.host_line.unwrap_or(head)
}

fn threads(counts: &Counts) -> u64 {
    counts.blocks * u64::from(counts.block_threads)
}

/// How much of the GPU it leaves empty, as a sentence.
fn emptiness(launch: &LaunchProfile) -> String {
    let counts = &launch.counts;
    let all = u64::from(counts.gpu.rates().multiprocessors);
    let use_of_gpu = if counts.blocks < all {
        format!(
            "{} of its {all} multiprocessors get no block",
            all - counts.blocks
        )
    } else {
        format!(
            "it holds {} such blocks at once",
            grouped(counts.blocks_to_fill())
        )
    };
    format!(
        "With {} of {}, the launch is too small to fill {}: {use_of_gpu}.",
        count(counts.blocks, "block"),
        count(counts.block_threads, "thread"),
        counts.gpu.with_article()
    )
}

fn small_launch(launch: &LaunchProfile) -> Option<Advice> {
    let counts = &launch.counts;
    let is_small = 2 * counts.blocks <= counts.blocks_to_fill();
    let line = launch_line(launch);
    is_small.then(|| Advice::remark(AdviceKind::SmallLaunch, line, emptiness(launch)))
}

fn oversized_block(launch: &LaunchProfile) -> Advice {
    let gpu = words::capitalized(launch.counts.gpu.with_article());
    let resource = launch.estimate.occupancy.limited_by.label();
    let text =
        format!("{gpu} would refuse this launch: one block needs more {resource} than it has.");
    Advice::remark(AdviceKind::OversizedBlock, launch_line(launch), text)
}

/// The access that goes through the most elements, and their number. A loop that only computes, or
/// that reads what other threads read, may have no work to share out.
fn most_elements(launch: &LaunchProfile) -> Option<(u64, &InstructionCounts)> {
    let mut all = Vec::new();
    for counts in &launch.counts.instructions {
        let Some(transfer) = launch.program.at(counts.pc).op.transfer() else {
            continue;
        };
        for access in &counts.accesses {
            let lanes = counts.active_lanes as f64 * access.survives;
            let is_own = match access.direction {
                Direction::Load => 2.0 * access.dram_bytes >= lanes * f64::from(transfer.bytes),
                Direction::Store => true,
                Direction::Atomic => false,
            };
            if access.storage == Storage::Global && is_own {
                all.push((lanes as u64, counts));
            }
        }
    }
    all.into_iter().max_by_key(|it| it.0)
}

fn more_blocks(launch: &LaunchProfile) -> Option<Mend> {
    let counts = &launch.counts;
    let rates = counts.gpu.rates();
    let warps = counts.blocks * u64::from(counts.warps_per_block());
    let is_sparse = warps * SPARSE <= u64::from(rates.multiprocessors * rates.most_warps);
    let (elements, main) = most_elements(launch)?;
    let is_short = counts.blocks < rates.multiprocessors.into() || is_sparse;
    if !is_short || elements < LEAST_GROWTH * threads(counts) {
        return None;
    }
    let start = match counts.block_threads < LEAST_GOOD_BLOCK {
        true => in_good_blocks(counts),
        false => counts.clone(),
    };
    let with_work = elements.div_ceil(start.block_threads.into());
    let mut blocks = with_work.min(start.blocks_to_fill());
    let mut choices = Vec::new();
    while blocks > counts.blocks {
        choices.push(shared_among(&start, blocks, main.executions));
        blocks /= 2;
    }
    let time = |counts: &Counts| counts.estimate().nanoseconds;
    let mended = choices
        .into_iter()
        .min_by(|a, b| time(a).total_cmp(&time(b)))?;
    let line = launch.program.at(main.pc).line;
    Some(Mend {
        kind: AdviceKind::FewBlocks,
        line,
        fault: format!(
            "{} On line {line}, each thread goes through about {}.",
            emptiness(launch),
            count(elements / threads(counts).max(1), "element")
        ),
        remedy: format!(
            "If they do not depend on each other, sharing them among {} of {} threads",
            count(mended.blocks, "block"),
            grouped(mended.block_threads.into())
        ),
        worst: None,
        mended,
    })
}

/// What runs much less often than the loop's `rounds`, such as a block's closing sum, is not shared
/// out: every new block does it too.
fn shared_among(counts: &Counts, blocks: u64, rounds: u64) -> Counts {
    let growth = (blocks as f64 / counts.blocks as f64).max(1.0);
    let mut mended = counts.clone();
    mended.blocks = blocks;
    mended.heaviest_block = 1.0;
    for instruction in &mut mended.instructions {
        if 2 * instruction.executions > rounds {
            continue;
        }
        scale_work(instruction, growth);
        for access in &mut instruction.accesses {
            access.l2_sectors *= growth;
            access.l2_requests *= growth;
            access.hot_atomics *= growth;
        }
    }
    mended
}

fn scale_work(instruction: &mut InstructionCounts, factor: f64) {
    instruction.issued = instruction.issued.map(|issued| issued * factor);
    instruction.waiting *= factor;
    instruction.other_turns *= factor;
    for access in &mut instruction.accesses {
        access.turns *= factor;
    }
}

fn larger_blocks(launch: &LaunchProfile) -> Option<Mend> {
    let counts = &launch.counts;
    if counts.block_threads >= LEAST_GOOD_BLOCK || threads(counts) < GOOD_BLOCK.into() {
        return None;
    }
    let mended = in_good_blocks(counts);
    let line = launch_line(launch);
    let subject = match launch.host_line {
        Some(_) => format!("The launch on line {line}"),
        None => format!("`{}`, on line {line},", launch.kernel()),
    };
    Some(Mend {
        kind: AdviceKind::TinyBlock,
        line,
        fault: format!(
            "{subject} has {} of only {}.",
            count(counts.blocks, "block"),
            count(counts.block_threads, "thread")
        ),
        remedy: format!("Putting the same threads in blocks of {GOOD_BLOCK}"),
        worst: None,
        mended,
    })
    .filter(|mend| mend.mended.occupancy().block_fits())
}

/// The same threads, each with as much shared memory, in full warps.
fn in_good_blocks(counts: &Counts) -> Counts {
    let merged = GOOD_BLOCK.div_ceil(counts.block_threads);
    let lanes = counts.warps_per_block() * LANES as u32;
    let filled = f64::from(counts.block_threads) / f64::from(lanes);
    let mut mended = counts.clone();
    mended.blocks = threads(counts).div_ceil(GOOD_BLOCK.into());
    mended.block_threads = GOOD_BLOCK;
    mended.shared_bytes = counts.shared_bytes.saturating_mul(merged);
    for instruction in &mut mended.instructions {
        scale_work(instruction, filled);
    }
    mended
}
