//! Running a whole program: `exec`, and `run` of a scenario with `main`.

use super::annotated::Annotator;
use super::input::{CompilerFlags, Failure, LoadedInput};
use super::output;
use crate::diagnostic::Diagnostic;
use crate::host::{Process, Signal, Status, Stop, Stream};
use crate::scenario::program::STEPS_BETWEEN_PAUSES;
use crate::scenario::program_report::{self, ProgramReport};
use crate::words;
use annotate_snippets::Level;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ExecCommand {
    /// The sources, and any data that the program may open
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: CompilerFlags,
    /// Print a report as JSON, in place of the program's output
    #[arg(long)]
    json: bool,
    /// Warp instructions, or steps of the host, before the run stops
    #[arg(long, value_name = "COUNT")]
    step_limit: Option<u64>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

pub fn exec(command: ExecCommand, out: &mut impl Write) -> Result<bool, Failure> {
    let mut input = LoadedInput::of_program(&command.files, &command.flags)?;
    input.scenario.argv = command.arguments;
    input.scenario.step_limit = command.step_limit;
    let mut process = start(&input)?;
    process.skip_unread_times();
    finish(&mut process, (!command.json).then_some(out), |_| {})?;
    if command.json {
        output::json(out, &ProgramReport::new(&process, None))?;
    }
    tell_what_happened(&input, &process);
    Ok(program_report::is_clean(&process))
}

/// With the command's own standard input.
pub fn start(input: &LoadedInput) -> Result<Process, Failure> {
    let started = input.scenario.setting().and_then(|mut setting| {
        setting.stdin = None;
        Process::new(input.scenario.executable()?, &setting)
    });
    started.map_err(|error| input.failure(&error))
}

pub fn run(input: &LoadedInput, json: bool, out: &mut impl Write) -> Result<bool, Failure> {
    let scenario = &input.scenario;
    let mut process = scenario.process().map_err(|error| input.failure(&error))?;
    process.skip_unread_times();
    finish(&mut process, (!json).then_some(out), |_| {})?;
    let differences = match scenario.exercise {
        Some(_) => super::check::failed_cases(scenario).map(Some),
        None => program_report::program_differences(scenario, &process),
    };
    let differences = differences.map_err(|error| input.failure(&error))?;
    tell_what_happened(input, &process);
    if json {
        output::json(out, &ProgramReport::new(&process, differences.as_deref()))?;
        for difference in differences.iter().flatten() {
            eprintln!("not as expected: {difference}");
        }
    } else {
        let printed = process.console().text(Stream::Output);
        if !printed.is_empty() && !printed.ends_with('\n') {
            writeln!(out)?;
        }
        if program_report::is_clean(&process) {
            writeln!(out, "nothing was found on this input")?;
        }
        output::verdict(out, differences.as_deref())?;
    }
    Ok(differences.map_or(program_report::is_clean(&process), |it| it.is_empty()))
}

/// Passes on what it prints as it goes, and reads standard input only when it asks for some.
pub fn finish(
    process: &mut Process,
    mut out: Option<&mut dyn Write>,
    mut after_slice: impl FnMut(&mut Process),
) -> Result<(), Failure> {
    let mut shown = 0;
    loop {
        let status = process.advance(STEPS_BETWEEN_PAUSES);
        after_slice(process);
        for (stream, bytes) in process.console().since(shown) {
            match (stream, &mut out) {
                (Stream::Output, Some(out)) => out.write_all(bytes).and_then(|()| out.flush())?,
                (Stream::Output, None) => {}
                (Stream::Error, _) => io::stderr().write_all(bytes)?,
            }
        }
        shown = process.console().length();
        match status {
            Status::Ended(_) => return Ok(()),
            Status::WantsInput => give_input(process),
            Status::Running | Status::Paused => {}
        }
    }
}

/// Input that cannot be read has ended, as it has for a real program.
fn give_input(process: &mut Process) {
    /// Nobody types this much for one call.
    const MUCH: u64 = 1 << 16;
    let mut stdin = io::stdin().lock();
    let mut bytes = Vec::new();
    let unread = process.files().unread_input();
    if unread > MUCH {
        // The call starts again each time, so it must get ever more.
        _ = stdin.take(unread / 2).read_to_end(&mut bytes);
    } else {
        bytes.extend(stdin.fill_buf().unwrap_or_default());
        stdin.consume(bytes.len());
    }
    process.libc().files.give_input(&bytes);
}

/// On standard error: the findings, and why the program ended if it did not return.
pub fn tell_what_happened(input: &LoadedInput, process: &Process) {
    let annotator = Annotator::of(input);
    let tell = |level, what: &Diagnostic| eprint!("{}", annotator.show(level, what, io::stderr()));
    let console = process.console();
    let last = console.since(console.length().saturating_sub(1)).pop();
    let has_faults =
        !process.findings().is_empty() || !matches!(process.end(), Some(Stop::Exit(_)));
    if has_faults && last.is_some_and(|(_, bytes)| bytes != b"\n") {
        eprintln!();
    }
    for finding in process.findings() {
        let title = output::finding_title(finding.kind, &finding.message, finding.count);
        let shown = Diagnostic::at(finding.span, title).hint(&finding.hint);
        tell(Level::WARNING, &shown);
        if finding.host_span != finding.span {
            let note = match finding.in_launch {
                Some((launch, _)) => {
                    format!("in launch {}, which the host made here", launch + 1)
                }
                None => "the host was here".into(),
            };
            tell(Level::NOTE, &Diagnostic::at(finding.host_span, note));
        }
    }
    match process.end() {
        Some(Stop::Refused(error)) => tell(Level::ERROR, error),
        Some(Stop::Killed(signal)) => {
            let cause = match signal {
                Signal::Abort => "an abort",
                Signal::Arithmetic => "an arithmetic fault",
                Signal::Segmentation => "a segmentation fault",
            };
            let message = format!("the program was ended by {cause}");
            let place = process.findings().is_empty().then(|| process.place());
            let mut ending = Diagnostic::new(message);
            ending.span = place;
            tell(Level::NOTE, &ending);
        }
        _ => {}
    }
    let in_kernels = process
        .findings()
        .iter()
        .filter_map(|it| it.in_launch.as_ref());
    let note = output::scheduler_note(process.scheduler_note(), in_kernels.map(|it| &it.1));
    if let Some(note) = note {
        tell(Level::NOTE, &Diagnostic::new(note));
    }
    for need in program_report::unmet_needs(&input.scenario, process) {
        tell(Level::NOTE, &need);
    }
    let written = words::code_list(process.files().written().take(8), "and");
    // Not for scripts, which may compare standard error with a real program's.
    if !written.is_empty() && io::stderr().is_terminal() {
        let message = format!("the program wrote {written} in its own memory, not on the disk");
        tell(Level::NOTE, &Diagnostic::new(message));
    }
}
