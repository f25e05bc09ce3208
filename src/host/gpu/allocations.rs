//! What the runtime knows of each region of the device's memory.

use super::Gpu;
use super::blame::Cause;
use super::errors::Complaint;
use super::hazards::Pending;
use crate::diagnostic::Span;
use crate::host::world::World;
use crate::ir::{Region, Scalar, Space, pointer};
use crate::machine::{Device, FindingKind, PAGE_BYTES};
use crate::words;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// So many freed regions keep their story, for findings, before one is used again.
const QUARANTINE: usize = 4096;

/// Numbered as `cudaMemoryType` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
pub enum Residence {
    Pinned = 1,
    Device,
    Managed,
}

impl Residence {
    pub fn adjective(self) -> &'static str {
        match self {
            Self::Pinned => "pinned",
            Self::Device => "device",
            Self::Managed => "managed",
        }
    }
}

pub struct Allocation {
    pub residence: Residence,
    /// Of the host's variable that it was given to, or of the device's that it is. May be empty.
    pub name: String,
    pub bytes: u64,
    /// Nothing for a variable of the device.
    pub allocated_at: Option<Span>,
    pub freed_at: Option<Span>,
    /// For a variable of the device, the host has only its name, until it asks for its address.
    pub is_addressable: bool,
    pub pending: Pending,
}

impl Allocation {
    /// What it counts for against a limit. A small one takes a page.
    pub fn cost(bytes: u64) -> u64 {
        bytes.max(PAGE_BYTES as u64)
    }

    pub fn story(&self) -> Vec<Span> {
        self.allocated_at.into_iter().chain(self.freed_at).collect()
    }
}

#[derive(Default)]
pub struct Allocations {
    /// Nothing for a region that the host has no business with.
    by_region: Vec<Option<Allocation>>,
    /// Oldest first.
    freed: VecDeque<usize>,
    pub device_bytes: u64,
    /// The program may make streams, so that even device memory can be used out of order.
    has_streams: bool,
    /// The start and the end of each range of ordinary memory that has been pinned.
    pub registered: BTreeMap<u64, u64>,
}

impl Allocations {
    pub fn new(device: &mut Device, has_streams: bool) -> Self {
        let mut all = Self {
            has_streams,
            ..Self::default()
        };
        let program = device.job().program.clone();
        for (index, region) in program.regions.iter().enumerate() {
            if !matches!(region.space, Space::Global | Space::Constant) {
                continue;
            }
            let is_managed = program.managed.contains(&index);
            let residence = if is_managed {
                Residence::Managed
            } else {
                Residence::Device
            };
            let allocation = Allocation {
                residence,
                name: region.name.clone(),
                bytes: region.bytes.into(),
                allocated_at: None,
                freed_at: None,
                is_addressable: is_managed,
                pending: Pending::default(),
            };
            all.device_bytes += allocation.bytes;
            all.put(device, index, allocation);
        }
        all
    }

    fn put(&mut self, device: &mut Device, region: usize, allocation: Allocation) {
        device.watch(region, self.is_watched(allocation.residence));
        if region >= self.by_region.len() {
            self.by_region.resize_with(region + 1, || None);
        }
        self.by_region[region] = Some(allocation);
    }

    /// Whether memory of this sort can be touched by two that nothing orders.
    pub fn is_watched(&self, residence: Residence) -> bool {
        self.has_streams || residence != Residence::Device
    }

    /// Gives its region.
    pub fn add(&mut self, device: &mut Device, allocation: Allocation) -> usize {
        let name = match &*allocation.name {
            "" => "allocation",
            name => name,
        };
        let reused = if self.freed.len() > QUARANTINE {
            self.freed.pop_front()
        } else {
            None
        };
        let region = device.allocate(buffer(name, allocation.bytes as u32), reused);
        self.put(device, region, allocation);
        region
    }

    pub fn free(&mut self, device: &mut Device, region: usize, span: Span) {
        device.free(region);
        self.freed.push_back(region);
        self[region].freed_at = Some(span);
        self[region].pending = Pending::default();
    }

    #[inline(always)]
    pub fn get(&self, region: usize) -> Option<&Allocation> {
        self.by_region.as_slice().get(region)?.as_ref()
    }

    /// The allocation that an address points into or near, alive or freed.
    #[inline(always)]
    pub fn region_of(&self, address: u64) -> Option<usize> {
        let region = pointer::split(address).0;
        let is_plain = address < pointer::OF_HOST;
        self.get(region).filter(|_| is_plain).map(|_| region)
    }

    /// The regions that have been allocated, and not freed.
    pub fn live(&self) -> Vec<usize> {
        let is_live = |&region: &usize| {
            self.get(region)
                .is_some_and(|it| it.allocated_at.is_some() && it.freed_at.is_none())
        };
        (0..self.by_region.len()).filter(is_live).collect()
    }

    pub fn is_registered(&self, address: u64) -> bool {
        let before = self.registered.range(..=address).next_back();
        before.is_some_and(|(_, &end)| address < end)
    }
}

impl std::ops::Index<usize> for Allocations {
    type Output = Allocation;

    #[inline(always)]
    fn index(&self, region: usize) -> &Allocation {
        self.get(region).expect("the region is an allocation's")
    }
}

impl std::ops::IndexMut<usize> for Allocations {
    #[inline(always)]
    fn index_mut(&mut self, region: usize) -> &mut Allocation {
        let slot = &mut self.by_region.as_mut_slice()[region];
        slot.as_mut().expect("the region is an allocation's")
    }
}

/// It is shown as words until a kernel's parameter gives it a type.
pub fn buffer(name: &str, bytes: u32) -> Region {
    Region {
        name: name.into(),
        space: Space::Global,
        element: if bytes.is_multiple_of(4) {
            Scalar::I32
        } else {
            Scalar::U8
        },
        bytes,
        initial: Vec::new(),
        record: None,
    }
}

impl Gpu {
    /// How many bytes lie from here to the end of an allocation or a symbol: 0 if the address is
    /// outside it, or if it is freed. Nothing if the address never belonged to any.
    #[inline(always)]
    pub(in crate::host) fn room(&self, address: u64) -> Option<u64> {
        let region = self.allocations.region_of(address)?;
        let bytes = u64::from(self.device.memory().bytes_of(region));
        Some(bytes.saturating_sub(pointer::split(address).1 as u64))
    }

    /// The allocation that an address belongs to, as a noun.
    pub(in crate::host) fn describe(&self, address: u64) -> Option<String> {
        let allocation = &self.allocations[self.allocations.region_of(address)?];
        let sources = &self.device.job().program.sources;
        Some(match allocation.allocated_at {
            Some(span) if allocation.name.is_empty() => format!(
                "the {} memory from line {}",
                allocation.residence.adjective(),
                sources.line_of(span.start)
            ),
            _ => format!("`{}`", allocation.name),
        })
    }

    /// For someone who watches a pointer, whose name its allocation usually has.
    pub(in crate::host) fn describe_pointer(&self, address: u64) -> Option<String> {
        let allocation = &self.allocations[self.allocations.region_of(address)?];
        let state = match allocation.freed_at {
            Some(_) => "freed",
            None => allocation.residence.adjective(),
        };
        let offset = match pointer::split(address).1 {
            0 => String::new(),
            offset => format!("byte {offset} of "),
        };
        let size = words::count(allocation.bytes, "byte");
        Some(format!("{offset}{state} memory, {size}"))
    }
}

/// For a call or an access that `verb`s memory of the runtime's that is freed.
pub fn freed_complaint(world: &World, address: u64, verb: &str) -> Option<Complaint> {
    let allocations = &world.gpu.allocations;
    let allocation = &allocations[allocations.region_of(address)?];
    let freed_at = allocation.freed_at?;
    let line = world.line_of(freed_at);
    let problem = format!(
        "{verb} {}, which line {line} has freed",
        world.describe(address)
    );
    let hint = "free it once, after its last use";
    let complaint = Complaint::new(FindingKind::UseAfterFree, problem, hint);
    Some(
        complaint
            .with_story(allocation.story())
            .because(Cause::FreedAt(freed_at)),
    )
}
