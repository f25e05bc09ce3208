//! The program in several files: those of a folder, a zip or a notebook, or some that were chosen.

use super::Files;
use super::files::{placed, stem, texts_of};
use super::program::{self, Loose};
use crate::cuda::has_main;
use crate::diagnostic::{Diagnostic, MAX_FILES, MAX_SOURCE_BYTES, Result, bail, path};
use crate::scenario::{Code, Scenario, is_unit};
use crate::words::{code_list, count};

pub struct Program {
    pub code: Code,
    /// One that is named like the main file, with the code in it.
    pub scenario: Option<Scenario>,
    /// The other sources that have a `main`.
    pub other_mains: Vec<String>,
    /// How many sources did not fit the limits.
    left_out: usize,
}

impl Program {
    /// The main file is the likeliest, unless the end of its path is `wanted`.
    pub fn of(files: &Files, wanted: Option<&str>) -> Result<Self> {
        let mut files = texts_of(files)?;
        let is_of_folder = program::has_folder(&files);
        path::drop_shared_folders(files.iter_mut().map(|file| &mut file.path));
        let scenario_of = |source: &str| {
            let is_it =
                |it: &&Loose| path::has_ending(&it.path, "json") && stem(&it.path) == stem(source);
            files.iter().find(is_it)
        };
        let main = match wanted {
            Some(wanted) => named(&files, wanted)?,
            None => program::main_among(&files, |source| scenario_of(source).is_some())
                .ok_or_else(no_source)?,
        };
        let scenario = scenario_of(&files[main].path).map(|Loose { path, text }| {
            Scenario::from_json(text).map_err(|error| placed(error, path, text))
        });
        let scenario = scenario.transpose()?.map(|(scenario, _)| scenario);
        let main = files.remove(main);
        let others = files
            .iter()
            .filter(|it| is_unit(&it.path) && has_main(&it.text));
        let mut other_mains = Vec::from_iter(others.map(|file| file.path.clone()));
        other_mains.retain(|_| has_main(&main.text));
        let mut code = Code {
            source_name: Some(main.path),
            ..Code::lone(&main.text)
        };
        let left_out = program::gather(&mut code, &mut files);
        if scenario.as_ref().map_or(code.has_main(), |it| it.main) {
            program::add_data(&mut code, files, is_of_folder);
        }
        code.sources()?;
        let with_code = |scenario: Scenario| {
            let code = code.clone().completed_by(&scenario.code());
            scenario.with_files(code)
        };
        Ok(Self {
            scenario: scenario.map(with_code),
            code,
            other_mains,
            left_out,
        })
    }

    pub fn note_on_left_out(&self) -> Option<Diagnostic> {
        note_on_left_out(self.left_out)
    }
}

fn named(files: &[Loose], wanted: &str) -> Result<usize> {
    let is_it = |file: &Loose| format!("/{wanted}").ends_with(&format!("/{}", file.path));
    let Some(index) = files.iter().position(is_it) else {
        let paths = files.iter().map(|file| file.path.as_str());
        let units = code_list(paths.filter(|path| is_unit(path)), "and");
        bail!(None, "it holds no `{wanted}`"; "its sources are {units}");
    };
    Ok(index)
}

fn no_source() -> Diagnostic {
    Diagnostic::new("none of these files is a kernel's source")
        .hint("open a `.cu` file with its headers")
}

pub fn note_on_left_out(sources: usize) -> Option<Diagnostic> {
    let left_out = count(sources as u64, "source");
    let message = format!("left out {left_out} that the main file does not include");
    let hint = format!(
        "a program has at most {MAX_FILES} files, each with a name of its own, and {} MiB of text",
        MAX_SOURCE_BYTES >> 20
    );
    (sources > 0).then(|| Diagnostic::new(message).hint(hint))
}
