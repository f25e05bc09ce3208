//! The scenario format, links, typed-in data and the report. Knows nothing of the browser.
//!
//! `docs/scenarios.md` describes the format. What has been released must open for ever, so keys are
//! only ever added.

pub mod arguments;
pub mod compare;
pub mod costing;
pub mod data;
mod decode;
pub mod exercise;
mod files;
pub mod guess;
mod inputs;
mod json;
mod launches;
pub mod lecture;
pub mod link;
mod prepare;
pub mod profile;
pub mod program;
pub mod program_report;
pub mod report;
pub mod sliced;
pub mod typed;

pub use decode::{decode_text, text_of};
pub use files::{Code, is_header, is_source, is_unit};
pub use guess::Proposal;
pub use inputs::MAX_DATA_BYTES;
pub use json::ScenarioFile;

use crate::diagnostic::{Diagnostic, ErrorKind, Lines, Result, Span};
use crate::figure::Picture;
use crate::figure::study::Study;
use crate::machine::{Cost, Dim3, FindingKind, Scheduler};
use crate::timing::model::Gpu;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::collections::BTreeMap;

pub const VERSION: u64 = 1;
pub const WARP_SIZES: [u32; 4] = [4, 8, 16, 32];
pub const DEFAULT_STEP_LIMIT: u64 = 20_000_000;
/// They are not written out when `false` or empty.
const KEYS_WITH_PLAIN_DEFAULTS: [&str; 2] = ["main", "stdin"];

/// Arguments, by the names of a kernel's parameters.
pub type Args = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenario {
    version: Version,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The path of `source`, beside those of `files`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_name: Option<String>,
    /// Further texts, by their relative paths.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The folders among `files` in which an `#include` is sought.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub include_dirs: Vec<String>,
    /// Run the source's `main`, in place of a described launch.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub main: bool,
    /// The files that are compiled beside `source`. See [`Scenario::units`] for the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub units: Option<Vec<String>>,
    /// Files that the program may open and that are not text, in base64.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub binary_files: BTreeMap<String, String>,
    /// The program's arguments, after its name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub argv: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stdin: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub defines: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Dim3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Dim3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_bytes: Option<u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub args: Args,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub launches: Vec<Launch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warp_size: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scheduler: Option<Scheduler>,
    /// Whose time is estimated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu: Option<Gpu>,
    /// A thread's, as nvcc reports them, in place of the model's estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub registers: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step_limit: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Picture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<Study>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exercise: Option<exercise::Exercise>,
}

/// Always written as [`VERSION`]. [`Scenario::from_json`] checks it before anything else is read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Version(u64);

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

/// One of several launches. What it leaves out, it takes from its scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Launch {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Dim3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Dim3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_bytes: Option<u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub args: Args,
}

/// A misspelt key is refused here, since it would make a check that cannot fail.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expect {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub buffers: BTreeMap<String, Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub printed: Option<String>,
    /// What `main` returns. A program is expected to end with 0 unless this says otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<i32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<ExpectedFinding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpectedFinding {
    pub kind: FindingKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// Without it, `line` may be in any file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

impl Scenario {
    pub fn of_source(source: &str) -> Self {
        Self {
            source: Some(source.into()),
            ..Self::default()
        }
    }

    /// Also gives the keys that mean nothing. An error's span is in `text`.
    pub fn from_json(text: &str) -> Result<(Self, Vec<String>)> {
        ScenarioFile::read(text).map(|file| (file.scenario, file.unknown_keys))
    }

    pub fn source(&self) -> &str {
        self.source.as_deref().unwrap_or_default()
    }

    pub fn warp_size(&self) -> u32 {
        self.warp_size.unwrap_or(32)
    }

    pub fn gpu(&self) -> Gpu {
        self.gpu.unwrap_or_default()
    }

    pub fn scheduler(&self) -> Scheduler {
        let usual = if self.main {
            Scheduler::Auto
        } else {
            Scheduler::Stack
        };
        self.scheduler.unwrap_or(usual)
    }

    /// The usual one is left unnamed.
    pub fn set_scheduler(&mut self, scheduler: Scheduler) {
        if self.scheduler() != scheduler {
            self.scheduler = None;
            self.scheduler = (self.scheduler() != scheduler).then_some(scheduler);
        }
    }

    /// Unless it names a scheduler, its runs try the independent one where the stack cannot go on.
    pub fn with_fallback(mut self) -> Self {
        self.scheduler.get_or_insert(Scheduler::Auto);
        self
    }

    pub fn block(&self) -> Dim3 {
        self.block.unwrap_or(Dim3::linear(self.warp_size()))
    }

    pub fn grid(&self) -> Dim3 {
        self.grid.unwrap_or(Dim3::linear(1))
    }
}

/// Without its place, which serde_json offers no other way to leave out.
fn json_message(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    message.strip_suffix(&place).unwrap_or(&message).into()
}

fn json_error(text: &str, error: &serde_json::Error) -> Diagnostic {
    let line_start = Lines::new(text).start_of(error.line() as u32).unwrap_or(0) as usize;
    let at = (line_start + error.column().saturating_sub(1)).min(text.len());
    let start = (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let (kind, hint) = if error.is_data() {
        (
            ErrorKind::BadInput,
            "`docs/scenarios.md` lists the keys and their values",
        )
    } else {
        (
            ErrorKind::Syntax,
            "JSON needs double quotes, a comma between items and none after the last. It has no \
             comments, and spells NaN as `\"nan\"`",
        )
    };
    Diagnostic::at(Span::new(start, start), json_message(error))
        .with_kind(kind)
        .hint(hint)
}

impl Serialize for Dim3 {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Dim3 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let sides = value
            .as_array()
            .map_or(std::slice::from_ref(&value), Vec::as_slice);
        Dim3::from_values(sides).ok_or_else(|| {
            serde::de::Error::custom("a grid or a block is one whole number, or `[x, y, z]`")
        })
    }
}

impl Dim3 {
    pub fn from_values(sides: &[Value]) -> Option<Self> {
        let side = |axis: usize| {
            sides.get(axis).map_or(Some(1), |side| {
                side.as_u64().map(|side| side.min(u32::MAX.into()) as u32)
            })
        };
        (1..=3)
            .contains(&sides.len())
            .then_some(Dim3([side(0)?, side(1)?, side(2)?]))
    }
}
