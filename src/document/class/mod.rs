//! The files that a class has handed in: loose, in folders, or in a learning platform's zip.

mod answers;
mod platforms;
mod students;

use super::{Files, Intake, zip};
use crate::diagnostic::{Diagnostic, Limit, Result, bail, path};
use crate::scenario::is_source;
use crate::words::grouped;
use serde::{Deserialize, Serialize};

const MAX_FILES: usize = 100_000;
const MAX_TEXT_BYTES: u64 = 32 << 20;
/// Of one zip, and of all the texts together.
const MAX_BYTES: u64 = 512 << 20;
/// Of what is in a zip within a zip, which is one student's.
const MAX_STUDENT_BYTES: u64 = 8 << 20;
const MAX_STUDENT_FILES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct HandedIn {
    /// The folder or the zip that was given. Empty for a file that was given by itself.
    pack: String,
    path: String,
    /// A file that could not be read is one student's result, and no reason to stop.
    text: Result<String>,
}

impl HandedIn {
    fn name(&self) -> String {
        full_name(&self.pack, &self.path)
    }
}

fn full_name(pack: &str, path: &str) -> String {
    if pack.is_empty() {
        path.into()
    } else {
        format!("{pack}/{path}")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Class {
    files: Vec<HandedIn>,
    bytes: u64,
}

impl Class {
    /// Each file's name starts with that of its folder or its zip, if it has one.
    pub fn of(files: Files) -> Self {
        let mut class = Self::default();
        for (name, text) in files {
            let (pack, path) = name.split_once('/').unwrap_or(("", &name));
            class.files.push(HandedIn {
                pack: pack.into(),
                path: path.into(),
                text,
            });
        }
        class
    }

    /// Whether a file is to be read. If it is not, [`Self::add`] takes this error for its bytes.
    pub fn check_file(pack: &str, path: &str, size: u64) -> Result<()> {
        let is_zip = path::has_ending(path, "zip");
        let is_text =
            is_source(path) || path::has_ending(path, "json txt md htm html eml url ipynb");
        if !pack.is_empty() && !is_zip && !is_text {
            bail!(
                None,
                "the file is not a source, a scenario or a link";
                "ask for the `.cu` file"
            );
        }
        let most = if is_zip { MAX_BYTES } else { MAX_TEXT_BYTES };
        if size > most {
            bail!(
                Limit::SourceSize => None,
                "the file is over the limit of {} MiB", most >> 20;
                "ask for the sources alone"
            );
        }
        Ok(())
    }

    /// Fails only if the class as a whole is past a limit.
    pub fn add(&mut self, pack: &str, path: &str, bytes: Result<Vec<u8>>) -> Result<()> {
        if !pack.is_empty() && is_hidden(path) {
            return Ok(());
        }
        let is_zip = path::has_ending(path, "zip");
        let unpacked = match bytes {
            Ok(bytes) if is_zip && pack.is_empty() => return self.add_zip(path, &bytes),
            Ok(bytes) if is_zip => students_zip(path, &bytes).map_err(unopened),
            bytes => bytes.and_then(|bytes| Intake::unpack(path, &bytes)),
        };
        for (name, text) in unpacked.unwrap_or_else(|error| vec![(path.into(), Err(error))]) {
            match name.strip_prefix(&format!("{path}/")) {
                Some(of_notebook) if pack.is_empty() => self.push(path, of_notebook, text)?,
                _ => self.push(pack, &name, text)?,
            }
        }
        Ok(())
    }

    /// A file takes the place of an earlier one of its name, and a zip or a folder likewise.
    pub fn add_later(&mut self, later: Class) {
        for file in &later.files {
            let is_loose = file.pack.is_empty();
            let namesake = self.files.iter_mut().find(|it| it.path == file.path);
            match namesake {
                Some(earlier) if is_loose => earlier.text = file.text.clone(),
                None if is_loose => self.files.push(file.clone()),
                _ => self.files.retain(|earlier| earlier.pack != file.pack),
            }
        }
        let packed = later.files.into_iter().filter(|it| !it.pack.is_empty());
        self.files.extend(packed);
    }

    /// Takes the names that a [`Submission`](crate::scenario::exercise::grade::Submission) lists.
    pub fn remove(&mut self, names: &[String]) {
        self.files.retain(|file| !names.contains(&file.name()));
    }

    fn add_zip(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let before = self.files.len();
        let read = zip::visit_files(bytes, &mut |file| {
            let bytes = Self::check_file(name, &file.path, file.size()).and_then(|()| file.bytes());
            self.add(name, &file.path, bytes)
        });
        self.check_limits()?;
        let error = match read {
            Ok(()) if self.files.len() > before => return Ok(()),
            Ok(()) => Diagnostic::new("it is empty"),
            Err(error) => error,
        };
        self.push("", name, Err(unopened(error)))
    }

    fn push(&mut self, pack: &str, path: &str, text: Result<String>) -> Result<()> {
        self.bytes += text.as_ref().map_or(0, |text| text.len() as u64);
        self.files.push(HandedIn {
            pack: pack.into(),
            path: path.into(),
            text,
        });
        self.check_limits()
    }

    fn check_limits(&self) -> Result<()> {
        if self.files.len() > MAX_FILES || self.bytes > MAX_BYTES {
            bail!(
                Limit::Files => None,
                "the class is over the limit of {} files, or of {} MiB of text",
                grouped(MAX_FILES as u64),
                MAX_BYTES >> 20;
                "grade it in parts"
            );
        }
        Ok(())
    }
}

fn is_hidden(path: &str) -> bool {
    let mut parts = path.split('/');
    parts.any(|part| part.starts_with('.') || part == "__MACOSX")
}

fn unopened(error: Diagnostic) -> Diagnostic {
    error.prefixed("the zip cannot be opened: ")
}

/// A further zip in it stays shut.
fn students_zip(name: &str, bytes: &[u8]) -> Result<Files> {
    let mut files = Files::new();
    let mut size = 0;
    zip::visit_files(bytes, &mut |file| {
        let is_read = Class::check_file(name, &file.path, 0).is_ok();
        if !is_read || is_hidden(&file.path) || path::has_ending(&file.path, "zip") {
            return Ok(());
        }
        size = file.size().saturating_add(size);
        if size > MAX_STUDENT_BYTES || files.len() == MAX_STUDENT_FILES {
            bail!(
                Limit::Files => None,
                "it is over the limit of {} files, or of {} MiB of text",
                grouped(MAX_STUDENT_FILES as u64),
                MAX_STUDENT_BYTES >> 20;
                "ask for the sources alone"
            );
        }
        let whole = format!("{name}/{}", file.path);
        match Intake::unpack(&whole, &file.bytes()?) {
            Ok(unpacked) => files.extend(unpacked),
            Err(error) => files.push((whole, Err(error))),
        }
        Ok(())
    })?;
    if files.is_empty() {
        bail!(None, "it holds no source, scenario or link"; "ask for the `.cu` file");
    }
    Ok(files)
}
