//! Follows values that were never set, and spoiled ones, through the registers.

use super::cells::WrittenBytes;
use super::saved::SavedMark;
use super::undefined::UndefinedValues;
use super::{Detail, FindingKey, FindingKind, Step};
use crate::ir::{
    Arith, Kernel, LANES, Op, Operand, Pc, Program, Reg, Space, has_lane, lanes_where, pointer,
};

/// What an instruction does with a value, besides copying it.
#[derive(Clone, Copy)]
pub enum Use {
    Arithmetic,
    Branch,
    Address,
    Index,
    Store,
    Vote,
    Print,
}

impl Use {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Arithmetic => "computes with it",
            Self::Branch => "branches on it",
            Self::Address => "takes it for an address",
            Self::Index => "takes it for an index",
            Self::Store => "stores it to global memory",
            Self::Vote => "votes with it",
            Self::Print => "prints it",
        }
    }
}

/// The lanes in which a register's value is not to be trusted.
#[derive(Clone, Copy, Debug)]
pub struct ValueMark {
    pub lanes: u32,
    /// Those of them that were never set. The rest are spoiled.
    pub(super) unset: u32,
    pub(super) origin: UnsetOrigin,
}

/// The declaration or the load that an unset value came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct UnsetOrigin {
    pub pc: Pc,
    /// Of a load: the first unwritten cell, and the lanes that hold that one's value.
    pub address: u64,
    pub holders: u32,
}

impl ValueMark {
    pub const CLEAN: ValueMark = ValueMark::spoiled(0);

    #[inline(always)]
    pub const fn spoiled(lanes: u32) -> ValueMark {
        ValueMark {
            lanes,
            unset: 0,
            origin: UnsetOrigin {
                pc: 0,
                address: 0,
                holders: 0,
            },
        }
    }

    fn unset_since(pc: Pc) -> ValueMark {
        ValueMark {
            lanes: !0,
            unset: !0,
            origin: UnsetOrigin {
                pc,
                ..UnsetOrigin::default()
            },
        }
    }

    /// Where only one of the two is spoiled, so is the result.
    #[inline(always)]
    pub fn with(self, other: ValueMark) -> ValueMark {
        let spoiled = self.lanes & !self.unset | other.lanes & !other.unset;
        let origin = if self.unset != 0 {
            self.origin
        } else {
            other.origin
        };
        ValueMark {
            lanes: self.lanes | other.lanes,
            unset: (self.unset | other.unset) & !spoiled,
            origin,
        }
    }

    #[inline(always)]
    pub fn unset_lanes(self) -> u32 {
        self.unset
    }

    #[inline(always)]
    pub fn within(self, lanes: u32) -> ValueMark {
        ValueMark {
            lanes: self.lanes & lanes,
            unset: self.unset & lanes,
            ..self
        }
    }

    /// After a shuffle, in which each lane took the value of its source.
    pub fn moved(self, sources: &[u64; LANES]) -> ValueMark {
        if self.lanes == 0 {
            return self;
        }
        let moved =
            |mask: u32| lanes_where(!0, |lane| has_lane(mask, sources[lane] as usize % LANES));
        let origin = UnsetOrigin {
            holders: moved(self.origin.holders),
            ..self.origin
        };
        ValueMark {
            lanes: moved(self.lanes),
            unset: moved(self.unset),
            origin,
        }
    }
}

#[derive(Debug, Default)]
pub struct ValueMarks {
    /// By register and warp. Grows as far as it is marked.
    pub(super) registers: Vec<ValueMark>,
    /// How many of them have lanes. While none has, arithmetic pays nothing for all this.
    marked: u32,
    pub(super) warps: usize,
    /// For each of the program's own regions.
    pub(super) regions: Vec<WrittenBytes>,
    /// The regions of which another finding explains why they were not written in time.
    pub excused: std::collections::BTreeSet<usize>,
    pub(super) undefined: UndefinedValues,
    /// For each warp, the marks of the registers that its calls have saved, outermost first.
    pub(super) saved: Vec<Vec<SavedMark>>,
}

impl ValueMarks {
    pub fn start_block(&mut self, warps: usize, regions: usize) {
        self.registers.clear();
        self.marked = 0;
        self.warps = warps;
        self.undefined = UndefinedValues::default();
        self.saved.clear();
        self.regions.resize_with(regions, WrittenBytes::default);
        for cells in &mut self.regions {
            cells.clear();
        }
    }

    /// A block starts with a parameter unset. It is blamed on the store that puts it in its struct.
    pub fn mark_parameter(&mut self, program: &Program, kernel: &Kernel, parameter: usize) {
        let reg = kernel.parameters[parameter].reg;
        let stores_it = |&pc: &Pc| matches!(program.at(pc).op, Op::Store { value, .. } if value == Operand::Reg(reg));
        let pc = (kernel.entry..program.code.len() as Pc).find(stores_it);
        let first = self.first_slot(reg);
        let end = first + self.warps;
        self.registers
            .resize(self.registers.len().max(end), ValueMark::CLEAN);
        self.registers[first..end].fill(ValueMark::unset_since(pc.unwrap_or(kernel.entry)));
        self.marked += self.warps as u32;
    }

    /// That of warp 0.
    #[inline(always)]
    fn first_slot(&self, reg: Reg) -> usize {
        (reg.index as usize * 3 + reg.bank as usize) * self.warps
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.marked > 0
    }
}

impl Step<'_> {
    #[inline(always)]
    pub(super) fn slot(&self, reg: Reg) -> usize {
        self.journal.marks.first_slot(reg) + self.id.warp as usize
    }

    /// In the active lanes.
    #[inline(always)]
    pub fn mark_of(&self, operand: Operand) -> ValueMark {
        let marks = &self.journal.marks;
        match operand {
            Operand::Reg(reg) if marks.any() && self.slot(reg) < marks.registers.len() => {
                marks.registers.as_slice()[self.slot(reg)].within(self.mask)
            }
            _ => ValueMark::CLEAN,
        }
    }

    /// The active lanes have written `dst`.
    #[inline(always)]
    pub fn mark(&mut self, dst: Reg, mark: ValueMark) {
        if mark.lanes != 0 || self.journal.marks.any() {
            self.set_mark(dst, self.mask, mark);
        }
    }

    /// Spoils some lanes of a register, and leaves the others as they are.
    #[inline(always)]
    pub fn spoil(&mut self, dst: Reg, lanes: u32) {
        if lanes != 0 {
            self.set_mark(dst, lanes, ValueMark::spoiled(lanes));
        }
    }

    pub fn mark_unset(&mut self, dst: Reg) {
        self.set_mark(dst, self.mask, ValueMark::unset_since(self.pc));
    }

    pub(super) fn set_mark(&mut self, dst: Reg, lanes: u32, mark: ValueMark) {
        let slot = self.slot(dst);
        let marks = &mut self.journal.marks;
        if slot >= marks.registers.len() {
            if self.journal.muted || mark.lanes == 0 {
                return;
            }
            marks.registers.resize(slot + 1, ValueMark::CLEAN);
        }
        let old = &mut marks.registers[slot];
        marks.marked -= u32::from(old.lanes != 0);
        *old = mark.within(lanes).with(old.within(!lanes));
        marks.marked += u32::from(old.lanes != 0);
        if marks.undefined.any_in_registers() {
            marks.undefined.set(slot, lanes, None);
        }
    }

    /// Reports the lanes in which `operand` was never set. Gives those in which it is not to be trusted.
    #[inline(always)]
    pub fn consume(&mut self, operand: Operand, how: Use) -> u32 {
        if self.journal.marks.any() {
            self.consume_marked(operand, how)
        } else {
            0
        }
    }

    fn consume_marked(&mut self, operand: Operand, how: Use) -> u32 {
        let mark = self.mark_of(operand);
        if mark.lanes != 0 {
            self.use_undefined(operand, mark.lanes, how);
        }
        self.use_mark(mark, how)
    }

    #[inline(always)]
    pub fn use_mark(&mut self, mark: ValueMark, how: Use) -> u32 {
        if mark.unset != 0 {
            self.report_unset(mark, how);
        }
        mark.lanes
    }

    /// Call this before the arithmetic at `pc` is done.
    pub fn mark_arithmetic(&mut self) {
        let Op::Compute {
            op,
            ty,
            dst,
            ref args,
        } = self.program.at(self.pc).op
        else {
            return;
        };
        let args = &args[..op.arity()];
        let mark = match op {
            Arith::Move | Arith::Convert(_) | Arith::HalfToFloat | Arith::FloatToHalf => {
                self.mark_of(args[0])
            }
            // The first write of a bit-field goes into a word that was never set.
            Arith::InsertBits => {
                let old = self.mark_of(args[0]);
                let doubtful = self.compute_with(&args[1..], Use::Arithmetic);
                ValueMark::spoiled(old.lanes & !old.unset | doubtful)
            }
            Arith::Index => ValueMark::spoiled(self.compute_with(args, Use::Index)),
            _ => ValueMark::spoiled(self.compute_with(args, Use::Arithmetic)),
        };
        if mark.lanes == 0 || !self.journal.marks.undefined.any_in_registers() {
            return self.set_mark(dst, self.mask, mark);
        }
        let (culprits, zeroed) = self.culprits_of_result(op, ty, args);
        self.set_mark(dst, self.mask, mark.within(!zeroed));
        self.blame(dst, culprits);
    }

    /// Gives the lanes in which some operand is not to be trusted.
    #[inline(always)]
    fn compute_with(&mut self, args: &[Operand], how: Use) -> u32 {
        let mut lanes = 0;
        let mut unset = 0;
        for &arg in args {
            // A lane is counted once, however many of its operands are unset.
            let own = self.mark_of(arg);
            self.use_mark(own.within(!unset), how);
            lanes |= own.lanes;
            unset |= own.unset;
        }
        lanes
    }

    #[cold]
    fn report_unset(&mut self, ValueMark { unset, origin, .. }: ValueMark, how: Use) {
        let index = pointer::split(origin.address).0;
        if self.journal.marks.excused.contains(&index) {
            return;
        }
        let region = self.job.region(index);
        if region.is_some_and(|region| region.space == Space::Global)
            && self.count_again(unset, FindingKey::Region(FindingKind::Uninitialized, index))
        {
            return;
        }
        let line = self.program.at(origin.pc).line;
        let reported = self.report(FindingKind::Uninitialized, unset, &|step| {
            let (what, hint) = match region {
                None => (
                    format!("`{}`", step.program.excerpt(origin.pc)),
                    "a variable starts with whatever was there: give it a value where it is \
                     declared",
                ),
                Some(region) => (
                    match origin.holders & unset {
                        0 => format!("a part of `{}`", region.name),
                        _ => format!("`{}`", step.job.describe_pointer(origin.address)),
                    },
                    match region.space {
                        Space::Local => {
                            "it starts with whatever was there: give it values where it is \
                             declared, as with `= {0}`"
                        }
                        Space::Global | Space::Constant => {
                            "`cudaMalloc` does not clear memory: fill all of it first, by \
                             `cudaMemset`, a kernel or a copy, whose size counts bytes"
                        }
                        _ => {
                            "shared memory starts with whatever was there: first write every \
                             element that will be read, with a neutral value where there is no data"
                        }
                    },
                ),
            };
            let verb = how.verb();
            let code = step.code();
            let who = step.who(unset);
            (
                format!("{what} was never set, but `{code}` {verb} in {who}"),
                hint.into(),
            )
        });
        if let Some((finding, true)) = reported {
            finding.add_line(line);
            finding.detail = Detail::Unwritten(index);
            finding.address = region.map(|_| origin.address);
        }
    }
}
