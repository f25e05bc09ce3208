//! What each operation computes, defined once for constant folding and for execution.
//!
//! Where C leaves a result undefined, this follows PTX: shifts clamp, and conversions saturate.

pub use super::maths::{MATH1, MATH2};
use super::{Scalar, half};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arith {
    Move,
    /// To this type.
    Convert(Scalar),
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Neg,
    Abs,
    Min,
    Max,
    And,
    Or,
    Xor,
    Not,
    /// The count is a `U32`.
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    /// A 64-bit base, plus an index of the operation's type times a 64-bit stride.
    Index,
    MulHigh,
    Mul24,
    /// `(a + b) >> 1` without overflow, rounded down or up.
    Halve {
        round_up: bool,
    },
    /// `|a - b| + c`.
    AbsDiffAdd,
    Fma,
    PopCount,
    LeadingZeros,
    FirstSet,
    Reverse,
    BytePermute,
    FunnelLeft,
    FunnelRight,
    /// The count stops at 32, where that of the two above wraps.
    FunnelLeftClamped,
    FunnelRightClamped,
    /// `old & !mask | new & mask`, of `old`, `new` and `mask`: the write of a bit-field.
    InsertBits,
    /// From the half-precision number in the low 16 bits of a `U32`, to an `F32`.
    HalfToFloat,
    /// From an `F32` or an `F64`, in one rounding, to those bits of a `U32`.
    FloatToHalf,
    NextAfter,
    /// An index into [`MATH1`].
    Math1(u8),
    /// An index into [`MATH2`].
    Math2(u8),
}

impl Arith {
    pub fn arity(self) -> usize {
        use Arith::*;
        match self {
            Move | Convert(_) | Neg | Abs | Not | PopCount | LeadingZeros | FirstSet | Reverse
            | HalfToFloat | FloatToHalf | Math1(_) => 1,
            Index | AbsDiffAdd | Fma | BytePermute | FunnelLeft | FunnelRight
            | FunnelLeftClamped | FunnelRightClamped | InsertBits => 3,
            _ => 2,
        }
    }

    /// The type of the result, given that of the operands.
    pub fn result(self, ty: Scalar) -> Scalar {
        use Arith::*;
        match self {
            Convert(to) => to,
            Eq | Ne | Lt | Le | Gt | Ge => Scalar::Bool,
            Index => Scalar::U64,
            PopCount | LeadingZeros | FirstSet => Scalar::I32,
            AbsDiffAdd | FloatToHalf => Scalar::U32,
            HalfToFloat => Scalar::F32,
            _ => ty,
        }
    }
}

/// One lane's value, as a Rust type.
trait Lane: Copy {
    fn from_register(bits: u64) -> Self;
    fn to_register(self) -> u64;
}

macro_rules! lane {
    ($($ty:ty: $from:expr, $to:expr;)*) => {$(
        impl Lane for $ty {
            #[inline(always)]
            fn from_register(bits: u64) -> Self { $from(bits) }
            #[inline(always)]
            fn to_register(self) -> u64 { $to(self) }
        }
    )*};
}

// Processors disagree on which NaN an operation gives, so every float result takes the GPU's.
lane! {
    bool: |bits| bits != 0, u64::from;
    i32: |bits| bits as i32, |x| u64::from(x as u32);
    u32: |bits| bits as u32, u64::from;
    i64: |bits| bits as i64, |x| x as u64;
    u64: |bits| bits, |x| x;
    f32: |bits| f32::from_bits(bits as u32),
        |x: f32| u64::from(if x.is_nan() { 0x7fff_ffff } else { x.to_bits() });
    f64: f64::from_bits, |x: f64| if x.is_nan() { 0xfff8 << 48 } else { x.to_bits() };
}

/// The register bits of each lane's operands. A lane's result replaces its first.
struct LaneValues<'a>(&'a mut [[u64; 3]]);

impl LaneValues<'_> {
    #[inline(always)]
    fn three<A: Lane, B: Lane, C: Lane, R: Lane>(self, f: impl Fn(A, B, C) -> R) {
        let mut rest = self.0;
        while let [[a, b, c], others @ ..] = rest {
            *a = f(
                A::from_register(*a),
                B::from_register(*b),
                C::from_register(*c),
            )
            .to_register();
            rest = others;
        }
    }

    #[inline(always)]
    fn two<A: Lane, B: Lane, R: Lane>(self, f: impl Fn(A, B) -> R) {
        self.three(|a, b, _: u64| f(a, b));
    }

    #[inline(always)]
    fn one<A: Lane, R: Lane>(self, f: impl Fn(A) -> R) {
        self.three(|a, _: u64, _: u64| f(a));
    }
}

/// Computes one result from register bits.
pub fn evaluate(op: Arith, ty: Scalar, args: [u64; 3]) -> u64 {
    let mut lanes = [args];
    apply(op, ty, &mut lanes);
    lanes[0][0]
}

fn misfit() -> ! {
    unreachable!("lowering gave an operation a type that it does not take")
}

macro_rules! comparison {
    ($op:expr, $to:expr, $t:ty) => {
        match $op {
            Arith::Eq => $to.two(|a: $t, b: $t| a == b),
            Arith::Ne => $to.two(|a: $t, b: $t| a != b),
            Arith::Lt => $to.two(|a: $t, b: $t| a < b),
            Arith::Le => $to.two(|a: $t, b: $t| a <= b),
            Arith::Gt => $to.two(|a: $t, b: $t| a > b),
            Arith::Ge => $to.two(|a: $t, b: $t| a >= b),
            _ => misfit(),
        }
    };
}

/// The operations whose result depends on the sign. The rest are handed to `$same`.
macro_rules! integer {
    ($name:ident, $t:ty, $wide:ty, $same:ident) => {
        fn $name(op: Arith, to: LaneValues) {
            const BITS: u32 = <$t>::BITS;
            let low24 = |a: $t| a << (BITS - 24) >> (BITS - 24);
            match op {
                Arith::Div => to.two(|a: $t, b: $t| if b == 0 { !0 } else { a.wrapping_div(b) }),
                Arith::Rem => to.two(|a: $t, b: $t| if b == 0 { !0 } else { a.wrapping_rem(b) }),
                Arith::Abs => to.one(|a: $t| a.abs_diff(0)),
                Arith::Min => to.two(<$t>::min),
                Arith::Max => to.two(<$t>::max),
                Arith::Shr => to.two(|a: $t, n: u32| {
                    if n < BITS {
                        a >> n
                    } else {
                        a >> (BITS - 1) >> 1
                    }
                }),
                Arith::Index => to.three(|base: u64, i: $t, stride: u64| {
                    base.wrapping_add((i as u64).wrapping_mul(stride))
                }),
                Arith::MulHigh => {
                    to.two(|a: $t, b: $t| ((<$wide>::from(a) * <$wide>::from(b)) >> BITS) as $t)
                }
                Arith::Mul24 => to.two(|a: $t, b: $t| low24(a).wrapping_mul(low24(b))),
                Arith::Halve { round_up } => to.two(|a: $t, b: $t| {
                    (a >> 1) + (b >> 1) + (if round_up { a | b } else { a & b } & 1)
                }),
                Arith::AbsDiffAdd => {
                    to.three(|a: $t, b: $t, c: u32| (a.abs_diff(b) as u32).wrapping_add(c))
                }
                Arith::Convert(Scalar::I64 | Scalar::U64) => to.one(|a: $t| a as i64),
                Arith::Convert(Scalar::F32) => to.one(|a: $t| a as f32),
                Arith::Convert(Scalar::F64) => to.one(|a: $t| a as f64),
                Arith::Lt | Arith::Le | Arith::Gt | Arith::Ge => comparison!(op, to, $t),
                _ => $same(op, to),
            }
        }
    };
}

macro_rules! either_sign {
    ($name:ident, $t:ty) => {
        fn $name(op: Arith, to: LaneValues) {
            let pair = |low: $t, high: $t| u64::from(high as u32) << 32 | u64::from(low as u32);
            match op {
                Arith::Move => to.one(|a: $t| a),
                Arith::Add => to.two(<$t>::wrapping_add),
                Arith::Sub => to.two(<$t>::wrapping_sub),
                Arith::Mul => to.two(<$t>::wrapping_mul),
                Arith::Neg => to.one(<$t>::wrapping_neg),
                Arith::And => to.two(|a: $t, b: $t| a & b),
                Arith::Or => to.two(|a: $t, b: $t| a | b),
                Arith::Xor => to.two(|a: $t, b: $t| a ^ b),
                Arith::Not => to.one(|a: $t| !a),
                Arith::Shl => to.two(|a: $t, n: u32| a.checked_shl(n).unwrap_or(0)),
                Arith::PopCount => to.one(<$t>::count_ones),
                Arith::LeadingZeros => to.one(<$t>::leading_zeros),
                Arith::FirstSet => to.one(|a: $t| if a == 0 { 0 } else { a.trailing_zeros() + 1 }),
                Arith::Reverse => to.one(<$t>::reverse_bits),
                Arith::BytePermute => to.three(|a: $t, b: $t, picks: u32| {
                    let bytes = pair(a, b).to_le_bytes();
                    u32::from_le_bytes(
                        [0, 4, 8, 12].map(|shift| bytes[(picks >> shift & 7) as usize]),
                    )
                }),
                Arith::FunnelLeft => {
                    to.three(|a: $t, b: $t, n: u32| (pair(a, b) << (n & 31) >> 32) as u32)
                }
                Arith::FunnelRight => {
                    to.three(|a: $t, b: $t, n: u32| (pair(a, b) >> (n & 31)) as u32)
                }
                Arith::FunnelLeftClamped => {
                    to.three(|a: $t, b: $t, n: u32| (pair(a, b) << n.min(32) >> 32) as u32)
                }
                Arith::FunnelRightClamped => {
                    to.three(|a: $t, b: $t, n: u32| (pair(a, b) >> n.min(32)) as u32)
                }
                Arith::InsertBits => {
                    to.three(|old: $t, new: $t, mask: $t| old & !mask | new & mask)
                }
                Arith::HalfToFloat => to.one(|a: u32| half::to_double(a as u16) as f32),
                Arith::Convert(Scalar::Bool) => to.one(|a: $t| a != 0),
                Arith::Convert(narrow) => to.one(|a: $t| narrow.normalize(a.to_register()) as u32),
                Arith::Eq => to.two(|a: $t, b: $t| a == b),
                Arith::Ne => to.two(|a: $t, b: $t| a != b),
                _ => misfit(),
            }
        }
    };
}

/// `$nan` is what a NaN becomes as a 32-bit integer.
macro_rules! float {
    ($name:ident, $t:ty, $fma:path, $next_after:path, $nan:expr) => {
        fn $name(op: Arith, to: LaneValues) {
            // As on a GPU, a number beats a NaN, and -0 is below +0.
            let pick = |a: $t, b: $t, order| {
                if b.is_nan() || !a.is_nan() && a.total_cmp(&b) == order {
                    a
                } else {
                    b
                }
            };
            match op {
                Arith::Add => to.two(|a: $t, b: $t| a + b),
                Arith::Sub => to.two(|a: $t, b: $t| a - b),
                Arith::Mul => to.two(|a: $t, b: $t| a * b),
                Arith::Div => to.two(|a: $t, b: $t| a / b),
                Arith::Neg => to.one(|a: $t| -a),
                Arith::Abs => to.one(<$t>::abs),
                Arith::Min => to.two(|a, b| pick(a, b, std::cmp::Ordering::Less)),
                Arith::Max => to.two(|a, b| pick(a, b, std::cmp::Ordering::Greater)),
                Arith::Fma => to.three($fma),
                Arith::FloatToHalf => to.one(|a: $t| u32::from(half::from_double(a.into()))),
                Arith::NextAfter => to.two($next_after),
                Arith::Math1(index) => to.one(|a: $t| MATH1[index as usize].1(a.into()) as $t),
                Arith::Math2(index) => {
                    to.two(|a: $t, b: $t| MATH2[index as usize].1(a.into(), b.into()) as $t)
                }
                Arith::Convert(Scalar::Bool) => to.one(|a: $t| a != 0.0),
                Arith::Convert(Scalar::F32) => to.one(|a: $t| a as f32),
                Arith::Convert(Scalar::F64) => to.one(|a: $t| a as f64),
                Arith::Convert(Scalar::I64) => {
                    to.one(|a: $t| if a.is_nan() { i64::MIN } else { a as i64 })
                }
                Arith::Convert(Scalar::U64) => {
                    to.one(|a: $t| if a.is_nan() { 1 << 63 } else { a as u64 })
                }
                Arith::Convert(narrow) => to.one(|a: $t| {
                    let word = if narrow.is_signed() {
                        a as i32 as u32
                    } else {
                        a as u32
                    };
                    narrow.normalize(if a.is_nan() { $nan } else { word.into() }) as u32
                }),
                _ => comparison!(op, to, $t),
            }
        }
    };
}

either_sign!(word, u32);
either_sign!(long, u64);
integer!(signed_word, i32, i64, word);
integer!(unsigned_word, u32, u64, word);
integer!(signed_long, i64, i128, long);
integer!(unsigned_long, u64, u128, long);
float!(single, f32, libm::fmaf, libm::nextafterf, 0);
float!(double, f64, libm::fma, libm::nextafter, 0x8000_0000);

/// Unlike arithmetic, this keeps a NaN's sign and payload, and only makes it quiet.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if value.is_nan() {
        u64::from(bits >> 31) << 63 | 0x7ff8 << 48 | u64::from(bits & 0x7f_ffff) << 29
    } else {
        f64::from(value).to_bits()
    }
}

fn predicate(op: Arith, to: LaneValues) {
    match op {
        Arith::Move => to.one(|a: bool| a),
        Arith::Not => to.one(|a: bool| !a),
        Arith::Convert(Scalar::F32) => to.one(|a: bool| f32::from(a)),
        Arith::Convert(Scalar::F64) => to.one(|a: bool| f64::from(a)),
        Arith::Convert(Scalar::I64 | Scalar::U64) => to.one(|a: bool| u64::from(a)),
        Arith::Convert(_) => to.one(|a: bool| u32::from(a)),
        _ => misfit(),
    }
}

/// Computes `op` on each lane's operands of type `ty`. The result replaces the first of them.
pub fn apply(op: Arith, ty: Scalar, lanes: &mut [[u64; 3]]) {
    let to = LaneValues(lanes);
    // A move keeps every bit, a NaN's too.
    let moves = op == Arith::Move;
    match ty {
        Scalar::Bool => predicate(op, to),
        Scalar::F32 if op == Arith::Convert(Scalar::F64) => to.one(widen),
        Scalar::F32 if !moves => single(op, to),
        Scalar::F64 if !moves => double(op, to),
        Scalar::I8 | Scalar::I16 | Scalar::I32 => signed_word(op, to),
        Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::F32 | Scalar::F16 | Scalar::Bf16 => {
            unsigned_word(op, to)
        }
        Scalar::I64 => signed_long(op, to),
        Scalar::U64 | Scalar::F64 => unsigned_long(op, to),
    }
}
