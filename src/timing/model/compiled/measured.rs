//! What operations cost on an H200, from `tests/hardware/rates/`.

/// The cycles of a full multiprocessor that one warp's use takes, and those until its result is
/// there.
pub type Measured = [f64; 2];

pub const FLOAT_FMA: Measured = [0.25, 4.6];
pub const DOUBLE_FMA: Measured = [0.5, 8.4];
pub const INT_LOGIC: Measured = [0.5, 4.7];
/// Of the special unit: `__sinf`, a conversion.
pub const FLOAT_FAST: Measured = [2.0, 23.0];
pub const INT_DIV: Measured = [8.1, 137.0];
/// By a divisor that has been used before.
pub const INT_DIV_FIXED: Measured = [4.0, 63.0];
pub const INT_DIV_CONSTANT: Measured = [1.7, 18.0];
pub const LONG_DIV: Measured = [34.0, 338.0];
pub const SHUFFLE: Measured = [1.0, 26.0];
pub const VOTE: Measured = [1.0, 18.0];
pub const REDUCE: Measured = [2.1, 48.0];
pub const BARRIER: Measured = [2.1, 29.0];
/// A round of an empty loop: its addition, its comparison and its jump.
pub const JUMP: Measured = [1.3, 29.0];

/// For `float`, then for `double`.
pub const FUNCTIONS: &[(&str, Measured, Measured)] = &[
    ("div", [4.1, 57.0], [7.0, 125.0]),
    ("rcp", [2.9, 77.0], [4.0, 72.0]),
    ("acosh", [9.9, 141.0], [37.3, 454.0]),
    ("sqrt", [2.8, 57.0], [7.0, 92.0]),
    ("rsqrt", [1.7, 39.0], [4.9, 66.0]),
    ("cbrt", [4.6, 77.0], [14.7, 257.0]),
    ("rcbrt", [4.6, 72.0], [14.0, 231.0]),
    ("floor", [1.7, 19.0], [1.6, 22.0]),
    ("round", [1.7, 29.0], [1.7, 38.0]),
    ("exp", [2.3, 41.0], [8.8, 152.0]),
    ("exp2", [1.7, 39.0], [9.4, 161.0]),
    ("exp10", [2.3, 41.0], [10.1, 170.0]),
    ("expm1", [7.4, 96.0], [18.5, 223.0]),
    ("log", [6.6, 88.0], [25.6, 290.0]),
    ("log2", [7.1, 96.0], [26.5, 306.0]),
    ("log10", [6.9, 92.0], [26.9, 308.0]),
    ("log1p", [6.3, 90.0], [28.0, 333.0]),
    ("sin", [7.0, 110.0], [15.1, 234.0]),
    ("cos", [7.6, 114.0], [15.3, 240.0]),
    ("tan", [6.8, 116.0], [21.1, 260.0]),
    ("sinpi", [7.3, 72.0], [12.8, 190.0]),
    ("cospi", [6.2, 78.0], [13.1, 208.0]),
    ("asin", [5.8, 93.0], [19.5, 199.0]),
    ("acos", [6.3, 96.0], [21.8, 243.0]),
    ("atan", [4.7, 77.0], [14.2, 228.0]),
    ("sinh", [6.8, 102.0], [9.4, 136.0]),
    ("cosh", [6.1, 94.0], [18.0, 247.0]),
    ("tanh", [4.2, 63.0], [20.0, 290.0]),
    ("asinh", [9.6, 162.0], [39.5, 487.0]),
    ("atanh", [8.5, 132.0], [37.2, 484.0]),
    ("erf", [7.0, 68.0], [26.3, 385.0]),
    ("erfc", [12.7, 122.0], [53.6, 459.0]),
    ("normcdf", [15.9, 161.0], [60.6, 643.0]),
    ("tgamma", [9.6, 165.0], [37.1, 498.0]),
    ("lgamma", [13.6, 311.0], [29.1, 430.0]),
    ("pow", [24.2, 268.0], [69.1, 811.0]),
    ("atan2", [11.8, 188.0], [36.7, 429.0]),
    ("fmod", [8.8, 186.0], [36.0, 439.0]),
    ("remainder", [11.2, 217.0], [38.5, 490.0]),
    ("hypot", [7.4, 115.0], [13.5, 160.0]),
    ("rhypot", [11.7, 198.0], [10.4, 163.0]),
];

/// The others, by their names in the record.
#[cfg(test)]
pub const NAMED: &[(&str, Measured)] = &[
    ("float.fma", FLOAT_FMA),
    ("double.fma", DOUBLE_FMA),
    ("int.logic", INT_LOGIC),
    ("float.fast", FLOAT_FAST),
    ("int.div", INT_DIV),
    ("int.div_fixed", INT_DIV_FIXED),
    ("int.div_constant", INT_DIV_CONSTANT),
    ("long.div", LONG_DIV),
    ("shuffle", SHUFFLE),
    ("vote", VOTE),
    ("reduce", REDUCE),
    ("barrier", BARRIER),
    ("jump", JUMP),
];
