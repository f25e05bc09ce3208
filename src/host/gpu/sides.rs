//! What copies and sets share: the memory on each side, its checks, and how they are queued.

use super::allocations::{self, Residence};
use super::errors::{self, Attempt, Code, Complaint, failure};
use super::streams::Work;
use super::{access, hazards};
use crate::host::call::Call;
use crate::host::world::World;
use crate::ir::pointer;
use crate::machine::{AccessKind, FindingKind};
use std::rc::Rc;

/// Moving so many bytes takes us about as long as a step of the host.
const BYTES_PER_STEP: u64 = 8;
const STEPS_PER_ROW: u64 = 32;

/// The bytes of a row, the rows of a slice, and the slices.
pub type Extent = [u64; 3];

#[derive(Clone, Copy)]
pub struct Side {
    pub address: u64,
    /// From one row to the next, and from one slice to the next.
    pitches: [u64; 2],
    touch: AccessKind,
    /// Nothing for the host's ordinary memory.
    pub residence: Option<Residence>,
    /// The call takes the name of a device's variable here.
    pub is_symbol: bool,
}

impl Side {
    pub fn new(world: &World, address: u64, pitches: [u64; 2], touch: AccessKind) -> Self {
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
    pub fn given(call: &mut Call, first: usize, touch: AccessKind) -> Self {
        let [address, row, slice] = [0, 1, 2].map(|index| call.bits(first + index));
        Self::new(call.world, address, [row, slice], touch)
    }

    /// From its first byte to its last.
    pub fn length(self, [width, rows, slices]: Extent) -> u64 {
        let last_row = self.pitches[0].saturating_mul(rows.saturating_sub(1));
        let last_slice = self.pitches[1].saturating_mul(slices.saturating_sub(1));
        width.saturating_add(last_row).saturating_add(last_slice)
    }

    pub fn rows(self, [_, rows, slices]: Extent) -> impl Iterator<Item = u64> {
        let [row, slice] = self.pitches;
        (0..rows * slices).map(move |nth| self.address + nth / rows * slice + nth % rows * row)
    }

    pub fn is_device(self) -> bool {
        matches!(self.residence, Some(Residence::Device | Residence::Managed))
    }

    pub fn is_pageable(self, world: &World) -> bool {
        self.residence.is_none() && !world.gpu.allocations.is_registered(self.address)
    }

    pub fn name(self, world: &World) -> String {
        let allocations = &world.gpu.allocations;
        match allocations.region_of(self.address) {
            Some(region) => allocations[region].name.clone(),
            None => world.variable_at(self.address).unwrap_or_default().into(),
        }
    }

    /// Fails where the runtime would notice. An overrun of ordinary memory it does not.
    pub fn check(self, world: &World, extent: Extent) -> Attempt {
        let [width, rows, slices] = extent;
        let [row, slice] = self.pitches;
        if row < width || slices > 1 && slice / rows < row {
            let code = if rows > 1 {
                Code::INVALID_PITCH
            } else {
                Code::INVALID_VALUE
            };
            let hint = "a pitch is the bytes from one row to the next, and a width is in bytes too";
            return Err(failure(code, "a row is wider than its pitch", hint));
        }
        let allocations = &world.gpu.allocations;
        let Some(region) = allocations.region_of(self.address) else {
            if pointer::is_of_host(self.address) {
                return Ok(());
            }
            let reason = "a pointer is null, or leads nowhere";
            return Err(errors::null_failure(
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
    pub fn note(self, world: &mut World, work: &Rc<Work>, row: u64, width: u64) {
        if let Some((region, offset)) = world.gpu.locate(row, width) {
            let bytes = offset..offset + width as usize;
            hazards::note_range(world, work, (region, bytes), self.touch);
        }
    }
}

/// The last arguments of each call.
#[derive(Clone, Copy)]
pub struct Queueing {
    pub stream: u64,
    pub is_async: bool,
    pub is_doubtful: bool,
}

impl Queueing {
    pub fn given(call: &mut Call, first: usize) -> Self {
        Self {
            stream: call.bits(first),
            is_async: call.bits(first + 1) != 0,
            is_doubtful: errors::is_doubtful(call),
        }
    }
}

pub fn extent_at(call: &mut Call, first: usize) -> Extent {
    [0, 1, 2].map(|index| call.bits(first + index))
}

pub fn excuse_if_failed(world: &mut World, to: Side, extent: Extent, result: Attempt) -> Attempt {
    if result.is_err() || world.gpu.errors.fatal.is_some() {
        errors::excuse(world, to.address, to.length(extent));
    }
    result
}

pub fn count_row(world: &mut World, width: u64) {
    world.count_untimed(STEPS_PER_ROW + width / BYTES_PER_STEP);
}
