//! A student's edits to a lesson, which survive turning a knob or a page.

use super::Visit;
use crate::scenario::Scenario;
use crate::scenario::link::Link;
use serde_json::{Map, Value, json};

/// For each of the lessons' kernels that was edited: what the lesson built, and what it became.
#[derive(Clone, Default)]
pub struct Edits(Vec<(Scenario, Scenario)>);

/// A lesson's scenario with the student's edits in it.
pub struct Merged {
    pub scenario: Scenario,
    /// False if a knob's line is gone from the edited source.
    pub knobs_applied: bool,
}

/// A kernel's first line names it, and no knob changes that line.
fn identity(built: &Scenario) -> (Option<&str>, Option<&str>) {
    (
        built.title.as_deref(),
        built
            .source()
            .lines()
            .find(|line| line.contains("__global__")),
    )
}

impl Edits {
    /// Those that a link holds for the rivals of its lesson's page.
    pub fn of_link(link: &Link, visit: Option<&Visit>) -> Self {
        let built = |(choice, edited): (&String, &Scenario)| {
            Some((
                visit?.as_rival(choice).ok()?.scenario().ok()?,
                edited.clone(),
            ))
        };
        Self(link.view.rivals.iter().filter_map(built).collect())
    }

    pub fn add(&mut self, newer: &Edits) {
        newer
            .0
            .iter()
            .for_each(|(built, edited)| self.remember(built, edited));
    }

    pub fn remember(&mut self, built: &Scenario, current: &Scenario) {
        self.0
            .retain(|(known, _)| identity(known) != identity(built));
        self.0
            .extend((built != current).then(|| (built.clone(), current.clone())));
    }

    /// What the lesson has changed since the edits were made wins. All else stays as edited.
    pub fn apply_to(&self, built: &Scenario) -> Merged {
        let Some((before, edited)) = self
            .0
            .iter()
            .find(|(known, _)| identity(known) == identity(built))
        else {
            return Merged {
                scenario: built.clone(),
                knobs_applied: true,
            };
        };
        let mut scenario: Scenario =
            serde_json::from_str(&merge(&json!(before), &json!(built), json!(edited)).to_string())
                .unwrap_or_else(|_| built.clone());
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
    let mut lines: Vec<&str> = edited.split('\n').collect();
    let mut applied = true;
    for (old, new) in before
        .split('\n')
        .zip(now.split('\n'))
        .filter(|(old, new)| old != new)
    {
        let is_it = |line: &&mut &str| {
            [old.trim(), new.trim()].contains(&line.trim())
                || defined(old).is_some() && defined(line) == defined(old)
        };
        applied &= lines
            .iter_mut()
            .find(is_it)
            .map(|line| *line = new)
            .is_some();
    }
    (lines.join("\n"), applied)
}

/// The visit with a knob turned, if all that an edit did to a `#define` is what that knob would do.
pub fn adopt(visit: &Visit, source: &str) -> Option<Visit> {
    let built = visit.scenario().ok()?;
    let has = |text: &str, line: &str| text.lines().any(|own| own == line);
    let edited = source
        .lines()
        .filter(|line| line.starts_with("#define ") && !has(built.source(), line));
    let mut tries = edited.flat_map(|line| visit.page().knobs.iter().map(move |knob| (line, knob)));
    tries.find_map(|(line, knob)| {
        let turned = visit.turn(knob, line.splitn(3, ' ').nth(2)?).ok()?;
        let scenario = turned.scenario().ok()?;
        (has(scenario.source(), line) && scenario.args == built.args).then_some(turned)
    })
}
