//! Files that were chosen or dropped.

use super::{Document, Effect};
use crate::diagnostic::{Diagnostic, Lines, Result, bail};
use crate::scenario::Scenario;
use crate::scenario::link::Link;
use crate::words::count;

/// Each file's name, and its text.
pub type Files = Vec<(String, Result<String>)>;

/// A scenario and its kernel, under one name.
fn is_pair(files: &Files) -> bool {
    let stem = |name: &str| name.rsplit_once('.').map(|(stem, _)| stem.to_string());
    matches!(&files[..], [first, second] if stem(&first.0) == stem(&second.0))
}

impl Document {
    /// Dropped files are submissions on an instructor's copy of an exercise, and on any exercise if
    /// there are several.
    pub fn would_grade(&self, files: &Files) -> bool {
        self.draft.is_private() || self.draft.is_checked() && files.len() > 1 && !is_pair(files)
    }

    /// One file, a scenario with its kernel, or several lectures and scenarios, which are chained.
    pub(super) fn open_files(&mut self, files: &Files) -> Result<()> {
        if let [(name, Ok(text))] = &files[..]
            && Link::from_text(text).is_none()
        {
            if text.contains('\0') {
                bail!(None, "{name} is not text"; "open a kernel (`.cu`) or a scenario (`.json`)");
            }
            self.open_source(text);
            return Ok(());
        }
        let mut links = links_in(files)?;
        if links.len() == 1 {
            return self.open_from_inside(links.remove(0));
        }
        self.leave();
        let first = self.lecture.moments.len();
        for (mut link, (name, _)) in links.into_iter().zip(files) {
            self.lecture.current = None;
            let title = link
                .scenario
                .as_ref()
                .and_then(|scenario| scenario.title.clone());
            match link.lecture.take() {
                Some(more) => self.lecture.append(more),
                None => {
                    self.lecture
                        .add(link, title.unwrap_or_else(|| name.clone()), String::new())
                }
            }
        }
        self.claim_lecture();
        let added = count((self.lecture.moments.len() - first) as u64, "moment");
        self.effects
            .push(Effect::Say(format!("Added {added} to the lecture")));
        self.open_moment(first)
    }

    /// A file's kernel is an answer to the open exercise, or else opens by itself.
    fn open_source(&mut self, source: &str) {
        if self.draft.exercise.is_none() {
            return self.take_to_playground(source);
        }
        self.leave();
        self.begin_step(None);
        self.part_with_work();
        let mut draft = self.draft.clone();
        draft.source = Some(source.into());
        self.change(self.visit.clone(), draft);
    }

    /// The lecture's or the scenario's title, as part of a file's name.
    pub fn file_stem(&self) -> String {
        const MOST_WORDS: usize = 8;
        let title = if self.lecture.title.is_empty() {
            self.title()
        } else {
            &self.lecture.title
        };
        let words =
            title.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric());
        let words: Vec<&str> = words
            .filter(|word| !word.is_empty())
            .take(MOST_WORDS)
            .collect();
        if words.is_empty() {
            "warpscope".into()
        } else {
            words.join("-").to_lowercase()
        }
    }
}

fn links_in(files: &Files) -> Result<Vec<Link>> {
    let mut texts = Vec::new();
    for (name, text) in files {
        texts.push((name, text.clone().map_err(|error| placed(error, name, ""))?));
    }
    let of_scenario = |scenario| Link {
        scenario: Some(scenario),
        ..Link::default()
    };
    if is_pair(files)
        && let Some(index) = texts
            .iter()
            .position(|(_, text)| Link::from_text(text).is_none())
    {
        let (_, source) = texts.remove(index);
        let (name, text) = &texts[0];
        let (mut scenario, _) =
            Scenario::from_json(text).map_err(|error| placed(error, name, text))?;
        scenario.source = Some(source);
        return Ok(vec![of_scenario(scenario)]);
    }
    let mut links = Vec::new();
    for (name, text) in &texts {
        let link =
            Link::from_text(text).unwrap_or_else(|| Ok(of_scenario(Scenario::of_source(text))));
        links.push(link.map_err(|error| placed(error, name, text))?);
    }
    Ok(links)
}

fn placed(error: Diagnostic, name: &str, text: &str) -> Diagnostic {
    let line = error
        .span
        .map(|span| format!(", line {}", Lines::new(text).line_of(span.start)));
    let message = format!(
        "cannot open {name}{}: {}",
        line.unwrap_or_default(),
        error.message
    );
    Diagnostic {
        span: None,
        message,
        ..error
    }
}
