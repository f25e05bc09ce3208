//! Files that were chosen or dropped.

use super::bundle::{self, Program};
use super::program::{self, Loose};
use super::record::Record;
use super::{Document, Effect, source};
use crate::cuda::has_main;
use crate::diagnostic::{Diagnostic, FileName, Lines, Result, check_path, path};
use crate::lessons;
use crate::scenario::link::Link;
use crate::scenario::{Code, Scenario, is_header, is_source};
use crate::words::count;

/// Each file's name, after those of any folders that were chosen with it, and its text.
pub type Files = Vec<(String, Result<String>)>;

/// A scenario and its kernel, under one name.
fn is_pair(files: &Files) -> bool {
    matches!(&files[..], [first, second] if stem(&first.0) == stem(&second.0))
}

pub(super) fn stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').map(|(stem, _)| stem)
}

fn is_progress(files: &Files) -> bool {
    let is_record = |text: &Result<String>| text.as_deref().is_ok_and(Record::is_file);
    files.iter().all(|(_, text)| is_record(text))
}

fn is_lesson(files: &Files) -> bool {
    files.iter().any(|(name, _)| lessons::files::is_main(name))
}

fn has_header(files: &Files) -> bool {
    files.iter().any(|(name, _)| is_header(name))
}

/// Whether they are parts of one program, and not so many kernels for a lecture.
fn is_program(files: &Files) -> bool {
    let included = program::included_by(files.iter().flat_map(|(_, text)| text));
    let is_part = |name: &str| included.contains(name) || name.contains('/') && is_source(name);
    let has_parts = has_header(files) || files.iter().any(|(name, _)| is_part(name));
    files.len() > 1 && (has_parts || share_one_main(files))
}

fn share_one_main(files: &Files) -> bool {
    let texts = || files.iter().flat_map(|(_, text)| text);
    texts().filter(|text| has_main(text)).count() == 1 && texts().all(|text| !Link::is_in(text))
}

impl Document {
    /// Whatever is dropped on an instructor's copy of an exercise is handed in.
    pub fn grades_every_drop(&self) -> bool {
        self.draft.is_private() && self.visit.is_none()
    }

    /// On any other exercise, several files are, unless they are one answer.
    pub fn would_grade(&self, files: &Files) -> bool {
        let is_one_thing =
            is_pair(files) || has_header(files) || is_lesson(files) || is_progress(files);
        self.draft.is_checked() && files.len() > 1 && !is_one_thing
    }

    /// Headers for the open program, another program, one file, a scenario with its kernel, or several
    /// lectures and scenarios, which are chained.
    pub(super) fn open_files(&mut self, files: &Files) -> Result<()> {
        if is_progress(files) {
            return self.bring_progress(files);
        }
        if is_lesson(files) {
            return self.open_lesson_files(files);
        }
        if self.is_addition(files) {
            return self.add_files(texts_of(files)?);
        }
        if is_program(files) {
            return self.open_program(Program::of(files, None)?);
        }
        if let [(name, Ok(text))] = &files[..]
            && !Link::is_in(text)
        {
            let name = path::last_part(name);
            self.open_lone(Code {
                source_name: check_path(name).is_ok().then(|| name.into()),
                ..Code::lone(text)
            });
            return Ok(());
        }
        let mut links = links_in(files)?;
        if links.len() == 1 {
            return self.open_from_inside(links.remove(0));
        }
        self.leave();
        let first = self.lecture.moments.len();
        for (mut link, (name, _)) in links.into_iter().zip(files) {
            self.lecture.current = None;
            let title = link
                .scenario
                .as_ref()
                .and_then(|scenario| scenario.title.clone());
            match link.lecture.take() {
                Some(more) => self.lecture.append(more),
                None => {
                    self.lecture
                        .add(link, title.unwrap_or_else(|| name.clone()), String::new())
                }
            }
        }
        self.claim_lecture();
        let added = count((self.lecture.moments.len() - first) as u64, "moment");
        self.effects
            .push(Effect::Say(format!("Added {added} to the lecture")));
        self.open_moment(first)
    }

    fn open_lesson_files(&mut self, files: &Files) -> Result<()> {
        let mut texts = Vec::new();
        for (name, text) in files.iter().filter(|it| lessons::files::is_wanted(&it.0)) {
            let text = text
                .as_ref()
                .map_err(|error| placed(error.clone(), name, ""))?;
            texts.push((name.clone(), lessons::files::tidy(name, text)));
        }
        self.start_writing(lessons::files::gather(texts)?)
    }

    pub(super) fn bring_progress(&mut self, files: &Files) -> Result<()> {
        for (name, text) in files {
            let text = text.clone().map_err(|error| placed(error, name, ""))?;
            self.merge_progress(name, &text)?;
        }
        Ok(())
    }

    /// Whether each source is one that the draft has or includes, or is a header without a kernel.
    /// A program that is run from `main` also takes data.
    fn is_addition(&self, files: &Files) -> bool {
        let mut known = program::included_by(self.draft.code().texts());
        known.extend(self.draft.files.keys().map(|it| path::last_part(it).into()));
        let mut has_any = false;
        for (name, text) in files {
            let has_kernel = text.as_deref().is_ok_and(source::defines_kernel);
            let is_data = |text: &str| program::is_data(name, text);
            let is_wanted = is_header(name) && !has_kernel
                || self.draft.main && text.as_deref().is_ok_and(is_data);
            if known.contains(path::last_part(name)) || is_wanted {
                has_any = true;
            } else if is_source(name) || !name.contains('/') {
                return false;
            }
        }
        has_any
    }

    /// A file that the draft has already is replaced, and the draft from before is kept.
    fn add_files(&mut self, files: Vec<Loose>) -> Result<()> {
        let is_of_folder = program::has_folder(&files);
        let before = self.draft.code();
        let mut code = before.clone();
        let mut new = Vec::new();
        for file in files {
            let ends_like =
                |long: &str, short: &str| format!("/{long}").ends_with(&format!("/{short}"));
            let is_it =
                |known: &&String| ends_like(known, &file.path) || ends_like(&file.path, known);
            let same_path = before.files.keys().find(|known| **known == file.path);
            match same_path.or_else(|| before.files.keys().find(is_it)) {
                Some(known) => _ = code.files.insert(known.clone(), file.text),
                None => new.push(file),
            }
        }
        let left_out = program::gather(&mut code, &mut new);
        if self.draft.main {
            program::add_data(&mut code, new, is_of_folder);
        }
        code.sources()?;
        let changed = code
            .files
            .iter()
            .filter(|(path, text)| before.files.get(*path) != Some(text));
        let changed = Vec::from_iter(changed.map(|(path, _)| path.clone()));
        self.effects.push(Effect::Notice(None));
        if let Some(first) = changed.first() {
            self.begin_step(None);
            if changed.iter().any(|path| before.files.contains_key(path)) {
                self.part_with_work();
            }
            self.change(self.visit.clone(), self.draft.clone().with_files(code));
            self.show_file(FileName::new(first));
        }
        let is_new = changed.iter().all(|it| !before.files.contains_key(it));
        self.effects.push(Effect::Say(match named(&changed) {
            Some(taken) if is_new => format!("Added {taken}"),
            Some(taken) => format!("Updated {taken}"),
            None => "No file has changed".into(),
        }));
        self.tell(bundle::note_on_left_out(left_out));
        Ok(())
    }

    fn open_program(&mut self, program: Program) -> Result<()> {
        let note = program.note_on_left_out();
        match program.scenario {
            Some(scenario) => self.open_from_inside(Link {
                scenario: Some(scenario),
                ..Link::default()
            })?,
            None => self.open_code(program.code),
        }
        self.tell(note);
        Ok(())
    }

    fn tell(&mut self, note: Option<Diagnostic>) {
        if note.is_some() {
            self.effects.push(Effect::Notice(note));
        }
    }

    /// It keeps the open program's headers that it includes. An answer keeps them all.
    fn open_lone(&mut self, mut code: Code) {
        if self.draft.exercise.is_none() {
            program::keep_included(&mut code, &self.draft.code());
        }
        let kept = named(&Vec::from_iter(code.files.keys().cloned()));
        self.open_code(code);
        self.effects
            .extend(kept.map(|kept| Effect::Say(format!("Kept {kept} from the program before"))));
    }

    /// It is an answer to the open exercise, or else opens by itself.
    fn open_code(&mut self, code: Code) {
        if self.draft.exercise.is_none() {
            return self.take_to_playground(code);
        }
        self.leave();
        self.begin_step(None);
        self.part_with_work();
        let mut code = code.completed_by(&self.draft.starter());
        // An answer's name must not move it away from the exercise's headers.
        if code.files == self.draft.files {
            code.source_name = self.draft.source_name.clone();
        }
        let mut draft = self.draft.clone().with_files(code);
        // On the instructor's copy it is a student's, and must not become what is handed out.
        if self.draft.is_private() && self.visit.is_none() {
            draft.exercise.get_or_insert_default().starter = Some(self.draft.starter());
        }
        self.change(self.visit.clone(), draft);
    }

    /// The lecture's or the scenario's title, as part of a file's name.
    pub fn file_stem(&self) -> String {
        let title = if self.lecture.title.is_empty() {
            self.title()
        } else {
            &self.lecture.title
        };
        stem_of_title(title)
    }
}

pub(super) fn stem_of_title(title: &str) -> String {
    const MOST_WORDS: usize = 8;
    let words = title.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = words
        .filter(|word| !word.is_empty())
        .take(MOST_WORDS)
        .collect();
    if words.is_empty() {
        "warpscope".into()
    } else {
        words.join("-").to_lowercase()
    }
}

/// One file by its name, and more by their number.
fn named(paths: &[String]) -> Option<String> {
    match paths {
        [] => None,
        [path] => Some(path.clone()),
        _ => Some(count(paths.len() as u64, "file")),
    }
}

/// Only a source has to be readable.
pub(super) fn texts_of(files: &Files) -> Result<Vec<Loose>> {
    let mut texts = Vec::new();
    for (name, text) in files {
        match text.clone().map_err(|error| placed(error, name, "")) {
            Ok(text) => texts.push(Loose {
                path: path::normal(name),
                text,
            }),
            Err(error) if is_source(name) => return Err(error),
            Err(_) => {}
        }
    }
    texts.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(texts)
}

fn links_in(files: &Files) -> Result<Vec<Link>> {
    let mut texts = Vec::new();
    for (name, text) in files {
        texts.push((name, text.clone().map_err(|error| placed(error, name, ""))?));
    }
    let of_scenario = |scenario| Link {
        scenario: Some(scenario),
        ..Link::default()
    };
    if is_pair(files)
        && let Some(index) = texts.iter().position(|(_, text)| !Link::is_in(text))
    {
        let (_, source) = texts.remove(index);
        let (name, text) = &texts[0];
        let (mut scenario, _) =
            Scenario::from_json(text).map_err(|error| placed(error, name, text))?;
        scenario.source = Some(source);
        return Ok(vec![of_scenario(scenario)]);
    }
    let mut links = Vec::new();
    for (name, text) in &texts {
        let of_source = || Ok(of_scenario(Scenario::of_code(Code::lone(text))));
        let link = Link::from_text(text).unwrap_or_else(of_source);
        links.push(link.map_err(|error| placed(error, name, text))?);
    }
    Ok(links)
}

pub(super) fn placed(error: Diagnostic, name: &str, text: &str) -> Diagnostic {
    let line = error
        .span
        .map(|span| format!(", line {}", Lines::new(text).line_of(span.start)));
    let message = format!(
        "cannot open {name}{}: {}",
        line.unwrap_or_default(),
        error.message
    );
    Diagnostic {
        span: None,
        message,
        ..error
    }
}
