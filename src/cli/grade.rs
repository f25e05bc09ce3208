//! `warpscope grade`: a class's files against an exercise, on every core.

use super::input::Failure;
use super::{STACK_BYTES, opening};
use crate::diagnostic::{Diagnostic, ErrorKind, Result, path};
use crate::document::Class;
use crate::export::{csv, gradescope};
use crate::machine::Scheduler;
use crate::scenario::exercise::Verdict;
use crate::scenario::exercise::grade::{self, Grader, Submission};
use crate::scenario::sliced::at_once;
use crate::words::count;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, panic};

#[derive(clap::Args)]
pub struct GradeCommand {
    /// The instructor's copy, or the ID of a lesson with an exercise
    exercise: String,
    /// Files that each hold a kernel, a scenario or a link; folders; or a class's zip
    #[arg(required = true)]
    submissions: Vec<PathBuf>,
    /// Take all the files for one student's, and also write Gradescope's results.json there
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// What all the inputs are worth together in Gradescope [default: 1 each]
    #[arg(long, value_name = "N", requires = "gradescope", value_parser = points)]
    points: Option<f64>,
    /// How a warp's lanes take turns [default: the exercise's, or else auto]
    #[arg(long, value_name = "NAME")]
    scheduler: Option<Scheduler>,
}

fn points(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.parse().ok();
    let number = number.filter(|points: &f64| points.is_finite() && *points > 0.0);
    number.ok_or("give a number above 0, such as 10 or 2.5")
}

/// Grading succeeds whatever the grades are.
pub fn run(command: &GradeCommand, out: &mut impl Write) -> std::result::Result<bool, Failure> {
    let mut scenario = super::check::read_exercise(&command.exercise)?;
    scenario.scheduler = command.scheduler.or(scenario.scheduler);
    if scenario.is_handout() {
        eprintln!("warning: {}", grade::HANDOUT_WARNING);
    }
    let grader = at_once(Grader::new(scenario.clone()))?;
    let class = read_class(&command.submissions)?;
    let submissions = match command.gradescope {
        Some(_) => vec![the_only(class.submissions_of_one(&scenario))],
        None => class.submissions(&scenario),
    };
    let verdicts = verdicts(&grader, &submissions)?;
    if let Some(path) = &command.gradescope {
        let results = gradescope::results(grader.exercise(), &verdicts[0], command.points);
        fs::write(path, results).map_err(|error| {
            Diagnostic::new(format!("cannot write {}: {error}", path.display()))
                .with_kind(ErrorKind::Io)
        })?;
    }
    out.write_all(csv::line(&grade::COLUMNS).as_bytes())?;
    for (submission, verdict) in submissions.iter().zip(&verdicts) {
        out.write_all(csv::line(&grade::row(&submission.name, verdict)).as_bytes())?;
    }
    Ok(true)
}

fn read_class(paths: &[PathBuf]) -> Result<Class> {
    let mut class = Class::default();
    for given in paths {
        let name = given.to_string_lossy();
        if !given.exists() && name != "-" {
            eprintln!("warning: there is no file or folder {name}");
        }
        if !given.is_dir() {
            class.add("", &name, read_file(given, "", &name))?;
            continue;
        }
        let pack = name.trim_end_matches(['/', '\\']);
        for (file, inside) in opening::entries_under(given) {
            class.add(pack, &inside, read_file(&file, pack, &inside))?;
        }
    }
    Ok(class.finish())
}

fn read_file(file: &Path, pack: &str, name: &str) -> Result<Vec<u8>> {
    Class::check_file(pack, name, opening::file_size(file))?;
    opening::read_bytes(file, opening::MAX_FILE_BYTES)
        .map_err(|_| Diagnostic::new("the file cannot be read").with_kind(ErrorKind::Io))
}

/// Gradescope takes one score, and a student must not get the best of several tries at once.
fn the_only(mut submissions: Vec<Submission>) -> Submission {
    if submissions.len() == 1 {
        return submissions.remove(0);
    }
    let names = Vec::from_iter(submissions.iter().map(|it| path::last_part(&it.name)));
    let answers = count(names.len() as u64, "answer");
    let message = format!("hand in one answer, not {answers}: {}", names.join(", "));
    Submission {
        name: names.join("; "),
        files: Vec::new(),
        code: Err(Diagnostic::new(message)),
    }
}

fn verdicts(grader: &Grader, submissions: &[Submission]) -> Result<Vec<Verdict>> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    let pool = pool
        .build()
        .map_err(|error| Diagnostic::new(format!("cannot start to grade: {error}")))?;
    let progress = ProgressBar::new(submissions.len() as u64);
    let verdict = |submission: &Submission| {
        let graded = panic::AssertUnwindSafe(|| at_once(grader.verdict(&submission.code)));
        let verdict = panic::catch_unwind(graded).unwrap_or_else(|_| {
            grader.broken("Warpscope failed on this submission, so grade it by hand")
        });
        progress.inc(1);
        verdict
    };
    // One at a time, so that none waits behind an endless one.
    let each = submissions.par_iter().with_max_len(1);
    let verdicts = pool.install(|| each.map(verdict).collect());
    progress.finish_and_clear();
    Ok(verdicts)
}
