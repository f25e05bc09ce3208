//! The launches that are tried, from the file's own down to the smallest.

use super::buffers::{Buffer, GuessedFill, describe};
use super::trial::{self, MOST_BYTES};
use super::{DEFINE, Proposal, SHARED, TEMPLATE};
use crate::cuda::Unit;
use crate::cuda::{HostLaunch, MAX_SHARED_BYTES};
use crate::ir::{Input, Space};
use crate::machine::Dim3;
use crate::scenario::arguments;
use std::rc::Rc;

/// In ticks of the machine. Guessing follows each edit in the page, so it must be quick.
const ONE_TRIAL: u64 = 250_000;
const ALL_TRIALS: u64 = 1_000_000;
const MOST_THREADS: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    AsWritten,
    /// At most so many blocks a side, and sizes that they cover.
    Blocks(u32),
    Tiny,
}

pub struct Guesser<'a> {
    pub start: &'a Proposal,
    pub host: Option<HostLaunch<'a>>,
    pub missing: Vec<&'a Input>,
    budget: u64,
}

struct Attempt {
    proposal: Proposal,
    finished: bool,
    findings: usize,
    overruns: bool,
    /// What was found may come of the numbers in its buffers.
    may_blame_data: bool,
}

impl Attempt {
    fn is_clean(&self) -> bool {
        self.finished && self.findings == 0
    }

    fn threads(&self) -> u64 {
        self.proposal.scenario.block().count()
    }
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
    /// The largest launch that is short enough. A smaller one never takes its place for having
    /// fewer faults, unless the sizes were guessed and overran an array.
    fn search(&mut self, blocks: &[Dim3]) -> Option<Attempt> {
        let mut best: Option<Attempt> = None;
        for scale in self.scales() {
            let attempt = self.best_of_blocks(blocks, scale)?;
            let is_better = match &best {
                None => true,
                Some(best) if best.finished => attempt.is_clean(),
                Some(best) if best.findings > 0 => attempt.finished && attempt.findings > 0,
                // Of launches that are all too long, the smallest that keeps its sizes.
                Some(_) => attempt.finished || scale != Scale::Tiny,
            };
            if is_better {
                best = Some(attempt);
            }
            let kept = best.as_ref()?;
            let may_be_too_large = kept.overruns && self.written_grid().is_none();
            if kept.finished && (!may_be_too_large || self.budget == 0) {
                break;
            }
        }
        best
    }

    /// There are several only where neither the file nor the user gives one.
    fn best_of_blocks(&mut self, blocks: &[Dim3], scale: Scale) -> Option<Attempt> {
        let mut best = self.best_of_fills(*blocks.first()?, scale);
        for &block in &blocks[1..] {
            if !best.finished || best.is_clean() || self.budget == 0 {
                break;
            }
            // One thread is offered only to a kernel that cannot tell its threads apart.
            if (2..best.threads()).contains(&block.count()) && !best.overruns {
                continue;
            }
            let attempt = self.best_of_fills(block, scale);
            if !attempt.finished {
                break;
            } else if attempt.findings < best.findings {
                best = attempt;
            }
        }
        Some(best)
    }

    fn best_of_fills(&mut self, block: Dim3, scale: Scale) -> Attempt {
        let mut best = self.attempt(block, scale, GuessedFill::Varied);
        for fill in [GuessedFill::Rising, GuessedFill::Small, GuessedFill::Ones] {
            if !best.finished || best.is_clean() || !best.may_blame_data || self.budget == 0 {
                break;
            }
            let attempt = self.attempt(block, scale, fill);
            if !attempt.finished {
                break;
            } else if attempt.findings < best.findings {
                best = attempt;
            }
        }
        best
    }

    /// The largest first.
    fn scales(&self) -> Vec<Scale> {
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
        scales
    }

    fn attempt(&mut self, block: Dim3, scale: Scale, fill: GuessedFill) -> Attempt {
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
            // What suits the file's block and sizes is enough for smaller sizes too.
            let has_own_block = is_faithful || Some(block) == self.written_block();
            let written = host
                .and_then(|host| {
                    host.surely(HostLaunch::shared_bytes)
                        .filter(|_| has_own_block)
                })
                .or(host
                    .and_then(HostLaunch::shared_bytes)
                    .filter(|_| is_faithful))
                .filter(|&bytes| bytes <= room);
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
            if is_stale && !trial.finished {
                // They may come of the buffers that have just been mended.
                trial.findings = 0;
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
            overruns: trial.overruns,
            may_blame_data: reads_data && !trial.loses_updates,
        }
    }
}
