//! A line chart, laid out in a fixed box.

use super::frame::{Anchor, Form, Frame, Point};
use super::palette::Colour;
use super::style::Style;
use crate::words::grouped;
use serde::{Deserialize, Serialize};

pub const WIDTH: f64 = 440.0;
pub const HEIGHT: f64 = 500.0;
/// The edges of the plot within the box.
pub const LEFT: f64 = 44.0;
pub const RIGHT: f64 = WIDTH - 12.0;
pub const TOP: f64 = 10.0;
pub const BOTTOM: f64 = HEIGHT - 42.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub x_values: Vec<f64>,
    pub x_is_logarithmic: bool,
    /// Its y is a time, on a logarithmic scale. Otherwise it is a saving in percent.
    pub shows_time: bool,
    /// A value of x to mark, with its label.
    pub mark: Option<(f64, String)>,
    pub series: Vec<Series>,
    /// Levels that somebody else has claimed, with their labels.
    pub claims: Vec<(f64, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Which of the compared runs it is for.
    pub rival: usize,
    /// It comes from hardware, not from the model.
    pub is_measured: bool,
    pub points: Vec<(f64, f64)>,
    /// Where it crosses zero.
    pub break_even: Vec<f64>,
}

/// A chart that has been laid out, with its words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub title: String,
    /// How the knobs of the other charts stand.
    pub fixed: String,
    pub frame: Frame,
    pub spots: Vec<Spot>,
    /// The claimed levels in words, for a screen reader.
    pub claims: Vec<String>,
    /// The stressed rival's name, and where it breaks even.
    pub verdict: Option<(String, String)>,
}

/// A point of a chart, which stands for a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub at: Point,
    pub name: String,
    pub rival: usize,
    pub is_measured: bool,
    pub value: u32,
}

impl Chart {
    pub fn x(&self, value: f64) -> f64 {
        let scaled = |value: f64| {
            if self.x_is_logarithmic {
                value.ln()
            } else {
                value
            }
        };
        let first = scaled(self.x_values[0]);
        let last = scaled(self.x_values[self.x_values.len() - 1]);
        LEFT + 8.0 + (RIGHT - LEFT - 16.0) * (scaled(value) - first) / (last - first)
    }

    /// Round numbers that span every point and zero.
    pub fn y_ticks(&self) -> Vec<f64> {
        let values = self
            .series
            .iter()
            .flat_map(|series| &series.points)
            .map(|point| point.1)
            .chain(self.claims.iter().map(|claim| claim.0));
        let (least, most) = values.fold((0.0, 1.0), |(least, most): (f64, f64), value| {
            (least.min(value), most.max(value))
        });
        if self.shows_time {
            return (0..=most.log2().ceil().max(1.0) as i32)
                .map(|power| 2f64.powi(power))
                .collect();
        }
        let rough = (most - least) / 8.0;
        let power = libm::pow(10.0, libm::log10(rough).floor());
        let gap = [1.0, 2.0, 5.0, 10.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|&gap| gap >= rough)
            .unwrap_or(rough);
        ((least / gap).floor() as i32..=(most / gap).ceil() as i32)
            .map(|tick| f64::from(tick) * gap)
            .collect()
    }

    /// `ticks` are those of [`Self::y_ticks`].
    pub fn y(&self, value: f64, ticks: &[f64]) -> f64 {
        let scaled = |value: f64| if self.shows_time { value.ln() } else { value };
        BOTTOM
            - (BOTTOM - TOP) * (scaled(value) - scaled(ticks[0]))
                / (scaled(ticks[ticks.len() - 1]) - scaled(ticks[0]))
    }

    pub fn show_y(&self, value: f64) -> String {
        if self.shows_time {
            grouped(value as u64)
        } else {
            super::race::show_saving(value)
        }
    }

    /// The x values that have room for a label.
    pub fn x_ticks(&self) -> Vec<f64> {
        let mut ticks = self.x_values.clone();
        ticks.dedup_by(|next, kept| self.x(*next) - self.x(*kept) < 30.0);
        ticks
    }

    /// `chosen` is the rival to stress, or 0 for all.
    pub fn frame(&self, axis: &str, chosen: usize) -> Frame {
        let ticks = self.y_ticks();
        let mut frame = Frame::new(WIDTH, HEIGHT);
        self.add_axes(&mut frame, axis, &ticks);
        let mut in_order: Vec<&Series> = self.series.iter().collect();
        in_order.sort_by_key(|series| series.rival == chosen);
        for series in in_order {
            let first = frame.shapes.len();
            self.add_series(&mut frame, series, &ticks);
            if chosen != 0 && chosen != series.rival {
                frame.fade_from(first, 0.45);
            }
        }
        frame
    }

    fn add_axes(&self, frame: &mut Frame, axis: &str, ticks: &[f64]) {
        let level =
            |value: f64| Form::Line((LEFT, self.y(value, ticks)), (RIGHT, self.y(value, ticks)));
        let mut labels = Vec::new();
        for &tick in ticks {
            frame.add(
                if tick == 0.0 {
                    Style::Zero
                } else {
                    Style::Rail
                },
                level(tick),
            );
            labels.push((
                (LEFT - 6.0, self.y(tick, ticks)),
                Anchor::End,
                self.show_y(tick),
            ));
        }
        for tick in self.x_ticks() {
            labels.push((
                (self.x(tick), BOTTOM + 12.0),
                Anchor::Middle,
                grouped(tick as u64),
            ));
        }
        labels.push((
            (f64::midpoint(LEFT, RIGHT), HEIGHT - 10.0),
            Anchor::Middle,
            axis.into(),
        ));
        if let Some((value, text)) = &self.mark {
            let x = self.x(*value);
            frame.add(Style::Claim, Form::Line((x, TOP), (x, BOTTOM)));
            labels.push(((x - 6.0, TOP + 26.0), Anchor::End, text.clone()));
        }
        for ((value, text), offset) in self.claims.iter().zip([-8.0, 8.0]) {
            frame.add(Style::Claim, level(*value));
            let y = f64::max(self.y(*value, ticks) + offset, TOP - 4.0);
            labels.push(((LEFT + 4.0, y), Anchor::Start, format!("{text}: {value}%")));
        }
        for (at, anchor, text) in labels {
            frame.add_text(Style::Remark, at, anchor, 12.5, &text);
        }
    }

    fn add_series(&self, frame: &mut Frame, series: &Series, ticks: &[f64]) {
        let colour = Colour::of_rival(series.rival);
        let is_measured = series.is_measured;
        let corners: Vec<Point> = series
            .points
            .iter()
            .map(|&(x, y)| (self.x(x), self.y(y, ticks)))
            .collect();
        frame.add(
            Style::Trend {
                colour,
                is_measured,
            },
            Form::Path(corners.clone()),
        );
        for &value in &series.break_even {
            frame.add(
                Style::BreakEven {
                    colour,
                    is_measured,
                },
                diamond((self.x(value), self.y(0.0, ticks))),
            );
        }
        for at in corners {
            frame.add(
                Style::Spot {
                    colour,
                    is_measured,
                },
                spot(at),
            );
        }
    }
}

/// A plot's frame, stretched to a size. Its text and its marks keep theirs.
pub fn resized(frame: &Frame, (width, height): Point) -> Frame {
    let scale = (width / frame.width, height / frame.height);
    let mut resized = Frame {
        width,
        height,
        shapes: frame.shapes.clone(),
    };
    for shape in &mut resized.shapes {
        shape.transform(scale, (0.0, 0.0));
        shape.form = match &shape.form {
            Form::Box(from, to) => spot((from.0.midpoint(to.0), from.1.midpoint(to.1))),
            Form::Area(corners) => diamond((corners[0].0, corners[1].1)),
            other => other.clone(),
        };
    }
    resized
}

fn diamond((x, y): Point) -> Form {
    Form::Area(vec![(x, y - 6.0), (x + 6.0, y), (x, y + 6.0), (x - 6.0, y)])
}

fn spot((x, y): Point) -> Form {
    Form::sized_box((x - 3.75, y - 3.75), 7.5, 7.5)
}

/// What a page's charts show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartKey {
    pub rivals: Vec<String>,
    /// The one that was measured.
    pub gpu: Option<String>,
    pub has_claims: bool,
}

/// The entries of a legend: a sample of each mark, and its meaning.
pub fn legend(key: &ChartKey) -> Vec<(Frame, String)> {
    let sample = |shapes: &[(Style, Form)], meaning: &str| {
        let mut frame = Frame::new(26.0, 14.0);
        for (style, form) in shapes {
            frame.add(*style, form.clone());
        }
        (frame, meaning.to_string())
    };
    let middle = (13.0, 7.0);
    let line = Form::Line((0.0, 7.0), (26.0, 7.0));
    let mut entries = Vec::new();
    for (rival, name) in key.rivals.iter().enumerate().skip(1) {
        entries.push(sample(
            &[(
                Style::Busy(Colour::of_rival(rival)),
                Form::Box((14.0, 1.0), (26.0, 13.0)),
            )],
            name,
        ));
    }
    let colour = Colour::Ink;
    let mut sources = vec![(false, "this model".to_string())];
    sources.extend((key.gpu.iter()).map(|gpu| (true, format!("measured on an {gpu}"))));
    for (is_measured, meaning) in sources {
        let trend = (
            Style::Trend {
                colour,
                is_measured,
            },
            line.clone(),
        );
        entries.push(sample(
            &[
                trend,
                (
                    Style::Spot {
                        colour,
                        is_measured,
                    },
                    spot(middle),
                ),
            ],
            &meaning,
        ));
    }
    if key.has_claims {
        entries.push(sample(&[(Style::Claim, line)], "claimed by the case study"));
    }
    entries.push(sample(
        &[(
            Style::BreakEven {
                colour,
                is_measured: false,
            },
            diamond((19.0, 7.0)),
        )],
        "break-even",
    ));
    entries
}

/// Where a straight line between neighbouring points meets zero.
pub fn crossings(points: &[(f64, f64)]) -> Vec<f64> {
    let crossing = |pair: &[(f64, f64)]| {
        let (x0, y0) = pair[0];
        let (x1, y1) = pair[1];
        ((y0 > 0.0) != (y1 > 0.0)).then(|| x0 + (x1 - x0) * y0 / (y0 - y1))
    };
    points.windows(2).filter_map(crossing).collect()
}
