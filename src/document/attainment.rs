//! How far the student has come in a lesson.

use super::progress::{check_key, progress_key};
use super::record::{PageRecord, Record};
use crate::lessons::Lesson;
use std::collections::BTreeSet;
use std::sync::Arc;

/// How many there are of something, and how many of those are done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    pub done: usize,
    pub all: usize,
}

impl Count {
    fn note(&mut self, is_done: bool) {
        self.done += usize::from(is_done);
        self.all += 1;
    }

    pub fn is_full(self) -> bool {
        self.done == self.all
    }
}

/// The progress in one lesson, or in several.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attainment {
    pub lessons: Count,
    pub pages: Count,
    pub questions: Count,
    pub checks: Count,
}

impl Attainment {
    pub fn is_done(self) -> bool {
        self.lessons.is_full()
    }

    /// Of one lesson. Empty if it has not been begun.
    pub fn in_words(self) -> String {
        match self.pages {
            _ if self.is_done() && self.checks.done > 0 => "passed".into(),
            _ if self.is_done() => "done".into(),
            Count { done: 0, .. } => String::new(),
            Count { done, all } => format!("{done} of {all}"),
        }
    }

    pub fn add(&mut self, other: Attainment) {
        for (sum, part) in [
            (&mut self.lessons, other.lessons),
            (&mut self.pages, other.pages),
            (&mut self.questions, other.questions),
            (&mut self.checks, other.checks),
        ] {
            sum.done += part.done;
            sum.all += part.all;
        }
    }
}

impl Record {
    /// A page is done once it is seen, its question answered and its check passed. A lesson with
    /// checks needs only those and its questions, since its other pages hold hints and solutions.
    pub fn attainment(&self, lesson: &Arc<Lesson>) -> Attainment {
        let mut attainment = Attainment::default();
        let mut checks = BTreeSet::new();
        for (index, page) in lesson.pages.iter().enumerate() {
            let seen = self.pages.get(&progress_key(lesson, index)).copied();
            let is_answered = seen.and_then(PageRecord::prediction).is_some();
            if page.asks() {
                attainment.questions.note(is_answered);
            }
            let mut is_done = seen.is_some();
            if let Some(check) = check_key(lesson, index) {
                let is_passed = self.passed.contains(&check);
                // A release counted such a page once it was seen, and those who saw it keep that.
                is_done = is_passed || seen == Some(PageRecord::Seen);
                if checks.insert(check) {
                    attainment.checks.note(is_passed);
                }
            }
            is_done &= is_answered || !page.asks() || page.is_done_when_seen;
            attainment.pages.note(is_done);
        }
        let has_passed =
            !checks.is_empty() && attainment.checks.is_full() && attainment.questions.is_full();
        attainment
            .lessons
            .note(has_passed || attainment.pages.is_full());
        attainment
    }
}
