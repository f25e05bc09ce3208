//! From the bytes of chosen files, folders and zips to texts, within limits.

use super::{Files, zip};
use crate::diagnostic::{Diagnostic, Limit, Result, bail, path};
use crate::scenario::{decode_text, is_source};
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
            && (is_source(name) || path::has_ending(name, "json txt md toml csv"))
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

    /// A zip counts as a folder of its name. Any other file that could not be read keeps its error,
    /// since in grading that is one student's result.
    pub fn add(&mut self, name: &str, bytes: Result<Vec<u8>>) -> Result<()> {
        if !path::has_ending(name, "zip") {
            return self.add_text(name.into(), bytes);
        }
        bytes
            .and_then(|bytes| self.add_zip(name, &bytes))
            .map_err(|error| error.prefixed(&format!("cannot open {name}: ")))
    }

    pub fn finish(self) -> Result<Files> {
        if self.files.is_empty() {
            bail!(None, "there is no source and no scenario in it"; "Warpscope reads `.cu` files, their headers and `.json` files");
        }
        Ok(self.files)
    }

    fn add_text(&mut self, name: String, bytes: Result<Vec<u8>>) -> Result<()> {
        if self.files.len() == MAX_FILES {
            bail!(
                Limit::Files => None,
                "there are more than the limit of {} files", grouped(MAX_FILES as u64);
                "choose only the folder with the program"
            );
        }
        self.bytes += bytes.as_ref().map_or(0, Vec::len);
        if self.bytes > MAX_BYTES {
            return Err(too_long());
        }
        self.files.push((name, bytes.map(|it| decode_text(&it))));
        Ok(())
    }

    fn add_zip(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        zip::visit_files(bytes, &mut |file| {
            let whole = format!("{name}/{}", file.path);
            if !Self::is_wanted(&whole) {
                return Ok(());
            }
            if file.size() > (MAX_BYTES - self.bytes) as u64 {
                return Err(too_long());
            }
            self.add_text(whole, Ok(file.bytes()?))
        })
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
