//! `string.h`. Each function reads only as far as C's does, so a finding is never about more.

use super::int;
use crate::host::Outcome;
use crate::host::call::{Call, Primitive};
use crate::host::world::World;
use crate::ir::Scalar;

/// A byte that is looked at counts as so many that are moved.
const COST_OF_BYTE: u64 = 16;
const UNBOUNDED: u64 = u64::MAX;

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "memcpy" | "memmove" => |call| {
            let [to, from, length] = arguments(call);
            call.world.copy(to, from, length)?;
            Ok(to)
        },
        "memset" => |call| {
            let [to, byte, length] = arguments(call);
            call.world.fill(to, byte as u8, length)?;
            Ok(to)
        },
        "memcmp" => memcmp,
        "memchr" => |call| {
            let [from, wanted, length] = arguments(call);
            let most = length.min(call.world.room(from) + 1);
            let offset = search(call.world, from, most, |byte| byte == wanted as u8)?;
            Ok(if offset < most { from + offset } else { 0 })
        },
        "strlen" => |call| Ok(call.text(0)?.len() as u64),
        "strnlen" => |call| Ok(bounded_text(call, 0, 1)?.len() as u64),
        "strcpy" => |call| {
            let to = call.bits(0);
            let text = call.text(1)?;
            call.world.write_text(to, &text)?;
            Ok(to)
        },
        "strncpy" => strncpy,
        "strcat" => |call| {
            let text = call.text(1)?;
            append(call, &text)
        },
        "strncat" => |call| {
            let text = bounded_text(call, 1, 2)?;
            append(call, &text)
        },
        "strdup" => |call| {
            let text = call.text(0)?;
            call.world.duplicate(&text)
        },
        "strndup" => |call| {
            let text = bounded_text(call, 0, 1)?;
            call.world.duplicate(&text)
        },
        "strcmp" => |call| compare(call, UNBOUNDED, |byte| *byte),
        "strcasecmp" => |call| compare(call, UNBOUNDED, u8::to_ascii_lowercase),
        "strncmp" => |call| {
            let most = call.bits(2);
            compare(call, most, |byte| *byte)
        },
        "strncasecmp" => |call| {
            let most = call.bits(2);
            compare(call, most, u8::to_ascii_lowercase)
        },
        "strchr" => strchr,
        "strrchr" => |call| {
            let [from, wanted] = arguments(call);
            let mut text = call.text(0)?;
            text.push(0);
            let offset = text.iter().rposition(|&byte| byte == wanted as u8);
            Ok(offset.map_or(0, |offset| from + offset as u64))
        },
        "strstr" => strstr,
        "strspn" => |call| span(call, true),
        "strcspn" => |call| span(call, false),
        _ => return None,
    })
}

fn arguments<const N: usize>(call: &mut Call) -> [u64; N] {
    std::array::from_fn(|index| call.bits(index))
}

fn bounded_text(call: &mut Call, text_at: usize, most_at: usize) -> Outcome<Vec<u8>> {
    let from = call.bits(text_at);
    let most = call.bits(most_at);
    call.world.text_up_to(from, most)
}

fn byte_at(world: &mut World, start: u64, offset: u64) -> Outcome<u8> {
    let address = start.wrapping_add(offset);
    world.count_bytes(COST_OF_BYTE);
    match world.memory.load::<1>(address) {
        Some(byte) => Ok(byte as u8),
        None => Ok(world.number(address, Scalar::U8)? as u8),
    }
}

/// The offset of the first byte that `is_wanted`, or else `most`.
fn search(world: &mut World, from: u64, most: u64, is_wanted: impl Fn(u8) -> bool) -> Outcome<u64> {
    let mut offset = 0;
    while offset < most && !is_wanted(byte_at(world, from, offset)?) {
        offset += 1;
    }
    Ok(offset)
}

fn memcmp(call: &mut Call) -> Outcome<u64> {
    let [a, b, length] = arguments(call);
    let world = &mut *call.world;
    // One byte past the end is enough to report it.
    for offset in 0..length.min(world.room(a).min(world.room(b)) + 1) {
        let difference =
            i32::from(byte_at(world, a, offset)?) - i32::from(byte_at(world, b, offset)?);
        if difference != 0 {
            return Ok(int(difference));
        }
    }
    Ok(0)
}

fn compare(call: &mut Call, most: u64, fold: fn(&u8) -> u8) -> Outcome<u64> {
    let [a, b] = arguments(call);
    for offset in 0..most {
        let of_a = fold(&byte_at(call.world, a, offset)?);
        let of_b = fold(&byte_at(call.world, b, offset)?);
        if of_a != of_b || of_a == 0 {
            return Ok(int(i32::from(of_a) - i32::from(of_b)));
        }
    }
    Ok(0)
}

fn strncpy(call: &mut Call) -> Outcome<u64> {
    let [to, from, length] = arguments(call);
    let text = call.world.text_up_to(from, length)?;
    call.world.fill(to, 0, length)?;
    let kept = (text.len() as u64).min(call.world.room(to));
    call.world.write(to, &text[..kept as usize])?;
    Ok(to)
}

fn append(call: &mut Call, text: &[u8]) -> Outcome<u64> {
    let to = call.bits(0);
    let length = call.text(0)?.len() as u64;
    call.world.write_text(to + length, text)?;
    Ok(to)
}

fn strchr(call: &mut Call) -> Outcome<u64> {
    let [from, wanted] = arguments(call);
    let ends_search = |byte| byte == wanted as u8 || byte == 0;
    let offset = search(call.world, from, UNBOUNDED, ends_search)?;
    let is_found = wanted as u8 == 0
        || call.world.room(from) > offset && byte_at(call.world, from, offset)? != 0;
    Ok(if is_found { from + offset } else { 0 })
}

fn strstr(call: &mut Call) -> Outcome<u64> {
    let from = call.bits(0);
    let wanted = call.text(1)?;
    // For each start of `wanted`, the longest shorter start that it ends with. This keeps the
    // search linear, and so within the step limit's reach.
    let mut fallbacks = vec![0u32; wanted.len() + 1];
    let advanced = |mut matched: usize, byte: u8, fallbacks: &[u32]| {
        while matched > 0 && wanted[matched] != byte {
            matched = fallbacks[matched] as usize;
        }
        matched + usize::from(wanted[matched] == byte)
    };
    for length in 1..wanted.len() {
        let matched = advanced(fallbacks[length] as usize, wanted[length], &fallbacks);
        fallbacks[length + 1] = matched as u32;
    }
    let mut matched = 0;
    let mut offset = 0;
    while matched < wanted.len() {
        match byte_at(call.world, from, offset)? {
            0 => return Ok(0),
            byte => matched = advanced(matched, byte, &fallbacks),
        }
        offset += 1;
    }
    Ok(from + offset - matched as u64)
}

/// How many bytes at the start are in the set or, without `is_within`, outside it.
fn span(call: &mut Call, is_within: bool) -> Outcome<u64> {
    let from = call.bits(0);
    let mut is_member = [false; 256];
    for byte in call.text(1)? {
        is_member[usize::from(byte)] = true;
    }
    let ends_span = |byte| byte == 0 || is_member[usize::from(byte)] != is_within;
    search(call.world, from, UNBOUNDED, ends_span)
}
