//! Matrices side by side, shaded by their values.

use super::{Comparison, Exhibit, Mark, Role, window};
use crate::figure::drawing::{Drawing, extent};
use crate::figure::frame::{Form, Point, Shape};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use std::ops::Range;

const LONGEST_SIDE: u32 = 24;
/// Between two matrices, in cells.
const GAP: f64 = 1.5;

/// The part of a buffer that is in view.
struct Patch<'a> {
    exhibit: &'a Exhibit<'a>,
    width: u32,
    columns: Range<u32>,
    rows: Range<u32>,
}

impl<'a> Patch<'a> {
    fn of(exhibit: &'a Exhibit<'a>) -> Self {
        let length = exhibit.buffer.length;
        let width = exhibit.width.unwrap_or(length.max(1));
        Self {
            exhibit,
            width,
            columns: window(exhibit.focus % width, width, LONGEST_SIDE),
            rows: window(exhibit.focus / width, length.div_ceil(width), LONGEST_SIDE),
        }
    }

    /// Each with its column and its row within the patch.
    fn indices(&self) -> Vec<(u32, Point)> {
        let mut indices = Vec::new();
        for (y, row) in (0..).zip(self.rows.clone()) {
            for (x, column) in (0..).zip(self.columns.clone()) {
                indices.push((row * self.width + column, (f64::from(x), f64::from(y))));
            }
        }
        indices
    }

    fn title(&self, comparison: &Comparison) -> String {
        let title = comparison.title(self.exhibit);
        if self.columns.len() * self.rows.len() >= self.exhibit.buffer.length as usize {
            return title;
        }
        format!(
            "{title}, from [{}][{}]",
            self.rows.start, self.columns.start
        )
    }
}

pub(super) fn draw(comparison: &Comparison, exhibits: &[Exhibit]) -> Drawing {
    let patches: Vec<Patch> = exhibits.iter().map(Patch::of).collect();
    let columns: usize = patches.iter().map(|patch| patch.columns.len()).sum();
    let across = columns as f64 + GAP * (patches.len() - 1) as f64;
    let rows = patches.iter().map(|patch| patch.rows.len()).max();
    let rows = rows.unwrap_or(0) as f64;
    let title_height = f64::max(across / 28.0, rows / 7.0).max(0.45);
    let down = rows + title_height;
    let cell = (100.0 / across, 100.0 / down);

    let height = (20.0 * down / across).clamp(6.0, 12.0).min(3.0 + rows);
    let mut drawing = Drawing::new("the result", height);
    drawing.is_wide = rows > 1.0;
    drawing.aspect = Some(across / down);
    drawing.cell = Some((cell.0 * 0.9, cell.1 * 0.9));
    let wanted = patches.iter().find(|it| it.exhibit.role == Role::Wanted);
    let mut left = 0.0;
    for patch in &patches {
        let width = patch.columns.len() as f64;
        let middle = ((left + width / 2.0) * cell.0, title_height * 0.4 * cell.1);
        drawing.add(Style::Title, Form::label(middle, patch.title(comparison)));
        // Equal values are shaded alike in both outputs.
        let scale = match patch.exhibit.role {
            Role::Own => wanted.unwrap_or(patch),
            Role::Input | Role::Wanted => patch,
        };
        add_cells(
            &mut drawing,
            comparison,
            patch,
            scale,
            (left, title_height),
            cell,
        );
        left += width + GAP;
    }
    if let Some((count, words)) = comparison.verdict() {
        drawing.note(count, words);
    }
    for (style, meaning) in [
        (Style::Wrong, "not as wanted"),
        (Style::Absent, "not written"),
    ] {
        if drawing.shapes.iter().any(|shape| shape.style == style) {
            drawing.key(style, meaning);
        }
    }
    drawing
}

/// `corner` is in cells, and `cell` is the size of one.
fn add_cells(
    drawing: &mut Drawing,
    comparison: &Comparison,
    patch: &Patch,
    scale: &Patch,
    corner: Point,
    cell: Point,
) {
    let numbers = scale.indices().into_iter();
    let (least, most) = extent(numbers.filter_map(|(at, _)| comparison.number(scale.exhibit, at)));
    let colour = match patch.exhibit.role {
        Role::Wanted => Colour::Mint,
        Role::Input | Role::Own => Colour::Together,
    };
    for (index, (x, y)) in patch.indices() {
        let Some(element) = comparison.element(patch.exhibit, index) else {
            continue;
        };
        let at = |by: f64| ((corner.0 + x + by) * cell.0, (corner.1 + y + by) * cell.1);
        let mut shape = Shape::new(Style::Bar(colour), Form::Box(at(0.05), at(0.95)));
        let mut lettering = Style::Value;
        match element.mark {
            Mark::Empty => shape.style = Style::Absent,
            Mark::Touched if patch.exhibit.role == Role::Input => shape.style = Style::Read,
            Mark::Touched => shape.style = Style::Fresh,
            Mark::Wrong => {
                shape.style = Style::Wrong;
                lettering = Style::Mistake;
            }
            Mark::Plain => {
                let share = (element.number - least) / (most - least);
                let share = if share.is_nan() { 0.0 } else { share };
                shape.opacity = 0.07 + 0.45 * share.clamp(0.0, 1.0);
            }
        }
        drawing.shapes.push(shape);
        if !element.text.is_empty() {
            drawing.add(lettering, Form::label(at(0.5), element.text));
        }
    }
}
