//! The digits of integers, floats and pointers, as glibc writes them.

use super::Field;
use super::conversion::Conversion;

pub(super) fn field(conversion: &Conversion, precision: Option<usize>, bits: u64) -> Field {
    let (mut prefix, mut digits, takes_zeros) = match conversion.letter {
        b'p' if bits == 0 => return Field::plain("(nil)".into()),
        b'p' => ("0x".into(), format!("{bits:x}"), true),
        _ if conversion.is_of_integer() => {
            let (prefix, digits) = integer(conversion, precision, bits);
            (prefix.into(), digits, precision.is_none())
        }
        letter => {
            let value = f64::from_bits(bits);
            let mut prefix = String::from(sign(conversion, value.is_sign_negative()));
            let keeps_point = conversion.has(b'#');
            let digits = match letter.to_ascii_lowercase() {
                _ if value.is_nan() => "nan".into(),
                _ if value.is_infinite() => "inf".into(),
                b'a' => {
                    prefix += "0x";
                    hexadecimal(value.abs(), precision, keeps_point)
                }
                form => decimal(form, value.abs(), precision.unwrap_or(6), keeps_point),
            };
            (prefix, digits, value.is_finite())
        }
    };
    if conversion.letter.is_ascii_uppercase() {
        prefix.make_ascii_uppercase();
        digits.make_ascii_uppercase();
    }
    Field {
        prefix,
        body: digits.into_bytes(),
        takes_zeros,
    }
}

fn sign(conversion: &Conversion, is_negative: bool) -> &'static str {
    if is_negative {
        "-"
    } else if conversion.has(b'+') {
        "+"
    } else if conversion.has(b' ') {
        " "
    } else {
        ""
    }
}

fn integer(conversion: &Conversion, least: Option<usize>, bits: u64) -> (&'static str, String) {
    let unused = 64 - conversion.integer_bits();
    let signed = (bits << unused) as i64 >> unused;
    let unsigned = bits << unused >> unused;
    let is_marked = conversion.has(b'#');
    let mark = |mark| if is_marked && unsigned != 0 { mark } else { "" };
    let (prefix, mut digits) = match conversion.letter {
        b'd' | b'i' => (
            sign(conversion, signed < 0),
            signed.unsigned_abs().to_string(),
        ),
        b'u' => ("", unsigned.to_string()),
        b'o' => ("", format!("{}{unsigned:o}", mark("0"))),
        b'b' => (mark("0b"), format!("{unsigned:b}")),
        _ => (mark("0x"), format!("{unsigned:x}")),
    };
    let keeps_zero = conversion.letter == b'o' && is_marked;
    match least {
        Some(0) if unsigned == 0 && !keeps_zero => digits.clear(),
        Some(least) => digits = format!("{digits:0>least$}"),
        None => {}
    }
    (prefix, digits)
}

/// What follows the `0x` of `%a`.
fn hexadecimal(value: f64, precision: Option<usize>, keeps_point: bool) -> String {
    let biased = (value.to_bits() >> 52) as i32;
    let fraction = value.to_bits() & ((1 << 52) - 1);
    let exponent = if value == 0.0 {
        0
    } else {
        biased.max(1) - 1023
    };
    let digits = precision.unwrap_or(13 - fraction.trailing_zeros().min(52) as usize / 4);
    let kept = digits.min(13);
    let mantissa = (u64::from(biased > 0) << 52 | fraction) as f64;
    let rounded = libm::rint(libm::scalbn(mantissa, 4 * kept as i32 - 52)) as u64;
    let text = format!("{rounded:00$x}", kept + 1);
    let point = if digits > 0 || keeps_point { "." } else { "" };
    format!("{}{point}{:0<digits$}p{exponent:+}", &text[..1], &text[1..])
}

/// `form` is `f`, `e` or `g`.
fn decimal(form: u8, value: f64, digits: usize, keeps_point: bool) -> String {
    let scientific = |digits: usize| {
        let text = format!("{value:.digits$e}");
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        (mantissa.to_string(), exponent.parse::<i32>().unwrap_or(0))
    };
    let (mut mantissa, exponent) = match form {
        b'f' => (format!("{value:.digits$}"), None),
        b'e' => {
            let (mantissa, exponent) = scientific(digits);
            (mantissa, Some(exponent))
        }
        _ => match scientific(digits.max(1) - 1) {
            (mantissa, exponent) if exponent < -4 || exponent >= digits.max(1) as i32 => {
                (mantissa, Some(exponent))
            }
            (_, exponent) => {
                let decimals = (digits.max(1) as i32 - 1 - exponent) as usize;
                (format!("{value:.decimals$}"), None)
            }
        },
    };
    match (keeps_point, mantissa.contains('.')) {
        (true, false) => mantissa.push('.'),
        (false, true) if form == b'g' => {
            mantissa = mantissa.trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => {}
    }
    mantissa + &exponent.map_or(String::new(), |exponent| format!("e{exponent:+03}"))
}
