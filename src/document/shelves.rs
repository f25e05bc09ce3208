//! What the index lists.

use super::{Attainment, Course, Document, Record};
use crate::lessons::{self, Lesson};
use std::sync::Arc;

/// A chapter, or the lessons of a course.
#[derive(Clone, PartialEq)]
pub struct Shelf {
    /// A chapter's. The first, 0, is shown without it.
    pub number: Option<u32>,
    pub title: String,
    /// Each with its place, if that is in a course.
    pub lessons: Vec<(Option<usize>, Arc<Lesson>)>,
}

impl Shelf {
    pub fn heading(&self) -> String {
        match self.number {
            Some(number @ 1..) => format!("{number}. {}", self.title),
            _ => self.title.clone(),
        }
    }

    pub fn attainment(&self, record: &Record) -> Attainment {
        let mut sum = Attainment::default();
        for (_, lesson) in &self.lessons {
            sum.add(record.attainment(lesson));
        }
        sum
    }

    /// The lessons that have each of the words in their titles, summary or ID.
    pub fn search(shelves: &[Shelf], sought: &str) -> Vec<Shelf> {
        let sought = sought.to_lowercase();
        let mut found = shelves.to_vec();
        for shelf in &mut found {
            shelf.lessons.retain(|(_, lesson)| {
                let mut words = vec![&shelf.title, &lesson.id, &lesson.title, &lesson.summary];
                words.extend(lesson.pages.iter().map(|page| &page.title));
                let has = |word: &str| words.iter().any(|it| it.to_lowercase().contains(word));
                sought.split_whitespace().all(has)
            });
        }
        found.retain(|shelf| !shelf.lessons.is_empty());
        found
    }
}

impl Document {
    /// A course's lessons, or else the built-in ones. An instructor's lesson that is open, and is
    /// not among them, comes first.
    pub fn shelves(&self, course: Option<&Course>) -> Vec<Shelf> {
        let mut shelves = Vec::new();
        let open = self.visit.as_ref().map(|visit| &visit.lesson);
        if let Some(open) = open.filter(|lesson| !lesson.is_built_in && !self.is_writing())
            && course.is_none()
        {
            shelves.push(Shelf {
                number: None,
                title: "Open now".into(),
                lessons: vec![(None, open.clone())],
            });
        }
        if let Some(course) = course {
            shelves.push(Shelf {
                number: None,
                title: String::new(),
                lessons: (1..).map(Some).zip(course.lessons.clone()).collect(),
            });
            return shelves;
        }
        for chapter in lessons::chapters() {
            let lessons = chapter.lessons.iter();
            shelves.push(Shelf {
                number: Some(chapter.number),
                title: chapter.title.to_string(),
                lessons: lessons.map(|lesson| (None, Arc::clone(lesson))).collect(),
            });
        }
        shelves
    }
}
