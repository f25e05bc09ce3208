//! `scanf`'s formats, and what they read.

use super::cursor::{Cursor, is_space};
use super::parse::{self, LONGEST_NUMBER};
use crate::diagnostic::{ErrorKind, bail};
use crate::host::Outcome;
use crate::ir::Scalar;
use crate::machine::printf::take_run;

pub enum Directive<'a> {
    Spaces,
    Literal(u8),
    Conversion(Conversion<'a>),
    /// Reading ends here.
    Malformed,
}

pub struct Conversion<'a> {
    pub written: &'a [u8],
    /// It has no `*`.
    pub is_stored: bool,
    width: Option<u64>,
    form: Form<'a>,
    /// What its pointer points to. `U8` for text.
    pub ty: Scalar,
}

enum Form<'a> {
    Integer {
        base: u32,
        is_signed: bool,
    },
    Float,
    Characters,
    Word,
    /// What stands between the brackets.
    Set(&'a [u8]),
    /// `%n`.
    Count,
}

pub enum Item {
    Number(u64),
    Bytes(Vec<u8>),
}

pub struct Scanned {
    /// One for each conversion that is stored, as far as they matched.
    pub items: Vec<Item>,
    /// What `scanf` returns.
    pub result: i32,
}

pub fn directives(mut format: &[u8]) -> Outcome<Vec<Directive<'_>>> {
    let mut directives = Vec::new();
    loop {
        match *format {
            [] => return Ok(directives),
            [b'%', b'%', ..] => {
                directives.extend([Directive::Spaces, Directive::Literal(b'%')]);
                format = &format[2..];
            }
            [b'%', ..] => {
                let Some(conversion) = Conversion::starting(format)? else {
                    directives.push(Directive::Malformed);
                    return Ok(directives);
                };
                format = &format[conversion.written.len()..];
                directives.push(Directive::Conversion(conversion));
            }
            [byte, ..] => {
                directives.push(if is_space(byte) {
                    Directive::Spaces
                } else {
                    Directive::Literal(byte)
                });
                format = &format[1..];
            }
        }
    }
}

impl<'a> Conversion<'a> {
    fn starting(format: &'a [u8]) -> Outcome<Option<Self>> {
        let is_stored = format.get(1) != Some(&b'*');
        let mut rest = &format[if is_stored { 1 } else { 2 }..];
        let width = parse::integer(take_run(&mut rest, b"0123456789"), 10, false).bits;
        let length = take_run(&mut rest, b"hlzjtLq");
        let integer = match length {
            b"hh" => Scalar::U8,
            b"h" => Scalar::U16,
            b"" => Scalar::U32,
            _ => Scalar::U64,
        };
        let in_base = |base, is_signed| Form::Integer { base, is_signed };
        let (form, ty) = match rest.split_off_first().copied().unwrap_or(0) {
            b'd' => (in_base(10, true), integer),
            b'i' => (in_base(0, true), integer),
            b'u' => (in_base(10, false), integer),
            b'o' => (in_base(8, false), integer),
            b'x' | b'X' => (in_base(16, false), integer),
            b'p' => (in_base(16, false), Scalar::U64),
            b'n' => (Form::Count, integer),
            letter if b"fFeEgGaA".contains(&letter) => match length {
                b"" => (Form::Float, Scalar::F32),
                _ => (Form::Float, Scalar::F64),
            },
            b'c' if length.is_empty() => (Form::Characters, Scalar::U8),
            b's' if length.is_empty() => (Form::Word, Scalar::U8),
            b'[' if length.is_empty() => match take_set(&mut rest) {
                Some(set) => (Form::Set(set), Scalar::U8),
                None => return Ok(None),
            },
            b'c' | b's' | b'[' | b'm' | b'$' => bail!(
                ErrorKind::Unsupported => None,
                "the conversion `{}` is not supported",
                format[..format.len() - rest.len()].escape_ascii();
                "use the plain conversions, with their arguments in order"
            ),
            _ => return Ok(None),
        };
        Ok(Some(Self {
            written: &format[..format.len() - rest.len()],
            is_stored,
            width: (width > 0).then_some(width),
            form,
            ty,
        }))
    }

    /// Whether a zero is stored after its bytes.
    pub fn gives_string(&self) -> bool {
        matches!(self.form, Form::Word | Form::Set(_))
    }

    /// Nothing if the input does not match.
    fn read(&self, cursor: &mut Cursor) -> Outcome<Option<Item>> {
        let most = self.width.unwrap_or(u64::MAX);
        let bytes = match self.form {
            Form::Count => return Ok(Some(Item::Number(cursor.taken as u64))),
            Form::Integer { .. } | Form::Float => return self.read_number(cursor),
            Form::Characters => cursor.take(self.width.unwrap_or(1))?,
            Form::Word => {
                cursor.skip_spaces()?;
                cursor.take_while(most, |byte| !is_space(byte))?
            }
            Form::Set(set) => cursor.take_while(most, |byte| is_in_set(byte, set))?,
        };
        Ok((!bytes.is_empty()).then_some(Item::Bytes(bytes)))
    }

    fn read_number(&self, cursor: &mut Cursor) -> Outcome<Option<Item>> {
        cursor.skip_spaces()?;
        let most = self.width.unwrap_or(u64::MAX).min(LONGEST_NUMBER as u64) as usize;
        let mut text = Vec::new();
        while text.len() < most
            && let Some(byte) = cursor.look(text.len())?
            && parse::may_continue(&text, byte)
        {
            text.push(byte);
        }
        let parsed = match self.form {
            Form::Integer { base, is_signed } => parse::integer(&text, base, is_signed),
            _ => parse::float(&text, self.ty),
        };
        if parsed.length == 0 {
            cursor.take_if(|byte| b"+-".contains(&byte))?;
            return Ok(None);
        }
        cursor.taken += parsed.length;
        if parsed.length < most {
            // Only the next byte shows that the number has ended, so this may meet the end.
            cursor.peek()?;
        }
        Ok(Some(Item::Number(parsed.bits)))
    }
}

/// A `]` that comes first is a member.
fn take_set<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let first = usize::from(rest.starts_with(b"^")) + 1;
    let end = first + rest.get(first..)?.iter().position(|&byte| byte == b']')?;
    let set = &rest[..end];
    *rest = &rest[end + 1..];
    Some(set)
}

fn is_in_set(byte: u8, set: &[u8]) -> bool {
    let is_inverted = set.starts_with(b"^");
    let mut rest = &set[usize::from(is_inverted)..];
    loop {
        let (range, length) = match *rest {
            [] => return is_inverted,
            [low, b'-', high, ..] if low <= high => (low..=high, 3),
            [only, ..] => (only..=only, 1),
        };
        if range.contains(&byte) {
            return !is_inverted;
        }
        rest = &rest[length..];
    }
}

pub fn scan(directives: &[Directive], cursor: &mut Cursor) -> Outcome<Scanned> {
    let mut items = Vec::new();
    let mut result = 0;
    for directive in directives {
        let has_matched = match directive {
            Directive::Spaces => {
                cursor.skip_spaces()?;
                true
            }
            Directive::Malformed => break,
            Directive::Literal(wanted) => cursor.take_if(|byte| byte == *wanted)?.is_some(),
            Directive::Conversion(conversion) => {
                let item = conversion.read(cursor)?;
                let has_matched = item.is_some();
                if conversion.is_stored {
                    result += i32::from(has_matched && !matches!(conversion.form, Form::Count));
                    items.extend(item);
                }
                has_matched
            }
        };
        if !has_matched {
            if result == 0 && cursor.has_met_end {
                result = -1;
            }
            break;
        }
    }
    Ok(Scanned { items, result })
}
