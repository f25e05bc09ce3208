//! From TOML to entries.

use crate::diagnostic::{Diagnostic, ErrorKind, Limit, Lines, Span};
use crate::lessons::entry::{Content, Entry};
use crate::lessons::mistake::{Checked, Place};
use crate::words::grouped;
use serde_json::{Number, Value};
use std::ops::Range;
use std::sync::Arc;
use toml::de::{DeTable, DeValue};

/// In all of a lesson. A list of numbers counts as one.
const MOST_ENTRIES: usize = 4096;
const MOST_NUMBERS: usize = 1 << 16;
const DEEPEST: usize = 16;

#[derive(Default)]
pub struct SettingsReader {
    entries: usize,
    numbers: usize,
}

/// The part of a file that is TOML.
struct Stretch {
    file: Arc<str>,
    lines: Lines,
    start: usize,
}

impl Stretch {
    fn place(&self, within: Range<usize>) -> Place {
        let span = Span::new(self.start + within.start, self.start + within.end);
        Place {
            file: self.file.clone(),
            line: self.lines.line_of(span.start),
            span,
        }
    }
}

impl SettingsReader {
    pub fn read(&mut self, file: &str, text: &str, range: Range<usize>) -> Checked<Entry> {
        let stretch = Stretch {
            file: file.into(),
            lines: Lines::new(text),
            start: range.start,
        };
        let toml = &text[range];
        let table = DeTable::parse(toml).map_err(|error| {
            let at = error.span().unwrap_or_default();
            let start = toml.floor_char_boundary(at.start);
            let place = stretch.place(start..toml.ceil_char_boundary(at.end).max(start));
            let line = text.split('\n').nth(place.line as usize - 1);
            let hint = if line.is_some_and(|line| line.contains(['“', '”', '‘', '’'])) {
                "use straight quotes around a text"
            } else {
                "write each key once, as `key = value`, with a text in quotes"
            };
            let error = Diagnostic::new(format!("this is not TOML: {}", error.message()));
            place.blame(error.with_kind(ErrorKind::Syntax).hint(hint))
        })?;
        let whole = DeValue::Table(table.into_inner());
        self.entry(file, &whole, stretch.place(0..0), &stretch, 0)
    }

    fn entry(
        &mut self,
        key: &str,
        value: &DeValue,
        place: Place,
        stretch: &Stretch,
        depth: usize,
    ) -> Checked<Entry> {
        self.entries += 1;
        if self.entries > MOST_ENTRIES || depth > DEEPEST {
            let message = format!(
                "the settings are over the limit of {MOST_ENTRIES} entries, nested {DEEPEST} deep"
            );
            let error = Diagnostic::new(message).with_kind(Limit::Nesting);
            return Err(place.blame(error.hint("make several lessons of it")));
        }
        let mut children = Vec::new();
        let content = match value {
            _ if let Some(plain) = plain(value) => {
                self.numbers += plain.as_array().map_or(0, Vec::len);
                if self.numbers > MOST_NUMBERS {
                    let most = grouped(MOST_NUMBERS as u64);
                    let message = format!("the lists have more than the limit of {most} numbers");
                    let error = Diagnostic::new(message).with_kind(Limit::DataSize);
                    return Err(place.blame(error.hint("describe long buffers with a generator")));
                }
                Content::Plain(plain)
            }
            DeValue::Array(items) => {
                for item in items {
                    let place = stretch.place(item.span());
                    children.push(self.entry(key, item.get_ref(), place, stretch, depth + 1)?);
                }
                Content::List(children)
            }
            DeValue::Table(table) => {
                for (key, item) in table {
                    let place = stretch.place(key.span());
                    let key = key.get_ref();
                    children.push(self.entry(key, item.get_ref(), place, stretch, depth + 1)?);
                }
                children.sort_by_key(|child| child.place.span.start);
                Content::Table(children)
            }
            _ => {
                let message = format!("`{key}` is a date, or too large a number");
                return Err(place.mistake(message, "put it in quotes, if it is a text"));
            }
        };
        Ok(Entry {
            key: key.into(),
            place,
            content,
        })
    }
}

fn plain(value: &DeValue) -> Option<Value> {
    match value {
        DeValue::String(text) => Some(text.as_ref().into()),
        DeValue::Boolean(truth) => Some((*truth).into()),
        DeValue::Array(items) => items.iter().map(|item| number(item.get_ref())).collect(),
        other => number(other),
    }
}

/// A float that is not finite is a text, as in a scenario.
fn number(value: &DeValue) -> Option<Value> {
    match value {
        DeValue::Integer(whole) => {
            let number = i128::from_str_radix(whole.as_str(), whole.radix()).ok()?;
            Number::from_i128(number).map(Value::from)
        }
        DeValue::Float(float) => {
            let number: f64 = float.as_str().parse().ok()?;
            let text = || number.to_string().to_lowercase().into();
            Some(Number::from_f64(number).map_or_else(text, Value::from))
        }
        _ => None,
    }
}
