//! What an exercise's budget is counted in.

use super::attempt::Attempt;
use crate::diagnostic::Result;
use crate::scenario::Scenario;
use crate::scenario::profile::Profile;
use crate::scenario::sliced::counted_outcome;
use crate::timing::model::Gpu;
use crate::words::{self, count, grouped};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use strum::VariantArray;

/// Each is summed over all launches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    #[default]
    Cycles,
    IdleSlots,
    /// In nanoseconds, by the model.
    Time,
    /// Of global memory.
    Sectors,
    /// At shared memory's banks.
    Turns,
}

/// What an answer has spent on one case, and the most that it may.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spending {
    pub measure: Measure,
    pub gpu: Gpu,
    pub spent: u64,
    pub allowed: Option<u64>,
}

impl Measure {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn label(self) -> &'static str {
        match self {
            Self::Cycles => "cycles",
            Self::IdleSlots => "idle slots",
            Self::Time => "estimated time",
            Self::Sectors => "sectors of global memory",
            Self::Turns => "turns at shared memory",
        }
    }

    pub fn is_cycles(&self) -> bool {
        *self == Self::Cycles
    }

    /// Runs a case, and gives what it has spent too.
    pub(super) async fn attempt(self, scenario: &Scenario) -> Result<(Attempt, u64)> {
        // A plain `expect` is for the run as it stands, which may be meant to hang.
        let forgiving = scenario
            .exercise
            .as_ref()
            .map(|_| scenario.clone().with_fallback());
        let scenario = forgiving.as_ref().unwrap_or(scenario);
        let (attempt, profile) = match self {
            Self::Cycles | Self::IdleSlots => (Attempt::of(scenario).await?, Profile::default()),
            Self::Time | Self::Sectors | Self::Turns => profiled_attempt(scenario).await?,
        };
        let spent = match self {
            Self::Cycles => attempt.cycles(),
            Self::IdleSlots => attempt.idle_slots(),
            Self::Time => profile.total.nanoseconds.round() as u64,
            Self::Sectors => profile.total.sectors(),
            Self::Turns => profile.total.turns(),
        };
        Ok((attempt, spent))
    }
}

async fn profiled_attempt(scenario: &Scenario) -> Result<(Attempt, Profile)> {
    if scenario.main {
        let (process, profile) = scenario.profiled_process().await?;
        return Ok((Attempt::Program(Box::new(process)), profile));
    }
    let (outcome, counts) = counted_outcome(Rc::new(scenario.prepare()?), scenario.gpu()).await?;
    let profile = Profile::of_outcome(&outcome, counts, scenario.gpu());
    Ok((Attempt::Kernel(Box::new(outcome)), profile))
}

/// `ratio` times what the reference has spent.
pub(super) fn allowance(ratio: f64, reference: u64) -> u64 {
    // 1.15 × 100 must not round down to 114.
    (ratio * reference as f64 + 1e-6) as u64
}

impl Spending {
    /// `12 cycles, of 15 allowed`.
    pub fn told(&self) -> String {
        match self.amounts() {
            (spent, Some(allowed)) => format!("{spent}, of {allowed} allowed"),
            (spent, None) => spent,
        }
    }

    /// Nothing if it keeps to the budget.
    pub fn excess(&self) -> Option<String> {
        let (spent, allowed) = self.amounts();
        let allowed = allowed.filter(|_| Some(self.spent) > self.allowed)?;
        Some(format!("it takes {spent}, and the budget is {allowed}"))
    }

    /// What was spent, with its unit, and what is allowed.
    fn amounts(&self) -> (String, Option<String>) {
        let spent = match self.measure {
            Measure::Cycles => count(self.spent, "cycle"),
            Measure::IdleSlots => count(self.spent, "idle slot"),
            Measure::Sectors => count(self.spent, "sector"),
            Measure::Turns => count(self.spent, "turn") + " at shared memory",
            Measure::Time => return self.times(),
        };
        (spent, self.allowed.map(grouped))
    }

    /// To the nanosecond, if they would otherwise read alike.
    fn times(&self) -> (String, Option<String>) {
        let rounded = |nanoseconds: u64| words::time(nanoseconds as f64);
        let read_alike = self.allowed.map(rounded) == Some(rounded(self.spent));
        let shown = |nanoseconds: u64| match read_alike {
            true => format!("{} ns", grouped(nanoseconds)),
            false => rounded(nanoseconds),
        };
        let spent = format!(
            "an estimated {} on {}",
            shown(self.spent),
            self.gpu.with_article()
        );
        (spent, self.allowed.map(shown))
    }
}
