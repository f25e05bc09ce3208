//! The C library's primitives, which `cuda/library/host/c_*.h` declare. They behave as glibc's do,
//! but the files, the environment and the clock are the program's own.

mod allocation;
mod cursor;
mod errno;
mod files;
mod parse;
mod print;
mod program;
mod random;
mod scan;
mod scan_format;
mod stdio;
mod strings;
mod time;

use super::Setting;
use super::call::Primitive;
use std::collections::BTreeMap;

pub use files::Files;

pub struct Libc {
    pub files: Files,
    /// The program's name is the first.
    arguments: Vec<String>,
    /// Where `main`'s array of them lies.
    pub(super) argv: Option<u64>,
    /// Where each variable's value lies.
    environment: BTreeMap<Vec<u8>, u64>,
    /// Each is a function and its argument.
    exit_handlers: Vec<(u64, u64)>,
    /// Both are in the program's memory, once they have been needed.
    errno: Option<u64>,
    error_texts: BTreeMap<i32, u64>,
    random: random::Generators,
    /// Nanoseconds, which `clock` leaves out.
    slept: u64,
}

impl Libc {
    pub(super) fn new(setting: &Setting) -> Self {
        Self {
            files: Files::new(setting),
            arguments: setting.argv.clone(),
            argv: None,
            environment: BTreeMap::new(),
            exit_handlers: Vec::new(),
            errno: None,
            error_texts: BTreeMap::new(),
            random: random::Generators::default(),
            slept: 0,
        }
    }
}

pub(super) fn primitive(name: &str) -> Option<Primitive> {
    let tables = [
        allocation::primitive,
        errno::primitive,
        parse::primitive,
        print::primitive,
        program::primitive,
        random::primitive,
        scan::primitive,
        stdio::primitive,
        strings::primitive,
        time::primitive,
    ];
    tables.iter().find_map(|table| table(name))
}

/// The register bits of an `int`.
fn int(value: i32) -> u64 {
    u64::from(value as u32)
}

const EOF: u64 = u32::MAX as u64;
