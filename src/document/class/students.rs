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
        for (name, mut files) in packs {
            files.sort_by(|one, other| one.path.cmp(&other.path));
            let outer = drop_shared_folders(&mut files);
            let mut folders = outer.iter().map(String::as_str).chain([name]);
            let is_named = folders.any(|it| platforms::student_of(path::last_part(it)).is_some());
            if !is_named && is_class(&files, is_alone, exercise) {
                files.retain(|file| !platforms::is_listing(&file.path));
                students.extend(by_student(files));
            } else {
                students.push(files);
            }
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

/// Gives their names.
pub(super) fn drop_shared_folders(files: &mut [Own]) -> Vec<String> {
    let mut dropped = Vec::new();
    while let Some((top, _)) = files.first().and_then(|file| file.path.split_once('/')) {
        let prefix = format!("{top}/");
        if !files.iter().all(|file| file.path.starts_with(&prefix)) {
            break;
        }
        dropped.push(top.into());
        for file in &mut *files {
            file.path.drain(..prefix.len());
        }
    }
    dropped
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
        let is_in_folder = !inside.is_empty() && !is_header(inside);
        if answers.contains(&index) || is_alone && (is_in_folder || file.is_hollow()) {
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
    for file in files {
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
        let own = path::joined(own, inside);
        students[place].push(Own::of(file.file, &own));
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
