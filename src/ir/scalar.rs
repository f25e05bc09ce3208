//! The types that a register can hold.

use super::half;
use Scalar::{Bf16, Bool, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    /// These two only say how data is given and shown. Instructions hold it as a `U16`.
    F16,
    Bf16,
}

/// A register file: one bit, 32 bits or 64 bits for each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Predicate,
    Word,
    Long,
}

impl Scalar {
    /// In bytes, in memory.
    #[inline(always)]
    pub fn size(self) -> u32 {
        match self {
            Bool | I8 | U8 => 1,
            I16 | U16 | F16 | Bf16 => 2,
            I32 | U32 | F32 => 4,
            I64 | U64 | F64 => 8,
        }
    }

    #[inline(always)]
    pub fn bank(self) -> Bank {
        match self {
            Bool => Bank::Predicate,
            I64 | U64 | F64 => Bank::Long,
            _ => Bank::Word,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, F32 | F64 | F16 | Bf16)
    }

    /// Floats may differ by `tolerance` times the expected one's size, or times 1 if that is more.
    pub fn agrees(self, actual: u64, expected: u64, tolerance: f64) -> bool {
        let found = self.number(actual);
        let wanted = self.number(expected);
        let room = tolerance * wanted.abs().max(1.0);
        let is_near = wanted.is_finite() && (found - wanted).abs() <= room;
        actual == expected || self.is_float() && (is_near || found.is_nan() && wanted.is_nan())
    }

    pub fn is_signed(self) -> bool {
        matches!(self, I8 | I16 | I32 | I64)
    }

    pub fn c_name(self) -> &'static str {
        match self {
            Bool => "bool",
            I8 => "char",
            U8 => "unsigned char",
            I16 => "short",
            U16 => "unsigned short",
            I32 => "int",
            U32 => "unsigned",
            I64 => "long long",
            U64 => "unsigned long long",
            F32 => "float",
            F64 => "double",
            F16 => "__half",
            Bf16 => "__nv_bfloat16",
        }
    }

    pub fn ptx_name(self) -> &'static str {
        match self {
            Bool => "pred",
            I8 => "s8",
            U8 => "u8",
            I16 => "s16",
            U16 => "u16",
            I32 => "s32",
            U32 => "u32",
            I64 => "s64",
            U64 => "u64",
            F32 => "f32",
            F64 => "f64",
            F16 => "f16",
            Bf16 => "bf16",
        }
    }

    /// The register bits of a value whose bytes in memory are the low bytes of `raw`.
    #[inline]
    pub fn normalize(self, raw: u64) -> u64 {
        match self {
            Bool => u64::from(raw as u8 != 0),
            I8 => u64::from(raw as i8 as u32),
            U8 => u64::from(raw as u8),
            I16 => u64::from(raw as i16 as u32),
            U16 | F16 | Bf16 => u64::from(raw as u16),
            I32 | U32 | F32 => u64::from(raw as u32),
            I64 | U64 | F64 => raw,
        }
    }

    /// The value of register bits, for an integer type.
    pub fn integer(self, bits: u64) -> i128 {
        match self {
            I8 | I16 | I32 => i128::from(bits as i32),
            I64 => i128::from(bits as i64),
            _ => i128::from(bits),
        }
    }

    /// The value of register bits, rounded if it is an integer above 2⁵³.
    pub fn number(self, bits: u64) -> f64 {
        match self {
            F32 => f64::from(f32::from_bits(bits as u32)),
            F64 => f64::from_bits(bits),
            F16 => half::to_double(bits as u16),
            Bf16 => F32.number(bits << 16),
            _ => self.integer(bits) as f64,
        }
    }

    /// The register bits of the value nearest to `number`.
    pub fn bits_of(self, number: f64) -> u64 {
        match self {
            F32 => u64::from((number as f32).to_bits()),
            F64 => number.to_bits(),
            F16 => half::from_double(number).into(),
            Bf16 => half::bfloat_from_double(number).into(),
            Bool => u64::from(number != 0.0),
            U64 if number > 0.0 => number as u64,
            _ => self.normalize(number as i64 as u64),
        }
    }

    /// The shortest text that reads back as the same value.
    pub fn show(self, bits: u64) -> String {
        match self {
            _ if self.number(bits).is_nan() => "nan".into(),
            F32 => format!("{:?}", f32::from_bits(bits as u32)),
            F64 => format!("{:?}", f64::from_bits(bits)),
            F16 | Bf16 => {
                let exact = self.number(bits);
                let mut shorter =
                    (0..5).filter_map(|digits| format!("{exact:.digits$e}").parse().ok());
                format!(
                    "{:?}",
                    shorter
                        .find(|&it| self.bits_of(it) == bits)
                        .unwrap_or(exact)
                )
            }
            _ => self.integer(bits).to_string(),
        }
    }
}
