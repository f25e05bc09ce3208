//! A program's copies and kernels against time: a row for each stream, and one for each engine.

use crate::figure::drawing::{Drawing, MapTile};
use crate::figure::frame::Form;
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::host::gpu::{Deed, Direction, Entry};
use crate::timing::model::Gpu;
use crate::words;
use std::collections::BTreeSet;

const MOST_STREAMS: usize = 8;
const MOST_BARS: usize = 256;
/// In percent of the drawing's height.
const STREAMS_TOP: f64 = 2.0;
const STREAMS_BOTTOM: f64 = 54.0;
const ENGINES_TOP: f64 = 62.0;
const ENGINES_BOTTOM: f64 = 89.0;
const AXIS: f64 = 96.0;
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

    /// Nothing unless it uses streams of its own, and few enough to draw. What the host has not
    /// asked for in `steps` steps is faint. With `is_veiled`, only the first three are drawn.
    pub fn draw(&self, steps: u64, is_veiled: bool) -> Option<Drawing> {
        let few = self.bars.iter().take(MOST_BARS);
        let streams = Vec::from_iter(BTreeSet::from_iter(few.map(|bar| bar.stream)));
        if streams.last()? == &0 || streams.len() > MOST_STREAMS || self.bars.len() > MOST_BARS {
            return None;
        }
        let mut drawing = Drawing::new("the streams against time", 11.0);
        let whole = self.span().max(self.sum()).max(1);
        let start = self.start();
        let across = |time: u64| 100.0 * (time - start) as f64 / whole as f64;
        let pitch = (STREAMS_BOTTOM - STREAMS_TOP) / streams.len().max(4) as f64;
        let stream_row = |row: usize| (STREAMS_TOP + (row as f64 + 0.5) * pitch, 0.84 * pitch);
        let engine_row = |row: usize| {
            let pitch = (ENGINES_BOTTOM - ENGINES_TOP) / ENGINES.len() as f64;
            (ENGINES_TOP + (row as f64 + 0.5) * pitch, 0.74 * pitch)
        };
        drawing.cell = Some((100.0 / self.bars.len().max(12) as f64 * 0.6, 0.55 * pitch));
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
            let (left, right) = (across(bar.start), across(bar.end));
            let row = streams.partition_point(|&stream| stream < bar.stream);
            let places = [
                (stream_row(row), word.into()),
                (engine_row(bar.engine), bar.stream.to_string()),
            ];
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
        drawing.add(Style::Remark, Form::label((0.0, AXIS), "0"));
        if !is_veiled {
            self.add_end(&mut drawing, across(start + self.span()));
        }
        for (name, _, colour) in ENGINES {
            drawing.key(Style::Busy(colour), name);
        }
        Some(drawing)
    }

    fn add_end(&self, drawing: &mut Drawing, end: f64) {
        let time = words::time(self.span() as f64);
        drawing.add(
            Style::Pivot,
            Form::Line((end, 0.0), (end, ENGINES_BOTTOM + 2.0)),
        );
        let words = format!("{time}, estimated for {}", self.gpu.with_article());
        drawing.add(Style::Title, Form::label((end, AXIS), words));
        if let Some(bars) = self.span_in_bars() {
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
