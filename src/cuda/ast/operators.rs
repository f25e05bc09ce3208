//! The operators: how each is spelt, and how tightly it binds.

use crate::ir::Arith;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
    Dereference,
    AddressOf,
}

pub const PREFIXES: &[(&str, UnaryOp)] = &[
    ("+", UnaryOp::Plus),
    ("-", UnaryOp::Negate),
    ("!", UnaryOp::Not),
    ("~", UnaryOp::Complement),
    ("*", UnaryOp::Dereference),
    ("&", UnaryOp::AddressOf),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Arith(Arith),
    And,
    Or,
    Comma,
}

/// Each binary operator that computes, with how tightly it binds.
pub const OPERATORS: &[(&str, Arith, u8)] = &[
    ("*", Arith::Mul, 10),
    ("/", Arith::Div, 10),
    ("%", Arith::Rem, 10),
    ("+", Arith::Add, 9),
    ("-", Arith::Sub, 9),
    ("<<", Arith::Shl, 8),
    (">>", Arith::Shr, 8),
    ("<", Arith::Lt, 7),
    ("<=", Arith::Le, 7),
    (">", Arith::Gt, 7),
    (">=", Arith::Ge, 7),
    ("==", Arith::Eq, 6),
    ("!=", Arith::Ne, 6),
    ("&", Arith::And, 5),
    ("^", Arith::Xor, 4),
    ("|", Arith::Or, 3),
];

pub fn symbol(op: Arith) -> &'static str {
    OPERATORS
        .iter()
        .find(|known| known.1 == op)
        .map_or("?", |known| known.0)
}
