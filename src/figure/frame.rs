//! Shapes that have been laid out. The screen, SVG, PNG and print all draw these, and nothing else.
//!
//! A unit is a pixel where a rem has 16.

use super::pixels::Pixels;
use super::style::Style;
use serde::{Deserialize, Serialize};

pub type Point = (f64, f64);

/// Of small text in a picture.
pub const SMALL: f64 = 11.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub style: Style,
    pub form: Form,
    /// On top of its style's.
    pub opacity: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// The top left corner and the bottom right one.
    Box(Point, Point),
    Dot(Point),
    Line(Point, Point),
    Path(Vec<Point>),
    Area(Vec<Point>),
    Text(Text),
    Pixels(Pixels),
    /// Shapes that have just come from this far away.
    Arriving {
        from: Point,
        shapes: Vec<Shape>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Text {
    /// It is centred on this height.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Text {
    /// Not every reader of SVG can centre text by itself.
    pub fn baseline(&self) -> f64 {
        self.at.1 + 0.36 * self.size
    }
}

impl Anchor {
    /// As SVG spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Middle => "middle",
            Self::End => "end",
        }
    }
}

impl Form {
    pub fn sized_box(corner: Point, width: f64, height: f64) -> Self {
        Self::Box(
            corner,
            (corner.0 + width.max(0.0), corner.1 + height.max(0.0)),
        )
    }

    pub fn text(at: Point, anchor: Anchor, size: f64, text: impl Into<String>) -> Self {
        Self::Text(Text {
            at,
            anchor,
            size,
            text: text.into(),
        })
    }

    /// Small, and centred on a point.
    pub fn label(at: Point, text: impl Into<String>) -> Self {
        Self::text(at, Anchor::Middle, SMALL, text)
    }
}

impl Shape {
    pub fn new(style: Style, form: Form) -> Self {
        Self {
            style,
            form,
            opacity: 1.0,
        }
    }

    pub fn arriving(from: Point, shapes: Vec<Shape>) -> Self {
        Self::new(Style::Move, Form::Arriving { from, shapes })
    }

    /// Stretches its points, and then moves them. Text and lines keep their sizes.
    pub fn transform(&mut self, scale: Point, by: Point) {
        let place =
            |point: &mut Point| *point = (point.0 * scale.0 + by.0, point.1 * scale.1 + by.1);
        match &mut self.form {
            Form::Box(from, to) | Form::Line(from, to) | Form::Pixels(Pixels { from, to, .. }) => {
                place(from);
                place(to);
            }
            Form::Dot(at) | Form::Text(Text { at, .. }) => place(at),
            Form::Path(points) | Form::Area(points) => {
                for point in points {
                    place(point);
                }
            }
            Form::Arriving { from, shapes } => {
                *from = (from.0 * scale.0, from.1 * scale.1);
                for shape in shapes {
                    shape.transform(scale, by);
                }
            }
        }
    }

    fn count(&self) -> usize {
        match &self.form {
            Form::Arriving { shapes, .. } => shapes.len(),
            Form::Pixels(pixels) => pixels.brightness.len(),
            _ => 1,
        }
    }
}

impl Frame {
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            width,
            height,
            shapes: Vec::new(),
        }
    }

    pub fn add(&mut self, style: Style, form: Form) {
        self.shapes.push(Shape::new(style, form));
    }

    pub fn add_text(&mut self, style: Style, at: Point, anchor: Anchor, size: f64, text: &str) {
        if !text.is_empty() {
            self.add(style, Form::text(at, anchor, size, text));
        }
    }

    /// Fades the shapes that were added from the `first` on.
    pub fn fade_from(&mut self, first: usize, opacity: f64) {
        for shape in &mut self.shapes[first..] {
            shape.opacity *= opacity;
        }
    }

    pub fn place(&mut self, corner: Point, other: Frame) {
        for mut shape in other.shapes {
            shape.transform((1.0, 1.0), corner);
            self.shapes.push(shape);
        }
    }

    /// Grows downwards.
    pub fn append(&mut self, other: Frame) {
        let top = self.height;
        self.height += other.height;
        self.place((0.0, top), other);
    }

    pub fn shape_count(&self) -> usize {
        self.shapes.iter().map(Shape::count).sum()
    }
}

/// About how wide a text is. Layout has no fonts, so that the command gives what the page does.
pub fn text_width(text: &str, style: Style, size: f64) -> f64 {
    let paint = style.paint();
    let width_in_ems = |letter: char| match letter {
        _ if paint.is_mono => 0.6,
        ' ' | 'i' | 'l' | 'j' | '.' | ',' | ':' | ';' | '·' | '\'' => 0.28,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '1' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '…' => 0.88,
        '0'..='9' | 'A'..='Z' => 0.66,
        _ => 0.58,
    };
    let boldness = if paint.weight > 500 && !paint.is_mono {
        1.04
    } else {
        1.0
    };
    // An empty `sum` is -0, and room divided by that is minus infinity.
    let ems = text.chars().fold(0.0, |ems, it| ems + width_in_ems(it));
    ems * size * boldness
}

/// With an ellipsis, if it is wider than `room`.
pub fn fitted(text: &str, style: Style, size: f64, room: f64) -> String {
    if text_width(text, style, size) <= room {
        return text.into();
    }
    let mut shown = String::new();
    for letter in text.chars() {
        if text_width(&format!("{shown}{letter}…"), style, size) > room {
            break;
        }
        shown.push(letter);
    }
    shown + "…"
}

/// Breaks a text between words. A word that is wider than `room` has a line to itself.
pub fn wrapped(text: &str, style: Style, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), style, size) <= room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// With at most two decimals, which is finer than any screen.
pub fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// As an SVG polygon's `points`.
pub fn point_list(points: &[Point]) -> String {
    let pairs: Vec<String> = points
        .iter()
        .map(|&(x, y)| format!("{},{}", rounded(x), rounded(y)))
        .collect();
    pairs.join(" ")
}
