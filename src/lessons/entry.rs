//! A lesson's settings as a tree, in which every entry knows where it was written.

use super::formula::spelt;
use super::mistake::{Checked, Mistake, Place, unknown};
use crate::diagnostic::Diagnostic;
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Entry {
    /// An item of a list has the list's.
    pub key: String,
    pub place: Place,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// A text, a number, a truth, or a list of numbers.
    Plain(Value),
    List(Vec<Entry>),
    /// In the order in which they were written.
    Table(Vec<Entry>),
}

impl Entry {
    pub fn empty(key: &str, place: Place) -> Self {
        Self {
            key: key.into(),
            place,
            content: Content::Table(Vec::new()),
        }
    }

    pub fn with(&self, content: Content) -> Self {
        Self {
            key: self.key.clone(),
            place: self.place.clone(),
            content,
        }
    }

    pub fn children(&self) -> &[Entry] {
        match &self.content {
            Content::Plain(_) => &[],
            Content::List(children) | Content::Table(children) => children,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        let Content::Table(entries) = &self.content else {
            return None;
        };
        entries.iter().find(|entry| entry.key == key)
    }

    /// Of the innermost of these keys that it has.
    pub fn place_of(&self, keys: &[&str]) -> &Place {
        let mut entry = self;
        for key in keys {
            let Some(inner) = entry.get(key) else { break };
            entry = inner;
        }
        &entry.place
    }

    /// It and all the entries within it.
    pub fn descendants(&self) -> Vec<&Entry> {
        let mut found = vec![self];
        for child in self.children() {
            found.extend(child.descendants());
        }
        found
    }

    pub fn to_json(&self) -> Value {
        match &self.content {
            Content::Plain(value) => value.clone(),
            Content::List(items) => items.iter().map(Entry::to_json).collect(),
            Content::Table(entries) => entries
                .iter()
                .map(|entry| (entry.key.clone(), entry.to_json()))
                .collect(),
        }
    }

    /// Adds the entries of `under` that it lacks, and does so in its tables too, `depth` deep.
    pub fn complete(&mut self, under: &Entry, depth: usize) {
        let (Content::Table(entries), Content::Table(others)) = (&mut self.content, &under.content)
        else {
            return;
        };
        for other in others {
            match entries.iter_mut().find(|entry| entry.key == other.key) {
                Some(entry) if depth > 0 => entry.complete(other, depth - 1),
                Some(_) => {}
                None => entries.push(other.clone()),
            }
        }
    }

    pub fn blame(&self, error: Diagnostic) -> Mistake {
        self.place.blame(error)
    }

    pub fn is_not(&self, wanted: &str, example: &str) -> Mistake {
        let key = &self.key;
        self.place.mistake(
            format!("`{key}` takes {wanted}"),
            format!("write it as `{key} = {example}`"),
        )
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Plain(value) => value.as_str(),
            _ => None,
        }
    }

    pub fn text(&self) -> Checked<String> {
        let text = self.as_text().map(String::from);
        text.ok_or_else(|| self.is_not("a text", "\"…\""))
    }

    /// A knob's value, which may be written without quotes if it is a number or a list of them.
    pub fn value(&self) -> Checked<String> {
        match &self.content {
            Content::Plain(Value::Array(numbers)) => {
                Ok(Vec::from_iter(numbers.iter().map(spelt)).join(" "))
            }
            Content::Plain(value) => Ok(spelt(value)),
            _ => Err(self.is_not("a number or a text", "\"…\"")),
        }
    }

    pub fn truth(&self) -> Checked<bool> {
        let truth = self.to_json().as_bool();
        truth.ok_or_else(|| self.is_not("`true` or `false`, without quotes", "true"))
    }

    pub fn whole(&self) -> Checked<u32> {
        let number = self.to_json().as_u64().and_then(|it| it.try_into().ok());
        number.ok_or_else(|| self.is_not("a whole number from 0 up, without quotes", "1"))
    }

    /// Anything but a list counts as a list of itself.
    pub fn items(&self) -> Vec<Entry> {
        match &self.content {
            Content::List(items) => items.clone(),
            Content::Plain(Value::Array(values)) => values
                .iter()
                .map(|value| self.with(Content::Plain(value.clone())))
                .collect(),
            _ => vec![self.clone()],
        }
    }

    pub fn list<T>(&self, read: impl Fn(&Entry) -> Checked<T>) -> Checked<Vec<T>> {
        self.items().iter().map(read).collect()
    }

    pub fn texts(&self) -> Checked<Vec<String>> {
        self.list(Entry::text)
    }

    /// Of a table whose keys are the author's own.
    pub fn entries(&self) -> Checked<&[Entry]> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.is_not("a table", "{ name = … }")),
        }
    }

    /// It must be a table with none but these keys, which have a space between each and the next.
    pub fn allow(&self, keys: &str) -> Checked<()> {
        for entry in self.entries()? {
            if !keys.split(' ').any(|key| key == entry.key) {
                return Err(entry.blame(unknown("key", &entry.key, keys.split(' '))));
            }
        }
        Ok(())
    }

    pub fn required(&self, key: &str) -> Checked<&Entry> {
        self.get(key).ok_or_else(|| {
            let message = format!("`{}` has no `{key}`", self.key);
            self.place.mistake(message, format!("add `{key} = …`"))
        })
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Entry) -> Checked<T>,
    ) -> Checked<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn or_default<T: Default>(
        &self,
        key: &str,
        read: impl FnOnce(&Entry) -> Checked<T>,
    ) -> Checked<T> {
        Ok(self.optional(key, read)?.unwrap_or_default())
    }

    /// The one of the `known` things that its text names.
    pub fn one_of<'a, T>(
        &self,
        thing: &str,
        known: &'a [T],
        name: impl Fn(&'a T) -> &'a str,
    ) -> Checked<&'a T> {
        let text = self.text()?;
        let found = known.iter().find(|one| name(one) == text);
        found.ok_or_else(|| self.blame(unknown(thing, &text, known.iter().map(&name))))
    }
}
