//! From a formula's text to its tree.

use super::Formula;
use crate::diagnostic::{ErrorKind, Limit, Result, Span, bail};
use serde_json::{Number, Value};

/// From those that bind least. One that starts with another comes before it.
const OPERATORS: [&[&str]; 6] = [
    &["||"],
    &["&&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["+", "-"],
    &["*", "/", "%"],
];
/// In one formula, which bounds the depth of its tree.
const MOST_OPERATIONS: usize = 64;

struct Parser<'a> {
    rest: &'a str,
    operations: usize,
}

pub fn parse(text: &str) -> Result<Formula> {
    let mut parser = Parser {
        rest: text,
        operations: 0,
    };
    let formula = parser.choice()?;
    if !parser.rest.trim().is_empty() {
        return parser.lacks("an operator");
    }
    Ok(formula)
}

impl Parser<'_> {
    fn lacks<T>(&self, wanted: &str) -> Result<T> {
        let place = match Span::new(0, self.rest.len()).excerpt(self.rest).as_str() {
            "" => "at its end".into(),
            rest => format!("before `{rest}`"),
        };
        bail!(
            ErrorKind::Syntax => None,
            "the formula needs {wanted} {place}";
            "write it as in C, with texts in single quotes. A plain brace is `{{{{` or `}}}}`"
        )
    }

    fn eat(&mut self, token: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(token);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) {
            return Ok(());
        }
        self.lacks(&format!("`{token}`"))
    }

    /// Takes the first of `tokens` that comes next, and counts it.
    fn operation(&mut self, tokens: &[&'static str]) -> Result<Option<&'static str>> {
        let found = tokens.iter().copied().find(|token| self.eat(token));
        self.operations += usize::from(found.is_some());
        if self.operations > MOST_OPERATIONS {
            bail!(
                Limit::Nesting => None,
                "the formula has more than the limit of {MOST_OPERATIONS} operations";
                "give its parts names, under `[values]`"
            );
        }
        Ok(found)
    }

    fn choice(&mut self) -> Result<Formula> {
        let condition = self.binary(0)?;
        if self.operation(&["?"])?.is_none() {
            return Ok(condition);
        }
        let yes = self.choice()?;
        self.expect(":")?;
        Ok(Formula::Operator("?", vec![condition, yes, self.choice()?]))
    }

    fn binary(&mut self, level: usize) -> Result<Formula> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.operand();
        };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.operation(operators)? {
            left = Formula::Operator(operator, vec![left, self.binary(level + 1)?]);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Formula> {
        match self.operation(&["(", "[", "-", "!"])? {
            Some("(") => {
                let inner = self.choice()?;
                self.expect(")")?;
                Ok(inner)
            }
            Some("[") => Ok(Formula::List(self.items("]")?)),
            Some(sign) => Ok(Formula::Operator(sign, vec![self.operand()?])),
            None if self.eat("'") => self.text("'"),
            None if self.eat("\"") => self.text("\""),
            None => self.word(),
        }
    }

    fn text(&mut self, quote: &str) -> Result<Formula> {
        let (text, rest) = self
            .rest
            .split_at(self.rest.find(quote).unwrap_or(self.rest.len()));
        self.rest = rest;
        self.expect(quote)?;
        Ok(Formula::Constant(text.into()))
    }

    fn word(&mut self) -> Result<Formula> {
        let start = self.rest.trim_start();
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter);
        let rest = start.trim_start_matches(is_part);
        let word = &start[..start.len() - rest.len()];
        let number = word.parse::<Number>();
        if number.is_err() && !word.starts_with(|it: char| it.is_alphabetic() || it == '_') {
            return self.lacks("a name or a number");
        }
        self.rest = rest;
        Ok(match (word, number) {
            (_, Ok(number)) => Formula::Constant(number.into()),
            ("none", _) => Formula::Constant(Value::Null),
            ("true" | "false", _) => Formula::Constant((word == "true").into()),
            _ if self.operation(&["("])?.is_some() => Formula::Call(word.into(), self.items(")")?),
            _ => Formula::Name(word.into()),
        })
    }

    fn items(&mut self, end: &str) -> Result<Vec<Formula>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            if !items.is_empty() && !self.eat(",") {
                return self.lacks(&format!("`,` or `{end}`"));
            }
            items.push(self.choice()?);
        }
        Ok(items)
    }
}
