//! Allocating and freeing the host's memory, and the primitives that the language itself needs.

use super::call::{Call, Primitive};
use super::frames::MAX_STACK_BYTES;
use super::memory::{Allocator, Origin};
use super::world::World;
use super::{Outcome, Signal, Stop};
use crate::bytecode::address;
use crate::diagnostic::{Limit, bail};
use crate::machine::FindingKind;
use crate::words;

pub const MAX_HOST_BYTES: u64 = 512 << 20;
/// No real machine has this much, so the request fails there too.
const HOPELESS_BYTES: u64 = 1 << 40;

impl Allocator {
    pub fn name(self) -> &'static str {
        match self {
            Self::Malloc => "`malloc`",
            Self::New => "`new`",
            Self::NewArray => "`new[]`",
            Self::Stack => "its declaration",
            Self::Library => "the library",
        }
    }

    fn is_of_heap(self) -> bool {
        matches!(self, Self::Malloc | Self::New | Self::NewArray)
    }

    fn opposite(self) -> &'static str {
        match self {
            Self::Malloc => "give it back with `free`",
            Self::New => "give it back with `delete`",
            Self::NewArray => "give it back with `delete[]`",
            Self::Stack | Self::Library => "it goes by itself, so remove this",
        }
    }
}

impl World {
    pub fn check_room(&self, bytes: u64) -> Outcome<()> {
        if self.memory.used + bytes > MAX_HOST_BYTES || self.memory.is_full() {
            bail!(
                Limit::HostMemory => None,
                "with these {}, the host's memory is over the limit of {} MiB",
                words::count(bytes, "byte"), MAX_HOST_BYTES >> 20;
                "use less data, and free what is no longer needed"
            );
        }
        Ok(())
    }

    /// Gives unset memory, or null where a real machine would.
    pub fn allocate(&mut self, bytes: u64, allocator: Allocator) -> Outcome<u64> {
        if allocator == Allocator::Stack && bytes > MAX_STACK_BYTES {
            return Err(self.overflow_stack());
        } else if bytes >= HOPELESS_BYTES {
            return Ok(0);
        }
        self.check_room(bytes)?;
        self.count_bytes(bytes / 8);
        let origin = Origin::Heap(allocator, self.place());
        Ok(self.memory.add(origin, bytes as usize))
    }

    /// Memory of the library's own that holds these bytes and a zero.
    pub fn new_text(&mut self, text: &[u8]) -> Outcome<u64> {
        let address = self.allocate(text.len() as u64 + 1, Allocator::Library)?;
        self.write(address, &[text, &[0]].concat())?;
        Ok(address)
    }

    /// Frees what `allocator` gave. Null is fine.
    pub fn release(&mut self, start: u64, allocator: Allocator) -> Outcome<()> {
        if start == 0 {
            return Ok(());
        }
        let (kind, problem, hint) = match self.memory.block(start) {
            Some(block) if block.is_alive => match block.origin {
                Origin::Heap(own, _)
                    if block.start == start && own.is_of_heap() == allocator.is_of_heap() =>
                {
                    if own != allocator {
                        self.report_mix_up(start, own, allocator);
                    }
                    self.memory.remove(start, Some(self.place()));
                    return Ok(());
                }
                Origin::Heap(..) if block.start != start => (
                    FindingKind::OutOfBounds,
                    format!("a pointer into the middle of {}", self.describe(start)),
                    "keep the pointer that the allocation gave, and free that",
                ),
                Origin::Heap(own, _) => (
                    FindingKind::WrongMemory,
                    self.describe(start),
                    own.opposite(),
                ),
                _ => (
                    FindingKind::WrongMemory,
                    format!("{}, which was never allocated", self.describe(start)),
                    Allocator::Stack.opposite(),
                ),
            },
            _ if self.memory.has_slot(start) => (
                FindingKind::UseAfterFree,
                format!("{} again", self.describe(start)),
                "free it once. A class that owns memory needs a copy constructor, or none",
            ),
            _ if self.is_gpus(start) => (
                FindingKind::WrongMemory,
                format!("{}, which the CUDA runtime allocated", self.describe(start)),
                "give it back with `cudaFree` or, if it is pinned, with `cudaFreeHost`",
            ),
            _ => (
                FindingKind::OutOfBounds,
                "a pointer that leads nowhere".into(),
                "free only what was allocated",
            ),
        };
        self.report(kind, |world| {
            (format!("`{}` frees {problem}", world.code()), hint.into())
        });
        Err(Stop::Killed(Signal::Abort))
    }

    /// glibc serves `malloc` and `new` from one heap, so a real program goes on from here.
    fn report_mix_up(&mut self, start: u64, own: Allocator, other: Allocator) {
        self.report(FindingKind::WrongMemory, |world| {
            let message = format!(
                "`{}` is for memory from {}, but this is {}",
                world.code(),
                other.name(),
                world.describe(start)
            );
            (message, own.opposite().into())
        });
    }
}

fn allocator(call: &mut Call, index: usize) -> Allocator {
    Allocator::from_repr(call.int(index) as usize).unwrap_or(Allocator::Library)
}

pub fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "__allocate" => |call| {
            let bytes = call.bits(0);
            let allocator = allocator(call, 1);
            call.world.allocate(bytes, allocator)
        },
        "__release" => |call| {
            let allocator = allocator(call, 1);
            let start = call.world.used(call.value(0));
            if start.mark == 0 {
                call.world.release(start.bits, allocator)?;
            }
            Ok(0)
        },
        "__allocated_bytes" => |call| {
            let start = call.bits(0);
            Ok(call.world.room(start))
        },
        "__allocation_start" => |call| Ok(address::start(call.bits(0))),
        "__report_bounds" => report_bounds,
        "__report_end" => report_end,
        "__only_for_device" => |call| {
            bail!(
                None, "`{}` exists only on the device, but the host runs it", call.world.code();
                "call this from a kernel, or put it under `#ifdef __CUDA_ARCH__`"
            )
        },
        _ => return None,
    })
}

fn report_end(call: &mut Call) -> Outcome<u64> {
    call.world.report(FindingKind::OutOfBounds, |world| {
        let message = format!("`{}` uses a container's `end()`, which is no element", world.code());
        let hint = "`find` gives that for a missing key, and `begin` for an empty container: compare first";
        (message, hint.into())
    });
    Err(Stop::Found)
}

/// A container was asked for an element that it does not have.
fn report_bounds(call: &mut Call) -> Outcome<u64> {
    let container = String::from_utf8_lossy(&call.text(0)?).into_owned();
    let index = call.bits(1) as i64;
    let size = call.bits(2);
    if call.value(1).mark == 0 {
        call.world.report(FindingKind::OutOfBounds, |world| {
            if size == 0 && index == -1 {
                let code = world.code();
                let message = format!("`{code}` needs an element, but the `{container}` is empty");
                return (message, "test `empty()` first".into());
            }
            let message = format!(
                "`{}` asks for element {index} of a `{container}` that has {}",
                world.code(),
                words::count(size, "element")
            );
            (message, "an index must be below its `size()`".into())
        });
    }
    // What the program would go on with is anybody's guess.
    Err(Stop::Found)
}
