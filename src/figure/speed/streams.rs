//! A program's copies and kernels against time: a row for each stream, and one for each engine.

use crate::figure::drawing::{Drawing, MapTile};
use crate::figure::frame::{Form, Point};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::host::gpu::{Deed, Direction, Entry};
use crate::timing::model::Gpu;
use crate::words;
use std::collections::BTreeSet;

const MOST_STREAMS: usize = 8;
const MOST_BARS: usize = 256;
/// In rows: between the streams and the engines, and for the times under those.
const GAP: f64 = 0.5;
const AXIS: f64 = 1.0;
/// Each engine's name, the word on its bars, and their colour.
const ENGINES: [(&str, &str, Colour); 3] = [
    ("to the device", "in", Colour::Sky),
    ("kernels", "run", Colour::Blue),
    ("to the host", "out", Colour::Orange),
];

#[derive(Clone, Copy)]
struct Bar {
    stream: u32,
    engine: usize,
    /// The host's steps before it asked for this.
    step: u64,
    start: u64,
    end: u64,
}

/// The kernels of a program, and its copies between host and device.
#[derive(Default)]
pub struct Schedule {
    bars: Vec<Bar>,
    gpu: Gpu,
}

impl Schedule {
    pub fn of(entries: &[Entry], gpu: Gpu) -> Self {
        let mut bars = Vec::new();
        for entry in entries {
            let engine = match entry.deed {
                Deed::Copy {
                    direction: Direction::ToDevice,
                    ..
                } => 0,
                Deed::Launch(_) => 1,
                Deed::Copy {
                    direction: Direction::ToHost,
                    ..
                } => 2,
                _ => continue,
            };
            bars.extend(entry.stream.map(|stream| Bar {
                stream,
                engine,
                step: entry.step,
                start: entry.start,
                end: entry.end,
            }));
        }
        Self { bars, gpu }
    }

    fn start(&self) -> u64 {
        self.bars.iter().map(|bar| bar.start).min().unwrap_or(0)
    }

    /// In nanoseconds, from the start of the first to the end of the last.
    pub fn span(&self) -> u64 {
        self.bars.iter().map(|bar| bar.end).max().unwrap_or(0) - self.start()
    }

    /// In nanoseconds, if each waited for the one before.
    fn sum(&self) -> u64 {
        let lengths = self.bars.iter().map(|bar| bar.end - bar.start);
        lengths.fold(0, u64::saturating_add)
    }

    /// The span, where the mean copy or kernel takes 1.
    pub fn span_in_bars(&self) -> Option<u64> {
        let mean = self.sum() as f64 / self.bars.len() as f64;
        (mean > 0.0).then(|| (self.span() as f64 / mean).round() as u64)
    }

    /// What sets the span.
    pub fn cause(&self) -> &'static str {
        if self.span() >= self.sum() {
            return "each waiting for the one before";
        }
        let mut busy = [0u64; ENGINES.len()];
        for bar in &self.bars {
            busy[bar.engine] = busy[bar.engine].saturating_add(bar.end - bar.start);
        }
        match busy {
            [ins, kernels, outs] if kernels > ins.max(outs) => {
                "the kernels, with copies beside them"
            }
            _ => "the copies, with kernels beside them",
        }
    }

    pub fn has_own_streams(&self) -> bool {
        self.bars.iter().any(|bar| bar.stream != 0)
    }

    /// Nothing if there is none to draw, or too much. What the host has not asked for in `steps`
    /// steps is faint. With `is_veiled`, only the first three are drawn.
    pub fn draw(&self, steps: u64, is_veiled: bool) -> Option<Drawing> {
        if !(1..=MOST_BARS).contains(&self.bars.len()) {
            return None;
        }
        let mut streams = Vec::new();
        if self.has_own_streams() {
            streams.extend(BTreeSet::from_iter(self.bars.iter().map(|bar| bar.stream)));
        }
        if streams.len() > MOST_STREAMS {
            return None;
        }
        let first_engine = match streams.len() {
            0 => 0.0,
            count => count as f64 + GAP,
        };
        let rows = first_engine + ENGINES.len() as f64 + AXIS;
        let mut drawing = Drawing::new("copies and kernels against time", rows);
        let whole = self.span().max(self.sum()).max(1);
        let start = self.start();
        let across = |time: u64| 100.0 * (time - start) as f64 / whole as f64;
        let pitch = 100.0 / rows;
        let stream_row = |row: usize| ((row as f64 + 0.5) * pitch, 0.8 * pitch);
        let engine_row = |row: usize| ((first_engine + row as f64 + 0.5) * pitch, 0.8 * pitch);
        drawing.cell = Some((100.0 / self.bars.len().max(12) as f64 * 0.6, 0.7 * pitch));
        for (row, stream) in streams.iter().enumerate() {
            let name = match stream {
                0 => "default stream".into(),
                _ => format!("stream {stream}"),
            };
            add_track(&mut drawing, stream_row(row), &name);
        }
        for (row, (name, ..)) in ENGINES.into_iter().enumerate() {
            add_track(&mut drawing, engine_row(row), name);
        }
        let shown = if is_veiled { ENGINES.len() } else { MOST_BARS };
        for bar in self.bars.iter().take(shown) {
            let (_, word, colour) = ENGINES[bar.engine];
            let left = across(bar.start);
            let right = across(bar.end);
            let places = match streams.binary_search(&bar.stream) {
                Ok(row) => vec![
                    (stream_row(row), word.into()),
                    (engine_row(bar.engine), bar.stream.to_string()),
                ],
                Err(_) => vec![(engine_row(bar.engine), word.into())],
            };
            for ((middle, height), label) in places {
                let tile = MapTile {
                    middle: ((left + right) / 2.0, middle),
                    size: ((right - left - 0.3).max(0.3), height),
                    style: if bar.step < steps {
                        Style::Busy(colour)
                    } else {
                        Style::Queued(colour)
                    },
                };
                let has_room = right - left > 4.0;
                drawing.shapes.extend(tile.with_value(if has_room {
                    label
                } else {
                    String::new()
                }));
            }
        }
        let axis = 100.0 - AXIS * pitch;
        let words_down = (axis + 100.0) / 2.0;
        drawing.add(Style::Remark, Form::label((0.0, words_down), "0"));
        if !is_veiled {
            let end = across(start + self.span());
            drawing.add(Style::Pivot, Form::Line((end, 0.0), (end, axis)));
            self.add_span(&mut drawing, (end, words_down));
        }
        for (name, _, colour) in ENGINES {
            drawing.key(Style::Busy(colour), name);
        }
        Some(drawing)
    }

    fn add_span(&self, drawing: &mut Drawing, at: Point) {
        let time = words::time(self.span() as f64);
        let words = format!("{time}, estimated for {}", self.gpu.with_article());
        drawing.add(Style::Title, Form::label(at, words));
        if let Some(bars) = self.span_in_bars()
            && self.has_own_streams()
        {
            drawing.note(bars, "times the mean of one copy or kernel");
        }
    }
}

fn add_track(drawing: &mut Drawing, (middle, height): (f64, f64), name: &str) {
    drawing.add(
        Style::Clear,
        Form::sized_box((0.0, middle - height / 2.0), 100.0, height),
    );
    drawing.caption(middle, name);
}
