//! Device `printf`. Lanes print in order, lowest first.

use super::execute::Step;
use super::findings::Use;
use super::journal::MAX_PRINTED_BYTES;
use crate::ir::{Bank, Operand, Scalar, lanes_of};
use std::iter::Peekable;
use std::str::Chars;

/// Widths and precisions are cut to this, so that one conversion cannot exhaust memory.
const WIDEST: usize = 4096;

impl Step<'_> {
    pub fn print(&mut self, format: Operand, args: &[(Scalar, Operand)]) {
        for &(_, operand) in args {
            self.consume(operand, Use::Print);
        }
        if !self.journal.takes_text() {
            return;
        }
        let registers = &self.warp.registers;
        let values: Vec<_> =
            args.iter().map(|&(ty, operand)| (ty, registers.bits(operand, ty.bank()))).collect();
        let formats = registers.bits(format, Bank::Long);
        for lane in lanes_of(self.mask) {
            let read = |address: u64| -> String {
                let byte =
                    |at: u64| self.memory.load(address.wrapping_add(at), Scalar::U8, self.thread(lane)).ok();
                let bytes = (0..=MAX_PRINTED_BYTES as u64).map_while(byte).take_while(|&byte| byte != 0);
                String::from_utf8_lossy(&bytes.map(|byte| byte as u8).collect::<Vec<_>>()).into_owned()
            };
            let mut args = values.iter().map(|(ty, bits)| (*ty, bits[lane]));
            let text = render(&read(formats[lane]), &mut args, &read);
            self.journal.print(self.tick, &text);
        }
    }
}

type Args<'a> = &'a mut dyn Iterator<Item = (Scalar, u64)>;

#[derive(Default)]
struct Conversion {
    flags: String,
    width: usize,
    precision: Option<usize>,
    length: String,
}

fn render(format: &str, args: Args, read: &dyn Fn(u64) -> String) -> String {
    let mut text = String::new();
    let mut chars = format.chars().peekable();
    while let Some(next) = chars.next().filter(|_| text.len() <= MAX_PRINTED_BYTES) {
        if next != '%' {
            text.push(next);
            continue;
        }
        let conversion = Conversion::read(&mut chars, args);
        match chars.next() {
            Some(letter) if "diuoxXcspfFeEgGaA".contains(letter) => {
                text += &conversion.format(letter, args.next().unwrap_or((Scalar::I32, 0)), read);
            }
            Some('%') | None => text.push('%'),
            Some(other) => text.extend(['%', other]),
        }
    }
    text
}

impl Conversion {
    fn read(chars: &mut Peekable<Chars>, args: Args) -> Self {
        fn take(chars: &mut Peekable<Chars>, set: &str) -> String {
            std::iter::from_fn(|| chars.next_if(|next| set.contains(*next))).collect()
        }
        let mut number = |chars: &mut Peekable<Chars>| -> i64 {
            match chars.next_if_eq(&'*') {
                Some(_) => args.next().map_or(0, |(_, bits)| i64::from(bits as i32)),
                None => take(chars, "0123456789").parse().unwrap_or(0),
            }
        };
        let mut flags = take(chars, "-+ #0");
        let width = number(chars);
        if width < 0 {
            flags.push('-');
        }
        let precision = chars.next_if_eq(&'.').map(|_| number(chars)).filter(|&digits| digits >= 0);
        let bounded = |count: i64| count.unsigned_abs().min(WIDEST as u64) as usize;
        Self {
            flags,
            width: bounded(width),
            precision: precision.map(bounded),
            length: take(chars, "hlzjtL"),
        }
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn sign(&self, negative: bool) -> &'static str {
        [(negative, "-"), (self.has('+'), "+"), (self.has(' '), " ")]
            .iter()
            .find(|sign| sign.0)
            .map_or("", |sign| sign.1)
    }

    fn format(&self, letter: char, (ty, bits): (Scalar, u64), read: &dyn Fn(u64) -> String) -> String {
        let signed;
        let (prefix, body, pads_with_zeros) = match letter {
            'c' => ("", char::from(bits as u8).to_string(), false),
            's' => ("", read(bits).chars().take(self.precision.unwrap_or(usize::MAX)).collect(), false),
            'p' if bits == 0 => ("", "(nil)".into(), false),
            'p' => ("0x", format!("{bits:x}"), false),
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
                let (prefix, digits) = self.integer(letter, bits);
                (prefix, digits, self.precision.is_none())
            }
            _ => {
                // As on a GPU, an integer given to `%f` prints as nonsense, not as its value.
                let value = if ty.is_float() { ty.number(bits) } else { f64::from_bits(bits) };
                let digits = self.float(letter.to_ascii_lowercase(), value.abs());
                let radix = if "aA".contains(letter) && value.is_finite() { "0x" } else { "" };
                signed = format!("{}{radix}", self.sign(value.is_sign_negative() && !value.is_nan()));
                (signed.as_str(), digits, value.is_finite())
            }
        };
        let padding = self.width.saturating_sub(prefix.len() + body.len());
        let text = match (self.has('-'), self.has('0') && pads_with_zeros) {
            (true, _) => format!("{prefix}{body}{}", " ".repeat(padding)),
            (false, true) => format!("{prefix}{}{body}", "0".repeat(padding)),
            (false, false) => format!("{}{prefix}{body}", " ".repeat(padding)),
        };
        if letter.is_ascii_uppercase() { text.to_uppercase() } else { text }
    }

    fn integer(&self, letter: char, bits: u64) -> (&'static str, String) {
        let unused = match self.length.as_str() {
            "hh" => 56,
            "h" => 48,
            "" => 32,
            _ => 0,
        };
        let (signed, unsigned) = ((bits << unused) as i64 >> unused, bits << unused >> unused);
        let marked = |mark| if self.has('#') && unsigned != 0 { mark } else { "" };
        let (prefix, digits) = match letter {
            'd' | 'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            'u' => ("", unsigned.to_string()),
            'o' => ("", format!("{}{unsigned:o}", marked("0"))),
            _ => (marked("0x"), format!("{unsigned:x}")),
        };
        match self.precision {
            Some(0) if unsigned == 0 => {
                (prefix, if letter == 'o' && self.has('#') { digits } else { String::new() })
            }
            least => (prefix, format!("{digits:0>0$}", least.unwrap_or(0))),
        }
    }

    /// What follows the `0x` of `%a`.
    fn hex_float(&self, value: f64) -> String {
        let (biased, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
        let exponent = if value == 0.0 { 0 } else { biased.max(1) - 1023 };
        let digits = self.precision.unwrap_or(13 - fraction.trailing_zeros().min(52) as usize / 4);
        let kept = digits.min(13);
        let mantissa = (u64::from(biased > 0) << 52 | fraction) as f64;
        let rounded = libm::rint(libm::scalbn(mantissa, 4 * kept as i32 - 52)) as u64;
        let text = format!("{rounded:00$x}", kept + 1);
        let point = if digits > 0 || self.has('#') { "." } else { "" };
        format!("{}{point}{:0<digits$}p{exponent:+}", &text[..1], &text[1..])
    }

    fn float(&self, letter: char, value: f64) -> String {
        if !value.is_finite() {
            return if value.is_nan() { "nan" } else { "inf" }.into();
        }
        if letter == 'a' {
            return self.hex_float(value);
        }
        let scientific = |digits: usize| {
            let text = format!("{value:.digits$e}");
            let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
            (mantissa.to_string(), exponent.parse::<i32>().unwrap_or(0))
        };
        let digits = self.precision.unwrap_or(6);
        let (mut mantissa, exponent) = match letter {
            'f' => (format!("{value:.digits$}"), None),
            'e' => (scientific(digits).0, Some(scientific(digits).1)),
            _ => match scientific(digits.max(1) - 1) {
                (mantissa, exponent) if exponent < -4 || exponent >= digits.max(1) as i32 => {
                    (mantissa, Some(exponent))
                }
                (_, exponent) => {
                    (format!("{value:.*}", (digits.max(1) as i32 - 1 - exponent) as usize), None)
                }
            },
        };
        match (self.has('#'), mantissa.contains('.')) {
            (true, false) => mantissa.push('.'),
            (false, true) if letter == 'g' => {
                mantissa = mantissa.trim_end_matches('0').trim_end_matches('.').into()
            }
            _ => {}
        }
        mantissa + &exponent.map_or(String::new(), |exponent| format!("e{exponent:+03}"))
    }
}
