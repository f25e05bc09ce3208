//! Idle slots: time runs down, and each lane has its column. Only the rows in view are built.

use super::{Cell, Look, Row, Stress, cells, short_number};
use crate::ir::{LANES, has_lane, lanes_of};
use crate::trace::{Clock, Event, Letter, Reader, Tally, Trace};
use crate::words::{grouped, percent};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A row of more cycles than this mixes too many paths for any one colour.
const MOST_COLOURED: u64 = 32;

/// Which part of the run is in view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub first_row: u64,
    pub rows: u64,
    pub cycles_per_row: u64,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            first_row: 0,
            rows: 16,
            cycles_per_row: 1,
        }
    }
}

/// A window, and what it can be moved over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    pub window: Window,
    /// The last cycle that may be shown.
    pub until: u64,
}

impl Extent {
    /// With at most `zoom` cycles in a row, and from the start.
    pub fn new(rows: u64, zoom: u64, until: u64) -> Self {
        let mut extent = Self {
            window: Window {
                rows: rows.max(1),
                ..Window::default()
            },
            until,
        };
        extent.window.cycles_per_row = zoom.clamp(1, extent.widest());
        extent
    }

    /// The cycles in a row when all of the run is in view.
    pub fn widest(&self) -> u64 {
        self.until.div_ceil(self.window.rows).max(1)
    }
}

impl Window {
    /// Moved as little as it takes to hold `cycle`, with a few rows around it, and to stay in the run.
    pub fn showing(self, cycle: u64, cycles: u64) -> Self {
        let (row, margin) = (cycle.saturating_sub(1) / self.cycles_per_row, self.rows / 4);
        let first_row = self
            .first_row
            .min(row.saturating_sub(margin))
            .max((row + margin + 1).saturating_sub(self.rows));
        Self { first_row, ..self }.within(cycles)
    }

    pub fn moved(self, rows: i64, cycles: u64) -> Self {
        Self {
            first_row: self.first_row.saturating_add_signed(rows),
            ..self
        }
        .within(cycles)
    }

    fn within(self, cycles: u64) -> Self {
        Self {
            first_row: self.first_row.min(
                cycles
                    .div_ceil(self.cycles_per_row)
                    .saturating_sub(self.rows),
            ),
            ..self
        }
    }
}

/// The rows of a window, up to cycle `until`. Those after cycle `now` are faint.
pub fn rows(trace: &Trace, window: Window, now: u64, until: u64) -> Vec<Row> {
    let (per_row, until) = (window.cycles_per_row, until.min(trace.end.cycles));
    let (mut reader, slack) = (trace.reader(), per_row / 2);
    let mut before = reader
        .near(
            Clock::Cycles,
            (window.first_row * per_row).min(until),
            slack,
        )
        .0;
    let mut rows = Vec::new();
    for row in (window.first_row..)
        .take(window.rows as usize)
        .take_while(|row| row * per_row < until)
    {
        let end = ((row + 1) * per_row).min(until);
        let letters = if (2..=MOST_COLOURED).contains(&per_row) {
            main_paths(trace, &mut reader, &before, end)
        } else {
            [None; LANES]
        };
        let (after, event) = reader.near(Clock::Cycles, end, slack.min((end - before.cycles) / 2));
        let stress = match now {
            _ if now <= before.cycles => Stress::Faint,
            _ if now <= after.cycles => Stress::Current,
            _ => Stress::Plain,
        };
        let drawn = match event.filter(|_| per_row == 1) {
            Some(event) => one_cycle(trace, &before, &after, event),
            None => many_cycles(trace, &before, &after, &letters),
        };
        rows.push(Row {
            stress,
            step: Some(after.steps),
            ..drawn
        });
        before = after;
    }
    rows
}

fn one_cycle(trace: &Trace, before: &Tally, after: &Tally, event: Event) -> Row {
    let live = after.live | event.mask;
    let letter = trace.letter(event.pc, event.mask, live);
    let cell = |lane: usize| match after.busy[lane] - before.busy[lane] {
        0 if has_lane(live, lane) => Cell::new(Look::Idle, None, ""),
        0 => Cell::new(Look::Exited, None, ""),
        _ => Cell::new(Look::Busy, letter, ""),
    };
    let idle = u64::from(live.count_ones()) - (after.busy_slots() - before.busy_slots());
    let path = letter.map_or(String::new(), |letter| format!("{letter} · "));
    let mut note = format!("{path}{idle} idle");
    let finished = trace.job().present_lanes(trace.followed) & !live;
    if finished != 0 {
        note += &format!(", {} done", finished.count_ones());
    }
    Row {
        label: format!("cycle {}", grouped(after.cycles)),
        cells: cells(trace, cell),
        note,
        line: Some(trace.job().program.at(event.pc).line),
        ..Row::default()
    }
}

/// For each lane, the path that it was busy on for most of the cycles up to `end`.
fn main_paths(
    trace: &Trace,
    reader: &mut Reader,
    before: &Tally,
    end: u64,
) -> [Option<Letter>; LANES] {
    let mut counts = BTreeMap::<Option<Letter>, [u8; LANES]>::new();
    for (tally, event) in (before.cycles + 1..=end).map(|cycle| reader.after(Clock::Cycles, cycle))
    {
        let Some(event) = event else { break };
        let letter = trace.letter(event.pc, event.mask, tally.live | event.mask);
        let lanes = counts.entry(letter).or_insert([0; LANES]);
        for lane in lanes_of(event.mask) {
            lanes[lane] = lanes[lane].saturating_add(1);
        }
    }
    std::array::from_fn(|lane| *counts.iter().max_by_key(|(_, lanes)| lanes[lane])?.0)
}

fn many_cycles(
    trace: &Trace,
    before: &Tally,
    after: &Tally,
    letters: &[Option<Letter>; LANES],
) -> Row {
    let cycles = after.cycles - before.cycles;
    let cell = |lane: usize| match has_lane(before.live, lane) {
        true => Cell::new(
            Look::Share(percent(after.busy[lane] - before.busy[lane], cycles) as u8),
            letters[lane],
            "",
        ),
        false => Cell::new(Look::Exited, None, ""),
    };
    let slots = cycles * u64::from(trace.job().warp_size);
    let earlier = trace.idle(before);
    let idle = trace.idle(after);
    let mut note = format!(
        "{}% idle",
        percent(idle.by_branch - earlier.by_branch, slots)
    );
    if idle.finished > earlier.finished {
        note += &format!(
            ", {}% done",
            percent(idle.finished - earlier.finished, slots)
        );
    }
    Row {
        label: format!("to {}", grouped(after.cycles)),
        cells: cells(trace, cell),
        note,
        ..Row::default()
    }
}

/// The slots in which branches have idled each lane so far. The note has the other idle slots.
pub fn totals(trace: &Trace, tally: &Tally) -> Row {
    let cell = |lane: usize| {
        let idle = tally.stayed(lane) - tally.busy[lane];
        Cell::new(
            Look::Heat(percent(idle, tally.cycles) as u8),
            None,
            short_number(idle as f64),
        )
    };
    let idle = trace.idle(tally);
    let others = short_number(idle.unused() as f64);
    Row {
        label: "idle so far".into(),
        cells: cells(trace, cell),
        figure: grouped(idle.by_branch),
        note: match (idle.finished, idle.absent) {
            (0, 0) => "in all".into(),
            (_, 0) => format!("+ {others} done"),
            (0, _) => format!("+ {others} absent"),
            _ => format!("+ {others} unused"),
        },
        ..Row::default()
    }
}

/// A stretch of steps on the scrubber.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub last_step: u64,
    /// Nothing where no cycle passes.
    pub busy_percent: Option<u64>,
    pub letter: Option<Letter>,
}

/// The whole run in at most `most` bars.
pub fn overview(trace: &Trace, most: u64) -> Vec<Bar> {
    const SHORT_RUN: u64 = 24;
    let (steps, mut reader) = (trace.end.steps, trace.reader());
    let count = most.min(steps);
    let mut before = reader.after(Clock::Steps, 0).0;
    let bar = |index: u64| {
        let last_step = (u128::from(steps) * u128::from(index) / u128::from(count)) as u64;
        let (after, _) = reader.near(Clock::Steps, last_step, steps / count / 2);
        let slots = (after.cycles - before.cycles) * u64::from(trace.job().warp_size);
        let busy_percent =
            (slots > 0).then(|| percent(after.busy_slots() - before.busy_slots(), slots));
        // One cycle's path would stand for too many others in a long bar.
        let last_cycle = (steps <= 4 * most)
            .then(|| trace.reader().after(Clock::Cycles, after.cycles).1)
            .flatten();
        let letter = last_cycle
            .and_then(|event| trace.letter(event.pc, event.mask, after.live | event.mask));
        before = after;
        Bar {
            last_step,
            busy_percent,
            letter,
        }
    };
    let mut bars: Vec<Bar> = (1..=count).map(bar).collect();
    // In all but a short run, free steps count with the cycle that they lead up to.
    for index in (1..bars.len()).rev().filter(|_| steps > SHORT_RUN) {
        if bars[index - 1].busy_percent.is_none() {
            bars[index - 1] = Bar {
                last_step: bars[index - 1].last_step,
                ..bars[index]
            };
        }
    }
    bars
}
