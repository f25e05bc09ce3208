//! The controls of a lesson, and how their values get into a scenario.

use crate::diagnostic::{Result, Span, bail};
use crate::machine::{Cost, Dim3};
use crate::scenario::Scenario;
use crate::words;
use serde_json::Value;
use std::collections::BTreeMap;

pub struct Knob {
    pub id: &'static str,
    pub label: &'static str,
    pub default: &'static str,
    pub kind: KnobKind,
    /// It has an effect only while this other knob has one of these values.
    pub needs: Option<(&'static str, &'static [&'static str])>,
}

pub enum KnobKind {
    Number {
        least: i64,
        most: i64,
        unit: &'static str,
    },
    /// Each value with its label.
    Choice(&'static [(&'static str, &'static str)]),
    /// A C expression, with some to choose from.
    Code(&'static [&'static str]),
    /// A number from a range too wide for a slider, with some to choose from.
    Amount {
        least: i64,
        most: i64,
        examples: &'static [&'static str],
    },
    /// Typed or pasted data, with its check, and examples under their labels.
    Data {
        check: fn(&str) -> Result<()>,
        examples: &'static [(&'static str, &'static str)],
        /// Gives the same data in another order, by a seed.
        shuffle: Option<fn(&str, u32) -> Result<String>>,
    },
}

impl Knob {
    pub const fn new(
        id: &'static str,
        label: &'static str,
        default: &'static str,
        kind: KnobKind,
    ) -> Self {
        Self {
            id,
            label,
            default,
            kind,
            needs: None,
        }
    }

    pub const fn needing(self, other: &'static str, values: &'static [&'static str]) -> Self {
        Self {
            needs: Some((other, values)),
            ..self
        }
    }

    pub const fn number(
        id: &'static str,
        label: &'static str,
        default: &'static str,
        least: i64,
        most: i64,
    ) -> Self {
        Self::new(
            id,
            label,
            default,
            KnobKind::Number {
                least,
                most,
                unit: "",
            },
        )
    }

    /// The first is the default.
    pub const fn choice(
        id: &'static str,
        label: &'static str,
        values: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self::new(id, label, values[0].0, KnobKind::Choice(values))
    }

    /// The first is the default.
    pub const fn condition(choices: &'static [&'static str]) -> Self {
        Self::new(
            "condition",
            "Condition",
            choices[0],
            KnobKind::Code(choices),
        )
    }

    pub const fn lanes(default: &'static str) -> Self {
        Self {
            default,
            ..Self::choice(
                "lanes",
                "Lanes",
                &[("4", "4"), ("8", "8"), ("16", "16"), ("32", "32")],
            )
        }
    }

    /// Whether it holds typed or pasted data.
    pub fn is_input(&self) -> bool {
        matches!(self.kind, KnobKind::Data { .. })
    }

    /// An error names the knob by its label, and its hint says what the knob takes.
    pub fn check(&self, value: &str) -> Result<()> {
        let label = self.label;
        let hint = match self.kind {
            KnobKind::Data {
                check, examples, ..
            } => {
                return check(value).map_err(|mut error| {
                    let example = examples.first().map_or("1 2 3", |example| example.1);
                    let example = Span::new(0, example.len()).excerpt(example);
                    error
                        .hint
                        .get_or_insert(format!("it takes, for example, `{example}`"));
                    error.prefixed(&format!("in “{label}”, "))
                });
            }
            KnobKind::Number { least, most, .. } | KnobKind::Amount { least, most, .. }
                if !whole(value).is_some_and(|number| (least..=most).contains(&number)) =>
            {
                format!("it takes a whole number from {least} to {most}")
            }
            KnobKind::Choice(values) if values.iter().all(|known| known.0 != value) => {
                format!(
                    "it takes {}",
                    words::code_list(values.iter().map(|known| known.0), "or")
                )
            }
            KnobKind::Code(choices) if value.trim().is_empty() || value.contains(['\n', '\r']) => {
                format!("it takes one line of C, such as `{}`", choices[0])
            }
            _ => return Ok(()),
        };
        match Span::new(0, value.len()).excerpt(value).as_str() {
            "" => bail!(None, "“{label}” cannot be empty"; "{hint}"),
            shown => bail!(None, "“{label}” cannot be `{shown}`"; "{hint}"),
        }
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

/// The value of each of a lesson's knobs, already checked.
#[derive(Clone)]
pub struct Settings(pub(super) BTreeMap<&'static str, String>);

impl Settings {
    pub fn text(&self, id: &str) -> &str {
        self.0.get(id).expect("a lesson reads only its own knobs")
    }

    pub fn number(&self, id: &str) -> u32 {
        self.signed(id) as u32
    }

    pub fn signed(&self, id: &str) -> i64 {
        whole(self.text(id)).unwrap_or(0)
    }
}

/// What lessons build their scenarios with.
impl Scenario {
    /// One warp, in which only `doWork` costs anything.
    pub(super) fn worksheet(source: &str, lanes: u32) -> Self {
        let mut scenario = Scenario::of_source(source).with_threads(lanes);
        scenario.warp_size = Some(lanes);
        scenario.cost = Some(Cost::Work);
        scenario
    }

    pub(super) fn with_threads(mut self, threads: u32) -> Self {
        self.block = Some(Dim3::linear(threads));
        self
    }

    pub(super) fn with_arg(mut self, name: &str, value: Value) -> Self {
        self.args.insert(name.into(), value);
        self
    }

    /// Writes a knob's value into the source, where the student sees it.
    pub(super) fn with_define(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        let start = format!("#define {name} ");
        let lines = self.source().split('\n').map(|line| {
            if line.starts_with(&start) {
                format!("{start}{value}")
            } else {
                line.into()
            }
        });
        self.source = Some(lines.collect::<Vec<_>>().join("\n"));
        self
    }

    pub(super) fn with_code(mut self, written: &str, wanted: &str) -> Self {
        self.source = Some(self.source().replacen(written, wanted, 1));
        self
    }
}
