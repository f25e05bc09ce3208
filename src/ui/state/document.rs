//! Opening, editing and leaving scenarios.

use super::running::Place;
use super::{App, Tab, change};
use crate::diagnostic::{Diagnostic, Lines, Result};
use crate::lessons::{self, Lesson, Show, Visit};
use crate::scenario::link::{self, Link};
use crate::scenario::{Proposal, Scenario};
use crate::trace::Goal;
use leptos::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const MOST_PINNED: usize = 3;

impl App {
    pub(super) fn open(self, link: Link) -> Result<()> {
        let (scenario, visit) = lessons::open(&link)?;
        self.keep_edits();
        for (choice, edited) in &link.view.rivals {
            let built = visit.as_ref().and_then(|visit| visit.as_rival(choice).ok()?.scenario().ok());
            built
                .into_iter()
                .for_each(|built| self.doc.edits.update_value(|edits| edits.remember(&built, edited)));
        }
        self.load(scenario, visit, link.view);
        Ok(())
    }

    fn load(self, scenario: Scenario, visit: Option<Visit>, view: link::View) {
        let named = Show::ALL.into_iter().find(|show| view.show.as_deref() == Some(show.name()));
        let can_show = |show: &Show| {
            *show != Show::Chart || visit.as_ref().is_some_and(|visit| !visit.page().sweeps.is_empty())
        };
        self.view.show.set(
            named.filter(can_show).or(visit.as_ref().map(|visit| visit.page().opens_on)).unwrap_or_default(),
        );
        self.doc.pinned.set(view.pinned.into_iter().take(MOST_PINNED).collect());
        self.doc.draft.set(scenario.without_guesses(&view.guessed));
        self.doc.visit.set(visit);
        self.view.filled_in.set(Vec::new());
        self.view.watch.set(view.watch);
        self.view.breakpoints.set(view.breakpoints);
        let is_linked =
            |tab: &Tab| view.tab.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(tab.name()));
        self.view.tab.set(Tab::ALL.into_iter().find(is_linked).unwrap_or(Tab::Kernel));
        self.notice.set(None);
        self.forget_run();
        let place =
            Place { warp: view.warp, goal: view.at.map_or(Goal::Start, Goal::Bookmark), run: view.run };
        self.compile_and_run(&scenario, view.guessed, place);
    }

    /// Notes what is in the editor, so that coming back finds it again.
    fn keep_edits(self) {
        let draft = self.doc.draft.get_untracked();
        match self.doc.visit.get_untracked().map(|visit| visit.scenario()) {
            Some(Ok(built)) => self.doc.edits.update_value(|edits| edits.remember(&built, &draft)),
            None if draft.source.is_some() => self.doc.playground.set_value(Some(draft)),
            _ => {}
        }
    }

    /// The lesson's scenario, with the student's edits to it.
    pub fn edited(self, visit: &Visit) -> Result<(Scenario, bool)> {
        let built = visit.scenario()?;
        self.keep_edits();
        let merged = self.doc.edits.with_value(|edits| edits.apply_to(&built));
        Ok((merged.scenario, merged.knobs_applied))
    }

    pub(super) fn edited_rivals(self) -> BTreeMap<String, Scenario> {
        let Some(visit) = self.doc.visit.get_untracked() else { return BTreeMap::new() };
        let edited = |choice: &str| {
            let built = visit.as_rival(choice).ok().filter(|rival| *rival != visit)?.scenario().ok()?;
            let scenario = self.doc.edits.with_value(|edits| edits.apply_to(&built)).scenario;
            (scenario != built).then(|| (choice.into(), scenario))
        };
        visit.rivals().iter().filter_map(|rival| edited(rival.0)).collect()
    }

    pub fn open_page(self, visit: Visit) {
        self.push_history();
        match self.edited(&visit) {
            Ok((scenario, _)) => self.load(scenario, Some(visit), link::View::default()),
            Err(error) => self.notice.set(Some(error)),
        }
    }

    pub fn turn_page(self, by: isize) {
        let Some(visit) = self.doc.visit.get_untracked() else { return };
        match visit.page_index.checked_add_signed(by) {
            Some(page) if page < visit.lesson.pages.len() => self.open_page(visit.on_page(page)),
            Some(_) => visit.lesson.next().into_iter().for_each(|next| self.open_lesson(next)),
            None => {}
        }
    }

    pub fn open_lesson(self, lesson: &'static Lesson) {
        self.open_page(Visit::first_page(lesson));
    }

    pub fn open_playground(self) {
        self.push_history();
        self.keep_edits();
        self.load(
            self.doc.playground.get_value().unwrap_or_else(lessons::playground),
            None,
            link::View::default(),
        );
    }

    pub fn turn_knob(self, id: &str, value: &str) -> Result<()> {
        let Some(visit) = self.doc.visit.get_untracked() else { return Ok(()) };
        self.turn_to(visit.turn(id, value)?)
    }

    /// The same page, with other settings.
    pub fn turn_to(self, visit: Visit) -> Result<()> {
        let (scenario, applied) = self.edited(&visit)?;
        let lost = Diagnostic::new("the line that this knob sets is no longer in your kernel")
            .hint("edit the kernel by hand, or undo your edits");
        change(self.notice, Some(lost).filter(|_| !applied));
        self.doc.visit.set(Some(visit));
        self.edit(|draft| *draft = scenario);
        Ok(())
    }

    /// A click or a drag in a picture has given an element of the input another value.
    pub fn poke(self, index: u32, value: i64) {
        let poked =
            self.doc.visit.get_untracked().and_then(|visit| Some(visit.page().poke?(&visit, index, value)));
        if let Some(Err(error)) = poked.map(|visit| self.turn_to(visit?)) {
            self.notice.set(Some(error));
        }
    }

    /// Keeps the run as it is now, to race it against later edits.
    pub fn pin(self) {
        let Some(Proposal { mut scenario, .. }) = self.run.proposal.get_untracked() else { return };
        let is_free = |title: &String| {
            self.doc.pinned.read_untracked().iter().all(|pinned| pinned.title.as_ref() != Some(title))
        };
        scenario.title = (1..=MOST_PINNED).map(|number| format!("Pinned {number}")).find(is_free);
        if scenario.title.is_none() || self.doc.pinned.read_untracked().len() >= MOST_PINNED {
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
        let (mut pinned, now) = (self.doc.pinned.get_untracked(), self.run.proposal.get_untracked());
        let (Some(kept), Some(Proposal { scenario: mut now, .. })) = (pinned.get_mut(pin), now) else {
            return;
        };
        now.title = kept.title.take();
        let scenario = std::mem::replace(kept, now);
        self.push_history();
        self.keep_edits();
        self.load(
            scenario,
            None,
            link::View { pinned, show: Some(Show::Race.name().into()), ..link::View::default() },
        );
    }

    pub fn unpin(self, pin: usize) {
        self.doc.pinned.update(|pinned| _ = (pin < pinned.len()).then(|| pinned.remove(pin)));
        self.rerun();
    }

    pub fn has_edits(self) -> bool {
        let built = self.doc.visit.with(|visit| visit.as_ref().and_then(|visit| visit.scenario().ok()));
        built.is_some_and(|built| self.doc.draft.with(|draft| *draft != built))
    }

    /// The browser's Back button brings them back.
    pub fn undo_edits(self) {
        if let Some(built) = self.doc.visit.get_untracked().and_then(|visit| visit.scenario().ok()) {
            self.push_history();
            self.notice.set(None);
            self.edit(|draft| *draft = built);
        }
    }

    pub fn edit(self, change: impl FnOnce(&mut Scenario)) {
        self.doc.draft.update(change);
        self.rerun();
    }

    pub fn edit_source(self, source: String) {
        let before = self.doc.draft.with_untracked(|draft| draft.source().to_string());
        if self.is_another_kernel(&before, &source) {
            return self.take_to_playground(&source);
        }
        if let Some(turned) =
            self.doc.visit.get_untracked().and_then(|visit| lessons::edits::adopt(&visit, &source))
        {
            self.doc.visit.set(Some(turned));
        }
        change(self.view.breakpoints, moved_lines(&self.view.breakpoints.get_untracked(), &before, &source));
        self.edit(|draft| draft.source = Some(source));
    }

    /// Opens a source by itself, at 32 lanes and counting instructions. Pinned runs stay.
    pub fn take_to_playground(self, source: &str) {
        self.push_history();
        if self.doc.draft.with_untracked(|draft| !draft.source().trim().is_empty()) {
            self.keep_edits();
        }
        let pinned = self.doc.pinned.get_untracked();
        let show = (!pinned.is_empty()).then(|| Show::Race.name().into());
        self.load(Scenario::of_source(source), None, link::View { pinned, show, ..link::View::default() });
    }

    /// Whether an edit pasted in a kernel, and left none with the name of the one that ran.
    fn is_another_kernel(self, before: &str, after: &str) -> bool {
        const MOST_TYPED: usize = 12;
        let (same_start, same_end) = common_ends(before, after);
        let running = self.run.proposal.with_untracked(|proposal| {
            proposal.as_ref().map(|proposal| proposal.program.kernels[0].name.clone())
        });
        let names_it = |name: &str| {
            after.split("__global__").skip(1).any(|rest| {
                rest.split('(').next().is_some_and(|head| head.split_whitespace().last() == Some(name))
            })
        };
        after.len() - same_start - same_end > MOST_TYPED
            && after.contains("__global__")
            && running.is_some_and(|name| !names_it(&name))
    }
}

/// How many bytes two texts share at their starts, and then at their ends.
fn common_ends(before: &str, after: &str) -> (usize, usize) {
    let start = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    let end = before
        .bytes()
        .skip(start)
        .rev()
        .zip(after.bytes().skip(start).rev())
        .take_while(|(a, b)| a == b)
        .count();
    (start, end)
}

/// Breakpoints below an edit move with their lines.
fn moved_lines(lines: &BTreeSet<u32>, before: &str, after: &str) -> BTreeSet<u32> {
    let (old, new) = (Lines::new(before), Lines::new(after));
    let edited = old.line_of(common_ends(before, after).0 as u32);
    let moved = |&line: &u32| {
        if line > edited {
            (line + new.count()).checked_sub(old.count()).filter(|&line| line > edited)
        } else {
            Some(line)
        }
    };
    lines.iter().filter_map(moved).collect()
}
