//! A program's files, places in them, and errors that point at those.

mod line;
pub mod path;
mod sources;

pub use line::{FileName, SourceLine};
pub use sources::{MAX_FILES, MAX_SOURCE_BYTES, SourceFile, Sources, USUAL_MAIN_NAME, check_path};

use serde::{Deserialize, Serialize};
use std::fmt;

/// A range of bytes in a text, or among a program's [`Sources`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    /// The smallest span that covers both. It may reach into two files: see [`Sources::locate`].
    pub fn to(self, other: Span) -> Span {
        Span {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(self, source: &str) -> &str {
        source.get(self.range()).unwrap_or_default()
    }

    /// The text on one line, cut short enough to quote in a sentence.
    pub fn excerpt(self, source: &str) -> String {
        const LONGEST: usize = 44;
        let words: Vec<&str> = self.text(source).split_whitespace().take(LONGEST).collect();
        let text = words.join(" ");
        match text.char_indices().nth(LONGEST) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }
}

/// What sort of error a [`Diagnostic`] is. Logic reads this, and never the message's wording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ErrorKind {
    /// Wrong in a way that no other kind names: a mismatched type, a number out of its range.
    BadInput,
    /// The text cannot be read as C, as JSON or as a number.
    Syntax,
    /// The syntax error in which this one token had to come next.
    MissingToken(String),
    /// The source leaves a name to a header, or to the compiler's command line.
    MissingName {
        name: String,
        is_type: bool,
    },
    /// The condition of a `static_assert` is false.
    StaticAssert,
    /// It may be valid CUDA, but Warpscope does not implement it.
    Unsupported,
    Limit(Limit),
    /// A scenario or a link has no version, or one that this release cannot read.
    Version,
    DamagedLink,
    /// A file or a stream could not be read or written.
    Io,
}

/// What there is too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    SourceSize,
    /// Of a program, or of an archive.
    Files,
    /// Once macros are expanded.
    Tokens,
    /// Of brackets, macros, types or calls.
    Nesting,
    /// Once calls are inlined.
    Instructions,
    Structs,
    /// Of one parameter of a kernel.
    Fields,
    /// A thread's registers and unnamed values.
    Temporaries,
    LocalMemory,
    SharedMemory,
    DeviceMemory,
    HostMemory,
    /// What a program prints, or writes to its files.
    Output,
    /// In a warp, a block or a launch.
    Threads,
    /// Of a run, or of an analysis.
    Steps,
    LinkSize,
    /// Of a printout.
    Pages,
    /// Of a table for a spreadsheet.
    Rows,
    /// The characters of a link that is to be a QR code.
    QrCode,
    /// Of the files, input and arguments that a program reads.
    DataSize,
}

impl From<Limit> for ErrorKind {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// What is wrong, where, and what to try. Code in a message stands between backticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub kind: ErrorKind,
    /// Absent when the fault is not in the text: a launch that is too large, a damaged link.
    pub span: Option<Span>,
    pub message: String,
    pub hint: Option<String>,
}

pub type Result<T> = std::result::Result<T, Diagnostic>;

impl Diagnostic {
    /// Of the kind [`ErrorKind::BadInput`].
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::BadInput,
            span: None,
            message: message.into(),
            hint: None,
        }
    }

    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self {
            span: Some(span),
            ..Self::new(message)
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..self
        }
    }

    pub fn with_kind(self, kind: impl Into<ErrorKind>) -> Self {
        Self {
            kind: kind.into(),
            ..self
        }
    }

    /// Puts `context`, with its own punctuation, in front of the message.
    pub fn prefixed(self, context: &str) -> Self {
        Self {
            message: format!("{context}{}", self.message),
            ..self
        }
    }
}

impl From<Box<Diagnostic>> for Diagnostic {
    fn from(boxed: Box<Diagnostic>) -> Self {
        *boxed
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(hint) = &self.hint {
            write!(f, ": {hint}")?;
        }
        Ok(())
    }
}

/// A diagnostic, or a box of one: `fault!(ErrorKind::Syntax => span, "message {x}"; "hint")`.
///
/// The kind may be a [`Limit`]. Without one, it is [`ErrorKind::BadInput`]. The span may be `None`.
macro_rules! fault {
    ($kind:expr => $span:expr, $($message:expr),+ ; $($hint:expr),+) => {
        $crate::diagnostic::Diagnostic {
            kind: $kind.into(),
            span: $span.into(),
            message: format!($($message),+),
            hint: Some(format!($($hint),+)),
        }
        .into()
    };
    ($span:expr, $($rest:tt)+) => {
        $crate::diagnostic::fault!($crate::diagnostic::ErrorKind::BadInput => $span, $($rest)+)
    };
}

/// Returns early with a [`fault!`].
macro_rules! bail {
    ($($parts:tt)+) => {
        return Err($crate::diagnostic::fault!($($parts)+))
    };
}
pub(crate) use {bail, fault};

/// Turns byte offsets into line numbers, which count from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Lines {
    starts: Vec<u32>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self {
            starts: std::iter::once(0).chain(breaks).collect(),
        }
    }

    pub fn line_of(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    pub fn start_of(&self, line: u32) -> Option<u32> {
        self.starts.get((line as usize).checked_sub(1)?).copied()
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() >= 64 {
        return None;
    }
    let allowed = (name.len() / 3).min(3);
    let lowercase = name.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|other| *other != name && other.len().abs_diff(name.len()) <= allowed)
        .map(|other| {
            (
                strsim::osa_distance(&lowercase, &other.to_ascii_lowercase()),
                other,
            )
        })
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, other)| other)
}
