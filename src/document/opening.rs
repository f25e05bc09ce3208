//! Opening links, lessons and the playground.

use super::editing::MOST_PINNED;
use super::history::UndoHistory;
use super::store::Draft;
use super::{Course, Document, Effect, Proposed, RunPlace, Staging};
use crate::diagnostic::{FileName, Result};
use crate::lessons::edits::{self, Edits};
use crate::lessons::{self, Show, Visit};
use crate::scenario::link::{Link, View};
use crate::scenario::{Code, Scenario};

impl Document {
    /// If the address cannot be opened, what is open stays. With nothing open, the first lesson
    /// does.
    pub(super) fn open_address(&mut self, fragment: &str, is_reload: bool) -> Result<()> {
        let caught_up = if is_reload {
            self.catch_up(fragment)
        } else {
            None
        };
        let fragment = match caught_up.as_deref().unwrap_or(fragment) {
            "" | "#" => self.last_place().unwrap_or_default(),
            fragment => fragment.into(),
        };
        let last = self.last_draft();
        let opened = match fragment.as_str() {
            "" => self.open_first_lesson(),
            fragment => self.open_fragment(fragment),
        };
        if self.draft.source.is_none() {
            self.open_first_lesson()?;
        }
        opened?;
        self.offer_last_draft(is_reload);
        if let Some(last) = last.filter(|_| is_reload) {
            self.resume_after_reload(&last)?;
        }
        self.joinings += u64::from(Course::is_link(&fragment));
        Ok(())
    }

    fn open_first_lesson(&mut self) -> Result<()> {
        self.open(Visit::first_page(lessons::first()?).plain_link())
    }

    /// A scenario, a course, or the draft of a lesson that is being written.
    pub(super) fn open_fragment(&mut self, fragment: &str) -> Result<()> {
        if let Some(course) = Course::decode(fragment) {
            return self.join_course(course?);
        }
        match self.open_written(fragment) {
            Some(opened) => opened,
            None => self.open(Link::decode(fragment)?),
        }
    }

    /// A link's lecture, or its lack of one, takes the place of the open one.
    fn open(&mut self, mut link: Link) -> Result<()> {
        let lecture = link.lecture.take().unwrap_or_default();
        self.open_within_lecture(link)?;
        self.lecture = lecture;
        self.lecture.current = self
            .lecture
            .current
            .filter(|&current| current < self.lecture.moments.len());
        self.removed_moment = None;
        self.progress.forget_revealed();
        self.bind_lecture();
        Ok(())
    }

    /// Opens a file or a draft. An open lecture stays, so that this can be marked in it, unless it
    /// brings its own.
    pub(super) fn open_from_inside(&mut self, link: Link) -> Result<()> {
        lessons::open(&link)?;
        self.leave();
        if link.lecture.is_some() {
            self.open(link)
        } else {
            self.open_within_lecture(link)
        }
    }

    /// What is only looked at is not kept among the drafts.
    pub(super) fn open_within_lecture(&mut self, link: Link) -> Result<()> {
        let (scenario, visit) = lessons::open(&link)?;
        self.stop_writing();
        self.put_away();
        self.history = UndoHistory::default();
        self.edits.add(&Edits::of_link(&link, visit.as_ref()));
        self.hidden = link.view.hide.clone();
        self.load(scenario, visit, link.view);
        self.bind_work();
        Ok(())
    }

    pub(super) fn load(&mut self, scenario: Scenario, visit: Option<Visit>, view: View) {
        match (&mut self.manuscript, &visit) {
            (Some(manuscript), Some(visit)) => manuscript.page = visit.page_index,
            _ => self.stop_writing(),
        }
        self.last_kernel.clear();
        self.set_work(visit, scenario.without_guesses(&view.guessed));
        self.begin_at_start();
        self.starter = scenario.code();
        self.show = Show::of(&view, self.visit.as_ref());
        self.staging = Staging::of(&view);
        let place = self.page().map(|page| page.place_for(&view));
        let (warp, program) = place.unwrap_or((view.warp, view.program));
        self.tab = view
            .tab
            .and_then(|name| name.parse().ok())
            .unwrap_or_default();
        self.pinned = view.pinned.into_iter().take(MOST_PINNED).collect();
        self.watch = view.watch;
        self.breakpoints = view.breakpoints;
        self.place = RunPlace {
            program,
            warp,
            at: view.at,
            run: view.run,
        };
        self.proposed = Some(Proposed::of_link(scenario, view.guessed));
    }

    /// What is open now has nothing to do with the run before it.
    pub(super) fn begin_at_start(&mut self) {
        self.openings += 1;
        self.shown_file = FileName::MAIN;
        self.show = Show::of(&View::default(), self.visit.as_ref());
        self.starter = self.built.as_ref().unwrap_or(&self.draft).code();
        self.staging = Staging::default();
        self.lecture.current = None;
        self.filled_in.clear();
        self.place = RunPlace::default();
        self.proposed = None;
        self.note_seen();
        self.effects.extend([Effect::Notice(None), Effect::Opened]);
    }

    /// Comes before something else is opened, so that coming back finds this again.
    pub(super) fn put_away(&mut self) {
        self.save();
        // Pinned runs do not go along, so the draft that has them must stay as it is.
        if self.visit.is_none() || !self.pinned.is_empty() {
            self.release_work();
        }
    }

    pub(super) fn open_page(&mut self, visit: Visit) -> Result<()> {
        if self
            .visit
            .as_ref()
            .is_none_or(|it| it.lesson != visit.lesson)
        {
            self.stop_writing();
            self.history = UndoHistory::default();
        }
        let is_same_kernel = |open: &Visit| edits::same_kernel(open, &visit);
        let is_restored =
            !self.visit.as_ref().is_some_and(is_same_kernel) && self.restore_answer(&visit);
        let (mut scenario, _) = self.edited(&visit)?;
        // The words of a page count on its own model.
        scenario.cost = visit.scenario()?.cost;
        self.leave();
        self.put_away();
        self.history.close_step();
        // Where an edit has kept a knob from setting its line, the knob shows what runs.
        let visit = edits::adopt(&visit, scenario.source());
        self.load(scenario, Some(visit), View::default());
        if is_restored {
            self.bind_work();
        }
        self.claim_work();
        Ok(())
    }

    pub(super) fn turn_page(&mut self, by: isize) -> Result<()> {
        let Some(visit) = &self.visit else {
            return Ok(());
        };
        let next = match visit.page_index.checked_add_signed(by) {
            Some(page) if page < visit.lesson.pages.len() => Some(visit.on_page(page)),
            Some(_) => self.next_lesson().as_ref().map(Visit::first_page),
            None => None,
        };
        next.map_or(Ok(()), |next| self.open_page(next))
    }

    pub(super) fn open_playground(&mut self) {
        self.leave();
        self.put_away();
        let stored = || {
            let latest = Draft::all(&*self.store)
                .into_iter()
                .find(|draft| draft.of == Draft::OF_SCENARIO)?;
            Link::decode(&latest.link).ok()?.scenario
        };
        let scenario = self
            .playground
            .clone()
            .or_else(stored)
            .unwrap_or_else(lessons::playground);
        self.history = UndoHistory::default();
        self.load(scenario, None, View::default());
        self.bind_work();
    }

    pub(super) fn open_new(&mut self) {
        self.leave();
        self.begin_step(None);
        self.history.note_parting();
        self.put_away();
        self.load(lessons::playground(), None, View::default());
    }

    /// Opens code by itself, at 32 lanes and counting instructions, and from its `main` if it has
    /// one. Pinned runs stay.
    pub(super) fn take_to_playground(&mut self, code: Code) {
        self.open_own_step(Scenario::of_code(code), self.pinned.clone());
    }

    /// Opens a scenario outside any lesson, as a step that can be undone.
    pub(super) fn open_own_step(&mut self, scenario: Scenario, pinned: Vec<Scenario>) {
        self.leave();
        self.begin_step(None);
        self.history.note_parting();
        self.put_away();
        let show = (!pinned.is_empty()).then(|| Show::Race.name().into());
        self.load(
            scenario,
            None,
            View {
                pinned,
                show,
                ..View::default()
            },
        );
        self.claim_work();
    }
}
