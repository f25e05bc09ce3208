//! Keeping the user's work in the browser.
//!
//! Each piece of work has a slot, which is saved over its own draft as it changes. A slot that is
//! released leaves its draft behind. The only draft that is deleted unasked is that of a lesson
//! whose edits have all been taken back, since it would bring back what was mended.

mod returning;

use super::progress::page_key;
use super::store::Draft;
use super::{Document, Effect, source};
use crate::diagnostic::Diagnostic;
use crate::lessons::edits::same_kernel;
use crate::lessons::{self, Lesson, Visit};
use crate::scenario::Scenario;
use crate::scenario::link::{Link, View};

/// Holds a draft's ID or a lesson's fragment: where the user last was by their own doing.
const LAST: &str = "last";

#[derive(Default)]
pub struct Drafts {
    slots: Vec<DraftSlot>,
    /// Something has changed since the last save.
    is_unsaved: bool,
    /// The user has come to what is open, or changed it, since then.
    is_here: bool,
    has_failed: bool,
}

struct DraftSlot {
    subject: DraftSubject,
    /// As it was opened, or last saved.
    known: Option<Link>,
    stored: Option<Draft>,
}

#[derive(Clone)]
enum DraftSubject {
    Lecture,
    /// The open scenario, outside any lesson.
    Own,
    /// A kernel of a lesson, with its rivals, on the page where it was last seen.
    Kernel(Visit),
}

impl DraftSubject {
    fn is(&self, other: &DraftSubject) -> bool {
        match (self, other) {
            // A draft from a page without the rivals has no room for their edits.
            (Self::Kernel(one), Self::Kernel(other)) => {
                one.rivals() == other.rivals() && is_same_work(one, other)
            }
            (Self::Lecture, Self::Lecture) | (Self::Own, Self::Own) => true,
            _ => false,
        }
    }
}

fn is_same_work(one: &Visit, other: &Visit) -> bool {
    one.lesson == other.lesson && same_kernel(&first_rival(one), &first_rival(other))
}

fn first_rival(visit: &Visit) -> Visit {
    let first = visit
        .rivals()
        .first()
        .and_then(|rival| visit.as_rival(&rival.0).ok());
    first.unwrap_or_else(|| visit.clone())
}

impl Draft {
    /// What it holds, and the page of the lesson that it is of.
    pub(super) fn lesson_page(&self) -> Option<(Link, Visit)> {
        let link = Link::decode(&self.link).ok()?;
        let visit = lessons::open(&link).ok()?.1?;
        Some((link, visit))
    }

    fn is_of(&self, visit: &Visit) -> bool {
        self.of
            .split_once('/')
            .is_some_and(|(lesson, _)| lesson == visit.lesson.id)
    }
}

impl Document {
    fn open_subject(&self) -> DraftSubject {
        self.visit
            .clone()
            .map_or(DraftSubject::Own, DraftSubject::Kernel)
    }

    /// Without the position, and without guesses. Nothing if there is nothing of the user's in it.
    fn work(&self, subject: &DraftSubject) -> Option<Link> {
        let pins = View {
            pinned: self.pinned.clone(),
            ..View::default()
        };
        match subject {
            DraftSubject::Lecture if self.lecture.moments.is_empty() => None,
            DraftSubject::Lecture => {
                let mut lecture = self.lecture.clone();
                lecture.current = None;
                Some(Link {
                    lecture: Some(lecture),
                    ..Link::default()
                })
            }
            DraftSubject::Own if self.draft.is_blank() => None,
            DraftSubject::Own => Some(Link {
                scenario: Some(self.draft.clone()),
                view: pins,
                ..Link::default()
            }),
            DraftSubject::Kernel(visit) => {
                let built = visit.scenario().ok()?;
                let scenario = self.edits.apply_to(&built).scenario;
                let mut view = if self.visit.as_ref() == Some(visit) {
                    pins
                } else {
                    View::default()
                };
                view.rivals = self.edited_rivals(visit);
                let is_work = scenario != built || view != View::default();
                is_work.then(|| Link {
                    scenario: Some(scenario),
                    lesson: Some(visit.link()),
                    view,
                    lecture: None,
                })
            }
        }
    }

    fn claim(&mut self, subject: DraftSubject) {
        self.drafts.is_unsaved = true;
        match self
            .drafts
            .slots
            .iter_mut()
            .find(|slot| slot.subject.is(&subject))
        {
            Some(slot) => slot.subject = subject,
            None => self.drafts.slots.push(DraftSlot {
                subject,
                known: None,
                stored: None,
            }),
        }
    }

    /// What is open is the user's doing, and is to be kept.
    pub(super) fn claim_work(&mut self) {
        if self.is_writing() {
            self.drafts.is_unsaved = true;
        } else if !self.draft.is_blank() {
            self.drafts.is_here = true;
            self.claim(self.open_subject());
        }
    }

    pub(super) fn claim_lecture(&mut self) {
        self.claim(DraftSubject::Lecture);
    }

    fn release(&mut self, subject: &DraftSubject) {
        self.save();
        self.drafts.slots.retain(|slot| !slot.subject.is(subject));
    }

    /// The draft of what is open stays as it is now. Later changes go into another.
    pub(super) fn release_work(&mut self) {
        self.release(&self.open_subject());
    }

    /// The drafts of the lessons' kernels that have changed since the last save stay as they are.
    pub(super) fn release_changed_kernels(&mut self) {
        let mut slots = std::mem::take(&mut self.drafts.slots);
        slots.retain(|slot| {
            !matches!(slot.subject, DraftSubject::Kernel(_))
                || self.work(&slot.subject) == slot.known
        });
        self.drafts.slots = slots;
    }

    /// Whether `next` throws most of an open file away, which should then stay among the drafts.
    pub(super) fn is_replaced_by(&self, visit: Option<&Visit>, next: &Scenario) -> bool {
        let is_same_kernel = match (&self.visit, visit) {
            (Some(open), Some(next)) => open == next || same_kernel(open, next),
            (open, next) => open.is_none() && next.is_none(),
        };
        let is_lost = |(file, text)| {
            source::is_replaced(text, next.text_of(file).unwrap_or_default())
                && next.texts().all(|(_, renamed)| renamed != text)
        };
        is_same_kernel && self.draft.texts().any(is_lost)
    }

    fn bind(&mut self, subject: DraftSubject, stored: Option<Draft>) {
        let known = self.work(&subject);
        self.drafts.slots.retain(|slot| !slot.subject.is(&subject));
        self.drafts.slots.push(DraftSlot {
            subject,
            known,
            stored,
        });
    }

    fn stored_copy(&self, work: &Link) -> Option<Draft> {
        let link = work.encode().ok()?;
        Draft::all(&*self.store)
            .into_iter()
            .find(|draft| draft.link == link)
    }

    pub(super) fn bind_lecture(&mut self) {
        let stored = self
            .work(&DraftSubject::Lecture)
            .and_then(|work| self.stored_copy(&work));
        self.bind(DraftSubject::Lecture, stored);
    }

    /// After a link was opened: drafts that say something else stay as they are, and those that say
    /// the same are carried on, as after a reload.
    pub(super) fn bind_work(&mut self) {
        self.release_changed_kernels();
        let Some(open) = self.visit.clone() else {
            let stored = self
                .work(&DraftSubject::Own)
                .and_then(|work| self.stored_copy(&work));
            return self.bind(DraftSubject::Own, stored);
        };
        for draft in Draft::all(&*self.store)
            .into_iter()
            .rev()
            .filter(|draft| draft.is_of(&open))
        {
            if let Some((link, visit)) = draft.lesson_page()
                && self.work(&DraftSubject::Kernel(visit.clone())) == Some(link)
            {
                self.bind(DraftSubject::Kernel(visit), Some(draft));
            }
        }
    }

    /// It is quick if nothing has changed.
    pub fn save(&mut self) {
        if !std::mem::take(&mut self.drafts.is_unsaved) {
            return;
        }
        let mut slots = std::mem::take(&mut self.drafts.slots);
        let open = self.open_subject();
        let mut last = None;
        let had_failed = std::mem::take(&mut self.drafts.has_failed);
        let is_here = std::mem::take(&mut self.drafts.is_here);
        if is_here {
            let page = self.visit.as_ref().map(|visit| Link {
                lesson: Some(visit.link()),
                ..Link::default()
            });
            last = page.and_then(|page| page.encode().ok());
            if let Some(slot) = slots.iter_mut().find(|slot| slot.subject.is(&open)) {
                self.save_slot(slot);
                last = slot.stored.as_ref().map(|draft| draft.id.clone()).or(last);
            }
        }
        for slot in &mut slots {
            if self.save_slot(slot) && matches!(slot.subject, DraftSubject::Lecture) {
                last = slot.stored.as_ref().map(|draft| draft.id.clone()).or(last);
            }
        }
        self.drafts.slots = slots;
        if self.is_writing() {
            last = self.save_manuscript();
            self.drafts.has_failed |= last.is_none();
        }
        if let Some(last) = last {
            self.store.set(LAST, &last);
        }
        if self.drafts.has_failed {
            // There may be room by the next save.
            self.drafts.is_unsaved = true;
            self.drafts.is_here = is_here;
        }
        if self.drafts.has_failed && !had_failed {
            let notice = Diagnostic::new(
                "this draft could not be saved: the browser's storage is full or switched off",
            )
            .hint(
                "your other drafts are safe. Under File, save this one as a file, or delete some \
                 drafts",
            );
            self.effects.push(Effect::Notice(Some(notice)));
        }
    }

    /// False if it had not changed, or if there was no room.
    fn save_slot(&mut self, slot: &mut DraftSlot) -> bool {
        let work = self.work(&slot.subject);
        if work == slot.known {
            return false;
        }
        let earlier = slot
            .stored
            .take()
            .filter(|stored| !stored.has_changed_in(&*self.store));
        match (&work, earlier) {
            (Some(work), earlier) => {
                slot.stored = self.write(work, earlier.as_ref());
                if slot.stored.is_none() {
                    slot.stored = earlier;
                    self.drafts.has_failed = true;
                    return false;
                }
            }
            (None, Some(mended)) if matches!(slot.subject, DraftSubject::Kernel(_)) => {
                mended.delete(&*self.store)
            }
            (None, _) => {}
        }
        slot.known = work;
        true
    }

    /// In place of `earlier`. Nothing if there is no room.
    fn write(&self, work: &Link, earlier: Option<&Draft>) -> Option<Draft> {
        let (title, of) = name(work);
        let draft = Draft {
            title,
            of,
            link: work.encode().ok()?,
            ..Draft::default()
        };
        draft.keep(&*self.store, earlier)
    }

    /// Their drafts stay as they are, and the lesson's author starts without them.
    pub(super) fn set_edits_aside(&mut self, lesson: &Lesson) {
        self.save();
        self.drafts.slots.retain(|slot| {
            !matches!(&slot.subject, DraftSubject::Kernel(visit) if visit.lesson.id == lesson.id)
        });
        self.edits.forget(&lesson.full_title());
    }

    fn is_bound(&self, draft: &Draft) -> bool {
        self.drafts
            .slots
            .iter()
            .flat_map(|slot| &slot.stored)
            .any(|stored| stored.id == draft.id)
    }

    /// The latest draft of the open lesson's kernel, if that is shown without its edits.
    pub fn restorable_draft(&self) -> Option<Draft> {
        if self.has_edits() || self.is_writing() {
            return None;
        }
        self.latest_draft_of(self.visit.as_ref()?)
    }

    /// Coming back to an exercise brings back the answer, unless this tab has its own.
    pub(super) fn restore_answer(&mut self, visit: &Visit) -> bool {
        let Some(built) = visit.scenario().ok().filter(Scenario::is_checked) else {
            return false;
        };
        let subject = DraftSubject::Kernel(visit.clone());
        let is_known = self.drafts.slots.iter().any(|it| it.subject.is(&subject));
        let is_a_students = !self.is_presenting && !self.is_writing();
        if is_known || !is_a_students || self.edits.apply_to(&built).scenario != built {
            return false;
        }
        let stored = self.latest_draft_of(visit);
        let Some(answer) = stored.and_then(|draft| draft.lesson_page()?.0.scenario) else {
            return false;
        };
        self.edits.remember(&built, &answer);
        true
    }

    fn latest_draft_of(&self, open: &Visit) -> Option<Draft> {
        let is_of_kernel = |draft: &Draft| {
            draft
                .lesson_page()
                .is_some_and(|(_, visit)| is_same_work(&visit, open))
        };
        Draft::all(&*self.store)
            .into_iter()
            .find(|draft| draft.is_of(open) && !self.is_bound(draft) && is_of_kernel(draft))
    }
}

/// A draft's title, and what it is of.
fn name(work: &Link) -> (String, String) {
    if let Some(lecture) = &work.lecture {
        let title = if lecture.title.is_empty() {
            "Lecture"
        } else {
            &lecture.title
        };
        return (title.into(), Draft::OF_LECTURE.into());
    }
    let scenario = work.scenario.as_ref();
    let title = scenario.and_then(|scenario| {
        scenario.title.as_deref().or_else(|| {
            scenario
                .texts()
                .find_map(|(_, text)| source::kernel_names(text).next())
        })
    });
    let of = work
        .lesson
        .as_ref()
        .map_or(Draft::OF_SCENARIO.into(), |lesson| {
            page_key(&lesson.id, lesson.page)
        });
    (title.unwrap_or("Playground").into(), of)
}
