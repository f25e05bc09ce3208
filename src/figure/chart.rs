//! A line chart, laid out in a fixed box.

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

impl Chart {
    pub fn x(&self, value: f64) -> f64 {
        let scaled = |value: f64| if self.x_is_logarithmic { value.ln() } else { value };
        let (first, last) = (scaled(self.x_values[0]), scaled(self.x_values[self.x_values.len() - 1]));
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
        let (least, most) =
            values.fold((0.0, 1.0), |(least, most): (f64, f64), value| (least.min(value), most.max(value)));
        if self.shows_time {
            return (0..=most.log2().ceil().max(1.0) as i32).map(|power| 2f64.powi(power)).collect();
        }
        let rough = (most - least) / 8.0;
        let power = 10f64.powf(rough.log10().floor());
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
        if self.shows_time { crate::words::grouped(value as u64) } else { super::race::show_saving(value) }
    }

    /// The x values that have room for a label.
    pub fn x_ticks(&self) -> Vec<f64> {
        let mut ticks = self.x_values.clone();
        ticks.dedup_by(|next, kept| self.x(*next) - self.x(*kept) < 30.0);
        ticks
    }
}

/// Where a straight line between neighbouring points meets zero.
pub fn crossings(points: &[(f64, f64)]) -> Vec<f64> {
    let crossing = |pair: &[(f64, f64)]| {
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        ((y0 > 0.0) != (y1 > 0.0)).then(|| x0 + (x1 - x0) * y0 / (y0 - y1))
    };
    points.windows(2).filter_map(crossing).collect()
}
