//! Copies and sets, of one, two or three dimensions.

use super::allocations::{self, Residence};
use super::errors::{self, Attempt, Code, Complaint, Failure, failure};
use super::streams::{self, Work};
use super::timeline::{self, Deed, Direction};
use super::{access, hazards, memory, pace, waits};
use crate::host::call::Call;
use crate::host::faults::Touch;
use crate::host::value::{SET, SPOILED};
use crate::host::world::World;
use crate::ir::pointer;
use crate::machine::{AccessKind, FindingKind, PAGE_BYTES};
use std::rc::Rc;

/// The `cudaMemcpyKind`s that name a direction, by their numbers. The next leaves it open.
const KINDS: [&str; 4] = [
    "HostToHost",
    "HostToDevice",
    "DeviceToHost",
    "DeviceToDevice",
];
/// Moving so many bytes takes us about as long as a step of the host.
const BYTES_PER_STEP: u64 = 8;

/// The bytes of a row, the rows of a slice, and the slices.
type Extent = [u64; 3];

#[derive(Clone, Copy)]
struct Side {
    address: u64,
    /// From one row to the next, and from one slice to the next.
    pitches: [u64; 2],
    touch: AccessKind,
    /// Nothing for the host's ordinary memory.
    residence: Option<Residence>,
    /// The call takes the name of a device's variable here.
    is_symbol: bool,
}

impl Side {
    fn new(world: &World, address: u64, pitches: [u64; 2], touch: AccessKind) -> Self {
        let allocations = &world.gpu.allocations;
        let region = allocations.region_of(address);
        Self {
            address,
            pitches,
            touch,
            residence: region.map(|region| allocations[region].residence),
            is_symbol: false,
        }
    }

    /// From three arguments: its address and its pitches.
    fn given(call: &mut Call, first: usize, touch: AccessKind) -> Self {
        let [address, row, slice] = [0, 1, 2].map(|index| call.bits(first + index));
        Self::new(call.world, address, [row, slice], touch)
    }

    /// From its first byte to its last.
    fn length(self, [width, rows, slices]: Extent) -> u64 {
        let last_row = self.pitches[0].saturating_mul(rows.saturating_sub(1));
        let last_slice = self.pitches[1].saturating_mul(slices.saturating_sub(1));
        width.saturating_add(last_row).saturating_add(last_slice)
    }

    fn rows(self, [_, rows, slices]: Extent) -> impl Iterator<Item = u64> {
        let [row, slice] = self.pitches;
        (0..rows * slices).map(move |nth| self.address + nth / rows * slice + nth % rows * row)
    }

    fn is_device(self) -> bool {
        matches!(self.residence, Some(Residence::Device | Residence::Managed))
    }

    fn is_pageable(self, world: &World) -> bool {
        self.residence.is_none() && !world.gpu.allocations.is_registered(self.address)
    }

    fn name(self, world: &World) -> String {
        let allocations = &world.gpu.allocations;
        match allocations.region_of(self.address) {
            Some(region) => allocations[region].name.clone(),
            None => world.variable_at(self.address).unwrap_or_default().into(),
        }
    }

    /// Fails where the runtime would notice. An overrun of ordinary memory it does not.
    fn check(self, world: &World, extent: Extent) -> Attempt {
        let [width, rows, slices] = extent;
        let [row, slice] = self.pitches;
        if rows > 1 && row < width || slices > 1 && slice / rows < row {
            let hint = "a pitch is the bytes from one row to the next, and a width is in bytes too";
            let reason = "a row is wider than its pitch";
            return Err(failure(Code::INVALID_PITCH, reason, hint));
        }
        let allocations = &world.gpu.allocations;
        let Some(region) = allocations.region_of(self.address) else {
            if pointer::is_of_host(self.address) {
                return Ok(());
            }
            let reason = "a pointer is null, or leads nowhere";
            return Err(failure(
                Code::INVALID_VALUE,
                reason,
                "allocate the memory first",
            ));
        };
        let verb = self.touch.verb();
        let length = self.length(extent);
        let complaint = if !allocations[region].is_addressable && !self.is_symbol {
            let whole = world.describe(self.address);
            let problem = format!("{verb} {whole}, but the host has no address for that");
            let hint = "use `cudaMemcpyToSymbol` or `cudaMemcpyFromSymbol`, or ask \
                        `cudaGetSymbolAddress`";
            Complaint::new(FindingKind::WrongMemory, problem, hint)
        } else if world.gpu.locate(self.address, length).is_some() {
            return Ok(());
        } else {
            allocations::freed_complaint(world, self.address, verb)
                .unwrap_or_else(|| access::overrun(world, self.address, length, verb))
        };
        Err(complaint.failing(Code::INVALID_VALUE))
    }

    /// The row that starts at `row` is touched by `work`.
    fn note(self, world: &mut World, work: &Rc<Work>, row: u64, width: u64) {
        if let Some((region, offset)) = world.gpu.locate(row, width) {
            let bytes = offset..offset + width as usize;
            hazards::note_range(world, work, (region, bytes), self.touch);
        }
    }
}

/// The last arguments of each call.
#[derive(Clone, Copy)]
struct Queueing {
    stream: u64,
    is_async: bool,
    is_doubtful: bool,
}

impl Queueing {
    fn given(call: &mut Call, first: usize) -> Self {
        Self {
            stream: call.bits(first),
            is_async: call.bits(first + 1) != 0,
            is_doubtful: errors::is_doubtful(call),
        }
    }
}

fn extent_at(call: &mut Call, first: usize) -> Extent {
    [0, 1, 2].map(|index| call.bits(first + index))
}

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
        Side::new(world, addresses[0], [0; 2], AccessKind::Write),
        Side::new(world, addresses[1], [0; 2], AccessKind::Read),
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

fn excuse_if_failed(world: &mut World, to: Side, extent: Extent, result: Attempt) -> Attempt {
    if result.is_err() || world.gpu.errors.fatal.is_some() {
        errors::excuse(world, to.address, to.length(extent));
    }
    result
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
    for (side, touch) in [(from, Touch::Read), (to, Touch::Write)] {
        let length = side.length(extent);
        if length > world.room(side.address) {
            if !queueing.is_doubtful {
                world.fits(side.address, length, touch)?;
            }
            return Err(Failure::Error(Code::SUCCESS, None));
        }
    }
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
    let end = world
        .gpu
        .streams
        .end(&work, pace::copy(bytes, direction, is_pageable));
    let deed = Deed::Copy {
        to: to.name(world),
        from: from.name(world),
        bytes,
        direction,
    };
    timeline::note_work(world, deed, &work, end);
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

fn count_row(world: &mut World, width: u64) {
    world.count_untimed((width + PAGE_BYTES as u64 / 16) / BYTES_PER_STEP);
}

/// Takes a side, the extent, the byte, the stream, and whether it is asynchronous.
pub fn set(call: &mut Call) -> Attempt {
    let to = Side::given(call, 0, AccessKind::Write);
    let extent = extent_at(call, 3);
    let byte = call.int(6) as u8;
    let queueing = Queueing::given(call, 7);
    let result = fill(call.world, to, extent, byte, queueing);
    excuse_if_failed(call.world, to, extent, result)
}

fn fill(world: &mut World, to: Side, extent: Extent, byte: u8, queueing: Queueing) -> Attempt {
    if extent.contains(&0) {
        return Ok(());
    }
    if pointer::is_of_host(to.address) {
        let problem = format!("sets {}, which is on the host", world.describe(to.address));
        let hint = "set the host's memory with `memset`";
        let complaint = Complaint::new(FindingKind::WrongMemory, problem, hint);
        return Err(complaint.failing(Code::INVALID_VALUE));
    }
    to.check(world, extent).map_err(|failure| match failure {
        Failure::Error(_, complaint) => Failure::Error(Code::INVALID_VALUE, complaint),
        stop => stop,
    })?;
    let work = Rc::new(streams::begin(world, queueing.stream)?);
    let width = extent[0];
    let bytes = [byte; PAGE_BYTES];
    let marks = [if queueing.is_doubtful { SPOILED } else { SET }; PAGE_BYTES];
    for row in to.rows(extent) {
        to.note(world, &work, row, width);
        for offset in (0..width).step_by(PAGE_BYTES) {
            let size = (width - offset).min(PAGE_BYTES as u64) as usize;
            if let Some(spot) = world.gpu.locate(row + offset, size as u64) {
                world.gpu.put(spot, &bytes[..size], &marks[..size]);
            }
        }
        count_row(world, width);
    }
    let bytes = extent.iter().product();
    let end = world.gpu.streams.end(&work, pace::set(bytes));
    let name = to.name(world);
    timeline::note_work(world, Deed::Set { name, bytes }, &work, end);
    if !queueing.is_async && to.residence != Some(Residence::Device) {
        waits::wait(world, &world.gpu.streams.clock(work.ticket.slot).clone())?;
    }
    Ok(())
}
