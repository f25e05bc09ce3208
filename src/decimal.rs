//! Reads decimal fractions. The page needs serde_json's exact reader anyway, and `str::parse` would add
//! 13 KB of tables to its download.

use serde::de::DeserializeOwned;

/// What `str::parse` gives for an `f32` or an `f64`, except that it takes no names, such as `nan`.
pub fn read<T: DeserializeOwned + From<f32>>(text: &str) -> Option<T> {
    let (sign, unsigned) = split_sign(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let are_digits =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if !are_digits(&[whole, fraction].concat()) || !are_digits(split_sign(exponent).1) {
        return None;
    }
    // JSON wants digits on both sides of the point, and no zero in front.
    let whole = Some(whole.trim_start_matches('0'))
        .filter(|whole| !whole.is_empty())
        .unwrap_or("0");
    let too_large = if sign.is_empty() {
        f32::INFINITY
    } else {
        f32::NEG_INFINITY
    };
    Some(
        serde_json::from_str(&format!("{sign}{whole}.{fraction}0e{exponent}"))
            .unwrap_or(too_large.into()),
    )
}

fn split_sign(text: &str) -> (&str, &str) {
    text.strip_prefix('-')
        .map_or(("", text.strip_prefix('+').unwrap_or(text)), |rest| {
            ("-", rest)
        })
}

#[cfg(test)]
mod tests {
    use super::read;
    use proptest::prelude::*;

    fn agrees(text: &str) {
        assert_eq!(
            read(text).map(f64::to_bits),
            text.parse().ok().map(f64::to_bits),
            "{text} as f64"
        );
        assert_eq!(
            read(text).map(f32::to_bits),
            text.parse().ok().map(f32::to_bits),
            "{text} as f32"
        );
    }

    #[test]
    fn hard_cases_read_as_the_standard_library_reads_them() {
        let texts = "1. .5 -0 007.5 . e5 1e 1e+ --1 1e400 -1e400 1e-400 0e99999999999 1e99999999999 4.9e-324 \
                     2.4703282292062328e-324 1.7976931348623158e308 3.4028235e38 3.4028236e38 7.0064923e-46 \
                     16777217 16777217.0000000000000000000001 9007199254740993 1.00000005960464477539062500";
        texts.split_whitespace().for_each(agrees);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn any_text_reads_as_the_standard_library_reads_it(
            text in "[-+]?[0-9]{0,25}\\.?[0-9]{0,25}([eE][-+]?[0-9]{0,3})?|[-+.e01]{0,5}"
        ) {
            agrees(&text);
        }

        #[test]
        fn a_tie_between_two_floats_goes_to_the_even_one(bits in 0..0x7f7f_ffff_u32) {
            let tie = (f64::from(f32::from_bits(bits)) + f64::from(f32::from_bits(bits + 1))) / 2.0;
            agrees(&format!("{tie:.150}"));
        }
    }
}
