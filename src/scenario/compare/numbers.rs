//! Telling rounding from a real difference.

use crate::ir::Scalar;

/// So many of a buffer's numbers decide what size is typical of it.
const SAMPLED: usize = 4096;

/// A type, and register bits.
pub type Number = (Scalar, u64);

/// From the least to the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Rounding,
    Real,
}

/// How far apart two right answers may be, as a share of their size; and the size up to which
/// rounding would hardly leave two whole numbers.
fn precision(ty: Scalar) -> Option<(f64, f64)> {
    match ty {
        Scalar::F64 => Some((1e-11, 1e15)),
        Scalar::F32 => Some((1e-4, 2e6)),
        Scalar::F16 => Some((1e-2, 256.0)),
        Scalar::Bf16 => Some((5e-2, 32.0)),
        _ => None,
    }
}

/// The median magnitude. A sum whose terms cancel is small, but its error is that of its peers.
pub fn typical_size(numbers: impl Iterator<Item = Number>) -> f64 {
    let mut sizes = Vec::new();
    for (ty, bits) in numbers.take(SAMPLED) {
        let size = ty.number(bits).abs();
        if ty.is_float() && size.is_finite() {
            sizes.push(size);
        }
    }
    sizes.sort_by(f64::total_cmp);
    let middle = sizes.len().saturating_sub(1) / 2;
    sizes.get(middle).copied().unwrap_or(0.0)
}

pub fn gap(pair: [Number; 2], typical: f64, tolerance: Option<f64>) -> Gap {
    let precisions = pair.into_iter().filter_map(|(ty, _)| precision(ty));
    let Some((share, whole_up_to)) = precisions.max_by(|a, b| a.0.total_cmp(&b.0)) else {
        let [a, b] = pair.map(|(ty, bits)| ty.integer(bits));
        return if a == b { Gap::None } else { Gap::Real };
    };
    let [a, b] = pair.map(|(ty, bits)| ty.number(bits));
    if a == b || a.is_nan() && b.is_nan() {
        return Gap::None;
    } else if !a.is_finite() || !b.is_finite() {
        return Gap::Real;
    }
    let size = a.abs().max(b.abs());
    let allowed = match tolerance {
        Some(tolerance) => tolerance * size.max(1.0),
        // A count that is off by one is no rounding, however large it is.
        None if a.fract() == 0.0 && b.fract() == 0.0 && size <= whole_up_to => 0.0,
        None => share * size.max(typical / 10.0),
    };
    if (a - b).abs() <= allowed {
        Gap::Rounding
    } else {
        Gap::Real
    }
}

#[cfg(test)]
mod tests {
    use super::{Gap, gap, typical_size};
    use crate::ir::Scalar::{self, F32, F64, I32, I64};

    fn between(ty: Scalar, a: f64, b: f64, typical: f64) -> Gap {
        gap([(ty, ty.bits_of(a)), (ty, ty.bits_of(b))], typical, None)
    }

    #[test]
    fn only_floats_that_are_close_differ_by_rounding() {
        assert_eq!(between(F32, 0.0, -0.0, 0.0), Gap::None);
        assert_eq!(between(F32, f64::NAN, f64::NAN, 0.0), Gap::None);
        assert_eq!(between(F32, 1.0, 1.000001, 0.0), Gap::Rounding);
        assert_eq!(between(F32, 1e12, 1.00001e12, 0.0), Gap::Rounding);
        assert_eq!(between(F64, 1.0, 1.000001, 0.0), Gap::Real);
        assert_eq!(between(F32, 1e-20, 2e-20, 1e-20), Gap::Real);
        assert_eq!(between(F32, 1.0, f64::INFINITY, 1.0), Gap::Real);
        assert_eq!(between(F32, 100_000.0, 100_001.0, 1e5), Gap::Real);
        assert_eq!(between(I32, 1e9, 1e9 + 1.0, 0.0), Gap::Real);
        assert_eq!(
            gap([(I64, 1 << 60), (I64, 1 << 60 | 1)], 0.0, None),
            Gap::Real
        );
    }

    #[test]
    fn a_sum_that_cancels_is_judged_by_its_peers_but_not_by_one_giant() {
        let typical = |all: &[f64]| typical_size(all.iter().map(|&it| (F32, F32.bits_of(it))));
        let among_ones = typical(&[1.5, 1e-7, -2.5]);
        assert_eq!(between(F32, 1e-7, 3e-7, among_ones), Gap::Rounding);
        assert_eq!(between(F32, 0.5, 0.6, typical(&[0.5, 1e9])), Gap::Real);
    }
}
