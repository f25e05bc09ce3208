//! What is true of a run as a whole, at whichever step one stands.

use super::finding::FindingNote;
use super::request::StageLook;
use super::run::Run;
use crate::diagnostic::SourceLine;
use crate::figure::heatmap::{self, Bar};
use crate::figure::shape::Staged;
use crate::figure::{buffers, lanes, memory};
use crate::machine::WarpId;
use crate::scenario::{exercise, report};
use crate::trace::{Idle, Phase, Totals, Trace};
use crate::words::{self, count, grouped};
use serde::{Deserialize, Serialize};

const MOST_BARS: u64 = 120;
/// Nobody reads more, and each costs the page time.
pub(super) const MOST_FINDINGS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub followed: WarpId,
    pub lanes: u32,
    /// The kernel of each launch.
    pub launches: Vec<String>,
    pub blocks: u32,
    /// A few words on each warp of the followed block.
    pub warps: Vec<String>,
    /// The runs of the race. Empty if there is nothing to compare.
    pub rivals: Vec<Rival>,
    pub has_phases: bool,
    pub has_calls: bool,
    pub has_printed: bool,
    pub watchable: Vec<String>,
    /// The buffers and shared arrays that can be put on the stage, and those that the block uses.
    pub stageable: Vec<String>,
    pub usual_memory: Vec<Staged>,
    pub changed_buffers: Vec<String>,
    /// What an exercise that is made of this run starts with.
    pub usual_tolerance: Option<f64>,
    pub last_buffer: Option<String>,
    /// The first of them.
    pub findings: Vec<FindingNote>,
    pub finding_count: usize,
    /// Nothing while a question is open.
    pub overview: Option<Overview>,
    /// What the run says to a question that is closed.
    pub answer: Option<i128>,
    /// Where the row that the student wrote is wrong.
    pub mistakes: Option<Vec<usize>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// What the totals are of, and then they.
    pub scope: String,
    pub totals: String,
    pub idle: Idle,
    /// For each line that ran, the percentage of its slots that were busy.
    pub busy_lines: Vec<(SourceLine, u64)>,
    /// The scrubber's. A race has none.
    pub bars: Vec<Bar>,
    pub flags: Vec<Flag>,
    pub phases: Vec<Phase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub label: String,
    pub choice: Option<String>,
    pub pin: Option<usize>,
    pub is_own: bool,
}

/// A finding on the scrubber.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    pub title: String,
    pub warp: WarpId,
    pub tick: u64,
    pub step: u64,
    pub is_elsewhere: bool,
}

impl Summary {
    pub(super) fn new(run: &Run, look: &StageLook) -> Self {
        let trace = run.trace();
        let job = trace.job();
        let journal = &trace.outcome.journal;
        let about_warp = |totals: &Totals| {
            if look.is_veiled {
                return String::new();
            }
            let splits = if totals.splits > 0 { ", splits" } else { "" };
            format!("{}% busy{splits}", totals.busy_percent(job.warp_size))
        };
        let tells_answer = !look.is_veiled || look.room.is_authoring;
        Self {
            followed: trace.followed,
            lanes: job.warp_size,
            launches: job
                .launches
                .iter()
                .map(|launch| job.program.kernels[launch.kernel].name.clone())
                .collect(),
            blocks: job.launches[trace.followed.launch as usize].grid.count() as u32,
            warps: trace.by_warp.iter().map(about_warp).collect(),
            rivals: rivals(run),
            has_phases: !trace.history.phase_ends.is_empty() || !trace.phases.is_empty(),
            has_calls: !job.program.calls.is_empty() || !job.program.routines.is_empty(),
            has_printed: !journal.printed.is_empty(),
            watchable: lanes::watchable(trace),
            stageable: stageable(trace),
            usual_memory: buffers::usual(trace),
            changed_buffers: if look.room.is_authoring {
                report::changed_buffers(&trace.outcome)
            } else {
                Vec::new()
            },
            usual_tolerance: if look.room.is_authoring {
                exercise::usual_tolerance(&trace.outcome)
            } else {
                None
            },
            last_buffer: job.buffers.last().map(|buffer| buffer.name.clone()),
            findings: journal
                .findings
                .iter()
                .take(MOST_FINDINGS)
                .map(|finding| FindingNote::new(finding, run.caveat.clone()))
                .collect(),
            finding_count: journal.findings.len(),
            overview: (!look.is_veiled).then(|| overview(trace, run.is_racing)),
            answer: tells_answer
                .then(|| run.answer(look))
                .flatten()
                .map(|answer| answer.value),
            mistakes: mistakes(run, look),
        }
    }
}

pub(super) fn mistakes(run: &Run, look: &StageLook) -> Option<Vec<usize>> {
    if look.is_veiled || look.filled_in.is_empty() {
        return None;
    }
    run.fill_in(look)?.mistakes(run.trace(), &look.filled_in)
}

fn stageable(trace: &Trace) -> Vec<String> {
    let job = trace.job();
    let mut seen = std::collections::HashSet::new();
    let regions = memory::regions(job)
        .into_iter()
        .filter_map(|index| job.region(index));
    regions
        .filter(|region| seen.insert(&region.name))
        .map(|region| region.name.clone())
        .collect()
}

fn rivals(run: &Run) -> Vec<Rival> {
    if run.entrants.len() < 2 {
        return Vec::new();
    }
    let entries = run.entrants.iter().map(|entrant| &entrant.entry);
    entries
        .map(|entry| Rival {
            label: entry.label.clone(),
            choice: entry.choice.clone(),
            pin: entry.pin,
            is_own: entry.is_own,
        })
        .collect()
}

fn overview(trace: &Trace, is_racing: bool) -> Overview {
    let totals = trace.outcome.totals;
    let lanes = trace.job().warp_size;
    Overview {
        scope: match trace.outcome.warps {
            1 => "Whole run".into(),
            warps => format!(
                "Whole run, summed over {} (not elapsed time)",
                count(warps, "warp")
            ),
        },
        totals: format!(
            "{}, {} busy and {} idle slots{}.",
            count(totals.cycles, "cycle"),
            grouped(totals.busy_slots),
            grouped(totals.idle_slots(lanes)),
            causes(trace.idle_in_all)
        ),
        idle: trace.idle_in_all,
        busy_lines: trace
            .by_line()
            .into_iter()
            .map(|(line, totals)| (line, totals.busy_percent(lanes)))
            .collect(),
        bars: if is_racing {
            Vec::new()
        } else {
            heatmap::overview(trace, MOST_BARS)
        },
        flags: if is_racing { Vec::new() } else { flags(trace) },
        phases: if is_racing {
            Vec::new()
        } else {
            trace.phases.clone()
        },
    }
}

/// Nothing where branches are the only one.
fn causes(idle: Idle) -> String {
    if idle.unused() == 0 {
        return String::new();
    }
    let mut causes = vec![format!("{} from branches", grouped(idle.by_branch))];
    for (slots, cause) in [
        (idle.finished, "in finished lanes"),
        (idle.absent, "in lanes with no thread"),
    ] {
        if slots > 0 {
            causes.push(format!("{} {cause}", grouped(slots)));
        }
    }
    format!(": {}", words::list(causes, "and"))
}

fn flags(trace: &Trace) -> Vec<Flag> {
    let mut flags = Vec::new();
    for place in trace.places() {
        let kind = trace.outcome.journal.findings[place.finding].kind;
        let is_elsewhere = place.warp != trace.followed;
        let whose = if is_elsewhere {
            ", in another warp"
        } else {
            ""
        };
        let title = format!("{}, line {}{whose}", kind.title(), place.line);
        flags.push(Flag {
            title,
            warp: place.warp,
            tick: place.tick,
            step: place.step,
            is_elsewhere,
        });
    }
    flags
}
