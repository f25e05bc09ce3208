//! From a scenario to a job: compiling it, and checking its launches and arguments.

use super::{DEFAULT_STEP_LIMIT, Launch, Scenario, WARP_SIZES, arguments};
use crate::cuda::{MAX_SHARED_BYTES, Unit};
use crate::diagnostic::{ErrorKind, Limit, Result, bail};
use crate::ir::Program;
use crate::machine::{self, Job, MAX_BLOCK_THREADS, MAX_STEP_LIMIT, MAX_THREADS};
use crate::timing::model::Occupancy;
use crate::words::grouped;
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;

impl Scenario {
    /// For a launch that is described or guessed, which is not what a whole program asks for.
    pub fn parse(&self) -> Result<Unit> {
        if self.main {
            bail!(
                ErrorKind::Unsupported => None,
                "this takes one kernel and its launch, but the scenario is a whole program";
                "leave out `main`, so that a launch is guessed"
            );
        }
        Unit::parse(self.sources()?, &self.macros())
    }

    /// Its `defines`, as a compiler's command line has them.
    pub fn macros(&self) -> BTreeMap<String, String> {
        let spelt = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Null => "1".into(),
            other => other.to_string(),
        };
        let defines = self.defines.iter();
        defines
            .map(|(name, value)| (name.clone(), spelt(value)))
            .collect()
    }

    pub fn prepare(&self) -> Result<Job> {
        self.job(self.compile(&self.parse()?)?)
    }

    fn each_launch(&self) -> Vec<Launch> {
        if self.launches.is_empty() {
            vec![Launch::default()]
        } else {
            self.launches.clone()
        }
    }

    /// The distinct kernels of its launches, in order, and which of them each launch runs.
    fn kernels<'a>(&'a self, launches: &'a [Launch]) -> (Vec<Option<&'a str>>, Vec<usize>) {
        let mut distinct = Vec::new();
        let mut used = Vec::new();
        for launch in launches {
            let name = launch.kernel.as_deref().or(self.kernel.as_deref());
            let known = distinct.iter().position(|known| *known == name);
            used.push(known.unwrap_or(distinct.len()));
            if known.is_none() {
                distinct.push(name);
            }
        }
        (distinct, used)
    }

    pub fn compile(&self, unit: &Unit) -> Result<Rc<Program>> {
        let launches = self.each_launch();
        let names = self
            .kernels(&launches)
            .0
            .into_iter()
            .map(|name| name.map_or_else(|| unit.only_kernel(), Ok));
        unit.compile(&names.collect::<Result<Vec<_>>>()?, &self.given_names())
            .map(Rc::new)
    }

    /// The parameters that have arguments, which tell overloads apart.
    pub(super) fn given_names(&self) -> Vec<&str> {
        let names = self
            .args
            .keys()
            .chain(self.launches.iter().flat_map(|launch| launch.args.keys()));
        names.filter_map(|name| name.split('.').next()).collect()
    }

    /// Which of the program's kernels each launch runs.
    pub fn kernel_indices(&self) -> Vec<usize> {
        self.kernels(&self.each_launch()).1
    }

    /// `program` is what [`Self::compile`] gave.
    pub fn job(&self, program: Rc<Program>) -> Result<Job> {
        let warp_size = self.warp_size();
        let step_limit = self.step_limit.unwrap_or(DEFAULT_STEP_LIMIT);
        if !WARP_SIZES.contains(&warp_size) {
            bail!(None, "a warp cannot have {warp_size} lanes"; "`warp_size` is 4, 8, 16 or 32");
        }
        if !(1..=MAX_STEP_LIMIT).contains(&step_limit) {
            let kind = if step_limit == 0 {
                ErrorKind::BadInput
            } else {
                Limit::Steps.into()
            };
            bail!(
                kind => None,
                "the step limit cannot be {}", grouped(step_limit);
                "it goes from 1 to the limit of {}", grouped(MAX_STEP_LIMIT)
            );
        }
        if self.tolerance.is_some_and(|tolerance| tolerance < 0.0) {
            bail!(None, "`tolerance` is negative"; "write it as, say, `1e-5`");
        }
        let cost = self.cost.unwrap_or_default();
        let mut job = Job {
            program: program.clone(),
            launches: Vec::new(),
            buffers: Vec::new(),
            start: None,
            warp_size,
            cost,
            scheduler: self.scheduler(),
            step_limit,
            registers: self.registers,
            watched: Vec::new(),
            found_before: Vec::new(),
        };
        // With several launches, a scenario's own arguments may be buffers that they refer to by name.
        if self.launches.is_empty() {
            arguments::check_names(&self.args, &program.kernels[0], &program.symbols)?;
        }
        let launches = self.each_launch();
        for (launch, kernel) in launches.iter().zip(self.kernels(&launches).1) {
            let compiled = &program.kernels[kernel];
            arguments::check_names(&launch.args, compiled, &[])?;
            let grid = launch.grid.unwrap_or(self.grid());
            let block = launch.block.unwrap_or(self.block());
            let shared_bytes = launch.shared_bytes.or(self.shared_bytes).unwrap_or(0);
            check_size(
                grid,
                block,
                shared_bytes.saturating_add(compiled.shared_bytes.into()),
            )?;
            self.check_registers(block)?;
            let args = compiled
                .parameters
                .iter()
                .map(|parameter| self.argument(launch, parameter, &mut job))
                .collect::<Result<_>>()?;
            job.launches.push(machine::JobLaunch {
                unset_args: Vec::new(),
                kernel,
                grid,
                block,
                shared_bytes: shared_bytes as u32,
                args,
            });
        }
        self.set_symbols(&mut job)?;
        self.watch_pictures(&mut job);
        Ok(job)
    }

    fn check_registers(&self, block: machine::Dim3) -> Result<()> {
        let Some(registers) = self.registers else {
            return Ok(());
        };
        if !(1..=255).contains(&registers) {
            bail!(None, "`registers` is {registers}"; "a thread has from 1 to 255");
        }
        let threads = block.count() as u32;
        if !Occupancy::new(self.gpu().rates(), threads, registers, 0).block_fits() {
            bail!(
                None,
                "{} threads with {registers} registers each do not fit in a multiprocessor",
                grouped(threads.into());
                "a GPU refuses this launch: use smaller blocks, or fewer registers"
            );
        }
        Ok(())
    }

    pub(super) fn watch_pictures(&self, job: &mut Job) {
        let shown = self.pictures.iter().flat_map(|picture| {
            picture
                .buffers()
                .into_iter()
                .map(|name| (name, picture.shows_flow()))
        });
        job.watched = shown
            .filter_map(|(name, flow)| Some((job.region_named(name)?, flow)))
            .collect();
    }
}

fn check_size(grid: machine::Dim3, block: machine::Dim3, shared_bytes: u64) -> Result<()> {
    let threads = grid.count().saturating_mul(block.count());
    if threads == 0 {
        bail!(
            None,
            "the launch has no threads";
            "each side of the grid and of the block is at least 1"
        );
    }
    if block.count() > MAX_BLOCK_THREADS {
        bail!(
            Limit::Threads => None,
            "a block of {} threads is over the limit of {}",
            grouped(block.count()),
            grouped(MAX_BLOCK_THREADS);
            "use more blocks of fewer threads"
        );
    }
    if threads > MAX_THREADS {
        bail!(
            Limit::Threads => None,
            "a launch of {} threads is over the limit of {}",
            grouped(threads),
            grouped(MAX_THREADS);
            "use fewer blocks"
        );
    }
    if shared_bytes > MAX_SHARED_BYTES {
        bail!(
            Limit::SharedMemory => None,
            "{} bytes of shared memory are over the limit of {} KiB",
            grouped(shared_bytes),
            MAX_SHARED_BYTES >> 10;
            "ask for fewer shared bytes"
        );
    }
    Ok(())
}
