//! The functions of the maths library, by name. All go through `libm`, so every host agrees.

type Math1 = fn(f64) -> f64;
type Math2 = fn(f64, f64) -> f64;

/// Floats go through these as doubles and are rounded once, which is within a GPU's own error.
pub const MATH1: &[(&str, Math1)] = &[
    ("sqrt", libm::sqrt),
    ("rsqrt", |x| 1.0 / libm::sqrt(x)),
    ("cbrt", libm::cbrt),
    ("rcbrt", |x| 1.0 / libm::cbrt(x)),
    ("floor", libm::floor),
    ("ceil", libm::ceil),
    ("trunc", libm::trunc),
    ("round", libm::round),
    ("rint", libm::rint),
    ("nearbyint", libm::rint),
    ("exp", libm::exp),
    // `pow` is as exact as CUDA's `exp2` and `exp10` need be.
    ("exp2", |power| libm::pow(2.0, power)),
    ("exp10", |x| libm::pow(10.0, x)),
    ("expm1", libm::expm1),
    ("log", libm::log),
    ("log2", libm::log2),
    ("log10", libm::log10),
    ("log1p", libm::log1p),
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("sinpi", sin_pi),
    ("cospi", |x| {
        sin_pi(0.5 - libm::fabs(libm::remainder(x, 2.0)))
    }),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("erf", libm::erf),
    ("erfc", libm::erfc),
    ("normcdf", |x| {
        0.5 * libm::erfc(-x * std::f64::consts::FRAC_1_SQRT_2)
    }),
    ("tgamma", libm::tgamma),
    ("lgamma", libm::lgamma),
    ("logb", |x| {
        if x == 0.0 || !x.is_finite() {
            libm::log2(x.abs())
        } else {
            libm::ilogb(x).into()
        }
    }),
    // As an `int`, so a NaN and zero give the least and infinity the greatest.
    ("ilogb", |x| libm::ilogb(x).into()),
    ("modf", |x| libm::modf(x).0),
    ("frexp", |x| libm::frexp(x).0),
    ("frexp.exponent", |x| libm::frexp(x).1.into()),
    ("saturate", |x| if x > 0.0 { x.min(1.0) } else { 0.0 }),
];

pub const MATH2: &[(&str, Math2)] = &[
    ("pow", libm::pow),
    ("atan2", libm::atan2),
    ("fmod", libm::fmod),
    ("remainder", libm::remainder),
    ("hypot", libm::hypot),
    ("rhypot", |x, y| 1.0 / libm::hypot(x, y)),
    ("copysign", libm::copysign),
    ("fdim", libm::fdim),
    ("ldexp", |x, exponent| libm::scalbn(x, exponent as i32)),
    ("scalbn", |x, exponent| libm::scalbn(x, exponent as i32)),
    // `std::min` and `std::max` give the first of two that are unordered.
    ("min.first", |x, y| if y < x { y } else { x }),
    ("max.first", |x, y| if x < y { y } else { x }),
    // `__powf` is 2 to the power of `y * log2(x)`, and has none of `pow`'s special cases.
    ("pow.approx", |x, y| {
        if (y * libm::log2(x)).is_nan() {
            f64::NAN
        } else {
            libm::pow(x.abs(), y)
        }
    }),
    // `__fdividef` multiplies by a reciprocal, which is zero where it would be subnormal.
    ("div.approx", |x, y| {
        if (1.0 / y).abs() < f32::MIN_POSITIVE.into() {
            x * libm::copysign(0.0, y)
        } else {
            x / y
        }
    }),
];

/// Reduces the argument before multiplying by π, so that whole numbers give exactly zero.
fn sin_pi(x: f64) -> f64 {
    let near = libm::remainder(x, 2.0);
    let folded = if libm::fabs(near) > 0.5 {
        libm::copysign(1.0, near) - near
    } else {
        near
    };
    libm::sin(folded * std::f64::consts::PI)
}
