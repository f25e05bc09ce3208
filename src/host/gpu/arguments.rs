//! A kernel's registers from the bytes of the host's arguments, and the names that they give.

use super::Gpu;
use super::allocations::{self, Residence};
use super::errors::Complaint;
use crate::host::value::{Bytes, SPOILED, UNSET};
use crate::ir::{Kernel, Parameter, pointer};
use crate::machine::{FindingKind, Job};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Arguments {
    /// One for each of the kernel's parameters.
    pub bits: Vec<u64>,
    /// The allocations that they point to.
    pub regions: Vec<usize>,
    /// Those that point into the host's ordinary memory.
    pub host_pointers: Vec<u64>,
    /// Those that go by a parameter's name, each with its own.
    renamed: Vec<(usize, String)>,
    /// The regions that hold the arrays of structs.
    arrays: Vec<usize>,
    /// One comes of a fault that has been reported.
    pub is_doubtful: bool,
}

fn bytes_of<'a>(parameter: &Parameter, given: &'a [Bytes]) -> (&'a [u8], &'a [u8]) {
    let size = match parameter.bytes {
        Some(bytes) => bytes,
        None if parameter.is_buffer => 8,
        None => parameter.ty.size(),
    };
    let range = parameter.offset as usize..(parameter.offset + size) as usize;
    let found = |argument: &'a Bytes| {
        Some((
            argument.bytes.get(range.clone())?,
            argument.marks.get(range)?,
        ))
    };
    // An argument is cut short only by a fault that has been reported.
    given
        .get(parameter.argument)
        .and_then(found)
        .unwrap_or((&[0], &[SPOILED]))
}

fn number_in(bytes: &[u8]) -> u64 {
    let mut raw = [0; 8];
    raw[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(raw)
}

impl Arguments {
    /// The arrays in structs are left out, until they are [given](Self::give).
    pub fn read(gpu: &Gpu, kernel: &Kernel, given: &[Bytes]) -> Self {
        let mut arguments = Self::default();
        for parameter in &kernel.parameters {
            let (bytes, marks) = bytes_of(parameter, given);
            let mut bits = 0;
            if parameter.bytes.is_none() {
                arguments.is_doubtful |= marks.contains(&SPOILED);
                bits = number_in(bytes);
            }
            if parameter.is_buffer {
                arguments.regions.extend(gpu.allocations.region_of(bits));
                arguments
                    .host_pointers
                    .extend(pointer::is_of_host(bits).then_some(bits));
            } else {
                bits = parameter.ty.normalize(bits);
            }
            arguments.bits.push(bits);
        }
        arguments
    }

    /// Of a device's variable whose name the host has passed for its address.
    pub fn complaint(&self, gpu: &Gpu) -> Option<Complaint> {
        let mut allocations = self.regions.iter().map(|&region| &gpu.allocations[region]);
        let symbol =
            allocations.find(|it| it.residence == Residence::Device && !it.is_addressable)?;
        Some(Complaint::new(
            FindingKind::WrongMemory,
            format!(
                "is given `{}`, but the host has no address for that",
                symbol.name
            ),
            "use the variable by its name in the kernel, or ask `cudaGetSymbolAddress`",
        ))
    }

    /// The parameters in structs that were never set. Passing them is only a copy.
    pub fn unset(kernel: &Kernel, given: &[Bytes]) -> Vec<usize> {
        let is_unset = |&index: &usize| {
            let parameter = &kernel.parameters[index];
            let marks = bytes_of(parameter, given).1;
            parameter.bytes.is_none() && marks.iter().all(|&mark| mark == UNSET)
        };
        (0..kernel.parameters.len()).filter(is_unset).collect()
    }

    /// Puts the arrays in the device's memory, and shows each buffer as its parameter has it.
    pub fn give(&mut self, gpu: &mut Gpu, kernel: &Kernel, given: &[Bytes]) {
        for (parameter, bits) in kernel.parameters.iter().zip(&mut self.bits) {
            if let Some(size) = parameter.bytes {
                let buffer = allocations::buffer(&parameter.name, size);
                let region = gpu.device.allocate(buffer, gpu.kernels.spare_regions.pop());
                let (bytes, marks) = bytes_of(parameter, given);
                if bytes.len() == size as usize {
                    gpu.put((region, 0), bytes, marks);
                }
                self.arrays.push(region);
                *bits = pointer::to(region);
            }
            let (region, offset) = pointer::split(*bits);
            let is_named = self.renamed.iter().any(|known| known.0 == region);
            let buffer = gpu.device.buffer_mut(region);
            if let Some(buffer) = buffer.filter(|_| parameter.is_buffer && !is_named) {
                buffer.element = parameter.ty;
                buffer.record = parameter.record.clone();
                // Past the start, the parameter's name would give each element the wrong index.
                if offset == 0 {
                    let own = std::mem::replace(&mut buffer.name, parameter.name.clone());
                    self.renamed.push((region, own));
                }
            }
        }
    }

    /// The launch is over.
    pub fn take_back(self, gpu: &mut Gpu) {
        for (region, name) in self.renamed {
            if let Some(buffer) = gpu.device.buffer_mut(region) {
                buffer.name = name;
            }
        }
        for region in self.arrays {
            gpu.device.free(region);
            gpu.kernels.spare_regions.push(region);
        }
    }
}

/// Pictures find a buffer by its name, so those that no parameter names give way.
pub fn tell_names_apart(job: &mut Job, arguments: &Arguments) {
    let own = job.program.regions.len();
    let named: BTreeSet<usize> = arguments.renamed.iter().map(|it| it.0 - own).collect();
    let mut taken: BTreeSet<String> = BTreeSet::new();
    let others = (0..job.buffers.len()).filter(|index| !named.contains(index));
    for index in named.iter().copied().chain(others) {
        let name = &mut job.buffers[index].name;
        if !taken.insert(name.clone()) {
            *name += &format!("#{index}");
        }
    }
}
