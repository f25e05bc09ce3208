//! A course: any lessons, in an instructor's order. A browser follows one at a time, which is then
//! its index, and keeps the others among its drafts.

use super::store::{Draft, Store};
use super::{Document, Effect, packed};
use crate::diagnostic::{Diagnostic, Limit, Result, bail};
use crate::lessons::{self, Lesson, LessonFiles, Visit};
use crate::words::count;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Holds the ID of the followed course's draft.
const FOLLOWED: &str = "course";
const MOST_LESSONS: usize = 200;

#[derive(Clone, Default, PartialEq)]
pub struct Course {
    pub title: String,
    /// No two have one ID.
    pub lessons: Vec<Arc<Lesson>>,
}

#[derive(Serialize, Deserialize)]
struct CourseLink {
    title: String,
    lessons: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
    /// By its ID alone, so that a course gets the lesson's later revisions.
    BuiltIn(String),
    Own(LessonFiles),
}

#[derive(Clone)]
pub enum CourseEdit {
    /// Starts an empty one.
    New,
    Title(String),
    /// One that the course has already takes its own place.
    Add(Vec<Arc<Lesson>>),
    Remove(usize),
    MoveDown(usize),
    /// It stays among the drafts.
    Leave,
}

impl Entry {
    fn lesson(&self) -> Result<Arc<Lesson>> {
        match self {
            Self::BuiltIn(id) => lessons::find(id).cloned(),
            Self::Own(files) => Lesson::read(files).map_err(|mistakes| mistakes[0].clone().into()),
        }
    }
}

impl Course {
    pub fn name(&self) -> &str {
        match self.title.trim() {
            "" => "Untitled course",
            title => title,
        }
    }

    pub fn position(&self, lesson: &Lesson) -> Option<usize> {
        self.lessons.iter().position(|own| own.id == lesson.id)
    }

    fn add(&mut self, lesson: Arc<Lesson>) {
        match self.position(&lesson) {
            Some(index) => self.lessons[index] = lesson,
            None => self.lessons.push(lesson),
        }
    }

    /// False if it does not have `old`.
    fn update(&mut self, old: &Lesson, new: &Arc<Lesson>) -> bool {
        let Some(index) = self.lessons.iter().position(|own| **own == *old) else {
            return false;
        };
        // A title that is being typed may pass through another lesson's.
        let is_free = self.position(new).is_none_or(|other| other == index);
        if is_free {
            self.lessons[index] = new.clone();
        }
        is_free
    }

    /// From `#` on.
    pub fn encode(&self) -> Result<String> {
        let entry = |lesson: &Arc<Lesson>| match lesson.is_built_in {
            true => Entry::BuiltIn(lesson.id.clone()),
            false => Entry::Own(lesson.files.clone()),
        };
        let link = CourseLink {
            title: self.title.clone(),
            lessons: self.lessons.iter().map(entry).collect(),
        };
        packed::encode(Draft::OF_COURSE, &link).map_err(|error| Diagnostic {
            message: "the course is over the limit of 4 MiB for a link".into(),
            ..error.hint("split it into two courses")
        })
    }

    pub fn is_link(fragment: &str) -> bool {
        packed::contents_of(Draft::OF_COURSE, fragment).is_some()
    }

    /// Nothing if the fragment is not a course's.
    pub fn decode(fragment: &str) -> Option<Result<Self>> {
        Some(packed::decode(Draft::OF_COURSE, fragment)?.and_then(Self::of_link))
    }

    fn of_link(link: CourseLink) -> Result<Self> {
        check_length(link.lessons.len())?;
        let mut course = Self {
            title: link.title,
            lessons: Vec::new(),
        };
        for (index, entry) in link.lessons.iter().enumerate() {
            let context = format!("cannot open lesson {} of this course: ", index + 1);
            course.add(entry.lesson().map_err(|error| error.prefixed(&context))?);
        }
        Ok(course)
    }

    /// The one that this browser follows, and its draft.
    pub(super) fn followed(store: &dyn Store) -> Option<(Self, Draft)> {
        let draft = Draft::find(store, &store.get(FOLLOWED)?)?;
        Some((Self::decode(&draft.link)?.ok()?, draft))
    }

    /// In place of `earlier`. Nothing if there is no room.
    fn keep(&self, store: &dyn Store, earlier: Option<&Draft>) -> Option<Draft> {
        let draft = Draft {
            title: self.name().into(),
            of: Draft::OF_COURSE.into(),
            link: self.encode().ok()?,
            ..Draft::default()
        };
        draft.keep(store, earlier.filter(|it| !it.has_changed_in(store)))
    }
}

fn check_length(lessons: usize) -> Result<()> {
    if lessons > MOST_LESSONS {
        bail!(
            Limit::Files => None,
            "the course is over the limit of {MOST_LESSONS} lessons";
            "split it into two courses"
        );
    }
    Ok(())
}

impl Document {
    /// Follows it, and opens the first of its lessons that is not done.
    pub(super) fn join_course(&mut self, course: Course) -> Result<()> {
        let is_open = |lesson: &&Arc<Lesson>| !self.record().attainment(lesson).is_done();
        let first = course.lessons.iter().find(is_open);
        if let Some(first) = first.or(course.lessons.first()) {
            self.open_within_lecture(Visit::first_page(first).plain_link())?;
            self.claim_work();
        }
        self.follow(course, None);
        Ok(())
    }

    fn follow(&mut self, course: Course, earlier: Option<Draft>) {
        let kept = course.keep(&*self.store, earlier.as_ref());
        if !kept
            .as_ref()
            .is_some_and(|it| self.store.set(FOLLOWED, &it.id))
        {
            let notice = Diagnostic::new(
                "this course could not be saved: the browser's storage is full or switched off",
            );
            let notice = notice.hint("keep its link, and open that again after a reload");
            self.effects.push(Effect::Notice(Some(notice)));
        }
        self.course_draft = kept.or(earlier);
        self.course = Some(course);
    }

    pub(super) fn edit_course(&mut self, edit: CourseEdit) -> Result<()> {
        let mut course = self.course.clone().unwrap_or_default();
        match edit {
            CourseEdit::New | CourseEdit::Leave => {
                self.store.remove(FOLLOWED);
                self.course_draft = None;
                self.course = matches!(edit, CourseEdit::New).then(Course::default);
                return Ok(());
            }
            CourseEdit::Title(title) => course.title = title,
            CourseEdit::Add(lessons) => {
                let mut replaced = None;
                for lesson in lessons {
                    if course.position(&lesson).is_some() && !course.lessons.contains(&lesson) {
                        replaced = Some(format!("Replaced the course's “{}”", lesson.title));
                    }
                    course.add(lesson);
                }
                check_length(course.lessons.len())?;
                course.encode()?;
                let size = count(course.lessons.len() as u64, "lesson");
                let word = format!("{} has {size}", course.name());
                self.effects.push(Effect::Say(replaced.unwrap_or(word)));
            }
            CourseEdit::Remove(index) if index < course.lessons.len() => {
                course.lessons.remove(index);
            }
            CourseEdit::MoveDown(index) if index + 1 < course.lessons.len() => {
                course.lessons.swap(index, index + 1);
            }
            CourseEdit::Remove(_) | CourseEdit::MoveDown(_) => return Ok(()),
        }
        self.follow(course, self.course_draft.clone());
        Ok(())
    }

    /// A lesson that its author has changed changes in each of their courses.
    pub(super) fn update_courses(&mut self, old: &Lesson, new: &Arc<Lesson>) {
        if let Some(mut course) = self.course.clone()
            && course.update(old, new)
        {
            self.follow(course, self.course_draft.clone());
        }
        for draft in Draft::all_of(&*self.store, Draft::OF_COURSE) {
            if let Some(Ok(mut course)) = Course::decode(&draft.link)
                && course.update(old, new)
            {
                course.keep(&*self.store, Some(&draft));
            }
        }
    }

    /// The followed course, if the open lesson is one of it.
    pub fn open_course(&self) -> Option<&Course> {
        let course = self.course.as_ref()?;
        course.position(&self.visit.as_ref()?.lesson)?;
        Some(course)
    }

    /// In the course's order, if it has the open one.
    pub fn next_lesson(&self) -> Option<Arc<Lesson>> {
        let lesson = &self.visit.as_ref().filter(|_| !self.is_writing())?.lesson;
        match self.open_course() {
            Some(course) => course.lessons.get(course.position(lesson)? + 1).cloned(),
            None => lesson.next().cloned(),
        }
    }
}
