//! From a scenario to a job: compiling it, and checking its launches and arguments.

use super::{DEFAULT_STEP_LIMIT, Launch, Scenario, WARP_SIZES, data};
use crate::cuda::{MAX_DEVICE_BYTES, MAX_SHARED_BYTES, Unit};
use crate::diagnostic::{Diagnostic, Result, bail, closest};
use crate::ir::{Kernel, Parameter, Program, Region, Space, pointer};
use crate::machine::{self, Job, MAX_BLOCK_THREADS, MAX_STEP_LIMIT, MAX_THREADS};
use crate::words::{self, grouped};
use serde_json::Value;
use std::rc::Rc;

impl Scenario {
    pub fn parse(&self) -> Result<Unit> {
        let spelt = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| if value.is_null() { "1".into() } else { value.to_string() }, String::from)
        };
        Unit::parse(
            self.source(),
            &self.defines.iter().map(|(name, value)| (name.clone(), spelt(value))).collect(),
        )
    }

    pub fn prepare(&self) -> Result<Job> {
        self.job(self.compile(&self.parse()?)?)
    }

    fn each_launch(&self) -> Vec<Launch> {
        if self.launches.is_empty() { vec![Launch::default()] } else { self.launches.clone() }
    }

    /// The distinct kernels of its launches, in order, and which of them each launch runs.
    fn kernels<'a>(&'a self, launches: &'a [Launch]) -> (Vec<Option<&'a str>>, Vec<usize>) {
        let mut distinct = Vec::new();
        let mut index_of = |name| {
            distinct.iter().position(|known| *known == name).unwrap_or_else(|| {
                distinct.push(name);
                distinct.len() - 1
            })
        };
        let used = launches
            .iter()
            .map(|launch| index_of(launch.kernel.as_deref().or(self.kernel.as_deref())))
            .collect();
        (distinct, used)
    }

    pub fn compile(&self, unit: &Unit) -> Result<Rc<Program>> {
        let launches = self.each_launch();
        let names =
            self.kernels(&launches).0.into_iter().map(|name| name.map_or_else(|| unit.only_kernel(), Ok));
        unit.compile(&names.collect::<Result<Vec<_>>>()?).map(Rc::new)
    }

    /// `program` is what [`Self::compile`] gave.
    pub fn job(&self, program: Rc<Program>) -> Result<Job> {
        let (warp_size, step_limit) = (self.warp_size(), self.step_limit.unwrap_or(DEFAULT_STEP_LIMIT));
        if !WARP_SIZES.contains(&warp_size) {
            bail!(None, "a warp cannot have {warp_size} lanes"; "`warp_size` is 4, 8, 16 or 32");
        }
        if !(1..=MAX_STEP_LIMIT).contains(&step_limit) {
            bail!(None, "the step limit cannot be {}", grouped(step_limit); "it goes from 1 to the limit of {}", grouped(MAX_STEP_LIMIT));
        }
        if self.tolerance.is_some_and(|tolerance| tolerance < 0.0) {
            bail!(None, "`tolerance` is negative"; "write it as, say, `1e-5`");
        }
        let cost = self.cost.unwrap_or_default();
        let mut job = Job {
            program: program.clone(),
            launches: Vec::new(),
            buffers: Vec::new(),
            warp_size,
            cost,
            step_limit,
            watched: Vec::new(),
        };
        check_names(self.args.keys(), &program.kernels, !self.launches.is_empty())?;
        let launches = self.each_launch();
        for (launch, kernel) in launches.iter().zip(self.kernels(&launches).1) {
            let compiled = &program.kernels[kernel];
            check_names(launch.args.keys(), std::slice::from_ref(compiled), false)?;
            let (grid, block) = (launch.grid.unwrap_or(self.grid()), launch.block.unwrap_or(self.block()));
            let shared_bytes = launch.shared_bytes.or(self.shared_bytes).unwrap_or(0);
            check_size(grid, block, shared_bytes.saturating_add(compiled.shared_bytes.into()))?;
            let args = compiled
                .parameters
                .iter()
                .map(|parameter| self.argument(launch, parameter, &mut job))
                .collect::<Result<_>>()?;
            job.launches.push(machine::Launch {
                kernel,
                grid,
                block,
                shared_bytes: shared_bytes as u32,
                args,
            });
        }
        let shown = self
            .pictures
            .iter()
            .flat_map(|picture| picture.buffers().into_iter().map(|name| (name, picture.shows_flow())));
        job.watched = shown.filter_map(|(name, flow)| Some((job.region_named(name)?, flow))).collect();
        Ok(job)
    }

    /// A buffer is made when a launch first names it, and later launches share it.
    fn argument(&self, launch: &Launch, parameter: &Parameter, job: &mut Job) -> Result<u64> {
        let given = |name: &str| launch.args.get(name).or(self.args.get(name));
        let name =
            given(&parameter.name).and_then(|value| value.get("buffer")?.as_str()).unwrap_or(&parameter.name);
        let about_it = |error: Diagnostic| Diagnostic {
            message: format!("in the argument `{name}`: {}", error.message),
            ..error
        };
        let made = job.buffers.iter().position(|buffer| buffer.name == name);
        let index = match (given(name), made) {
            (_, Some(index)) if parameter.is_buffer => index,
            (Some(value), _) if !parameter.is_buffer => {
                return data::bits(value, parameter.ty).map_err(about_it);
            }
            (Some(value), _) => {
                let on_device =
                    job.regions().filter(|region| matches!(region.space, Space::Global | Space::Constant));
                let room =
                    MAX_DEVICE_BYTES.saturating_sub(on_device.map(|region| u64::from(region.bytes)).sum());
                let (bytes, initial) = data::buffer(value, parameter.ty, room).map_err(about_it)?;
                job.buffers.push(Region {
                    name: name.into(),
                    space: Space::Global,
                    element: parameter.ty,
                    bytes,
                    initial,
                });
                job.buffers.len() - 1
            }
            (None, _) => {
                let example = if parameter.is_buffer { "{\"length\": 32}" } else { "1" };
                bail!(parameter.span, "the parameter `{}` has no argument", parameter.name; "give it one in `args`, as in `\"{name}\": {example}`");
            }
        };
        Ok(pointer::to(job.program.regions.len() + index))
    }
}

/// With several launches, a scenario's own arguments may be buffers that they refer to by name.
fn check_names<'a>(
    mut given: impl Iterator<Item = &'a String>,
    kernels: &[Kernel],
    any_will_do: bool,
) -> Result<()> {
    let names =
        || kernels.iter().flat_map(|kernel| &kernel.parameters).map(|parameter| parameter.name.as_str());
    let Some(unknown) = given.find(|name| !any_will_do && !names().any(|known| known == *name)) else {
        return Ok(());
    };
    let hint = match closest(unknown, names()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if names().next().is_none() => "it takes none".into(),
        None => format!("it takes {}", words::code_list(names(), "and")),
    };
    bail!(None, "`{}` has no parameter `{unknown}`", kernels[0].name; "{hint}")
}

fn check_size(grid: machine::Dim3, block: machine::Dim3, shared_bytes: u64) -> Result<()> {
    let threads = grid.count().saturating_mul(block.count());
    if threads == 0 {
        bail!(None, "the launch has no threads"; "each side of the grid and of the block is at least 1");
    }
    if block.count() > MAX_BLOCK_THREADS {
        bail!(None, "a block of {} threads is over the limit of {}", grouped(block.count()), grouped(MAX_BLOCK_THREADS); "use more blocks of fewer threads");
    }
    if threads > MAX_THREADS {
        bail!(None, "a launch of {} threads is over the limit of {}", grouped(threads), grouped(MAX_THREADS); "use fewer blocks");
    }
    if shared_bytes > MAX_SHARED_BYTES {
        bail!(None, "{} bytes of shared memory are over the limit of {} KiB", grouped(shared_bytes), MAX_SHARED_BYTES >> 10; "ask for fewer shared bytes");
    }
    Ok(())
}
