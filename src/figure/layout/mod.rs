//! Lays the views out as [`Frame`](super::frame::Frame)s, at whatever width there is.

pub mod block;
mod cells;
pub mod contest;
pub mod cost;
pub mod grid;
mod lettering;
pub mod memory;
pub mod picture;
pub mod race;
pub mod row;
pub mod slots;

/// Below this width, a row's words stand above its cells.
const NARROW: f64 = 480.0;
/// From this width on, the labels' column has room for a view's name too.
const WIDE: f64 = 740.0;

/// Every row has the same three columns, so that a lane's cells line up: its label, its lanes and
/// its note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Columns {
    pub width: f64,
    pub lanes: u32,
    /// Where labels start.
    pub indent: f64,
    /// The edges of the lanes, with half a gap inside each.
    pub left: f64,
    pub right: f64,
    pub gap: f64,
    /// Of labels and notes.
    pub text_size: f64,
    pub is_narrow: bool,
    pub is_wide: bool,
}

impl Columns {
    pub fn new(width: f64, lanes: u32, is_projected: bool) -> Self {
        let is_narrow = width < NARROW;
        let is_tight = width < 640.0 && lanes > 8;
        // On a projector height is scarce, and a few lanes can spare some width.
        let is_wide = width >= WIDE || is_projected && lanes <= 8 && width >= 560.0;
        let (label, note) = match width {
            ..NARROW => (0.0, 0.0),
            _ if is_wide => ((width * 0.22).clamp(164.0, 180.0), 128.0),
            _ if is_tight => (94.0, 106.0),
            _ => (f64::min(width * 0.21, 138.0), 128.0),
        };
        let pitch = (width - label - note) / f64::from(lanes.max(1));
        Self {
            width,
            lanes: lanes.max(1),
            indent: 0.0,
            left: label,
            right: width - note,
            gap: (pitch * 0.1).round().clamp(1.0, 5.0),
            text_size: if is_tight {
                11.0
            } else if is_projected {
                13.0
            } else {
                12.0
            },
            is_narrow,
            is_wide,
        }
    }

    /// The same, with labels that leave this much room to their left.
    pub fn indented(self, indent: f64) -> Self {
        Self { indent, ..self }
    }

    /// From one lane to the next.
    pub fn pitch(&self) -> f64 {
        (self.right - self.left) / f64::from(self.lanes)
    }

    pub fn middle_of(&self, lane: usize) -> f64 {
        self.left + (lane as f64 + 0.5) * self.pitch()
    }

    pub fn lane_at(&self, x: f64) -> Option<usize> {
        (self.left..self.right)
            .contains(&x)
            .then(|| ((x - self.left) / self.pitch()) as usize)
    }
}
