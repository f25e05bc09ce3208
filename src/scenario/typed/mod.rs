//! Numbers as people type and paste them. An error's span is in the typed text.

mod commas;

pub use commas::check as check_commas;

use super::data;
use crate::diagnostic::{Diagnostic, ErrorKind, Limit, Result, Span, bail};
use crate::ir::Scalar;
use crate::machine::Dim3;
use serde_json::{Value, json};

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The items of a list, between commas, semicolons, spaces or lines, and inside any brackets.
pub fn items(text: &str) -> impl Iterator<Item = (&str, Span)> {
    items_from(text, 0)
}

fn items_from(text: &str, start: usize) -> impl Iterator<Item = (&str, Span)> {
    let separates = |c: char| c.is_whitespace() || ",;[]{}()\u{feff}，、；（）［］".contains(c);
    text[start..]
        .split(separates)
        .filter(|item| !item.is_empty())
        .map(|item| {
            let start = item.as_ptr().addr() - text.as_ptr().addr();
            (item, Span::new(start, start + item.len()))
        })
}

/// Those of a list of numbers, which may start with a heading: words on a line of their own, or
/// before `:` or `=`.
fn listed(text: &str) -> impl Iterator<Item = (&str, Span)> {
    let start = text.len() - text.trim_start().len();
    let end = text[start..].find(['\n', '\r', ':', '=']);
    let end = end.map_or(0, |end| start + end + 1);
    let is_word = |(item, _): (&str, Span)| {
        let first = item.trim_start_matches(QUOTES).chars().next();
        number(item).is_none() && first.is_none_or(|first| !first.is_numeric())
    };
    let has_heading = text[..end].contains(char::is_alphabetic)
        && items(&text[..end]).all(is_word)
        && items(&text[end..]).next().is_some();
    let first = if has_heading { end } else { 0 };
    items_from(text, first)
}

/// East Asian keyboards type ASCII's characters at full width.
fn narrow(letter: char) -> char {
    match letter {
        '−' | '–' => '-',
        '！'..='～' => char::from_u32(letter as u32 - 0xfee0).unwrap_or(letter),
        _ => letter,
    }
}

fn number(item: &str) -> Option<Value> {
    let plain = String::from_iter(item.trim_matches(QUOTES).chars().map(narrow));
    let plain = plain.to_ascii_lowercase();
    let plain = plain.strip_prefix('+').unwrap_or(&plain);
    match (plain, plain.strip_prefix("0x")) {
        ("true" | "false", _) => Some(json!(u8::from(plain == "true"))),
        ("nan" | "inf" | "-inf", _) => Some(json!(plain)),
        (_, Some(digits)) => u64::from_str_radix(digits, 16).ok().map(Value::from),
        _ => plain
            .parse::<i64>()
            .map(Value::from)
            .or_else(|_| plain.parse::<u64>().map(Value::from))
            .ok()
            .or_else(|| {
                plain
                    .trim_end_matches('f')
                    .parse::<f64>()
                    .ok()
                    .filter(|number| number.is_finite())
                    .map(Value::from)
            }),
    }
}

/// The item of `text` at `span`, if it is a number that fits in `ty`.
fn fitting_number(text: &str, span: Span, ty: Scalar) -> Result<Value> {
    let Some(value) = number(span.text(text)) else {
        let message = format!("`{}` is not a number", span.excerpt(text));
        return Err(Diagnostic::at(span, message).with_kind(ErrorKind::Syntax));
    };
    data::bits(&value, ty).map_err(|error| Diagnostic {
        span: Some(span),
        ..error
    })?;
    Ok(value)
}

fn at_item(error: Diagnostic, index: usize, span: Span) -> Diagnostic {
    Diagnostic {
        span: Some(span),
        ..error.prefixed(&format!("item {}: ", index + 1))
    }
}

/// A list of numbers that each fit in `ty`.
pub fn numbers(text: &str, ty: Scalar) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for (index, (_, span)) in listed(text).enumerate() {
        match fitting_number(text, span, ty) {
            Ok(value) => values.push(value),
            Err(error) if error.kind == ErrorKind::Syntax => {
                let hint = "put commas or spaces between the numbers";
                return Err(at_item(error, index, span).hint(hint));
            }
            Err(error) => return Err(at_item(error, index, span)),
        }
    }
    Ok(values)
}

pub fn one_number(text: &str, ty: Scalar) -> Result<Value> {
    let mut values = Vec::new();
    for (index, (_, span)) in items(text).enumerate() {
        match fitting_number(text, span, ty) {
            Ok(value) => values.push(value),
            Err(error) if index == 0 => return Err(error),
            Err(error) => return Err(at_item(error, index, span)),
        }
    }
    match <[Value; 1]>::try_from(values) {
        Ok([only]) => Ok(only),
        Err(_) => {
            bail!(
                Span::new(0, text.len()),
                "one number is needed here";
                "write it with a point for decimals, and no separators"
            )
        }
    }
}

/// A count, which may have its thousands marked as the page shows them.
pub fn whole_number(text: &str) -> Result<u64> {
    let number = one_number(&commas::without_thousands(text.trim()), Scalar::U64)?;
    data::bits(&number, Scalar::U64)
}

/// A kernel's argument on the command line: JSON, numbers as they are typed, or else a word.
#[cfg(feature = "cli")]
pub fn argument(text: &str) -> Result<Value> {
    if let Ok(value) = serde_json::from_str(text) {
        return Ok(value);
    }
    let mut values = match numbers(text, Scalar::F64) {
        Ok(values) => values,
        Err(error) => {
            let is_list = items(text)
                .filter(|(item, _)| number(item).is_some())
                .count()
                > 1;
            return match serde_json::from_str(&format!("[{text}]")) {
                Ok(list) => Ok(list),
                Err(_) if is_list && !text.contains('{') => Err(error),
                Err(_) => Ok(json!(text)),
            };
        }
    };
    check_commas(text)?;
    let is_list = values.len() != 1 || text.contains(['[', ',', '\n']);
    Ok(if is_list {
        values.into()
    } else {
        values.remove(0)
    })
}

/// `64`, `8, 4` or `8x4`.
pub fn dimensions(text: &str) -> Result<Dim3> {
    check_commas(text)?;
    let sides = numbers(&text.replace(['x', 'X', '×', '*'], " "), Scalar::U32).unwrap_or_default();
    Dim3::from_values(&sides).ok_or_else(|| {
        Diagnostic::new("one, two or three whole numbers are needed").hint("write `64`, or `8x8`")
    })
}

/// The opposite of [`dimensions`].
pub fn show_dimensions(size: Dim3) -> String {
    let used = size.0.iter().rposition(|&side| side != 1).unwrap_or(0);
    size.0[..=used]
        .iter()
        .map(u32::to_string)
        .collect::<Vec<_>>()
        .join(" × ")
}

/// The opposite of [`numbers`].
pub fn show_numbers(values: &[Value]) -> String {
    values
        .iter()
        .map(|value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), String::from)
        })
        .collect::<Vec<_>>()
        .join(", ")
}

/// One word of the letters A and B for each lane, in either case. A `-` is an empty queue.
pub fn queues(text: &str) -> Result<Vec<String>> {
    let mut queues = Vec::new();
    for (lane, (word, span)) in items(text).enumerate() {
        let word_start = span.start as usize + word.len() - word.trim_start_matches(QUOTES).len();
        let word = Some(word.trim_matches(QUOTES))
            .filter(|&word| word != "-")
            .unwrap_or_default();
        if let Some((at, wrong)) = word
            .char_indices()
            .find(|(_, letter)| !"ABab".contains(*letter))
        {
            let place = Span::new(word_start + at, word_start + at + wrong.len_utf8());
            bail!(
                place,
                "record {} of lane {lane} is `{wrong}`, which is neither A nor B", at + 1;
                "write one word for each lane, such as `AABA`, with commas, spaces or lines \
                 between them"
            );
        }
        if lane == crate::ir::LANES {
            bail!(
                Limit::Threads => span,
                "this is a 33rd queue, and a warp has 32 lanes";
                "a queue is one word, with no spaces in it"
            );
        }
        queues.push(word.to_ascii_uppercase());
    }
    if queues.iter().all(String::is_empty) {
        bail!(
            None,
            "there are no records";
            "write one word of A and B for each lane, such as `AABA, ABAA`"
        );
    }
    Ok(queues)
}

/// From 1 to `most` whole numbers, where `3..6` stands for 3, 4, 5, 6.
pub fn integers(text: &str, most: usize) -> Result<Vec<i64>> {
    let mut integers = Vec::new();
    for (index, (item, span)) in listed(text).enumerate() {
        let whole = |text: &str| {
            let bits =
                one_number(text, Scalar::I32).and_then(|value| data::bits(&value, Scalar::I32));
            bits.map(|bits| i64::from(bits as i32))
                .map_err(|error| at_item(error, index, span))
        };
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let first = whole(first)?;
        let last = whole(last)?;
        if integers.len() as u64 + first.abs_diff(last) >= most as u64 {
            bail!(
                Limit::Threads => span,
                "from here on, there are more than {} numbers", crate::words::grouped(most as u64);
                "that is all that one block has threads for"
            );
        }
        integers.extend(
            (0..=(last - first).abs()).map(|steps| first + steps * (last - first).signum()),
        );
    }
    if integers.is_empty() {
        bail!(
            None,
            "there are no numbers";
            "write some, such as `3 1 4`, or a range such as `1..32`"
        );
    }
    Ok(integers)
}
