//! The launches that are tried, from the file's own down to the smallest, and the arguments of each.

use super::buffers::{Buffer, Fill, describe};
use super::trial::{self, MOST_BYTES};
use super::*;
use crate::cuda::{HostLaunch, MAX_SHARED_BYTES, likely_value};
use crate::ir::{Op, Scalar, Space, Special};
use crate::machine::{Dim3, MAX_BLOCK_THREADS};
use crate::scenario::data;
use serde_json::json;

/// In ticks of the machine. Guessing follows each edit in the page, so it must be quick.
const ONE_TRIAL: u64 = 250_000;
const ALL_TRIALS: u64 = 1_000_000;
const MOST_THREADS: u64 = 1 << 16;
/// What sizes shrink to, when nothing else runs.
const TINY: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    AsWritten,
    /// At most so many blocks a side, and sizes that they cover.
    Blocks(u32),
    Tiny,
}

struct Guesser<'a> {
    start: &'a Proposal,
    host: Option<HostLaunch<'a>>,
    missing: Vec<&'a Input>,
    budget: u64,
}

struct Attempt {
    proposal: Proposal,
    finished: bool,
    findings: usize,
    /// All its sizes are the file's own, so what is found is no reason to try others.
    is_faithful: bool,
    reads_data: bool,
}

pub fn complete(unit: &Unit, proposal: &mut Proposal) {
    let start = proposal.clone();
    let scenario = &start.scenario;
    let program = &start.program;
    let kernel = &program.kernels[0];
    let host = unit.launch_of(
        scenario.kernel.as_deref().unwrap_or(&kernel.name),
        &scenario.given_names(),
    );
    let lacks = |input: &&Input| arguments::find(&scenario.args, &input.name).is_none();
    let mut missing: Vec<&Input> = arguments::inputs(kernel, &[])
        .into_iter()
        .filter(lacks)
        .collect();
    // A scenario with all of its arguments is complete, and the format's defaults apply.
    let is_open = !missing.is_empty()
        || kernel.parameters.is_empty() && scenario.args.is_empty() && host.is_some();
    let lacks_shared = kernel.uses_dynamic_shared && scenario.shared_bytes.is_none();
    if !is_open && !lacks_shared {
        return;
    }
    let needs_data = |symbol: &&crate::ir::Symbol| {
        let input = &symbol.input;
        let is_copied = |name| host.as_ref().and_then(|host| host.copy_to(name)).is_some();
        is_open
            && !symbol.is_set
            && (program.regions[symbol.region].space == Space::Constant
                || input.is_buffer && input.bytes.is_none()
                || is_copied(&program.regions[symbol.region].name))
    };
    missing.extend(
        program
            .symbols
            .iter()
            .filter(needs_data)
            .map(|symbol| &symbol.input)
            .filter(lacks),
    );
    let mut guesser = Guesser {
        start: &start,
        host: if is_open { host } else { None },
        missing,
        budget: ALL_TRIALS,
    };
    let blocks = if is_open {
        guesser.blocks()
    } else {
        vec![scenario.block()]
    };
    if let Some(best) = guesser.search(&blocks) {
        *proposal = best.proposal;
    }
}

impl Guesser<'_> {
    fn written_block(&self) -> Option<Dim3> {
        self.host
            .as_ref()?
            .block()
            .map(Dim3)
            .filter(|block| block.count() <= MAX_BLOCK_THREADS)
    }

    fn written_grid(&self) -> Option<Dim3> {
        self.host.as_ref()?.grid().map(Dim3)
    }

    /// A kernel that says nothing gets one warp. Its shared arrays hint at what else it may need.
    fn blocks(&self) -> Vec<Dim3> {
        let Proposal {
            scenario, program, ..
        } = self.start;
        if let Some(block) = scenario.block.or(self.written_block()) {
            return vec![block];
        }
        let reads = |axis: u8, spelt: &str| {
            let is_it = |it: &crate::ir::Instruction| matches!(it.op, Op::Special { which, .. } if which == Special::ThreadIdx(axis));
            program.source.contains(spelt) && program.code.iter().any(is_it)
        };
        let shared = program
            .regions
            .iter()
            .filter(|region| region.space == Space::Shared);
        let lengths = shared
            .map(|region| region.bytes / region.element.size())
            .filter(|&length| length > 3)
            .take(2);
        let mut blocks = Vec::new();
        if reads(2, "threadIdx.z") {
            blocks.extend([4, 8, 2].map(|side| Dim3([side; 3])));
        } else if reads(1, "threadIdx.y") {
            let tiles = lengths.map(u32::isqrt);
            blocks.extend(
                tiles
                    .chain([8, 4, 16, 32, 2])
                    .map(|side| Dim3([side, side, 1])),
            );
            blocks.push(Dim3::linear(scenario.warp_size()));
        } else {
            let sizes = lengths
                .flat_map(|length| [length, length / 2])
                .filter(|&size| size > 8);
            let alone = (!reads(0, "")).then_some(1);
            blocks.extend(
                [scenario.warp_size()]
                    .into_iter()
                    .chain(alone)
                    .chain(sizes)
                    .chain([256, 64, 128, 512, 1024])
                    .map(Dim3::linear),
            );
        }
        let is_new = |&(index, block): &(usize, &Dim3)| {
            block.count() <= MAX_BLOCK_THREADS && !blocks[..index].contains(block)
        };
        blocks
            .iter()
            .enumerate()
            .filter(is_new)
            .map(|(_, block)| *block)
            .collect()
    }

    /// The first attempt on which nothing is found, or else the one with the least.
    fn search(&mut self, blocks: &[Dim3]) -> Option<Attempt> {
        let threads = self
            .written_grid()
            .zip(self.written_block())
            .map(|(grid, block)| grid.count().saturating_mul(block.count()));
        let mut scales = Vec::new();
        if threads.is_some_and(|threads| threads <= MOST_THREADS)
            && self.start.scenario.grid.is_none()
        {
            scales.push(Scale::AsWritten);
        }
        if self.written_grid().is_some_and(|grid| grid.count() > 1) {
            scales.push(Scale::Blocks(2));
        }
        scales.push(Scale::Blocks(1));
        if self
            .missing
            .iter()
            .any(|input| !input.is_buffer && !input.ty.is_float())
        {
            scales.push(Scale::Tiny);
        }
        let mut best: Option<Attempt> = None;
        for scale in scales {
            'blocks: for &block in blocks {
                for fill in [Fill::Varied, Fill::Rising, Fill::Small, Fill::Ones] {
                    let attempt = self.attempt(block, scale, fill);
                    let Attempt {
                        finished,
                        findings,
                        reads_data,
                        ..
                    } = attempt;
                    // Of launches that are all too long, the smallest that keeps its sizes.
                    let improves_on = |best: &Attempt| {
                        if best.finished {
                            finished
                                && findings < best.findings
                                && (findings == 0 || scale != Scale::Tiny)
                        } else {
                            finished || scale != Scale::Tiny
                        }
                    };
                    if best.as_ref().is_none_or(improves_on) {
                        best = Some(attempt);
                    }
                    if finished && findings == 0 || self.budget == 0 && best.as_ref()?.finished {
                        return best;
                    } else if !finished {
                        break 'blocks;
                    } else if !reads_data {
                        break;
                    }
                }
            }
            if best
                .as_ref()
                .is_some_and(|best| best.finished && best.is_faithful)
            {
                break;
            }
        }
        best
    }

    fn attempt(&mut self, block: Dim3, scale: Scale, fill: Fill) -> Attempt {
        let mut proposal = self.start.clone();
        self.shape(&mut proposal, block, scale);
        let mut is_faithful = self.numbers(&mut proposal, scale)
            && scale == Scale::AsWritten
            && (Some(block) == self.written_block() || self.start.scenario.block.is_some());
        let program = proposal.program.clone();
        let threads = proposal
            .scenario
            .grid()
            .count()
            .saturating_mul(block.count());
        let host = self.host.as_ref();
        let mut buffers: Vec<Buffer> = Vec::new();
        for &input in self.missing.iter().filter(|input| input.is_buffer) {
            let allocated = host
                .and_then(|host| host.bytes_of(&input.name))
                .filter(|bytes| (1..=MOST_BYTES).contains(bytes));
            let fixed = match input.bytes {
                Some(bytes) => Some(u64::from(bytes)),
                None if is_faithful => allocated,
                None => None,
            };
            let offset = host
                .map_or(0, |host| host.offset_of(&input.name))
                .min(1 << 16) as u32;
            let bytes = fixed.unwrap_or(threads.saturating_mul(16).clamp(4096, MOST_BYTES));
            buffers.push(Buffer {
                input,
                bytes,
                is_fixed: fixed.is_some(),
                allocated,
                offset,
                is_filled: true,
            });
            proposal.note(&input.name, false);
        }
        let dynamic_region = program
            .regions
            .iter()
            .position(|region| region.space == Space::DynamicShared);
        // The region whose size the trial is to find.
        let mut shared = None;
        if dynamic_region.is_some()
            && program.kernels[0].uses_dynamic_shared
            && proposal.scenario.shared_bytes.is_none()
        {
            let room = MAX_SHARED_BYTES.saturating_sub(program.kernels[0].shared_bytes.into());
            let written = host
                .and_then(HostLaunch::shared_bytes)
                .filter(|&bytes| is_faithful && bytes <= room);
            proposal.scenario.shared_bytes = Some(written.unwrap_or(room));
            proposal.note(SHARED, written.is_some());
            if written.is_none() {
                shared = dynamic_region;
            }
        }
        let mut trial = trial::Trial::default();
        let mut usages = Vec::new();
        for _ in 0..4 {
            describe(&buffers, fill, &mut proposal.scenario);
            // A launch that is refused here is refused again, with its message, when it is run.
            let Ok(job) = proposal.scenario.job(program.clone()).map(Rc::new) else {
                trial.finished = false;
                break;
            };
            trial = trial::run(
                job.clone(),
                if self.budget == 0 {
                    ONE_TRIAL / 4
                } else {
                    ONE_TRIAL
                },
            );
            let setup = 2000 + buffers.iter().map(|buffer| buffer.bytes / 64).sum::<u64>();
            self.budget = self.budget.saturating_sub(trial.ticks + setup);
            let usage = |buffer: &Buffer| {
                job.region_named(&buffer.input.name)
                    .map(|region| trial.usage[region].clone())
            };
            usages = buffers.iter().map(usage).collect();
            let mut is_stale = false;
            for (buffer, used) in buffers.iter_mut().zip(&usages) {
                is_stale |= used.as_ref().is_some_and(|used| buffer.adapt(used));
            }
            if !is_stale || !trial.finished {
                break;
            }
        }
        let room = MOST_BYTES.min(3 * MOST_BYTES / buffers.len().max(1) as u64);
        for (buffer, used) in buffers
            .iter_mut()
            .zip(usages)
            .filter_map(|(buffer, used)| Some((buffer, used?)))
        {
            is_faithful &= buffer.is_fixed || !used.overreaches;
            buffer.trim(&used, threads, (!trial.finished).then_some(room));
        }
        describe(&buffers, fill, &mut proposal.scenario);
        if trial.finished
            && let Some(region) = shared
            && let Some(used) = trial.usage.get(region)
        {
            let least = block.count() * u64::from(program.regions[region].element.size());
            proposal.scenario.shared_bytes = proposal
                .scenario
                .shared_bytes
                .min(Some(used.bytes.max(least)));
        }
        let is_plain = |name: &String| {
            !name.starts_with(DEFINE) && name != TEMPLATE || proposal.from_file.contains(name)
        };
        proposal.has_true_sizes = is_faithful
            && buffers.iter().all(|it| it.is_fixed)
            && proposal.guessed.iter().all(is_plain);
        let reads_data = buffers.iter().any(|it| it.is_filled);
        Attempt {
            proposal,
            finished: trial.finished,
            findings: trial.findings,
            is_faithful,
            reads_data,
        }
    }

    fn shape(&self, proposal: &mut Proposal, block: Dim3, scale: Scale) {
        let is_written = Some(block) == self.written_block();
        if proposal.scenario.block.is_none() && (is_written || block != proposal.scenario.block()) {
            proposal.scenario.block = Some(block);
            proposal.note(BLOCK, is_written);
        }
        if proposal.scenario.grid.is_none()
            && let Some(written) = self.written_grid()
        {
            let most = match scale {
                Scale::AsWritten => u32::MAX,
                Scale::Blocks(most) => most,
                Scale::Tiny => 1,
            };
            let grid = Dim3(written.0.map(|side| side.min(most)));
            proposal.scenario.grid = Some(grid);
            proposal.note(GRID, grid == written);
        }
    }

    /// Says whether every whole number is the file's own.
    fn numbers(&self, proposal: &mut Proposal, scale: Scale) -> bool {
        let grid = proposal.scenario.grid().0;
        let block = proposal.scenario.block().0;
        let covered = (0..3)
            .map(|axis| u64::from(grid[axis]) * u64::from(block[axis]))
            .max()
            .unwrap_or(1);
        let size = if scale == Scale::Tiny {
            TINY
        } else {
            covered.min(i32::MAX as u64)
        };
        let most = size as f64;
        // A kernel that gives each thread several elements keeps that ratio.
        let threads = self
            .written_grid()
            .filter(|grid| grid.0[1] == 1)
            .map(|grid| f64::from(grid.0[0]) * f64::from(block[0]));
        let mut is_faithful = true;
        for input in self.missing.iter().filter(|input| !input.is_buffer) {
            let name = input
                .name
                .rsplit('.')
                .next()
                .unwrap_or_default()
                .to_ascii_lowercase();
            let is_small = |value: &f64| match scale {
                _ if input.ty.is_float() || *value <= most || name.contains("seed") => true,
                Scale::AsWritten => true,
                Scale::Blocks(_) => *value < 1024.0 && !is_size(&name),
                Scale::Tiny => false,
            };
            let written = self
                .host
                .as_ref()
                .and_then(|host| host.value_of(&input.name));
            // A size that starts as 0 is read in later.
            let written =
                written.filter(|&value| value > 0.0 || input.ty.is_float() || !is_size(&name));
            let each = written
                .zip(threads)
                .map(|(value, threads)| libm::round(value / threads) as u64);
            let size = size
                * each
                    .filter(|each| (2..=16).contains(each) && scale != Scale::Tiny)
                    .unwrap_or(1);
            let written = written
                .filter(is_small)
                .map(|value| data::to_json(input.ty.bits_of(value), input.ty));
            let guess = || match input.ty {
                Scalar::Bool => json!(1),
                ty if ty.is_float() => json!(2),
                _ if name == "stride" && !input.name.contains('.') => json!(1),
                _ if name.contains("pitch") => json!(size * 16),
                ty => json!(likely_value(
                    &name,
                    if ty.size() < 4 { size.min(100) } else { size } as u32
                )),
            };
            is_faithful &= written.is_some() || input.ty.is_float();
            proposal.note(&input.name, written.is_some());
            proposal
                .scenario
                .args
                .insert(input.name.clone(), written.unwrap_or_else(guess));
        }
        is_faithful
    }
}

fn is_size(name: &str) -> bool {
    name.len() < 4
        || "size len width height row col num count dim elem pitch stride total"
            .split(' ')
            .any(|part| name.contains(part))
}
