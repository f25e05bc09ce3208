//! Free-form pictures, which stretch to any size. Across and down both run from 0 to 100.

use super::frame::{Form, Point, Shape};
use super::style::Style;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub label: String,
    /// What stands to its right.
    pub notes: Vec<Note>,
    /// In rows of the other views.
    pub height: f64,
    /// It keeps this width for each unit of height, and does not fill the columns.
    pub aspect: Option<f64>,
    pub shapes: Vec<Shape>,
    pub handle: Option<Handle>,
    /// The values that [`Handle::Heights`] changes.
    pub heights: Vec<f64>,
    /// The room that a value has. With it, values are as large as fits, and words keep their size.
    pub cell: Option<Point>,
    /// What stands to its left in place of the label, and how far down.
    pub captions: Vec<(f64, String)>,
    /// It takes the labels' column too, and has no label or captions.
    pub is_wide: bool,
    pub headings: Vec<Heading>,
}

/// Words above and under a stretch of a drawing. They keep their room however small that is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub left: f64,
    pub right: f64,
    pub name: String,
    pub about: String,
    /// An empty one keeps its room.
    pub foot: Option<String>,
}

/// An element's box: its middle, its size and its style.
#[derive(Clone, Copy)]
pub struct MapTile {
    pub middle: Point,
    pub size: Point,
    pub style: Style,
}

impl MapTile {
    pub fn with_value(self, value: String) -> Vec<Shape> {
        let (x, y) = self.middle;
        let (width, height) = self.size;
        let corner = (x - width / 2.0, y - height / 2.0);
        let text_style = match self.style {
            Style::Busy(colour) => Style::On(colour),
            _ => Style::Value,
        };
        vec![
            Shape::new(self.style, Form::sized_box(corner, width, height)),
            Shape::new(text_style, Form::label(self.middle, value)),
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    Figure { value: String, name: String },
    Key { style: Style, meaning: String },
}

/// How a pointer or the keys change the input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handle {
    /// Each of `count` values is dragged up and down. `top` and `bottom` are those at the edges.
    Heights {
        columns: u32,
        count: u32,
        top: f64,
        bottom: f64,
    },
    /// One cell of a grid is chosen.
    Cell {
        width: u32,
        height: u32,
        chosen: u32,
    },
}

impl Handle {
    /// The element at a point of the drawing, and the value that it would get there.
    pub fn at(self, (x, y): Point) -> Option<(u32, i64)> {
        let nth = |share: f64, of: u32| {
            (0.0..100.0)
                .contains(&share)
                .then(|| (share / 100.0 * f64::from(of)) as u32)
        };
        match self {
            Handle::Heights {
                columns,
                count,
                top,
                bottom,
            } => {
                let index = nth(x, columns).filter(|&index| index < count)?;
                let value = top + (bottom - top) * y.clamp(0.0, 100.0) / 100.0;
                Some((index, value.round() as i64))
            }
            Handle::Cell { width, height, .. } => {
                Some((nth(y, height)? * width + nth(x, width)?, 0))
            }
        }
    }
}

impl Drawing {
    pub fn new(label: &str, height: f64) -> Self {
        Self {
            label: label.into(),
            height,
            ..Self::default()
        }
    }

    pub fn add(&mut self, style: Style, form: Form) {
        self.shapes.push(Shape::new(style, form));
    }

    /// Shapes that stand at `to`. They fly in if they have just come from somewhere else.
    pub fn add_moved(&mut self, shapes: Vec<Shape>, from: Option<Point>, to: Point) {
        match from {
            Some(from) if from != to => {
                let offset = (from.0 - to.0, from.1 - to.1);
                self.shapes.push(Shape::arriving(offset, shapes));
            }
            _ => self.shapes.extend(shapes),
        }
    }

    pub fn caption(&mut self, down: f64, text: impl Into<String>) {
        self.captions.push((down, text.into()));
    }

    pub fn note(&mut self, value: impl ToString, name: &str) {
        self.notes.push(Note::Figure {
            value: value.to_string(),
            name: name.into(),
        });
    }

    pub fn key(&mut self, style: Style, meaning: &str) {
        self.notes.push(Note::Key {
            style,
            meaning: meaning.into(),
        });
    }

    /// For a screen reader.
    pub fn description(&self) -> String {
        let mut text = format!("Picture of {}", self.label);
        for heading in &self.headings {
            if let Some(foot) = heading.foot.as_ref().filter(|foot| !foot.is_empty()) {
                text += &format!(". {} {foot}", heading.name);
            }
        }
        for note in &self.notes {
            if let Note::Figure { value, name } = note {
                text += &format!(". {value} {name}");
            }
        }
        text
    }
}

/// The middle of a column, of `columns`.
pub fn across(column: f64, columns: u32) -> f64 {
    (column + 0.5) * 100.0 / f64::from(columns)
}

/// An S that leaves and arrives going straight down. It stops at the drawing's sides.
pub fn curve(from: Point, to: Point) -> Vec<Point> {
    const PIECES: u32 = 14;
    let from = (from.0.clamp(0.0, 100.0), from.1);
    let to = (to.0.clamp(0.0, 100.0), to.1);
    if from.0 == to.0 {
        return vec![from, to];
    }
    let mut points = Vec::new();
    for piece in 0..=PIECES {
        // A cubic Bézier curve, with both control points half way down.
        let t = f64::from(piece) / f64::from(PIECES);
        let over = t * t * (3.0 - 2.0 * t);
        let down = 1.5 * t * (1.0 - t) + t * t * t;
        points.push((
            from.0 + (to.0 - from.0) * over,
            from.1 + (to.1 - from.1) * down,
        ));
    }
    points
}

/// A band along a [`curve`], with a width at each end.
pub fn ribbon(from: Point, from_width: f64, to: Point, to_width: f64) -> Form {
    let side = |by: f64| {
        let start = (from.0 + by * from_width, from.1);
        curve(start, (to.0 + by * to_width, to.1))
    };
    let mut outline = side(-0.5);
    outline.extend(side(0.5).into_iter().rev());
    Form::Area(outline)
}

/// The least and the greatest, at least 1 apart.
pub fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite: Vec<f64> = values.filter(|value| value.is_finite()).collect();
    let least = finite.iter().copied().reduce(f64::min).unwrap_or(0.0);
    (least, finite.into_iter().fold(least + 1.0, f64::max))
}
