//! One kernel of a contest: its picture and, beside that or above it, its times.

use super::{Columns, picture};
use crate::figure::drawing::Drawing;
use crate::figure::frame::{Anchor, Form, Frame, fitted, wrapped};
use crate::figure::palette::Colour;
use crate::figure::speed::contest::{Contest, Contestant, microseconds};
use crate::figure::style::Style;

/// The least height of a row, and the most that it can use.
const HEIGHTS: (f64, f64) = (120.0, 300.0);
/// Below this width, the picture stands under the times.
const NARROW: f64 = 560.0;
const STACKED_PICTURE: f64 = 170.0;
const GAP: f64 = 24.0;
const CAPTIONS: f64 = 104.0;
const TEXT: f64 = 12.0;
const LINE: f64 = 16.5;
const BAR_LINE: f64 = 19.0;
/// Where a time ends, and where its bar starts.
const TIME_RIGHT: f64 = 124.0;
const BAR_LEFT: f64 = 132.0;

/// That of the row that needs the most.
pub fn least_height(contest: &Contest, width: f64) -> f64 {
    let height = |contestant| match width {
        ..NARROW => times(contest, contestant, width).height + STACKED_PICTURE,
        _ => times(contest, contestant, side_of(width)).height,
    };
    contest
        .contestants
        .iter()
        .map(height)
        .fold(HEIGHTS.0, f64::max)
}

/// What the times take of a row's width.
fn side_of(width: f64) -> f64 {
    (0.34 * width).clamp(230.0, 330.0)
}

/// A narrow one takes the height that it needs.
pub fn row(contest: &Contest, contestant: &Contestant, width: f64, height: f64) -> Frame {
    if width < NARROW {
        let mut frame = times(contest, contestant, width);
        if let Some(drawing) = &contestant.drawing {
            frame.append(bare(drawing, width, STACKED_PICTURE));
        }
        return frame;
    }
    let side = side_of(width);
    let times = times(contest, contestant, side);
    let mut frame = Frame::new(width, height.clamp(HEIGHTS.0, HEIGHTS.1).max(times.height));
    if let Some(drawing) = &contestant.drawing {
        frame.place(
            (side + GAP, 0.0),
            bare(drawing, width - side - GAP, frame.height),
        );
    }
    frame.place((0.0, (frame.height - times.height) / 2.0), times);
    frame
}

/// Without its notes, whose figures stand with the times.
fn bare(drawing: &Drawing, width: f64, height: f64) -> Frame {
    let has_captions = !drawing.captions.is_empty() && width > 3.8 * CAPTIONS;
    let columns = Columns {
        left: if has_captions { CAPTIONS } else { 0.0 },
        right: width,
        text_size: TEXT - 1.0,
        is_narrow: !has_captions,
        ..Columns::new(width, 32, false)
    };
    let drawing = Drawing {
        notes: Vec::new(),
        ..drawing.clone()
    };
    picture::in_columns(&drawing, &columns, height)
}

fn times(contest: &Contest, contestant: &Contestant, width: f64) -> Frame {
    let mut frame = Frame::new(width, 23.0);
    let label = fitted(&contestant.label, Style::Title, 15.0, width - 80.0);
    frame.add_text(Style::Title, (0.0, 10.0), Anchor::Start, 15.0, &label);
    if contestant.is_own {
        let style = Style::Callout(Colour::Accent);
        frame.add_text(
            style,
            (width, 10.5),
            Anchor::End,
            TEXT - 1.0,
            "in the editor",
        );
    }
    let full = contest.full_scale();
    let estimate = contestant.estimate.as_ref();
    let estimated = estimate.map(|pace| pace.nanoseconds);
    add_bar(
        &mut frame,
        "estimate",
        estimated,
        full,
        Style::Bar(Colour::Blue),
    );
    if contestant.measured.is_some() {
        add_bar(
            &mut frame,
            "measured",
            contestant.measured,
            full,
            Style::Tag(Colour::Together),
        );
    }
    frame.height += 3.0;
    let cause = estimate.map(|pace| format!("Set by {}", pace.cause));
    match &contestant.problem {
        Some(problem) => add_lines(&mut frame, Style::Callout(Colour::Warning), problem),
        // An empty line keeps the room, so that nothing moves when the time comes in.
        None => add_lines(&mut frame, Style::Title, cause.as_deref().unwrap_or("…")),
    }
    add_lines(&mut frame, Style::Remark, &contestant.figures().join("; "));
    let style = if contestant.is_alike {
        Style::Callout(Colour::Right)
    } else {
        Style::Remark
    };
    add_lines(&mut frame, style, &contestant.result);
    frame
}

fn add_bar(frame: &mut Frame, name: &str, nanoseconds: Option<f64>, full: f64, style: Style) {
    let middle = frame.height + BAR_LINE / 2.0;
    frame.height += BAR_LINE;
    frame.add_text(Style::Remark, (0.0, middle), Anchor::Start, TEXT, name);
    let time = nanoseconds.map_or("…".into(), microseconds);
    frame.add_text(
        Style::Title,
        (TIME_RIGHT, middle),
        Anchor::End,
        TEXT + 1.5,
        &time,
    );
    let Some(nanoseconds) = nanoseconds else {
        return;
    };
    let room = frame.width - BAR_LEFT;
    let mut add_piece = |from: f64, length: f64| {
        let corner = (BAR_LEFT + from, middle - 6.0);
        frame.add(style, Form::sized_box(corner, length.max(1.5), 12.0));
    };
    if nanoseconds <= full {
        return add_piece(0.0, room * nanoseconds / full);
    }
    add_piece(0.0, room - 30.0);
    for (before_end, length) in [(25.0, 7.0), (13.0, 4.0), (4.0, 1.5)] {
        add_piece(room - before_end, length);
    }
}

fn add_lines(frame: &mut Frame, style: Style, text: &str) {
    const MOST_LINES: usize = 3;
    for line in wrapped(text, style, TEXT, frame.width)
        .iter()
        .take(MOST_LINES)
    {
        frame.add_text(
            style,
            (0.0, frame.height + LINE / 2.0),
            Anchor::Start,
            TEXT,
            line,
        );
        frame.height += LINE;
    }
}
