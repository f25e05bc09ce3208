//! C++'s basic types, its rules for mixing them, and the names that the headers give them.

use crate::ir::Scalar;
use Basic::{
    Bool, Char, Double, Float, Int, Long, LongDouble, LongLong, Null, SChar, Short, UChar, UInt,
    ULong, ULongLong, UShort, Void,
};

/// Numbers are in the order of their rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Basic {
    Void,
    /// The type of `nullptr`.
    Null,
    Bool,
    Char,
    SChar,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    LongLong,
    ULongLong,
    Float,
    Double,
    /// The device computes it as a `double`.
    LongDouble,
}

impl Basic {
    pub const ALL: [Basic; 17] = [
        Void, Null, Bool, Char, SChar, UChar, Short, UShort, Int, UInt, Long, ULong, LongLong,
        ULongLong, Float, Double, LongDouble,
    ];

    /// How a register holds it.
    pub fn scalar(self) -> Option<Scalar> {
        Some(match self {
            Void => return None,
            Bool => Scalar::Bool,
            Char | SChar => Scalar::I8,
            UChar => Scalar::U8,
            Short => Scalar::I16,
            UShort => Scalar::U16,
            Int => Scalar::I32,
            UInt => Scalar::U32,
            Long | LongLong => Scalar::I64,
            ULong | ULongLong | Null => Scalar::U64,
            Float => Scalar::F32,
            Double | LongDouble => Scalar::F64,
        })
    }

    /// The type that CUDA's own functions use for a register of this kind.
    pub fn of(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool => Bool,
            Scalar::I8 => SChar,
            Scalar::U8 => UChar,
            Scalar::I16 => Short,
            Scalar::U16 | Scalar::F16 | Scalar::Bf16 => UShort,
            Scalar::I32 => Int,
            Scalar::U32 => UInt,
            Scalar::I64 => LongLong,
            Scalar::U64 => ULongLong,
            Scalar::F32 => Float,
            Scalar::F64 => Double,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Void => "void",
            Null => "nullptr_t",
            SChar => "signed char",
            Long => "long",
            ULong => "unsigned long",
            LongDouble => "long double",
            _ => self.scalar().map_or("", Scalar::c_name),
        }
    }

    pub fn is_number(self) -> bool {
        self >= Bool
    }

    pub fn is_float(self) -> bool {
        self >= Float
    }

    pub fn is_integer(self) -> bool {
        self.is_number() && !self.is_float()
    }

    /// Whatever is narrower than `int` computes as one.
    pub fn promoted(self) -> Self {
        self.max(Int)
    }

    /// The type in which two operands meet: the usual arithmetic conversions.
    pub fn common(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (ULong, LongLong) => ULongLong,
            (_, wider) => wider.promoted(),
        }
    }
}

/// The types that the standard headers name, as on 64-bit Linux.
pub fn alias(name: &str) -> Option<Basic> {
    Some(match name {
        "int8_t" | "int_least8_t" | "int_fast8_t" => SChar,
        "uint8_t" | "u_char" | "uchar" | "u_int8_t" | "uint_least8_t" | "uint_fast8_t" => UChar,
        "int16_t" | "int_least16_t" => Short,
        "uint16_t" | "ushort" | "u_short" | "u_int16_t" | "uint_least16_t" => UShort,
        "int32_t" | "int_least32_t" => Int,
        "uint32_t" | "uint" | "u_int" | "u_int32_t" | "uint_least32_t" => UInt,
        "int64_t" | "ptrdiff_t" | "ssize_t" | "intptr_t" | "intmax_t" | "clock_t" | "time_t"
        | "off_t" => Long,
        "int_least64_t" | "int_fast16_t" | "int_fast32_t" | "int_fast64_t" => Long,
        "uint64_t" | "size_t" | "ulong" | "uintptr_t" | "uintmax_t" | "u_long" | "u_int64_t" => {
            ULong
        }
        "uint_least64_t" | "uint_fast16_t" | "uint_fast32_t" | "uint_fast64_t" => ULong,
        "float_t" => Float,
        "double_t" => Double,
        "nullptr_t" => Null,
        _ => return None,
    })
}

/// The element and the length of a vector type such as `float4`.
pub fn vector(name: &str) -> Option<(Basic, u32)> {
    let length = name
        .chars()
        .last()?
        .to_digit(5)
        .filter(|&length| length > 0)?;
    let element = match &name[..name.len() - 1] {
        "char" => SChar,
        "uchar" => UChar,
        "short" => Short,
        "ushort" => UShort,
        "int" => Int,
        "uint" => UInt,
        "dim" if length == 3 => UInt,
        "long" => Long,
        "longlong" => LongLong,
        "ulong" => ULong,
        "ulonglong" => ULongLong,
        "float" => Float,
        "double" => Double,
        _ => return None,
    };
    Some((element, length))
}

pub fn is_builtin_name(name: &str) -> bool {
    alias(name).is_some() || vector(name).is_some()
}
