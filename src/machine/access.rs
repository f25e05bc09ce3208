//! Loads, stores and atomics. A bad read gives zero and a bad write is dropped.

use super::execute::Step;
use super::findings::{AccessKind, Use, ValueMark};
use super::memory::Reach;
use super::row::{LaneRow, Long, join_halves, row};
use crate::ir::{Address, Atomic, Operand, Reg, Scalar, Space, arith};

impl Step<'_> {
    /// Has `access` deal with each region that the lanes point into, and reports those that
    /// point nowhere. Gives those, and the lanes whose address is not to be trusted.
    fn for_regions(
        &mut self,
        address: Address,
        ty: Scalar,
        kind: AccessKind,
        access: &mut dyn FnMut(&mut Self, &Reach, &Reach),
    ) -> (u32, u32) {
        let [low, high] = self.warp.registers.halves(address.base);
        let offset = Long::splat(address.offset as u64);
        let addresses = [
            row!(|q| low.0[q] + offset.0),
            row!(|q| Long(low.0[q], high.0[q]).add(offset).1),
        ];
        join_halves(&addresses[0], &addresses[1], self.detail);
        let doubtful = self.consume(address.base, Use::Address);
        let mut rest = self.mask;
        let mut bad = self.mask;
        let writes = kind != AccessKind::Read;
        while rest != 0 {
            if let Some(reach) = self.memory.reach(
                &addresses,
                &mut rest,
                ty.size(),
                self.warp.first_thread,
                writes,
            ) {
                bad &= !reach.lanes;
                // The checks look only at these.
                let trusted = if self.journal.muted {
                    0
                } else {
                    reach.lanes & !doubtful
                };
                access(
                    self,
                    &reach,
                    &Reach {
                        lanes: trusted,
                        ..reach
                    },
                );
            }
        }
        if bad & !doubtful != 0 {
            self.report_bad_addresses(bad & !doubtful, ty, kind);
        }
        (bad, doubtful)
    }

    pub fn load(&mut self, ty: Scalar, dst: Reg, address: Address) {
        let mut mark = ValueMark::CLEAN;
        let (bad, doubtful) = self.for_regions(
            address,
            ty,
            AccessKind::Read,
            &mut |step, reach, trusted| {
                step.memory.gather(reach, ty, &mut step.warp.registers, dst);
                if trusted.lanes != 0 {
                    let raced = step.check_order(trusted, AccessKind::Read, 0);
                    mark = mark
                        .with(step.mark_of_cells(trusted))
                        .with(ValueMark::spoiled(raced));
                }
            },
        );
        self.finish_read(dst, bad, mark.with(ValueMark::spoiled(doubtful)));
    }

    #[inline(always)]
    fn finish_read(&mut self, dst: Reg, bad: u32, mark: ValueMark) {
        if bad != 0 {
            self.warp.registers.fill(dst, bad, 0);
        }
        self.mark(dst, mark.with(ValueMark::spoiled(bad)));
    }

    pub fn store(&mut self, ty: Scalar, value: Operand, address: Address) {
        let mark = self.mark_of(value);
        self.for_regions(
            address,
            ty,
            AccessKind::Write,
            &mut |step, reach, trusted| {
                let registers = &step.warp.registers;
                let changed = match ty {
                    Scalar::Bool => step
                        .memory
                        .scatter(reach, [&registers.flags(value), &LaneRow::ZERO]),
                    _ => step.memory.scatter(reach, registers.halves(value)),
                };
                if trusted.lanes != 0 {
                    let raced = step.check_order(trusted, AccessKind::Write, changed & !mark.lanes);
                    step.store_mark(trusted, mark, raced);
                }
                if reach.space != Space::Global
                    && reach.lanes != trusted.lanes
                    && !step.journal.muted
                {
                    step.excuse_region(reach.region);
                }
            },
        );
    }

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
            ty,
            AccessKind::Atomic,
            &mut |step, reach, trusted| {
                let memory = &mut *step.memory;
                let addresses = &*step.detail;
                step.warp.registers.set_each(dst, reach.lanes, |lane| {
                    let thread = reach.first_thread + lane as u32;
                    let Ok(at) = memory.locate(addresses[lane], reach.size, thread, true) else {
                        return 0;
                    };
                    let old = memory.read(at, ty);
                    memory.write(
                        at,
                        reach.size,
                        updated(op, ty, old, values[lane], compared[lane]),
                    );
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
        self.journal.order.publish(self.id.warp, self.mask);
        self.finish_read(dst, bad, mark.with(ValueMark::spoiled(astray)));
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
    }
}
