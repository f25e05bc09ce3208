//! A line chart, laid out in a fixed box.

use super::markup::{Tag, number, tag};
use crate::words::grouped;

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

type Finish<'a> = &'a dyn Fn(Tag, &Series, (f64, f64)) -> Tag;

impl Chart {
    pub fn x(&self, value: f64) -> f64 {
        let scaled = |value: f64| {
            if self.x_is_logarithmic {
                value.ln()
            } else {
                value
            }
        };
        let (first, last) = (
            scaled(self.x_values[0]),
            scaled(self.x_values[self.x_values.len() - 1]),
        );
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

    /// `chosen` is the rival to stress, or 0 for all. `point` finishes the mark of each point of a series.
    pub fn svg(&self, axis: &str, chosen: usize, point: Finish) -> Tag {
        let ticks = self.y_ticks();
        let y = |value: f64| self.y(value, &ticks);
        let level = |class: &str, value: f64| {
            tag("path")
                .class(class)
                .set("d", &format!("M{LEFT} {}H{RIGHT}", number(y(value))))
        };
        let label = |anchor: &str, x: f64, y: f64, text: &str| {
            tag("text")
                .class(&format!("tick {anchor}"))
                .at(&[("x", x), ("y", y)])
                .text(text)
        };
        let mut svg = tag("svg")
            .class("plot")
            .set("viewBox", &format!("0 0 {WIDTH} {HEIGHT}"));
        for &tick in &ticks {
            svg.push(level(if tick == 0.0 { "zero" } else { "level" }, tick));
            svg.push(label("to-left", LEFT - 6.0, y(tick), &self.show_y(tick)));
        }
        self.x_ticks().into_iter().for_each(|tick| {
            svg.push(label(
                "",
                self.x(tick),
                BOTTOM + 12.0,
                &grouped(tick as u64),
            ))
        });
        svg.push(label("", f64::midpoint(LEFT, RIGHT), HEIGHT - 10.0, axis));
        if let Some((value, text)) = &self.mark {
            svg.push(
                tag("path")
                    .class("claim")
                    .set("d", &format!("M{} {TOP}V{BOTTOM}", number(self.x(*value)))),
            );
            svg.push(label("to-left", self.x(*value) - 6.0, TOP + 26.0, text));
        }
        for ((value, text), offset) in self.claims.iter().zip([-8.0, 8.0]) {
            svg.push(level("claim", *value));
            svg.push(label(
                "to-right",
                LEFT + 4.0,
                (y(*value) + offset).max(TOP - 4.0),
                &format!("{text}: {value}%"),
            ));
        }
        let with = |is_chosen: bool| {
            self.series
                .iter()
                .filter(move |series| (series.rival == chosen) == is_chosen)
        };
        for series in with(false).chain(with(true)) {
            let source = if series.is_measured {
                "measured"
            } else {
                "modelled"
            };
            let aside = if chosen != 0 && chosen != series.rival {
                " aside"
            } else {
                ""
            };
            let corners: Vec<String> = series
                .points
                .iter()
                .map(|at| format!("{},{}", number(self.x(at.0)), number(y(at.1))))
                .collect();
            let mut group = tag("g").class(&format!(
                "series {} {source}{aside}",
                colour_of_rival(series.rival)
            ));
            group.push(
                tag("polyline")
                    .class(&format!("trend {source}"))
                    .set("points", &corners.join(" ")),
            );
            for &value in &series.break_even {
                let diamond = format!(
                    "M{} {}l6 6-6 6-6-6z",
                    number(self.x(value)),
                    number(y(0.0) - 6.0)
                );
                group.push(
                    tag("path")
                        .class(&format!("even {source}"))
                        .set("d", &diamond),
                );
            }
            for &at in &series.points {
                let rounding = if series.is_measured { 0.0 } else { 4.0 };
                let square = [
                    ("x", -3.75),
                    ("y", -3.75),
                    ("width", 7.5),
                    ("height", 7.5),
                    ("rx", rounding),
                ];
                let place = format!("translate({} {})", number(self.x(at.0)), number(y(at.1)));
                let mark = tag("g")
                    .class("point")
                    .set("transform", &place)
                    .child(tag("rect").class(&format!("spot {source}")).at(&square));
                group.push(point(mark, series, at));
            }
            svg.push(group);
        }
        svg
    }
}

/// Blue and orange stay the paths' own.
pub fn colour_of_rival(rival: usize) -> &'static str {
    ["together", "p3", "p5", "p2"][rival % 4]
}

/// Where a straight line between neighbouring points meets zero.
pub fn crossings(points: &[(f64, f64)]) -> Vec<f64> {
    let crossing = |pair: &[(f64, f64)]| {
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        ((y0 > 0.0) != (y1 > 0.0)).then(|| x0 + (x1 - x0) * y0 / (y0 - y1))
    };
    points.windows(2).filter_map(crossing).collect()
}
