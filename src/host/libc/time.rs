//! The model's clock, and dates as text.

use crate::diagnostic::{ErrorKind, bail};
use crate::host::Outcome;
use crate::host::call::{Call, Primitive};
use crate::ir::Scalar;

const DAYS: &str = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
const MONTHS: &str =
    "January February March April May June July August September October November December";
/// About a century, so that every clock stays within a `long`.
const LONGEST_SLEEP: u64 = 3 << 60;

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "__nanoseconds" => |call| Ok(call.world.now()),
        "clock" => |call| Ok((call.world.now() - call.world.libc.slept) / 1000),
        "__sleep" => |call| {
            let length = call.bits(0).min(LONGEST_SLEEP - call.world.libc.slept);
            call.world.libc.slept += length;
            call.world.wait_until(call.world.now() + length);
            crate::host::gpu::flush_overdue(call.world)?;
            Ok(0)
        },
        "strftime" => strftime,
        _ => return None,
    })
}

fn strftime(call: &mut Call) -> Outcome<u64> {
    let to = call.bits(0);
    let size = call.bits(1);
    let format = call.text(2)?;
    let parts = call.bits(3);
    let mut field = |index: u64| {
        let bits = call
            .world
            .number(parts.wrapping_add(4 * index), Scalar::I32)?;
        Ok(i64::from(bits as i32))
    };
    let mut text = Vec::new();
    write_date(&format, &mut field, size.min(1 << 20), &mut text)?;
    if text.len() as u64 >= size {
        return Ok(0);
    }
    call.world.count_bytes(128 * text.len() as u64);
    call.world.write_text(to, &text)?;
    Ok(text.len() as u64)
}

/// The fields of a `tm`, in order.
const SECOND: u64 = 0;
const MINUTE: u64 = 1;
const HOUR: u64 = 2;
const DAY: u64 = 3;
const MONTH: u64 = 4;
const YEAR: u64 = 5;
const WEEKDAY: u64 = 6;
const DAY_OF_YEAR: u64 = 7;

type Field<'a> = &'a mut dyn FnMut(u64) -> Outcome<i64>;

fn write_date(format: &[u8], field: Field, most: u64, text: &mut Vec<u8>) -> Outcome<()> {
    let mut bytes = format.iter().copied();
    while (text.len() as u64) < most
        && let Some(byte) = bytes.next()
    {
        if byte != b'%' {
            text.push(byte);
            continue;
        }
        let letter = bytes.next().unwrap_or(b'%');
        match longhand(letter) {
            Some(format) => write_date(format.as_bytes(), field, most, text)?,
            None => text.extend(part(letter, field)?.bytes()),
        }
    }
    Ok(())
}

fn longhand(letter: u8) -> Option<&'static str> {
    Some(match letter {
        b'c' => "%a %b %e %T %Y",
        b'D' | b'x' => "%m/%d/%y",
        b'F' => "%Y-%m-%d",
        b'R' => "%H:%M",
        b'r' => "%I:%M:%S %p",
        b'T' | b'X' => "%H:%M:%S",
        b'n' => "\n",
        b't' => "\t",
        b'Z' => "UTC",
        b'z' => "+0000",
        _ => return None,
    })
}

fn part(letter: u8, field: Field) -> Outcome<String> {
    let name = |names: &'static str, index: i64| {
        let index = usize::try_from(index).unwrap_or(usize::MAX);
        names.split(' ').nth(index).unwrap_or("?")
    };
    Ok(match letter {
        b'a' => format!("{:.3}", name(DAYS, field(WEEKDAY)?)),
        b'A' => name(DAYS, field(WEEKDAY)?).into(),
        b'b' | b'h' => format!("{:.3}", name(MONTHS, field(MONTH)?)),
        b'B' => name(MONTHS, field(MONTH)?).into(),
        b'd' => format!("{:02}", field(DAY)?),
        b'e' => format!("{:2}", field(DAY)?),
        b'H' => format!("{:02}", field(HOUR)?),
        b'I' => format!("{:02}", (field(HOUR)? + 11) % 12 + 1),
        b'j' => format!("{:03}", field(DAY_OF_YEAR)? + 1),
        b'm' => format!("{:02}", field(MONTH)? + 1),
        b'M' => format!("{:02}", field(MINUTE)?),
        b'p' => if field(HOUR)? < 12 { "AM" } else { "PM" }.into(),
        b'S' => format!("{:02}", field(SECOND)?),
        b'w' => field(WEEKDAY)?.to_string(),
        b'y' => format!("{:02}", field(YEAR)?.rem_euclid(100)),
        b'Y' => (field(YEAR)? + 1900).to_string(),
        b'%' => "%".into(),
        _ => bail!(
            ErrorKind::Unsupported => None,
            "`strftime`'s conversion `%{}` is not supported", letter.escape_ascii();
            "write the date with `%F`, and the time with `%T`"
        ),
    })
}
