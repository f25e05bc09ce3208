//! Runs a program with `warpscope`.

use std::env::var;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, from_slice, json};

use crate::failure::Fault;
use crate::generator::{LANES, Program};

/// It takes its source from the `.cu` file beside it.
pub fn scenario(program: &Program) -> String {
    json!({"version": 1, "block": LANES, "args": {"inputs": program.inputs}}).to_string()
}

/// What it prints, if it runs without a finding.
pub fn run(scenario: &Path) -> Result<String, Fault> {
    let command = var("COMPARE_WARPSCOPE").unwrap_or(env!("CARGO_BIN_EXE_warpscope").into());
    let output = Command::new(&command)
        .args(["run", "--json"])
        .arg(scenario)
        .output()
        .unwrap_or_else(|error| panic!("{command}: {error}"));
    let Ok(report) = from_slice::<Value>(&output.stdout) else {
        let said = String::from_utf8_lossy(&output.stderr);
        let headline = said.trim().lines().next().unwrap_or_default();
        return Err(Fault {
            kind: without_names(headline),
            evidence: format!("{}\n{}", output.status, said.trim()),
        });
    };
    if let Some(finding) = report["findings"].as_array().unwrap().first() {
        return Err(Fault {
            kind: format!("the finding {}", finding["kind"]),
            evidence: format!("lines {}: {}", finding["lines"], finding["message"]),
        });
    }
    Ok(report["printed"].as_str().unwrap().to_string())
}

/// Leaves out what is quoted and all numbers, so that one error is one kind in every program.
fn without_names(message: &str) -> String {
    let unquoted: Vec<&str> = message.split('`').step_by(2).collect();
    unquoted.join("…").replace(char::is_numeric, "")
}
