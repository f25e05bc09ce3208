//! The files that a page runs, with its knobs' values written into them.

use super::entry::Entry;
use super::formula::{Scope, spelt};
use super::mistake::{Checked, unknown};
use super::{LessonFiles, Visit};
use crate::cuda::preprocess::included_names;
use crate::diagnostic::path;
use crate::scenario::{is_source, is_unit};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The keys of an exercise that name a source.
pub const RIGHT_ANSWERS: [&str; 2] = ["reference", "solution"];
/// Each is a search through the source.
const MOST_REPLACEMENTS: usize = 32;

pub struct Texts<'a> {
    files: &'a LessonFiles,
    run: &'a Entry,
    /// The files that are joined in the source.
    pub sources: Vec<String>,
    defines: BTreeMap<&'a str, String>,
    replacements: Vec<(&'a str, String)>,
}

/// Of a `#define` line: the macro's name, what stands before its value, and the comment after it.
fn definition(line: &str) -> Option<(&str, &str, &str)> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let named = directive.strip_prefix("define")?.trim_start();
    let (name, rest) = named.split_at(named.find([' ', '\t']).unwrap_or(named.len()));
    let before = &line[..line.len() - rest.len()];
    let comment = &line[split_comment(line).0.len().max(before.len())..];
    Some((name, before, comment))
}

/// A line's code, and all that follows it. A line that is only a comment counts as code.
pub fn split_comment(line: &str) -> (&str, &str) {
    let start = [line.find("//"), line.find("/*")]
        .into_iter()
        .flatten()
        .min();
    match line[..start.unwrap_or(line.len())].trim_end().len() {
        0 => (line, ""),
        end => line.split_at(end),
    }
}

pub fn defined_names(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| Some(definition(line)?.0))
}

/// The macros that stand for a value on one line, each with that.
pub fn defined_values(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| {
        let (name, before, comment) = definition(line)?;
        let value = line[before.len()..line.len() - comment.len()].trim();
        let is_plain = !name.contains('(') && !value.is_empty() && !value.ends_with('\\');
        is_plain.then_some((name, value))
    })
}

/// The name and the text of the file that an entry names.
pub fn named_file<'a>(files: &'a LessonFiles, entry: &Entry) -> Checked<(&'a String, &'a String)> {
    let name = path::normal(&entry.text()?);
    let known = files.keys().map(String::as_str);
    let found = files.get_key_value(&name);
    found.ok_or_else(|| entry.blame(unknown("file", &name, known)))
}

impl<'a> Texts<'a> {
    pub fn new(visit: &'a Visit, scope: &Scope, run: &'a Entry) -> Checked<Self> {
        let files = &visit.lesson.files;
        let mut texts = Self {
            files,
            run,
            sources: source_names(files, run)?,
            defines: BTreeMap::new(),
            replacements: Vec::new(),
        };
        for entry in run.get("defines").map_or(Ok(&[][..]), Entry::entries)? {
            texts.defines.insert(&entry.key, spelt(&entry.to_json()));
        }
        for entry in run.get("replace").map_or(Ok(&[][..]), Entry::entries)? {
            texts.add_replacement(entry)?;
        }
        for knob in visit.lesson.knobs.iter().filter(|knob| visit.applies(knob)) {
            let value = || spelt(&scope.values[&knob.id]);
            if let Some(name) = &knob.define {
                texts.defines.insert(name, value());
            }
            if let Some(written) = &knob.replaces {
                texts.replacements.push((written, value()));
            }
        }
        Ok(texts)
    }

    fn add_replacement(&mut self, entry: &'a Entry) -> Checked<()> {
        if self.replacements.len() == MOST_REPLACEMENTS {
            let message = format!("`replace` has more than the limit of {MOST_REPLACEMENTS} texts");
            return Err(entry.place.mistake(message, "write another `.cu` file"));
        }
        let mut sources = self.sources.iter();
        if !sources.any(|name| self.files[name].contains(&entry.key)) {
            let message = format!("`{}` has no `{}` to replace", self.sources[0], entry.key);
            return Err(entry.place.mistake(message, "copy it letter for letter"));
        }
        self.replacements.push((&entry.key, entry.value()?));
        Ok(())
    }

    /// The keys of the run, as a scenario has them.
    pub fn in_place_of_names(&self) -> Checked<Value> {
        let mut keys = self.run.to_json();
        let joined = String::from_iter(self.sources.iter().map(|name| &*self.files[name]));
        let source = self.rewritten(&joined);
        let further = self.further_files(&source)?;

        let texts = further.values().chain([&source]);
        let written: BTreeSet<&str> = texts.flat_map(|text| defined_names(text)).collect();
        if let Some(defines) = keys.get_mut("defines").and_then(Value::as_object_mut) {
            defines.retain(|name, _| !written.contains(name.as_str()));
        }
        if let Some(exercise) = self.run.get("exercise") {
            for entry in RIGHT_ANSWERS.iter().filter_map(|key| exercise.get(key)) {
                let (_, text) = named_file(self.files, entry)?;
                keys["exercise"][&entry.key] = self.rewritten(text).into();
            }
            let others = exercise.get("reference_files");
            for entry in others.map_or(Ok(&[][..]), Entry::entries)? {
                let (_, text) = named_file(self.files, entry)?;
                keys["exercise"]["reference_files"][&entry.key] = self.defined(text).into();
            }
        }
        keys["replace"] = Value::Null;
        keys["source"] = source.into();
        keys["files"] = json!(further);
        Ok(keys)
    }

    fn rewritten(&self, text: &str) -> String {
        let mut text = self.defined(text);
        for (written, wanted) in &self.replacements {
            text = text.replacen(written, wanted, 1);
        }
        text
    }

    fn defined(&self, text: &str) -> String {
        let mut lines = Vec::new();
        for line in text.split('\n') {
            let changed = definition(line).and_then(|(name, before, comment)| {
                Some(format!("{before} {}{comment}", self.defines.get(name)?))
            });
            lines.push(changed.unwrap_or_else(|| line.into()));
        }
        lines.join("\n")
    }

    /// Those that the run lists, and all that an `#include` reaches.
    fn further_files(&self, source: &str) -> Checked<LessonFiles> {
        let mut wanted = self.included(source);
        for entry in self.run.get("files").map(Entry::items).unwrap_or_default() {
            wanted.push(named_file(self.files, &entry)?.0);
        }
        let mut further = LessonFiles::new();
        while let Some(name) = wanted.pop() {
            if further.contains_key(name) {
                continue;
            }
            let mut text = self.files[name].clone();
            if is_source(name) {
                wanted.extend(self.included(&text));
                text = self.defined(&text);
            }
            further.insert(name.clone(), text);
        }
        Ok(further)
    }

    /// The lesson's files that are called as one that `text` includes, in whichever folder.
    fn included(&self, text: &str) -> Vec<&'a String> {
        if !text.contains("include") {
            return Vec::new();
        }
        let headers = included_names(text);
        let asked = BTreeSet::from_iter(headers.iter().map(|it| path::last_part(&it.path)));
        let names = self.files.keys();
        Vec::from_iter(names.filter(|name| asked.contains(path::last_part(name))))
    }
}

fn source_names(files: &LessonFiles, run: &Entry) -> Checked<Vec<String>> {
    let Some(source) = run.get("source") else {
        let units = Vec::from_iter(files.keys().filter(|name| is_unit(name)).cloned());
        let message = match units.len() {
            0 => "the lesson has no `.cu` file",
            1 => return Ok(units),
            _ => "the lesson does not say which of its files runs",
        };
        let hint = "put one beside `lesson.md`, and name it under `[run]`: `source = \"sum.cu\"`";
        return Err(run.place.mistake(message, hint));
    };
    let mut names = Vec::new();
    for entry in source.items() {
        let (name, _) = named_file(files, &entry)?;
        if names.contains(name) {
            let message = format!("`{name}` is in the source twice");
            return Err(entry.place.mistake(message, "name it once"));
        }
        names.push(name.clone());
    }
    if names.is_empty() {
        return Err(source.is_not("a file's name", "\"sum.cu\""));
    }
    Ok(names)
}
