//! What a launch would cost on a GPU, alone or beside others, as plain data.

mod launches;
mod occupancy;
mod profile;

pub use launches::LaunchCost;
pub use occupancy::OccupancyView;

use crate::diagnostic::SourceLine;
use crate::machine::WarpId;
use crate::timing::model::Gpu;
use crate::words;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CostView {
    pub gpu: Gpu,
    /// The one that is stepped, and then those that it is compared with.
    pub runs: Vec<CostRun>,
    /// The names of the limits.
    pub limits: Vec<String>,
    /// The nanoseconds of an empty launch.
    pub overhead: f64,
    /// What sets the time. Code stands between backticks.
    pub headline: String,
    pub detail: String,
    /// Why the estimate is not to be trusted, or why a comparison is missing.
    pub warning: Option<(String, String)>,
    pub occupancy: OccupancyView,
    /// The costliest first.
    pub lines: Vec<LineCost>,
    pub advice: Vec<AdviceNote>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CostRun {
    pub label: String,
    pub nanoseconds: f64,
    /// What each limit alone would take.
    pub limits: Vec<f64>,
    /// With the stepped run, which itself has none.
    pub comparison: Option<ComparisonNote>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComparisonNote {
    /// Which is faster: in a few words, in full, and why.
    pub brief: String,
    pub verdict: String,
    pub reasons: String,
    /// Whether the results are the same: in a few words, and as a sentence.
    pub likeness: String,
    pub results: String,
    /// They differ, or the other run is faulty.
    pub is_suspect: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineCost {
    pub line: SourceLine,
    /// Empty for a line that is not among the costliest.
    pub code: String,
    pub percent: u64,
    pub worst: Option<AccessPlace>,
}

/// Where in the run one access is made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AccessPlace {
    pub warp: WarpId,
    pub tick: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdviceNote {
    pub title: String,
    pub text: String,
    /// Otherwise it is a remark.
    pub saves_time: bool,
    pub line: SourceLine,
    pub worst: Option<AccessPlace>,
}

/// "estimated for an H200".
pub fn provenance(gpu: Gpu) -> String {
    let doubt = if gpu.is_measured() {
        ""
    } else {
        ", unmeasured"
    };
    format!("estimated for {}{doubt}", gpu.with_article())
}

impl CostView {
    pub fn comparisons(&self) -> impl Iterator<Item = &ComparisonNote> {
        self.runs.iter().flat_map(|run| &run.comparison)
    }

    pub fn listed_lines(&self) -> impl Iterator<Item = &LineCost> {
        self.lines.iter().filter(|cost| !cost.code.is_empty())
    }

    /// Whether it is the stepped run's slowest.
    pub fn binds(&self, limit: usize) -> bool {
        let is_slowest = |own: &CostRun| own.limits.iter().all(|&time| time <= own.limits[limit]);
        self.runs.first().is_some_and(is_slowest)
    }

    /// The most that any run takes under one limit.
    pub fn longest(&self, limit: usize) -> f64 {
        let times = self.runs.iter().map(|run| run.limits[limit]);
        times.fold(0.0, f64::max)
    }

    /// Two sentences, and whether they warn. Where they are all that is said, a warning or a
    /// comparison goes before what sets the time.
    pub fn gist(&self, is_all: bool) -> (&str, &str, bool) {
        let differing = self.comparisons().find(|comparison| comparison.is_suspect);
        match (&self.warning, differing, self.comparisons().next()) {
            (Some((headline, detail)), ..) => (headline, detail, true),
            (_, Some(differing), _) if is_all => (&differing.results, "", true),
            (.., Some(first)) if is_all => (&first.brief, &first.reasons, false),
            _ => (&self.headline, &self.detail, false),
        }
    }

    /// In words, for a screen reader.
    pub fn description(&self) -> String {
        let mut sentences = Vec::new();
        for run in &self.runs {
            let limit = |(name, &time)| format!("{name} {}", words::time(time));
            sentences.push(format!(
                "{} takes {}, {}: {}.",
                run.label,
                words::time(run.nanoseconds),
                provenance(self.gpu),
                words::commas(self.limits.iter().zip(&run.limits).map(limit))
            ));
        }
        let (headline, detail, _) = self.gist(true);
        let occupancy = &self.occupancy;
        sentences.push(format!("{headline} {detail}"));
        sentences.push(format!("{}. {}", occupancy.headline(), occupancy.sentence));
        sentences.join(" ").replace('`', "")
    }
}
