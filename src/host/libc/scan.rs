//! The `scanf` family: storing what is read, and checking the pointers against the format.

use super::cursor::Cursor;
use super::files::STDIN;
use super::scan_format::{self, Conversion, Directive, Item};
use super::{EOF, int};
use crate::bytecode::ArgumentKind;
use crate::host::call::{Call, Primitive};
use crate::host::value::Value;
use crate::host::world::World;
use crate::host::{Outcome, Signal, Stop};
use crate::ir::Scalar;
use crate::machine::FindingKind;

enum Input {
    Stream(u64),
    Text(Vec<u8>),
}

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name.strip_prefix('v').unwrap_or(name) {
        "scanf" => |call| scan(call, Input::Stream(STDIN), 0),
        "fscanf" => |call| {
            let handle = call.bits(0);
            scan(call, Input::Stream(handle), 1)
        },
        "sscanf" => |call| {
            let text = call.text(0)?;
            scan(call, Input::Text(text), 1)
        },
        _ => return None,
    })
}

fn scan(call: &mut Call, input: Input, format_at: usize) -> Outcome<u64> {
    let steps = call.world.steps;
    let format = call.text(format_at)?;
    // The call may be made again, and the clock must not depend on how input arrives.
    call.world.steps = steps;
    let directives = scan_format::directives(&format)?;
    let read = |cursor: &mut Cursor| scan_format::scan(&directives, cursor);
    let scanned = match input {
        Input::Text(text) => Some(read(&mut Cursor::new(&[], &text, true))?),
        Input::Stream(handle) => call.world.get(handle, read)?,
    };
    let Some(scanned) = scanned else {
        return Ok(EOF);
    };
    call.world.count_bytes(8 * format.len() as u64);
    let mut arguments = call.extra_arguments(format_at + 1)?.into_iter();
    let mut items = scanned.items.into_iter();
    for directive in &directives {
        if let Directive::Conversion(conversion) = directive
            && conversion.is_stored
        {
            store(call.world, conversion, arguments.next(), items.next())?;
        }
    }
    if matches!(directives.last(), Some(Directive::Malformed)) && arguments.len() > 0 {
        call.world.report(FindingKind::BadFormat, |_| {
            let message = format!(
                "`{}` has a conversion that `scanf` lacks",
                format.escape_ascii()
            );
            let hint = "it takes no precision and no flags: write `%f`, not `%.2f`";
            (message, hint.into())
        });
        for (kind, pointer) in arguments {
            spoil(call.world, kind, pointer.bits)?;
        }
    }
    Ok(int(scanned.result))
}

/// A wrong pointer is reported even if the input has ended before it.
fn store(
    world: &mut World,
    conversion: &Conversion,
    argument: Option<(ArgumentKind, Value)>,
    item: Option<Item>,
) -> Outcome<()> {
    let Some((kind, pointer)) = argument.filter(|argument| is_pointer(argument.0)) else {
        let given = argument.map_or("nothing", |_| "a value, not its address");
        report(world, conversion, given, "pass `&x` for each variable `x`");
        return Err(Stop::Killed(Signal::Segmentation));
    };
    let to = world.used(pointer).bits;
    let is_negative = matches!(item, Some(Item::Number(bits)) if (bits as i64) < 0);
    if let Some(ty) = pointee(kind).filter(|&ty| !fits(conversion.ty, ty))
        && (is_negative || !fills_lower_half(world, conversion.ty, ty, to)?)
    {
        let (given, hint) = match ty {
            Scalar::F32 => ("a pointer to a `float`", "read it with `%f`"),
            Scalar::F64 => ("a pointer to a `double`", "read it with `%lf`"),
            Scalar::I8 => ("a pointer to a `char`", "read it with `%c`, `%s` or `%hhd`"),
            Scalar::I16 => ("a pointer to a `short`", "read it with `%hd` or `%hu`"),
            Scalar::I32 => ("a pointer to an `int`", "read it with `%d` or `%u`"),
            _ => (
                "a pointer to a 64-bit integer",
                "read it with `%ld` or `%zu`",
            ),
        };
        report(world, conversion, given, hint);
        return spoil(world, kind, to);
    }
    match item {
        Some(Item::Number(bits)) => world.set_number(to, conversion.ty, bits),
        Some(Item::Bytes(text)) if conversion.gives_string() => world.write_text(to, &text),
        Some(Item::Bytes(bytes)) => world.write(to, &bytes),
        None => Ok(()),
    }
}

fn report(world: &mut World, conversion: &Conversion, given: &str, hint: &str) {
    // A variable that is to be read into has no value yet, and that is not the mistake.
    world.withdraw(FindingKind::Uninitialized);
    world.report(FindingKind::BadFormat, |_| {
        let message = format!("`{}` is given {given}", conversion.written.escape_ascii());
        (message, hint.into())
    });
}

/// So that nothing more is said of a variable that was misread.
fn spoil(world: &mut World, kind: ArgumentKind, to: u64) -> Outcome<()> {
    match pointee(kind) {
        Some(ty) if world.room(to) >= ty.size().into() => world.store(to, ty, Value::spoiled(0)),
        _ => Ok(()),
    }
}

fn fits(written: Scalar, variable: Scalar) -> bool {
    written.size() == variable.size() && written.is_float() == variable.is_float()
}

/// `%d` into a `long` that holds zero gives the right number, unless that is negative.
fn fills_lower_half(world: &mut World, written: Scalar, ty: Scalar, to: u64) -> Outcome<bool> {
    if written != Scalar::U32 || ty != Scalar::I64 || world.room(to) < 8 {
        return Ok(false);
    }
    Ok(world.load(to + 4, Scalar::U32)? == Value::set(0))
}

fn is_pointer(kind: ArgumentKind) -> bool {
    kind == ArgumentKind::Pointer || pointee(kind).is_some()
}

fn pointee(kind: ArgumentKind) -> Option<Scalar> {
    Some(match kind {
        ArgumentKind::Text => Scalar::I8,
        ArgumentKind::ShortPointer => Scalar::I16,
        ArgumentKind::IntPointer => Scalar::I32,
        ArgumentKind::LongPointer => Scalar::I64,
        ArgumentKind::FloatPointer => Scalar::F32,
        ArgumentKind::DoublePointer | ArgumentKind::LongDoublePointer => Scalar::F64,
        _ => return None,
    })
}
