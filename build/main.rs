//! Turns the lessons' text and the pictures' styles into Rust values.

mod lessons;
mod style;

use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/lessons");
    println!("cargo::rerun-if-changed=style");
    let output = PathBuf::from(std::env::var("OUT_DIR")?);
    lessons::compile_folders(Path::new("src/lessons"), &output)?;
    style::compile(Path::new("style"), &output.join("style.rs"))
}
