//! The arithmetic types, and C++'s rules for mixing them.

use std::fmt::{Display, Formatter, Result};

#[derive(Clone, Copy, PartialEq)]
pub struct Scalar {
    pub name: &'static str,
    pub width: u32,
    pub is_signed: bool,
    pub is_float: bool,
    rank: u32,
}

const fn integer(name: &'static str, width: u32, is_signed: bool, rank: u32) -> Scalar {
    Scalar {
        name,
        width,
        is_signed,
        is_float: false,
        rank,
    }
}

const fn float(name: &'static str, width: u32, rank: u32) -> Scalar {
    Scalar {
        name,
        width,
        is_signed: true,
        is_float: true,
        rank,
    }
}

pub const BOOL: Scalar = integer("bool", 1, false, 0);
pub const INT: Scalar = integer("int", 32, true, 3);
pub const UNSIGNED: Scalar = integer("unsigned", 32, false, 3);
pub const LONG: Scalar = integer("long", 64, true, 4);
pub const UNSIGNED_LONG: Scalar = integer("unsigned long", 64, false, 4);
pub const LONG_LONG: Scalar = integer("long long", 64, true, 5);
pub const UNSIGNED_LONG_LONG: Scalar = integer("unsigned long long", 64, false, 5);
pub const FLOAT: Scalar = float("float", 32, 6);
pub const DOUBLE: Scalar = float("double", 64, 7);

pub const ALL: [Scalar; 14] = [
    BOOL,
    integer("char", 8, true, 1),
    integer("signed char", 8, true, 1),
    integer("unsigned char", 8, false, 1),
    integer("short", 16, true, 2),
    integer("unsigned short", 16, false, 2),
    INT,
    UNSIGNED,
    LONG,
    UNSIGNED_LONG,
    LONG_LONG,
    UNSIGNED_LONG_LONG,
    FLOAT,
    DOUBLE,
];
pub const WRAPPING: [Scalar; 3] = [UNSIGNED, UNSIGNED_LONG, UNSIGNED_LONG_LONG];

impl Scalar {
    pub fn named(name: &str) -> Self {
        let found = ALL.into_iter().find(|scalar| scalar.name == name);
        found.unwrap_or_else(|| panic!("`{name}` is not an arithmetic type"))
    }

    pub fn value_bits(self) -> u32 {
        self.width - u32::from(self.is_signed)
    }

    pub fn promoted(self) -> Self {
        if self.rank < INT.rank { INT } else { self }
    }

    pub fn to_unsigned(self) -> Self {
        let rank = self.promoted().rank;
        WRAPPING
            .into_iter()
            .find(|scalar| scalar.rank == rank)
            .unwrap()
    }

    /// The usual arithmetic conversions.
    pub fn common(self, other: Self) -> Self {
        let (mut high, mut low) = (self.promoted(), other.promoted());
        if high.rank < low.rank {
            (high, low) = (low, high);
        }
        if !high.is_float && !low.is_signed && low.width == high.width {
            high.to_unsigned()
        } else {
            high
        }
    }
}

impl Display for Scalar {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        formatter.write_str(self.name)
    }
}
