//! What is wrong in a lesson's files, and where.

use crate::diagnostic::{Diagnostic, Span, closest};
use crate::words::code_list;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// Its span is in the file's text, as [`super::files::tidy`] leaves that.
    pub error: Box<Diagnostic>,
}

pub type Checked<T> = Result<T, Mistake>;

impl From<Mistake> for Diagnostic {
    fn from(mistake: Mistake) -> Self {
        let place = format!("line {} of {}: ", mistake.line, mistake.file);
        Diagnostic {
            span: None,
            ..mistake.error.prefixed(&place)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<str>,
    pub line: u32,
    pub span: Span,
}

impl Place {
    /// All of a line of `text`, counted from 1.
    pub fn of_line(file: &str, text: &str, line: u32) -> Self {
        let mut lines = text.split('\n');
        let before = lines.by_ref().take(line as usize - 1);
        let start: usize = before.map(|line| line.len() + 1).sum();
        let start = start.min(text.len());
        Self {
            file: file.into(),
            line,
            span: Span::new(start, start + lines.next().map_or(0, str::len)),
        }
    }

    pub fn blame(&self, error: Diagnostic) -> Mistake {
        Mistake {
            file: self.file.to_string(),
            line: self.line,
            error: Box::new(Diagnostic {
                span: Some(self.span),
                ..error
            }),
        }
    }

    pub fn mistake(&self, message: impl Into<String>, hint: impl Into<String>) -> Mistake {
        self.blame(Diagnostic::new(message).hint(hint))
    }
}

/// That there is no such `thing`, with the likeliest of the `known` ones, or else all of them.
pub fn unknown<'a>(
    thing: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let known = Vec::from_iter(known);
    let hint = match closest(name, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("choose from {}", code_list(known, "and")),
    };
    let name = Span::new(0, name.len()).excerpt(name);
    Diagnostic::new(format!("there is no {thing} `{name}`")).hint(hint)
}
