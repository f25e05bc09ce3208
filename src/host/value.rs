//! What a register or a byte holds, and whether that can be trusted.

use crate::ir::Pc;

/// The mark of a byte.
pub const SET: u8 = 0;
/// It comes of a fault that has been reported, so nothing that follows from it is.
pub const SPOILED: u8 = 1;
pub const UNSET: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    pub bits: u64,
    /// As for a byte, but from [`UNSET`] on it counts to the instruction that fetched the value.
    pub mark: u32,
}

impl Value {
    #[inline(always)]
    pub fn set(bits: u64) -> Self {
        Self { bits, mark: 0 }
    }

    pub fn spoiled(bits: u64) -> Self {
        let mark = SPOILED.into();
        Self { bits, mark }
    }

    pub fn unset(bits: u64, fetched_at: Pc) -> Self {
        let mark = fetched_at + u32::from(UNSET);
        Self { bits, mark }
    }

    /// Where an unset value was fetched.
    #[inline(always)]
    pub fn unset_since(self) -> Option<Pc> {
        self.mark.checked_sub(UNSET.into())
    }

    /// What its bytes get when it is stored.
    #[inline(always)]
    pub fn byte_mark(self) -> u8 {
        self.mark.min(UNSET.into()) as u8
    }
}

/// Bytes on their way from one place to another, each with its mark.
#[derive(Clone, Debug, Default)]
pub struct Bytes {
    pub bytes: Vec<u8>,
    pub marks: Vec<u8>,
}

impl Bytes {
    pub fn filled(length: usize, byte: u8, mark: u8) -> Self {
        Self {
            bytes: vec![byte; length],
            marks: vec![mark; length],
        }
    }

    pub fn of(value: Value, length: usize) -> Self {
        let mut bytes = value.bits.to_le_bytes().to_vec();
        bytes.resize(length, 0);
        let marks = vec![value.byte_mark(); length];
        Self { bytes, marks }
    }
}
