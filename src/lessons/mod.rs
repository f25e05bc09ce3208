//! The lessons. Each is a folder with its kernels, its text and a description of its knobs and
//! pages. Knows nothing of Leptos.
//!
//! A lesson only builds a [`Scenario`]. Its numbers, pictures and answers come from running that.

pub mod edits;
pub mod glossary;
mod knob;
pub mod question;
pub mod race;
mod records;
mod scans;
pub mod sweep;
pub mod text;

mod balanced;
mod ballots;
mod branch_cost;
mod branch_distribution;
mod bugs;
mod compare_strings;
mod filter;
mod fixed;
mod frequency;
mod grid;
mod iteration_delaying;
mod lexer;
mod line_of_sight;
mod lockstep;
mod loops;
mod machines;
mod native;
mod pack_string;
mod partition;
mod payoff;
mod prefix_max;
mod quicksort;
mod race_of_policies;
mod radix_sort;
mod reduction;
mod regex;
mod scan;
mod segmented_scan;
mod simt;
mod stack;
mod start;
mod viewshed;

pub use knob::{Knob, KnobKind, Settings, whole};
pub use question::{FillIn, Question};
pub use sweep::Sweep;
pub use text::LessonText;

use crate::diagnostic::{Diagnostic, ErrorKind, Result, bail, closest};
use crate::figure::Panel;
use crate::figure::shape::Staged;
use crate::scenario::Scenario;
use crate::scenario::link::{LessonLink, Link, View};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

static BRANCHES: &[&Lesson] = &[
    &branch_cost::LESSON,
    &simt::LESSON,
    &lockstep::LESSON,
    &stack::LESSON,
    &loops::LESSON,
    &ballots::LESSON,
    &grid::LESSON,
    &reduction::LESSON,
];
static SCHEDULING: &[&Lesson] = &[
    &native::LESSON,
    &fixed::LESSON,
    &frequency::LESSON,
    &balanced::LESSON,
    &race_of_policies::LESSON,
    &payoff::LESSON,
    &iteration_delaying::LESSON,
    &branch_distribution::LESSON,
];
static SCANS: &[&Lesson] = &[
    &scan::LESSON,
    &filter::LESSON,
    &partition::LESSON,
    &segmented_scan::LESSON,
    &quicksort::LESSON,
    &radix_sort::LESSON,
    &line_of_sight::LESSON,
    &viewshed::LESSON,
    &prefix_max::LESSON,
    &pack_string::LESSON,
    &compare_strings::LESSON,
    &lexer::LESSON,
    &regex::LESSON,
];

/// A chapter's number is its index. The first, 0, is shown without one.
pub static CHAPTERS: &[Chapter] = &[
    Chapter {
        title: "Start here",
        lessons: &[&start::LESSON],
    },
    Chapter {
        title: "Branches",
        lessons: BRANCHES,
    },
    Chapter {
        title: "Scheduling",
        lessons: SCHEDULING,
    },
    Chapter {
        title: "Scans",
        lessons: SCANS,
    },
    Chapter {
        title: "Other machines",
        lessons: machines::LESSONS,
    },
    Chapter {
        title: "Bugs",
        lessons: bugs::LESSONS,
    },
];

/// The IDs of a suggested way through the course, for a reader without time for all of it.
pub static PATH: &[&str] = &[
    "start",
    "branch-cost",
    "ballots",
    "grid",
    "native",
    "frequency",
    "race-of-policies",
    "scan",
    "filter",
    "temporal-simt",
    "data-race",
];

/// Released revisions that a later one has replaced. Their links still open.
static RETIRED: &[&[&Lesson]] = &[
    &[
        &lockstep::REVISION_1,
        &stack::REVISION_1,
        &loops::REVISION_1,
        &ballots::REVISION_1,
    ],
    scans::RETIRED,
    bugs::RETIRED,
];

pub struct Chapter {
    pub title: &'static str,
    pub lessons: &'static [&'static Lesson],
}

pub struct Lesson {
    pub id: &'static str,
    /// Short links name it. See "Changing a lesson" in `docs/lessons.md`.
    pub revision: u32,
    pub text: LessonText,
    pub knobs: &'static [Knob],
    pub pages: &'static [Page],
    build: fn(&Settings) -> Result<Scenario>,
}

pub struct Page {
    /// The knobs that it shows.
    pub knobs: &'static [&'static str],
    /// Where its settings differ from the knobs' defaults.
    pub sets: &'static [(&'static str, &'static str)],
    /// Its text is true only of its own input, so one that was typed on another page stays behind.
    pub needs_own_input: bool,
    pub watch: &'static [&'static str],
    pub question: Option<Question>,
    /// A release had it without its question, and those who saw it then have done it.
    pub is_done_when_seen: bool,
    pub fill_in: Option<FillIn>,
    /// The knob whose choices race each other. The first is what the others are measured against.
    pub compares: Option<&'static str>,
    pub sweeps: &'static [Sweep],
    pub opens_on: Show,
    /// The run plays once when the page opens, and stops at its end.
    pub plays: bool,
    /// The view that gets most of the stage.
    pub lead: Panel,
    /// The buffers and shared arrays that the memory view shows.
    pub memory: &'static [&'static str],
    /// Changes an element of the input, when its picture is clicked or dragged.
    pub poke: Option<Poke>,
}

/// Takes the element's index and its new value.
pub type Poke = fn(&Visit, u32, i64) -> Result<Visit>;

/// What fills the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Show {
    #[default]
    Warp,
    Race,
    Chart,
    Study,
}

impl Show {
    pub const ALL: [Show; 4] = [Show::Warp, Show::Race, Show::Chart, Show::Study];

    /// What a link opens on.
    pub fn of(view: &View, visit: Option<&Visit>) -> Self {
        let can_show = |show: &Show| {
            *show != Show::Chart || visit.is_some_and(|visit| !visit.page().sweeps.is_empty())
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
        ["warp", "race", "chart", "study"][self as usize]
    }
}

impl Page {
    pub fn asks(&self) -> bool {
        self.question.is_some() || self.fill_in.is_some()
    }

    pub fn staged(&self) -> Vec<Staged> {
        self.memory
            .iter()
            .map(|name| name.to_string().into())
            .collect()
    }

    pub fn watched(&self) -> Vec<String> {
        self.watch.iter().map(|&name| name.into()).collect()
    }

    const PLAIN: Page = Page {
        knobs: &[],
        sets: &[],
        needs_own_input: false,
        watch: &[],
        question: None,
        fill_in: None,
        compares: None,
        sweeps: &[],
        opens_on: Show::Warp,
        is_done_when_seen: false,
        plays: false,
        lead: Panel::Picture,
        memory: &[],
        poke: None,
    };
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.revision == other.revision
    }
}

pub fn all() -> impl Iterator<Item = &'static Lesson> {
    CHAPTERS
        .iter()
        .flat_map(|chapter| chapter.lessons.iter().copied())
}

pub fn find(id: &str) -> Result<&'static Lesson> {
    all().find(|lesson| lesson.id == id).ok_or_else(|| {
        let hint = closest(id, all().map(|lesson| lesson.id))
            .map(|near| format!("did you mean `{near}`?"));
        Diagnostic::new(format!("there is no lesson `{id}`"))
            .hint(hint.unwrap_or("choose one from the list of lessons".into()))
    })
}

/// The current lessons, and then the retired ones.
pub fn every_revision() -> impl Iterator<Item = &'static Lesson> {
    all().chain(RETIRED.iter().flat_map(|lessons| lessons.iter().copied()))
}

impl Lesson {
    pub fn chapter(&self) -> &'static str {
        CHAPTERS
            .iter()
            .find(|chapter| chapter.lessons.iter().any(|lesson| lesson.id == self.id))
            .map_or("", |chapter| chapter.title)
    }

    /// Whether it runs a `main`, and not one kernel.
    pub fn is_program(&'static self) -> bool {
        let first = Visit::first_page(self).scenario();
        first.is_ok_and(|scenario| scenario.main)
    }

    pub fn next(&self) -> Option<&'static Lesson> {
        all().skip_while(|lesson| lesson.id != self.id).nth(1)
    }

    pub fn knob(&self, id: &str) -> Result<&'static Knob> {
        let ids = || crate::words::code_list(self.knobs.iter().map(|knob| knob.id), "and");
        let found = self.knobs.iter().find(|knob| knob.id == id);
        found.ok_or_else(|| {
            Diagnostic::new(format!("`{}` has no knob `{id}`", self.id)).hint(
                if self.knobs.is_empty() {
                    "it has none".into()
                } else {
                    format!("it has {}", ids())
                },
            )
        })
    }
}

/// A page of a lesson, with the knobs that have been turned on it.
#[derive(Clone, PartialEq)]
pub struct Visit {
    pub lesson: &'static Lesson,
    pub page_index: usize,
    turned: BTreeMap<String, String>,
}

impl Visit {
    pub fn first_page(lesson: &'static Lesson) -> Self {
        Self {
            lesson,
            page_index: 0,
            turned: BTreeMap::new(),
        }
    }

    pub fn at(lesson: &'static Lesson, page_index: usize) -> Result<Self> {
        if page_index >= lesson.pages.len() {
            bail!(None, "`{}` has no page {}", lesson.id, page_index.wrapping_add(1); "it has {}", lesson.pages.len());
        }
        Ok(Self {
            page_index,
            ..Self::first_page(lesson)
        })
    }

    pub fn page(&self) -> &'static Page {
        &self.lesson.pages[self.page_index]
    }

    /// A turned knob stays turned if the new page shows it and has no setting of its own for it.
    /// A typed input takes the place of such a setting too, unless the page needs its own input.
    pub fn on_page(&self, page_index: usize) -> Self {
        let mut visit = Self {
            page_index,
            ..Self::first_page(self.lesson)
        };
        for knob in self.lesson.knobs {
            let Some(value) = self.turned.get(knob.id) else {
                continue;
            };
            if !visit.inherits(knob) {
                continue;
            }
            // An input that was in use stays in use, whichever kind of input the page starts with.
            let carried = if knob.is_input() && self.applies(knob) {
                visit.turn(knob.id, value)
            } else {
                visit.set(knob.id, value)
            };
            visit = carried.unwrap_or(visit);
        }
        visit
    }

    /// Whether a knob that was turned on another page stays turned on this one.
    fn inherits(&self, knob: &Knob) -> bool {
        let page = self.page();
        if !page.knobs.contains(&knob.id) {
            return false;
        }
        if knob.is_input() {
            return !page.needs_own_input;
        }
        let mut inputs = self.lesson.knobs.iter().filter(|other| other.is_input());
        let chooses_input = inputs.any(|input| input.needs.is_some_and(|needs| needs.0 == knob.id));
        let is_set = page.sets.iter().any(|set| set.0 == knob.id);
        !(is_set || chooses_input && page.needs_own_input)
    }

    fn own_value(&self, knob: &Knob) -> &'static str {
        self.page()
            .sets
            .iter()
            .find(|set| set.0 == knob.id)
            .map_or(knob.default, |set| set.1)
    }

    pub fn value(&self, knob: &Knob) -> &str {
        self.turned
            .get(knob.id)
            .map_or(self.own_value(knob), String::as_str)
    }

    /// Whether a knob has any effect, as the others stand.
    pub fn applies(&self, knob: &Knob) -> bool {
        knob.needs.is_none_or(|(other, values)| {
            self.lesson
                .knob(other)
                .is_ok_and(|other| values.contains(&self.value(other)))
        })
    }

    /// Also turns the knob that this one needs, if it would have no effect. An error's span is in `value`.
    pub fn turn(&self, id: &str, value: &str) -> Result<Self> {
        let knob = self.lesson.knob(id)?;
        match knob.needs.filter(|_| !self.applies(knob)) {
            Some((other, values)) => self.set(other, values[0])?.set(id, value),
            None => self.set(id, value),
        }
    }

    fn set(&self, id: &str, value: &str) -> Result<Self> {
        let (knob, mut visit) = (self.lesson.knob(id)?, self.clone());
        knob.check(value)?;
        visit.turned.insert(id.into(), value.into());
        if value == self.own_value(knob) {
            visit.turned.remove(id);
        }
        Ok(visit)
    }

    /// Each value and label of the knob that the page compares.
    pub fn rivals(&self) -> &'static [(&'static str, &'static str)] {
        match self
            .page()
            .compares
            .and_then(|id| self.lesson.knob(id).ok())
            .map(|knob| &knob.kind)
        {
            Some(KnobKind::Choice(choices)) => choices,
            _ => &[],
        }
    }

    pub fn rival_labels(&self) -> Vec<String> {
        self.rivals().iter().map(|rival| rival.1.into()).collect()
    }

    /// Which of its rivals is in the editor.
    pub fn chosen_rival(&self) -> usize {
        self.rivals()
            .iter()
            .position(|rival| self.as_rival(rival.0).is_ok_and(|rival| rival == *self))
            .unwrap_or(0)
    }

    /// The same page, with the compared knob at one of its choices.
    pub fn as_rival(&self, choice: &str) -> Result<Self> {
        self.turn(self.page().compares.unwrap_or_default(), choice)
    }

    pub fn settings(&self) -> Settings {
        Settings(
            self.lesson
                .knobs
                .iter()
                .map(|knob| (knob.id, self.value(knob).to_string()))
                .collect(),
        )
    }

    pub fn scenario(&self) -> Result<Scenario> {
        let mut scenario = (self.lesson.build)(&self.settings())?;
        scenario.title = Some(self.lesson.text.title().into());
        Ok(scenario)
    }

    pub fn link(&self) -> LessonLink {
        LessonLink {
            id: self.lesson.id.into(),
            revision: Some(self.lesson.revision),
            page: self.page_index,
            knobs: self.turned.clone(),
        }
    }

    fn of_link(link: &LessonLink) -> Result<Self> {
        let current = find(&link.id)?;
        let revision = link.revision.unwrap_or(current.revision);
        let Some(lesson) =
            every_revision().find(|lesson| lesson.id == current.id && lesson.revision == revision)
        else {
            bail!(ErrorKind::Version => None,
        "this link is to revision {revision} of `{}`, and this Warpscope has revision {}", current.id, current.revision;
        "open it in a newer Warpscope, or choose the lesson from the list");
        };
        link.knobs
            .iter()
            .try_fold(Self::at(lesson, link.page)?, |visit, (id, value)| {
                visit.set(id, value).map_err(|error| Diagnostic {
                    span: None,
                    ..error
                })
            })
    }
}

/// The scenario of a link, and its lesson. A link with a scenario of its own opens without the lesson too.
pub fn open(link: &Link) -> Result<(Scenario, Option<Visit>)> {
    match (&link.scenario, link.lesson.as_ref().map(Visit::of_link)) {
        (Some(scenario), visit) => Ok((scenario.clone(), visit.and_then(Result::ok))),
        (None, Some(visit)) => visit.and_then(|visit| Ok((visit.scenario()?, Some(visit)))),
        (None, None) => Ok((playground(), None)),
    }
}

/// What the playground starts with.
pub fn playground() -> Scenario {
    Scenario::of_source(include_str!("playground.cu"))
}
