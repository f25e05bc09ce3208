//! `lesson.md` in parts that can be changed one at a time, and written out again.

use super::sections;
use crate::lessons::files::{self, MAIN};
use crate::lessons::mistake::Checked;
use std::fmt::{self, Display, Formatter};

/// A title cannot be blank, but a field for one can.
const UNTITLED: &str = "Untitled";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub introduction: ScriptPart,
    pub pages: Vec<ScriptPart>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptPart {
    pub title: String,
    /// TOML as it was written, with any mistakes.
    pub settings: String,
    pub words: String,
    /// That of its title, from 1.
    pub line: u32,
}

impl Script {
    pub fn read(text: &str) -> Checked<Self> {
        let text = files::tidy(MAIN, text);
        let mut pages = Vec::new();
        for section in sections::split(&text)? {
            let settings = section.settings.map_or("", |range| &text[range]);
            pages.push(ScriptPart {
                title: section.title,
                settings: settings.trim_matches('\n').into(),
                words: section.markdown.trim_matches('\n').into(),
                line: section.place.line,
            });
        }
        let introduction = pages.remove(0);
        Ok(Self {
            introduction,
            pages,
        })
    }
}

impl ScriptPart {
    fn title_line(&self) -> String {
        match self.title.trim() {
            "" => UNTITLED.into(),
            title => title.replace(['\n', '\r'], " "),
        }
    }

    fn fenced_settings(&self) -> String {
        match self.settings.trim_matches('\n') {
            "" => String::new(),
            settings => format!("+++\n{settings}\n+++\n"),
        }
    }

    /// Words that would start a page or settings, or swallow the next page in a block of code
    /// that has not ended, get a backslash.
    fn safe_words(&self) -> String {
        let words = self.words.trim_start_matches('\n').trim_end();
        let trial = Script::read(&format!("# A\n## B\n+++\n+++\n{words}\n## C"));
        let is_safe = trial.is_ok_and(|it| it.pages.len() == 2 && it.pages[1].title == "C");
        let mut safe = String::new();
        for line in words.lines() {
            let starts = |mark: &&str| line.trim_start().starts_with(mark);
            if !is_safe && ["## ", "+++", "```", "~~~"].iter().any(starts) {
                safe += &format!("\\{}\n", line.trim_start());
            } else {
                safe += &format!("{line}\n");
            }
        }
        safe
    }
}

impl Display for Script {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let first = &self.introduction;
        if !first.settings.is_empty() {
            writeln!(f, "{}", first.fenced_settings())?;
        }
        write!(f, "# {}\n{}", first.title_line(), first.safe_words())?;
        for page in &self.pages {
            write!(f, "\n## {}\n", page.title_line())?;
            write!(f, "{}{}", page.fenced_settings(), page.safe_words())?;
        }
        Ok(())
    }
}
