//! The controls of a lesson, and the values that each takes.

use super::DataKind;
use crate::diagnostic::{Result, Span, bail};
use crate::words;
use serde_json::{Number, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    pub id: String,
    pub label: String,
    pub default: String,
    pub kind: KnobKind,
    pub needs: Option<Needs>,
    /// The macro whose `#define` line it writes.
    pub define: Option<String>,
    /// The argument that it gives.
    pub arg: Option<String>,
    /// The text of the source whose place it takes.
    pub replaces: Option<String>,
}

/// A knob has an effect only while this other knob has one of these values.
#[derive(Clone, Debug, PartialEq)]
pub struct Needs {
    pub knob: String,
    /// There is at least one.
    pub values: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum KnobKind {
    Number {
        least: i64,
        most: i64,
        unit: String,
    },
    /// Each value with its label.
    Choice(Vec<(String, String)>),
    /// A C expression, with at least one to choose from.
    Code(Vec<String>),
    /// A number from a range too wide for a slider, with some to choose from.
    Amount {
        least: i64,
        most: i64,
        examples: Vec<String>,
    },
    /// Typed or pasted data. Each example follows its label.
    Data {
        kind: DataKind,
        examples: Vec<(String, String)>,
    },
}

impl KnobKind {
    /// Its choices, its examples, or the ends of its range.
    pub fn samples(&self) -> Vec<String> {
        match self {
            Self::Number { least, most, .. } | Self::Amount { least, most, .. } => {
                vec![least.to_string(), most.to_string()]
            }
            Self::Choice(choices) => choices.iter().map(|choice| choice.0.clone()).collect(),
            Self::Code(choices) => choices.clone(),
            Self::Data { examples, .. } => examples.iter().map(|it| it.1.clone()).collect(),
        }
    }
}

impl Knob {
    /// Whether it holds typed or pasted data.
    pub fn is_input(&self) -> bool {
        matches!(self.kind, KnobKind::Data { .. })
    }

    /// An error names the knob by its label, and its hint says what the knob takes.
    pub fn check(&self, value: &str) -> Result<()> {
        self.read(value).map(drop)
    }

    /// What a formula sees of a value.
    pub(super) fn read(&self, value: &str) -> Result<Value> {
        let label = &self.label;
        let hint = match &self.kind {
            KnobKind::Data { kind, examples } => {
                return kind.read(value).map_err(|mut error| {
                    let example = examples.first().map_or("1 2 3", |example| &example.1);
                    let example = Span::new(0, example.len()).excerpt(example);
                    error
                        .hint
                        .get_or_insert(format!("it takes, for example, `{example}`"));
                    error.prefixed(&format!("in “{label}”, "))
                });
            }
            KnobKind::Number { least, most, .. } | KnobKind::Amount { least, most, .. } => {
                if let Some(number) = whole(value).filter(|it| (least..=most).contains(&it)) {
                    return Ok(number.into());
                }
                format!("it takes a whole number from {least} to {most}")
            }
            KnobKind::Choice(choices) => {
                let known = choices.iter().map(|choice| choice.0.as_str());
                if known.clone().any(|known| known == value) {
                    return Ok(number_or_text(value));
                }
                format!("it takes {}", words::code_list(known, "or"))
            }
            KnobKind::Code(choices) => {
                if !value.trim().is_empty() && !value.contains(['\n', '\r']) {
                    return Ok(value.into());
                }
                format!("it takes one line of C, such as `{}`", choices[0])
            }
        };
        match Span::new(0, value.len()).excerpt(value).as_str() {
            "" => bail!(None, "“{label}” cannot be empty"; "{hint}"),
            shown => bail!(None, "“{label}” cannot be `{shown}`"; "{hint}"),
        }
    }
}

/// It is a number only if that is spelt the same again.
fn number_or_text(text: &str) -> Value {
    match text.parse::<Number>() {
        Ok(number) if number.to_string() == text => number.into(),
        _ => text.into(),
    }
}

/// Thousands may be set off, as in `257,000`.
pub fn whole(text: &str) -> Option<i64> {
    let text = text.trim().replace('−', "-");
    text.split([',', '_', ' '])
        .skip(1)
        .all(|group| group.len() == 3)
        .then(|| text.replace([',', '_', ' '], "").parse().ok())?
}
