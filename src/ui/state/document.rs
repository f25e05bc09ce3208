//! Opening, editing and leaving scenarios.

use super::running::Place;
use super::{App, Tab};
use crate::diagnostic::{Diagnostic, Lines, Result};
use crate::lessons::edits::Edits;
use crate::lessons::{self, Lesson, Show, Visit};
use crate::scenario::Scenario;
use crate::scenario::link::{self, Link};
use crate::trace::Goal;
use crate::ui::pace;
use crate::ui::storage::Draft;
use crate::words::common_ends;
use std::collections::BTreeSet;
use std::rc::Rc;

const MOST_PINNED: usize = 3;

impl App {
    /// A link's lecture, or its lack of one, takes the place of the open one.
    pub(super) fn open(self, mut link: Link) -> Result<()> {
        let opened = lessons::open(&link)?;
        self.save_drafts();
        let lecture = link.lecture.take().unwrap_or_default();
        let moment = lecture
            .current
            .filter(|&current| current < lecture.moments.len());
        self.doc.lecture.set(lecture);
        self.doc.revealed.set(Vec::new());
        self.start_lecture_draft();
        self.show_link(link, opened, moment);
        Ok(())
    }

    /// Opens a file or a draft. An open lecture stays, so that this can be marked in it, unless it brings its own.
    pub fn open_from_inside(self, link: Link) -> Result<()> {
        let opened = lessons::open(&link)?;
        self.push_history();
        if link.lecture.is_some() {
            return self.open(link);
        }
        self.show_link(link, opened, None);
        Ok(())
    }

    pub(super) fn open_at(self, link: Link, moment: Option<usize>) -> Result<()> {
        lessons::open(&link).map(|opened| self.show_link(link, opened, moment))
    }

    fn show_link(
        self,
        link: Link,
        (scenario, visit): (Scenario, Option<Visit>),
        moment: Option<usize>,
    ) {
        self.keep_edits();
        self.doc
            .edits
            .update(|edits| edits.add(&Edits::of_link(&link, visit.as_ref())));
        self.view.hidden.set(link.view.hide.clone());
        self.load(scenario, visit, link.view, moment);
    }

    fn load(
        self,
        scenario: Scenario,
        visit: Option<Visit>,
        view: link::View,
        moment: Option<usize>,
    ) {
        pace::spread_over_frames();
        self.view.show.set(Show::of(&view, visit.as_ref()));
        self.doc.lecture.update(|lecture| lecture.current = moment);
        self.doc.starter.set(scenario.source().into());
        self.view.typed.set(None);
        visit.iter().for_each(|visit| self.note_seen(visit));
        self.doc
            .pinned
            .set(view.pinned.into_iter().take(MOST_PINNED).collect());
        self.doc.draft.set(scenario.without_guesses(&view.guessed));
        self.doc.visit.set(visit);
        self.view.filled_in.set(Vec::new());
        self.view.watch.set(view.watch);
        self.view.breakpoints.set(view.breakpoints);
        let is_linked = |tab: &Tab| {
            view.tab
                .as_ref()
                .is_some_and(|name| name.eq_ignore_ascii_case(tab.name()))
        };
        self.view
            .tab
            .set(Tab::ALL.into_iter().find(is_linked).unwrap_or(Tab::Kernel));
        self.notice.set(None);
        self.forget_run();
        let place = Place {
            warp: view.warp,
            goal: view.at.map_or(Goal::Start, Goal::Bookmark),
            run: view.run,
        };
        self.start_work_draft();
        self.compile_and_run(&scenario, view.guessed, place);
    }

    /// Notes what is in the editor, so that coming back finds it again.
    fn keep_edits(self) {
        let draft = self.doc.draft.get();
        match &*self.doc.derived.unedited.read() {
            Some(built) => self.doc.edits.update(|edits| edits.remember(built, &draft)),
            None if draft.source.is_some() && self.doc.visit.read().is_none() => {
                self.doc.playground.set(Some(draft))
            }
            _ => {}
        }
    }

    /// With what is in the editor now.
    pub fn current_edits(self) -> Rc<Edits> {
        self.keep_edits();
        self.doc.edits.peek()
    }

    /// The lesson's scenario, with the student's edits to it.
    pub fn edited(self, visit: &Visit) -> Result<(Scenario, bool)> {
        let merged = self.current_edits().apply_to(&visit.scenario()?);
        Ok((merged.scenario, merged.knobs_applied))
    }

    pub fn open_page(self, visit: Visit) {
        self.push_history();
        match self.edited(&visit) {
            Ok((scenario, _)) => {
                let page = Link {
                    lesson: Some(visit.link()),
                    ..Link::default()
                };
                self.load(scenario, Some(visit), link::View::default(), None);
                page.encode()
                    .iter()
                    .filter(|_| !self.has_edits())
                    .for_each(|fragment| self.note_last_page(fragment));
            }
            Err(error) => self.notice.set(Some(error)),
        }
    }

    pub fn turn_page(self, by: isize) {
        let Some(visit) = self.doc.visit.get() else {
            return;
        };
        match visit.page_index.checked_add_signed(by) {
            Some(page) if page < visit.lesson.pages.len() => self.open_page(visit.on_page(page)),
            Some(_) => visit
                .lesson
                .next()
                .into_iter()
                .for_each(|next| self.open_lesson(next)),
            None => {}
        }
    }

    pub fn open_lesson(self, lesson: &'static Lesson) {
        self.open_page(Visit::first_page(lesson));
    }

    pub fn open_playground(self) {
        self.push_history();
        self.keep_edits();
        let stored = || {
            Link::decode(
                &Draft::all()
                    .into_iter()
                    .find(|draft| draft.of == "scenario")?
                    .link,
            )
            .ok()?
            .scenario
        };
        self.load(
            self.doc
                .playground
                .get()
                .or_else(stored)
                .unwrap_or_else(lessons::playground),
            None,
            link::View::default(),
            None,
        );
    }

    pub fn turn_knob(self, id: &str, value: &str) -> Result<()> {
        let Some(visit) = self.doc.visit.get() else {
            return Ok(());
        };
        self.turn_to(visit.turn(id, value)?)
    }

    /// The same page, with other settings.
    pub fn turn_to(self, visit: Visit) -> Result<()> {
        let (scenario, applied) = self.edited(&visit)?;
        let lost = Diagnostic::new("the line that this knob sets is no longer in your kernel")
            .hint("edit the kernel by hand, or undo your edits");
        self.notice.change(Some(lost).filter(|_| !applied));
        self.doc.visit.set(Some(visit));
        self.edit(|draft| *draft = scenario);
        Ok(())
    }

    /// A click or a drag in a picture has given an element of the input another value.
    pub fn poke(self, index: u32, value: i64) {
        let poked = self
            .doc
            .visit
            .get()
            .and_then(|visit| Some(visit.page().poke?(&visit, index, value)));
        poked
            .into_iter()
            .for_each(|visit| self.report(visit.and_then(|visit| self.turn_to(visit))));
    }

    fn proposed(self) -> Option<Scenario> {
        Option::as_ref(&self.run.proposal.read()).map(|proposal| proposal.scenario.clone())
    }

    /// Of the kernel that last compiled.
    pub fn kernel_name(self) -> Option<String> {
        Some(
            Option::as_ref(&self.run.proposal.read())?
                .program
                .kernels
                .first()?
                .name
                .clone(),
        )
    }

    /// Keeps the run as it is now, to race it against later edits.
    pub fn pin(self) {
        let Some(mut scenario) = self.proposed() else {
            return;
        };
        let is_free = |title: &String| {
            self.doc
                .pinned
                .read()
                .iter()
                .all(|pinned| pinned.title.as_ref() != Some(title))
        };
        scenario.title = (1..=MOST_PINNED)
            .map(|number| format!("Pinned {number}"))
            .find(is_free);
        if scenario.title.is_none() || self.doc.pinned.read().len() >= MOST_PINNED {
            return self.notice.set(Some(
                Diagnostic::new(format!("{MOST_PINNED} runs are pinned already"))
                    .hint("unpin one in the race first"),
            ));
        }
        self.doc.pinned.update(|pinned| pinned.push(scenario));
        self.view.show.set(Show::Race);
        self.run.position.set(0);
        self.rerun();
    }

    /// Puts a pinned run in the editor, in the playground, and pins the editor's in its place.
    pub fn swap_with_pinned(self, pin: usize) {
        let mut pinned = self.doc.pinned.get();
        let (Some(kept), Some(mut now)) = (pinned.get_mut(pin), self.proposed()) else {
            return;
        };
        now.title = kept.title.take();
        let scenario = std::mem::replace(kept, now);
        self.push_history();
        self.keep_edits();
        self.load(
            scenario,
            None,
            link::View {
                pinned,
                show: Some(Show::Race.name().into()),
                ..link::View::default()
            },
            None,
        );
    }

    pub fn unpin(self, pin: usize) {
        self.doc
            .pinned
            .update(|pinned| _ = (pin < pinned.len()).then(|| pinned.remove(pin)));
        self.rerun();
    }

    pub fn has_edits(self) -> bool {
        Option::as_ref(&self.doc.derived.unedited.read())
            .is_some_and(|built| *self.doc.draft.read() != *built)
    }

    /// The browser's Back button brings them back.
    pub fn undo_edits(self) {
        if let Some(built) = self.doc.derived.unedited.get() {
            self.push_history();
            self.notice.set(None);
            self.edit(|draft| *draft = built);
        }
    }

    pub fn edit(self, change: impl FnOnce(&mut Scenario)) {
        let mut draft = self.doc.draft.get();
        change(&mut draft);
        self.doc.draft.set(draft);
        self.rerun();
    }

    pub fn edit_source(self, source: String) {
        let before = self.doc.draft.read().source().to_string();
        if self.doc.draft.read().exercise.is_none() && self.is_another_kernel(&before, &source) {
            return self.take_to_playground(&source);
        }
        if let Some(turned) = self
            .doc
            .visit
            .get()
            .and_then(|visit| lessons::edits::adopt(&visit, &source))
        {
            self.doc.visit.set(Some(turned));
        }
        self.view
            .breakpoints
            .change(moved_lines(&self.view.breakpoints.get(), &before, &source));
        self.edit(|draft| draft.source = Some(source));
    }

    /// Opens a source by itself, at 32 lanes and counting instructions. Pinned runs stay.
    pub fn take_to_playground(self, source: &str) {
        self.push_history();
        if !self.doc.draft.read().source().trim().is_empty() {
            self.keep_edits();
        }
        let pinned = self.doc.pinned.get();
        let show = (!pinned.is_empty()).then(|| Show::Race.name().into());
        self.load(
            Scenario::of_source(source),
            None,
            link::View {
                pinned,
                show,
                ..link::View::default()
            },
            None,
        );
        self.claim_work();
    }

    /// Changes what a lesson would not keep, so it leaves the lesson, with its whole scenario.
    pub fn edit_as_own(self, change: impl FnOnce(&mut Scenario)) {
        if self.doc.visit.read().is_some() {
            self.push_history();
            self.keep_edits();
            self.view.watch.set(Some(self.watched()));
            self.doc.visit.set(None);
            self.start_work_draft();
        }
        self.edit(change);
    }

    /// A file's kernel is an answer to the open exercise, or else opens by itself.
    pub fn open_source(self, source: &str) {
        if self.doc.draft.read().exercise.is_none() {
            return self.take_to_playground(source);
        }
        self.push_history();
        self.start_work_draft();
        self.edit(|draft| draft.source = Some(source.into()));
    }

    /// Whether an edit pasted in a kernel, and left none with the name of the one that ran.
    fn is_another_kernel(self, before: &str, after: &str) -> bool {
        const MOST_TYPED: usize = 12;
        let (same_start, same_end) = common_ends(before, after);
        let running = self.kernel_name();
        after.len() - same_start - same_end > MOST_TYPED
            && after.contains("__global__")
            && running.is_some_and(|name| {
                kernel_names(after).all(|other| {
                    Some(other)
                        != name
                            .split(['<', '('])
                            .next()
                            .and_then(|name| name.rsplit("::").next())
                })
            })
    }
}

/// At a glance, without compiling.
pub(super) fn kernel_names(source: &str) -> impl Iterator<Item = &str> {
    source
        .split("__global__")
        .skip(1)
        .filter_map(|rest| rest.split('(').next()?.split_whitespace().last())
}

/// Breakpoints below an edit move with their lines.
fn moved_lines(lines: &BTreeSet<u32>, before: &str, after: &str) -> BTreeSet<u32> {
    let (old, new) = (Lines::new(before), Lines::new(after));
    let edited = old.line_of(common_ends(before, after).0 as u32);
    let moved = |&line: &u32| {
        if line > edited {
            (line + new.count())
                .checked_sub(old.count())
                .filter(|&line| line > edited)
        } else {
            Some(line)
        }
    };
    lines.iter().filter_map(moved).collect()
}
