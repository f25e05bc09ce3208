//! Structs and variables that live in local memory, but that no pointer leads to. Each of their bytes
//! is the same in all lanes until some store to it is not.

use super::VectorMark;
use super::locals::local_region;
use crate::ir::{Holder, Operand, Pc, Program, Transfer, flow, pointer};
use std::ops::Range;

pub struct Cells {
    /// By region. Nothing for one that is not followed.
    regions: Vec<Option<Followed>>,
}

#[derive(Default)]
struct Followed {
    /// For each byte that is still scalar, the loads that read it.
    loads: Vec<Vec<Pc>>,
    mark: Option<VectorMark>,
}

/// Of a load or a store at a constant place in local memory: its region, and its bytes there.
fn place(program: &Program, pc: Pc) -> Option<(usize, Range<usize>)> {
    let op = &program.at(pc).op;
    let Transfer { address, bytes, .. } =
        op.transfer().filter(|_| op.is_load() || op.is_store())?;
    let Operand::Const(base) = address.base else {
        return None;
    };
    let region = local_region(program, address.base)?;
    let start = pointer::split(program.constants[base as usize])
        .1
        .checked_add(address.offset)?;
    let bytes = u32::try_from(start).ok()?..u32::try_from(start + i64::from(bytes)).ok()?;
    (bytes.end <= program.regions[region].bytes)
        .then_some((region, bytes.start as usize..bytes.end as usize))
}

impl Cells {
    pub fn new(program: &Program) -> Self {
        let mut regions: Vec<_> = program
            .regions
            .iter()
            .map(|_| Some(Followed::default()))
            .collect();
        for declaration in &program.declarations {
            if let Holder::Array(address) = declaration.holder
                && let Some(region) = local_region(program, address)
            {
                regions[region] = None;
            }
        }
        for (pc, instruction) in (0..).zip(&program.code) {
            let place = place(program, pc);
            let mut op = instruction.op.clone();
            for operand in flow::operands(&mut op).into_iter().skip(place.iter().len()) {
                if let Some(region) = local_region(program, *operand) {
                    regions[region] = None;
                }
            }
            if let Some((region, bytes)) = place.filter(|_| op.is_load())
                && let Some(Followed { loads, .. }) = &mut regions[region]
            {
                loads.resize(loads.len().max(bytes.end), Vec::new());
                for of_byte in &mut loads[bytes] {
                    of_byte.push(pc);
                }
            }
        }
        Self { regions }
    }

    pub fn follows_load(&self, program: &Program, pc: Pc) -> bool {
        program.at(pc).op.is_load()
            && place(program, pc).is_some_and(|(region, _)| self.regions[region].is_some())
    }

    /// If this is a store to followed bytes, makes them vector, and gives the loads that this reaches.
    pub fn mark_store(&mut self, program: &Program, pc: Pc, mark: VectorMark) -> Vec<Pc> {
        if !program.at(pc).op.is_store() {
            return Vec::new();
        }
        let Some((region, bytes)) = place(program, pc) else {
            return Vec::new();
        };
        let Some(followed) = &mut self.regions[region] else {
            return Vec::new();
        };
        followed.mark.get_or_insert(mark);
        followed
            .loads
            .iter_mut()
            .take(bytes.end)
            .skip(bytes.start)
            .flat_map(std::mem::take)
            .collect()
    }

    /// Nothing if the region is not followed, and otherwise what first made a part of it vector.
    pub fn mark_of(&self, region: usize) -> Option<Option<VectorMark>> {
        self.regions[region].as_ref().map(|followed| followed.mark)
    }
}
