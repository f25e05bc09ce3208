//! Colours that follow elements through a picture, by which of some buffers of flags has a 1 for them.

use super::palette::Colour;
use super::picture::Bound;
use crate::diagnostic::Result;
use crate::trace::{Letter, Moment};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The colour for each buffer of flags.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks(pub BTreeMap<String, Tint>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tint {
    Slate,
    Orange,
    Green,
    Pink,
    Sky,
}

/// [`Marks`] at one step.
pub struct Marker<'a>(Vec<(Bound<'a>, Tint)>);

impl Tint {
    /// A row's cell takes its colour from a path's letter.
    pub fn letter(self) -> Option<Letter> {
        match self {
            Self::Slate => None,
            Self::Orange => Some(Letter(1)),
            Self::Green => Some(Letter(2)),
            Self::Pink => Some(Letter(3)),
            Self::Sky => Some(Letter(4)),
        }
    }

    pub fn colour(self) -> Colour {
        Colour::of_path(self.letter())
    }
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bind<'a>(&self, moment: &'a Moment) -> Result<Marker<'a>> {
        let mut flags = Vec::new();
        for (buffer, &tint) in &self.0 {
            flags.push((Bound::find(moment, buffer)?, tint));
        }
        Ok(Marker(flags))
    }
}

impl Marker<'_> {
    pub fn of_thread(&self, thread: u32) -> Option<Tint> {
        let (_, tint) = self.0.iter().find(|(flags, _)| flags.is_set(thread))?;
        Some(*tint)
    }

    /// An element that has moved keeps the mark of the thread that moved it.
    pub fn of_element(&self, array: Bound, index: u32) -> Option<Tint> {
        self.of_thread(array.writer(index).unwrap_or(index))
    }

    /// Whether the thread's flags have been worked out, so that no mark means that it has none.
    pub fn is_decided(&self, thread: u32) -> bool {
        let is_known = |(flags, _): &(Bound, Tint)| flags.known_bits(thread).is_some();
        !self.0.is_empty() && self.0.iter().all(is_known)
    }
}
