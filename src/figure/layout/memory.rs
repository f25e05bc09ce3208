//! Memory on the stage: matrices and images side by side, rows under them in the lanes' columns,
//! and a key.

use super::Columns;
use super::cells::{cells, paint};
use crate::figure::buffers::{BufferView, Deed, MemoryView};
use crate::figure::frame::{Anchor, Form, Frame, Point, fitted, text_width, wrapped};
use crate::figure::palette::Colour;
use crate::figure::shape::MemoryForm;
use crate::figure::style::Style;
use crate::trace::CellId;

/// For all the buffers' cells. Words and the key come on top.
const MOST_SHAPES: usize = 1400;
const TITLE_HEIGHT: f64 = 19.0;
const GAP: f64 = 18.0;
const GAP_BELOW: f64 = 8.0;
const NARROWEST_MATRIX: f64 = 64.0;
const LARGEST_CELL: f64 = 44.0;
/// By how much matrices must grow to be put on one more line.
const WORTH_A_LINE: f64 = 1.4;
/// The least and the most: of a matrix, and of a line of a row.
const MATRIX_HEIGHTS: (f64, f64) = (64.0, 440.0);
const LINE_HEIGHTS: (f64, f64) = (10.0, 52.0);

/// Where a buffer's cells start, how large each is, and how wide its title may be.
#[derive(Clone, Copy, Default)]
struct Placement {
    corner: Point,
    cell: Point,
    room: f64,
}

struct BufferPlan {
    /// For each buffer.
    spots: Vec<Placement>,
    bottom: f64,
}

fn is_row(buffer: &BufferView) -> bool {
    buffer.shape.form == MemoryForm::Row
}

/// Of a matrix that may be `height` high, on a line of this width.
fn cell_size(buffer: &BufferView, height: f64, width: f64) -> f64 {
    let widest = width.min(3.0 * height);
    let size = (height / f64::from(buffer.rows)).min(widest / f64::from(buffer.columns));
    // Whole units keep the lines between cells even, and leave no seams in an image.
    if size > 8.0 || size > 3.0 && buffer.shape.form == MemoryForm::Image {
        size.min(LARGEST_CELL).floor()
    } else {
        size
    }
}

impl BufferPlan {
    fn empty(view: &MemoryView) -> Self {
        Self {
            spots: vec![Placement::default(); view.buffers.len()],
            bottom: 0.0,
        }
    }

    /// The matrices `abreast` to a line, each at most `height` high. Nothing if they are too wide.
    fn of_matrices(view: &MemoryView, width: f64, abreast: usize, height: f64) -> Option<Self> {
        let mut plan = Self::empty(view);
        for line in matrices(view).chunks(abreast) {
            let top = plan.bottom + TITLE_HEIGHT;
            let mut left = 0.0;
            for &index in line {
                let buffer = &view.buffers[index];
                let size = cell_size(buffer, height, width);
                let room = (size * f64::from(buffer.columns)).max(NARROWEST_MATRIX);
                if left + room > width + 0.01 {
                    return None;
                }
                plan.spots[index] = Placement {
                    corner: (left, top),
                    cell: (size, size),
                    room: room + GAP - 4.0,
                };
                plan.bottom = plan
                    .bottom
                    .max(top + size * f64::from(buffer.rows) + GAP_BELOW);
                left += room + GAP;
            }
            let spare = width - left + GAP;
            for &index in line {
                plan.spots[index].corner.0 += (spare / 2.0).floor();
            }
            plan.spots[line[line.len() - 1]].room += spare / 2.0 - GAP + 4.0;
        }
        Some(plan)
    }

    /// The greatest height at which the matrices fit `room`, `abreast` to a line, and their plan.
    fn fitting(view: &MemoryView, width: f64, abreast: usize, room: f64) -> Option<(f64, Self)> {
        let heights = (4..=MATRIX_HEIGHTS.1 as u32 / 4).rev();
        heights
            .map(|fours| f64::from(4 * fours))
            .find_map(|height| {
                let plan = Self::of_matrices(view, width, abreast, height)?;
                (plan.bottom <= room + 0.01).then_some((height, plan))
            })
    }

    /// The matrices as large as they can be in `room`. Another line has to earn its place.
    fn largest(view: &MemoryView, width: f64, room: f64) -> Self {
        let count = matrices(view).len().max(1);
        let mut best: Option<(f64, Self)> = None;
        for lines in 1..=count {
            let plan = Self::fitting(view, width, count.div_ceil(lines), room);
            let to_beat = best.as_ref().map_or(0.0, |best| best.0 * WORTH_A_LINE);
            best = plan.filter(|plan| plan.0 > to_beat).or(best);
        }
        // Only a stage that is narrower than any matrix has no plan. It shows none.
        best.map_or_else(|| Self::empty(view), |best| best.1)
    }

    fn new(view: &MemoryView, columns: &Columns, height: f64) -> Self {
        let (least, most) = extent(view, columns);
        let height = height.clamp(least, most);
        let stretch = (height - least) / (most - least).max(1.0);
        // Values can be read from about 16 units on, so rows get there before matrices grow much.
        let eager = LINE_HEIGHTS.0 + (height - least) / 2.0 / row_lines(view).max(1.0);
        let even = LINE_HEIGHTS.0 + (LINE_HEIGHTS.1 - LINE_HEIGHTS.0) * stretch;
        let line = even.max(eager.min(18.0)).floor();
        let room = height - key(view, columns).height - rows_height(view, columns, line);
        let mut plan = Self::largest(view, columns.width, room);
        for (spot, buffer) in plan.spots.iter_mut().zip(&view.buffers) {
            if is_row(buffer) {
                let top = plan.bottom + row_words(columns);
                *spot = Placement {
                    corner: (columns.left, top),
                    cell: (columns.pitch(), line),
                    room: columns.width,
                };
                plan.bottom = top + f64::from(buffer.rows) * line + GAP_BELOW;
            }
        }
        plan
    }
}

fn matrices(view: &MemoryView) -> Vec<usize> {
    (0..view.buffers.len())
        .filter(|&index| !is_row(&view.buffers[index]))
        .collect()
}

fn row_words(columns: &Columns) -> f64 {
    if columns.is_narrow { TITLE_HEIGHT } else { 0.0 }
}

fn row_lines(view: &MemoryView) -> f64 {
    let rows = view.buffers.iter().filter(|buffer| is_row(buffer));
    rows.map(|buffer| f64::from(buffer.rows)).sum()
}

fn rows_height(view: &MemoryView, columns: &Columns, line: f64) -> f64 {
    let rows = view.buffers.len() - matrices(view).len();
    rows as f64 * (row_words(columns) + GAP_BELOW) + row_lines(view) * line
}

/// The least height that it needs, and the most that it can use.
pub fn extent(view: &MemoryView, columns: &Columns) -> (f64, f64) {
    let count = matrices(view).len().max(1);
    let compact = (1..=count)
        .rev()
        .find_map(|abreast| BufferPlan::of_matrices(view, columns.width, abreast, MATRIX_HEIGHTS.0))
        .map_or(0.0, |plan| plan.bottom);
    let large = BufferPlan::largest(view, columns.width, 560.0)
        .bottom
        .max(compact);
    let key = key(view, columns).height;
    (
        key + compact + rows_height(view, columns, LINE_HEIGHTS.0),
        key + large + rows_height(view, columns, LINE_HEIGHTS.1),
    )
}

/// `height` is cut to its [`extent`]. The frame may be lower, where the width sets the size.
pub fn memory(view: &MemoryView, columns: &Columns, height: f64) -> Frame {
    let plan = BufferPlan::new(view, columns, height);
    let mut frame = Frame::new(columns.width, plan.bottom);
    // The smallest first, so that the shapes that they do not need go to the others.
    let mut order: Vec<usize> = (0..view.buffers.len()).collect();
    order.sort_by_key(|&index| view.buffers[index].marks.len());
    for (drawn, &index) in order.iter().enumerate() {
        let buffer = &view.buffers[index];
        let spot = plan.spots[index];
        let share = MOST_SHAPES.saturating_sub(frame.shapes.len()) / (order.len() - drawn);
        frame.place(spot.corner, cells(buffer, spot.cell, share));
        if is_row(buffer) && !columns.is_narrow {
            add_words_beside(&mut frame, buffer, spot, columns);
        } else {
            add_title(&mut frame, buffer, spot, columns.text_size);
        }
    }
    for race in &view.races {
        if let Some(area) = area(view, &plan, race.cell) {
            add_race(&mut frame, area);
        }
    }
    if let Some((from, to)) = view.chosen.and_then(|cell| area(view, &plan, cell)) {
        let around = Form::Box((from.0 - 1.0, from.1 - 1.0), (to.0 + 1.0, to.1 + 1.0));
        frame.add(Style::Current, around);
    }
    frame.append(key(view, columns));
    frame
}

/// The cell at a point of the frame that was laid out with the same arguments.
pub fn cell_at(view: &MemoryView, columns: &Columns, height: f64, (x, y): Point) -> Option<CellId> {
    let plan = BufferPlan::new(view, columns, height);
    view.buffers
        .iter()
        .zip(plan.spots)
        .find_map(|(buffer, spot)| {
            let column = (x - spot.corner.0) / spot.cell.0;
            let row = (y - spot.corner.1) / spot.cell.1;
            let is_inside = (0.0..buffer.columns.into()).contains(&column)
                && (0.0..buffer.rows.into()).contains(&row);
            let place =
                is_inside.then(|| row as usize * buffer.columns as usize + column as usize)?;
            Some(CellId {
                region: buffer.region,
                index: buffer.index_at(place)?,
            })
        })
}

/// A cell's corners in that frame, if it is in view.
pub fn area_of(
    view: &MemoryView,
    columns: &Columns,
    height: f64,
    cell: CellId,
) -> Option<(Point, Point)> {
    area(view, &BufferPlan::new(view, columns, height), cell)
}

fn area(view: &MemoryView, plan: &BufferPlan, cell: CellId) -> Option<(Point, Point)> {
    let mut placed = view.buffers.iter().zip(&plan.spots);
    let (buffer, spot) = placed.find(|(buffer, _)| buffer.region == cell.region)?;
    let place = buffer.place_of(cell.index)? as u32;
    let left = spot.corner.0 + f64::from(place % buffer.columns) * spot.cell.0;
    let top = spot.corner.1 + f64::from(place / buffer.columns) * spot.cell.1;
    Some(((left, top), (left + spot.cell.0, top + spot.cell.1)))
}

fn add_title(frame: &mut Frame, buffer: &BufferView, spot: Placement, size: f64) {
    let (left, top) = spot.corner;
    let middle = top - TITLE_HEIGHT / 2.0;
    let name = fitted(&buffer.name, Style::Strong, size, spot.room);
    frame.add_text(Style::Strong, (left, middle), Anchor::Start, size, &name);
    let taken = text_width(&name, Style::Strong, size) + 6.0;
    // Where not all of it fits, what the picture does not show by itself is kept.
    let mut choices = Vec::new();
    match buffer.window() {
        Some(window) => choices.extend([format!("{}, {window}", buffer.about), window]),
        None => choices.push(buffer.about.clone()),
    }
    choices.extend(buffer.about.split(" by ").next().map(String::from));
    choices.extend(buffer.about.rsplit(", ").map(String::from));
    let fits = |words: &&String| taken + text_width(words, Style::Remark, size - 1.0) <= spot.room;
    if let Some(words) = choices.iter().find(fits) {
        frame.add_text(
            Style::Remark,
            (left + taken, middle),
            Anchor::Start,
            size - 1.0,
            words,
        );
    }
}

fn add_words_beside(frame: &mut Frame, buffer: &BufferView, spot: Placement, columns: &Columns) {
    let size = columns.text_size;
    let middle = |line: u32| spot.corner.1 + (f64::from(line) + 0.5) * spot.cell.1;
    let title = Placement {
        corner: (0.0, middle(0) + TITLE_HEIGHT / 2.0),
        room: columns.left - 4.0,
        ..spot
    };
    add_title(frame, buffer, title, size);
    let every = if spot.cell.1 < size { 2 } else { 1 };
    for line in (0..buffer.rows).step_by(every) {
        let first = (buffer.first_row + line) * buffer.columns;
        let last = (first + buffer.columns).min(buffer.shape.length) - 1;
        let range = if first == last {
            first.to_string()
        } else {
            format!("{first}–{last}")
        };
        frame.add_text(
            Style::Faded,
            (columns.right + 6.0, middle(line)),
            Anchor::Start,
            size - 1.5,
            &range,
        );
    }
}

/// A warning outline, with a corner for each of the two accesses.
fn add_race(frame: &mut Frame, (from, to): (Point, Point)) {
    let style = Style::Flat(Colour::Warning);
    let (left, top) = (from.0 - 1.0, from.1 - 1.0);
    let (right, bottom) = (to.0 + 1.0, to.1 + 1.0);
    let side = ((right - left).min(bottom - top) * 0.42).max(3.0);
    frame.add(
        style,
        Form::Area(vec![(left, top), (left + side, top), (left, top + side)]),
    );
    frame.add(
        style,
        Form::Area(vec![
            (right, bottom),
            (right - side, bottom),
            (right, bottom - side),
        ]),
    );
    frame.add(Style::Raced, Form::Box((left, top), (right, bottom)));
}

/// The same at every step, so that nothing jumps. Then the races, in words.
fn key(view: &MemoryView, columns: &Columns) -> Frame {
    const LINE: f64 = 17.0;
    let size = columns.text_size - 1.0;
    let mut frame = Frame::new(columns.width, LINE);
    let before = if view.has_other_warps {
        "by this warp"
    } else {
        "before"
    };
    let mut reads = vec![(Deed::ReadNow, "read now"), (Deed::WarpRead, before)];
    let mut writes = vec![(Deed::WrittenNow, "written now"), (Deed::WarpWrote, before)];
    if view.has_other_warps {
        reads.push((Deed::BlockRead, "by its block"));
        writes.push((Deed::BlockWrote, "by its block"));
    }
    if view.has_other_blocks {
        writes.push((Deed::OthersChanged, "changed by others"));
    }
    let width_of = |words: &str| text_width(words, Style::Remark, size) + 22.0;
    let mut left = 0.0;
    for group in [reads, writes] {
        let width: f64 = group.iter().map(|(_, words)| width_of(words)).sum();
        if left > 0.0 && left + width > columns.width {
            left = 0.0;
            frame.height += LINE;
        }
        let middle = frame.height - LINE / 2.0;
        for (deed, words) in group {
            let (colour, opacity) = paint(deed);
            let swatch = Form::sized_box((left, middle - 5.0), 10.0, 10.0);
            frame.add(Style::Bar(colour), swatch.clone());
            frame.fade_from(frame.shapes.len() - 1, opacity);
            if deed == Deed::WrittenNow {
                frame.add(Style::Wire, swatch);
            }
            frame.add_text(
                Style::Remark,
                (left + 14.0, middle),
                Anchor::Start,
                size,
                words,
            );
            left += width_of(words);
        }
        left += 14.0;
    }
    for race in &view.races {
        let top = frame.height + LINE / 2.0 - 4.0;
        add_race(&mut frame, ((1.0, top), (9.0, top + 8.0)));
        for line in wrapped(&race.text, Style::Plain, size, columns.width - 16.0) {
            frame.add_text(
                Style::Plain,
                (16.0, frame.height + LINE / 2.0),
                Anchor::Start,
                size,
                &line,
            );
            frame.height += LINE;
        }
    }
    if view.is_partial {
        let words = "The block touches too many cells to mark them all.";
        frame.add_text(
            Style::Remark,
            (0.0, frame.height + LINE / 2.0),
            Anchor::Start,
            size,
            words,
        );
        frame.height += LINE;
    }
    frame
}
