//! The value of the expression after `#if`, once its macros are expanded.

use crate::cuda::lexer::{Kind, Token};
use crate::cuda::{Error, MAX_NESTING, Result, literal};
use crate::diagnostic::{ErrorKind, Limit, Span, bail, fault};

/// The binary operators, from the loosest to the tightest.
const PRECEDENCE: [&str; 10] = [
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== !=",
    "< > <= >=",
    "<< >>",
    "+ -",
    "* / %",
];

/// All arithmetic here is in 64 bits, signed unless an operand is unsigned.
#[derive(Clone, Copy)]
struct Number {
    bits: u64,
    is_unsigned: bool,
}

impl Number {
    fn truth(holds: bool) -> Self {
        Self {
            bits: holds.into(),
            is_unsigned: false,
        }
    }

    fn read_as(self, is_unsigned: bool) -> i128 {
        if is_unsigned {
            self.bits.into()
        } else {
            (self.bits as i64).into()
        }
    }
}

pub fn holds(directive: Span, tokens: &[Token]) -> Result<bool> {
    let Some(last) = tokens.last() else {
        bail!(
            ErrorKind::Syntax => directive,
            "this directive has no condition";
            "write one, as in `#if SIZE > 32`"
        );
    };
    let mut reader = Reader {
        rest: tokens,
        end: last.span,
        depth: 0,
    };
    let value = reader.sequence(true)?;
    match reader.rest.first() {
        Some(extra) => Err(unreadable(extra)),
        None => Ok(value.bits != 0),
    }
}

fn unreadable(token: &Token) -> Error {
    fault!(
        ErrorKind::Syntax => token.span,
        "`#if` cannot work out `{}` here", token.text;
        "it knows only whole numbers, macros and `defined`, and compares with `==`"
    )
}

/// Where `is_used` is false, as after `0 &&`, only the type of a value counts.
struct Reader<'a> {
    rest: &'a [Token],
    end: Span,
    depth: u32,
}

impl<'a> Reader<'a> {
    fn take(&mut self, text: &str) -> bool {
        let is_next = self.rest.first().is_some_and(|next| next.is(text));
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn next(&mut self, wanted: &str) -> Result<&'a Token> {
        let Some(token) = self.rest.split_off_first() else {
            bail!(ErrorKind::Syntax => self.end, "this condition ends too early"; "add {wanted}");
        };
        Ok(token)
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        match self.next(&format!("a `{text}`"))? {
            token if token.is(text) => Ok(()),
            token => Err(unreadable(token)),
        }
    }

    fn nested(
        &mut self,
        read: fn(&mut Self, bool) -> Result<Number>,
        is_used: bool,
    ) -> Result<Number> {
        if self.depth >= MAX_NESTING {
            bail!(
                Limit::Nesting => self.rest.first().map_or(self.end, |next| next.span),
                "this condition is nested deeper than the limit of {MAX_NESTING}";
                "split it into several"
            );
        }
        self.depth += 1;
        let value = read(self, is_used);
        self.depth -= 1;
        value
    }

    fn sequence(&mut self, is_used: bool) -> Result<Number> {
        let mut value = self.choice(is_used)?;
        while self.take(",") {
            value = self.choice(is_used)?;
        }
        Ok(value)
    }

    fn choice(&mut self, is_used: bool) -> Result<Number> {
        let test = self.binary(0, is_used)?;
        if !self.take("?") {
            return Ok(test);
        }
        let holds = test.bits != 0;
        let yes = self.nested(Self::sequence, is_used && holds)?;
        self.expect(":")?;
        let no = self.nested(Self::choice, is_used && !holds)?;
        Ok(Number {
            bits: if holds { yes.bits } else { no.bits },
            is_unsigned: yes.is_unsigned || no.is_unsigned,
        })
    }

    fn binary(&mut self, loosest: usize, is_used: bool) -> Result<Number> {
        let mut left = self.operand(is_used)?;
        while let Some((operator, after)) = self.rest.split_first()
            && let Some(level) = PRECEDENCE.iter().position(|it| operator.is_any(it))
            && level >= loosest
        {
            self.rest = after;
            let is_decided = operator.is(if left.bits == 0 { "&&" } else { "||" });
            let right = self.binary(level + 1, is_used && !is_decided)?;
            if is_used && right.bits == 0 && operator.is_any("/ %") {
                bail!(operator.span, "this condition divides by zero"; "a name that is no macro counts as 0");
            }
            left = apply(&operator.text, left, right);
        }
        Ok(left)
    }

    fn operand(&mut self, is_used: bool) -> Result<Number> {
        let token = self.next("a number or a macro's name")?;
        match token.kind {
            Kind::Number => number(token),
            Kind::Character => Ok(Number {
                bits: literal::character(token)? as i8 as u64,
                is_unsigned: false,
            }),
            // A name that is no macro is 0, and so is a test that nvcc lacks, such as `__has_feature(x)`.
            Kind::Word => {
                let mut open = u32::from(self.take("("));
                while open > 0 {
                    let inner = self.next("a `)`")?;
                    open = open + u32::from(inner.is("(")) - u32::from(inner.is(")"));
                }
                Ok(Number::truth(token.is("true")))
            }
            _ if token.is("(") => {
                let inner = self.nested(Self::sequence, is_used)?;
                self.expect(")")?;
                Ok(inner)
            }
            _ if token.is_any("+ - ~ !") => {
                let inner = self.nested(Self::operand, is_used)?;
                let bits = match &*token.text {
                    "!" => return Ok(Number::truth(inner.bits == 0)),
                    "-" => inner.bits.wrapping_neg(),
                    "~" => !inner.bits,
                    _ => inner.bits,
                };
                Ok(Number { bits, ..inner })
            }
            _ => Err(unreadable(token)),
        }
    }
}

/// `0xFFFFFFFF` is signed here, since every type is 64 bits wide.
fn number(token: &Token) -> Result<Number> {
    let (ty, bits) = literal::number(token)?;
    if ty.is_float() {
        return Err(unreadable(token));
    }
    Ok(Number {
        bits,
        is_unsigned: token.text.contains(['u', 'U']) || i64::try_from(bits).is_err(),
    })
}

fn apply(operator: &str, left: Number, right: Number) -> Number {
    let is_unsigned = left.is_unsigned || right.is_unsigned;
    let a = left.read_as(is_unsigned);
    let b = right.read_as(is_unsigned);
    let value = match operator {
        "||" => return Number::truth(a != 0 || b != 0),
        "&&" => return Number::truth(a != 0 && b != 0),
        "==" => return Number::truth(a == b),
        "!=" => return Number::truth(a != b),
        "<" => return Number::truth(a < b),
        ">" => return Number::truth(a > b),
        "<=" => return Number::truth(a <= b),
        ">=" => return Number::truth(a >= b),
        "<<" => return shifted_left(left, right.read_as(right.is_unsigned)),
        ">>" => return shifted_left(left, -right.read_as(right.is_unsigned)),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "+" => a + b,
        "-" => a - b,
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b).unwrap_or(0),
        _ => a.checked_rem(b).unwrap_or(0),
    };
    Number {
        bits: value as u64,
        is_unsigned,
    }
}

/// A negative distance shifts to the right.
fn shifted_left(number: Number, distance: i128) -> Number {
    let value = number.read_as(number.is_unsigned);
    let by = distance.abs().min(64);
    Number {
        bits: if distance < 0 {
            value >> by
        } else {
            value << by
        } as u64,
        ..number
    }
}
