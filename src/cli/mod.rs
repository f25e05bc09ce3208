//! The `warpscope` command.

mod annotated;
mod check;
mod compare;
mod exec;
mod grade;
mod headers;
mod input;
mod lesson;
mod opening;
mod output;
mod overrides;
mod profile;
mod study;
mod teach;

use crate::scenario::report::{self, Report};
use crate::trace::{Outcome, Recording};
use clap::{Parser, Subcommand};
use input::{CompilerFlags, Failure, LoadedInput};
use overrides::Overrides;
use std::io::{self, Write};
use std::process::ExitCode;
use std::rc::Rc;

/// The compiler recurses as deep as a source nests, and Windows gives the first thread only 1 MiB.
const STACK_BYTES: usize = 16 << 20;

/// Runs, checks, profiles and grades CUDA kernels and programs on a simulated GPU.
#[derive(Parser)]
#[command(
    name = "warpscope",
    version,
    after_help = "Exit status: 0 all is well; 1 `expect` is not met or, without \
    one, something was found or `main` did not return 0; 2 the input could not be read or \
    compiled."
)]
struct Arguments {
    #[command(subcommand)]
    command: CliCommand,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Run a scenario, a kernel or a link, and check its `expect`
    Run {
        /// FILE.json, FILE.cu (its launch is inferred), a link, or - for a scenario on standard input
        input: String,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Compile a whole program and run its `main`
    Exec(exec::ExecCommand),
    /// Estimate how long each launch would take on a GPU, and say why
    Profile(profile::ProfileCommand),
    /// Say whether two kernels or programs give the same, which is faster, and why
    Compare(compare::CompareCommand),
    /// Compile every kernel of a file, or check it as the answer to an exercise
    Check(check::CheckCommand),
    /// Print the link to a scenario, from `#` on
    Link {
        /// FILE.json, FILE.cu, or - for a scenario on standard input
        input: String,
        /// The address of the site, to put in front
        #[arg(long, value_name = "URL")]
        base: Option<String>,
        /// Let the link run the file's `main`
        #[arg(long)]
        main: bool,
        #[command(flatten)]
        flags: CompilerFlags,
    },
    /// List the lessons, print one's scenario, or check a lesson of your own
    Lesson(lesson::LessonCommand),
    #[command(flatten)]
    Study(study::StudyCommand),
    #[command(flatten)]
    Teach(teach::TeachCommand),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    match thread.spawn(obey).map(std::thread::JoinHandle::join) {
        Ok(Ok(status)) => status,
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => {
            eprintln!("error: cannot start: {error}");
            ExitCode::from(2)
        }
    }
}

fn obey() -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let passed = match Arguments::parse().command {
        CliCommand::Run {
            input,
            json,
            overrides,
        } => run(&input, json, &overrides, &mut out),
        CliCommand::Exec(command) => exec::exec(command, &mut out),
        CliCommand::Profile(command) => profile::run(command, &mut out),
        CliCommand::Compare(command) => compare::run(command, &mut out),
        CliCommand::Check(command) => check::run(command, &mut out),
        CliCommand::Link {
            input,
            base,
            main,
            flags,
        } => link(&input, base.as_deref(), main, &flags, &mut out),
        CliCommand::Lesson(command) => lesson::run(command, &mut out),
        CliCommand::Study(command) => study::run(command, &mut out),
        CliCommand::Teach(command) => teach::run(command, &mut out),
    };
    match passed.and_then(|passed| Ok(out.flush().map(|()| passed)?)) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(Failure(message)) => {
            eprint!("{message}");
            ExitCode::from(2)
        }
    }
}

fn run(
    argument: &str,
    json: bool,
    overrides: &Overrides,
    out: &mut impl Write,
) -> Result<bool, Failure> {
    let mut input = overrides.read(argument)?;
    if input.scenario.main {
        return exec::run(&input, json, out);
    }
    let job = input.job()?;
    let outcome = record(Recording::new(Rc::new(job), None));
    let differences = match input.scenario.exercise {
        Some(_) => check::failed_cases(&input.scenario).map(Some),
        None => report::differences(&input.scenario, &outcome),
    };
    let differences = differences.map_err(|error| input.failure(&error))?;
    if json {
        output::json(out, &Report::new(&outcome, differences.as_deref()))?;
        eprint!("{}{}", input.note_on_main(), input.account());
        if let Some(caveat) = input.caveat(&outcome.journal.findings) {
            eprintln!("{caveat}");
        }
        for difference in differences.iter().flatten() {
            eprintln!("not as expected: {difference}");
        }
    } else {
        output::summary(out, &input, &outcome, differences.as_deref())?;
    }
    Ok(
        differences.map_or(outcome.journal.findings.is_empty(), |differences| {
            differences.is_empty()
        }),
    )
}

/// Shows progress on a terminal, once the run has turned out to be long.
fn record(mut recording: Recording) -> Outcome {
    let mut progress = None;
    while !recording.advance(1 << 22) {
        let bar = progress.get_or_insert_with(indicatif::ProgressBar::new_spinner);
        bar.set_message(crate::words::count(recording.instructions(), "instruction"));
        bar.tick();
    }
    if let Some(bar) = progress {
        bar.finish_and_clear();
    }
    recording.into_outcome()
}

fn link(
    argument: &str,
    base: Option<&str>,
    runs_main: bool,
    flags: &CompilerFlags,
    out: &mut impl Write,
) -> Result<bool, Failure> {
    let mut link = LoadedInput::read(argument, flags)?.into_link();
    if let Some(scenario) = &mut link.scenario {
        scenario.main |= runs_main;
    }
    let fragment = link.encode()?;
    let base = base
        .and_then(|base| base.split('#').next())
        .unwrap_or_default();
    writeln!(out, "{base}{fragment}")?;
    Ok(true)
}
