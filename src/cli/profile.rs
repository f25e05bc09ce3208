//! `profile`: how long each launch would take on a GPU, and why.

use super::annotated::Annotator;
use super::input::{Failure, LoadedInput};
use super::overrides::Overrides;
use super::{exec, output};
use crate::diagnostic::Diagnostic;
use crate::host::Process;
use crate::machine::{Job, MAX_STEP_LIMIT};
use crate::scenario::profile::{Group, Profile, ProfileReport, Profiled};
use crate::scenario::sliced::{Sliced, counted_outcome};
use crate::scenario::{program_report, typed};
use crate::timing::model::Gpu;
use crate::trace::Outcome;
use crate::words::{self, count, grouped};
use annotate_snippets::Level;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::io::{self, Write};
use std::rc::Rc;

/// Some tenths of a second's work.
const SLICES_BETWEEN_TICKS: u64 = 2000;

#[derive(clap::Args)]
pub struct ProfileCommand {
    /// FILE.json, a link, - for a scenario on standard input, a FILE.cu with kernels, or a
    /// program's sources and data
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    /// Whose time is estimated [default: the scenario's, or h200]
    #[arg(long, value_parser = gpus())]
    gpu: Option<Gpu>,
    #[command(flatten)]
    pub overrides: Overrides,
    /// A program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

fn gpus() -> impl TypedValueParser<Value = Gpu> {
    let ids = PossibleValuesParser::new(Gpu::ALL.iter().map(|gpu| gpu.id()));
    ids.map(|id| Gpu::from_id(&id).unwrap_or_default())
}

impl Options {
    pub fn read(&self, inputs: &[String]) -> Result<LoadedInput, Failure> {
        let mut input = self.overrides.read_program_or_launch(inputs)?;
        let scenario = &mut input.scenario;
        scenario.gpu = self.gpu.or(scenario.gpu);
        if !scenario.main {
            // Times mean most at sizes that the usual limit would stop.
            scenario.step_limit.get_or_insert(MAX_STEP_LIMIT);
        }
        if !self.arguments.is_empty() {
            if !scenario.main {
                let error = Diagnostic::new("what follows `--` is for a `main`, but none is run");
                return Err(error
                    .hint("give a kernel's arguments as `--arg n=8`")
                    .into());
            }
            scenario.argv.clone_from(&self.arguments);
        }
        input.scenario = input.scenario.with_fallback();
        Ok(input)
    }
}

pub fn run(command: ProfileCommand, out: &mut impl Write) -> Result<bool, Failure> {
    let json = command.options.json;
    let mut input = command.options.read(&command.inputs)?;
    if input.scenario.main {
        let mut process = match input.is_bare() {
            true => exec::start(&input)?,
            false => input.scenario.process().map_err(|it| input.failure(&it))?,
        };
        let profile = of_program(&input, &mut process)?;
        if json {
            output::json(out, &ProfileReport::of_program(&profile, &process))?;
        }
        show(&profile, json, out)?;
        return Ok(program_report::is_clean(&process));
    }
    let job = Rc::new(input.job()?);
    let (outcome, Profiled { profile, .. }) = of_job(&input, job)?;
    if json {
        output::json(out, &ProfileReport::of_kernels(&profile, &outcome))?;
    }
    show(&profile, json, out)?;
    Ok(profile.findings.is_empty())
}

/// Runs it, and tells on standard error what went wrong.
pub fn of_program(input: &LoadedInput, process: &mut Process) -> Result<Profile, Failure> {
    let mut profile = Profile::new(input.scenario.gpu());
    process.keep_counts();
    exec::finish(process, None, |it| profile.take_launches(it))?;
    profile.close(process);
    exec::tell_what_happened(input, process);
    Ok(profile)
}

/// Likewise, and what was guessed. A terminal shows a spinner if the run is long.
pub fn of_job(input: &LoadedInput, job: Rc<Job>) -> Result<(Outcome, Profiled), Failure> {
    eprint!("{}{}", input.note_on_main(), input.account());
    let gpu = input.scenario.gpu();
    let mut work = Sliced::new(counted_outcome(job, gpu));
    let spinner = indicatif::ProgressBar::new_spinner().with_message("counting");
    let mut slices = 0u64;
    let counted = loop {
        if let Some(counted) = work.advance() {
            break counted;
        }
        slices += 1;
        if slices.is_multiple_of(SLICES_BETWEEN_TICKS) {
            spinner.tick();
        }
    };
    spinner.finish_and_clear();
    let (outcome, counts) = counted.map_err(|error| input.failure(&error))?;
    let findings = &outcome.journal.findings;
    let annotator = Annotator::of(input);
    for finding in findings {
        let shown = output::shown_finding(finding);
        eprint!("{}", annotator.show(Level::WARNING, &shown, io::stderr()));
    }
    if let Some(caveat) = input.caveat(findings) {
        eprintln!("{caveat}");
    }
    let profiled = Profiled::of_outcome(&outcome, counts, gpu);
    Ok((outcome, profiled))
}

/// After JSON, only what must not be missed, on standard error.
fn show(profile: &Profile, after_json: bool, out: &mut impl Write) -> io::Result<()> {
    let notes = profile.notes();
    if after_json {
        for note in notes {
            eprintln!("{note}");
        }
        return Ok(());
    }
    for note in notes {
        writeln!(out, "{note}")?;
    }
    if profile.launches.is_empty() {
        return writeln!(out, "No kernel ran, so there is no time to estimate.");
    }
    writeln!(out, "{}\n", heading(profile))?;
    let groups = profile.groups();
    write_table(profile, &groups, out)?;
    // A loop's launches would each get the same advice.
    let mut said = Vec::new();
    for group in &groups {
        let number = grouped(group.number as u64 + 1);
        let label = match group.total.launches {
            _ if profile.launches.len() == 1 => String::new(),
            1 => format!("Launch {number}: "),
            all => format!("Launch {number}, the slowest of {}: ", grouped(all)),
        };
        writeln!(out, "\n{label}{}", group.slowest.sentence())?;
        for advice in group.slowest.advice() {
            if !said.contains(&advice.text) {
                writeln!(out, "  {}. {}", advice.kind.title(), advice.text)?;
                said.push(advice.text);
            }
        }
    }
    Ok(())
}

fn heading(profile: &Profile) -> String {
    let mut heading = format!("Estimated for {}", profile.gpu.with_article());
    if profile.launches.len() > 1 {
        let launches = count(profile.total.launches, "launch");
        heading += &format!(": {} in {launches}", words::time(profile.total.nanoseconds));
    }
    heading += ".";
    if profile.is_told_by_kernel() {
        heading += " A row sums a kernel's launches, and describes the slowest.";
    }
    heading
}

fn write_table(profile: &Profile, groups: &[Group], out: &mut impl Write) -> io::Result<()> {
    /// Each column's name, and whether it holds numbers.
    const COLUMNS: [(&str, bool); 9] = [
        ("launch", true),
        ("kernel", false),
        ("grid", false),
        ("block", false),
        ("time", true),
        ("bound by", false),
        ("occupancy", true),
        ("sectors", true),
        ("shared turns", true),
    ];
    let mut rows = vec![COLUMNS.map(|column| column.0.to_string())];
    if profile.is_told_by_kernel() {
        rows[0][0] = "launches".into();
    }
    for group in groups {
        let launch = &group.slowest;
        let occupancy = launch.estimate.occupancy;
        rows.push([
            grouped(match profile.is_told_by_kernel() {
                true => group.total.launches,
                false => group.number as u64 + 1,
            }),
            launch.kernel().into(),
            typed::show_dimensions(launch.grid),
            typed::show_dimensions(launch.block),
            words::time(group.total.nanoseconds),
            launch.estimate.bound_by().label().into(),
            format!(
                "{}%",
                words::percent(occupancy.warps.into(), occupancy.most_warps.into())
            ),
            grouped(group.total.sectors()),
            grouped(group.total.turns()),
        ]);
    }
    let width_of = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths = Vec::from_iter((0..COLUMNS.len()).map(width_of));
    for row in &rows {
        let mut cells = Vec::new();
        for (column, cell) in row.iter().enumerate() {
            let width = widths[column].unwrap_or(0);
            cells.push(match COLUMNS[column].1 {
                true => format!("{cell:>width$}"),
                false => format!("{cell:<width$}"),
            });
        }
        writeln!(out, "{}", cells.join("  "))?;
    }
    Ok(())
}
