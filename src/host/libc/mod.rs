//! The C library's primitives.

use super::Setting;
use super::call::Primitive;

pub struct Libc {}

impl Libc {
    pub(super) fn new(_setting: &Setting) -> Self {
        Self {}
    }
}

pub(super) fn primitive(_name: &str) -> Option<Primitive> {
    None
}
