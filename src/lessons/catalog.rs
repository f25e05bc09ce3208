//! The built-in lessons: the folders of `public/lessons/`. Each is read when it is first asked for.

use super::files::MAIN;
use super::{Lesson, LessonFiles, Mistake, read};
use crate::diagnostic::{Diagnostic, ErrorKind, Result, bail, closest};
use std::sync::{Arc, LazyLock, OnceLock};

/// Each file's folder, its path in that, and its text. `scripts/lessons.rs` lists them, in order.
static FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));
/// The folder of the files that any lesson may name.
const COMMON: &str = "common";
/// What a first visit opens.
const FIRST: &str = "start";

static REVISIONS: LazyLock<Vec<Revision>> = LazyLock::new(|| {
    let mut revisions = Vec::new();
    for &(id, file, _) in FILES {
        if is_revision(file) {
            let lesson = OnceLock::new();
            revisions.push(Revision { id, file, lesson });
        }
    }
    revisions
});

static IN_ORDER: LazyLock<Vec<&Arc<Lesson>>> = LazyLock::new(|| {
    let mut lessons =
        Vec::from_iter(current_revisions().filter_map(|revision| revision.lesson().ok()));
    lessons.sort_by_key(|lesson| (lesson.listing.chapter_number, lesson.listing.order));
    lessons
});

struct Revision {
    id: &'static str,
    file: &'static str,
    lesson: OnceLock<std::result::Result<Arc<Lesson>, Vec<Mistake>>>,
}

pub struct Chapter {
    /// The first, 0, is shown without one.
    pub number: u32,
    pub title: &'static str,
    pub lessons: Vec<&'static Arc<Lesson>>,
}

/// A released revision that a later one has replaced stays as `revision-1.md`.
fn is_revision(file: &str) -> bool {
    file == MAIN || file.starts_with("revision-") && file.ends_with(".md")
}

fn current_revisions() -> impl Iterator<Item = &'static Revision> {
    REVISIONS.iter().filter(|revision| revision.file == MAIN)
}

impl Revision {
    fn lesson(&self) -> Result<&Arc<Lesson>> {
        let lesson = self.lesson.get_or_init(|| {
            let mut files = LessonFiles::new();
            for &(_, file, text) in FILES.iter().filter(|file| file.0 == self.id) {
                if file == self.file {
                    files.insert(MAIN.into(), text.into());
                } else if !is_revision(file) {
                    files.insert(file.into(), text.into());
                }
            }
            read::lesson(&files, Some(self.id)).map(Arc::new)
        });
        lesson
            .as_ref()
            .map_err(|mistakes| mistakes[0].clone().into())
    }
}

pub fn common_file(name: &str) -> Option<&'static str> {
    let found = FILES.iter().find(|file| file.0 == COMMON && file.1 == name);
    found.map(|file| file.2)
}

/// The current lessons, in the course's order.
pub fn all() -> impl Iterator<Item = &'static Arc<Lesson>> {
    IN_ORDER.iter().copied()
}

/// Those of the current lessons, without reading any.
pub fn ids() -> impl Iterator<Item = &'static str> {
    current_revisions().map(|revision| revision.id)
}

/// The current lessons and the retired ones, by their IDs.
#[cfg(test)]
pub fn every_revision() -> impl Iterator<Item = &'static Arc<Lesson>> {
    REVISIONS.iter().map(|revision| {
        let unreadable = |error| panic!("{}/{}: {error}", revision.id, revision.file);
        revision.lesson().unwrap_or_else(unreadable)
    })
}

pub fn chapters() -> Vec<Chapter> {
    let mut chapters = Vec::new();
    let number = |lesson: &Lesson| lesson.listing.chapter_number;
    for lessons in IN_ORDER.chunk_by(|one, next| number(one) == number(next)) {
        chapters.push(Chapter {
            number: number(lessons[0]),
            title: lessons[0].chapter(),
            lessons: lessons.into(),
        });
    }
    chapters
}

pub fn first() -> Result<&'static Arc<Lesson>> {
    find(FIRST)
}

/// Its current revision.
pub fn find(id: &str) -> Result<&'static Arc<Lesson>> {
    if let Some(found) = current_revisions().find(|revision| revision.id == id) {
        return found.lesson();
    }
    let hint = match closest(id, REVISIONS.iter().map(|revision| revision.id)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "choose one from the list of lessons".into(),
    };
    Err(Diagnostic::new(format!("there is no lesson `{id}`")).hint(hint))
}

pub fn revision(id: &str, number: u32) -> Result<&'static Arc<Lesson>> {
    let current = find(id)?;
    for revision in REVISIONS.iter().filter(|revision| revision.id == id) {
        let lesson = revision.lesson()?;
        if lesson.revision == number {
            return Ok(lesson);
        }
    }
    bail!(
        ErrorKind::Version => None,
        "this link is to revision {number} of `{id}`, and this Warpscope has revision {}",
        current.revision;
        "open it in a newer Warpscope, or choose the lesson from the list"
    )
}
