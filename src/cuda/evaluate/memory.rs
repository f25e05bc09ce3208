//! The objects of an evaluation. A pointer's region is the index of a global or, above those, of one of these.

use super::{Evaluator, Setting};
use crate::cuda::Result;
use crate::cuda::typed::{Bits, GlobalId, Id, Type};
use crate::ir::{Scalar, pointer};
use std::collections::BTreeSet;
use std::ops::Range;

const FIRST_OBJECT: usize = 1 << 22;
/// Where the variables of the running kernel lie. They can be referred to, but not read.
pub const UNREADABLE: usize = FIRST_OBJECT - 1;
/// Handling so many bytes at once counts as a step.
const BYTES_PER_STEP: usize = 64;

pub struct Image {
    /// The rest are zero.
    pub bytes: Vec<u8>,
    /// Where those hold a pointer to a global.
    pub pointers: Vec<u32>,
}

pub struct Object {
    size: usize,
    /// As far as they have been written.
    bytes: Vec<u8>,
    pointers: BTreeSet<usize>,
}

/// Null, a function, or an offset from null.
pub fn is_plain_number(address: u64) -> bool {
    pointer::split(address).0 == pointer::split(0).0
}

pub fn outlives_evaluation(address: u64) -> bool {
    is_plain_number(address) || pointer::split(address).0 < UNREADABLE
}

fn number_at(bytes: &[u8], range: Range<usize>) -> u64 {
    let mut number = [0; 8];
    for (byte, index) in number.iter_mut().zip(range) {
        *byte = bytes.get(index).copied().unwrap_or(0);
    }
    u64::from_le_bytes(number)
}

impl Object {
    /// Absent if it points to something that is gone by then.
    pub fn into_image(self) -> Option<Image> {
        let lasts = |&at: &usize| outlives_evaluation(number_at(&self.bytes, at..at + 8));
        let pointers = self.pointers.iter().map(|&at| at as u32).collect();
        self.pointers.iter().all(lasts).then_some(Image {
            bytes: self.bytes,
            pointers,
        })
    }

    /// Zeros follow `bytes`, to the end of the range.
    fn write(&mut self, range: Range<usize>, bytes: &[u8]) {
        while let Some(&stale) = self
            .pointers
            .range(range.start.saturating_sub(7)..range.end)
            .next()
        {
            self.pointers.remove(&stale);
        }
        let end = range.start + bytes.len();
        if !bytes.is_empty() {
            self.bytes.resize(self.bytes.len().max(end), 0);
            self.bytes[range.start..end].copy_from_slice(bytes);
        }
        let zeros = end..range.end.min(self.bytes.len());
        self.bytes.get_mut(zeros).unwrap_or_default().fill(0);
    }
}

impl<S: Setting> Evaluator<'_, S> {
    pub(super) fn allocate(&mut self, ty: Type) -> u64 {
        self.objects.push(Object {
            size: self.types().size(ty) as usize,
            bytes: Vec::new(),
            pointers: BTreeSet::new(),
        });
        pointer::to(FIRST_OBJECT + self.objects.len() - 1)
    }

    fn own_object(&self, region: usize) -> Option<usize> {
        if self.filling.is_some_and(|global| global.index() == region) {
            return Some(0);
        }
        region
            .checked_sub(FIRST_OBJECT)
            .filter(|&index| index < self.objects.len())
    }

    /// Some bytes, as far as they are not known to be zero, and where they hold pointers.
    fn bytes_at(&mut self, address: u64, length: usize) -> Result<(Vec<u8>, Vec<usize>)> {
        let (region, offset) = pointer::split(address);
        let range = offset as usize..(offset as usize).saturating_add(length);
        let module = self.setting.module();
        let (size, bytes, pointers): (usize, &[u8], Vec<usize>) =
            match self.own_object(region).map(|index| &self.objects[index]) {
                Some(object) => (
                    object.size,
                    &object.bytes,
                    object.pointers.range(range.clone()).copied().collect(),
                ),
                None if region < module.globals.count()
                    && self.setting.is_known(GlobalId::new(region)) =>
                {
                    let global = &module.globals[GlobalId::new(region)];
                    let pointers = global
                        .pointers
                        .iter()
                        .map(|&at| at as usize)
                        .filter(|at| range.contains(at));
                    (
                        module.types.size(global.ty) as usize,
                        &global.initial,
                        pointers.collect(),
                    )
                }
                None => return self.unknown(),
            };
        if offset < 0 || range.end > size {
            return self.unknown();
        }
        let written = bytes
            .get(range.start..range.end.min(bytes.len()))
            .unwrap_or_default();
        Ok((
            written.to_vec(),
            pointers.into_iter().map(|at| at - range.start).collect(),
        ))
    }

    pub(super) fn write(
        &mut self,
        address: u64,
        length: usize,
        bytes: &[u8],
        pointers: &[usize],
    ) -> Result<()> {
        let (region, offset) = pointer::split(address);
        let start = offset as usize;
        let fits = |&index: &usize| {
            offset >= 0 && offset as u64 + length as u64 <= self.objects[index].size as u64
        };
        let Some(index) = self.own_object(region).filter(fits) else {
            return self.unknown();
        };
        let object = &mut self.objects[index];
        let before = object.bytes.len();
        object.write(start..start + length, bytes);
        object.pointers.extend(pointers.iter().map(|at| start + at));
        self.steps += (length.min(before) + object.bytes.len() - before) / BYTES_PER_STEP;
        Ok(())
    }

    pub(super) fn copy(&mut self, target: u64, source: u64, ty: Type) -> Result<()> {
        if self
            .types()
            .layout(ty)
            .is_some_and(|layout| layout.is_empty)
        {
            return Ok(());
        }
        let length = self.types().size(ty) as usize;
        let (bytes, pointers) = self.bytes_at(source, length)?;
        self.write(target, length, &bytes, &pointers)
    }

    pub(super) fn scalar_of(&mut self, ty: Type) -> Result<Scalar> {
        self.types().scalar(ty).map_or_else(|| self.unknown(), Ok)
    }

    pub(super) fn load(&mut self, address: u64, ty: Type, bits: Option<Bits>) -> Result<u64> {
        let (scalar, bits) = (self.scalar_of(ty)?, bits.filter(|bits| !bits.is_packed()));
        let length = bits.map_or(scalar, |bits| bits.unit).size() as usize;
        let mut raw = number_at(&self.bytes_at(address, length)?.0, 0..length);
        if let Some(Bits {
            shift,
            width,
            is_signed,
            ..
        }) = bits
        {
            raw <<= 64 - shift - width;
            raw = if is_signed {
                (raw as i64 >> (64 - width)) as u64
            } else {
                raw >> (64 - width)
            };
        }
        Ok(scalar.normalize(raw))
    }

    pub(super) fn store(
        &mut self,
        address: u64,
        ty: Type,
        bits: Option<Bits>,
        mut value: u64,
    ) -> Result<()> {
        let bits = bits.filter(|bits| !bits.is_packed());
        let length = bits.map_or(self.scalar_of(ty)?, |bits| bits.unit).size() as usize;
        if let Some(bits) = bits {
            let wide = self.scalar_of(ty)?.integer(value) as u64;
            value = self.load(address, Type::held_as(bits.unit), None)? & !bits.mask()
                | wide << bits.shift & bits.mask();
        }
        let points = (self.types().is_pointer(ty) || self.types().is_reference(ty))
            && !is_plain_number(value);
        self.write(
            address,
            length,
            &value.to_le_bytes()[..length],
            if points { &[0] } else { &[] },
        )
    }
}
