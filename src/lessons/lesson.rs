//! A lesson and its pages, once they have been read.

use super::entry::Entry;
use super::mistake::Place;
use super::recipe::Recipe;
use super::speed::Speed;
use super::text::{self, Node};
use super::{FillIn, Knob, LessonFiles, Mistake, Question, Sweep, Visit, catalog, read};
use crate::diagnostic::{Diagnostic, Result};
use crate::figure::Panel;
use crate::figure::shape::Staged;
use crate::machine::{FindingKind, WarpId};
use crate::scenario::link::{ProgramPlace, View};
use crate::words::code_list;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Lesson {
    /// A built-in lesson's folder. Any other's is `own-`, and then its title.
    pub id: String,
    /// Short links name it. See "Changing a lesson" in `docs/lessons.md`.
    pub revision: u32,
    pub is_built_in: bool,
    pub listing: Listing,
    pub title: String,
    pub summary: String,
    pub knobs: Vec<Knob>,
    /// There is at least one.
    pub pages: Vec<Page>,
    /// All that it is made of, with the common files that it names.
    pub files: LessonFiles,
    pub(super) recipe: Recipe,
}

/// Where a built-in lesson stands in the list.
#[derive(Default)]
pub struct Listing {
    pub chapter_number: u32,
    pub chapter: String,
    pub order: u32,
    /// It is on the way through the course for a reader without time for all of it.
    pub is_suggested: bool,
}

pub struct Page {
    pub title: String,
    pub markdown: String,
    /// The line of `lesson.md` on which that starts.
    pub(super) first_line: u32,
    /// The knobs that it shows.
    pub knobs: Vec<String>,
    /// Where its settings differ from the knobs' defaults.
    pub sets: BTreeMap<String, String>,
    /// Its text is true only of its own input, so one that was typed on another page stays behind.
    pub needs_own_input: bool,
    pub watch: Vec<String>,
    pub question: Option<Question>,
    /// A release had it without its question, and those who saw it then have done it.
    pub is_done_when_seen: bool,
    pub fill_in: Option<FillIn>,
    /// The knob whose choices race each other. The first is what the others are measured against.
    pub compares: Option<String>,
    pub sweeps: Vec<Sweep>,
    /// Its rivals are timed side by side.
    pub speed: Option<Speed>,
    pub follows: Follows,
    pub opens_on: Show,
    /// The run plays once when the page opens, and stops at its end.
    pub plays: bool,
    /// The view that gets most of the stage.
    pub lead: Panel,
    /// The buffers and shared arrays that the memory view shows.
    pub memory: Vec<Staged>,
    /// The estimate stands under the stage.
    pub shows_cost: bool,
    /// A click or a drag in the picture changes the first of these knobs that is in use.
    pub picture_sets: Vec<String>,
    /// The findings that it is there to show.
    pub finds: Vec<FindingKind>,
    /// As they were written. Their place is that of the page's title.
    pub(super) settings: Entry,
}

/// Where a page opens.
#[derive(Clone, Copy, Default)]
pub struct Follows {
    pub warp: WarpId,
    /// At the end of a whole program, and not in its first launch.
    pub is_on_host: bool,
}

/// What fills the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Show {
    #[default]
    Warp,
    Race,
    Chart,
    Study,
    Speed,
}

impl Show {
    pub const ALL: [Show; 5] = [
        Show::Warp,
        Show::Race,
        Show::Chart,
        Show::Study,
        Show::Speed,
    ];

    /// What a link opens on.
    pub fn of(view: &View, visit: Option<&Visit>) -> Self {
        let can_show = |show: &Show| match show {
            Show::Chart => visit.is_some_and(|visit| !visit.page().sweeps.is_empty()),
            Show::Speed => visit.is_some_and(|visit| visit.page().speed.is_some()),
            _ => true,
        };
        let named = Show::ALL
            .into_iter()
            .find(|show| view.show.as_deref() == Some(show.name()));
        named
            .filter(can_show)
            .or(visit.map(|visit| visit.page().opens_on))
            .unwrap_or_default()
    }

    /// As links spell it.
    pub fn name(self) -> &'static str {
        ["warp", "race", "chart", "study", "speed"][self as usize]
    }
}

impl Page {
    /// The view's own warp and place in the program or, if it names none, the page's.
    pub fn place_for(&self, view: &View) -> (WarpId, Option<ProgramPlace>) {
        if view.warp != WarpId::default() || view.at.is_some() || view.program.is_some() {
            return (view.warp, view.program);
        }
        let program = self.follows.is_on_host.then_some(ProgramPlace::End);
        (self.follows.warp, program)
    }

    pub fn asks(&self) -> bool {
        self.question.is_some() || self.fill_in.is_some()
    }

    pub fn shows(&self, knob: &str) -> bool {
        self.knobs.iter().any(|shown| shown == knob)
    }

    pub fn nodes(&self) -> Vec<Node> {
        text::nodes(&self.markdown)
    }

    /// Of the innermost of these keys that it has, or else of its title.
    pub(super) fn place_of(&self, keys: &[&str]) -> &Place {
        self.settings.place_of(keys)
    }
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
            && self.revision == other.revision
            && self.is_built_in == other.is_built_in
            && (self.is_built_in || std::ptr::eq(self, other) || self.files == other.files)
    }
}

impl Eq for Lesson {}

impl Lesson {
    /// An instructor's lesson. Each page's scenario is built, but only [`super::check`] compiles.
    pub fn read(files: &LessonFiles) -> std::result::Result<Arc<Self>, Vec<Mistake>> {
        let lesson = Arc::new(read::lesson(files, None)?);
        let mut mistakes = Vec::new();
        for visit in Visit::of_each_page(&lesson) {
            if let Err(mistake) = visit.build()
                && !mistakes.contains(&mistake)
            {
                mistakes.push(mistake);
            }
        }
        if mistakes.is_empty() {
            Ok(lesson)
        } else {
            Err(mistakes)
        }
    }

    /// Wherever it is shown, saved or edited, an instructor's lesson cannot pass for a built-in
    /// one.
    pub fn full_title(&self) -> String {
        match self.is_built_in {
            true => self.title.clone(),
            false => format!("{} (instructor's lesson)", self.title),
        }
    }

    pub fn chapter(&self) -> &str {
        &self.listing.chapter
    }

    /// Whether it runs a `main`, and not one kernel.
    pub fn is_program(self: &Arc<Self>) -> bool {
        let first = Visit::first_page(self).scenario();
        first.is_ok_and(|scenario| scenario.main)
    }

    /// False only if the page has no check, however the knobs stand. It builds no scenario.
    pub fn may_check(&self, page: &Page) -> bool {
        let mut layers = self.recipe.layers(page);
        layers.any(|run| run.get("expect").or(run.get("exercise")).is_some())
    }

    /// The one after it among the built-in lessons.
    pub fn next(&self) -> Option<&'static Arc<Lesson>> {
        if !self.is_built_in {
            return None;
        }
        catalog::all()
            .skip_while(|lesson| lesson.id != self.id)
            .nth(1)
    }

    /// The revision that has replaced it.
    pub fn newer(&self) -> Option<&'static Arc<Lesson>> {
        let current = catalog::find(&self.id).ok()?;
        (self.is_built_in && current.revision > self.revision).then_some(current)
    }

    pub fn knob(&self, id: &str) -> Result<&Knob> {
        let found = self.knobs.iter().find(|knob| knob.id == id);
        found.ok_or_else(|| {
            let ids = code_list(self.knobs.iter().map(|knob| knob.id.as_str()), "and");
            let known = if ids.is_empty() { "none" } else { &ids };
            Diagnostic::new(format!("`{}` has no knob `{id}`", self.id))
                .hint(format!("it has {known}"))
        })
    }
}
