//! From an argument to the files that it names, by the way that the page takes too.

use super::input::Failure;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, path};
use crate::document::{Files, Intake, Program};
use crate::scenario::text_of;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// No scenario within the limits is this long, and reading an endless file must end.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

pub enum Opened {
    Text(String),
    /// Of a zip, a notebook or a folder.
    Program(Box<Program>),
}

/// `lab.zip/sum.cu` names the main file among those of `lab.zip`.
pub fn open(given: &Path) -> std::result::Result<Opened, Failure> {
    let mut outer = given.ancestors().skip(1);
    let container = outer.find(|outer| outer.is_file()).unwrap_or(given);
    let name = container.to_string_lossy();
    let unopened = |error| unopened(container, error);
    let own_name = own_name(container);
    let mut files = files_of(container)?;
    if container == given
        && let Some((_, text)) = files.pop_if(|(inner, _)| *inner == own_name)
    {
        return Ok(Opened::Text(text.map_err(unopened)?));
    }
    let wanted = given.strip_prefix(container).unwrap_or(given);
    let wanted = Some(path::normal(&wanted.to_string_lossy())).filter(|it| !it.is_empty());
    let program = Program::of(&files, wanted.as_deref()).map_err(unopened)?;
    if let (Some(other), None) = (program.other_mains.first(), wanted) {
        let main = program.code.source_name.as_deref().unwrap_or_default();
        eprintln!(
            "warning: {name} holds several programs, and this is {main}. For another, name it, \
             as in `{name}/{other}`"
        );
    }
    if let Some(note) = program.note_on_left_out() {
        eprintln!("warning: {}", note.message);
    }
    Ok(Opened::Program(Box::new(program)))
}

/// The file itself, or those in it. The name of each of these starts with one outer folder.
pub fn files_of(given: &Path) -> Result<Files> {
    let files = if given.is_dir() {
        folder(given)
    } else {
        Intake::unpack(&own_name(given), &read_bytes(given, MAX_FILE_BYTES)?)
    };
    files.map_err(|error| unopened(given, error))
}

fn own_name(given: &Path) -> String {
    let name = given.to_string_lossy();
    path::last_part(name.trim_end_matches(['/', '\\'])).into()
}

pub fn unopened(given: &Path, error: Diagnostic) -> Diagnostic {
    error.prefixed(&format!("cannot open {}: ", given.display()))
}

fn folder(given: &Path) -> Result<Files> {
    let mut intake = Intake::default();
    for (file, inside) in entries_under(given) {
        let name = format!("folder/{inside}");
        if Intake::is_wanted(&name) {
            let bytes = Intake::check_size(file_size(&file) as f64)
                .and_then(|()| read_bytes(&file, MAX_FILE_BYTES));
            intake.add(&name, bytes)?;
        }
    }
    Ok(intake.files)
}

pub fn file_size(file: &Path) -> u64 {
    file.metadata().map_or(0, |about| about.len())
}

/// Each plain file and folder at any depth that is not hidden, and its path within the folder. A
/// folder's ends in `/`, but the outermost has an empty one.
pub fn entries_under(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    let entries = WalkDir::new(folder).sort_by_file_name();
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !path::is_hidden(&it.file_name().to_string_lossy());
    let entries = entries.into_iter().filter_entry(is_shown).flatten();
    let is_plain = |it: &DirEntry| it.file_type().is_file() || it.file_type().is_dir();
    entries.filter(is_plain).map(move |it| {
        let inside = it.path().strip_prefix(folder).unwrap_or(it.path());
        let mut inside = path::normal(&inside.to_string_lossy());
        if it.file_type().is_dir() && it.depth() > 0 {
            inside.push('/');
        }
        (it.into_path(), inside)
    })
}

pub fn read_text(path: &Path) -> Result<String> {
    text_of(&read_bytes(path, MAX_FILE_BYTES)?).map_err(|error| unopened(path, error))
}

pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let opened: io::Result<Box<dyn Read>> = if path == Path::new("-") {
        Ok(Box::new(io::stdin()))
    } else {
        std::fs::File::open(path).map(|file| Box::new(file) as _)
    };
    let read = opened.and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map_err(|error| {
        Diagnostic::new(format!("cannot read {}: {error}", path.display())).with_kind(ErrorKind::Io)
    })?;
    Ok(bytes)
}
