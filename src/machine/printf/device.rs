//! The device's `printf`. Lanes print in order, lowest first.

use super::{Argument, Misfit, Side, render};
use crate::ir::{Bank, Operand, Scalar, has_lane, lanes_of, pointer};
use crate::machine::FindingKind;
use crate::machine::execute::Step;
use crate::machine::findings::Use;
use crate::machine::journal::MAX_PRINTED_BYTES;
use std::convert::Infallible;

impl Step<'_> {
    pub fn print(&mut self, format: Operand, args: &[(Scalar, Operand)]) {
        let mut untrusted = 0;
        for &(_, operand) in args {
            untrusted |= self.consume(operand, Use::Print);
        }
        if !self.journal.takes_text() {
            return;
        }
        let registers = &self.warp.registers;
        let mut values = Vec::new();
        for &(ty, operand) in args {
            values.push((ty, registers.bits(operand, ty.bank())));
        }
        let formats = registers.bits(format, Bank::Long);
        for lane in lanes_of(self.mask) {
            let mut arguments = Vec::new();
            for (ty, bits) in &values {
                arguments.push(promoted(*ty, bits[lane]));
            }
            let (misfit, unreadable) = self.print_lane(lane, formats[lane], &arguments);
            if has_lane(untrusted, lane) {
                continue;
            }
            if let Some(Misfit { message, hint, .. }) = misfit {
                let describe = |_: &Step| (message.clone(), hint.clone());
                self.report(FindingKind::BadFormat, 1 << lane, &describe);
            } else if let Some(address) = unreadable {
                self.report_string(lane, address);
            }
        }
    }

    fn report_string(&mut self, lane: usize, unreadable: u64) {
        let (kind, problem, hint) = if pointer::is_of_host(unreadable) {
            let hint = "copy it to the device with `cudaMemcpy`, and pass that copy";
            (FindingKind::WrongMemory, "is in the host's memory", hint)
        } else {
            let hint = "pass a pointer to characters that end with a zero";
            (FindingKind::OutOfBounds, "runs out of its memory", hint)
        };
        self.report(kind, 1 << lane, &|step| {
            let who = step.who(1 << lane);
            (format!("{who} prints a string that {problem}"), hint.into())
        });
    }

    /// Also gives the first address of a string that could not be read.
    fn print_lane(
        &mut self,
        lane: usize,
        format: u64,
        arguments: &[Argument],
    ) -> (Option<Misfit>, Option<u64>) {
        let mut unreadable = None;
        let mut read = |address: u64, most: usize| {
            let mut bytes = Vec::new();
            while bytes.len() < most.min(MAX_PRINTED_BYTES + 1) {
                let at = address.wrapping_add(bytes.len() as u64);
                match self.memory.load(at, Scalar::U8, self.thread(lane)) {
                    Ok(0) => break,
                    Ok(byte) => bytes.push(byte as u8),
                    Err(_) => {
                        unreadable.get_or_insert(at);
                        break;
                    }
                }
            }
            Ok::<_, Infallible>(bytes)
        };
        let Ok(format) = read(format, usize::MAX);
        let Ok(rendered) = render(
            &format,
            arguments,
            Side::Device,
            MAX_PRINTED_BYTES,
            &mut read,
        );
        let text = String::from_utf8_lossy(&rendered.text);
        self.journal.print(self.tick, &text);
        (rendered.misfit, unreadable)
    }
}

fn promoted(ty: Scalar, bits: u64) -> Argument {
    if ty.is_float() {
        let value = ty.number(bits);
        // A GPU's arithmetic gives a NaN without a sign.
        Argument::Double(if value.is_nan() { value.abs() } else { value })
    } else if ty.size() == 8 {
        Argument::Long(bits)
    } else {
        Argument::Int(bits as u32)
    }
}
