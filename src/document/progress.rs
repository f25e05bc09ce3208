//! Which question is open, what was said to the others, and which pages have been seen.

use super::Document;
use super::store::{Store, entries_under};
use crate::lessons::{self, Lesson, Page};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a moment asks, if that is its lesson page's own question.
pub const OF_LESSON: &str = "lesson";
const PROGRESS: &str = "progress.";
const SEEN: &str = "seen";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prediction {
    /// Nothing if the student only asked to be shown.
    pub said: Option<i128>,
    /// The answer at that time, before any knob was turned.
    pub was: i128,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Asked {
    /// The lesson's page asks its own question, or has a row to fill in.
    ByPage,
    /// A lecture's moment asks for a measure: see `lessons::question::measure`.
    ByMoment(String),
}

/// Both by [`progress_key`].
pub struct LessonProgress {
    /// The pages that have been opened, with the prediction made on each.
    own: BTreeMap<String, Option<Prediction>>,
    /// Predictions made in a lecture or a presentation, which start afresh each time.
    revealed: BTreeMap<String, Option<Prediction>>,
}

pub fn page_key(lesson: &str, page: usize) -> String {
    format!("{lesson}/{}", page + 1)
}

/// A page that a later revision has kept goes on under its first key, wherever it now stands.
fn progress_key(lesson: &Lesson, page: usize) -> String {
    let question = |page: &Page| {
        (
            page.question.as_ref().map(|question| question.ask),
            page.fill_in.as_ref().map(|row| row.ask),
        )
    };
    let first =
        lessons::every_revision().find(|other| other.id == lesson.id && other.revision == 1);
    let Some(first) = first.filter(|_| lesson.revision > 1) else {
        return page_key(lesson.id, page);
    };
    let is_same = |&old: &usize| {
        first.text.page(old).title == lesson.text.page(page).title
            && question(&first.pages[old]) == question(&lesson.pages[page])
    };
    match (0..first.pages.len()).find(is_same) {
        Some(old) => page_key(lesson.id, old),
        None => format!("{}/{}", page_key(lesson.id, page), lesson.revision),
    }
}

impl Prediction {
    fn read(stored: &str) -> Option<Self> {
        let (said, was) = stored.split_once(' ')?;
        Some(Self {
            said: said.parse().ok(),
            was: was.parse().ok()?,
        })
    }

    fn written(self) -> String {
        let said = self.said.map_or("-".into(), |said| said.to_string());
        format!("{said} {}", self.was)
    }
}

impl LessonProgress {
    pub fn load(store: &dyn Store) -> Self {
        let stored = entries_under(store, PROGRESS).into_iter();
        Self {
            own: stored
                .map(|(page, text)| (page, Prediction::read(&text)))
                .collect(),
            revealed: BTreeMap::new(),
        }
    }

    pub fn forget_revealed(&mut self) {
        self.revealed.clear();
    }
}

impl Document {
    pub(super) fn note_seen(&mut self) {
        let Some(visit) = &self.visit else { return };
        let page = progress_key(visit.lesson, visit.page_index);
        let key = format!("{PROGRESS}{page}");
        if self.store.get(&key).is_none() {
            self.store.set(&key, SEEN);
        }
        self.progress.own.entry(page).or_default();
    }

    /// Those that were seen and, if they ask something, answered.
    pub fn pages_done(&self, lesson: &Lesson) -> usize {
        let is_done = |page: &usize| {
            let seen = self.progress.own.get(&progress_key(lesson, *page));
            seen.is_some_and(|said| {
                said.is_some()
                    || !lesson.pages[*page].asks()
                    || lesson.pages[*page].is_done_when_seen
            })
        };
        (0..lesson.pages.len()).filter(is_done).count()
    }

    fn is_for_a_room(&self) -> bool {
        self.is_presenting || self.lecture.current_mark().is_some()
    }

    /// In a lecture, a lesson's page asks its question only if the moment says so.
    pub fn asked(&self) -> Option<Asked> {
        match self.lecture.current_mark().map(|mark| mark.ask.as_str()) {
            Some("") => None,
            None | Some(OF_LESSON) => self.page()?.asks().then_some(Asked::ByPage),
            Some(measure) => Some(Asked::ByMoment(measure.into())),
        }
    }

    fn question_key(&self) -> Option<String> {
        match self.asked()? {
            Asked::ByMoment(_) => Some("moment".into()),
            Asked::ByPage => self
                .visit
                .as_ref()
                .map(|visit| progress_key(visit.lesson, visit.page_index)),
        }
    }

    pub fn prediction(&self) -> Option<Prediction> {
        let predictions = if self.is_for_a_room() {
            &self.progress.revealed
        } else {
            &self.progress.own
        };
        *predictions.get(&self.question_key()?)?
    }

    pub fn has_open_question(&self) -> bool {
        self.asked().is_some() && self.prediction().is_none()
    }

    pub(super) fn predict(&mut self, prediction: Option<Prediction>) {
        let Some(key) = self.question_key() else {
            return;
        };
        if prediction.is_none() {
            self.filled_in.clear();
        }
        if self.is_for_a_room() {
            self.progress.revealed.insert(key, prediction);
        } else {
            self.store.set(
                &format!("{PROGRESS}{key}"),
                &prediction.map_or(SEEN.into(), Prediction::written),
            );
            self.progress.own.insert(key, prediction);
        }
    }

    /// A row that was marked against other values is a new question.
    pub(super) fn reopen_fill_in(&mut self) {
        let has_blanks = self.page().is_some_and(|page| page.fill_in.is_some());
        if has_blanks && !self.filled_in.is_empty() && self.prediction().is_some() {
            self.predict(None);
        }
    }

    pub(super) fn present(&mut self, is_on: bool) {
        self.is_presenting = is_on;
        if is_on {
            self.progress.forget_revealed();
        }
    }
}
