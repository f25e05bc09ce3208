//! Links as they come through mail: among other words, wrapped, quoted, or in HTML.

use super::Link;
use crate::diagnostic::Result;
use crate::scenario::decode_text;
use crate::words::pattern;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// Each may be read to the end of the text.
const MOST_LINKS: usize = 8;
/// Mail wraps a long word at about these widths.
const WRAPPED: std::ops::RangeInclusive<usize> = 60..=80;

/// A break that is marked as soft, in HTML or as quoted-printable.
static SOFT_BREAK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)=\r?\n|<wbr ?/?>|&shy;|\u{ad}|\u{200b}"));
static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?[a-zA-Z][^<>]*>|&#?\w+;"));
/// `#v1.`, as a group, or `#lesson/`. A line may end anywhere in them.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let gap = r"(?:\r?\n[> ]*)?";
    let packed = ["v", "1", r"\."].join(gap);
    let plain = ["l", "e", "s", "s", "o", "n", "/"].join(gap);
    pattern(&format!("(?:#|%23){gap}(?:({packed})|{plain})"))
});

/// A part of a saved mail, from its heading for base64 on. The group is its body.
static BASE64_PART: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i:transfer-encoding: base64)\r?\n(?:[^\r\n]+\r?\n)*\r?\n([\w+/=\r\n]+)")
});

struct Start {
    is_packed: bool,
    /// Of `#v1.` or `#lesson/`.
    end: usize,
}

/// A link in a source's comment or string is part of that source.
fn starts(text: &str) -> Vec<Start> {
    let is_source = text.contains("__global__") || text.contains("main(");
    let mut starts = Vec::new();
    for found in START.captures_iter(text).take(MOST_LINKS) {
        let Some(tag) = found.get(0) else { continue };
        if !is_source || !is_in_comment_or_string(&text[..tag.start()]) {
            starts.push(Start {
                is_packed: found.get(1).is_some(),
                end: tag.end(),
            });
        }
    }
    starts
}

/// A quick test that spares most sources the search.
fn may_have_link(text: &str) -> bool {
    let may_begin = |rest: &str| rest.starts_with(['v', 'l', '=', '<', '\r', '\n']);
    text.contains("%23") || text.split('#').skip(1).any(may_begin)
}

/// Without soft breaks, and with a mail's parts unpacked. Nothing if it cannot hold a link.
fn as_it_was_written(text: &str) -> Option<String> {
    let unpacked = |part: &Captures| {
        let bytes = STANDARD.decode(String::from_iter(part[1].split_whitespace()));
        bytes.map_or(part[0].into(), |bytes| {
            format!("\n{}\n", decode_text(&bytes))
        })
    };
    let text = match text.contains(": base64") {
        true => BASE64_PART.replace_all(text, unpacked),
        false => text.into(),
    };
    may_have_link(&text).then(|| SOFT_BREAK.replace_all(&text, "").into())
}

pub fn has_link(text: &str) -> bool {
    as_it_was_written(text).is_some_and(|text| !starts(&text).is_empty())
}

pub fn links_in(text: &str) -> Vec<Result<Link>> {
    let Some(text) = as_it_was_written(text) else {
        return Vec::new();
    };
    let mut links = Vec::new();
    for start in starts(&text) {
        let (before, rest) = text.split_at(start.end);
        links.push(match start.is_packed {
            true => packed_link(rest),
            false => plain_link(rest, last_line(before).len()),
        });
    }
    // In HTML a link stands twice, and the copy that is shown may be cut short.
    if links.iter().any(Result::is_ok) && text.contains("href") {
        links.retain(Result::is_ok);
    }
    links
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

/// `before` ends within a link. The `//` of its own address opens no comment.
fn is_in_comment_or_string(before: &str) -> bool {
    let line = last_line(before);
    let is_in_string = line.matches('"').count() % 2 == 1 && !line.contains("href");
    line.replace(":///", "").replace("://", "").contains("//")
        || before.rfind("/*") > before.rfind("*/")
        || is_in_string
}

/// Deflated data says where it ends, so all that follows can be taken for more of it.
fn packed_link(rest: &str) -> Result<Link> {
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let rest = MARKUP.replace_all(&rest, "");
    let is_of_link = |it: &char| it.is_ascii_alphanumeric() || matches!(it, '-' | '_');
    let mut packed = String::from_iter(rest.chars().filter(is_of_link));
    while packed.len() % 4 != 0 {
        packed.push('A');
    }
    super::decode_packed(&packed)
}

/// It goes on in the next line if it has filled its own, and that holds nothing else.
fn plain_link(rest: &str, mut column: usize) -> Result<Link> {
    let ends_word = |it: char| it.is_whitespace() || matches!(it, '"' | '<' | '>');
    let mut readings: Vec<String> = Vec::new();
    for (index, line) in rest.lines().enumerate() {
        let unquoted = match index {
            0 => line.trim_end(),
            _ => line.trim_start_matches(['>', ' ']).trim_end(),
        };
        let word = unquoted.split(ends_word).next().unwrap_or_default();
        if index > 0 && (word.is_empty() || word != unquoted && !word.contains(['=', '&'])) {
            break;
        }
        readings.push(readings.last().cloned().unwrap_or_default() + word);
        if word != unquoted || !WRAPPED.contains(&(column + line.trim_end().len())) {
            break;
        }
        column = 0;
    }
    let decoded = |reading: &String| {
        let clean = reading.replace("=3D", "=");
        let clean = clean.trim_end_matches(['.', ',', ';', '!', '?', ']', '\'']);
        Link::decode(&format!("#lesson/{clean}"))
    };
    // A short line that followed a full one may have been a greeting after all.
    let longest = readings.pop().unwrap_or_default();
    decoded(&longest).or_else(|error| readings.last().map_or(Err(error), decoded))
}
