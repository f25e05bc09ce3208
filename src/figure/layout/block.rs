//! The followed block: a row for each warp, in the lanes' columns.

use super::Columns;
use crate::figure::Look;
use crate::figure::block::{BlockView, WarpRow};
use crate::figure::frame::{Anchor, Form, Frame, Point, fitted};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::machine::WarpId;

/// More warps than this stand in several banks, side by side. They then have few lanes.
const MOST_ROWS: usize = 32;
const BANK_GAP: f64 = 8.0;
/// Of the line of words above a narrow block.
const WORDS_HEIGHT: f64 = 18.0;
/// A row any lower has no room for words of its own.
const WORDED_ROW: f64 = 12.0;
/// A row any lower has no room for outlines or round corners.
const THIN_ROW: f64 = 8.0;
const OTHERS_OPACITY: f64 = 0.45;

struct WarpPlan {
    rows: usize,
    banks: usize,
    top: f64,
    row_height: f64,
    bank_width: f64,
}

fn rows_and_top(view: &BlockView, columns: &Columns) -> (usize, f64) {
    let top = if columns.is_narrow { WORDS_HEIGHT } else { 0.0 };
    (view.warps.len().clamp(1, MOST_ROWS), top)
}

/// The least height that it needs, and the most that it can use.
pub fn extent(view: &BlockView, columns: &Columns) -> (f64, f64) {
    let (rows, top) = rows_and_top(view, columns);
    let rows = rows as f64;
    let least = (rows * 14.0).min(8.0 * WORDED_ROW).max(rows * 4.0);
    (top + least, top + (rows * 96.0).min(576.0))
}

impl WarpPlan {
    fn new(view: &BlockView, columns: &Columns, height: f64) -> Self {
        let (least, most) = extent(view, columns);
        let (rows, top) = rows_and_top(view, columns);
        let banks = view.warps.len().div_ceil(rows).max(1);
        let gaps = BANK_GAP * (banks - 1) as f64;
        Self {
            rows,
            banks,
            top,
            row_height: ((height.clamp(least, most) - top) / rows as f64).floor(),
            bank_width: (columns.right - columns.left - gaps) / banks as f64,
        }
    }

    fn corner(&self, columns: &Columns, warp: usize) -> Point {
        (
            columns.left + (warp / self.rows) as f64 * (self.bank_width + BANK_GAP),
            self.top + (warp % self.rows) as f64 * self.row_height,
        )
    }

    fn middle(&self, warp: usize) -> f64 {
        self.top + ((warp % self.rows) as f64 + 0.5) * self.row_height
    }
}

/// `height` is cut to its [`extent`].
pub fn block(view: &BlockView, columns: &Columns, height: f64) -> Frame {
    let plan = WarpPlan::new(view, columns, height);
    let mut frame = Frame::new(columns.width, plan.top + plan.rows as f64 * plan.row_height);
    let followed = view.followed.warp as usize;
    for (index, warp) in view.warps.iter().enumerate() {
        add_lanes(
            &mut frame,
            warp,
            plan.corner(columns, index),
            &plan,
            columns,
            index == followed,
        );
    }
    if view.warps.len() > 1 {
        let (left, top) = plan.corner(columns, followed);
        // Around a thin row it keeps its distance, or it would hide the lanes.
        let out = if plan.row_height < THIN_ROW { 1.5 } else { 0.0 };
        let height = plan.row_height + 2.0 * out;
        let style = if out > 0.0 {
            Style::Zero
        } else {
            Style::Current
        };
        frame.add(
            style,
            Form::sized_box((left - 1.0, top - out), plan.bank_width + 2.0, height),
        );
    }
    if columns.is_narrow {
        add_words_above(&mut frame, view, columns);
    } else if plan.banks > 1 {
        add_census(&mut frame, view, columns);
    } else {
        add_words_beside(&mut frame, view, &plan, columns);
    }
    frame
}

/// The warp to follow, at a point of the frame that was laid out with the same arguments.
pub fn warp_at(view: &BlockView, columns: &Columns, height: f64, (x, y): Point) -> Option<WarpId> {
    let plan = WarpPlan::new(view, columns, height);
    let row = (y - plan.top) / plan.row_height;
    let bank = (x - columns.left) / (plan.bank_width + BANK_GAP);
    // A row's words count as the row, where it has them to itself.
    let bank = if plan.banks == 1 { 0.0 } else { bank };
    if !(0.0..plan.rows as f64).contains(&row) || !(0.0..plan.banks as f64).contains(&bank) {
        return None;
    }
    let warp = bank as usize * plan.rows + row as usize;
    (warp < view.warps.len()).then_some(WarpId {
        warp: warp as u32,
        ..view.followed
    })
}

fn add_lanes(
    frame: &mut Frame,
    warp: &WarpRow,
    (left, top): Point,
    plan: &WarpPlan,
    columns: &Columns,
    is_followed: bool,
) {
    let lanes = columns.lanes as usize;
    let pitch = plan.bank_width / lanes as f64;
    let gap = columns.gap.min((pitch * 0.1).round().max(1.0));
    let is_thin = plan.row_height < THIN_ROW;
    let margin = if is_thin {
        0.5
    } else {
        (plan.row_height * 0.1).clamp(1.0, 2.5)
    };
    let mut lane = 0;
    while lane < lanes {
        let look = warp.look(lane);
        // Outlines of single cells would run together in a thin row.
        let is_joined = is_thin && matches!(look, Look::Waiting | Look::Absent);
        let run = (lane..lanes).take_while(|&next| warp.look(next) == look);
        let length = if is_joined { run.count() } else { 1 };
        let style = match look {
            Look::Busy if is_thin => Style::Flat(Colour::of_path(warp.letter)),
            Look::Busy => Style::Busy(Colour::of_path(warp.letter)),
            Look::Waiting if is_thin => Style::Flat(Colour::Together),
            Look::Waiting => Style::Waiting(Colour::Together),
            Look::Idle => Style::Idle,
            Look::Exited => Style::Exited,
            Look::Absent => Style::Absent,
            _ => Style::Clear,
        };
        let inset = style
            .paint()
            .stroke
            .map_or(0.0, |stroke| stroke.width / 2.0);
        // There, lanes that wait are a line.
        let margin = if is_thin && look == Look::Waiting {
            (plan.row_height - 1.0) / 2.0
        } else {
            margin
        };
        let first = frame.shapes.len();
        frame.add(
            style,
            Form::sized_box(
                (
                    left + lane as f64 * pitch + gap / 2.0 + inset,
                    top + margin + inset,
                ),
                length as f64 * pitch - gap - 2.0 * inset,
                plan.row_height - 2.0 * (margin + inset),
            ),
        );
        if !is_followed && look == Look::Busy {
            frame.fade_from(first, OTHERS_OPACITY);
        }
        lane += length;
    }
}

/// Where rows are low, neighbours that stand at one place share their words.
fn add_words_beside(frame: &mut Frame, view: &BlockView, plan: &WarpPlan, columns: &Columns) {
    let followed = view.followed.warp as usize;
    let mut groups: Vec<(usize, usize)> = Vec::new();
    for (index, warp) in view.warps.iter().enumerate() {
        let may_join = plan.row_height < WORDED_ROW && index != followed && index != followed + 1;
        match groups.last_mut() {
            Some((_, last)) if may_join && view.warps[*last].stands == warp.stands => *last = index,
            _ => groups.push((index, index)),
        }
    }
    // The followed warp's words come first, then those that speak for the most.
    groups.sort_by_key(|&(first, last)| (first != followed, std::cmp::Reverse(last - first)));
    let size = columns.text_size.min(plan.row_height.max(WORDED_ROW) - 1.5);
    let mut taken: Vec<f64> = Vec::new();
    for (first, last) in groups {
        let middle = (plan.middle(first) + plan.middle(last)) / 2.0;
        if taken.iter().any(|other| (other - middle).abs() < size) {
            continue;
        }
        taken.push(middle);
        let warp = &view.warps[first];
        let (label_style, note_style) = if first == followed {
            (Style::Title, Style::Title)
        } else {
            (Style::Remark, Style::Plain)
        };
        let label = if first == last {
            format!("warp {first}")
        } else {
            format!("warps {first}–{last}")
        };
        frame.add_text(
            label_style,
            (columns.indent, middle),
            Anchor::Start,
            size,
            &label,
        );
        let note = fitted(
            &warp.stands.to_string(),
            note_style,
            size,
            columns.width - columns.right - 6.0,
        );
        frame.add_text(
            note_style,
            (columns.right + 6.0, middle),
            Anchor::Start,
            size,
            &note,
        );
        if let Some(busy) = warp.busy_percent
            && first == last
            && columns.indent == 0.0
        {
            let share = if columns.left < 120.0 {
                format!("{busy}%")
            } else {
                format!("{busy}% busy")
            };
            frame.add_text(
                Style::Remark,
                (columns.left - 7.0, middle),
                Anchor::End,
                size - 1.0,
                &share,
            );
        }
    }
}

fn followed_words(view: &BlockView) -> [String; 2] {
    let stands = view
        .warps
        .get(view.followed.warp as usize)
        .map(|warp| warp.stands.to_string());
    [
        format!("warp {}", view.followed.warp),
        stands.unwrap_or_default(),
    ]
}

fn add_census(frame: &mut Frame, view: &BlockView, columns: &Columns) {
    let size = columns.text_size;
    let middle = |line: usize| (line as f64 + 0.5) * size * 1.4;
    for (line, words) in followed_words(view).iter().enumerate() {
        frame.add_text(
            Style::Title,
            (columns.indent, middle(line)),
            Anchor::Start,
            size,
            words,
        );
    }
    for (line, words) in view.census().iter().enumerate() {
        frame.add_text(
            Style::Plain,
            (columns.right + 6.0, middle(line)),
            Anchor::Start,
            size - 1.0,
            words,
        );
    }
}

fn add_words_above(frame: &mut Frame, view: &BlockView, columns: &Columns) {
    let size = columns.text_size;
    let middle = WORDS_HEIGHT / 2.0 - 1.0;
    frame.add_text(
        Style::Title,
        (0.0, middle),
        Anchor::Start,
        size,
        &followed_words(view).join(": "),
    );
    let census = fitted(
        &view.census().join(", "),
        Style::Remark,
        size,
        columns.width * 0.6,
    );
    frame.add_text(
        Style::Remark,
        (columns.width, middle),
        Anchor::End,
        size,
        &census,
    );
}
