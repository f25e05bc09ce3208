//! The document as a link, with what the run has added to it: its guesses and its position.

use super::{Document, Effect, Tab};
use crate::lessons::Visit;
use crate::lessons::race::{self, RaceEntry};
use crate::machine::WarpId;
use crate::scenario::Scenario;
use crate::scenario::link::{Link, ProgramPlace, View};
use crate::trace::Bookmark;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A position, in terms that survive a change in the compiler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunPlace {
    /// Nothing for a described launch, and for a program in which the user has not yet moved.
    pub program: Option<ProgramPlace>,
    pub warp: WarpId,
    pub at: Option<Bookmark>,
    /// In a race, which of the runs `at` is a place in.
    pub run: Option<usize>,
}

/// The draft as it last compiled, with its gaps filled.
#[derive(Clone, Debug)]
pub struct Proposed {
    pub scenario: Scenario,
    pub guessed: BTreeSet<String>,
    /// The name of its first kernel, and those of that one's parameters.
    pub kernel: Option<String>,
    pub parameters: Vec<String>,
    /// The draft has not changed since.
    pub is_current: bool,
}

impl Proposed {
    /// A link keeps its guesses, so that it opens as it was sent.
    pub(super) fn of_link(scenario: Scenario, guessed: BTreeSet<String>) -> Self {
        Self {
            scenario,
            guessed,
            kernel: None,
            parameters: Vec::new(),
            is_current: true,
        }
    }
}

impl Document {
    pub fn note_proposal(&mut self, proposed: Proposed) {
        self.proposed = Some(proposed);
    }

    pub fn note_place(&mut self, place: RunPlace) {
        if place.warp != self.place.warp {
            self.reopen_fill_in();
        }
        self.place = place;
    }

    pub fn place(&self) -> RunPlace {
        self.place
    }

    pub(super) fn outdate_run(&mut self) {
        self.place = RunPlace {
            program: self.place.program.filter(|_| self.draft.main),
            warp: self.place.warp,
            ..RunPlace::default()
        };
        if let Some(proposed) = &mut self.proposed {
            proposed.is_current = false;
        }
    }

    fn current_proposal(&self) -> Option<&Proposed> {
        self.proposed
            .as_ref()
            .filter(|proposed| proposed.is_current)
    }

    /// The draft as it runs, guesses included.
    pub fn running(&self) -> &Scenario {
        self.current_proposal()
            .map_or(&self.draft, |proposed| &proposed.scenario)
    }

    /// What [`Self::running`] has that the draft has not.
    pub fn guessed(&self) -> BTreeSet<String> {
        self.current_proposal()
            .map(|proposed| proposed.guessed.clone())
            .unwrap_or_default()
    }

    /// The runs to record: the draft's, and those that it races.
    pub fn entries(&self) -> Vec<RaceEntry> {
        let edited = |rival: &Visit| self.edited(rival).ok().map(|edited| edited.0);
        race::entries(self.running(), self.visit.as_ref(), &self.pinned, &edited)
    }

    /// The other racing kernels that have been edited, by their knob's value.
    pub(super) fn edited_rivals(&self, visit: &Visit) -> BTreeMap<String, Scenario> {
        let edited = |(choice, _): &(String, String)| {
            let built = visit
                .as_rival(choice)
                .ok()
                .filter(|rival| rival != visit)?
                .scenario()
                .ok()?;
            let scenario = self.edits.apply_to(&built).scenario;
            (scenario != built).then(|| (choice.to_string(), scenario))
        };
        if self.edits.is_empty() {
            return BTreeMap::new();
        }
        visit.rivals().iter().filter_map(edited).collect()
    }

    /// All that is on the screen.
    pub fn link(&self) -> Link {
        let lecture = (!self.lecture.moments.is_empty()).then(|| self.lecture.clone());
        Link {
            lecture,
            ..self.link_without_lecture()
        }
    }

    pub(super) fn link_without_lecture(&self) -> Link {
        let usual = self.page().map(|page| page.opens_on).unwrap_or_default();
        let view = View {
            program: self.place.program,
            warp: self.place.warp,
            at: self.place.at,
            run: self.place.run,
            watch: self.watch.clone(),
            breakpoints: self.breakpoints.clone(),
            tab: (self.tab != Tab::Kernel).then(|| self.tab.name().to_lowercase()),
            guessed: self.guessed(),
            hide: self.hidden.clone(),
            show: (self.show != usual).then(|| self.show.name().into()),
            pinned: self.pinned.clone(),
            rivals: self
                .visit
                .as_ref()
                .map(|visit| self.edited_rivals(visit))
                .unwrap_or_default(),
            memory: self.staging.memory.clone(),
            lead: self.staging.enlarged.map(|panel| panel.name().into()),
            picks_study: self.staging.picks_study,
            estimate: self.staging.cost.clone(),
        };
        Link {
            scenario: (self.visit.is_none() || self.has_edits()).then(|| self.running().clone()),
            lesson: self.visit.as_ref().map(Visit::link),
            view,
            lecture: None,
        }
    }

    /// A lesson's kernel goes along, so that the file is whole by itself.
    pub fn link_for_file(&self) -> Link {
        Link {
            scenario: Some(self.running().clone()),
            ..self.link()
        }
    }

    /// Only moving to another page or scenario adds to the browser's history.
    pub(super) fn leave(&mut self) {
        self.effects.push(Effect::Leave(Box::new(self.link())));
    }
}
