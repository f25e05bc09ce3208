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
    files: Files,
    bytes: usize,
}

impl Intake {
    /// A file by itself always is. Of those in a folder, only sources, scenarios, links and the
    /// parts of a lesson are.
    pub fn is_wanted(name: &str) -> bool {
        let is_hidden = |part: &str| part.starts_with('.') || part == "__MACOSX";
        let Some((_, inside)) = name.split_once('/') else {
            return true;
        };
        !inside.split('/').any(is_hidden)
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
            return Self::unzip(name, bytes);
        }
        let text = text_of(bytes)?;
        if !notebook::is_notebook(name, &text) {
            return Ok(vec![(name.into(), Ok(text))]);
        }
        Self::check_size(bytes.len() as f64)?;
        let in_folder = |(inner, text)| (format!("{name}/{inner}"), Ok(text));
        Ok(notebook::files(&text)?.into_iter().map(in_folder).collect())
    }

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
            return Err(too_long());
        }
        self.files.push((name, text));
        Ok(())
    }

    fn unzip(name: &str, bytes: &[u8]) -> Result<Files> {
        let mut intake = Self::default();
        let mut size = 0;
        zip::visit_files(bytes, &mut |file| {
            let whole = format!("{name}/{}", file.path);
            if !Self::is_wanted(&whole) {
                return Ok(());
            }
            size = file.size().saturating_add(size);
            if size > MAX_BYTES as u64 {
                return Err(too_long());
            }
            intake.push(whole, text_of(&file.bytes()?))
        })?;
        Ok(intake.files)
    }
}

fn too_long() -> Diagnostic {
    let megabytes = MAX_BYTES >> 20;
    Diagnostic::new(format!(
        "the texts are over the limit of {megabytes} MiB together"
    ))
    .with_kind(Limit::SourceSize)
    .hint("choose only the folder with the program")
}
