//! The functions that formulas may call.

use super::spelt;
use crate::diagnostic::{Diagnostic, Limit, Result, Span, bail};
use crate::lessons::mistake::unknown;
use crate::scenario::WARP_SIZES;
use crate::words::{count, grouped};
use serde_json::{Number, Value};

const LONGEST_LIST: usize = 1 << 16;
/// Of a map that is drawn with the rows that it was typed in.
const LONGEST_SIDE: usize = 64;

type Function = fn(&[Value]) -> Result<Value>;

/// Each with the number of its arguments.
const FUNCTIONS: &[(&str, usize, Function)] = &[
    ("len", 1, len),
    ("min", 2, |given| Ok(ordered(given)?[0].clone())),
    ("max", 2, |given| Ok(ordered(given)?[1].clone())),
    ("round", 1, round),
    ("log2", 1, log2),
    ("next_power_of_two", 1, next_power_of_two),
    ("warp_for", 1, warp_for),
    ("range", 2, range),
    ("repeat", 2, repeat),
    ("pad", 3, pad),
    ("heads", 2, heads),
    ("interleave", 1, interleave),
    ("cells", 1, |given| Ok(cells(&given[0])?.into())),
    ("row_length", 1, row_length),
];

pub fn find(name: &str, arguments: usize) -> Result<Function> {
    let Some(&(_, wanted, function)) = FUNCTIONS.iter().find(|known| known.0 == name) else {
        let known = FUNCTIONS.iter().map(|known| known.0);
        return Err(unknown("function", name, known));
    };
    if arguments != wanted {
        bail!(
            None,
            "`{name}` is given {}", count(arguments as u64, "argument");
            "it takes {wanted}"
        );
    }
    Ok(function)
}

fn is_not(value: &Value, wanted: &str) -> Diagnostic {
    let text = value.to_string();
    let shown = Span::new(0, text.len()).excerpt(&text);
    Diagnostic::new(format!("`{shown}` is not {wanted}"))
        .hint("a `range` knob is a number, and `data` is a list or a text")
}

/// As in C, a truth is 1 or 0.
pub fn counted(value: &Value) -> Value {
    value
        .as_bool()
        .map_or(value.clone(), |it| u8::from(it).into())
}

pub fn number(value: &Value) -> Result<f64> {
    let number = counted(value).as_f64();
    number.ok_or_else(|| is_not(value, "a number"))
}

pub fn finite(number: f64) -> Option<Value> {
    Number::from_f64(number).map(Value::from)
}

fn whole(value: &Value) -> Result<i64> {
    value
        .as_i64()
        .ok_or_else(|| is_not(value, "a whole number"))
}

fn list(value: &Value) -> Result<&Vec<Value>> {
    value.as_array().ok_or_else(|| is_not(value, "a list"))
}

fn length(items: i64) -> Result<usize> {
    if !(0..=LONGEST_LIST as i64).contains(&items) {
        bail!(
            Limit::DataSize => None,
            "a list cannot have {items} items";
            "the limit is {}. Describe longer buffers with a generator",
            grouped(LONGEST_LIST as u64)
        );
    }
    Ok(items as usize)
}

fn len(given: &[Value]) -> Result<Value> {
    match &given[0] {
        Value::String(text) => Ok(text.len().into()),
        other => Ok(list(other)?.len().into()),
    }
}

fn ordered(given: &[Value]) -> Result<[&Value; 2]> {
    if number(&given[0])? <= number(&given[1])? {
        Ok([&given[0], &given[1]])
    } else {
        Ok([&given[1], &given[0]])
    }
}

fn round(given: &[Value]) -> Result<Value> {
    Ok((libm::round(number(&given[0])?) as i64).into())
}

fn log2(given: &[Value]) -> Result<Value> {
    finite(libm::log2(number(&given[0])?)).ok_or_else(|| is_not(&given[0], "above 0"))
}

fn next_power_of_two(given: &[Value]) -> Result<Value> {
    Ok((whole(&given[0])?.max(1) as u64).next_power_of_two().into())
}

fn warp_for(given: &[Value]) -> Result<Value> {
    let lanes = whole(&given[0])?;
    let mut sizes = WARP_SIZES.into_iter();
    let size = sizes.find(|&size| i64::from(size) >= lanes);
    Ok(size.into())
}

fn range(given: &[Value]) -> Result<Value> {
    let first = whole(&given[0])?;
    let last = whole(&given[1])?;
    length(last.saturating_sub(first).saturating_add(1))?;
    Ok((first..=last).collect())
}

/// An item to fill a list with. A text or a list could be long, and its copies would not be
/// counted.
fn filler(item: &Value) -> Result<Value> {
    number(item)?;
    Ok(item.clone())
}

fn repeat(given: &[Value]) -> Result<Value> {
    let items = list(&given[0])?.iter().cycle();
    items.take(length(whole(&given[1])?)?).map(filler).collect()
}

fn pad(given: &[Value]) -> Result<Value> {
    let mut items = list(&given[0])?.clone();
    items.resize(length(whole(&given[1])?)?, filler(&given[2])?);
    Ok(items.into())
}

fn heads(given: &[Value]) -> Result<Value> {
    let mut flags = pad(&[given[0].clone(), given[1].clone(), 0.into()])?;
    if let Some(first) = flags.get_mut(0) {
        *first = 1.into();
    }
    Ok(flags)
}

/// A queue that has ended gives zeros.
fn interleave(given: &[Value]) -> Result<Value> {
    let queues = Vec::from_iter(list(&given[0])?.iter().map(spelt));
    if queues.len() > crate::ir::LANES {
        return Err(is_not(&given[0], "a queue for each lane"));
    }
    let mut text = String::new();
    for row in 0..queues.iter().map(String::len).max().unwrap_or(0) {
        for queue in &queues {
            text.push(queue.as_bytes().get(row).copied().unwrap_or(0).into());
        }
    }
    Ok(text.into())
}

fn cells(map: &Value) -> Result<Vec<Value>> {
    let mut cells = Vec::new();
    for row in list(map)? {
        cells.extend_from_slice(list(row)?);
    }
    Ok(cells)
}

/// That of its rows, if they make a rectangle that can be drawn. Otherwise the side of a square.
fn row_length(given: &[Value]) -> Result<Value> {
    let cells = cells(&given[0])?.len().max(1);
    let rows = list(&given[0])?.len().max(1);
    let sides = [rows, cells / rows];
    if sides.iter().all(|side| (2..=LONGEST_SIDE).contains(side)) {
        Ok(sides[1].into())
    } else {
        Ok(((cells - 1).isqrt() + 1).into())
    }
}
