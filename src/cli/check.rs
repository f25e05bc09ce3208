//! `warpscope check`: whether a file compiles, or whether it answers an exercise.

use super::input::{CompilerFlags, Failure, LoadedInput};
use crate::diagnostic::Diagnostic;
use crate::lessons::{self, Visit};
use crate::scenario::Scenario;
use crate::scenario::exercise::{CaseResult, Standing};
use crate::scenario::link::{Link, View};
use crate::scenario::sliced::{self, at_once};
use crate::trace::Goal;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct CheckCommand {
    file: PathBuf,
    /// Run it on each input of this exercise: a lesson's ID, FILE.json or a link
    #[arg(long, value_name = "EXERCISE", conflicts_with = "defines")]
    exercise: Option<String>,
    #[command(flatten)]
    flags: CompilerFlags,
}

pub fn run(command: CheckCommand, out: &mut impl Write) -> Result<bool, Failure> {
    let input = LoadedInput::of_source(&command.file, &command.flags)?;
    match &command.exercise {
        Some(exercise) => {
            let mut exercise = read_exercise(exercise)?;
            exercise.scheduler = input.scenario.scheduler.or(exercise.scheduler);
            check_answer(input, &exercise, out)
        }
        None => compile(&input, out),
    }
}

fn compile(input: &LoadedInput, out: &mut impl Write) -> Result<bool, Failure> {
    let mut errors: Vec<Diagnostic> = Vec::new();
    for result in input.scenario.check_kernels() {
        match result {
            Ok((kernel, defines)) => {
                for define in defines {
                    eprintln!(
                        "warning: the file leaves a name undefined, perhaps to a header, so `-D \
                         {define}` was guessed"
                    );
                }
                writeln!(out, "{kernel}: ok")?;
            }
            Err(error) if errors.contains(&error) => {}
            Err(error) => errors.push(error),
        }
    }
    out.flush()?;
    if errors.is_empty() {
        Ok(true)
    } else {
        Err(Failure(
            errors.iter().map(|error| input.failure(error).0).collect(),
        ))
    }
}

pub fn read_exercise(argument: &str) -> Result<Scenario, Failure> {
    let path = Path::new(argument);
    let is_on_disk = path.is_file() || path.is_dir() && lessons::find(argument).is_err();
    let scenario = if is_on_disk || argument.contains(['.', '#', '/']) || argument == "-" {
        LoadedInput::read(argument, &CompilerFlags::default())?.scenario
    } else {
        Visit::first_page(lessons::find(argument)?).scenario()?
    };
    if !scenario.is_checked() {
        let shown = if argument.contains('#') {
            "the link"
        } else {
            argument
        };
        let message = format!("there is nothing to check an answer against in {shown}");
        let hint = "an exercise is a lesson with a check, or a scenario with an `exercise` or an \
                    `expect`";
        return Err(Diagnostic::new(message).hint(hint).into());
    }
    Ok(scenario)
}

fn check_answer(
    mut input: LoadedInput,
    task: &Scenario,
    out: &mut impl Write,
) -> Result<bool, Failure> {
    let exercise = at_once(task.solved())?;
    let starter = task.starter();
    let code = input.scenario.code().completed_by(&starter);
    let verdict = at_once(task.check(&exercise, &starter, &code));
    input.scenario = task.clone().with_files(code);
    if verdict.standing() == Standing::Broken && !task.main {
        // A compiler's error is better shown at its place.
        if let Some(Err(error)) = input.scenario.check_kernels().into_iter().next() {
            return Err(input.failure(&error));
        }
    }
    for result in &verdict.0 {
        let standing = result.standing.name();
        match failure(result) {
            Some(why) => writeln!(out, "{standing}: {why}")?,
            None => writeln!(out, "{standing}: {}", result.name)?,
        }
    }
    if let Some(note) = verdict.scheduler_note() {
        writeln!(out, "note: {note}")?;
    }
    writeln!(
        out,
        "{} of {} inputs pass",
        verdict.passed(),
        verdict.0.len()
    )?;
    let mut cases = exercise.cases.iter().zip(&verdict.0);
    if let Some((case, result)) = cases.find(|(_, result)| result.standing != Standing::Passed)
        && let Some(link) = link_to_step(input.scenario.on_case(case), result)
    {
        let name = &result.name;
        writeln!(
            out,
            "To see that step of “{name}”, put this after the site's address:"
        )?;
        writeln!(out, "{link}")?;
    }
    if verdict.standing() == Standing::Broken {
        out.flush()?;
        return Err(Diagnostic::new("the answer could not be run on every input").into());
    }
    Ok(verdict.standing() == Standing::Passed)
}

fn link_to_step(mut scenario: Scenario, result: &CaseResult) -> Option<String> {
    let (warp, tick) = result.place().filter(|_| !scenario.main)?;
    if result.scheduler_note.is_some() {
        scenario = scenario.with_fallback();
    }
    // It may be sent to the student.
    if scenario.is_private() {
        scenario.exercise = None;
    }
    let trace = at_once(scenario.trace(warp, Goal::Tick(tick))).ok()?;
    let moment = at_once(sliced::moment(&trace, trace.goal_step, None));
    let link = Link {
        scenario: Some(scenario),
        view: View {
            warp,
            at: moment.bookmark(),
            ..View::default()
        },
        ..Link::default()
    };
    link.encode().ok()
}

fn failure(result: &CaseResult) -> Option<String> {
    let mut told = format!("{}: {}", result.name, result.explained()?);
    if let Some(fault) = result.further_fault() {
        told = format!("{}. {fault}.", told.trim_end_matches('.'));
    }
    Some(told)
}

/// The first difference in each case that an exercise's own kernel does not pass.
pub fn failed_cases(scenario: &Scenario) -> crate::diagnostic::Result<Vec<String>> {
    let exercise = at_once(scenario.solved())?;
    let code = scenario.code();
    let verdict = at_once(scenario.check(&exercise, &code, &code));
    Ok(verdict.0.iter().filter_map(failure).collect())
}
