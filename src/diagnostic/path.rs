//! The relative paths that name a program's files. Nothing here looks at a disk.

/// With `/` between its parts, without `.`, and with `..` only at its start.
pub fn normal(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || matches!(path.as_bytes(), [drive, b':', ..] if drive.is_ascii_alphabetic())
}

pub fn joined(folder: &str, path: &str) -> String {
    normal(&format!("{folder}/{path}"))
}

/// Empty for a path of one part.
pub fn folder(path: &str) -> &str {
    path.rsplit_once(['/', '\\']).map_or("", |parts| parts.0)
}

pub fn last_part(path: &str) -> &str {
    path.rsplit_once(['/', '\\']).map_or(path, |parts| parts.1)
}

/// `endings` have a space between each and the next, and match in either case.
pub fn has_ending(path: &str, endings: &str) -> bool {
    last_part(path).rsplit_once('.').is_some_and(|(_, own)| {
        endings
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(own))
    })
}

/// Whether it, or a folder above it, is one that a system keeps for itself.
pub fn is_hidden(path: &str) -> bool {
    let mut parts = path.split('/');
    parts.any(|part| part.starts_with('.') || part == "__MACOSX")
}

/// The folders that all of them are in, with a `/` after each.
pub fn shared_folders<'a>(paths: impl IntoIterator<Item = &'a String>) -> String {
    let mut paths = paths.into_iter();
    let to_last_slash = |start: &'a str| &start[..start.rfind('/').map_or(0, |at| at + 1)];
    let mut shared = paths.next().map_or("", |first| to_last_slash(first));
    for path in paths {
        while !path.starts_with(shared) {
            shared = to_last_slash(&shared[..shared.len() - 1]);
        }
    }
    shared.into()
}

/// Takes the [`shared_folders`] out of each, and gives them.
pub fn drop_shared_folders<'a>(paths: impl IntoIterator<Item = &'a mut String>) -> String {
    let paths = Vec::from_iter(paths);
    let shared = shared_folders(paths.iter().map(|path| &**path));
    for path in paths {
        path.drain(..shared.len());
    }
    shared
}

/// The way to `path` from `folder`. Both are [`normal`], and start from one place above both.
pub fn seen_from(folder: &str, path: &str) -> String {
    let from: Vec<&str> = folder.split_terminator('/').collect();
    let to: Vec<&str> = path.split_terminator('/').collect();
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let mut parts = vec![".."; from.len() - shared];
    parts.extend(&to[shared..]);
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::{is_absolute, joined, normal, seen_from};

    #[test]
    fn a_file_has_one_normal_path() {
        assert_eq!(normal(r".\lib\\detail\..\a.h"), "lib/a.h");
        assert_eq!(joined("lib", "../../../common/a.h"), "../../common/a.h");
        assert_eq!(joined("", "a.h"), "a.h");
        assert!(is_absolute("/a.h") && is_absolute(r"C:\a.h") && !is_absolute("../a.h"));
    }

    #[test]
    fn paths_are_seen_from_a_folder() {
        assert_eq!(seen_from("lab/src", "lab/include/a.h"), "../include/a.h");
        assert_eq!(seen_from("", "lab/a.h"), "lab/a.h");
        assert_eq!(seen_from("lab", "lab"), "");
    }
}
