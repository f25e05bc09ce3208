//! Charts in which one knob is swept, and every point is a run.

use super::{Settings, Visit};
use crate::diagnostic::Result;
use crate::figure::chart::{Chart, Series, crossings};
use crate::figure::race::saving;

/// Plots what each of the page's rivals saves over the first.
pub struct Sweep {
    pub title: &'static str,
    pub knob: &'static str,
    pub axis: &'static str,
    /// Follows a value of the knob in a sentence.
    pub unit: &'static str,
    pub values: &'static [u32],
    pub is_logarithmic: bool,
    /// The cycles that real hardware took with these settings, if it was measured there.
    pub measured: fn(&Settings) -> Option<u64>,
    pub claims: &'static [(f64, &'static str)],
}

impl Sweep {
    /// The page, turned to one point of the chart.
    pub fn point(&self, visit: &Visit, rival: &str, value: u32) -> Result<Visit> {
        visit.as_rival(rival)?.turn(self.knob, &value.to_string())
    }

    /// Each point that [`Self::chart`] asks for, from left to right.
    pub fn points(&self, visit: &Visit) -> Vec<Visit> {
        let at = |&value: &u32| {
            visit.rivals().iter().filter_map(move |rival| self.point(visit, rival.0, value).ok())
        };
        self.values.iter().flat_map(at).collect()
    }

    /// `cycles` gives a point's run in the model, once that is known.
    pub fn chart(&self, visit: &Visit, cycles: &dyn Fn(&Visit) -> Option<u64>) -> Chart {
        let rivals = visit.rivals();
        let series = |rival: usize, is_measured: bool| {
            let taken = |rival: usize, value: u32| {
                let point = self.point(visit, rivals[rival].0, value).ok()?;
                if is_measured { (self.measured)(&point.settings()) } else { cycles(&point) }
            };
            let pairs: Vec<_> = self
                .values
                .iter()
                .filter_map(|&value| Some((f64::from(value), taken(rival, value)?, taken(0, value)?)))
                .collect();
            // Cycles grow in step with a path's length, as a percentage does not, so these cross exactly.
            let saved: Vec<_> =
                pairs.iter().map(|&(x, own, baseline)| (x, baseline as f64 - own as f64)).collect();
            let points =
                pairs.iter().filter_map(|&(x, own, baseline)| Some((x, saving(own, baseline)?))).collect();
            Series { rival, is_measured, points, break_even: crossings(&saved) }
        };
        Chart {
            x_values: self.values.iter().copied().map(f64::from).collect(),
            x_is_logarithmic: self.is_logarithmic,
            series: (1..rivals.len()).flat_map(|rival| [series(rival, false), series(rival, true)]).collect(),
            claims: self.claims.iter().map(|&(level, label)| (level, label.into())).collect(),
        }
    }
}
