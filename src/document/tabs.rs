//! The draft's files: which one the editor shows, and adding, renaming and removing them.

use super::{Document, program, source};
use crate::diagnostic::{FileName, Result, bail, check_path, path};
use crate::scenario::{Code, Scenario, is_unit};

#[derive(Clone)]
pub enum FileEdit {
    Add(String),
    Rename(FileName, String),
    Remove(FileName),
    /// It is compiled in place of the main file, with a launch of its own.
    MakeMain(FileName),
    IncludeDirs(Vec<String>),
}

impl Document {
    /// The editor's.
    pub fn shown_text(&self) -> &str {
        self.draft.text_of(self.shown_file).unwrap_or_default()
    }

    /// Whether the editor has a file that is not compiled, since the main file does not lead to it.
    /// Any mention of its name counts, as a macro may make an `#include` of that.
    pub fn shows_unused_file(&self) -> bool {
        let Some(shown) = self.shown_file.path() else {
            return false;
        };
        // Its other sources are linked, and the rest is data.
        if self.draft.main {
            let is_linked = |units: Vec<FileName>| units.contains(&self.shown_file);
            if !is_unit(shown) || self.draft.units().is_ok_and(is_linked) {
                return false;
            }
        }
        let mut unreached = Vec::from_iter(&self.draft.files);
        let mut unread = vec![self.draft.source()];
        while let Some(text) = unread.pop() {
            let named = unreached.extract_if(.., |(it, _)| text.contains(path::last_part(it)));
            unread.extend(named.map(|(_, text)| text.as_str()));
        }
        unreached.iter().any(|(path, _)| *path == shown)
    }

    /// A header of the program's own that it includes and does not have.
    pub fn absent_header(&self) -> Option<String> {
        program::absent_header(&self.draft.code())
    }

    /// Whether the editor's file could be the main one.
    pub fn shows_kernel(&self) -> bool {
        source::defines_kernel(self.shown_text())
    }

    pub(super) fn show_file(&mut self, file: FileName) {
        if file != self.shown_file && self.draft.text_of(file).is_some() {
            self.shown_file = file;
            self.history.close_step();
        }
    }

    /// After an undo, a file that is no longer as it was `before`.
    pub(super) fn show_changed_file(&mut self, before: &Scenario) {
        let has_changed = |file: &FileName| self.draft.text_of(*file) != before.text_of(*file);
        let mut files = self.draft.texts().map(|(file, _)| file);
        let changed = files
            .find(has_changed)
            .filter(|_| !has_changed(&self.shown_file));
        drop(files);
        self.shown_file = changed.unwrap_or(self.shown_file);
    }

    pub(super) fn edit_files(&mut self, edit: FileEdit) -> Result<()> {
        let mut code = self.draft.code();
        match edit {
            FileEdit::Add(name) => {
                let name = free_path(&code, &name)?;
                code.files.insert(name.clone(), String::new());
                self.change_code(code)?;
                self.show_file(FileName::new(&name));
            }
            FileEdit::Rename(file, name) => self.rename_file(file, &name)?,
            FileEdit::Remove(file) => {
                // It is not checked, since this may be the way back under a limit.
                if file.path().and_then(|it| code.files.remove(it)).is_some() {
                    self.begin_step(None);
                    self.change(self.visit.clone(), self.draft.clone().with_files(code));
                }
            }
            FileEdit::MakeMain(file) => {
                if let Some((name, text)) = file.path().and_then(|it| code.files.remove_entry(it)) {
                    let former = free_path(
                        &Code {
                            source_name: Some(name.clone()),
                            ..code.clone()
                        },
                        self.draft.main_name(),
                    )?;
                    code.files
                        .insert(former, std::mem::replace(&mut code.source, text));
                    code.source_name = Some(name);
                    self.take_to_playground(code);
                }
            }
            FileEdit::IncludeDirs(folders) if folders == code.include_dirs => {}
            FileEdit::IncludeDirs(folders) => {
                code.include_dirs = folders;
                code.sources()?;
                self.begin_step(Some("include folders".into()));
                self.change(self.visit.clone(), self.draft.clone().with_files(code));
            }
        }
        Ok(())
    }

    /// As one step. Code that is past a limit is refused.
    pub(super) fn change_code(&mut self, code: Code) -> Result<()> {
        code.sources()?;
        self.begin_step(None);
        self.change(self.visit.clone(), self.draft.clone().with_files(code));
        Ok(())
    }

    fn rename_file(&mut self, file: FileName, name: &str) -> Result<()> {
        if file.path().unwrap_or(self.draft.main_name()) == name.trim() {
            return Ok(());
        }
        let mut code = self.draft.code();
        let name = free_path(&code, name)?;
        let Some(old_name) = file.path() else {
            code.source_name = Some(name);
            return self.change_code(code);
        };
        let Some(text) = code.files.remove(old_name) else {
            return Ok(());
        };
        let renamed = FileName::new(&name);
        let was_shown = self.shown_file == file;
        let breakpoints =
            Vec::from_iter(self.breakpoints.iter().filter_map(|it| it.number_in(file)));
        code.files.insert(name, text);
        self.change_code(code)?;
        self.breakpoints
            .extend(breakpoints.into_iter().map(|number| renamed.line(number)));
        if was_shown {
            self.show_file(renamed);
        }
        Ok(())
    }
}

fn free_path(code: &Code, typed: &str) -> Result<String> {
    check_path(typed.trim())?;
    let name = path::normal(typed.trim());
    if program::has_file(code, &name) {
        bail!(None, "the program already has a file `{name}`"; "choose another name");
    }
    Ok(name)
}
