//! A grey image, as one shape.

use super::frame::{Point, rounded};
use serde::{Deserialize, Serialize};

/// The eye tells few more apart in a small picture, and each costs a change of colour.
const GREYS: u8 = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pixels {
    /// The top left corner and the bottom right one.
    pub from: Point,
    pub to: Point,
    pub columns: u32,
    /// Row by row, from 0 for black to 255. Nothing leaves a pixel clear.
    pub brightness: Vec<Option<u8>>,
}

/// All the pixels of one grey.
pub struct Layer {
    pub colour: String,
    /// Their corners. Neighbours in a row are one box.
    pub boxes: Vec<(Point, Point)>,
}

impl Pixels {
    pub fn layers(&self) -> Vec<Layer> {
        let mut layers = Vec::new();
        for grey in 0..GREYS {
            let level = u32::from(grey) * 255 / u32::from(GREYS - 1);
            layers.push(Layer {
                colour: format!("#{level:02x}{level:02x}{level:02x}"),
                boxes: Vec::new(),
            });
        }
        let columns = self.columns.max(1) as usize;
        let rows = self.brightness.len().div_ceil(columns);
        let corner = |column: usize, row: usize| {
            (
                self.from.0 + (self.to.0 - self.from.0) * column as f64 / columns as f64,
                self.from.1 + (self.to.1 - self.from.1) * row as f64 / rows as f64,
            )
        };
        let grey_of = |pixel: &Option<u8>| pixel.map(|it| it / (u8::MAX / GREYS + 1));
        for (row, line) in self.brightness.chunks(columns).enumerate() {
            let mut column = 0;
            for run in line.chunk_by(|one, next| grey_of(one) == grey_of(next)) {
                if let Some(grey) = grey_of(&run[0]) {
                    let corners = (corner(column, row), corner(column + run.len(), row + 1));
                    layers[usize::from(grey)].boxes.push(corners);
                }
                column += run.len();
            }
        }
        layers.retain(|layer| !layer.boxes.is_empty());
        layers
    }
}

impl Layer {
    /// As an SVG path's `d`.
    pub fn path(&self) -> String {
        let mut path = String::new();
        for &(from, to) in &self.boxes {
            let [left, top, right, bottom] = [from.0, from.1, to.0, to.1].map(rounded);
            path += &format!("M{left} {top}H{right}V{bottom}H{left}z");
        }
        path
    }
}
