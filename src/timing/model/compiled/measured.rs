//! What operations cost on an H200, from `tests/hardware/rates/`.

/// The cycles of a full multiprocessor that one warp's use takes, and those until its result is there.
pub type Measured = [f64; 2];

pub const FLOAT_FMA: Measured = [0.25, 4.0];
pub const DOUBLE_FMA: Measured = [0.5, 8.0];
pub const INT_LOGIC: Measured = [0.5, 4.0];
/// Of the special unit: `__sinf`, a conversion.
pub const FLOAT_FAST: Measured = [2.0, 20.0];
pub const INT_DIV: Measured = [8.1, 137.0];
/// By a divisor that has been used before.
pub const INT_DIV_FIXED: Measured = [4.0, 63.0];
pub const INT_DIV_CONSTANT: Measured = [1.5, 18.0];
pub const LONG_DIV: Measured = [34.0, 339.0];
pub const SHUFFLE: Measured = [1.0, 26.0];
pub const VOTE: Measured = [1.0, 18.0];
pub const REDUCE: Measured = [2.0, 48.0];
pub const BARRIER: Measured = [2.1, 29.0];
/// A round of an empty loop: its addition, its comparison and its jump.
pub const JUMP: Measured = [1.3, 29.0];

/// For `float`, then for `double`.
pub const FUNCTIONS: &[(&str, Measured, Measured)] = &[
    ("div", [4.1, 57.0], [7.1, 123.0]),
    ("rcp", [3.0, 77.0], [4.0, 71.0]),
    ("acosh", [9.9, 141.0], [37.7, 456.0]),
    ("sqrt", [2.8, 56.0], [7.0, 92.0]),
    ("rsqrt", [1.7, 39.0], [4.9, 66.0]),
    ("cbrt", [4.7, 77.0], [14.7, 257.0]),
    ("rcbrt", [4.6, 72.0], [14.0, 231.0]),
    ("floor", [1.7, 19.0], [1.6, 21.0]),
    ("round", [1.7, 30.0], [1.7, 37.0]),
    ("exp", [2.4, 42.0], [8.9, 150.0]),
    ("exp2", [1.7, 39.0], [9.4, 160.0]),
    ("exp10", [2.4, 41.0], [10.0, 168.0]),
    ("expm1", [7.4, 97.0], [18.6, 222.0]),
    ("log", [6.6, 88.0], [26.1, 288.0]),
    ("log2", [7.1, 96.0], [26.7, 304.0]),
    ("log10", [6.9, 91.0], [26.9, 305.0]),
    ("log1p", [6.3, 91.0], [28.0, 332.0]),
    ("sin", [7.1, 109.0], [15.1, 235.0]),
    ("cos", [7.5, 114.0], [15.4, 239.0]),
    ("tan", [6.8, 118.0], [20.9, 259.0]),
    ("sinpi", [7.1, 72.0], [12.8, 189.0]),
    ("cospi", [6.2, 78.0], [13.2, 208.0]),
    ("asin", [5.8, 93.0], [19.6, 199.0]),
    ("acos", [6.3, 96.0], [21.9, 242.0]),
    ("atan", [4.8, 76.0], [14.2, 227.0]),
    ("sinh", [6.8, 101.0], [9.5, 135.0]),
    ("cosh", [6.1, 94.0], [18.0, 248.0]),
    ("tanh", [4.3, 63.0], [19.9, 287.0]),
    ("asinh", [9.6, 163.0], [39.4, 480.0]),
    ("atanh", [8.5, 133.0], [37.4, 489.0]),
    ("erf", [7.0, 67.0], [26.3, 383.0]),
    ("erfc", [12.8, 122.0], [53.5, 456.0]),
    ("normcdf", [15.9, 162.0], [60.4, 638.0]),
    ("tgamma", [9.8, 166.0], [36.5, 498.0]),
    ("lgamma", [13.3, 310.0], [29.2, 429.0]),
    ("pow", [24.0, 266.0], [69.0, 816.0]),
    ("atan2", [11.9, 188.0], [37.3, 426.0]),
    ("fmod", [8.9, 186.0], [36.3, 442.0]),
    ("remainder", [11.4, 215.0], [38.2, 492.0]),
    ("hypot", [7.4, 114.0], [13.6, 161.0]),
    ("rhypot", [11.7, 199.0], [10.4, 161.0]),
];
