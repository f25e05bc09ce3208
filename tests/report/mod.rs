//! Reads what the command printed with `--json`.

use crate::command::Said;
use serde_json::Value;

pub fn report(said: &Said) -> Value {
    serde_json::from_str(&said.out).unwrap_or_else(|_| panic!("{}", said.err))
}
