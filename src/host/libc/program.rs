//! A program's arguments and environment, and the ways in which it ends.

use super::errno::Errno;
use super::files::STDERR;
use super::{EOF, int};
use crate::diagnostic::{ErrorKind, Limit, bail, path};
use crate::host::call::{Call, Primitive};
use crate::host::memory::Allocator;
use crate::host::world::World;
use crate::host::{Outcome, Signal, Stop};
use crate::ir::Scalar;
use crate::machine::FindingKind;
use crate::words;

const MAX_EXIT_HANDLERS: usize = 1_000_000;

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "__argument_count" => |call| Ok(call.world.libc.arguments.len() as u64),
        "__arguments" => |call| arguments(call.world),
        "getenv" => |call| {
            let name = call.text(0)?;
            Ok(call.world.libc.environment.get(&name).copied().unwrap_or(0))
        },
        "setenv" => setenv,
        "unsetenv" => |call| {
            let name = call.text(0)?;
            call.world.libc.environment.remove(&name);
            Ok(0)
        },
        "putenv" => putenv,
        "system" => system,
        "__at_exit" => at_exit,
        "__take_exit_handler" => |call| {
            let argument_at = call.bits(0);
            let (handler, argument) = call.world.libc.exit_handlers.pop().unwrap_or_default();
            call.world.set_number(argument_at, Scalar::U64, argument)?;
            Ok(handler)
        },
        "_Exit" => |call| Err(Stop::Exit(call.int(0))),
        "abort" => |_| Err(Stop::Killed(Signal::Abort)),
        "__assert_fail" => assert_fail,
        _ => return None,
    })
}

fn arguments(world: &mut World) -> Outcome<u64> {
    let mut pointers = Vec::new();
    for argument in world.libc.arguments.clone() {
        pointers.extend(world.new_text(argument.as_bytes())?.to_le_bytes());
    }
    pointers.extend([0; 8]);
    let array = world.allocate(pointers.len() as u64, Allocator::Library)?;
    world.write(array, &pointers)?;
    world.libc.argv = Some(array);
    Ok(array)
}

fn setenv(call: &mut Call) -> Outcome<u64> {
    let name = call.text(0)?;
    let value = call.text(1)?;
    if name.is_empty() || name.contains(&b'=') {
        return call.world.or_errno(Err(Errno::Invalid), EOF);
    }
    if call.int(2) != 0 || !call.world.libc.environment.contains_key(&name) {
        define(call.world, &name, &value)?;
    }
    Ok(0)
}

fn putenv(call: &mut Call) -> Outcome<u64> {
    let setting = call.text(0)?;
    match setting.iter().position(|&byte| byte == b'=') {
        Some(at) => define(call.world, &setting[..at], &setting[at + 1..])?,
        None => _ = call.world.libc.environment.remove(&setting),
    }
    Ok(0)
}

/// The name is in the program's memory too, so that it counts towards the limit.
fn define(world: &mut World, name: &[u8], value: &[u8]) -> Outcome<()> {
    let setting = world.new_text(&[name, b"=", value].concat())?;
    let value_at = setting + name.len() as u64 + 1;
    world.libc.environment.insert(name.into(), value_at);
    Ok(())
}

/// Programs from Windows run commands that Linux lacks, which do no more than fail there.
fn system(call: &mut Call) -> Outcome<u64> {
    const NOT_FOUND: i32 = 127 << 8;
    if call.bits(0) == 0 {
        return Ok(0);
    }
    let command = String::from_utf8_lossy(&call.text(0)?).into_owned();
    let first = command.split([' ', '>']).next().unwrap_or_default();
    if !["pause", "cls"].contains(&first.to_ascii_lowercase().as_str()) {
        bail!(
            ErrorKind::Unsupported => None, "`system` is not supported";
            "a program here can start no other, so remove the call"
        );
    }
    let complaint = format!("sh: 1: {first}: not found\n");
    call.world.put(STDERR, complaint.as_bytes())?;
    Ok(int(NOT_FOUND))
}

fn at_exit(call: &mut Call) -> Outcome<u64> {
    let handler = (call.bits(0), call.bits(1));
    let handlers = &mut call.world.libc.exit_handlers;
    if handlers.len() >= MAX_EXIT_HANDLERS {
        bail!(
            Limit::HostMemory => None,
            "more functions are to run at exit than the limit of {}",
            words::grouped(MAX_EXIT_HANDLERS as u64);
            "call `atexit` once for each"
        );
    }
    handlers.push(handler);
    Ok(0)
}

fn assert_fail(call: &mut Call) -> Outcome<u64> {
    let mut text_at = |index| {
        let bytes = call.text(index)?;
        Outcome::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    let condition = text_at(0)?;
    let file = text_at(1)?;
    let function = text_at(3)?;
    let line = call.int(2);
    let world = &mut *call.world;
    let program = world.libc.arguments.first();
    let program = program.map_or("", |name| path::last_part(name));
    let complaint =
        format!("{program}: {file}:{line}: {function}: Assertion `{condition}' failed.\n");
    world.put(STDERR, complaint.as_bytes())?;
    // After another fault, this is most likely the program's own check of the result.
    if world.findings.is_empty() {
        world.report(FindingKind::Assertion, |_| {
            let message = format!("the host's assertion `{condition}` is false");
            (message, "print its values just before this line".into())
        });
    }
    Err(Stop::Killed(Signal::Abort))
}
