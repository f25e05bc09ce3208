//! Programs of several files, on the command line.

mod command;
mod report;

use command::{Said, file, warpscope};
use report::report;
use serde_json::{Value, json};

const MAIN: &str = "#include \"lib/fill.cuh\"\n__global__ void k(int* out) { fill(out); }\n";
const FILL: &str =
    "#pragma once\n#include \"value.h\"\n__device__ void fill(int* to) { to[AT] = VALUE; }\n";

fn run(scenario: Value) -> Said {
    warpscope(&["run", &file("lab.json", scenario.to_string()), "--json"])
}

fn lab(value: &str) -> Value {
    let files = json!({"lib/fill.cuh": FILL, "inc/value.h": value});
    json!({"version": 1, "source": MAIN, "files": files, "include_dirs": ["inc"], "block": 1, "args": {"out": [0]}})
}

#[test]
fn headers_are_found_beside_their_includer_and_then_by_the_flag() {
    let main = file("src/main.cu", MAIN);
    file("src/lib/fill.cuh", FILL);
    let header = file("my headers/value.h", "#define VALUE 41\n#define AT 0");
    let folder = header.strip_suffix("value.h").unwrap();
    let out = |input: &str| {
        let said = warpscope(&[
            "run",
            input,
            "-I",
            folder,
            "--block=1",
            "--arg=out=[0]",
            "--json",
        ]);
        report(&said)["buffers"]["out"].clone()
    };
    assert_eq!(out(&main), json!([41]));
    let checked = warpscope(&["check", &main, &format!("-I{folder}")]);
    assert_eq!((checked.status, checked.err.as_str()), (0, ""));

    let link = warpscope(&["link", &main, "-I", folder]).out;
    let nearer = file("src/lib/value.h", "#define VALUE 42\n#define AT 0");
    let outs = [out(&main), out(link.trim())];
    std::fs::remove_file(nearer).unwrap();
    assert_eq!(outs, [json!([42]), json!([41])]);
}

#[test]
fn an_error_is_shown_in_its_header() {
    let main = file("main.cu", MAIN);
    let header = file(
        "lib/fill.cuh",
        "\n__device__ void fill(int* to) { too[0] = 1; }",
    );
    let said = warpscope(&["check", &main]);
    assert_eq!(said.status, 2);
    assert!(said.err.contains(&format!("{header}:2:33")), "{}", said.err);

    let said = run(lab("\n\n#if"));
    assert_eq!(said.status, 2);
    assert!(said.err.contains("inc/value.h:3:1"), "{}", said.err);
}

#[test]
fn findings_and_steps_name_their_file() {
    let mut scenario = lab("#define VALUE 1\n#define AT 5");
    let finding = &report(&run(scenario.clone()))["findings"][0];
    assert_eq!(finding["file"], "lib/fill.cuh");
    assert_eq!(finding["lines"], json!([3, 2]));
    assert_eq!(finding["files"], json!(["lib/fill.cuh", null]));

    let steps = warpscope(&["trace", &file("lab.json", scenario.to_string())]).out;
    assert!(steps.contains(",lib/fill.cuh:3,"), "{steps}");

    for (expected, status) in [("lib/fill.cuh", 0), ("inc/value.h", 1)] {
        scenario["expect"] =
            json!({"findings": [{"kind": "out_of_bounds", "line": 3, "file": expected}]});
        assert_eq!(run(scenario.clone()).status, status);
    }
}

#[test]
fn a_scenario_or_a_link_never_reads_a_header_from_the_disk() {
    let header = file("value.h", "#define hidden 41");
    let folder = header.strip_suffix("value.h").unwrap();
    for name in ["value.h", &header] {
        let source =
            format!("#include \"{name}\"\n__global__ void k(int* out) {{ *out = hidden; }}");
        file("beside.cu", &source);
        let mut scenario = json!({"version": 1, "include_dirs": ["."], "args": {"out": [0]}});
        let beside = file("beside.json", scenario.to_string());
        scenario["source"] = json!(source);
        let whole = file("whole.json", scenario.to_string());
        let link = warpscope(&["link", &whole]).out;
        for input in [&beside, &whole, link.trim()] {
            let said = warpscope(&["run", input, "-I", folder]);
            assert_eq!(said.status, 2);
            assert!(said.err.contains("`hidden` needs a value"), "{}", said.err);
        }
    }
}

#[test]
fn bad_files_are_refused() {
    let many = Value::from_iter((0..64).map(|number| (format!("{number}.h"), "")));
    for (files, says) in [
        (json!({"/a.h": ""}), "not a relative path"),
        (json!({"a.h": "", "./a.h": ""}), "are one file"),
        (json!({"a.h": 1}), "expected a string"),
        (many, "limit of 64 files"),
    ] {
        let said = run(json!({"version": 1, "source": "__global__ void k() {}", "files": files}));
        assert_eq!(said.status, 2);
        assert!(said.err.contains(says), "{}", said.err);
    }
}

#[test]
fn an_exercise_keeps_its_answers_header_and_lends_its_own() {
    let mut exercise = lab("#define VALUE 0\n#define AT 0");
    let answer = json!({"inc/value.h": "#define VALUE 4242\n#define AT 0"});
    exercise["exercise"] = json!({"cases": [{}], "reference": MAIN, "reference_files": answer});
    let exercise = file("exercise.json", exercise.to_string());
    let handout = warpscope(&["handout", &exercise]).out;
    assert!(
        handout.contains("VALUE 0") && !handout.contains("VALUE 4242"),
        "{handout}"
    );

    let right = json!({"version": 1, "source": MAIN, "files": answer});
    let right = file("ada.json", right.to_string());
    let table = warpscope(&["grade", &exercise, &right, &file("bob.cu", MAIN)]).out;
    assert!(
        table.contains("ada.json,passed") && table.contains("bob.cu,failed"),
        "{table}"
    );
}

#[test]
fn a_missing_header_is_named_even_if_the_kernel_compiles() {
    let main = file(
        "main.cu",
        "#include \"config.h\"\n__global__ void k(int* out) { *out = 1; }",
    );
    for command in ["check", "run"] {
        let said = warpscope(&[command, &main]);
        assert!(
            said.err.contains("`config.h` was not found"),
            "{}",
            said.err
        );
    }
}
