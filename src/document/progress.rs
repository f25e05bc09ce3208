//! Which question is open, and what is recorded of each page.

use super::record::{PageRecord, Prediction, Record};
use super::{Document, Effect};
use crate::diagnostic::{Diagnostic, Result};
use crate::lessons::{self, Lesson, Page, Visit};
use crate::words::{count, list};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a moment asks, if that is its lesson page's own question.
pub const OF_LESSON: &str = "lesson";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Asked {
    /// The lesson's page asks its own question, or has a row to fill in.
    ByPage,
    /// A lecture's moment asks for a measure: see `lessons::measures`.
    ByMoment(String),
}

/// Both by [`progress_key`].
#[derive(Default)]
pub struct LessonProgress {
    pub own: Record,
    /// Predictions made in a lecture, a presentation or a preview, which start afresh each time.
    pub revealed: BTreeMap<String, Option<Prediction>>,
}

pub fn page_key(lesson: &str, page: usize) -> String {
    format!("{lesson}/{}", page + 1)
}

/// A page that a later revision has kept goes on under its first key, wherever it now stands.
pub fn progress_key(lesson: &Lesson, page: usize) -> String {
    fn words(page: &Page) -> (&str, Option<&String>, Option<&String>) {
        (
            &page.title,
            page.question.as_ref().map(|question| &question.ask),
            page.fill_in.as_ref().map(|row| &row.ask),
        )
    }
    if !lesson.is_built_in {
        // Its earlier versions are not at hand, so a page goes by its words, and not by its place.
        let own = words(&lesson.pages[page]);
        let twins = lesson.pages[..page].iter().filter(|it| words(it) == own);
        let name = serde_json::json!([own, twins.count(), lesson.revision]).to_string();
        return format!("{}/{:08x}", lesson.id, rawzip::crc32(name.as_bytes()));
    }
    let Some(Ok(first)) = (lesson.revision > 1).then(|| lessons::revision(&lesson.id, 1)) else {
        return page_key(&lesson.id, page);
    };
    let is_same = |&old: &usize| words(&first.pages[old]) == words(&lesson.pages[page]);
    match (0..first.pages.len()).find(is_same) {
        Some(old) => page_key(&lesson.id, old),
        None => format!("{}/{}", page_key(&lesson.id, page), lesson.revision),
    }
}

/// Pages that check one kernel share the key of the first of them.
pub fn check_key(lesson: &Arc<Lesson>, page: usize) -> Option<String> {
    if !lesson.may_check(&lesson.pages[page]) {
        return None;
    }
    let check = |page: usize| {
        let scenario = Visit::at(lesson, page).ok()?.scenario().ok()?;
        scenario.is_checked().then_some(scenario.source)
    };
    let own = check(page)?;
    let first = (0..=page).find(|&other| check(other).as_ref() == Some(&own))?;
    Some(progress_key(lesson, first))
}

impl LessonProgress {
    pub fn forget_revealed(&mut self) {
        self.revealed.clear();
    }
}

impl Document {
    fn unanswered(&self) -> PageRecord {
        match &self.built {
            Some(built) if built.is_checked() => PageRecord::Opened,
            _ => PageRecord::Seen,
        }
    }

    pub(super) fn note_seen(&mut self) {
        let Some(visit) = self.visit.as_ref().filter(|_| !self.is_writing()) else {
            return;
        };
        let key = progress_key(&visit.lesson, visit.page_index);
        let first = self.unanswered();
        self.progress.own.open_page(&*self.store, &key, first);
    }

    /// The open page's check has passed, and stays so. A pass in front of a room is not one's own.
    pub(super) fn note_passed(&mut self) {
        let Some(visit) = self.visit.as_ref().filter(|_| !self.is_for_a_room()) else {
            return;
        };
        if let Some(key) = check_key(&visit.lesson, visit.page_index) {
            self.progress.own.pass(&*self.store, &key);
        }
    }

    pub fn record(&self) -> &Record {
        &self.progress.own
    }

    /// All that has been done in this browser, as the text of a file.
    pub fn progress_file(&self) -> String {
        let mut record = self.progress.own.clone();
        record.refresh(&*self.store);
        record.to_file()
    }

    /// Adds what a file has done to what was done here. Where both have an answer, ours stays.
    pub(super) fn merge_progress(&mut self, name: &str, text: &str) -> Result<()> {
        let brought = Record::from_file(text)
            .map_err(|error| error.prefixed(&format!("cannot open {name}: ")))?;
        let store = &*self.store;
        let own = &mut self.progress.own;
        own.refresh(store);
        let news = brought.beyond(own);
        let mut is_kept = true;
        for (key, page) in &news.pages {
            is_kept &= own.set_page(store, key, *page);
        }
        for key in &news.passed {
            is_kept &= own.pass(store, key);
        }
        let refusal = Diagnostic::new(
            "the progress could not be kept: the browser's storage is full or switched off",
        )
        .hint("it counts until this tab is closed. Keep the file");
        self.effects.extend([
            Effect::Notice((!is_kept).then_some(refusal)),
            Effect::Say(added(&news)),
        ]);
        Ok(())
    }

    /// Or for a lesson's author.
    fn is_for_a_room(&self) -> bool {
        self.is_presenting || self.is_writing() || self.lecture.current_mark().is_some()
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
                .map(|visit| progress_key(&visit.lesson, visit.page_index)),
        }
    }

    pub fn prediction(&self) -> Option<Prediction> {
        let key = self.question_key()?;
        if self.is_for_a_room() {
            *self.progress.revealed.get(&key)?
        } else {
            self.progress.own.pages.get(&key)?.prediction()
        }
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
            let page = prediction.map_or(self.unanswered(), PageRecord::Answered);
            self.progress.own.set_page(&*self.store, &key, page);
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

fn added(news: &Record) -> String {
    let answers = news.pages.values().filter_map(|page| page.prediction());
    let mut parts = Vec::new();
    for (number, noun) in [
        (news.pages.len(), "page"),
        (answers.count(), "answer"),
        (news.passed.len(), "passed check"),
    ] {
        if number > 0 {
            parts.push(count(number as u64, noun));
        }
    }
    if parts.is_empty() {
        return "This browser had all of that progress".into();
    }
    format!("Added {}", list(parts, "and"))
}
