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

/// The least and the greatest, at least 1 apart.
pub fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite: Vec<f64> = values.filter(|value| value.is_finite()).collect();
    let least = finite.iter().copied().reduce(f64::min).unwrap_or(0.0);
    (least, finite.into_iter().fold(least + 1.0, f64::max))
}
