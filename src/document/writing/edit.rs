//! What the forms and the editors do to a lesson's files.

use super::knobs::{KnobPart, KnobTarget};
use super::pages::{Drawn, QuestionForm};
use super::text::{Of, Text, spelt, spelt_list};
use super::{Manuscript, Rerun, run};
use crate::diagnostic::{Diagnostic, Result, bail, path};
use crate::document::{Document, Effect, Staging, source};
use crate::lessons::files::{self, MAIN};
use crate::lessons::{LessonFiles, Script, Visit, edits};
use crate::scenario::Scenario;
use crate::words::common_ends;

/// What is not about one page, or names none, is about the open page.
#[derive(Clone, Debug)]
pub enum LessonEdit {
    Title(String),
    Summary(String),
    AddPage,
    RemovePage(usize),
    MovePageDown(usize),
    PageTitle(String),
    PageWords(String),
    Question(QuestionForm),
    Draw(String, Drawn),
    /// The page is to open with the knobs, the views and the variables that are on the screen.
    KeepScreen,
    AddKnob(KnobTarget),
    RemoveKnob(String),
    ShowKnob(String, bool),
    SetKnob(String, KnobPart, String),
    /// A file's name and its whole text.
    File(String, String),
    AddFile(String),
    RemoveFile(String),
}

impl LessonEdit {
    /// What it changes, if that is a field whose keystrokes are undone together.
    fn subject(&self, page: usize) -> Option<String> {
        match self {
            Self::Title(_) | Self::Summary(_) | Self::PageTitle(_) | Self::PageWords(_) => {
                Some(format!("{:?} {page}", std::mem::discriminant(self)))
            }
            Self::Question(form) => Some(format!("question {page} {:?}", form.predicted)),
            Self::SetKnob(id, part, _) => Some(format!("{part:?} of {id}")),
            Self::File(name, _) => Some(format!("file {name}")),
            _ => None,
        }
    }

    fn rerun(&self, old: &QuestionForm) -> Rerun {
        match self {
            Self::Title(_) | Self::Summary(_) | Self::PageTitle(_) | Self::PageWords(_) => {
                Rerun::No
            }
            Self::Question(new) if new.predicted == old.predicted => Rerun::No,
            _ => Rerun::Yes,
        }
    }
}

/// The page that an edit of `lesson.md` is in.
fn edited_page(before: &str, after: &str) -> Option<usize> {
    let same = &after.as_bytes()[..common_ends(before, after).0];
    let line = 1 + same.iter().filter(|byte| **byte == b'\n').count() as u32;
    let pages = Script::read(after).ok()?.pages;
    pages.iter().rposition(|page| page.line <= line)
}

fn with_new_file(files: &LessonFiles, name: &str) -> Result<LessonFiles> {
    let name = path::normal(name.trim());
    let mut files = files.clone();
    if !files::is_wanted(&name) {
        bail!(
            None,
            "a lesson cannot have a file called `{name}`";
            "end its name with `.cu`, `.h`, `.toml`, `.csv` or `.txt`"
        );
    }
    if files.insert(name.clone(), String::new()).is_some() {
        bail!(None, "the lesson has `{name}` already"; "choose another name");
    }
    files::check(&files)?;
    Ok(files)
}

impl Document {
    pub(super) fn edit_lesson(&mut self, edit: LessonEdit) -> Result<()> {
        let (Some(manuscript), Some(visit)) = (&self.manuscript, self.visit.clone()) else {
            return Ok(());
        };
        let subject = edit.subject(manuscript.page);
        let mut files = manuscript.files.clone();
        let mut page = manuscript.page;
        let mut rerun = Rerun::Yes;
        match edit {
            LessonEdit::File(name, text) => {
                let old = files.get(&name).filter(|_| name == MAIN);
                page = old.and_then(|old| edited_page(old, &text)).unwrap_or(page);
                files.insert(name, text);
            }
            LessonEdit::AddFile(name) => files = with_new_file(&files, &name)?,
            LessonEdit::RemoveFile(name) => files.retain(|own, _| own == MAIN || *own != name),
            edit => {
                let mut text = manuscript.text()?;
                rerun = edit.rerun(&text.question_form());
                self.fill_form(&mut text, &visit, &edit)?;
                files = text.to_files();
                page = text.page;
                if matches!(edit, LessonEdit::Draw(..) | LessonEdit::KeepScreen) {
                    self.staging = Staging::default();
                }
            }
        }
        self.begin_step(subject);
        self.revise(files, page, &visit, rerun);
        Ok(())
    }

    fn fill_form(&self, text: &mut Text, visit: &Visit, edit: &LessonEdit) -> Result<()> {
        let pages = text.script.pages.len();
        match edit {
            LessonEdit::Title(title) => text.part(Of::Lesson).title.clone_from(title),
            LessonEdit::Summary(words) => text.part(Of::Lesson).words.clone_from(words),
            LessonEdit::PageTitle(title) => text.part(Of::Page).title.clone_from(title),
            LessonEdit::PageWords(words) => text.part(Of::Page).words.clone_from(words),
            LessonEdit::AddPage => {
                text.add_page()?;
                // Past the limit of pages, the forms would be gone.
                Text::read(&text.to_files(), 0)?;
            }
            LessonEdit::RemovePage(_) if pages == 1 => {
                bail!(None, "a lesson needs a page"; "add another first");
            }
            &LessonEdit::RemovePage(index) if index < pages => {
                text.script.pages.remove(index);
                text.page = (text.page - usize::from(index < text.page)).min(pages - 2);
            }
            &LessonEdit::MovePageDown(index) if index + 1 < pages => {
                text.script.pages.swap(index, index + 1);
                if (index..=index + 1).contains(&text.page) {
                    text.page = 2 * index + 1 - text.page;
                }
            }
            LessonEdit::Question(form) => text.set_question(form)?,
            LessonEdit::Draw(buffer, how) => {
                text.draw(buffer, *how, &self.draft.pictures, visit.page())?;
            }
            LessonEdit::KeepScreen => self.write_screen(text, visit)?,
            LessonEdit::AddKnob(target) => text.add_knob(target, &visit.lesson.knobs)?,
            LessonEdit::RemoveKnob(id) => text.remove_knob(id)?,
            LessonEdit::ShowKnob(id, is_shown) => text.show_knob(id, *is_shown)?,
            LessonEdit::SetKnob(id, part, typed) => text.set_knob(id, *part, typed)?,
            _ => {}
        }
        Ok(())
    }

    /// Puts what the kernel's editor or the launch's forms have made of the draft in the lesson's
    /// files. If it has no place there, writing stops, and it is kept as any student's edit is.
    pub(in crate::document) fn write_draft(&mut self, draft: &Scenario) -> bool {
        let (Some(manuscript), Some(visit)) = (&self.manuscript, &self.visit) else {
            return false;
        };
        // A value that is typed into a knob's line is where that knob starts.
        let turned = edits::adopt(visit, draft.source());
        let Ok(files) = self.files_with(manuscript, &turned, draft) else {
            self.stop_writing();
            let notice = Diagnostic::new("this change could not be put in the lesson's files")
                .hint("it is kept among your drafts. Under Teach, mend the lesson's mistake");
            self.effects.push(Effect::Notice(Some(notice)));
            return false;
        };
        self.breakpoints = source::moved_breakpoints(&self.breakpoints, &self.draft, draft);
        self.revise(files, manuscript.page, &turned, Rerun::Yes);
        // The editor keeps its text to the letter, even where a knob would rewrite it.
        let is_readable = self.manuscript.iter().all(|it| it.mistakes.is_empty());
        let settings = if is_readable { &self.draft } else { draft };
        let typed = settings.clone().with_files(draft.code());
        self.set_work(self.visit.clone(), typed);
        self.rerun();
        true
    }

    fn files_with(
        &self,
        old: &Manuscript,
        turned: &Visit,
        draft: &Scenario,
    ) -> Result<LessonFiles> {
        let mut files = old.files.clone();
        for (file, after) in draft.texts() {
            let names = match file.path() {
                Some(path) => vec![path.to_string()],
                None => turned.source_files()?,
            };
            match self.draft.text_of(file) {
                Some(before) if before == after => {}
                Some(before) => {
                    let edited = run::with_edit(&files, &names, before, after);
                    files = edited.ok_or_else(|| Diagnostic::new("the files have other lines"))?;
                }
                None => _ = files.insert(names[0].clone(), after.into()),
            }
        }
        files.retain(|name, _| {
            !self.draft.files.contains_key(name) || draft.files.contains_key(name)
        });
        let mut starts = turned.link().knobs;
        let before = self.visit.as_ref().map(Visit::link).unwrap_or_default();
        starts.retain(|id, value| before.knobs.get(id) != Some(value));
        let changes = run::changes(&self.draft, draft);
        if starts.is_empty() && changes.is_empty() {
            return Ok(files);
        }
        let mut text = Text::read(&files, old.page)?;
        for (path, value) in changes {
            let mut knobs = turned
                .lesson
                .knobs
                .iter()
                .filter(|knob| turned.applies(knob));
            let argument = path.get(1).filter(|_| path[0] == "args");
            match knobs.find(|knob| argument.is_some() && knob.arg.as_ref() == argument) {
                Some(knob) => {
                    let typed = value
                        .get("text")
                        .map_or(spelt_list(&value).join(" "), spelt);
                    starts.insert(knob.id.clone(), typed);
                }
                None => text.change_run(turned, &path, value)?,
            }
        }
        for (id, value) in starts {
            text.start_knob_at(&id, &value)?;
        }
        Ok(text.to_files())
    }
}
