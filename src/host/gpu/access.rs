//! The host's own reads and writes of memory that the runtime has handed out.

use super::allocations::{self, Residence};
use super::blame::Cause;
use super::errors::Complaint;
use super::{Gpu, hazards};
use crate::host::faults::MOST_REPEATS;
use crate::host::value::{SET, SPOILED, UNSET, Value};
use crate::host::world::World;
use crate::host::{Outcome, Signal, Stop};
use crate::ir::{Scalar, pointer};
use crate::machine::{AccessKind, ByteMark, FindingKind, PAGE_BYTES};
use crate::words;

/// A region, and an offset in it.
pub type Spot = (usize, usize);

impl Gpu {
    /// Nothing unless so many bytes all lie in a living allocation.
    #[inline(always)]
    pub(super) fn locate(&self, address: u64, length: u64) -> Option<Spot> {
        let (region, offset) = pointer::split(address);
        (self.room(address)? >= length.max(1)).then_some((region, offset as usize))
    }

    #[inline(always)]
    pub(super) fn get(&self, (region, offset): Spot, bytes: &mut [u8], marks: &mut [u8]) {
        let memory = self.device.memory();
        memory.read_bytes(region, offset, bytes);
        let held = memory.marks(region);
        let Some(held) = held.filter(|held| !held.are_set(offset..offset + marks.len())) else {
            return marks.fill(SET);
        };
        for (at, mark) in (offset..).zip(marks) {
            *mark = match held.of_number(at, 1) {
                ByteMark::Set => SET,
                ByteMark::Spoiled => SPOILED,
                ByteMark::Unset => UNSET,
            };
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, (region, mut offset): Spot, bytes: &[u8], marks: &[u8]) {
        let memory = self.device.memory_mut();
        memory.write_bytes(region, offset, bytes);
        for run in marks.chunk_by(u8::eq) {
            let mark = match run[0] {
                SET => ByteMark::Set,
                SPOILED => ByteMark::Spoiled,
                _ => ByteMark::Unset,
            };
            memory.put_marks(region, offset..offset + run.len(), mark);
            offset += run.len();
        }
    }

    /// Where a number lies, if the host may touch it and no work on the GPU has.
    #[inline(always)]
    fn quiet_spot(&self, address: u64, ty: Scalar) -> Option<Spot> {
        let (region, offset) = self.locate(address, ty.size().into())?;
        let allocation = &self.allocations[region];
        let is_quiet = allocation.pending.is_quiet(offset / PAGE_BYTES);
        (is_quiet && allocation.residence != Residence::Device).then_some((region, offset))
    }

    /// The host's usual load from managed or pinned memory. Nothing if it takes a closer look.
    #[inline(never)]
    pub(in crate::host) fn load(&self, address: u64, ty: Scalar) -> Option<u64> {
        let (region, offset) = self.quiet_spot(address, ty)?;
        let memory = self.device.memory();
        let bits = memory.load(address, ty, 0).ok()?;
        let bytes = offset..offset + ty.size() as usize;
        memory.marks(region)?.are_set(bytes).then_some(bits)
    }

    /// Likewise, for a store.
    #[inline(never)]
    pub(in crate::host) fn store(&mut self, address: u64, ty: Scalar, value: Value) -> Option<()> {
        let (region, offset) = self.quiet_spot(address, ty).filter(|_| value.mark == 0)?;
        let memory = self.device.memory_mut();
        memory.store(address, ty, value.bits).ok()?;
        memory.put_marks(region, offset..offset + ty.size() as usize, ByteMark::Set);
        Some(())
    }

    /// Reads for someone who is watching, without any check. False if it is not there.
    pub(in crate::host) fn peek(&self, address: u64, bytes: &mut [u8], marks: &mut [u8]) -> bool {
        let spot = self.locate(address, bytes.len() as u64);
        spot.map(|spot| self.get(spot, bytes, marks)).is_some()
    }
}

pub fn read(world: &mut World, from: u64, bytes: &mut [u8], marks: &mut [u8]) -> Outcome<()> {
    match admit(world, from, bytes.len(), AccessKind::Read)? {
        Some(spot) => world.gpu.get(spot, bytes, marks),
        None => {
            bytes.fill(0);
            marks.fill(SPOILED);
        }
    }
    Ok(())
}

pub fn write(world: &mut World, to: u64, bytes: &[u8], marks: &[u8]) -> Outcome<()> {
    if let Some(spot) = admit(world, to, bytes.len(), AccessKind::Write)? {
        world.gpu.put(spot, bytes, marks);
    }
    Ok(())
}

/// Where the bytes are, if the host may touch them. If not, that is reported.
#[inline(always)]
fn admit(world: &mut World, at: u64, length: usize, kind: AccessKind) -> Outcome<Option<Spot>> {
    let gpu = &world.gpu;
    match gpu.locate(at, length as u64) {
        Some((region, offset)) if gpu.allocations[region].residence != Residence::Device => {
            hazards::check_host(world, region, offset..offset + length, kind);
            Ok(Some((region, offset)))
        }
        _ if length == 0 => Ok(None),
        _ => refuse(world, at, length as u64, kind).map(|()| None),
    }
}

#[cold]
fn refuse(world: &mut World, address: u64, length: u64, kind: AccessKind) -> Outcome<()> {
    let region = pointer::split(address).0;
    let allocation = &world.gpu.allocations[region];
    let verb = kind.verb();
    let mut is_fatal = true;
    let complaint = if allocation.residence == Residence::Device {
        // The name of a device's variable stands for a stand-in on the host, which does no harm.
        is_fatal = allocation.is_addressable;
        let hint = match allocation.allocated_at {
            Some(_) => "copy it with `cudaMemcpy`, or allocate it with `cudaMallocManaged`",
            None => "use `cudaMemcpyToSymbol` and `cudaMemcpyFromSymbol`, or make it `__managed__`",
        };
        let whole = world.describe(address);
        let problem = format!("{verb} {whole} on the host, but that is the device's memory");
        Complaint::new(FindingKind::WrongMemory, problem, hint).with_story(allocation.story())
    } else if let Some(complaint) = allocations::freed_complaint(world, address, verb) {
        complaint
    } else {
        is_fatal = false;
        overrun(world, address, length, verb)
    };
    if kind == AccessKind::Write {
        world.gpu.device.memory_mut().excuse(region);
    }
    if complaint.report(world).count > MOST_REPEATS || is_fatal {
        return Err(Stop::Killed(Signal::Segmentation));
    }
    Ok(())
}

/// For so many bytes that do not all lie in their allocation.
pub fn overrun(world: &World, address: u64, length: u64, verb: &str) -> Complaint {
    let (region, offset) = pointer::split(address);
    let allocation = &world.gpu.allocations[region];
    let problem = format!(
        "{verb} {} from byte {offset} of {}, which has {}",
        words::count(length, "byte"),
        world.describe(address),
        words::count(allocation.bytes, "byte")
    );
    let hint = "stay within the allocation. Sizes are given in bytes, as in `n * sizeof(float)`";
    Complaint::new(FindingKind::OutOfBounds, problem, hint)
        .with_story(allocation.story())
        .because(Cause::TooSmall(allocation.bytes))
}
