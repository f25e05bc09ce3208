//! The values of number, character and string literals.

use super::basic::Basic;
use super::lexer::{Token, is_among};
use crate::cuda::Result;
use crate::diagnostic::{ErrorKind, bail, fault};
use crate::ir::Scalar;

const EXAMPLES: &str = "numbers look like `42`, `42u`, `0x2a`, `4.2f` or `4.2e-3`, and a name cannot start with a digit";

/// A number's type, by C's rules, and its register bits.
pub fn number(token: &Token) -> Result<(Scalar, u64)> {
    let text = token.text.replace('\'', "").to_ascii_lowercase();
    let unreadable = |hint: &str| fault!(ErrorKind::Syntax => token.span, "`{}` is not a number", token.text; "{hint}");
    let (radix, body) = match text.get(..2) {
        Some("0x") => (16, &text[2..]),
        Some("0b") => (2, &text[2..]),
        _ => (10, &text[..]),
    };
    if body.contains(if radix == 16 { ['.', 'p'] } else { ['.', 'e'] }) {
        let ty = if body.ends_with('f') {
            Scalar::F32
        } else {
            Scalar::F64
        };
        let digits = body.strip_suffix(['f', 'l']).unwrap_or(body);
        let value = match (radix, ty) {
            (16, _) => hex_float(digits),
            (_, Scalar::F32) => digits.parse::<f32>().ok().map(f64::from),
            _ => digits.parse().ok(),
        };
        return Ok((ty, ty.bits_of(value.ok_or_else(|| unreadable(EXAMPLES))?)));
    }
    let digits = body.trim_end_matches(['u', 'l']);
    let suffix = &body[digits.len()..];
    let radix = if radix == 10 && digits.starts_with('0') {
        8
    } else {
        radix
    };
    if radix == 8 && digits.contains(['8', '9']) {
        return Err(unreadable("a leading `0` makes a number octal: remove it"));
    }
    if !suffix.is_empty() && !is_among(suffix, "u l ul lu ll ull llu")
        || !digits.chars().all(|c| c.is_digit(radix))
    {
        return Err(unreadable(EXAMPLES));
    }
    let Ok(value) = u64::from_str_radix(digits, radix) else {
        bail!(token.span, "`{}` does not fit in 64 bits", token.text; "for a huge value, use a `double`");
    };
    let (unsigned, long) = (suffix.contains('u'), suffix.contains('l'));
    let ty = match value {
        0..=0x7fff_ffff if !unsigned && !long => Scalar::I32,
        0..=0xffff_ffff if (unsigned || radix != 10) && !long => Scalar::U32,
        0..=0x7fff_ffff_ffff_ffff if !unsigned => Scalar::I64,
        _ => Scalar::U64,
    };
    Ok((ty, value))
}

/// Which of the types that a register of this kind holds a number has.
pub fn type_of(token: &Token, scalar: Scalar) -> Basic {
    let text = token.text.to_ascii_lowercase();
    match scalar {
        Scalar::I64 if !text.contains("ll") => Basic::Long,
        Scalar::U64 if !text.contains("ll") => Basic::ULong,
        Scalar::F64 if text.ends_with('l') => Basic::LongDouble,
        _ => Basic::of(scalar),
    }
}

fn hex_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    Some(libm::scalbn(
        mantissa as f64,
        i32::from(exponent.parse::<i16>().ok()?) - 4 * fraction.len() as i32,
    ))
}

/// The register bits of a `char`.
pub fn character(token: &Token) -> Result<u64> {
    match bytes(token)[..] {
        [byte] => Ok(Scalar::I8.normalize(byte.into())),
        _ => {
            bail!(
                ErrorKind::Syntax => token.span,
                "{} is not one character", token.text;
                "a string stands in double quotes"
            )
        }
    }
}

/// What stands between the quotes, with escapes resolved.
pub fn bytes(token: &Token) -> Vec<u8> {
    if let Some((tag, rest)) = token
        .text
        .strip_prefix('R')
        .and_then(|raw| raw.split_once('('))
    {
        return rest.as_bytes()[..rest.len() - tag.len() - 1].to_vec();
    }
    let inner = &token.text.as_bytes()[1..token.text.len() - 1];
    let mut rest = inner.iter().copied().peekable();
    let mut bytes = Vec::new();
    while let Some(byte) = rest.next() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        if let Some(letter) = rest.next_if(|next| b"uU".contains(next)) {
            let digits: Vec<u8> = rest
                .by_ref()
                .take(if letter == b'u' { 4 } else { 8 })
                .collect();
            let code = u32::from_str_radix(&String::from_utf8_lossy(&digits), 16).ok();
            let character = code
                .and_then(char::from_u32)
                .unwrap_or(char::REPLACEMENT_CHARACTER);
            bytes.extend(character.to_string().bytes());
            continue;
        }
        let (radix, most) = if rest.next_if_eq(&b'x').is_some() {
            (16, usize::MAX)
        } else {
            (8, 3)
        };
        let digits = std::iter::from_fn(|| rest.next_if(|&next| char::from(next).is_digit(radix)))
            .take(most);
        let values = digits.filter_map(|digit| char::from(digit).to_digit(radix));
        if let Some(value) =
            values.reduce(|value, digit| value.wrapping_mul(radix).wrapping_add(digit))
        {
            bytes.push(value as u8);
            continue;
        }
        rest.next_if_eq(&b'\r');
        bytes.extend(
            rest.next()
                .filter(|&escaped| escaped != b'\n')
                .map(|escaped| {
                    let index = b"abtnvfre".iter().position(|&letter| letter == escaped);
                    index.map_or(escaped, |index| b"\x07\x08\t\n\x0b\x0c\r\x1b"[index])
                }),
        );
    }
    bytes
}
