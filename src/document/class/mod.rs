//! The files that a class has handed in: loose, in folders, or in a learning platform's zip.

mod answers;
mod platforms;
mod students;

use super::{Files, Intake, zip};
use crate::diagnostic::{Diagnostic, Limit, Result, bail, path};
use crate::scenario::is_source;
use crate::words::grouped;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const MAX_FILES: usize = 100_000;
const MAX_TEXT_BYTES: u64 = 32 << 20;
/// Of one zip, and of all the texts together.
const MAX_BYTES: u64 = 512 << 20;
/// Of what is in a zip within a zip, which is one student's.
const MAX_STUDENT_BYTES: usize = 8 << 20;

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
        if self.pack.is_empty() {
            self.path.clone()
        } else {
            format!("{}/{}", self.pack, self.path)
        }
    }

    fn is_folder(&self) -> bool {
        is_folder(&self.path)
    }
}

/// An empty path is that of the pack itself.
fn is_folder(path: &str) -> bool {
    path.is_empty() || path.ends_with('/')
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
        if is_folder(path) {
            return Err(Diagnostic::new("the folder is empty"));
        }
        let is_zip = path::has_ending(path, "zip");
        let is_text =
            is_source(path) || path::has_ending(path, "json txt md htm html eml url webloc ipynb");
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

    /// Takes folders too, with a `/` after their paths. Fails only if the class as a whole is past
    /// a limit.
    pub fn add(&mut self, pack: &str, path: &str, bytes: Result<Vec<u8>>) -> Result<()> {
        if !pack.is_empty() && path::is_hidden(path) {
            return Ok(());
        }
        let is_zip = path::has_ending(path, "zip");
        let unpacked = match bytes {
            Ok(bytes) if is_zip && pack.is_empty() => return self.add_zip(path, &bytes),
            Ok(bytes) if is_zip => students_zip(path, &bytes),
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

    /// Once all is added. Of the folders, only the empty ones are kept.
    pub fn finish(mut self) -> Self {
        let names = BTreeSet::from_iter(self.files.iter().map(HandedIn::name));
        let is_filled = |folder: String| {
            let next = names.range(folder.clone()..).nth(1);
            next.is_some_and(|next| next.starts_with(&folder))
        };
        self.files
            .retain(|file| !file.is_folder() || !is_filled(file.name()));
        self
    }

    /// A zip or a folder takes the place of an earlier one of its name. So does a file, unless
    /// several students have one of that name.
    pub fn add_later(&mut self, later: Class) {
        let packs = BTreeSet::from_iter(later.files.iter().map(|file| &file.pack));
        self.files
            .retain(|file| file.pack.is_empty() || !packs.contains(&file.pack));
        let mut namesakes: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, file) in self.files.iter().enumerate() {
            namesakes.entry(file.path.clone()).or_default().push(index);
        }
        for file in later.files {
            let earlier = match namesakes.get(&file.path).map(Vec::as_slice) {
                Some(all) if file.pack.is_empty() => {
                    let is_meant = |&&it: &&usize| all.len() == 1 || self.files[it].pack.is_empty();
                    all.iter().find(is_meant)
                }
                _ => None,
            };
            match earlier {
                Some(&index) => self.files[index].text = file.text,
                None => self.files.push(file),
            }
        }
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

fn unopened(error: Diagnostic) -> Diagnostic {
    error.prefixed("the zip cannot be opened: ")
}

fn students_zip(name: &str, bytes: &[u8]) -> Result<Files> {
    let is_wanted = |path: &str| !path::is_hidden(path) && Class::check_file(name, path, 0).is_ok();
    let files = Intake::unzip(name, bytes, MAX_STUDENT_BYTES, is_wanted).map_err(unopened)?;
    if files.is_empty() {
        bail!(None, "the zip holds no source, scenario or link"; "ask for the `.cu` file");
    }
    Ok(files)
}
