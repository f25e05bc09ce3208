//! What a whole program gave, as JSON, and how that differs from what its scenario expects.

use super::Scenario;
use super::report::{self, Mismatch, MismatchKind};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::host::gpu::LaunchRecord;
use crate::host::{Process, ProgramFinding, Stop, Stream};
use crate::words;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub struct ProgramReport<'a> {
    printed: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    printed_to_stderr: String,
    /// Null if it was Warpscope that stopped the program.
    exit_code: Option<i32>,
    /// Which limit it went past, or what it needed that is not implemented.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
    findings: Vec<Value>,
    launches: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scheduler_note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    differences: Option<&'a [String]>,
}

impl<'a> ProgramReport<'a> {
    pub fn new(process: &Process, differences: Option<&'a [String]>) -> Self {
        let mut findings = Vec::new();
        for finding in process.findings() {
            findings.push(finding_json(process, finding));
        }
        let launches = process.gpu().timeline().launches.iter();
        Self {
            printed: process.console().text(Stream::Output),
            printed_to_stderr: process.console().text(Stream::Error),
            exit_code: exit_code(process),
            stopped: refusal(process),
            findings,
            launches: launches.map(launch_json).collect(),
            scheduler_note: process.scheduler_note(),
            differences,
        }
    }
}

fn launch_json(launch: &LaunchRecord) -> Value {
    json!({
        "kernel": launch.kernel,
        "grid": launch.grid,
        "block": launch.block,
        "metrics": launch.metrics,
    })
}

fn exit_code(process: &Process) -> Option<i32> {
    process.end()?.exit_code()
}

pub(super) fn refusal(process: &Process) -> Option<String> {
    match process.end()? {
        Stop::Refused(error) => Some(error.to_string()),
        _ => None,
    }
}

pub(super) fn finding_json(process: &Process, finding: &ProgramFinding) -> Value {
    let mut reported = json!({
        "kind": finding.kind,
        "message": format!("{}: {}", finding.message, finding.hint),
        "count": finding.count,
        "may_be_valid": false,
    });
    report::add_lines(&mut reported, &finding.lines);
    let sources = &process.executable().program.sources;
    reported["host_line"] = json!(sources.line_of(finding.host_span.start));
    if let Some((launch, in_kernel)) = &finding.in_launch {
        report::add_lanes(&mut reported, in_kernel);
        reported["launch"] = json!(launch);
    }
    reported
}

/// Whether `main` has returned 0, and nothing was found.
pub fn is_clean(process: &Process) -> bool {
    exit_code(process) == Some(0) && process.findings().is_empty()
}

/// What a program that went wrong has asked for, and was not given.
pub fn unmet_needs(scenario: &Scenario, process: &Process) -> Vec<Diagnostic> {
    let mut needs = Vec::new();
    if is_clean(process) {
        return needs;
    }
    let sources = &process.executable().program.sources;
    let mut faulty_code = process.findings().iter().map(|it| sources.text(it.span));
    if scenario.argv.is_empty() && faulty_code.any(|code| code.contains("argv[")) {
        let need = Diagnostic::new("the program was given no arguments");
        needs.push(need.hint("give them after `--`, or as `argv`"));
    }
    if process.files().has_lacked_input() {
        let need = Diagnostic::new("the program read its standard input, which was empty");
        needs.push(need.hint("pipe its input in, or give it as `stdin`"));
    }
    let missing = words::code_list(process.files().missing(), "and");
    if !missing.is_empty() {
        let need = Diagnostic::new(format!("the program could not open {missing}"));
        let hint = "it reaches no disk: name its data after its sources, or put it among `files`";
        needs.push(need.hint(hint));
    }
    needs
}

/// The messages of the [`program_mismatches`]. Nothing if the scenario has no `expect`.
pub fn program_differences(scenario: &Scenario, process: &Process) -> Result<Option<Vec<String>>> {
    let mismatches = program_mismatches(scenario, process)?.into_iter();
    let messages = mismatches.map(|mismatch| mismatch.message);
    Ok(scenario.expect.is_some().then(|| messages.collect()))
}

/// Each way in which a program that has ended misses its scenario's `expect`.
pub fn program_mismatches(scenario: &Scenario, process: &Process) -> Result<Vec<Mismatch>> {
    let mut mismatches = Vec::new();
    let Some(expect) = &scenario.expect else {
        return Ok(mismatches);
    };
    if !expect.buffers.is_empty() {
        bail!(
            None,
            "`expect` has `buffers`, but a whole program has none";
            "let the program print its result, and expect `printed`"
        );
    }
    let printed = process.console().text(Stream::Output);
    mismatches.extend(report::printed_mismatch(&printed, expect));
    let found = process.findings().iter();
    let found = Vec::from_iter(found.map(|finding| (finding.kind, finding.lines.as_slice())));
    mismatches.extend(report::finding_mismatches(&found, expect));

    // A fault may end a program in any way, and is a mismatch of its own if it is not expected.
    let expected = expect.exit_code.or(found.is_empty().then_some(0));
    let message = match (refusal(process), exit_code(process), expected) {
        (Some(reason), ..) => format!("the program was stopped, since {reason}"),
        (_, Some(code), Some(expected)) if code != expected & 0xff => {
            format!("the program ends with {code}, but {expected} is expected")
        }
        (_, None, Some(expected)) => {
            format!("the program was stopped, but is expected to end with {expected}")
        }
        _ => return Ok(mismatches),
    };
    mismatches.push(Mismatch {
        kind: MismatchKind::Ending,
        message,
    });
    Ok(mismatches)
}
