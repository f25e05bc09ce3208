//! The files of a program, in one space of offsets.

use super::{FileName, Limit, Lines, Result, SourceLine, Span, bail, path};
use std::sync::Arc;

/// The main file is one of them.
pub const MAX_FILES: usize = 64;
/// Of all files together.
pub const MAX_SOURCE_BYTES: usize = 2 << 20;
const MAX_PATH_BYTES: usize = 255;
const MAX_INCLUDE_DIRS: usize = 64;
/// What a main file is called that has no name of its own.
pub const USUAL_MAIN_NAME: &str = "kernel.cu";

#[derive(Debug, PartialEq)]
pub struct SourceFile {
    pub name: FileName,
    /// In its [`path::normal`] form.
    pub path: String,
    pub text: String,
    /// The offset of its first byte.
    pub start: u32,
    lines: Lines,
}

impl SourceFile {
    fn new(name: FileName, path: String, text: &str, start: u32) -> Arc<Self> {
        Arc::new(Self {
            name,
            path,
            text: text.into(),
            start,
            lines: Lines::new(text),
        })
    }

    pub fn line_of(&self, offset: u32) -> SourceLine {
        let number = self.lines.line_of(offset.saturating_sub(self.start));
        self.name.line(number)
    }

    /// Where a line starts, as an offset among all files, and its text.
    pub fn line(&self, number: u32) -> Option<(u32, &str)> {
        let start = self.lines.start_of(number)?;
        let text = self.text[start as usize..].lines().next();
        Some((self.start + start, text.unwrap_or_default()))
    }
}

/// The main file starts at offset 0, since links store its bytes. Each other file starts one past the
/// end of the last, so that a file's end is still its own. A clone is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Sources {
    files: Vec<Arc<SourceFile>>,
    include_dirs: Vec<String>,
}

impl Default for Sources {
    fn default() -> Self {
        Self::lone("")
    }
}

impl Sources {
    /// Its size is not checked.
    pub fn lone(text: &str) -> Self {
        Self::of_main(USUAL_MAIN_NAME, text)
    }

    fn of_main(name: &str, text: &str) -> Self {
        Self {
            files: vec![SourceFile::new(FileName::MAIN, path::normal(name), text, 0)],
            include_dirs: Vec::new(),
        }
    }

    /// A main file, and the folders in which an `#include` is sought.
    pub fn new(name: &str, text: &str, include_dirs: &[String]) -> Result<Self> {
        check_path(name)?;
        check_size(text.len())?;
        if include_dirs.len() > MAX_INCLUDE_DIRS {
            bail!(
                Limit::Files => None,
                "there are more include folders than the limit of {MAX_INCLUDE_DIRS}";
                "name only those that hold the kernel's headers"
            );
        }
        let mut sources = Self::of_main(name, text);
        for folder in include_dirs {
            check_folder(folder)?;
            sources.include_dirs.push(path::normal(folder));
        }
        Ok(sources)
    }

    pub fn add(&mut self, written: &str, text: &str) -> Result<Arc<SourceFile>> {
        check_path(written)?;
        let path = path::normal(written);
        if let Some(other) = self.at_path(&path).and_then(|file| file.name.path()) {
            bail!(None, "`{other}` and `{written}` are one file"; "give one of them another name");
        }
        if self.files.len() >= MAX_FILES {
            bail!(
                Limit::Files => None,
                "with `{written}`, the program has more than the limit of {MAX_FILES} files";
                "keep only the files that the kernel needs"
            );
        }
        let bytes: usize = self.files.iter().map(|file| file.text.len()).sum();
        check_size(bytes + text.len())?;
        let start = (bytes + self.files.len()) as u32;
        let file = SourceFile::new(FileName::new(written), path, text, start);
        self.files.push(file.clone());
        Ok(file)
    }

    /// The main file is the first.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    pub fn main(&self) -> &Arc<SourceFile> {
        &self.files[0]
    }

    pub fn include_dirs(&self) -> &[String] {
        &self.include_dirs
    }

    pub fn named(&self, name: FileName) -> Option<&Arc<SourceFile>> {
        self.files.iter().find(|file| file.name == name)
    }

    /// `path` is [`path::normal`]. The main file comes last, since it may have only the usual name.
    pub fn at_path(&self, path: &str) -> Option<&Arc<SourceFile>> {
        self.files.iter().rfind(|file| file.path == path)
    }

    /// An offset past the end belongs to the last file.
    pub fn file_of(&self, offset: u32) -> &SourceFile {
        &self.files[self.files.partition_point(|file| file.start <= offset) - 1]
    }

    pub fn line_of(&self, offset: u32) -> SourceLine {
        self.file_of(offset).line_of(offset)
    }

    /// Where a line starts, and its text.
    pub fn line(&self, line: SourceLine) -> Option<(u32, &str)> {
        self.named(line.file)?.line(line.number)
    }

    /// The file in which a span starts, and the span within that file's text. One that runs on into
    /// another file, as [`Span::to`] makes around an `#include`, is cut to its first line.
    pub fn locate(&self, span: Span) -> (&SourceFile, Span) {
        let file = self.file_of(span.start);
        let start = (span.start - file.start) as usize;
        let mut end = span.end.saturating_sub(file.start) as usize;
        if end > file.text.len() {
            let line = file.text.get(start..).and_then(|rest| rest.lines().next());
            end = start + line.map_or(0, str::len);
        }
        (file, Span::new(start, end))
    }

    /// Empty for a span that lies in no file.
    pub fn text(&self, span: Span) -> &str {
        let (file, within) = self.locate(span);
        within.text(&file.text)
    }

    /// The text on one line, cut short enough to quote in a sentence.
    pub fn excerpt(&self, span: Span) -> String {
        let (file, within) = self.locate(span);
        within.excerpt(&file.text)
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_SOURCE_BYTES {
        bail!(
            Limit::SourceSize => None,
            "the source is longer than the limit of {} MiB", MAX_SOURCE_BYTES >> 20;
            "keep only the kernel and the functions that it calls"
        );
    }
    Ok(())
}

fn check_folder(written: &str) -> Result<()> {
    if written.len() > MAX_PATH_BYTES {
        bail!(None, "a path is longer than the limit of {MAX_PATH_BYTES} bytes"; "give it a shorter name");
    }
    if written.contains(char::is_control) {
        bail!(None, "the path {written:?} has a control character"; "write `/` between its folders");
    }
    if path::is_absolute(written) {
        bail!(
            None,
            "`{written}` is not a relative path";
            "write it as `lib/util.h`"
        );
    }
    Ok(())
}

/// Whether a file may be called so.
pub fn check_path(written: &str) -> Result<()> {
    check_folder(written)?;
    if matches!(path::last_part(written).trim(), "" | "." | "..") {
        bail!(None, "{written:?} is not a file's name"; "write it as `util.h` or `lib/util.h`");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{MAX_FILES, MAX_SOURCE_BYTES, Sources};
    use crate::diagnostic::{ErrorKind, FileName, Limit, Span};

    fn with_header() -> Sources {
        let mut sources = Sources::lone("one\ntwo\nend");
        sources.add(r"lib\a.h", "three\nfour").unwrap();
        sources
    }

    #[test]
    fn each_file_counts_its_own_lines() {
        let sources = with_header();
        assert_eq!(sources.line_of(11), 3);
        assert_eq!(sources.line_of(12), FileName::new(r"lib\a.h").line(1));
        assert_eq!(sources.line(sources.line_of(20)), Some((18, "four")));
        assert_eq!(sources.text(Span::new(12, 17)), "three");
    }

    #[test]
    fn a_span_never_shows_two_files() {
        let sources = with_header();
        assert_eq!(sources.text(Span::new(4, 7).to(Span::new(12, 17))), "two");
        let nowhere = u32::MAX as usize;
        assert_eq!(sources.text(Span::new(nowhere, nowhere)), "");
    }

    #[test]
    fn bad_names_and_too_much_are_refused() {
        let mut sources = with_header();
        for name in ["", "lib/", "..", "/a.h", r"C:\a.h", "a\n.h", "./lib/a.h"] {
            assert!(sources.add(name, "").is_err(), "{name}");
        }
        let long = sources.add("b.h", &" ".repeat(MAX_SOURCE_BYTES));
        assert_eq!(long.unwrap_err().kind, ErrorKind::Limit(Limit::SourceSize));
        for number in 2..MAX_FILES {
            sources.add(&format!("{number}.h"), "").unwrap();
        }
        let last = sources.add("last.h", "");
        assert_eq!(last.unwrap_err().kind, ErrorKind::Limit(Limit::Files));
    }
}
