//! What would make a launch faster. Each piece is tried: the counts are changed as that one mend
//! would change them, and the model is asked again.

mod accesses;
mod branches;
mod precision;
mod shape;

use super::{LaunchProfile, Occasion};
use crate::diagnostic::SourceLine;
use crate::timing::model::Counts;
use crate::words;
use serde::{Deserialize, Serialize};

/// A mend is not worth a word unless it saves this share of the time, and so many nanoseconds.
const LEAST_SHARE: f64 = 0.1;
const LEAST_SAVING: f64 = 500.0;
/// Of each kind, only the likeliest lines are tried one by one.
const MOST_TRIED: usize = 8;
const MOST_MENDS: usize = 4;
const MOST_LINES_NAMED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdviceKind {
    Stride,
    BankConflict,
    HotAtomic,
    FewBlocks,
    TinyBlock,
    DivergentBranch,
    DoublePrecision,
    /// The rest are remarks, with nothing to save.
    ShortBranch,
    SmallLaunch,
    OversizedBlock,
}

impl AdviceKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Stride => "Strided access",
            Self::BankConflict => "Bank conflict",
            Self::HotAtomic => "Hot atomic",
            Self::FewBlocks => "Too few blocks",
            Self::TinyBlock => "Tiny blocks",
            Self::DivergentBranch => "Long divergent branch",
            Self::DoublePrecision => "Double precision",
            Self::ShortBranch => "Short branch",
            Self::SmallLaunch => "Small launch",
            Self::OversizedBlock => "Block too large",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub kind: AdviceKind,
    pub line: SourceLine,
    /// Whole sentences, which name the line and the saving. Code is in backticks.
    pub text: String,
    /// In nanoseconds. Nothing for a remark.
    pub saves: Option<f64>,
    /// The access that shows it best.
    pub worst: Option<Occasion>,
}

/// A change that might be worth making.
struct Mend {
    kind: AdviceKind,
    line: SourceLine,
    /// What is the matter, as a sentence.
    fault: String,
    /// The subject of "would save".
    remedy: String,
    worst: Option<Occasion>,
    mended: Counts,
}

impl LaunchProfile {
    /// The greatest saving first, and remarks last. A launch that was stopped has none.
    pub fn advice(&self) -> Vec<Advice> {
        if self.is_cut_short {
            return Vec::new();
        }
        let mut all = accesses::advice(self);
        all.extend(branches::advice(self));
        all.extend(precision::advice(self));
        all.extend(shape::advice(self));
        all.sort_by(|a, b| b.saves.unwrap_or(0.0).total_cmp(&a.saves.unwrap_or(0.0)));
        let mut rank = 0;
        all.retain(|advice| {
            rank += 1;
            rank <= MOST_MENDS || advice.saves.is_none()
        });
        all
    }
}

impl Mend {
    fn if_worthwhile(self, launch: &LaunchProfile) -> Option<Advice> {
        let now = launch.estimate.nanoseconds;
        let saves = now - self.mended.estimate().nanoseconds;
        if saves < LEAST_SAVING.max(LEAST_SHARE * now) {
            return None;
        }
        Some(Advice {
            kind: self.kind,
            line: self.line,
            text: format!(
                "{} {} would save an estimated {} of {} on {}.",
                self.fault,
                self.remedy,
                words::time(saves),
                words::time(now),
                launch.counts.gpu.with_article()
            ),
            saves: Some(saves),
            worst: self.worst,
        })
    }
}

impl Advice {
    fn remark(kind: AdviceKind, line: SourceLine, text: String) -> Self {
        Self {
            kind,
            line,
            text,
            saves: None,
            worst: None,
        }
    }
}

/// `line 3`, `lines 3 and 5`.
fn named_lines(lines: impl IntoIterator<Item = SourceLine>) -> String {
    let mut lines = Vec::from_iter(lines);
    lines.sort();
    lines.dedup();
    let mut names = Vec::from_iter(lines.iter().map(SourceLine::to_string));
    if lines.len() > MOST_LINES_NAMED {
        names.truncate(MOST_LINES_NAMED - 1);
        names.push(format!("{} more", lines.len() - names.len()));
    }
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    format!("{noun} {}", words::list(names, "and"))
}
