//! Addresses that hold something other than a scenario: `#KIND.` and then packed JSON.

use crate::diagnostic::{ErrorKind, Result, bail};
use crate::scenario::VERSION;
use crate::scenario::link::{damaged, pack, unpack};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn encode(kind: &str, contents: &impl Serialize) -> Result<String> {
    let mut object = json!(contents);
    object["version"] = json!(VERSION);
    Ok(format!("#{kind}.{}", pack(&object.to_string())?))
}

pub fn contents_of<'a>(kind: &str, fragment: &'a str) -> Option<&'a str> {
    fragment.strip_prefix(&format!("#{kind}."))
}

/// Nothing if the fragment is of another kind.
pub fn decode<T: DeserializeOwned>(kind: &str, fragment: &str) -> Option<Result<T>> {
    Some(unpack(contents_of(kind, fragment)?).and_then(|text| read(&text)))
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    let unreadable = |error: serde_json::Error| damaged(&error.to_string());
    let object: Value = serde_json::from_str(text).map_err(unreadable)?;
    match object["version"].as_u64() {
        Some(VERSION) => serde_json::from_value(object).map_err(unreadable),
        Some(other) => bail!(
            ErrorKind::Version => None,
            "this link is of version {other}, and this Warpscope reads version {VERSION}";
            "open it in a newer Warpscope"
        ),
        None => Err(damaged("it has no version")),
    }
}
