//! C's types and its rules for mixing them.

use super::lexer::is_among;
use crate::ir::Scalar;
use std::fmt;
use std::rc::Rc;

/// A reference is not a type here: it is another name for a place.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Scalar(Scalar),
    Pointer {
        to: Rc<Type>,
        to_const: bool,
    },
    /// The length is absent in `extern __shared__ int s[]`.
    Array(Rc<Type>, Option<u32>),
    /// An index into the structs met so far, and its name.
    Struct(usize, Rc<str>),
}

impl Type {
    pub const INT: Type = Type::Scalar(Scalar::I32);

    pub fn pointer(to: Type, to_const: bool) -> Type {
        Type::Pointer {
            to: Rc::new(to),
            to_const,
        }
    }

    /// How a register holds it, if one can.
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Type::Scalar(scalar) => Some(*scalar),
            Type::Pointer { .. } => Some(Scalar::U64),
            _ => None,
        }
    }

    pub fn is_struct(&self) -> bool {
        matches!(self, Type::Struct(..))
    }

    pub fn struct_index(&self) -> Option<usize> {
        if let Type::Struct(index, _) = self {
            Some(*index)
        } else {
            None
        }
    }

    /// What it points to, or is an array of.
    pub fn inner(&self) -> Option<&Type> {
        if let Type::Pointer { to: inner, .. } | Type::Array(inner, _) = self {
            Some(inner)
        } else {
            None
        }
    }

    pub fn pointee(&self) -> Option<&Type> {
        if let Type::Pointer { to, .. } = self {
            Some(to)
        } else {
            None
        }
    }
}

/// `{:#}` quotes it, after "a" or "an".
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            _ if f.alternate() => f.write_str(&with_article(self)),
            Type::Void => f.write_str("void"),
            Type::Scalar(scalar) => f.write_str(scalar.c_name()),
            Type::Pointer { to, to_const } => {
                write!(f, "{}{to}*", if *to_const { "const " } else { "" })
            }
            Type::Array(element, length) => {
                let inner = element.to_string();
                let (base, inner_lengths) = inner.split_at(inner.find('[').unwrap_or(inner.len()));
                write!(
                    f,
                    "{base}[{}]{inner_lengths}",
                    length.map_or(String::new(), |length| length.to_string())
                )
            }
            Type::Struct(_, name) => f.write_str(name),
        }
    }
}

fn with_article(ty: &Type) -> String {
    let name = ty.to_string();
    let an = name.starts_with(|first: char| "aeioAEIO".contains(first)) || name.starts_with("un");
    format!("{} `{name}`", if an { "an" } else { "a" })
}

/// Whatever is narrower than `int` computes as one.
pub fn promoted(ty: Scalar) -> Scalar {
    if ty.size() < 4 { Scalar::I32 } else { ty }
}

/// The type in which two operands meet: C's usual arithmetic conversions.
pub fn common(a: Scalar, b: Scalar) -> Scalar {
    use Scalar::*;
    [F64, F32, U64, I64, U32]
        .into_iter()
        .find(|&ty| a == ty || b == ty)
        .unwrap_or(I32)
}

/// `min`, of `std::min`.
pub fn unqualified(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// The scalar types that the standard headers name.
const ALIASES: &[(Scalar, &str)] = &[
    (Scalar::I8, "int8_t int_least8_t int_fast8_t"),
    (
        Scalar::U8,
        "uint8_t u_char uchar u_int8_t uint_least8_t uint_fast8_t",
    ),
    (Scalar::I16, "int16_t int_least16_t"),
    (
        Scalar::U16,
        "uint16_t ushort u_short u_int16_t uint_least16_t",
    ),
    (Scalar::I32, "int32_t int_least32_t"),
    (Scalar::U32, "uint32_t uint u_int u_int32_t uint_least32_t"),
    (
        Scalar::I64,
        "int64_t ptrdiff_t ssize_t intptr_t intmax_t clock_t time_t off_t",
    ),
    (
        Scalar::I64,
        "int_least64_t int_fast16_t int_fast32_t int_fast64_t",
    ),
    (
        Scalar::U64,
        "uint64_t size_t ulong uintptr_t uintmax_t u_long u_int64_t",
    ),
    (
        Scalar::U64,
        "uint_least64_t uint_fast16_t uint_fast32_t uint_fast64_t",
    ),
    (Scalar::F32, "float_t"),
    (Scalar::F64, "double_t"),
];

pub fn builtin_alias(name: &str) -> Option<Scalar> {
    let name = unqualified(name);
    // Every word of a source comes here, so most are turned away at a glance.
    let could_be = name.ends_with("_t") || name.starts_with('u');
    ALIASES
        .iter()
        .find(|(_, names)| could_be && is_among(name, names))
        .map(|alias| alias.0)
}

/// The element and the length of a vector type such as `float4`.
pub fn vector(name: &str) -> Option<(Scalar, u32)> {
    use Scalar::*;
    let length = name
        .chars()
        .last()?
        .to_digit(5)
        .filter(|&length| length > 0)?;
    let element = match &name[..name.len() - 1] {
        "char" => I8,
        "uchar" => U8,
        "short" => I16,
        "ushort" => U16,
        "int" => I32,
        "uint" => U32,
        "dim" if length == 3 => U32,
        "long" | "longlong" => I64,
        "ulong" | "ulonglong" => U64,
        "float" => F32,
        "double" => F64,
        _ => return None,
    };
    Some((element, length))
}

pub fn is_builtin_name(name: &str) -> bool {
    builtin_alias(name).is_some() || vector(name).is_some()
}
