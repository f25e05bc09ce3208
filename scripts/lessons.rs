//! Cargo's build script. It lists the files of `public/lessons/` for `src/lessons/catalog.rs`.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};

const LESSONS: &str = "public/lessons";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={LESSONS}");
    let mut files = Vec::new();
    add_files(Path::new(LESSONS), &mut files)?;
    files.sort();
    let mut list = String::from("&[\n");
    for file in files {
        let path = file.to_string_lossy().replace('\\', "/");
        if let Some((folder, name)) = path[LESSONS.len() + 1..].split_once('/') {
            let text = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?})");
            writeln!(list, "({folder:?}, {name:?}, include_str!({text})),")?;
        }
    }
    let out = Path::new(&std::env::var("OUT_DIR")?).join("lessons.rs");
    Ok(std::fs::write(out, list + "]\n")?)
}

/// Leaves out what editors and file managers leave behind.
fn add_files(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        } else if entry.path().is_dir() {
            add_files(&entry.path(), files)?;
        } else {
            files.push(entry.path());
        }
    }
    Ok(())
}
