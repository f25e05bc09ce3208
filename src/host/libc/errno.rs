//! `errno`, and the words for its values.

use super::files::STDERR;
use crate::host::Outcome;
use crate::host::call::{Call, Primitive};
use crate::host::memory::Allocator;
use crate::host::world::World;
use crate::ir::Scalar;

/// Those that the library itself gives, with Linux's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errno {
    NoSuchFile = 2,
    BadStream = 9,
    NoMemory = 12,
    BadAddress = 14,
    Exists = 17,
    Invalid = 22,
    TooManyOpen = 24,
    CannotSeek = 29,
    OutOfRange = 34,
}

fn words_for(number: i32) -> String {
    let known = match number {
        0 => "Success",
        1 => "Operation not permitted",
        2 => "No such file or directory",
        4 => "Interrupted system call",
        5 => "Input/output error",
        9 => "Bad file descriptor",
        11 => "Resource temporarily unavailable",
        12 => "Cannot allocate memory",
        13 => "Permission denied",
        14 => "Bad address",
        17 => "File exists",
        22 => "Invalid argument",
        24 => "Too many open files",
        28 => "No space left on device",
        29 => "Illegal seek",
        33 => "Numerical argument out of domain",
        34 => "Numerical result out of range",
        _ => return format!("Unknown error {number}"),
    };
    known.into()
}

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "__errno_location" => |call| call.world.errno_location(),
        "strerror" => strerror,
        "perror" => perror,
        _ => return None,
    })
}

fn strerror(call: &mut Call) -> Outcome<u64> {
    let number = call.int(0);
    if let Some(&known) = call.world.libc.error_texts.get(&number) {
        return Ok(known);
    }
    let text = call.world.new_text(words_for(number).as_bytes())?;
    call.world.libc.error_texts.insert(number, text);
    Ok(text)
}

fn perror(call: &mut Call) -> Outcome<u64> {
    let mut line = Vec::new();
    if call.bits(0) != 0 {
        line = call.text(0)?;
    }
    if !line.is_empty() {
        line.extend(b": ");
    }
    let location = call.world.errno_location()?;
    let number = call.world.number(location, Scalar::I32)?;
    line.extend(words_for(number as i32).bytes());
    line.push(b'\n');
    call.world.put(STDERR, &line)?;
    Ok(0)
}

impl World {
    fn errno_location(&mut self) -> Outcome<u64> {
        if let Some(location) = self.libc.errno {
            return Ok(location);
        }
        let location = self.allocate(4, Allocator::Library)?;
        self.set_number(location, Scalar::I32, 0)?;
        self.libc.errno = Some(location);
        Ok(location)
    }

    pub(super) fn set_errno(&mut self, errno: Errno) -> Outcome<()> {
        let location = self.errno_location()?;
        self.set_number(location, Scalar::I32, errno as u64)
    }

    /// What a call gives: its result, or `failure` with `errno` set.
    pub(super) fn or_errno(&mut self, result: Result<u64, Errno>, failure: u64) -> Outcome<u64> {
        result.or_else(|errno| self.set_errno(errno).map(|()| failure))
    }
}
