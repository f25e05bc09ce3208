//! Loads, stores and atomics. A bad read gives zero and a bad write is dropped.

use super::FindingKind;
use super::execute::Step;
use super::memory::Fault;
use crate::ir::{Address, Atomic, LANES, Operand, Reg, Scalar, Space, arith, lanes_of, pointer};
use crate::words;

/// The lanes whose access failed, and why the first one did.
#[derive(Default)]
struct Faults {
    lanes: u32,
    first: Option<Fault>,
}

impl Faults {
    #[inline(always)]
    fn or_zero<T: Default>(&mut self, lane: usize, result: Result<T, Fault>) -> T {
        result.unwrap_or_else(|fault| {
            self.lanes |= 1 << lane;
            self.first.get_or_insert(fault);
            T::default()
        })
    }
}

impl Step<'_> {
    fn find_addresses(&mut self, address: Address) {
        for (found, base) in self.detail.iter_mut().zip(self.warp.registers.longs(address.base)) {
            *found = base.wrapping_add_signed(address.offset);
        }
    }

    pub fn load(&mut self, ty: Scalar, dst: Reg, address: Address) {
        self.find_addresses(address);
        let (mut values, mut faults) = ([0; LANES], Faults::default());
        for lane in lanes_of(self.mask) {
            values[lane] = faults.or_zero(lane, self.memory.load(self.detail[lane], ty, self.thread(lane)));
        }
        self.warp.registers.set_bits(dst, self.mask, &values);
        self.report_faults(faults, ty, "reads");
    }

    pub fn store(&mut self, ty: Scalar, value: Operand, address: Address) {
        self.find_addresses(address);
        let (values, mut faults) = (self.warp.registers.bits(value, ty.bank()), Faults::default());
        for lane in lanes_of(self.mask) {
            faults.or_zero(lane, self.memory.store(self.detail[lane], ty, self.thread(lane), values[lane]));
        }
        self.report_faults(faults, ty, "writes");
    }

    pub fn atomic(&mut self, op: Atomic, ty: Scalar, dst: Reg, address: Address, operands: [Operand; 2]) {
        self.find_addresses(address);
        let [values, compared] = operands.map(|operand| self.warp.registers.bits(operand, ty.bank()));
        let (mut before, mut faults) = ([0; LANES], Faults::default());
        for lane in lanes_of(self.mask) {
            let (at, thread, value) = (self.detail[lane], self.thread(lane), values[lane]);
            let updated = self.memory.load(at, ty, thread).and_then(|old| {
                let new = match op {
                    Atomic::Apply(op) => arith::evaluate(op, ty, [old, value, 0]),
                    Atomic::CompareAndSwap if old != compared[lane] => old,
                    Atomic::Exchange | Atomic::CompareAndSwap => value,
                    Atomic::Increment if old >= value => 0,
                    Atomic::Increment => old + 1,
                    Atomic::Decrement if old == 0 || old > value => value,
                    Atomic::Decrement => old - 1,
                };
                self.memory.store(at, ty, thread, new).map(|()| old)
            });
            before[lane] = faults.or_zero(lane, updated);
        }
        self.warp.registers.set_bits(dst, self.mask, &before);
        self.report_faults(faults, ty, "updates");
    }

    #[inline]
    fn report_faults(&mut self, faults: Faults, ty: Scalar, verb: &str) {
        let Some(fault) = faults.first else { return };
        let kind =
            if fault == Fault::Misaligned { FindingKind::Misaligned } else { FindingKind::OutOfBounds };
        self.report(kind, faults.lanes, |step| step.describe_fault(fault, faults.lanes, ty, verb));
    }

    fn describe_fault(&self, fault: Fault, lanes: u32, ty: Scalar, verb: &str) -> (String, String) {
        let lane = lanes.trailing_zeros();
        let address = self.detail[lane as usize];
        let (index, offset) = pointer::split(address);
        let (who, others) = (self.who(1 << lane), lanes & (lanes - 1));
        let also = if others == 0 { String::new() } else { format!("; likewise {}", words::lanes(others)) };
        let Some(region) = self.job.region(index) else {
            let what = if address >> 32 == 0 { "a null pointer" } else { "a pointer that leads nowhere" };
            let code = self.job.program.excerpt(self.pc);
            let hint = "point it at a buffer or an array before using it";
            return (format!("{who} {verb} through {what} in `{code}`{also}"), hint.into());
        };
        let (name, cell) = (&region.name, self.job.describe_pointer(address));
        let length = words::count(self.memory.bytes_of(index) / region.element.size(), "element");
        let (problem, hint) = match fault {
            Fault::Misaligned => (
                format!("{} bytes at byte {offset} of `{name}`, which is no multiple of {0}", ty.size()),
                "a GPU stops with an error here: cast a pointer only where it is aligned to its new type",
            ),
            Fault::ReadOnly => {
                (format!("`{cell}`, which is read-only"), "copy the value into a variable of your own")
            }
            _ => (
                format!("`{cell}`, but `{name}` has {length}"),
                match region.space {
                    Space::DynamicShared => {
                        "an `extern __shared__` array gets its size from the launch's shared bytes"
                    }
                    _ if offset < 0 => "the index is negative: guard the access, as in `if (i >= 0)`",
                    Space::Global => "guard the access, as in `if (i < n)`, or make the buffer longer",
                    _ => "guard the access, as in `if (i < n)`, or make the array longer",
                },
            ),
        };
        (format!("{who} {verb} {problem}{also}"), hint.into())
    }
}
