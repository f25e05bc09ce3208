//! Loads, stores and atomics. A bad read gives zero and a bad write is dropped.

use super::execute::Step;
use super::findings::{AccessKind, Use, ValueMark};
use super::memory::Reach;
use super::row::{LaneRow, add_to_halves, join_halves, row};
use crate::ir::{Address, Arith, Atomic, Operand, Reg, Scalar, Space, arith, half};

impl Step<'_> {
    /// Has `access` deal with each region that the lanes point into, and reports those that
    /// point nowhere. Gives those, and the lanes whose address is not to be trusted.
    #[inline(always)]
    pub fn for_regions(
        &mut self,
        address: Address,
        bytes: u32,
        kind: AccessKind,
        mut access: impl FnMut(&mut Self, &Reach, &Reach),
    ) -> (u32, u32) {
        let mut halves = self.warp.registers.halves(address.base);
        let moved;
        if address.offset != 0 {
            moved = add_to_halves(halves, address.offset as u64);
            halves = [&moved[0], &moved[1]];
        }
        join_halves(halves[0], halves[1], self.detail);
        let low = row!(|q| halves[0].0[q]);
        let first_thread = self.warp.first_thread;
        let writes = !matches!(kind, AccessKind::Read);
        // Most accesses need no sorting out of lanes.
        let is_plain = self.mask == !0 && !self.journal.marks.any() && !self.journal.muted;
        if is_plain
            && let Some(reach) =
                self.memory
                    .even_reach((&low, halves[1]), bytes, first_thread, writes)
        {
            if self.journal.touched.is_kept(reach.region) {
                self.journal.touched.note(&reach, kind, self.pc);
            }
            access(self, &reach, &reach);
            return (0, 0);
        }
        let high = row!(|q| halves[1].0[q]);
        self.for_any_regions([&low, &high], address.base, bytes, kind, &mut access)
    }

    #[inline(never)]
    fn for_any_regions(
        &mut self,
        halves: [&LaneRow; 2],
        base: Operand,
        bytes: u32,
        kind: AccessKind,
        access: &mut dyn FnMut(&mut Self, &Reach, &Reach),
    ) -> (u32, u32) {
        let doubtful = self.consume(base, Use::Address);
        let mut rest = self.mask;
        let mut bad = self.mask;
        let writes = !matches!(kind, AccessKind::Read);
        while rest != 0 {
            if let Some(reach) =
                self.memory
                    .reach(halves, &mut rest, bytes, self.warp.first_thread, writes)
            {
                bad &= !reach.lanes;
                // The checks look only at these.
                let mut trusted = &reach;
                let fewer;
                if doubtful != 0 || self.journal.muted {
                    fewer = reach.within(if self.journal.muted { 0 } else { !doubtful });
                    trusted = &fewer;
                }
                if self.journal.touched.is_kept(reach.region) {
                    self.journal.touched.note(trusted, kind, self.pc);
                }
                access(self, &reach, trusted);
            }
        }
        if bad & doubtful != 0 && writes {
            self.journal.has_lost_writes = true;
        }
        if bad & !doubtful != 0 {
            self.report_bad_addresses(bad & !doubtful, bytes, kind);
        }
        (bad, doubtful)
    }

    #[inline(never)]
    pub fn load(&mut self, ty: Scalar, dst: Reg, address: Address) {
        let mut mark = ValueMark::CLEAN;
        let (bad, doubtful) = self.for_regions(
            address,
            ty.size(),
            AccessKind::Read,
            #[inline(always)]
            |step, reach, trusted| {
                step.memory.gather(reach, ty, &mut step.warp.registers, dst);
                if trusted.lanes != 0 {
                    let raced = step.check_order(trusted, AccessKind::Read, 0);
                    let cells = step.mark_of_cells(trusted);
                    if cells.lanes | raced != 0 {
                        mark = mark.with(cells).with(ValueMark::spoiled(raced));
                    }
                }
            },
        );
        if mark.lanes | bad | doubtful == 0 {
            return self.mark(dst, ValueMark::CLEAN);
        }
        self.finish_read((0, ty, dst), bad, mark.with(ValueMark::spoiled(doubtful)));
    }

    pub fn finish_read(&mut self, part: (u32, Scalar, Reg), bad: u32, mark: ValueMark) {
        let dst = part.2;
        if bad != 0 {
            self.warp.registers.fill(dst, bad, 0);
        }
        self.mark(dst, mark.with(ValueMark::spoiled(bad)));
        if mark.lanes != 0 {
            self.load_undefined(part, mark.lanes & !mark.unset_lanes() & !bad);
        }
    }

    #[inline(never)]
    pub fn store(&mut self, ty: Scalar, value: Operand, address: Address) {
        let mark = self.mark_of(value);
        self.for_regions(
            address,
            ty.size(),
            AccessKind::Write,
            #[inline(always)]
            |step, reach, trusted| {
                let changed = step.scatter(reach, ty, value);
                if trusted.lanes != 0 {
                    let raced = step.check_order(trusted, AccessKind::Write, changed & !mark.lanes);
                    step.store_mark(trusted, mark, raced);
                    if mark.lanes != 0 {
                        step.store_undefined(trusted, value);
                    }
                }
                step.excuse_untrusted_write(reach, trusted);
            },
        );
    }

    /// Gives the lanes that changed a byte.
    #[inline(always)]
    pub fn scatter(&mut self, reach: &Reach, ty: Scalar, value: Operand) -> u32 {
        let registers = &self.warp.registers;
        match ty {
            Scalar::Bool => self
                .memory
                .scatter(reach, [&registers.flags(value), &LaneRow::ZERO]),
            _ => self.memory.scatter(reach, registers.halves(value)),
        }
    }

    /// A write through a doubtful address may have been meant for any cell of its region.
    #[inline(always)]
    pub fn excuse_untrusted_write(&mut self, reach: &Reach, trusted: &Reach) {
        if reach.lanes != trusted.lanes && !self.journal.muted {
            self.excuse_region(reach.region);
        }
    }

    #[inline(never)]
    pub fn atomic(
        &mut self,
        op: Atomic,
        ty: Scalar,
        dst: Reg,
        address: Address,
        operands: [Operand; 2],
    ) {
        let doubtful = self.consume(operands[0], Use::Arithmetic)
            | if operands[1] == operands[0] {
                0
            } else {
                self.consume(operands[1], Use::Arithmetic)
            };
        let values = self.warp.registers.bits(operands[0], ty.bank());
        let compared = self.warp.registers.bits(operands[1], ty.bank());
        let mut mark = ValueMark::CLEAN;
        let (bad, astray) = self.for_regions(
            address,
            ty.size(),
            AccessKind::Atomic,
            |step, reach, trusted| {
                let memory = &mut *step.memory;
                let flushes = ty == Scalar::F32
                    && op == Atomic::Apply(Arith::Add)
                    && reach.space == Space::Global;
                step.warp.registers.set_each(dst, reach.lanes, |lane| {
                    let at = reach.locate(lane);
                    let old = memory.read(at, ty);
                    let new = if flushes {
                        flushed(updated(op, ty, flushed(old), flushed(values[lane]), 0))
                    } else {
                        updated(op, ty, old, values[lane], compared[lane])
                    };
                    memory.write(at, reach.size, new);
                    old
                });
                if trusted.lanes != 0 {
                    let raced = step.check_order(trusted, AccessKind::Atomic, 0);
                    let cells = step.mark_of_cells(trusted);
                    // An exchange only copies the old value. The others compute with it.
                    let (old, new) = match op {
                        Atomic::Exchange => (cells, doubtful),
                        _ => (
                            ValueMark::spoiled(step.use_mark(cells, Use::Arithmetic)),
                            doubtful | cells.lanes,
                        ),
                    };
                    step.store_mark(trusted, ValueMark::spoiled(new), 0);
                    mark = mark.with(old).with(ValueMark::spoiled(raced));
                }
            },
        );
        self.finish_read((0, ty, dst), bad, mark.with(ValueMark::spoiled(astray)));
    }
}

/// Global memory's adder takes a subnormal `float` for a zero of its sign. Shared memory's does not.
#[inline(always)]
fn flushed(bits: u64) -> u64 {
    const SIGN: u64 = 1 << 31;
    const EXPONENT: u64 = 0xff << 23;
    if bits & EXPONENT == 0 {
        bits & SIGN
    } else {
        bits
    }
}

#[inline(always)]
fn updated(op: Atomic, ty: Scalar, old: u64, value: u64, compared: u64) -> u64 {
    match op {
        Atomic::Apply(op) => arith::evaluate(op, ty, [old, value, 0]),
        Atomic::CompareAndSwap if old != compared => old,
        Atomic::Exchange | Atomic::CompareAndSwap => value,
        Atomic::Increment if old >= value => 0,
        Atomic::Increment => old + 1,
        Atomic::Decrement if old == 0 || old > value => value,
        Atomic::Decrement => old - 1,
        Atomic::AddHalf => half::add(old as u16, value as u16).into(),
        Atomic::AddHalf2 => {
            let high = half::add((old >> 16) as u16, (value >> 16) as u16);
            u64::from(high) << 16 | u64::from(half::add(old as u16, value as u16))
        }
    }
}
