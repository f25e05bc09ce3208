//! `malloc` and its like.

use super::errno::Errno;
use crate::host::Outcome;
use crate::host::call::{Call, Primitive};
use crate::host::memory::Allocator;
use crate::host::world::World;

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "malloc" => |call| {
            let bytes = call.bits(0);
            call.world.malloc(bytes)
        },
        // Every allocation starts at a multiple of any alignment.
        "aligned_alloc" => |call| {
            let bytes = call.bits(1);
            call.world.malloc(bytes)
        },
        "calloc" => calloc,
        "realloc" => |call| {
            let old = call.bits(0);
            let bytes = call.bits(1);
            call.world.realloc(old, bytes)
        },
        "free" => |call| {
            let start = call.world.used(call.value(0));
            if start.mark == 0 {
                call.world.release(start.bits, Allocator::Malloc)?;
            }
            Ok(0)
        },
        _ => return None,
    })
}

fn calloc(call: &mut Call) -> Outcome<u64> {
    let bytes = call.bits(0).saturating_mul(call.bits(1));
    let start = call.world.malloc(bytes)?;
    if start != 0 {
        call.world.fill(start, 0, bytes)?;
    }
    Ok(start)
}

impl World {
    fn malloc(&mut self, bytes: u64) -> Outcome<u64> {
        let start = self.allocate(bytes, Allocator::Malloc)?;
        if start == 0 {
            self.set_errno(Errno::NoMemory)?;
        }
        Ok(start)
    }

    /// Always moves the memory, so that a stale pointer to it is found.
    pub(super) fn realloc(&mut self, old: u64, bytes: u64) -> Outcome<u64> {
        let mut new = 0;
        if old == 0 || bytes > 0 {
            new = self.malloc(bytes)?;
            if new == 0 {
                return Ok(0);
            }
        }
        if !self.is_gpus(old) {
            self.copy(new, old, bytes.min(self.room(old)))?;
        }
        self.release(old, Allocator::Malloc)?;
        Ok(new)
    }

    /// A string that the program is to free.
    pub(super) fn duplicate(&mut self, text: &[u8]) -> Outcome<u64> {
        let start = self.malloc(text.len() as u64 + 1)?;
        self.write_text(start, text)?;
        Ok(start)
    }
}
