//! The device of a whole program: one memory and one machine, for all of its launches.

use super::{
    Cost, Fallback, Fatal, Finding, Job, JobLaunch, Journal, MAX_STEP_LIMIT, Machine, Memory,
    Meter, PageBits, Scheduler, Touch,
};
use crate::ir::{LANES, Pc, Program, Region};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// What a launch took, over all of its warps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Metrics {
    pub cycles: u64,
    pub active_slots: u64,
    pub idle_slots: u64,
    pub instructions: u64,
    pub warps: u64,
}

/// What a launch leaves behind, besides memory.
pub struct Aftermath {
    pub metrics: Metrics,
    /// Their ticks are counted from the launch's start.
    pub findings: Vec<Finding>,
    pub fatal: Option<Fatal>,
    pub fallback: Option<Fallback>,
    pub has_lost_writes: bool,
    /// For the watched regions: the bytes of each page, and the first instruction to touch it.
    pub touched: Vec<(Touch, Pc, PageBits)>,
}

pub struct Device {
    machine: Machine,
    journal: Journal,
    metrics: Metrics,
}

impl Device {
    /// `step_limit` is for all launches together.
    pub fn new(program: Rc<Program>, step_limit: u64, scheduler: Scheduler) -> Self {
        let memory = Memory::lasting(&program);
        let job = Job {
            program,
            launches: Vec::new(),
            buffers: Vec::new(),
            start: None,
            warp_size: LANES as u32,
            cost: Cost::Instructions,
            scheduler,
            step_limit: step_limit.min(MAX_STEP_LIMIT),
            registers: None,
            watched: Vec::new(),
            found_before: Vec::new(),
        };
        Self {
            machine: Machine::idle(memory, Rc::new(job)),
            journal: Journal::default(),
            metrics: Metrics::default(),
        }
    }

    /// Has the regions, and the latest launch.
    pub fn job(&self) -> &Job {
        &self.machine.job
    }

    pub fn memory(&self) -> &Memory {
        &self.machine.memory
    }

    pub fn memory_mut(&mut self) -> &mut Memory {
        &mut self.machine.memory
    }

    /// Of all launches so far.
    pub fn instructions(&self) -> u64 {
        self.machine.instructions
    }

    /// Of the launch under way, as it stands so far.
    pub fn first_finding(&self) -> Option<Finding> {
        let mut finding = self.journal.findings.first()?.clone();
        finding.start_ticks_at(self.machine.first_tick);
        Some(finding)
    }

    /// How a buffer is shown. Nothing for the program's own regions.
    pub fn buffer_mut(&mut self, region: usize) -> Option<&mut Region> {
        let job = Rc::make_mut(&mut self.machine.job);
        job.buffers
            .get_mut(region.checked_sub(job.program.regions.len())?)
    }

    /// Gives its region, which is `reused` if that names a freed one.
    pub fn allocate(&mut self, buffer: Region, reused: Option<usize>) -> usize {
        let job = Rc::make_mut(&mut self.machine.job);
        let own = job.program.regions.len();
        let region = reused.unwrap_or(own + job.buffers.len());
        self.machine.memory.allocate(region, buffer.bytes);
        match reused {
            Some(region) => job.buffers[region - own] = buffer,
            None => job.buffers.push(buffer),
        }
        region
    }

    pub fn free(&mut self, region: usize) {
        self.machine.memory.free(region);
        self.journal.shadows.forget(region);
    }

    /// Whether launches note which bytes of a region they touch.
    pub fn watch(&mut self, region: usize, is_watched: bool) {
        self.journal.touched.keep(region, is_watched);
    }

    /// Readies a launch, of which nothing runs yet.
    pub fn start(&mut self, launch: JobLaunch) {
        let machine = &mut self.machine;
        Rc::make_mut(&mut machine.job).launches = vec![launch];
        machine.first_tick = machine.ticks;
        // A replay of this launch starts with empty registers too.
        machine.warps.clear();
        machine.start_block(0, 0);
        self.metrics = Metrics {
            warps: machine.warps.len() as u64,
            ..Metrics::default()
        };
    }

    /// The launch that has just been readied, as a job that runs by itself.
    pub fn job_from_here(&self) -> Job {
        let machine = &self.machine;
        Job {
            start: Some(machine.memory.clone()),
            step_limit: machine.step_limit - machine.instructions,
            ..Job::clone(&machine.job)
        }
    }

    /// Runs the launch until it has used up `ticks`. True once it is over.
    pub fn advance(&mut self, ticks: &mut u32, meter: &mut impl Meter) -> bool {
        while *ticks > 0 {
            let made = self.run(*ticks, meter);
            *ticks -= made.max(1);
            if made == 0 {
                if !self.machine.next_block() {
                    return true;
                }
                self.metrics.warps += self.machine.warps.len() as u64;
            }
        }
        false
    }

    #[inline(never)]
    fn run(&mut self, most: u32, meter: &mut impl Meter) -> u32 {
        let before = self.machine.instructions;
        let mut cycles = 0;
        let mut active_slots = 0;
        let made = self.machine.run_metered(
            &mut self.journal,
            most,
            meter,
            #[inline(always)]
            |tick| {
                cycles += u64::from(tick.cycles);
                active_slots += tick.busy_slots;
            },
        );
        self.metrics.cycles += cycles;
        self.metrics.active_slots = self.metrics.active_slots.saturating_add(active_slots);
        self.metrics.instructions += self.machine.instructions - before;
        made
    }

    /// What the launch has printed since this was last asked. Nothing if it was too much to keep.
    pub fn take_printed(&mut self) -> Option<String> {
        (!self.journal.printed_was_cut).then(|| self.journal.take_printed())
    }

    /// Ends the launch, also in its middle.
    pub fn finish(&mut self) -> Aftermath {
        let journal = &mut self.journal;
        let mut findings = std::mem::take(&mut journal.findings);
        for finding in &mut findings {
            finding.start_ticks_at(self.machine.first_tick);
        }
        let memory = &mut self.machine.memory;
        for &region in &journal.marks.excused {
            memory.excuse(region);
        }
        memory.drop_copies();
        journal.end_launch();
        let slots = self.metrics.cycles.saturating_mul(LANES as u64);
        self.metrics.idle_slots = slots - self.metrics.active_slots;
        Aftermath {
            metrics: self.metrics,
            findings,
            fatal: journal.fatal.take(),
            fallback: self.machine.fallback.take(),
            has_lost_writes: std::mem::take(&mut journal.has_lost_writes),
            touched: journal.touched.take(),
        }
    }
}
