//! A line of one of a program's files.

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::sync::{Mutex, PoisonError};

/// A file, by its key in a scenario's `files`. The default is the main file.
///
/// Names are interned for the life of the process, so that a line is `Copy` and can still be written
/// out where its program is not at hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileName(Option<&'static String>);

impl FileName {
    pub const MAIN: Self = Self(None);

    pub fn new(path: &str) -> Self {
        static SORTED: Mutex<Vec<&String>> = Mutex::new(Vec::new());
        let mut known = SORTED.lock().unwrap_or_else(PoisonError::into_inner);
        let index = known.partition_point(|name| name.as_str() < path);
        if known.get(index).is_none_or(|name| *name != path) {
            known.insert(index, Box::leak(Box::new(path.into())));
        }
        Self(Some(known[index]))
    }

    /// Nothing for the main file.
    pub fn path(self) -> Option<&'static str> {
        self.0.map(String::as_str)
    }

    pub fn line(self, number: u32) -> SourceLine {
        SourceLine { file: self, number }
    }
}

impl Serialize for FileName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.path().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FileName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let path = Option::<String>::deserialize(deserializer)?;
        Ok(path.map_or(Self::MAIN, |path| Self::new(&path)))
    }
}

/// It is shown as `12` in the main file and as `12 of util.h` in another, to follow the word "line".
/// JSON has it as `12` or `"util.h:12"`. The main file's lines sort first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceLine {
    pub file: FileName,
    /// From 1.
    pub number: u32,
}

impl SourceLine {
    /// Its number, if it is a line of `file`.
    pub fn number_in(self, file: FileName) -> Option<u32> {
        (self.file == file).then_some(self.number)
    }

    /// `12` or `util.h:12`, for tables and addresses.
    pub fn compact(self) -> String {
        match self.file.path() {
            Some(path) => format!("{path}:{}", self.number),
            None => self.number.to_string(),
        }
    }
}

/// A line of the main file.
impl From<u32> for SourceLine {
    fn from(number: u32) -> Self {
        FileName::MAIN.line(number)
    }
}

#[cfg(test)]
impl PartialEq<u32> for SourceLine {
    fn eq(&self, number: &u32) -> bool {
        *self == Self::from(*number)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file.path() {
            Some(path) => write!(f, "{} of {path}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}

/// Reads what [`SourceLine::compact`] writes.
impl std::str::FromStr for SourceLine {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.rsplit_once(':') {
            Some((path, number)) => number.parse().map(|it| FileName::new(path).line(it)),
            None => text.parse::<u32>().map(Self::from),
        }
    }
}

impl Serialize for SourceLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            (self.file, self.number).serialize(serializer)
        } else if self.file == FileName::MAIN {
            self.number.serialize(serializer)
        } else {
            self.compact().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for SourceLine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            let (file, number) = Deserialize::deserialize(deserializer)?;
            return Ok(Self { file, number });
        }
        let line = match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text.parse(),
            other => other.to_string().parse(),
        };
        line.map_err(|_| de::Error::custom("a line is written as `12` or as `\"util.h:12\"`"))
    }
}
