//! The flags that describe a launch, in place of the input's own.

use super::input::{CompilerFlags, Failure, LoadedInput, name_and_value};
use crate::cuda::has_main;
use crate::diagnostic::Diagnostic;
use crate::machine::{Cost, Dim3};
use crate::scenario::{Scenario, is_unit, typed};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Overrides {
    /// The kernel to run, with any template arguments
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
    /// Run each launch of the file's host code once, in order
    #[arg(long, conflicts_with = "kernel")]
    all_launches: bool,
    /// Blocks: X, X,Y or X,Y,Z
    #[arg(long, value_name = "SIZE", value_parser = dimensions)]
    grid: Option<Dim3>,
    /// Threads in a block: X, X,Y or X,Y,Z
    #[arg(long, value_name = "SIZE", value_parser = dimensions)]
    block: Option<Dim3>,
    /// The size of `extern __shared__`
    #[arg(long, value_name = "BYTES")]
    shared_bytes: Option<u64>,
    /// An argument, as numbers or a scenario's JSON: n=8, in=3,1,4 or 'out={"length":8}'
    #[arg(long = "arg", value_name = "NAME=VALUE")]
    args: Vec<String>,
    #[command(flatten)]
    flags: CompilerFlags,
    /// Lanes in a warp: 4, 8, 16 or 32
    #[arg(long, value_name = "LANES")]
    warp_size: Option<u32>,
    /// What takes a cycle: `instructions`, or `work` for doWork alone
    #[arg(long, value_name = "MODEL", value_parser = cost)]
    cost: Option<Cost>,
    /// Warp instructions before the run stops
    #[arg(long, value_name = "COUNT")]
    step_limit: Option<u64>,
}

fn dimensions(text: &str) -> Result<Dim3, String> {
    typed::dimensions(text).map_err(|error| error.to_string())
}

fn cost(name: &str) -> serde_json::Result<Cost> {
    serde_json::from_value(json!(name))
}

impl Overrides {
    pub fn read(&self, argument: &str) -> Result<LoadedInput, Failure> {
        let mut input = LoadedInput::read(argument, &self.flags)?;
        self.choose_launch_in_bundle(&mut input);
        self.apply(&mut input.scenario)?;
        Ok(input)
    }

    /// Code alone gives its kernels, even if it has a `main`.
    pub fn read_kernels(&self, argument: &str) -> Result<LoadedInput, Failure> {
        let mut input = self.read(argument)?;
        input.scenario.main &= !input.is_guessed_code();
        Ok(input)
    }

    /// Several files are a program. So is one source with a `main`, unless a launch is described.
    pub fn read_program_or_launch(&self, arguments: &[String]) -> Result<LoadedInput, Failure> {
        let mut input = if let [one] = arguments {
            let mut input = LoadedInput::read(one, &self.flags)?;
            if input.is_bare() && !self.describes_launch() {
                input.scenario.main = is_unit(one) && has_main(input.scenario.source());
            }
            input
        } else {
            let paths = Vec::from_iter(arguments.iter().map(PathBuf::from));
            LoadedInput::of_program(&paths, &self.flags)?
        };
        self.choose_launch_in_bundle(&mut input);
        if input.scenario.main && self.describes_launch() {
            let error = Diagnostic::new("a whole program makes its own launches");
            let hint = "leave out `--kernel`, `--grid`, `--block`, `--arg` and the like";
            return Err(error.hint(hint).into());
        }
        self.apply(&mut input.scenario)?;
        Ok(input)
    }

    /// A notebook's or a zip's `main` gives way to a launch that the flags describe.
    fn choose_launch_in_bundle(&self, input: &mut LoadedInput) {
        if self.describes_launch() && input.is_guessed_code() {
            input.scenario.main = false;
        }
    }

    fn describes_launch(&self) -> bool {
        self.kernel.is_some()
            || self.all_launches
            || self.grid.or(self.block).is_some()
            || self.shared_bytes.is_some()
            || !self.args.is_empty()
    }

    fn apply(&self, scenario: &mut Scenario) -> Result<(), Failure> {
        scenario.kernel = self.kernel.clone().or(scenario.kernel.take());
        scenario.grid = self.grid.or(scenario.grid);
        scenario.block = self.block.or(scenario.block);
        scenario.shared_bytes = self.shared_bytes.or(scenario.shared_bytes);
        scenario.warp_size = self.warp_size.or(scenario.warp_size);
        scenario.cost = self.cost.or(scenario.cost);
        scenario.step_limit = self.step_limit.or(scenario.step_limit);
        if self.all_launches {
            *scenario = scenario.with_host_launches()?;
        }
        for argument in &self.args {
            let (name, text) = name_and_value(argument, "--arg")?;
            let value = typed::argument(text)
                .map_err(|error| Failure::in_text(&error, &format!("--arg {name}"), text))?;
            scenario.args.insert(name.into(), value);
        }
        Ok(())
    }
}
