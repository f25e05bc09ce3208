//! Every scenario under `tests/hardware` gives what its `expect` says.

use std::path::Path;
use std::process::Command;

fn check_folder(name: &str, at_least: usize) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/hardware")
        .join(name);
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let scenarios: Vec<_> = files
        .filter(|path| path.extension().unwrap() == "json")
        .collect();
    assert!(
        scenarios.len() >= at_least,
        "only {} scenarios in {name}",
        scenarios.len()
    );
    let mut failures = String::new();
    for scenario in scenarios {
        let output = Command::new(env!("CARGO_BIN_EXE_warpscope"))
            .arg("run")
            .arg(&scenario)
            .output()
            .unwrap();
        let said =
            String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
        if !output.status.success() || said.lines().last() != Some("as expected") {
            let ending: Vec<&str> = said.lines().rev().take(8).collect();
            failures += &format!("\n{}:\n{}", scenario.display(), ending.join("\n"));
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn core() {
    check_folder("core", 36);
}

#[test]
fn masks() {
    check_folder("masks", 30);
}

#[test]
fn cpp() {
    check_folder("cpp", 6);
}

#[test]
fn faults() {
    check_folder("faults", 15);
}

#[test]
fn independent() {
    check_folder("independent", 36);
}

#[test]
fn language() {
    check_folder("language", 70);
}

#[test]
fn rules() {
    check_folder("rules", 90);
}
