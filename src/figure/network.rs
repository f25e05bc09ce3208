//! A scan's network or tree, as the run's own writes drew it. Levels run down.

use super::drawing::{Drawing, across};
use super::frame::Form;
use super::palette::Colour;
use super::picture::{Bound, columns};
use super::short_number;
use super::style::Style;
use crate::diagnostic::Result;
use crate::trace::{Moment, Write};
use crate::words::grouped;
use std::collections::BTreeSet;

/// With more levels than this there is no room for values.
const MOST_LABELLED: usize = 13;
/// From so many levels on the picture grows no taller, so its height gives no answer away.
const FULL_HEIGHT: usize = 7;
const MOST_DRAWN: usize = 64;

fn combines(write: &Write) -> bool {
    write.sources[1].is_some()
}

/// The operations that combined two elements, and the levels that they took, before `ticks`.
pub fn work_and_critical_path(moment: &Moment, array: Bound, ticks: u64) -> (u64, u64) {
    let writes = (0..array.length)
        .map_while(|index| moment.trace.history.writes(array.region, index))
        .flatten();
    let levels: Vec<u32> = writes
        .filter(|write| combines(write) && write.tick < ticks)
        .map(|write| write.level)
        .collect();
    (
        levels.len() as u64,
        BTreeSet::from_iter(levels).len() as u64,
    )
}

pub fn draw(moment: &Moment, buffer: &str, hides_future: bool) -> Result<Drawing> {
    let (array, shown, now) = (
        Bound::find(moment, buffer)?,
        columns(moment),
        moment.ticks(),
    );
    let writes_of = |index: u32| {
        moment
            .trace
            .history
            .writes(array.region, index)
            .unwrap_or_default()
    };
    let is_drawn = |write: &&Write| write.tick < now || !hides_future;
    let levels = BTreeSet::from_iter(
        shown
            .clone()
            .flat_map(writes_of)
            .filter(is_drawn)
            .map(|write| write.level),
    );
    let levels: Vec<u32> = levels.into_iter().take(MOST_DRAWN).collect();
    let rows = if hides_future {
        levels.len().max(FULL_HEIGHT)
    } else {
        levels.len().max(1)
    };
    let mut drawing = Drawing::new(buffer, (rows as f64 * 1.7).min(11.5));
    let lanes = moment.trace.job().warp_size;
    let at = |index: u32, row: f64| {
        (
            across(f64::from(index) - f64::from(shown.start), lanes),
            (row + 0.5) * 100.0 / rows as f64,
        )
    };
    for index in shown.clone().filter(|&index| index < array.length) {
        drawing.add(
            Style::Rail,
            Form::Line(at(index, 0.0), at(index, rows as f64 - 0.5)),
        );
    }
    let placed = || {
        let of = move |index: u32| {
            writes_of(index)
                .iter()
                .filter(is_drawn)
                .map(move |write| (index, write))
        };
        shown.clone().flat_map(of).filter_map(|(index, write)| {
            Some((
                index,
                write,
                levels.binary_search(&write.level).ok()? as f64,
            ))
        })
    };
    let fresh = moment.trace.history.phase_after(now);
    for (index, write, row) in placed() {
        let style = match combines(write) {
            _ if write.tick >= now => Style::WireAhead,
            true if write.phase == fresh => Style::FreshWire,
            true => Style::Wire,
            false => Style::CopyWire,
        };
        write.sources.iter().flatten().for_each(|&(source, _)| {
            drawing.add(style, Form::Line(at(source, row - 1.0), at(index, row)))
        });
    }
    for (index, write, row) in placed() {
        if write.tick >= now {
            drawing.add(Style::NodeAhead, Form::Dot(at(index, row)));
        } else if rows > MOST_LABELLED {
            drawing.add(Style::Node, Form::Dot(at(index, row)));
        } else {
            let ((x, y), half) = (
                at(index, row),
                (
                    (46.0 / f64::from(lanes)).min(3.0),
                    (46.0 / rows as f64).min(50.0 / drawing.height * 0.8),
                ),
            );
            let (style, text) = if combines(write) {
                (Style::Busy(Colour::Together), Style::On(Colour::Together))
            } else {
                (Style::Clear, Style::Value)
            };
            drawing.add(
                style,
                Form::Box((x - half.0, y - half.1), (x + half.0, y + half.1)),
            );
            let value = array.ty.number(write.bits);
            let is_extreme = [f64::from(i32::MIN), f64::from(i32::MAX)].contains(&value);
            drawing.add(
                text,
                Form::label(
                    (x, y),
                    if is_extreme {
                        if value < 0.0 { "min" } else { "max" }.into()
                    } else {
                        short_number(value)
                    },
                ),
            );
        }
    }
    let (work, critical_path) = work_and_critical_path(moment, array, now);
    drawing.note(grouped(work), "operations: work");
    drawing.note(
        grouped(critical_path),
        if critical_path == 1 {
            "level: critical path"
        } else {
            "levels: critical path"
        },
    );
    Ok(drawing)
}
