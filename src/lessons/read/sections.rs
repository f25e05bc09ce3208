//! The parts of `lesson.md`: the introduction and each page, with its title, settings and text.

use super::settings::SettingsReader;
use crate::diagnostic::{Diagnostic, Limit, Span};
use crate::lessons::entry::Entry;
use crate::lessons::files::MAIN;
use crate::lessons::mistake::{Checked, Place};
use std::ops::Range;

const FENCE: &str = "+++";
const MOST_PAGES: usize = 64;

pub struct Section {
    pub title: String,
    /// Of its title.
    pub place: Place,
    /// Its lines after the title's. Those of its settings are blank.
    pub markdown: String,
    /// The bytes between its fences.
    pub settings: Option<Range<usize>>,
}

impl Section {
    fn new(title: &str, place: Place) -> Self {
        Self {
            title: title.trim().into(),
            settings: None,
            place,
            markdown: String::new(),
        }
    }

    pub fn settings(&self, text: &str, reader: &mut SettingsReader) -> Checked<Entry> {
        let none = Entry::empty("the page", self.place.clone());
        match self.settings.clone() {
            Some(range) => Ok(none.with(reader.read(MAIN, text, range)?.content)),
            None => Ok(none),
        }
    }
}

/// The introduction comes first, and there is at least one page.
pub fn split(text: &str) -> Checked<Vec<Section>> {
    let start = Place::of_line(MAIN, text, 1);
    let mut sections = Vec::new();
    let mut section = Section::new("", start.clone());
    let mut open_settings: Option<Place> = None;
    let mut open_code: Option<&str> = None;
    for (index, line) in text.split('\n').enumerate() {
        let offset = line.as_ptr().addr() - text.as_ptr().addr();
        let place = Place {
            line: index as u32 + 1,
            span: Span::new(offset, offset + line.len()),
            ..start.clone()
        };
        let mut words = "";
        if let Some(opening) = open_settings.take_if(|_| line.trim() == FENCE) {
            section.settings = Some(opening.span.end as usize..offset);
        } else if open_settings.is_some() {
        } else if let Some(fence) = open_code {
            open_code.take_if(|_| line.trim_start().starts_with(fence));
            words = line;
        } else if line.trim() == FENCE {
            if section.settings.is_some() {
                let hint = "put all of a page's settings between one pair of `+++`";
                return Err(place.mistake("these are the second settings here", hint));
            }
            open_settings = Some(place);
        } else if let Some(title) = title_after("##", line) {
            if sections.len() == MOST_PAGES {
                let message = format!("there are more than the limit of {MOST_PAGES} pages");
                let error = Diagnostic::new(message).with_kind(Limit::Pages);
                return Err(place.blame(error.hint("make several lessons of it")));
            }
            sections.push(std::mem::replace(&mut section, Section::new(title, place)));
            continue;
        } else if section.title.is_empty() && !line.is_empty() {
            section.title = lesson_title(line, &place)?;
            section.place = place;
        } else {
            open_code = code_fence(line);
            words = line;
        }
        section.markdown += words;
        section.markdown.push('\n');
    }
    sections.push(section);
    if let Some(opening) = open_settings {
        let hint = "end them with a line of `+++`";
        return Err(opening.mistake("these settings do not end", hint));
    }
    if sections[0].title.is_empty() {
        lesson_title("", &start)?;
    }
    if let [only] = &sections[..] {
        let hint = "start each with a line such as `## The first page`";
        return Err(only.place.mistake("the lesson has no pages", hint));
    }
    Ok(sections)
}

fn title_after<'a>(marks: &str, line: &'a str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix(marks)?;
    rest.strip_prefix(char::is_whitespace)
}

fn lesson_title(line: &str, place: &Place) -> Checked<String> {
    match title_after("#", line) {
        Some(title) => Ok(title.trim().into()),
        None if line == "---" => Err(place.mistake(
            "settings cannot start with `---`",
            "write them in TOML, between two lines of `+++`",
        )),
        None => Err(place.mistake(
            "the lesson does not start with its title",
            "write a line such as `# Tiling`. Settings stand between two lines of `+++`",
        )),
    }
}

/// The marks that open a block of code, in which nothing is a title.
fn code_fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let rest = line.trim_start_matches(mark);
    let fence = &line[..line.len() - rest.len()];
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}
