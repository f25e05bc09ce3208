//! Exercises whose answer is a whole program, graded by what it prints.

mod command;

use command::{Said, file, warpscope};
use serde_json::{Value, json};

/// Multiplies the number on its input by its argument, or else by the number in a file.
const RIGHT: &str = r#"#include <cstdio>
#include <cstdlib>
__global__ void scale(int* x, int by) { *x *= by; }
int main(int argc, char** argv) {
  int by, *x;
  if (argc > 1) by = atoi(argv[1]); else fscanf(fopen("by.txt", "r"), "%d", &by);
  cudaMallocManaged(&x, sizeof(int));
  if (scanf("%d", x) != 1) *x = 1;
  scale<<<1, 1>>>(x, by);
  cudaDeviceSynchronize();
  printf("%d\n", *x);
  return 0;
}"#;

fn exercise() -> Value {
    let cases = json!([
        {"name": "both", "argv": ["3"], "stdin": "5"},
        {"name": "neither"},
        {"name": "secret", "private": true, "argv": ["-2"], "stdin": "21"},
    ]);
    json!({
        "version": 1,
        "main": true,
        "source": RIGHT.replace("*x *= by;", ""),
        "files": {"by.txt": "7"},
        "step_limit": 100_000,
        "exercise": {"reference": RIGHT, "budget": 2, "cases": cases},
    })
}

fn on_exercise(command: &str, exercise: &Value, more: &[&str]) -> Said {
    let path = file("exercise.json", exercise.to_string());
    warpscope(&[&[command, &path], more].concat())
}

/// The row of one submission, without its file's name.
fn graded(submission: &str) -> String {
    let said = on_exercise("grade", &exercise(), &[&file("answer", submission)]);
    let row = said.out.lines().nth(1).expect(&said.err);
    row.split_once(',').unwrap().1.into()
}

#[test]
fn a_program_is_graded_by_its_output_findings_ending_and_cycles() {
    assert!(graded(RIGHT).starts_with("passed,3,3,"));
    let slow = "for (int i = 0; i < 9; i++) scale<<<1, 1>>>(x, 1); scale<<<";
    for (old, new, start, words) in [
        ("*x *= by", "*x *= abs(by)", "failed,2,3", "secret: printed"),
        ("return 0", "return 4", "failed,0,3", "ends with 4"),
        ("return 0", "abort()", "failed,0,3", "ends with 134"),
        ("return 0", "for (;;) {}", "failed,0,3", "step_limit"),
        (
            "cudaDeviceSynchronize();",
            "",
            "failed,0,3",
            "unsynchronized (line 11)",
        ),
        ("scale<<<", slow, "failed,0,3", "the budget is"),
        ("return 0", "return zero", "broken,0,3", "line 12"),
    ] {
        let row = graded(&RIGHT.replacen(old, new, 1));
        assert!(row.starts_with(start) && row.contains(words), "{row}");
    }
}

#[test]
fn a_submission_cannot_change_the_data() {
    let submission = json!({"version": 1, "source": RIGHT, "files": {"by.txt": "100"}});
    assert!(graded(&submission.to_string()).starts_with("passed,3,3,"));
}

#[test]
fn the_handout_has_the_public_cases_with_what_they_print() {
    let said = on_exercise("handout", &exercise(), &[]);
    assert!(!said.out.contains("secret") && !said.out.contains("*x *= by"));
    let mut handout: Value = serde_json::from_str(&said.out).expect(&said.err);
    let cases = handout["exercise"]["cases"].as_array().unwrap();
    let printed = Vec::from_iter(cases.iter().map(|case| &case["expect"]["printed"]));
    assert_eq!(printed, ["15\n", "7\n"]);
    assert_eq!(on_exercise("run", &handout, &[]).status, 1);
    handout["source"] = json!(RIGHT);
    assert_eq!(on_exercise("run", &handout, &[]).status, 0);
}

#[test]
fn what_a_program_would_ignore_is_refused() {
    let refused = |edit: fn(&mut Value), words: &str| {
        let mut exercise = exercise();
        edit(&mut exercise);
        let said = on_exercise("handout", &exercise, &[]);
        assert!(said.status == 2 && said.err.contains(words), "{}", said.err);
    };
    refused(
        |it| it["exercise"]["cases"][1]["block"] = json!(4),
        "describes a launch",
    );
    refused(|it| it["main"] = json!(false), "`main` is not run");
    refused(|it| it["exercise"]["outputs"] = json!(["x"]), "no buffers");
    refused(
        |it| it["exercise"]["reference"] = json!(RIGHT.replace("<<<1,", "<<<0,")),
        "the reference program fails on “both”",
    );
}

/// A lesson, its finding, an edit that mends it, and one that only looks as if it did.
const LESSONS: &[(&str, &str, [&str; 2], [&str; 2])] = &[
    (
        "bad-launch",
        "bad_launch",
        ["<<<1, n>>>", "<<<(n + 255) / 256, 256>>>"],
        ["<<<1, n>>>", "<<<n / 256, 256>>>"],
    ),
    (
        "wrong-memory",
        "wrong_memory",
        [
            "to_fahrenheit<<<1, 32>>>(noon);",
            "int* copy; cudaMalloc(&copy, sizeof noon);
             cudaMemcpy(copy, noon, sizeof noon, cudaMemcpyHostToDevice);
             to_fahrenheit<<<1, 32>>>(copy);
             cudaMemcpy(noon, copy, sizeof noon, cudaMemcpyDeviceToHost);",
        ],
        ["to_fahrenheit<<<1, 32>>>(noon);", ""],
    ),
    (
        "unset-memory",
        "uninitialized",
        ["add_up<<<", "cudaMemset(total, 0, sizeof(int)); add_up<<<"],
        ["int sum,", "int sum = 0,"],
    ),
    (
        "use-after-free",
        "use_after_free",
        ["cudaFree(table);", ""],
        ["cudaFree(", "cudaDeviceSynchronize(); cudaFree("],
    ),
    (
        "unsynchronized",
        "unsynchronized",
        ["printf", "cudaDeviceSynchronize(); printf"],
        ["cudaFree(", "cudaDeviceSynchronize(); cudaFree("],
    ),
    (
        "bad-format",
        "bad_format",
        ["%d", "%.2f"],
        [", mean)", ", (int)mean)"],
    ),
    (
        "failed-call",
        "failed_call",
        ["\"weight\"", "weight"],
        ["blend<<<", "cudaGetLastError(); blend<<<"],
    ),
];

#[test]
fn each_lesson_has_its_one_finding_and_passes_only_when_mended() {
    for &(id, kind, mend, attempt) in LESSONS {
        let lesson: Value = serde_json::from_str(&warpscope(&["lesson", id]).out).unwrap();
        let said = on_exercise("run", &lesson, &["--json"]);
        let report: Value = serde_json::from_str(&said.out).expect(&said.err);
        let findings = report["findings"].as_array().unwrap();
        let kinds = Vec::from_iter(findings.iter().map(|finding| &finding["kind"]));
        assert_eq!(kinds, [kind], "{id}");
        assert_eq!(said.status, 1, "{id}");
        for ([old, new], status) in [(mend, 0), (attempt, 1)] {
            let source = lesson["source"].as_str().unwrap();
            assert!(source.contains(old), "{id} has no `{old}`");
            let mut edited = lesson.clone();
            edited["source"] = json!(source.replacen(old, new, 1));
            let said = on_exercise("run", &edited, &[]);
            assert_eq!(said.status, status, "{id}: {}{}", said.out, said.err);
        }
    }
}

#[test]
fn a_programs_launch_is_exported_or_the_refusal_says_why() {
    for command in ["figure", "trace", "pages"] {
        let said = warpscope(&[command, "#lesson/unset-memory"]);
        assert!(said.out.contains("atomicAdd"), "{command}: {}", said.err);
        let said = warpscope(&[command, "#lesson/bad-launch"]);
        assert_eq!(said.status, 2);
        assert!(said.err.contains("the program ends before"), "{}", said.err);
    }
}

#[test]
fn a_lecture_opens_in_the_launch_that_was_marked() {
    let source = "__global__ void first() { doWork(11); }
        __global__ void second() { doWork(22); }
        int main() { first<<<1, 1>>>(); second<<<1, 1>>>(); }";
    let lecture = json!({"version": 1, "lecture": {
        "scenarios": [{"scenario": {"version": 1, "main": true, "source": source}}],
        "moments": [{"view": {"program": {"launch": 1}}, "caption": "The second"}],
    }});
    let said = on_exercise("trace", &lecture, &[]);
    assert!(said.out.contains("doWork(22)"), "{}{}", said.out, said.err);
    assert!(!said.out.contains("doWork(11)"));
}
