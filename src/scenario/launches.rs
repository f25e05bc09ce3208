//! Changing a draft's launches.

use super::{Args, Launch, Scenario, arguments, data};
use crate::cuda::MAX_SHARED_BYTES;
use crate::diagnostic::{Result, bail};
use crate::machine::{Dim3, MAX_BLOCK_THREADS};
use serde_json::{Value, json};

impl Scenario {
    /// With each launch of the host code, once, on buffers named after its variables. Their contents are left to be guessed.
    pub fn with_host_launches(&self) -> Result<Scenario> {
        let (unit, mut launches) = (self.parse()?, Vec::new());
        for host in unit.host_launches() {
            let kernel = unit.instances(host.kernel(), &[]).swap_remove(0);
            // What is illegal is left out here, and is found in the file when the rest is guessed.
            let is_legal = |block: &Dim3| block.count() <= MAX_BLOCK_THREADS;
            let fits = |bytes: &u64| (1..=MAX_SHARED_BYTES).contains(bytes);
            let mut launch = Launch {
                grid: host.grid().map(Dim3),
                block: host.block().map(Dim3).filter(is_legal),
                shared_bytes: host.shared_bytes().filter(fits),
                ..Launch::default()
            };
            for input in &unit.compile(&[&kernel], &[])?.kernels[0].parameters {
                let (name, offset) = (&input.name, host.offset_of(&input.name));
                let value = match host.variable_of(name).filter(|variable| variable != name) {
                    _ if !input.is_buffer => host
                        .value_of(name)
                        .map(|value| data::to_json(input.ty.bits_of(value), input.ty)),
                    _ if host.passes_null(name) => Some(json!({"null": true})),
                    Some(variable) if offset > 0 => {
                        Some(json!({"buffer": variable, "offset": offset}))
                    }
                    variable => variable.map(|variable| json!({"buffer": variable})),
                };
                if let Some(value) = value {
                    launch.args.insert(name.clone(), value);
                }
            }
            launches.push(Launch {
                kernel: Some(kernel),
                ..launch
            });
        }
        if launches.is_empty() {
            bail!(None, "the file launches none of its kernels"; "write the launches as `kernel<<<grid, block>>>(…)`");
        }
        Ok(Scenario {
            launches,
            kernel: None,
            grid: None,
            block: None,
            shared_bytes: None,
            args: Default::default(),
            ..self.clone()
        })
    }

    /// The last launch is repeated.
    pub fn add_launch(&mut self, now: &Scenario) {
        if self.launches.is_empty() {
            let (grid, block) = (Some(now.grid()), Some(now.block()));
            let (kernel, shared_bytes) = (now.kernel.clone(), now.shared_bytes);
            self.launches.push(Launch {
                kernel,
                grid,
                block,
                shared_bytes,
                ..Launch::default()
            });
        }
        self.launches.extend(self.launches.last().cloned());
    }

    /// A launch that is left alone becomes the scenario's own again.
    pub fn remove_launch(&mut self, index: usize) {
        if index < self.launches.len() {
            self.launches.remove(index);
        }
        let is_alone = self.launches.len() == 1;
        let is_plain = |launch: &mut Launch| {
            launch
                .args
                .values()
                .all(|value| value.get("buffer").is_none())
        };
        if let Some(Launch {
            kernel,
            grid,
            block,
            shared_bytes,
            args,
        }) = self.launches.pop_if(|it| is_alone && is_plain(it))
        {
            self.set_launch(
                None,
                Launch {
                    kernel,
                    grid,
                    block,
                    shared_bytes,
                    args: Args::new(),
                },
            );
            self.args.extend(args);
        }
    }

    /// Gives one of the launches or, without an index, the scenario what `to` has, other than arguments.
    pub fn set_launch(&mut self, index: Option<usize>, to: Launch) {
        let Scenario {
            kernel,
            grid,
            block,
            shared_bytes,
            launches,
            ..
        } = self;
        let (kernel, grid, block, shared_bytes) =
            match index.and_then(|index| launches.get_mut(index)) {
                Some(Launch {
                    kernel,
                    grid,
                    block,
                    shared_bytes,
                    ..
                }) => (kernel, grid, block, shared_bytes),
                None => (kernel, grid, block, shared_bytes),
            };
        *kernel = to.kernel.or(kernel.take()).filter(|name| !name.is_empty());
        *grid = to.grid.or(*grid);
        *block = to.block.or(*block);
        *shared_bytes = to.shared_bytes.or(*shared_bytes);
    }

    /// Nothing is guessed for a scenario that has all of its arguments, so with the last one, the other
    /// guesses are kept. `now` is the scenario as it last ran, with the names of its parameters.
    pub fn set_argument(&mut self, name: &str, value: Value, now: Option<(&Scenario, &[String])>) {
        self.args.insert(name.into(), value);
        let Some((now, parameters)) = now else { return };
        let is_given = |name: &String| arguments::find(&self.args, name).is_some();
        if self.launches.is_empty() && parameters.iter().all(is_given) {
            self.grid = self.grid.or(now.grid);
            self.block = self.block.or(now.block);
            for (name, value) in &now.args {
                self.args.entry(name.clone()).or_insert(value.clone());
            }
        }
    }
}
