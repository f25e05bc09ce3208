//! Chapter 7's kernels to write, checked as a student checks them.
//!
//! `tests/ladder/ID.txt` has answers to each, as bodies of its kernel. The line above a body, after
//! `===`, says how it fares: `passes`, `only the budget`, or what must be told, parted by `|`.

mod command;

use command::{Said, file, warpscope};
use serde_json::Value;
use std::fs::read_to_string;

fn rungs() -> Vec<String> {
    let listed = warpscope(&["lesson"]).out;
    let ids = listed.lines().filter_map(|line| line.split(' ').next());
    ids.filter(|id| id.starts_with("write-"))
        .map(String::from)
        .collect()
}

fn scenario(id: &str, page: &str) -> Value {
    serde_json::from_str(&warpscope(&["lesson", id, "--page", page]).out).unwrap()
}

fn source(id: &str, page: &str) -> String {
    scenario(id, page)["source"].as_str().unwrap().into()
}

fn check(id: &str, source: &str) -> Said {
    warpscope(&["check", &file("answer.cu", source), "--exercise", id])
}

fn with_body(starter: &str, body: &str) -> String {
    let kernel = starter.find("__global__").unwrap();
    let brace = kernel + starter[kernel..].find('{').unwrap();
    format!("{}\n{body}}}\n", &starter[..=brace])
}

fn misses_only_the_budget(said: &Said) -> bool {
    let mut failures = said.out.lines().filter(|line| line.starts_with("failed"));
    said.status == 1 && failures.all(|line| line.contains("the budget is"))
}

#[test]
fn each_starter_fails_and_each_solution_passes() {
    let rungs = rungs();
    assert!(rungs.len() >= 16);
    for id in &rungs {
        let exercise = &scenario(id, "1")["exercise"];
        assert!(exercise["hints"].as_array().unwrap().len() >= 2, "{id}");
        assert!(exercise["cases"].as_array().unwrap().len() >= 3, "{id}");
        let starter = check(id, &source(id, "1"));
        assert_eq!(starter.status, 1, "{id}: {}{}", starter.out, starter.err);
        let solution = check(id, &source(id, "2"));
        assert_eq!(solution.status, 0, "{id}: {}{}", solution.out, solution.err);
    }
}

#[test]
fn other_right_answers_pass_and_wrong_ones_are_told_why() {
    let mut surprises = String::new();
    for id in &rungs() {
        let starter = source(id, "1");
        let answers = read_to_string(format!("tests/ladder/{id}.txt")).unwrap();
        assert!(answers.contains("=== passes\n"), "{id}");
        if !scenario(id, "1")["exercise"]["budget"].is_null() {
            let has_naive = answers.contains("=== only the budget\n");
            assert!(
                has_naive || misses_only_the_budget(&check(id, &starter)),
                "{id}"
            );
        }
        for answer in answers.split("=== ").skip(1) {
            let (fate, body) = answer.split_once('\n').unwrap();
            let said = check(id, &with_body(&starter, body));
            let is_so = match fate {
                "passes" => said.status == 0,
                "only the budget" => misses_only_the_budget(&said),
                _ => said.status == 1 && fate.split(" | ").all(|it| said.out.contains(it)),
            };
            if !is_so {
                surprises += &format!("{id}: {fate}\n{}{}\n", said.out, said.err);
            }
        }
    }
    assert!(surprises.is_empty(), "{surprises}");
}

#[test]
fn the_command_links_to_the_step_that_went_wrong_on_an_unseen_input() {
    let body = "int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n) out[i] = k * in[i];
        if (i == 200) out[i] = 1;\n";
    let said = check(
        "write-blocks",
        &with_body(&source("write-blocks", "1"), body),
    );
    assert!(
        said.out
            .contains("Written 2 times, last by thread 8 of block 3, on line 5.")
    );
    let figure = warpscope(&["figure", said.out.lines().last().unwrap()]).out;
    for shown in ["out[200]", "wanted out", "wrong"] {
        assert!(figure.contains(shown), "{shown}: {figure}");
    }
}

#[test]
fn an_answer_that_does_not_compile_is_shown_its_line() {
    let said = check(
        "write-add",
        &with_body(&source("write-add", "1"), "out[i] = 0;\n"),
    );
    assert_eq!(said.status, 2);
    assert!(said.err.contains("answer.cu:3:5"), "{}", said.err);
}

#[test]
fn a_released_exercise_with_a_solution_and_a_picture_is_still_checked() {
    let exercise = "tests/released/exercise-with-solution.json";
    let said = warpscope(&["run", exercise]);
    let told = "Three: `out[2]` is -999, but 8 is expected. No thread wrote it.";
    assert!(said.out.contains(told), "{}", said.out);
    assert!(warpscope(&["figure", exercise]).out.contains("missing"));
    assert!(
        warpscope(&["handout", exercise])
            .out
            .contains("Count from 0.")
    );
}
