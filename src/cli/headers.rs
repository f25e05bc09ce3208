//! Reading a source file's headers from the disk. Nothing else in Warpscope follows an `#include` there.

use crate::cuda::preprocess;
use crate::diagnostic::{Diagnostic, ErrorKind, MAX_SOURCE_BYTES, Result, Sources, path};
use crate::scenario::{Scenario, text_of};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The real folder that a file is in.
fn folder_of(file: &Path) -> PathBuf {
    let beside = file.with_file_name(".");
    beside.canonicalize().unwrap_or(beside)
}

fn normal(folder: &Path) -> String {
    path::normal(&folder.to_string_lossy())
}

/// What a file is called among the `files` of the source at `main`.
pub fn path_beside(main: &Path, file: &Path) -> String {
    let whole = folder_of(file).join(file.file_name().unwrap_or_default());
    path::seen_from(&normal(&folder_of(main)), &normal(&whole))
}

/// Puts the headers that the source at `main` and its other units include among their `files`.
pub fn add_to(scenario: &mut Scenario, main: &Path, include_dirs: &[PathBuf]) -> Result<()> {
    let may_include = |text: &str| text.contains("include") || text.contains("import");
    if !scenario.texts().any(|(_, text)| may_include(text)) {
        return Ok(());
    }
    let home = folder_of(main);
    for written in include_dirs {
        match written.canonicalize() {
            Ok(folder) if is_built_in(&folder) => {}
            Ok(folder) if folder.is_dir() => {
                let seen = path::seen_from(&normal(&home), &normal(&folder));
                scenario
                    .include_dirs
                    .push(if seen.is_empty() { ".".into() } else { seen });
            }
            _ => eprintln!("warning: `-I {}` names no folder", written.display()),
        }
    }
    let mut read = |relative: &str| {
        let mut file = home.clone();
        for part in relative.split('/') {
            if part == ".." {
                file.pop();
            } else {
                file.push(part);
            }
        }
        read_header(&file).map_err(|error| {
            Diagnostic::new(format!("cannot read {}: {error}", file.display()))
                .with_kind(ErrorKind::Io)
        })
    };
    let mut missing = BTreeSet::new();
    for unit in scenario.units()? {
        let name = unit.path().unwrap_or(scenario.main_name());
        let text = scenario.text_of(unit).unwrap_or_default();
        let alone = Sources::new(name, text, &scenario.include_dirs)?;
        let (sources, absent) = preprocess::with_headers(alone, &scenario.macros(), &mut read)?;
        missing.extend(absent);
        for file in &sources.files()[1..] {
            if file.path != scenario.main_name() {
                scenario.files.insert(file.path.clone(), file.text.clone());
            }
        }
    }
    for header in missing {
        eprintln!("warning: `{header}` was not found, and is left out: name its folder with `-I`");
    }
    if scenario.files.is_empty() {
        scenario.include_dirs.clear();
    }
    Ok(())
}

/// A Makefile's flags name the folders of CUDA and of the system, whose headers Warpscope has its own of.
fn is_built_in(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).is_file();
    has("cuda_runtime.h") && has("crt/host_defines.h") || has("stdio.h") && has("features.h")
}

/// Nothing unless it is a plain file, since reading a pipe or a device may never end.
fn read_header(path: &Path) -> io::Result<Option<String>> {
    if !path.is_file() {
        return Ok(None);
    }
    // Enough to be over the limit, even as UTF-16.
    let most = 2 * MAX_SOURCE_BYTES as u64 + 4;
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    let text = text_of(&bytes).map_err(|error| io::Error::other(error.message))?;
    Ok(Some(text))
}
