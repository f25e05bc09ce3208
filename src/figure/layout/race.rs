//! The runs of a race, side by side.

use super::Columns;
use super::row::{RowKind, add_cells, add_values};
use crate::figure::frame::{Anchor, Form, Frame, Point, SMALL, Shape, text_width};
use crate::figure::palette::Colour;
use crate::figure::stage::{RaceViews, RunViews};
use crate::figure::style::Style;
use crate::figure::{Cell, Look};
use crate::words::grouped;

/// Thin enough that a lesson's race has a row for each cycle on a small screen.
pub const LOWEST_ROW: f64 = 2.0;
const LOWEST_RULED_ROW: f64 = 4.0;
const QUEUE_ROW: f64 = 18.0;

/// A column for the labels, and one for each run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracks {
    pub width: f64,
    pub label: f64,
    pub between: f64,
    pub runs: usize,
}

impl Tracks {
    pub fn new(width: f64, runs: usize) -> Self {
        let (label, between) = if width < super::NARROW {
            (0.0, 6.0)
        } else {
            (115.0, 14.0)
        };
        Self {
            width,
            label,
            between,
            runs: runs.max(1),
        }
    }

    pub fn columns(&self, run: usize, lanes: u32) -> Columns {
        let pitch = (self.width - self.label) / self.runs as f64;
        let left = self.label + pitch * run as f64 + self.between;
        Columns {
            width: self.width,
            lanes,
            indent: 0.0,
            left,
            right: left + pitch - self.between,
            gap: if lanes <= 8 {
                3.0
            } else if pitch > 120.0 {
                1.0
            } else {
                0.0
            },
            text_size: SMALL,
            is_narrow: false,
            is_wide: false,
        }
    }

    pub fn middle_of(&self, run: usize) -> f64 {
        self.columns(run, 1).middle_of(0)
    }
}

pub fn queues(race: &RaceViews, tracks: &Tracks) -> Frame {
    let rows = race
        .runs
        .iter()
        .filter_map(|run| Some(run.queues.as_ref()?.rows.len()))
        .max()
        .unwrap_or(0);
    let mut frame = Frame::new(tracks.width, QUEUE_ROW * rows as f64);
    for (index, run) in race.runs.iter().enumerate() {
        let Some((left, records)) = run
            .queues
            .as_ref()
            .and_then(|queues| queues.rows.split_last())
        else {
            continue;
        };
        let columns = tracks.columns(index, run.lanes);
        for (place, row) in records.iter().enumerate() {
            let top = QUEUE_ROW * place as f64;
            add_cells(&mut frame, &row.cells, &columns, top, QUEUE_ROW - 2.0);
            // In narrow columns, only the next records have room for their letters.
            if columns.pitch() > if place == 0 { 5.0 } else { 9.0 } {
                add_values(
                    &mut frame,
                    &row.cells,
                    RowKind::Queue,
                    &columns,
                    top,
                    QUEUE_ROW - 2.0,
                );
            }
        }
        let at = (
            tracks.middle_of(index),
            QUEUE_ROW * (records.len() as f64 + 0.5),
        );
        frame.add_text(
            Style::Remark,
            at,
            Anchor::Middle,
            SMALL,
            &format!("{} left", left.figure),
        );
    }
    frame
}

/// The index of the record at a point of [`queues`].
pub fn record_at(race: &RaceViews, tracks: &Tracks, (x, y): Point) -> Option<u32> {
    race.runs.iter().enumerate().find_map(|(index, run)| {
        let lane = tracks.columns(index, run.lanes).lane_at(x)?;
        run.queues
            .as_ref()?
            .rows
            .get((y / QUEUE_ROW) as usize)?
            .cells
            .get(lane)?
            .item
    })
}

pub fn row_height(race: &RaceViews, room: f64) -> f64 {
    f64::min(room / race.rows_in_view.max(1) as f64, 32.0)
}

/// Each run's slots, beside the axis. They do not change from one cycle to the next.
pub fn slots(race: &RaceViews, tracks: &Tracks, row_height: f64) -> Frame {
    let mut frame = Frame::new(tracks.width, row_height * race.rows_in_view as f64);
    for (index, run) in race.runs.iter().enumerate() {
        add_slots(
            &mut frame,
            run,
            &tracks.columns(index, run.lanes),
            row_height,
        );
    }
    let window = race.extent.window;
    let every = (16.0 / row_height)
        .ceil()
        .max(race.rows_in_view as f64 / 12.0)
        .ceil() as u64;
    for place in 0..race.rows_in_view {
        let row = window.first_row + place + 1;
        let cycle = row * window.cycles_per_row;
        if tracks.label > 0.0 && row.is_multiple_of(every) && cycle <= race.extent.until {
            let at = (0.0, row_height * (place as f64 + 0.5));
            frame.add_text(
                Style::Remark,
                at,
                Anchor::Start,
                SMALL,
                &format!("cycle {}", grouped(cycle)),
            );
        }
    }
    frame
}

/// Idle slots are where the hatching shows through. Neighbours that look alike are one box.
fn add_slots(frame: &mut Frame, run: &RunViews, columns: &Columns, row_height: f64) {
    let width = columns.right - columns.left;
    let height = row_height * run.slots.len() as f64;
    if run.slots.is_empty() {
        return;
    }
    frame.add(
        Style::Idle,
        Form::sized_box((columns.left, 0.0), width, height),
    );
    for (place, row) in run.slots.iter().enumerate() {
        let mut left = columns.left;
        for alike in row
            .cells
            .chunk_by(|one, next| slot_paint(one) == slot_paint(next))
        {
            let width = columns.pitch() * alike.len() as f64;
            if let Some((colour, opacity)) = slot_paint(&alike[0]) {
                let form = Form::sized_box((left, row_height * place as f64), width, row_height);
                frame.shapes.push(Shape {
                    style: Style::Flat(colour),
                    form,
                    opacity,
                });
            }
            left += width;
        }
    }
    for lane in 1..columns.lanes {
        let x = columns.left + columns.pitch() * f64::from(lane);
        frame.add(Style::Gap, Form::Line((x, 0.0), (x, height)));
    }
    if row_height < LOWEST_RULED_ROW {
        return;
    }
    for place in 1..run.slots.len() {
        let y = row_height * place as f64;
        frame.add(
            Style::Gap,
            Form::Line((columns.left, y), (columns.right, y)),
        );
    }
}

fn slot_paint(cell: &Cell) -> Option<(Colour, f64)> {
    match cell.look {
        Look::Idle | Look::Share(0) => None,
        Look::Share(busy) => Some((
            Colour::of_path(cell.letter),
            f64::from(busy.div_ceil(5)) / 20.0,
        )),
        Look::Exited => Some((Colour::Rule, 1.0)),
        Look::Absent => Some((Colour::Card, 1.0)),
        _ => Some((Colour::of_path(cell.letter), 1.0)),
    }
}

/// What lies over [`slots`]: a veil on what is ahead, the current row, and who has finished.
pub fn cursor(race: &RaceViews, tracks: &Tracks, row_height: f64) -> Frame {
    let mut frame = Frame::new(tracks.width, row_height * race.rows_in_view as f64);
    let window = race.extent.window;
    let begun = race
        .now
        .div_ceil(window.cycles_per_row)
        .saturating_sub(window.first_row) as usize;
    for (index, run) in race.runs.iter().enumerate() {
        let Columns { left, right, .. } = tracks.columns(index, run.lanes);
        let bottom = row_height * run.slots.len() as f64;
        let passed = f64::min(row_height * begun as f64, bottom);
        let ahead = Shape::new(
            Style::Flat(Colour::Card),
            Form::Box((left, passed), (right, bottom)),
        );
        frame.shapes.push(Shape {
            opacity: 0.78,
            ..ahead
        });
        if run.finished_at.is_none_or(|end| end == race.now)
            && (1..=run.slots.len()).contains(&begun)
        {
            frame.add(
                Style::Current,
                Form::Box((left - 1.0, passed - row_height), (right + 1.0, passed)),
            );
        }
        if let Some(end) = run.finished_at {
            let how = if run.was_stopped { "stopped" } else { "done" };
            let text = format!("{how} at {}", grouped(end));
            let half = text_width(&text, Style::Value, 10.0) / 2.0 + 5.0;
            let x = tracks.middle_of(index);
            let y = f64::min(bottom + 11.0, frame.height - 8.0);
            frame.add(
                Style::Busy(Colour::Ink),
                Form::Box((x - half, y - 8.0), (x + half, y + 8.0)),
            );
            frame.add_text(Style::On(Colour::Ink), (x, y), Anchor::Middle, 10.0, &text);
        }
    }
    frame
}
