//! `warpscope analyze` and `warpscope survey`.

use serde_json::{Value, json};
use std::path::Path;
use std::process::{Command, Output};

fn warpscope(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_warpscope"))
        .args(arguments)
        .output()
        .unwrap()
}

fn analyze(name: &str, source: &str) -> (Output, Value) {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("analyze-{name}.cu"));
    std::fs::write(&file, source).unwrap();
    let said = warpscope(&["analyze", file.to_str().unwrap(), "--json"]);
    let report = serde_json::from_slice(&said.stdout).unwrap_or_default();
    (said, report)
}

#[test]
fn each_declaration_is_listed_once_over_all_kernels() {
    let (said, report) = analyze(
        "two",
        "__device__ int twice(int x) { return 2 * x; }
         __global__ void first(int* a) {
           for (int i = 0; i < threadIdx.x; i++) a[threadIdx.x] += twice(i);
           int i = threadIdx.x;
         }
         __global__ void second() { int y = twice(3); }",
    );
    let variable = |name: &str, line: u32, convergent: bool, lifetime: bool| json!({"name": name, "line": line, "convergent": convergent, "lifetime": lifetime});
    let expected = [
        variable("x", 1, false, true),
        variable("a", 2, true, true),
        variable("i", 3, false, true),
        variable("i", 4, false, false),
        variable("y", 6, true, true),
    ];
    assert_eq!(
        (said.status.code(), &report["variables"]),
        (Some(0), &json!(expected))
    );
    let all_scalar = json!({"instructions": 3, "convergent": 3, "lifetime": 3});
    assert_eq!(
        (
            &report["kernels"][1]["written"],
            &report["kernels"][1]["executed"]
        ),
        (&all_scalar, &all_scalar)
    );
}

#[test]
fn a_kernel_that_never_ends_is_analysed_all_the_same() {
    let (said, report) = analyze(
        "endless",
        "__global__ void k() { int n = 0; while (true) n++; }",
    );
    assert_eq!(
        (said.status.code(), &report["kernels"][0]["run_was_cut"]),
        (Some(0), &json!(true))
    );
    assert_eq!(report["variables"][0]["convergent"], true);
}

#[test]
fn a_kernel_that_does_not_compile_is_reported_and_blocks_no_other() {
    let broken = "__global__ void broken() { int x = y; }\n";
    let (alone, _) = analyze("broken", broken);
    let (beside, report) = analyze(
        "beside",
        &format!("{broken}__global__ void fine(int n) {{}}"),
    );
    for said in [&alone, &beside] {
        assert!(String::from_utf8_lossy(&said.stderr).contains("`y` is not declared"));
    }
    assert_eq!(
        (alone.status.code(), beside.status.code()),
        (Some(2), Some(0))
    );
    assert_eq!(report["variables"][0]["name"], "n");
}

#[test]
fn too_many_variables_and_branches_are_refused() {
    let body: String = (0..9000)
        .map(|n| format!("int v{n} = n; if (n) n++; else n--;\n"))
        .collect();
    let (said, _) = analyze("huge", &format!("__global__ void k(int n) {{ {body} }}"));
    assert_eq!(said.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&said.stderr).contains("limit of 100,000,000 steps"));
}

#[test]
fn a_scenario_with_a_study_is_drawn_as_that() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("study.json");
    std::fs::write(
        &file,
        warpscope(&["lesson", "compaction", "--set", "condition=tx % 2"]).stdout,
    )
    .unwrap();
    let svg = String::from_utf8(warpscope(&["figure", file.to_str().unwrap()]).stdout).unwrap();
    assert!(
        svg.contains("8 passes plain, 8 compacted, 4 as micro-kernels.")
            && svg.contains("Micro-kernels")
    );
}

#[test]
fn the_survey_stands_beside_the_published_figures() {
    let table = String::from_utf8(warpscope(&["survey"]).stdout).unwrap();
    let row = |name: &str| -> Vec<&str> {
        let line = table
            .lines()
            .find(|line| line.starts_with(&format!("| {name}")))
            .unwrap();
        line.split('|')
            .map(str::trim)
            .skip(2)
            .filter(|cell| !cell.is_empty())
            .collect()
    };
    // Of its 7 instructions only the exit is scalar, and its branch leaves 48 of 256 slots idle.
    assert_eq!(row("branch-cost")[..3], ["81%", "14%", "14%"]);
    assert_eq!(
        (row("mean of").len(), row("Lucas")),
        (6, vec!["26.5%", "1.22"])
    );
}
