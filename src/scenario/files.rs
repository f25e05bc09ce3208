//! A scenario's main source and its further files, taken together.

use super::Scenario;
use crate::cuda::has_main;
use crate::cuda::preprocess::included_names;
use crate::diagnostic::{FileName, MAX_SOURCE_BYTES, Result, Sources, USUAL_MAIN_NAME, bail, path};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub fn is_header(name: &str) -> bool {
    path::has_ending(name, "h cuh hh hpp hxx inl inc tpp tcc def")
}

/// Whether a compiler takes it as a translation unit.
pub fn is_unit(name: &str) -> bool {
    path::has_ending(name, "cu c cc cpp cxx")
}

pub fn is_source(name: &str) -> bool {
    is_header(name) || is_unit(name)
}

/// All of a scenario that is a program's text, and so is a student's own in an exercise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Code {
    pub source: String,
    pub source_name: Option<String>,
    pub files: BTreeMap<String, String>,
    pub include_dirs: Vec<String>,
}

impl Code {
    pub fn lone(source: &str) -> Self {
        Self {
            source: source.into(),
            ..Self::default()
        }
    }

    /// The main source comes first.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.source).chain(self.files.values())
    }

    pub fn sources(&self) -> Result<Sources> {
        Scenario::default().with_files(self.clone()).sources()
    }

    /// Whether the main file has a `main`, or another that a compiler would take.
    pub fn has_main(&self) -> bool {
        let is_in = |(name, text): (&String, &String)| is_unit(name) && has_main(text);
        has_main(&self.source) || self.files.iter().any(is_in)
    }

    /// With the files and the folders of `given` that it lacks.
    pub fn completed_by(mut self, given: &Code) -> Self {
        for (path, text) in &given.files {
            self.files
                .entry(path.clone())
                .or_insert_with(|| text.clone());
        }
        for folder in &given.include_dirs {
            if !self.include_dirs.contains(folder) {
                self.include_dirs.push(folder.clone());
            }
        }
        self.source_name = self.source_name.or(given.source_name.clone());
        self
    }
}

impl Scenario {
    /// It is run from its `main`, if it has one.
    pub fn of_code(code: Code) -> Self {
        let scenario = Self {
            main: code.has_main(),
            ..Self::default()
        };
        scenario.with_files(code)
    }

    /// A program's warps have 32 lanes.
    pub fn set_main(&mut self, runs_main: bool) {
        self.main = runs_main;
        self.warp_size.take_if(|_| runs_main);
    }

    pub fn code(&self) -> Code {
        Code {
            source: self.source().into(),
            source_name: self.source_name.clone(),
            files: self.files.clone(),
            include_dirs: self.include_dirs.clone(),
        }
    }

    pub fn with_files(self, code: Code) -> Self {
        Self {
            source: Some(code.source),
            source_name: code.source_name,
            files: code.files,
            include_dirs: code.include_dirs,
            ..self
        }
    }

    pub fn main_name(&self) -> &str {
        self.source_name.as_deref().unwrap_or(USUAL_MAIN_NAME)
    }

    /// In the order of their offsets.
    pub fn texts(&self) -> impl Iterator<Item = (FileName, &str)> {
        let others = self.files.iter();
        std::iter::once((FileName::MAIN, self.source()))
            .chain(others.map(|(path, text)| (FileName::new(path), text.as_str())))
    }

    /// The main file's comes first.
    pub fn paths(&self) -> Vec<(FileName, String)> {
        let path = |file: FileName| file.path().unwrap_or(self.main_name()).into();
        self.texts().map(|(file, _)| (file, path(file))).collect()
    }

    pub fn text_of(&self, file: FileName) -> Option<&str> {
        match file.path() {
            Some(path) => self.files.get(path).map(String::as_str),
            None => Some(self.source()),
        }
    }

    pub fn set_text(&mut self, file: FileName, text: String) {
        match file.path() {
            Some(path) => _ = self.files.insert(path.into(), text),
            None => self.source = Some(text),
        }
    }

    /// Whether nothing is written in any of its files.
    pub fn is_blank(&self) -> bool {
        self.texts().all(|(_, text)| text.trim().is_empty())
    }

    /// What the spans of its errors and of its program point into. Fails past the limits.
    pub fn sources(&self) -> Result<Sources> {
        let mut sources = Sources::new(self.main_name(), self.source(), &self.include_dirs)?;
        // Data has a limit of its own, so it keeps only its name where all would not fit.
        let bytes: usize = self.texts().map(|(_, text)| text.len()).sum();
        let included = (bytes > MAX_SOURCE_BYTES).then(|| self.included_names());
        for (path, text) in &self.files {
            let is_left_out = included
                .as_ref()
                .is_some_and(|names| !is_source(path) && !names.contains(path::last_part(path)));
            sources.add(path, if is_left_out { "" } else { text })?;
        }
        self.check_data_size()?;
        Ok(sources)
    }

    /// The last parts of what its sources include, under any condition.
    fn included_names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for (file, text) in self.texts() {
            if file.path().is_none_or(is_source) {
                for name in included_names(text) {
                    names.insert(path::last_part(&name.path).into());
                }
            }
        }
        names
    }

    /// The translation units, of which the main file is the first. Without the key `units`, they
    /// are all `.cu`, `.cpp` and `.c` files that no file includes, but for other programs.
    pub fn units(&self) -> Result<Vec<FileName>> {
        let mut units = vec![FileName::MAIN];
        let Some(named) = &self.units else {
            let included = self.included_names();
            let has_own_main = has_main(self.source());
            for (name, text) in &self.files {
                let is_loose = is_unit(name) && !included.contains(path::last_part(name));
                if is_loose && !(has_own_main && has_main(text)) {
                    units.push(FileName::new(name));
                }
            }
            return Ok(units);
        };
        for name in named {
            if !self.files.contains_key(name) {
                bail!(
                    None,
                    "`units` names `{name}`, which is not among `files`";
                    "list only the files that are compiled beside `source`"
                );
            }
            if !units.contains(&FileName::new(name)) {
                units.push(FileName::new(name));
            }
        }
        Ok(units)
    }
}
