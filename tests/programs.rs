//! Whole programs. One prints what the `.out` beside it has or, if its first line is a comment such
//! as `// race: …`, gives that one finding. A folder is one program, whose first file is `main.cu`.
//! One that prints the errors of its own mistakes has the kinds of its findings in a `.findings`.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort_by_key(|path| (!path.ends_with("main.cu"), path.clone()));
    paths
}

fn check(program: &Path) -> Result<(), String> {
    let files = if program.is_dir() {
        entries(program)
    } else {
        vec![program.into()]
    };
    let output = Command::new(env!("CARGO_BIN_EXE_warpscope"))
        .args(["exec", "--json"])
        .args(&files)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    let report: Value = serde_json::from_slice(&output.stdout).map_err(|_| said.clone())?;
    let findings = report["findings"].as_array().unwrap().iter();
    let kinds = Vec::from_iter(findings.map(|finding| finding["kind"].as_str().unwrap()));
    let Ok(expected) = std::fs::read_to_string(program.with_extension("out")) else {
        let source = std::fs::read_to_string(&files[0]).unwrap();
        let kind = source.trim_start_matches("// ").split(':').next().unwrap();
        if kinds != [kind] || output.status.code() != Some(1) {
            return Err(format!("`{kind}` is expected, not {kinds:?}\n{said}"));
        }
        return Ok(());
    };
    if let Ok(listed) = std::fs::read_to_string(program.with_extension("findings")) {
        if !listed.lines().eq(kinds.iter().copied()) {
            return Err(format!("its findings are {kinds:?}\n{said}"));
        }
    } else if !output.status.success() {
        return Err(format!("it ends with {}\n{said}", report["exit_code"]));
    }
    let printed = report["printed"].as_str().unwrap();
    if printed != expected {
        let mut pairs = printed.lines().zip(expected.lines());
        let first = pairs.find(|pair| pair.0 != pair.1);
        return Err(format!("the first lines to differ are {first:?}"));
    }
    Ok(())
}

fn check_folder(name: &str, at_least: usize) {
    let mut programs = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    programs.retain(|path| path.is_dir() || path.extension().is_some_and(|it| it == "cu"));
    assert!(programs.len() >= at_least, "too few programs in {name}");
    let mut failures = String::new();
    for program in programs {
        if let Err(failure) = check(&program) {
            failures += &format!("\n{}: {failure}\n", program.display());
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn the_language_and_its_libraries() {
    check_folder("tests/programs", 17);
}

#[test]
fn programs_print_what_a_gpu_printed() {
    check_folder("tests/hardware/programs", 16);
}

#[test]
fn each_mistake_gives_its_one_finding() {
    check_folder("tests/hardware/mistakes", 11);
}
