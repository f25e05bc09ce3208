//! `profile` and `compare`, the advice that they give, and budgets.

mod advice;
mod budgets;
#[path = "../command/mod.rs"]
mod command;
mod comparing;
mod launches;

use command::{file, warpscope};
use serde_json::{Value, json};

/// A kernel `k` of `in` and `out`, in which `i` is the thread's number.
fn kernel(body: &str) -> String {
    format!(
        "__global__ void k(const float* in, float* out) {{\n\
         int i = blockIdx.x * blockDim.x + threadIdx.x;\n{body}\n}}\n"
    )
}

/// `in` counts up from 0.
fn scenario(body: &str, [grid, block]: [u32; 2], length: u32) -> Value {
    json!({
        "version": 1, "source": kernel(body), "grid": grid, "block": block,
        "args": {"in": {"length": length, "start": 0, "step": 1}, "out": {"length": length}},
    })
}

/// What a command prints with `--json`, once it has exited with `status`.
fn report(arguments: &[&str], status: i32) -> Value {
    let said = warpscope(&[&arguments[..1], &["--json"], &arguments[1..]].concat());
    assert_eq!(said.status, status, "{}{}", said.out, said.err);
    serde_json::from_str(&said.out).unwrap()
}

/// The first launch of a scenario that has no findings.
fn launch(scenario: &Value) -> Value {
    let path = file("scenario.json", scenario.to_string());
    report(&["profile", &path], 0)["launches"][0].clone()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
