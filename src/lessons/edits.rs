//! A student's edits to a lesson, which survive turning a knob or a page.

use super::source::split_comment;
use super::{Knob, KnobKind, Visit, whole};
use crate::diagnostic::Result;
use crate::scenario::Scenario;
use crate::scenario::link::Link;
use serde_json::{Map, Value, json};
use std::collections::HashSet;
use std::sync::Arc;

/// A value that no kernel has, which shows where a knob writes.
const PROBE: &str = "@@";
/// Each edited `#define` is tried on each knob, at every key.
const MOST_DEFINES: usize = 16;

/// For each of the lessons' kernels that was edited: what the lesson built, and what it became.
#[derive(Clone, Default)]
pub struct Edits(Vec<Arc<(Scenario, Scenario)>>);

/// A lesson's scenario with the student's edits in it.
pub struct Merged {
    pub scenario: Scenario,
    /// False if a knob's line is gone from the edited source.
    pub knobs_applied: bool,
}

/// A kernel's first line names it, and no knob changes that line, or the number of lines. An
/// exercise and its solution share that line, but not their edits.
fn identity(built: &Scenario) -> (bool, Option<&str>, Option<&str>, usize) {
    (
        built.is_checked(),
        built.title.as_deref(),
        built
            .source()
            .lines()
            .find(|line| line.contains("__global__")),
        built.source().lines().count(),
    )
}

pub fn same_kernel(one: &Visit, other: &Visit) -> bool {
    if one == other {
        return true;
    }
    match (one.scenario(), other.scenario()) {
        (Ok(one), Ok(other)) => identity(&one) == identity(&other),
        _ => false,
    }
}

impl Edits {
    /// Those that a link holds for the rivals of its lesson's page.
    pub fn of_link(link: &Link, visit: Option<&Visit>) -> Self {
        let edit = |(choice, edited): (&String, &Scenario)| {
            let built = visit?.as_rival(choice).ok()?.scenario().ok()?;
            Some(Arc::new((built, edited.clone())))
        };
        Self(link.view.rivals.iter().filter_map(edit).collect())
    }

    /// Those of a link, and those in `open`, which is the scenario that it opens.
    pub fn with_open(link: &Link, visit: &Visit, open: &Scenario) -> Result<Self> {
        let mut edits = Self::of_link(link, Some(visit));
        edits.remember(&visit.scenario()?, open);
        Ok(edits)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, newer: &Edits) {
        for edit in &newer.0 {
            self.remember(&edit.0, &edit.1);
        }
    }

    /// Those of the lesson whose scenarios have this title.
    pub fn forget(&mut self, title: &str) {
        self.0.retain(|edit| edit.0.title.as_deref() != Some(title));
    }

    pub fn remember(&mut self, built: &Scenario, current: &Scenario) {
        self.0.retain(|edit| identity(&edit.0) != identity(built));
        if built != current {
            self.0.push(Arc::new((built.clone(), current.clone())));
        }
    }

    /// What the lesson has changed since the edits were made wins. All else stays as edited.
    pub fn apply_to(&self, built: &Scenario) -> Merged {
        let known = self
            .0
            .iter()
            .find(|edit| identity(&edit.0) == identity(built));
        let Some((before, edited)) = known.map(Arc::as_ref) else {
            return Merged {
                scenario: built.clone(),
                knobs_applied: true,
            };
        };
        let merged = merge(&json!(before), &json!(built), json!(edited));
        let mut scenario: Scenario =
            serde_json::from_value(merged).unwrap_or_else(|_| built.clone());
        let (source, knobs_applied) = merge_lines(before.source(), built.source(), edited.source());
        scenario.source = Some(source);
        Merged {
            scenario,
            knobs_applied,
        }
    }
}

/// Key by key, for the scenario and for its `args`.
fn merge(before: &Value, now: &Value, edited: Value) -> Value {
    let mut merged = if let Value::Object(edited) = edited {
        edited
    } else {
        Map::new()
    };
    for key in [before, now]
        .into_iter()
        .filter_map(Value::as_object)
        .flat_map(Map::keys)
        .filter(|&key| before[key] != now[key])
    {
        let own = merged.remove(key);
        if key == "args" {
            merged.insert(
                key.clone(),
                merge(&before[key], &now[key], own.unwrap_or_default()),
            );
        } else if !now[key].is_null() {
            merged.insert(key.clone(), now[key].clone());
        }
    }
    Value::Object(merged)
}

fn merge_lines(before: &str, now: &str, edited: &str) -> (String, bool) {
    fn defined(line: &str) -> Option<&str> {
        line.trim()
            .strip_prefix("#define")?
            .split_whitespace()
            .next()
    }
    let mut lines: Vec<String> = edited.split('\n').map(String::from).collect();
    let mut applied = true;
    for (old, new) in before
        .split('\n')
        .zip(now.split('\n'))
        .filter(|(old, new)| old != new)
    {
        let is_it = |line: &&mut String| {
            [code(old), code(new)].contains(&code(line))
                || defined(old).is_some() && defined(line) == defined(old)
        };
        let Some(line) = lines.iter_mut().find(is_it) else {
            applied = false;
            continue;
        };
        let comment = split_comment(line).1;
        *line = if comment == split_comment(old).1 {
            new.into()
        } else {
            format!("{}{comment}", split_comment(new).0)
        };
    }
    (lines.join("\n"), applied)
}

/// What a knob sets of a line. A comment after it is the student's.
fn code(line: &str) -> &str {
    split_comment(line).0.trim()
}

fn has_line(source: &str, line: &str) -> bool {
    source.lines().any(|own| code(own) == code(line))
}

/// The visit with each of its page's knobs turned to what `source` says, where an edit of the
/// knob's line is just what turning it would do.
pub fn adopt(visit: &Visit, source: &str) -> Visit {
    let shown = &visit.page().knobs;
    let mut visit = visit.clone();
    for id in shown {
        if let Some(turned) = visit
            .lesson
            .knob(id)
            .ok()
            .and_then(|knob| turned_by_edit(&visit, knob, source))
        {
            visit = turned;
        }
    }
    visit
}

fn turned_by_edit(visit: &Visit, knob: &Knob, source: &str) -> Option<Visit> {
    let built = visit.scenario().ok()?;
    let known: HashSet<&str> = built.source().lines().map(code).collect();
    let edited = source
        .lines()
        .map(code)
        .filter(|line| !known.contains(line));
    let tries: Vec<(&str, &str)> = match knob.kind {
        KnobKind::Code(_) => {
            let (line, probed) =
                line_of(visit, knob).filter(|(line, _)| !has_line(source, line))?;
            let (before, after) = code(&probed).split_once(PROBE)?;
            let alike = edited
                .filter_map(|own| Some((own, own.strip_prefix(before)?.strip_suffix(after)?)));
            // Of several new conditions, it is the one that is most like the old.
            Vec::from_iter(alike.min_by_key(|(own, _)| strsim::levenshtein(own, code(&line))))
        }
        _ => edited
            .filter_map(|line| Some((line, line.strip_prefix("#define ")?.split_once(' ')?.1)))
            .take(MOST_DEFINES)
            .collect(),
    };
    tries.into_iter().find_map(|(line, value)| {
        let turned = visit.turn(&knob.id, value).ok()?;
        let scenario = turned.scenario().ok()?;
        (has_line(scenario.source(), line) && scenario.args == built.args).then_some(turned)
    })
}

/// The line of the source that a knob writes: as it is, and with another value in it.
fn line_of(visit: &Visit, knob: &Knob) -> Option<(String, String)> {
    let other = match knob.kind {
        KnobKind::Code(_) => PROBE.to_string(),
        KnobKind::Number { least, most, .. } | KnobKind::Amount { least, most, .. } => {
            let is_least = whole(visit.value(knob)) == Some(least);
            (if is_least { most } else { least }).to_string()
        }
        KnobKind::Choice(_) | KnobKind::Data { .. } => return None,
    };
    let built = visit.scenario().ok()?;
    let probed = visit.turn(&knob.id, &other).ok()?.scenario().ok()?;
    let mut pairs = built.source().lines().zip(probed.source().lines());
    pairs
        .find(|(own, other)| own != other)
        .map(|(own, other)| (own.into(), other.into()))
}

/// Whether `source` has lost the line that says what the knob does.
pub fn is_overridden(visit: &Visit, knob: &Knob, source: &str) -> bool {
    visit.applies(knob) && line_of(visit, knob).is_some_and(|(line, _)| !has_line(source, &line))
}
