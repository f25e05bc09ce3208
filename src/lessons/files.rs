//! A lesson's files, however they were saved.

use crate::diagnostic::{Limit, MAX_FILES, Result, bail, check_path, path};
use crate::scenario::is_source;
use std::collections::BTreeMap;

/// Texts, by their paths within the lesson's folder.
pub type LessonFiles = BTreeMap<String, String>;

/// The file with the settings and the pages.
pub const MAIN: &str = "lesson.md";
/// Of all files together.
pub const MAX_BYTES: usize = 1 << 20;

/// Whether a file that lies in a lesson's folder may be a part of it.
pub fn is_wanted(name: &str) -> bool {
    !path::is_hidden(name) && (is_source(name) || path::has_ending(name, "md toml csv txt"))
}

pub fn is_main(name: &str) -> bool {
    path::last_part(name).eq_ignore_ascii_case(MAIN)
}

/// Takes the files of a folder or a zip, by their paths, and keeps those beside and under its
/// `lesson.md`.
pub fn gather(found: impl IntoIterator<Item = (String, String)>) -> Result<LessonFiles> {
    let found = Vec::from_iter(found.into_iter().filter(|(name, _)| is_wanted(name)));
    let mut mains = found.iter().filter(|(name, _)| is_main(name));
    let folder = match (mains.next(), mains.next()) {
        (Some((main, _)), None) => main[..main.len() - MAIN.len()].to_string(),
        (Some((one, _)), Some((other, _))) => bail!(
            None,
            "there is more than one lesson: `{one}` and `{other}`";
            "choose the folder of one"
        ),
        (None, _) => bail!(
            None,
            "there is no `{MAIN}`";
            "a lesson is a folder with that file and its `.cu` files"
        ),
    };
    let mut files = LessonFiles::new();
    for (name, text) in found {
        if let Some(inside) = name.strip_prefix(&folder) {
            files.insert(if is_main(inside) { MAIN } else { inside }.into(), text);
        }
    }
    check(&files)?;
    Ok(files)
}

pub fn check(files: &LessonFiles) -> Result<()> {
    check_size(files.len(), files.values().map(String::len).sum())?;
    for name in files.keys() {
        check_path(name)?;
        if path::normal(name) != *name || name.starts_with("../") {
            bail!(
                None,
                "`{name}` is not a path within the lesson's folder";
                "write it as `util.h` or `lib/util.h`"
            );
        }
    }
    Ok(())
}

fn check_size(files: usize, bytes: usize) -> Result<()> {
    if files > MAX_FILES {
        bail!(
            Limit::Files => None,
            "the lesson has more than the limit of {MAX_FILES} files";
            "give it a folder of its own"
        );
    }
    if bytes > MAX_BYTES {
        bail!(
            Limit::SourceSize => None,
            "the lesson's files are over the limit of {} MiB together", MAX_BYTES >> 20;
            "give it a folder of its own, and describe long buffers with a generator"
        );
    }
    Ok(())
}

/// Without what editors add unseen: a byte-order mark, carriage returns and, in the lesson's own
/// text and settings, spaces at the ends of lines.
pub fn tidy(name: &str, text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if !path::has_ending(name, "md toml") {
        return text;
    }
    Vec::from_iter(text.split('\n').map(str::trim_end)).join("\n")
}
