//! Exercises whose budget is not in cycles.

use crate::command::{file, warpscope};
use crate::{assert_has, kernel, scenario};
use serde_json::{Value, json};

const RIGHT: &str = "out[i] = in[i];";
const STRIDED: &str = "i = i % 32 * (gridDim.x * 8) + i / 32; out[i] = in[i];";

fn exercise(measure: &str, blocks: u32) -> Value {
    let mut exercise = scenario("", [blocks, 256], blocks * 256);
    exercise["exercise"] = json!({
        "reference": kernel(RIGHT), "budget": 1.1, "budget_in": measure, "cases": [{}],
    });
    exercise
}

fn graded(exercise: &str, body: &str) -> String {
    let said = warpscope(&["grade", exercise, &file("answer.cu", kernel(body))]);
    said.out + &said.err
}

#[test]
fn each_measure_fails_only_its_own_fault() {
    let parted = "if (i % 2) out[i] = i; else out[i] = in[i];";
    let staged = "__shared__ volatile float s[256]; s[i] = in[i]; out[i] = s[i];";
    for (measure, blocks, passing, failing, told) in [
        (
            "sectors",
            1,
            staged,
            STRIDED,
            "it takes 512 sectors, and the budget is 70",
        ),
        (
            "turns",
            1,
            STRIDED,
            staged,
            "16 turns at shared memory, and the budget is 0",
        ),
        (
            "idle_slots",
            1,
            STRIDED,
            parted,
            "idle slots, and the budget is 0",
        ),
        (
            "time",
            512,
            "out[i] = i;",
            STRIDED,
            "µs on an H200, and the budget is",
        ),
    ] {
        let path = file("exercise.json", exercise(measure, blocks).to_string());
        assert_has(&graded(&path, passing), &[",passed,"]);
        assert_has(&graded(&path, failing), &[",failed,", told]);
    }
}

#[test]
fn the_students_copy_keeps_the_budget() {
    let path = file("exercise.json", exercise("sectors", 1).to_string());
    let one_more = "out[i] = in[i] + in[0];";
    let handout = warpscope(&["handout", &path]).out;
    for path in [
        &file("handout.json", &handout),
        "tests/released/handout-in-sectors.json",
    ] {
        assert_has(&graded(path, RIGHT), &[",passed,"]);
        assert_has(&graded(path, one_more), &["sectors, and the budget is"]);
    }
}

#[test]
fn a_budget_that_cannot_be_counted_is_refused() {
    let path = file("exercise.json", exercise("seconds", 1).to_string());
    assert_has(&graded(&path, RIGHT), &["seconds", "`time`"]);

    let mut narrow = exercise("time", 1);
    narrow["warp_size"] = json!(8);
    assert_has(
        &graded(&file("narrow.json", narrow.to_string()), RIGHT),
        &["32 lanes"],
    );

    let mut unfounded = exercise("time", 1);
    unfounded["exercise"]["reference"] = Value::Null;
    unfounded["exercise"]["cases"] = json!([{"expect": {}, "reference_cycles": 9}]);
    let path = file("unfounded.json", unfounded.to_string());
    assert_has(&graded(&path, RIGHT), &["nothing to be a ratio to"]);
}
