//! From a scenario with `main` to a running program.

use super::Scenario;
use super::sliced::pause;
use crate::bytecode::Executable;
use crate::cuda::assemble;
use crate::diagnostic::{Result, bail};
use crate::host::{Process, Setting, Status};
use crate::machine::Job;
use std::rc::Rc;

/// A few milliseconds' work.
pub const STEPS_BETWEEN_PAUSES: u64 = 1 << 19;

impl Scenario {
    pub fn executable(&self) -> Result<Rc<Executable>> {
        let mut units = Vec::new();
        for unit in self.units()? {
            units.extend(unit.path().map(crate::diagnostic::path::normal));
        }
        assemble::executable(&self.sources()?, &units, &self.macros()).map(Rc::new)
    }

    /// All that the program can reach of the world.
    pub fn setting(&self) -> Result<Setting> {
        if self.step_limit == Some(0) {
            bail!(None, "the step limit cannot be 0"; "leave it out, or make it at least 1");
        }
        if self.warp_size() != 32 {
            bail!(
                None,
                "a whole program runs on warps of 32 lanes, not {}", self.warp_size();
                "leave out `warp_size`"
            );
        }
        Ok(Setting {
            argv: self.arguments()?,
            stdin: Some(self.stdin.clone().into_bytes()),
            files: self.readable_files()?,
            step_limit: self.step_limit,
            scheduler: self.scheduler(),
            gpu: self.gpu(),
        })
    }

    /// Compiled, and about to start.
    pub fn process(&self) -> Result<Process> {
        let setting = self.setting()?;
        Process::new(self.executable()?, &setting)
    }

    /// One of its program's launches, with the cost model and the pictures that it asks for.
    pub fn job_of_launch(&self, launch: &Job) -> Job {
        let mut job = launch.clone();
        job.cost = self.cost.unwrap_or_default();
        self.watch_pictures(&mut job);
        job
    }

    /// What the stage steps: a program's launch of this number, or else all that are described.
    pub async fn job_to_step(&self, launch: u32) -> Result<Rc<Job>> {
        if !self.main {
            return self.proposed_job();
        }
        let mut process = self.process()?;
        while process.advance_to_launch(launch, STEPS_BETWEEN_PAUSES) == Status::Running {
            pause().await;
        }
        let Some(job) = process.gpu().job() else {
            bail!(
                None,
                "the program ends before launch {}", u64::from(launch) + 1;
                "run `main`, and see its findings"
            );
        };
        Ok(Rc::new(self.job_of_launch(&job)))
    }

    /// Run to its end.
    pub async fn finished_process(&self) -> Result<Process> {
        let mut process = self.process()?;
        while process.advance(STEPS_BETWEEN_PAUSES) == Status::Running {
            pause().await;
        }
        Ok(process)
    }
}
