//! The arithmetic that is not [`Quick`], where a processor's differs from
//! a GPU's.

use super::world::World;
use super::{Outcome, Signal, Stop};
use crate::bytecode::Quick;
use crate::ir::{Arith, Scalar, arith};
use crate::machine::FindingKind;

/// Nothing for an integer's division by zero.
#[inline(always)]
pub fn compute(op: Arith, ty: Scalar, args: [u64; 3]) -> Option<u64> {
    let [a, b, _] = args;
    Some(match op {
        Arith::Div | Arith::Rem if b == 0 => return None,
        Arith::Div if ty == Scalar::I32 => ((a as i32).wrapping_div(b as i32) as u32).into(),
        Arith::Rem if ty == Scalar::I32 => ((a as i32).wrapping_rem(b as i32) as u32).into(),
        Arith::Convert(to) if ty.is_float() && !to.is_float() && to != Scalar::Bool => {
            truncated(ty.number(a), to)
        }
        Arith::Math1(_) | Arith::Math2(_) if ty == Scalar::F32 => {
            // By way of a `double`, whose NaN is negative as a processor's is.
            let wide = args.map(|bits| ty.number(bits).to_bits());
            Quick::DoubleToFloat.apply(arith::evaluate(op, Scalar::F64, wide), 0)
        }
        _ => arith::evaluate(op, ty, args),
    })
}

/// What does not fit becomes the lowest number, as on x86. An `unsigned` goes by way of a `long`.
fn truncated(number: f64, to: Scalar) -> u64 {
    let is_within = |bits: i32| number.abs() < libm::ldexp(1.0, bits);
    match to {
        Scalar::U64 if number >= 0.0 && is_within(64) => number as u64,
        Scalar::U32 | Scalar::I64 | Scalar::U64 if is_within(63) => {
            to.normalize(number as i64 as u64)
        }
        Scalar::U32 | Scalar::I64 | Scalar::U64 => to.normalize(1 << 63),
        _ if is_within(31) => to.normalize(number as i64 as u64),
        _ => to.normalize(1 << 31),
    }
}

impl World {
    #[cold]
    pub fn divide_by_zero(&mut self, is_spoiled: bool) -> Outcome<u64> {
        if !is_spoiled {
            self.report(FindingKind::DivisionByZero, |world| {
                let message = format!("`{}` divides by zero", world.code());
                (message, "test the divisor first".into())
            });
        }
        Err(Stop::Killed(Signal::Arithmetic))
    }
}
