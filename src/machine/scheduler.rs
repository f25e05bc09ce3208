//! The rules by which a warp's lanes take turns.

use super::Machine;
use crate::ir::{Pc, Program};
use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Scheduler {
    /// The textbook's divergence stack
    #[default]
    Stack,
    /// Groups of lanes take turns, as on every GPU since Volta
    Independent,
    /// The stack, until it cannot go on, and then independent
    Auto,
}

/// The instruction at which [`Scheduler::Auto`] gave up the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fallback(pub Pc);

impl Fallback {
    /// What the user is told of it.
    pub fn note(self, program: &Program) -> String {
        format!(
            "the divergence stack could not get past line {}, so the run went on with the \
             independent scheduler, as on a GPU since Volta",
            program.at(self.0).line
        )
    }
}

impl Scheduler {
    /// As scenarios and the command spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn is_independent(self, fallback: Option<Fallback>) -> bool {
        self == Self::Independent || fallback.is_some()
    }
}

impl Machine {
    /// Whether lanes are scheduled apart, at this point of the run.
    pub fn is_independent(&self) -> bool {
        self.job.scheduler.is_independent(self.fallback)
    }
}
