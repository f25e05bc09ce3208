//! Joins expressions with operators, changing operands only where the result would be undefined.

use super::Generator;
use super::scalar::{BOOL, INT, Scalar};

pub const PRIMARY: usize = 0;
pub const UNARY: usize = 1;
pub const CONDITIONAL: usize = 12;
const BINARY_BY_PRECEDENCE: [&[&str]; 10] = [
    &["*", "/", "%"],
    &["+", "-"],
    &["<<", ">>"],
    &["<", "<=", ">", ">="],
    &["==", "!="],
    &["&"],
    &["^"],
    &["|"],
    &["&&"],
    &["||"],
];

#[derive(Clone)]
pub struct Expression {
    pub text: String,
    pub scalar: Scalar,
    /// An integer's size is at most two to this power.
    pub bits: u32,
    pub precedence: usize,
}

impl Expression {
    pub fn new(text: String, scalar: Scalar, precedence: usize) -> Self {
        Self {
            text,
            scalar,
            bits: scalar.value_bits(),
            precedence,
        }
    }

    pub fn number(value: u64) -> Self {
        Self::new(value.to_string(), INT, PRIMARY).at_most(64 - value.leading_zeros())
    }

    pub fn at_most(mut self, bits: u32) -> Self {
        self.bits = self.bits.min(bits);
        self
    }

    /// Brackets are left out where precedence allows, to try the parser.
    pub fn operand(&self, loosest: usize) -> String {
        if self.precedence <= loosest {
            self.text.clone()
        } else {
            format!("({})", self.text)
        }
    }

    /// Trusts that the operation is defined.
    pub fn join(&self, operator: &str, right: &Self) -> Self {
        let level = BINARY_BY_PRECEDENCE
            .iter()
            .position(|level| level.contains(&operator));
        let precedence = UNARY + 1 + level.unwrap();
        let (left_text, right_text) = (self.operand(precedence), right.operand(precedence - 1));
        let scalar = match operator {
            "<<" | ">>" => self.scalar.promoted(),
            "*" | "/" | "%" | "+" | "-" | "&" | "^" | "|" => self.scalar.common(right.scalar),
            _ => BOOL,
        };
        let joined = Self::new(
            format!("{left_text} {operator} {right_text}"),
            scalar,
            precedence,
        );
        match operator {
            _ if !scalar.is_signed => joined,
            "*" => joined.at_most(self.bits + right.bits),
            "/" | "%" | ">>" => joined.at_most(self.bits),
            "<<" => joined,
            _ => joined.at_most(self.bits.max(right.bits) + 1),
        }
    }

    /// From 0 to below two to the power `bits`, which is at most 31.
    pub fn masked(&self, bits: u32) -> Self {
        self.join("&", &Self::number((1 << bits) - 1)).at_most(bits)
    }
}

impl Generator {
    fn shrunk(&mut self, value: Expression, most_bits: u32) -> Expression {
        if value.bits <= most_bits {
            return value;
        }
        let bits = self.rng.u32(4..=most_bits.min(31));
        if self.one_in(3) {
            return value.masked(bits);
        }
        let modulus = Expression::number(self.rng.u64(2..1 << bits));
        value.join("%", &modulus).at_most(bits)
    }

    /// Neither 0 nor -1.
    fn divisor(&mut self, value: Expression) -> Expression {
        if value.scalar.is_float {
            return Expression::new(format!("nonzero({})", value.text), value.scalar, PRIMARY);
        }
        let bits = self.rng.u32(1..12);
        let operator = self.pick(&["+", "+", "-"]);
        let step = if operator == "+" { 1 } else { (1 << bits) + 1 };
        value.masked(bits).join(operator, &Expression::number(step))
    }

    /// Operands for which `operator` is defined. It must suit their types.
    pub(super) fn safe_operands(
        &mut self,
        left: Expression,
        operator: &str,
        right: Expression,
    ) -> (Expression, Expression) {
        let common = left.scalar.common(right.scalar);
        let can_overflow = common.is_signed && !common.is_float;
        let room = common.width - 2;
        let shifted = left.scalar.promoted();
        match operator {
            "+" | "-" if can_overflow => {
                (self.shrunk(left, room - 1), self.shrunk(right, room - 1))
            }
            "*" if can_overflow && left.bits + right.bits > room => {
                (self.shrunk(left, room / 2), self.shrunk(right, room / 2))
            }
            "/" | "%" => (left, self.divisor(right)),
            "<<" if shifted.is_signed => (left.masked(15), right.masked(4)),
            "<<" | ">>" => (left, right.masked(shifted.width.ilog2())),
            _ => (left, right),
        }
    }

    pub(super) fn unary(&mut self, operator: &str, mut value: Expression) -> Expression {
        let scalar = if operator == "!" {
            BOOL
        } else {
            value.scalar.promoted()
        };
        if operator == "-" && scalar.is_signed && !scalar.is_float {
            value = self.shrunk(value, scalar.width - 2);
        }
        let result = Expression::new(
            format!("{operator}{}", value.operand(PRIMARY)),
            scalar,
            UNARY,
        );
        if scalar.is_signed {
            result.at_most(value.bits + 1)
        } else {
            result
        }
    }

    pub(super) fn cast(&mut self, value: Expression, scalar: Scalar) -> Expression {
        let value = convertible(value, scalar);
        let text = match self.below(3) {
            0 if !scalar.name.contains(' ') => format!("{scalar}({})", value.text),
            1 => format!("static_cast<{scalar}>({})", value.text),
            _ => format!("({scalar}){}", value.operand(UNARY)),
        };
        // Never primary, or `Type name(int(x));` would declare a function.
        let result = Expression::new(text, scalar, UNARY);
        if scalar.is_signed && !value.scalar.is_float {
            result.at_most(value.bits)
        } else {
            result
        }
    }
}

/// Keeps a float in the range of the integer that it will become.
pub fn convertible(value: Expression, target: Scalar) -> Expression {
    if !value.scalar.is_float || target.is_float || target == BOOL {
        return value;
    }
    let high = 1u128 << target.value_bits();
    let low = if target.is_signed { high } else { 1 };
    let text = format!("between({}, -{low}.0, {high}.0)", value.text);
    Expression::new(text, value.scalar, PRIMARY)
}
