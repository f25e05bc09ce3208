//! From a scenario to a lesson's `[run]`, and from an edit of its source to the files that it is
//! joined from.

use super::text::{Of, Text};
use crate::diagnostic::Result;
use crate::lessons::{Lesson, LessonFiles, Visit};
use crate::scenario::Scenario;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A lesson has these from elsewhere.
const NOT_SETTINGS: [&str; 4] = ["version", "title", "notes", "source"];
/// Pages change these tables entry by entry.
const TABLES: [&str; 2] = ["args", "defines"];

/// So that none of its texts is taken for a formula.
pub fn without_formulas(value: Value) -> Value {
    match value {
        Value::String(text) => text.replace('{', "{{").replace('}', "}}").into(),
        Value::Array(items) => items.into_iter().map(without_formulas).collect(),
        Value::Object(entries) => {
            let entries = entries.into_iter();
            entries.map(|it| (it.0, without_formulas(it.1))).collect()
        }
        other => other,
    }
}

/// Its keys, with the names of its further files in place of their texts.
fn keys_of(scenario: &Scenario) -> Value {
    let mut keys = json!(scenario);
    for key in NOT_SETTINGS {
        keys[key] = Value::Null;
    }
    if !scenario.files.is_empty() {
        keys["files"] = json!(Vec::from_iter(scenario.files.keys()));
    }
    keys
}

/// The path of each setting in which `after` differs, with its value there.
pub fn changes(before: &Scenario, after: &Scenario) -> Vec<(Vec<String>, Value)> {
    fn differing(before: &Value, after: &Value) -> BTreeSet<String> {
        let tables = [before, after].into_iter().filter_map(Value::as_object);
        let keys = tables.flat_map(|table| table.keys().cloned());
        keys.filter(|key| before[key] != after[key]).collect()
    }
    let before = keys_of(before);
    let after = keys_of(after);
    let mut changes = Vec::new();
    for key in differing(&before, &after) {
        if !TABLES.contains(&key.as_str()) {
            changes.push((vec![key.clone()], after[&key].clone()));
            continue;
        }
        for name in differing(&before[&key], &after[&key]) {
            changes.push((vec![key.clone(), name.clone()], after[&key][&name].clone()));
        }
    }
    changes
}

impl Text {
    pub fn set_run(&mut self, of: Of, path: &[String], value: Value) -> Result<()> {
        let mut whole = vec!["run"];
        whole.extend(path.iter().map(String::as_str));
        let value = match value {
            Value::Null if of == Of::Page => "{none}".into(),
            value => without_formulas(value),
        };
        self.set(of, &whole, value)
    }

    /// A setting changes for the whole lesson where that is enough, and costs no formula.
    /// Otherwise it changes for this page, which has the last word.
    pub fn change_run(&mut self, visit: &Visit, path: &[String], value: Value) -> Result<()> {
        let follow = |keys: Value| path.iter().fold(keys, |keys, key| keys[key].clone());
        let old = follow(self.get(Of::Lesson, &["run"]));
        let front = self.script.introduction.clone();
        if !has_formula(&old) {
            self.set_run(Of::Lesson, path, value.clone())?;
            let lesson = Lesson::read(&self.to_files()).ok();
            let built = lesson.map(|lesson| visit.in_version(&lesson, self.page).scenario());
            if built.is_none_or(|it| it.is_ok_and(|it| follow(keys_of(&it)) == value)) {
                return Ok(());
            }
        }
        self.script.introduction = front;
        self.set_run(Of::Page, path, value)
    }
}

fn has_formula(value: &Value) -> bool {
    match value {
        Value::String(text) => text.replace("{{", "").contains('{'),
        Value::Array(items) => items.iter().any(has_formula),
        Value::Object(entries) => entries.contains_key("if") || entries.values().any(has_formula),
        _ => false,
    }
}

/// Makes the edit from `before` to `after` in the files that `before` was joined from. The lines
/// that it leaves alone stay as the files have them, whatever knobs wrote there. Nothing if the
/// files are no longer those of `before`.
pub fn with_edit(
    files: &LessonFiles,
    names: &[String],
    before: &str,
    after: &str,
) -> Option<LessonFiles> {
    let mut lines = Vec::new();
    for name in names {
        let own = files.get(name)?.split_inclusive('\n');
        lines.extend(own.map(|line| (name, line)));
    }
    let old = Vec::from_iter(before.split_inclusive('\n'));
    let new = Vec::from_iter(after.split_inclusive('\n'));
    if lines.len() != old.len() {
        return None;
    }
    let is_same = |(old, new): &(&&str, &&str)| old == new;
    let above = old.iter().zip(&new).take_while(is_same).count();
    let from_below = old[above..].iter().rev().zip(new[above..].iter().rev());
    let below = from_below.take_while(is_same).count();
    let owner = lines.get(above).or(lines.last());
    let owner = owner.map(|line| line.0).or(names.first())?;
    let typed = new[above..new.len() - below].iter();
    lines.splice(above..old.len() - below, typed.map(|line| (owner, *line)));

    let mut files = files.clone();
    for name in names {
        let own = lines.iter().filter(|line| line.0 == name);
        files.insert(name.clone(), own.map(|line| line.1).collect());
    }
    Some(files)
}
