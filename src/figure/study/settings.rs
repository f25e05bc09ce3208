//! What a scenario's `study` can say.

use crate::analysis::Rule;
use crate::diagnostic::{Result, bail};
use crate::words::code_list;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

pub struct Setting {
    pub id: &'static str,
    pub label: &'static str,
    /// Each value with its label, the default first. None for a number.
    pub choices: &'static [(&'static str, &'static str)],
    pub least: u32,
    pub most: u32,
    default: u32,
    /// Those that it affects.
    views: &'static [&'static str],
}

impl Setting {
    const fn choice(
        id: &'static str,
        label: &'static str,
        choices: &'static [(&'static str, &'static str)],
        views: &'static [&'static str],
    ) -> Self {
        Self {
            id,
            label,
            choices,
            least: 0,
            most: choices.len() as u32 - 1,
            default: 0,
            views,
        }
    }

    const fn number(
        id: &'static str,
        label: &'static str,
        range: [u32; 3],
        views: &'static [&'static str],
    ) -> Self {
        let [least, default, most] = range;
        Self {
            id,
            label,
            choices: &[],
            least,
            most,
            default,
            views,
        }
    }

    /// The number itself, or the place of a choice.
    fn read(&self, value: &Value) -> Option<u32> {
        let place = || {
            Some(
                self.choices
                    .iter()
                    .position(|choice| Some(choice.0) == value.as_str())? as u64,
            )
        };
        let number = if self.choices.is_empty() {
            value.as_u64()
        } else {
            place()
        };
        u32::try_from(number?)
            .ok()
            .filter(|number| (self.least..=self.most).contains(number))
    }

    /// As a knob spells it.
    pub fn text(&self, number: u32) -> String {
        self.choices
            .get(number as usize)
            .map_or_else(|| number.to_string(), |choice| choice.0.into())
    }
}

pub const VIEW: Setting = Setting::choice(
    "view",
    "Analysis",
    &[
        ("scalars", "Scalars"),
        ("registers", "Registers"),
        ("machines", "Machines"),
        ("regrouping", "Regrouping"),
        ("latency", "Latency"),
        ("memory", "Memory access"),
    ],
    &[],
);
const RULE: Setting = Setting::choice(
    "rule",
    "Rule",
    &[("lifetime", "Lifetime"), ("convergent", "Convergent")],
    &["scalars", "registers", "machines"],
);
pub const LIVENESS: Setting = Setting::choice(
    "liveness",
    "Liveness",
    &[("warp", "Whole warp"), ("thread", "One thread")],
    &["registers"],
);
pub const WAIT_COST: Setting =
    Setting::number("wait_cost", "Cost of a wait", [0, 1, 20], &["regrouping"]);
pub const MOVE_COST: Setting =
    Setting::number("move_cost", "Cost of a move", [0, 4, 40], &["regrouping"]);
pub const WARPS: Setting = Setting::number(
    "resident",
    "Resident warps",
    [1, 4, crate::timing::latency::MOST_WARPS as u32],
    &["latency"],
);
pub const LATENCY: Setting = Setting::number("latency", "Latency", [0, 40, 400], &["latency"]);

pub const SETTINGS: [&Setting; 7] = [
    &VIEW, &RULE, &LIVENESS, &WAIT_COST, &MOVE_COST, &WARPS, &LATENCY,
];

/// Which analysis a scenario shows, and its settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study(BTreeMap<String, Value>);

fn setting(id: &str) -> Option<&'static Setting> {
    SETTINGS.into_iter().find(|setting| setting.id == id)
}

impl Study {
    pub fn get(&self, setting: &Setting) -> u32 {
        self.0
            .get(setting.id)
            .and_then(|value| setting.read(value))
            .unwrap_or(setting.default)
    }

    pub fn names(&self, setting: &Setting) -> bool {
        self.0.contains_key(setting.id)
    }

    /// `text` is as a knob spells it. Whatever [`Self::check`] refuses is dropped.
    pub fn with(&self, id: &str, text: &str) -> Self {
        let mut study = Self::default();
        for setting in SETTINGS {
            let given = text
                .parse::<u64>()
                .map_or_else(|_| text.into(), Value::from);
            let value = if setting.id == id {
                Some(given)
            } else {
                self.0.get(setting.id).cloned()
            };
            if let Some(value) = value.filter(|value| setting.read(value).is_some()) {
                study.0.insert(setting.id.into(), value);
            }
        }
        study
    }

    pub fn is_affected_by(&self, setting: &Setting) -> bool {
        setting
            .views
            .contains(&VIEW.choices[self.get(&VIEW) as usize].0)
    }

    pub(super) fn rule(&self) -> Rule {
        [Rule::Lifetime, Rule::Convergent][self.get(&RULE) as usize]
    }

    pub fn check(&self) -> Result<()> {
        for (id, value) in &self.0 {
            let Some(setting) = setting(id) else {
                bail!(None, "`study` has no setting `{id}`";
                    "it has {}", code_list(SETTINGS.map(|known| known.id), "and"));
            };
            let takes = match setting.choices {
                [] => format!("a whole number from {} to {}", setting.least, setting.most),
                choices => code_list(choices.iter().map(|choice| choice.0), "or"),
            };
            if setting.read(value).is_none() {
                bail!(None, "in `study`, `{id}` cannot be {value}"; "it takes {takes}");
            }
        }
        Ok(())
    }
}
