//! The lessons. Each is read from a folder of Markdown and kernels, as `docs/authoring.md`
//! describes. Knows nothing of Leptos.
//!
//! A lesson only builds a [`Scenario`]. Its numbers, pictures and answers come from running that.

mod catalog;
pub mod check;
mod data;
pub mod edits;
mod entry;
pub mod files;
mod formula;
pub mod glossary;
mod knob;
mod lesson;
mod locate;
pub mod measures;
mod mistake;
mod poke;
mod question;
pub mod race;
mod read;
mod recipe;
mod source;
pub mod speed;
pub mod sweep;
pub mod text;
mod visit;

#[cfg(test)]
pub use catalog::every_revision;
pub use catalog::{all, chapters, find, first, ids, revision};
pub use data::DataKind;
pub use files::LessonFiles;
pub use knob::{Knob, KnobKind, whole};
pub use lesson::{Lesson, Page, Show};
pub use mistake::Mistake;
pub use question::{FillIn, Question};
pub use read::knob::can_name_knob;
pub use read::script::{Script, ScriptPart};
pub use source::defined_values;
pub use sweep::Sweep;
pub use visit::Visit;

use crate::diagnostic::Result;
use crate::scenario::Scenario;
use crate::scenario::link::Link;

/// The scenario of a link, and its lesson. A link with a scenario of its own opens without the
/// lesson too.
pub fn open(link: &Link) -> Result<(Scenario, Option<Visit>)> {
    match (&link.scenario, link.lesson.as_ref().map(Visit::of_link)) {
        (Some(scenario), visit) => Ok((scenario.clone(), visit.and_then(Result::ok))),
        (None, Some(visit)) => visit.and_then(|visit| Ok((visit.scenario()?, Some(visit)))),
        (None, None) => Ok((playground(), None)),
    }
}

/// What the playground starts with.
pub fn playground() -> Scenario {
    Scenario::of_source(include_str!("playground.cu"))
}
