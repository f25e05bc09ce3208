//! Device `printf`. Lanes print in order, lowest first.

use super::execute::Step;
use super::findings::Use;
use super::journal::MAX_PRINTED_BYTES;
use crate::ir::{Bank, Operand, Scalar, lanes_of};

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
        let values: Vec<_> = args
            .iter()
            .map(|&(ty, operand)| (ty, registers.bits(operand, ty.bank())))
            .collect();
        let formats = registers.bits(format, Bank::Long);
        for lane in lanes_of(self.mask) {
            let read = |address: u64| -> String {
                let mut bytes = Vec::new();
                while bytes.len() <= MAX_PRINTED_BYTES
                    && let Ok(byte @ 1..) = self.memory.load(
                        address.wrapping_add(bytes.len() as u64),
                        Scalar::U8,
                        self.thread(lane),
                    )
                {
                    bytes.push(byte as u8);
                }
                String::from_utf8_lossy(&bytes).into_owned()
            };
            let mut args = values.iter().map(|(ty, bits)| (*ty, bits[lane]));
            let text = render(&read(formats[lane]), &mut args, &read);
            self.journal.print(self.tick, &text);
        }
    }
}

/// One lane's argument: its type, and its register bits.
type FormatArgument = (Scalar, u64);

struct Conversion<'a> {
    flags: &'a str,
    pads_right: bool,
    width: usize,
    precision: Option<usize>,
    length: &'a str,
}

fn render(
    mut format: &str,
    args: &mut impl Iterator<Item = FormatArgument>,
    read: &impl Fn(u64) -> String,
) -> String {
    let mut text = String::new();
    while text.len() <= MAX_PRINTED_BYTES
        && let Some(next) = take_char(&mut format)
    {
        if next != '%' {
            text.push(next);
            continue;
        }
        let conversion = Conversion::read(&mut format, args);
        match take_char(&mut format) {
            Some(letter) if "diuoxXcspfFeEgGaA".contains(letter) => {
                text += &conversion.format(letter, args.next().unwrap_or((Scalar::I32, 0)), read);
            }
            Some('%') | None => text.push('%'),
            Some(other) => text += &format!("%{other}"),
        }
    }
    text
}

fn take_char(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

/// Takes as many characters of `set` as come next.
fn take_run<'a>(rest: &mut &'a str, set: &[u8]) -> &'a str {
    let (run, after) = rest.split_at(rest.bytes().take_while(|byte| set.contains(byte)).count());
    *rest = after;
    run
}

/// Takes digits, or a `*` and the argument that it stands for.
fn take_number(rest: &mut &str, args: &mut impl Iterator<Item = FormatArgument>) -> i64 {
    let Some(after) = rest.strip_prefix('*') else {
        return take_run(rest, b"0123456789").parse().unwrap_or(0);
    };
    *rest = after;
    args.next().map_or(0, |(_, bits)| i64::from(bits as i32))
}

impl<'a> Conversion<'a> {
    fn read(rest: &mut &'a str, args: &mut impl Iterator<Item = FormatArgument>) -> Self {
        let flags = take_run(rest, b"-+ #0");
        let width = take_number(rest, args);
        let mut precision = None;
        if let Some(after) = rest.strip_prefix('.') {
            *rest = after;
            precision = Some(take_number(rest, args));
        }
        let bounded = |count: i64| count.unsigned_abs().min(WIDEST as u64) as usize;
        Self {
            flags,
            pads_right: width < 0 || flags.contains('-'),
            width: bounded(width),
            precision: precision.filter(|&digits| digits >= 0).map(bounded),
            length: take_run(rest, b"hlzjtL"),
        }
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn sign(&self, negative: bool) -> &'static str {
        if negative {
            "-"
        } else if self.has('+') {
            "+"
        } else if self.has(' ') {
            " "
        } else {
            ""
        }
    }

    fn format(
        &self,
        letter: char,
        (ty, bits): FormatArgument,
        read: &impl Fn(u64) -> String,
    ) -> String {
        let signed;
        let (prefix, body, pads_with_zeros) = match letter {
            'c' => ("", char::from(bits as u8).to_string(), false),
            's' => (
                "",
                read(bits)
                    .chars()
                    .take(self.precision.unwrap_or(usize::MAX))
                    .collect(),
                false,
            ),
            'p' if bits == 0 => ("", "(nil)".into(), false),
            'p' => ("0x", format!("{bits:x}"), false),
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
                let (prefix, digits) = self.integer(letter, bits);
                (prefix, digits, self.precision.is_none())
            }
            _ => {
                // As on a GPU, an integer given to `%f` prints as nonsense, not as its value.
                let value = if ty.is_float() {
                    ty.number(bits)
                } else {
                    f64::from_bits(bits)
                };
                let digits = self.float(letter.to_ascii_lowercase(), value.abs());
                let radix = if "aA".contains(letter) && value.is_finite() {
                    "0x"
                } else {
                    ""
                };
                signed = format!(
                    "{}{radix}",
                    self.sign(value.is_sign_negative() && !value.is_nan())
                );
                (signed.as_str(), digits, value.is_finite())
            }
        };
        let padding = self.width.saturating_sub(prefix.len() + body.len());
        let (before, zeros, after) = match (self.pads_right, self.has('0') && pads_with_zeros) {
            (true, _) => (0, 0, padding),
            (false, true) => (0, padding, 0),
            (false, false) => (padding, 0, 0),
        };
        let text = format!("{0:before$}{prefix}{0:0<zeros$}{body}{0:after$}", "");
        if letter.is_ascii_uppercase() {
            text.to_ascii_uppercase()
        } else {
            text
        }
    }

    fn integer(&self, letter: char, bits: u64) -> (&'static str, String) {
        let unused = match self.length {
            "hh" => 56,
            "h" => 48,
            "" => 32,
            _ => 0,
        };
        let signed = (bits << unused) as i64 >> unused;
        let unsigned = bits << unused >> unused;
        let marked = |mark| {
            if self.has('#') && unsigned != 0 {
                mark
            } else {
                ""
            }
        };
        let (prefix, digits) = match letter {
            'd' | 'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            'u' => ("", unsigned.to_string()),
            'o' => ("", format!("{}{unsigned:o}", marked("0"))),
            _ => (marked("0x"), format!("{unsigned:x}")),
        };
        match self.precision {
            Some(0) if unsigned == 0 => (
                prefix,
                if letter == 'o' && self.has('#') {
                    digits
                } else {
                    String::new()
                },
            ),
            least => (prefix, format!("{digits:0>0$}", least.unwrap_or(0))),
        }
    }

    /// What follows the `0x` of `%a`.
    fn hex_float(&self, value: f64) -> String {
        let biased = (value.to_bits() >> 52) as i32;
        let fraction = value.to_bits() & ((1 << 52) - 1);
        let exponent = if value == 0.0 {
            0
        } else {
            biased.max(1) - 1023
        };
        let digits = self
            .precision
            .unwrap_or(13 - fraction.trailing_zeros().min(52) as usize / 4);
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
            'e' => {
                let (mantissa, exponent) = scientific(digits);
                (mantissa, Some(exponent))
            }
            _ => match scientific(digits.max(1) - 1) {
                (mantissa, exponent) if exponent < -4 || exponent >= digits.max(1) as i32 => {
                    (mantissa, Some(exponent))
                }
                (_, exponent) => (
                    format!("{value:.*}", (digits.max(1) as i32 - 1 - exponent) as usize),
                    None,
                ),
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
