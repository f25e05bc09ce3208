//! Cuts text into pieces. It never fails: what it cannot read is a [`Kind::Stray`] piece, which is
//! an error only if it reaches code that is compiled.

use crate::diagnostic::Span;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Character,
    Text,
    Punctuation,
    Comment,
    Space,
    Newline,
    Stray,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Rc<str>,
    /// For a token from a macro's body, the place where the macro was used.
    pub span: Span,
    pub starts_line: bool,
    pub after_space: bool,
    /// How many spaces and tabs its line starts with.
    pub indent: u32,
    /// The macro whose body it comes from.
    pub from_macro: Option<Rc<str>>,
    /// It named a macro while that macro was being expanded, so it is never expanded.
    pub inert: bool,
    /// The greatest alignment that `#pragma pack` allows a struct's members here.
    pub pack: Option<u8>,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    /// `texts` has a space between each and the next.
    pub fn is_any(&self, texts: &str) -> bool {
        is_among(&self.text, texts)
    }
}

/// Whether `word` is one of `words`, which have a space between each and the next.
pub fn is_among(word: &str, words: &str) -> bool {
    words
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|known| known == word.as_bytes())
}

const OPERATORS: &[&str] = &[
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::", "##",
];

/// It stands for bytes of a file that are not UTF-8.
pub const UNREAD: char = char::REPLACEMENT_CHARACTER;
pub const UNREAD_HINT: &str = "the file is in another encoding, such as Shift-JIS, GBK, Big5 or \
    Latin-1: save it as UTF-8";
const DASHES: [char; 2] = ['–', '−'];

/// Every piece of the text, spaces and comments too.
pub fn pieces(text: &str) -> impl Iterator<Item = (Kind, Span)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (kind, length) = next_piece(&text[at..])?;
        at += length;
        Some((kind, Span::new(at - length, at)))
    })
}

/// The pieces that matter to the preprocessor.
pub fn tokens(text: &str) -> Vec<Token> {
    tokens_from(text, 0)
}

/// Likewise, of a file whose first byte has the offset `start`.
pub fn tokens_from(text: &str, start: u32) -> Vec<Token> {
    tokens_of_lines(text, start, |_| true)
}

/// Only those of the lines that start with `#`.
pub fn directives_from(text: &str, start: u32) -> Vec<Token> {
    tokens_of_lines(text, start, |first| first == "#")
}

pub fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| !next.starts_line)
}

fn tokens_of_lines(text: &str, start: u32, is_wanted: fn(&str) -> bool) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut starts_line = true;
    let mut after_space = false;
    let mut after_splice = false;
    let mut keeps_line = true;
    let mut indent = 0;
    // Tokens that are spelt alike share their text.
    let mut texts: FxHashMap<&str, Rc<str>> = FxHashMap::default();
    for (kind, span) in pieces(text) {
        let written = span.text(text);
        match kind {
            Kind::Newline => {
                indent = 0;
                starts_line = true;
                after_space = true;
            }
            Kind::Space if written.starts_with('\\') => after_splice = true,
            Kind::Space | Kind::Comment => {
                indent += u32::from(starts_line && kind == Kind::Space);
                after_space = true;
            }
            _ => {
                if starts_line {
                    keeps_line = is_wanted(written);
                }
                let may_continue = after_splice && !after_space;
                if keeps_line
                    && !(may_continue && extend_last(&mut tokens, written, start + span.end))
                {
                    tokens.push(Token {
                        kind,
                        text: texts
                            .entry(written)
                            .or_insert_with(|| plain(kind, written))
                            .clone(),
                        span: Span {
                            start: start + span.start,
                            end: start + span.end,
                        },
                        starts_line,
                        after_space,
                        indent,
                        from_macro: None,
                        inert: false,
                        pack: None,
                    });
                }
                starts_line = false;
                after_space = false;
                after_splice = false;
            }
        }
    }
    tokens
}

/// A backslash may end a line in the middle of a token. False if `written` is a token of its own.
fn extend_last(tokens: &mut [Token], written: &str, end: u32) -> bool {
    const LONGEST: usize = 1024;
    let Some(last) = tokens.last_mut().filter(|last| last.text.len() < LONGEST) else {
        return false;
    };
    let joined = format!("{}{written}", last.text);
    match next_piece(&joined) {
        Some((kind @ (Kind::Word | Kind::Number | Kind::Punctuation), length))
            if length == joined.len() =>
        {
            last.kind = kind;
            last.text = plain(kind, &joined);
            last.span.end = end;
            true
        }
        _ => false,
    }
}

/// Slides and word processors curl quotes and lengthen dashes. This gives them back as they were typed.
fn plain(kind: Kind, text: &str) -> Rc<str> {
    let quote = match kind {
        _ if text.is_ascii() || text.starts_with(['"', '\'']) && text.ends_with(['"', '\'']) => {
            return text.into();
        }
        Kind::Punctuation => return text.replace(DASHES, "-").into(),
        Kind::Text if !text.starts_with('R') => '"',
        Kind::Character => '\'',
        _ => return text.into(),
    };
    let mut inner = text.chars();
    _ = (inner.next(), inner.next_back());
    format!("{quote}{}{quote}", inner.as_str()).into()
}

fn next_piece(rest: &str) -> Option<(Kind, usize)> {
    let first = rest.chars().next()?;
    let until = |ends: fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
    let second_is_digit = rest.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    Some(match first {
        '\n' => (Kind::Newline, 1),
        '\r' if !rest.starts_with("\r\n") => (Kind::Newline, 1),
        '\\' if splice_length(rest) > 0 => (Kind::Space, splice_length(rest)),
        _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') => {
            (Kind::Space, first.len_utf8())
        }
        '/' if rest.starts_with("//") => line_comment(rest),
        '/' if rest.starts_with("/*") => rest[2..]
            .find("*/")
            .map_or((Kind::Stray, rest.len()), |end| (Kind::Comment, end + 4)),
        '"' => quoted(rest, Kind::Text),
        '\'' => quoted(rest, Kind::Character),
        '“' | '”' | '„' => curled(rest, &['”', '“', '"'], Kind::Text),
        '‘' | '’' => curled(rest, &['’', '‘', '\''], Kind::Character),
        '–' | '−' => {
            let joined = rest[3..]
                .chars()
                .next()
                .filter(|&next| "=>-".contains(next) || next == first);
            (Kind::Punctuation, 3 + joined.map_or(0, char::len_utf8))
        }
        'R' if rest.starts_with("R\"") => raw_text(rest),
        '0'..='9' => (Kind::Number, number_length(rest)),
        '.' if second_is_digit => (Kind::Number, number_length(rest)),
        _ if first.is_alphabetic() || first == '_' => {
            (Kind::Word, until(|c| !c.is_alphanumeric() && c != '_'))
        }
        '(' | ')' | '[' | ']' | '{' | '}' | ';' | ',' | '?' | '~' => (Kind::Punctuation, 1),
        _ if "+-*/%&|^!<>=:.#".contains(first) => (
            Kind::Punctuation,
            OPERATORS
                .iter()
                .find(|op| rest.starts_with(**op))
                .map_or(1, |op| op.len()),
        ),
        _ => (Kind::Stray, first.len_utf8()),
    })
}

/// A backslash that ends its line joins the next one to it. Gives 0 for any other.
fn splice_length(rest: &str) -> usize {
    let after = rest[1..].trim_start_matches([' ', '\t', '\r']);
    if after.starts_with('\n') {
        rest.len() - after.len() + 1
    } else {
        0
    }
}

/// In Shift-JIS, GBK and Big5, a character's second byte may be that of a backslash. At the end of
/// a comment, it would hide the next line.
fn line_comment(rest: &str) -> (Kind, usize) {
    let length = line_length(rest);
    let line = rest[..length].lines().next().unwrap_or_default();
    let before_backslash = line.trim_end_matches('\r').strip_suffix('\\');
    let is_foreign = |it: &str| it.contains(UNREAD) && it.ends_with(|last: char| !last.is_ascii());
    if line.len() < length && before_backslash.is_some_and(is_foreign) {
        return (Kind::Stray, line.len());
    }
    (Kind::Comment, length)
}

fn line_length(rest: &str) -> usize {
    let ends = |&(at, _): &(usize, &str)| !rest[..at].trim_end_matches('\r').ends_with('\\');
    rest.match_indices('\n')
        .find(ends)
        .map_or(rest.len(), |(at, _)| at)
}

fn quoted(rest: &str, kind: Kind) -> (Kind, usize) {
    let bytes = rest.as_bytes();
    let mut at = 1;
    while at < bytes.len() && bytes[at] != b'\n' {
        match bytes[at] {
            b'\\' => at += splice_length(&rest[at..]).max(2),
            byte if byte == bytes[0] => return (kind, at + 1),
            _ => at += 1,
        }
    }
    (Kind::Stray, at.min(bytes.len()))
}

fn curled(rest: &str, closers: &[char], kind: Kind) -> (Kind, usize) {
    let mut characters = rest.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\n' => return (Kind::Stray, at),
            '\\' => _ = characters.next(),
            _ if closers.contains(&character) => return (kind, at + character.len_utf8()),
            _ => {}
        }
    }
    (Kind::Stray, rest.len())
}

/// `R"tag(…)tag"`, in which quotes and brackets mean nothing.
fn raw_text(rest: &str) -> (Kind, usize) {
    let Some(open) = rest.bytes().take(19).position(|byte| byte == b'(') else {
        return (Kind::Word, 1);
    };
    let close = format!("){}\"", &rest[2..open]);
    rest[open..]
        .find(&close)
        .map_or((Kind::Stray, rest.len()), |at| {
            (Kind::Text, open + at + close.len())
        })
}

fn number_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let continues = |at: usize| match bytes[at] {
        b'+' | b'-' => b"eEpP".contains(&bytes[at - 1]),
        b'\'' => bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    (1..bytes.len())
        .find(|&at| !continues(at))
        .unwrap_or(bytes.len())
}
