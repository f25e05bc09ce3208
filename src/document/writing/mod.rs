//! Writing a lesson. Its files are the one truth: the forms, the kernel's editor and the launch
//! all change those. What is open meanwhile is the last version of them that had no mistake.

mod edit;
mod keeping;
mod knobs;
mod pages;
mod run;
mod settings;
mod start;
mod text;

pub use edit::LessonEdit;
pub use knobs::{KnobForm, KnobPart, KnobTarget};
pub use pages::{Drawn, Predicted, QuestionForm};

use super::files::stem_of_title;
use super::history::UndoHistory;
use super::store::Draft;
use super::{Document, Effect, source, zip};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::lessons::{Lesson, LessonFiles, Mistake, Script, Visit};
use crate::scenario::Scenario;
use crate::scenario::link::{Link, View};
use std::sync::Arc;
use text::Text;

pub struct Manuscript {
    /// As they were typed.
    pub files: LessonFiles,
    /// Those that reading them finds.
    pub mistakes: Vec<Mistake>,
    /// The one that the forms are about.
    pub page: usize,
    stored: Option<Draft>,
    /// The last good version when it was last saved, which is the one that courses have.
    saved: Arc<Lesson>,
    has_failed: bool,
}

/// What the forms show. All of it is read from the files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forms {
    pub script: Script,
    pub page: usize,
    pub question: QuestionForm,
    pub knobs: Vec<KnobForm>,
}

#[derive(Clone)]
pub enum Writing {
    FromTemplate,
    /// From the open scenario, as it runs.
    FromDraft,
    Copy(Arc<Lesson>),
    /// Takes up the open lesson again, if it is being written in this browser.
    Resume,
    OpenPage(usize),
    Edit(LessonEdit),
    /// It stays open, as a student has it, and stays among the drafts.
    Stop,
}

#[derive(Clone, Copy, PartialEq)]
enum Rerun {
    Yes,
    No,
}

impl Manuscript {
    fn text(&self) -> Result<Text> {
        Text::read(&self.files, self.page)
    }

    /// Gives nothing if the files have a mistake.
    pub(super) fn set_files(&mut self, files: LessonFiles) -> Option<Arc<Lesson>> {
        let read = Lesson::read(&files);
        self.mistakes = read.as_ref().err().cloned().unwrap_or_default();
        self.files = files;
        read.ok()
    }

    /// The page's scenario. While the files have a mistake, the code is still as it was typed.
    pub(super) fn preview(&self, visit: &Visit) -> Result<Scenario> {
        let mut scenario = visit.scenario()?;
        if self.mistakes.is_empty() {
            return Ok(scenario);
        }
        let good = &visit.lesson.files;
        let newer = |name: &String| self.files.get(name).filter(|it| good.get(name) != Some(it));
        let sources = visit.source_files()?;
        if sources.iter().any(|name| newer(name).is_some()) {
            let texts = sources
                .iter()
                .map(|it| newer(it).unwrap_or(&good[it]).as_str());
            scenario.source = Some(texts.collect());
        }
        for (name, text) in &mut scenario.files {
            if let Some(newer) = newer(name) {
                text.clone_from(newer);
            }
        }
        Ok(scenario)
    }
}

impl Document {
    pub fn is_writing(&self) -> bool {
        self.manuscript.is_some()
    }

    /// Nothing while a mistake hides where the pages are.
    pub fn forms(&self) -> Option<Forms> {
        let text = self.manuscript.as_ref()?.text().ok()?;
        Some(Forms {
            question: text.question_form(),
            knobs: text.knob_forms(&self.visit.as_ref()?.lesson.knobs),
            page: text.page,
            script: text.script,
        })
    }

    /// One that opens the open lesson at its start, without anybody's edits.
    pub fn link_to_lesson(&self) -> Link {
        let first = self.visit.as_ref().map(|it| Visit::first_page(&it.lesson));
        first.map(|it| it.plain_link()).unwrap_or_default()
    }

    /// The name and the bytes of a zip with the files as they are, mistakes and all.
    pub fn lesson_zip(&self) -> Result<(String, Vec<u8>)> {
        let (Some(manuscript), Some(visit)) = (&self.manuscript, &self.visit) else {
            bail!(None, "no lesson is being written"; "open one under Teach");
        };
        let folder = stem_of_title(&visit.lesson.title);
        let bytes = zip::of_folder(&folder, &manuscript.files)
            .map_err(|error| Diagnostic::new(format!("the zip cannot be made: {error}")))?;
        Ok((format!("{folder}.zip"), bytes))
    }

    pub(super) fn write_lesson(&mut self, command: Writing) -> Result<()> {
        match command {
            Writing::FromTemplate => self.start_new(Text::read(&start::template(), 0)?)?,
            Writing::FromDraft => {
                let mut text = start::of_scenario(&self.as_own_scenario())?;
                if let Some(lead) = self.staging.enlarged {
                    text.set_stage(lead, self.staging.memory.clone().unwrap_or_default())?;
                }
                text.set_list("watch", self.watch.clone().unwrap_or_default())?;
                self.start_new(text)?;
            }
            Writing::Copy(lesson) => self.start_new(start::copy(&lesson)?)?,
            Writing::Resume => self.resume_writing()?,
            Writing::OpenPage(page) => self.open_written_page(page)?,
            Writing::Edit(edit) => self.edit_lesson(edit)?,
            Writing::Stop => self.close_manuscript()?,
        }
        Ok(())
    }

    /// A lesson's title would make the new one look like it.
    fn as_own_scenario(&self) -> Scenario {
        let mut scenario = self.running().clone();
        scenario.title.take_if(|_| self.visit.is_some());
        scenario
    }

    /// Progress and courses tell lessons apart by their titles, so a taken one gets a number.
    fn start_new(&mut self, mut text: Text) -> Result<()> {
        self.save();
        let others = self.own_lessons();
        let title = text.script.introduction.title.clone();
        for number in 2.. {
            let own = &text.script.introduction.title;
            let namesake = others.iter().find(|other| other.title == *own);
            if namesake.is_none_or(|other| other.files == text.to_files()) {
                break;
            }
            text.script.introduction.title = format!("{title} {number}");
        }
        self.start_writing(text.to_files())
    }

    pub(super) fn start_writing(&mut self, files: LessonFiles) -> Result<()> {
        self.leave();
        self.open_manuscript(files, None, 0)
    }

    /// `good` is the preview, should the files have a mistake.
    fn open_manuscript(
        &mut self,
        files: LessonFiles,
        good: Option<LessonFiles>,
        page: usize,
    ) -> Result<()> {
        let read = Lesson::read(&files);
        let mistakes = read.as_ref().err().cloned().unwrap_or_default();
        let lesson = read
            .or_else(|_| Lesson::read(&good.unwrap_or_default()))
            .or_else(|_| Lesson::read(&start::stand_in()))
            .map_err(|mut mistakes| Diagnostic::from(mistakes.swap_remove(0)))?;
        let visit = Visit::at(&lesson, page.min(lesson.pages.len() - 1))?;
        let manuscript = Manuscript {
            files,
            mistakes,
            page: visit.page_index,
            stored: None,
            saved: lesson.clone(),
            has_failed: false,
        };
        let scenario = manuscript.preview(&visit)?;
        self.stop_writing();
        self.put_away();
        self.set_edits_aside(&lesson);
        self.history = UndoHistory::default();
        self.manuscript = Some(manuscript);
        self.progress.forget_revealed();
        self.offered = None;
        // After a reload the run stays where it is.
        let is_open = self
            .visit
            .as_ref()
            .is_some_and(|open| open.lesson == lesson);
        if !is_open || self.has_edits() || self.draft.code() != scenario.code() {
            self.load(scenario, Some(visit), View::default());
        } else if let (Some(manuscript), Some(open)) = (&mut self.manuscript, &self.visit) {
            manuscript.page = open.page_index;
        }
        self.claim_work();
        self.save();
        Ok(())
    }

    fn close_manuscript(&mut self) -> Result<()> {
        let was_unreadable = self
            .manuscript
            .as_ref()
            .is_some_and(|it| !it.mistakes.is_empty());
        self.stop_writing();
        if let Some(visit) = self.visit.clone().filter(|_| was_unreadable) {
            self.open_page(visit)?;
        }
        Ok(())
    }

    pub(super) fn stop_writing(&mut self) {
        if self.is_writing() {
            self.save();
            self.manuscript = None;
            self.history = UndoHistory::default();
            self.claim_work();
        }
    }

    /// The last good version may not have the page yet.
    fn open_written_page(&mut self, page: usize) -> Result<()> {
        if let Some(visit) = &self.visit
            && page < visit.lesson.pages.len()
        {
            self.open_page(Visit::at(&visit.lesson, page)?)?;
        }
        if let Some(manuscript) = &mut self.manuscript {
            manuscript.page = page;
        }
        Ok(())
    }

    /// The files become these, and so does the preview unless they have a mistake. It keeps the
    /// knobs as `visit` has them turned.
    fn revise(&mut self, files: LessonFiles, page: usize, visit: &Visit, rerun: Rerun) {
        let is_lost = |(name, old): (&String, &String)| {
            files
                .get(name)
                .is_some_and(|new| source::is_replaced(old, new))
        };
        if self.manuscript.iter().flat_map(|it| &it.files).any(is_lost) {
            self.leave_manuscript_behind();
        }
        self.claim_work();
        let Some(manuscript) = &mut self.manuscript else {
            return;
        };
        let was_good = manuscript.mistakes.is_empty();
        manuscript.page = page;
        let next = match manuscript.set_files(files) {
            Some(lesson) => visit.in_version(&lesson, page),
            None => visit.clone(),
        };
        let Ok(scenario) = manuscript.preview(&next) else {
            return;
        };
        if !manuscript.mistakes.is_empty() && scenario == self.draft {
            return;
        }
        let is_elsewhere = next.page_index != visit.page_index;
        if rerun == Rerun::No && was_good && manuscript.mistakes.is_empty() && !is_elsewhere {
            self.draft.title.clone_from(&scenario.title);
            self.built = Some(scenario);
            self.visit = Some(next);
            return;
        }
        if next.page().watch != visit.page().watch {
            self.watch = None;
        }
        if next.page().opens_on != visit.page().opens_on {
            self.show = next.page().opens_on;
        }
        self.set_work(Some(next), scenario);
        self.progress.forget_revealed();
        self.effects.push(Effect::Notice(None));
        if is_elsewhere {
            self.watch = None;
            self.begin_at_start();
        } else {
            self.rerun();
        }
    }
}
