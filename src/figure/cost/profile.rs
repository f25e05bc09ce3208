//! From a launch's profile to what is shown of it.

use super::{AccessPlace, AdviceNote, CostRun, CostView, LineCost, OccupancyView};
use crate::figure::cut;
use crate::timing::model::Bound;
use crate::timing::profile::{Figures, LaunchProfile};

/// So many lines are listed with their code. The rest are only in the editor's gutter.
const MOST_LISTED: usize = 5;
const LONGEST_CODE: usize = 80;

impl CostRun {
    pub fn new(name: &str, figures: &Figures) -> Self {
        let times = Bound::LIMITS.iter().map(|&bound| figures.time_of(bound));
        Self {
            label: name.replace('`', ""),
            nanoseconds: figures.nanoseconds,
            limits: times.collect(),
            comparison: None,
        }
    }
}

impl CostView {
    /// With nothing to compare. `doubts` are why its run must not be taken at its word.
    pub fn new(launch: &LaunchProfile, doubts: &[String]) -> Self {
        let pace = launch.pace();
        let mut advice = Vec::new();
        for piece in launch.advice() {
            advice.push(AdviceNote {
                title: piece.kind.title().into(),
                text: piece.text,
                saves_time: piece.saves.is_some(),
                line: piece.line,
                worst: piece.worst.map(|(warp, tick)| AccessPlace { warp, tick }),
            });
        }
        Self {
            gpu: launch.counts.gpu,
            runs: vec![CostRun::new(launch.kernel(), &launch.figures())],
            limits: Vec::from_iter(Bound::LIMITS.iter().map(|bound| bound.label().into())),
            overhead: launch.estimate.time_of(Bound::Launch),
            headline: pace.headline,
            detail: pace.detail,
            warning: (!doubts.is_empty())
                .then(|| ("Take this with care.".into(), doubts.join(" "))),
            occupancy: OccupancyView::new(launch),
            lines: lines(launch),
            advice,
        }
    }
}

/// Without those that take no time and make no access.
fn lines(launch: &LaunchProfile) -> Vec<LineCost> {
    let mut costs = launch.lines();
    costs.sort_by(|one, other| other.share.total_cmp(&one.share));
    let mut lines = Vec::new();
    for cost in costs {
        let percent = (cost.share * 100.0).round() as u64;
        if percent == 0 && cost.worst.is_none() {
            continue;
        }
        let is_listed = lines.len() < MOST_LISTED && percent > 0;
        let text = launch.program.sources.line(cost.line).filter(|_| is_listed);
        lines.push(LineCost {
            line: cost.line,
            code: text.map_or(String::new(), |(_, text)| cut(text.trim(), LONGEST_CODE)),
            percent,
            worst: cost.worst.map(|worst| AccessPlace {
                warp: worst.warp,
                tick: worst.tick,
            }),
        });
    }
    lines
}
