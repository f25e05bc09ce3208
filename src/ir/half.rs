//! Half-precision numbers, as their 16 bits. The `half` crate drops a double's low bits before it
//! rounds, which a GPU does not.

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7c00;
const NAN: u16 = 0x7fff;
const FRACTION_BITS: i32 = 10;
/// That of the smallest normal number. Those below it are as far apart as those just above.
const LEAST_EXPONENT: i32 = -14;

/// Exact.
pub fn to_double(half: u16) -> f64 {
    let magnitude = half & !SIGN;
    let value = match magnitude {
        INFINITY => f64::INFINITY,
        _ if magnitude > INFINITY => f64::NAN,
        _ => {
            let binade = (i32::from(magnitude >> FRACTION_BITS) - 1).max(0);
            let units = i32::from(magnitude) - (binade << FRACTION_BITS);
            libm::scalbn(units.into(), binade + LEAST_EXPONENT - FRACTION_BITS)
        }
    };
    if half & SIGN == 0 { value } else { -value }
}

/// The nearest, and of two the even one.
pub fn from_double(value: f64) -> u16 {
    if value.is_nan() {
        return NAN;
    }
    // This much is already infinite.
    let magnitude = value.abs().min(65_536.0);
    let exponent = libm::ilogb(magnitude).max(LEAST_EXPONENT);
    let units = libm::rint(libm::scalbn(magnitude, FRACTION_BITS - exponent));
    let bits = (((exponent - LEAST_EXPONENT) << FRACTION_BITS) + units as i32) as u16;
    if value.is_sign_negative() {
        bits | SIGN
    } else {
        bits
    }
}

/// Likewise for a `__nv_bfloat16`, which is the upper half of a `float`.
pub fn bfloat_from_double(value: f64) -> u16 {
    const FRACTION_BITS: i32 = 7;
    if value.is_nan() {
        return NAN;
    }
    let last_bit = libm::ilogb(value).clamp(f32::MIN_EXP - 1, f32::MAX_EXP) - FRACTION_BITS;
    let rounded = libm::scalbn(libm::rint(libm::scalbn(value, -last_bit)), last_bit);
    ((rounded as f32).to_bits() >> 16) as u16
}

/// A double holds the sum exactly, so it is rounded once.
pub fn add(a: u16, b: u16) -> u16 {
    from_double(to_double(a) + to_double(b))
}

#[cfg(test)]
mod tests {
    use super::{INFINITY, NAN, SIGN, from_double, to_double};

    #[test]
    fn known_values() {
        let tiny = 1.0 / 16_777_216.0;
        for (bits, value) in [(1, tiny), (0x3c00, 1.0), (0xc100, -2.5), (0x7bff, 65_504.0)] {
            assert_eq!(to_double(bits), value);
        }
        assert!(to_double(0xfc01).is_nan());
        assert_eq!(from_double(-f64::NAN), NAN);
        assert_eq!(from_double(65_519.99), 0x7bff);
        assert_eq!(from_double(65_520.0), INFINITY);
        assert_eq!(from_double(f64::NEG_INFINITY), SIGN | INFINITY);
    }

    #[test]
    fn every_tie_goes_to_even_and_its_neighbours_to_the_nearer() {
        for low in (0..INFINITY - 1).chain(SIGN..(SIGN | INFINITY) - 1) {
            assert_eq!(from_double(to_double(low)), low);
            let tie = (to_double(low) + to_double(low + 1)) / 2.0;
            assert_eq!(from_double(tie), low + low % 2);
            assert_eq!(from_double(f64::from_bits(tie.to_bits() - 1)), low);
            assert_eq!(from_double(f64::from_bits(tie.to_bits() + 1)), low + 1);
        }
    }
}
