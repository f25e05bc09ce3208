//! Random expressions without effects.

use super::operation::{CONDITIONAL, Expression, PRIMARY, UNARY, convertible};
use super::scalar::{
    ALL, BOOL, DOUBLE, FLOAT, INT, LONG, LONG_LONG, Scalar, UNSIGNED, UNSIGNED_LONG,
    UNSIGNED_LONG_LONG,
};
use super::{Generator, Purity, Variable};

pub const FLOAT_OPERATORS: [&str; 4] = ["+", "-", "*", "/"];
pub const INTEGER_OPERATORS: [&str; 12] =
    ["+", "+", "-", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"];
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const FLOAT_LITERALS: [&str; 10] = [
    "0.0",
    "0.1",
    ".5",
    "1.",
    "2.5",
    "3.14159265358979",
    "1e-3",
    "16777217.0",
    "1e20",
    "0x1.8p3",
];
const CHARACTER_LITERALS: [&str; 5] = ["'a'", r"'\n'", r"'\0'", r"'\x7f'", r"'\377'"];

impl Variable {
    pub fn read(&self) -> Expression {
        let Some(width) = self.bit_field_width else {
            return Expression::new(self.text.clone(), self.scalar, PRIMARY);
        };
        // A narrow bit-field is promoted to `int`, whatever it was declared as. For a wide one, g++
        // gives `+` a type of the field's own width, which C++ does not have.
        let (text, scalar) = if width < INT.width {
            (format!("+{}", self.text), INT)
        } else {
            (format!("({}){}", self.scalar, self.text), self.scalar)
        };
        Expression::new(text, scalar, UNARY).at_most(width)
    }
}

impl Generator {
    pub(super) fn scalar_where(&mut self, suits: impl Fn(Scalar) -> bool) -> Scalar {
        loop {
            let scalar = if self.one_in(4) {
                self.pick(&[INT, FLOAT])
            } else {
                self.pick(&ALL)
            };
            if suits(scalar) && !(scalar.is_float && self.scope.purity == Purity::Constexpr) {
                return scalar;
            }
        }
    }

    pub(super) fn scalar(&mut self) -> Scalar {
        self.scalar_where(|_| true)
    }

    /// Below two to the power `bits`, and often small or at the edge of a type.
    pub(super) fn magnitude(&mut self, bits: u32) -> u64 {
        let largest = u64::MAX >> (64 - bits);
        match self.below(5) {
            0 | 1 => self.rng.u64(..12),
            2 => (1 << self.pick(&[7, 8, 15, 16, 24, 31, 32, 63])) - self.rng.u64(..2),
            3 => self.rng.u64(..1000),
            _ => self.rng.u64(..=largest),
        }
        .min(largest)
    }

    fn literal(&mut self) -> Expression {
        let scalar = self.scalar();
        let suffix = match scalar {
            FLOAT | DOUBLE => {
                let suffix = if scalar == FLOAT { "f" } else { "" };
                let text = self.pick(&FLOAT_LITERALS).to_string() + suffix;
                return Expression::new(text, scalar, PRIMARY);
            }
            BOOL => return Expression::new(self.one_in(2).to_string(), BOOL, PRIMARY),
            Scalar { name: "char", .. } => {
                return Expression::new(self.pick(&CHARACTER_LITERALS).into(), scalar, PRIMARY);
            }
            UNSIGNED => "u",
            LONG => "L",
            UNSIGNED_LONG => "ul",
            LONG_LONG => "ll",
            UNSIGNED_LONG_LONG => "ULL",
            _ => "",
        };
        let value = self.magnitude(scalar.value_bits());
        let text = match self.below(8) {
            0 | 1 => format!("{value:#x}{suffix}"),
            2 => format!("0{value:o}{suffix}"),
            3 if value < 256 => format!("{value:#b}{suffix}"),
            _ => format!("{value}{suffix}"),
        };
        Expression::new(text, scalar.promoted(), PRIMARY).at_most(64 - value.leading_zeros())
    }

    /// The latest are likeliest, so that what was just declared is used.
    pub(super) fn variable_where(&mut self, suits: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let suitable: Vec<Variable> = self
            .scope
            .variables
            .iter()
            .filter(|variable| suits(variable))
            .cloned()
            .collect();
        if suitable.is_empty() {
            return None;
        }
        let index = self.below(suitable.len()).max(self.below(suitable.len()));
        Some(suitable[index].clone())
    }

    fn leaf(&mut self) -> Expression {
        match self.variable_where(|_| true) {
            Some(variable) if !self.one_in(4) => variable.read(),
            _ => self.literal(),
        }
    }

    fn arithmetic(&mut self, depth: usize) -> Expression {
        let (left, right) = (self.expression(depth), self.expression(depth));
        let operator = if left.scalar.is_float || right.scalar.is_float {
            self.pick(&FLOAT_OPERATORS)
        } else {
            self.pick(&INTEGER_OPERATORS)
        };
        let (left, right) = self.safe_operands(left, operator, right);
        left.join(operator, &right)
    }

    fn conditional(&mut self, depth: usize) -> Expression {
        let test = self.test(depth).operand(CONDITIONAL - 1);
        let (yes, no) = (self.expression(depth), self.expression(depth));
        let scalar = if yes.scalar == no.scalar {
            yes.scalar
        } else {
            yes.scalar.common(no.scalar)
        };
        Expression::new(
            format!("{test} ? {} : {}", yes.text, no.text),
            scalar,
            CONDITIONAL,
        )
    }

    pub(super) fn expression(&mut self, depth: usize) -> Expression {
        let Some(depth) = depth.checked_sub(1) else {
            return self.leaf();
        };
        match self.below(14) {
            0 => self.leaf(),
            1 => self.test(depth),
            2 => self.conditional(depth),
            3 => {
                let value = self.expression(depth);
                let operators = ["-", "-", "+", "!", "~"];
                let operator = self.pick(&operators[..5 - usize::from(value.scalar.is_float)]);
                self.unary(operator, value)
            }
            4 | 5 => {
                let (value, scalar) = (self.expression(depth), self.scalar());
                self.cast(value, scalar)
            }
            6 | 7 => self
                .pure_call(depth)
                .unwrap_or_else(|| self.arithmetic(depth)),
            _ => self.arithmetic(depth),
        }
    }

    /// Often true for some lanes only.
    pub(super) fn test(&mut self, depth: usize) -> Expression {
        match self.below(5) {
            0 if depth > 0 => {
                let (left, right) = (self.test(depth - 1), self.test(depth - 1));
                left.join(self.pick(&["&&", "||"]), &right)
            }
            0..=2 => {
                let bits = self.integer(depth).masked(self.rng.u32(1..3));
                bits.join(
                    self.pick(&["==", "!="]),
                    &Expression::number(self.rng.u64(..2)),
                )
            }
            _ => {
                let (left, right) = (self.expression(depth), self.leaf());
                left.join(self.pick(&COMPARISONS), &right)
            }
        }
    }

    pub(super) fn integer(&mut self, depth: usize) -> Expression {
        let value = self.expression(depth);
        if value.scalar.is_float {
            self.cast(value, INT)
        } else {
            value
        }
    }

    /// An `int` from 0 to below `end`.
    pub(super) fn index(&mut self, end: usize) -> String {
        format!("int((unsigned){} % {end})", self.integer(1).operand(UNARY))
    }

    /// Of any type that can become `scalar` unasked.
    pub(super) fn loose(&mut self, scalar: Scalar, depth: usize) -> Expression {
        convertible(self.expression(depth), scalar)
    }

    pub(super) fn exact(&mut self, scalar: Scalar, depth: usize) -> Expression {
        let value = self.expression(depth);
        if value.scalar == scalar {
            value
        } else {
            self.cast(value, scalar)
        }
    }
}
