//! What stands in the stack's place when lanes are scheduled apart: a row for each group.

use super::{Cell, Look, Row, Stress, cells};
use crate::ir::has_lane;
use crate::machine::{Standing, Wait};
use crate::trace::Moment;
use crate::words::count;

pub const TITLE: &str = "Groups of lanes";

/// The group that runs is first.
pub fn rows(moment: &Moment) -> Vec<Row> {
    let standings = moment.warp().standings();
    if standings.is_empty() {
        return vec![Row {
            label: "no group".into(),
            cells: cells(&moment.trace, |_| Cell::new(Look::Clear, None, "0")),
            note: "all lanes have left".into(),
            ..Row::default()
        }];
    }
    standings.iter().map(|group| row(moment, group)).collect()
}

fn row(moment: &Moment, group: &Standing) -> Row {
    let trace = &moment.trace;
    let program = &trace.job().program;
    let (running, pc) = moment.running();
    // As in the lanes' row: what this step ran, and not what comes next.
    let place = match group.wait {
        None if group.lanes & running != 0 => pc,
        _ => group.place,
    };
    let letter = match group.wait {
        Some(Wait::Join) => None,
        _ => trace.letter(place, group.lanes, moment.live()),
    };
    let look = group.wait.map_or(Look::Busy, |_| Look::Waiting);
    let cell = |lane: usize| {
        if has_lane(group.lanes, lane) {
            Cell::new(look, letter, "1")
        } else if has_lane(group.awaited, lane) {
            Cell::new(Look::Clear, None, "?")
        } else {
            Cell::new(Look::Clear, None, "0")
        }
    };
    let label = match group.wait {
        None => "runs",
        Some(Wait::Turn) => "ready",
        Some(Wait::Spin) => "spins",
        Some(Wait::Join) => "at join",
        Some(Wait::Call { .. }) => "at sync",
        Some(Wait::Barrier) => "at barrier",
    };
    let note = match group.wait {
        None => String::new(),
        Some(Wait::Spin) => "gave way".into(),
        Some(Wait::Turn) => "waits its turn".into(),
        _ if group.awaited != 0 => {
            format!("waits for {}", count(group.awaited.count_ones(), "lane"))
        }
        Some(Wait::Barrier) => "waits for the block".into(),
        _ => "goes on next".into(),
    };
    Row {
        label: label.into(),
        cells: cells(trace, cell),
        figure: group.wait.map_or("running", |_| "").into(),
        note,
        line: Some(program.at(place).line),
        stress: group.wait.map_or(Stress::Current, |_| Stress::Plain),
        ..Row::default()
    }
}
