//! The grid as a map of tiles. A line of blocks is folded, and a 3-D grid is cut into slices.

use super::Columns;
use crate::figure::frame::{Anchor, Form, Frame, Point, fitted, text_width};
use crate::figure::grid::{GridTile, GridView};
use crate::figure::palette::Colour;
use crate::figure::style::Style;

const LARGEST_TILE: f64 = 72.0;
/// Between slices, in tiles.
const SLICE_GAP: f64 = 0.5;
/// Of the key beside the map, and under a narrow one.
const KEY_BESIDE: f64 = 64.0;
const KEY_HEIGHT: f64 = 18.0;
const AHEAD_OPACITY: f64 = 0.42;

/// Where the tiles lie. The tiles of a line of blocks count as slices of one each.
struct TilePlan {
    across: usize,
    down: usize,
    slices: usize,
    abreast: usize,
    gap: f64,
    pitch: f64,
}

impl TilePlan {
    fn new(view: &GridView, (width, height): Point) -> Self {
        let counts = view.tiling.counts().map(|count| count.max(1) as usize);
        let is_line = counts.iter().filter(|&&count| count > 1).count() <= 1;
        let [across, down, slices] = if is_line {
            [1, 1, view.tiles.len().max(1)]
        } else {
            counts
        };
        let mut plan = Self {
            across,
            down,
            slices,
            abreast: 1,
            gap: if is_line { 0.0 } else { SLICE_GAP },
            pitch: 0.0,
        };
        // Folded at a power of two, a pattern in the blocks' numbers shows as one.
        let powers = (0..=10).map(|power| slices.min(1 << power));
        let choices: Vec<usize> = if is_line {
            powers.collect()
        } else {
            (1..=slices).collect()
        };
        for abreast in choices {
            let (wide, high) = plan.size_in_tiles(abreast);
            let pitch = (width / wide).min(height / high).min(LARGEST_TILE);
            if pitch >= plan.pitch {
                plan.pitch = pitch;
                plan.abreast = abreast;
            }
        }
        if plan.pitch > 3.0 {
            plan.pitch = plan.pitch.floor();
        }
        plan
    }

    fn size_in_tiles(&self, abreast: usize) -> Point {
        let side =
            |slices: usize, tiles: usize| slices as f64 * (tiles as f64 + self.gap) - self.gap;
        (
            side(abreast, self.across),
            side(self.slices.div_ceil(abreast), self.down),
        )
    }

    fn corner(&self, tile: usize) -> Point {
        let slice = tile / (self.across * self.down);
        let x = (slice % self.abreast) as f64 * (self.across as f64 + self.gap);
        let y = (slice / self.abreast) as f64 * (self.down as f64 + self.gap);
        (
            (x + (tile % self.across) as f64) * self.pitch,
            (y + (tile / self.across % self.down) as f64) * self.pitch,
        )
    }
}

/// The tiles alone, as large as fits `room`. The frame has the size that they take.
pub fn map(view: &GridView, room: Point) -> Frame {
    let plan = TilePlan::new(view, room);
    let (wide, high) = plan.size_in_tiles(plan.abreast);
    let mut frame = Frame::new(wide * plan.pitch, high * plan.pitch);
    let gap = if plan.pitch < 4.0 {
        0.0
    } else {
        (plan.pitch * 0.08).round().clamp(1.0, 4.0)
    };
    let side = plan.pitch - gap;
    let most_idle = most_idle(view);
    let corner_of = |tile: usize| {
        let (left, top) = plan.corner(tile);
        (left + gap / 2.0, top + gap / 2.0)
    };
    for (index, tile) in view.tiles.iter().enumerate() {
        add_tile(&mut frame, tile, corner_of(index), side, most_idle);
    }
    for (index, _) in view
        .tiles
        .iter()
        .enumerate()
        .filter(|(_, tile)| tile.has_finding)
    {
        add_warning(&mut frame, corner_of(index), side);
    }
    if !view.tiles.is_empty() {
        let (left, top) = corner_of(view.followed_tile());
        frame.add(
            Style::Current,
            Form::sized_box((left - 0.5, top - 0.5), side + 1.0, side + 1.0),
        );
    }
    frame
}

/// The tile at a point of the [`map`] for the same `room`.
pub fn tile_on_map(view: &GridView, room: Point, (x, y): Point) -> Option<usize> {
    let plan = TilePlan::new(view, room);
    (0..view.tiles.len()).find(|&tile| {
        let (left, top) = plan.corner(tile);
        (left..left + plan.pitch).contains(&x) && (top..top + plan.pitch).contains(&y)
    })
}

fn most_idle(view: &GridView) -> u8 {
    view.tiles
        .iter()
        .filter_map(|tile| tile.idle_percent)
        .max()
        .unwrap_or(0)
}

fn add_tile(frame: &mut Frame, tile: &GridTile, corner: Point, side: f64, most_idle: u8) {
    let (colour, strength) = match tile.idle_percent {
        // A few percent must not look like the worst, even where it is.
        Some(idle @ 1..) => (
            Colour::Heat,
            0.35 + 0.65 * f64::from(idle) / f64::from(most_idle.max(25)),
        ),
        _ => (Colour::Hatch, 0.55),
    };
    let style = if side < 12.0 {
        Style::Flat(colour)
    } else {
        Style::Busy(colour)
    };
    let first = frame.shapes.len();
    // What is still to run is smaller too, since a pale tile might be one with few idle slots.
    let inset = if tile.is_ahead && side >= 6.0 {
        (side * 0.1).clamp(1.0, 3.0)
    } else {
        0.0
    };
    let inner = side - 2.0 * inset;
    frame.add(
        style,
        Form::sized_box((corner.0 + inset, corner.1 + inset), inner, inner),
    );
    frame.fade_from(
        first,
        strength * if tile.is_ahead { AHEAD_OPACITY } else { 1.0 },
    );
    if let Some(idle @ 1..) = tile.idle_percent.filter(|_| side >= 26.0) {
        let middle = (corner.0 + side / 2.0, corner.1 + side / 2.0);
        let style = if tile.is_ahead {
            Style::Faded
        } else {
            Style::Value
        };
        frame.add_text(
            style,
            middle,
            Anchor::Middle,
            (side * 0.26).clamp(10.0, 15.0),
            &format!("{idle}%"),
        );
    }
}

/// A triangle: in the corner of a tile with room for a figure, or else all over it.
fn add_warning(frame: &mut Frame, (left, top): Point, side: f64) {
    let size = if side >= 26.0 {
        side * 0.3
    } else {
        (side * 0.75).max(5.0)
    };
    let (x, y) = if side >= 26.0 {
        (left + side - size / 2.0 - 2.0, top + size / 2.0 + 2.0)
    } else {
        (left + side / 2.0, top + side / 2.0)
    };
    let half = size / 2.0;
    let points = vec![
        (x, y - half),
        (x + half, y + half * 0.8),
        (x - half, y + half * 0.8),
    ];
    frame.add(Style::Flat(Colour::Warning), Form::Area(points));
}

fn key_height(columns: &Columns) -> f64 {
    if columns.is_narrow { KEY_HEIGHT } else { 0.0 }
}

fn room(view: &GridView, columns: &Columns, height: f64) -> Point {
    let (least, most) = extent(view, columns);
    (
        columns.right - columns.left,
        height.clamp(least, most) - key_height(columns),
    )
}

/// The least height that it needs, and the most that it can use.
pub fn extent(view: &GridView, columns: &Columns) -> (f64, f64) {
    let plan = TilePlan::new(view, (columns.right - columns.left, 512.0));
    let most = (plan.size_in_tiles(plan.abreast).1 * plan.pitch).max(KEY_BESIDE);
    let least = most.min(if view.tiles.len() > 64 {
        96.0
    } else {
        KEY_BESIDE
    });
    (least + key_height(columns), most + key_height(columns))
}

/// The map in the lanes' columns, with its key. `height` is cut to its [`extent`].
pub fn grid(view: &GridView, columns: &Columns, height: f64) -> Frame {
    let room = room(view, columns, height);
    let map = map(view, room);
    let mut frame = Frame::new(
        columns.width,
        if columns.is_narrow {
            map.height + KEY_HEIGHT
        } else {
            map.height.max(KEY_BESIDE)
        },
    );
    let key_left = columns.left + map.width + 14.0;
    frame.place((columns.left, 0.0), map);
    let size = columns.text_size - 1.0;
    if columns.is_narrow {
        let middle = frame.height - KEY_HEIGHT / 2.0 + 2.0;
        add_key(&mut frame, view, (0.0, middle), size, true);
        return frame;
    }
    let mut lines = vec![(Style::Plain, view.about.clone())];
    if let Some(blocks) = view.tile_size() {
        lines.extend([
            (Style::Remark, "each tile is".into()),
            (Style::Remark, blocks),
        ]);
    }
    for (line, (style, words)) in lines.into_iter().enumerate() {
        let words = fitted(&words, style, size, columns.left - 4.0);
        frame.add_text(
            style,
            (0.0, 8.0 + 16.0 * line as f64),
            Anchor::Start,
            size,
            &words,
        );
    }
    add_key(&mut frame, view, (key_left, 8.0), size, false);
    frame
}

/// The tile at a point of the [`grid`] that was laid out with the same arguments.
pub fn tile_at(view: &GridView, columns: &Columns, height: f64, (x, y): Point) -> Option<usize> {
    tile_on_map(view, room(view, columns, height), (x - columns.left, y))
}

fn add_key(
    frame: &mut Frame,
    view: &GridView,
    (mut left, mut middle): Point,
    size: f64,
    is_abreast: bool,
) {
    let most_idle = most_idle(view);
    let plain = GridTile {
        block: 0,
        idle_percent: None,
        has_finding: false,
        is_ahead: false,
    };
    let mut keys = Vec::new();
    if view.tiles.iter().any(|tile| tile.idle_percent == Some(0)) {
        keys.push((plain, "none idle".to_string()));
    }
    if most_idle > 0 {
        keys.push((
            GridTile {
                idle_percent: Some(most_idle),
                ..plain
            },
            format!("{most_idle}% idle"),
        ));
    }
    if let Some(&ahead) = view.tiles.iter().find(|tile| tile.is_ahead) {
        keys.push((
            GridTile {
                has_finding: false,
                ..ahead
            },
            "not yet run".into(),
        ));
    }
    if view.tiles.iter().any(|tile| tile.has_finding) {
        keys.push((
            GridTile {
                has_finding: true,
                ..plain
            },
            "a finding".into(),
        ));
    }
    for (tile, words) in keys {
        if tile.has_finding {
            add_warning(frame, (left - 1.0, middle - 6.0), 12.0);
        } else {
            add_tile(frame, &tile, (left, middle - 5.0), 10.0, most_idle);
        }
        frame.add_text(
            Style::Remark,
            (left + 15.0, middle),
            Anchor::Start,
            size,
            &words,
        );
        if is_abreast {
            left += text_width(&words, Style::Remark, size) + 25.0;
        } else {
            middle += 16.0;
        }
    }
}
