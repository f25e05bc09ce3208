//! One buffer's cells, in few shapes: alike neighbours are one box, and lines are drawn over them.

use crate::figure::buffers::{BufferView, Deed};
use crate::figure::frame::{Anchor, Form, Frame, Point, Shape};
use crate::figure::palette::Colour;
use crate::figure::shape::MemoryForm;
use crate::figure::style::Style;

const SMALLEST_TEXT: f64 = 7.5;
/// Smaller cells get no lines between them.
const SMALLEST_RULED: f64 = 4.5;
const SHADES: u8 = 16;

/// Reads are blue and writes orange: the nearer, the stronger.
pub fn paint(deed: Deed) -> (Colour, f64) {
    match deed {
        Deed::OthersChanged => (Colour::Edge, 0.75),
        Deed::BlockRead => (Colour::Blue, 0.18),
        Deed::WarpRead => (Colour::Blue, 0.42),
        Deed::ReadNow => (Colour::Blue, 1.0),
        Deed::BlockWrote => (Colour::Orange, 0.26),
        Deed::WarpWrote => (Colour::Orange, 0.55),
        Deed::WrittenNow => (Colour::Orange, 1.0),
    }
}

/// Cells from `left` up to `right`, and from `top` up to `bottom`.
#[derive(Clone, Copy)]
struct Patch<T> {
    left: u32,
    right: u32,
    top: u32,
    bottom: u32,
    kind: T,
}

/// Rectangles of one kind. Each square of `grain` cells a side counts as the greatest kind in it.
fn patches<T: Copy + Ord>(buffer: &BufferView, kinds: &[Option<T>], grain: u32) -> Vec<Patch<T>> {
    let mut patches: Vec<Patch<T>> = Vec::new();
    // Those that reach the row before.
    let mut open: Vec<usize> = Vec::new();
    for top in (0..buffer.rows).step_by(grain as usize) {
        let bottom = (top + grain).min(buffer.rows);
        let mut runs: Vec<Patch<T>> = Vec::new();
        for left in (0..buffer.columns).step_by(grain as usize) {
            let right = (left + grain).min(buffer.columns);
            let of_row =
                |row: u32| &kinds[(row * buffer.columns) as usize..][left as usize..right as usize];
            let Some(&kind) = (top..bottom).flat_map(of_row).flatten().max() else {
                continue;
            };
            match runs.last_mut() {
                Some(run) if run.right == left && run.kind == kind => run.right = right,
                _ => runs.push(Patch {
                    left,
                    right,
                    top,
                    bottom,
                    kind,
                }),
            }
        }
        let above = std::mem::take(&mut open);
        for run in runs {
            let is_alike = |&&index: &&usize| {
                let patch = &patches[index];
                (patch.left, patch.right, patch.kind) == (run.left, run.right, run.kind)
            };
            let index = above
                .iter()
                .find(is_alike)
                .copied()
                .unwrap_or(patches.len());
            match patches.get_mut(index) {
                Some(patch) => patch.bottom = bottom,
                None => patches.push(run),
            }
            open.push(index);
        }
    }
    patches
}

/// As fine as `most` allow.
fn few_patches<T: Copy + Ord>(
    buffer: &BufferView,
    kinds: &[Option<T>],
    most: usize,
) -> Vec<Patch<T>> {
    let mut grain = 1;
    loop {
        let patches = patches(buffer, kinds, grain);
        if patches.len() <= most.max(1) {
            return patches;
        }
        grain += 1;
    }
}

fn add_patch<T>(
    frame: &mut Frame,
    patch: &Patch<T>,
    (width, height): Point,
    style: Style,
    opacity: f64,
) {
    let at = |column: u32, row: u32| (f64::from(column) * width, f64::from(row) * height);
    let form = Form::Box(at(patch.left, patch.top), at(patch.right, patch.bottom));
    frame.shapes.push(Shape {
        style,
        form,
        opacity,
    });
}

/// Each `cell` wide and high, in about `most` shapes at the most.
pub fn cells(buffer: &BufferView, cell: Point, most: usize) -> Frame {
    let mut frame = Frame::new(
        f64::from(buffer.columns) * cell.0,
        f64::from(buffer.rows) * cell.1,
    );
    let is_image = buffer.shape.form == MemoryForm::Image;
    // For each cell that exists. What others changed shows in an image by itself.
    let mut deeds = Vec::new();
    for (place, marks) in buffer.marks.iter().enumerate() {
        let deed = marks
            .deeds()
            .find(|deed| !is_image || *deed != Deed::OthersChanged);
        deeds.push(buffer.index_at(place).map(|_| deed));
    }
    let marked = few_patches(buffer, &deeds, most / 2);
    if is_image {
        add_shades(&mut frame, buffer, cell, most.saturating_sub(marked.len()));
    }
    for patch in &marked {
        let (colour, opacity) = match patch.kind.map(paint) {
            Some((colour, opacity)) if is_image => (colour, opacity.sqrt()),
            None if is_image => continue,
            painted => painted.unwrap_or((Colour::Wash, 1.0)),
        };
        add_patch(&mut frame, patch, cell, Style::Flat(colour), opacity);
    }
    if !is_image {
        add_reads_of_written(&mut frame, buffer, cell, most / 8);
        add_rules(&mut frame, buffer, cell, most);
    }
    // A write is told from a read by its outline too.
    for patch in marked
        .iter()
        .filter(|patch| patch.kind == Some(Deed::WrittenNow))
    {
        add_patch(&mut frame, patch, cell, Style::Wire, 1.0);
    }
    if !is_image && frame.shapes.len() + buffer.values.len() <= most {
        add_values(&mut frame, buffer, cell);
    }
    frame
}

/// Black on white in either theme, so that an image is never its own negative.
fn add_shades(frame: &mut Frame, buffer: &BufferView, cell: Point, most: usize) {
    let mut darkness = Vec::new();
    for (place, shade) in buffer.shades.iter().enumerate() {
        darkness.push(buffer.index_at(place).map(|_| (255 - shade) / SHADES));
    }
    let whole = Form::Box((0.0, 0.0), (frame.width, frame.height));
    frame.add(Style::Flat(Colour::White), whole);
    for patch in few_patches(buffer, &darkness, most) {
        let opacity = 0.04 + 0.8 * f64::from(patch.kind) / f64::from(255 / SHADES);
        add_patch(frame, &patch, cell, Style::Flat(Colour::Night), opacity);
    }
}

/// A cell that has been both written and read is orange, with a blue foot.
fn add_reads_of_written(frame: &mut Frame, buffer: &BufferView, cell: Point, most: usize) {
    let mut reads = Vec::new();
    for marks in &buffer.marks {
        let is_written = matches!(
            marks.deeds().next(),
            Some(Deed::WarpWrote | Deed::BlockWrote)
        );
        let read = marks
            .deeds()
            .find(|deed| matches!(deed, Deed::WarpRead | Deed::BlockRead));
        reads.push(read.filter(|_| is_written));
    }
    let patches = patches(buffer, &reads, 1);
    let feet: u32 = patches.iter().map(|patch| patch.bottom - patch.top).sum();
    if cell.1 < 14.0 || feet as usize > most {
        return;
    }
    let foot = (cell.1 * 0.16).clamp(2.0, 4.0);
    for patch in patches {
        let (colour, opacity) = paint(patch.kind);
        for row in patch.top..patch.bottom {
            let bottom = f64::from(row + 1) * cell.1;
            let form = Form::Box(
                (f64::from(patch.left) * cell.0, bottom - foot),
                (f64::from(patch.right) * cell.0, bottom),
            );
            frame.shapes.push(Shape {
                style: Style::Flat(colour),
                form,
                opacity: opacity * 1.8,
            });
        }
    }
}

fn add_rules(frame: &mut Frame, buffer: &BufferView, cell: Point, most: usize) {
    let rules = (buffer.rows + buffer.columns) as usize;
    if cell.0.min(cell.1) < SMALLEST_RULED || frame.shapes.len() + rules > most {
        return;
    }
    let thickness = if cell.0.min(cell.1) < 16.0 { 1.0 } else { 2.0 };
    let style = Style::Flat(Colour::Card);
    for column in 1..buffer.columns {
        let left = f64::from(column) * cell.0 - thickness / 2.0;
        frame.add(style, Form::sized_box((left, 0.0), thickness, frame.height));
    }
    for row in 1..buffer.rows {
        let top = f64::from(row) * cell.1 - thickness / 2.0;
        frame.add(style, Form::sized_box((0.0, top), frame.width, thickness));
    }
}

/// All at one size. The odd long value is left out, sooner than all the others.
fn add_values(frame: &mut Frame, buffer: &BufferView, cell: Point) {
    let fitting = |letters: usize| {
        ((cell.0 * 0.94 - 2.0) / (0.6 * letters as f64))
            .min(cell.1 * 0.72)
            .min(cell.0 * 0.2 + 8.0)
            .min(16.0)
    };
    let lengths = || {
        buffer
            .values
            .iter()
            .map(String::len)
            .filter(|&length| length > 0)
    };
    let fits = |length: &usize| fitting(*length) >= SMALLEST_TEXT;
    let Some(longest) = lengths().filter(fits).max() else {
        return;
    };
    if lengths().filter(fits).count() * 10 < lengths().count() * 9 {
        return;
    }
    for (place, value) in (0..).zip(&buffer.values) {
        let at = (
            (f64::from(place % buffer.columns) + 0.5) * cell.0,
            (f64::from(place / buffer.columns) + 0.5) * cell.1,
        );
        let style = match buffer.marks[place as usize].deeds().next() {
            Some(deed @ (Deed::ReadNow | Deed::WrittenNow)) => Style::On(paint(deed).0),
            Some(_) => Style::Value,
            None => Style::Faded,
        };
        let shown = if value.len() > longest { "…" } else { value };
        frame.add_text(style, at, Anchor::Middle, fitting(longest), shown);
    }
}
