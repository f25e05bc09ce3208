//! Which of a class's files belong together.

use super::answers::{self, Own};
use super::{Class, HandedIn, platforms};
use crate::diagnostic::path;
use crate::document::program;
use crate::scenario::exercise::grade::Submission;
use crate::scenario::{Scenario, is_header};
use std::collections::{BTreeMap, BTreeSet};

impl Class {
    /// One for each student, or for each of their answers if it is not clear which counts.
    pub fn submissions(&self, exercise: &Scenario) -> Vec<Submission> {
        let mut loose = Vec::new();
        let mut packs: BTreeMap<&str, Vec<Own>> = BTreeMap::new();
        for file in &self.files {
            if file.pack.is_empty() {
                loose.push(Own::of(file, path::last_part(&file.path)));
            } else {
                let pack = packs.entry(&file.pack).or_default();
                pack.push(Own::of(file, &file.path));
            }
        }
        let is_alone = loose.is_empty() && packs.len() == 1;
        let mut students = by_student(loose);
        for (name, files) in packs {
            students.extend(of_pack(name, files, is_alone, exercise));
        }
        let of_student = |files: Vec<Own>| answers::submissions(files, exercise);
        students.into_iter().flat_map(of_student).collect()
    }

    /// For when all the files are known to be one student's.
    pub fn submissions_of_one(&self, exercise: &Scenario) -> Vec<Submission> {
        let own = |file: &'_ HandedIn| match file.pack.is_empty() {
            true => path::last_part(&file.path).to_string(),
            false => file.path.clone(),
        };
        let files = self.files.iter().map(|file| Own::of(file, &own(file)));
        answers::submissions(files.collect(), exercise)
    }
}

/// The students of one folder or zip. Its empty folders have no say in whether it is a class, since
/// a student may well have one.
fn of_pack<'a>(
    name: &str,
    all: Vec<Own<'a>>,
    is_alone: bool,
    exercise: &Scenario,
) -> Vec<Vec<Own<'a>>> {
    let has_files = all.iter().any(|own| !own.file.is_folder());
    let is_aside = |own: &Own| has_files && own.file.is_folder();
    let (empty, mut files): (Vec<Own>, Vec<Own>) = all.into_iter().partition(is_aside);
    let outer = path::drop_shared_folders(files.iter_mut().map(|own| &mut own.path));
    let mut folders = outer.split('/').chain([path::last_part(name)]);
    let is_named = folders.any(|folder| platforms::student_of(folder).is_some());
    let is_class = !is_named && is_class(&files, is_alone, exercise);
    let mut beside = Vec::new();
    for folder in empty {
        match folder.path.strip_prefix(&outer) {
            Some(inside) => files.push(Own::of(folder.file, inside)),
            None if is_alone => beside.push(vec![folder]),
            None => {}
        }
    }
    files.sort_by(|one, other| one.path.cmp(&other.path));
    let mut students = if is_class {
        files.retain(|file| !platforms::is_listing(&file.path));
        by_student(files)
    } else {
        vec![files]
    };
    students.extend(beside);
    students
}

/// Whether a folder or a zip holds the work of several. In doubt, an extra row is better than a
/// missing one, so one that was given alone is a class if two things in it might be submissions.
fn is_class(files: &[Own], is_alone: bool, exercise: &Scenario) -> bool {
    let answers = answers::among(files, exercise);
    let mut entries = BTreeSet::new();
    for (index, file) in files.iter().enumerate() {
        let (entry, inside) = file.path.split_once('/').unwrap_or((&file.path, ""));
        if platforms::student_of(entry).is_some() {
            return true;
        }
        let is_in_folder = file.path.contains('/') && !is_header(inside);
        if answers.binary_search(&index).is_ok() || is_alone && (is_in_folder || file.is_hollow()) {
            entries.insert(entry);
        }
    }
    entries.len() > 1
}

/// A folder is one student's, and so are the files that a platform has named alike. Any other file
/// stands alone, with the headers that it includes.
fn by_student(files: Vec<Own>) -> Vec<Vec<Own>> {
    let mut students: Vec<Vec<Own>> = Vec::new();
    let mut places: BTreeMap<String, usize> = BTreeMap::new();
    let mut singles = Vec::new();
    for mut file in files {
        let (entry, inside) = file.path.split_once('/').unwrap_or((&file.path, ""));
        let (student, own) = match platforms::student_of(entry) {
            Some(named) => named,
            None if !inside.is_empty() => (entry, ""),
            None => {
                singles.push(students.len());
                students.push(vec![file]);
                continue;
            }
        };
        let place = *places.entry(student.into()).or_insert(students.len());
        if place == students.len() {
            students.push(Vec::new());
        }
        file.path = path::joined(own, inside);
        students[place].push(file);
    }
    give_headers(&mut students, &singles);
    students.retain(|files| !files.is_empty());
    students
}

/// `ada_sum.cu` gets `ada_tools.h`, or else `tools.h`, for its `#include "tools.h"`.
fn give_headers(students: &mut [Vec<Own>], singles: &[usize]) {
    let mut headers = BTreeMap::new();
    for &index in singles {
        let own = &students[index][0];
        if is_header(&own.path) {
            headers.insert(own.file.name(), (index, own.file));
        }
    }
    let mut given = BTreeSet::new();
    for &index in singles {
        let files = &mut students[index];
        let name = files[0].file.name();
        let mut read = 0;
        while let Some(includer) = files.get(read) {
            read += 1;
            for wanted in program::included_by(&includer.file.text) {
                let ends = name.rmatch_indices(['_', '-', ' ', '.', '/', '\\']);
                let mut prefixes = ends.map(|(at, _)| &name[..=at]).chain([""]);
                let found = prefixes.find_map(|it| headers.get(&format!("{it}{wanted}")));
                if let Some(&(from, header)) = found
                    && !files.iter().any(|own| std::ptr::eq(own.file, header))
                {
                    files.push(Own::of(header, &wanted));
                    given.insert(from);
                }
            }
        }
    }
    for index in given {
        students[index].clear();
    }
}
