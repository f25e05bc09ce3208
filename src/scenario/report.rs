//! What a run gave, as JSON, and how that differs from what its scenario expects.

use super::{Expect, Scenario, data};
use crate::diagnostic::{FileName, Result, SourceLine, bail};
use crate::ir::{Region, Scalar, lanes_of};
use crate::machine::{Finding, FindingKind};
use crate::trace::{CellId, Outcome, Totals};
use crate::words;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Value, json};

#[derive(Serialize)]
pub struct Report<'a> {
    buffers: Buffers<'a>,
    printed: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    printed_was_cut: bool,
    metrics: Value,
    findings: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scheduler_note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    differences: Option<&'a [String]>,
}

impl<'a> Report<'a> {
    pub fn new(outcome: &'a Outcome, differences: Option<&'a [String]>) -> Self {
        let journal = &outcome.journal;
        Self {
            buffers: Buffers(outcome),
            printed: &journal.printed,
            printed_was_cut: journal.printed_was_cut,
            metrics: metrics(
                outcome.totals,
                outcome.job.warp_size,
                outcome.instructions,
                outcome.warps,
            ),
            findings: journal.findings.iter().map(finding_json).collect(),
            scheduler_note: outcome.scheduler_note(),
            differences,
        }
    }
}

pub(super) fn finding_json(finding: &Finding) -> Value {
    let mut reported = json!({
        "kind": finding.kind,
        "message": format!("{}: {}", finding.message, finding.hint),
        "count": finding.count,
    });
    add_lines(&mut reported, &finding.lines);
    add_lanes(&mut reported, finding);
    reported
}

pub(super) fn metrics(totals: Totals, warp_size: u32, instructions: u64, warps: u64) -> Value {
    json!({
        "cycles": totals.cycles,
        "active_slots": totals.busy_slots,
        "idle_slots": totals.idle_slots(warp_size),
        "instructions": instructions,
        "warps": warps,
    })
}

pub(super) fn add_lines(reported: &mut Value, lines: &[SourceLine]) {
    reported["lines"] = json!(Vec::from_iter(lines.iter().map(|line| line.number)));
    if let Some(path) = lines[0].file.path() {
        reported["file"] = json!(path);
    }
    if lines.iter().any(|line| line.file != FileName::MAIN) {
        reported["files"] = json!(Vec::from_iter(lines.iter().map(|line| line.file)));
    }
}

/// Which threads did it first.
pub(super) fn add_lanes(reported: &mut Value, finding: &Finding) {
    reported["launch"] = json!(finding.warp.launch);
    reported["block"] = json!(finding.warp.block);
    reported["warp"] = json!(finding.warp.warp);
    reported["lanes"] = json!(Vec::from_iter(lanes_of(finding.lanes)));
    reported["may_be_valid"] = json!(finding.may_be_valid);
}

/// Written as it is read out of memory, since buffers can hold millions of numbers.
struct Buffers<'a>(&'a Outcome);
struct Elements<'a>(&'a Outcome, usize, &'a Region);

impl Serialize for Buffers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (index, buffer) in buffers(self.0) {
            map.serialize_entry(&buffer.name, &Elements(self.0, index, buffer))?;
        }
        map.end()
    }
}

impl Serialize for Elements<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(
            data::numbers(&self.0.memory, self.1, self.2).map(|(ty, bits)| data::to_json(bits, ty)),
        )
    }
}

/// The launch's buffers, each with its region's number.
pub fn buffers(outcome: &Outcome) -> impl Iterator<Item = (usize, &Region)> {
    (outcome.job.program.regions.len()..).zip(&outcome.job.buffers)
}

/// The names of those that the run left otherwise than it found them.
pub fn changed_buffers(outcome: &Outcome) -> Vec<String> {
    let has_changed = |(index, buffer): &(usize, &Region)| {
        let before = buffer.initial.iter().copied().chain(std::iter::repeat(0));
        outcome
            .memory
            .elements(*index, Scalar::U8)
            .zip(before)
            .any(|(after, before)| after != u64::from(before))
    };
    buffers(outcome)
        .filter(has_changed)
        .map(|(_, buffer)| buffer.name.clone())
        .collect()
}

/// Its region's number, and the type of its elements.
pub fn buffer_named<'a>(outcome: &'a Outcome, name: &str) -> Result<(usize, &'a Region)> {
    let job = &outcome.job;
    match job
        .region_named(name)
        .and_then(|index| Some((index, job.region(index)?)))
    {
        Some(found) => Ok(found),
        None => {
            bail!(
                None,
                "the run has no buffer `{name}`";
                "name one of the kernel's pointer parameters"
            )
        }
    }
}

/// One way in which a run misses `expect`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    pub kind: MismatchKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MismatchKind {
    Length,
    /// The first wrong element of a buffer.
    Element(CellId),
    Printed,
    /// How a whole program ended.
    Ending,
    MissingFinding,
    /// An index into the run's findings.
    UnexpectedFinding(usize),
}

/// The messages of the [`mismatches`]. Nothing if the scenario has no `expect`.
pub fn differences(scenario: &Scenario, outcome: &Outcome) -> Result<Option<Vec<String>>> {
    if scenario.expect.is_none() {
        return Ok(None);
    }
    let mismatches = mismatches(scenario, outcome)?.into_iter();
    Ok(Some(mismatches.map(|mismatch| mismatch.message).collect()))
}

/// Each way in which a run misses its scenario's `expect`.
pub fn mismatches(scenario: &Scenario, outcome: &Outcome) -> Result<Vec<Mismatch>> {
    let mut mismatches = Vec::new();
    let Some(expect) = &scenario.expect else {
        return Ok(mismatches);
    };
    if expect.exit_code.is_some() {
        bail!(None, "`expect` has an `exit_code`, but `main` is not run"; "add `\"main\": true`");
    }
    for (name, expected) in &expect.buffers {
        let difference = buffer_difference(outcome, name, expected, scenario.tolerance)
            .map_err(|error| error.prefixed(&format!("in `expect` for `{name}`: ")))?;
        mismatches.extend(difference);
    }
    mismatches.extend(printed_mismatch(&outcome.journal.printed, expect));
    let found = outcome.journal.findings.iter();
    let found = Vec::from_iter(found.map(|finding| (finding.kind, finding.lines.as_slice())));
    mismatches.extend(finding_mismatches(&found, expect));
    Ok(mismatches)
}

fn buffer_difference(
    outcome: &Outcome,
    name: &str,
    expected: &[Value],
    tolerance: Option<f64>,
) -> Result<Option<Mismatch>> {
    let (index, region) = buffer_named(outcome, name)?;
    let cell = |at: usize| crate::ir::cell_of(region.record.as_deref(), region.element, at as u32);
    let ty = |at: usize| cell(at).ty;
    let expected = expected
        .iter()
        .enumerate()
        .map(|(at, value)| data::bits(value, ty(at)))
        .collect::<Result<Vec<u64>>>()?;
    let actual: Vec<u64> = data::numbers(&outcome.memory, index, region)
        .map(|(_, bits)| bits)
        .collect();
    if actual.len() != expected.len() {
        let message = format!(
            "`{name}` has {}, but {} are expected",
            words::count(actual.len() as u64, "element"),
            expected.len()
        );
        return Ok(Some(Mismatch {
            kind: MismatchKind::Length,
            message,
        }));
    }
    let tolerance = tolerance.unwrap_or(0.0);
    let is_wrong = |&at: &usize| !ty(at).agrees(actual[at], expected[at], tolerance);
    let mut wrong = (0..actual.len()).filter(is_wrong);
    Ok(wrong.next().map(|at| {
        let more = Some(wrong.count())
            .filter(|&more| more > 0)
            .map_or(String::new(), |more| format!(" (and {more} more differ)"));
        let message = format!(
            "`{name}[{at}]` is {}, but {} is expected{more}",
            ty(at).show(actual[at]),
            ty(at).show(expected[at])
        );
        let kind = MismatchKind::Element(CellId {
            region: index,
            index: cell(at).offset / region.element.size(),
        });
        Mismatch { kind, message }
    }))
}

pub(super) fn printed_mismatch(actual: &str, expect: &Expect) -> Option<Mismatch> {
    let mut actual = actual.split_inclusive('\n');
    let mut expected = expect.printed.as_ref()?.split_inclusive('\n');
    let pairs = std::iter::from_fn(|| {
        Some((actual.next(), expected.next())).filter(|pair| *pair != (None, None))
    });
    let (line, (actual, expected)) = (1..)
        .zip(pairs)
        .find(|(_, (actual, expected))| actual != expected)?;
    // A line's end is shown only where it is what differs.
    let ended = [actual, expected].map(|text| text.is_none_or(|text| text.ends_with('\n')));
    let quoted = |text: Option<&str>| match text {
        None => "nothing".into(),
        Some(text) if ended == [true; 2] => format!("{:?}", text.trim_end_matches('\n')),
        Some(text) => format!("{text:?}"),
    };
    let message = format!(
        "printed line {line} is {}, but {} is expected",
        quoted(actual),
        quoted(expected)
    );
    Some(Mismatch {
        kind: MismatchKind::Printed,
        message,
    })
}

/// A finding's kind and its lines.
type Found<'a> = (FindingKind, &'a [SourceLine]);

pub(super) fn finding_mismatches(findings: &[Found], expect: &Expect) -> Vec<Mismatch> {
    let mut mismatches = Vec::new();
    for expected in &expect.findings {
        let file = expected.file.as_deref();
        let is_there = |line: &SourceLine| {
            expected.line.is_none_or(|number| line.number == number)
                && (file.is_none() || line.file.path() == file)
        };
        let is_it = |(kind, lines): &Found| *kind == expected.kind && lines.iter().any(is_there);
        if !findings.iter().any(is_it) {
            let name = expected.kind.name();
            let place = match (expected.line, file) {
                (Some(line), Some(file)) => format!(" on line {line} of {file}"),
                (Some(line), None) => format!(" on line {line}"),
                (None, Some(file)) => format!(" in {file}"),
                (None, None) => String::new(),
            };
            mismatches.push(Mismatch {
                kind: MismatchKind::MissingFinding,
                message: format!("`{name}` is expected{place}, but was not found"),
            });
        }
    }
    for (index, (kind, lines)) in findings.iter().enumerate() {
        if expect
            .findings
            .iter()
            .all(|expected| expected.kind != *kind)
        {
            let name = kind.name();
            let line = lines[0];
            mismatches.push(Mismatch {
                kind: MismatchKind::UnexpectedFinding(index),
                message: format!("`{name}` was found on line {line}, but is not expected"),
            });
        }
    }
    mismatches
}
