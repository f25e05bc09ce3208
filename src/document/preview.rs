//! A few lines that tell a draft from the others in their list.

use super::store::Draft;
use crate::scenario::link::Link;
use std::collections::HashSet;

const LINES: usize = 3;
const CHARACTERS: usize = 120;

fn shown<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let cut = |line: &str| line.trim().chars().take(CHARACTERS).collect();
    lines.take(LINES).map(cut).collect()
}

/// Those that are not blank, and that the `other` text lacks.
fn own_lines(source: &str, other: &str) -> Vec<String> {
    let known: HashSet<&str> = other.lines().collect();
    shown(
        source
            .lines()
            .filter(|line| !line.trim().is_empty() && !known.contains(line)),
    )
}

impl Draft {
    /// Its files, one after another.
    fn source(&self) -> Option<String> {
        let scenario = Link::decode(&self.link).ok()?.scenario?;
        Some(Vec::from_iter(scenario.texts().map(|(_, text)| text)).join("\n"))
    }

    /// A lecture's captions, a lesson's edited lines, or else a kernel's first. Where another of `all`
    /// has the same name, it is the lines that differ.
    pub fn preview(&self, all: &[Draft]) -> Vec<String> {
        if let Ok(Link {
            lecture: Some(lecture),
            ..
        }) = Link::decode(&self.link)
        {
            return shown(lecture.moments.iter().map(|mark| mark.caption.as_str()));
        }
        let source = self.source().unwrap_or_default();
        if let Some((_, visit)) = self.lesson_page() {
            return own_lines(&source, visit.scenario().unwrap_or_default().source());
        }
        let is_namesake = |other: &&Draft| {
            other.id != self.id && other.title == self.title && other.of == self.of
        };
        if let Some(other) = all.iter().find(is_namesake).and_then(Draft::source) {
            let differing = own_lines(&source, &other);
            if !differing.is_empty() {
                return differing;
            }
        }
        own_lines(&source[source.find("__global__").unwrap_or(0)..], "")
    }
}
