//! `compare`: whether two kernels or programs give the same, which is faster, and why.

use super::input::{Failure, LoadedInput};
use super::output;
use super::profile::{self, Options};
use crate::diagnostic::Diagnostic;
use crate::scenario::compare::{Comparison, Likeness, Results, Standard};
use crate::scenario::profile::Profiled;
use crate::scenario::sliced::at_once;
use crate::words;
use serde_json::json;
use std::io::Write;
use std::rc::Rc;

#[derive(clap::Args)]
pub struct CompareCommand {
    /// FILE.json, FILE.cu or a link
    first: String,
    /// Likewise [default: the first again]
    #[arg(required_unless_present = "kernels")]
    second: Option<String>,
    /// The kernel of the first, and that of the second
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["kernel", "all_launches"])]
    kernels: Vec<String>,
    /// Compare only this buffer. It may be given more than once
    #[arg(long = "output", value_name = "NAME")]
    outputs: Vec<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(command: CompareCommand, out: &mut impl Write) -> Result<bool, Failure> {
    let read = |argument: &String| command.options.read(std::slice::from_ref(argument));
    let mut first = read(&command.first)?;
    let mut second = match &command.second {
        Some(argument) => read(argument)?,
        None => first.clone(),
    };
    second.scenario.gpu = Some(first.scenario.gpu());
    let kernels = [0, 1].map(|side| command.kernels.get(side));
    let first_run = run_side(&mut first, kernels[0], None)?;
    let second_run = run_side(&mut second, kernels[1], Some(&first))?;
    let runs = [&first_run, &second_run];

    let names = names(&command, runs);
    let standard = Standard {
        outputs: &command.outputs,
        tolerance: first.scenario.tolerance,
    };
    let comparison = at_once(Comparison::of(runs, [&names[0], &names[1]], standard));
    if command.options.json {
        let mut report = json!(comparison);
        report["gpu"] = json!(first.scenario.gpu());
        output::json(out, &report)?;
    } else {
        for sentence in comparison.sentences() {
            writeln!(out, "{sentence}")?;
        }
    }
    let is_clean = runs.iter().all(|run| run.profile.findings.is_empty());
    Ok(is_clean && comparison.results.likeness <= Likeness::Rounding)
}

/// What the second leaves to be guessed, it takes from the `first`.
fn run_side(
    input: &mut LoadedInput,
    kernel: Option<&String>,
    first: Option<&LoadedInput>,
) -> Result<Profiled, Failure> {
    if input.scenario.main {
        return run_program(input, kernel);
    } else if kernel.is_some() && !input.scenario.launches.is_empty() {
        let error = Diagnostic::new("`--kernels` is for one launch, and this scenario has several");
        return Err(error.hint("compare two scenarios").into());
    }
    let scenario = &mut input.scenario;
    scenario.kernel = kernel.cloned().or(scenario.kernel.take());
    if let Some(first) = first.filter(|_| input.is_bare() || kernel.is_some()) {
        let shared = input.scenario.on_input_of(&first.scenario);
        input.scenario = shared.map_err(|error| input.failure(&error))?;
    }
    let job = Rc::new(input.job()?);
    Ok(profile::of_job(input, job)?.1)
}

/// The whole of it or else one kernel's first launch, on the memory that the program gave that.
fn run_program(input: &LoadedInput, kernel: Option<&String>) -> Result<Profiled, Failure> {
    let failed = |error: Diagnostic| input.failure(&error);
    let mut process = input.scenario.process().map_err(failed)?;
    let whole = profile::of_program(input, &mut process)?;
    let Some(kernel) = kernel else {
        return Ok(Profiled {
            profile: whole,
            results: Results::of_program(&process),
        });
    };
    let Some(number) = whole.launches.iter().position(|it| it.kernel == *kernel) else {
        let mut launched = Vec::from_iter(whole.launches.iter().map(|it| it.kernel.as_str()));
        launched.sort_unstable();
        launched.dedup();
        let hint = match launched.is_empty() {
            true => "it launches no kernel".into(),
            false => format!("it launches {}", words::code_list(launched, "and")),
        };
        let error = Diagnostic::new(format!("the program never launches `{kernel}`"));
        return Err(error.hint(hint).into());
    };
    let job = at_once(input.scenario.job_to_step(number as u32)).map_err(failed)?;
    let mut launch = at_once(Profiled::of_job(job, whole.gpu)).map_err(failed)?;
    launch.profile.findings = whole.findings;
    Ok(launch)
}

/// Their kernels if those differ, or else their files.
fn names(command: &CompareCommand, runs: [&Profiled; 2]) -> [String; 2] {
    let only_kernel = |run: &Profiled| match &run.profile.launches[..] {
        [launch] => Some(format!("`{}`", launch.kernel)),
        _ => None,
    };
    let file = |argument: &String| {
        let is_file = std::path::Path::new(argument).is_file();
        is_file.then(|| format!("`{argument}`"))
    };
    let files = [file(&command.first), command.second.as_ref().and_then(file)];
    for pair in [runs.map(only_kernel), files] {
        if let [Some(first), Some(second)] = pair
            && first != second
        {
            return [first, second];
        }
    }
    ["the first".into(), "the second".into()]
}
