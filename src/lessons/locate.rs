//! From an error in a page's scenario to the place in the lesson's files that caused it.

use super::entry::Entry;
use super::mistake::Place;
use super::{LessonFiles, Mistake};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::scenario::Scenario;
use serde_json::{Value, json};

/// Each is a compilation.
const MOST_SUSPECTS: usize = 24;

/// Compiles it and makes its launch. Unlike the page, it passes over no misspelt name.
pub fn prepare(scenario: &Scenario) -> Result<()> {
    if scenario.main {
        scenario.process().map(drop)
    } else {
        scenario.propose(false)?.job().map(drop)
    }
}

/// Of a span in a scenario whose source is `sources`, joined.
pub fn in_files(
    span: Span,
    scenario: &Scenario,
    sources: &[String],
    files: &LessonFiles,
) -> Option<Place> {
    let compiled = scenario.sources().ok()?;
    let line = compiled.line_of(span.start);
    let mut number = line.number;
    let mut name = line.file.path().unwrap_or(&sources[0]);
    if line.file.path().is_none() {
        for next in &sources[1..] {
            let lines = files.get(name)?.matches('\n').count() as u32;
            if number <= lines {
                break;
            }
            number -= lines;
            name = next;
        }
    }
    let text = files.get(name)?;
    let mut place = Place::of_line(name, text, number);
    // A knob may have changed the line, and then all of it is marked.
    if let Some((start, same)) = compiled.line(line)
        && same == place.span.text(text)
    {
        let whole = place.span;
        let moved = |offset: u32| (whole.start + offset.saturating_sub(start)).min(whole.end);
        place.span = Span {
            start: moved(span.start),
            end: moved(span.end),
        };
    }
    Some(place)
}

/// An error that has no place of its own is blamed on the setting without which it goes away.
pub fn in_settings(error: Diagnostic, scenario: &Scenario, run: &Entry) -> Mistake {
    let mut suspects = Vec::new();
    for argument in run.get("args").map_or(&[][..], Entry::children) {
        let mut without = scenario.clone();
        without.args.remove(&argument.key);
        suspects.push((argument, without));
        if suspects.len() == MOST_SUSPECTS {
            break;
        }
    }
    for entry in run.children() {
        if [
            "kernel",
            "grid",
            "block",
            "shared_bytes",
            "launches",
            "warp_size",
            "step_limit",
        ]
        .contains(&entry.key.as_str())
        {
            suspects.extend(without_key(scenario, &entry.key).map(|it| (entry, it)));
        }
    }
    if prepare(scenario).err().as_ref() != Some(&error) {
        suspects.clear();
    }
    let is_cured = |without: &Scenario| prepare(without).err().as_ref() != Some(&error);
    let culprit = suspects.iter().find(|(_, without)| is_cured(without));
    culprit.map_or(run, |culprit| culprit.0).blame(error)
}

fn without_key(scenario: &Scenario, key: &str) -> Option<Scenario> {
    let Value::Object(mut keys) = json!(scenario) else {
        return None;
    };
    keys.remove(key);
    Some(Scenario::from_json(&json!(keys).to_string()).ok()?.0)
}
