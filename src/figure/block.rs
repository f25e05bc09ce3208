//! All the warps of the followed block at one moment: which lanes run, and where each warp stands.

use super::Look;
use crate::diagnostic::SourceLine;
use crate::ir::has_lane;
use crate::machine::{Warp, WarpId};
use crate::trace::{Letter, Moment};
use crate::words::{self, count};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlockView {
    pub followed: WarpId,
    /// "Block (2, 1)", and "8 warps of 32 lanes".
    pub title: String,
    pub about: String,
    pub warps: Vec<WarpRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WarpRow {
    pub stands: Stands,
    /// The lanes that have a thread, those still in the kernel, and those that run or wait at the barrier.
    pub present: u32,
    pub live: u32,
    pub active: u32,
    pub letter: Option<Letter>,
    /// Over its whole run. Nothing while a question is open.
    pub busy_percent: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stands {
    NotBegun,
    Line(SourceLine),
    /// With its line, where the warps do not all wait at the same one.
    Barrier(Option<SourceLine>),
    Done,
}

impl std::fmt::Display for Stands {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotBegun => write!(f, "not begun"),
            Self::Line(line) => write!(f, "line {line}"),
            Self::Barrier(None) => write!(f, "at the barrier"),
            Self::Barrier(Some(line)) => write!(f, "barrier, line {line}"),
            Self::Done => write!(f, "done"),
        }
    }
}

impl WarpRow {
    pub fn look(&self, lane: usize) -> Look {
        match self.stands {
            _ if !has_lane(self.present, lane) => Look::Absent,
            _ if !has_lane(self.live, lane) => Look::Exited,
            Stands::NotBegun => Look::Clear,
            _ if !has_lane(self.active, lane) => Look::Idle,
            Stands::Barrier(_) => Look::Waiting,
            _ => Look::Busy,
        }
    }
}

impl BlockView {
    pub fn new(moment: &Moment, is_veiled: bool) -> Self {
        let trace = &moment.trace;
        let job = trace.job();
        let followed = trace.followed;
        let was_stopped = trace.outcome.journal.findings.iter().any(|finding| {
            let WarpId { launch, block, .. } = finding.warp;
            finding.kind.stops_run() && (launch, block) == (followed.launch, followed.block)
        });
        let mut warps = Vec::new();
        for ((index, warp), totals) in (0..).zip(moment.warps()).zip(&trace.by_warp) {
            let id = WarpId {
                warp: index,
                ..followed
            };
            let mut row = row_of(moment, warp, id);
            // The last step shows the run as it ended, as memory does.
            if moment.is_finished() && (id == followed || !was_stopped) {
                row.stands = Stands::Done;
                row.live = 0;
                row.active = 0;
            }
            if !is_veiled && totals.cycles > 0 {
                row.busy_percent = Some(totals.busy_percent(job.warp_size) as u8);
            }
            warps.push(row);
        }
        name_one_barrier(&mut warps);
        let grid = job.launches[followed.launch as usize].grid;
        Self {
            followed,
            title: format!("Block {}", grid.name_of(followed.block)),
            about: format!(
                "{} of {}",
                count(warps.len() as u64, "warp"),
                count(job.warp_size, "lane")
            ),
            warps,
        }
    }

    /// How many warps stand where: "3 at the barrier", "5 running".
    pub fn census(&self) -> Vec<String> {
        let mut counts = [
            (0, "running"),
            (0, "at the barrier"),
            (0, "not begun"),
            (0, "done"),
        ];
        for warp in &self.warps {
            let kind = match warp.stands {
                Stands::Line(_) => 0,
                Stands::Barrier(_) => 1,
                Stands::NotBegun => 2,
                Stands::Done => 3,
            };
            counts[kind].0 += 1;
        }
        let held = counts.into_iter().filter(|(warps, _)| *warps > 0);
        held.map(|(warps, state)| format!("{warps} {state}"))
            .collect()
    }

    /// A few words on one warp, for a tooltip.
    pub fn tip(&self, warp: u32) -> Option<String> {
        let row = self.warps.get(warp as usize)?;
        let mut tip = format!("Warp {warp}: {}", row.stands);
        if matches!(row.stands, Stands::Line(_) | Stands::Barrier(_)) {
            tip += &format!(", with {}", count(row.active.count_ones(), "lane"));
        }
        if let Some(busy) = row.busy_percent {
            tip += &format!("; {busy}% busy in all");
        }
        Some(tip)
    }

    /// In words, for a screen reader.
    pub fn description(&self) -> String {
        format!(
            "{}, {}: {}. {}.",
            self.title,
            self.about,
            words::list(self.census(), "and"),
            self.tip(self.followed.warp).unwrap_or_default()
        )
    }
}

fn row_of(moment: &Moment, warp: &Warp, id: WarpId) -> WarpRow {
    let trace = &moment.trace;
    let line = |pc| trace.job().program.at(pc).line;
    let mut row = WarpRow {
        stands: Stands::Done,
        present: trace.job().present_lanes(id),
        live: warp.live(),
        active: 0,
        letter: None,
        busy_percent: None,
    };
    if !warp.has_begun() {
        row.stands = Stands::NotBegun;
    } else if let Some((pc, lanes)) = warp.waiting_at() {
        row.stands = Stands::Barrier(Some(line(pc)));
        row.active = lanes;
    } else if id == trace.followed {
        // As in the lanes' row: what this step ran, and not what comes next.
        let (lanes, pc) = moment.running();
        row.stands = Stands::Line(line(pc));
        row.live = moment.live();
        row.active = lanes;
        row.letter = moment.letter();
    } else if let Some(entry) = warp.entries().find(|entry| entry.mask != 0) {
        row.stands = Stands::Line(line(entry.pc));
        row.active = entry.mask;
        row.letter = trace.letter(entry.pc, entry.mask, row.live);
    }
    row
}

/// Where all that wait do so at one line, that is just "the barrier".
fn name_one_barrier(warps: &mut [WarpRow]) {
    let is_waiting = |stands: &Stands| matches!(stands, Stands::Barrier(_));
    let mut barriers = warps.iter().map(|warp| warp.stands).filter(is_waiting);
    let first = barriers.next();
    if barriers.all(|other| Some(other) == first) {
        for warp in warps.iter_mut().filter(|warp| is_waiting(&warp.stands)) {
            warp.stands = Stands::Barrier(None);
        }
    }
}
