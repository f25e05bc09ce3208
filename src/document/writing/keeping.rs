//! Keeping the lessons that are being written among the drafts, and coming back to them.

use super::start;
use crate::diagnostic::Result;
use crate::document::store::Draft;
use crate::document::{Document, packed};
use crate::lessons::{Lesson, LessonFiles, Script, files::MAIN};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct Kept {
    files: LessonFiles,
    /// The last version without a mistake, if the files have one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    good: Option<LessonFiles>,
}

impl Kept {
    fn of(draft: &Draft) -> Option<Self> {
        packed::decode(Draft::OF_WRITING, &draft.link)?.ok()
    }

    fn lesson(&self) -> Option<Arc<Lesson>> {
        let files = self.good.as_ref().unwrap_or(&self.files);
        Lesson::read(files)
            .ok()
            .filter(|_| *files != start::stand_in())
    }
}

impl Document {
    /// The last good version of each that is being written in this browser, the latest first.
    pub fn own_lessons(&self) -> Vec<Arc<Lesson>> {
        let mut lessons: Vec<Arc<Lesson>> = Vec::new();
        for draft in Draft::all_of(&*self.store, Draft::OF_WRITING) {
            if let Some(lesson) = Kept::of(&draft).and_then(|kept| kept.lesson())
                && lessons.iter().all(|later| later.id != lesson.id)
            {
                lessons.push(lesson);
            }
        }
        lessons
    }

    /// Nothing if the fragment is not that of such a draft.
    pub(in crate::document) fn open_written(&mut self, fragment: &str) -> Option<Result<()>> {
        let kept: Result<Kept> = packed::decode(Draft::OF_WRITING, fragment)?;
        Some(kept.and_then(|kept| self.open_manuscript(kept.files, kept.good, 0)))
    }

    pub(super) fn resume_writing(&mut self) -> Result<()> {
        let Some(visit) = self.visit.clone().filter(|_| !self.is_writing()) else {
            return Ok(());
        };
        for draft in Draft::all_of(&*self.store, Draft::OF_WRITING) {
            if let Some(kept) = Kept::of(&draft)
                && kept.lesson().is_some_and(|lesson| lesson == visit.lesson)
            {
                return self.open_manuscript(kept.files, kept.good, visit.page_index);
            }
        }
        Ok(())
    }

    /// After a reload, the address holds the last good version of what was being written.
    pub(in crate::document) fn resume_after_reload(&mut self, last: &Draft) -> Result<()> {
        let (Some(visit), Some(kept)) = (&self.visit, Kept::of(last)) else {
            return Ok(());
        };
        let good = kept.good.as_ref().unwrap_or(&kept.files);
        if Lesson::read(good).is_ok_and(|lesson| lesson.id == visit.lesson.id) {
            self.open_manuscript(kept.files, kept.good, visit.page_index)?;
        }
        Ok(())
    }

    /// Its draft stays as it is now. Later changes go into another.
    pub(super) fn leave_manuscript_behind(&mut self) {
        self.save();
        if let Some(manuscript) = self.manuscript.as_mut().filter(|it| !it.has_failed) {
            manuscript.stored = None;
        }
    }

    /// Gives its draft's ID, or nothing if there is no room.
    pub(in crate::document) fn save_manuscript(&mut self) -> Option<String> {
        let lesson = self.visit.as_ref()?.lesson.clone();
        let manuscript = self.manuscript.as_mut()?;
        let store = &*self.store;
        let script = Script::read(manuscript.files.get(MAIN).map_or("", String::as_str));
        let kept = Kept {
            files: manuscript.files.clone(),
            good: (!manuscript.mistakes.is_empty()).then(|| lesson.files.clone()),
        };
        let link = packed::encode(Draft::OF_WRITING, &kept).ok();
        // What has not changed here must not come out newer than another tab's changes.
        let same = manuscript.stored.as_ref();
        if let Some(same) = same.filter(|stored| Some(&stored.link) == link.as_ref()) {
            manuscript.has_failed = false;
            return Some(same.id.clone());
        }
        let draft = link.map(|link| Draft {
            title: script.map_or(lesson.title.clone(), |it| it.introduction.title),
            of: Draft::OF_WRITING.into(),
            link,
            ..Draft::default()
        });
        let earlier = manuscript.stored.as_ref();
        let earlier = earlier.filter(|stored| !stored.has_changed_in(store));
        let stored = draft.and_then(|draft| draft.keep(store, earlier));
        manuscript.has_failed = stored.is_none();
        let id = stored.as_ref()?.id.clone();
        manuscript.stored = stored;
        let old = std::mem::replace(&mut manuscript.saved, lesson.clone());
        if old != lesson {
            self.update_courses(&old, &lesson);
        }
        Some(id)
    }
}
