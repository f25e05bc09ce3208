//! A scan's network or tree, as the run's own writes drew it. Levels run down.

use super::drawing::{Drawing, MapTile, across, curve};
use super::frame::Form;
use super::palette::Colour;
use super::picture::{Bound, columns};
use super::rounds::{others, reach};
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

/// An operator's identity would be a long number.
fn text(array: Bound, bits: u64) -> String {
    match array.ty.number(bits) {
        value if value == f64::from(i32::MIN) => "min".into(),
        value if value == f64::from(i32::MAX) => "max".into(),
        _ => array.text(bits),
    }
}

fn add_totals(drawing: &mut Drawing, moment: &Moment) {
    let Some(work) = moment.trace.history.work_after(moment.ticks()) else {
        return;
    };
    drawing.note(grouped(work.operations), "operations: work");
    let levels = match work.critical_path {
        1 => "level: critical path",
        _ => "levels: critical path",
    };
    drawing.note(grouped(work.critical_path), levels);
}

pub fn draw(moment: &Moment, buffer: &str, hides_future: bool) -> Result<Drawing> {
    let array = Bound::find(moment, buffer)?;
    let shown = columns(moment);
    let now = moment.ticks();
    let fresh = moment.trace.history.phase_after(now);
    let mut writes: Vec<(u32, &Write)> = Vec::new();
    for index in shown.clone() {
        let drawn = if hides_future {
            array.writes(index)
        } else {
            array.all_writes(index)
        };
        writes.extend(drawn.iter().map(|write| (index, write)));
    }
    let levels: BTreeSet<u32> = writes.iter().map(|(_, write)| write.level).collect();
    let levels: Vec<u32> = levels.into_iter().take(MOST_DRAWN).collect();
    let rows = levels.len().max(if hides_future { FULL_HEIGHT } else { 1 });

    let mut drawing = Drawing::new(buffer, (rows as f64 * 2.0).min(14.0));
    let lanes = moment.trace.job().warp_size;
    let pitch = 100.0 / rows as f64;
    let has_values = rows <= MOST_LABELLED;
    let filled = if rows > FULL_HEIGHT { 0.6 } else { 0.46 };
    let size = (
        f64::min(88.0 / f64::from(lanes), 8.0),
        if has_values { pitch * filled } else { 0.0 },
    );
    drawing.cell = Some(size);
    let x = |index: u32| across(f64::from(index) - f64::from(shown.start), lanes);
    let y = |row: usize| (row as f64 + 0.5) * pitch;
    for index in shown.start..shown.end.min(array.length) {
        drawing.add(Style::Rail, Form::Line((x(index), 0.0), (x(index), 100.0)));
    }

    // How far down the element stands that a write read.
    let written_at = |write: &Write, source: u32| {
        let read = write
            .sources
            .into_iter()
            .flatten()
            .find(|read| read.0 == source);
        let row = read.and_then(|(_, level)| levels.binary_search(&level).ok());
        match row {
            Some(row) if shown.contains(&source) => y(row),
            _ => y(levels.partition_point(|&level| level < write.level)),
        }
    };
    let mut distances = vec![BTreeSet::new(); levels.len()];
    let mut nodes = Drawing::default();
    for (index, write) in writes {
        let Ok(row) = levels.binary_search(&write.level) else {
            continue;
        };
        let is_ahead = write.tick >= now;
        let is_fresh = !is_ahead && write.phase == fresh;
        let middle = (x(index), y(row));
        let above = (y(row) - pitch).max(0.0);
        let mut from = None;
        for source in others(write, index) {
            let style = match combines(write) {
                _ if is_ahead => Style::WireAhead,
                true if is_fresh => Style::FreshWire,
                true => Style::Wire,
                false => Style::CopyWire,
            };
            let start = (x(source), above + size.1 / 2.0);
            let end = (middle.0, middle.1 - size.1 / 2.0);
            // It comes down the source's rail, and goes back up to the write's other operand.
            let mut wire = vec![(
                x(source).clamp(0.0, 100.0),
                written_at(write, source).min(start.1),
            )];
            wire.extend(if has_values {
                curve(start, end)
            } else {
                vec![(wire[0].0, start.1), end]
            });
            if has_values && combines(write) && others(write, index).count() == 1 {
                wire.push((end.0, written_at(write, index)));
            }
            drawing.add(style, Form::Path(wire));
            if combines(write) {
                distances[row].insert(i64::from(index) - i64::from(source));
            }
            if is_fresh {
                from = Some((x(source).clamp(0.0, 100.0), above));
            }
        }
        if is_ahead {
            nodes.add(Style::NodeAhead, Form::Dot(middle));
        } else if has_values {
            let style = match combines(write) {
                true if is_fresh => Style::Busy(Colour::Accent),
                true => Style::Busy(Colour::Together),
                false => Style::Clear,
            };
            let tile = MapTile {
                middle,
                size,
                style,
            };
            nodes.add_moved(tile.with_value(text(array, write.bits)), from, middle);
        } else {
            nodes.add(Style::Node, Form::Dot(middle));
        }
    }
    drawing.shapes.extend(nodes.shapes);
    drawing.caption(y(0), buffer);
    for (row, distances) in distances.iter().enumerate() {
        if has_values && let Some(name) = reach(distances) {
            drawing.caption(y(row), name);
        }
    }
    add_totals(&mut drawing, moment);
    Ok(drawing)
}
