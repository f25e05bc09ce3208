//! One call of a primitive: a function that the built-in headers declare, and Rust defines.

use super::value::Value;
use super::world::World;
use super::{Outcome, gpu, heap, libc};
use crate::bytecode::ArgumentKind;
use crate::ir::Scalar;

/// Gives register bits: an `int` is `n as u32 as u64`, and a `float` its 32 bits.
pub type Primitive = fn(&mut Call) -> Outcome<u64>;

pub fn find(name: &str) -> Option<Primitive> {
    heap::primitive(name)
        .or_else(|| libc::primitive(name))
        .or_else(|| gpu::primitive(name))
}

pub struct Call<'a> {
    pub world: &'a mut World,
    pub arguments: &'a [Value],
    /// The user's code looks at what this call, or the header's function around it, returns.
    pub is_result_used: bool,
}

impl Call<'_> {
    /// An argument's register bits. To ask for one is to use it, so an unset one is a finding.
    pub fn bits(&mut self, index: usize) -> u64 {
        self.world.used(self.value(index)).bits
    }

    /// An argument as it is, with its mark.
    pub fn value(&self, index: usize) -> Value {
        self.arguments.get(index).copied().unwrap_or_default()
    }

    pub fn int(&mut self, index: usize) -> i32 {
        self.bits(index) as i32
    }

    /// The C string that an argument points to.
    pub fn text(&mut self, index: usize) -> Outcome<Vec<u8>> {
        let address = self.bits(index);
        self.world.text(address)
    }

    /// The entries of the `...` or the `va_list` at this index. Pass each value through
    /// [`World::used`] when it is used.
    pub fn extra_arguments(&mut self, index: usize) -> Outcome<Vec<(ArgumentKind, Value)>> {
        let mut entry = self.bits(index);
        let mut entries = Vec::new();
        loop {
            let kind = self.world.number(entry.wrapping_add(8), Scalar::U8)?;
            match ArgumentKind::from_repr(kind as u8) {
                None | Some(ArgumentKind::End) => return Ok(entries),
                Some(kind) => entries.push((kind, self.world.load(entry, Scalar::U64)?)),
            }
            entry += u64::from(ArgumentKind::ENTRY_BYTES);
        }
    }
}
