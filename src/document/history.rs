//! One undo history, for the text, the knobs and the launch.

use super::{Document, source};
use crate::diagnostic::SourceLine;
use crate::lessons::edits::Edits;
use crate::lessons::{LessonFiles, Visit};
use crate::scenario::Scenario;
use std::collections::BTreeSet;

const MOST_STEPS: usize = 500;
/// Of the sources of all steps together.
const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct UndoHistory {
    past: Vec<Snapshot>,
    future: Vec<Snapshot>,
    /// What the latest step changed. More changes of that join it.
    open_step: Option<String>,
}

struct Snapshot {
    draft: Scenario,
    visit: Option<Visit>,
    edits: Edits,
    /// Those of the lesson that is being written.
    files: LessonFiles,
    pinned: Vec<Scenario>,
    watch: Option<Vec<String>>,
    /// Nothing once one has been set or cleared since, which no undo takes back.
    breakpoints: Option<BTreeSet<SourceLine>>,
    /// The step between this and the present left a draft behind, as it must again if it is redone.
    is_parting: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Back,
    Forwards,
}

impl Snapshot {
    fn bytes(&self) -> usize {
        let sources = self.draft.texts().map(|(_, text)| text.len());
        sources.chain(self.files.values().map(String::len)).sum()
    }
}

impl UndoHistory {
    pub fn close_step(&mut self) {
        self.open_step = None;
    }

    pub fn note_parting(&mut self) {
        if let Some(step) = self.past.last_mut() {
            step.is_parting = true;
        }
    }

    pub fn forget_breakpoints(&mut self) {
        for snapshot in self.past.iter_mut().chain(&mut self.future) {
            snapshot.breakpoints = None;
        }
    }

    fn drop_oldest(&mut self) {
        let bytes = |past: &[Snapshot]| past.iter().map(Snapshot::bytes).sum::<usize>();
        while self.past.len() > MOST_STEPS || self.past.len() > 1 && bytes(&self.past) > MOST_BYTES
        {
            self.past.remove(0);
        }
    }
}

impl Document {
    fn snapshot(&self) -> Snapshot {
        let manuscript = self.manuscript.as_ref();
        Snapshot {
            draft: self.draft.clone(),
            visit: self.visit.clone(),
            edits: self.edits.clone(),
            files: manuscript.map(|it| it.files.clone()).unwrap_or_default(),
            pinned: self.pinned.clone(),
            watch: self.watch.clone(),
            breakpoints: Some(self.breakpoints.clone()),
            is_parting: false,
        }
    }

    /// As part of the step that has begun, what is open stays among the drafts as it is.
    pub(super) fn part_with_work(&mut self) {
        self.history.note_parting();
        self.release_work();
    }

    /// Comes before a change. Changes of one `subject` in a row are one step.
    pub(super) fn begin_step(&mut self, subject: Option<String>) {
        self.history.future.clear();
        if subject.is_none() || subject != self.history.open_step {
            self.history.past.push(self.snapshot());
            self.history.drop_oldest();
        }
        self.history.open_step = subject;
    }

    /// A change that was made on another page of the lesson is undone on that page.
    pub(super) fn travel(&mut self, direction: Direction) {
        let now = self.snapshot();
        let UndoHistory {
            past,
            future,
            open_step,
        } = &mut self.history;
        let (from, to) = if direction == Direction::Back {
            (past, future)
        } else {
            (future, past)
        };
        let Some(then) = from.pop() else { return };
        to.push(Snapshot {
            is_parting: then.is_parting,
            ..now
        });
        *open_step = None;

        let page = |visit: &Option<Visit>| {
            visit
                .as_ref()
                .map(|visit| (visit.lesson.id.clone(), visit.page_index))
        };
        let is_elsewhere = page(&then.visit) != page(&self.visit);
        if is_elsewhere {
            self.put_away();
            self.watch = then.watch;
        }
        let parts_again = then.is_parting && direction == Direction::Forwards;
        if parts_again || self.is_replaced_by(then.visit.as_ref(), &then.draft) {
            self.release_work();
        }
        let moved = source::moved_breakpoints(&self.breakpoints, &self.draft, &then.draft);
        if let (Some(manuscript), Some(visit)) = (&mut self.manuscript, &then.visit) {
            manuscript.set_files(then.files);
            manuscript.page = visit.page_index;
        }
        self.edits = then.edits;
        self.pinned = then.pinned;
        let before = self.draft.clone();
        self.set_work(then.visit, then.draft);
        self.show_changed_file(&before);
        self.breakpoints = then.breakpoints.unwrap_or(moved);
        if parts_again {
            // The page may have been turned since the undo.
            self.release_changed_kernels();
        }
        self.claim_work();
        if then.is_parting {
            // This takes up the draft that was left behind, before the text differs from it.
            self.save();
        }
        if is_elsewhere {
            self.begin_at_start();
        } else {
            self.rerun();
        }
    }
}
