//! Branches and loops that part a warp's lanes, and those that are too short to matter.

use super::{Advice, AdviceKind, MOST_TRIED, Mend, named_lines};
use crate::ir::{BranchForm, Op, Pc};
use crate::timing::model::InstructionCounts;
use crate::timing::profile::LaunchProfile;
use crate::words::{percent, rounded};
use std::ops::Range;

/// A branch that parts the lanes less often than one time in so many is a guard at an edge.
const RARELY: u64 = 4;
/// The instructions, after nvcc, from which the code behind a branch is long.
const LONG: f64 = 12.0;
/// Code that runs with more than this share of its lanes has little to gain.
const NEARLY_FULL: f64 = 0.8;

/// Code that only some of the lanes that come to it run.
struct Parting<'a> {
    decider: &'a InstructionCounts,
    is_loop: bool,
    /// How many lanes come to it, on average.
    lanes: f64,
    /// For each way that was taken, indices into the counts' instructions.
    sides: Vec<Range<usize>>,
}

pub fn advice(launch: &LaunchProfile) -> Vec<Advice> {
    let instructions = &launch.counts.instructions;
    let mut issued_before = vec![0.0];
    for (index, counts) in instructions.iter().enumerate() {
        issued_before.push(issued_before[index] + counts.issued.iter().sum::<f64>());
    }
    let mut partings = Vec::new();
    for parting in instructions.iter().filter_map(|it| parting_at(launch, it)) {
        let mut issued = 0.0;
        let mut wasted = 0.0;
        for side in &parting.sides {
            let own = issued_before[side.end] - issued_before[side.start];
            issued += own;
            wasted += own * (1.0 - parting.fullness(&instructions[side.start]));
        }
        let is_long = issued >= LONG * parting.decider.splits as f64 || parting.is_loop;
        if is_long && wasted > (1.0 - NEARLY_FULL) * issued {
            partings.push((wasted, 1.0 - wasted / issued, parting));
        }
    }
    partings.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut all: Vec<Advice> = Vec::new();
    for (_, fullness, parting) in partings.iter().take(MOST_TRIED) {
        let advice = parting.mend(launch, *fullness).if_worthwhile(launch);
        all.extend(advice.filter(|new| all.iter().all(|old| old.line != new.line)));
    }
    all.extend(short_branches(launch));
    all
}

fn mean_lanes(counts: &InstructionCounts) -> f64 {
    counts.active_lanes as f64 / counts.executions as f64
}

fn splits_often(counts: &InstructionCounts) -> bool {
    counts.splits * RARELY >= counts.executions
}

fn parting_at<'a>(launch: &LaunchProfile, decider: &'a InstructionCounts) -> Option<Parting<'a>> {
    if decider.splits == 0 || decider.is_predicated {
        return None;
    }
    let instructions = &launch.counts.instructions;
    let op = &launch.program.at(decider.pc).op;
    let mut lanes = mean_lanes(decider);
    let mut bounds: Vec<Pc> = match op {
        Op::Branch {
            otherwise, join, ..
        } if splits_often(decider) => vec![decider.pc + 1, *otherwise, *join],
        Op::Switch {
            cases,
            default,
            join,
            ..
        } if splits_often(decider) => {
            let starts = cases.iter().map(|case| case.1);
            starts.chain([*default, *join]).collect()
        }
        Op::LoopTest { join, .. } => {
            lanes = lanes_entering(launch, decider.pc, *join)?;
            vec![decider.pc, *join]
        }
        _ => return None,
    };
    bounds.sort_unstable();
    let index_of = |pc: Pc| instructions.partition_point(|it| it.pc < pc);
    let sides = bounds.windows(2).map(|it| index_of(it[0])..index_of(it[1]));
    Some(Parting {
        decider,
        is_loop: matches!(op, Op::LoopTest { .. }),
        lanes,
        sides: sides.filter(|side| !side.is_empty()).collect(),
    })
}

/// Those of the last instruction before a loop that is on the same path.
fn lanes_entering(launch: &LaunchProfile, test: Pc, join: Pc) -> Option<f64> {
    let program = &launch.program;
    let start = (0..test).rfind(|&pc| program.at(pc).op.loop_end() == Some(join))?;
    let instructions = &launch.counts.instructions;
    let before = &instructions[..instructions.partition_point(|it| it.pc < start)];
    let is_beside = |it: &&InstructionCounts| program.at(it.pc).path == program.at(start).path;
    before.iter().rfind(is_beside).map(mean_lanes)
}

impl Parting<'_> {
    /// The share of its lanes that run a side which starts so.
    fn fullness(&self, first: &InstructionCounts) -> f64 {
        (mean_lanes(first) / self.lanes).min(1.0)
    }

    /// As if full warps ran each side. Accesses stay as they are: their new addresses are unknown.
    fn mend(&self, launch: &LaunchProfile, fullness: f64) -> Mend {
        let mut mended = launch.counts.clone();
        for side in &self.sides {
            let instructions = &mut mended.instructions[side.clone()];
            let left = self.fullness(&instructions[0]);
            // The warps that take a side still wait for it, and are spared only the other sides.
            let waiting_left = left.max(1.0 / self.sides.len() as f64);
            for counts in instructions {
                counts.issued = counts.issued.map(|issued| issued * left);
                counts.waiting *= waiting_left;
            }
        }
        let line = launch.program.at(self.decider.pc).line;
        let code = launch.program.excerpt(self.decider.pc);
        let busy = format!(
            "only {} of {} lanes are busy",
            rounded((fullness * self.lanes).round().max(1.0)),
            rounded(self.lanes.round())
        );
        let (fault, remedy) = if self.is_loop {
            (
                format!("On line {line}, lanes leave the loop at `{code}` one by one, so {busy}."),
                "Giving the lanes of each warp equally many rounds",
            )
        } else {
            let often = percent(self.decider.splits, self.decider.executions);
            (
                format!(
                    "On line {line}, `{code}` parts a warp's lanes {often}% of the time, so {busy} \
                     behind it."
                ),
                "Arranging the work so that the lanes of each warp agree",
            )
        };
        Mend {
            kind: AdviceKind::DivergentBranch,
            line,
            fault,
            remedy: remedy.into(),
            worst: None,
            mended,
        }
    }
}

/// They look costly on the stage, where every branch is stepped as it was written.
fn short_branches(launch: &LaunchProfile) -> Option<Advice> {
    let mut lines = Vec::new();
    let mut all_are_selects = true;
    for counts in &launch.counts.instructions {
        let instruction = launch.program.at(counts.pc);
        let Op::Branch { form, .. } = instruction.op else {
            continue;
        };
        let is_select = form == BranchForm::Select;
        if counts.is_predicated && counts.splits > 0 && (is_select || splits_often(counts)) {
            lines.push(instruction.line);
            all_are_selects &= is_select;
        }
    }
    let first = *lines.first()?;
    let text = format!(
        "On {}, a short {} parts the lanes, and that costs nothing: nvcc would predicate it, so \
         that no lane jumps.",
        named_lines(lines),
        if all_are_selects { "`?:`" } else { "branch" }
    );
    Some(Advice::remark(AdviceKind::ShortBranch, first, text))
}
