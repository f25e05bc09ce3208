//! What the runner answers: what is to be drawn, never the trace.

use super::costing::CostReport;
use super::program::{ConsolePart, ProgramView};
use super::scene::Scene;
use super::setup::Setup;
use super::summary::Summary;
use super::task::Product;
use crate::diagnostic::{Diagnostic, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    News {
        number: u64,
        news: News,
    },
    /// A task has made something. After the last, it is over.
    Made {
        id: u64,
        product: Result<Product>,
        is_last: bool,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum News {
    Compiled(Box<Setup>),
    /// The draft does not run. The last run that did stays.
    Failed(Diagnostic),
    Progress(Progress),
    /// Of a whole program, while it runs and afterwards. Each takes the place of the last.
    Program(Box<ProgramView>),
    Printed(Vec<ConsolePart>),
    /// It may come long after the drawing. Each takes the place of the last.
    Cost(Box<CostReport>),
    Cancelled,
    /// A run of the race has been left out.
    Notice(Diagnostic),
    /// What the run says to the question that [`Move::ToAnswer`](super::Move::ToAnswer) has closed.
    Answered(Option<i128>),
    /// Playing has come to a breakpoint, or to the end.
    Stopped,
    /// There is nothing left to do. `summary` is there if it has changed.
    Drawn {
        summary: Option<Box<Summary>>,
        scene: Option<Box<Scene>>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub instructions: u64,
    /// Of a whole program.
    pub host_steps: u64,
    /// From 0 to 1: of the race's runs or, for a single run, of its step limit.
    pub share: f64,
}

/// For `#[serde(with)]`. Replies travel in a compact format that cannot hold a scenario's free-form
/// values, so those go as JSON text.
pub mod as_json {
    use serde::de::{DeserializeOwned, Error as _};
    use serde::ser::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(
        value: &T,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(value).map_err(S::Error::custom)?)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
