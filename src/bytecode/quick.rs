//! The common arithmetic, decoded once. It gives what [`arith`](crate::ir::arith) gives, but that
//! a shift's count wraps and a NaN has a sign, as on the x86 processors beside most GPUs.

use crate::ir::Arith::{self, Add, And, Convert, Div, Mul, Or, Shl, Shr, Sub, Xor};
use crate::ir::Arith::{Eq, Le, Lt, Ne};
use crate::ir::Scalar::{self, Bool, F32, F64, I32, I64, U32, U64};

macro_rules! quick {
    ($a:ident, $b:ident; $($name:ident: $op:pat, $ty:pat => $result:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Quick { $($name),* }

        impl Quick {
            pub fn of(op: Arith, ty: Scalar) -> Option<Self> {
                match (op, ty) {
                    $(($op, $ty) => Some(Self::$name),)*
                    _ => None,
                }
            }

            #[inline(always)]
            pub fn apply(self, $a: u64, $b: u64) -> u64 {
                match self { $(Self::$name => u64::from($result)),* }
            }
        }
    };
}

quick! { a, b;
    AddWords: Add, I32 | U32 => (a as u32).wrapping_add(b as u32);
    SubWords: Sub, I32 | U32 => (a as u32).wrapping_sub(b as u32);
    MulWords: Mul, I32 | U32 => (a as u32).wrapping_mul(b as u32);
    AddLongs: Add, I64 | U64 => a.wrapping_add(b);
    SubLongs: Sub, I64 | U64 => a.wrapping_sub(b);
    MulLongs: Mul, I64 | U64 => a.wrapping_mul(b);
    BitAnd: And, I32 | U32 | I64 | U64 => a & b;
    BitOr: Or, I32 | U32 | I64 | U64 => a | b;
    BitXor: Xor, I32 | U32 | I64 | U64 => a ^ b;
    ShlWord: Shl, I32 | U32 => (a as u32).wrapping_shl(b as u32);
    ShlLong: Shl, I64 | U64 => a.wrapping_shl(b as u32);
    ShrInt: Shr, I32 => (a as i32).wrapping_shr(b as u32) as u32;
    ShrUnsigned: Shr, U32 => (a as u32).wrapping_shr(b as u32);
    ShrLong: Shr, I64 => (a as i64).wrapping_shr(b as u32) as u64;
    ShrUnsignedLong: Shr, U64 => a.wrapping_shr(b as u32);
    Equal: Eq, Bool | I32 | U32 | I64 | U64 => a == b;
    Unequal: Ne, Bool | I32 | U32 | I64 | U64 => a != b;
    LessInt: Lt, I32 => (a as i32) < b as i32;
    AtMostInt: Le, I32 => a as i32 <= b as i32;
    LessLong: Lt, I64 => (a as i64) < b as i64;
    AtMostLong: Le, I64 => a as i64 <= b as i64;
    LessUnsigned: Lt, U32 | U64 => a < b;
    AtMostUnsigned: Le, U32 | U64 => a <= b;
    AddFloats: Add, F32 => floats(a, b, |a, b| a + b);
    SubFloats: Sub, F32 => floats(a, b, |a, b| a - b);
    MulFloats: Mul, F32 => floats(a, b, |a, b| a * b);
    DivFloats: Div, F32 => floats(a, b, |a, b| a / b);
    NegFloat: Arith::Neg, F32 => a ^ 1 << 31;
    AbsFloat: Arith::Abs, F32 => a & !(1 << 31);
    EqualFloats: Eq, F32 => float(a) == float(b);
    UnequalFloats: Ne, F32 => float(a) != float(b);
    LessFloat: Lt, F32 => float(a) < float(b);
    AtMostFloat: Le, F32 => float(a) <= float(b);
    AddDoubles: Add, F64 => doubles(a, b, |a, b| a + b);
    SubDoubles: Sub, F64 => doubles(a, b, |a, b| a - b);
    MulDoubles: Mul, F64 => doubles(a, b, |a, b| a * b);
    DivDoubles: Div, F64 => doubles(a, b, |a, b| a / b);
    NegDouble: Arith::Neg, F64 => a ^ 1 << 63;
    AbsDouble: Arith::Abs, F64 => a & !(1 << 63);
    EqualDoubles: Eq, F64 => f64::from_bits(a) == f64::from_bits(b);
    UnequalDoubles: Ne, F64 => f64::from_bits(a) != f64::from_bits(b);
    LessDouble: Lt, F64 => f64::from_bits(a) < f64::from_bits(b);
    AtMostDouble: Le, F64 => f64::from_bits(a) <= f64::from_bits(b);
    IntToLong: Convert(I64 | U64), I32 => i64::from(a as i32) as u64;
    LongToWord: Convert(I32 | U32), I64 | U64 => a as u32;
    IntToFloat: Convert(F32), I32 => (a as i32 as f32).to_bits();
    IntToDouble: Convert(F64), I32 => f64::from(a as i32).to_bits();
    FloatToDouble: Convert(F64), F32 => widened(a);
    DoubleToFloat: Convert(F32), F64 => narrowed(a);
}

#[inline(always)]
fn float(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

const FLOAT_NAN: u64 = 0x7fc0_0000;
const DOUBLE_NAN: u64 = 0x7ff8 << 48;

/// A NaN is passed on, and one that is made anew is negative.
#[inline(always)]
fn floats(a: u64, b: u64, op: impl Fn(f32, f32) -> f32) -> u64 {
    match op(float(a), float(b)) {
        result if !result.is_nan() => result.to_bits().into(),
        _ if float(a).is_nan() => a,
        _ if float(b).is_nan() => b,
        _ => FLOAT_NAN | 1 << 31,
    }
}

#[inline(always)]
fn doubles(a: u64, b: u64, op: impl Fn(f64, f64) -> f64) -> u64 {
    match op(f64::from_bits(a), f64::from_bits(b)) {
        result if !result.is_nan() => result.to_bits(),
        _ if f64::from_bits(a).is_nan() => a,
        _ if f64::from_bits(b).is_nan() => b,
        _ => DOUBLE_NAN | 1 << 63,
    }
}

#[inline(always)]
fn widened(bits: u64) -> u64 {
    match float(bits) {
        value if value.is_nan() => DOUBLE_NAN | bits >> 31 << 63,
        value => f64::from(value).to_bits(),
    }
}

#[inline(always)]
fn narrowed(bits: u64) -> u64 {
    match f64::from_bits(bits) {
        value if value.is_nan() => FLOAT_NAN | bits >> 63 << 31,
        value => (value as f32).to_bits().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::Quick;
    use crate::ir::Scalar::{F32, F64, I32, I64, U32, U64};
    use crate::ir::{Arith, arith};

    #[test]
    fn it_agrees_with_the_device_where_c_defines_the_result() {
        use Arith::{Abs, Add, And, Div, Eq, Le, Lt, Mul, Ne, Neg, Or, Shl, Shr, Sub, Xor};
        let types = [I32, U32, I64, U64, F32, F64];
        let mut ops = vec![
            Abs, Add, And, Div, Eq, Le, Lt, Mul, Ne, Neg, Or, Shl, Shr, Sub, Xor,
        ];
        ops.extend(types.map(Arith::Convert));
        let mut compared = 0;
        for (op, ty) in ops.iter().flat_map(|&op| types.map(|ty| (op, ty))) {
            let Some(quick) = Quick::of(op, ty) else {
                continue;
            };
            for (a, b) in [(-7.5, 3.0), (2e9, 31.0), (5.0, 5.0), (1.0, 9.0)] {
                let args = [ty.bits_of(a), ty.bits_of(b), 0];
                let expected = arith::evaluate(op, ty, args);
                assert_eq!(quick.apply(args[0], args[1]), expected, "{quick:?} {a} {b}");
                compared += 1;
            }
        }
        assert!(compared > 200);
    }
}
