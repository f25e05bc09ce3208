//! Arrays in the lanes' columns, and the two outputs as bars.

use super::{Comparison, Exhibit, Mark, Role, matrices, window};
use crate::figure::drawing::{Drawing, across, extent};
use crate::figure::frame::Form;
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::figure::{Cell, Look, Part, Row};
use crate::words::grouped;

/// All the buffers share these.
const MOST_ROWS: u32 = 9;
const MOST_BARS: u32 = 256;
/// An output of at most so many elements is drawn as large tiles.
const FEW: u32 = 4;

pub(super) fn draw(comparison: &Comparison, exhibits: &[Exhibit]) -> Vec<Part> {
    let lanes = comparison.moment.trace.job().warp_size;
    let most_lines = (MOST_ROWS / exhibits.len() as u32).max(1);
    let mut parts = Vec::new();
    let inputs = exhibits.partition_point(|it| it.role == Role::Input);
    let is_few = comparison.output.length <= FEW;
    for exhibit in if is_few {
        &exhibits[..inputs]
    } else {
        exhibits
    } {
        let length = exhibit.buffer.length;
        let lines = window(exhibit.focus / lanes, length.div_ceil(lanes), most_lines);
        for line in lines.clone() {
            let first = line * lanes;
            let cells = (first..first + lanes).map(|index| cell(comparison, exhibit, index));
            let mut row = Row {
                cells: cells.collect(),
                ..Row::default()
            };
            if length > lanes {
                row.note = format!("from {}", grouped(first.into()));
            }
            if line == lines.start {
                row.label = comparison.title(exhibit);
            }
            parts.push(Part::Row(row));
        }
    }
    if is_few {
        parts.push(Part::Drawing(matrices::draw(
            comparison,
            &exhibits[inputs..],
        )));
    } else if let Some(own) = exhibits.last() {
        let wanted = exhibits.iter().find(|it| it.role == Role::Wanted);
        parts.push(Part::Drawing(bars(comparison, own, wanted, lanes)));
    }
    parts
}

fn cell(comparison: &Comparison, exhibit: &Exhibit, index: u32) -> Cell {
    let Some(element) = comparison.element(exhibit, index) else {
        return Cell::default();
    };
    let look = match (element.mark, exhibit.role) {
        (Mark::Empty, _) => Look::Absent,
        (Mark::Wrong, _) => Look::Wrong,
        (Mark::Touched, Role::Input) => Look::Read,
        (Mark::Touched, _) => Look::Fresh,
        (Mark::Plain, Role::Wanted) => Look::Wanted,
        (Mark::Plain, _) => Look::Element,
    };
    Cell::new(look, None, element.text)
}

fn bars(comparison: &Comparison, own: &Exhibit, wanted: Option<&Exhibit>, lanes: u32) -> Drawing {
    let shown = window(own.focus, own.buffer.length, MOST_BARS);
    let columns = lanes.max(shown.len() as u32);
    // A wild answer is cut off, and does not flatten what is wanted.
    let scale = wanted.unwrap_or(own);
    let numbers = shown.clone().filter_map(|at| comparison.number(scale, at));
    let (least, most) = extent(numbers.chain([0.0]));
    let down = |number: f64| (98.0 - 86.0 * (number - least) / (most - least)).clamp(2.0, 100.0);
    let bar = |index: u32, half: f64, number: f64| {
        let side = |by: f64| across(f64::from(index - shown.start) + by, columns);
        let top = down(number.max(0.0)).min(down(0.0) - 1.5);
        Form::Box((side(-half), top), (side(half), down(number.min(0.0))))
    };
    let label = if shown.len() < own.buffer.length as usize {
        format!("[{}…{}]", shown.start, shown.end - 1)
    } else {
        format!("all of {}", own.name)
    };
    let mut drawing = Drawing::new(&label, 5.0);
    for index in shown.clone() {
        if let Some(number) = wanted.and_then(|wanted| comparison.number(wanted, index)) {
            drawing.add(Style::Queued(Colour::Mint), bar(index, 0.44, number));
        }
        if let Some(number) = comparison.number(own, index) {
            let colour = match comparison.element(own, index).map(|element| element.mark) {
                Some(Mark::Wrong) => Colour::Vermilion,
                Some(Mark::Touched) => Colour::Accent,
                _ => Colour::Together,
            };
            let half = if wanted.is_some() { 0.24 } else { 0.44 };
            drawing.add(Style::Bar(colour), bar(index, half, number));
        }
    }
    if let Some((count, words)) = comparison.verdict() {
        drawing.note(count, words);
        drawing.key(Style::Queued(Colour::Mint), "wanted");
        drawing.key(Style::Bar(Colour::Together), "yours");
        let wrong = Style::Bar(Colour::Vermilion);
        if drawing.shapes.iter().any(|shape| shape.style == wrong) {
            drawing.key(wrong, "yours, but wrong");
        }
    }
    drawing
}
