//! Reading a source file's headers from the disk. Nothing else in Warpscope follows an `#include` there.

use crate::cuda::preprocess;
use crate::diagnostic::{Diagnostic, ErrorKind, MAX_SOURCE_BYTES, Result, path};
use crate::scenario::{Scenario, decode_text};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Puts the headers that the source at `main` includes among its scenario's `files`.
pub fn add_to(scenario: &mut Scenario, main: &Path, include_dirs: &[PathBuf]) -> Result<()> {
    if !scenario.source().contains("include") && !scenario.source().contains("import") {
        return Ok(());
    }
    let beside = main.with_file_name(".");
    let home = beside.canonicalize().unwrap_or(beside);
    let normal = |folder: &Path| path::normal(&folder.to_string_lossy());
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
    let (sources, missing) =
        preprocess::with_headers(scenario.sources()?, &scenario.macros(), &mut read)?;
    if let Some(header) = missing {
        eprintln!("warning: `{header}` was not found, and is left out: name its folder with `-I`");
    }
    for file in &sources.files()[1..] {
        scenario.files.insert(file.path.clone(), file.text.clone());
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
    Ok(Some(decode_text(&bytes)))
}
