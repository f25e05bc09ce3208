//! Keeping the user's work in the browser. What is only looked at is not kept, and nothing is deleted
//! unless the user asks.

use super::document::kernel_names;
use super::{App, page_key};
use crate::diagnostic::Diagnostic;
use crate::scenario::link::{Link, View};
use crate::ui::storage::{self, Draft};

const WORK: usize = 0;
const LECTURE: usize = 1;
/// Holds a draft's ID or a lesson's fragment: where the user last was by their own doing.
const LAST: &str = "last";

/// One piece of work, which is saved over itself as it changes.
#[derive(Clone, Default)]
pub struct Slot {
    /// As it was opened, or last saved.
    known: Option<Link>,
    stored: Option<Draft>,
    has_failed: bool,
}

impl App {
    /// Without the position, and without guesses. Nothing if it is empty, or a lesson as it comes.
    fn work(self, slot: usize) -> Option<Link> {
        if slot == LECTURE {
            let mut lecture = self.doc.lecture.get();
            lecture.current = None;
            return (!lecture.moments.is_empty()).then(|| Link {
                lecture: Some(lecture),
                ..Link::default()
            });
        }
        let (draft, visit) = (self.doc.draft.get(), self.doc.visit.get());
        let view = View {
            pinned: self.doc.pinned.get(),
            rivals: self.doc.derived.edited_rivals.get(),
            ..View::default()
        };
        let is_work = !draft.source().trim().is_empty()
            && (visit.is_none() || self.has_edits() || view != View::default());
        is_work.then(|| Link {
            scenario: Some(draft),
            lesson: visit.map(|visit| visit.link()),
            view,
            lecture: None,
        })
    }

    /// A draft with these very contents is carried on, as after a reload.
    fn start_draft(self, slot: usize) {
        let known = self.work(slot);
        let stored = known
            .as_ref()
            .and_then(|link| link.encode().ok())
            .and_then(|link| Draft::all().into_iter().find(|draft| draft.link == link));
        self.slots[slot].set(Slot {
            known,
            stored,
            has_failed: false,
        });
    }

    /// What is open now is not the user's work until they change it.
    pub(super) fn start_work_draft(self) {
        self.start_draft(WORK);
    }

    pub(super) fn start_lecture_draft(self) {
        self.start_draft(LECTURE);
    }

    /// What is open now was brought by the user, and is to be kept.
    pub(super) fn claim_work(self) {
        self.slots[WORK].update(|slot| slot.known = None);
    }

    pub(super) fn save_drafts(self) {
        for (index, slot) in self
            .slots
            .iter()
            .enumerate()
            .filter(|_| !storage::is_embedded())
        {
            let (work, before) = (self.work(index), slot.peek());
            if work == before.known {
                continue;
            }
            let Some(link) = &work else {
                slot.set(Slot::default());
                continue;
            };
            let (title, of) = match (&link.lecture, &link.lesson) {
                (Some(lecture), _) => (
                    Some(lecture.title.clone())
                        .filter(|title| !title.is_empty())
                        .unwrap_or("Lecture".into()),
                    "lecture".into(),
                ),
                (_, Some(lesson)) => (self.title(), page_key(&lesson.id, lesson.page)),
                _ => (self.draft_name(), "scenario".into()),
            };
            let saved = link.encode().ok().and_then(|link| {
                Draft {
                    title,
                    of,
                    link,
                    ..Draft::default()
                }
                .save(before.stored.as_ref())
            });
            match &saved {
                Some(draft) => _ = storage::set(LAST, &draft.id),
                None if before.has_failed => {}
                None => self.notice.set(Some(
                    Diagnostic::new("this draft could not be saved: the browser's storage is full or switched off")
                        .hint("your other drafts are safe. Under File, save this one as a file, or delete some drafts"),
                )),
            }
            slot.set(Slot {
                known: work,
                has_failed: saved.is_none(),
                stored: saved.or(before.stored.clone()),
            });
        }
    }

    /// Its title, or else its first kernel's name. It may not compile.
    fn draft_name(self) -> String {
        let draft = self.doc.draft.read();
        let kernel = || kernel_names(draft.source()).next().map(String::from);
        draft.title.clone().or_else(kernel).unwrap_or(self.title())
    }

    pub(super) fn note_last_page(self, fragment: &str) {
        storage::set(LAST, fragment);
    }

    /// What an address without a fragment opens.
    pub(super) fn last_place(self) -> Option<String> {
        let last = storage::get(LAST)?;
        if last.starts_with('#') {
            Some(last)
        } else {
            Draft::find(&last).map(|draft| draft.link)
        }
    }

    /// After a link has been opened, offers the draft that was being worked on.
    pub(super) fn offer_last_draft(self) {
        let is_open = |draft: &Draft| {
            self.slots.iter().any(|slot| {
                slot.peek()
                    .stored
                    .as_ref()
                    .is_some_and(|stored| stored.id == draft.id)
            })
        };
        self.offered.set(
            storage::get(LAST)
                .and_then(|id| Draft::find(&id))
                .filter(|draft| !is_open(draft)),
        );
    }

    pub fn decline_draft(self) {
        storage::remove(LAST);
        self.offered.set(None);
    }

    pub fn open_draft(self, draft: &Draft) {
        self.offered.set(None);
        self.view.dialog.set(None);
        self.report(Link::decode(&draft.link).and_then(|link| self.open_from_inside(link)));
        storage::set(LAST, &draft.id);
    }
}
