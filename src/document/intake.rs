//! From the bytes of files, folders, zips and notebooks to texts, within limits.

use super::{Files, notebook, zip};
use crate::diagnostic::{Diagnostic, Limit, Result, bail, path};
use crate::scenario::{is_source, text_of};
use crate::words::grouped;

const MAX_FILES: usize = 2000;
/// Of one file, and of all the texts together. More holds nothing that a link could.
const MAX_BYTES: usize = 32 << 20;

/// What has been read of one choice or one drop.
#[derive(Default)]
pub struct Intake {
    pub files: Files,
    bytes: usize,
}

impl Intake {
    /// A file by itself always is. Of those in a folder, only sources, scenarios, links and the
    /// parts of a lesson are.
    pub fn is_wanted(name: &str) -> bool {
        let Some((_, inside)) = name.split_once('/') else {
            return true;
        };
        !path::is_hidden(inside)
            && (is_source(name) || path::has_ending(name, "json txt md toml csv dat in"))
    }

    /// Comes before a file is read.
    pub fn check_size(bytes: f64) -> Result<()> {
        if bytes > MAX_BYTES as f64 {
            bail!(
                Limit::SourceSize => None,
                "the file is over the limit of {} MiB", MAX_BYTES >> 20;
                "choose a kernel or a scenario"
            );
        }
        Ok(())
    }

    /// A file that could not be read keeps its error, since it may not be needed.
    pub fn add(&mut self, name: &str, bytes: Result<Vec<u8>>) -> Result<()> {
        let files = match bytes.and_then(|bytes| Self::unpack(name, &bytes)) {
            Ok(files) => files,
            Err(error) if path::has_ending(name, "zip ipynb") => {
                return Err(error.prefixed(&format!("cannot open {name}: ")));
            }
            Err(error) => vec![(name.into(), Err(error))],
        };
        for (name, text) in files {
            self.push(name, text)?;
        }
        Ok(())
    }

    /// The file itself, or those in it: a zip or a notebook counts as a folder of its name.
    pub fn unpack(name: &str, bytes: &[u8]) -> Result<Files> {
        if path::has_ending(name, "zip") {
            return Self::unzip(name, bytes, MAX_BYTES, Self::is_wanted);
        }
        let text = text_of(bytes)?;
        if !notebook::is_notebook(name, &text) {
            return Ok(vec![(name.into(), Ok(text))]);
        }
        Self::check_size(bytes.len() as f64)?;
        let in_folder = |(inner, text)| (format!("{name}/{inner}"), Ok(text));
        Ok(notebook::files(&text)?.into_iter().map(in_folder).collect())
    }

    /// Refuses a choice with nothing to read in it.
    pub fn finish(self) -> Result<Files> {
        if self.files.is_empty() {
            bail!(
                None,
                "there is no source and no scenario in it";
                "Warpscope reads `.cu` files, their headers and `.json` files"
            );
        }
        Ok(self.files)
    }

    fn push(&mut self, name: String, text: Result<String>) -> Result<()> {
        if self.files.len() == MAX_FILES {
            bail!(
                Limit::Files => None,
                "there are more than the limit of {} files", grouped(MAX_FILES as u64);
                "choose only the folder with the program"
            );
        }
        self.bytes += text.as_ref().map_or(0, String::len);
        if self.bytes > MAX_BYTES {
            return Err(too_long(MAX_BYTES));
        }
        self.files.push((name, text));
        Ok(())
    }

    /// A further zip in it stays shut. `is_wanted` is asked of names that start with the zip's.
    pub(super) fn unzip(
        name: &str,
        bytes: &[u8],
        most_bytes: usize,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Files> {
        let mut intake = Self::default();
        let mut size = 0;
        zip::visit_files(bytes, &mut |file| {
            let whole = format!("{name}/{}", file.path);
            if !is_wanted(&whole) || path::has_ending(&whole, "zip") {
                return Ok(());
            }
            size = file.size().saturating_add(size);
            if size > most_bytes as u64 {
                return Err(too_long(most_bytes));
            }
            let unpacked = Self::unpack(&whole, &file.bytes()?);
            for (name, text) in unpacked.unwrap_or_else(|error| vec![(whole, Err(error))]) {
                intake.push(name, text)?;
            }
            Ok(())
        })?;
        Ok(intake.files)
    }
}

fn too_long(most_bytes: usize) -> Diagnostic {
    let megabytes = most_bytes >> 20;
    Diagnostic::new(format!(
        "the texts are over the limit of {megabytes} MiB together"
    ))
    .with_kind(Limit::SourceSize)
    .hint("choose only the folder with the program")
}
