//! Copies, of one, two or three dimensions.

use super::allocations::Residence;
use super::engines::Engine;
use super::errors::{self, Attempt, Code, Complaint, failure};
use super::sides::{Extent, Queueing, Side, count_row, excuse_if_failed, extent_at};
use super::timeline::{self, Deed, Direction};
use super::{memory, streams, waits};
use crate::host::Outcome;
use crate::host::call::Call;
use crate::host::faults::Touch;
use crate::host::world::World;
use crate::ir::pointer;
use crate::machine::{AccessKind, FindingKind, PAGE_BYTES};
use crate::timing::model::Route;
use std::rc::Rc;

/// The `cudaMemcpyKind`s that name a direction, by their numbers. The next leaves it open.
const KINDS: [&str; 4] = [
    "HostToHost",
    "HostToDevice",
    "DeviceToHost",
    "DeviceToDevice",
];

/// Takes both sides, the extent, the kind, the stream, and whether it is asynchronous.
pub fn copy(call: &mut Call) -> Attempt {
    let to = Side::given(call, 0, AccessKind::Write);
    let from = Side::given(call, 3, AccessKind::Read);
    let extent = extent_at(call, 6);
    let kind = call.int(9) as usize;
    let queueing = Queueing::given(call, 10);
    let result = transfer(call.world, [to, from], extent, kind, queueing);
    excuse_if_failed(call.world, to, extent, result)
}

/// Takes the symbol, an offset in it, the other side, the bytes, whether they go to the symbol,
/// and then the same as [`copy`].
pub fn copy_symbol(call: &mut Call) -> Attempt {
    let [symbol, offset, other, bytes, is_inward] = [0, 1, 2, 3, 4].map(|index| call.bits(index));
    let kind = call.int(5) as usize;
    let queueing = Queueing::given(call, 6);
    let world = &mut *call.world;
    let inside = symbol.wrapping_add(offset.min(u32::MAX.into()));
    let addresses = if is_inward != 0 {
        [inside, other]
    } else {
        [other, inside]
    };
    let mut sides = [
        Side::new(world, addresses[0], [bytes; 2], AccessKind::Write),
        Side::new(world, addresses[1], [bytes; 2], AccessKind::Read),
    ];
    let own = usize::from(is_inward == 0);
    sides[own].is_symbol = true;
    let extent = [bytes, 1, 1];
    let result = memory::symbol_at(world, symbol).and_then(|_| {
        if kind < KINDS.len() && !claims_device(kind, own) {
            return Err(contradiction(world, sides, own, kind).failing(Code::INVALID_DIRECTION));
        }
        transfer(world, sides, extent, kind, queueing)
    });
    excuse_if_failed(world, sides[0], extent, result)
}

/// Whether a kind puts the destination, which is side 0, or the source on the device.
fn claims_device(kind: usize, side: usize) -> bool {
    kind >> side & 1 == 1
}

fn direction_of([to, from]: [Side; 2]) -> Direction {
    match (from.is_device(), to.is_device()) {
        (false, false) => Direction::WithinHost,
        (false, true) => Direction::ToDevice,
        (true, false) => Direction::ToHost,
        (true, true) => Direction::WithinDevice,
    }
}

fn contradiction(world: &World, sides: [Side; 2], side: usize, kind: usize) -> Complaint {
    let problem = format!(
        "says `cudaMemcpy{}`, but its {}, {}, is on the {}",
        KINDS[kind],
        ["destination", "source"][side],
        world.describe(sides[side].address),
        if sides[side].is_device() {
            "device"
        } else {
            "host"
        }
    );
    let hint = format!(
        "the destination comes first, and then the source. For these two, the direction is \
         `cudaMemcpy{}`",
        KINDS[direction_of(sides) as usize]
    );
    Complaint::new(FindingKind::WrongMemory, problem, hint)
}

/// Pinned and managed memory may stand on either side. A GPU fails only if it is handed ordinary
/// memory for its own, and puts up with the opposite mistake, which is given back.
fn check_direction(world: &World, sides: [Side; 2], kind: usize) -> Attempt<Option<Complaint>> {
    if kind > KINDS.len() {
        let hint = "pass `cudaMemcpyHostToDevice` or one of its like";
        return Err(failure(
            Code::INVALID_DIRECTION,
            "it is given no direction",
            hint,
        ));
    }
    let mut tolerated = None;
    for (index, side) in sides.into_iter().enumerate().filter(|_| kind < KINDS.len()) {
        if !claims_device(kind, index) && side.residence == Some(Residence::Device) {
            tolerated = Some(contradiction(world, sides, index, kind));
        } else if claims_device(kind, index)
            && pointer::is_of_host(side.address)
            && side.is_pageable(world)
        {
            return Err(contradiction(world, sides, index, kind).failing(Code::INVALID_VALUE));
        }
    }
    Ok(tolerated)
}

/// The address of a pointer or a vector is given, where what that leads to was meant.
fn stray_address(
    world: &mut World,
    side: Side,
    length: u64,
    is_for_device: bool,
) -> Option<Complaint> {
    let (meant, is_container) = world.handle_at(side.address)?;
    let overruns = length > world.room(side.address);
    if !is_container && !overruns && !is_for_device {
        return None;
    }
    errors::excuse(world, meant, length);
    let kind = if overruns && !is_for_device {
        FindingKind::OutOfBounds
    } else {
        FindingKind::WrongMemory
    };
    let name = world.describe(side.address);
    let problem = format!("is given the address of {name} itself, not that of its elements");
    let hint = if is_container {
        "pass its `data()`"
    } else {
        "it is a pointer already, so remove the `&`"
    };
    Some(Complaint::new(kind, problem, hint))
}

fn transfer(
    world: &mut World,
    sides: [Side; 2],
    extent: Extent,
    kind: usize,
    queueing: Queueing,
) -> Attempt {
    if extent.contains(&0) {
        return Ok(());
    }
    let [to, from] = sides;
    for (index, side) in sides.into_iter().enumerate() {
        let is_for_device = kind < KINDS.len() && claims_device(kind, index);
        if let Some(complaint) = stray_address(world, side, side.length(extent), is_for_device) {
            if is_for_device {
                return Err(complaint.failing(Code::INVALID_VALUE));
            }
            complaint.report(world);
            errors::excuse(world, to.address, to.length(extent));
            return Ok(());
        }
    }
    // Which way the data should have gone is anybody's guess.
    let tolerated = check_direction(world, sides, kind).inspect_err(|_| {
        errors::excuse(world, from.address, from.length(extent));
    })?;
    to.check(world, extent)?;
    from.check(world, extent)?;
    if let Some(complaint) = tolerated.filter(|_| !queueing.is_doubtful) {
        complaint.report(world);
        errors::excuse(world, from.address, from.length(extent));
    }
    let extent = part_that_fits(world, sides, extent, queueing)?;
    let work = Rc::new(streams::begin(world, queueing.stream)?);
    let width = extent[0];
    if world.gpu.errors.fatal.is_none() {
        for (target, source) in to.rows(extent).zip(from.rows(extent)) {
            from.note(world, &work, source, width);
            to.note(world, &work, target, width);
            move_row(world, target, source, width)?;
        }
    }
    let bytes = extent.iter().product();
    let direction = direction_of(sides);
    let is_pageable = to.is_pageable(world) || from.is_pageable(world);
    let route = match direction {
        Direction::WithinDevice => Route::WithinDevice,
        _ if is_pageable => Route::Pageable,
        _ => Route::Pinned,
    };
    let nanoseconds = world.gpu.rates.copy_time(bytes, route);
    let engine = match direction {
        Direction::ToDevice => Some(Engine::ToDevice),
        Direction::ToHost => Some(Engine::ToHost),
        Direction::WithinHost | Direction::WithinDevice => None,
    };
    let times = world.gpu.streams.end_on(engine, &work, nanoseconds);
    let deed = Deed::Copy {
        to: to.name(world),
        from: from.name(world),
        bytes,
        direction,
    };
    timeline::note_work(world, deed, &work, times);
    let clock = world.gpu.streams.clock(work.ticket.slot).clone();
    if !queueing.is_async
        && sides
            .iter()
            .any(|it| it.residence != Some(Residence::Device))
    {
        waits::wait(world, &clock)?;
    } else if to.is_pageable(world) {
        // The GPU cannot write ordinary memory by itself, so the host stays to do it.
        waits::catch_up(world, &clock);
    }
    Ok(())
}

/// A GPU does not notice an overrun of ordinary memory. Here it is reported, and cut short.
fn part_that_fits(
    world: &mut World,
    [to, from]: [Side; 2],
    extent: Extent,
    queueing: Queueing,
) -> Outcome<Extent> {
    for (side, touch) in [(from, Touch::Read), (to, Touch::Write)] {
        let length = side.length(extent);
        if length <= world.room(side.address) {
            continue;
        } else if !queueing.is_doubtful {
            world.fits(side.address, length, touch)?;
        }
        errors::excuse(world, to.address, to.length(extent));
        let room = world.room(to.address).min(world.room(from.address));
        return Ok([extent[0].min(room), 1, 1]);
    }
    Ok(extent)
}

/// Both rows are known to be there.
fn move_row(world: &mut World, to: u64, from: u64, width: u64) -> Attempt {
    let mut bytes = [0; PAGE_BYTES];
    let mut marks = [0; PAGE_BYTES];
    for offset in (0..width).step_by(PAGE_BYTES) {
        let size = (width - offset).min(PAGE_BYTES as u64);
        let bytes = &mut bytes[..size as usize];
        let marks = &mut marks[..size as usize];
        if !world.gpu.peek(from + offset, bytes, marks) {
            world.read_marked(from + offset, bytes, marks)?;
        }
        match world.gpu.locate(to + offset, size) {
            Some(spot) => world.gpu.put(spot, bytes, marks),
            None => world.write_marked(to + offset, bytes, marks)?,
        }
    }
    count_row(world, width);
    Ok(())
}
