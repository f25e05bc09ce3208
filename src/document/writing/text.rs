//! A lesson's files while a form changes them.

use super::settings;
use crate::diagnostic::{Diagnostic, Result};
use crate::lessons::files::MAIN;
use crate::lessons::{LessonFiles, Script, ScriptPart};
use serde_json::Value;

/// Whose settings they are.
#[derive(Clone, Copy, PartialEq)]
pub enum Of {
    Lesson,
    /// The one that is being written.
    Page,
}

pub struct Text {
    /// Their `lesson.md` is that from before.
    pub files: LessonFiles,
    pub script: Script,
    pub page: usize,
}

impl Text {
    pub fn read(files: &LessonFiles, page: usize) -> Result<Self> {
        let script = Script::read(files.get(MAIN).map_or("", String::as_str))
            .map_err(|mistake| Diagnostic::from(mistake).hint("mend it under Files first"))?;
        Ok(Self {
            files: files.clone(),
            page: page.min(script.pages.len() - 1),
            script,
        })
    }

    pub fn to_files(&self) -> LessonFiles {
        let mut files = self.files.clone();
        files.insert(MAIN.into(), self.script.to_string());
        files
    }

    pub fn part(&mut self, of: Of) -> &mut ScriptPart {
        match of {
            Of::Lesson => &mut self.script.introduction,
            Of::Page => &mut self.script.pages[self.page],
        }
    }

    /// Null if it is not there.
    pub fn get(&self, of: Of, path: &[&str]) -> Value {
        let part = match of {
            Of::Lesson => &self.script.introduction,
            Of::Page => &self.script.pages[self.page],
        };
        let mut value = settings::read(&part.settings);
        for key in path {
            value = value.get_mut(key).map(Value::take).unwrap_or_default();
        }
        value
    }

    /// What the page has, by itself or from `[every_page]`.
    pub fn of_page(&self, key: &str) -> Value {
        match self.get(Of::Page, &[key]) {
            Value::Null => self.get(Of::Lesson, &["every_page", key]),
            own => own,
        }
    }

    /// Null removes it.
    pub fn set(&mut self, of: Of, path: &[&str], value: impl Into<Value>) -> Result<()> {
        let part = self.part(of);
        part.settings = settings::with_value(&part.settings, path, &value.into())?;
        Ok(())
    }

    /// An empty list is written only where it has one of `[every_page]` to take the place of.
    pub fn set_list(&mut self, key: &str, list: Vec<String>) -> Result<()> {
        let is_usual = list.is_empty() && self.get(Of::Lesson, &["every_page", key]).is_null();
        self.set(Of::Page, &[key], (!is_usual).then_some(list))
    }
}

/// A setting as a field shows it.
pub fn spelt(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A setting that is a list, or one item in place of that.
pub fn spelt_list(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(spelt).collect(),
        one => vec![spelt(one)],
    }
}

/// What a field holds, as a setting: a number if it is spelt as one.
pub fn typed(text: &str) -> Value {
    match text.trim().parse::<serde_json::Number>() {
        Ok(number) if number.to_string() == text.trim() => number.into(),
        _ => text.into(),
    }
}
