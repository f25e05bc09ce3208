//! The `printf` family. `...` and a `va_list` arrive alike, so each serves its `v` form too.

use super::EOF;
use super::files::STDOUT;
use crate::bytecode::ArgumentKind;
use crate::diagnostic::{ErrorKind, Limit, bail};
use crate::host::Outcome;
use crate::host::call::{Call, Primitive};
use crate::ir::Scalar;
use crate::machine::FindingKind;
use crate::machine::printf::{self, Argument, Side};

/// Of one call's text.
const MAX_BYTES: usize = 64 << 20;
/// A byte that is formatted counts as so many that are moved.
const COST_OF_BYTE: u64 = 128;

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name.strip_prefix('v').unwrap_or(name) {
        "printf" => |call| print(call, STDOUT, 0),
        "fprintf" => |call| {
            let handle = call.bits(0);
            print(call, handle, 1)
        },
        "sprintf" => |call| print_to_memory(call, u64::MAX, 1),
        "snprintf" => |call| {
            let size = call.bits(1);
            print_to_memory(call, size, 2)
        },
        "asprintf" => |call| {
            let to = call.bits(0);
            let text = formatted(call, 1)?;
            let copy = call.world.duplicate(&text)?;
            call.world.set_number(to, Scalar::U64, copy)?;
            Ok(text.len() as u64)
        },
        _ => return None,
    })
}

fn print(call: &mut Call, handle: u64, format_at: usize) -> Outcome<u64> {
    let text = formatted(call, format_at)?;
    let is_written = call.world.put(handle, &text)?;
    Ok(if is_written { text.len() as u64 } else { EOF })
}

fn print_to_memory(call: &mut Call, size: u64, format_at: usize) -> Outcome<u64> {
    let to = call.bits(0);
    let text = formatted(call, format_at)?;
    if let Some(room) = size.checked_sub(1) {
        let kept = room.min(text.len() as u64) as usize;
        call.world.write_text(to, &text[..kept])?;
    }
    Ok(text.len() as u64)
}

fn formatted(call: &mut Call, format_at: usize) -> Outcome<Vec<u8>> {
    let format = call.text(format_at)?;
    let mut arguments = Vec::new();
    let mut is_trusted = true;
    for (kind, value) in call.extra_arguments(format_at + 1)? {
        is_trusted &= call.world.used(value).mark == 0;
        arguments.push(argument(kind, value.bits));
    }
    let world = &mut *call.world;
    let mut read = |address, most| world.text_up_to(address, most as u64);
    let rendered = printf::render(&format, &arguments, Side::Host, MAX_BYTES, &mut read)?;
    if rendered.text.len() > MAX_BYTES {
        bail!(
            Limit::Output => None,
            "this text is longer than the limit of {} MiB", MAX_BYTES >> 20;
            "print it in parts"
        );
    }
    world.count_bytes(COST_OF_BYTE * rendered.text.len() as u64);
    match rendered.misfit {
        Some(misfit) if misfit.is_unsupported => {
            bail!(ErrorKind::Unsupported => None, "{}", misfit.message; "{}", misfit.hint)
        }
        Some(misfit) if is_trusted => {
            world.report(FindingKind::BadFormat, |_| (misfit.message, misfit.hint));
        }
        _ => {}
    }
    Ok(rendered.text)
}

fn argument(kind: ArgumentKind, bits: u64) -> Argument {
    match kind {
        ArgumentKind::Int | ArgumentKind::Unsigned => Argument::Int(bits as u32),
        ArgumentKind::Long | ArgumentKind::UnsignedLong => Argument::Long(bits),
        ArgumentKind::Double => Argument::Double(f64::from_bits(bits)),
        ArgumentKind::LongDouble => Argument::LongDouble(f64::from_bits(bits)),
        ArgumentKind::Object => Argument::Object,
        _ => Argument::Pointer(bits),
    }
}
