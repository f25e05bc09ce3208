//! The calls that allocate, free and ask about memory.

use super::allocations::{self, Allocation, Residence};
use super::errors::{self, Attempt, Code, Complaint, failure, result_place};
use super::hazards::{self, Pending};
use super::timeline::{self, Deed};
use super::{streams, waits};
use crate::cuda::MAX_PROGRAM_DEVICE_BYTES;
use crate::diagnostic::{ErrorKind, Limit, bail};
use crate::host::Outcome;
use crate::host::call::Call;
use crate::host::faults::Touch;
use crate::host::value::Value;
use crate::host::world::World;
use crate::ir::{Scalar, pointer};
use crate::machine::{AccessKind, FindingKind};
use crate::words;
use std::rc::Rc;

/// An H200 has less than this, so the request fails there too.
const HOPELESS_BYTES: u64 = 150_000_000_000;

fn residence_at(call: &mut Call, index: usize) -> Residence {
    Residence::from_repr(call.int(index) as usize).unwrap_or(Residence::Device)
}

/// Takes the place for the pointer, the bytes and the residence.
pub fn allocate(call: &mut Call) -> Attempt {
    let result = result_place(call, 0)?;
    let bytes = call.bits(1);
    let residence = residence_at(call, 2);
    let is_doubtful = errors::is_doubtful(call) || call.world.gpu.errors.sticky.is_some();
    let pointer_to = if is_doubtful {
        Value::spoiled
    } else {
        Value::set
    };
    let world = &mut *call.world;
    if bytes >= HOPELESS_BYTES || world.gpu.errors.sticky.is_some() {
        world.store(result, Scalar::U64, pointer_to(0))?;
        let reason = format!("no GPU has {}", words::count(bytes, "byte"));
        let hint = "see that the size is right: a negative one becomes huge";
        return Err(errors::null_failure(Code::OUT_OF_MEMORY, &reason, hint));
    }
    let mut start = 0;
    if bytes > 0 {
        charge(world, bytes, residence)?;
        let name = world.name_at(result).unwrap_or_default();
        let allocation = Allocation {
            residence,
            name: name.clone(),
            bytes,
            allocated_at: Some(world.place()),
            freed_at: None,
            is_addressable: true,
            pending: Pending::default(),
        };
        let gpu = &mut world.gpu;
        start = pointer::to(gpu.allocations.add(&mut gpu.device, allocation));
        world.count_untimed(bytes >> 10);
        timeline::note(
            world,
            Deed::Allocate {
                name,
                bytes,
                residence,
            },
            world.now(),
        );
    }
    Ok(world.store(result, Scalar::U64, pointer_to(start))?)
}

fn charge(world: &mut World, bytes: u64, residence: Residence) -> Outcome<()> {
    let cost = Allocation::cost(bytes);
    if residence == Residence::Pinned {
        world.check_room(cost)?;
        world.memory.used += cost;
        return Ok(());
    }
    let used = &mut world.gpu.allocations.device_bytes;
    if *used + cost > MAX_PROGRAM_DEVICE_BYTES {
        bail!(
            Limit::DeviceMemory => None,
            "with these {}, the device's memory is over the limit of {} MiB",
            words::count(bytes, "byte"), MAX_PROGRAM_DEVICE_BYTES >> 20;
            "use less data, and free what is no longer needed"
        );
    }
    *used += cost;
    Ok(())
}

pub fn release(world: &mut World, region: usize) {
    let span = world.place();
    let gpu = &mut world.gpu;
    gpu.allocations.free(&mut gpu.device, region, span);
    let allocation = &gpu.allocations[region];
    let name = allocation.name.clone();
    let bytes = allocation.bytes;
    match allocation.residence {
        Residence::Pinned => world.memory.used -= Allocation::cost(bytes),
        _ => gpu.allocations.device_bytes -= Allocation::cost(bytes),
    }
    timeline::note(world, Deed::Free { name, bytes }, world.now());
}

/// The region that starts here, if a call that frees pinned memory, or the rest, may free it.
fn region_to_free(world: &World, start: u64, frees_pinned: bool) -> Attempt<usize> {
    if let Some(complaint) = allocations::freed_complaint(world, start, "frees") {
        return Err(complaint.failing(Code::INVALID_VALUE));
    }
    let whole = world.describe(start);
    let allocations = &world.gpu.allocations;
    let region = allocations.region_of(start);
    let (kind, problem, hint) = match region.map(|region| (region, &allocations[region])) {
        Some((_, allocation)) if allocation.allocated_at.is_none() => (
            FindingKind::WrongMemory,
            format!("{whole}, which was never allocated"),
            "a variable of the device goes by itself, so remove this",
        ),
        Some((_, it)) if (it.residence == Residence::Pinned) != frees_pinned => (
            FindingKind::WrongMemory,
            format!("{whole}, which is {} memory", it.residence.adjective()),
            "pinned memory goes back by `cudaFreeHost`, and the device's by `cudaFree`",
        ),
        Some((region, _)) if start == pointer::to(region) => return Ok(region),
        None if world
            .handle_at(start)
            .is_some_and(|(meant, _)| world.is_gpus(meant)) =>
        {
            (
                FindingKind::WrongMemory,
                format!("the variable {whole}, not the memory that it points to"),
                "remove the `&`",
            )
        }
        None if pointer::is_of_host(start) => (
            FindingKind::WrongMemory,
            format!("{whole}, which the CUDA runtime did not allocate"),
            "memory from `malloc` goes back by `free`, and from `new` by `delete`",
        ),
        _ => (
            FindingKind::OutOfBounds,
            "a pointer that no allocation starts at".into(),
            "keep the pointer that the allocation gave, and free that",
        ),
    };
    Err(Complaint::new(kind, format!("frees {problem}"), hint).failing(Code::INVALID_VALUE))
}

/// Takes the pointer, and the residence that the call is for. Waits for all work first.
pub fn free(call: &mut Call) -> Attempt {
    let start = call.bits(0);
    let frees_pinned = residence_at(call, 1) == Residence::Pinned;
    if start != 0 {
        let region = region_to_free(call.world, start, frees_pinned)?;
        waits::wait_for_all(call.world)?;
        release(call.world, region);
    }
    Ok(())
}

pub fn free_async(call: &mut Call) -> Attempt {
    let start = call.bits(0);
    let stream = call.bits(1);
    let world = &mut *call.world;
    if start != 0 {
        let region = region_to_free(world, start, false)?;
        let work = Rc::new(streams::begin(world, stream)?);
        let bytes = world.gpu.allocations[region].bytes as usize;
        hazards::note_range(world, &work, (region, 0..bytes), AccessKind::Write);
        world.gpu.streams.end(&work, 0);
        release(world, region);
    }
    Ok(())
}

/// Gives a `cudaMemoryType`.
pub fn residence(call: &mut Call) -> Outcome<u64> {
    let address = call.bits(0);
    let gpu = &call.world.gpu;
    Ok(match gpu.locate(address, 1) {
        Some((region, _)) => gpu.allocations[region].residence as u64,
        None if gpu.allocations.is_registered(address) => Residence::Pinned as u64,
        None => 0,
    })
}

/// The region of the device's variable that starts here.
pub fn symbol_at(world: &World, address: u64) -> Attempt<usize> {
    let allocations = &world.gpu.allocations;
    let is_symbol = |&region: &usize| {
        allocations[region].allocated_at.is_none() && address == pointer::to(region)
    };
    allocations
        .region_of(address)
        .filter(is_symbol)
        .ok_or_else(|| {
            let hint = "pass the name of a `__device__` or `__constant__` variable, without `&` or \
                    quotes";
            failure(
                Code::INVALID_SYMBOL,
                "it is given no variable of the device",
                hint,
            )
        })
}

/// Takes a symbol, and the places for its address and its size. Either place may be null.
pub fn find_symbol(call: &mut Call) -> Attempt {
    let [symbol, address, size] = [0, 1, 2].map(|index| call.bits(index));
    let world = &mut *call.world;
    for result in [address, size] {
        errors::excuse(world, result, Scalar::U64.size().into());
    }
    let region = symbol_at(world, symbol)?;
    if address != 0 {
        world.gpu.allocations[region].is_addressable = true;
        world.set_number(address, Scalar::U64, symbol)?;
    }
    if size != 0 {
        world.set_number(size, Scalar::U64, world.gpu.allocations[region].bytes)?;
    }
    Ok(())
}

/// Prefetching and advice change no value. Takes a range of managed memory, and a stream.
pub fn hint(call: &mut Call) -> Attempt {
    let [address, bytes, stream] = [0, 1, 2].map(|index| call.bits(index));
    let world = &*call.world;
    let gpu = &world.gpu;
    gpu.streams.slot_of(stream)?;
    if let Some(complaint) = allocations::freed_complaint(world, address, "names") {
        return Err(complaint.failing(Code::INVALID_VALUE));
    }
    match gpu.locate(address, bytes) {
        Some((region, _)) if gpu.allocations[region].residence == Residence::Managed => Ok(()),
        _ => Err(failure(
            Code::INVALID_VALUE,
            "its bytes are not all managed memory",
            "pass a range within memory from `cudaMallocManaged`",
        )),
    }
}

pub fn register(call: &mut Call) -> Attempt {
    let start = call.bits(0);
    let bytes = call.bits(1);
    let world = &mut *call.world;
    if !pointer::is_of_host(start) || bytes == 0 {
        let reason = "it is given none of the host's ordinary memory";
        return Err(failure(
            Code::INVALID_VALUE,
            reason,
            "pass memory from `malloc` or `new`",
        ));
    }
    world.fits(start, bytes, Touch::Read)?;
    let end = start.saturating_add(bytes);
    let registered = &mut world.gpu.allocations.registered;
    if registered
        .range(..end)
        .next_back()
        .is_some_and(|(_, &last)| last > start)
    {
        let reason = "some of that memory is registered already";
        return Err(failure(
            Code::ALREADY_REGISTERED,
            reason,
            "register it once",
        ));
    }
    registered.insert(start, end);
    Ok(())
}

pub fn unregister(call: &mut Call) -> Attempt {
    let start = call.bits(0);
    if call
        .world
        .gpu
        .allocations
        .registered
        .remove(&start)
        .is_none()
    {
        let hint = "pass the pointer that `cudaHostRegister` was given";
        return Err(failure(
            Code::NOT_REGISTERED,
            "that memory is not registered",
            hint,
        ));
    }
    Ok(waits::wait_for_all(call.world)?)
}

/// Takes the place for the device's pointer, and the host's.
pub fn device_pointer(call: &mut Call) -> Attempt {
    let result = result_place(call, 0)?;
    let address = call.bits(1);
    let world = &mut *call.world;
    let gpu = &world.gpu;
    if gpu.allocations.is_registered(address) {
        bail!(
            ErrorKind::Unsupported => None,
            "a kernel's pointer to memory from `cudaHostRegister` is not supported";
            "allocate it with `cudaHostAlloc`"
        );
    }
    let is_mapped = |(region, _)| gpu.allocations[region].residence != Residence::Device;
    if !gpu.locate(address, 1).is_some_and(is_mapped) {
        errors::excuse(world, result, Scalar::U64.size().into());
        let hint = "allocate it with `cudaHostAlloc`";
        return Err(failure(
            Code::INVALID_VALUE,
            "that memory is not pinned",
            hint,
        ));
    }
    Ok(world.set_number(result, Scalar::U64, address)?)
}
