//! Finding the answer among one student's files.

use super::{HandedIn, platforms};
use crate::cuda::has_main;
use crate::diagnostic::{Diagnostic, Result, bail, check_path, path};
use crate::document::program::{self, Loose};
use crate::document::source;
use crate::scenario::exercise::grade::Submission;
use crate::scenario::link::Link;
use crate::scenario::{Code, Scenario, is_header, is_source, is_unit};
use std::cell::OnceCell;

/// A file, under the path that it had on the student's own disk.
pub struct Own<'a> {
    pub file: &'a HandedIn,
    pub path: String,
    code: OnceCell<Result<Code>>,
}

impl<'a> Own<'a> {
    pub fn of(file: &'a HandedIn, path: &str) -> Self {
        Self {
            file,
            path: path.into(),
            code: OnceCell::new(),
        }
    }

    fn text(&self) -> &str {
        self.file.text.as_deref().unwrap_or_default()
    }

    /// Its own text, or what its link or its scenario holds.
    fn code(&self, exercise: &Scenario) -> &Result<Code> {
        self.code.get_or_init(|| {
            let text = self.file.text.as_ref().map_err(Diagnostic::clone)?;
            if self.is_prose() {
                bail!(
                    None,
                    "the file is a message or a report, and holds no link";
                    "save its code or its attachment as a `.cu` file"
                );
            }
            code_in(text, exercise)
        })
    }

    /// Any code in it is only quoted.
    fn is_prose(&self) -> bool {
        let has_markup = path::has_ending(&self.path, "eml htm html")
            || !is_source(&self.path) && self.text().contains("\n```");
        has_markup && !Link::is_in(self.text())
    }

    /// A source that defines nothing, and so is no part of another.
    pub fn is_hollow(&self) -> bool {
        is_unit(&self.path) && !self.text().contains('{')
    }
}

/// The indices of the files that could each be the answer, or its main file.
pub fn among(files: &[Own], exercise: &Scenario) -> Vec<usize> {
    let included = program::included_by(files.iter().flat_map(|own| &own.file.text));
    let starter = exercise.starter();
    let is_given = |name: &str| starter.files.keys().any(|it| path::last_part(it) == name);
    let mut found = Vec::new();
    for (index, own) in files.iter().enumerate() {
        let name = path::last_part(&own.path);
        let is_main = if exercise.main {
            has_main(own.text())
        } else {
            source::defines_kernel(own.text()) || own.text().contains("#include") && is_unit(name)
        };
        let is_part = is_header(name) || included.contains(name) || is_given(name);
        let is_link = || Link::is_in(own.text()) && own.code(exercise).is_ok();
        if is_main && !is_part || !is_source(name) && is_link() {
            found.push(index);
        }
    }
    found
}

/// Never none. If several files are equally likely to be the answer, each is graded.
pub fn submissions(mut files: Vec<Own>, exercise: &Scenario) -> Vec<Submission> {
    let names = Vec::from_iter(files.iter().map(|own| own.file.name()));
    if files.iter().any(|own| !own.file.is_folder()) {
        files.retain(|own| !own.file.is_folder());
    }
    path::drop_shared_folders(files.iter_mut().map(|own| &mut own.path));
    restore_included_names(&mut files);
    let mut mains = likeliest(&files, exercise);
    if mains.is_empty() {
        mains.extend(least_unlikely(&files));
    }
    let mut submissions = Vec::new();
    for &main in &mains {
        let name = files[main].file.name();
        submissions.push(Submission {
            name: name.trim_end_matches('/').into(),
            files: if mains.len() == 1 {
                names.clone()
            } else {
                vec![name]
            },
            code: code_of(&files, main, &mains, exercise),
        });
    }
    submissions
}

fn restore_included_names(files: &mut [Own]) {
    let mut absent = program::included_by(files.iter().flat_map(|own| &own.file.text));
    for own in &*files {
        absent.remove(path::last_part(&own.path));
    }
    // The last copy is the newest.
    for own in files.iter_mut().rev() {
        let plain = platforms::without_copy_number(&own.path);
        if absent.remove(path::last_part(&plain)) {
            own.path = plain;
        }
    }
}

fn likeliest(files: &[Own], exercise: &Scenario) -> Vec<usize> {
    let starter = exercise.starter();
    let kernel = exercise.kernel.as_deref().unwrap_or_default();
    let kernel = kernel.split('<').next().unwrap_or_default();
    // The instructor's copy may have been saved with the right answer still in the editor.
    let reference = exercise
        .exercise
        .as_ref()
        .and_then(|it| it.reference.as_deref());
    let is_solved = reference.is_some_and(|it| it.trim() == starter.source.trim());
    let merit = |index: usize| {
        let own = &files[index];
        let is_link = Link::is_in(own.text());
        let defines = source::defines_kernel(own.text());
        (
            is_solved || own.text().trim() != starter.source.trim(),
            exercise.main || is_link || defines && own.text().contains(kernel),
            // A report that quotes the code is no rival to it.
            is_link || is_source(&own.path),
        )
    };
    let mut found = among(files, exercise);
    let best = found.iter().map(|&index| merit(index)).max();
    found.retain(|&index| Some(merit(index)) == best);
    found
}

/// Where nothing looks like an answer, the file whose error will say the most.
fn least_unlikely(files: &[Own]) -> Option<usize> {
    let merit = |own: &Own| {
        let is_handed_in = Link::is_in(own.text());
        let is_unread = own.file.text.is_err();
        let is_code = source::defines_kernel(own.text());
        (is_code, is_unit(&own.path), is_handed_in, is_unread)
    };
    (0..files.len()).max_by_key(|&index| merit(&files[index]))
}

fn code_of(files: &[Own], main: usize, mains: &[usize], exercise: &Scenario) -> Result<Code> {
    let own = &files[main];
    let mut code = own.code(exercise).clone()?;
    let mut others = Vec::new();
    for (index, other) in files.iter().enumerate() {
        if !mains.contains(&index) && is_source(&other.path) {
            let unread = |error: &Diagnostic| error.clone().prefixed(&format!("{}: ", other.path));
            others.push(Loose {
                path: other.path.clone(),
                text: other.file.text.as_ref().map_err(unread)?.clone(),
            });
        }
    }
    if others.is_empty() || code != Code::lone(own.text()) {
        return Ok(code);
    }
    let starter = exercise.starter();
    if starter.files.is_empty() {
        code.source_name = check_path(&own.path).is_ok().then(|| own.path.clone());
    } else {
        take_starters_places(&mut code, &mut others, &starter);
    }
    program::gather(&mut code, &mut others);
    Ok(code)
}

/// A student's version of one of the starter's files replaces it, wherever they kept it.
fn take_starters_places(code: &mut Code, others: &mut Vec<Loose>, starter: &Code) {
    code.source_name = starter.source_name.clone();
    code.include_dirs = starter.include_dirs.clone();
    for given in starter.files.keys() {
        let is_it = |file: &Loose| {
            platforms::without_copy_number(path::last_part(&file.path)) == path::last_part(given)
        };
        let same = others.iter().position(|file| file.path == *given);
        if let Some(index) = same.or_else(|| others.iter().rposition(is_it)) {
            code.files.insert(given.clone(), others.remove(index).text);
        }
    }
}

/// A reply may quote the link that the exercise came in, which is no answer.
fn code_in(text: &str, exercise: &Scenario) -> Result<Code> {
    let mut codes = Vec::new();
    let links = Link::all_in(text);
    if links.is_empty() {
        codes.push(Code::lone(text));
    }
    for link in links {
        let code = link?.scenario.map(|scenario| scenario.code());
        codes.extend(code.filter(|code| !codes.contains(code)));
    }
    codes.retain(|code| !code.source.trim().is_empty());
    if codes.len() > 1 {
        let starter = exercise.starter();
        codes.retain(|code| *code != starter);
    }
    match codes.len() {
        0 => Err(Diagnostic::new("the file holds no kernel")),
        1 => Ok(codes.remove(0)),
        links => bail!(None, "the file holds {links} links with different code"; "hand in one"),
    }
}
