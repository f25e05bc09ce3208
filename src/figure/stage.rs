//! All that the stage shows at one position, as plain data. The page and the exports start from this.

use super::access::AccessView;
use super::ballots::{self, Ballots};
use super::block::BlockView;
use super::buffers::MemoryView;
use super::grid::GridView;
use super::heatmap::{self, Extent};
use super::queues::Drawn;
use super::race::{self, Score};
use super::wanted::{self, RightResults};
use super::{Part, Picture, Row, groups, lanes, stack};
use crate::diagnostic::{Result, SourceLine};
use crate::trace::{Account, Letter, Moment, Trace};
use crate::words::count;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A deeper stack makes room for itself as it grows.
const MOST_RESERVED_ENTRIES: usize = 6;
/// With more paths than this, the legend has only those in view.
const MOST_IN_LEGEND: u32 = 6;

/// The views of one warp.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WarpViews {
    pub account: Account,
    pub lanes: u32,
    pub picture: Option<PictureView>,
    pub queues: Vec<Result<Drawn>>,
    pub grid: Row,
    /// Where each lane stands, unless it has left.
    pub lane_lines: Vec<Option<SourceLine>>,
    pub watched: Vec<Row>,
    pub ballots: Ballots,
    pub stack: Vec<Row>,
    /// Those rows are groups of lanes, which are scheduled apart.
    pub has_groups: bool,
    /// How many entries it has. A deep recursion has more than rows.
    pub stack_depth: usize,
    /// How many entries to leave room for.
    pub stack_room: usize,
    pub extent: Extent,
    pub slots: Vec<Row>,
    pub idle_totals: Row,
    /// The legend: "path A" or, once there are more than two, "if, line 12".
    pub paths: Vec<(Letter, String)>,
    pub block: BlockView,
    /// The grid of blocks. `grid` is the lanes' row.
    pub blocks: GridView,
    /// Left to whoever knows which buffers are on the stage.
    pub memory: Option<MemoryView>,
    /// Likewise, since it is drawn only while it leads.
    pub access: Option<AccessView>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PictureView {
    pub caption: String,
    pub parts: Vec<Part>,
}

/// What to show of a moment.
pub struct Choices<'a> {
    pub pictures: &'a [Picture],
    pub right: Option<&'a RightResults>,
    pub watched: &'a [String],
    pub extent: Extent,
    /// Nothing that is still to come is hinted at.
    pub is_veiled: bool,
}

impl WarpViews {
    pub fn new(moment: &Moment, choices: &Choices) -> Self {
        let trace = &moment.trace;
        let lanes = trace.job().warp_size;
        let line_of = |lane| Some(trace.job().program.at(moment.lane_position(lane)?).line);
        let Extent { window, until, .. } = choices.extent;
        let deepest = if choices.is_veiled {
            3
        } else {
            trace.deepest_stack.0
        };
        let is_crowded = choices.pictures.len() > 5
            || choices.pictures.iter().any(Picture::is_tall)
            || deepest > stack::MOST_SHOWN;
        let has_groups = moment.is_independent();
        let stack = if has_groups {
            groups::rows(moment)
        } else {
            stack::rows(moment)
        };
        let stack_depth = if has_groups {
            stack.len()
        } else {
            moment.warp().stack.depth()
        };
        let mut views = Self {
            account: moment.account(),
            lanes,
            picture: picture(moment, choices),
            queues: queues(moment, choices.pictures).collect(),
            grid: lanes::grid(moment),
            lane_lines: (0..lanes as usize).map(line_of).collect(),
            watched: choices
                .watched
                .iter()
                .map(|name| lanes::watch(moment, name))
                .collect(),
            ballots: ballots::ballots(moment),
            stack,
            has_groups,
            stack_depth,
            stack_room: deepest.min(if is_crowded { 2 } else { MOST_RESERVED_ENTRIES }),
            extent: choices.extent,
            slots: heatmap::rows(trace, window, moment.tally.cycles, until),
            idle_totals: heatmap::totals(trace, &moment.tally),
            paths: Vec::new(),
            block: BlockView::new(moment, choices.is_veiled),
            blocks: GridView::new(moment, choices.is_veiled),
            memory: None,
            access: None,
        };
        views.paths = views.legend(trace, choices.is_veiled);
        views
    }

    fn legend(&self, trace: &Trace, is_veiled: bool) -> Vec<(Letter, String)> {
        let mut letters = BTreeSet::new();
        if is_veiled || trace.letter_count() > MOST_IN_LEGEND {
            for row in self.stack.iter().chain(&self.slots).chain([&self.grid]) {
                letters.extend(row.cells.iter().filter_map(|cell| cell.letter));
            }
            letters.extend(self.block.warps.iter().filter_map(|warp| warp.letter));
        } else {
            letters.extend((0..trace.letter_count()).map(Letter));
        }
        let name = |letter| {
            trace
                .path_name(letter)
                .unwrap_or_else(|| format!("path {letter}"))
        };
        letters
            .into_iter()
            .map(|letter| (letter, name(letter)))
            .collect()
    }
}

fn picture(moment: &Moment, choices: &Choices) -> Option<PictureView> {
    let mut parts = Vec::new();
    for picture in choices.pictures {
        let drawn = picture.draw(moment, choices.is_veiled);
        parts.extend(drawn.map(|part| part.unwrap_or_else(Part::Problem)));
        if let Picture::Wanted(wanted) = picture {
            let drawn = wanted.draw(moment, choices.right, choices.is_veiled);
            parts.extend(drawn.unwrap_or_else(|error| vec![Part::Problem(error)]));
        }
    }
    if parts.is_empty() {
        return None;
    }
    if let [Picture::Wanted(_)] = choices.pictures {
        let caption = wanted::caption(moment, choices.is_veiled).into();
        return Some(PictureView { caption, parts });
    }
    let phases = moment
        .trace
        .history
        .phase_ends
        .partition_point(|&end| end <= moment.step);
    let mut told = Vec::new();
    if phases > 0 {
        told.push(format!("{} done", count(phases as u64, "phase")));
    }
    let mut named = moment.trace.phases.iter();
    if let Some(now) = named.find(|phase| moment.step <= phase.last_step)
        && !choices.is_veiled
        && !moment.is_last()
    {
        told.push(format!("now: {}", now.full_name()));
    }
    let has_rows = parts.iter().any(|part| matches!(part, Part::Row(_)));
    if has_rows && moment.trace.by_warp.len() > 1 {
        let first = moment.warp().first_thread;
        told.push(format!(
            "the rows show this warp's elements, from index {first}"
        ));
    }
    let caption = told.join("; ");
    Some(PictureView { caption, parts })
}

fn queues(moment: &Moment, pictures: &[Picture]) -> impl Iterator<Item = Result<Drawn>> {
    let depth = if moment.trace.job().warp_size > 8 {
        3
    } else {
        4
    };
    pictures.iter().filter_map(move |picture| match picture {
        Picture::Queues(queues) => Some(queues.draw(moment, depth)),
        _ => None,
    })
}

/// Several runs under one clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RaceViews {
    pub account: Account,
    pub now: u64,
    pub extent: Extent,
    pub rows_in_view: u64,
    pub runs: Vec<RunViews>,
    pub scores: Vec<Score>,
    /// The scores are those of the runs' ends, and not only so far.
    pub is_whole: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunViews {
    pub label: String,
    pub lanes: u32,
    pub queues: Option<Drawn>,
    pub slots: Vec<Row>,
    /// Its last cycle, once the clock is there.
    pub finished_at: Option<u64>,
    pub was_stopped: bool,
}

/// Where one run of a race stands.
pub struct RaceStanding<'a> {
    pub label: &'a str,
    pub moment: &'a Moment,
    pub pictures: &'a [Picture],
}

impl RaceViews {
    pub fn new(standings: &[RaceStanding], now: u64, extent: Extent, is_veiled: bool) -> Self {
        let Extent { window, until, .. } = extent;
        let mut runs = Vec::new();
        let mut named: Vec<(&str, &Trace)> = Vec::new();
        let mut tallies = Vec::new();
        for &RaceStanding {
            label,
            moment,
            pictures,
        } in standings
        {
            let trace = &*moment.trace;
            runs.push(RunViews {
                label: label.into(),
                lanes: trace.job().warp_size,
                queues: queues(moment, pictures).find_map(Result::ok),
                slots: heatmap::rows(trace, window, 0, until),
                was_stopped: trace.was_stopped(),
                finished_at: (trace.end.cycles <= now).then_some(trace.end.cycles),
            });
            named.push((label, trace));
            tallies.push((
                trace,
                if is_veiled && !moment.is_last() {
                    &moment.tally
                } else {
                    &trace.end
                },
            ));
        }
        let traces: Vec<&Trace> = named.iter().map(|run| run.1).collect();
        let mut scores = Vec::from_iter(race::results(&traces));
        scores.extend(race::scores(
            &tallies,
            named.first().map_or("", |run| run.0),
            !is_veiled,
        ));
        // A short race stretches to fill the room, unless its length is a secret.
        let needed = if is_veiled {
            u64::MAX
        } else {
            until.div_ceil(window.cycles_per_row) + 2
        };
        let (headline, detail) = race::account(&named, now);
        Self {
            account: Account {
                headline,
                detail,
                is_free: false,
            },
            now,
            extent,
            rows_in_view: needed.min(window.rows),
            runs,
            scores,
            is_whole: !is_veiled,
        }
    }
}
