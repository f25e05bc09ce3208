//! Reading a scenario's file. An error's span is in its text.

use super::link::Link;
use super::{KEYS_WITH_PLAIN_DEFAULTS, Scenario, VERSION, json_error};
use crate::diagnostic::{ErrorKind, Result, bail};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

pub struct ScenarioFile {
    /// Its source may be in a file beside it.
    pub scenario: Scenario,
    /// Those that mean nothing, and are ignored.
    pub unknown_keys: Vec<String>,
    /// What it holds beside the scenario, if anything: a view, a lesson or a lecture.
    saved: Option<Link>,
}

impl ScenarioFile {
    pub fn read(text: &str) -> Result<Self> {
        // The version comes first, since another one's keys may mean anything.
        let Ok(parts) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text) else {
            // A full reading says better what is wrong.
            parsed::<serde_json::Value>(text)?;
            bail!(None, "a scenario is one JSON object"; "it starts as `{{\"version\": 1, …}}`");
        };
        check_version(parts.get("version").map(|version| version.get()))?;
        let scenario: Scenario = parsed(text)?;
        let is_saved = super::link::KEYS.iter().any(|key| parts.contains_key(*key));
        Ok(Self {
            unknown_keys: unknown_keys(&parts, &scenario),
            scenario: scenario.with_some_input(),
            saved: is_saved.then(|| parsed(text)).transpose()?,
        })
    }

    pub fn is_saved_view(&self) -> bool {
        self.saved.is_some()
    }

    pub fn into_link(self) -> Result<Link> {
        let link = Link {
            scenario: Some(self.scenario).filter(|scenario| scenario.source.is_some()),
            ..self.saved.unwrap_or_default()
        };
        link.checked()
    }
}

fn parsed<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| json_error(text, &error))
}

fn check_version(written: Option<&str>) -> Result<()> {
    let Some(written) = written else {
        bail!(ErrorKind::Version => None, "the scenario has no `version`"; "add `\"version\": 1`");
    };
    match written.parse::<u64>() {
        Ok(VERSION) => Ok(()),
        Ok(later @ 2..) => bail!(
            ErrorKind::Version => None,
            "this scenario is of version {later}, and this Warpscope reads version {VERSION}";
            "open it in a newer Warpscope"
        ),
        _ => bail!(
            ErrorKind::Version => None,
            "`version` is {written}, which is no version";
            "write `\"version\": 1`"
        ),
    }
}

fn unknown_keys(parts: &BTreeMap<String, &RawValue>, scenario: &Scenario) -> Vec<String> {
    let known = serde_json::json!(scenario);
    let mut unknown = Vec::new();
    for (key, value) in parts {
        let is_known = known.get(key).is_some()
            || super::link::KEYS.contains(&key.as_str())
            || KEYS_WITH_PLAIN_DEFAULTS.contains(&key.as_str());
        let is_blank = || {
            let bare = String::from_iter(value.get().split_whitespace());
            matches!(bare.as_str(), "null" | "[]" | "{}")
        };
        if !is_known && !is_blank() {
            unknown.push(key.clone());
        }
    }
    unknown
}
