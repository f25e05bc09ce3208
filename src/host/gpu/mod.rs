//! The CUDA runtime.

use super::call::Primitive;
use super::value::Bytes;
use super::world::World;
use super::{Outcome, Setting, Stop};
use crate::bytecode::{Executable, KernelStub};

pub struct Gpu {}

impl Gpu {
    pub(super) fn new(_executable: &Executable, _setting: &Setting) -> Self {
        Self {}
    }

    /// A launch has been made, and has not run to its end.
    #[inline(always)]
    pub fn is_busy(&self) -> bool {
        false
    }

    /// Its number, from 0.
    pub fn running_launch(&self) -> Option<u32> {
        None
    }

    /// How many bytes lie from here to the end of an allocation or a symbol: 0 if the address is
    /// outside it, or if it is freed. Nothing if the address never belonged to any.
    pub(super) fn room(&self, _address: u64) -> Option<u64> {
        None
    }

    /// The allocation that an address belongs to, as a noun.
    pub(super) fn describe(&self, _address: u64) -> Option<String> {
        None
    }

    /// Reads for someone who is watching, without any check. False if it is not there.
    pub(super) fn peek(&self, _address: u64, _bytes: &mut [u8], _marks: &mut [u8]) -> bool {
        false
    }
}

pub(super) fn primitive(_name: &str) -> Option<Primitive> {
    None
}

/// The host's own read of the runtime's memory. Reports its faults.
pub(super) fn read(_: &mut World, _from: u64, _bytes: &mut [u8], _marks: &mut [u8]) -> Outcome<()> {
    Ok(())
}

pub(super) fn write(_: &mut World, _to: u64, _bytes: &[u8], _marks: &[u8]) -> Outcome<()> {
    Ok(())
}

/// Begins a launch, in the shape that `__push_launch` was last given.
pub(super) fn launch(_: &mut World, _stub: &KernelStub, _arguments: &[Bytes]) -> Outcome<()> {
    Ok(())
}

/// Runs up to so many instructions of the launch under way, and gives their number.
pub(super) fn advance(_: &mut World, _most: u64) -> Outcome<u64> {
    Ok(0)
}

/// The program has ended.
pub(super) fn finish(_: &mut World, _stop: &Stop) {}
