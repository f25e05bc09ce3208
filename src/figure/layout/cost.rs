//! A launch's estimated time, a bar for each limit, and its occupancy: abreast, or on a narrow
//! stage one under the other.

use crate::figure::cost::{CostRun, CostView};
use crate::figure::frame::Anchor::{End, Start};
use crate::figure::frame::{Form, Frame, fitted, text_width, wrapped};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::words;

/// The most that a compact figure can use.
pub const COMPACT_HEIGHT: f64 = 80.0;
const COMPACT_BAR: f64 = 19.0;
pub const NARROWEST_ABREAST: f64 = 560.0;
const OCCUPANCY_WIDTH: f64 = 120.0;
const READING_WIDTH: f64 = 52.0;
const GAP: f64 = 14.0;
const SLOTS_IN_A_ROW: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// It keeps this height whatever it shows, if it can, so that the stage holds still.
    Compact(f64),
    Large,
}

impl Size {
    fn of<T>(self, compact: T, large: T) -> T {
        match self {
            Self::Compact(_) => compact,
            Self::Large => large,
        }
    }

    fn most_height(self) -> f64 {
        match self {
            Self::Compact(height) => height,
            Self::Large => f64::INFINITY,
        }
    }

    pub fn least_height(self) -> f64 {
        self.most_height().min(COMPACT_HEIGHT)
    }

    fn text(self) -> f64 {
        self.of(11.5, 13.0)
    }

    fn line(self) -> f64 {
        self.of(13.5, 17.5)
    }
}

pub fn cost(view: &CostView, width: f64, size: Size) -> Frame {
    let mut frame = Frame::new(width, 0.0);
    if width < NARROWEST_ABREAST {
        for part in [time, bars, occupancy] {
            frame.append(part(view, width, size));
            frame.height += 6.0;
        }
        return frame;
    }
    let time_width = (width * 0.36).min(340.0);
    let bars_width = width - time_width - OCCUPANCY_WIDTH - 2.0 * GAP;
    let mut left = 0.0;
    for part in [
        time(view, time_width, size),
        bars(view, bars_width, size),
        occupancy(view, OCCUPANCY_WIDTH, size),
    ] {
        frame.height = frame.height.max(part.height);
        let next = left + part.width + GAP;
        frame.place((left, 0.0), part);
        left = next;
    }
    frame.height = frame.height.max(size.least_height());
    frame
}

/// The own run is the first.
fn colour_of(run: usize) -> Colour {
    match run {
        0 => Colour::Accent,
        _ => [Colour::Hatch, Colour::Pink, Colour::Green, Colour::Sky][(run - 1) % 4],
    }
}

/// Adds lines up to a height of `most`, and ends the last with an ellipsis if that is too few.
fn add_paragraph(frame: &mut Frame, style: Style, size: Size, text: &str, most: f64) {
    let lines = wrapped(&text.replace('`', ""), style, size.text(), frame.width);
    let fitting = ((most - frame.height) / size.line()) as usize;
    for index in 0..lines.len().min(fitting) {
        let end = if index + 1 == fitting {
            lines.len()
        } else {
            index + 1
        };
        let line = fitted(
            &lines[index..end].join(" "),
            style,
            size.text(),
            frame.width,
        );
        let at = (0.0, frame.height + size.line() / 2.0);
        frame.add_text(style, at, Start, size.text(), &line);
        frame.height += size.line();
    }
}

/// A run's key, and some words after it.
fn add_key(frame: &mut Frame, run: usize, at: (f64, f64), size: Size, text: &str) {
    let swatch = Form::sized_box((at.0, at.1 - 4.5), 9.0, 9.0);
    frame.add(Style::Bar(colour_of(run)), swatch);
    let left = at.0 + 14.0;
    let text = fitted(text, Style::Remark, size.text(), frame.width - left);
    frame.add_text(Style::Remark, (left, at.1), Start, size.text(), &text);
}

fn time(view: &CostView, width: f64, size: Size) -> Frame {
    let tall = size.of(22.0, 32.0);
    let mut frame = Frame::new(width, tall + 4.0);
    let Some((own, rivals)) = view.runs.split_first() else {
        return frame;
    };
    let reading = words::time(own.nanoseconds);
    let middle = tall / 2.0 + 2.0;
    frame.add_text(Style::Title, (0.0, middle), Start, tall, &reading);
    let beside = (
        text_width(&reading, Style::Title, tall) + 10.0,
        middle + 0.36 * (tall - size.text()),
    );
    if !rivals.is_empty() {
        add_key(&mut frame, 0, beside, size, &own.label);
    }
    for (index, rival) in rivals.iter().enumerate() {
        let at = (0.0, frame.height + size.line() / 2.0);
        add_key(&mut frame, index + 1, at, size, &rival_words(rival));
        frame.height += size.line();
    }
    frame.height += size.of(0.0, 4.0);
    let most = size.most_height();
    let (headline, detail, warns) = view.gist(size != Size::Large);
    let style = match warns {
        true => Style::Callout(Colour::Warning),
        false => Style::Title,
    };
    add_paragraph(&mut frame, style, size, headline, most);
    add_paragraph(&mut frame, Style::Remark, size, detail, most);
    frame
}

fn rival_words(rival: &CostRun) -> String {
    let time = words::time(rival.nanoseconds);
    match &rival.comparison {
        Some(comparison) => format!("{time}: {}, {}", rival.label, comparison.likeness),
        None => format!("{time}: {}", rival.label),
    }
}

/// The longest of those that take any time, in their own order.
fn shown_limits(view: &CostView, most: usize) -> Vec<usize> {
    let mut shown: Vec<usize> = (0..view.limits.len()).collect();
    shown.sort_by(|&one, &other| view.longest(other).total_cmp(&view.longest(one)));
    shown.retain(|&limit| view.longest(limit) > 0.0);
    shown.truncate(most);
    shown.sort_unstable();
    shown
}

fn bars(view: &CostView, width: f64, size: Size) -> Frame {
    let mut frame = Frame::new(width, 2.0);
    let fitting = (size.most_height() - frame.height) / COMPACT_BAR;
    let shown = shown_limits(view, fitting as usize);
    let longest = shown.iter().map(|&limit| view.longest(limit));
    let width_of = |name: &String| text_width(name, Style::Title, size.text());
    let left = view.limits.iter().map(width_of).fold(0.0, f64::max) + 8.0;
    let room = (width - left - READING_WIDTH).max(1.0);
    let scale = room / longest.fold(f64::MIN_POSITIVE, f64::max);
    let runs = view.runs.len() as f64;
    let row = size.of(COMPACT_BAR, f64::max(20.0, 6.0 * runs + 6.0));
    let thickness = f64::min(size.of(11.0, 13.0), (row - 4.0) / runs);
    for limit in shown {
        let middle = frame.height + row / 2.0;
        let is_binding = view.binds(limit);
        let style = if is_binding {
            Style::Title
        } else {
            Style::Remark
        };
        let name = &view.limits[limit];
        frame.add_text(style, (left - 8.0, middle), End, size.text(), name);
        for (index, run) in view.runs.iter().enumerate() {
            let top = middle + (index as f64 - runs / 2.0) * thickness;
            let length = (run.limits[limit] * scale).clamp(1.0, room);
            let colour = match is_binding || runs > 1.0 {
                true => colour_of(index),
                false => Colour::Hatch,
            };
            let bar = Form::sized_box((left, top), length, thickness - 1.0);
            if run.limits[limit] > 0.0 {
                frame.add(Style::Bar(colour), bar);
            }
        }
        let reading = match view.runs.first() {
            Some(own) if own.limits[limit] > 0.0 => words::time(own.limits[limit]),
            _ => "none".into(),
        };
        frame.add_text(style, (width, middle), End, size.text() - 1.0, &reading);
        frame.height += row;
    }
    if size == Size::Large {
        let note = format!("and {} for any launch", words::time(view.overhead));
        let at = (left, frame.height + size.line() / 2.0);
        frame.add_text(Style::Remark, at, Start, size.text() - 1.5, &note);
        frame.height += size.line();
    }
    frame
}

/// A cell for each warp that a multiprocessor has room for.
fn occupancy(view: &CostView, width: f64, size: Size) -> Frame {
    let occupancy = &view.occupancy;
    let is_wide = width > OCCUPANCY_WIDTH;
    let mut frame = Frame::new(width, 3.0);
    let most = size.most_height();
    add_paragraph(&mut frame, Style::Title, size, &occupancy.headline(), most);
    let columns = SLOTS_IN_A_ROW * if is_wide { 2 } else { 1 };
    let pitch = width / f64::from(columns);
    let row = size.of(7.0, 10.0);
    for slot in 0..occupancy.most_warps {
        let style = match slot {
            _ if slot < occupancy.reached => Style::Bar(Colour::Together),
            _ if slot < occupancy.warps => Style::Bar(Colour::Edge),
            _ => Style::Bar(Colour::Wash),
        };
        let left = f64::from(slot % columns) * pitch;
        let top = frame.height + 3.0 + f64::from(slot / columns) * row;
        let cell = Form::sized_box((left, top), pitch - 1.5, row - 1.5);
        frame.add(style, cell);
    }
    frame.height += 5.0 + f64::from(occupancy.most_warps.div_ceil(columns)) * row;
    add_paragraph(&mut frame, Style::Remark, size, &occupancy.limiter, most);
    frame
}
