//! How learning platforms name the files and folders of a class's download.

use crate::words::pattern;
use regex_lite::Regex;
use std::sync::LazyLock;

/// In each, the first group tells the students apart, and the second is the file's own name.
const NAMES: [&str; 5] = [
    // Canvas: `lovelaceada_LATE_12345_678901_sum.cu`, and `…_12345_link.html`
    r"^(.+?_\d{3,})_(?:\d{4,}_(.+)|((?:link|text)\.html))$",
    // Moodle: `Ada Lovelace_123456_assignsubmission_file_sum.cu`
    r"^(.+?_\d+)_assignsubmission_[a-z]+_?(.*)$",
    // Blackboard: `Sums_ada_attempt_2026-01-31-12-00-00_sum.cu`
    r"^(.+_attempt_\d{4}(?:-\d\d){5})_?(.*)$",
    // Brightspace: `12345-67890 - Ada Lovelace - Jan 31, 2026 1159 PM - sum.cu`
    r"^(\d+-\d+ - .+? - .+?)(?: - (.+))?$",
    // Gradescope: `submission_123456`
    r"^(submission_\d+)$",
];

static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| NAMES.map(pattern));

/// Whose a file or a folder is, and what is left of its name.
pub fn student_of(name: &str) -> Option<(&str, &str)> {
    let found = PATTERNS.iter().find_map(|pattern| pattern.captures(name))?;
    let own = found.get(2).or(found.get(3));
    Some((found.get(1)?.as_str(), own.map_or("", |own| own.as_str())))
}

/// Whether it is a platform's list of the submissions, and none of them.
pub fn is_listing(name: &str) -> bool {
    ["index.html", "submission_metadata.yml", "grades.csv"].contains(&name)
}

/// Canvas calls a file that is handed in again `sum-1.cu`, and a browser `sum (1).cu`.
pub fn without_copy_number(name: &str) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:-\d+| ?\(\d+\))(\.\w+)$"));
    NUMBER.replace(name, "$1").into()
}
