//! Every scenario under `tests/hardware` gives what its `expect` says, and estimates of time come
//! near to what was measured.

mod command;

use serde_json::{Value, json};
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

/// A kernel's name, and its figures as they were measured and as `profile` gives them.
fn profile_family(name: &str) -> Vec<(String, Value, Value)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/hardware/speed/{name}"));
    let read = |ending| std::fs::read_to_string(path.with_extension(ending)).unwrap();
    let family: Value = serde_json::from_str(&read("json")).unwrap();
    let mut kernels = Vec::new();
    for (kernel, launch) in family["kernels"].as_object().unwrap() {
        let scenario = json!({
            "version": 1, "source": read("cu"), "kernel": kernel, "args": family["args"],
            "grid": launch["grid"], "block": launch["block"],
        });
        let file = command::file("scenario.json", scenario.to_string());
        let said = command::warpscope(&["profile", &file, "--json"]);
        assert_eq!(said.status, 0, "{kernel}: {}", said.err);
        let report: Value = serde_json::from_str(&said.out).unwrap();
        let estimated = report["launches"][0].clone();
        kernels.push((kernel.clone(), launch["measured"].clone(), estimated));
    }
    kernels
}

/// `benches/accuracy.js` judges all the families. These are quick, and between them meet each
/// limit.
#[test]
fn speed() {
    let figure = |figures: &Value, key: &str| figures[key].as_f64().unwrap();
    let time = |figures: &Value| figure(figures, "nanoseconds");
    for family in [
        "chase",
        "copy",
        "histogram",
        "median",
        "records",
        "repeats",
        "transpose",
    ] {
        let kernels = profile_family(family);
        for (name, measured, estimated) in &kernels {
            let ratio = time(estimated) / time(measured);
            assert!((0.5..=2.0).contains(&ratio), "{family}/{name}: {ratio}");
            for key in [
                "load_sectors",
                "store_sectors",
                "shared_load_turns",
                "shared_store_turns",
            ] {
                let error = (figure(estimated, key) - figure(measured, key)).abs();
                assert!(
                    error <= 0.1 * figure(measured, key),
                    "{family}/{name}: {key}"
                );
            }
            for (other, slower, its_estimate) in &kernels {
                let is_apart = time(slower) >= 1.3 * time(measured);
                let is_right = time(its_estimate) > time(estimated);
                assert!(
                    is_right || !is_apart,
                    "{family}: {name} is faster than {other}"
                );
            }
        }
    }
}
