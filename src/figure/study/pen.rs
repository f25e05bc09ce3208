//! Draws with `x` in percent and `y` in rows of text, so that a drawing is as tall as what it
//! holds.

use super::Focus;
use crate::figure::drawing::{Drawing, Note};
use crate::figure::frame::Anchor::{self, Middle, Start};
use crate::figure::frame::{Form, Point, SMALL, Shape};
use crate::figure::palette::Colour;
use crate::figure::style::Style;

/// How many characters fit across a drawing, where nobody has measured that.
const USUAL_COLUMNS: u32 = 120;
const FEWEST_COLUMNS: u32 = 48;

pub struct Pen {
    drawing: Drawing,
    /// About how wide one is, in percent.
    pub character: f64,
}

impl Pen {
    pub fn new(focus: Focus) -> Self {
        let columns = focus.columns.unwrap_or(USUAL_COLUMNS).max(FEWEST_COLUMNS);
        Self {
            drawing: Drawing::default(),
            character: 100.0 / f64::from(columns),
        }
    }

    /// Names then stand above what they name, not beside it.
    pub fn is_narrow(&self) -> bool {
        self.character > 1.25
    }

    pub fn width(&self, text: &str) -> f64 {
        self.character * text.chars().count() as f64
    }

    /// Numbers columns that are `pitch` apart, or every few where that is tight. `at` is the
    /// first's middle.
    pub fn number(&mut self, numbers: std::ops::Range<usize>, at: Point, pitch: f64) {
        for (column, number) in numbers
            .enumerate()
            .step_by((2.3 * self.character / pitch).ceil() as usize)
        {
            self.text(
                Style::Remark,
                Middle,
                (at.0 + column as f64 * pitch, at.1),
                &number.to_string(),
            );
        }
    }

    fn add(&mut self, style: Style, form: Form, lowest: f64) {
        self.drawing.add(style, form);
        self.drawing.height = self.drawing.height.max(lowest);
    }

    pub fn rect(&mut self, style: Style, from: Point, size: Point) {
        self.add(
            style,
            Form::sized_box(from, size.0, size.1),
            from.1 + size.1.max(0.0),
        );
    }

    /// A box, with a label if there is room for that.
    pub fn cell(&mut self, style: Style, from: Point, size: Point, label: &str) {
        self.rect(style, from, size);
        let ink = match style {
            Style::Bar(colour) => Style::On(colour),
            _ => Style::Value,
        };
        if size.1 >= 0.52 && size.0 >= self.width(label) {
            self.text(
                ink,
                Middle,
                (from.0 + size.0 / 2.0, from.1 + size.1 / 2.0),
                label,
            );
        }
    }

    pub fn text(&mut self, style: Style, anchor: Anchor, at: Point, text: &str) {
        if !text.is_empty() {
            self.add(style, Form::text(at, anchor, SMALL, text), at.1 + 0.4);
        }
    }

    pub fn line(&mut self, style: Style, from: Point, to: Point) {
        self.add(style, Form::Line(from, to), from.1.max(to.1));
    }

    /// What `draw` adds arrives from this far away.
    pub fn arriving(&mut self, from: Point, draw: impl FnOnce(&mut Pen)) {
        let first = self.drawing.shapes.len();
        draw(self);
        let shapes = self.drawing.shapes.split_off(first);
        self.drawing.shapes.push(Shape::arriving(from, shapes));
    }

    /// Another drawing, so many rows tall, with its captions to its left and its keys below.
    pub fn insert(&mut self, other: Drawing, rows: f64) {
        let top = self.drawing.height;
        let widths = other.captions.iter().map(|caption| self.width(&caption.1));
        let left = widths.fold(0.0, f64::max) + self.character;
        let scale = (1.0 - left / 100.0, rows / 100.0);
        let room = other.cell.map_or(100.0, |cell| cell.0) * scale.0;
        for mut shape in other.shapes {
            shape.transform(scale, (left, top));
            let is_value = shape.style.paint().is_mono;
            if !matches!(&shape.form, Form::Text(it) if is_value && self.width(&it.text) > room) {
                self.drawing.shapes.push(shape);
            }
        }
        for (down, caption) in &other.captions {
            self.text(Style::Remark, Start, (0.0, top + down * scale.1), caption);
        }
        self.drawing.height = top + rows;
        let mut keys = Vec::new();
        for note in &other.notes {
            if let Note::Key { style, meaning } = note {
                keys.push((*style, meaning.as_str()));
            }
        }
        self.legend(&keys);
    }

    /// A row of keys under all that is drawn so far: the style of each, and its meaning.
    pub fn legend(&mut self, keys: &[(Style, &str)]) {
        let mut x = 0.2;
        let mut y = self.drawing.height + 0.7;
        for &(style, meaning) in keys {
            let width = 4.5 * self.character + 0.85 * self.width(meaning);
            if x + width > 100.0 {
                (x, y) = (0.2, y + 0.9);
            }
            self.rect(style, (x, y - 0.25), (1.6 * self.character, 0.5));
            self.text(Style::Remark, Start, (x + 2.4 * self.character, y), meaning);
            x += width;
        }
    }

    /// Bars that share a scale. Each has a name, parts with their styles and labels, and a reading.
    pub fn bars(&mut self, bars: &[StackedBar]) {
        let length = |bar: &StackedBar| bar.parts.iter().map(|part| part.1).sum::<u64>();
        let named = 15.0 * self.character;
        let (left, room, drop) = if self.is_narrow() {
            (0.0, 100.0, 0.9)
        } else {
            (named, 100.0 - 3.0 * named, 0.0)
        };
        let scale = room / bars.iter().map(length).max().unwrap_or(0).max(1) as f64;
        for bar in bars {
            let mut x = left;
            let y = self.drawing.height + 0.15;
            self.text(Style::Title, Start, (0.0, y + 0.45), bar.name);
            for (style, size, label) in bar.parts.iter().filter(|part| part.1 > 0) {
                self.cell(*style, (x, y + drop), (*size as f64 * scale, 0.9), label);
                x += *size as f64 * scale;
            }
            self.text(
                Style::Remark,
                Start,
                (if self.is_narrow() { named } else { x + 1.0 }, y + 0.45),
                &bar.reading,
            );
        }
    }

    pub fn finish(self, label: &str) -> Drawing {
        let mut drawing = Drawing {
            label: label.into(),
            height: self.drawing.height + 0.1,
            ..self.drawing
        };
        let scale = 100.0 / drawing.height;
        for shape in &mut drawing.shapes {
            shape.transform((1.0, scale), (0.0, 0.0));
        }
        drawing
    }
}

pub struct StackedBar {
    pub name: &'static str,
    pub parts: Vec<(Style, u64, String)>,
    pub reading: String,
}

pub const SCALAR: Style = Style::Bar(Colour::Mint);
pub const VECTOR: Style = Style::Bar(Colour::Together);
pub const UNUSED: Style = Style::Bar(Colour::Wash);
pub const COSTLY: Style = Style::Bar(Colour::Warning);

/// Round numbers within `cycles`, at most about eight.
pub fn ticks(cycles: &std::ops::Range<u64>) -> impl Iterator<Item = u64> + use<> {
    let gap = [1, 2, 4, 8, 16, 32, 64]
        .into_iter()
        .find(|gap| gap * 8 >= cycles.end - cycles.start)
        .unwrap_or(128);
    (cycles.start.next_multiple_of(gap)..=cycles.end).step_by(gap as usize)
}
