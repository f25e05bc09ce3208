//! The command, as the contract describes it.

mod command;
mod report;

use command::{Said, file, warpscope};
use report::report;
use serde_json::{Value, json};

fn run(scenario: Value) -> Said {
    warpscope(&[
        "run",
        &file("scenario.json", scenario.to_string()),
        "--json",
    ])
}

const DOUBLE: &str =
    "__global__ void twice(float* x, int n) {\n  if (threadIdx.x < n) x[threadIdx.x] *= 2;\n}\n";

fn doubling(more: Value) -> Value {
    let mut scenario =
        json!({"version": 1, "source": DOUBLE, "args": {"x": [0.1, "inf", "nan"], "n": 3}});
    scenario
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    scenario
}

#[test]
fn the_report_is_the_contracts() {
    let said = warpscope(&[
        "run",
        "tests/hardware/core/do_work.json",
        "--json",
        "--warp-size",
        "8",
        "--cost",
        "work",
    ]);
    let report = report(&said);
    assert_eq!(
        (
            said.status,
            &report["buffers"],
            &report["printed"],
            &report["findings"]
        ),
        (
            0,
            &json!({"done": [1, 2, 3, 4, 5, 6, 7, 8]}),
            &json!(""),
            &json!([])
        )
    );
    assert_eq!(
        ["cycles", "active_slots", "idle_slots"].map(|key| report["metrics"][key].clone()),
        [3, 12, 12]
    );
}

#[test]
fn floats_are_written_shortest_and_by_name() {
    assert_eq!(
        report(&run(doubling(json!({}))))["buffers"]["x"],
        json!([0.2, "inf", "nan"])
    );
}

#[test]
fn expect_decides_the_exit_status() {
    let expecting = |first: f64, tolerance: Value| {
        run(doubling(
            json!({"expect": {"buffers": {"x": [first, "inf", "nan"]}}, "tolerance": tolerance}),
        ))
    };
    assert_eq!(expecting(0.2, Value::Null).status, 0);
    assert_eq!(expecting(0.2001, json!(0.001)).status, 0);
    let missed = expecting(0.2001, Value::Null);
    assert_eq!(
        (missed.status, missed.err.trim()),
        (1, "not as expected: `x[0]` is 0.2, but 0.2001 is expected")
    );
    assert_eq!(run(doubling(json!({"expect": {"printed": "x"}}))).status, 1);
}

#[test]
fn a_printed_lines_end_is_shown_only_where_it_differs() {
    for (expected, shown) in [
        ("b\n", r#"is "a", but "b" is"#),
        ("a", r#"is "a\n", but "a" is"#),
    ] {
        let source = r#"__global__ void k() { printf("a\n"); }"#;
        let expect = json!({"printed": expected});
        let said = run(json!({"version": 1, "source": source, "block": 1, "expect": expect}));
        assert!(said.err.contains(shown), "{}", said.err);
    }
}

#[test]
fn a_finding_fails_the_run_unless_it_is_expected() {
    let overrun = |expect: Value| {
        run(doubling(
            json!({"args": {"x": [1], "n": 3}, "expect": expect}),
        ))
    };
    let finding = report(&overrun(Value::Null))["findings"][0].clone();
    assert_eq!(
        (&finding["kind"], &finding["lines"]),
        (&json!("out_of_bounds"), &json!([2]))
    );
    assert!(
        finding["message"]
            .as_str()
            .unwrap()
            .starts_with("lane 1 reads `x[1]`, but `x` has 1 element; likewise lane 2")
    );
    let on_line = |line| json!({"findings": [{"kind": "out_of_bounds", "line": line}]});
    assert_eq!(
        [Value::Null, json!({}), on_line(1), on_line(2)].map(|expect| overrun(expect).status),
        [1, 1, 1, 0]
    );
}

#[test]
fn bad_scenarios_exit_with_2_and_say_why() {
    for (change, reason) in [
        (json!({"version": 2}), "version 2"),
        (json!({"version": null}), "`version` is null"),
        (json!({"block": 1025}), "over the limit of 1,024"),
        (json!({"block": [0, 1, 1]}), "no threads"),
        (json!({"block": "big"}), "one whole number"),
        (
            json!({"grid": [65536, 65536, 65536]}),
            "over the limit of 4,194,304",
        ),
        (json!({"shared_bytes": 49153}), "48 KiB"),
        (json!({"warp_size": 12}), "4, 8, 16 or 32"),
        (json!({"step_limit": 1_000_000_001}), "1,000,000,000"),
        (json!({"cost": "time"}), "`instructions` or `work`"),
        (json!({"kernel": "twise"}), "did you mean `twice`"),
        (json!({"args": {"x": [1]}}), "`n` has no argument"),
        (
            json!({"args": {"x": [1], "n": 1, "m": 2}}),
            "no parameter `m`",
        ),
        (json!({"args": {"x": 4, "n": 1}}), "is not a buffer"),
        (json!({"args": {"x": [1, "two"], "n": 1}}), "at index 1"),
        (json!({"args": {"x": [1], "n": 1.5}}), "not a whole number"),
        (
            json!({"args": {"x": {"length": 16_777_217}, "n": 1}}),
            "64 MiB",
        ),
        (json!({"expect": {"buffer": {}}}), "unknown field `buffer`"),
        (json!({"expect": {"buffers": {"y": []}}}), "has no buffer"),
        (json!({"source": " ".repeat((2 << 20) + 1)}), "2 MiB"),
    ] {
        let said = run(doubling(change));
        assert!(
            said.status == 2 && said.err.contains(reason) && said.out.is_empty(),
            "{reason}: {}",
            said.err
        );
    }
}

#[test]
fn broken_json_is_shown_at_its_place() {
    let said = warpscope(&[
        "run",
        &file("broken.json", "{\"version\": 1,\n \"grid\": [1, 2,]}"),
    ]);
    assert!(
        said.status == 2
            && said.err.contains("broken.json:2:16")
            && said.err.contains("trailing comma"),
        "{}",
        said.err
    );
}

#[test]
fn launches_run_in_order_on_the_same_buffers() {
    let source = format!(
        "{DOUBLE}__global__ void add(const float* from, float* to) {{ atomicAdd(to, from[threadIdx.x]); }}"
    );
    let launches = json!([{"kernel": "twice"}, {"kernel": "twice"}, {"kernel": "add", "block": 3, "args": {"from": {"buffer": "x"}, "to": [0]}}]);
    let said = run(doubling(
        json!({"source": source, "args": {"x": [1, 2, 3], "n": 3}, "launches": launches}),
    ));
    assert_eq!(
        report(&said)["buffers"],
        json!({"x": [4.0, 8.0, 12.0], "to": [24.0]})
    );
}

#[test]
fn a_bare_kernel_gets_a_launch_that_flags_override() {
    let kernel = file("twice.cu", DOUBLE);
    let guessed = warpscope(&["run", &kernel]);
    assert!(
        guessed.status == 0
            && guessed.out.contains("guessed n = 32")
            && guessed.out.contains("on this input"),
        "{}",
        guessed.out
    );
    let given = warpscope(&[
        "run", &kernel, "--json", "--arg", "x=1,2,3", "--arg", "n=3", "--block", "2",
    ]);
    assert_eq!(report(&given)["buffers"]["x"], json!([2.0, 4.0, 3.0]));
}

#[test]
fn files_are_read_as_other_systems_save_them() {
    let text = format!("\u{feff}// é\r\n{}", DOUBLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().skip(1).map(|letter| letter as u8).collect();
    for bytes in [
        text.replace("\r\n", "\r").into_bytes(),
        text.into_bytes(),
        utf16,
        latin1,
    ] {
        assert_eq!(
            warpscope(&["check", &file("saved.cu", bytes)]).out,
            "twice: ok\n"
        );
    }
}

#[test]
fn check_compiles_every_kernel() {
    let said = warpscope(&[
        "check",
        &file(
            "two.cu",
            format!("{DOUBLE}__global__ void bad() {{ oops = 1; }}"),
        ),
    ]);
    assert!(
        said.status == 2 && said.out == "twice: ok\n" && said.err.contains("two.cu:4:25"),
        "{}",
        said.err
    );
}

#[test]
fn a_link_runs_as_its_file_does() {
    let scenario = "tests/hardware/core/warp_scan.json";
    let link = warpscope(&["link", scenario, "--base", "https://example.org/gpu/"]).out;
    assert!(
        link.starts_with("https://example.org/gpu/#v1.")
            && warpscope(&["link", scenario]).out.starts_with("#v1.")
    );
    assert_eq!(
        report(&warpscope(&["run", link.trim(), "--json"])),
        report(&warpscope(&["run", scenario, "--json"]))
    );
    let cut = warpscope(&["run", &link[..link.len() - 9]]);
    assert!(cut.status == 2 && cut.err.contains("damaged"));
}

#[test]
fn lessons_are_listed_and_printed_as_scenarios() {
    let listed = warpscope(&["lesson"]).out;
    let ids: Vec<&str> = listed
        .lines()
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    assert_eq!(
        ids[..9],
        [
            "start",
            "branch-cost",
            "simt",
            "lockstep",
            "stack",
            "loops",
            "ballots",
            "grid",
            "reduction"
        ]
    );
    let printed = warpscope(&[
        "lesson",
        "branch-cost",
        "--set",
        "cost_b=5",
        "--set",
        "lanes=4",
    ]);
    assert_eq!(report(&run(report(&printed)))["metrics"]["cycles"], 6);
    assert_eq!(
        report(&warpscope(&[
            "run",
            "#lesson/branch-cost/1?cost_b=5",
            "--json"
        ]))["metrics"]["cycles"],
        6
    );
    for (arguments, reason) in [
        (&["lesson", "loop"][..], "did you mean `loops`"),
        (
            &["lesson", "loops", "--set", "lanes=5"],
            "`4`, `8`, `16` or `32`",
        ),
    ] {
        assert!(warpscope(arguments).status == 2 && warpscope(arguments).err.contains(reason));
    }
}

#[test]
fn released_files_keep_their_starter_photo_and_registers() {
    let released = |name: &str| format!("{}/tests/released/{name}", env!("CARGO_MANIFEST_DIR"));
    let handout = report(&warpscope(&[
        "handout",
        &released("exercise-with-starter.json"),
    ]));
    assert!(handout["source"].as_str().unwrap().contains("Your code"));
    let path = released("photo-and-registers.json");
    let run = report(&warpscope(&["run", &path, "--json"]));
    assert_eq!(
        run["buffers"]["in"],
        json!([
            202, 106, 170, 203, 49, 82, 149, 194, 24, 43, 65, 125, 18, 58, 78, 153
        ])
    );
    let profile = report(&warpscope(&["profile", &path, "--json"]));
    assert_eq!(profile["launches"][0]["occupancy"], 0.5);
}

#[test]
fn a_released_program_runs_and_is_graded() {
    let program = "tests/released/program.json";
    assert_eq!(warpscope(&["run", program]).status, 0);
    for (copy, row) in [("exercise", "passed,2,2"), ("handout", "passed,1,1")] {
        let exercise = format!("tests/released/{copy}-with-main.json");
        let grades = warpscope(&["grade", &exercise, program]).out;
        assert!(grades.contains(row), "{grades}");
    }
}
