//! The names of the maths and bit functions.

use crate::cuda::basic::Basic;
use crate::ir::Arith;
use crate::ir::Scalar::{self, F32, F64, I32, I64, U32, U64};
use crate::ir::arith::{MATH1, MATH2};

/// A function, and the type that it takes.
#[derive(Clone, Copy)]
pub struct Maths(pub Form, pub Takes);

#[derive(Clone, Copy)]
pub enum Takes {
    Exactly(Scalar),
    /// `float`, for a fast form such as `__expf`.
    RoughFloat,
    /// `long`, which is held as `long long` is.
    Long,
    /// `float` if every argument is one, and otherwise `double`.
    Floats,
    /// Whatever the arguments meet in.
    Numbers,
}

#[derive(Clone, Copy)]
pub enum Form {
    Op(Arith),
    /// Rounds by this one of [`MATH1`], then converts.
    Round(&'static str, Basic),
    /// Its second argument is an `int`.
    Scale(Arith),
    /// The same bits, as another type.
    Reinterpret(Scalar),
    Reciprocal,
    IsNan,
    /// Compares the size with infinity.
    Size(Arith),
    SignBit,
    /// Writes these of [`MATH1`] through its pointers, and perhaps gives another.
    Parts(&'static [&'static str], Option<&'static str>),
    /// The length of a vector of this many numbers.
    Norm(usize),
    /// The 32 bits of a `double` from this one up.
    Half(u64),
    /// A `double` from its high and its low half.
    FromHalves,
}

/// Each also has a `float` form that ends in `f`.
const FLOAT_FORMS: &[(&str, Form)] = &[
    ("fabs", Form::Op(Arith::Abs)),
    ("fmin", Form::Op(Arith::Min)),
    ("fmax", Form::Op(Arith::Max)),
    ("fma", Form::Op(Arith::Fma)),
    ("fdivide", Form::Op(Arith::Div)),
    ("lround", Form::Round("round", Basic::Long)),
    ("llround", Form::Round("round", Basic::LongLong)),
    ("lrint", Form::Round("rint", Basic::Long)),
    ("llrint", Form::Round("rint", Basic::LongLong)),
    ("isnan", Form::IsNan),
    ("isinf", Form::Size(Arith::Eq)),
    ("isfinite", Form::Size(Arith::Lt)),
    ("signbit", Form::SignBit),
    ("ilogb", Form::Round("ilogb", Basic::Int)),
    ("nextafter", Form::Op(Arith::NextAfter)),
    ("norm3d", Form::Norm(3)),
    ("norm4d", Form::Norm(4)),
    ("sincos", Form::Parts(&["sin", "cos"], None)),
    ("sincospi", Form::Parts(&["sinpi", "cospi"], None)),
    ("modf", Form::Parts(&["trunc"], Some("modf"))),
    ("frexp", Form::Parts(&["frexp.exponent"], Some("frexp"))),
];

pub const fn on(ty: Scalar, op: Arith) -> Maths {
    Maths(Form::Op(op), Takes::Exactly(ty))
}

const fn bits(from: Scalar, to: Scalar) -> Maths {
    Maths(Form::Reinterpret(to), Takes::Exactly(from))
}

const TABLE: &[(&str, Maths)] = &[
    ("min", Maths(Form::Op(Arith::Min), Takes::Numbers)),
    ("max", Maths(Form::Op(Arith::Max), Takes::Numbers)),
    ("abs", Maths(Form::Op(Arith::Abs), Takes::Numbers)),
    ("labs", Maths(Form::Op(Arith::Abs), Takes::Long)),
    ("llabs", on(I64, Arith::Abs)),
    ("umin", on(U32, Arith::Min)),
    ("umax", on(U32, Arith::Max)),
    ("llmin", on(I64, Arith::Min)),
    ("llmax", on(I64, Arith::Max)),
    ("ullmin", on(U64, Arith::Min)),
    ("ullmax", on(U64, Arith::Max)),
    ("__popc", on(U32, Arith::PopCount)),
    ("__popcll", on(U64, Arith::PopCount)),
    ("__clz", on(I32, Arith::LeadingZeros)),
    ("__clzll", on(I64, Arith::LeadingZeros)),
    ("__ffs", on(I32, Arith::FirstSet)),
    ("__ffsll", on(I64, Arith::FirstSet)),
    ("__brev", on(U32, Arith::Reverse)),
    ("__brevll", on(U64, Arith::Reverse)),
    ("__byte_perm", on(U32, Arith::BytePermute)),
    ("__funnelshift_l", on(U32, Arith::FunnelLeft)),
    ("__funnelshift_r", on(U32, Arith::FunnelRight)),
    ("__funnelshift_lc", on(U32, Arith::FunnelLeftClamped)),
    ("__funnelshift_rc", on(U32, Arith::FunnelRightClamped)),
    ("__mul24", on(I32, Arith::Mul24)),
    ("__umul24", on(U32, Arith::Mul24)),
    ("__mulhi", on(I32, Arith::MulHigh)),
    ("__umulhi", on(U32, Arith::MulHigh)),
    ("__mul64hi", on(I64, Arith::MulHigh)),
    ("__umul64hi", on(U64, Arith::MulHigh)),
    ("__hadd", on(I32, Arith::Halve { round_up: false })),
    ("__uhadd", on(U32, Arith::Halve { round_up: false })),
    ("__rhadd", on(I32, Arith::Halve { round_up: true })),
    ("__urhadd", on(U32, Arith::Halve { round_up: true })),
    ("__sad", on(I32, Arith::AbsDiffAdd)),
    ("__usad", on(U32, Arith::AbsDiffAdd)),
    ("__fmaf_rn", on(F32, Arith::Fma)),
    ("__fma_rn", on(F64, Arith::Fma)),
    ("__float_as_int", bits(F32, I32)),
    ("__float_as_uint", bits(F32, U32)),
    ("__int_as_float", bits(I32, F32)),
    ("__uint_as_float", bits(U32, F32)),
    ("__double_as_longlong", bits(F64, I64)),
    ("__longlong_as_double", bits(I64, F64)),
    ("__double2loint", Maths(Form::Half(0), Takes::Exactly(F64))),
    ("__double2hiint", Maths(Form::Half(32), Takes::Exactly(F64))),
    (
        "__hiloint2double",
        Maths(Form::FromHalves, Takes::Exactly(I32)),
    ),
];

pub fn add_names(names: &mut Vec<&str>) {
    names.extend(TABLE.iter().map(|known| known.0));
    names.extend(FLOAT_FORMS.iter().map(|known| known.0));
    names.extend(MATH1.iter().map(|known| known.0));
    names.extend(MATH2.iter().map(|known| known.0));
    // Those with a dot are only steps of other functions.
    names.retain(|name| !name.contains('.'));
}

pub fn math1(name: &str) -> Option<Arith> {
    MATH1
        .iter()
        .position(|known| known.0 == name)
        .map(|index| Arith::Math1(index as u8))
}

pub fn math2(name: &str) -> Option<Arith> {
    MATH2
        .iter()
        .position(|known| known.0 == name)
        .map(|index| Arith::Math2(index as u8))
}

fn float_form(name: &str) -> Option<Form> {
    let listed = FLOAT_FORMS
        .iter()
        .find(|known| known.0 == name)
        .map(|known| known.1);
    match name {
        "ldexp" | "scalbn" => math2(name).map(Form::Scale),
        _ => listed.or_else(|| math1(name).or_else(|| math2(name)).map(Form::Op)),
    }
}

pub fn find(name: &str) -> Option<Maths> {
    match name {
        "__powf" => return math2("pow.approx").map(|op| on(F32, op)),
        "__fdividef" => return math2("div.approx").map(|op| on(F32, op)),
        _ => {}
    }
    // The other fast forms, such as `__expf`, are computed as exactly as the plain ones.
    let takes = if name.starts_with("__") {
        Takes::RoughFloat
    } else {
        Takes::Exactly(F32)
    };
    let single = || {
        float_form(name.trim_start_matches("__").strip_suffix('f')?).map(|form| Maths(form, takes))
    };
    let listed = TABLE
        .iter()
        .find(|known| known.0 == name)
        .map(|known| known.1);
    listed
        .or_else(|| float_form(name).map(|form| Maths(form, Takes::Floats)))
        .or_else(single)
        .or_else(|| with_rounding_mode(name))
}

/// `__fadd_rn`, `__float2int_rd` and their like.
fn with_rounding_mode(name: &str) -> Option<Maths> {
    let (stem, mode) = name.strip_prefix("__")?.rsplit_once('_')?;
    let type_named = |name| {
        [
            ("int", I32),
            ("uint", U32),
            ("ll", I64),
            ("ull", U64),
            ("float", F32),
            ("double", F64),
        ]
        .iter()
        .find(|known| known.0 == name)
        .map(|known| known.1)
    };
    if let Some((from, to)) = stem.split_once('2') {
        let from = type_named(from)?;
        let to = type_named(to)?;
        let rounding = [
            ("rn", "rint"),
            ("rz", "trunc"),
            ("ru", "ceil"),
            ("rd", "floor"),
        ]
        .iter()
        .find(|known| known.0 == mode)?
        .1;
        return match (from.is_float(), to.is_float()) {
            (true, false) => Some(Maths(
                Form::Round(rounding, Basic::of(to)),
                Takes::Exactly(from),
            )),
            (_, true) if mode == "rn" && from != to => Some(on(from, Arith::Convert(to))),
            _ => None,
        };
    }
    let (ty, operation) = stem
        .strip_prefix('f')
        .map(|rest| (F32, rest))
        .or(stem.strip_prefix('d').map(|rest| (F64, rest)))?;
    let form = match operation {
        "add" => Form::Op(Arith::Add),
        "sub" => Form::Op(Arith::Sub),
        "mul" => Form::Op(Arith::Mul),
        "div" => Form::Op(Arith::Div),
        "rcp" => Form::Reciprocal,
        "sqrt" | "rsqrt" => Form::Op(math1(operation)?),
        _ => return None,
    };
    (mode == "rn").then_some(Maths(form, Takes::Exactly(ty)))
}

impl Maths {
    pub fn arity(self) -> usize {
        match self.0 {
            Form::Op(op) => op.arity(),
            Form::Parts(written, _) => 1 + written.len(),
            Form::Norm(count) => count,
            Form::FromHalves | Form::Scale(_) => 2,
            _ => 1,
        }
    }
}
