//! From an argument to the files that it names, by the way that the page takes too.

use super::input::Failure;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, path};
use crate::document::{Files, Intake, Program};
use crate::scenario::text_of;
use std::io::{self, Read};
use std::path::Path;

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
    let unopened = |error: Diagnostic| error.prefixed(&format!("cannot open {name}: "));
    let own_name = path::last_part(name.trim_end_matches(['/', '\\']));
    let mut files = if container.is_dir() {
        folder(container).map_err(unopened)?
    } else {
        let bytes = read_bytes(container, MAX_FILE_BYTES)?;
        Intake::unpack(own_name, &bytes).map_err(unopened)?
    };
    if container == given
        && let Some((_, text)) = files.pop_if(|(inner, _)| inner == own_name)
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

fn folder(given: &Path) -> Result<Files> {
    let mut intake = Intake::default();
    for (file, inside) in files_under(given) {
        let name = format!("folder/{inside}");
        if Intake::is_wanted(&name) {
            let size = file.metadata().map_or(0, |about| about.len());
            Intake::check_size(size as f64)?;
            intake.add(&name, read_bytes(&file, size))?;
        }
    }
    intake.finish()
}

/// Each plain file at any depth that is not hidden, and its path within the folder.
pub fn files_under(folder: &Path) -> impl Iterator<Item = (std::path::PathBuf, String)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name();
    let is_shown = |it: &walkdir::DirEntry| {
        it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.')
    };
    let files = entries.into_iter().filter_entry(is_shown).flatten();
    files.filter(|it| it.file_type().is_file()).map(move |it| {
        let inside = it.path().strip_prefix(folder).unwrap_or(it.path());
        let inside = path::normal(&inside.to_string_lossy());
        (it.into_path(), inside)
    })
}

pub fn read_text(path: &Path) -> std::result::Result<String, Failure> {
    let unopened = |error: Diagnostic| error.prefixed(&format!("cannot open {}: ", path.display()));
    Ok(text_of(&read_bytes(path, MAX_FILE_BYTES)?).map_err(unopened)?)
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
