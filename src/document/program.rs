//! Making one program of loose files: which is the main one, and where each header belongs.

use super::source;
use crate::cuda::has_main;
use crate::cuda::preprocess::{HeaderName, included_names};
use crate::diagnostic::{USUAL_MAIN_NAME, path};
use crate::scenario::link::Link;
use crate::scenario::{Code, is_header, is_source};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A file that has no place in a program yet.
pub struct Loose {
    pub path: String,
    pub text: String,
}

/// Whether it is neither a source, nor a scenario or a link, and so is for a program to read.
pub fn is_data(name: &str, text: &str) -> bool {
    let is_code = is_source(name) || source::defines_kernel(text) || has_main(text);
    !is_code && !Link::is_in(text)
}

/// The names, without folders, of all that these texts include.
pub fn included_by<'a>(texts: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    let names = texts.into_iter().flat_map(|text| included_names(text));
    names.map(|it| path::last_part(&it.path).into()).collect()
}

pub fn has_folder(files: &[Loose]) -> bool {
    files.iter().any(|file| file.path.contains('/'))
}

/// The index of the likeliest main file. One that reaches a kernel comes before one with `main`,
/// since only its kernels can also be run alone.
pub fn main_among(files: &[Loose], has_scenario: impl Fn(&str) -> bool) -> Option<usize> {
    let includes = Vec::from_iter(files.iter().map(|file| included_by([&file.text])));
    let included = BTreeSet::from_iter(includes.iter().flatten().map(String::as_str));
    let mut reaches_kernel =
        Vec::from_iter(files.iter().map(|it| source::defines_kernel(&it.text)));
    let mut unvisited = Vec::from_iter((0..files.len()).filter(|&index| reaches_kernel[index]));
    while let Some(header) = unvisited.pop() {
        let name = path::last_part(&files[header].path);
        for (index, names) in includes.iter().enumerate() {
            if !reaches_kernel[index] && names.contains(name) {
                reaches_kernel[index] = true;
                unvisited.push(index);
            }
        }
    }
    let sources = (0..files.len()).filter(|&index| is_source(&files[index].path));
    sources.max_by_key(|&index| {
        let file = &files[index];
        (
            !included.contains(path::last_part(&file.path)),
            !is_header(&file.path) && has_scenario(&file.path),
            reaches_kernel[index],
            !is_header(&file.path),
            has_main(&file.text),
            Reverse((file.path.matches('/').count(), &file.path)),
        )
    })
}

/// Takes what the code includes, and then each further source with what that includes, for as
/// long as they fit the limits. Gives the number of sources that did not.
pub fn gather(code: &mut Code, loose: &mut Vec<Loose>) -> usize {
    add_included(code, all_files(code), loose);
    while let Some(index) = loose.iter().position(|file| is_source(&file.path)) {
        let file = loose.remove(index);
        let waiting = 1 + loose.iter().filter(|it| is_source(&it.path)).count();
        let mut more = code.clone();
        let is_free = !has_file(code, &file.path);
        more.files.insert(file.path.clone(), file.text.clone());
        add_included(&mut more, vec![file], loose);
        if !is_free || more.sources().is_err() {
            return waiting;
        }
        *code = more;
    }
    0
}

/// Adds the files that a program may open, as far as they fit the limits. A folder holds all sorts,
/// so of one only those count that the code names.
pub fn add_data(code: &mut Code, loose: Vec<Loose>, is_of_folder: bool) {
    for file in loose {
        let name = path::last_part(&file.path);
        let is_wanted = !is_of_folder || code.texts().any(|text| text.contains(name));
        if !is_wanted || !is_data(&file.path, &file.text) || has_file(code, &file.path) {
            continue;
        }
        code.files.insert(file.path.clone(), file.text);
        if code.sources().is_err() {
            code.files.remove(&file.path);
        }
    }
}

/// Gives a lone source those files of the `open` program that it includes. If it is named like that
/// program's main file, it takes that one's place among the folders.
pub fn keep_included(code: &mut Code, open: &Code) {
    let mut kept = code.clone();
    if path::last_part(main_path(open)) == main_path(code) {
        kept.source_name = open.source_name.clone();
        kept.include_dirs = open.include_dirs.clone();
    }
    let main = all_files(&kept);
    add_included(&mut kept, main, &mut all_files(open).split_off(1));
    if !kept.files.is_empty() && kept.sources().is_ok() {
        *code = kept;
    }
}

/// The first quoted `#include` that finds nothing, in the main file or in what that includes.
pub fn absent_header(code: &Code) -> Option<String> {
    let mut seen = BTreeSet::new();
    let mut unread = vec![(main_path(code), &code.source)];
    while let Some((includer, text)) = unread.pop() {
        for name in included_names(text) {
            let mut places = name.places(includer, &code.include_dirs).into_iter();
            match places.find(|place| has_file(code, place)) {
                Some(place) => {
                    let file = code.files.get_key_value(&place);
                    let file = file.filter(|_| seen.insert(place));
                    unread.extend(file.map(|(path, text)| (path.as_str(), text)));
                }
                None if name.is_quoted && !name.is_standard() => return Some(name.path),
                None => {}
            }
        }
    }
    None
}

/// The main one comes first.
fn all_files(code: &Code) -> Vec<Loose> {
    let main = (main_path(code).into(), code.source.clone());
    let all = std::iter::once(main).chain(code.files.clone());
    all.map(|(path, text)| Loose { path, text }).collect()
}

fn main_path(code: &Code) -> &str {
    code.source_name.as_deref().unwrap_or(USUAL_MAIN_NAME)
}

pub fn has_file(code: &Code, normal: &str) -> bool {
    let mut paths = code
        .files
        .keys()
        .map(String::as_str)
        .chain([main_path(code)]);
    paths.any(|known| path::normal(known) == normal)
}

/// Moves into the code each loose file that `includers` need, and then what those need.
fn add_included(code: &mut Code, mut includers: Vec<Loose>, loose: &mut Vec<Loose>) {
    while let Some(includer) = includers.pop() {
        for name in included_names(&includer.text) {
            if let Some(file) = take_header(code, &name, &includer.path, loose) {
                code.files.insert(file.path.clone(), file.text.clone());
                includers.push(file);
            }
        }
    }
}

/// The loose file that an `#include` means, unless the code has one. It gets the path, or the code the
/// include folder, with which the preprocessor will find it.
fn take_header(
    code: &mut Code,
    name: &HeaderName,
    includer: &str,
    loose: &mut Vec<Loose>,
) -> Option<Loose> {
    let last_part = path::last_part(&name.path);
    let namesake = loose
        .iter()
        .position(|it| path::last_part(&it.path) == last_part)?;
    for place in name.places(includer, &code.include_dirs) {
        if has_file(code, &place) {
            return None;
        }
        if let Some(index) = loose.iter().position(|file| file.path == place) {
            return Some(loose.remove(index));
        }
    }
    let ending = format!("/{}", path::normal(&name.path));
    for (index, file) in loose.iter().enumerate() {
        if let Some(folder) = format!("./{}", file.path).strip_suffix(&ending) {
            code.include_dirs
                .push(folder.trim_start_matches("./").into());
            return Some(loose.remove(index));
        }
    }
    // Files that are chosen one by one come without their folders.
    if path::is_absolute(&name.path) || loose[namesake].path != last_part {
        return None;
    }
    let mut file = loose.remove(namesake);
    file.path = if name.is_quoted {
        path::joined(path::folder(includer), &name.path)
    } else {
        code.include_dirs.push(".".into());
        path::normal(&name.path)
    };
    Some(file)
}
