//! `warpscope lesson`: listing the lessons, printing a page's scenario, and a lesson's files.

use super::input::{self, Failure};
use super::opening::{self, read_text};
use crate::diagnostic::{Diagnostic, ErrorKind, path};
use crate::lessons::files::{self, MAIN};
use crate::lessons::{self, Lesson, LessonFiles, Mistake, Visit, check};
use crate::scenario::sliced;
use crate::words::count;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct LessonCommand {
    /// A built-in lesson's ID. Or the folder, lesson.md or zip of your own, to check and run it
    #[arg(value_name = "ID|PATH")]
    lesson: Option<String>,
    /// Turn a knob
    #[arg(long = "set", value_name = "KNOB=VALUE", requires = "lesson")]
    settings: Vec<String>,
    /// Start from this page's settings
    #[arg(long, value_name = "N", requires = "lesson")]
    page: Option<usize>,
    /// Print the scenario at the size at which the page times it
    #[arg(long, requires = "page")]
    full_size: bool,
    /// Write the lesson's files into a new folder
    #[arg(long, value_name = "FOLDER", requires = "lesson")]
    #[arg(conflicts_with_all = ["settings", "page"])]
    copy_to: Option<PathBuf>,
}

pub fn run(command: LessonCommand, out: &mut impl Write) -> Result<bool, Failure> {
    let Some(argument) = &command.lesson else {
        return list(out);
    };
    let on_disk = if is_path(argument) {
        Some(OnDisk::read(Path::new(argument))?)
    } else {
        None
    };
    let lesson = match &on_disk {
        Some(on_disk) => on_disk.lesson()?,
        None => lessons::find(argument)?.clone(),
    };
    let names_a_page = command.page.is_some() || !command.settings.is_empty();
    match (&command.copy_to, on_disk) {
        (Some(folder), _) => copy(&lesson, folder, out)?,
        (None, Some(on_disk)) if !names_a_page => on_disk.check(&lesson, out)?,
        (None, _) => print_scenario(&lesson, &command, out)?,
    }
    Ok(true)
}

/// An ID stays one beside a folder of its name, which `./NAME` opens.
fn is_path(argument: &str) -> bool {
    let exists = Path::new(argument).exists();
    if argument.contains(['/', '\\', '.']) || lessons::find(argument).is_err() && exists {
        return true;
    }
    if Path::new(argument).join(MAIN).exists() {
        eprintln!("warning: this is the built-in lesson. For the folder, write `./{argument}`");
    }
    false
}

fn list(out: &mut impl Write) -> Result<bool, Failure> {
    for lesson in lessons::all() {
        let knobs: Vec<&str> = lesson.knobs.iter().map(|knob| knob.id.as_str()).collect();
        let knobs = if knobs.is_empty() {
            String::new()
        } else {
            format!(" (knobs: {})", knobs.join(", "))
        };
        writeln!(out, "{:<20} {}{knobs}", lesson.id, lesson.title)?;
    }
    Ok(true)
}

fn print_scenario(
    lesson: &Arc<Lesson>,
    command: &LessonCommand,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut visit = Visit::at(lesson, command.page.map_or(0, |page| page.wrapping_sub(1)))?;
    for setting in &command.settings {
        let (knob, value) = input::name_and_value(setting, "--set")?;
        visit = visit
            .turn_by_hand(knob, value)
            .map_err(|error| Failure::in_text(&error, knob, value))?;
    }
    let scenario = match command.full_size {
        true => lessons::speed::timed_scenario(&visit, &Default::default())?,
        false => visit.scenario()?,
    };
    serde_json::to_writer_pretty(&mut *out, &scenario).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

fn cannot(verb: &str, path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot {verb} {}: {error}", path.display())).with_kind(ErrorKind::Io)
}

fn copy(lesson: &Lesson, folder: &Path, out: &mut impl Write) -> Result<(), Failure> {
    if folder.read_dir().is_ok_and(|mut it| it.next().is_some()) {
        let error = Diagnostic::new(format!("{} is not empty", folder.display()));
        return Err(error
            .hint("name a new folder, so that nothing is lost")
            .into());
    }
    for (name, text) in &lesson.files {
        let path = folder.join(name);
        let made = std::fs::create_dir_all(folder.join(path::folder(name)));
        made.and_then(|()| std::fs::write(&path, text))
            .map_err(|error| cannot("write", &path, error))?;
        writeln!(out, "{}", path.display())?;
    }
    Ok(())
}

struct OnDisk {
    files: LessonFiles,
    /// The folder or the zip.
    folder: PathBuf,
    /// The file that stands for `lesson.md`.
    main: String,
}

impl OnDisk {
    fn read(given: &Path) -> Result<Self, Failure> {
        let name = given.file_name().unwrap_or_default().to_string_lossy();
        let metadata = given.metadata().map_err(|it| cannot("read", given, it))?;
        let mut folder = given;
        let mut main = MAIN;
        let files = if metadata.is_dir() || path::has_ending(&name, "zip") {
            files::gather(texts_in(given)?)?
        } else if path::has_ending(&name, "md") {
            folder = given.parent().unwrap_or(given);
            main = &name;
            let mut files = texts_in(&Path::new(".").join(folder))?;
            files.retain(|name, _| !path::has_ending(name, "md"));
            files.insert(MAIN.into(), read_text(given)?);
            files::check(&files)?;
            files
        } else {
            let error = Diagnostic::new(format!("{} is not a lesson", given.display()));
            return Err(error
                .hint("name its folder, its `lesson.md` or its zip")
                .into());
        };
        Ok(Self {
            files,
            folder: folder.into(),
            main: main.into(),
        })
    }

    fn lesson(&self) -> Result<Arc<Lesson>, Failure> {
        Lesson::read(&self.files).map_err(|mistakes| self.failure(&mistakes, &self.files))
    }

    fn check(&self, lesson: &Arc<Lesson>, out: &mut impl Write) -> Result<(), Failure> {
        let pages = count(lesson.pages.len() as u64, "page");
        writeln!(out, "{}: {pages}", lesson.title)?;
        let mut mistakes = Vec::new();
        for visit in Visit::of_each_page(lesson) {
            let report = sliced::at_once(check::page(&visit));
            let verdict = match &report.mistakes[..] {
                [] => format!("ok, {}", report.summary),
                _ => "failed".into(),
            };
            let number = visit.page_index + 1;
            writeln!(out, "{number}. {}: {verdict}", visit.page().title)?;
            out.flush()?;
            for mistake in report.mistakes {
                // Pages that share a kernel meet its fault with different numbers.
                let is_there = |it: &Mistake| (&it.file, it.line) == (&mistake.file, mistake.line);
                if !mistakes.iter().any(is_there) {
                    mistakes.push(mistake);
                }
            }
        }
        if mistakes.is_empty() {
            return Ok(());
        }
        Err(self.failure(&mistakes, &lesson.files))
    }

    fn failure(&self, mistakes: &[Mistake], texts: &LessonFiles) -> Failure {
        let mut message = String::new();
        for Mistake { file, line, error } in mistakes {
            let name = if file == MAIN { &self.main } else { file };
            let path = self.folder.join(name).display().to_string();
            let Failure(shown) = match texts.get(file) {
                Some(text) => Failure::in_text(error, &path, &files::tidy(file, text)),
                None => error.clone().prefixed(&format!("{file}:{line}: ")).into(),
            };
            message += &shown;
        }
        Failure(message)
    }
}

/// Those of a folder or a zip that may be part of a lesson.
fn texts_in(given: &Path) -> Result<LessonFiles, Failure> {
    let mut texts = LessonFiles::new();
    for (name, text) in opening::files_of(given)? {
        let (_, inside) = name.split_once('/').unwrap_or_default();
        if files::is_wanted(inside) {
            let text = text.map_err(|error| opening::unopened(&given.join(inside), error))?;
            texts.insert(inside.into(), text);
        }
    }
    Ok(texts)
}
