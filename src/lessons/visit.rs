//! A page of a lesson, with the knobs that have been turned on it.

use super::formula::Scope;
use super::mistake::Checked;
use super::recipe::Built;
use super::{Knob, KnobKind, Lesson, LessonFiles, Page, catalog, read};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::scenario::Scenario;
use crate::scenario::link::{LessonLink, Link};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub struct Visit {
    pub lesson: Arc<Lesson>,
    pub page_index: usize,
    turned: BTreeMap<String, String>,
    /// Its scenario is the one at full size.
    pub(super) is_timed: bool,
}

impl Visit {
    fn unturned(lesson: &Arc<Lesson>, page_index: usize) -> Self {
        Self {
            lesson: lesson.clone(),
            page_index,
            turned: BTreeMap::new(),
            is_timed: false,
        }
    }

    pub fn first_page(lesson: &Arc<Lesson>) -> Self {
        Self::unturned(lesson, 0)
    }

    pub fn of_each_page(lesson: &Arc<Lesson>) -> impl Iterator<Item = Self> {
        (0..lesson.pages.len()).map(|index| Self::unturned(lesson, index))
    }

    pub fn at(lesson: &Arc<Lesson>, page_index: usize) -> Result<Self> {
        if page_index >= lesson.pages.len() {
            bail!(
                None,
                "`{}` has no page {}", lesson.id, page_index.wrapping_add(1);
                "it has {}", lesson.pages.len()
            );
        }
        Ok(Self::unturned(lesson, page_index))
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.page_index]
    }

    /// A turned knob stays turned if the new page shows it and has no setting of its own for it.
    /// A typed input takes the place of such a setting too, unless the page needs its own input.
    pub fn on_page(&self, page_index: usize) -> Self {
        let mut visit = Self::unturned(&self.lesson, page_index);
        for knob in &self.lesson.knobs {
            let Some(value) = self.turned.get(&knob.id) else {
                continue;
            };
            if !visit.inherits(knob) {
                continue;
            }
            // An input that was in use stays in use, whichever kind of input the page starts with.
            let carried = if knob.is_input() && self.applies(knob) {
                visit.turn(&knob.id, value)
            } else {
                visit.set(&knob.id, value)
            };
            visit = carried.unwrap_or(visit);
        }
        visit
    }

    /// A page of another version of the lesson, or its last. On the same page, the knobs stay
    /// turned as far as they still can be.
    pub fn in_version(&self, lesson: &Arc<Lesson>, page_index: usize) -> Self {
        let mut visit = Self::unturned(lesson, page_index.min(lesson.pages.len() - 1));
        if visit.page_index == self.page_index {
            for (id, value) in &self.turned {
                visit = visit.set(id, value).unwrap_or(visit);
            }
        }
        visit
    }

    /// Whether a knob that was turned on another page stays turned on this one.
    fn inherits(&self, knob: &Knob) -> bool {
        let page = self.page();
        if !page.shows(&knob.id) {
            return false;
        }
        if knob.is_input() {
            return !page.needs_own_input;
        }
        let inputs = self.lesson.knobs.iter().filter(|other| other.is_input());
        let mut needed = inputs.filter_map(|input| input.needs.as_ref());
        let chooses_input = needed.any(|needs| needs.knob == knob.id);
        !(page.sets.contains_key(&knob.id) || chooses_input && page.needs_own_input)
    }

    fn own_value<'a>(&'a self, knob: &'a Knob) -> &'a str {
        self.page().sets.get(&knob.id).unwrap_or(&knob.default)
    }

    pub fn value<'a>(&'a self, knob: &'a Knob) -> &'a str {
        self.turned
            .get(&knob.id)
            .map_or(self.own_value(knob), String::as_str)
    }

    /// Empty for a knob that the lesson lacks.
    pub fn value_of(&self, id: &str) -> &str {
        self.lesson.knob(id).map_or("", |knob| self.value(knob))
    }

    /// Whether a knob has any effect, as the others stand.
    pub fn applies(&self, knob: &Knob) -> bool {
        knob.needs.as_ref().is_none_or(|needs| {
            let other = self.value_of(&needs.knob);
            needs.values.iter().any(|value| value == other)
        })
    }

    /// Also turns the knob that this one needs, if it would have no effect. An error's span is in
    /// `value`.
    pub fn turn(&self, id: &str, value: &str) -> Result<Self> {
        let knob = self.lesson.knob(id)?;
        match &knob.needs {
            Some(needs) if !self.applies(knob) => {
                self.set(&needs.knob, &needs.values[0])?.set(id, value)
            }
            _ => self.set(id, value),
        }
    }

    /// With what someone has just typed. A list that could mean two things is refused, though a
    /// link that holds one opens as it did for its sender.
    pub fn turn_by_hand(&self, id: &str, value: &str) -> Result<Self> {
        let knob = self.lesson.knob(id)?;
        if !knob.default.contains(char::is_alphabetic) {
            crate::scenario::typed::check_commas(value)?;
        }
        self.turn(id, value)
    }

    fn set(&self, id: &str, value: &str) -> Result<Self> {
        let knob = self.lesson.knob(id)?;
        knob.check(value)?;
        let mut visit = self.clone();
        if value == self.own_value(knob) {
            visit.turned.remove(id);
        } else {
            visit.turned.insert(id.into(), value.into());
        }
        Ok(visit)
    }

    /// Each value and label of the knob that the page compares.
    pub fn rivals(&self) -> &[(String, String)] {
        let compared = self.page().compares.as_ref();
        let knob = compared.and_then(|id| self.lesson.knob(id).ok());
        match knob.map(|knob| &knob.kind) {
            Some(KnobKind::Choice(choices)) => choices,
            _ => &[],
        }
    }

    /// Which of its rivals is in the editor.
    pub fn chosen_rival(&self) -> usize {
        self.rivals()
            .iter()
            .position(|rival| self.as_rival(&rival.0).is_ok_and(|rival| rival == *self))
            .unwrap_or(0)
    }

    /// The same page, with the compared knob at one of its choices.
    pub fn as_rival(&self, choice: &str) -> Result<Self> {
        self.turn(self.page().compares.as_deref().unwrap_or_default(), choice)
    }

    /// The same page, at the size at which it is timed.
    pub fn timed(&self) -> Self {
        Self {
            is_timed: true,
            ..self.clone()
        }
    }

    /// What the names in its formulas stand for.
    pub(super) fn scope(&self) -> Checked<Scope> {
        self.lesson.recipe.scope(self)
    }

    pub(super) fn build(&self) -> Checked<Built> {
        self.lesson.recipe.build(self)
    }

    pub fn scenario(&self) -> Result<Scenario> {
        Ok(self.build()?.scenario)
    }

    /// The lesson's files that are joined in its scenario's source.
    pub fn source_files(&self) -> Result<Vec<String>> {
        Ok(self.build()?.sources)
    }

    /// One that opens it as it comes.
    pub fn plain_link(&self) -> Link {
        Link {
            lesson: Some(self.link()),
            ..Link::default()
        }
    }

    pub fn link(&self) -> LessonLink {
        let lesson = &self.lesson;
        LessonLink {
            id: lesson.id.clone(),
            revision: Some(lesson.revision),
            page: self.page_index,
            knobs: self.turned.clone(),
            files: if lesson.is_built_in {
                LessonFiles::new()
            } else {
                lesson.files.clone()
            },
        }
    }

    pub fn of_link(link: &LessonLink) -> Result<Self> {
        let lesson = match link.revision {
            _ if !link.files.is_empty() => &own_lesson(&link.files)?,
            Some(revision) => catalog::revision(&link.id, revision)?,
            None => catalog::find(&link.id)?,
        };
        let mut visit = Self::at(lesson, link.page)?;
        for (id, value) in &link.knobs {
            visit = visit.set(id, value).map_err(|error| Diagnostic {
                span: None,
                ..error
            })?;
        }
        Ok(visit)
    }
}

/// The latest is kept, since the runner is sent a lesson's link again at every key. Its pages are
/// built only as they are opened.
fn own_lesson(files: &LessonFiles) -> Result<Arc<Lesson>> {
    thread_local! {
        static LATEST: RefCell<Option<Arc<Lesson>>> = const { RefCell::new(None) };
    }
    let lesson = match LATEST.take() {
        Some(latest) if latest.files == *files => latest,
        _ => Arc::new(read::lesson(files, None).map_err(|mut all| all.swap_remove(0))?),
    };
    LATEST.set(Some(lesson.clone()));
    Ok(lesson)
}
