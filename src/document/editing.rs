//! Changes to what is open: typing, knobs and pins.

use super::{Document, Effect, source};
use crate::diagnostic::{Diagnostic, FileName, Result, bail};
use crate::lessons::{Knob, Show, Visit, edits};
use crate::scenario::{Code, Scenario};

pub const MOST_PINNED: usize = 3;

impl Document {
    /// Every change of the draft or of its lesson goes through here.
    pub(super) fn set_work(&mut self, visit: Option<Visit>, draft: Scenario) {
        if visit != self.visit {
            self.built = visit.as_ref().and_then(|visit| visit.scenario().ok());
        }
        // An editor that was cleared is about to be pasted into, and its lesson keeps what it had.
        if !draft.is_blank() && !self.is_writing() {
            if let Some(built) = &self.built {
                self.edits.remember(built, &draft);
            } else if visit.is_none() {
                self.playground = Some(draft.clone());
            }
        }
        if source::kernel_names(draft.source()).next().is_some() {
            self.last_kernel = draft.source().into();
        }
        if draft.text_of(self.shown_file).is_none() {
            self.shown_file = FileName::MAIN;
        }
        self.visit = visit;
        self.draft = draft;
        self.outdate_run();
    }

    pub(super) fn rerun(&mut self) {
        self.reopen_fill_in();
        self.effects.push(Effect::Changed);
    }

    /// As the user's own doing, which is kept and run.
    pub(super) fn change(&mut self, visit: Option<Visit>, draft: Scenario) {
        if visit.is_none() {
            self.stop_writing();
        } else if visit == self.visit && self.write_draft(&draft) {
            return;
        }
        if self.is_replaced_by(visit.as_ref(), &draft) {
            self.part_with_work();
        }
        self.breakpoints = source::moved_breakpoints(&self.breakpoints, &self.draft, &draft);
        self.set_work(visit, draft);
        self.claim_work();
        self.rerun();
    }

    pub(super) fn type_source(&mut self, text: String, continues: bool) {
        if text == self.shown_text() {
            return;
        }
        if !continues {
            self.history.close_step();
        }
        let mut draft = self.draft.clone();
        draft.set_text(self.shown_file, text);
        let before = self.draft.source();
        let is_another = source::is_another_kernel(&self.last_kernel, before, draft.source())
            || !draft.main && source::is_pasted_program(before, draft.source());
        if is_another && draft.exercise.is_none() && !self.is_writing() {
            // The new kernel may need the same headers.
            return self.take_to_playground(if draft.files.is_empty() {
                Code::lone(draft.source())
            } else {
                draft.code()
            });
        }
        // An exercise or a lesson says itself how it is run.
        let is_own = self.visit.is_none() || self.is_writing();
        if !draft.is_checked() && is_own && !draft.is_blank() {
            let is_wanted = draft.main || !self.draft.code().has_main();
            draft.set_main(is_wanted && draft.code().has_main());
        }
        self.begin_step(Some("text".into()));
        if self.write_draft(&draft) {
            return;
        }
        let visit = self
            .visit
            .as_ref()
            .map(|visit| edits::adopt(visit, draft.source()));
        self.change(visit, draft);
    }

    /// The page as `visit` has it, with the student's edits. False if a knob's line is gone from
    /// them.
    pub fn edited(&self, visit: &Visit) -> Result<(Scenario, bool)> {
        if let Some(manuscript) = &self.manuscript {
            return Ok((manuscript.preview(visit)?, true));
        }
        let merged = self.edits.apply_to(&visit.scenario()?);
        Ok((merged.scenario, merged.knobs_applied))
    }

    /// The same page, with other settings.
    fn turn_to(&mut self, visit: Visit, subject: Option<String>) -> Result<()> {
        let (mut draft, is_applied) = self.edited(&visit)?;
        // A chosen model holds for all of a page's kernels, unless it is this knob that sets it.
        if self.built.as_ref().map(|built| built.cost) == Some(visit.scenario()?.cost) {
            draft.cost = self.draft.cost;
        }
        if self.built.as_ref().map(|built| built.scheduler) == Some(draft.scheduler) {
            draft.scheduler = self.draft.scheduler;
        }
        if !is_applied {
            bail!(None, "the line that this knob sets is no longer in your kernel";
                "edit the kernel by hand, or undo your edits");
        }
        self.begin_step(subject);
        self.effects.push(Effect::Notice(None));
        self.change(Some(visit), draft);
        Ok(())
    }

    pub(super) fn turn_knob(&mut self, id: &str, value: &str) -> Result<()> {
        let Some(visit) = &self.visit else {
            return Ok(());
        };
        self.turn_to(visit.turn_by_hand(id, value)?, Some(format!("knob {id}")))
    }

    /// Whether the kernel's text no longer says what a knob does.
    pub fn overrides(&self, knob: &Knob) -> bool {
        self.has_edits()
            && self
                .visit
                .as_ref()
                .is_some_and(|visit| edits::is_overridden(visit, knob, self.draft.source()))
    }

    pub(super) fn choose_rival(&mut self, choice: &str) -> Result<()> {
        let Some(visit) = &self.visit else {
            return Ok(());
        };
        self.turn_to(visit.as_rival(choice)?, None)
    }

    pub(super) fn open_chart_point(
        &mut self,
        sweep: usize,
        rival: usize,
        value: u32,
    ) -> Result<()> {
        let Some((visit, sweep)) = self
            .visit
            .as_ref()
            .and_then(|visit| Some((visit, visit.page().sweeps.get(sweep)?)))
        else {
            return Ok(());
        };
        let point = sweep.point(visit, rival, value)?;
        let show = if point.rivals().is_empty() {
            Show::Warp
        } else {
            Show::Race
        };
        self.leave();
        self.turn_to(point, None)?;
        self.show = show;
        Ok(())
    }

    pub(super) fn poke(&mut self, index: u32, value: i64) -> Result<()> {
        match self.visit.as_ref().and_then(|it| it.poked(index, value)) {
            Some(poked) => self.turn_to(poked?, Some(format!("element {index}"))),
            None => Ok(()),
        }
    }

    pub(super) fn reset_edits(&mut self) {
        let Some(built) = self.built.clone() else {
            return;
        };
        self.leave();
        self.begin_step(None);
        self.part_with_work();
        self.effects.push(Effect::Notice(None));
        self.change(self.visit.clone(), built);
    }

    /// Changes what a lesson would not keep, so the scenario leaves the lesson, whole.
    pub(super) fn change_as_own(&mut self, draft: Scenario) {
        if self.visit.is_some() {
            self.leave();
            self.save();
            self.watch = self.watched();
        }
        self.change(None, draft);
    }

    pub(super) fn detach(&mut self) {
        self.begin_step(None);
        let mut draft = self.draft.clone();
        draft.title = None;
        self.change_as_own(draft);
        if matches!(self.show, Show::Chart | Show::Speed) {
            self.show = Show::Warp;
        }
    }

    /// Keeps the run as it is now, to race it against later edits.
    pub(super) fn pin(&mut self) -> Result<()> {
        let is_free = |title: &String| {
            self.pinned
                .iter()
                .all(|pinned| pinned.title.as_ref() != Some(title))
        };
        let title = (1..=MOST_PINNED)
            .map(|number| format!("Pinned {number}"))
            .find(is_free);
        if title.is_none() || self.pinned.len() >= MOST_PINNED {
            let message = format!("{MOST_PINNED} runs are pinned already");
            return Err(Diagnostic::new(message).hint("unpin one in the race first"));
        }
        let mut scenario = self.running().clone();
        scenario.title = title;
        self.begin_step(None);
        self.pinned.push(scenario);
        self.show = Show::Race;
        self.claim_work();
        self.rerun();
        Ok(())
    }

    pub(super) fn unpin(&mut self, pin: usize) {
        if pin < self.pinned.len() {
            self.begin_step(None);
            self.pinned.remove(pin);
            self.claim_work();
            self.rerun();
        }
    }

    pub(super) fn swap_with_pinned(&mut self, pin: usize) {
        let mut pinned = self.pinned.clone();
        let Some(kept) = pinned.get_mut(pin) else {
            return;
        };
        let mut now = self.running().clone();
        now.title = kept.title.take();
        let scenario = std::mem::replace(kept, now);
        self.open_own_step(scenario, pinned);
    }
}
