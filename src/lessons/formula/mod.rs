//! Formulas of a lesson's knobs, such as `32 * warps`, and what they come to.

mod functions;
mod syntax;
mod template;

pub use template::check_templates;

use super::mistake::unknown;
use super::{Knob, KnobKind};
use crate::diagnostic::{Limit, Result, bail};
use crate::words::grouped;
use serde_json::Value;
use std::cell::Cell;
use std::collections::BTreeMap;

/// Of all that one page's formulas work out, so that no lesson fills the memory.
const MOST_ITEMS: usize = 1 << 18;

#[derive(Clone, Debug)]
pub enum Formula {
    Constant(Value),
    Name(String),
    List(Vec<Formula>),
    Call(String, Vec<Formula>),
    /// With one operand or two, or the three of `?`.
    Operator(&'static str, Vec<Formula>),
}

/// The names that formulas may use.
#[derive(Clone)]
pub struct Names<'a> {
    pub knobs: &'a [Knob],
    pub values: Vec<String>,
}

/// What each name stands for.
#[derive(Default)]
pub struct Scope {
    pub values: BTreeMap<String, Value>,
    items_made: Cell<usize>,
}

/// As it stands in a text or in a line of C.
pub fn spelt(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(spelt)).join(", "),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

impl Formula {
    /// Finds unknown names, also in a part that the knobs' usual values never reach.
    pub fn checked(text: &str, names: &Names) -> Result<Self> {
        let formula = syntax::parse(text)?;
        formula.check(names)?;
        Ok(formula)
    }

    fn check(&self, names: &Names) -> Result<()> {
        let parts = match self {
            Self::Constant(_) => return Ok(()),
            Self::Name(name) => {
                let knobs = names.knobs.iter().map(|knob| &knob.id);
                let known = knobs.chain(&names.values).map(String::as_str);
                if known.clone().any(|known| known == name) {
                    return Ok(());
                }
                return Err(unknown("knob or value", name, known));
            }
            Self::Call(name, arguments) => {
                functions::find(name, arguments.len())?;
                arguments
            }
            Self::Operator("==" | "!=", sides) => {
                // A misspelt choice would make a condition that never holds.
                if let [Self::Name(name), Self::Constant(value)] = &sides[..]
                    && let Some(knob) = names.knobs.iter().find(|knob| knob.id == *name)
                    && matches!(knob.kind, KnobKind::Choice(_))
                {
                    knob.check(&spelt(value))?;
                }
                sides
            }
            Self::List(parts) | Self::Operator(_, parts) => parts,
        };
        parts.iter().try_for_each(|part| part.check(names))
    }
}

impl Scope {
    pub fn value(&self, formula: &Formula) -> Result<Value> {
        let each = |parts: &[Formula]| -> Result<Vec<Value>> {
            parts.iter().map(|part| self.value(part)).collect()
        };
        let value = match formula {
            Formula::Constant(value) => value.clone(),
            Formula::Name(name) => self.values.get(name).cloned().unwrap_or_default(),
            Formula::List(items) => {
                let items = each(items)?;
                if items.iter().any(Value::is_array) {
                    bail!(None, "a list cannot hold a list"; "write it as `[1, 0, 0]`");
                }
                items.into()
            }
            Formula::Call(name, arguments) => {
                functions::find(name, arguments.len())?(&each(arguments)?)?
            }
            Formula::Operator(operator, operands) => self.apply(operator, operands)?,
        };
        self.items_made.set(self.items_made.get() + size(&value));
        if self.items_made.get() > MOST_ITEMS {
            bail!(
                Limit::DataSize => None,
                "the formulas make more than the limit of {} numbers", grouped(MOST_ITEMS as u64);
                "describe long buffers with a generator"
            );
        }
        Ok(value)
    }

    pub fn holds(&self, formula: &Formula) -> Result<bool> {
        Ok(functions::number(&self.value(formula)?)? != 0.0)
    }

    fn apply(&self, operator: &str, operands: &[Formula]) -> Result<Value> {
        Ok(match (operator, operands) {
            ("?", [condition, yes, no]) => {
                self.value(if self.holds(condition)? { yes } else { no })?
            }
            ("&&", [left, right]) => (self.holds(left)? && self.holds(right)?).into(),
            ("||", [left, right]) => (self.holds(left)? || self.holds(right)?).into(),
            (_, [left, right]) => binary(operator, &self.value(left)?, &self.value(right)?)?,
            ("!", _) => (!self.holds(&operands[0])?).into(),
            _ => binary(operator, &0.into(), &self.value(&operands[0])?)?,
        })
    }
}

fn size(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(size).sum::<usize>(),
        Value::String(text) => 1 + text.len() / size_of::<Value>(),
        _ => 1,
    }
}

fn binary(operator: &str, left: &Value, right: &Value) -> Result<Value> {
    let left = &functions::counted(left);
    let right = &functions::counted(right);
    if matches!(operator, "==" | "!=") {
        let is_equal = match (left.as_f64(), right.as_f64()) {
            (Some(left), Some(right)) => left == right,
            _ => spelt(left) == spelt(right),
        };
        return Ok((is_equal == (operator == "==")).into());
    }
    let a = functions::number(left)?;
    let b = functions::number(right)?;
    let result = match (operator, left.as_i64().zip(right.as_i64())) {
        ("<", _) => Some((a < b).into()),
        ("<=", _) => Some((a <= b).into()),
        (">", _) => Some((a > b).into()),
        (">=", _) => Some((a >= b).into()),
        ("+", Some((a, b))) => a.checked_add(b).map(Value::from),
        ("-", Some((a, b))) => a.checked_sub(b).map(Value::from),
        ("*", Some((a, b))) => a.checked_mul(b).map(Value::from),
        ("/", Some((a, b))) => a.checked_div(b).map(Value::from),
        (_, Some((a, b))) => a.checked_rem(b).map(Value::from),
        ("+", None) => functions::finite(a + b),
        ("-", None) => functions::finite(a - b),
        ("*", None) => functions::finite(a * b),
        ("/", None) => functions::finite(a / b),
        (_, None) => functions::finite(a % b),
    };
    let Some(result) = result else {
        bail!(
            None,
            "`{left} {operator} {right}` has no value";
            "it divides by zero, or is too large"
        );
    };
    Ok(result)
}
