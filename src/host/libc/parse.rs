//! Numbers from text: `strtol`, `strtod` and their like. `scanf` reads by the same rules.

use super::cursor::is_space;
use super::errno::Errno;
use crate::host::Outcome;
use crate::host::call::{Call, Primitive};
use crate::ir::Scalar;

/// Longer than any number that `printf` makes of a `double`.
pub const LONGEST_NUMBER: usize = 2048;

#[derive(Default)]
pub struct Parsed {
    pub bits: u64,
    /// How many bytes it took. None, if the text starts with no number.
    pub length: usize,
    pub is_out_of_range: bool,
}

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "strtol" | "strtoll" => |call| convert_integer(call, Scalar::I64),
        "strtoul" | "strtoull" => |call| convert_integer(call, Scalar::U64),
        "strtof" => |call| convert(call, |text| float(text, Scalar::F32)),
        "strtod" => |call| convert(call, |text| float(text, Scalar::F64)),
        _ => return None,
    })
}

fn convert_integer(call: &mut Call, ty: Scalar) -> Outcome<u64> {
    let base = call.int(2);
    if !matches!(base, 0 | 2..=36) {
        return call.world.or_errno(Err(Errno::Invalid), 0);
    }
    convert(call, |text| integer(text, base as u32, ty.is_signed()))
}

/// Reads no further than it must, since a program may walk through a whole file so.
fn convert(call: &mut Call, parse: impl Fn(&[u8]) -> Parsed) -> Outcome<u64> {
    let start = call.bits(0);
    let end_at = call.bits(1);
    let world = &mut *call.world;
    let mut first = start;
    let mut text = Vec::new();
    while text.len() < LONGEST_NUMBER {
        let byte = world.number(first.wrapping_add(text.len() as u64), Scalar::U8)? as u8;
        if text.is_empty() && is_space(byte) {
            first += 1;
        } else if may_continue(&text, byte) {
            text.push(byte);
        } else {
            break;
        }
    }
    world.count_bytes(32 * (first - start + text.len() as u64));
    let parsed = parse(&text);
    if end_at != 0 {
        let end = match parsed.length {
            0 => start,
            length => first + length as u64,
        };
        world.set_number(end_at, Scalar::U64, end)?;
    }
    if parsed.is_out_of_range {
        world.set_errno(Errno::OutOfRange)?;
    }
    Ok(parsed.bits)
}

/// Whether a number of some form may go on with this byte.
pub fn may_continue(text: &[u8], byte: u8) -> bool {
    match byte {
        b'+' | b'-' => text.last().is_none_or(|last| b"eEpP".contains(last)),
        _ => byte.is_ascii_alphanumeric() || byte == b'.',
    }
}

/// Whether it is negative, and what follows the sign.
fn after_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn digits_of(text: &[u8], base: u32) -> impl Iterator<Item = u32> {
    text.iter()
        .map_while(move |&byte| char::from(byte).to_digit(base))
}

/// A base of 0 is told by the prefix, as in C's source.
pub fn integer(text: &[u8], base: u32, is_signed: bool) -> Parsed {
    let (is_negative, unsigned) = after_sign(text);
    let (base, digits) = match (base, unsigned) {
        (0 | 16, [b'0', b'x' | b'X', next, ..]) if next.is_ascii_hexdigit() => (16, &unsigned[2..]),
        (0, [b'0', ..]) => (8, unsigned),
        (0, _) => (10, unsigned),
        _ => (base, unsigned),
    };
    let mut size: i128 = 0;
    let mut count = 0;
    for digit in digits_of(digits, base) {
        size = (size * i128::from(base) + i128::from(digit)).min(1 << 65);
        count += 1;
    }
    if count == 0 {
        return Parsed::default();
    }
    let value = if is_negative { -size } else { size };
    let kept = if is_signed {
        value.clamp(i64::MIN.into(), i64::MAX.into())
    } else if size > u64::MAX.into() {
        u64::MAX.into()
    } else {
        value
    };
    Parsed {
        bits: kept as u64,
        length: text.len() - digits.len() + count,
        is_out_of_range: kept != value,
    }
}

/// `ty` is `F32` or `F64`. Each is rounded once.
pub fn float(text: &[u8], ty: Scalar) -> Parsed {
    let (is_negative, unsigned) = after_sign(text);
    let lowercase = unsigned.to_ascii_lowercase();
    let mut names = [
        ("infinity", f64::INFINITY),
        ("inf", f64::INFINITY),
        ("nan", f64::NAN),
    ]
    .iter();
    let named = names.find(|named| lowercase.starts_with(named.0.as_bytes()));
    let numeral = Numeral::hexadecimal(&lowercase).or_else(|| Numeral::read(&lowercase, 10, b'e'));
    let (size, length, is_out_of_range) = match (named, numeral) {
        (Some(&(name, value)), _) => (value, name.len(), false),
        (None, Some(numeral)) => {
            let size = numeral.value(ty);
            let least = match ty {
                Scalar::F32 => f32::MIN_POSITIVE.into(),
                _ => f64::MIN_POSITIVE,
            };
            let has_underflowed = size < least && numeral.digits.iter().any(|&digit| digit != 0);
            (size, numeral.length, size.is_infinite() || has_underflowed)
        }
        (None, None) => return Parsed::default(),
    };
    let bits = match ty {
        Scalar::F32 if size.is_nan() => f32::NAN.to_bits().into(),
        Scalar::F32 => (size as f32).to_bits().into(),
        _ => size.to_bits(),
    };
    Parsed {
        bits: bits | u64::from(is_negative) << (8 * ty.size() - 1),
        length: text.len() - unsigned.len() + length,
        is_out_of_range,
    }
}

/// Digits, perhaps with a point and an exponent.
struct Numeral {
    base: u32,
    digits: Vec<u32>,
    /// How many of the digits follow the point.
    places: i64,
    exponent: i64,
    length: usize,
}

impl Numeral {
    fn hexadecimal(text: &[u8]) -> Option<Self> {
        let mut numeral = Self::read(text.strip_prefix(b"0x")?, 16, b'p')?;
        numeral.length += 2;
        Some(numeral)
    }

    fn read(text: &[u8], base: u32, exponent_letter: u8) -> Option<Self> {
        let mut digits = Vec::from_iter(digits_of(text, base));
        let whole = digits.len();
        let mut length = whole;
        if text.get(whole) == Some(&b'.') {
            digits.extend(digits_of(&text[whole + 1..], base));
            length = digits.len() + 1;
        }
        let mut exponent = 0;
        if text.get(length) == Some(&exponent_letter) {
            let parsed = integer(&text[length + 1..], 10, true);
            if parsed.length > 0 {
                exponent = (parsed.bits as i64).clamp(-100_000, 100_000);
                length += 1 + parsed.length;
            }
        }
        (!digits.is_empty()).then(|| Self {
            base,
            places: (digits.len() - whole) as i64,
            digits,
            exponent,
            length,
        })
    }

    fn value(&self, ty: Scalar) -> f64 {
        if self.base == 16 {
            let mut mantissa = 0.0;
            for &digit in &self.digits {
                mantissa = mantissa * 16.0 + f64::from(digit);
            }
            let value = libm::scalbn(mantissa, (self.exponent - 4 * self.places) as i32);
            return if ty == Scalar::F32 {
                (value as f32).into()
            } else {
                value
            };
        }
        let mut text = String::from_iter(self.digits.iter().map(|&it| char::from(b'0' + it as u8)));
        text += &format!("e{}", self.exponent - self.places);
        match ty {
            Scalar::F32 => text.parse::<f32>().unwrap_or_default().into(),
            _ => text.parse().unwrap_or_default(),
        }
    }
}
