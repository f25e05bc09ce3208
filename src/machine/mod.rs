//! Runs a [`Job`], one warp instruction at a time. Knows nothing of C, lessons or the browser.
//!
//! Launches and their blocks run in order. A block's warps take turns of [`QUANTUM`] ticks. A
//! [`Machine`] is all of the state, so a clone of it is a checkpoint.

mod access;
mod barrier;
mod calls;
mod collective;
mod control;
mod device;
mod execute;
mod findings;
mod independent;
mod job;
mod journal;
mod memory;
mod meter;
pub mod printf;
mod registers;
mod row;
mod saved;
mod scheduler;
pub mod shape;
mod stack;
mod stall;
mod tick;
mod touched;
mod vector;
mod watch;
mod wide;

pub use device::{Device, Metrics};
pub use findings::{Access, AccessKind, Fatal, Finding, FindingKey, FindingKind};
pub use findings::{FirstIndex, Keyed, LineSet};
pub use independent::{Standing, Wait};
pub use job::*;
pub use journal::Journal;
pub use memory::{ByteMark, Memory, PAGE_BYTES, PageBits, pages_of, words_of};
pub use meter::Meter;
pub use scheduler::{Fallback, Scheduler};
pub use stack::{Entry, NOWHERE};
pub use tick::{Action, Tick};
pub use touched::Touch;

use crate::ir::{LANES, Pc};
use registers::Registers;
use stack::Stack;
use std::rc::Rc;
use touched::Touched;
use vector::Vector;

const QUANTUM: u32 = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Warp {
    pub registers: Registers,
    pub stack: Stack,
    pub calls: calls::CallStack,
    saved: saved::SavedRegisters,
    parked: independent::Parked,
    /// The number of lane 0's thread within the block.
    pub first_thread: u32,
    /// The lanes that ran last, which tells whether a rejoin brought any back.
    last_mask: u32,
    barrier: barrier::Attendance,
    polling: independent::Polling,
    watch: watch::Watch,
    /// One of those two has something to do at the end of a loop's trip.
    minds_trips: bool,
}

impl Warp {
    #[inline(always)]
    pub fn is_at_barrier(&self) -> bool {
        self.barrier.is_waiting()
    }

    /// The barrier that it waits at, and the lanes that reached it.
    pub fn waiting_at(&self) -> Option<(Pc, u32)> {
        self.barrier.waiting_at()
    }

    fn clone_bytes(&self) -> usize {
        let control = self.calls.bytes() + self.stack.bytes() + self.parked.bytes();
        size_of::<Warp>() + self.registers.bytes() + self.saved.bytes() + control
    }

    /// The entries of its stack, and the groups that are parked beside it.
    pub fn height(&self) -> usize {
        self.stack.depth() + self.parked.groups.len()
    }

    #[inline(always)]
    fn is_ready(&self) -> bool {
        !self.is_at_barrier() && self.live() != 0
    }

    pub fn has_begun(&self) -> bool {
        self.stack.depth() > 1 || self.stack.top.pc != self.stack.top.start
    }
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub job: Rc<Job>,
    pub memory: Memory,
    /// Of the block that is running, or that has just ended.
    pub warps: Vec<Warp>,
    /// The warp whose turn it is.
    pub running: WarpId,
    pub ticks: u64,
    /// Where the kernel's clock starts, since a whole program counts ticks through all launches.
    first_tick: u64,
    pub instructions: u64,
    /// The job's, unless the run has been cut short.
    pub step_limit: u64,
    pub fallback: Option<Fallback>,
    /// For each lane, what the last instruction did there: the address of an access, the lane that
    /// a shuffle read, the cycles of `doWork`.
    pub lane_detail: [u64; LANES],
    /// For each instruction that has one, its vector form.
    vectors: Rc<[Option<Vector>]>,
    scratch: [row::LaneRow; 2],
    turn_left: u32,
    looks: watch::Looks,
    stopped: bool,
}

impl Machine {
    pub fn new(job: Rc<Job>) -> Self {
        let mut machine = Self::idle(Memory::new(&job), job);
        machine.start_block(0, 0);
        machine
    }

    /// One that has begun no block.
    fn idle(memory: Memory, job: Rc<Job>) -> Self {
        Self {
            memory,
            step_limit: job.step_limit,
            vectors: job
                .program
                .code
                .iter()
                .map(|next| Vector::decode(&job.program, &next.op))
                .collect(),
            job,
            fallback: None,
            warps: Vec::new(),
            running: WarpId::default(),
            ticks: 0,
            first_tick: 0,
            instructions: 0,
            lane_detail: [0; LANES],
            scratch: [row::LaneRow::ZERO; 2],
            turn_left: 0,
            looks: watch::Looks::default(),
            stopped: false,
        }
    }

    /// Whether every thread of the current block has left, or the run was stopped.
    pub fn block_is_over(&self) -> bool {
        self.stopped || self.turn_left == 0 && self.warps.iter().all(|warp| warp.live() == 0)
    }

    /// Whether every warp that is still in the kernel waits at a barrier, and some do.
    pub fn is_gathered(&self) -> bool {
        let mut live = self.warps.iter().filter(|warp| warp.live() != 0).peekable();
        live.peek().is_some() && live.all(Warp::is_at_barrier)
    }

    /// Moves on to the next block once this one is over. False at the end of the run.
    pub fn next_block(&mut self) -> bool {
        let WarpId { launch, block, .. } = self.running;
        if self.stopped {
            return false;
        } else if u64::from(block) + 1 < self.launch().grid.count() {
            self.start_block(launch, block + 1);
        } else if launch as usize + 1 < self.job.launches.len() {
            self.start_block(launch + 1, 0);
        } else {
            return false;
        }
        true
    }

    /// Makes one move in the current block, or none if that is over.
    pub fn tick(&mut self, journal: &mut Journal) -> Option<Tick> {
        let mut made = None;
        self.run(journal, 1, |tick| made = Some(tick));
        made
    }

    /// Makes up to `most` moves, all of the warp that is then `running`, and shows each to `watch`.
    /// Gives their number, which is 0 only if the block is over. Lanes leave only in the last.
    #[inline(always)]
    pub fn run(&mut self, journal: &mut Journal, most: u32, watch: impl FnMut(Tick)) -> u32 {
        self.run_metered(journal, most, &mut (), watch)
    }

    /// Likewise, and shows them to `meter` too.
    #[inline(always)]
    pub fn run_metered(
        &mut self,
        journal: &mut Journal,
        most: u32,
        meter: &mut impl Meter,
        mut watch: impl FnMut(Tick),
    ) -> u32 {
        if self.turn_left == 0 && !self.next_turn(journal) {
            return 0;
        }
        if self.instructions >= self.step_limit {
            self.stop(journal, None);
            return 0;
        }
        journal.follow(self);
        meter.follow(self);
        let allowed = u64::from(most.min(self.turn_left)).min(self.step_limit - self.instructions);
        let start = self.ticks;
        let mut step = self.step(journal);
        let mut instructions = 0;
        while step.tick < start + allowed && !step.pauses {
            step.execute(
                #[inline(always)]
                |step, tick| {
                    meter.count(tick, step.tick, step.detail);
                    instructions += u64::from(tick.action.is_instruction());
                    watch(tick);
                },
            );
            step.tick += 1;
        }
        let made = (step.tick - start) as u32;
        if step.pauses && !step.keeps_turn {
            self.stopped = step.stops_run;
            self.turn_left = 0;
        } else {
            self.turn_left -= made;
        }
        self.ticks += u64::from(made);
        self.instructions += instructions;
        made
    }

    /// About how much memory a clone takes, besides the pages that it shares.
    pub fn clone_bytes(&self) -> usize {
        self.memory.table_bytes() + self.warps.iter().map(Warp::clone_bytes).sum::<usize>()
    }

    fn launch(&self) -> &JobLaunch {
        &self.job.launches[self.running.launch as usize]
    }

    #[inline(always)]
    fn step<'a>(&'a mut self, journal: &'a mut Journal) -> execute::Step<'a> {
        let warp = &mut self.warps.as_mut_slice()[self.running.warp as usize];
        execute::Step {
            job: &self.job,
            program: &self.job.program,
            vectors: &self.vectors,
            pc: warp.stack.top.pc,
            mask: warp.stack.top.mask,
            warp,
            id: self.running,
            tick: self.ticks,
            first_tick: self.first_tick,
            memory: &mut self.memory,
            detail: &mut self.lane_detail,
            scratch: &mut self.scratch,
            fallback: &mut self.fallback,
            journal,
            pauses: false,
            keeps_turn: false,
            stops_run: false,
        }
    }

    fn start_block(&mut self, launch_index: u32, block: u32) {
        let job = &*self.job;
        let launch = &job.launches[launch_index as usize];
        let kernel = &job.program.kernels[launch.kernel];
        let mut spare: Vec<Registers> = self.warps.drain(..).map(|warp| warp.registers).collect();
        let count = job.warps_per_block(launch_index);
        if spare.len() < count as usize {
            spare.resize(count as usize, Registers::new(&job.program));
        }
        for (warp, mut registers) in (0..count).zip(spare) {
            for (parameter, &bits) in kernel.parameters.iter().zip(&launch.args) {
                registers.fill(parameter.reg, !0, bits);
            }
            let lanes = job.present_lanes(WarpId {
                launch: launch_index,
                block,
                warp,
            });
            self.warps.push(Warp {
                registers,
                stack: Stack::new(kernel.entry, lanes),
                calls: calls::CallStack::default(),
                saved: saved::SavedRegisters::default(),
                parked: independent::Parked::default(),
                first_thread: warp * job.warp_size,
                last_mask: lanes,
                barrier: barrier::Attendance::default(),
                polling: independent::Polling::default(),
                watch: watch::Watch::Off,
                minds_trips: false,
            });
        }
        self.memory.start_block(launch.shared_bytes);
        self.running = WarpId {
            launch: launch_index,
            block,
            warp: 0,
        };
        self.turn_left = QUANTUM;
        self.looks = watch::Looks::of_block(job, self.instructions);
    }

    fn next_turn(&mut self, journal: &mut Journal) -> bool {
        if self.stopped {
            return false;
        }
        let mut next = self.first_ready(self.running.warp as usize + 1);
        if next.is_none() {
            if self.block_is_over() {
                return false;
            }
            self.release_barrier(journal);
            next = self.first_ready(0);
        }
        self.running.warp = next.unwrap_or(0) as u32;
        self.turn_left = QUANTUM;
        self.keep_watch(journal);
        !self.stopped
    }

    /// From that warp on, and round to it again.
    #[inline(always)]
    fn first_ready(&self, mut warp: usize) -> Option<usize> {
        let warps = self.warps.as_slice();
        for _ in warps {
            if warp >= warps.len() {
                warp = 0;
            }
            if warps[warp].is_ready() {
                return Some(warp);
            }
            warp += 1;
        }
        None
    }
}
