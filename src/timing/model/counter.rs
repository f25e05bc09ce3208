//! Counts a run's events as they happen, in memory that does not grow with the run.

use super::accesses::{Access, AccessTally, Memories, first_storage};
use super::clocks::{Places, WarpClock};
use super::compiled::Compiled;
use super::{Counts, Gpu, InstructionCounts, Storage, Unit};
use crate::diagnostic::{ErrorKind, Result, bail};
use crate::ir::{LANES, Op, Pc, Program};
use crate::machine::{Action, Job, Machine, Meter, Tick, WarpId};
use std::rc::Rc;
use strum::EnumCount;

/// What every tick adds to. It is kept small, and the rest is in [`Detail`].
#[derive(Clone, Copy, Default)]
struct Tally {
    executions: u64,
    idle_lanes: u64,
    /// The cycles that it holds up its warp, but for waiting on memory.
    delay: f64,
    has_detail: bool,
}

#[derive(Default)]
struct Detail {
    splits: u64,
    /// The cycles of `doWork`.
    work: f64,
    waiting: f64,
    /// For each [`Storage`].
    accesses: [Option<Box<AccessTally>>; Storage::COUNT],
}

/// The launch that is running.
struct Launch {
    counts: Counts,
    places: Places,
    first_tick_of_block: u64,
    ticks: u64,
    most_ticks: u64,
    blocks_begun: u64,
}

pub struct Counter {
    program: Rc<Program>,
    gpu: Gpu,
    compiled: Compiled,
    /// One of each for each instruction.
    tallies: Vec<Tally>,
    details: Vec<Detail>,
    memories: Memories,
    launch: Option<Launch>,
    ended: Vec<Counts>,
    running: WarpId,
    /// That of its block.
    place: u32,
    /// That of the running warp, whose place in `clocks` is stale.
    clock: WarpClock,
    clocks: Vec<WarpClock>,
    first_tick: u64,
    last_tick: u64,
}

impl Counter {
    pub fn new(program: Rc<Program>, gpu: Gpu) -> Self {
        Self {
            gpu,
            compiled: Compiled::new(&program, gpu.rates()),
            tallies: vec![Tally::default(); program.code.len()],
            details: program.code.iter().map(|_| Detail::default()).collect(),
            memories: Memories::new(gpu.rates()),
            launch: None,
            ended: Vec::new(),
            running: WarpId::default(),
            place: 0,
            clock: WarpClock::default(),
            clocks: Vec::new(),
            first_tick: 0,
            last_tick: 0,
            program,
        }
    }

    pub fn of_job(job: &Job, gpu: Gpu) -> Result<Self> {
        if job.warp_size != LANES as u32 {
            bail!(
                ErrorKind::Unsupported => None,
                "time is estimated for warps of 32 lanes, as a GPU has, not of {}", job.warp_size;
                "make the warp size 32"
            );
        }
        Ok(Self::new(job.program.clone(), gpu))
    }

    /// Of each launch that has begun, as far as it ran.
    pub fn take_launches(&mut self) -> Vec<Counts> {
        let last = self.close_launch();
        self.ended.extend(last);
        std::mem::take(&mut self.ended)
    }

    /// For a whole program, whose job has one launch at a time.
    pub fn end_launch(&mut self, job: &Job) -> Counts {
        self.close_launch()
            .unwrap_or_else(|| self.empty_counts(job, 0))
    }

    /// A launch's shape and needs, before any of it has run.
    pub fn empty_counts(&mut self, job: &Job, launch: u32) -> Counts {
        let launch = &job.launches[launch as usize];
        let block_threads = launch.block.count() as u32;
        let needs = self.compiled.add_kernel(&self.program, launch.kernel);
        // A kernel that has been launched must fit, so nvcc's own choice can be no higher.
        let most = self.gpu.rates().registers / block_threads.next_multiple_of(4 * LANES as u32);
        Counts {
            gpu: self.gpu,
            kernel: launch.kernel,
            blocks: launch.grid.count(),
            block_threads,
            shared_bytes: self.program.kernels[launch.kernel].shared_bytes + launch.shared_bytes,
            registers: job.registers.unwrap_or(needs.registers.min(most / 8 * 8)),
            is_optimised: needs.is_optimised,
            instructions: Vec::new(),
            heaviest_block: 1.0,
            unevenness: 1.0,
        }
    }

    fn open_launch(&mut self, machine: &Machine) {
        let counts = self.empty_counts(&machine.job, machine.running.launch);
        for pc in self.compiled.code_of(counts.kernel) {
            let op = &self.program.at(pc).op;
            let fate = self.compiled.fate(pc);
            let has_detail = match op {
                Op::Barrier { .. } | Op::Work { .. } | Op::Exit { .. } => true,
                _ => op.transfer().is_some() && !fate.is_in_registers(),
            };
            self.tallies[pc as usize] = Tally {
                delay: fate.delay,
                has_detail,
                ..Tally::default()
            };
        }
        let on_each = counts
            .blocks
            .div_ceil(self.gpu.rates().multiprocessors.into());
        let resident = on_each.min(counts.occupancy().blocks.into()) as u32;
        self.memories
            .hierarchy
            .start_launch(counts.blocks, resident * counts.shared_bytes);
        self.first_tick = machine.first_tick();
        self.launch = Some(Launch {
            places: Places::new(counts.blocks_at_once() as u32),
            counts,
            first_tick_of_block: 0,
            ticks: 0,
            most_ticks: 0,
            blocks_begun: 0,
        });
    }

    fn close_launch(&mut self) -> Option<Counts> {
        self.close_block();
        let launch = self.launch.take()?;
        let mut counts = launch.counts;
        for pc in self.compiled.code_of(counts.kernel) {
            if self.tallies[pc as usize].executions > 0 {
                counts.instructions.push(self.take_instruction(pc));
            }
        }
        // A run that was stopped has fewer.
        counts.blocks = launch.blocks_begun;
        let blocks = counts.blocks as f64;
        counts.heaviest_block = launch.most_ticks as f64 * blocks / launch.ticks.max(1) as f64;
        let waiting: f64 = counts.instructions.iter().map(|it| it.waiting).sum();
        let at_once = counts.blocks_at_once() as f64;
        if waiting > 0.0 {
            let warps = at_once * f64::from(counts.warps_per_block());
            counts.unevenness = launch.places.end * warps / waiting;
        }
        Some(counts)
    }

    fn take_instruction(&mut self, pc: Pc) -> InstructionCounts {
        let tally = self.tallies[pc as usize];
        let detail = std::mem::take(&mut self.details[pc as usize]);
        let fate = self.compiled.fate(pc);
        let executions = tally.executions as f64;
        let mut issued = fate.issued.map(|each| each * executions);
        issued[Unit::General as usize] += detail.work;
        let moved = fate.moved.map_or(0.0, |(start, times)| {
            self.tallies[start as usize].executions as f64 * times / executions
        });
        let accesses = detail.accesses.into_iter().flatten();
        InstructionCounts {
            pc,
            executions: tally.executions,
            active_lanes: tally.executions * LANES as u64 - tally.idle_lanes,
            splits: detail.splits,
            is_predicated: fate.is_predicated,
            issued,
            other_turns: fate.other_turns * executions,
            waiting: tally.delay * executions + detail.waiting,
            accesses: accesses.map(|it| it.into_counts(fate, moved)).collect(),
        }
    }

    fn open_block(&mut self, machine: &Machine) {
        let Some(launch) = &mut self.launch else {
            return;
        };
        let (place, start) = launch.places.take();
        self.place = place;
        launch.first_tick_of_block = machine.ticks;
        let at_once = launch.places.count.into();
        self.memories.hierarchy.start_block(place);
        self.memories
            .queues
            .start_block(launch.blocks_begun, at_once);
        launch.blocks_begun += 1;
        self.last_tick = machine.ticks;
        self.clock = WarpClock::default();
        self.clock.now = start;
        self.clocks.resize(machine.warps.len(), self.clock);
    }

    fn close_block(&mut self) {
        let Some(launch) = &mut self.launch else {
            return;
        };
        let clocks = self.clocks.drain(..).map(|clock| clock.now);
        let end = clocks.fold(self.clock.now, f64::max);
        launch.places.give_back(self.place, end);
        let ticks = self.last_tick + 1 - launch.first_tick_of_block;
        launch.ticks += ticks;
        launch.most_ticks = launch.most_ticks.max(ticks);
    }

    /// All go on when the last has come.
    fn pass_barrier(&mut self) {
        let last = self
            .clocks
            .iter()
            .map(|clock| clock.now)
            .fold(0.0, f64::max);
        for clock in &mut self.clocks {
            if std::mem::take(&mut clock.is_at_barrier) {
                clock.now = last;
            }
        }
    }

    #[inline(never)]
    fn count_detail(&mut self, tick: Tick, number: u64, addresses: &[u64; LANES]) {
        self.last_tick = number;
        let detail = &mut self.details.as_mut_slice()[tick.pc as usize];
        match self.program.at(tick.pc).op {
            Op::Work { .. } => {
                let cycles = f64::from(tick.cycles);
                detail.work += cycles;
                detail.waiting += self.clock.pass(cycles);
            }
            Op::Barrier { .. } => {
                detail.waiting += self.clock.await_loads();
                self.clock.is_at_barrier = true;
            }
            Op::Exit { .. } => detail.waiting += self.clock.await_loads(),
            _ => self.count_access(tick, addresses),
        }
    }

    #[inline(always)]
    fn count_access(&mut self, tick: Tick, addresses: &[u64; LANES]) {
        let rates = self.gpu.rates();
        let detail = &mut self.details.as_mut_slice()[tick.pc as usize];
        let fate = self.compiled.fate(tick.pc);
        let mut rest = tick.mask;
        while rest != 0 {
            let (storage, mask) = first_storage(&self.program, rest, addresses, fate);
            rest &= !mask;
            let access = Access {
                warp: self.running,
                tick: self.last_tick - self.first_tick,
                mask,
                addresses,
                now: self.clock.now,
                place: self.place,
            };
            let op = &self.program.at(tick.pc).op;
            let tally = detail.accesses[storage as usize]
                .get_or_insert_with(|| Box::new(AccessTally::new(storage, op)));
            let latency = self.memories.serve(tally, &access, fate);
            detail.waiting += if fate.waits > 0.0 {
                self.clock.load(latency, fate.waits, fate.batch)
            } else if matches!(storage, Storage::Shared | Storage::Constant) {
                // The delay has one turn in it already.
                let more = latency - rates.shared_latency;
                self.clock.pass(more * fate.after_merging)
            } else if fate.moved.is_some() && latency >= rates.l2_latency {
                // This is the round in which a load that stands before its loop misses.
                self.clock.load(latency, 1.0, fate.batch)
            } else {
                0.0
            };
        }
    }
}

impl Meter for Counter {
    fn follow(&mut self, machine: &Machine) {
        let here = machine.running;
        if self.launch.is_none() || here.launch != self.running.launch {
            let before = self.close_launch();
            self.ended.extend(before);
            self.open_launch(machine);
            self.open_block(machine);
        } else if here.block != self.running.block {
            self.close_block();
            self.open_block(machine);
        } else {
            self.clocks[self.running.warp as usize] = self.clock;
            let warp = here.warp as usize;
            if self.clocks[warp].is_at_barrier && !machine.warps[warp].is_at_barrier() {
                self.pass_barrier();
            }
            self.clock = self.clocks[warp];
        }
        self.running = here;
        self.last_tick = machine.ticks;
    }

    #[inline(always)]
    fn count(&mut self, tick: Tick, number: u64, detail: &[u64; LANES]) {
        if !tick.action.is_instruction() && !matches!(tick.action, Action::Nothing) {
            return;
        }
        let tally = &mut self.tallies.as_mut_slice()[tick.pc as usize];
        tally.executions += 1;
        if tick.mask != u32::MAX {
            tally.idle_lanes += u64::from(tick.mask.count_zeros());
        }
        self.clock.now += tally.delay;
        if tally.has_detail && tick.action.is_instruction() {
            self.count_detail(tick, number, detail);
        } else if let Action::Split = tick.action {
            self.details[tick.pc as usize].splits += 1;
        }
    }
}
